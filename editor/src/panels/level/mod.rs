//! The Level panel. It chooses what a click or a drag in the viewport does.

mod brushes;
mod palette;
pub mod questions;

pub use brushes::{Brushes, RADII};

use super::{
    Request, Studio, View,
    controls::{Notice, heading, labelled},
    inventory::{Inventory, loot_choice},
};
use crate::{
    level::{Shelf, carpentry::Piece},
    view::{
        LINE, Tone, button, check, column, flow, line, nothing, pane, paragraph, row, scroll, text,
        well,
    },
};
use rummage_sim::{content::ItemId, world::Effect};
use std::path::PathBuf;
use strum::VariantArray;

#[derive(Default)]
pub struct LevelDesk {
    /// What the tool does while it is chosen.
    pub hand: Hand,
    pub is_in_hand: bool,
    pub brushes: Brushes,
    pub notice: Notice,
    /// Whether wind, fire and weather move in the viewport.
    pub is_animated: bool,
    page: Page,
    shelf: Shelf,
    search: String,
    /// The one that a new level is a copy of.
    template: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Hand {
    #[default]
    Move,
    Prefab(PathBuf),
    PickUp(ItemId),
    Brush(Effect),
    Build(Piece),
    Landmark,
    Play,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, VariantArray)]
enum Page {
    #[default]
    Things,
    Ground,
    Plants,
    Cabin,
}

#[derive(Clone)]
pub enum Wish {
    /// With `None` the tool is put down.
    Take(Option<Hand>),
    /// Copies the first file to the second, and opens that.
    NewLevel(PathBuf, PathBuf),
    /// With this id, of the things that were last boxed.
    SaveLandmark(String),
    ShowSettings,
    PlayersView,
    Overview,
}

impl Hand {
    fn advice(&self) -> &'static str {
        match self {
            Self::Move => "Drag a thing over the ground. Q and E turn it, and Delete removes it.",
            Self::Prefab(_) => {
                "Click to place it, and drag to turn it. Q and E turn it beforehand."
            }
            Self::PickUp(_) => "Click on the ground, a floor or a table.",
            Self::Brush(effect) => brushes::about(*effect).1,
            Self::Build(Piece::Room) => {
                "Drag from corner to corner. A room that touches a cabin joins it."
            }
            Self::Build(Piece::Wall) => {
                "Drag along it. What walls close in gets a floor, a ceiling and a roof."
            }
            Self::Build(Piece::Door | Piece::Window) => "Click beside a wall.",
            Self::Build(Piece::Chimney) => "Click in a room. It smokes if there is a fire inside.",
            Self::Build(Piece::Remove) => "Click a door, a window, a chimney, a wall or a room.",
            Self::Landmark => "Drag a box around the things that the generator is to scatter.",
            Self::Play => "Click where the player is to stand.",
        }
    }
}

impl LevelDesk {
    pub fn held(&self) -> Option<&Hand> {
        self.is_in_hand.then_some(&self.hand)
    }
}

fn ask(wish: Wish) -> impl Fn(&mut Studio) {
    move |studio| studio.requests.push(Request::Level(wish.clone()))
}

fn name(words: &str) -> String {
    format!("level.{}", words.to_lowercase())
}

/// A click takes it up, and another puts it down.
fn tool(desk: &LevelDesk, hand: Hand, words: &str, content: View) -> View {
    let is_held = desk.held() == Some(&hand);
    line(is_held, content).named(name(words)).on_click(ask(Wish::Take((!is_held).then_some(hand))))
}

fn chip(words: &str) -> View {
    row([text(format!(" {words} "), Tone::Plain)]).height(LINE)
}

fn tools<'a>(desk: &LevelDesk, all: impl IntoIterator<Item = (Hand, &'a str)>) -> View {
    flow(all.into_iter().map(|(hand, words)| {
        let tip = hand.advice();
        column([well(tool(desk, hand, words, chip(words)).tip(tip)), nothing().height(3.0)])
            .indented(3.0)
    }))
}

pub fn view(studio: &Studio, width: f32) -> View {
    let desk = &studio.level;
    let act = |words: &str, tip| button(words).named(name(words)).tip(tip).stretched();
    let buttons = row([
        act("New level", "From a template.").on_click(questions::new_level),
        act("Settings", "Seed, biomes, hour, weather and wind, in the Inspector.")
            .on_click(ask(Wish::ShowSettings)),
        act("Player's view", "The game's camera, at the player's start.")
            .on_click(ask(Wish::PlayersView)),
        act("Overview", "From further up. The arrow keys move the view.")
            .on_click(ask(Wish::Overview)),
    ]);
    let general = [
        (Hand::Move, "Move"),
        (Hand::Landmark, "Save as landmark"),
        (Hand::Play, "Play from here"),
    ];
    let animate = check(desk.is_animated).named("level.animate");
    let general = row([
        tools(desk, general).stretched(),
        animate.on_check(|studio: &mut Studio, is_on| studio.level.is_animated = is_on).sized(20.0),
        text("Animate", Tone::Plain).tip("Lets wind, fire and weather move."),
    ]);
    let advice = desk
        .held()
        .map_or("Choose a tool. Esc puts it down, and F6 plays from the pointer.", Hand::advice);
    let (words, tone) =
        desk.notice.as_ref().map_or((advice, Tone::Faint), |(words, tone)| (words, *tone));
    let pages = Page::VARIANTS.iter().map(|&page| {
        let words = format!("{page:?}");
        let turn = move |studio: &mut Studio| studio.level.page = page;
        line(desk.page == page, chip(&words)).named(name(&words)).on_click(turn).stretched()
    });
    // The first stays in view while the second scrolls.
    let [controls, choices] = match desk.page {
        Page::Things => palette::view(studio, width),
        Page::Ground => brushes::ground(studio, width),
        Page::Plants => brushes::plants(studio, width),
        Page::Cabin => [heading("Build on a grid of metres"), cabin(desk)],
    };
    pane([
        buttons.sized(LINE + 4.0),
        general.sized(LINE + 4.0),
        paragraph(words, tone).named("level.notice").sized(1.7 * LINE),
        well(row(pages)).sized(LINE),
        controls.indented(4.0),
        scroll(choices.indented(4.0)).stretched(),
        well(studio.inventory.as_ref().map_or_else(nothing, loot).indented(4.0)),
    ])
}

fn loot(container: &Inventory) -> View {
    let tip = "What the selected container may turn out to hold. The Inspector stocks it by hand.";
    labelled("level", "Loot", tip, loot_choice(container))
}

fn cabin(desk: &LevelDesk) -> View {
    let pieces = Piece::VARIANTS.iter().map(|&piece| {
        let (words, hand) = (format!("{piece:?}"), Hand::Build(piece));
        let about = paragraph(hand.advice(), Tone::Faint).stretched();
        tool(desk, hand, &words, row([chip(&words).sized(80.0), about]).height(1.7 * LINE))
    });
    column(pieces)
}
