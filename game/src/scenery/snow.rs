//! Works out where snow settles first on a sprite, so that no artist draws a winter copy.

use image::RgbaImage;

/// Stores that order in each solid texel's alpha, from a half to one. Snow takes the lightest
/// texels first, since those are the ones that were drawn facing the sky.
pub fn rank(image: &mut RgbaImage) {
    let lightness =
        |texel: &image::Rgba<u8>| texel.0[..3].iter().map(|it| u32::from(*it)).sum::<u32>();
    let mut all: Vec<_> = image.pixels().filter(|texel| texel[3] >= 128).map(lightness).collect();
    all.sort_unstable();
    for texel in image.pixels_mut().filter(|texel| texel[3] >= 128) {
        let own = lightness(texel);
        let middle =
            (all.partition_point(|it| *it < own) + all.partition_point(|it| *it <= own)) / 2;
        texel[3] = 254 - (125 * middle / all.len()) as u8;
    }
}
