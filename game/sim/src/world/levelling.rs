//! How the ground at one point gives way to the pads near it.
//!
//! Yards come first, then the designer's edits, and then the things that stand on the land. So a
//! brush starts from what it sees, and nothing that was placed is buried or left in the air.

use super::{Pad, terrain::ease};

/// The metres over which the land eases from a yard's level to its own, and from a thing's. A
/// greater rise takes longer.
const YARD_EASE: f32 = 8.0;
const SNUG_EASE: f32 = 1.5;
/// The rise in a metre of the bank around a thing. Steep, so that one on a shore drains no pond.
const BANK: f32 = 0.75;
pub(super) const LONGEST_EASE: f32 = 20.0;
/// The extra tile that keeps every triangle that touches a yard, or a trail's middle, as it is.
pub(super) const APRON: f32 = 1.5;

pub(super) struct NearPad<'a> {
    pub pad: &'a Pad,
    pub distance: f32,
    pub height: f32,
}

/// Those of one height come together.
pub(super) struct NearPads<'a>(Vec<NearPad<'a>>);

impl<'a> FromIterator<NearPad<'a>> for NearPads<'a> {
    fn from_iter<T: IntoIterator<Item = NearPad<'a>>>(pads: T) -> Self {
        Self(pads.into_iter().collect())
    }
}

impl NearPad<'_> {
    fn is_yard(&self) -> bool {
        self.pad.floor.is_none()
    }

    /// How far the point lies beyond its level ground.
    fn beyond(&self) -> f32 {
        self.distance - self.pad.open - if self.is_yard() { APRON } else { 0.0 }
    }
}

fn least(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MAX, f32::min)
}

/// How much of a `rise` the ground has made, so far `beyond` what holds it level.
fn snugly(beyond: f32, rise: f32) -> f32 {
    (beyond / (rise.abs() / BANK).clamp(SNUG_EASE, LONGEST_EASE)).clamp(0.0, 1.0)
}

impl NearPads<'_> {
    pub fn is_trodden(&self) -> bool {
        self.0.iter().any(|near| near.distance < near.pad.trodden)
    }

    /// `smooth` is `height` without its cliffs.
    pub fn with_yards(&self, height: f32, smooth: f32) -> f32 {
        self.levelled(true, height, |beyond, level| {
            ease(beyond / (3.0 * (smooth - level).abs()).clamp(YARD_EASE, LONGEST_EASE))
        })
    }

    /// An edit fades out towards a yard.
    pub fn with_edit(&self, height: f32, edited: f32) -> f32 {
        let beyond = least(self.0.iter().filter(|near| near.is_yard()).map(NearPad::beyond));
        height + (edited - height) * snugly(beyond, edited - height)
    }

    /// A model that stands in `water` leaves its bed alone, or no jetty could touch the shore.
    pub fn with_things(&mut self, height: f32, water: Option<f32>) -> f32 {
        let is_awash = |near: &NearPad| {
            near.pad.min != near.pad.max && water.is_some_and(|water| near.height < water)
        };
        self.0.retain(|near| !is_awash(near));
        self.levelled(false, height, |beyond, level| snugly(beyond, height - level))
    }

    /// Where pads at two heights meet, the nearer counts far more, so that each keeps its footing.
    /// `free` says how much of its own height the ground keeps, so far beyond a pad at that level.
    fn levelled(&self, are_yards: bool, height: f32, free: impl Fn(f32, f32) -> f32) -> f32 {
        let (mut level, mut weights, mut freedom) = (0.0, 0.0, 1.0);
        let buildings = self.0.chunk_by(|a, b| (a.height, a.is_yard()) == (b.height, b.is_yard()));
        for building in buildings.filter(|pads| pads[0].is_yard() == are_yards) {
            let (own, beyond) = (building[0].height, least(building.iter().map(NearPad::beyond)));
            let free = free(beyond, own);
            if free < 1.0 {
                let weight =
                    (1.0 - free) / (least(building.iter().map(|it| it.distance)) + 0.3).powi(4);
                (weights, freedom) = (weights + weight, freedom * free);
                level += (own - level) * (weight / weights);
            }
        }
        level + (height - level) * freedom
    }
}
