//! One line of text that is being typed.

use super::{Area, Ink, Picture, Point, Skin};
use fyrox::{
    event::KeyEvent,
    keyboard::{Key, NamedKey},
};

const LONGEST: usize = 1000;

#[derive(Default)]
pub struct Field {
    before_caret: String,
    after_caret: String,
    /// It holds a suggestion, which typing replaces.
    is_selected: bool,
}

impl Field {
    pub fn with(text: &str, is_selected: bool) -> Self {
        Self { before_caret: text.into(), after_caret: String::new(), is_selected }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before_caret, self.after_caret)
    }

    pub fn edit(&mut self, key: &KeyEvent) {
        use NamedKey::*;
        let Self { before_caret: before, after_caret: after, is_selected } = self;
        let typed = key.text.as_deref().filter(|text| !text.contains(char::is_control));
        let erases = matches!(key.logical_key, Key::Named(Backspace | Delete));
        if *is_selected && (erases || typed.is_some()) {
            before.clear();
        }
        match (&key.logical_key, typed) {
            (_, Some(text)) if before.len() + after.len() < LONGEST => before.push_str(text),
            (Key::Named(Backspace), _) => drop(before.pop()),
            (Key::Named(Delete), _) => drop(after.drain(..after.ceil_char_boundary(1))),
            (Key::Named(ArrowLeft), _) => {
                before.pop().into_iter().for_each(|last| after.insert(0, last))
            }
            (Key::Named(ArrowRight), _) => {
                before.extend(after.drain(..after.ceil_char_boundary(1)))
            }
            (Key::Named(Home), _) => after.insert_str(0, &std::mem::take(before)),
            (Key::Named(End), _) => before.push_str(&std::mem::take(after)),
            // Such as Shift, on the way to a capital.
            _ => return,
        }
        *is_selected = false;
    }

    /// Text that is wider than `width` slides to keep the caret in view.
    pub fn paint_onto(&self, picture: &mut Picture, skin: &Skin, at: Point, width: i32) {
        let backwards: String = self.before_caret.chars().rev().collect();
        let hidden = self.before_caret.len() - skin.fitting(&backwards, width - 2).len();
        let before = &self.before_caret[hidden..];
        let (caret, accent) = (skin.width_of(before), skin.colour(Ink::Accent));
        if self.is_selected {
            picture.fill(
                skin,
                Area::new(at.x - 1, at.y, caret + 1, skin.line_height),
                accent.with_new_alpha(80),
            );
        }
        let shown = format!("{before}{}", skin.fitting(&self.after_caret, width - caret));
        picture.text(skin, &shown, at, Ink::Plain);
        picture.fill(skin, Area::new(at.x + caret - 1, at.y, 1, skin.line_height), accent);
    }
}
