//! An item's context menu, and the question that some of its entries ask.

use crate::ui::{
    Card, Ink, Picture, Point, Row, Skin, at_origin,
    card::{PADDING, WIDEST},
    field::Field,
    skin::LOCK,
};
use rummage_sim::{
    Command, MenuEntry, Refusal, Simulation,
    content::{ActionId, Verb},
    items::ItemKey,
};
use std::collections::BTreeSet;

const MOST_ENTRIES: usize = 24;
const PROMPT_WIDTH: i32 = 170;

pub struct Menu {
    item: ItemKey,
    /// The selection that `item` is a part of, or else `item` alone.
    group: Vec<ItemKey>,
    pub corner: Point,
    /// The first entry in view.
    first: usize,
    title: String,
    /// Each with its label, and why it is locked.
    entries: Vec<(ActionId, String, Option<Refusal>)>,
}

pub enum Choice {
    Send(Vec<Command>),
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
    pub fn new(game: &Simulation, item: ItemKey, selected: &BTreeSet<ItemKey>) -> Self {
        let group =
            if selected.contains(&item) { selected.iter().copied().collect() } else { vec![item] };
        let mut menu = Self {
            item,
            group,
            corner: Point::zeros(),
            first: 0,
            title: String::new(),
            entries: Vec::new(),
        };
        menu.refresh(game);
        menu
    }

    pub fn scroll(&mut self, rows: isize) {
        self.first = self
            .first
            .saturating_add_signed(rows)
            .min(self.entries.len().saturating_sub(MOST_ENTRIES));
    }

    /// Reads the entries afresh, and returns whether the item can still be pointed at.
    pub fn refresh(&mut self, game: &Simulation) -> bool {
        let Ok(item) = game.items().get(self.item) else { return false };
        let suits_the_group = |entry: &MenuEntry| {
            let is_for_one =
                matches!(entry.action.effects.does, Some(Verb::Rename | Verb::Split | Verb::Merge));
            self.group.len() == 1 || !is_for_one
        };
        let mut entries = game.menu(self.item);
        // What can be done with anything comes after what is particular to this.
        entries.sort_by_key(|it| matches!(it.action.effects.does, Some(Verb::Rename | Verb::Drop)));
        let entries = entries.into_iter().filter(suits_the_group).map(|entry| {
            // The player walks over to a thing that is only too far away.
            let lock = entry.allowed.err().filter(|refusal| *refusal != Refusal::OutOfReach);
            (entry.id.clone(), entry.action.label.clone(), lock)
        });
        self.entries = entries.collect();
        self.scroll(0);
        self.title = match self.group.len() {
            1 => game.items().title(self.item),
            count => format!("{count} things"),
        };
        if self.entries.len() > MOST_ENTRIES {
            self.title += " (scroll for more)";
        }
        item.container().is_none() || game.check_reach(self.item).is_ok()
    }

    pub fn card(&self, skin: &Skin, pointer: Point) -> Card {
        let entries = self.entries[self.first..].iter().take(MOST_ENTRIES).map(
            |(_, label, lock)| match lock {
                None => Row::new(label, Ink::Plain),
                Some(reason) => {
                    let text = format!("{label}: {reason}");
                    Row { mark: Some(LOCK), ..Row::new(skin.fitting(&text, WIDEST), Ink::Faint) }
                }
            },
        );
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
        let (action, label, lock) = &self.entries[self.first + row.checked_sub(1)?];
        let (item, action) = (&game.items()[self.item], action.clone());
        let (question, suggestion) = match (game.content().actions[&action].effects.does, lock) {
            (Some(Verb::Rename), None) => {
                (format!("{label} {}", item.kind_name()), item.name.clone().unwrap_or_default())
            }
            (Some(Verb::Split), None) if item.count > 2 => {
                (format!("How many of {}?", item.count), (item.count / 2).to_string())
            }
            (_, Some(_)) => return Some(Choice::Send(vec![Command::act(self.item, action)])),
            _ => {
                let has_it = |key: &&ItemKey| {
                    game.items()
                        .get(**key)
                        .is_ok_and(|item| item.actions().any(|own| *own == action))
                };
                let commands =
                    self.group.iter().filter(has_it).map(|key| Command::act(*key, action.clone()));
                return Some(Choice::Send(commands.collect()));
            }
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
