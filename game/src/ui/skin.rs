//! The images, font and colours that the UI is painted with.

use super::{Area, Point, miniature::miniature};
use crate::atlas::{Atlas, read_images};
use fyrox::{
    core::color::Color,
    material::{
        Material, MaterialResource,
        shader::{Shader, ShaderResource},
    },
};
use rummage_sim::content::{AssetPath, Content, Problem, Problems, Source};
use serde::Deserialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};
use strum::{AsRefStr, EnumIter, IntoEnumIterator};

pub const CARD: &str = "ui/skin/card.png";
pub const CLOSE: &str = "ui/skin/close.png";
pub const LOCK: &str = "ui/skin/lock.png";
pub const TICK: &str = "ui/skin/tick.png";
pub const CROSS: &str = "ui/skin/cross.png";
pub const WORN: &str = "ui/skin/worn.png";
pub const FILL: &str = "ui/skin/fill.png";

/// The small pictures of the HUD and the map.
const MARKS: [&str; 16] = [
    "health", "food", "water", "warmth", "rest", "rising", "falling", "sun", "moon", "alert",
    "you", "home", "place", "goal", "grave", "exit",
];
/// A sheet of the Latin-1 characters from the space on, in rows of 16 cells.
const FONT: &str = "ui/font.png";
const FONT_CELLS: Point = Point::new(16, 14);
const SPACE_WIDTH: i32 = 2;

/// A colour of text, as `data/palette.toml` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Ink {
    Plain,
    Faint,
    Accent,
    Good,
    Bad,
    Shadow,
}

#[derive(Debug)]
pub struct Skin {
    pub atlas: Atlas,
    pub material: MaterialResource,
    /// The part of the atlas that each character covers.
    glyphs: BTreeMap<char, Area>,
    pub line_height: i32,
    inks: BTreeMap<Ink, Color>,
}

impl Skin {
    pub fn load(data: &Path, content: &Content) -> Result<Self, Problems> {
        let inks = read_inks(data)?;
        let items = content.items.values().flat_map(|item| item.images()).map(|(_, path)| path);
        let buttons = content.actions.values().filter_map(|action| action.button.as_ref());
        let named = items.chain(buttons).map(AssetPath::as_ref);
        let marks = MARKS.map(mark_path).into_iter().filter(|path| data.join(path).exists());
        let marks = Vec::from_iter(marks);
        let named = named.chain(marks.iter().map(String::as_str));
        let mut images =
            read_images(data, named.chain([FONT, CARD, CLOSE, LOCK, TICK, CROSS, WORN, FILL]))?;
        let icons = content.items.values().flat_map(|item| item.icons()).map(|(_, path)| path);
        for icon in BTreeSet::from_iter(icons) {
            let small = miniature(&images[icon.as_ref()], inks[&Ink::Shadow]);
            images.insert(miniature_name(icon), small);
        }
        let atlas = Atlas::of(data, images)?;
        let sheet = atlas.place(FONT);
        let cell = sheet.size.component_div(&FONT_CELLS);
        let glyphs = (' '..='ÿ').zip(0..).filter_map(|(character, index)| {
            let corner = sheet.position
                + Point::new(index % FONT_CELLS.x, index / FONT_CELLS.x).component_mul(&cell);
            let last_inked = (0..cell.x)
                .rfind(|x| (0..cell.y).any(|y| atlas.is_opaque(corner + Point::new(*x, y))));
            let width =
                last_inked.map(|x| x + 1).or(character.is_whitespace().then_some(SPACE_WIDTH))?;
            Some((character, Area::new(corner.x, corner.y, width, cell.y)))
        });
        Ok(Self {
            glyphs: glyphs.collect(),
            line_height: cell.y,
            inks,
            material: read_material(data)?,
            atlas,
        })
    }

    /// Where the half-size copy of an item's icon lies in the atlas.
    pub fn miniature(&self, icon: &AssetPath) -> Area {
        self.atlas.place(miniature_name(icon))
    }

    pub fn mark(&self, name: &str) -> Option<Area> {
        self.atlas.find(&mark_path(name))
    }

    pub fn colour(&self, ink: Ink) -> Color {
        self.inks[&ink]
    }

    /// Each character's glyph. One that the font lacks shows as its plain twin or a question mark.
    pub(super) fn glyphs(&self, text: &str) -> impl Iterator<Item = Area> {
        let plain = |character| match character {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '–' | '—' => '-',
            _ => '?',
        };
        text.chars().filter_map(move |character| {
            self.glyphs.get(&character).or_else(|| self.glyphs.get(&plain(character))).copied()
        })
    }

    /// As much of the start of `text` as is at most `width` wide.
    pub fn fitting<'a>(&self, text: &'a str, width: i32) -> &'a str {
        let mut used = 0;
        let overflow = text.char_indices().find(|(_, letter)| {
            used += self.width_of(letter.encode_utf8(&mut [0; 4]));
            used > width
        });
        &text[..overflow.map_or(text.len(), |(at, _)| at)]
    }

    pub fn width_of(&self, text: &str) -> i32 {
        self.glyphs(text).map(|glyph| glyph.w() + 1).sum()
    }
}

fn mark_path(name: &str) -> String {
    format!("ui/marks/{name}.png")
}

/// No file can have it, since an asset's path has no colon.
fn miniature_name(icon: &AssetPath) -> String {
    format!("small:{}", icon.as_ref())
}

fn read_material(data: &Path) -> Result<MaterialResource, Problem> {
    let path = data.join("shaders/panel.ron");
    let text = fs::read_to_string(&path).map_err(|error| Problem::in_file(&path, error))?;
    let shader = Shader::from_string(&text).map_err(|error| Problem::in_file(&path, error))?;
    Ok(MaterialResource::new_embedded(Material::from_shader(ShaderResource::new_embedded(shader))))
}

fn read_inks(data: &Path) -> Result<BTreeMap<Ink, Color>, Problem> {
    #[derive(Deserialize)]
    struct Palette {
        ink: BTreeMap<String, String>,
    }
    let source = Source::read(data.join("palette.toml"))?;
    let palette: Palette = source.parse()?;
    let read = |ink: Ink| {
        let key = format!("ink.{}", ink.as_ref());
        let digits = palette
            .ink
            .get(ink.as_ref())
            .map(|hex| hex.trim_start_matches('#'))
            .filter(|hex| hex.len() == 6);
        let number = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let [_, r, g, b] = number
            .ok_or_else(|| {
                source.problem(&key, format!("`{key}` must be a colour such as \"e8eeee\""))
            })?
            .to_be_bytes();
        Ok((ink, Color::opaque(r, g, b)))
    };
    Ink::iter().map(read).collect()
}
