//! The rules from which the endless land is generated.

use super::{AssetPath, BiomeId, LandmarkId, PropId, Source, TileId, check::Checker};
use serde::Deserialize;
use std::collections::BTreeMap;

/// In a region, this name stands for the ground's height in metres, and not for a field.
pub const HEIGHT: &str = "height";
/// Of a file's fields, patches or scatter rules. Each costs time in every chunk.
const MOST_RULES: usize = 256;

/// One file of `content/tiles`: a kind of ground.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileDef {
    pub texture: AssetPath,
    /// The sounds of a step on it, of which one is picked each time.
    #[serde(default)]
    pub steps: Vec<AssetPath>,
    /// Whether the water over it is fresh.
    #[serde(default)]
    pub drinkable: bool,
}

impl TileDef {
    pub(super) fn check(&self, check: &mut Checker) {
        check.image("texture", &self.texture);
        for (index, step) in self.steps.iter().enumerate() {
            check.file(&format!("steps.{index}"), "sound", step, &["wav", "ogg"]);
        }
    }
}

/// `content/land.toml`. All lengths are in metres.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandRules {
    /// How far hills rise and hollows sink, where no biome lies.
    pub relief: f32,
    /// The distance from hill to hill.
    pub hill_size: f32,
    /// The ground wherever no biome or patch lies.
    pub ground: TileId,
    /// The ground in the trodden middle of a clearing.
    pub trodden: TileId,
    /// The height of all water.
    pub water: Option<f32>,
    /// The texture of whatever is too steep to walk on.
    pub cliff: Option<AssetPath>,
    /// There is one landmark in each square of this size.
    #[serde(default = "usual_spacing")]
    pub landmark_spacing: f32,
    pub trails: Option<Trails>,
    /// Named noise fields that run from 0 to 1, each with the size of its features.
    pub fields: BTreeMap<String, f32>,
    /// These lie over the biomes' own, and later ones over earlier ones.
    #[serde(default)]
    pub patches: Vec<Patch>,
    /// These apply in every biome.
    #[serde(default)]
    pub scatter: Vec<Scatter>,
}

fn usual_spacing() -> f32 {
    128.0
}

/// The paths from landmark to landmark.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trails {
    pub tile: TileId,
    pub width: f32,
    /// The chance that two neighbours are joined, beyond what is needed to join them all.
    #[serde(default)]
    pub loops: f32,
}

/// One file of `content/biomes`: the shape, ground and plants of one kind of country.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BiomeDef {
    /// Whether the generator leaves it out, so that only a mesh terrain can have it.
    #[serde(default)]
    pub terrain_only: bool,
    /// Where two overlap, the one with the higher layer wins.
    #[serde(default)]
    pub layer: i32,
    #[serde(default)]
    pub within: Region,
    /// How far it keeps from the level's origin.
    #[serde(default)]
    pub beyond: f32,
    /// The width of the slope that joins it to what it lies over.
    #[serde(default = "usual_blend")]
    pub blend: f32,
    #[serde(default)]
    pub height: f32,
    /// How far its hills rise from that height, and its hummocks from those.
    #[serde(default)]
    pub relief: f32,
    #[serde(default)]
    pub hummocks: f32,
    /// If above zero, it rises in cliffs of this height.
    #[serde(default)]
    pub cliffs: f32,
    pub ground: TileId,
    #[serde(default)]
    pub patches: Vec<Patch>,
    #[serde(default)]
    pub scatter: Vec<Scatter>,
}

fn usual_blend() -> f32 {
    16.0
}

/// One file of `content/landmarks`: a prefab that the generator places.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandmarkDef {
    /// The ids that it had before, by which saves still find it.
    #[serde(default)]
    pub was: Vec<LandmarkId>,
    pub prefab: AssetPath,
    /// Its share among all that suit a place.
    #[serde(default = "usual_weight")]
    pub weight: f32,
    /// With none, it suits any.
    #[serde(default)]
    pub biomes: Vec<BiomeId>,
    #[serde(default)]
    pub within: Region,
}

fn usual_weight() -> f32 {
    1.0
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
    /// The distance between the places where one may stand.
    pub spacing: f32,
    /// The share of those places at which one does.
    pub chance: f32,
    pub on: Vec<TileId>,
    #[serde(default)]
    pub within: Region,
}

/// What the land's files can refer to.
pub(super) struct LandNames<'a> {
    pub tiles: &'a BTreeMap<TileId, Source>,
    pub props: &'a BTreeMap<PropId, Source>,
    pub biomes: &'a BTreeMap<BiomeId, Source>,
}

impl LandRules {
    pub(super) fn check(&self, check: &mut Checker, names: &LandNames) {
        check.range("relief", self.relief, 0.0..=8.0);
        check.range("hill_size", self.hill_size, 8.0..=10_000.0);
        check.refers("ground", "tile", &self.ground, names.tiles);
        check.refers("trodden", "tile", &self.trodden, names.tiles);
        // What a designer places stands at height 0, which must be dry.
        self.water.inspect(|water| check.range("water", *water, -8.0..=-0.5));
        self.cliff.as_ref().inspect(|cliff| check.image("cliff", cliff));
        check.range("landmark_spacing", self.landmark_spacing, 96.0..=1024.0);
        if let Some(trails) = &self.trails {
            check.refers("trails.tile", "tile", &trails.tile, names.tiles);
            check.range("trails.width", trails.width, 1.5..=4.0);
            check.range("trails.loops", trails.loops, 0.0..=1.0);
        }
        check.at_most("fields", self.fields.len(), MOST_RULES);
        for (name, size) in &self.fields {
            let key = format!("fields.{name}");
            check.range(&key, *size, 1.0..=10_000.0);
            if name == HEIGHT {
                check.fail(&key, "`height` means the ground's own; give the field another name");
            }
        }
        self.check_cover(check, names, &self.patches, &self.scatter);
    }

    pub(super) fn check_biome(&self, biome: &BiomeDef, check: &mut Checker, names: &LandNames) {
        self.check_region(check, "within", &biome.within);
        if biome.within.contains_key(HEIGHT) {
            check.fail("within.height", "a biome sets the height, so it cannot depend on it");
        }
        check.range("beyond", biome.beyond, 0.0..=100_000.0);
        check.range("blend", biome.blend, 4.0..=200.0);
        check.range("height", biome.height, -8.0..=16.0);
        check.range("relief", biome.relief, 0.0..=8.0);
        check.range("hummocks", biome.hummocks, 0.0..=1.0);
        check.range("cliffs", biome.cliffs, 0.0..=4.0);
        check.refers("ground", "tile", &biome.ground, names.tiles);
        self.check_cover(check, names, &biome.patches, &biome.scatter);
    }

    pub(super) fn check_landmark(&self, def: &LandmarkDef, check: &mut Checker, names: &LandNames) {
        check.file("prefab", "prefab", &def.prefab, &["rgs"]);
        check.range("weight", def.weight, 0.0..=1_000_000.0);
        def.biomes.iter().for_each(|biome| check.refers("biomes", "biome", biome, names.biomes));
        self.check_region(check, "within", &def.within);
    }

    fn check_cover(
        &self,
        check: &mut Checker,
        names: &LandNames,
        patches: &[Patch],
        scatter: &[Scatter],
    ) {
        check.at_most("patches", patches.len(), MOST_RULES);
        check.at_most("scatter", scatter.len(), MOST_RULES);
        for (index, patch) in patches.iter().enumerate() {
            check.refers(&format!("patches.{index}.tile"), "tile", &patch.tile, names.tiles);
            self.check_region(check, &format!("patches.{index}.within"), &patch.within);
        }
        for (index, rule) in scatter.iter().enumerate() {
            let key = |field: &str| format!("scatter.{index}.{field}");
            check.refers(&key("prop"), "prop", &rule.prop, names.props);
            check.range(&key("spacing"), rule.spacing, 0.5..=16.0);
            check.range(&key("chance"), rule.chance, 0.0..=1.0);
            if rule.on.is_empty() {
                check.fail(&key("on"), "`on` needs at least one tile");
            }
            for tile in &rule.on {
                check.refers(&key("on"), "tile", tile, names.tiles);
            }
            self.check_region(check, &key("within"), &rule.within);
        }
    }

    fn check_region(&self, check: &mut Checker, key: &str, region: &Region) {
        for (field, &[from, to]) in region {
            let (least, most) = if field == HEIGHT { (-99.0, 99.0) } else { (0.0, 1.0) };
            if field != HEIGHT {
                check.refers(key, "field", field, &self.fields);
            }
            check.range(&format!("{key}.{field}.0"), from, least..=most);
            check.range(&format!("{key}.{field}.1"), to, least..=most);
            if to < from {
                check.fail(
                    &format!("{key}.{field}"),
                    format!("the lower end comes first: [{to}, {from}]"),
                );
            }
        }
    }
}
