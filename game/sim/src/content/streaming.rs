//! `content/streaming.toml`: how much of the world is kept ready to draw. None of it reaches the
//! rules.

use super::{AssetPath, LandmarkId, Source, check::Checker};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Streaming {
    /// A thing takes a pool entry this many metres outside the view, and keeps it to twice as far.
    pub margin: f32,
    /// A chunk is built this many metres before any turn or zoom could show it.
    pub ahead: f32,
    /// How many pool entries a frame may fill ahead of need.
    pub fills_a_frame: usize,
    /// How many things on the ground show as models at once. The rest show as icons.
    pub most_models: usize,
    pub caps: Caps,
}

/// The most entries that each kind of pool makes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caps {
    pub ground: usize,
    pub scenery: usize,
    pub litter: usize,
    /// For each model of an item, and each landmark, that the tables below leave out.
    pub model: usize,
    pub landmark: usize,
    #[serde(default)]
    pub models: BTreeMap<AssetPath, usize>,
    #[serde(default)]
    pub landmarks: BTreeMap<LandmarkId, usize>,
}

impl Streaming {
    pub const FILE: &str = "streaming.toml";
    pub const WIDEST_MARGIN: f32 = 16.0;
    pub const FURTHEST_AHEAD: f32 = 64.0;
    pub const HIGHEST_CAP: usize = 4096;

    pub(super) fn check(&self, check: &mut Checker, landmarks: &BTreeMap<LandmarkId, Source>) {
        check.range("margin", self.margin, 0.0..=Self::WIDEST_MARGIN);
        check.range("ahead", self.ahead, 0.0..=Self::FURTHEST_AHEAD);
        check.range("fills_a_frame", self.fills_a_frame, 0..=Self::HIGHEST_CAP);
        check.range("most_models", self.most_models, 0..=Self::HIGHEST_CAP);
        let caps = &self.caps;
        let mut cap =
            |name: &str, cap| check.range(&format!("caps.{name}"), cap, 0..=Self::HIGHEST_CAP);
        cap("ground", caps.ground);
        cap("scenery", caps.scenery);
        cap("litter", caps.litter);
        cap("model", caps.model);
        cap("landmark", caps.landmark);
        caps.models
            .iter()
            .for_each(|(path, most)| cap(&format!("models.{}", path.as_ref()), *most));
        caps.landmarks.iter().for_each(|(id, most)| cap(&format!("landmarks.{id}"), *most));
        caps.models.keys().for_each(|path| check.model("caps.models", path));
        caps.landmarks
            .keys()
            .for_each(|id| check.refers("caps.landmarks", "landmark", id, landmarks));
    }
}
