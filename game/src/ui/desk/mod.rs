//! The open containers, and what the pointer is doing among them.
//!
//! A drag changes nothing in the simulation until it ends, when it becomes one command. However it
//! is cut short, the item is therefore still where it was.

mod menu;
mod paint;

use super::{Area, ContainerView, Part, Point, Skin};
use menu::Menu;
use rummage_sim::{Command, Simulation, items::ItemKey};
use std::sync::Arc;

/// The gap between windows, and between them and the screen's edge.
const GAP: i32 = 4;
/// How far the pointer can slip in what is meant as a click.
const CLICK_JITTER: i32 = 3;
const OFF_SCREEN: Point = Point::new(-1, -1);

/// What became of a press.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// It missed all of the UI, so it belongs to the world.
    Missed,
    Taken(Option<Command>),
}

struct Window {
    container: ItemKey,
    corner: Point,
}

/// Each `grip` is the pointer's place from the top left corner of what it holds.
enum Hand {
    Empty,
    Window { container: ItemKey, grip: Point },
    Item { item: ItemKey, grip: Point, from: Point },
    Menu(Menu),
}

pub struct Desk {
    skin: Arc<Skin>,
    screen: Point,
    pointer: Point,
    /// From the back to the front.
    windows: Vec<Window>,
    hand: Hand,
}

impl Desk {
    pub fn new(skin: Arc<Skin>) -> Self {
        Self {
            skin,
            screen: Point::new(640, 360),
            pointer: OFF_SCREEN,
            windows: Vec::new(),
            hand: Hand::Empty,
        }
    }

    /// Each open container with its top left corner, from the back to the front.
    pub fn views<'a>(
        &'a self,
        game: &'a Simulation,
    ) -> impl DoubleEndedIterator<Item = (ItemKey, Point, ContainerView)> {
        self.windows.iter().filter_map(|window| {
            let view = ContainerView::new(&self.skin, game.items(), window.container).ok()?;
            Some((window.container, self.on_screen(window.corner, view.size), view))
        })
    }

    /// Follows the window's size, and lets go of whatever the player has walked away from.
    pub fn update(&mut self, game: &Simulation, screen: Point) {
        self.screen = screen;
        self.windows.retain(|window| game.check_reach(window.container).is_ok());
        if let Hand::Item { item, .. } | Hand::Menu(Menu { item, .. }) = self.hand
            && game.check_reach(item).is_err()
        {
            self.let_go();
        }
    }

    /// Opens `container` beside the player's bag, or brings it to the front.
    pub fn open(&mut self, game: &Simulation, container: ItemKey) {
        for container in [game.player().bag, container] {
            if !self.is_open(container)
                && let Ok(view) = ContainerView::new(&self.skin, game.items(), container)
            {
                let corner = self.free_place(game, view.size);
                self.windows.push(Window { container, corner });
            }
        }
        self.raise(container);
    }

    pub fn toggle(&mut self, game: &Simulation, container: ItemKey) {
        if self.is_open(container) {
            self.close(container);
        } else {
            self.open(game, container);
        }
    }

    /// Undoes the innermost thing: a drag or a menu, or else the front window.
    pub fn escape(&mut self) {
        if matches!(self.hand, Hand::Empty) {
            self.windows.pop();
        }
        self.let_go();
    }

    pub fn let_go(&mut self) {
        self.hand = Hand::Empty;
    }

    /// Whether the pointer is busy with the UI, and so not pointing at the world.
    pub fn has_pointer(&self, game: &Simulation) -> bool {
        !matches!(self.hand, Hand::Empty) || self.under_pointer(game).is_some()
    }

    pub fn point_at(&mut self, pointer: Point) {
        self.pointer = pointer;
        if let Hand::Window { container, grip } = self.hand
            && let Some(window) =
                self.windows.iter_mut().find(|window| window.container == container)
        {
            window.corner = pointer - grip;
        }
    }

    /// The pointer has left the window. A drag goes on, since its release is still reported.
    pub fn lose_pointer(&mut self) {
        if matches!(self.hand, Hand::Empty) {
            self.pointer = OFF_SCREEN;
        }
    }

    /// A press of the main button. With `across`, an item goes straight to the other window.
    pub fn press(&mut self, game: &Simulation, across: bool) -> Outcome {
        if let Hand::Menu(menu) = std::mem::replace(&mut self.hand, Hand::Empty) {
            return Outcome::Taken(menu.choose(&self.skin, game, self.pointer));
        }
        let Some(Hit { container, corner, view, part }) = self.under_pointer(game) else {
            return Outcome::Missed;
        };
        match part {
            Part::Close => self.close(container),
            Part::Item(item) if across => {
                return Outcome::Taken(self.send_across(game, item, container));
            }
            Part::Item(item) => {
                let icon = view
                    .items
                    .iter()
                    .find(|lying| lying.key == item)
                    .map_or(Point::zeros(), |lying| lying.area.position);
                self.hand =
                    Hand::Item { item, grip: self.pointer - corner - icon, from: self.pointer };
            }
            Part::Handle => self.hand = Hand::Window { container, grip: self.pointer - corner },
            Part::Floor => {}
        }
        self.raise(container);
        Outcome::Taken(None)
    }

    pub fn release(&mut self, game: &Simulation) -> Option<Command> {
        let command = self.landing(game);
        if !matches!(self.hand, Hand::Menu(_)) {
            self.let_go();
        }
        command
    }

    /// A press of the other button, which opens the menu of the item under the pointer.
    pub fn ask_menu(&mut self, game: &Simulation) {
        self.let_go();
        let Some(Hit { part: Part::Item(item), .. }) = self.under_pointer(game) else { return };
        let mut menu = Menu { item, corner: self.pointer };
        menu.corner = self.on_screen(
            self.pointer.add_scalar(2),
            menu.card(&self.skin, game, self.pointer).size(&self.skin),
        );
        self.hand = Hand::Menu(menu);
    }

    /// The command that letting go here would send. The preview and the drop both use it.
    fn landing(&self, game: &Simulation) -> Option<Command> {
        let Hand::Item { item, grip, from } = self.hand else { return None };
        let hit = self.under_pointer(game)?;
        match hit.part {
            // A mere click must not push an item into a container that it happens to lie on.
            Part::Item(closed)
                if (self.pointer - from).amax() > CLICK_JITTER
                    && game.items().storage(closed).is_ok() =>
            {
                Some(Command::Move { item, into: closed, spot: None })
            }
            Part::Item(_) | Part::Floor => {
                let centre =
                    self.pointer - grip + self.skin.atlas.place(game.items().icon(item)).size / 2;
                Some(Command::Move {
                    item,
                    into: hit.container,
                    spot: Some(hit.view.spot(centre - hit.corner)),
                })
            }
            Part::Handle | Part::Close => {
                Some(Command::Move { item, into: hit.container, spot: None })
            }
        }
    }

    /// Out of the bag into the front container, or out of anything else into the bag.
    fn send_across(&self, game: &Simulation, item: ItemKey, from: ItemKey) -> Option<Command> {
        let bag = game.player().bag;
        let mut others = self
            .windows
            .iter()
            .rev()
            .map(|window| window.container)
            .filter(|other| ![bag, item].contains(other));
        let into = if from == bag { others.next()? } else { bag };
        Some(Command::Move { item, into, spot: None })
    }

    fn lifted(&self) -> Option<ItemKey> {
        match self.hand {
            Hand::Item { item, .. } => Some(item),
            _ => None,
        }
    }

    fn under_pointer(&self, game: &Simulation) -> Option<Hit> {
        self.views(game).rev().find_map(|(container, corner, view)| {
            let part = view.part_at(&self.skin, self.pointer - corner, self.lifted())?;
            Some(Hit { container, corner, view, part })
        })
    }

    fn close(&mut self, container: ItemKey) {
        self.windows.retain(|window| window.container != container);
    }

    fn is_open(&self, container: ItemKey) -> bool {
        self.windows.iter().any(|window| window.container == container)
    }

    fn raise(&mut self, container: ItemKey) {
        self.windows.sort_by_key(|window| window.container == container);
    }

    fn on_screen(&self, corner: Point, size: Point) -> Point {
        corner.inf(&(self.screen - size)).sup(&Point::zeros())
    }

    /// The place that hides least of the other windows, filling the screen from its bottom right
    /// so that the player, in the middle, stays in sight.
    fn free_place(&self, game: &Simulation, size: Point) -> Point {
        let taken: Vec<_> = self
            .views(game)
            .map(|(_, position, view)| Area { position, size: view.size }.inflate(GAP, GAP))
            .collect();
        let last = self.screen - size.add_scalar(GAP);
        let places = (0..=last.y)
            .rev()
            .step_by(GAP as usize)
            .flat_map(|y| (0..=last.x).rev().step_by(GAP as usize).map(move |x| Point::new(x, y)));
        let hidden = |place: &Point| {
            let overlaps = taken.iter().map(|other| {
                (place + size).inf(&(other.position + other.size)) - place.sup(&other.position)
            });
            overlaps.map(|overlap| overlap.x.max(0) * overlap.y.max(0)).sum::<i32>()
        };
        places.min_by_key(hidden).unwrap_or_default()
    }
}

struct Hit {
    container: ItemKey,
    corner: Point,
    view: ContainerView,
    part: Part,
}
