//! How loud each endless sound is, by the hour, the weather and the place.

use rummage_sim::content::Weather;
use strum::{AsRefStr, EnumIter};

/// Each is `sounds/NAME.wav`.
#[derive(Clone, Copy, Debug, PartialEq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Ambience {
    Wind,
    Birds,
    Night,
    Rain,
    Fire,
}

/// In metres. No fire is heard from further.
const FIRE_REACH: f32 = 12.0;
/// How much of the outdoors is heard under a roof.
const MUFFLED: f32 = 0.35;

#[derive(Clone, Copy)]
pub struct Surroundings {
    pub hour: f32,
    pub weather: Weather,
    pub is_indoors: bool,
    /// Metres to the nearest.
    pub fire: f32,
}

impl Surroundings {
    /// From 0 at night to 1 by day.
    pub fn daylight(&self) -> f32 {
        (self.hour - 4.5).min(20.5 - self.hour).clamp(0.0, 1.0)
    }

    pub fn outdoors(&self) -> f32 {
        if self.is_indoors { MUFFLED } else { 1.0 }
    }

    pub fn gain(&self, ambience: Ambience) -> f32 {
        let Weather { wind, rain, snow, .. } = self.weather;
        let dry = 1.0 - rain.max(snow);
        let chorus = (1.0 - (self.hour - 6.5).abs() / 3.0).max(0.0);
        let outside = match ambience {
            Ambience::Wind => (0.2 + wind) * (1.0 - 0.25 * self.daylight()),
            Ambience::Birds => self.daylight() * dry * (0.6 + 0.8 * chorus),
            Ambience::Night => (1.0 - self.daylight()) * dry * 0.7,
            Ambience::Rain => rain,
            Ambience::Fire => return (1.0 - self.fire / FIRE_REACH).max(0.0).powi(2) * 1.5,
        };
        outside * self.outdoors()
    }
}
