//! Moves a walker over and around whatever is solid.
//!
//! The ground is a 3D surface like any other obstacle, so floors, ramps and caves need no special
//! case. A chunk that the view's workers have not made yet is made here and now, so their timing
//! never reaches the rules.

use super::{
    CHUNK_METRES, ChangedChunks, ChunkPos, Foothold, Footing, Land, LevelId, Obstacle, Position,
    roaming::Cells,
    solids::{self, FENCE_HEIGHT, STOREY, Solid, to_parry},
};
use crate::content::OVERHANG;
use fyrox_core::algebra::{Isometry3, Vector3};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Vector},
    query::{Ray, contact},
    shape::Capsule,
};
use std::{collections::BTreeMap, f32::consts::TAU, sync::Arc};

pub(crate) const BODY_RADIUS: f32 = 0.3;
const BODY_HEIGHT: f32 = 1.8;
/// The body floats this far over the feet, so anything lower is stepped onto.
const STEP_HEIGHT: f32 = 0.4;
/// Shorter than the body's radius, so that no speed carries it through a thin wall.
const LONGEST_STRIDE: f32 = 0.2;
/// How far above and below a place the ground is looked for.
const SEARCH_HEIGHT: f32 = FENCE_HEIGHT;
/// How many chunks away a shore is looked for.
const WIDEST_WATER: i32 = 24;
/// The ways that a walker tries, in radians from straight on.
const TURNS: [f32; 7] = [0.0, 0.45, -0.45, 0.9, -0.9, 1.3, -1.3];
/// More than all the creatures around the player stand in.
const CHUNKS_KEPT: usize = 128;
/// The overlap that still counts as touching.
const SLACK: f32 = 0.01;

pub(crate) struct Collision {
    pub(super) land: Arc<Land>,
    pub(super) cells: Cells,
    /// In the level's coordinates.
    placed: Vec<Solid>,
    /// Each in metres from its chunk's corner. A cache: dropping it changes nothing.
    generated: BTreeMap<ChunkPos, Vec<Solid>>,
}

impl Collision {
    pub fn new(land: Arc<Land>, obstacles: &[Obstacle]) -> Self {
        let solid = |obstacle| Solid::of(obstacle, Isometry3::identity());
        Self {
            land,
            cells: Cells::default(),
            placed: obstacles.iter().map(solid).collect(),
            generated: BTreeMap::new(),
        }
    }

    /// Must follow any change to a chunk.
    pub fn forget(&mut self, chunk: ChunkPos) {
        self.generated.remove(&chunk);
        self.cells = Cells::default();
    }

    pub fn level(&self) -> LevelId {
        self.land.start.level
    }

    /// The height of the first ground under `from`, if a body has room there.
    pub(super) fn floor_below(&mut self, changed: &ChangedChunks, from: Position) -> Option<f32> {
        let (near, from) = (self.near(changed, &from, BODY_RADIUS), to_parry(from.offset));
        let feet = from.with_y(near.ground(from)?);
        (feet.y < from.y && near.slide(feet) == Some(feet)).then_some(feet.y)
    }

    /// Walks the level distance `by`, sliding along what is in the way and dropping by at most `fall`.
    pub fn walk(
        &mut self,
        changed: &ChangedChunks,
        from: Position,
        by: Vector3<f32>,
        fall: f32,
    ) -> Position {
        let near = self.near(changed, &from, by.norm() + 1.0);
        let strides = (by.norm() / LONGEST_STRIDE).ceil().max(1.0);
        let mut feet = to_parry(from.offset);
        for _ in 0..strides as usize {
            let Some((next, ground)) = near.stride(feet, to_parry(by) / strides) else { break };
            let lands = ground >= next.y - STEP_HEIGHT;
            feet = next.with_y(if lands { ground } else { ground.max(next.y - fall / strides) });
        }
        from.moved(Vector3::from(feet.to_array()) - from.offset)
    }

    /// Whether a walker at `feet` has ground below, and is not caught in anything.
    pub fn has_footing(&mut self, changed: &ChangedChunks, feet: Position) -> bool {
        let (near, feet) = (self.near(changed, &feet, 1.0), to_parry(feet.offset));
        near.slide(feet).and_then(|feet| near.ground(feet + Vector::Y * STEP_HEIGHT)).is_some()
    }

    /// The nearest place to `wanted` with ground underfoot and room for the body.
    pub fn standing_place(
        &mut self,
        changed: &ChangedChunks,
        wanted: Position,
    ) -> Option<Position> {
        const RINGS: u32 = 24;
        // A place that is named by x and z alone may lie inside a hill.
        let (ground, _) = self.land.ground_near(wanted);
        let rise = ground - wanted.offset.y;
        // Or far over a terrain's valley.
        let rise = if rise > 0.0 || rise < -SEARCH_HEIGHT / 2.0 { rise } else { 0.0 };
        let wanted = wanted.moved(Vector3::y() * rise);
        // Most places are free, and trying just that one needs fewer chunks.
        self.search(changed, wanted, 0)
            .or_else(|| self.search(changed, wanted, RINGS))
            .or_else(|| self.search(changed, self.shore(wanted)?, RINGS))
    }

    /// The nearest firm ground, however far.
    fn shore(&self, from: Position) -> Option<Position> {
        let mut chunks: Vec<_> = from.chunk.around(WIDEST_WATER).collect();
        let gap = |at: &ChunkPos| at.distance_to(from.chunk, from.offset);
        chunks.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let mut best = Vector3::repeat(WIDEST_WATER as f32 * CHUNK_METRES);
        for at in chunks {
            if gap(&at) >= best.xz().norm() {
                return Some(from.moved(best));
            }
            let chunk = self.land.chunk(at);
            let firm = chunk.faces.iter().filter(|face| face.footing == Footing::Firm);
            let ways =
                firm.map(|face| at.corner_from(from.chunk) + chunk.triangle(face)[0] - from.offset);
            best = ways.fold(
                best,
                |best, way| if way.xz().norm() < best.xz().norm() { way } else { best },
            );
        }
        None
    }

    /// The same within so many rings around it. With none, only its x and z are tried.
    pub fn search(
        &mut self,
        changed: &ChangedChunks,
        wanted: Position,
        rings: u32,
    ) -> Option<Position> {
        const RING_GAP: f32 = 0.5;
        let near = self.near(changed, &wanted, rings as f32 * RING_GAP + 1.0);
        let mut places = (0..=rings).flat_map(|ring| {
            let count = (ring * 6).max(1);
            (0..count).map(move |n| {
                let (z, x) = (TAU * n as f32 / count as f32).sin_cos();
                to_parry(wanted.offset) + Vector::new(x, 0.0, z) * ring as f32 * RING_GAP
            })
        });
        let feet = places.find_map(|place| {
            // The ground below comes first, so that a place under a roof does not end up on it.
            let starts = [STEP_HEIGHT, SEARCH_HEIGHT / 2.0].map(|up| place + Vector::Y * up);
            let (start, ground) =
                starts.into_iter().find_map(|from| Some((from, near.ground(from)?)))?;
            let feet = place.with_y(ground);
            // A ray that starts inside something hits it at once.
            (ground < start.y && near.slide(feet) == Some(feet)).then_some(feet)
        })?;
        Some(wanted.moved(Vector3::from(feet.to_array()) - wanted.offset))
    }

    /// The solids within `range` of `centre`, in metres from the corner of its chunk.
    fn near(&mut self, changed: &ChangedChunks, centre: &Position, range: f32) -> Near<'_> {
        if self.generated.len() > CHUNKS_KEPT {
            self.generated.retain(|chunk, _| chunk.steps_to(centre.chunk) <= 4);
        }
        let matters =
            |at: &ChunkPos| at.distance_to(centre.chunk, centre.offset) <= range + OVERHANG;
        let chunks = || centre.chunk.around(2).filter(matters);
        for at in chunks() {
            self.generated
                .entry(at)
                .or_insert_with(|| solids::in_chunk(&self.land, at, changed.of(at), &self.placed));
        }
        let generated = chunks().map(|chunk| (chunk, &self.generated[&chunk]));
        let mut solids = Vec::new();
        for (origin, list) in generated.chain([(ChunkPos::default(), &self.placed)]) {
            let shift = to_parry(origin.corner_from(centre.chunk));
            let zone = Aabb::from_half_extents(
                to_parry(centre.offset) - shift,
                Vector::new(range, SEARCH_HEIGHT, range),
            );
            let close = list.iter().filter(|solid| solid.bounds.intersects(&zone));
            solids.extend(close.map(|solid| solid.shifted(shift)));
        }
        let corner = centre.chunk.corner_from(ChunkPos::default());
        Near { solids, land: &self.land, corner }
    }
}

struct Near<'a> {
    solids: Vec<Solid>,
    land: &'a Land,
    /// The place in the level from which the solids are measured.
    corner: Vector3<f32>,
}

impl Near<'_> {
    /// Where a stride ends, and the height of the ground there. A terrain and a jetty have no
    /// fences to slide along, so at their edges a walker turns aside.
    fn stride(&self, feet: Vector, way: Vector) -> Option<(Vector, f32)> {
        TURNS.iter().find_map(|turn| {
            let next = self.slide(feet + way.rotate_y(*turn) * turn.cos())?;
            let ground = self.ground(next + Vector::Y * STEP_HEIGHT)?;
            // A ledge that could be jumped down but not climbed might be a trap.
            let is_underfoot = |terrain: Foothold| terrain.height() > feet.y - STEP_HEIGHT / 2.0;
            let is_off_a_ledge = ground < feet.y - STEP_HEIGHT
                && self.terrain_below(feet + Vector::Y * STEP_HEIGHT).is_some_and(is_underfoot);
            (!is_off_a_ledge).then_some((next, ground))
        })
    }

    fn terrain_below(&self, point: Vector) -> Option<Foothold<'_>> {
        self.land.foothold_below(Vector3::from(point.to_array()) + self.corner)
    }

    /// Those that a body could touch over or under `point`.
    fn around(&self, point: Vector) -> impl Iterator<Item = &Solid> {
        let column =
            Aabb::from_half_extents(point, Vector::new(BODY_RADIUS, SEARCH_HEIGHT, BODY_RADIUS));
        let has_floors = !self.land.terrains().is_empty();
        self.solids.iter().filter(move |solid| {
            let is_on_another_floor = || (solid.pose.translation.y - point.y).abs() > STOREY;
            solid.bounds.intersects(&column)
                && !(has_floors && solid.is_endless && is_on_another_floor())
        })
    }

    /// The height of the first surface below `point`, if that can be stood on.
    fn ground(&self, point: Vector) -> Option<f32> {
        let solid = self.solid_below(point);
        match self.terrain_below(point).filter(|it| solid.is_none_or(|solid| it.height() > solid)) {
            Some(terrain) => (terrain.footing() == Footing::Firm).then(|| terrain.height()),
            None => solid,
        }
    }

    fn solid_below(&self, point: Vector) -> Option<f32> {
        // A ray exactly along a seam can slip between two triangles, so a second one backs it up.
        [point, point + Vector::new(1e-3, 0.0, 2e-3)]
            .into_iter()
            .flat_map(|from| {
                let ray = Ray::new(from, Vector::NEG_Y);
                self.around(point).filter_map(move |Solid { pose, shape, .. }| {
                    shape.cast_ray(pose, &ray, SEARCH_HEIGHT, true)
                })
            })
            .min_by(f32::total_cmp)
            .map(|drop| point.y - drop)
    }

    /// Pushes the body sideways out of what it overlaps. `None` means that there is no way out.
    fn slide(&self, mut feet: Vector) -> Option<Vector> {
        const ROUNDS: usize = 4;
        let body = Capsule::new(
            Vector::Y * (STEP_HEIGHT + BODY_RADIUS),
            Vector::Y * (BODY_HEIGHT - BODY_RADIUS),
            BODY_RADIUS,
        );
        for _ in 0..ROUNDS {
            let at = Pose::from_translation(feet);
            let level = Pose::from_translation(-to_parry(self.corner));
            let terrains = self.land.terrains().iter().map(|it| (&level, &it.surface.shape));
            let shapes = self.around(feet).map(|solid| (&solid.pose, &solid.shape)).chain(terrains);
            let touches =
                shapes.filter_map(|(pose, shape)| contact(&at, &body, pose, &**shape, 0.0).ok()?);
            let deepest = touches
                .filter(|touch| touch.dist < -SLACK)
                .min_by(|a, b| a.dist.total_cmp(&b.dist));
            let Some(touch) = deepest else { return Some(feet) };
            let away = touch.normal2.with_y(0.0);
            // A ceiling pushes straight down, and no step aside helps.
            if away.length_squared() < 0.1 {
                return None;
            }
            feet -= away * touch.dist / away.length_squared();
        }
        None
    }
}
