//! A board that a designer's `.ui` scene lays out. Each panel there whose name is in lower case
//! is the choice of that name, and `Heading`, `Text` and `Field` are the board's other parts.

use super::{
    Area, Board, Card, Heading, Ink, Layout, Picture, Point, Skin, at_origin, card::PADDING,
    skin::CARD, title,
};
use std::collections::BTreeMap;

const HEADING: &str = "Heading";
/// In a choice's text, this stands for what it is set to.
const VALUE: &str = "{}";

impl<A: Clone> Board<A> {
    /// Takes the scene's words and order. `script` has the name and the text of each of its panels.
    pub fn follow(&mut self, script: &[(String, String)]) {
        let mut offered = std::mem::take(&mut self.lines);
        for (name, text) in script {
            if let Some(mut line) = offered.extract_if(.., |line| line.name == name).next() {
                line.label = text.replace(VALUE, &line.value);
                self.lines.push(line);
            } else if name == HEADING {
                self.title = Some(text.clone());
            }
        }
    }

    /// A picture for each panel of `script` that is not a plain label.
    pub fn paint_parts<'a>(
        &self,
        skin: &Skin,
        layout: &Layout,
        script: &'a [(String, String)],
    ) -> Vec<(&'a str, Picture)> {
        let bar = title::height(skin);
        let framed = |height: i32| {
            let mut picture = Picture::new(Point::new(self.width, height));
            picture.frame(skin.atlas.place(CARD), at_origin(Point::new(self.width, height)));
            picture
        };
        let paint = |name: &str| match (name, self.lines.iter().position(|line| line.name == name))
        {
            (HEADING, _) => {
                let mut picture = Picture::new(Point::new(self.width, self.heading_height(skin)));
                self.paint_heading(&mut picture, skin, layout);
                Some(picture)
            }
            ("Text", _) if self.text.is_empty() => Some(Picture::default()),
            ("Text", _) => {
                let card = Card::wrapped(skin, self.text.clone(), self.width);
                let mut picture = framed(card.size(skin).y);
                card.write(&mut picture, skin, Point::zeros());
                Some(picture)
            }
            ("Field", _) => Some(self.field.as_ref().map_or_else(Picture::default, |field| {
                let (mut picture, label) = (
                    framed(bar + 2),
                    script.iter().find(|it| it.0 == "Field").map_or("", |it| &it.1),
                );
                let pen = PADDING + Point::new(skin.width_of(label) + PADDING.x, 1);
                picture.text(skin, label, PADDING + Point::new(2, 1), Ink::Faint);
                field.paint_onto(&mut picture, skin, pen, self.width - pen.x - PADDING.x);
                picture
            })),
            (_, Some(index)) => {
                let mut picture =
                    framed(bar + 2 + self.lines[index].details.len() as i32 * skin.line_height);
                let inner = at_origin(picture.size).deflate(2, 1);
                self.paint_line(&mut picture, skin, index, inner);
                Some(picture)
            }
            (_, None) => name.starts_with(char::is_lowercase).then(Picture::default),
        };
        script.iter().filter_map(|(name, _)| Some((name.as_str(), paint(name)?))).collect()
    }

    /// From where the scene has put its panels.
    pub fn layout_from(&self, skin: &Skin, places: &BTreeMap<String, Area>) -> Layout {
        let lines = self
            .lines
            .iter()
            .enumerate()
            .filter_map(|(index, line)| Some((index, *places.get(line.name)?, None)));
        let heading = places.get(HEADING).filter(|_| matches!(self.heading, Heading::Bar(_)));
        let close = heading.map(|bar| title::close_button(skin, bar.size).translate(bar.position));
        Layout { lines: lines.collect(), close, ..Layout::default() }
    }
}
