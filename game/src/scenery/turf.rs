//! The colour of a mesh terrain under a tuft of grass, as `terrain.frag` blends it.

use super::{SceneryArt, TEXELS_PER_METRE, tiles::LAND};
use fyrox::core::algebra::{Vector2, Vector3};
use rummage_sim::world::Foothold;

/// About this much of the light on sunlit ground comes from the sky, which the bake dims.
const FROM_THE_SKY: f32 = 0.45;
/// When snow settles on it, as a tile's alpha gives that.
const SETTLES: u8 = LAND + 46;

pub fn colour(art: &SceneryArt, root: &Foothold) -> [u8; 4] {
    let cover = &root.ground.cover;
    let paints: [Vector3<f32>; 3] = cover.layers.each_ref().map(|layer| {
        let Some(image) = art.tile(&layer.tile) else { return Vector3::repeat(255.0) };
        let size = Vector2::new(image.width(), image.height()).cast::<f32>();
        let texel = root.spot.point.xz().component_mul(&layer.tiling) * TEXELS_PER_METRE
            + layer.offset.component_mul(&size);
        let texel = texel.zip_map(&size, |at, side| (at.floor() as i64).rem_euclid(side as i64));
        Vector3::from_fn(|channel, _| image[(texel.x as u32, texel.y as u32)][channel].into())
    });
    let grain = Vector3::from(paints.map(|paint| (paint.y / 255.0 * 14.0).fract() - 0.5));
    let heights = root.weights().component_mul(&(grain * cover.sharpness).add_scalar(1.0));
    let shares = heights.map(|it| (it - heights.max() * cover.sharpness * 0.98).max(0.0));
    let mixed: Vector3<f32> = paints.iter().zip(&shares).map(|(paint, it)| paint * *it).sum();
    let lit = mixed / shares.sum() * (1.0 - FROM_THE_SKY * (1.0 - root.sky()));
    lit.map(|channel| channel.round() as u8).push(SETTLES).into()
}
