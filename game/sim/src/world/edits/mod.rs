//! What a designer's brushes have done to the land. It lies over the generated land, and the level
//! stores it.
//!
//! A copy shares every chunk with its original. So an edit, and a step of undo, cost only the
//! chunks that they touch, however many others have been edited.

mod brush;
mod planting;

pub use brush::{Brush, Effect, Sweep};

use super::{Blob, CHUNK_METRES, CHUNK_TILES, ChunkPos, terrain::Point};
use crate::content::{Content, PropId, TileId, unknown};
use bytemuck::{Pod, Zeroable};
use fyrox_core::{algebra::Vector2, visitor::prelude::*};
use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

const CORNERS: usize = (CHUNK_TILES * CHUNK_TILES) as usize;
/// In metres: how deep and how high a brush goes.
pub const HEIGHTS: RangeInclusive<f32> = -8.0..=24.0;

/// A corner of the level's tiles, as its x and z.
type At = Vector2<i32>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LandEdits {
    chunks: imbl::OrdMap<ChunkPos, Arc<ChunkEdits>>,
    /// They count for nothing, and are saved again as they were read.
    damaged: Vec<ChunkEdits>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit)]
struct ChunkEdits {
    at: Vector2<i32>,
    tiles: Vec<TileId>,
    /// One for each corner, row by row.
    marks: Blob<Mark>,
    beds: Vec<Bed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mark {
    height: f32,
    /// How much `height` counts against the generated one. It fades out around a stroke, so that
    /// the edited land meets that of any seed.
    hold: u8,
    /// One more than an index into the chunk's tiles, or 0 for the generated tile.
    tile: u8,
    /// The share of the generated plants that is gone.
    thinned: u8,
    /// If not 0, nothing grows but what can be walked through.
    clear: u8,
}

/// The planted props of one kind.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
struct Bed {
    kind: PropId,
    plants: Blob<Plant>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Plant {
    pub id: u64,
    /// In metres from the chunk's corner.
    pub place: [f32; 2],
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

/// Whether a plant is among that share of all plants.
fn is_among(id: u64, share: u8) -> bool {
    id % 255 < share.into()
}

fn locate(corner: At) -> (ChunkPos, usize) {
    let (chunk, within) =
        (corner.map(|it| it.div_euclid(CHUNK_TILES)), corner.map(|it| it.rem_euclid(CHUNK_TILES)));
    (ChunkPos { x: chunk.x, z: chunk.y }, (within.y * CHUNK_TILES + within.x) as usize)
}

fn nearest(point: Point) -> At {
    point.map(|metres| metres.round() as i32)
}

/// The chunks of the square that reaches `metres` from `point`.
fn chunks_near(point: Point, metres: f32) -> impl Iterator<Item = ChunkPos> {
    let [first, last] = [-metres, metres].map(|shift| {
        point.map(|along| ((along + f64::from(shift)) / f64::from(CHUNK_METRES)).floor() as i32)
    });
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| ChunkPos { x, z }))
}

impl Mark {
    pub fn height_over(self, generated: f32) -> f32 {
        match self.hold {
            u8::MAX => self.height,
            hold => generated + (self.height - generated) * f32::from(hold) / 255.0,
        }
    }

    pub fn forbids(self, id: u64, is_bulky: bool) -> bool {
        is_among(id, self.thinned) || is_bulky && self.clear != 0
    }
}

impl ChunkEdits {
    fn is_sound(&self) -> bool {
        let is_sound =
            |mark: &Mark| mark.height.abs() < 1e5 && usize::from(mark.tile) <= self.tiles.len();
        let mut places = self.beds.iter().flat_map(|bed| &bed.plants.0).flat_map(|it| it.place);
        self.marks.0.len() == CORNERS
            && self.marks.0.iter().all(is_sound)
            && places.all(|metres| (0.0..=CHUNK_METRES).contains(&metres))
    }
}

impl LandEdits {
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn is_clear(&self, point: Point) -> bool {
        self.mark(point).clear != 0
    }

    pub(super) fn mark(&self, point: Point) -> Mark {
        let (at, index) = locate(nearest(point));
        self.chunks.get(&at).map_or_else(Mark::default, |chunk| chunk.marks.0[index])
    }

    pub(super) fn tile(&self, point: Point) -> Option<&TileId> {
        let (at, index) = locate(nearest(point));
        let chunk = self.chunks.get(&at)?;
        chunk.tiles.get(usize::from(chunk.marks.0[index].tile.checked_sub(1)?))
    }

    pub(super) fn plants(&self, at: ChunkPos) -> impl Iterator<Item = (&PropId, Plant)> {
        let beds = self.chunks.get(&at).into_iter().flat_map(|chunk| &chunk.beds);
        beds.flat_map(|bed| bed.plants.0.iter().map(|plant| (&bed.kind, *plant)))
    }

    pub(super) fn has_any_near(&self, point: Point, metres: f32) -> bool {
        chunks_near(point, metres).any(|at| self.chunks.contains_key(&at))
    }

    /// Whether the two agree on all that the chunk at `at` is made from.
    pub(super) fn is_same_around(&self, other: &Self, at: ChunkPos) -> bool {
        at.around(1).all(|at| {
            let [own, others] = [self, other].map(|edits| edits.chunks.get(&at));
            own.map(Arc::as_ptr) == others.map(Arc::as_ptr)
        })
    }

    /// What of them is left out, and why.
    pub fn faults(&self, content: &Content) -> Vec<String> {
        let tiles = BTreeSet::from_iter(self.chunks.values().flat_map(|chunk| &chunk.tiles));
        let tiles = tiles.into_iter().filter(|id| !content.tiles.contains_key(id));
        let beds = self.chunks.values().flat_map(|chunk| &chunk.beds);
        let props = BTreeSet::from_iter(beds.map(|bed| &bed.kind));
        let props = props.into_iter().filter(|id| content.prop_id(id).is_none());
        let damaged = self.damaged.iter().map(|ChunkEdits { at, .. }| {
            format!("the strokes in chunk {}, {} are damaged", at.x, at.y)
        });
        damaged
            .chain(tiles.map(|id| unknown("tile", id.as_ref(), content.tiles.keys())))
            .chain(props.map(|id| unknown("prop", id.as_ref(), content.props.keys())))
            .collect()
    }

    fn chunk_mut(&mut self, at: ChunkPos) -> &mut ChunkEdits {
        let blank = || {
            let (at, marks) = (Vector2::new(at.x, at.z), Blob(vec![Mark::default(); CORNERS]));
            ChunkEdits { at, marks, ..Default::default() }.into()
        };
        Arc::make_mut(self.chunks.entry(at).or_insert_with(blank))
    }

    /// A chunk is copied only if that changes anything.
    fn change(&mut self, corner: At, change: impl FnOnce(&mut Mark)) {
        let ((at, index), old) = (locate(corner), self.mark(corner.cast()));
        let mut new = old;
        change(&mut new);
        if new != old {
            self.chunk_mut(at).marks.0[index] = new;
        }
    }

    fn paint(&mut self, corner: At, tile: &TileId) {
        if self.tile(corner.cast()) == Some(tile) {
            return;
        }
        let (at, index) = locate(corner);
        let ChunkEdits { tiles, marks, .. } = self.chunk_mut(at);
        let known = tiles.iter().position(|it| it == tile).unwrap_or_else(|| {
            tiles.push(tile.clone());
            tiles.len() - 1
        });
        marks.0[index].tile = (known + 1).try_into().unwrap_or(marks.0[index].tile);
    }

    /// Drops what no corner or plant of a chunk needs any more, and then a chunk that is blank.
    fn tidy(&mut self, at: ChunkPos) {
        let ChunkEdits { tiles, marks, beds, .. } = self.chunk_mut(at);
        let used = Vec::from_iter(BTreeSet::from_iter(marks.0.iter().map(|mark| mark.tile)));
        let used = used.strip_prefix(&[0]).unwrap_or(&used);
        *tiles = used.iter().map(|tile| tiles[usize::from(tile - 1)].clone()).collect();
        for mark in &mut marks.0 {
            mark.tile = used.partition_point(|tile| *tile <= mark.tile) as u8;
        }
        beds.retain(|bed| !bed.plants.0.is_empty());
        if beds.is_empty() && marks.0.iter().all(|mark| *mark == Mark::default()) {
            self.chunks.remove(&at);
        }
    }
}

impl Visit for LandEdits {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let sound = self.chunks.values().map(|chunk| &**chunk);
        let mut all: Vec<_> = sound.chain(&self.damaged).cloned().collect();
        all.visit(name, visitor)?;
        if visitor.is_reading() {
            self.damaged = all.extract_if(.., |chunk| !chunk.is_sound()).collect();
            let keyed =
                all.into_iter().map(|it| (ChunkPos { x: it.at.x, z: it.at.y }, Arc::new(it)));
            self.chunks = keyed.collect();
        }
        Ok(())
    }
}
