//! The viewport's tool that drags the streaming probe over the ground.

use super::tools::{self, Tool, Touch};
use crate::panels::chunks::{Chunks, Source};
use fyrox::core::{
    algebra::Vector3,
    math::plane::Plane,
    uuid::{Uuid, uuid},
};
use fyroxed_base::Editor;
use rummage_sim::world::MAX_METRES;

#[derive(Default)]
pub struct ProbeTool {
    is_dragging: bool,
}

impl Tool for ProbeTool {
    const ID: Uuid = uuid!("b4a9d1e2-6f37-4c85-9a10-2d7e5c83f6b1");
    const TIP: &str =
        "Streaming probe: drag on the ground to stream as the game's camera would there.";

    /// A dot in a ring.
    fn ink(right: f32, down: f32) -> f32 {
        let radius = right.hypot(down);
        (5.0 - radius).max(2.0 - (radius - 13.0).abs())
    }
}

impl ProbeTool {
    /// Moves the probe to where it was dragged.
    pub fn follow(&mut self, editor: &mut Editor, chunks: &mut Chunks) {
        let height = chunks.moment().map_or(0.0, |moment| moment.player.y as f32);
        let ground = Plane { normal: Vector3::y(), d: -height };
        for (touch, ray) in tools::touches::<Self>(editor) {
            self.is_dragging = touch == Touch::Down || self.is_dragging && touch == Touch::Moved;
            let place = ray.plane_intersection_point(&ground).map(|hit| hit.xz().cast::<f64>());
            if let Some(place) = place.filter(|it| self.is_dragging && it.amax() < MAX_METRES) {
                chunks.probe = Some(place);
                chunks.switch_to(Source::Editor);
            }
        }
    }
}
