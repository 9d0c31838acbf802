//! The rules from which the endless land is generated.

use super::{AssetPath, PropId, Source, TileId, check::Checker};
use serde::Deserialize;
use std::collections::BTreeMap;

/// One file of `content/tiles`: a kind of ground.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileDef {
    pub texture: AssetPath,
}

/// `content/land.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandRules {
    /// How far hills rise and hollows sink, in metres.
    pub relief: f32,
    /// The distance from hill to hill, in metres.
    pub hill_size: f32,
    /// The ground wherever no patch lies.
    pub ground: TileId,
    /// The ground in the trodden middle of a clearing.
    pub trodden: TileId,
    /// Named noise fields that run from 0 to 1, each with the size of its features in metres.
    pub fields: BTreeMap<String, f32>,
    /// Later patches lie over earlier ones.
    #[serde(default)]
    pub patches: Vec<Patch>,
    #[serde(default)]
    pub scatter: Vec<Scatter>,
}

/// The places where each named field lies between two values.
pub type Region = BTreeMap<String, [f32; 2]>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub tile: TileId,
    pub within: Region,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub prop: PropId,
    /// The distance between the places where one may stand, in metres.
    pub spacing: f32,
    /// The share of those places at which one does.
    pub chance: f32,
    pub on: Vec<TileId>,
    #[serde(default)]
    pub within: Region,
}

impl LandRules {
    pub(super) fn check(
        &self,
        check: &mut Checker,
        tiles: &BTreeMap<TileId, Source>,
        props: &BTreeMap<PropId, Source>,
    ) {
        check.range("relief", self.relief, 0.0..=8.0);
        check.range("hill_size", self.hill_size, 8.0..=10_000.0);
        check.refers("ground", "tile", &self.ground, tiles);
        check.refers("trodden", "tile", &self.trodden, tiles);
        for (name, size) in &self.fields {
            check.range(&format!("fields.{name}"), *size, 1.0..=10_000.0);
        }
        for (index, patch) in self.patches.iter().enumerate() {
            check.refers(&format!("patches.{index}.tile"), "tile", &patch.tile, tiles);
            self.check_region(check, &format!("patches.{index}.within"), &patch.within);
        }
        for (index, rule) in self.scatter.iter().enumerate() {
            let key = |field: &str| format!("scatter.{index}.{field}");
            check.refers(&key("prop"), "prop", &rule.prop, props);
            check.range(&key("spacing"), rule.spacing, 0.5..=16.0);
            check.range(&key("chance"), rule.chance, 0.0..=1.0);
            for tile in &rule.on {
                check.refers(&key("on"), "tile", tile, tiles);
            }
            self.check_region(check, &key("within"), &rule.within);
        }
    }

    fn check_region(&self, check: &mut Checker, key: &str, region: &Region) {
        for (field, &[from, to]) in region {
            check.refers(key, "field", field, &self.fields);
            check.range(&format!("{key}.{field}.0"), from, 0.0..=1.0);
            check.range(&format!("{key}.{field}.1"), to, from..=1.0);
        }
    }
}
