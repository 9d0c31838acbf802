//! Changes a cabin as a drag or a click asks. All places are in metres from the cabin's node.

use fyrox::core::algebra::Vector2;
use rummage::level::LogCabin;
use rummage_sim::world::{CabinPlan, ROOM_SIDES, Room, Span, distance_to_box, grid};
use rustc_hash::FxHashSet;
use strum::VariantArray;

/// How far from a wall, or from what is in it, a click still counts.
pub const AIM: f32 = 1.5;

/// By how many metres two walls may miss each other, and still make a corner.
const MISS: i32 = 1;

type Cell = Vector2<i32>;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Piece {
    Room,
    Wall,
    Door,
    Window,
    Chimney,
    Remove,
}

impl Piece {
    pub fn is_dragged(self) -> bool {
        matches!(self, Self::Room | Self::Wall)
    }
}

pub fn bare() -> LogCabin {
    let (rooms, walls, doors, windows, chimneys) = Default::default();
    LogCabin { rooms, walls, doors, windows, chimneys }
}

/// The changed cabin, which is `None` if nothing is left of it. A click has both `ends` alike.
pub fn build(
    cabin: &LogCabin,
    piece: Piece,
    ends: [Vector2<f32>; 2],
) -> Result<Option<LogCabin>, String> {
    let (mut cabin, place) = (cabin.clone(), ends[1]);
    let [from, to] = ends.map(|end| end.map(|metres| metres.round() as i32));
    let refusal = |why| format!("That {why}.");
    match piece {
        Piece::Room => {
            let (size, [least, most]) = ((to - from).abs(), ROOM_SIDES);
            if size.min() < least || size.max() > most {
                return Err(format!("Drag out a room of {least} to {most} m a side."));
            }
            cabin.rooms.push(Room { corner: from.inf(&to), size });
        }
        Piece::Wall if from == to => return Err("Drag along where the wall is to stand.".into()),
        Piece::Wall => {
            let way = to - from;
            let span = Span { from, to: from + Cell::ith(way.iamax(), way[way.iamax()]) };
            let span = join_corners(&mut cabin, span);
            cabin.walls.push(span);
            fill_beside(&mut cabin, span)?;
        }
        Piece::Door | Piece::Window => {
            let (mut plan, _) = cabin.plan()?;
            let place = on_a_wall(&plan, place).ok_or("Click beside a wall.")?;
            plan.open(place, piece == Piece::Door).map_err(refusal)?;
            if piece == Piece::Door { &mut cabin.doors } else { &mut cabin.windows }.push(place);
        }
        Piece::Chimney => {
            let place = place.map(|metres| (metres * 2.0).round() / 2.0);
            cabin.plan()?.0.add_chimney(place).map_err(refusal)?;
            cabin.chimneys.push(place);
        }
        Piece::Remove => remove(&mut cabin, place)?,
    }
    if cabin.rooms.is_empty() && cabin.walls.is_empty() {
        return Ok(None);
    }
    shed(&mut cabin)?;
    cabin.plan()?.1.map(|()| Some(cabin))
}

/// The nearest half metre of the nearest wall, clear of its corners.
pub fn on_a_wall(plan: &CabinPlan, place: Vector2<f32>) -> Option<Vector2<f32>> {
    let near = plan.walls.iter().filter(|wall| wall.distance(place) <= AIM);
    let wall = near.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)))?;
    let along = ((place - wall.from).dot(&wall.along) * 2.0).round() / 2.0;
    let margin = (wall.length / 2.0).min(1.0);
    Some(wall.point(along.clamp(margin, wall.length - margin)))
}

fn gap(Span { from, to }: &Span, place: Vector2<f32>) -> f32 {
    distance_to_box(place, from.inf(to).cast(), from.sup(to).cast())
}

/// Stretches or trims `span`, and any loose end that it all but meets squarely, to make a corner.
/// The logs are thick enough to hide a gap that would leave the room without a roof.
fn join_corners(cabin: &mut LogCabin, mut span: Span) -> Span {
    let axis = (span.to - span.from).iamax();
    for index in 0..cabin.walls.len() {
        let old = cabin.walls[index];
        if (old.to - old.from).iamax() == axis {
            continue;
        }
        let mut corner = span.from;
        corner[axis] = old.from[axis];
        let is_loose = |end: Cell| {
            let others = cabin.walls.iter().filter(|other| **other != old);
            let rooms =
                cabin.rooms.iter().map(|it| Span { from: it.corner, to: it.corner + it.size });
            others.copied().chain(rooms).all(|other| gap(&other, end.cast()) > 0.0)
        };
        let met = ending_at(old, corner, is_loose).unwrap_or(old);
        if let Some(joined) =
            ending_at(span, corner, |_| true).filter(|_| gap(&met, corner.cast()) == 0.0)
        {
            (cabin.walls[index], span) = (met, joined);
        }
    }
    span
}

/// With its nearer end moved to `corner`, if that is near enough and `may_move`.
fn ending_at(span: Span, corner: Cell, may_move: impl Fn(Cell) -> bool) -> Option<Span> {
    let mut ends = [span.from, span.to];
    ends.sort_by_key(|end| (end - corner).amax());
    let [near, far] = ends;
    ((near - corner).amax() <= MISS && far != corner && may_move(near))
        .then_some(Span { from: far, to: corner })
}

/// Those that meet no other wall.
pub fn loose_ends(plan: &CabinPlan) -> impl Iterator<Item = Vector2<f32>> {
    let ends = plan.walls.iter().flat_map(|wall| [wall.from, wall.point(wall.length)]);
    ends.filter(|end| plan.walls.iter().filter(|wall| wall.distance(*end) == 0.0).count() == 1)
}

/// The smallest thing at `place`.
fn remove(cabin: &mut LogCabin, place: Vector2<f32>) -> Result<(), String> {
    for list in [&mut cabin.doors, &mut cabin.windows, &mut cabin.chimneys] {
        if let Some(index) = list.iter().position(|it| (it - place).norm() < AIM / 2.0) {
            list.remove(index);
            return Ok(());
        }
    }
    if let Some(index) = cabin.walls.iter().rposition(|wall| gap(wall, place) < AIM / 2.0) {
        cabin.walls.remove(index);
        return Ok(());
    }
    let index = cabin.rooms.iter().rposition(|room| room.holds(place));
    cabin.rooms.remove(index.ok_or("Click a door, a window, a chimney, a wall or a room.")?);
    Ok(())
}

/// Drops the doors, windows and chimneys whose wall or roof has gone.
fn shed(cabin: &mut LogCabin) -> Result<(), String> {
    let mut plan = CabinPlan::new(&cabin.rooms, &cabin.walls)?;
    let lists = [
        (&mut cabin.doors, Some(true)),
        (&mut cabin.windows, Some(false)),
        (&mut cabin.chimneys, None),
    ];
    for (list, is_door) in lists {
        let mut kept = list.clone_inner();
        kept.retain(|place| match is_door {
            Some(is_door) => plan.open(*place, is_door).is_ok(),
            None => plan.add_chimney(*place).is_ok(),
        });
        // Writing would make it override the prefab.
        if kept != **list {
            **list = kept;
        }
    }
    Ok(())
}

/// Makes rooms of whatever `span` has closed in.
fn fill_beside(cabin: &mut LogCabin, Span { from, to }: Span) -> Result<(), String> {
    let (first, size) = (from.inf(&to).add_scalar(-1), (to - from).abs().add_scalar(1));
    let mut plan = CabinPlan::new(&cabin.rooms, &cabin.walls)?;
    for cell in cells(Room { corner: first, size: size.add_scalar(1) }) {
        let mut yard = enclosed(&plan, cell).unwrap_or_default();
        while let Some(room) = largest_room(&yard) {
            cells(room).for_each(|cell| _ = yard.remove(&cell));
            cabin.rooms.push(room);
            plan = CabinPlan::new(&cabin.rooms, &cabin.walls)?;
        }
    }
    Ok(())
}

fn cells(Room { corner, size }: Room) -> impl Iterator<Item = Cell> {
    (0..size.y).flat_map(move |z| (0..size.x).map(move |x| corner + Cell::new(x, z)))
}

/// The open ground around `start`, if walls close it in.
fn enclosed(plan: &CabinPlan, start: Cell) -> Option<FxHashSet<Cell>> {
    let middle = |cell: Cell| cell.cast::<f32>().add_scalar(0.5);
    let ends = || plan.walls.iter().flat_map(|wall| [wall.from, wall.point(wall.length)]);
    let (min, max) = (ends().reduce(|a, b| a.inf(&b))?, ends().reduce(|a, b| a.sup(&b))?);
    let (mut found, mut waiting) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        if plan.room_at(middle(cell)).is_some() || distance_to_box(middle(cell), min, max) > 0.0 {
            return None;
        }
        for next in [Cell::x(), Cell::y(), -Cell::x(), -Cell::y()].map(|way| cell + way) {
            let edge = middle(cell).lerp(&middle(next), 0.5);
            if plan.walls.iter().all(|wall| wall.distance(edge) > 0.0) && found.insert(next) {
                waiting.push(next);
            }
        }
    }
    Some(found)
}

fn largest_room(yard: &FxHashSet<Cell>) -> Option<Room> {
    let [least, most] = ROOM_SIDES;
    let rooms = yard.iter().flat_map(|&corner| {
        grid(least, most).map(move |(x, z)| Room { corner, size: Cell::new(x, z) })
    });
    let fits = |room: &Room| {
        yard.contains(&(room.corner + room.size).add_scalar(-1))
            && cells(*room).all(|cell| yard.contains(&cell))
    };
    rooms.filter(fits).max_by_key(|it| (it.size.product(), it.size.x, it.corner.x, it.corner.y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn drag(cabin: &LogCabin, piece: Piece, ends: [[f32; 2]; 2]) -> Result<LogCabin, String> {
        Ok(build(cabin, piece, ends.map(Into::into))?.unwrap_or_else(bare))
    }

    #[test]
    fn level_tools_fill_a_ring_of_walls_with_rooms_once_it_closes() {
        let corners = [[0.0, 0.0], [8.2, 0.3], [8.0, 4.0], [4.0, 4.0], [4.0, 7.0], [0.0, 7.0]];
        let open =
            corners.array_windows().fold(bare(), |it, ends| drag(&it, Piece::Wall, *ends).unwrap());
        assert_eq!(*open.rooms, []);
        let closed = drag(&open, Piece::Wall, [corners[5], corners[0]]).unwrap();
        let sizes = Vec::from_iter(closed.rooms.iter().map(|room| [room.size.x, room.size.y]));
        assert_eq!(sizes, [[8, 4], [4, 3]]);

        let entered = drag(&closed, Piece::Door, [[6.1, 4.9]; 2]).unwrap();
        assert_eq!(*entered.doors, [Vector2::new(6.0, 4.0)]);
        let refusal = drag(&entered, Piece::Window, [[6.5, 3.5]; 2]).unwrap_err();
        assert_eq!(refusal, "That overlaps another door or window.");
        assert_eq!(drag(&entered, Piece::Remove, [[6.0, 4.2]; 2]).unwrap().doors.len(), 0);
    }

    #[test]
    fn level_tools_close_corners_that_were_missed_by_a_metre() {
        let drags = [
            [[0.0, 0.0], [6.0, 0.0]],
            [[7.0, 1.0], [7.0, 6.0]],
            [[8.0, 5.0], [1.0, 5.0]],
            [[0.0, 6.0], [0.0, 1.0]],
        ];
        let cabin =
            drags.into_iter().fold(bare(), |it, ends| drag(&it, Piece::Wall, ends).unwrap());
        assert_eq!(*cabin.rooms, [Room { corner: Cell::zeros(), size: Cell::new(7, 5) }]);
        assert_eq!(loose_ends(&cabin.plan().unwrap().0).count(), 0);

        let parted = drag(&cabin, Piece::Wall, [[1.0, 0.0], [1.0, 3.0]]).unwrap();
        assert_eq!(parted.walls[..4], cabin.walls[..], "a closed corner stays as it is");
        assert_eq!(Vec::from_iter(loose_ends(&parted.plan().unwrap().0)), [Vector2::new(1.0, 3.0)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn level_tools_never_leave_a_cabin_with_a_fault(
            drags in prop::collection::vec((0..6_usize, any::<[[i8; 2]; 2]>()), 1..24),
        ) {
            let mut cabin = bare();
            for (piece, ends) in drags {
                let ends = ends.map(|end| end.map(|along| f32::from(along) / 20.0));
                cabin = drag(&cabin, Piece::VARIANTS[piece], ends).unwrap_or(cabin);
                let is_bare = cabin.rooms.is_empty() && cabin.walls.is_empty();
                prop_assert!(is_bare || cabin.plan().is_ok_and(|(_, fitted)| fitted.is_ok()));
            }
        }
    }
}
