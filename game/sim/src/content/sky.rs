//! The colour of the light through the day, and the kinds of weather.

use super::{Weather, WeatherId, check::Checker};
use fyrox_core::algebra::Vector3;
use serde::Deserialize;
use std::collections::BTreeMap;

/// `content/sky.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// How many minutes of play make a day.
    #[serde(default = "usual_day")]
    pub day_minutes: f32,
    /// At least one, in the order of their hours.
    light: Vec<Light>,
    #[serde(default)]
    pub weather: BTreeMap<WeatherId, Weather>,
}

fn usual_day() -> f32 {
    20.0
}

/// What a surface's own red, green and blue are multiplied by at one hour.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub hour: f32,
    pub lit: Vector3<f32>,
    pub shade: Vector3<f32>,
    /// The least mist that there is then, whatever the weather.
    #[serde(default)]
    pub mist: f32,
}

impl Sky {
    /// The light at `hour`, blended between the entries on either side, across midnight too.
    pub fn at(&self, hour: f32) -> Light {
        let count = self.light.len();
        let next = self.light.partition_point(|light| light.hour <= hour);
        let (before, after) = (self.light[(next + count - 1) % count], self.light[next % count]);
        let since = |light: f32| (light - before.hour).rem_euclid(24.0);
        let blend = (since(hour) / since(after.hour).max(f32::EPSILON)).min(1.0);
        Light {
            hour,
            lit: before.lit.lerp(&after.lit, blend),
            shade: before.shade.lerp(&after.shade, blend),
            mist: before.mist + (after.mist - before.mist) * blend,
        }
    }

    pub(super) fn check(&self, check: &mut Checker) {
        check.range("day_minutes", self.day_minutes, 1.0..=1440.0);
        if self.light.is_empty() {
            check.fail("light", "needs at least one `[[light]]`");
        }
        self.weather.iter().for_each(|(id, kind)| kind.check(check, id));
        let mut earliest = 0.0;
        for (index, light) in self.light.iter().enumerate() {
            check.range(&format!("light.{index}.hour"), light.hour, earliest..=24.0);
            earliest = light.hour;
            check.range(&format!("light.{index}.mist"), light.mist, 0.0..=1.0);
            for (field, colour) in [("lit", light.lit), ("shade", light.shade)] {
                for (channel, value) in colour.iter().enumerate() {
                    check.range(&format!("light.{index}.{field}.{channel}"), *value, 0.0..=2.0);
                }
            }
        }
    }
}
