//! The stack of open windows, and where each one is.

use crate::ui::{Area, ContainerView, CraftingView, Point, Skin, container::Lying, covers};
use rummage_sim::{Simulation, items::ItemKey};
use std::collections::BTreeMap;

/// The gap between windows, and between them and the screen's edge.
const GAP: i32 = 4;
/// The player's head and chest, in the middle of the screen.
const PLAYER: Point = Point::new(48, 24);

pub enum View {
    Container(ContainerView),
    Crafting(CraftingView),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Container(ItemKey),
    Crafting,
}

impl View {
    pub(super) fn subject(&self) -> Subject {
        match self {
            Self::Container(view) => Subject::Container(view.key),
            Self::Crafting(_) => Subject::Crafting,
        }
    }

    pub fn size(&self) -> Point {
        match self {
            Self::Container(view) => view.size,
            Self::Crafting(view) => view.size,
        }
    }
}

pub struct Windows {
    pub screen: Point,
    /// From the back to the front, each with the corner that it would have on a large enough screen.
    stack: Vec<(Point, View)>,
}

impl Default for Windows {
    fn default() -> Self {
        Self { screen: Point::new(640, 360), stack: Vec::new() }
    }
}

impl Windows {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Point, &View)> {
        self.stack.iter().map(|(corner, view)| (self.on_screen(*corner, view.size()), view))
    }

    pub fn containers(&self) -> impl DoubleEndedIterator<Item = (Point, &ContainerView)> {
        self.iter().filter_map(|(corner, view)| match view {
            View::Container(view) => Some((corner, view)),
            View::Crafting(_) => None,
        })
    }

    pub fn crafting(&mut self) -> Option<&mut CraftingView> {
        self.stack.iter_mut().find_map(|(_, view)| match view {
            View::Crafting(view) => Some(view),
            View::Container(_) => None,
        })
    }

    /// The front window that covers `point`.
    pub fn at(&self, point: Point) -> Option<(Point, &View)> {
        self.iter()
            .rfind(|(corner, view)| covers(Area { position: *corner, size: view.size() }, point))
    }

    pub fn front(&self) -> Option<Subject> {
        self.stack.last().map(|(_, view)| view.subject())
    }

    pub fn shows(&self, container: ItemKey) -> bool {
        self.containers().any(|(_, view)| view.key == container)
    }

    /// Every item that shows, placed on the screen.
    pub fn places(&self) -> BTreeMap<ItemKey, Lying> {
        let placed = self
            .containers()
            .flat_map(|(corner, view)| view.items.iter().map(move |item| item.shifted(corner)));
        placed.map(|item| (item.key, item)).collect()
    }

    /// Closes what is out of reach, and lays out again what may have changed.
    pub fn refresh(&mut self, skin: &Skin, game: &Simulation, items_changed: bool) {
        self.stack.retain_mut(|(_, view)| match view {
            View::Container(view) if game.check_reach(view.key).is_err() => false,
            // Its buttons can depend on what is in reach, and catch up when the player stops.
            View::Container(_) if !items_changed && game.player().speed > 0.0 => true,
            View::Container(view) => {
                ContainerView::new(skin, game, view.key).map(|fresh| *view = fresh).is_ok()
            }
            View::Crafting(view) => {
                if items_changed || view.is_left_behind(game.player()) {
                    view.refresh(skin, game);
                }
                true
            }
        });
    }

    pub fn add(&mut self, view: View) {
        self.stack.push((self.free_place(view.size()), view));
    }

    pub fn close(&mut self, subject: Subject) {
        self.stack.retain(|(_, view)| view.subject() != subject);
    }

    pub fn raise(&mut self, subject: Subject) {
        self.stack.sort_by_key(|(_, view)| view.subject() == subject);
    }

    pub fn put(&mut self, subject: Subject, to: Point) {
        let windows = self.stack.iter_mut().filter(|(_, view)| view.subject() == subject);
        windows.for_each(|(corner, _)| *corner = to);
    }

    pub fn on_screen(&self, corner: Point, size: Point) -> Point {
        corner.inf(&(self.screen - size)).sup(&Point::zeros())
    }

    /// The place that hides least of the other windows and of the player, filling the screen from
    /// its bottom right.
    fn free_place(&self, size: Point) -> Point {
        let player = Area { position: (self.screen - PLAYER) / 2, size: PLAYER };
        let windows = self
            .iter()
            .map(|(position, view)| Area { position, size: view.size() }.inflate(GAP, GAP));
        let taken: Vec<_> = windows.chain([player]).collect();
        let last = self.screen - size.add_scalar(GAP);
        let along = |last: i32| (0..=last).rev().step_by(GAP as usize);
        let places = along(last.y).flat_map(|y| along(last.x).map(move |x| Point::new(x, y)));
        let hidden = |place: &Point| {
            let overlaps = taken.iter().map(|other| {
                (place + size).inf(&(other.position + other.size)) - place.sup(&other.position)
            });
            overlaps.map(|overlap| overlap.x.max(0) * overlap.y.max(0)).sum::<i32>()
        };
        places.min_by_key(hidden).unwrap_or_default()
    }
}
