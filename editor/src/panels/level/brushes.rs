//! The brushes for ground and for plants, and their settings.

use super::{
    Hand, Wish, ask,
    palette::{card, cards},
    tools,
};
use crate::{
    panels::{
        Studio, View,
        controls::{heading, labelled, number, within},
    },
    view::{LINE, column, line},
};
use rummage_sim::{
    content::{PropId, TileId},
    world::{Brush, Effect},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

pub const RADII: RangeInclusive<f32> = 0.8..=24.0;
const SWATCH: f32 = 40.0;

pub struct Brushes {
    /// The radius and the strength of each that has been changed.
    sizes: BTreeMap<Effect, [f32; 2]>,
    tile: TileId,
    props: BTreeSet<PropId>,
    seed: u64,
}

impl Default for Brushes {
    fn default() -> Self {
        Self { sizes: BTreeMap::new(), tile: "dirt".into(), props: ["pine".into()].into(), seed: 1 }
    }
}

/// Its name and its use, and the radius and the strength that it begins with.
pub fn about(effect: Effect) -> (&'static str, &'static str, [f32; 2]) {
    match effect {
        Effect::Raise => {
            ("Raise", "Drag to raise the ground. [ and ] change the radius.", [6.0, 0.6])
        }
        Effect::Lower => {
            ("Lower", "Drag to lower the ground. Water shows in a deep hollow.", [6.0, 0.6])
        }
        Effect::Flatten => {
            ("Flatten", "Drag to bring the ground to the height where you began.", [5.0, 1.0])
        }
        Effect::Smooth => {
            ("Smooth", "Drag over bumps, or over a cliff to make a ramp.", [4.0, 1.0])
        }
        Effect::Paint => ("Paint", "Drag to lay the chosen tile.", [2.0, 1.0]),
        Effect::Trail => {
            ("Trail", "Drag a path. It is smoothed and kept clear, and fords water.", [1.1, 1.0])
        }
        Effect::Water => (
            "Water",
            "Drag to dig a stream or a pond. Up to a radius of 1.8 it can be waded.",
            [3.0, 1.0],
        ),
        Effect::Restore => {
            ("Restore", "Drag to rub out every brush, back to the generated land.", [4.0, 1.0])
        }
        Effect::Scatter => ("Scatter", "Drag to plant a mix of the chosen kinds.", [4.0, 0.6]),
        Effect::Erase => {
            ("Erase", "Drag to take away that share of all plants and rocks.", [3.0, 1.0])
        }
        Effect::KeepClear => (
            "Keep clear",
            "Drag where no tree, bush or rock may stand, whatever the seed.",
            [3.0, 1.0],
        ),
    }
}

impl Brushes {
    pub fn size_mut(&mut self, effect: Effect) -> &mut [f32; 2] {
        self.sizes.entry(effect).or_insert(about(effect).2)
    }

    pub fn get(&self, effect: Effect) -> Brush {
        let [radius, strength] = self.sizes.get(&effect).copied().unwrap_or(about(effect).2);
        let (tile, props) = (self.tile.clone(), self.props.iter().cloned().collect());
        Brush { effect, radius, strength, tile, props, seed: self.seed }
    }
}

/// The brushes, and the settings of the one that was last taken, or else of the first.
fn settings(studio: &Studio, effects: &[Effect]) -> View {
    let desk = &studio.level;
    let effect =
        effects.iter().copied().find(|it| desk.hand == Hand::Brush(*it)).unwrap_or(effects[0]);
    let Brush { radius, strength, seed, .. } = desk.brushes.get(effect);
    let size = |label, tip, index: usize, value, range: RangeInclusive<f32>| {
        let field = number(
            Some(value),
            "",
            |it| &mut it.level.notice,
            move |studio, value| {
                within(value, &range)
                    .map(|value| studio.level.brushes.size_mut(effect)[index] = value)
            },
        );
        labelled("level", label, tip, field)
    };
    let strength = match effect {
        Effect::Scatter | Effect::Erase => Some(size(
            "Density",
            "The share of all the places for a plant.",
            1,
            strength,
            0.01..=1.0,
        )),
        Effect::Raise | Effect::Lower | Effect::Flatten | Effect::Smooth => {
            Some(size("Strength", "From 0 to 1.", 1, strength, 0.01..=1.0))
        }
        _ => None,
    };
    let seed = (effect == Effect::Scatter).then(|| {
        let field = number(
            Some(seed),
            "",
            |it| &mut it.level.notice,
            |studio, seed| {
                studio.level.brushes.seed = seed.unwrap_or_default();
                Ok(())
            },
        );
        labelled(
            "level",
            "Seed",
            "Going over a place again adds nothing, until this changes.",
            field,
        )
    });
    let all = tools(desk, effects.iter().map(|&effect| (Hand::Brush(effect), about(effect).0)));
    let fields =
        [size("Radius", "In metres.", 0, radius, RADII)].into_iter().chain(strength).chain(seed);
    // As high for any brush, so that what is below does not move under the pointer.
    column([heading("Brush"), all, column(fields).height(3.0 * LINE)])
}

pub fn ground(studio: &Studio, width: f32) -> [View; 2] {
    use Effect::*;
    let tiles = studio.content().into_iter().flat_map(|content| &content.tiles).map(|(id, def)| {
        let is_chosen =
            studio.level.held() == Some(&Hand::Brush(Paint)) && studio.level.brushes.tile == *id;
        let (swatch, tile) =
            (card(id.as_ref(), studio.thumbnail(def.texture.as_ref()), SWATCH), id.clone());
        line(is_chosen, swatch).named(format!("level.tile.{id}")).on_click(
            move |studio: &mut Studio| {
                studio.level.brushes.tile = tile.clone();
                ask(Wish::Take(Some(Hand::Brush(Paint))))(studio);
            },
        )
    });
    let effects = [Raise, Lower, Flatten, Smooth, Paint, Trail, Water, Restore];
    [column([settings(studio, &effects), heading("Tile to paint")]), cards(tiles, width)]
}

pub fn plants(studio: &Studio, width: f32) -> [View; 2] {
    use Effect::*;
    let props = studio.content().into_iter().flat_map(|content| &content.props);
    let props = props.filter(|(_, def)| def.part.is_none()).map(|(id, _)| {
        let picture = studio.prop_thumbnail(id);
        let (is_chosen, kind) = (studio.level.brushes.props.contains(id), id.clone());
        let swatch =
            line(is_chosen, card(id.as_ref(), picture, SWATCH)).named(format!("level.prop.{id}"));
        swatch.on_click(move |studio: &mut Studio| {
            let chosen = &mut studio.level.brushes.props;
            if !chosen.remove(&kind) {
                chosen.insert(kind.clone());
            }
            ask(Wish::Take(Some(Hand::Brush(Scatter))))(studio);
        })
    });
    let brushes = settings(studio, &[Scatter, Erase, KeepClear, Restore]);
    [column([brushes, heading("Kinds to scatter: click to add or drop one")]), cards(props, width)]
}
