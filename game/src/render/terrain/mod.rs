//! Draws each mesh terrain, and its sea, in one call. Every frame that call gets the triangles of
//! the patches in view, each as coarse as its distance allows.

mod cutaway;
mod detail;
mod sea;
mod view;

pub use cutaway::Cutaway;

use super::{
    Drawn, Stage,
    lamps::{Lamp, Lamps},
    painter::{Canvas, Draw, Geometry, Painter},
    programs::{Program, Shading, TerrainStyle},
    sky::Sky,
};
use crate::{
    scenery::{SceneryArt, TEXELS_PER_METRE},
    stream::{Sight, Vision},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3, Vector4},
        math::{Matrix4Ext, TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    graphics::server::GraphicsServer,
    renderer::SceneRenderPassContext,
    resource::texture::TextureResource,
};
use rummage_sim::world::{ChunkPos, Land, Surface, Weights};
use std::sync::Arc;
use view::View;

/// Both in metres.
const BESIDE: f32 = 0.4;
const HIGHEST_ROOF: f32 = 64.0;

#[derive(Default)]
pub struct Terrains {
    /// Shows the weights as colours, in place of the textures.
    pub shows_mask: bool,
    /// The middle of the editor's brush in the level, and the radii of its two rings.
    pub brush: Option<(Vector3<f32>, Vector2<f32>)>,
    pub cutaway: Cutaway,
    /// Differs whenever a shape changes, and its shadow with it.
    pub(super) edition: u64,
    land: Option<Arc<Land>>,
    views: Vec<View>,
    /// From the scene's coordinates to the level's.
    shift: Vector3<f32>,
}

/// What `terrain.vert` and `terrain.frag` read, beyond what every program does.
#[derive(Default)]
pub struct TerrainDraw<'a> {
    pub green: Option<&'a TextureResource>,
    pub blue: Option<&'a TextureResource>,
    pub lightmap: Option<&'a TextureResource>,
    pub layouts: [Vector4<f32>; 3],
    pub shift: Vector3<f32>,
    pub eye: Vector4<f32>,
    pub hole: Vector4<f32>,
    pub brush: (Vector3<f32>, Vector2<f32>),
    pub gains: Vector3<f32>,
    pub sea: f32,
    pub sharpness: f32,
}

impl Terrains {
    pub(super) fn update(
        &mut self,
        land: &Arc<Land>,
        art: &SceneryArt,
        vision: &Vision,
        server: &dyn GraphicsServer,
    ) -> Drawn {
        self.shift = vision.origin.corner_from(ChunkPos::default());
        if self.land.replace(land.clone()).is_some_and(|old| Arc::ptr_eq(&old, land)) {
            return Ok(());
        }
        let mut old = std::mem::take(&mut self.views);
        for ground in land.terrains() {
            let kept = old.extract_if(.., |view| view.fits(ground)).next();
            let mut view = kept.map_or_else(|| View::new(ground, server), Ok)?;
            view.dress(ground, art);
            self.views.push(view);
        }
        let shapes = land.terrains().iter().map(|it| &it.surface);
        let shapes = shapes.map(|it| (it.mesh.stamp, it.pose.map(f32::to_bits)));
        self.edition = fyrox::fxhash::hash64(&Vec::from_iter(shapes));
        Ok(())
    }

    /// Shows a stroke that is still being made, until the level next changes.
    pub fn preview(&mut self, surface: &Arc<Surface>, weights: &[Weights]) {
        let own = self.views.iter_mut().filter(|view| Arc::ptr_eq(&view.ground.surface, surface));
        own.for_each(|view| view.weigh(weights));
    }

    /// Whether there is no generated ground.
    pub(super) fn stand_alone(&self) -> bool {
        self.land.as_ref().is_some_and(|land| land.island().is_some())
    }

    /// The share of the sky's light that reaches the ground under a point of the scene.
    pub(super) fn sky_at(&self, point: Vector3<f32>) -> f32 {
        let below = self.land.as_ref().and_then(|land| land.foothold_below(point + self.shift));
        below.map_or(1.0, |it| it.sky())
    }

    /// The same for a model. The bake darkens the ground under a model, so the sky counts as shut
    /// out only where rock is overhead, and by the lightest ground beside it.
    pub(super) fn sky_around(&self, bounds: &AxisAlignedBoundingBox) -> f32 {
        let (middle, half) = (bounds.center(), bounds.half_extents().add_scalar(BESIDE));
        let beside = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]
            .map(|(x, z)| middle + Vector3::new(x * half.x, 0.0, z * half.z));
        let land = self.land.iter().filter(|_| self.hides(middle, Vector3::y() * HIGHEST_ROOF));
        let floors = land.flat_map(|land| beside.map(|it| land.foothold_below(it + self.shift)));
        floors.flatten().map(|floor| floor.sky()).reduce(f32::max).unwrap_or(1.0)
    }

    fn hides(&self, point: Vector3<f32>, way: Vector3<f32>) -> bool {
        self.views.iter().any(|view| view.ground.surface.cast(point + self.shift, way).is_some())
    }

    /// `canvas` measures from the corner of `origin`.
    pub(super) fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        (canvas, origin): (&Canvas, ChunkPos),
        stage: &Stage,
        lamps: &Lamps,
    ) -> Drawn {
        let shift = origin.corner_from(ChunkPos::default());
        for view in &self.views {
            let (ground, is_casting) = (&view.ground, canvas.shadows.is_none());
            let world = ground.surface.pose.append_translation(&-shift);
            let patches = view.detail.choose(
                &ground.surface.mesh,
                canvas.view_projection * world,
                canvas.viewport.h(),
            );
            let is_mirrored = world.basis().determinant() < 0.0;
            let own = patches.iter().flat_map(|it| &ground.surface.mesh.triangles[it.triangles()]);
            let mut triangles: Vec<_> = own
                .map(|&[a, b, c]| {
                    TriangleDefinition(if is_mirrored { [a, c, b] } else { [a, b, c] })
                })
                .collect();
            let boxes = patches.iter().map(|patch| patch.bounds().transform(&world));
            let mut has_sea = boxes.clone().any(|it| Some(it.min.y) < ground.cover.water);
            if !is_casting {
                let count = triangles.len();
                triangles.extend(view.sea.seen(Sight::new(canvas.view_projection).from(-shift)));
                has_sea |= triangles.len() > count;
            }
            if triangles.is_empty() {
                continue;
            }
            view.geometry.set_triangles(&triangles);

            let shading = match ground.cover.is_lit {
                _ if self.shows_mask => Shading::Mask,
                true => Shading::Lit,
                false => Shading::Unlit,
            };
            let style = TerrainStyle {
                shading,
                has_sea,
                is_cut: self.cutaway.is_open(),
                has_brush: self.brush.is_some(),
            };
            let sky = &canvas.sky;
            let shows = |lamp: &&Lamp| {
                let gain = sky.lamp_gain(Sky::shelter(self.sky_at(lamp.place.xyz())));
                shading == Shading::Lit && gain > 0.0 && !(lamp.is_still && ground.is_bake_fresh)
            };
            let layout = |layer: usize| {
                let (own, texels) = (&ground.cover.layers[layer], view.sizes[layer]);
                let scale: Vector2<f32> = own.tiling.component_div(&texels) * TEXELS_PER_METRE;
                Vector4::new(scale.x, scale.y, own.offset.x, own.offset.y)
            };
            // Lamps that have moved since the bake are drawn as they are now.
            let baked = f32::from(ground.is_bake_fresh || !ground.cover.is_lit);
            let terrain = TerrainDraw {
                green: view.layers[1].as_ref(),
                blue: view.layers[2].as_ref(),
                lightmap: view.lightmap.as_ref(),
                layouts: [0, 1, 2].map(layout),
                shift,
                eye: canvas.view_projection.try_inverse().unwrap_or_default() * -Vector4::z(),
                hole: self.cutaway.hole(),
                brush: self.brush.unwrap_or_default(),
                gains: Vector3::new(sky.lamp_gain(0.0), sky.lamp_gain(1.0), baked),
                sea: ground.cover.water.unwrap_or_default(),
                sharpness: ground.cover.sharpness,
            };
            let program = Program::Terrain(if is_casting { Default::default() } else { style });
            let mesh = Geometry::Pooled(&view.geometry, None);
            let draw = Draw {
                glow: stage.art.as_ref().map(|art| &art.ripples),
                lamps: Lamps(lamps.0.iter().filter(shows).copied().collect()).reaching(boxes),
                terrain: Some(&terrain),
                ..Draw::new(program, mesh, view.layers[0].as_ref(), world)
            };
            painter.draw(ctx, canvas, &draw)?;
        }
        Ok(())
    }
}
