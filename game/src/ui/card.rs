//! Rows of text on a plain frame: tooltips, menus, notices and a device's list of needs.

use super::{
    Area, Ink, Picture, Point, Skin, at_origin, covers,
    skin::{CARD, CROSS, TICK},
};
use rummage_sim::{content::Requirement, items::Tooltip};

pub(super) const PADDING: Point = Point::new(6, 3);
const MARK_WIDTH: i32 = 10;
/// Leaves the room of a mark, for the rest of a row that had one.
const NO_MARK: &str = "";
pub(super) const WIDEST: i32 = 312;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// A small image before the text, so that no meaning rests on colour alone.
    pub mark: Option<&'static str>,
    pub text: String,
    pub ink: Ink,
}

impl Row {
    pub fn new(text: impl ToString, ink: Ink) -> Self {
        Self { mark: None, text: text.to_string(), ink }
    }

    /// A row that shows at a glance whether something holds.
    pub fn verdict(text: impl ToString, holds: bool) -> Self {
        let (mark, ink) = if holds { (TICK, Ink::Good) } else { (CROSS, Ink::Bad) };
        Self { mark: Some(mark), ..Self::new(text, ink) }
    }

    /// The same, with its end left off if it is wider than `width`.
    pub(super) fn cut_to(mut self, skin: &Skin, width: i32) -> Self {
        const MORE: &str = "...";
        let room = width - self.indent();
        if skin.width_of(&self.text) > room {
            self.text = format!("{}{MORE}", skin.fitting(&self.text, room - skin.width_of(MORE)));
        }
        self
    }

    fn indent(&self) -> i32 {
        if self.mark.is_some() { MARK_WIDTH } else { 0 }
    }
}

impl From<Requirement> for Row {
    fn from(requirement: Requirement) -> Self {
        Self::verdict(requirement.text, requirement.met)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card(pub Vec<Row>);

impl Card {
    /// One row for each line of `text`, wrapped to fit the screen.
    pub fn of_text(skin: &Skin, text: &str, ink: Ink) -> Self {
        Self::wrapped(skin, text.lines().map(|line| Row::new(line, ink)), WIDEST)
    }

    /// Breaks rows, between words where it can, so that the card is at most `width` wide.
    pub fn wrapped(skin: &Skin, rows: impl IntoIterator<Item = Row>, width: i32) -> Self {
        let mut lines = Vec::new();
        for mut row in rows {
            loop {
                let fits = skin.fitting(&row.text, width - 2 * PADDING.x - row.indent()).len();
                let rest = row.text.split_off(match row.text[..fits].rfind(' ') {
                    Some(space) if fits < row.text.len() => space + 1,
                    _ => row.text.ceil_char_boundary(fits.max(1)),
                });
                let next = Row { mark: row.mark.map(|_| NO_MARK), text: rest, ink: row.ink };
                lines.push(std::mem::replace(&mut row, next));
                if row.text.is_empty() {
                    break;
                }
            }
        }
        Self(lines)
    }

    pub fn of_tooltip(skin: &Skin, tooltip: Tooltip, hint: Option<String>) -> Self {
        const WIDEST_TOOLTIP: i32 = 200;
        let lines = tooltip.lines.iter().flat_map(|line| line.lines());
        let rows = [Row::new(tooltip.title, Ink::Accent)]
            .into_iter()
            .chain(lines.map(|line| Row::new(line, Ink::Plain)))
            .chain(tooltip.needs.into_iter().map(Row::from))
            .chain(tooltip.facts.into_iter().chain(hint).map(|fact| Row::new(fact, Ink::Faint)));
        Self::wrapped(skin, rows, WIDEST_TOOLTIP)
    }

    pub fn size(&self, skin: &Skin) -> Point {
        match self.0.iter().map(|row| row.indent() + skin.width_of(&row.text)).max() {
            Some(width) => Point::new(width, self.0.len() as i32 * skin.line_height) + PADDING * 2,
            None => Point::zeros(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|row| row.text.as_str())
    }

    pub fn row_area(&self, skin: &Skin, index: usize) -> Area {
        Area::new(
            0,
            PADDING.y + index as i32 * skin.line_height,
            self.size(skin).x,
            skin.line_height,
        )
    }

    pub fn row_at(&self, skin: &Skin, point: Point) -> Option<usize> {
        (0..self.0.len()).find(|index| covers(self.row_area(skin, *index), point))
    }

    pub fn paint(&self, skin: &Skin) -> Picture {
        let mut picture = Picture::new(self.size(skin));
        let area = at_origin(picture.size);
        self.paint_onto(&mut picture, skin, area);
        picture
    }

    pub(super) fn paint_onto(&self, picture: &mut Picture, skin: &Skin, area: Area) {
        if !self.0.is_empty() {
            picture.frame(skin.atlas.place(CARD), area);
        }
        self.write(picture, skin, area.position);
    }

    /// Its rows with no frame.
    pub(super) fn write(&self, picture: &mut Picture, skin: &Skin, corner: Point) {
        for (row, index) in self.0.iter().zip(0..) {
            let at = corner + PADDING + Point::y() * index * skin.line_height;
            if let Some(mark) = row.mark.filter(|mark| *mark != NO_MARK) {
                picture.stamp(skin.atlas.place(mark), at + Point::new(0, 2), skin.colour(row.ink));
            }
            picture.text(skin, &row.text, at + Point::x() * row.indent(), row.ink);
        }
    }
}
