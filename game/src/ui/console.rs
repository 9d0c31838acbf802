//! The console, which takes the same commands as a script.

use super::{
    Area, Card, Ink, Picture, Point, Row, Skin, at_origin, card::PADDING, field::Field, skin::CARD,
};
use fyrox::{
    event::KeyEvent,
    keyboard::{Key, NamedKey},
};
use rummage_sim::{Simulation, save::Saves, script::Interpreter};
use serde_json::Value;
use std::collections::VecDeque;

const WIDTH: i32 = 440;
const LINES: usize = 12;
/// Of the log and of the history alike.
const MOST_KEPT: usize = 500;

pub struct Console {
    pub is_open: bool,
    pub interpreter: Interpreter,
    /// Already wrapped, oldest first.
    log: VecDeque<Row>,
    /// How many rows the view is back from the newest.
    scrolled: usize,
    field: Field,
    /// Newest first, and how many steps back into it the field is.
    history: VecDeque<String>,
    recalled: usize,
}

impl Console {
    pub fn new(interpreter: Interpreter) -> Self {
        Self {
            is_open: false,
            interpreter,
            log: [Row::new("Type help for the commands. Esc closes this.", Ink::Faint)].into(),
            scrolled: 0,
            field: Field::default(),
            history: VecDeque::new(),
            recalled: 0,
        }
    }

    pub fn press(&mut self, key: &KeyEvent, skin: &Skin, game: &mut Simulation, saves: &mut Saves) {
        match key.logical_key {
            Key::Named(NamedKey::Escape) => self.is_open = false,
            Key::Named(NamedKey::Enter) => self.submit(skin, game, saves),
            Key::Named(NamedKey::ArrowUp) => self.recall(1),
            Key::Named(NamedKey::ArrowDown) => self.recall(-1),
            Key::Named(NamedKey::PageUp) => self.scroll(LINES as isize - 1),
            Key::Named(NamedKey::PageDown) => self.scroll(1 - LINES as isize),
            _ => self.field.edit(key),
        }
    }

    pub fn scroll(&mut self, back: isize) {
        self.scrolled =
            self.scrolled.saturating_add_signed(back).min(self.log.len().saturating_sub(LINES));
    }

    fn recall(&mut self, back: isize) {
        self.recalled = self.recalled.saturating_add_signed(back).min(self.history.len());
        let line = self.recalled.checked_sub(1).map_or("", |index| &self.history[index]);
        self.field = Field::with(line, false);
    }

    fn submit(&mut self, skin: &Skin, game: &mut Simulation, saves: &mut Saves) {
        let line = std::mem::take(&mut self.field).text();
        let answer = match self.interpreter.run(game, saves, &line) {
            Ok(None) => return,
            Ok(Some(reply)) => rows(&reply),
            Err(cause) => vec![Row::verdict(cause, false)],
        };
        let echo = Row::new(format!("> {line}"), Ink::Accent);
        self.log.extend(Card::wrapped(skin, [echo].into_iter().chain(answer), WIDTH).0);
        self.log.drain(..self.log.len().saturating_sub(MOST_KEPT));
        self.history.push_front(line);
        self.history.truncate(MOST_KEPT);
        (self.scrolled, self.recalled) = (0, 0);
    }

    /// The rows in view.
    pub fn shown(&self) -> Card {
        let end = self.log.len() - self.scrolled;
        Card(self.log.range(end.saturating_sub(LINES)..end).cloned().collect())
    }

    pub fn size(skin: &Skin) -> Point {
        Point::new(WIDTH, (LINES as i32 + 1) * skin.line_height + 4 * PADDING.y)
    }

    pub fn paint(&self, skin: &Skin) -> Picture {
        let mut picture = Picture::new(Self::size(skin));
        let (frame, bar) = (skin.atlas.place(CARD), skin.line_height + 2 * PADDING.y);
        let entry = Area::new(0, picture.size.y - bar, WIDTH, bar);
        picture.frame(frame, at_origin(Point::new(WIDTH, entry.y())));
        picture.frame(frame, entry);
        self.shown().write(&mut picture, skin, Point::zeros());
        self.field.paint_onto(&mut picture, skin, entry.position + PADDING, WIDTH - 2 * PADDING.x);
        picture
    }
}

/// A script's reply with its plain fields on one row, and then its lists.
fn rows(reply: &Value) -> Vec<Row> {
    if let Some(reason) = reply["reason"].as_str() {
        return vec![Row::verdict(reason, false)];
    }
    let fields = reply.as_object().into_iter().flatten().filter(|(key, _)| *key != "ok");
    let (lists, plain): (Vec<_>, Vec<_>) = fields.partition(|(_, value)| value.is_array());
    let lists = lists.into_iter().flat_map(|field| match field.1.as_array() {
        Some(list) if list.first().is_some_and(Value::is_object) => {
            list.iter().take(MOST_KEPT).filter_map(Value::as_object).map(labelled).collect()
        }
        _ => vec![labelled([field])],
    });
    let summary = Some(labelled(plain)).filter(|text| !text.is_empty()).unwrap_or("ok".into());
    let lists = lists.filter(|text| !text.is_empty()).map(|text| Row::new(text, Ink::Plain));
    [Row::verdict(summary, true)].into_iter().chain(lists).collect()
}

fn labelled<'a>(fields: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    let texts = fields.into_iter().map(|(key, value)| (key, words(value)));
    let texts =
        texts.filter(|(_, text)| !text.is_empty()).map(|(key, text)| format!("{key}: {text}"));
    texts.collect::<Vec<_>>().join(", ")
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) => {
            list.iter().take(MOST_KEPT).map(words).collect::<Vec<_>>().join(" | ")
        }
        Value::Object(fields) if fields.is_empty() => String::new(),
        Value::Object(fields) => format!("({})", labelled(fields)),
        other => other.to_string(),
    }
}
