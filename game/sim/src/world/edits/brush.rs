//! What each brush does, and one stroke of one.

use super::{At, HEIGHTS, LandEdits, Mark, byte, chunks_near, nearest};
use crate::{
    content::{PropId, TileId},
    world::{
        Land, grid,
        plot::{FORD_HEIGHT, Plot},
        terrain::{Point, ease},
    },
};
use fxhash::{FxHashMap, FxHashSet};
use fyrox_core::algebra::Vector3;
use std::{collections::BTreeSet, sync::Arc};

/// The distance from dab to dab, as a share of the radius.
const SPACING: f32 = 0.3;
/// How far one dab at full strength raises the ground, in metres.
const LIFT: f32 = 0.5;
/// The metres around a stroke over which its land eases into that of another seed.
const SKIRT: i32 = 12;
/// The metres beside a trail that are smoothed, and those of them that are kept clear.
const VERGE: f32 = 3.0;
const CLEAR_VERGE: f32 = 1.2;
/// The rise in a metre of a bed and of a bank, and in metres the deepest bed and the widest bank.
const BED_SLOPE: f32 = 0.3;
const BANK_SLOPE: f32 = 0.5;
const DEEPEST: f32 = 2.0;
const WIDEST_BANK: f32 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    #[default]
    Raise,
    Lower,
    Flatten,
    Smooth,
    Paint,
    Trail,
    Water,
    Restore,
    Scatter,
    Erase,
    KeepClear,
}

#[derive(Clone, Debug, Default)]
pub struct Brush {
    pub effect: Effect,
    /// In metres.
    pub radius: f32,
    /// From 0 to 1. For plants it is the density.
    pub strength: f32,
    pub tile: TileId,
    pub props: Vec<PropId>,
    /// Chooses where plants may stand. Going over a place again with the same one adds none.
    pub seed: u64,
}

/// A stroke that is being made. Its dabs are spaced along the ground, so it is the same at any speed.
pub struct Sweep {
    /// The level's, with the stroke so far.
    pub edits: LandEdits,
    pub(super) brush: Brush,
    /// As it was before the stroke.
    pub(super) land: Arc<Land>,
    /// The height at which the stroke began.
    level: f32,
    dabs: Vec<Point>,
    generated: FxHashMap<At, f32>,
    held: FxHashSet<At>,
}

impl Effect {
    /// The others work on a mesh terrain too.
    pub fn needs_tiles(self) -> bool {
        self < Self::Restore
    }
}

/// Each corner within `metres` of `centre`, with its distance.
fn disc(centre: Point, metres: f32) -> impl Iterator<Item = (At, f32)> {
    let steps = metres.ceil() as i32 + 1;
    let corners = grid(-steps, steps).map(move |(x, z)| nearest(centre) + At::new(x, z));
    let gaps = corners.map(move |corner| (corner, (corner.cast() - centre).norm() as f32));
    gaps.filter(move |(_, gap)| *gap <= metres)
}

impl Sweep {
    pub fn begin(brush: Brush, land: Arc<Land>, at: Vector3<f32>) -> Self {
        let (edits, level, (dabs, generated, held)) =
            (land.edits.clone(), at.y, Default::default());
        let mut sweep = Self { edits, brush, land, level, dabs, generated, held };
        sweep.dab(at.xz().cast());
        sweep
    }

    /// Goes on in a straight line, and returns whether it came far enough for a dab.
    pub fn reach(&mut self, to: Point) -> bool {
        let (spacing, before) = (f64::from(self.brush.radius * SPACING).max(0.2), self.dabs.len());
        while let Some(last) = self.dabs.last().filter(|last| (to - *last).norm() >= spacing) {
            self.dab(last + (to - last).normalize() * spacing);
        }
        self.dabs.len() > before
    }

    /// How far the stroke has raised the ground at `point`.
    pub fn rise_at(&mut self, point: Point) -> f32 {
        let [before, now] = [&self.land.edits, &self.edits].map(|edits| edits.mark(point));
        if before == now {
            return 0.0;
        }
        let generated = self.generated(nearest(point));
        now.height_over(generated) - before.height_over(generated)
    }

    pub fn finish(mut self) -> LandEdits {
        self.add_skirt();
        let reach = self.brush.radius + WIDEST_BANK + SKIRT as f32;
        let near = BTreeSet::from_iter(self.dabs.iter().flat_map(|dab| chunks_near(*dab, reach)));
        for at in near {
            if self.edits.chunks.get(&at) != self.land.edits.chunks.get(&at) {
                self.edits.tidy(at);
            }
        }
        self.edits
    }

    fn generated(&mut self, corner: At) -> f32 {
        *self
            .generated
            .entry(corner)
            .or_insert_with(|| Plot::unedited_height(&self.land, corner.cast()))
    }

    /// Before the things that stand on it have levelled it.
    fn height(&mut self, corner: At) -> f32 {
        self.edits.mark(corner.cast()).height_over(self.generated(corner))
    }

    fn mean_around(&mut self, corner: At) -> f32 {
        grid(-1, 1).map(|(x, z)| self.height(corner + At::new(x, z))).sum::<f32>() / 9.0
    }

    fn dab(&mut self, centre: Point) {
        self.dabs.push(centre);
        let Brush { effect, radius, strength, .. } = self.brush;
        if effect != Effect::Restore && self.land.island().is_none() {
            self.shape(centre);
        }
        let land = self.land.clone();
        let rules = &land.content().land;
        let trail = rules.trails.as_ref().map_or(&rules.trodden, |trails| &trails.tile);
        let reach = radius + if effect == Effect::Trail { CLEAR_VERGE } else { 0.0 };
        for (corner, gap) in disc(centre, reach) {
            match effect {
                Effect::Paint => self.edits.paint(corner, &self.brush.tile),
                Effect::Trail if gap <= radius => self.edits.paint(corner, trail),
                _ => {}
            }
            self.edits.change(corner, |mark| match effect {
                Effect::Trail | Effect::KeepClear => mark.clear = 1,
                Effect::Erase => mark.thinned = mark.thinned.max(byte(strength)),
                Effect::Water => mark.tile = 0,
                Effect::Restore => {
                    let hold = mark.hold.min(byte(ease(2.0 * gap / radius - 1.0)));
                    let height = if hold > 0 { mark.height } else { 0.0 };
                    *mark = Mark { height, hold, ..Mark::default() };
                }
                _ => {}
            });
        }
        match effect {
            Effect::Scatter => self.plant(centre),
            Effect::Erase => {
                self.uproot(centre, radius, |id, _| super::is_among(id, byte(strength)))
            }
            Effect::Trail | Effect::KeepClear => self.uproot(centre, reach, |_, is_bulky| is_bulky),
            Effect::Water | Effect::Restore => self.uproot(centre, radius, |_, _| true),
            _ => {}
        }
    }

    /// Every brush holds the ground under it, so that no seed floods or buries what it has made.
    fn shape(&mut self, centre: Point) {
        let Brush { effect, radius, strength, .. } = self.brush;
        let water = self.land.content().land.water.unwrap_or(*HEIGHTS.start());
        let reach = match effect {
            Effect::Trail => radius + VERGE,
            Effect::Water => radius + WIDEST_BANK,
            _ => radius,
        };
        let reshape = |(corner, gap): (At, f32)| {
            let (old, share) = (self.height(corner), ease(1.0 - gap / reach));
            let firmly = (2.0 * share).min(1.0);
            let new = match effect {
                Effect::Raise => old + LIFT * strength * share,
                Effect::Lower => old - LIFT * strength * share,
                Effect::Flatten => old + (self.level - old) * (4.0 * strength * share).min(1.0),
                Effect::Smooth => old + (self.mean_around(corner) - old) * strength * firmly,
                Effect::Trail => {
                    let ford = water + FORD_HEIGHT - (gap - radius).max(0.0) * BANK_SLOPE;
                    (old + (self.mean_around(corner) - old) * firmly).max(ford)
                }
                Effect::Water => {
                    let slope = if gap < radius { BED_SLOPE } else { BANK_SLOPE };
                    old.min(water + ((gap - radius) * slope).max(-DEEPEST))
                }
                _ => old,
            };
            let new = new.clamp(HEIGHTS.start().min(old), HEIGHTS.end().max(old));
            (gap <= radius || new != old).then_some((corner, new))
        };
        // All are worked out first, or smoothing would depend on their order.
        for (corner, height) in Vec::from_iter(disc(centre, reach).filter_map(reshape)) {
            self.held.insert(corner);
            self.edits.change(corner, |mark| (mark.height, mark.hold) = (height, u8::MAX));
        }
    }

    /// It changes nothing under the level's own seed.
    fn add_skirt(&mut self) {
        let mut holds = FxHashMap::<At, u8>::default();
        let is_rim = |corner: &&At| {
            grid(-1, 1).any(|(x, z)| !self.held.contains(&(*corner + At::new(x, z))))
        };
        let skirt = disc(Point::zeros(), SKIRT as f32);
        let skirt =
            Vec::from_iter(skirt.map(|(to, gap)| (to, byte(ease(1.0 - gap / SKIRT as f32)))));
        for corner in self.held.iter().filter(is_rim) {
            for (to, hold) in &skirt {
                let most = holds.entry(corner + to).or_default();
                *most = (*hold).max(*most);
            }
        }
        for (corner, hold) in holds {
            if hold > self.edits.mark(corner.cast()).hold {
                let (generated, shown) = (self.generated(corner), self.height(corner));
                let height = generated + (shown - generated) * 255.0 / f32::from(hold);
                self.edits.change(corner, |mark| (mark.height, mark.hold) = (height, hold));
            }
        }
    }
}
