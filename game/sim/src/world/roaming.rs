//! A coarse view of where one can walk, for creatures and for finding ways.
//!
//! The ground is cut into cells. Each is put to [`Collision`] once and remembered, so a crowd moves
//! for a small part of what the player's exact walk would cost it.

use super::{BODY_RADIUS, CHUNK_TILES, ChangedChunks, ChunkPos, Collision, Position, grid};
use crate::content::Part;
use fxhash::FxHashMap;
use fyrox_core::algebra::{Vector2, Vector3};
use pathfinding::prelude::astar;

/// In metres. A body is wider, so no wall can slip between two cells that are free.
const SIDE: f32 = 0.5;
const A_CHUNK: i32 = (CHUNK_TILES as f32 / SIDE) as i32;
/// From one cell to the next.
const STEEPEST_STEP: f32 = 0.55;
const GENTLE_STEP: f32 = 0.3;
const CELLS_KEPT: usize = 100_000;

/// The `y` is the whole metre from which it is entered, since a cave has floors over each other.
type Cell = Vector3<i32>;

#[derive(Clone, Copy)]
pub(super) struct Floor {
    height: f32,
    /// In a cabin, or in a doorway.
    is_private: bool,
}

/// A cache: dropping it changes nothing.
pub(super) type Cells = FxHashMap<Cell, Option<Floor>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Roamer {
    Player,
    /// It opens no door.
    Creature,
}

pub(crate) struct Ground<'a> {
    pub collision: &'a mut Collision,
    pub changed: &'a ChangedChunks,
    pub roamer: Roamer,
}

fn cell_of(place: Position) -> Cell {
    let within = place.offset.component_div(&Vector3::new(SIDE, 1.0, SIDE));
    Vector3::new(place.chunk.x, 0, place.chunk.z) * A_CHUNK + within.map(|it| it.floor() as i32)
}

impl Ground<'_> {
    /// A search through this many cells goes round any cabin.
    pub const NEAR_BY: u32 = 900;

    /// Where a level step of at most a cell ends, unless it is barred.
    pub fn step(&mut self, from: Position, by: Vector2<f32>) -> Option<Position> {
        let mut to = from.moved(by.insert_row(1, 0.0));
        let (here, there) = (cell_of(from), cell_of(to));
        if here != there {
            to.offset.y = self.enter(here, from.offset.y, there - here)?;
        }
        Some(to)
    }

    /// The same place on the ground just above or below it, if there is room.
    pub fn settle(&mut self, mut place: Position) -> Option<Position> {
        place.offset.y = self.height(cell_of(place))?;
        Some(place)
    }

    /// Whether a straight walk from `from` comes within `slack` metres of `to`.
    pub fn is_clear(&mut self, from: Position, to: Position, slack: f32) -> bool {
        let way = from.to(&to).xz();
        let steps = ((way.norm() - slack) / (SIDE / 2.0)).max(0.0) as usize;
        let by = way.cap_magnitude(SIDE / 2.0);
        let end = (0..steps).try_fold(from, |here, _| self.step(here, by));
        end.is_some_and(|end| end.to(&to).y.abs() < 1.0 + slack)
    }

    /// The places to walk through, the last first, until one `is_goal`.
    pub fn find_way(
        &mut self,
        from: Position,
        towards: Position,
        most_cells: u32,
        is_goal: impl Fn(Position) -> bool,
    ) -> Option<Vec<Position>> {
        let level = from.level;
        // A height is carried as its bits, since a node must have a hash.
        let place = |&(cell, height): &(Cell, u32)| middle(level, cell, f32::from_bits(height));
        let mut searched = 0;
        let next = |&(cell, height): &(Cell, u32)| {
            searched += 1;
            let ways = grid(-1, 1).filter(|way| *way != (0, 0) && searched <= most_cells);
            let steps = ways.filter_map(|(x, z)| {
                let (before, length) = (f32::from_bits(height), (x as f32).hypot(z as f32));
                let height = self.enter(cell, before, Vector3::new(x, 0, z))?;
                let cell = Vector3::new(cell.x + x, height.floor() as i32, cell.z + z);
                // Between two steep cells there may be a sliver of cliff that neither shows.
                let effort =
                    if (height - before).abs() > GENTLE_STEP * length { 200.0 } else { 10.0 };
                Some(((cell, height.to_bits()), (effort * length) as u32))
            });
            Vec::from_iter(steps)
        };
        // Twice the true cost, which finds a way that is nearly as short in far fewer cells.
        let left = |node: &_| (place(node).to(&towards).norm() / SIDE * 20.0) as u32;
        let start = (cell_of(from), from.offset.y.to_bits());
        let (nodes, _) = astar(&start, next, left, |node| is_goal(place(node)))?;
        Some(nodes[1..].iter().rev().map(place).collect())
    }

    /// The height of the cell that lies `by` from `cell`. No corner is cut.
    fn enter(&mut self, cell: Cell, height: f32, by: Vector3<i32>) -> Option<f32> {
        if by.x * by.z != 0 {
            self.height(cell + Vector3::x() * by.x)?;
            self.height(cell + Vector3::z() * by.z)?;
        }
        let steepest = STEEPEST_STEP * by.cast::<f32>().norm();
        self.height(cell + by).filter(|next| (next - height).abs() <= steepest)
    }

    fn height(&mut self, cell: Cell) -> Option<f32> {
        let floor = self.collision.cells.get(&cell).copied().unwrap_or_else(|| {
            let floor = self.probe(cell);
            if self.collision.cells.len() >= CELLS_KEPT {
                self.collision.cells.clear();
            }
            self.collision.cells.insert(cell, floor);
            floor
        });
        floor.filter(|it| !it.is_private || self.roamer == Roamer::Player).map(|it| it.height)
    }

    fn probe(&mut self, cell: Cell) -> Option<Floor> {
        let mut place = middle(self.collision.level(), cell, cell.y as f32 + 1.0 + STEEPEST_STEP);
        place.offset.y = self.collision.floor_below(self.changed, place)?;
        let land = &self.collision.land;
        let cabins = land.cabins(&land.chunk(place.chunk).landmark, place.chunk);
        let is_in_a_door = |at: ChunkPos| {
            self.changed.of(at).pieces(land.content()).any(|piece| {
                let way = (place.relative_to(at) - piece.offset).xz();
                way.amax() <= 1.0
                    && way.perp(&piece.axis().xz()).abs() < 2.0 * BODY_RADIUS
                    && land.content().props[&piece.kind].part == Some(Part::Door)
            })
        };
        let mut near =
            place.chunk.around(1).filter(|at| at.distance_to(place.chunk, place.offset) <= 1.0);
        let is_private =
            cabins.iter().any(|it| it.shelters(place.offset)) || near.any(is_in_a_door);
        Some(Floor { height: place.offset.y, is_private })
    }
}

fn middle(level: super::LevelId, cell: Cell, height: f32) -> Position {
    let chunk = ChunkPos { x: cell.x.div_euclid(A_CHUNK), z: cell.z.div_euclid(A_CHUNK) };
    let within = cell.xz().map(|it| (it.rem_euclid(A_CHUNK) as f32 + 0.5) * SIDE);
    Position::in_chunk(level, chunk, within.insert_row(1, height))
}
