//! The sun, the light and the air at one moment, as the shaders read them.

use fyrox::core::algebra::{Matrix4, Vector2, Vector3, Vector4};
use rummage_sim::content::{Light, Weather};
use std::f64::consts::TAU;

const RISE: f32 = 5.0;
const DAY: f32 = 15.0;
/// The sun moves in steps, each of which moves a tree's shadow by about a texel.
const SUN_STEPS_AN_HOUR: f32 = 25.0;
/// Shadows fade out for this many hours around the jump between the sun and the moon.
const HANDOVER: f32 = 0.4;
/// A shadow map holds heights within this many metres of its floor.
const HEIGHT_RANGE: f32 = 64.0;
/// How fast each wave of cloud and mist moves, in radians for a step of the wind.
const DRIFT: [f64; 4] = [-0.021, 0.006, -0.024, 0.075];

/// The sun by day and the moon by night.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sun {
    pub towards: Vector3<f32>,
    /// The height of the plane onto which its shadows are projected.
    pub floor: f32,
}

impl Sun {
    pub fn at(hour: f32) -> Self {
        let hour = (hour * SUN_STEPS_AN_HOUR).floor() / SUN_STEPS_AN_HOUR;
        let since_rise = (hour - RISE).rem_euclid(24.0);
        let across =
            if since_rise < DAY { since_rise / DAY } else { (since_rise - DAY) / (24.0 - DAY) };
        let (x, z) = ((across - 0.5) * 200_f32.to_radians()).sin_cos();
        // Never very low: longer shadows would need far more chunks to cast them.
        let (y, level) = (36.0 + 18.0 * z).to_radians().sin_cos();
        Self { towards: Vector3::new(x * level, y, z * level), floor: 0.0 }
    }

    /// Where the shadow of a point one metre up falls.
    pub fn shadow(&self) -> Vector2<f32> {
        -self.towards.xz() / self.towards.y
    }

    /// To the clip space of a map that covers `metres` a side from the corner `from`.
    #[rustfmt::skip]
    pub(super) fn projection(&self, from: Vector2<f32>, metres: f32) -> Matrix4<f32> {
        let (shadow, scale) = (self.shadow(), 2.0 / metres);
        Matrix4::new(
            scale, shadow.x * scale,    0.0,   -from.x * scale - 1.0,
            0.0,   shadow.y * scale,    scale, -from.y * scale - 1.0,
            0.0,   -1.0 / HEIGHT_RANGE, 0.0,   0.0,
            0.0,   0.0,                 0.0,   1.0,
        )
        .prepend_translation(&(Vector3::y() * -self.floor))
    }

    /// Keeps the ground at `height` well inside what a shadow map holds, which a mountain may not be.
    pub(super) fn over(self, height: f32) -> Self {
        Self { floor: (height / HEIGHT_RANGE).round() * HEIGHT_RANGE, ..self }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sky {
    pub hour: f32,
    pub sun: Sun,
    pub lit: Vector3<f32>,
    pub shade: Vector3<f32>,
    /// The colour of mist.
    pub haze: Vector3<f32>,
    pub weather: Weather,
    /// The steps of the wind for which clouds have moved, and fires have flickered.
    pub step: u32,
}

impl Sky {
    pub fn new(light: Light, weather: Weather, step: u32) -> Self {
        let from_jump = [RISE, RISE + DAY].map(|hour| (light.hour - hour).abs());
        let contrast = (from_jump[0].min(from_jump[1]) / HANDOVER).min(1.0);
        let even = light.shade.lerp(&light.lit, 0.5);
        // Rain dims the light and drains its colour, and snow would glare in full light.
        let dull = |colour: Vector3<f32>| {
            let grey = Vector3::new(0.86, 0.94, 1.04) * colour.mean();
            even.lerp(&colour, contrast).lerp(&grey, 0.45 * weather.rain)
                * (1.0 - (0.04 * weather.cover).max(0.1 * weather.rain))
        };
        let (lit, shade) = (dull(light.lit), dull(light.shade));
        let haze = shade.lerp(&lit, 0.6);
        Self {
            hour: light.hour,
            sun: Sun::at(light.hour),
            lit,
            shade,
            haze: haze.lerp(&Vector3::repeat(haze.y), 0.45) * haze.y.clamp(0.6, 0.84),
            weather: Weather { mist: weather.mist.max(light.mist), ..weather },
            step,
        }
    }

    pub fn drift(&self) -> Vector4<f32> {
        DRIFT.map(|speed| ((speed * f64::from(self.step) + 1.0) % TAU) as f32).into()
    }

    /// How strongly a lamp shows. It fills what the sky leaves dark, so daylight drowns it.
    /// `shelter` is 0 in the open and 1 under a roof.
    pub fn lamp_gain(&self, shelter: f32) -> f32 {
        let sky = self.lit.lerp(&self.shade, 0.35 * self.weather.cloud).y;
        let outdoors = ((0.97 - sky) * 3.2).clamp(0.0, 1.3);
        outdoors + shelter * (0.65 - 0.4 * outdoors)
    }

    /// How far a place with this share of the sky counts as indoors, as in `lighting.glsl`.
    pub fn shelter(sky: f32) -> f32 {
        (1.5 - 2.5 * sky).clamp(0.0, 1.0)
    }
}
