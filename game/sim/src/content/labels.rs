//! `content/labels.toml`: every tag, category and slot, with what the player reads for it.
//! They are declared so that a misspelt one is an error and not a new one.

use super::LabelId;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Labels {
    pub categories: BTreeMap<LabelId, String>,
    pub tags: BTreeMap<LabelId, String>,
    /// The places on the body. Each holds one equipped thing.
    pub slots: BTreeMap<LabelId, String>,
}

pub(super) const CATEGORY: &str = "category in labels.toml called";
pub(super) const TAG: &str = "tag in labels.toml called";
pub(super) const SLOT: &str = "slot in labels.toml called";
