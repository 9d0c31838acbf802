//! An item's context menu. It is read afresh from the rules each frame, so it never goes stale.

use crate::ui::{Card, Ink, Point, Row, Skin, skin::LOCK};
use rummage_sim::{Command, Simulation, items::ItemKey};

pub struct Menu {
    pub item: ItemKey,
    pub corner: Point,
}

impl Menu {
    pub fn card(&self, skin: &Skin, game: &Simulation, pointer: Point) -> Card {
        let entries = game.menu(self.item).into_iter().map(|(action, allowed)| match allowed {
            Ok(()) => Row::new(action.label(), Ink::Plain),
            Err(reason) => Row {
                mark: Some(LOCK),
                ..Row::new(format!("{}: {reason}", action.label()), Ink::Faint)
            },
        });
        let mut card = Card(entries.collect());
        if let Some(row) = card.row_at(skin, pointer - self.corner).map(|index| &mut card.0[index])
            && row.mark.is_none()
        {
            row.ink = Ink::Accent;
        }
        card
    }

    pub fn choose(&self, skin: &Skin, game: &Simulation, pointer: Point) -> Option<Command> {
        let index = self.card(skin, game, pointer).row_at(skin, pointer - self.corner)?;
        Some(Command::Act(self.item, game.menu(self.item)[index].0))
    }
}
