//! What a script calls each item.

use crate::{Simulation, content::unknown, items::ItemKey};
use std::collections::BTreeMap;

pub const PLAYER: &str = "player";
pub const GROUND: &str = "ground";

#[derive(Default)]
pub struct Names {
    keys: BTreeMap<String, ItemKey>,
    /// The reverse of `keys`.
    names: BTreeMap<ItemKey, String>,
    /// The pile that each named item has joined.
    joined: BTreeMap<ItemKey, ItemKey>,
}

impl Names {
    /// The names that a fresh game has: the player's, and those of the level's containers.
    pub fn of(game: &Simulation) -> Self {
        let mut names = Self::default();
        let authored = game.placed().filter(|(key, _)| key.lot().is_none());
        authored.for_each(|(key, container)| names.give(container.name.to_lowercase(), key));
        names.give(PLAYER.into(), game.player().bag);
        names
    }

    pub fn check(name: &str) -> Result<(), String> {
        let is_reserved = name == PLAYER || name == GROUND || name.starts_with('@');
        if is_reserved { Err(format!("the name `{name}` is reserved")) } else { Ok(()) }
    }

    /// Gives `name` to `key`, taking it from any item that had it.
    pub fn give(&mut self, name: String, key: ItemKey) {
        if let Some(former) = self.keys.insert(name.clone(), key) {
            self.names.remove(&former);
        }
        self.names.insert(key, name);
    }

    pub fn follow(&mut self, item: ItemKey, pile: ItemKey) {
        self.joined.insert(item, pile);
    }

    pub fn name(&self, key: ItemKey) -> String {
        self.names.get(&key).cloned().unwrap_or_else(|| format!("@{}", key.0))
    }

    pub fn key(&self, game: &Simulation, name: &str) -> Result<ItemKey, String> {
        let numbered = name.strip_prefix('@').and_then(|number| number.parse().ok()).map(ItemKey);
        let named = self.keys.get(name).copied();
        let now = std::iter::successors(named.or(numbered), |key| self.joined.get(key).copied());
        match now.last() {
            Some(key) if game.items().get(key).is_ok() => Ok(key),
            _ if named.is_some() => Err(format!("`{name}` has been used up")),
            _ => Err(unknown("item named", name, self.keys.keys())),
        }
    }
}
