//! Half-size copies of icons, for things on the ground and for lists.

use fyrox::core::color::Color;
use image::{Rgba, RgbaImage};

/// Averaging would blur the palette, so each pixel is one of the four that it stands for. The
/// icon's own outline is lost that way, and is drawn again.
pub fn miniature(icon: &RgbaImage, outline: Color) -> RgbaImage {
    let brightness =
        |pixel: &Rgba<u8>| pixel.0[..3].iter().map(|level| u32::from(*level)).sum::<u32>();
    let shrunk = |x: i64, y: i64| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(|(right, down)| {
            icon.get_pixel_checked(
                (2 * x + right).try_into().ok()?,
                (2 * y + down).try_into().ok()?,
            )
        });
        let mut opaque: Vec<_> = block.copied().filter(|pixel| pixel[3] >= 128).collect();
        opaque.sort_by_key(brightness);
        // With fewer, the block is mostly the old outline's outer edge.
        opaque.get(2).copied()
    };
    RgbaImage::from_fn(icon.width().div_ceil(2) + 2, icon.height().div_ceil(2) + 2, |x, y| {
        let (x, y) = (i64::from(x) - 1, i64::from(y) - 1);
        let is_edge = || {
            [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .iter()
                .any(|(right, down)| shrunk(x + right, y + down).is_some())
        };
        shrunk(x, y)
            .unwrap_or_else(|| Rgba([outline.r, outline.g, outline.b, 255 * u8::from(is_edge())]))
    })
}
