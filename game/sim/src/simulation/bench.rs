//! A game that a designer's tools reach into from outside. They keep every rule but reach, so what
//! they show is what the player will get.

use super::Simulation;
use crate::{
    Command, Refusal,
    content::{COUNT, Content, ItemDef, ItemId, LootTable, NAME, Storage, Verb},
    items::{ItemKey, Items, Misfit, Spot, Stock, Target},
    world::{LevelData, seeded_rng},
};
use std::sync::Arc;

pub struct Bench {
    game: Simulation,
    /// The thing that is being worked on.
    pub root: ItemKey,
    /// What its entries asked for and did not get.
    pub misfits: Vec<Misfit>,
}

impl Bench {
    /// Works on one of a level's containers, or returns `None` if that could not be made.
    pub fn in_level(content: Arc<Content>, level: LevelData, index: usize) -> Option<Self> {
        let id = level.containers.get(index)?.id;
        let (game, faults) = Simulation::start(content, level);
        let (root, _) = game.placed().find(|(_, placed)| placed.id == id)?;
        let own = faults.into_iter().filter(|fault| fault.container == Some(id));
        Some(Self { game, root, misfits: own.map(|fault| fault.misfit).collect() })
    }

    /// Works on one `kind`, in the player's bag if it fits. With no kind it works on a tray, which
    /// takes anything.
    pub fn holding(
        content: Arc<Content>,
        kind: Option<&ItemId>,
        contents: &[Stock],
    ) -> Option<Self> {
        let (mut game, _) = Simulation::start(content, LevelData::default());
        let (bag, ground) = (Target::Inside(game.player().bag, None), game.underfoot());
        let items = &mut game.items;
        let spawn = match kind {
            Some(kind) => {
                items.check_spawn(kind, &[], bag).or(items.check_spawn(kind, &[], ground))
            }
            None => items.check_spawn_of(&tray(&game.content).into(), &[], ground),
        };
        let (root, mut misfits) = (items.spawn(spawn.ok()?), Vec::new());
        items.fill(root, contents, &mut misfits);
        items.settle();
        Some(Self { game, root, misfits })
    }

    pub fn game(&self) -> &Simulation {
        &self.game
    }

    /// The entries that would stock the root just as it is now.
    pub fn contents(&self) -> Vec<Stock> {
        self.game.items().take_stock(self.root, &self.misfits)
    }

    pub fn add(
        &mut self,
        kind: &ItemId,
        into: ItemKey,
        spot: Option<Spot>,
    ) -> Result<ItemKey, Refusal> {
        self.change(|items| {
            Ok(items.spawn(items.check_spawn(kind, &[], Target::Inside(into, spot))?))
        })
    }

    pub fn shift(
        &mut self,
        item: ItemKey,
        into: ItemKey,
        spot: Option<Spot>,
    ) -> Result<(), Refusal> {
        self.change(|items| {
            items.commit(items.check_moves(vec![(item, Target::Inside(into, spot))])?);
            Ok(())
        })
    }

    pub fn tidy(&mut self, container: ItemKey) -> Result<(), Refusal> {
        self.game.items().storage(container)?;
        self.game.items.tidy(container);
        Ok(())
    }

    /// Takes a thing away, with all that it holds.
    pub fn remove(&mut self, item: ItemKey) -> Result<(), Refusal> {
        for inner in Vec::from_iter(self.game.items().get(item)?.contents.iter()) {
            self.remove(inner)?;
        }
        self.change(|items| {
            items.use_up(item, items[item].count);
            Ok(())
        })
    }

    /// Sets a thing's name, its count or one of its metadata, from what a designer typed.
    pub fn set(&mut self, item: ItemKey, key: &str, text: &str) -> Result<(), Refusal> {
        self.change(|items| {
            let def = items.get(item)?.def.clone();
            match key {
                NAME => items.rename(item, Items::check_name(text)?),
                COUNT => items.recount(item, text)?,
                _ => {
                    let (key, value) = def.parse_meta(key, text).map_err(Refusal::Said)?;
                    items.set_meta(item, key, value);
                }
            }
            Ok(())
        })
    }

    /// Turns the root on or off by its own menu entry.
    pub fn switch(&mut self, is_on: bool) -> Result<(), Refusal> {
        let entry = self.game.shortcut(self.root, if is_on { Verb::TurnOn } else { Verb::TurnOff });
        match entry.ok_or(Refusal::NoSuchAction)? {
            Command::Act { action, .. } if self.game.content.actions[&action].effects.uses_up => {
                Err(Refusal::Said("That would use it up".into()))
            }
            command => self.game.apply(&command),
        }
    }

    /// The last thing that the player would have been told since this was last asked.
    pub fn news(&mut self) -> Option<String> {
        self.game.take_events().iter().rev().find_map(|event| self.game.notice(event))
    }

    /// Rolls the root's own loot, just as the player's first look will.
    pub fn search(&mut self) {
        self.game.search(self.root);
        self.game.items.settle();
    }

    pub fn roll(&mut self, table: &LootTable, sample: u64) {
        self.game.items.roll(self.root, table, &mut seeded_rng(&[sample]));
    }

    fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Items) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let outcome = change(&mut self.game.items);
        self.game.items.settle();
        outcome
    }
}

/// It is of no kind, so no clause counts it.
fn tray(content: &Content) -> ItemDef {
    let bag = &content.items[&content.player.bag];
    let storage = bag.storage.clone().map(|storage| Storage {
        room: 9999,
        weight_limit: None,
        accepts: Vec::new(),
        area: [176, 80],
        ..storage
    });
    let name = "Tray".into();
    ItemDef {
        index: ItemDef::UNLISTED,
        name,
        storage,
        device: None,
        actions: Vec::new(),
        ..(**bag).clone()
    }
}
