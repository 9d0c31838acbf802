//! Packs the small images that designers name into one texture, so that a chunk's scenery or a
//! whole window is one draw call.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector2, math::Rect, rectpack::RectPacker, uuid::Uuid},
    resource::texture::{
        TextureKind, TextureMagnificationFilter, TextureMinificationFilter, TexturePixelKind,
        TextureResource, TextureResourceExtension,
    },
};
use image::{ImageReader, Limits, RgbaImage, imageops};
use rummage_sim::content::{Problem, Problems};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

const MAX_IMAGE_SIDE: u32 = 1024;
const ATLAS_SIDES: [u32; 5] = [256, 512, 1024, 2048, 4096];

#[derive(Debug)]
pub struct Atlas {
    pub texture: TextureResource,
    pixels: RgbaImage,
    places: BTreeMap<String, Rect<i32>>,
}

impl Atlas {
    /// Packs images that came from the data folder `data`, each under its name.
    pub fn of(data: &Path, images: BTreeMap<String, RgbaImage>) -> Result<Self, Problems> {
        let mut images = Vec::from_iter(images);
        images.sort_by_key(|(_, image)| Reverse(image.height()));
        let packed = ATLAS_SIDES.into_iter().find_map(|side| {
            let mut packer = RectPacker::new(side, side);
            // The clear texel around each image keeps its neighbours from bleeding in.
            let places = images
                .iter()
                .map(|(_, image)| packer.find_free(image.width() + 2, image.height() + 2));
            Some((side, places.collect::<Option<Vec<_>>>()?))
        });
        let (side, slots) = packed.ok_or_else(|| {
            Problem::in_file(data, "its images do not fit in an atlas of 4096 by 4096")
        })?;

        let mut pixels = RgbaImage::new(side, side);
        let mut places = BTreeMap::new();
        for ((path, image), slot) in images.into_iter().zip(slots) {
            let place = Rect::new(
                slot.x() as i32 + 1,
                slot.y() as i32 + 1,
                image.width() as i32,
                image.height() as i32,
            );
            imageops::replace(&mut pixels, &image, place.x().into(), place.y().into());
            places.insert(path, place);
        }
        Ok(Self { texture: pixel_texture(pixels.clone()), pixels, places })
    }

    /// Where the image at `path`, which must be one that was packed, lies in the texture.
    pub fn place(&self, path: impl AsRef<str>) -> Rect<i32> {
        self.places[path.as_ref()]
    }

    pub fn find(&self, path: &str) -> Option<Rect<i32>> {
        self.places.get(path).copied()
    }

    pub fn uv(&self, texel: Vector2<f32>) -> Vector2<f32> {
        texel / self.pixels.width() as f32
    }

    pub fn is_opaque(&self, texel: Vector2<i32>) -> bool {
        self.pixels
            .get_pixel_checked(texel.x as u32, texel.y as u32)
            .is_some_and(|pixel| pixel[3] >= 128)
    }
}

/// Decodes each of `paths` once, or reports all that cannot be.
pub fn read_images<'a>(
    data: &Path,
    paths: impl IntoIterator<Item = &'a str>,
) -> Result<BTreeMap<String, RgbaImage>, Problems> {
    let (mut images, mut problems) = (BTreeMap::new(), Vec::new());
    for path in BTreeSet::from_iter(paths) {
        let file = data.join(path);
        match read_image(&file) {
            Ok(image) => drop(images.insert(path.to_owned(), image)),
            Err(error) => {
                let cause = format!(
                    "must be a PNG of at most {MAX_IMAGE_SIDE} by {MAX_IMAGE_SIDE}: {error}"
                );
                problems.push(Problem::in_file(file, cause));
            }
        }
    }
    if problems.is_empty() { Ok(images) } else { Err(Problems(problems)) }
}

fn read_image(file: &Path) -> image::ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_IMAGE_SIDE), Some(MAX_IMAGE_SIDE));
    let mut reader = ImageReader::open(file)?;
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}

/// A texture whose texels stay square and sharp.
pub fn pixel_texture(image: RgbaImage) -> TextureResource {
    let kind = TextureKind::Rectangle { width: image.width(), height: image.height() };
    let texture = TextureResource::from_bytes(
        Uuid::new_v4(),
        kind,
        TexturePixelKind::RGBA8,
        image.into_raw(),
        ResourceKind::Embedded,
    )
    .expect("an image's bytes match its size");
    let mut data = texture.data_ref();
    data.set_minification_filter(TextureMinificationFilter::Nearest);
    data.set_magnification_filter(TextureMagnificationFilter::Nearest);
    // The engine's default of 16 takes software OpenGL a second a frame, whatever the filter.
    data.set_anisotropy_level(1.0);
    drop(data);
    texture
}
