//! The things that lie in one chunk, as small pictures that face the camera.
//!
//! The top of each heap shows, and the rest shows as that is cleared away.

use super::{
    Batch, TEXELS_PER_METRE,
    mesh::{MeshBuilder, PLAIN, Vertex},
};
use crate::{
    stream::Subject,
    ui::{Area, Skin},
};
use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rummage_sim::{
    items::ItemKey,
    world::{ChunkPos, afloat},
};
use std::{f32::consts::SQRT_2, sync::Arc};

const MOST_IN_A_HEAP: usize = 48;
/// Each is lifted, and slid down the picture by this many texels to where it was. That brings it
/// nearer the camera, in front of the grass around it.
const LIFT_TEXELS: f32 = 5.0;

pub struct Litter {
    /// Each heap from its top, since of two in the same place the earlier hides the later.
    pub things: Vec<Lying>,
    /// One part for each of `things`.
    pub batch: Arc<Batch>,
    /// The foot of each that gives light, and how many metres it lights.
    pub lights: Vec<(Vector3<f32>, f32)>,
    revision: u64,
    skin: Arc<Skin>,
}

/// In metres from the chunk's corner.
pub struct Lying {
    pub key: ItemKey,
    pub foot: Vector3<f32>,
    /// What a click must hit.
    pub bounds: AxisAlignedBoundingBox,
    pub has_model: bool,
}

impl Litter {
    /// `None` if nothing lies there.
    pub fn gather(Subject { game, assets }: &Subject, at: ChunkPos) -> Option<Self> {
        let (items, level, skin) = (game.items(), game.level().id, assets.skin.clone());
        let revision = items.ground_revision(level, at)?;
        let (mut mesh, mut lights) = (MeshBuilder::new(&skin.atlas), Vec::new());
        let water = game.land().water_at(at);
        let tops =
            items.ground_in(level, at).flat_map(|heap| heap.iter().rev().take(MOST_IN_A_HEAP));
        let things = tops.filter_map(|key| {
            let (mut foot, image) = (items.position(key)?.offset, skin.miniature(items.icon(key)));
            foot.y = afloat(foot.y, water);
            // A fire throws its own, which flickers.
            lights.extend(
                items[key].light().filter(|_| !items[key].burns()).map(|radius| (foot, radius)),
            );
            mesh.part(false, |mesh| add_picture(mesh, foot, image));
            let size = image.size.cast::<f32>() / TEXELS_PER_METRE;
            // Furniture is larger than its icon.
            let size =
                if game.is_immovable(key) { size.sup(&Vector2::new(1.8, 0.7)) } else { size };
            let half = Vector3::new(size.x, 0.0, size.x) * 0.35;
            let bounds = AxisAlignedBoundingBox::from_min_max(
                foot - half,
                foot + half + Vector3::y() * size.y,
            );
            Some(Lying { key, foot, bounds, has_model: items[key].model().is_some() })
        });
        Some(Self { things: things.collect(), batch: mesh.finish().into(), lights, revision, skin })
    }

    /// Whether [`Self::gather`] would now give something other than `gathered`.
    pub fn is_stale(
        gathered: Option<&Self>,
        Subject { game, assets }: &Subject,
        at: ChunkPos,
    ) -> bool {
        gathered.map(|litter| litter.revision) != game.items().ground_revision(game.level().id, at)
            || gathered.is_some_and(|litter| !Arc::ptr_eq(&litter.skin, &assets.skin))
    }
}

fn add_picture(mesh: &mut MeshBuilder, foot: Vector3<f32>, image: Area) {
    let anchor = foot + Vector3::y() * LIFT_TEXELS * SQRT_2 / TEXELS_PER_METRE;
    let vertex = Vertex::still(anchor, Vector3::y(), anchor.y, PLAIN, false);
    mesh.picture(vertex, image, Vector2::new((image.w() / 2) as f32, LIFT_TEXELS + 2.0));
}
