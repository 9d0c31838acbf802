//! Rows of text on a plain frame: tooltips, menus, notices and a device's list of needs.

use super::{
    Area, Ink, Picture, Point, Skin, covers,
    skin::{CARD, CROSS, TICK},
};
use rummage_sim::items::Requirement;

const PADDING: Point = Point::new(6, 3);
const MARK_WIDTH: i32 = 10;
/// Longer lines are broken between words.
const WIDEST_LINE: i32 = 300;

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
        let mut rows = Vec::new();
        for line in text.lines() {
            let mut row = String::new();
            for word in line.split_inclusive(' ') {
                if !row.is_empty() && skin.width_of(&row) + skin.width_of(word) > WIDEST_LINE {
                    rows.push(Row::new(std::mem::take(&mut row), ink));
                }
                row += word;
            }
            rows.push(Row::new(row, ink));
        }
        Self(rows)
    }

    pub fn size(&self, skin: &Skin) -> Point {
        match self.0.iter().map(|row| row.indent() + skin.width_of(&row.text)).max() {
            Some(width) => Point::new(width, self.0.len() as i32 * skin.line_height) + PADDING * 2,
            None => Point::zeros(),
        }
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
        let area = Area { position: Point::zeros(), size: picture.size };
        self.paint_onto(&mut picture, skin, area);
        picture
    }

    pub(super) fn paint_onto(&self, picture: &mut Picture, skin: &Skin, area: Area) {
        if !self.0.is_empty() {
            picture.frame(skin.atlas.place(CARD), area);
        }
        for (row, index) in self.0.iter().zip(0..) {
            let at = area.position + PADDING + Point::y() * index * skin.line_height;
            if let Some(mark) = row.mark {
                picture.stamp(skin.atlas.place(mark), at + Point::new(0, 2), skin.colour(row.ink));
            }
            picture.text(skin, &row.text, at + Point::x() * row.indent(), row.ink);
        }
    }
}
