//! The open windows, and what the pointer is doing among them and in the world behind them.
//!
//! A drag changes nothing in the simulation until it ends, when it becomes one command. However it
//! is cut short, the item is therefore still where it was.

mod choosing;
mod flights;
mod landing;
mod menu;
mod paint;
mod pointer;
mod windows;

pub use pointer::Click;
pub use windows::View;

use super::{ContainerView, CraftingView, Point, Skin, container::Lying};
use flights::Flights;
pub use menu::Menu;
use menu::Prompt;
use rummage_sim::{Simulation, items::ItemKey, world::Position};
use std::{collections::BTreeSet, sync::Arc};
use windows::{Subject, Windows};

const OFF_SCREEN: Point = Point::new(-1, -1);

/// What is under the pointer in the world, whether or not a window hides it.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    pub thing: Option<ItemKey>,
    pub ground: Option<Position>,
}

enum Hand {
    Empty,
    /// `grip` is the pointer's place from the window's top left corner.
    Window {
        subject: Subject,
        grip: Point,
    },
    Carry(Carry),
    /// A box that is being drawn, from a point in the window.
    Band {
        container: ItemKey,
        from: Point,
    },
    Menu(Menu),
    Prompt(Prompt),
}

struct Carry {
    /// From the bottom to the top, each placed from the pointer.
    things: Vec<Lying>,
    /// The one that was pressed on.
    gripped: ItemKey,
    pressed_at: Point,
    /// Until the pointer has moved, it is a click.
    is_drag: bool,
}

pub struct Desk {
    skin: Arc<Skin>,
    windows: Windows,
    pointer: Point,
    aim: Aim,
    hand: Hand,
    /// All in one open container.
    selected: BTreeSet<ItemKey>,
    flights: Flights,
    /// Where and when a click last moved something.
    clicked: Option<(Point, f64)>,
    /// The items' revision, and the player's place and speed, when the views were laid out.
    laid_out_for: Option<(u64, Position, f32)>,
}

impl Desk {
    pub fn new(skin: Arc<Skin>) -> Self {
        Self {
            skin,
            windows: Windows::default(),
            pointer: OFF_SCREEN,
            aim: Aim::default(),
            hand: Hand::Empty,
            selected: BTreeSet::new(),
            flights: Flights::default(),
            clicked: None,
            laid_out_for: None,
        }
    }

    /// Keeps the windows, and draws them with `skin` from the next update on.
    pub fn reskin(&mut self, skin: Arc<Skin>) {
        *self = Self {
            windows: std::mem::take(&mut self.windows),
            pointer: self.pointer,
            ..Self::new(skin)
        };
    }

    /// Each window with its top left corner, from the back to the front.
    pub fn views(&self) -> impl Iterator<Item = (Point, &View)> {
        self.windows.iter()
    }

    pub fn selected(&self) -> &BTreeSet<ItemKey> {
        &self.selected
    }

    pub fn resize(&mut self, screen: Point) {
        self.windows.screen = screen;
    }

    pub fn aim_at(&mut self, aim: Aim) {
        self.aim = aim;
    }

    /// Catches up with `game`, and lets go of whatever is gone or out of reach. Call it after every
    /// change to the game, before anything else here.
    pub fn update(&mut self, game: &Simulation) {
        let (items, player) = (game.items(), game.player());
        let now = (items.revision(), player.position, player.speed);
        self.flights.pass(game.seconds());
        let before = self.laid_out_for.replace(now);
        if before == Some(now) {
            return;
        }
        let items_changed = before.is_none_or(|(revision, ..)| revision != now.0);
        let left = items_changed.then(|| self.windows.places());
        self.windows.refresh(&self.skin, game, items_changed);
        if let Some(left) = left.filter(|_| before.is_some()) {
            self.flights.launch(game, left, &self.windows.places());
        }

        self.aim.thing.take_if(|thing| items.get(*thing).is_err());
        let home = |key: &ItemKey| items.get(*key).ok()?.container();
        let shared = self.selected.first().and_then(home).filter(|home| self.windows.shows(*home));
        self.selected.retain(|key| shared.is_some() && home(key) == shared);
        let holds = match &mut self.hand {
            Hand::Empty | Hand::Window { .. } => true,
            Hand::Band { container, .. } => self.windows.shows(*container),
            Hand::Carry(carry) => {
                carry.things.iter().all(|thing| game.check_reach(thing.key).is_ok())
            }
            Hand::Menu(menu) => menu.refresh(game),
            Hand::Prompt(prompt) => items.get(prompt.item).is_ok(),
        };
        if !holds {
            self.let_go();
        }
    }

    /// Opens `container` beside the player's bag, or brings it to the front.
    pub fn open(&mut self, game: &Simulation, container: ItemKey) {
        for key in [game.player().bag, container] {
            if !self.windows.shows(key)
                && let Ok(view) = ContainerView::new(&self.skin, game, key)
            {
                self.windows.add(View::Container(view));
            }
        }
        self.windows.raise(Subject::Container(container));
    }

    pub fn toggle_bag(&mut self, game: &Simulation) {
        let bag = game.player().bag;
        if self.windows.shows(bag) {
            self.close(Subject::Container(bag))
        } else {
            self.open(game, bag)
        }
    }

    pub fn toggle_crafting(&mut self, game: &Simulation, is_building: bool) {
        let was = self.windows.crafting().map(|view| view.is_building);
        self.close_crafting();
        if was == Some(is_building) {
            return;
        }
        let mut view = CraftingView::new(is_building);
        view.refresh(&self.skin, game);
        self.windows.add(View::Crafting(view));
    }

    pub fn close_crafting(&mut self) {
        if self.windows.crafting().is_some() {
            self.close(Subject::Crafting);
        }
    }

    pub fn covers_pointer(&self) -> bool {
        self.windows.at(self.pointer).is_some()
    }

    /// Whether the pointer is free for the world.
    pub fn is_idle(&self) -> bool {
        matches!(self.hand, Hand::Empty) && !self.covers_pointer()
    }

    /// The item in a window that the pointer is on.
    pub fn hovered(&self) -> Option<ItemKey> {
        match self.under_pointer()?.part {
            super::Part::Item(item) => Some(item),
            _ => None,
        }
    }

    /// Undoes the innermost thing: a drag or a menu, or a selection, or else the front window.
    /// Returns whether there was anything to cancel or close.
    pub fn escape(&mut self) -> bool {
        match (&self.hand, self.windows.front()) {
            (Hand::Empty, None) if self.selected.is_empty() => return false,
            (Hand::Empty, Some(front)) if self.selected.is_empty() => self.close(front),
            (Hand::Empty, _) => self.selected.clear(),
            _ => self.let_go(),
        }
        true
    }

    pub fn let_go(&mut self) {
        self.hand = Hand::Empty;
    }

    fn close(&mut self, subject: Subject) {
        self.windows.close(subject);
        self.selected.clear();
        self.let_go();
    }

    /// The things that a drag has off their floor.
    fn lifted(&self) -> BTreeSet<ItemKey> {
        match &self.hand {
            Hand::Carry(carry) if carry.is_drag => {
                carry.things.iter().map(|thing| thing.key).collect()
            }
            _ => BTreeSet::new(),
        }
    }

    /// The thing in the world that a click or a drop would act on.
    pub fn pointed_at(&self) -> Option<ItemKey> {
        let is_free = matches!(self.hand, Hand::Empty | Hand::Carry(_))
            && self.windows.at(self.pointer).is_none();
        self.aim.thing.filter(|thing| is_free && !self.lifted().contains(thing))
    }
}
