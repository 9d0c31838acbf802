//! The hole that opens in a terrain, and in what stands on it, when it would hide the player.

use super::{super::sky::Sky, Terrains};
use crate::stream::Vision;
use fyrox::core::{
    algebra::{Vector3, Vector4},
    math::aabb::AxisAlignedBoundingBox,
};

/// Its radius in metres: behind a cliff, and how much more in the dark of a cave.
const NARROWEST: f32 = 2.4;
const IN_A_CAVE: f32 = 4.6;
const METRES_A_SECOND: f32 = 16.0;
/// It looks at this height over the feet, and leaves all that is lower.
const WAIST: f32 = 0.9;
/// After a longer step it has its size at once.
const JUMP: f32 = 4.0;
/// As far as the game's camera stands.
const TO_THE_EYE: f32 = 64.0;

#[derive(Clone, Copy, Default)]
pub struct Cutaway {
    waist: Option<Vector3<f32>>,
    to_camera: Vector3<f32>,
    radius: f32,
}

impl Terrains {
    pub(in crate::render) fn follow_player(&mut self, vision: &Vision, seconds: f32) {
        let (waist, to_camera) = (vision.focus + Vector3::y() * WAIST, -vision.sight.ahead());
        let wanted = match self.hides(waist, to_camera * TO_THE_EYE) {
            true => NARROWEST + IN_A_CAVE * Sky::shelter(self.sky_at(waist)),
            false => 0.0,
        };
        let has_walked = self.cutaway.waist.is_some_and(|old| (old - waist).norm() < JUMP);
        let most = if has_walked { METRES_A_SECOND * seconds } else { f32::MAX };
        let radius = self.cutaway.radius + (wanted - self.cutaway.radius).clamp(-most, most);
        self.cutaway = Cutaway { waist: Some(waist), to_camera, radius };
    }
}

impl Cutaway {
    pub(super) fn is_open(&self) -> bool {
        self.radius > 0.0
    }

    pub(super) fn hole(&self) -> Vector4<f32> {
        self.waist.unwrap_or_default().push(self.radius)
    }

    /// Whether the rock at `point` is cut away, as in `terrain.frag`.
    pub fn removes(&self, point: Vector3<f32>) -> bool {
        let way = point - self.waist.unwrap_or_default();
        let is_in_front = way.y > 0.0 && way.dot(&self.to_camera) > 0.0;
        is_in_front && way.cross(&self.to_camera).norm() < self.radius
    }

    /// Whether a thing stands on what is cut away, or on a cliff from which it leans into the hole.
    pub fn removes_thing(&self, bounds: &AxisAlignedBoundingBox) -> bool {
        let foot = bounds.center().xz().insert_row(1, bounds.min.y);
        let is_above = self.waist.is_some_and(|waist| foot.y > waist.y + WAIST);
        self.is_open() && is_above && [foot, bounds.center()].iter().any(|it| self.removes(*it))
    }
}
