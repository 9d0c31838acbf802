//! How cold it feels where the player stands, and why.

use super::{Simulation, reach::lie_between};
use crate::{
    content::{State, Survival},
    items::{Item, ItemKey, Owner},
    world::{Cabin, ChunkPos, Position},
};
use fyrox_core::algebra::Vector3;

/// In metres: all of a fire's heat reaches this near, and none of it this far.
const HEAT_REACH: [f32; 2] = [2.0, 6.0];
/// The least of it that reaches all over a closed room.
const ROOM_SHARE: f32 = 0.7;
/// Nobody sits so near a fire that it is more than this many degrees over their comfort.
const SNUG: f32 = 14.0;
const DEEP_WINTER_DAYS: f64 = 10_000.0;

pub struct Feel {
    pub degrees: f32,
    /// What does most to warm the player, and most to chill them.
    pub warmer: String,
    pub colder: &'static str,
}

impl Simulation {
    /// Those of the level, of a landmark and of the player, measured from the corner of `origin`.
    pub(super) fn cabins_at(&self, origin: ChunkPos) -> Vec<Cabin> {
        let mut cabins = self.land.cabins(&self.land.chunk(origin).landmark, origin);
        cabins.extend(self.huts(origin));
        cabins
    }

    /// What the player has built near by, measured from the corner of `origin`.
    pub fn huts(&self, origin: ChunkPos) -> impl Iterator<Item = Cabin> {
        self.huts.iter().map(move |hut| hut.cabin(origin))
    }

    /// Whether `place` is in a closed room with a roof.
    pub fn is_sheltered_at(&self, place: Position) -> bool {
        let cabins = self.land.cabins(&self.land.chunk(place.chunk).landmark, place.chunk);
        cabins.iter().any(|cabin| cabin.shelters(place.offset))
            || self.huts.iter().any(|hut| hut.encloses(place))
    }

    /// The devices that are on and are out in the open or carried to hand, with their places.
    pub fn at_work(&self) -> impl Iterator<Item = (ItemKey, &Item, Position)> {
        let (items, player) = (self.items(), self.player());
        items.running().filter_map(move |key| {
            let is_to_hand = || items[key].def.slot.is_none() || items.is_in(key, State::Equipped);
            let place = match items[key].owner {
                Owner::Ground(at) | Owner::Level(_, at) => at,
                Owner::Container(bag, _) if bag == player.bag && is_to_hand() => player.position,
                _ => return None,
            };
            (place.level == player.position.level).then_some((key, &items[key], place))
        })
    }

    /// The temperature of the open air.
    pub fn air(&self) -> Option<f32> {
        let days = (self.hours() / 24.0).min(DEEP_WINTER_DAYS) as f32;
        Some(self.content.survival.as_ref()?.climate.air(self.hour(), days))
    }

    pub(super) fn feel(&self, Survival { climate, .. }: &Survival) -> Feel {
        let (here, weather, air) =
            (self.player().position, self.weather(), self.air().unwrap_or(0.0));
        let (cabins, is_sheltered) = (self.cabins_at(here.chunk), self.is_sheltered_at(here));
        let roof = cabins.iter().find(|cabin| cabin.shelters(here.offset));
        let overhead = here.coordinates().cast() + Vector3::y() * 64.0;
        let is_in_a_cave =
            self.land.foothold_below(overhead).is_some_and(|it| it.height() > here.offset.y + 2.0);
        let open_sky = f32::from(roof.is_none() && !is_in_a_cave);
        let is_wading = self.land.water_at(here.chunk).is_some_and(|it| it > here.offset.y + 0.1);
        let chills = [
            (climate.wading * f32::from(is_wading), "Wet feet"),
            (climate.rain * weather.rain * open_sky, "Rain"),
            (climate.snow * weather.snow * open_sky, "Snow"),
            (climate.wind * weather.wind * f32::from(!is_sheltered && !is_in_a_cave), "Wind"),
        ];
        let clothes = self.items.equipped().map(|key| self.items[key].def.warmth).sum();
        let mut warmers =
            vec![(clothes, "Clothes"), (climate.shelter * f32::from(is_sheltered), "Shelter")];
        for (key, device, at) in self.at_work().filter(|(.., at)| here.to(at).amax() < 32.0) {
            let Some(heat) = device.heat() else { continue };
            let [near, far] = HEAT_REACH;
            let share = ((far - here.to(&at).norm()) / (far - near)).clamp(0.0, 1.0);
            let share = match roof.is_some_and(|it| it.shelters(at.relative_to(here.chunk))) {
                true if is_sheltered => share.max(ROOM_SHARE),
                _ if share > 0.0 && lie_between(&self.walls_at(here), here, at) => 0.0,
                _ => share,
            };
            warmers.push((heat * share, self.items.name(key)));
        }
        let total = |parts: &[(f32, &str)]| parts.iter().map(|(degrees, _)| degrees).sum::<f32>();
        let degrees = (air + total(&warmers) - total(&chills)).min(air.max(climate.comfort + SNUG));
        warmers.push((air - climate.comfort + 1.0, "Mild air"));
        let cold_air =
            (climate.comfort - air, if self.is_night() { "Cold night" } else { "Cold air" });
        let most = |a: &(f32, &str), b: &(f32, &str)| a.0.total_cmp(&b.0);
        Feel {
            degrees,
            warmer: warmers.into_iter().max_by(most).map_or("", |it| it.1).into(),
            colder: chills.into_iter().chain([cold_air]).max_by(most).map_or("", |it| it.1),
        }
    }
}
