//! What a script calls each item.

use crate::{Simulation, content::unknown, items::ItemKey};
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;

pub const PLAYER: &str = "player";
pub const GROUND: &str = "ground";

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Vec<Saved>")]
pub struct Names {
    keys: BTreeMap<String, ItemKey>,
    /// The reverse of `keys`.
    names: BTreeMap<ItemKey, String>,
    /// The pile that each named item has joined.
    joined: BTreeMap<ItemKey, ItemKey>,
}

/// A name, its item, and the pile that this is now in if it has joined one. The merges of things
/// that have no name are not saved, since play makes more and more of them.
type Saved = (String, ItemKey, Option<ItemKey>);

impl Serialize for Names {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pile = |key| self.trail(key).skip(1).last();
        serializer.collect_seq(self.keys.iter().map(|(name, key)| (name, key, pile(*key))))
    }
}

impl From<Vec<Saved>> for Names {
    fn from(names: Vec<Saved>) -> Self {
        Self {
            joined: names.iter().filter_map(|(_, key, pile)| Some((*key, (*pile)?))).collect(),
            names: names.iter().map(|(name, key, _)| (*key, name.clone())).collect(),
            keys: names.into_iter().map(|(name, key, _)| (name, key)).collect(),
        }
    }
}

impl Names {
    /// Adds the player's name and those of the level's containers, unless a script has taken them.
    pub(crate) fn with_those_of(mut self, game: &Simulation) -> Self {
        let authored = game.placed().filter(|(key, _)| key.lot().is_none());
        let authored = authored.map(|(key, container)| (container.name.to_lowercase(), key));
        let free: Vec<_> = authored.filter(|(name, _)| !self.keys.contains_key(name)).collect();
        free.into_iter().for_each(|(name, key)| self.give(name, key));
        self.give(PLAYER.into(), game.player().bag);
        self
    }

    pub(super) fn check(name: &str) -> Result<(), String> {
        let is_reserved = name == PLAYER || name == GROUND || name.starts_with('@');
        if is_reserved { Err(format!("the name `{name}` is reserved")) } else { Ok(()) }
    }

    /// Gives `name` to `key`, taking it from any item that had it.
    pub(super) fn give(&mut self, name: String, key: ItemKey) {
        if let Some(former) = self.keys.insert(name.clone(), key) {
            self.names.remove(&former);
        }
        self.names.insert(key, name);
    }

    pub(super) fn follow(&mut self, item: ItemKey, pile: ItemKey) {
        self.joined.insert(item, pile);
    }

    pub(super) fn name(&self, key: ItemKey) -> String {
        self.names.get(&key).cloned().unwrap_or_else(|| format!("@{}", key.0))
    }

    /// The item, and each pile that it has joined in turn.
    fn trail(&self, key: ItemKey) -> impl Iterator<Item = ItemKey> {
        std::iter::successors(Some(key), |key| self.joined.get(key).copied())
    }

    pub(super) fn key(&self, game: &mut Simulation, name: &str) -> Result<ItemKey, String> {
        let numbered = name.strip_prefix('@').and_then(|number| number.parse().ok()).map(ItemKey);
        let named = self.keys.get(name).copied();
        let now = named.or(numbered).and_then(|key| self.trail(key).last());
        match now.inspect(|key| game.wake_item(*key)) {
            Some(key) if game.items().get(key).is_ok() => Ok(key),
            _ if named.is_some() => Err(format!("`{name}` has been used up")),
            _ => Err(unknown("item named", name, self.keys.keys())),
        }
    }
}
