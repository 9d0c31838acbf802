//! Icons at the size of a line, and thumbnails of any image.

use super::{Studio, View};
use crate::{
    level::prop_portrait,
    view::{LINE, image, nothing, picture},
};
use fyrox::{fxhash::FxHashMap, resource::texture::TextureResource};
use image::{RgbaImage, imageops};
use rummage::{
    Assets,
    atlas::{pixel_texture, read_images},
    ui::{Picture, Point},
};
use rummage_sim::content::{AssetPath, PropId};
use std::{cell::RefCell, path::Path};

const SIDE: i32 = LINE as i32 - 2;

/// Those that have been in view, by their paths.
pub type Thumbnails = RefCell<FxHashMap<String, Option<TextureResource>>>;

/// The image at `path` in the data folder, in the middle of a square.
pub fn thumbnail(data: &Path, path: &str) -> Option<TextureResource> {
    let image = read_images(data, [path]).ok()?.remove(path)?;
    let side = image.width().max(image.height()) + 2;
    let mut square = RgbaImage::new(side, side);
    let [x, y] = [image.width(), image.height()].map(|own| i64::from((side - own) / 2));
    imageops::replace(&mut square, &image, x, y);
    Some(pixel_texture(square))
}

impl Studio {
    /// An icon of the content, or as much space.
    pub(super) fn icon(&self, icon: Option<&AssetPath>) -> View {
        let Some((assets, icon)) = self.assets().zip(icon) else { return nothing().sized(LINE) };
        let place = assets.skin.atlas.place(icon);
        let side = place.size.max().max(SIDE);
        let mut square = Picture::new(Point::repeat(side));
        square.icon(place, (square.size - place.size) / 2, 0);
        picture(square, &assets.skin, SIDE as f32 / side as f32, String::new()).sized(LINE)
    }

    /// Any image of the data folder.
    pub(super) fn thumbnail(&self, path: &str) -> Option<TextureResource> {
        let load =
            || thumbnail(self.project.data(), AssetPath::try_from(path.to_owned()).ok()?.as_ref());
        self.thumbnails.borrow_mut().entry(path.into()).or_insert_with(load).clone()
    }

    pub(super) fn prop_thumbnail(&self, id: &PropId) -> Option<TextureResource> {
        let Assets { content, scenery, .. } = self.assets()?;
        let draw = || Some(prop_portrait(content.props.get(id)?, scenery));
        // No path has a colon.
        self.thumbnails.borrow_mut().entry(format!("prop:{id}")).or_insert_with(draw).clone()
    }

    pub(super) fn image(&self, path: &str) -> View {
        self.thumbnail(path).map_or_else(nothing, |texture| image(Some(texture))).sized(LINE)
    }
}
