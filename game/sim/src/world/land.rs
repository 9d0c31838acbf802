//! Generates the endless land. A chunk depends only on the seed, the rules and the level's pads,
//! so it is the same on any thread and in whatever order the world is visited.

use super::{CHUNK_METRES, CHUNK_TILES, ChunkPos, Pad, seeded_rng};
use crate::content::{Content, PropId, Region, Scatter, TileId};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use fyrox_core::algebra::{Vector2, Vector3};
use rand::Rng;
use std::{collections::BTreeMap, f32::consts::TAU, sync::Arc};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The metres over which the land eases from a pad's level to its own.
const EASE_METRES: f32 = 12.0;
/// A chunk also knows one ring of its neighbours' corners, so that slopes and blends match at seams.
const CORNERS_A_SIDE: i32 = CHUNK_TILES + 3;

pub struct Land {
    seed: u64,
    content: Arc<Content>,
    pads: Vec<Pad>,
    hills: FastNoiseLite,
    tone: FastNoiseLite,
    fields: BTreeMap<String, FastNoiseLite>,
}

/// The ground where four tiles meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Corner {
    pub height: f32,
    pub tile: TileId,
    /// Large soft patches, from -1 for the darkest to 1 for the lightest.
    pub tone: f32,
}

/// One scattered plant, rock or log.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Depends only on the seed, the rule and the place, and also seeds the details of its look.
    pub id: u64,
    pub kind: PropId,
    /// Its foot, in metres from the chunk's corner.
    pub offset: Vector3<f32>,
    pub yaw: f32,
    pub scale: f32,
}

impl Prop {
    /// The level direction in which it lies.
    pub fn axis(&self) -> Vector3<f32> {
        Vector3::new(self.yaw.cos(), 0.0, self.yaw.sin())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    corners: Vec<Corner>,
    pub props: Vec<Prop>,
}

impl Chunk {
    /// The corner at `x` and `z`, each from -1 to one past [`CHUNK_TILES`].
    pub fn corner(&self, x: i32, z: i32) -> &Corner {
        &self.corners[((z + 1) * CORNERS_A_SIDE + x + 1) as usize]
    }

    /// The ground as points and triangles. Collision and drawing both use this one surface.
    pub fn surface(&self) -> (Vec<Vector3<f32>>, Vec<[u32; 3]>) {
        let points = grid(0, CHUNK_TILES)
            .map(|(x, z)| Vector3::new(x as f32, self.corner(x, z).height, z as f32));
        let row = CHUNK_TILES as u32 + 1;
        let triangles = grid(0, CHUNK_TILES - 1).flat_map(|(x, z)| {
            let first = z as u32 * row + x as u32;
            [[first, first + row, first + 1], [first + 1, first + row, first + row + 1]]
        });
        (points.collect(), triangles.collect())
    }

    /// The height of [`Self::surface`] over `point`.
    fn surface_height(&self, point: Vector2<f32>) -> f32 {
        let (x, z) = (point.x as i32, point.y as i32);
        let (u, v) = (point.x.fract(), point.y.fract());
        let height = |dx, dz| self.corner(x + dx, z + dz).height;
        let (pivot, u, v) =
            if u + v <= 1.0 { (height(0, 0), u, v) } else { (height(1, 1), 1.0 - v, 1.0 - u) };
        pivot + (height(1, 0) - pivot) * u + (height(0, 1) - pivot) * v
    }
}

fn grid(first: i32, last: i32) -> impl Iterator<Item = (i32, i32)> {
    (first..=last).flat_map(move |z| (first..=last).map(move |x| (x, z)))
}

impl Land {
    pub fn new(content: Arc<Content>, seed: u64, pads: Vec<Pad>) -> Self {
        let noise = |name: &str, size: f32| {
            let mut noise =
                FastNoiseLite::with_seed(xxh3_64_with_seed(name.as_bytes(), seed) as i32);
            noise.set_noise_type(Some(NoiseType::OpenSimplex2));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(2));
            noise.set_frequency(Some(1.0 / size));
            noise
        };
        let fields =
            content.land.fields.iter().map(|(name, size)| (name.clone(), noise(name, *size)));
        Self {
            seed,
            hills: noise("#hills", content.land.hill_size),
            tone: noise("#tone", 17.0),
            fields: fields.collect(),
            content,
            pads,
        }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Whether a level with this seed and these pads has exactly this land.
    pub fn matches(&self, seed: u64, pads: &[Pad]) -> bool {
        self.seed == seed && self.pads == pads
    }

    pub fn chunk(&self, at: ChunkPos) -> Chunk {
        let origin = at.corner_from(ChunkPos::default()).xz();
        let centre = origin.add_scalar(CHUNK_METRES / 2.0);
        let matters = |pad: &&Pad| {
            pad.distance(centre) < pad.open.max(pad.trodden) + EASE_METRES + CHUNK_METRES
        };
        let site =
            Site { land: self, at, origin, pads: self.pads.iter().filter(matters).collect() };

        let corners =
            grid(-1, CHUNK_TILES + 1).map(|(x, z)| site.corner(origin + Vector2::new(x, z).cast()));
        let mut chunk = Chunk { corners: corners.collect(), props: Vec::new() };
        let mut taken = Vec::new();
        for (index, rule) in self.content.land.scatter.iter().enumerate() {
            site.scatter(index as u64, rule, &mut chunk, &mut taken);
        }
        chunk
    }

    fn is_within(&self, region: &Region, point: Vector2<f32>) -> bool {
        region.iter().all(|(field, &[from, to])| {
            (from..=to).contains(&(self.fields[field].get_noise_2d(point.x, point.y) * 0.5 + 0.5))
        })
    }
}

/// The land at one chunk, with only the pads that can reach it.
struct Site<'a> {
    land: &'a Land,
    at: ChunkPos,
    origin: Vector2<f32>,
    pads: Vec<&'a Pad>,
}

impl Site<'_> {
    fn corner(&self, point: Vector2<f32>) -> Corner {
        let rules = &self.land.content.land;
        // The extra tile keeps every triangle that touches a pad level.
        let beyond_pads =
            self.pads.iter().map(|pad| (pad.distance(point) - pad.open - 1.5) / EASE_METRES);
        let wild = beyond_pads.fold(1.0, f32::min).max(0.0);
        let hills = self.land.hills.get_noise_2d(point.x, point.y) * rules.relief;

        let tile = if self.pads.iter().any(|pad| pad.distance(point) < pad.trodden) {
            &rules.trodden
        } else {
            let patch =
                rules.patches.iter().rfind(|patch| self.land.is_within(&patch.within, point));
            patch.map_or(&rules.ground, |patch| &patch.tile)
        };
        Corner {
            height: hills * wild * wild * (3.0 - 2.0 * wild),
            tile: tile.clone(),
            tone: self.land.tone.get_noise_2d(point.x, point.y),
        }
    }

    /// Tries one random place in each cell of a grid. `taken` holds the circles already blocked.
    fn scatter(
        &self,
        index: u64,
        rule: &Scatter,
        chunk: &mut Chunk,
        taken: &mut Vec<(Vector2<f32>, f32)>,
    ) {
        let def = &self.land.content.props[&rule.prop];
        let cells = (CHUNK_METRES / rule.spacing).round() as i32;
        let mut rng = seeded_rng(&[self.land.seed, index, self.at.x as u64, self.at.z as u64]);
        for (x, z) in grid(0, cells - 1) {
            // Drawn before any test, so that clearing one place never moves what stands in another.
            let (id, [roll, dx, dz, turn, size]): (u64, [f32; 5]) = rng.r#gen();
            let place = Vector2::new(x as f32 + 0.1 + 0.8 * dx, z as f32 + 0.1 + 0.8 * dz)
                * CHUNK_METRES
                / cells as f32;
            let scale = def.scale[0] + (def.scale[1] - def.scale[0]) * size;
            let radius =
                def.blocks.map_or(0.0, |blocks| (blocks.radius + blocks.length / 2.0) * scale);
            let is_cleared = |pad: &&Pad| {
                let open = if def.blocks.is_some() { pad.open + radius } else { 0.0 };
                pad.distance(self.origin + place) <= open + def.clearance
            };
            let stands = roll < rule.chance
                && rule
                    .on
                    .contains(&chunk.corner(place.x.round() as i32, place.y.round() as i32).tile)
                && self.land.is_within(&rule.within, self.origin + place)
                && !self.pads.iter().any(is_cleared)
                && taken.iter().all(|(other, reach)| (place - other).norm() > reach + radius);
            if !stands {
                continue;
            }
            if def.blocks.is_some() {
                taken.push((place, radius));
            }
            let offset = Vector3::new(place.x, chunk.surface_height(place), place.y);
            chunk.props.push(Prop { id, kind: rule.prop.clone(), offset, yaw: turn * TAU, scale });
        }
    }
}
