//! Turns a chunk into the shapes that a walker meets.

use super::{Changes, Chunk, ChunkPos, Footing, Land, Obstacle, Prop};
use crate::content::Footprint;
use fyrox_core::algebra::{Isometry3, Vector3};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Rotation, Vector},
    query::intersection_test,
    shape::SharedShape,
};
use std::collections::BTreeSet;

/// What blocks the way reaches this far up, so that nobody is ever put on top of it.
pub(super) const FENCE_HEIGHT: f32 = 64.0;
/// Among terrains, what stands this many metres higher or lower is on another floor.
pub(crate) const STOREY: f32 = 3.0;

/// Parry's vectors are newer than any that the engine's convert to.
pub fn to_parry(vector: Vector3<f32>) -> Vector {
    Vector::from_array(vector.into())
}

#[derive(Clone)]
pub(super) struct Solid {
    pub pose: Pose,
    pub shape: SharedShape,
    pub bounds: Aabb,
    /// Whether it is a fence or a post, which stands at its pose and has no top.
    pub is_endless: bool,
}

impl Solid {
    fn new(pose: Pose, shape: SharedShape) -> Self {
        Self { bounds: shape.compute_aabb(&pose), pose, shape, is_endless: false }
    }

    fn endless(pose: Pose, shape: SharedShape) -> Self {
        Self { is_endless: true, ..Self::new(pose, shape) }
    }

    pub fn of(obstacle: &Obstacle, placed: Isometry3<f32>) -> Self {
        let pose = placed * obstacle.pose;
        let pose = Pose::from_parts(
            to_parry(pose.translation.vector),
            Rotation::from_array(pose.rotation.coords.into()),
        );
        Self::new(pose, obstacle.shape.clone())
    }

    pub fn shifted(&self, by: Vector) -> Self {
        let pose = Pose::from_parts(self.pose.translation + by, self.pose.rotation);
        Self { pose, bounds: self.bounds.translated(by), shape: self.shape.clone(), ..*self }
    }

    fn touches_any(&self, others: &[Self]) -> bool {
        others.iter().filter(|other| other.bounds.intersects(&self.bounds)).any(|other| {
            intersection_test(&self.pose, &*self.shape, &other.pose, &*other.shape)
                .is_ok_and(|it| it.intersecting)
        })
    }
}

/// All that is solid in a chunk, in metres from its corner, but for what the level has `placed`.
pub(super) fn in_chunk(
    land: &Land,
    at: ChunkPos,
    changes: &Changes,
    placed: &[Solid],
) -> Vec<Solid> {
    let (chunk, corner) = (land.chunk(at), at.corner_from(ChunkPos::default()));
    let built = chunk.landmark.iter().flat_map(|landmark| {
        let obstacles = &land.blueprints[&landmark.kind].obstacles;
        obstacles.iter().map(|obstacle| Solid::of(obstacle, landmark.pose(at)))
    });
    let (built, mut solids) = (Vec::from_iter(built), Vec::new());
    if chunk.has_ground {
        let firm = chunk.faces.iter().filter(|face| face.footing == Footing::Firm);
        let points = chunk.points.iter().copied().map(to_parry);
        // Open water has no triangle to stand on.
        let ground =
            SharedShape::trimesh(points.collect(), firm.map(|face| face.corners).collect());
        solids.extend(ground.map(|ground| Solid::new(Pose::IDENTITY, ground)));
        // By a jetty, say. Beside that there is still no ground to step on.
        let is_bridged = |fence: &Solid| {
            let foot = Vector3::from(fence.pose.translation.to_array()) + corner;
            land.foothold_below(foot + Vector3::y() * STOREY).is_some_and(|it| it.height() > foot.y)
                || fence.touches_any(&built)
                || fence.shifted(to_parry(corner)).touches_any(placed)
        };
        solids.extend(fences(&chunk).filter(|fence| !is_bridged(fence)));
    }
    for prop in changes.props(&chunk, land.content()) {
        if let Some(blocks) = land.content().props[&prop.kind].blocks {
            solids.extend(posts(&prop, blocks));
        }
    }
    solids.extend(built);
    solids
}

/// A thin wall around each cliff and each deep water. A cliff that could be jumped down but not
/// climbed would trap the player in a hollow.
fn fences(chunk: &Chunk) -> impl Iterator<Item = Solid> {
    let mut edges = BTreeSet::new();
    for face in chunk.faces.iter().filter(|face| face.footing != Footing::Firm) {
        let [a, b, c] = face.corners;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if !edges.remove(&(to, from)) {
                edges.insert((from, to));
            }
        }
    }
    edges.into_iter().map(|(from, to)| {
        let [from, to] = [from, to].map(|index| to_parry(chunk.points[index as usize]));
        let along = (to - from).with_y(0.0);
        let turn = Rotation::from_rotation_y(-along.z.atan2(along.x));
        let wall = SharedShape::cuboid(along.length() / 2.0, FENCE_HEIGHT, 0.01);
        Solid::endless(Pose::from_parts(from.midpoint(to), turn), wall)
    })
}

/// A row of tall posts, which a walker slides round and never climbs.
fn posts(prop: &Prop, blocks: Footprint) -> impl Iterator<Item = Solid> {
    let post = SharedShape::capsule(
        Vector::Y * -2.0,
        Vector::Y * FENCE_HEIGHT,
        blocks.radius * prop.scale,
    );
    let gaps = (blocks.length / blocks.radius).ceil();
    (0..=gaps as u32).map(move |n| {
        let along = (n as f32 / gaps.max(1.0) - 0.5) * blocks.length * prop.scale;
        Solid::endless(
            Pose::from_translation(to_parry(prop.offset + prop.axis() * along)),
            post.clone(),
        )
    })
}
