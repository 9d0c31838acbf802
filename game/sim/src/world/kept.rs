//! The land that a save keeps under whatever the player has changed, and how new land meets it.
//!
//! While the generator still makes the same land, laying the kept over it changes nothing at all.

use super::{
    CHUNK_TILES, Chunk, ChunkPos, Corner, Land, Prop,
    chunk::{corner_index, corner_places},
    grid,
};
use crate::content::{Content, TileId};
use serde::{Deserialize, Serialize};

/// The metres over which new land eases to kept land. Any wider, a chunk would have to know more
/// than its neighbours to agree with them at a seam.
const BLEND: f32 = CHUNK_TILES as f32 - 2.0;

#[derive(Serialize, Deserialize)]
pub(super) struct KeptLand {
    /// Both for each corner.
    heights: Vec<f32>,
    tiles: Vec<TileId>,
    pub water: Option<f32>,
    /// The trees and rocks. Grass grows as the rules now say.
    standing: Vec<Prop>,
}

fn stands(prop: &Prop, content: &Content) -> bool {
    content.props.get(&prop.kind).is_some_and(|def| def.blocks.is_some() || def.fells_to.is_some())
}

impl KeptLand {
    pub fn of(land: &Land, at: ChunkPos) -> Self {
        let chunk = land.chunk(at);
        let standing = chunk.props.iter().filter(|prop| stands(prop, land.content()));
        Self {
            heights: chunk.corners.iter().map(|corner| corner.height).collect(),
            tiles: chunk.corners.iter().map(|corner| corner.tile.clone()).collect(),
            water: chunk.water,
            standing: standing.cloned().collect(),
        }
    }

    /// Stands what stood here in place of what would now.
    pub fn replant(&self, chunk: &mut Chunk, content: &Content) {
        if !chunk.props.iter().filter(|prop| stands(prop, content)).eq(&self.standing) {
            let is_kept = |prop: &Prop| self.standing.iter().any(|kept| kept.id == prop.id);
            chunk.props.retain(|prop| !stands(prop, content) && !is_kept(prop));
            chunk.props.extend(self.standing.iter().filter_map(|prop| prop.as_in(content)));
        }
    }
}

/// The kept land of a chunk and of its neighbours, by the steps from it to each.
pub(super) struct Surroundings(Vec<((i32, i32), KeptLand)>);

impl Surroundings {
    pub fn of(land: &Land, at: ChunkPos) -> Self {
        Self(
            grid(-1, 1).filter_map(|(x, z)| Some(((x, z), land.kept(at.shifted(x, z))?))).collect(),
        )
    }

    pub fn own(&self) -> Option<&KeptLand> {
        self.0.iter().find(|(steps, _)| *steps == (0, 0)).map(|(_, kept)| kept)
    }

    /// The chunk's corners, given those that the generator makes.
    pub fn lay_over(&self, generated: Vec<Corner>, content: &Content) -> Vec<Corner> {
        if self.0.is_empty() {
            return generated;
        }
        let corner = |((x, z), fresh): ((i32, i32), &Corner)| {
            let (mut rise, mut weights) = (0.0, 0.0);
            for ((east, south), kept) in &self.0 {
                // The nearest corner that it has, as it counts and as this chunk does.
                let [kept_x, kept_z] = [x - east * CHUNK_TILES, z - south * CHUNK_TILES]
                    .map(|along| along.clamp(-1, CHUNK_TILES + 1));
                let (near_x, near_z) = (kept_x + east * CHUNK_TILES, kept_z + south * CHUNK_TILES);
                let index = corner_index(kept_x, kept_z);
                let gap = ((near_x - x) as f32).hypot((near_z - z) as f32);
                if gap == 0.0 {
                    let tile = Some(&kept.tiles[index]).filter(|id| content.tiles.contains_key(id));
                    let tile = tile.unwrap_or(&fresh.tile).clone();
                    return Corner { height: kept.heights[index], tile, ..fresh.clone() };
                }
                let share = (1.0 - gap / BLEND).max(0.0);
                let step = kept.heights[index] - generated[corner_index(near_x, near_z)].height;
                rise += step * share * share / (gap * gap);
                weights += share / (gap * gap);
            }
            let rise = if weights > 0.0 { rise / weights } else { 0.0 };
            Corner { height: fresh.height + rise, ..fresh.clone() }
        };
        corner_places().zip(&generated).map(corner).collect()
    }
}
