//! The `.terrain` file: a line that names the format, a line of JSON, the vertices, triangles and
//! patches as they lie in memory, and a hash of all that.

use super::{Patch, TerrainMesh, TerrainVertex};
use bytemuck::{Pod, cast_slice, pod_collect_to_vec};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

pub const TERRAIN_EXTENSION: &str = "terrain";
const FORMAT: &[u8] = b"Rummage terrain 1\n";

#[derive(Serialize, Deserialize)]
struct Header {
    vertices: usize,
    triangles: usize,
    finest: usize,
    patches: usize,
    lightmap_size: [u32; 2],
    origin: serde_json::Value,
}

fn take<T: Pod>(bytes: &mut &[u8], count: usize) -> Option<Vec<T>> {
    bytes.split_off(..count.checked_mul(size_of::<T>())?).map(pod_collect_to_vec)
}

impl TerrainMesh {
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header {
            vertices: self.vertices.len(),
            triangles: self.triangles.len(),
            finest: self.finest,
            patches: self.patches.len(),
            lightmap_size: self.lightmap_size,
            origin: self.origin.clone(),
        };
        let header = serde_json::to_vec(&header).expect("it is all numbers and JSON");
        let (vertices, triangles) = (cast_slice(&self.vertices), cast_slice(&self.triangles));
        let mut bytes =
            [FORMAT, &header, b"\n", vertices, triangles, cast_slice(&self.patches)].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        if !bytes.starts_with(FORMAT) {
            return Err("is not a terrain that this version of Rummage imported");
        }
        Self::decode(bytes).filter(Self::is_sound).ok_or("is damaged; import it again")
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (whole, hash) = bytes.split_last_chunk()?;
        let body = whole.get(FORMAT.len()..).filter(|_| xxh3_64(whole).to_le_bytes() == *hash)?;
        let (header, mut arrays) = body.split_at(body.iter().position(|byte| *byte == b'\n')? + 1);
        let Header { vertices, triangles, finest, patches, lightmap_size, origin } =
            serde_json::from_slice(header).ok()?;
        Some(Self {
            stamp: xxh3_64(arrays),
            vertices: take::<TerrainVertex>(&mut arrays, vertices)?,
            triangles: take(&mut arrays, triangles)?,
            patches: take::<Patch>(&mut arrays, patches)?,
            finest,
            lightmap_size,
            origin,
        })
    }

    fn is_sound(&self) -> bool {
        let is_whole = |(index, patch): (usize, &Patch)| {
            let follows =
                |child: &u32| (index + 1..self.patches.len()).contains(&(*child as usize));
            self.triangles.get(patch.triangles()).is_some()
                && self.vertices.get(patch.vertices()).is_some()
                && (patch.is_leaf() || patch.children.iter().all(follows))
        };
        (1..=self.triangles.len()).contains(&self.finest)
            && !self.patches.is_empty()
            && self.patches.iter().enumerate().all(is_whole)
            && self.triangles.as_flattened().iter().all(|it| (*it as usize) < self.vertices.len())
    }
}
