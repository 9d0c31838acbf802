//! Describes a panel as a plain value, made afresh from the state `S` whenever that changes.
//!
//! A [`Mount`] turns the description into fyrox-ui's own widgets, and afterwards changes only
//! those that differ. So no panel keeps handles or syncs them by hand, and a field that is being
//! typed in is left alone.

mod handlers;
mod input;
mod mount;
mod sketch;
mod widgets;

pub use handlers::Pointer;
pub use mount::Mount;
pub use sketch::Sketch;
pub use widgets::NAMED;

use fyrox::resource::texture::TextureResource;
use handlers::Handler;
use rummage::ui::{Picture, Skin};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The height of one line of a list or a form.
pub const LINE: f32 = 24.0;

pub struct View<S> {
    widget: Widget,
    frame: Frame,
    /// What the probe calls it.
    name: String,
    /// The file that a drag from it carries.
    cargo: Option<PathBuf>,
    children: Vec<View<S>>,
    handlers: Vec<Handler<S>>,
}

enum Widget {
    /// Any number of children, each as high as it needs.
    Column,
    /// Any number of children, like words on a page.
    Flow,
    /// Children that share its width, or its height, by their [`Extent`].
    Split {
        is_across: bool,
    },
    Scroll,
    /// Lights up under the pointer.
    Line {
        is_selected: bool,
    },
    /// A dark ground.
    Well,
    Button,
    Text {
        words: String,
        tone: Tone,
        wraps: bool,
    },
    Field {
        text: String,
        hint: &'static str,
        tone: Tone,
        is_live: bool,
    },
    Check(bool),
    Choice {
        options: Vec<String>,
        chosen: Option<usize>,
    },
    Arrow {
        is_open: bool,
    },
    Slider {
        value: usize,
        most: usize,
    },
    /// `says` is the picture's text, for the probe.
    Picture {
        picture: Picture,
        skin: Arc<Skin>,
        scale: f32,
        says: String,
    },
    Image(Option<TextureResource>),
    Sketch(Arc<Sketch>),
}

/// All that cannot change without building the widget again.
#[derive(Clone, Default, PartialEq)]
struct Frame {
    extent: Extent,
    height: Option<f32>,
    indent: f32,
    tip: String,
    takes_drops: bool,
    is_tall: bool,
    is_centred: bool,
}

/// How much of a row's width, or a pane's height, a child takes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Extent {
    #[default]
    Needed,
    Fixed(f32),
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Faint,
    Link,
    Good,
    Note,
    Bad,
}

pub fn column<S>(children: impl IntoIterator<Item = View<S>>) -> View<S> {
    View::new(Widget::Column, children)
}

pub fn flow<S>(children: impl IntoIterator<Item = View<S>>) -> View<S> {
    View::new(Widget::Flow, children)
}

pub fn row<S>(children: impl IntoIterator<Item = View<S>>) -> View<S> {
    View::new(Widget::Split { is_across: true }, children)
}

/// A column that fills its window.
pub fn pane<S>(children: impl IntoIterator<Item = View<S>>) -> View<S> {
    View::new(Widget::Split { is_across: false }, children)
}

pub fn scroll<S>(content: View<S>) -> View<S> {
    View::new(Widget::Scroll, [content])
}

pub fn line<S>(is_selected: bool, content: View<S>) -> View<S> {
    View::new(Widget::Line { is_selected }, [content])
}

pub fn well<S>(content: View<S>) -> View<S> {
    View::new(Widget::Well, [content])
}

pub fn button<S>(words: impl ToString) -> View<S> {
    button_with(text(words, Tone::Plain).centred())
}

pub fn button_with<S>(content: View<S>) -> View<S> {
    View::new(Widget::Button, [content])
}

pub fn link<S>(words: impl ToString) -> View<S> {
    line(false, text(words, Tone::Link))
}

pub fn text<S>(words: impl ToString, tone: Tone) -> View<S> {
    View::new(Widget::Text { words: words.to_string(), tone, wraps: false }, [])
}

pub fn paragraph<S>(words: impl ToString, tone: Tone) -> View<S> {
    View::new(Widget::Text { words: words.to_string(), tone, wraps: true }, [])
}

pub fn nothing<S>() -> View<S> {
    column([])
}

/// It reports its text on Enter, or when it loses the focus.
pub fn field<S>(text: impl ToString, hint: &'static str, tone: Tone) -> View<S> {
    View::new(Widget::Field { text: text.to_string(), hint, tone, is_live: false }, [])
}

/// It reports its text at each key.
pub fn live_field<S>(text: &str, hint: &'static str) -> View<S> {
    View::new(Widget::Field { text: text.into(), hint, tone: Tone::Plain, is_live: true }, [])
}

pub fn check<S>(is_checked: bool) -> View<S> {
    View::new(Widget::Check(is_checked), [])
}

pub fn choice<S>(options: Vec<String>, chosen: Option<usize>) -> View<S> {
    View::new(Widget::Choice { options, chosen }, [])
}

pub fn arrow<S>(is_open: bool) -> View<S> {
    View::new(Widget::Arrow { is_open }, [])
}

pub fn slider<S>(value: usize, most: usize) -> View<S> {
    View::new(Widget::Slider { value, most }, [])
}

pub fn picture<S>(picture: Picture, skin: &Arc<Skin>, scale: f32, says: String) -> View<S> {
    View::new(Widget::Picture { picture, skin: skin.clone(), scale, says }, [])
}

pub fn image<S>(texture: Option<TextureResource>) -> View<S> {
    View::new(Widget::Image(texture), [])
}

/// It is stretched to the room that it is given.
pub fn sketch<S>(sketch: Sketch) -> View<S> {
    View::new(Widget::Sketch(sketch.into()), [])
}

impl<S> View<S> {
    fn new(widget: Widget, children: impl IntoIterator<Item = Self>) -> Self {
        let (frame, children) = (Frame::default(), children.into_iter().collect());
        Self { widget, frame, name: String::new(), cargo: None, children, handlers: Vec::new() }
    }

    /// Takes this much of its row or its pane.
    pub fn sized(mut self, pixels: f32) -> Self {
        self.frame.extent = Extent::Fixed(pixels);
        self
    }

    /// Takes what is left of its row or its pane.
    pub fn stretched(mut self) -> Self {
        self.frame.extent = Extent::Rest;
        self
    }

    pub fn height(mut self, pixels: f32) -> Self {
        self.frame.height = Some(pixels);
        self
    }

    pub fn indented(mut self, pixels: f32) -> Self {
        self.frame.indent = pixels;
        self
    }

    /// For a row: it takes all the height that it is given.
    pub fn tall(mut self) -> Self {
        self.frame.is_tall = true;
        self
    }

    /// For a text.
    pub fn centred(mut self) -> Self {
        self.frame.is_centred = true;
        self
    }

    pub fn tip(mut self, words: impl ToString) -> Self {
        self.frame.tip = words.to_string();
        self
    }

    pub fn named(mut self, name: impl ToString) -> Self {
        self.name = name.to_string();
        self
    }

    pub fn carrying(mut self, file: &Path) -> Self {
        self.cargo = Some(file.into());
        self
    }
}
