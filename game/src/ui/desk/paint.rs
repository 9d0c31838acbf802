//! Turns the desk into pictures.

use super::{
    Desk, Hand,
    landing::Landing,
    pointer::{Hit, own_use, world_verb},
    windows::View,
};
use crate::ui::{Card, Ink, Marks, Part, Picture, Point, Row, card::WIDEST};
use rummage_sim::{
    Command, Simulation,
    content::{State, Verb},
    items::{ItemKey, Tooltip},
};

/// Where a tooltip sits from the pointer, clear of the arrow.
const BESIDE_POINTER: Point = Point::new(9, 9);
const LIFT: i32 = 4;

impl Desk {
    /// All that floats over the HUD, from the back to the front.
    pub fn paint(&self, game: &Simulation) -> Vec<(Point, Picture)> {
        let skin = &self.skin;
        let hit = self.under_pointer().filter(|_| matches!(self.hand, Hand::Empty));
        let selected = self.selected_with_band().into_iter().map(|key| (key, Ink::Accent));
        let target = self.landing(game).and_then(|Landing { command, target, .. }| {
            Some((target?, if game.check(&command).is_ok() { Ink::Good } else { Ink::Bad }))
        });
        let mut marks = Marks {
            lifted: self.lifted().into_iter().chain(self.flights.keys()).collect(),
            outlined: selected.chain(target).collect(),
            ..Marks::default()
        };
        let windows = self.windows.iter().map(|(corner, view)| {
            marks.hovered =
                hit.as_ref().filter(|hit| hit.view.subject() == view.subject()).map(|hit| hit.part);
            match view {
                View::Container(view) => {
                    marks.band =
                        self.band().filter(|(key, _)| *key == view.key).map(|(_, band)| band);
                    (corner, view.paint(skin, &marks))
                }
                View::Crafting(view) => (corner, view.paint(skin, game, marks.hovered)),
            }
        });
        let mut pictures: Vec<_> = windows.collect();

        let mut loose = Picture::new(self.windows.screen);
        self.flights.paint_onto(&mut loose, skin);
        if let Hand::Carry(carry) = &self.hand {
            for thing in carry.things.iter().filter(|_| carry.is_drag) {
                thing.paint(
                    &mut loose,
                    skin,
                    self.pointer + thing.area.position - Point::y(),
                    LIFT,
                    None,
                );
            }
        }
        pictures.push((Point::zeros(), loose));
        pictures.extend(match &self.hand {
            Hand::Prompt(prompt) => Some((prompt.corner, prompt.paint(skin))),
            _ => self.popup(game).map(|(corner, card)| (corner, card.paint(skin))),
        });
        pictures
    }

    /// The menu, or what a drop would do, or the tooltip, with its top left corner.
    pub fn popup(&self, game: &Simulation) -> Option<(Point, Card)> {
        let (skin, mut clear_of) = (&self.skin, BESIDE_POINTER);
        let card = match (&self.hand, self.under_pointer()) {
            (Hand::Menu(menu), _) => return Some((menu.corner, menu.card(skin, self.pointer))),
            (Hand::Prompt(prompt), _) => return Some((prompt.corner, prompt.card(skin))),
            (Hand::Carry(carry), _) => {
                let held = carry.things.iter().find(|thing| thing.key == carry.gripped)?.area;
                clear_of.y = clear_of.y.max(held.y().abs().max(held.y() + held.h()) + LIFT);
                Card::wrapped(skin, [self.forecast(game)?], WIDEST)
            }
            (Hand::Empty, Some(Hit { part: Part::Item(item), .. })) => {
                let hint = self
                    .across(game, item)
                    .map(|into| format!("Click: to {}", game.items().name(into)));
                Card::of_tooltip(skin, game.items().tooltip(item), hint)
            }
            (
                Hand::Empty,
                Some(Hit { view: View::Container(view), part: Part::Button(index), .. }),
            ) => {
                let button = &view.buttons[index];
                let lock = button.allowed.as_ref().err().map(|reason| Row::verdict(reason, false));
                Card::wrapped(
                    skin,
                    [Row::new(&button.label, Ink::Accent)].into_iter().chain(lock),
                    WIDEST,
                )
            }
            (Hand::Empty, None) => self.label_in_world(game, self.aim.thing?),
            _ => return None,
        };
        Some(self.clear_of_pointer(card, clear_of))
    }

    /// A tooltip, with its top left corner.
    pub fn beside_pointer(&self, card: Card) -> (Point, Card) {
        self.clear_of_pointer(card, BESIDE_POINTER)
    }

    fn clear_of_pointer(&self, card: Card, clear_of: Point) -> (Point, Card) {
        let size = card.size(&self.skin);
        // Flipped to the other side near an edge, so that it never covers what it describes.
        let corner = Point::from_fn(|axis, _| {
            let beside = self.pointer[axis] + clear_of[axis];
            let fits = beside + size[axis] <= self.windows.screen[axis];
            if fits { beside } else { self.pointer[axis] - clear_of[axis] - size[axis] }
        });
        (self.windows.on_screen(corner, size), card)
    }

    fn forecast(&self, game: &Simulation) -> Option<Row> {
        let Landing { command, words, .. } = self.landing(game)?;
        match (game.check(&command), command) {
            (Err(reason), _) => Some(Row::verdict(reason, false)),
            (Ok(()), Command::Approach(_)) => {
                Some(Row::verdict(format!("{}, after a walk", words?), true))
            }
            (Ok(()), _) => Some(Row::verdict(words?, true)),
        }
    }

    fn label_in_world(&self, game: &Simulation, thing: ItemKey) -> Card {
        let verb = world_verb(game, thing);
        let hint = match own_use(game, thing) {
            Some(Command::Act { action, .. }) => {
                Some(format!("Click: {}", game.content().actions[&action].label.to_lowercase()))
            }
            _ if verb == Verb::Open => game.shortcut(thing, verb).map(|_| "Click to open".into()),
            _ => game.shortcut(thing, verb).map(|_| "Click to pick up".into()),
        };
        // Its name says that.
        let is_broken = game.items().is_in(thing, State::Broken);
        let brief = Tooltip {
            title: game.items().title(thing),
            lines: Vec::from_iter(
                game.items()[thing].status().filter(|_| !is_broken).map(String::from),
            ),
            needs: vec![],
            facts: vec![],
        };
        Card::of_tooltip(&self.skin, brief, hint)
    }
}
