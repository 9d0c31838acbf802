//! What a camera sees, and how near anything else is to being seen.

use fyrox::core::{
    algebra::{Matrix4, Vector2, Vector3},
    math::{aabb::AxisAlignedBoundingBox, frustum::Frustum, plane::Plane},
};
use rummage_sim::world::{CHUNK_METRES, ChunkPos};

/// The six sides of a view, facing in.
#[derive(Clone, Copy, Default)]
pub struct Sight([Plane; 6]);

impl Sight {
    pub fn new(view_projection: Matrix4<f32>) -> Self {
        Self(Frustum::from_view_projection_matrix(view_projection).unwrap_or_default().planes)
    }

    /// The same view, for things that are measured from `corner`.
    pub fn from(&self, corner: Vector3<f32>) -> Self {
        Self(self.0.map(|side| Plane { d: side.dot(&corner), ..side }))
    }

    /// The way that it looks.
    pub fn ahead(&self) -> Vector3<f32> {
        self.0[Frustum::NEAR].normal
    }

    pub fn sees(&self, bounds: &AxisAlignedBoundingBox) -> bool {
        self.0.iter().all(|side| outside(side, bounds) <= 0.0)
    }

    /// How many metres outside the view the space between two boxes lies. In view, at most zero.
    pub fn gap(&self, one: &AxisAlignedBoundingBox, other: &AxisAlignedBoundingBox) -> f32 {
        let gaps = self.0.iter().map(|side| outside(side, one).min(outside(side, other)));
        gaps.fold(f32::MIN, f32::max)
    }
}

/// The engine's own test tries all eight corners, and says nothing of how far.
fn outside(side: &Plane, bounds: &AxisAlignedBoundingBox) -> f32 {
    let [low, high] = [bounds.min, bounds.max].map(|corner| side.normal.component_mul(&corner));
    -(low.sup(&high).sum() + side.d)
}

/// The part of a convex outline that lies inside `side`.
fn clip(outline: Vec<Vector3<f32>>, side: &Plane) -> Vec<Vector3<f32>> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let kept = edges.flat_map(|(from, to)| {
        let (start, end) = (side.dot(from), side.dot(to));
        let crossing = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)));
        (start >= 0.0).then_some(*from).into_iter().chain(crossing)
    });
    kept.collect()
}

/// A camera, in metres from the corner of `origin`.
#[derive(Clone, Default)]
pub struct Vision {
    pub origin: ChunkPos,
    pub sight: Sight,
    /// The place on the ground that it looks at.
    pub focus: Vector3<f32>,
    /// Half the width and depth of the ground that it shows when zoomed out. So much is kept built
    /// on every side, since a turn or a zoom gives no warning.
    pub widest: Vector2<f32>,
    /// No chunk is built further than this many chunks from the focus.
    pub reach: i32,
    /// Where the shadow of a point one metre up falls.
    pub shadow: Vector2<f32>,
    /// For a camera that sees more than the game's, no cap on chunk meshes is lower.
    pub least_cap: usize,
}

impl Vision {
    pub fn centre(&self) -> ChunkPos {
        self.origin.holding(self.focus)
    }

    /// The same vision, measured from another chunk's corner.
    pub fn rebased(&self, origin: ChunkPos) -> Self {
        let focus = self.focus - origin.corner_from(self.origin);
        Self { origin, sight: self.sight_from(origin), focus, ..self.clone() }
    }

    /// The outline of what it sees of level ground through its focus, as far as its reach.
    pub fn footprint(&self) -> Vec<Vector2<f32>> {
        let half = (self.reach + 1) as f32 * CHUNK_METRES;
        let square = [(-half, -half), (half, -half), (half, half), (-half, half)];
        let square = square.map(|(x, z)| self.focus + Vector3::new(x, 0.0, z));
        let outline = self.sight.0.iter().fold(square.into(), clip);
        outline.into_iter().map(|corner| corner.xz()).collect()
    }

    pub fn sight_from(&self, chunk: ChunkPos) -> Sight {
        self.sight.from(chunk.corner_from(self.origin))
    }

    /// A box around the far end of the shadow that `bounds` casts on ground at the height `floor`.
    pub fn shadow_of(&self, bounds: &AxisAlignedBoundingBox, floor: f32) -> AxisAlignedBoundingBox {
        let fall = self.shadow * (bounds.max.y - floor);
        let [min, max] =
            [bounds.min, bounds.max].map(|corner| (corner.xz() + fall).insert_row(1, floor));
        AxisAlignedBoundingBox { min, max }
    }
}
