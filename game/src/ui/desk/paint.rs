//! Turns the desk into pictures.

use super::{Desk, Hand, Hit};
use crate::ui::{Card, Ink, Part, Picture, Point, Row};
use rummage_sim::{Command, Simulation, items::ItemKey};

/// Where a tooltip sits from the pointer, clear of the arrow.
const BESIDE_POINTER: Point = Point::new(9, 9);
const LIFT: i32 = 4;

impl Desk {
    /// All that floats over the HUD, from the back to the front. `in_world` is the container in
    /// the world that the pointer is on.
    pub fn paint(&self, game: &Simulation, in_world: Option<ItemKey>) -> Vec<(Point, Picture)> {
        let hit = self.under_pointer(game).filter(|_| !matches!(self.hand, Hand::Menu(_)));
        let windows = self.views(game).map(|(container, corner, view)| {
            let hovered = hit.as_ref().filter(|hit| hit.container == container).map(|hit| hit.part);
            (corner, view.paint(&self.skin, hovered, self.lifted()))
        });
        let mut pictures: Vec<_> = windows.collect();

        if let Hand::Item { item, grip, .. } = self.hand {
            let icon = self.skin.atlas.place(game.items().icon(item));
            let mut picture = Picture::new(icon.size.add_scalar(LIFT));
            picture.icon(icon, Point::zeros(), LIFT);
            pictures.push((self.pointer - grip - Point::y(), picture));
        }
        pictures.extend(
            self.popup(game, in_world).map(|(corner, card)| (corner, card.paint(&self.skin))),
        );
        pictures
    }

    /// The menu, or what a drop would do, or the tooltip, with its top left corner.
    pub fn popup(&self, game: &Simulation, in_world: Option<ItemKey>) -> Option<(Point, Card)> {
        let card = match (&self.hand, self.under_pointer(game)) {
            (Hand::Menu(menu), _) => {
                return Some((menu.corner, menu.card(&self.skin, game, self.pointer)));
            }
            (Hand::Item { .. }, _) => Card(vec![self.forecast(game)?]),
            (Hand::Empty, Some(Hit { part: Part::Item(item), .. })) => self.tooltip(game, item),
            (Hand::Empty, None) => Card(vec![
                Row::new(game.items().name(in_world?), Ink::Accent),
                Row::new("Click to open", Ink::Faint),
            ]),
            _ => return None,
        };
        let size = card.size(&self.skin);
        // Flipped to the other side near an edge, so that it never covers what it describes.
        let corner = Point::from_fn(|axis, _| {
            let beside = self.pointer[axis] + BESIDE_POINTER[axis];
            if beside + size[axis] <= self.screen[axis] {
                beside
            } else {
                self.pointer[axis] - BESIDE_POINTER[axis] - size[axis]
            }
        });
        Some((self.on_screen(corner, size), card))
    }

    fn forecast(&self, game: &Simulation) -> Option<Row> {
        let command = self.landing(game)?;
        match (game.check(&command), command) {
            (Err(reason), _) => Some(Row::verdict(reason, false)),
            (Ok(()), Command::Move { into, spot: None, .. }) => {
                Some(Row::verdict(format!("Into {}", game.items().name(into)), true))
            }
            (Ok(()), _) => None,
        }
    }

    fn tooltip(&self, game: &Simulation, item: ItemKey) -> Card {
        let items = game.items();
        let mut rows = vec![Row::new(items.name(item), Ink::Accent)];
        rows.extend(Card::of_text(&self.skin, &items.tooltip(item).join("\n"), Ink::Plain).0);
        rows.extend(items.requirements(item).into_iter().map(Row::from));
        if items.storage(item).is_ok() {
            rows.push(Row::new("Right-click to inspect", Ink::Faint));
        }
        Card(rows)
    }
}
