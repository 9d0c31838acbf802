//! Shows the cabins near the view. It swings doors, lifts roofs and lowers the walls in the way.
//! What has been lifted or lowered still casts its shadow.

use super::{
    Drawn, Stage,
    lamp_shadows::Line,
    lamps::Lamps,
    painter::{Canvas, Draw, Geometry, Painter},
    programs::Program,
};
use crate::{
    atlas::Atlas,
    scenery::{CabinMesh, Doorway, Group, SceneryArt, union},
    stream::Sight,
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        math::{aabb::AxisAlignedBoundingBox, ray::Ray},
    },
    renderer::SceneRenderPassContext,
};
use rummage_sim::world::{Cabin, CabinPlan, ChunkPos};
use std::sync::Arc;

/// How long a roof takes to lift and a door to swing, in seconds.
const LIFTING: f32 = 0.35;
const SWINGING: f32 = 0.25;
/// How near the player, in metres, a door opens, and how far, in radians.
const DOOR_REACH: f32 = 1.3;
const DOOR_SWING: f32 = 1.7;

/// Who looks at the cabins, and from where.
pub struct Visitor {
    pub feet: Vector3<f32>,
    pub to_camera: Vector3<f32>,
    /// Since the last look.
    pub seconds: f32,
}

pub struct CabinView {
    pub cabin: Cabin,
    mesh: Arc<CabinMesh>,
    /// From 0 to 1: how far each group has gone.
    cut: [f32; Group::COUNT],
    /// From -1 to 1, for each door.
    swings: Vec<f32>,
}

#[derive(Default)]
pub struct Cabins {
    pub views: Vec<CabinView>,
    /// Whether a door began to open at the last update.
    pub has_creaked: bool,
    /// Where the editor points, which lifts a roof as the player would.
    pub pointer: Option<Vector3<f32>>,
    origin: ChunkPos,
    art: Option<Arc<SceneryArt>>,
}

impl Cabins {
    /// `cabins` are measured from the corner of `origin`.
    pub fn update(
        &mut self,
        cabins: Vec<Cabin>,
        origin: ChunkPos,
        art: &Arc<SceneryArt>,
        visitor: &Visitor,
    ) {
        let mut old = std::mem::take(&mut self.views);
        if self.art.replace(art.clone()).is_none_or(|before| !Arc::ptr_eq(&before, art)) {
            old.clear();
        }
        let shift = std::mem::replace(&mut self.origin, origin).corner_from(origin);
        self.has_creaked = false;
        for cabin in cabins {
            let is_same = |view: &CabinView| {
                let moved =
                    view.cabin.pose.translation.vector + shift - cabin.pose.translation.vector;
                moved.norm() < 0.1 && view.cabin.plan == cabin.plan
            };
            let (mut view, seconds) = match old.iter().position(is_same) {
                Some(index) => (CabinView { cabin, ..old.swap_remove(index) }, visitor.seconds),
                None => (CabinView::new(cabin, art.atlas()), f32::INFINITY),
            };
            let shut = |view: &CabinView| view.swings.iter().filter(|swing| **swing == 0.0).count();
            let shut_before = shut(&view);
            view.follow(visitor, seconds);
            self.has_creaked |= shut(&view) < shut_before && seconds.is_finite();
            self.views.push(view);
        }
    }

    pub fn over(&self, point: Vector3<f32>) -> Option<&CabinView> {
        self.views.iter().find(|view| view.cabin.shelters(point))
    }

    /// Those that have their roofs on.
    pub fn covered(&self) -> impl Iterator<Item = &Cabin> {
        self.views.iter().filter(|view| !view.is_lifted()).map(|view| &view.cabin)
    }

    /// The cabin that a thing is in. A yard or a fence may be centred in one, but does not fit.
    pub fn holding(&self, thing: &AxisAlignedBoundingBox) -> Option<&CabinView> {
        self.over(thing.center()).filter(|view| {
            let whole = view.bounds();
            whole.min.xz() <= thing.min.xz() && thing.max <= whole.max
        })
    }

    /// Light gets through windows and open doors.
    pub fn walls(&self) -> impl Iterator<Item = Line> {
        self.views.iter().flat_map(|view| {
            let shut = view.doors().filter(|(_, swing)| swing.abs() < 0.3);
            let doors = shut.map(|(door, _)| door.ends.map(|end| view.cabin.place(end, 0.0).xz()));
            doors.chain(view.cabin.lines(|_| true))
        })
    }

    pub(super) fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        stage: &Stage,
        lamps: &Lamps,
    ) -> Drawn {
        let sight = Sight::new(canvas.view_projection);
        let atlas = self.art.as_ref().map(|art| &art.atlas().texture);
        for view in self.views.iter().filter(|view| sight.sees(&view.bounds())) {
            let is_lit = lamps.0.iter().any(|lamp| view.cabin.shelters(lamp.place.xyz()));
            let leaves = view.doors().map(|(door, swing)| {
                (&door.leaf, door.hinge * Isometry3::rotation(Vector3::y() * swing * DOOR_SWING))
            });
            for (mesh, pose) in leaves.chain([(&view.mesh.body, Isometry3::identity())]) {
                let world = (view.cabin.pose * pose).to_homogeneous();
                let draw = Draw {
                    cut: &view.cut,
                    glow_strength: Vector3::repeat(f32::from(
                        is_lit && stage.sky.lamp_gain(0.0) > 0.0,
                    )),
                    lamps: lamps
                        .reaching([view.bounds()])
                        .times(stage.sky.lamp_gain(view.is_lifted().into())),
                    ..Draw::new(Program::Cabin, Geometry::Surface(mesh), atlas, world)
                };
                painter.draw(ctx, canvas, &draw)?;
            }
        }
        Ok(())
    }
}

impl CabinView {
    fn new(cabin: Cabin, atlas: &Atlas) -> Self {
        let mesh = Arc::new(CabinMesh::build(&cabin.plan, atlas));
        Self { swings: vec![0.0; mesh.doors.len()], cut: [0.0; _], cabin, mesh }
    }

    pub fn bounds(&self) -> AxisAlignedBoundingBox {
        union(self.cabin.boxes()).unwrap_or_default()
    }

    pub fn is_lifted(&self) -> bool {
        self.cut[Group::Roof as usize] > 0.0
    }

    pub fn has_open_door(&self) -> bool {
        self.swings.iter().any(|swing| *swing != 0.0)
    }

    /// Whether it cannot be seen into, even by a door.
    pub fn is_shut(&self) -> bool {
        !self.is_lifted() && !self.has_open_door()
    }

    fn doors(&self) -> impl Iterator<Item = (&Doorway, f32)> {
        self.mesh.doors.iter().zip(self.swings.iter().copied())
    }

    fn follow(&mut self, visitor: &Visitor, seconds: f32) {
        let chase = |now: &mut f32, goal: f32, takes: f32| {
            *now = goal.clamp(*now - seconds / takes, *now + seconds / takes);
        };
        let feet = self.cabin.pose.inverse_transform_point(&visitor.feet.into()).coords;
        let to_camera = self.cabin.pose.inverse_transform_vector(&visitor.to_camera);
        let is_inside = self.cabin.shelters(visitor.feet);
        let is_behind = !is_inside && hides(&self.cabin.plan, feet, to_camera);
        for (group, cut) in Group::ALL.into_iter().zip(&mut self.cut).skip(1) {
            let is_in_the_way = is_behind || is_inside && group.hides_the_inside(to_camera);
            chase(cut, f32::from(is_in_the_way), LIFTING);
        }

        for (door, swing) in self.mesh.doors.iter().zip(&mut self.swings) {
            let middle = (door.ends[0] + door.ends[1]) / 2.0;
            // Away from whoever comes, and it stays so while they pass.
            let side = door.hinge.inverse_transform_point(&feet.into()).z;
            let way = if *swing == 0.0 { side } else { *swing }.signum();
            let is_near = (feet - middle.insert_row(1, 0.0)).norm() < DOOR_REACH;
            chase(swing, if is_near { way } else { 0.0 }, SWINGING);
        }
    }
}

/// Whether a room stands between the camera and the middle of someone at `feet`.
fn hides(plan: &CabinPlan, feet: Vector3<f32>, to_camera: Vector3<f32>) -> bool {
    let ray = Ray::new(feet + Vector3::y() * 0.7, to_camera * 32.0);
    plan.rooms.iter().any(|room| {
        let ([min, max], top) = (room.ends(), (CabinPlan::EAVES + room.ridge()) / 2.0);
        let (min, max) = (min.insert_row(1, 0.0), max.insert_row(1, top));
        crate::sight::entry(&ray, &AxisAlignedBoundingBox { min, max }).is_some()
    })
}
