//! A terrain's triangles, as a tree of patches that gives culling and levels of detail.
//!
//! A patch is a simpler copy of its two children that has every edge of their outline. So any
//! patches that cover the terrain once meet without a crack.

use bytemuck::{Pod, Zeroable};
use fyrox_core::math::aabb::AxisAlignedBoundingBox;
use std::{fmt, ops::Range};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct TerrainVertex {
    pub position: [f32; 3],
    pub lightmap: [f32; 2],
    /// Each from 0 for -1 to 255 for 1. The last is unused.
    pub normal: [u8; 4],
    /// The file's red, green and blue, which add up to at most 255. Alpha is 0 if it has none.
    pub colour: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// How far it may lie from the finest triangles.
    pub error: f32,
    /// Both a start and an end. Each vertex belongs to one patch without children.
    pub triangles: [u32; 2],
    pub vertices: [u32; 2],
    /// Both come after it in the list, or are 0.
    pub children: [u32; 2],
}

#[derive(Clone, Default)]
pub struct TerrainMesh {
    pub vertices: Vec<TerrainVertex>,
    /// Anticlockwise from outside. The first `finest` are those of the patches without children.
    pub triangles: Vec<[u32; 3]>,
    pub finest: usize,
    /// The first covers the whole terrain.
    pub patches: Vec<Patch>,
    pub lightmap_size: [u32; 2],
    /// Differs between any two shapes.
    pub stamp: u64,
    /// What the importer needs to make it again.
    pub origin: serde_json::Value,
}

impl fmt::Debug for TerrainMesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a terrain of {} triangles", self.finest)
    }
}

impl TerrainVertex {
    pub fn pack_normal(normal: [f32; 3]) -> [u8; 4] {
        let [x, y, z] = normal.map(|part| (part * 127.5 + 128.0) as u8);
        [x, y, z, 0]
    }

    pub fn unpack_normal(&self) -> [f32; 3] {
        [0, 1, 2].map(|axis| f32::from(self.normal[axis]) / 127.5 - 1.0)
    }
}

fn range([start, end]: [u32; 2]) -> Range<usize> {
    start as usize..end as usize
}

impl Patch {
    pub fn bounds(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::from_min_max(self.min.into(), self.max.into())
    }

    pub fn triangles(&self) -> Range<usize> {
        range(self.triangles)
    }

    pub fn vertices(&self) -> Range<usize> {
        range(self.vertices)
    }

    pub fn is_leaf(&self) -> bool {
        self.children == [0, 0]
    }
}

impl TerrainMesh {
    /// The largest patches that are fine enough, among those that matter.
    pub fn choose(
        &self,
        matters: impl Fn(&Patch) -> bool,
        is_fine_enough: impl Fn(&Patch) -> bool,
    ) -> Vec<&Patch> {
        let (mut waiting, mut chosen) = (Vec::from_iter(self.patches.first()), Vec::new());
        while let Some(patch) = waiting.pop() {
            if !matters(patch) {
                continue;
            }
            if patch.is_leaf() || is_fine_enough(patch) {
                chosen.push(patch);
            } else {
                waiting.extend(patch.children.map(|child| &self.patches[child as usize]));
            }
        }
        chosen
    }
}
