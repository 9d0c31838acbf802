//! What the player has done to the land. A chunk that is as it was generated takes no memory.

use super::{Chunk, ChunkPos, Prop};
use crate::content::Content;
use serde::{Deserialize, Serialize, Serializer};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

/// The most pieces that stand in one chunk: 16 to a tile.
pub const MAX_PIECES: usize = 4096;

/// Names one plant, rock or piece of the level that the player is in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PropKey {
    pub chunk: ChunkPos,
    pub id: u64,
}

/// How one chunk differs from what the generator makes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    felled: BTreeSet<u64>,
    pub built: Vec<Prop>,
}

impl Changes {
    /// All that now stands in `chunk`.
    pub fn props(&self, chunk: &Chunk, content: &Content) -> impl Iterator<Item = Prop> {
        let grown = chunk.props.iter().filter_map(|prop| match self.felled.contains(&prop.id) {
            true => {
                Some(Prop { kind: content.props[&prop.kind].remnant()?.clone(), ..prop.clone() })
            }
            false => Some(prop.clone()),
        });
        grown.chain(self.pieces(content).cloned())
    }

    /// One whose kind is gone is kept, and stands again when the kind is back.
    pub fn pieces<'a>(&'a self, content: &Content) -> impl Iterator<Item = &'a Prop> {
        self.built.iter().filter(|piece| content.props.contains_key(&piece.kind))
    }

    pub(crate) fn follow_renames(&mut self, content: &Content) {
        for piece in self.built.iter_mut().filter(|piece| !content.props.contains_key(&piece.kind))
        {
            if let Some(renamed) = piece.as_in(content) {
                *piece = renamed;
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.felled.is_empty() && self.built.is_empty()
    }

    /// The pieces, and the trees that still stand.
    pub(crate) fn fellable<'a>(
        &'a self,
        chunk: &'a Chunk,
        content: &Content,
    ) -> impl Iterator<Item = &'a Prop> {
        let is_tree = |prop: &&Prop| content.props[&prop.kind].fells_to.is_some();
        self.grown(chunk).filter(is_tree).chain(self.pieces(content))
    }

    /// What the generator made, and the player has not felled or gathered.
    pub fn grown<'a>(&'a self, chunk: &'a Chunk) -> impl Iterator<Item = &'a Prop> {
        chunk.props.iter().filter(|prop| !self.felled.contains(&prop.id))
    }

    pub(crate) fn fell(&mut self, id: u64) {
        match self.built.iter().position(|piece| piece.id == id) {
            Some(index) => drop(self.built.remove(index)),
            None => drop(self.felled.insert(id)),
        }
    }
}

/// It keeps no empty entry. Changing a chunk that a view still holds makes a new `Arc`, so the view
/// tells a change by the pointer alone.
#[derive(Debug, Default)]
pub struct ChangedChunks {
    changed: BTreeMap<ChunkPos, Arc<Changes>>,
}

/// One for all games, so that a view which follows a designer's edits sees no change in it.
static UNCHANGED: LazyLock<Arc<Changes>> = LazyLock::new(Arc::default);

impl ChangedChunks {
    pub fn of(&self, at: ChunkPos) -> &Arc<Changes> {
        self.changed.get(&at).unwrap_or(&UNCHANGED)
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.changed.keys().copied()
    }

    pub(crate) fn change(&mut self, at: ChunkPos, edit: impl FnOnce(&mut Changes)) {
        let changes = Arc::make_mut(self.changed.entry(at).or_default());
        edit(changes);
        if changes.is_empty() {
            self.changed.remove(&at);
        }
    }
}

impl Serialize for ChangedChunks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.changed)
    }
}
