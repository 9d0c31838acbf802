//! A log cabin's plan: rooms and lone walls on a grid of metres, and the walls that follow.
//!
//! The rules take its obstacles from here, and the views its shape, so the two always agree.
//! A door gives way to the player and never to a creature, so it has no state.

use super::{Obstacle, Pad, PadKind, SharedShape, distance_to_box, grid};
use fyrox_core::{
    algebra::{Isometry3, Point3, Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
    reflect::prelude::*,
    type_traits::prelude::*,
    visitor::prelude::*,
};
use std::{collections::BTreeSet, sync::Arc};

const MOST_ROOMS: usize = 16;
const MOST_SPANS: usize = 64;
const MOST_OPENINGS: usize = 64;
/// In metres: a room's shortest and longest side, and how far it lies from the cabin's origin.
pub const ROOM_SIDES: [i32; 2] = [2, 16];
const FURTHEST: i32 = 32;
/// How far from a wall a door or a window may be given, and how near a corner it may come.
const SNAP: f32 = 1.0;
const CORNER: f32 = 0.3;
/// How far a chimney rises over the ridge.
const CHIMNEY: f32 = 0.8;

/// A rectangle with a floor, a ceiling, a roof, and walls all round.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4130")]
pub struct Room {
    /// Its least x and z, in whole metres from the cabin's node.
    pub corner: Vector2<i32>,
    /// Its length along x and z, from 2 to 16 metres.
    pub size: Vector2<i32>,
}

impl Default for Room {
    fn default() -> Self {
        Self { corner: Vector2::new(-3, -2), size: Vector2::new(6, 4) }
    }
}

impl Room {
    /// Its least and its greatest corner.
    pub fn ends(&self) -> [Vector2<f32>; 2] {
        [self.corner.cast(), (self.corner + self.size).cast()]
    }

    pub fn holds(&self, point: Vector2<f32>) -> bool {
        let [min, max] = self.ends();
        distance_to_box(point, min, max) == 0.0
    }

    /// Its roof's ridge runs the long way.
    pub fn ridge_way(&self) -> Vector2<f32> {
        if self.size.x >= self.size.y { Vector2::x() } else { Vector2::y() }
    }

    /// The height of that ridge.
    pub fn ridge(&self) -> f32 {
        CabinPlan::EAVES + CabinPlan::ROOF_PITCH * self.size.min() as f32 / 2.0
    }
}

/// A wall that is not a room's, such as a partition or a windbreak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4133")]
pub struct Span {
    /// One end, in whole metres from the cabin's node.
    pub from: Vector2<i32>,
    /// The other, straight along x or z from there.
    pub to: Vector2<i32>,
}

impl Span {
    /// The start of each metre of it, if it runs `along` that way.
    fn metres(self, along: Vector2<i32>) -> impl Iterator<Item = Vector2<i32>> {
        let length = (self.to - self.from).dot(&along).abs();
        (0..length).map(move |metre| self.from.inf(&self.to) + along * metre)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    pub from: Vector2<f32>,
    /// Along x or along z.
    pub along: Vector2<f32>,
    pub length: f32,
    /// The way out of doors, or zero if both sides are alike.
    pub outward: Vector2<f32>,
    /// In order along it.
    pub openings: Vec<Opening>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    /// Of its middle, in metres along the wall.
    pub at: f32,
    pub is_door: bool,
}

impl Opening {
    pub const WIDTH: f32 = 1.4;

    pub fn ends(&self) -> [f32; 2] {
        [self.at - Self::WIDTH / 2.0, self.at + Self::WIDTH / 2.0]
    }
}

impl Wall {
    pub fn point(&self, metres: f32) -> Vector2<f32> {
        self.from + self.along * metres
    }

    pub fn distance(&self, point: Vector2<f32>) -> f32 {
        distance_to_box(point, self.from, self.point(self.length))
    }

    /// From where to where it stands, around the openings that `cuts` picks.
    pub fn stretches(&self, cuts: impl Fn(&Opening) -> bool) -> Vec<[f32; 2]> {
        let gaps = self.openings.iter().filter(|it| cuts(it)).flat_map(Opening::ends);
        let ends: Vec<_> = [0.0].into_iter().chain(gaps).chain([self.length]).collect();
        ends.as_chunks().0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CabinPlan {
    pub rooms: Vec<Room>,
    pub walls: Vec<Wall>,
    /// The place of each, and the height of its top.
    pub chimneys: Vec<(Vector2<f32>, f32)>,
    /// A player lays their own.
    pub has_floors: bool,
}

impl CabinPlan {
    /// In metres. A wall is three logs high.
    pub const LOG_HEIGHT: f32 = 0.7;
    pub const WALL_THICKNESS: f32 = 0.5;
    pub const FLOOR: f32 = 0.05;
    pub const EAVES: f32 = 3.0 * Self::LOG_HEIGHT + 0.4;
    pub const ROOF_PITCH: f32 = 0.62;
    pub const OVERHANG: f32 = 0.55;

    pub fn new(rooms: &[Room], spans: &[Span]) -> Result<Self, String> {
        if rooms.len() > MOST_ROOMS || rooms.is_empty() && spans.is_empty() {
            return Err(format!("a cabin has from 1 to {MOST_ROOMS} rooms"));
        }
        if spans.len() > MOST_SPANS {
            return Err(format!(
                "a cabin has at most {MOST_SPANS} walls besides those of its rooms"
            ));
        }
        for (index, Span { from, to }) in spans.iter().enumerate() {
            if from.inf(to).min() < -FURTHEST || from.sup(to).max() > FURTHEST {
                return Err(format!("wall {index} must lie within {FURTHEST} m of the node"));
            }
            if (from.x == to.x) == (from.y == to.y) {
                return Err(format!("wall {index} must run along x or along z"));
            }
        }
        for (index, Room { corner, size }) in rooms.iter().enumerate() {
            let [least, most] = ROOM_SIDES;
            if size.min() < least || size.max() > most {
                return Err(format!("room {index} must be from {least} to {most} m a side"));
            }
            if corner.min() < -FURTHEST || corner.max() > FURTHEST {
                return Err(format!("room {index} must begin within {FURTHEST} m of the node"));
            }
        }
        Ok(Self {
            rooms: rooms.into(),
            walls: walls(rooms, spans),
            chimneys: Vec::new(),
            has_floors: true,
        })
    }

    /// Each door and window goes into the wall that is nearest to it. Any that cannot is left out,
    /// and the error says why the first was.
    pub fn fit(&mut self, [doors, windows, chimneys]: [&[Vector2<f32>]; 3]) -> Result<(), String> {
        if doors.len() + windows.len() + chimneys.len() > MOST_OPENINGS {
            return Err(format!("a cabin has at most {MOST_OPENINGS} doors, windows and chimneys"));
        }
        let mut outcome = Ok(());
        for (kind, places) in [("door", doors), ("window", windows), ("chimney", chimneys)] {
            for (index, place) in places.iter().enumerate() {
                let fitted = match kind {
                    "chimney" => self.add_chimney(*place),
                    _ => self.open(*place, kind == "door"),
                };
                outcome = outcome.and(fitted.map_err(|why| format!("{kind} {index} {why}")));
            }
        }
        outcome
    }

    pub fn add_chimney(&mut self, place: Vector2<f32>) -> Result<(), String> {
        let top = self.room_at(place).ok_or("is over no room")?.ridge() + CHIMNEY;
        self.chimneys.push((place, top));
        Ok(())
    }

    pub fn open(&mut self, place: Vector2<f32>, is_door: bool) -> Result<(), String> {
        let gap = |wall: &Wall| wall.distance(place);
        let nearest = self.walls.iter_mut().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let wall = nearest
            .filter(|wall| gap(wall) <= SNAP)
            .ok_or(format!("is over {SNAP} m from any wall"))?;
        let margin = Opening::WIDTH / 2.0 + CORNER;
        if wall.length < 2.0 * margin {
            return Err("is in a wall that is too short for it".into());
        }
        let at = (place - wall.from).dot(&wall.along).clamp(margin, wall.length - margin);
        if wall.openings.iter().any(|other| (other.at - at).abs() < Opening::WIDTH + 0.1) {
            return Err("overlaps another door or window".into());
        }
        let index = wall.openings.partition_point(|other| other.at < at);
        wall.openings.insert(index, Opening { at, is_door });
        Ok(())
    }

    /// Whether no room is beside the middle of `wall`.
    pub fn stands_alone(&self, wall: &Wall) -> bool {
        self.room_at(wall.point(wall.length / 2.0)).is_none()
    }

    pub fn room_at(&self, point: Vector2<f32>) -> Option<&Room> {
        self.rooms.iter().rfind(|room| room.holds(point))
    }
}

/// One stands on each span, and wherever the room changes. Where rooms overlap, the later one counts.
fn walls(rooms: &[Room], spans: &[Span]) -> Vec<Wall> {
    let room_of =
        |cell: Vector2<i32>| rooms.iter().rposition(|room| room.holds(cell.cast().add_scalar(0.5)));
    let mut walls: Vec<Wall> = Vec::new();
    for (along, across) in [(Vector2::x(), Vector2::y()), (Vector2::y(), Vector2::x())] {
        let corners = rooms.iter().flat_map(|room| {
            grid(0, room.size.max()).map(|(x, z)| room.corner + Vector2::new(x, z))
        });
        let in_row = |at: Vector2<i32>| (at.dot(&across), at.dot(&along));
        let drawn = BTreeSet::from_iter(spans.iter().flat_map(|it| it.metres(along)).map(in_row));
        for (row, place) in BTreeSet::from_iter(corners.map(in_row).chain(drawn.iter().copied())) {
            let cell = across * row + along * place;
            let [behind, ahead] = [room_of(cell - across), room_of(cell)];
            if behind == ahead && !drawn.contains(&(row, place)) {
                continue;
            }
            let way = i32::from(ahead.is_none()) - i32::from(behind.is_none());
            let [from, along, outward] = [cell, along, across * way].map(|it| it.cast::<f32>());
            match walls.last_mut() {
                Some(wall)
                    if (wall.point(wall.length), wall.along, wall.outward)
                        == (from, along, outward) =>
                {
                    wall.length += 1.0;
                }
                _ => walls.push(Wall { from, along, length: 1.0, outward, openings: Vec::new() }),
            }
        }
    }
    walls
}

/// A plan that stands somewhere, upright.
#[derive(Clone, Debug, PartialEq)]
pub struct Cabin {
    pub pose: Isometry3<f32>,
    pub plan: Arc<CabinPlan>,
}

impl Cabin {
    pub fn moved(&self, by: &Isometry3<f32>) -> Self {
        Self { pose: by * self.pose, plan: self.plan.clone() }
    }

    /// Where a point of its plan lies.
    pub fn place(&self, point: Vector2<f32>, height: f32) -> Vector3<f32> {
        (self.pose * Point3::new(point.x, height, point.y)).coords
    }

    /// Whether `point` is under its roof.
    pub fn shelters(&self, point: Vector3<f32>) -> bool {
        let own = self.pose.inverse_transform_point(&point.into()).coords;
        self.plan.room_at(own.xz()).is_some_and(|room| (-1.0..room.ridge()).contains(&own.y))
    }

    /// The middle lines of its walls, around the openings that `cuts` picks.
    pub fn lines(&self, cuts: impl Fn(&Opening) -> bool) -> Vec<[Vector2<f32>; 2]> {
        let lines = self.plan.walls.iter().flat_map(|wall| {
            let stretches = wall.stretches(&cuts).into_iter();
            stretches.map(|ends| ends.map(|metres| self.place(wall.point(metres), 0.0).xz()))
        });
        lines.collect()
    }

    /// Around each room, with its roof, and each wall that stands alone.
    pub fn boxes(&self) -> impl Iterator<Item = AxisAlignedBoundingBox> {
        let rooms = self.plan.rooms.iter().map(|room| (room.ends(), room.ridge() + 1.0));
        let walls = self.plan.walls.iter().filter(|wall| self.plan.stands_alone(wall));
        let walls = walls.map(|wall| ([wall.from, wall.point(wall.length)], CabinPlan::EAVES));
        rooms.chain(walls).map(|([min, max], top)| {
            let min = min.add_scalar(-CabinPlan::OVERHANG).insert_row(1, 0.0);
            let max = max.add_scalar(CabinPlan::OVERHANG).insert_row(1, top);
            AxisAlignedBoundingBox { min, max }.transform(&self.pose.to_homogeneous())
        })
    }

    pub fn is_within(&self, metres: f32, point: Vector3<f32>) -> bool {
        self.boxes().any(|it| distance_to_box(point, it.min, it.max) <= metres)
    }

    pub fn pads(&self) -> impl Iterator<Item = Pad> {
        self.boxes().map(|it| Pad { kind: PadKind::Cabin, ..Pad::under(it.min.xz(), it.max.xz()) })
    }

    pub fn obstacles(&self) -> Vec<Obstacle> {
        let block = |[min, max]: [Vector2<f32>; 2], height: f32| {
            let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
            Obstacle {
                pose: self.pose * Isometry3::translation(middle.x, height / 2.0, middle.y),
                shape: SharedShape::cuboid(half.x, height / 2.0, half.y),
            }
        };
        let walls = self.plan.walls.iter().flat_map(|wall| {
            let aside = wall.along.yx() * CabinPlan::WALL_THICKNESS / 2.0;
            wall.stretches(|opening| opening.is_door).into_iter().map(move |[from, to]| {
                block([wall.point(from) - aside, wall.point(to) + aside], CabinPlan::EAVES)
            })
        });
        let floors = self.plan.rooms.iter().map(|room| block(room.ends(), CabinPlan::FLOOR));
        walls.chain(floors).collect()
    }
}

/// How many times `way` it is from `from` to `line`, if that way meets it.
pub fn crossing(from: Vector2<f32>, way: Vector2<f32>, line: &[Vector2<f32>; 2]) -> Option<f32> {
    let (start, along) = (line[0] - from, line[1] - line[0]);
    let [ahead, share] = [along, way].map(|other| start.perp(&other) / way.perp(&along));
    (ahead >= 0.0 && (0.0..=1.0).contains(&share)).then_some(ahead)
}
