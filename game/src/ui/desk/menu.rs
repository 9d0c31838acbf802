//! An item's context menu, and the question that some of its entries ask.

use crate::ui::{
    Card, Ink, Picture, Point, Row, Skin, at_origin,
    card::{PADDING, WIDEST},
    field::Field,
    skin::LOCK,
};
use rummage_sim::{
    Command, Refusal, Simulation,
    content::{ActionId, Verb},
    items::ItemKey,
};

const PROMPT_WIDTH: i32 = 170;

pub struct Menu {
    item: ItemKey,
    pub corner: Point,
    title: String,
    /// Each with its label, and why it is locked.
    entries: Vec<(ActionId, String, Option<Refusal>)>,
}

pub enum Choice {
    Send(Command),
    Ask(Prompt),
}

pub struct Prompt {
    pub item: ItemKey,
    action: ActionId,
    pub corner: Point,
    pub question: String,
    pub field: Field,
}

impl Menu {
    pub fn new(game: &Simulation, item: ItemKey) -> Self {
        let mut menu =
            Self { item, corner: Point::zeros(), title: String::new(), entries: Vec::new() };
        menu.refresh(game);
        menu
    }

    /// Reads the entries afresh, and returns whether the item can still be pointed at.
    pub fn refresh(&mut self, game: &Simulation) -> bool {
        let Ok(item) = game.items().get(self.item) else { return false };
        let entries = game.menu(self.item).into_iter().map(|entry| {
            // The player walks over to a thing that is only too far away.
            let lock = entry.allowed.err().filter(|refusal| *refusal != Refusal::OutOfReach);
            (entry.id.clone(), entry.action.label.clone(), lock)
        });
        (self.title, self.entries) = (game.items().title(self.item), entries.collect());
        item.container().is_none() || game.check_reach(self.item).is_ok()
    }

    pub fn card(&self, skin: &Skin, pointer: Point) -> Card {
        let entries = self.entries.iter().map(|(_, label, lock)| match lock {
            None => Row::new(label, Ink::Plain),
            Some(reason) => {
                let text = format!("{label}: {reason}");
                Row { mark: Some(LOCK), ..Row::new(skin.fitting(&text, WIDEST), Ink::Faint) }
            }
        });
        let mut card =
            Card([Row::new(&self.title, Ink::Accent)].into_iter().chain(entries).collect());
        if let Some(row) = card.row_at(skin, pointer - self.corner).map(|index| &mut card.0[index])
            && row.ink == Ink::Plain
        {
            row.ink = Ink::Good;
        }
        card
    }

    pub fn choose(&self, skin: &Skin, game: &Simulation, pointer: Point) -> Option<Choice> {
        let row = self.card(skin, pointer).row_at(skin, pointer - self.corner)?;
        let (action, label, lock) = &self.entries[row.checked_sub(1)?];
        let (item, action) = (&game.items()[self.item], action.clone());
        let (question, suggestion) = match (game.content().actions[&action].effects.does, lock) {
            (Some(Verb::Rename), None) => (
                format!("{label} {}", item.kind_name()),
                item.given_name().unwrap_or_default().into(),
            ),
            (Some(Verb::Split), None) if item.count > 2 => {
                (format!("How many of {}?", item.count), (item.count / 2).to_string())
            }
            _ => return Some(Choice::Send(Command::act(self.item, action))),
        };
        let field = Field::with(&suggestion, true);
        Some(Choice::Ask(Prompt { item: self.item, action, corner: self.corner, question, field }))
    }
}

impl Prompt {
    pub fn command(&self) -> Command {
        Command::Act { item: self.item, action: self.action.clone(), text: Some(self.field.text()) }
    }

    /// With a blank row for the field.
    pub fn card(&self, skin: &Skin) -> Card {
        let question = skin.fitting(&self.question, PROMPT_WIDTH - 2 * PADDING.x);
        let rows =
            [(question, Ink::Accent), ("", Ink::Plain), ("Enter accepts, Esc cancels", Ink::Faint)];
        Card(rows.map(|(text, ink)| Row::new(text, ink)).into())
    }

    pub fn paint(&self, skin: &Skin) -> Picture {
        let card = self.card(skin);
        let size = Point::new(PROMPT_WIDTH, card.size(skin).y);
        let mut picture = Picture::new(size);
        card.paint_onto(&mut picture, skin, at_origin(size));
        let pen = PADDING + Point::y() * skin.line_height;
        self.field.paint_onto(&mut picture, skin, pen, PROMPT_WIDTH - 2 * PADDING.x);
        picture
    }
}
