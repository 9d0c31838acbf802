//! What pressing, moving and releasing the pointer do.

use super::{
    Carry, Desk, Hand, OFF_SCREEN,
    windows::{Subject, View},
};
use crate::ui::{Area, Part, Point, container::Lying, covers, title};
use rummage_sim::{
    Command, Refusal, Simulation,
    content::{State, Verb},
    items::ItemKey,
};
use std::collections::BTreeSet;

/// How far the pointer can slip in what is meant as a click.
const CLICK_JITTER: i32 = 3;
const DOUBLE_CLICK_SECONDS: f64 = 0.3;

/// A press of the main button, by the key that is held with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    Plain,
    /// Takes at once, even a container that a plain click would open.
    Shift,
    /// Adds to the selection.
    Control,
}

pub(super) struct Hit<'a> {
    pub corner: Point,
    pub view: &'a View,
    pub part: Part,
}

/// `command` as it is, or after a walk if only the distance forbids it.
pub(super) fn from_here(game: &Simulation, command: Command) -> Command {
    match game.check(&command) {
        Err(Refusal::OutOfReach) => Command::Approach(command.into()),
        _ => command,
    }
}

/// What a click on a thing in the world does.
pub(super) fn world_verb(game: &Simulation, thing: ItemKey) -> Verb {
    if game.items().is_in(thing, State::Container) { Verb::Open } else { Verb::Take }
}

/// What a click does in place of that, to a bed or a well.
pub(super) fn own_use(game: &Simulation, thing: ItemKey) -> Option<Command> {
    game.is_immovable(thing).then(|| game.quick(thing)).flatten()
}

impl Desk {
    pub(super) fn under_pointer(&self) -> Option<Hit<'_>> {
        let (corner, view) = self.windows.at(self.pointer)?;
        let point = self.pointer - corner;
        let part = match view {
            _ if covers(title::close_button(&self.skin, view.size()), point) => Part::Close,
            View::Container(view) => view.part_at(&self.skin, point, &self.lifted()),
            View::Crafting(view) => view.part_at(point),
        };
        Some(Hit { corner, view, part })
    }

    pub fn point_at(&mut self, pointer: Point) {
        self.pointer = pointer;
        match &mut self.hand {
            Hand::Window { subject, grip } => self.windows.put(*subject, pointer - *grip),
            Hand::Carry(carry) => {
                carry.is_drag |= (pointer - carry.pressed_at).amax() > CLICK_JITTER
            }
            _ => {}
        }
    }

    /// The pointer has left the window. A drag goes on, since its release is still reported.
    pub fn lose_pointer(&mut self) {
        if matches!(self.hand, Hand::Empty) {
            self.pointer = OFF_SCREEN;
        }
    }

    /// Turns the wheel for a menu or the crafting list, and returns whether the UI has it.
    pub fn scroll(&mut self, game: &Simulation, lines: isize) -> bool {
        if let Hand::Menu(menu) = &mut self.hand {
            menu.scroll(lines);
            return true;
        }
        let over = self.windows.at(self.pointer).map(|(_, view)| view.subject());
        if let Some(view) = self.windows.crafting().filter(|_| over == Some(Subject::Crafting)) {
            view.scroll(lines);
            view.refresh(&self.skin, game);
        }
        over.is_some()
    }

    pub fn press(&mut self, game: &Simulation, click: Click) -> Vec<Command> {
        match std::mem::replace(&mut self.hand, Hand::Empty) {
            Hand::Menu(menu) => self.choose(game, &menu),
            Hand::Prompt(_) => Vec::new(),
            _ => self.press_with_empty_hand(game, click).into_iter().collect(),
        }
    }

    fn press_with_empty_hand(&mut self, game: &Simulation, click: Click) -> Option<Command> {
        let Some(Hit { corner, view, part }) = self.under_pointer() else {
            return self.press_world(game, click);
        };
        let (subject, grip) = (view.subject(), self.pointer - corner);
        let command = match (view, part) {
            (View::Container(view), Part::Button(index)) => {
                Some(Command::act(view.key, view.buttons[index].action.clone()))
            }
            (View::Crafting(view), Part::Button(_)) => Some(view.command(game)),
            _ => None,
        };
        // Taking from a window leaves the one in front there, since clicks in the bag go to that.
        if !matches!(part, Part::Item(_)) {
            self.windows.raise(subject);
        }
        match (subject, part) {
            (_, Part::Close) => self.close(subject),
            (_, Part::Handle) => self.hand = Hand::Window { subject, grip },
            (_, Part::Recipe(line)) => {
                let view = self.windows.crafting()?;
                view.choose(line);
                view.refresh(&self.skin, game);
            }
            (Subject::Container(container), Part::Floor | Part::Item(_)) => {
                let stays = |key: &ItemKey| game.items()[*key].container() == Some(container);
                self.selected.retain(stays);
                match (part, click) {
                    (Part::Item(item), Click::Control) => {
                        self.selected = &self.selected ^ &[item].into()
                    }
                    (Part::Item(item), _) => self.pick_up(item),
                    _ => {
                        self.selected.retain(|_| click != Click::Plain);
                        self.hand = Hand::Band { container, from: grip };
                    }
                }
            }
            _ => {}
        }
        command
    }

    /// Takes hold of the item under the pointer, and of the selection if it is a part of that.
    fn pick_up(&mut self, gripped: ItemKey) {
        if !self.selected.contains(&gripped) {
            self.selected.clear();
        }
        let Some((corner, View::Container(view))) = self.windows.at(self.pointer) else { return };
        let held = view
            .items
            .iter()
            .filter(|item| item.key == gripped || self.selected.contains(&item.key));
        let things = held.map(|item| item.shifted(corner - self.pointer)).collect();
        self.hand =
            Hand::Carry(Carry { things, gripped, pressed_at: self.pointer, is_drag: false });
    }

    fn press_world(&mut self, game: &Simulation, click: Click) -> Option<Command> {
        self.selected.clear();
        let thing = self.aim.thing?;
        if let Some(command) = own_use(game, thing) {
            return Some(from_here(game, command));
        }
        let is_loose = game.items().is_in(thing, State::OnGround);
        if is_loose && click == Click::Shift {
            return game.shortcut(thing, Verb::Take).map(|take| from_here(game, take));
        }
        if !is_loose || game.check_reach(thing).is_err() {
            return Self::click_in_world(game, thing);
        }
        let lying = Lying::new(&self.skin, game.items(), thing);
        let things = vec![lying.shifted(-lying.icon.size / 2)];
        self.hand =
            Hand::Carry(Carry { things, gripped: thing, pressed_at: self.pointer, is_drag: false });
        None
    }

    fn click_in_world(game: &Simulation, thing: ItemKey) -> Option<Command> {
        let verb = world_verb(game, thing);
        let command = game.shortcut(thing, verb)?;
        // A container is walked right up to, so that a small step does not close it.
        Some(if verb == Verb::Open {
            Command::Approach(command.into())
        } else {
            from_here(game, command)
        })
    }

    pub fn release(&mut self, game: &Simulation) -> Option<Command> {
        let command = match &self.hand {
            Hand::Menu(_) | Hand::Prompt(_) => return None,
            Hand::Carry(carry) if carry.is_drag => {
                let command = self.landing(game).map(|landing| landing.command);
                let is_now = |command: &Command| {
                    !matches!(command, Command::Approach(_)) && game.check(command).is_ok()
                };
                if command.as_ref().is_some_and(is_now) {
                    self.flights
                        .start_from(carry.things.iter().map(|thing| thing.shifted(self.pointer)));
                }
                command
            }
            // The second half of a double click would take whatever lay under the first thing.
            Hand::Carry(_)
                if self.clicked.is_some_and(|(at, then)| {
                    (at - self.pointer).amax() <= CLICK_JITTER
                        && game.seconds() - then < DOUBLE_CLICK_SECONDS
                }) =>
            {
                None
            }
            Hand::Carry(carry) if game.items()[carry.gripped].container().is_none() => {
                Self::click_in_world(game, carry.gripped)
            }
            Hand::Carry(carry) => {
                let items = carry.things.iter().map(|thing| (thing.key, None)).collect();
                self.across(game, carry.gripped).map(|into| Command::Move { items, into })
            }
            Hand::Band { .. } => {
                self.selected = self.selected_with_band();
                None
            }
            Hand::Empty | Hand::Window { .. } => None,
        };
        if matches!(self.hand, Hand::Carry(Carry { is_drag: false, .. })) && command.is_some() {
            self.clicked = Some((self.pointer, game.seconds()));
        }
        self.let_go();
        command
    }

    /// Where a click sends `item`: out of the bag into the front container, or else into the bag.
    pub(super) fn across(&self, game: &Simulation, item: ItemKey) -> Option<ItemKey> {
        let (items, bag) = (game.items(), game.player().bag);
        if items[item].container() != Some(bag) {
            return Some(bag);
        }
        let is_taken_along = |key| {
            items.outwards(key).any(|around| around == item || self.selected.contains(&around))
        };
        self.windows
            .containers()
            .map(|(_, view)| view.key)
            .rfind(|key| *key != bag && !is_taken_along(*key))
    }

    /// The box that is being drawn, in its window.
    pub(super) fn band(&self) -> Option<(ItemKey, Area)> {
        let Hand::Band { container, from } = self.hand else { return None };
        let (corner, view) = self.windows.containers().find(|(_, view)| view.key == container)?;
        let to =
            (self.pointer - corner).sup(&view.tray.position).inf(&view.tray.right_bottom_corner());
        Some((container, Area { position: from.inf(&to), size: (to - from).abs() }))
    }

    pub(super) fn selected_with_band(&self) -> BTreeSet<ItemKey> {
        let boxed = self.band().into_iter().flat_map(|(container, band)| {
            let views = self.windows.containers().filter(move |(_, view)| view.key == container);
            views.flat_map(move |(_, view)| view.within(band))
        });
        self.selected.iter().copied().chain(boxed).collect()
    }
}
