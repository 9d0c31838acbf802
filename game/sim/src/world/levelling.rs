//! How the ground at one point gives way to the pads near it.
//!
//! Yards come first, then the designer's edits, and then the things that stand on the land. So a
//! brush starts from what it sees, and nothing that was placed is buried or left in the air.

use super::{Pad, PadKind, terrain::ease};

/// The metres over which the land eases from a yard's level to its own, and over which an edit
/// fades. A greater rise takes longer.
const YARD_EASE: f32 = 8.0;
const SHORTEST_FADE: f32 = 1.5;
/// The metres of level ground around a model.
const LEDGE: f32 = 0.5;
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

/// Yards of one height come together, and the rest in the order of their kinds.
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
        self.distance
            - match self.pad.kind {
                _ if self.is_yard() => self.pad.open + APRON,
                PadKind::Thing => LEDGE,
                _ => self.pad.open,
            }
    }

    /// How far the point lies from what must be at its very height. A model may stand on a bank.
    fn off_footing(&self) -> f32 {
        match self.pad.kind {
            PadKind::Thing => self.distance + (self.pad.max - self.pad.min).norm() / 2.0,
            _ => 0.0,
        }
    }

    /// The nearest to `height` that a bank of so many metres reaches.
    fn hold(&self, height: f32, metres: f32) -> f32 {
        let rise = BANK * metres.max(0.0);
        height.max(self.height - rise).min(self.height + rise)
    }
}

fn least(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MAX, f32::min)
}

impl NearPads<'_> {
    pub fn is_trodden(&self) -> bool {
        self.0.iter().any(|near| near.distance < near.pad.trodden)
    }

    /// `smooth` is `height` without its cliffs. Where yards at two heights meet, the nearer counts
    /// far more.
    pub fn with_yards(&self, height: f32, smooth: f32) -> f32 {
        let (mut level, mut weights, mut freedom) = (0.0, 0.0, 1.0);
        let yards = self.0.chunk_by(|a, b| (a.height, a.is_yard()) == (b.height, b.is_yard()));
        for yard in yards.filter(|pads| pads[0].is_yard()) {
            let (own, beyond) = (yard[0].height, least(yard.iter().map(NearPad::beyond)));
            let free = ease(beyond / (3.0 * (smooth - own).abs()).clamp(YARD_EASE, LONGEST_EASE));
            if free < 1.0 {
                let weight =
                    (1.0 - free) / (least(yard.iter().map(|it| it.distance)) + 0.3).powi(4);
                (weights, freedom) = (weights + weight, freedom * free);
                level += (own - level) * (weight / weights);
            }
        }
        level + (height - level) * freedom
    }

    /// An edit fades out towards a yard.
    pub fn with_edit(&self, height: f32, edited: f32) -> f32 {
        let beyond = least(self.0.iter().filter(|near| near.is_yard()).map(NearPad::beyond));
        let fade = ((edited - height).abs() / BANK).clamp(SHORTEST_FADE, LONGEST_EASE);
        height + (edited - height) * (beyond / fade).clamp(0.0, 1.0)
    }

    /// Each thing keeps the ground within a bank of its own height, so none makes a cliff. But where
    /// no bank can join two of them, the nearer still keeps its footing, unless it is a clearing.
    pub fn with_things(&self, height: f32, water: Option<f32>) -> f32 {
        let is_dry = |near: &NearPad| water.is_none_or(|water| near.height >= water);
        let things = self.0.iter().filter(|near| {
            let levels = is_dry(near) || near.pad.kind == PadKind::Clearing;
            !near.is_yard() && levels && near.beyond() < LONGEST_EASE
        });
        let banked = things.clone().fold(height, |height, near| near.hold(height, near.beyond()));
        let underfoot = things
            .filter(|near| near.pad.kind != PadKind::Clearing && near.distance <= near.pad.open);
        let nearest = underfoot.min_by(|a, b| a.distance.total_cmp(&b.distance));
        nearest.map_or(banked, |near| near.hold(banked, near.off_footing()))
    }
}
