//! Turns drags in the viewport into strokes. One shows as it is made, and is one step of undo.

use super::{
    super::tools::{self, Tool, Touch},
    commands::Edit,
};
use crate::{panels::terrain::TerrainDesk, view::Tone};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::{Matrix4Ext, ray::Ray},
        pool::Handle,
        uuid::{Uuid, uuid},
    },
    scene::node::Node,
};
use fyroxed_base::Editor;
use rummage::{level::Survey, render::Stage};
use rummage_sim::world::{Spot, Stroke, Surface, Weights};
use std::sync::Arc;

/// The distance from dab to dab, as a share of the radius.
const SPACING: f32 = 0.3;
/// How many places are tried between two positions of the pointer.
const STEPS: u16 = 256;

#[derive(Default)]
pub struct Brush {
    wet: Option<Wet>,
    /// The line of sight through the pointer.
    ray: Option<Ray>,
}

/// A stroke that is being made.
struct Wet {
    node: Handle<Node>,
    surface: Arc<Surface>,
    stroke: Stroke,
    weights: Vec<Weights>,
    has_reached: bool,
}

/// The index of the nearest terrain that `ray` meets, and where.
fn hit(survey: &Survey, ray: &Ray) -> Option<(usize, Spot)> {
    let terrains = survey.level.terrains.iter().enumerate();
    let hits =
        terrains.filter_map(|(index, it)| Some((index, it.surface.cast(ray.origin, ray.dir)?)));
    let far = |spot: &Spot| spot.point.metric_distance(&ray.origin);
    hits.min_by(|a, b| far(&a.1).total_cmp(&far(&b.1)))
}

impl Tool for Brush {
    const ID: Uuid = uuid!("b4a9d1e2-6f37-4c85-9a10-2d7e5c83f6b2");
    const TIP: &str = "Terrain brush: drag on a mesh terrain to paint the layer that the Terrain panel has chosen.";

    /// A handle, with a blob at its end.
    fn ink(right: f32, down: f32) -> f32 {
        let handle =
            (3.5 - (right + down).abs()).min(26.0 - (right - down)).min(right - down + 2.0);
        handle.max(6.5 - (right + 7.0).hypot(down - 7.0))
    }
}

impl Brush {
    pub fn follow(
        &mut self,
        editor: &mut Editor,
        desk: &mut TerrainDesk,
        survey: &Survey,
        stage: &mut Stage,
    ) {
        desk.is_painting = tools::is_chosen::<Self>(editor);
        for (touch, ray) in tools::touches::<Self>(editor) {
            let from = self.ray.replace(ray).filter(|_| touch != Touch::Down).unwrap_or(ray);
            if touch == Touch::Down {
                self.finish(editor, desk);
                self.wet =
                    hit(survey, &ray).map(|(index, _)| Wet::begin(survey, index, &desk.brush));
            }
            if let Some(wet) = &mut self.wet {
                wet.drag(&from, &ray);
                stage.terrains.preview(&wet.surface, &wet.weights);
            }
            if touch == Touch::Up {
                self.finish(editor, desk);
            }
        }
        if !desk.is_painting {
            self.ray = None;
            self.finish(editor, desk);
        }
        let Stroke { radius, falloff, .. } = desk.brush;
        let under = self.ray.and_then(|ray| hit(survey, &ray));
        stage.terrains.brush =
            under.map(|(_, spot)| (spot.point, Vector2::new(1.0, 1.0 - falloff) * radius));
    }

    fn finish(&mut self, editor: &Editor, desk: &mut TerrainDesk) {
        match self.wet.take() {
            Some(wet) if wet.has_reached => {
                desk.notice.take_if(|(_, tone)| *tone == Tone::Note);
                Edit::LastStroke(Some(wet.stroke)).send(editor, wet.node);
            }
            Some(_) => desk.say(
                "Paint lies on vertices, and none was under the brush. Widen it, or keep more triangles.",
                Tone::Note,
            ),
            None => {}
        }
    }
}

impl Wet {
    fn begin(survey: &Survey, index: usize, brush: &Stroke) -> Self {
        let ground = &survey.level.terrains[index];
        let scale = ground.surface.pose.basis().determinant().abs().cbrt();
        Self {
            node: survey.terrain_nodes[index],
            surface: ground.surface.clone(),
            stroke: Stroke { radius: brush.radius / scale, ..brush.clone() },
            weights: ground.weights.to_vec(),
            has_reached: false,
        }
    }

    /// Dabs are spaced along the ground, so a stroke is the same at any speed and frame rate.
    fn drag(&mut self, from: &Ray, to: &Ray) {
        let to_mesh: Matrix4<f32> = self.surface.pose.try_inverse().unwrap_or_default();
        for along in (1..=STEPS).map(|step| f32::from(step) / f32::from(STEPS)) {
            let spot = self
                .surface
                .cast(from.origin.lerp(&to.origin, along), from.dir.lerp(&to.dir, along));
            let Some(dab) = spot.map(|it| to_mesh.transform_point(&it.point.into()).coords) else {
                continue;
            };
            let is_due =
                |last: &Vector3<f32>| last.metric_distance(&dab) >= self.stroke.radius * SPACING;
            if self.stroke.dabs.0.last().is_none_or(is_due) {
                self.stroke.dabs.0.push(dab);
                self.has_reached |= self.stroke.lay(&[dab], &self.surface.mesh, &mut self.weights);
            }
        }
    }
}
