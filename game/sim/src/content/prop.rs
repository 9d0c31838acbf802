//! The plants, rocks and logs that the generator scatters, and the pieces that the player builds.

use super::{
    AssetPath, Clause, Product, PropId, Source,
    check::{Checker, Known},
};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The tallest that the limits below let a prop be, and the furthest it reaches from its foot.
pub const TALLEST: f32 = 13.0;
pub const OVERHANG: f32 = 6.0;

/// One file of `content/props`. All lengths are in metres.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropDef {
    /// The ids that it had before, by which saves still find it.
    #[serde(default)]
    pub was: Vec<PropId>,
    /// Each one's size is multiplied by a random amount between these two.
    #[serde(default = "unscaled")]
    pub scale: [f32; 2],
    /// How far it keeps from whatever a designer has placed.
    #[serde(default)]
    pub clearance: f32,
    pub blocks: Option<Footprint>,
    /// What is left when it is felled. Without this it cannot be.
    pub fells_to: Option<PropId>,
    pub harvest: Option<Harvest>,
    /// What it is in a building. That is drawn as a cabin, so all but a floor need no solids.
    pub part: Option<Part>,
    #[serde(default)]
    pub solids: Vec<Solid>,
    #[serde(default)]
    pub foliage: Vec<Foliage>,
}

fn unscaled() -> [f32; 2] {
    [1.0, 1.0]
}

/// What a click on it gathers, once.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harvest {
    /// Such as "Chop the pine".
    pub label: String,
    /// What must be carried or in reach.
    pub tool: Option<Clause>,
    pub seconds: f32,
    pub gives: Vec<Product>,
    /// What is left of a thing that has no `fells_to`.
    pub leaves: Option<PropId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Wall,
    Door,
    Window,
    Floor,
    Roof,
}

impl Part {
    /// Whether it stands between two cells of the grid, and not over one.
    pub fn is_upright(self) -> bool {
        !matches!(self, Self::Floor | Self::Roof)
    }
}

impl Harvest {
    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        self.tool.iter().for_each(|tool| tool.check(check, "harvest.tool", known));
        self.leaves
            .iter()
            .for_each(|id| check.refers("harvest.leaves", "prop", id, known.prop_files));
        check.range("harvest.seconds", self.seconds, 0.0..=3600.0);
        Product::check_all(&self.gives, check, "harvest.gives", known);
    }
}

/// The ground that nobody can walk over: a circle, drawn out along `length`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Footprint {
    pub radius: f32,
    #[serde(default)]
    pub length: f32,
    /// Whether lamplight stops at it, as at a wall.
    #[serde(default)]
    pub light: bool,
}

/// A low-poly part.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solid {
    pub shape: SolidShape,
    pub radius: f32,
    /// The height of a trunk or a rock, or the length of a log or a slab.
    pub length: f32,
    /// How far above the ground it is.
    #[serde(default)]
    pub lift: f32,
    pub texture: AssetPath,
    /// The texture of its top or its ends. Without one they are left open.
    pub cap: Option<AssetPath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SolidShape {
    Trunk,
    Rock,
    Log,
    /// Flat boards, twice the radius wide.
    Slab,
}

/// A part made of cards that face the camera.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foliage {
    pub shape: FoliageShape,
    pub sprites: Vec<AssetPath>,
    /// The heights between which a stack's or a ball's cards lie.
    #[serde(default)]
    pub height: [f32; 2],
    /// The radius of a ball.
    #[serde(default)]
    pub radius: f32,
    /// How many cards make a ball.
    #[serde(default = "one")]
    pub cards: u32,
    /// How many flipbook frames stand side by side in each sprite.
    #[serde(default = "one")]
    pub frames: u32,
    /// How many pixels the wind moves its top.
    #[serde(default)]
    pub sway: f32,
}

fn one() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FoliageShape {
    /// Every sprite in order, one above the other, shaded as a cone.
    Stack,
    /// Random sprites over a ball, shaded as that ball.
    Ball,
    /// One random sprite that stands on the ground.
    Tuft,
    /// A tuft whose grey sprite multiplies the colour of the ground under it.
    Grass,
}

impl PropDef {
    /// What stands in its place once it has been felled or gathered.
    pub fn remnant(&self) -> Option<&PropId> {
        self.fells_to.as_ref().or_else(|| self.harvest.as_ref()?.leaves.as_ref())
    }

    /// How far from its foot it blocks the way, before it is scaled.
    pub fn blocked_radius(&self) -> f32 {
        self.blocks.map_or(0.0, |blocks| blocks.radius + blocks.length / 2.0)
    }

    /// Whether it is a tree, a rock or a bush, which no trail or clearing has.
    pub fn is_bulky(&self) -> bool {
        self.blocks.is_some() || self.clearance > 0.0
    }

    /// The scale that lies so far along its range, from 0 to 1.
    pub fn scale_at(&self, along: f32) -> f32 {
        self.scale[0] + (self.scale[1] - self.scale[0]) * along
    }

    /// Every image that it is drawn with, by the key that names it.
    pub fn images(&self) -> Vec<(String, &AssetPath)> {
        let mut images = Vec::new();
        for (index, solid) in self.solids.iter().enumerate() {
            images.push((format!("solids.{index}.texture"), &solid.texture));
            images.extend(solid.cap.iter().map(|cap| (format!("solids.{index}.cap"), cap)));
        }
        for (index, foliage) in self.foliage.iter().enumerate() {
            let sprites = foliage.sprites.iter().enumerate();
            images.extend(
                sprites.map(|(n, sprite)| (format!("foliage.{index}.sprites.{n}"), sprite)),
            );
        }
        images
    }

    pub(super) fn check(&self, check: &mut Checker, props: &BTreeMap<PropId, Source>) {
        self.fells_to.iter().for_each(|left| check.refers("fells_to", "prop", left, props));
        check.range("scale.0", self.scale[0], 0.1..=1.5);
        check.range("scale.1", self.scale[1], self.scale[0]..=1.5);
        check.range("clearance", self.clearance, 0.0..=8.0);
        if let Some(blocks) = self.blocks {
            check.range("blocks.radius", blocks.radius, 0.1..=2.0);
            check.range("blocks.length", blocks.length, 0.0..=4.0);
        }
        for (index, solid) in self.solids.iter().enumerate() {
            check.range(&format!("solids.{index}.radius"), solid.radius, 0.02..=2.0);
            check.range(&format!("solids.{index}.length"), solid.length, 0.05..=8.0);
            check.range(
                &format!("solids.{index}.lift"),
                solid.lift,
                0.0..=(8.0 - solid.length).clamp(0.0, 4.0),
            );
        }
        for (index, foliage) in self.foliage.iter().enumerate() {
            let key = |field: &str| format!("foliage.{index}.{field}");
            if foliage.sprites.is_empty() {
                check.fail(&key("sprites"), "needs at least one sprite");
            }
            check.range(&key("height.0"), foliage.height[0], 0.0..=8.0);
            check.range(&key("height.1"), foliage.height[1], foliage.height[0]..=8.0);
            check.range(&key("radius"), foliage.radius, 0.0..=3.0);
            check.range(&key("cards"), foliage.cards, 1..=128);
            check.range(&key("frames"), foliage.frames, 1..=16);
            check.range(&key("sway"), foliage.sway, 0.0..=8.0);
        }
        for (key, image) in self.images() {
            check.image(&key, image);
        }
    }
}
