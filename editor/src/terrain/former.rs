//! Whether an import may replace a terrain without asking. The old file cannot be had back.

use super::{Imported, Options, Origin};
use crate::panels::counted;
use rummage_sim::world::{Stroke, TerrainMesh};
use std::sync::Arc;

pub struct Former {
    pub mesh: Arc<TerrainMesh>,
    pub strokes: Vec<Stroke>,
    /// With the whole path of its source.
    pub origin: Option<Origin>,
}

impl Former {
    pub fn objection(&self, new: &Imported) -> Option<String> {
        let source = new.origin.source.canonicalize().ok();
        let Some(old) = self.origin.as_ref().filter(|old| Some(&old.source) == source.as_ref())
        else {
            return Some("This is not the file that the terrain came from.".into());
        };
        let frame = |it: &Options| (it.scale.unwrap_or(1.0), it.up, it.columns);
        let is_moved = frame(&old.options) != frame(&new.origin.options);
        let is_lost =
            |it: &&Stroke| is_moved || 4 * it.dabs_on(&new.mesh) < 3 * it.dabs_on(&self.mesh);
        let lost = self.strokes.iter().filter(is_lost).count();
        (lost > 0).then(|| {
            format!(
                "{} would miss the new surface, or lie elsewhere on it.",
                counted(lost, "stroke")
            )
        })
    }
}
