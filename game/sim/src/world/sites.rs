//! Where landmarks stand, and the trails that join them.
//!
//! The land is cut into square cells with one site in each. Nothing of a site reaches beyond its
//! cell, nor a trail beyond the two that it joins, so a chunk needs to know only its own cell.

use super::{
    CHUNK_METRES, Cabin, ChunkPos, Land, LevelId, MAX_LANDMARK_REACH, Position, distance_to_box,
    levelling::LONGEST_EASE,
    seeded_rng,
    terrain::{Natural, Point},
};
use crate::{
    content::{LandmarkDef, LandmarkId},
    save::Key,
};
use fyrox_core::{
    algebra::{Isometry3, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

/// How far inside its cell a site and a trail stay, in metres.
const SITE_INSET: f64 = (MAX_LANDMARK_REACH + LONGEST_EASE) as f64 + 4.0;
const TRAIL_INSET: f64 = 10.0;
/// How many places are tried for a site, and how many courses for a trail.
const PLACES_TRIED: usize = 12;
const COURSES_TRIED: usize = 10;
const TRAIL_POINTS: usize = 40;
/// How far over the water a landmark stands, at least.
const FREEBOARD: f32 = 0.35;
/// A metre of trail through water costs as much as this many on dry land.
const FORD_COST: f64 = 12.0;

/// One placing of a prefab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub kind: LandmarkId,
    /// No other has the same.
    pub number: u32,
    pub position: Position,
    /// Only whole quarter turns keep a prefab's pads square to the tiles.
    pub quarter_turns: u8,
}

impl Landmark {
    /// From the prefab's coordinates to metres from the corner of `origin`.
    pub fn pose(&self, origin: ChunkPos) -> Isometry3<f32> {
        let yaw = f32::from(self.quarter_turns) * std::f32::consts::FRAC_PI_2;
        Isometry3::new(self.position.relative_to(origin), Vector3::y() * yaw)
    }

    pub fn turn(&self, point: Vector3<f32>) -> Vector3<f32> {
        (0..self.quarter_turns).fold(point, |point, _| Vector3::new(point.z, point.y, -point.x))
    }

    pub fn turn_box(&self, bounds: &AxisAlignedBoundingBox) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::from_points(&[self.turn(bounds.min), self.turn(bounds.max)])
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell(i32, i32);

/// A level's id is a hash, so two levels share a number only at cells that are hundreds of
/// kilometres from their centres.
impl Cell {
    fn number(self, level: LevelId) -> u32 {
        (u32::from(self.0 as u16) << 16 | u32::from(self.1 as u16)) ^ level.0
    }

    fn numbered(number: u32, level: LevelId) -> Self {
        let number = number ^ level.0;
        Self(((number >> 16) as i16).into(), (number as i16).into())
    }
}

/// All that people have made in one cell.
pub(super) struct Works {
    pub landmark: Option<Landmark>,
    pub trails: Vec<Vec<Point>>,
    /// They go round the landmark's cabins, so that a trail which meets a wall still leads to a door.
    pub paths: Vec<[Point; 5]>,
}

impl Land {
    /// The landmarks of all the cells that have a chunk within `steps` of `centre`.
    pub fn landmarks_around(&self, centre: ChunkPos, steps: i32) -> impl Iterator<Item = Landmark> {
        self.sites_around(centre, steps).filter_map(|number| self.landmark(number))
    }

    /// The numbers that those landmarks have, or would have.
    pub(crate) fn sites_around(
        &self,
        centre: ChunkPos,
        steps: i32,
    ) -> impl Iterator<Item = u32> + use<> {
        let [Cell(west, north), Cell(east, south)] =
            [-steps, steps].map(|shift| self.cell_of(centre.shifted(shift, shift)));
        let level = self.start.level;
        (north..=south).flat_map(move |z| (west..=east).map(move |x| Cell(x, z).number(level)))
    }

    pub(crate) fn landmark(&self, number: u32) -> Option<Landmark> {
        self.landmark_in(Cell::numbered(number, self.start.level))
    }

    /// The courses of the trails that leave the site of the cell that holds `chunk`.
    pub fn trails_at(&self, chunk: ChunkPos) -> Vec<Vec<Point>> {
        self.works_at(chunk).trails.clone()
    }

    /// The level's origin lies in the middle of a cell.
    pub(super) fn cell_of(&self, chunk: ChunkPos) -> Cell {
        let side = self.cell_chunks;
        Cell((chunk.x + side / 2).div_euclid(side), (chunk.z + side / 2).div_euclid(side))
    }

    pub(super) fn plan_works(&self, cell @ Cell(x, z): Cell) -> Works {
        let pairs = [
            [Cell(x - 1, z), cell],
            [cell, Cell(x + 1, z)],
            [Cell(x, z - 1), cell],
            [cell, Cell(x, z + 1)],
        ];
        let trails = pairs
            .into_iter()
            .filter(|_| self.island().is_none())
            .filter_map(|[from, to]| self.trail(from, to));
        let (landmark, trails) = (self.landmark_in(cell), Vec::from_iter(trails));
        let paths = landmark.iter().filter(|_| !trails.is_empty()).flat_map(|it| self.paths(it));
        Works { paths: paths.collect(), landmark, trails }
    }

    fn paths(&self, landmark: &Landmark) -> impl Iterator<Item = [Point; 5]> {
        self.blueprints[&landmark.kind].cabins.iter().flat_map(Cabin::boxes).map(|room| {
            let AxisAlignedBoundingBox { min, max } = landmark.turn_box(&room);
            [[min.x, min.z], [max.x, min.z], [max.x, max.z], [min.x, max.z], [min.x, min.z]]
                .map(|corner| landmark.position.point() + Point::from(corner.map(f64::from)))
        })
    }

    /// The least and the greatest point that are `inset` inside the cells from `first` to `last`.
    fn inside(&self, first: Cell, last: Cell, inset: f64) -> [Point; 2] {
        let side = self.cell_chunks;
        let corner = |x: i32, z: i32| {
            Point::new(x.into(), z.into()).map(|cell| {
                (cell * f64::from(side) - f64::from(side / 2)) * f64::from(CHUNK_METRES)
            })
        };
        [
            corner(first.0, first.1).add_scalar(inset),
            corner(last.0 + 1, last.1 + 1).add_scalar(-inset),
        ]
    }

    fn rng(&self, purpose: u64, Cell(x, z): Cell) -> impl RngExt + use<> {
        seeded_rng(&[self.seed, u64::MAX - purpose, x as u64, z as u64])
    }

    /// The player's start takes the place of its cell's landmark.
    fn is_home(&self, cell: Cell) -> bool {
        self.cell_of(self.start.chunk) == cell
    }

    /// Once the player has changed anything in a cell, a save says what stands there.
    fn landmark_in(&self, cell: Cell) -> Option<Landmark> {
        let kept = self
            .shelf
            .as_ref()
            .and_then(|shelf| shelf.get(Key::Site(cell.number(self.start.level))));
        let landmark = kept.unwrap_or_else(|| self.choose_landmark(cell))?;
        let kind = self.content().landmark_id(&landmark.kind)?.clone();
        self.blueprints.contains_key(&kind).then_some(Landmark { kind, ..landmark })
    }

    fn choose_landmark(&self, cell: Cell) -> Option<Landmark> {
        if self.is_home(cell) || self.blueprints.is_empty() || self.island().is_some() {
            return None;
        }
        let (mut rng, [min, max]) = (self.rng(0, cell), self.inside(cell, cell, SITE_INSET));
        let lowest = self.content().land.water.map_or(f32::MIN, |water| water + FREEBOARD);
        let places = (0..PLACES_TRIED).map(|_| {
            let point = min.zip_map(&max, |min, max| rng.random_range(min..max).round());
            (point, self.terrain.at(point))
        });
        let mut places: Vec<_> = places.filter(|(point, _)| self.is_unclaimed(*point)).collect();
        // A cell that is all water gets an islet.
        places.sort_by_key(|(_, land)| land.smooth + land.step < lowest);
        places.into_iter().find_map(|(point, land)| {
            let height = (land.smooth + land.step).max(lowest);
            let suited: Vec<_> = (self.content().landmarks.iter())
                .filter(|(id, def)| {
                    self.blueprints.contains_key(id) && self.suits(def, point, &land, height)
                })
                .collect();
            let (kind, _) = suited.choose_weighted(&mut rng, |(_, def)| def.weight).ok()?;
            Some(Landmark {
                kind: (*kind).clone(),
                number: cell.number(self.start.level),
                position: Position::at(
                    self.start.level,
                    Vector3::new(point.x, height.into(), point.y),
                )?,
                quarter_turns: rng.random_range(0..4),
            })
        })
    }

    fn suits(&self, def: &LandmarkDef, point: Point, land: &Natural, height: f32) -> bool {
        let biome = land.biome.map(|index| &self.terrain.biomes[index].0);
        (def.biomes.is_empty() || biome.is_some_and(|biome| def.biomes.contains(biome)))
            && self.terrain.is_within(&def.within, point, height)
    }

    /// Whether a landmark here would leave all that the designer has made as it is.
    fn is_unclaimed(&self, point: Point) -> bool {
        let room = SITE_INSET as f32;
        let mut boxes = self.terrains().iter().map(|terrain| terrain.surface.bounds);
        self.pads.iter().all(|pad| pad.distance(point.cast()) > pad.open + room)
            && !self.edits.has_any_near(point, room - MAX_LANDMARK_REACH)
            && boxes.all(|it| distance_to_box(point.cast(), it.min.xz(), it.max.xz()) > room)
    }

    fn site(&self, cell: Cell) -> Option<Point> {
        if self.is_home(cell) {
            let [min, max] = self.inside(cell, cell, TRAIL_INSET);
            return Some(self.start.point().sup(&min).inf(&max));
        }
        self.landmark_in(cell).map(|landmark| landmark.position.point())
    }

    /// Each cell is joined to one neighbour that is nearer the start, so every trail leads home.
    fn homewards(&self, cell @ Cell(x, z): Cell) -> Cell {
        let Cell(home_x, home_z) = self.cell_of(self.start.chunk);
        match ((home_x - x).signum(), (home_z - z).signum()) {
            (east, south) if south == 0 || (east != 0 && self.rng(1, cell).random()) => {
                Cell(x + east, z)
            }
            (_, south) => Cell(x, z + south),
        }
    }

    /// The best of some winding courses between two neighbours: short, level and dry.
    fn trail(&self, from: Cell, to: Cell) -> Option<Vec<Point>> {
        let loops = self.content().land.trails.as_ref()?.loops;
        let mut rng = self.rng(2 + u64::from(from.0 == to.0), from);
        if rng.random::<f32>() >= loops && self.homewards(from) != to && self.homewards(to) != from
        {
            return None;
        }
        let ([start, end], [min, max]) =
            ([self.site(from)?, self.site(to)?], self.inside(from, to, TRAIL_INSET));
        let across = Point::new(start.y - end.y, end.x - start.x);
        let courses = (0..COURSES_TRIED).map(|_| {
            // Each further wave is shorter and lower, and all are zero at both ends.
            let waves = [(1.0, 0.25), (2.0, 0.13), (3.0, 0.07), (6.0, 0.035), (11.0, 0.014)]
                .map(|(halves, most): (f64, f64)| (halves, rng.random_range(-most..most)));
            let points = (0..=TRAIL_POINTS).map(|index| {
                let along = index as f64 / TRAIL_POINTS as f64;
                let aside: f64 =
                    waves.iter().map(|(halves, size)| size * (along * halves * PI).sin()).sum();
                (start.lerp(&end, along) + across * aside).sup(&min).inf(&max)
            });
            let course: Vec<_> = points.collect();
            (self.cost(&course), course)
        });
        courses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, course)| course)
    }

    fn cost(&self, course: &[Point]) -> f64 {
        let water = self.content().land.water.unwrap_or(f32::MIN);
        let stops: Vec<_> =
            course.iter().step_by(2).map(|point| (point, self.terrain.at(*point).smooth)).collect();
        let legs = stops.array_windows().map(|[(from, before), (to, after)]| {
            let effort = if *after < water { FORD_COST } else { 1.0 };
            from.metric_distance(to) * effort + f64::from((after - before).abs()) * 4.0
        });
        legs.sum()
    }
}
