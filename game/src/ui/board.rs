//! A screen of choices, such as the title screen or the list of saves. It takes all input while it
//! shows, from the pointer and the keys alike.

use super::{
    Area, Card, Field, Ink, Picture, Point, Row, Skin, card::PADDING, covers, skin::CARD, title,
};
use fyrox::{
    event::KeyEvent,
    keyboard::{Key, NamedKey},
    resource::texture::TextureResource,
};
use rummage_sim::save::THUMBNAIL_SIZE;

const MARGIN: i32 = 5;
/// Lines beyond this height are reached by scrolling.
const TALLEST_LIST: i32 = 276;
/// At the usual scale of two, each of a thumbnail's pixels is one of the window's.
const PHOTO: Point = Point::new(THUMBNAIL_SIZE[0] as i32 / 2, THUMBNAIL_SIZE[1] as i32 / 2);
const LOGO_SCALE: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    /// Large, over a board that stands aside from the view and cannot be closed.
    Logo(&'static str),
    Bar(&'static str),
}

pub struct Line<A> {
    /// That of its panel in a scene, and what it is set to.
    pub name: &'static str,
    pub value: String,
    pub label: String,
    pub action: A,
    pub details: Vec<Row>,
    /// The outer `Some` leaves room for one.
    pub photo: Option<Option<TextureResource>>,
    /// A button at its end, which the Delete key presses too.
    pub removal: Option<A>,
}

impl<A> Line<A> {
    pub fn new(label: impl ToString, action: A) -> Self {
        let (label, value, details) = (label.to_string(), String::new(), Vec::new());
        Self { name: "", value, label, action, details, photo: None, removal: None }
    }

    /// `label` is for when there is no scene. A `{}` in it stands for the value.
    pub fn named(name: &'static str, label: &str, value: impl ToString, action: A) -> Self {
        let value = value.to_string();
        let plain = Self::new(label.replace("{}", &value), action);
        Self { name, value, ..plain }
    }
}

pub struct Board<A> {
    pub heading: Heading,
    /// The scene that lays it out, and what that calls it.
    pub scene: Option<&'static str>,
    pub(super) title: Option<String>,
    pub width: i32,
    pub text: Vec<Row>,
    pub field: Option<Field>,
    pub lines: Vec<Line<A>>,
    /// The line that Enter chooses.
    pub focus: usize,
    pub first_shown: usize,
    pointer: Point,
}

/// What an input asks for.
pub enum Answer<A> {
    Back,
    Chose(A),
}

/// Where the parts of a board lie, from its own corner.
#[derive(Default)]
pub struct Layout {
    /// That corner on the screen.
    pub corner: Point,
    pub(super) size: Point,
    pub(super) text: Card,
    pub(super) field: Area,
    pub(super) close: Option<Area>,
    /// Each by its index, with its button.
    pub lines: Vec<(usize, Area, Option<Area>)>,
}

const REMOVAL: &str = "Delete";

impl<A: Clone> Board<A> {
    pub fn new(heading: Heading, width: i32, lines: Vec<Line<A>>) -> Self {
        let (text, pointer) = (Vec::new(), Point::repeat(-1));
        Self {
            heading,
            scene: None,
            title: None,
            width,
            text,
            field: None,
            lines,
            focus: 0,
            first_shown: 0,
            pointer,
        }
    }

    pub fn layout(&self, skin: &Skin, screen: Point) -> Layout {
        let text = Card::wrapped(skin, self.text.clone(), self.width);
        let (inner, bar) = (self.width - 2 * MARGIN, title::height(skin));
        let mut y = self.heading_height(skin) + text.size(skin).y + MARGIN;
        let field = Area::new(MARGIN, y, inner, bar);
        y += if self.field.is_some() { bar + MARGIN } else { 0 };

        let (top, mut lines) = (y, Vec::new());
        for (index, line) in self.lines.iter().enumerate().skip(self.first_shown) {
            let rows = bar + line.details.len() as i32 * skin.line_height;
            let height = if line.photo.is_some() { PHOTO.y + 2 * PADDING.y } else { rows };
            if y + height - top > TALLEST_LIST {
                break;
            }
            let wide = skin.width_of(REMOVAL) + 2 * PADDING.x;
            let button = Area::new(inner - wide, y + height - bar - PADDING.y, wide, bar);
            lines.push((
                index,
                Area::new(MARGIN, y, inner, height),
                line.removal.as_ref().map(|_| button),
            ));
            y += height;
        }
        y += if lines.len() < self.lines.len() { bar } else { MARGIN };

        let size = Point::new(self.width, y);
        let centred = (screen - size) / 2;
        let x = if let Heading::Logo(_) = self.heading { screen.x / 16 } else { centred.x };
        let close =
            matches!(self.heading, Heading::Bar(_)).then(|| title::close_button(skin, size));
        Layout { corner: Point::new(x, centred.y.max(0)), size, text, field, close, lines }
    }

    pub(super) fn heading_height(&self, skin: &Skin) -> i32 {
        match self.heading {
            Heading::Logo(_) => (skin.line_height + 2) * LOGO_SCALE,
            Heading::Bar(_) => title::height(skin),
        }
    }

    pub fn point_at(&mut self, layout: &Layout, pointer: Point) {
        self.pointer = pointer - layout.corner;
        let under = layout.lines.iter().find(|(_, area, _)| covers(*area, self.pointer));
        self.focus = under.map_or(self.focus, |(index, ..)| *index);
    }

    pub fn click(&self, layout: &Layout) -> Option<Answer<A>> {
        if self.is_on_close(layout) {
            return Some(Answer::Back);
        }
        let (index, _, button) =
            layout.lines.iter().find(|(_, area, _)| covers(*area, self.pointer))?;
        let line = &self.lines[*index];
        let is_on_button = button.is_some_and(|button| covers(button, self.pointer));
        Some(Answer::Chose(
            line.removal.clone().filter(|_| is_on_button).unwrap_or(line.action.clone()),
        ))
    }

    fn is_on_close(&self, layout: &Layout) -> bool {
        layout.close.is_some_and(|button| covers(button, self.pointer))
    }

    pub fn press(&mut self, layout: &Layout, key: &KeyEvent) -> Option<Answer<A>> {
        use NamedKey::*;
        let line = self.lines.get(self.focus);
        match (&key.logical_key, &mut self.field) {
            // A key that is held must not answer the next board too.
            (Key::Named(Escape), _) if !key.repeat => return Some(Answer::Back),
            (Key::Named(Enter), _) if !key.repeat => {
                return Some(Answer::Chose(line?.action.clone()));
            }
            (Key::Named(ArrowUp), _) => self.step(layout, -1),
            (Key::Named(ArrowDown), _) => self.step(layout, 1),
            (_, Some(field)) => field.edit(key),
            (Key::Named(Delete), _) if !key.repeat => {
                return line?.removal.clone().map(Answer::Chose);
            }
            _ => {}
        }
        None
    }

    fn step(&mut self, layout: &Layout, by: isize) {
        self.focus =
            (self.focus as isize + by).rem_euclid(self.lines.len().max(1) as isize) as usize;
        let earliest = (self.focus + 1).saturating_sub(layout.lines.len().max(1));
        self.first_shown = self.first_shown.clamp(earliest, self.focus);
    }

    pub fn scroll(&mut self, layout: &Layout, by: isize) {
        let shown = layout.lines.len();
        self.first_shown = self.first_shown.saturating_add_signed(by).min(self.lines.len() - shown);
        self.focus = self.focus.clamp(self.first_shown, self.first_shown + shown.saturating_sub(1));
    }

    pub fn paint(&self, skin: &Skin, layout: &Layout) -> Picture {
        let (mut picture, top) = (Picture::new(layout.size), self.heading_height(skin));
        let body = Area { position: Point::y() * top, size: layout.size - Point::y() * top };
        picture.frame(skin.atlas.place(CARD), body);
        self.paint_heading(&mut picture, skin, layout);
        layout.text.write(&mut picture, skin, body.position + Point::y() * 2);
        if let Some(field) = &self.field {
            picture.border(skin, layout.field, skin.colour(Ink::Faint));
            let room = layout.field.w() - 2 * PADDING.x;
            field.paint_onto(&mut picture, skin, layout.field.position + PADDING, room);
        }
        for (index, area, button) in &layout.lines {
            self.paint_line(&mut picture, skin, *index, *area);
            if let Some(button) = *button {
                let ink = if covers(button, self.pointer) { Ink::Bad } else { Ink::Faint };
                picture.border(skin, button, skin.colour(ink));
                picture.text(skin, REMOVAL, button.position + PADDING, ink);
            }
        }
        if layout.lines.len() < self.lines.len() {
            let (first, count) = (self.first_shown, self.lines.len());
            let text = format!(
                "{} to {} of {count}. The wheel scrolls",
                first + 1,
                first + layout.lines.len()
            );
            let at = Point::new(MARGIN, layout.size.y - title::height(skin)) + PADDING;
            picture.text(skin, &text, at, Ink::Faint);
        }
        picture
    }

    pub(super) fn paint_heading(&self, picture: &mut Picture, skin: &Skin, layout: &Layout) {
        let (Heading::Logo(name) | Heading::Bar(name)) = self.heading;
        let name = self.title.as_deref().unwrap_or(name);
        if let Heading::Bar(_) = self.heading {
            return title::paint(picture, skin, name, self.is_on_close(layout));
        }
        let mut logo = Picture::new(Point::new(skin.width_of(name), skin.line_height));
        logo.badge(skin, name, Point::zeros());
        logo.text(skin, name, Point::zeros(), Ink::Accent);
        let x = (picture.size.x - logo.size.x * LOGO_SCALE) / 2;
        picture.enlarged(logo, Point::x() * x, LOGO_SCALE);
    }

    pub(super) fn paint_line(&self, picture: &mut Picture, skin: &Skin, index: usize, area: Area) {
        let (line, mut corner) = (&self.lines[index], area.position);
        let ink = if index == self.focus { Ink::Accent } else { Ink::Plain };
        if index == self.focus {
            picture.fill(skin, area, skin.colour(ink).with_new_alpha(36));
            picture.fill(skin, Area { size: Point::new(1, area.h()), ..area }, skin.colour(ink));
        }
        if let Some(photo) = &line.photo {
            let place = Area { position: corner + Point::repeat(PADDING.y), size: PHOTO };
            picture.fill(skin, place, skin.colour(Ink::Shadow));
            picture.photos.extend(photo.clone().map(|photo| (place, photo)));
            corner.x += PHOTO.x + PADDING.y;
        }
        let room = area.right_bottom_corner().x - corner.x - 2 * PADDING.x;
        let rows = [Row::new(&line.label, ink)].into_iter().chain(line.details.iter().cloned());
        Card(rows.map(|row| row.cut_to(skin, room)).collect()).write(picture, skin, corner);
    }
}
