//! What the player's walls and roofs add up to: a cabin to draw, and the rooms that are closed.
//!
//! They stand on a grid of cells two metres wide, so each has its middle on whole metres.

use super::{Cabin, CabinPlan, ChunkPos, Opening, Position, Room, Wall, grid};
use crate::content::Part;
use fyrox_core::algebra::{Isometry3, Vector2, Vector3};
use pathfinding::prelude::bfs_reach;
use std::collections::{BTreeMap, BTreeSet};

/// A level's x and z. Both are odd in the middle of a cell, and one is on a cell's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(i32, i32);

const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

impl Slot {
    /// The nearest to `place` that `part` can have.
    pub fn near(place: Position, part: Part) -> Self {
        let point = place.point();
        let middle = point.map(|metres| (metres / 2.0).floor() * 2.0 + 1.0);
        let (cell, off) = (Self(middle.x as i32, middle.y as i32), point - middle);
        match part.is_upright() {
            false => cell,
            true if off.x.abs() > off.y.abs() => cell.shifted((off.x.signum() as i32, 0)),
            true => cell.shifted((0, off.y.signum() as i32)),
        }
    }

    /// Its place, at the height of `near`.
    pub fn position(self, near: Position) -> Position {
        let way = Vector2::new(self.0, self.1).cast::<f64>() - near.point();
        let Position { level, chunk, offset } = near.moved(way.cast().insert_row(1, 0.0));
        // Exactly, or one on a chunk's edge could fall into either chunk.
        Position::in_chunk(level, chunk, Vector3::new(offset.x.round(), offset.y, offset.z.round()))
    }

    /// The way that a wall here runs.
    pub fn along(self) -> (i32, i32) {
        if self.0 % 2 != 0 { (1, 0) } else { (0, 1) }
    }

    fn shifted(self, (x, z): (i32, i32)) -> Self {
        Self(self.0 + x, self.1 + z)
    }

    fn from(self, origin: Self) -> Vector2<i32> {
        Vector2::new(self.0 - origin.0, self.1 - origin.1)
    }
}

/// Walls and roofs that touch.
pub struct Hut {
    origin: Position,
    cabin: Cabin,
    /// The cells that have a roof, and walls all round them or their room.
    closed: BTreeSet<Slot>,
}

type Parts = BTreeMap<Slot, Part>;

impl Hut {
    pub(crate) fn all_of(pieces: impl Iterator<Item = (Position, Part)>) -> Vec<Self> {
        let framing = pieces.filter(|(_, part)| *part != Part::Floor);
        let mut left: BTreeMap<_, _> =
            framing.map(|(at, part)| (Slot::near(at, part), (at, part))).collect();
        let mut huts = Vec::new();
        while let Some((&first, &(near, _))) = left.first_key_value() {
            let touching = |slot: &Slot| {
                Vec::from_iter(
                    grid(-2, 2).map(|way| slot.shifted(way)).filter(|it| left.contains_key(it)),
                )
            };
            let joined = Vec::from_iter(bfs_reach(first, touching));
            let (mut parts, mut origin) = (Parts::new(), first.position(near));
            for (slot, (at, part)) in joined.iter().filter_map(|slot| left.remove_entry(slot)) {
                // Logs that are sunk into a slope look better than logs that float over it.
                origin.offset.y = origin.offset.y.min(at.offset.y);
                parts.insert(slot, part);
            }
            let (rooms, walls) = (rooms(&parts, first), walls(&parts, first));
            let plan = CabinPlan { rooms, walls, chimneys: Vec::new(), has_floors: false };
            let cabin = Cabin { pose: Isometry3::identity(), plan: plan.into() };
            huts.push(Self { origin, cabin, closed: closed(&parts) });
        }
        huts
    }

    /// Measured from the corner of `origin`.
    pub fn cabin(&self, origin: ChunkPos) -> Cabin {
        self.cabin.moved(&self.origin.relative_to(origin).into())
    }

    pub fn encloses(&self, place: Position) -> bool {
        self.closed.contains(&Slot::near(place, Part::Roof))
            && self.cabin.shelters(self.origin.to(&place))
    }
}

fn is_roof(parts: &Parts, slot: Slot) -> bool {
    parts.get(&slot) == Some(&Part::Roof)
}

fn closed(parts: &Parts) -> BTreeSet<Slot> {
    let through = |cell: &Slot| {
        let cell = *cell;
        let open = SIDES.into_iter().filter(move |way| !parts.contains_key(&cell.shifted(*way)));
        open.map(move |way| cell.shifted(way).shifted(way))
    };
    let mut left = BTreeSet::from_iter(parts.keys().copied().filter(|it| is_roof(parts, *it)));
    let mut closed = BTreeSet::new();
    while let Some(&first) = left.first() {
        let roofed = |cell: &Slot| through(cell).filter(|it| is_roof(parts, *it));
        let room = BTreeSet::from_iter(bfs_reach(first, roofed));
        left.retain(|cell| !room.contains(cell));
        if room.iter().flat_map(through).all(|cell| room.contains(&cell)) {
            closed.extend(room);
        }
    }
    closed
}

/// Covers the roofed cells with rectangles, each of which gets one ridge.
fn rooms(parts: &Parts, origin: Slot) -> Vec<Room> {
    let mut left = BTreeSet::from_iter(parts.keys().copied().filter(|it| is_roof(parts, *it)));
    let mut rooms = Vec::new();
    while let Some(&first) = left.first() {
        let cell = |x: i32, z: i32| first.shifted((2 * x, 2 * z));
        let deep = (0..).take_while(|z| left.contains(&cell(0, *z))).count() as i32;
        let is_whole = |x: &i32| (0..deep).all(|z| left.contains(&cell(*x, z)));
        let size = Vector2::new((0..).take_while(is_whole).count() as i32, deep) * 2;
        let room = Room { corner: first.from(origin).add_scalar(-1), size };
        left.retain(|cell| !room.holds(cell.from(origin).cast()));
        rooms.push(room);
    }
    rooms
}

/// Those in a row that face the same way are one wall.
fn walls(parts: &Parts, origin: Slot) -> Vec<Wall> {
    let mut walls: Vec<Wall> = Vec::new();
    for (&slot, &part) in parts.iter().filter(|(_, part)| part.is_upright()) {
        let (x, z) = slot.along();
        let [behind, ahead] = [-1, 1].map(|way| is_roof(parts, slot.shifted((z * way, x * way))));
        let along = Vector2::new(x, z).cast::<f32>();
        let outward = along.yx() * (f32::from(behind) - f32::from(ahead));
        let from = slot.from(origin).cast() - along;
        let goes_on = |wall: &Wall| {
            (wall.point(wall.length), wall.along, wall.outward) == (from, along, outward)
        };
        let index = walls.iter().rposition(goes_on).unwrap_or_else(|| {
            walls.push(Wall { from, along, length: 0.0, outward, openings: Vec::new() });
            walls.len() - 1
        });
        let wall = &mut walls[index];
        let opening = Opening { at: wall.length + 1.0, is_door: part == Part::Door };
        wall.openings.extend((part != Part::Wall).then_some(opening));
        wall.length += 2.0;
    }
    walls
}
