//! One generated chunk: its tiles, the surface that they make, and what stands on it.

use super::{CHUNK_TILES, Landmark};
use crate::content::{Content, PropId, TileId};
use fyrox_core::algebra::{Vector2, Vector3};
use serde::{Deserialize, Serialize};

/// A chunk also knows one ring of its neighbours' corners, so that slopes and blends match at seams.
const CORNERS_A_SIDE: i32 = CHUNK_TILES + 3;
/// Ground that rises by more than this in a metre is a cliff.
pub const STEEPEST: f32 = 1.15;
/// How far a cliff's top and foot are drawn towards each other. Any further, faces could flip.
const SHEER_PULL: f32 = 0.32;
/// In metres of water.
const WADING_DEPTH: f32 = 0.55;

/// The ground where four tiles meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Corner {
    pub height: f32,
    pub tile: TileId,
    /// Large soft patches, from -1 for the darkest to 1 for the lightest.
    pub tone: f32,
    /// From 0 to 1. It makes a cliff's edge ragged.
    pub(super) roughness: f32,
    pub(super) biome: Option<usize>,
}

/// One plant, rock or built piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    /// A scattered one's depends only on the seed, the rule and the place. It also seeds the look.
    pub id: u64,
    pub kind: PropId,
    /// Its foot, in metres from the chunk's corner.
    pub offset: Vector3<f32>,
    pub yaw: f32,
    pub scale: f32,
}

impl Prop {
    /// The same, under the id that its kind has now. `None` if that is gone.
    pub(crate) fn as_in(&self, content: &Content) -> Option<Self> {
        Some(Self { kind: content.prop_id(&self.kind)?.clone(), ..*self })
    }

    /// The level direction in which it lies.
    pub fn axis(&self) -> Vector3<f32> {
        Vector3::new(self.yaw.cos(), 0.0, self.yaw.sin())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    Firm,
    Cliff,
    DeepWater,
}

impl Footing {
    pub(super) fn of(height: f32, normal: Vector3<f32>, water: Option<f32>) -> Self {
        if water.is_some_and(|water| height < water - WADING_DEPTH) {
            Self::DeepWater
        } else if normal.xz().norm() > normal.y * STEEPEST {
            Self::Cliff
        } else {
            Self::Firm
        }
    }
}

/// Half a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// Indices into [`Chunk::points`], anticlockwise from above.
    pub corners: [u32; 3],
    pub footing: Footing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub(super) corners: Vec<Corner>,
    /// If not, it is neither drawn nor walked on, and only follows the top of a mesh terrain.
    pub has_ground: bool,
    /// The height of its water.
    pub water: Option<f32>,
    /// The ground, row by row. Collision and drawing both use this one surface.
    pub points: Vec<Vector3<f32>>,
    /// Two for each tile, row by row.
    pub faces: Vec<Face>,
    pub props: Vec<Prop>,
    /// The one that may reach into this chunk.
    pub landmark: Option<Landmark>,
}

pub fn grid(first: i32, last: i32) -> impl Iterator<Item = (i32, i32)> {
    (first..=last).flat_map(move |z| (first..=last).map(move |x| (x, z)))
}

/// The x and z of each corner that a chunk knows, in the order in which it keeps them.
pub(super) fn corner_places() -> impl Iterator<Item = (i32, i32)> {
    grid(-1, CHUNK_TILES + 1)
}

pub(super) fn corner_index(x: i32, z: i32) -> usize {
    ((z + 1) * CORNERS_A_SIDE + x + 1) as usize
}

/// The height of what shows over ground of this height: the ground, or else the water.
pub fn afloat(ground: f32, water: Option<f32>) -> f32 {
    water.map_or(ground, |water| ground.max(water))
}

impl Chunk {
    /// The bare ground that has these corners.
    pub(super) fn shape(corners: Vec<Corner>, water: Option<f32>) -> Self {
        let mut chunk = Self {
            corners,
            has_ground: true,
            water,
            points: Vec::new(),
            faces: Vec::new(),
            props: Vec::new(),
            landmark: None,
        };
        chunk.points = grid(0, CHUNK_TILES).map(|(x, z)| chunk.point(x, z)).collect();
        let tiles = grid(0, CHUNK_TILES - 1).flat_map(|(x, z)| chunk.split(x, z));
        chunk.faces = tiles.map(|corners| chunk.face(corners)).collect();
        chunk
    }

    /// The corner at `x` and `z`, each from -1 to one past [`CHUNK_TILES`].
    pub fn corner(&self, x: i32, z: i32) -> &Corner {
        &self.corners[corner_index(x, z)]
    }

    pub fn has_same_ground(&self, other: &Self) -> bool {
        (&self.corners, self.water) == (&other.corners, other.water)
    }

    pub fn nearest_corner(&self, place: Vector2<f32>) -> &Corner {
        self.corner(place.x.round() as i32, place.y.round() as i32)
    }

    pub fn faces_of(&self, x: i32, z: i32) -> &[Face] {
        &self.faces[2 * (z * CHUNK_TILES + x) as usize..][..2]
    }

    pub fn triangle(&self, face: &Face) -> [Vector3<f32>; 3] {
        face.corners.map(|index| self.points[index as usize])
    }

    /// The height and the kind of the ground at `place`, or at the nearest place in this chunk.
    pub fn ground_at(&self, place: Vector2<f32>) -> (f32, Footing) {
        let place = place.map(|metres| metres.clamp(0.0, CHUNK_TILES as f32));
        let around = [(0, 0)].into_iter().chain(grid(-1, 1)).flat_map(|(east, south)| {
            let [x, z] = [place.x as i32 + east, place.y as i32 + south]
                .map(|tile| tile.clamp(0, CHUNK_TILES - 1));
            self.faces_of(x, z)
        });
        let mut hits = around.filter_map(|face| {
            let [a, b, c] = self.triangle(face);
            let (first, second, to) = ((b - a).xz(), (c - a).xz(), place - a.xz());
            let [u, v] = [to.perp(&second), first.perp(&to)].map(|area| area / first.perp(&second));
            let height = a.y + (b.y - a.y) * u + (c.y - a.y) * v;
            (u.min(v).min(1.0 - u - v) > -1e-3).then_some((height, face.footing))
        });
        hits.next().expect("the faces cover the chunk")
    }

    /// The height of the ground at `place`, or of the water over it.
    pub fn surface_at(&self, place: Vector2<f32>) -> f32 {
        afloat(self.ground_at(place).0, self.water)
    }

    /// A corner beside a cliff leans towards it, so that the face is sheer and its edge not square.
    fn point(&self, x: i32, z: i32) -> Vector3<f32> {
        let own = self.corner(x, z);
        let drops = |east: i32, south: i32| {
            f32::from((self.corner(x + east, z + south).height - own.height).abs() > STEEPEST)
        };
        let towards = Vector2::new(drops(1, 0) - drops(-1, 0), drops(0, 1) - drops(0, -1));
        let pull = towards.cap_magnitude(1.0) * SHEER_PULL * own.roughness.sqrt();
        // On the chunk's edge it stays on that edge, which is where the ground's texture ends.
        let shifted =
            |tile: i32, by: f32| tile as f32 + if tile % CHUNK_TILES == 0 { 0.0 } else { by };
        Vector3::new(shifted(x, pull.x), own.height, shifted(z, pull.y))
    }

    /// Along the more level diagonal, so that a cliff can run across a tile.
    fn split(&self, x: i32, z: i32) -> [[u32; 3]; 2] {
        let row = CHUNK_TILES + 1;
        let [a, b, c, d] = [0, 1, row, row + 1].map(|shift| (z * row + x + shift) as u32);
        let rise =
            |from: u32, to: u32| (self.points[from as usize].y - self.points[to as usize].y).abs();
        if rise(a, d) < rise(b, c) { [[a, c, d], [a, d, b]] } else { [[a, c, b], [b, c, d]] }
    }

    fn face(&self, corners: [u32; 3]) -> Face {
        let [a, b, c] = corners.map(|index| self.points[index as usize]);
        let footing = Footing::of((a.y + b.y + c.y) / 3.0, (b - a).cross(&(c - a)), self.water);
        Face { corners, footing }
    }
}
