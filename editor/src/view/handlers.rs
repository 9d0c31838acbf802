//! What a view does to the state when it is used.

use super::View;
use fyrox::gui::message::KeyCode;
use rummage::ui::Point;
use std::path::{Path, PathBuf};

type Act<S, T> = Box<dyn Fn(&mut S, T)>;
type ActOn<S, T> = Box<dyn Fn(&mut S, &T)>;

pub(super) enum Handler<S> {
    Click(Act<S, ()>),
    Text(ActOn<S, str>),
    Check(Act<S, bool>),
    Index(Act<S, usize>),
    Wheel(Act<S, f32>),
    Key(Act<S, KeyCode>),
    Pointer(Act<S, (Pointer, Point)>),
    Drop(Act<S, (PathBuf, Point)>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pointer {
    Down,
    Moved,
    Up,
    DoubleClick,
    Left,
}

impl<S> View<S> {
    fn on(mut self, handler: Handler<S>) -> Self {
        self.handlers.push(handler);
        self
    }

    pub fn on_click(self, act: impl Fn(&mut S) + 'static) -> Self {
        self.on(Handler::Click(Box::new(move |state, ()| act(state))))
    }

    pub fn on_text(self, act: impl Fn(&mut S, &str) + 'static) -> Self {
        self.on(Handler::Text(Box::new(act)))
    }

    pub fn on_check(self, act: impl Fn(&mut S, bool) + 'static) -> Self {
        self.on(Handler::Check(Box::new(act)))
    }

    /// For a choice or a slider.
    pub fn on_index(self, act: impl Fn(&mut S, usize) + 'static) -> Self {
        self.on(Handler::Index(Box::new(act)))
    }

    pub fn on_wheel(self, act: impl Fn(&mut S, f32) + 'static) -> Self {
        self.on(Handler::Wheel(Box::new(act)))
    }

    /// Hears the keys that are pressed on it, or on anything inside it.
    pub fn on_key(self, act: impl Fn(&mut S, KeyCode) + 'static) -> Self {
        self.on(Handler::Key(Box::new(act)))
    }

    /// The point is in the pixels of the picture or the sketch that it is on.
    pub fn on_pointer(self, act: impl Fn(&mut S, Pointer, Point) + 'static) -> Self {
        self.on(Handler::Pointer(Box::new(move |state, (what, at)| act(state, what, at))))
    }

    /// Takes a file that is dragged from a view that is carrying it.
    pub fn on_drop(mut self, act: impl Fn(&mut S, &Path, Point) + 'static) -> Self {
        self.frame.takes_drops = true;
        self.on(Handler::Drop(Box::new(move |state, (file, at)| act(state, &file, at))))
    }
}
