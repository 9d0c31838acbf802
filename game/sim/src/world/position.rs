//! A position is a level, an integer chunk and an offset in it, so it is as exact far out as at
//! the origin.

use fyrox_core::algebra::{Vector2, Vector3};
use serde::{Deserialize, Serialize};

/// The tiles along a chunk's side. A tile is a metre wide.
pub const CHUNK_TILES: i32 = 16;
pub const CHUNK_METRES: f32 = CHUNK_TILES as f32;
/// How far out anything can be put.
pub const MAX_METRES: f64 = 1_000_000.0;

/// One of a world's levels.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct LevelId(pub u32);

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ChunkPos {
    pub x: i32,
    pub z: i32,
}

impl ChunkPos {
    pub fn shifted(self, x: i32, z: i32) -> Self {
        Self { x: self.x + x, z: self.z + z }
    }

    /// The chunk that holds `point`, which is in metres from this one's corner.
    pub fn holding(self, point: Vector3<f32>) -> Self {
        let [x, z] = [point.x, point.z].map(|metres| (metres / CHUNK_METRES).floor() as i32);
        self.shifted(x, z)
    }

    /// This chunk's corner, in metres from the corner of `origin`.
    pub fn corner_from(self, origin: Self) -> Vector3<f32> {
        Vector3::new((self.x - origin.x) as f32, 0.0, (self.z - origin.z) as f32) * CHUNK_METRES
    }

    /// The level's x and z of a place that is in metres from this chunk's corner.
    pub fn point(self, place: Vector2<f32>) -> Vector2<f64> {
        Vector2::new(self.x, self.z).cast::<f64>() * f64::from(CHUNK_METRES) + place.cast::<f64>()
    }

    /// How far its square lies from `place`, which is in metres from the corner of `origin`.
    pub fn distance_to(self, origin: Self, place: Vector3<f32>) -> f32 {
        let corner = self.corner_from(origin).xz();
        super::distance_to_box(place.xz(), corner, corner.add_scalar(CHUNK_METRES))
    }

    /// How many chunks apart the two are along the axis on which they differ most.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.z - other.z).abs())
    }

    /// The square of chunks within `steps` of this one.
    pub fn around(self, steps: i32) -> impl Iterator<Item = Self> {
        (-steps..=steps).flat_map(move |z| (-steps..=steps).map(move |x| self.shifted(x, z)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    pub level: LevelId,
    pub chunk: ChunkPos,
    /// Metres from the chunk's corner. Its x and z lie within the chunk.
    pub offset: Vector3<f32>,
}

impl Position {
    /// The place at these coordinates of a level's scene, unless it is beyond [`MAX_METRES`].
    pub fn at(level: LevelId, point: Vector3<f64>) -> Option<Self> {
        let chunk = point.map(|metres| (metres / f64::from(CHUNK_METRES)).floor());
        let within = |axis: usize| (point[axis] - chunk[axis] * f64::from(CHUNK_METRES)) as f32;
        point.iter().all(|metres| metres.abs() <= MAX_METRES).then(|| Self {
            level,
            chunk: ChunkPos { x: chunk.x as i32, z: chunk.z as i32 },
            offset: Vector3::new(within(0), point.y as f32, within(2)),
        })
    }

    pub fn in_chunk(level: LevelId, chunk: ChunkPos, offset: Vector3<f32>) -> Self {
        Self { level, chunk, offset: Vector3::zeros() }.moved(offset)
    }

    /// Its coordinates in the level's scene.
    pub fn coordinates(&self) -> Vector3<f64> {
        self.point().insert_row(1, self.offset.y.into())
    }

    /// Those without its height.
    pub fn point(&self) -> Vector2<f64> {
        self.chunk.point(self.offset.xz())
    }

    pub fn moved(self, by: Vector3<f32>) -> Self {
        let offset = self.offset + by;
        let chunk = self.chunk.holding(offset);
        Self { chunk, offset: offset - chunk.corner_from(self.chunk), ..self }
    }

    /// This place in metres from the corner of `origin`.
    pub fn relative_to(&self, origin: ChunkPos) -> Vector3<f32> {
        self.chunk.corner_from(origin) + self.offset
    }

    /// The way from here to `other`, which must be on the same level.
    pub fn to(&self, other: &Self) -> Vector3<f32> {
        other.relative_to(self.chunk) - self.offset
    }
}
