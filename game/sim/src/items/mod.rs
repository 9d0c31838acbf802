//! Every item that exists, and where it is.
//!
//! An item has one [`Owner`]. Owners change only through [`Items::commit`], which needs the
//! [`Move`] that a passed check returned, so a refused move leaves everything as it was.

mod describe;
mod stock;

pub use describe::Requirement;
pub use stock::Stock;

use crate::{
    Event, Refusal,
    content::{Content, DeviceState, ItemDef, ItemId, Meta, Storage},
    world::{ObjectId, Position, seeded_rng},
};
use rand::Rng;
use serde::Serialize;
use std::{collections::BTreeMap, ops::Index, sync::Arc};

/// The most containers that an item can be inside at once.
pub const MAX_NESTING: usize = 32;

/// Names one item for as long as it exists, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ItemKey(pub u64);

/// Where an item's centre lies on its container's floor, in icon pixels from the top left.
pub type Spot = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Owner {
    Container(ItemKey, Spot),
    /// The bag that the player always carries.
    Player,
    Ground(Position),
    /// A container that a designer built into a level.
    Level(ObjectId, Position),
}

/// A live item. It is not `Clone`, so nothing can duplicate one.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Item {
    pub kind: ItemId,
    pub meta: Meta,
    pub owner: Owner,
    /// Exactly the items whose owner is this one, from the bottom of the heap to the top.
    pub contents: Vec<ItemKey>,
    /// The total size of `contents`.
    pub filled: u32,
    /// What a device's recipe says of `contents`.
    pub state: Option<DeviceState>,
}

/// A move that has passed its check.
#[must_use]
pub(crate) struct Move {
    item: ItemKey,
    to: Owner,
}

/// A new item that has passed its check.
#[must_use]
pub(crate) struct Spawn {
    kind: ItemId,
    meta: Meta,
    to: Owner,
}

#[derive(Debug, Serialize)]
pub struct Items {
    #[serde(skip)]
    content: Arc<Content>,
    all: BTreeMap<ItemKey, Item>,
    made: u64,
}

impl Index<ItemKey> for Items {
    type Output = Item;

    fn index(&self, key: ItemKey) -> &Item {
        &self.all[&key]
    }
}

impl Items {
    pub(crate) fn new(content: Arc<Content>) -> Self {
        Self { content, all: BTreeMap::new(), made: 0 }
    }

    pub fn get(&self, key: ItemKey) -> Result<&Item, Refusal> {
        self.all.get(&key).ok_or(Refusal::NoSuchItem)
    }

    pub fn iter(&self) -> impl Iterator<Item = (ItemKey, &Item)> {
        self.all.iter().map(|(key, item)| (*key, item))
    }

    pub fn def(&self, key: ItemKey) -> &ItemDef {
        &self.content.items[&self[key].kind]
    }

    pub fn storage(&self, key: ItemKey) -> Result<&Storage, Refusal> {
        self.get(key)?;
        self.def(key).storage.as_ref().ok_or(Refusal::StoresNothing)
    }

    pub fn container_of(&self, key: ItemKey) -> Option<ItemKey> {
        match self[key].owner {
            Owner::Container(container, _) => Some(container),
            _ => None,
        }
    }

    /// The item itself, then each container around it.
    pub fn outwards(&self, key: ItemKey) -> impl Iterator<Item = ItemKey> {
        std::iter::successors(Some(key), |key| self.container_of(*key))
    }

    /// Where in the world the item is, or `None` if the player carries it.
    pub fn position(&self, key: ItemKey) -> Option<Position> {
        self.outwards(key).find_map(|key| match self[key].owner {
            Owner::Ground(position) | Owner::Level(_, position) => Some(position),
            _ => None,
        })
    }

    pub(crate) fn check_spawn(
        &self,
        kind: &ItemId,
        meta: &[(String, String)],
        to: Target,
    ) -> Result<Spawn, Refusal> {
        let unknown = || {
            Refusal::BadSpawn(crate::content::unknown(
                "item",
                kind.as_ref(),
                self.content.items.keys(),
            ))
        };
        let def = self.content.items.get(kind).ok_or_else(unknown)?;
        let mut values = def.meta.clone();
        for (key, text) in meta {
            values.insert(key.clone(), def.parse_meta(key, text).map_err(Refusal::BadSpawn)?);
        }
        Ok(Spawn { kind: kind.clone(), meta: values, to: self.check_target(to, def.size, 0)? })
    }

    pub(crate) fn check_move(&self, item: ItemKey, to: Target) -> Result<Move, Refusal> {
        if matches!(self.get(item)?.owner, Owner::Player | Owner::Level(..)) {
            return Err(Refusal::Fixed);
        }
        let mut size = self.def(item).size;
        if let Target::Inside(container, _) = to {
            self.storage(container)?;
            if self.outwards(container).any(|around| around == item) {
                return Err(Refusal::InsideItself);
            }
            if self.container_of(item) == Some(container) {
                size = 0;
            }
        }
        Ok(Move { item, to: self.check_target(to, size, self.depth_inside(item))? })
    }

    fn check_target(&self, to: Target, size: u32, depth_inside: usize) -> Result<Owner, Refusal> {
        let (container, spot) = match to {
            Target::Inside(container, spot) => (container, spot),
            Target::Ground(position) => return Ok(Owner::Ground(position)),
            Target::Level(id, position) => return Ok(Owner::Level(id, position)),
            Target::Player => return Ok(Owner::Player),
        };
        let storage = self.storage(container)?;
        let free = storage.room - self[container].filled;
        if size > free {
            return Err(Refusal::NoRoom { size, free });
        }
        if self.outwards(container).count() + depth_inside > MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
        let spot = spot.unwrap_or_else(|| self.emptiest_spot(container, storage.area));
        Ok(Owner::Container(container, [0, 1].map(|axis| spot[axis].clamp(0, storage.area[axis]))))
    }

    fn depth_inside(&self, key: ItemKey) -> usize {
        self[key].contents.iter().map(|inner| 1 + self.depth_inside(*inner)).max().unwrap_or(0)
    }

    /// The best of a few random spots: things look tossed in, but seldom hide each other.
    fn emptiest_spot(&self, container: ItemKey, area: [i32; 2]) -> Spot {
        const TRIES: usize = 16;
        const NEIGHBOURS: usize = 32;
        let contents = &self[container].contents;
        let gap = |spot: &Spot| {
            let gaps =
                contents.iter().rev().take(NEIGHBOURS).filter_map(|key| match self[*key].owner {
                    Owner::Container(_, other) => {
                        Some((other[0] - spot[0]).pow(2) + (other[1] - spot[1]).pow(2))
                    }
                    _ => None,
                });
            gaps.min()
        };
        let mut rng = seeded_rng(&[container.0, contents.len() as u64]);
        let tries = (0..TRIES).map(|_| area.map(|side| rng.gen_range(side / 7..=side - side / 7)));
        tries.max_by_key(gap).unwrap_or_default()
    }

    pub(crate) fn spawn(
        &mut self,
        Spawn { kind, meta, to }: Spawn,
        events: &mut Vec<Event>,
    ) -> ItemKey {
        self.made += 1;
        let key = ItemKey(self.made);
        self.all.insert(
            key,
            Item { kind, meta, owner: to, contents: Vec::new(), filled: 0, state: None },
        );
        self.item_mut(key).state = self.judge(key);
        self.enter(key);
        self.rejudge(self.container_of(key), events);
        key
    }

    pub(crate) fn commit(&mut self, Move { item, to }: Move, events: &mut Vec<Event>) {
        let from = self.container_of(item);
        if let Some(from) = from {
            let size = self.def(item).size;
            let from = self.item_mut(from);
            from.contents.retain(|key| *key != item);
            from.filled -= size;
        }
        self.item_mut(item).owner = to;
        self.enter(item);
        // Only now, so that shifting a part about inside a device does not break and mend it.
        self.rejudge(from, events);
        self.rejudge(self.container_of(item), events);
    }

    fn enter(&mut self, item: ItemKey) {
        if let Some(container) = self.container_of(item) {
            let size = self.def(item).size;
            let container = self.item_mut(container);
            container.contents.push(item);
            container.filled += size;
        }
    }

    fn rejudge(&mut self, container: Option<ItemKey>, events: &mut Vec<Event>) {
        if let Some(device) = container
            && let Some(state) = self.judge(device)
            && self.item_mut(device).state.replace(state) != Some(state)
        {
            events.push(Event::DeviceChanged { device, state });
        }
    }

    fn item_mut(&mut self, key: ItemKey) -> &mut Item {
        self.all.get_mut(&key).expect("checked keys name live items")
    }
}

/// Where an item is asked to go.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Inside(ItemKey, Option<Spot>),
    Player,
    Ground(Position),
    Level(ObjectId, Position),
}
