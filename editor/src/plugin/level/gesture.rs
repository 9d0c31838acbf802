//! What a press, a drag and a release do to the scene, for each tool.

use super::{site::Site, step::Step};
use crate::level::{
    carpentry::{self, AIM, Piece},
    files::{renew_container_ids, suits_a_landmark},
};
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        math::{plane::Plane, ray::Ray},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use rummage::level::{Landscape, LogCabin, PickUp, PlayerStart, Survey};
use rummage_sim::{
    content::ItemId,
    world::{Brush, Cabin, Land, LevelData, Position, Sweep, distance_to_box},
};
use std::{f32::consts::PI, sync::Arc};

/// How far a drag must go before it turns or moves a thing, in metres.
const SLIP: f32 = 0.4;
const TURN_STEP: f32 = PI / 12.0;
/// A stroke goes no further in one move, in metres, so that the horizon cannot stall it.
const LONGEST_MOVE: f32 = 64.0;
/// How far over the water a cabin stands, at least.
const FREEBOARD: f32 = 0.3;
const OFF_THE_GROUND: &str = "Point at the ground.";

pub struct Gesture {
    pub step: Step,
    /// Where it began and where it has got to.
    pub ends: [Vector3<f32>; 2],
    /// What is selected when it ends, unless the selection stays as it is.
    pub subject: Option<Handle<Node>>,
    /// Why it does nothing as it is now.
    pub refusal: Option<String>,
    /// The pointer is followed over this, and not over what the gesture makes of it.
    land: Arc<Land>,
    pub kind: Kind,
}

pub enum Kind {
    /// With the things that follow the ground, and where they stood.
    Stroke(Box<Sweep>, Vec<(Handle<Node>, Vector3<f32>)>),
    Turn(Handle<Node>),
    /// With the way from the pointer to the thing, and whether only a survey shows it.
    Carry(Handle<Node>, Vector3<f32>, bool),
    /// With the cabins that there were.
    Build(Piece, Vec<(Handle<Node>, Cabin)>),
    Box,
}

pub fn yaw(angle: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), angle)
}

fn at_height(ray: &Ray, height: f32) -> Option<Vector3<f32>> {
    ray.plane_intersection_point(&Plane { normal: Vector3::y(), d: -height })
}

impl Gesture {
    fn new(site: &Site, ray: &Ray, name: &str, kind: Kind) -> Result<Self, String> {
        let ends = [site.land.cast(ray.origin, ray.dir).ok_or(OFF_THE_GROUND)?; 2];
        let land = site.land.clone();
        Ok(Self { step: Step::new(name), ends, subject: None, refusal: None, land, kind })
    }

    pub fn boxing(site: &Site, ray: &Ray) -> Result<Self, String> {
        Self::new(site, ray, "", Kind::Box)
    }

    /// The things on the land between its ends that can be a part of a landmark.
    pub fn boxed(&self, site: &Site) -> Vec<Handle<Node>> {
        let as_seen = |point: Vector3<f32>| site.facing.inverse_transform_vector(&point).xz();
        let ([from, to], land) = (self.ends.map(as_seen), site.survey.landscape);
        let things = land.is_some().then(|| Landscape::things_on(site.graph, land));
        let is_caught = |thing: &Handle<Node>| {
            let place = as_seen(site.graph[*thing].global_position());
            distance_to_box(place, from.inf(&to), from.sup(&to)) == 0.0
                && suits_a_landmark(&site.graph[*thing])
        };
        things.into_iter().flatten().filter(is_caught).collect()
    }

    pub fn stroke(site: &mut Site, ray: &Ray, brush: Brush) -> Result<Self, String> {
        if site.survey.settings.is_none() {
            return Err("Brushes work in a level, and no node here has a Level script.".into());
        }
        if brush.effect.needs_tiles() && site.land.island().is_some() {
            return Err("This level has no tiles. Paint its mesh in the Terrain panel.".into());
        }
        let mut gesture = Self::new(site, ray, &format!("{:?} brush", brush.effect), Kind::Box)?;
        let landscape = site.landscape(&mut gesture.step);
        let things = Landscape::things_on(site.graph, landscape).into_iter();
        let things = things.map(|node| (node, site.graph[node].global_position()));
        let things = things.filter(|(_, point)| {
            let place = Position::at(site.survey.level.id, point.cast());
            place.is_some_and(|place| site.land.foothold_near(place).is_none())
        });
        let sweep = Sweep::begin(brush, site.land.clone(), gesture.ends[0]);
        gesture.kind = Kind::Stroke(sweep.into(), things.collect());
        gesture.lay_stroke(site);
        Ok(gesture)
    }

    /// Makes a node that is outside the level a part of it.
    pub fn place(site: &mut Site, ray: &Ray, node: Handle<Node>) -> Result<Self, String> {
        let seat = site.seat(ray, node).ok_or(OFF_THE_GROUND)?;
        let name = format!("Place {}", site.graph[node].name());
        let mut gesture = Self::new(site, ray, &name, Kind::Turn(node))?;
        let start = site.survey.start;
        if site.graph[node].has_script::<PlayerStart>() && start.is_some() {
            let old = &site.graph[start];
            let is_only_a_start =
                old.script_count() == 1 && (old.children().is_empty() || old.resource().is_some());
            if !is_only_a_start || start == site.root {
                return Err(format!("A level has one start, and that is \"{}\".", old.name()));
            }
            gesture.step.remove(site.graph, start);
        }
        let host = seat.host.unwrap_or_else(|| site.landscape(&mut gesture.step));
        renew_container_ids(site.graph, node);
        gesture.step.add(site.graph, node, host);
        site.put(&mut gesture.step, node, seat.point);
        // In water its foot lies off the line of sight, and a click must not turn it.
        let ends = [at_height(ray, seat.point.y).unwrap_or(seat.point); 2];
        Ok(Self { ends, subject: Some(node), ..gesture })
    }

    pub fn lay(site: &mut Site, ray: &Ray, item: &ItemId) -> Result<Self, String> {
        let base =
            BaseBuilder::new().with_name(item).with_script(PickUp { item: item.clone().into() });
        let node = PivotBuilder::new(base).build(site.graph).to_base();
        Self::place(site, ray, node).inspect_err(|_| site.graph.remove_node(node))
    }

    pub fn carry(site: &mut Site, ray: &Ray) -> Result<Self, String> {
        let Some(node) = site.thing_on(ray) else {
            return Ok(Self { subject: Some(Handle::NONE), ..Self::boxing(site, ray)? });
        };
        // The land has risen to meet it, and would follow it at that height.
        let (own, mut level) = (Survey::of(site.graph, node).level, site.survey.level.clone());
        level.pads.retain(|pad| own.pads.iter().all(|it| (it.min, it.max) != (pad.min, pad.max)));
        let level = LevelData { blueprints: site.land.blueprints().clone().into(), ..level };
        site.land = Land::new(site.land.content().clone(), &level).into();
        let grip = site.seat(ray, node).ok_or(OFF_THE_GROUND)?.point;
        let to_thing = (site.graph[node].global_position() - grip).xz().insert_row(1, 0.0);
        let kind = Kind::Carry(node, to_thing, !own.cabins.is_empty() || !own.pick_ups.is_empty());
        let name = format!("Move {}", site.graph[node].name());
        Ok(Self { subject: Some(node), ..Self::new(site, ray, &name, kind)? })
    }

    pub fn build(site: &mut Site, ray: &Ray, piece: Piece) -> Result<Self, String> {
        let cabins = site.cabins().map(|(node, cabin)| (node, cabin.clone())).collect();
        let name = format!("Cabin: {piece:?}");
        let mut gesture = Self::new(site, ray, &name, Kind::Build(piece, cabins))?;
        gesture.rebuild(site);
        Ok(gesture)
    }

    /// Returns whether the scene must be surveyed again to show it.
    pub fn drag(&mut self, site: &mut Site, ray: &Ray) -> bool {
        site.land = self.land.clone();
        let point = match self.kind {
            Kind::Turn(_) => at_height(ray, self.ends[0].y),
            _ => self.land.cast(ray.origin, ray.dir),
        };
        let Some(point) = point else { return false };
        let (before, way) = (std::mem::replace(&mut self.ends[1], point), point - self.ends[0]);
        match &mut self.kind {
            Kind::Stroke(sweep, _) => {
                self.ends[1] = before + (point - before).cap_magnitude(LONGEST_MOVE);
                let has_moved = sweep.reach(self.ends[1].xz().cast());
                if has_moved {
                    self.lay_stroke(site);
                }
                has_moved
            }
            &mut Kind::Turn(node) if way.xz().norm() > SLIP => {
                let facing = yaw((way.x.atan2(way.z) / TURN_STEP).round() * TURN_STEP);
                let parent = site.graph.global_rotation(site.graph[node].parent());
                self.step.pose(site.graph, node).set_rotation(parent.inverse() * facing);
                site.graph.update_hierarchical_data_for_descendants(node);
                site.cabins().any(|(cabin, _)| site.is_part_of(cabin, node))
            }
            &mut Kind::Carry(node, to_thing, needs_survey) => {
                let seat = site.seat(&Ray::new(ray.origin + to_thing, ray.dir), node);
                let seat = seat.filter(|_| way.xz().norm() > SLIP || !self.step.is_empty());
                seat.map(|seat| site.stand(&mut self.step, node, seat)).is_some() && needs_survey
            }
            Kind::Build(..) if (point - before).norm() > 0.0 => {
                self.rebuild(site);
                true
            }
            _ => false,
        }
    }

    pub fn release(&mut self, site: &mut Site) {
        if let Kind::Stroke(sweep, _) = std::mem::replace(&mut self.kind, Kind::Box) {
            let (edits, node) = (sweep.finish(), site.landscape(&mut self.step));
            if edits == *self.land.edits() {
                self.step.take_back(site.graph);
            } else if let Some(script) = self.step.script::<Landscape>(site.graph, node) {
                script.edits = edits;
            }
        }
    }

    fn lay_stroke(&mut self, site: &mut Site) {
        let Kind::Stroke(sweep, things) = &mut self.kind else { return };
        let node = site.landscape(&mut self.step);
        if let Some(script) = self.step.script::<Landscape>(site.graph, node) {
            script.edits = sweep.edits.clone();
        }
        for &(thing, stood) in things.iter() {
            let place = stood + Vector3::y() * sweep.rise_at(stood.xz().cast());
            if (place - site.graph[thing].global_position()).norm() > 0.005 {
                site.put(&mut self.step, thing, place);
            }
        }
    }

    /// From the start each time, since a drag can come to touch another cabin.
    fn rebuild(&mut self, site: &mut Site) {
        let Kind::Build(piece, cabins) = &self.kind else { return };
        self.step.take_back(site.graph);
        let [from, to] = if piece.is_dragged() { self.ends } else { [self.ends[1]; 2] };
        let corners =
            [from, to, Vector3::new(from.x, from.y, to.z), Vector3::new(to.x, to.y, from.z)];
        let touched = cabin_near(cabins.iter().map(|(node, it)| (*node, it)), &corners);
        let middle = from.lerp(&to, 0.5).xz().map(f32::round).insert_row(1, (from.y + to.y) / 2.0);
        let ground = site.survey.level.place(middle.xz().cast().into()).ok();
        let ground = ground
            .map_or(middle.y, |it| self.land.ground_near(it.moved(Vector3::y() * middle.y)).0);
        let dry = self.land.water().map_or(ground, |it| ground.max(it + FREEBOARD));
        let origin = middle.xz().insert_row(1, dry);
        let pose = touched.map_or(Isometry3::from(origin), |(_, cabin)| cabin.pose);

        let before = touched.and_then(|(node, _)| site.graph[node].try_get_script::<LogCabin>());
        let ends = [from, to].map(|end| pose.inverse_transform_point(&end.into()).coords.xz());
        let built = match before {
            None if !piece.is_dragged() => Err("Click on a cabin.".into()),
            _ => carpentry::build(before.unwrap_or(&carpentry::bare()), *piece, ends),
        };
        (self.refusal, self.subject) = (built.as_ref().err().cloned(), None);
        match (built, touched) {
            (Ok(Some(built)), Some((node, _))) => self
                .step
                .script(site.graph, node)
                .into_iter()
                .for_each(|own: &mut LogCabin| own.clone_from(&built)),
            (Ok(Some(built)), None) => {
                let land = site.landscape(&mut self.step);
                let base = BaseBuilder::new().with_name("Cabin").with_script(built);
                let node = PivotBuilder::new(base).build(site.graph).to_base();
                self.step.add(site.graph, node, land);
                site.put(&mut self.step, node, origin);
            }
            (Ok(None), Some((node, _))) if site.graph[node].children().is_empty() => {
                self.step.remove(site.graph, node);
                self.subject = Some(Handle::NONE);
            }
            (Ok(None), _) => {
                self.refusal =
                    Some("It has things in it. Select it with Move, and press Delete.".into())
            }
            (Err(_), _) => {}
        }
    }
}

/// The first cabin whose walls or rooms one of `points` is on or beside.
pub fn cabin_near<'a>(
    mut cabins: impl Iterator<Item = (Handle<Node>, &'a Cabin)>,
    points: &[Vector3<f32>],
) -> Option<(Handle<Node>, &'a Cabin)> {
    cabins.find(|(_, cabin)| {
        points.iter().any(|point| {
            let own = cabin.pose.inverse_transform_point(&(*point).into()).coords.xz();
            cabin.plan.room_at(own).is_some()
                || cabin.plan.walls.iter().any(|it| it.distance(own) <= AIM)
        })
    })
}
