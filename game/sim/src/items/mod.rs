//! Every item that exists, and where it is.
//!
//! An item has one [`Owner`]. Owners change only through what a passed check returned, so a refused
//! move leaves everything as it was. No move costs more for there being more items elsewhere.

mod describe;
mod device;
mod food;
mod heap;
mod ledger;
mod lots;
mod packing;
mod piles;
mod refit;
mod spots;
mod stock;
mod transfer;

pub use describe::Tooltip;
pub use heap::{Heap, Listing};
pub use piles::MAX_PILE;
pub use stock::{LeftOut, Misfit, Stock};
pub(crate) use {
    packing::Pack,
    piles::Merge,
    transfer::{Spawn, Target, Transfer},
};

use crate::{
    Event, Refusal,
    content::{Content, DeviceState, Grams, ItemDef, LabelId, LootId, Meta, State, Storage},
    world::{ChunkPos, LevelId, ObjectId, Position},
};
use fxhash::FxHashMap;
use heap::Ground;
use packing::Unsaved;
use serde::{Deserialize, Serialize, Serializer};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Index,
    sync::Arc,
};

/// The most containers that an item can be inside at once.
pub const MAX_NESTING: usize = 32;

/// Names one item for as long as it exists, and never another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemKey(pub u64);

/// Where an item's centre lies on its container's floor, in icon pixels from the top left.
pub type Spot = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Owner {
    Container(ItemKey, Spot),
    /// The bag that the player always carries.
    Player,
    Ground(Position),
    /// A container that a designer built into a level.
    Level(ObjectId, Position),
}

/// A live item, or a pile of identical ones. It is not `Clone`, so nothing can duplicate one.
#[derive(Debug, Serialize)]
pub struct Item {
    #[serde(serialize_with = "by_id")]
    pub def: Arc<ItemDef>,
    /// Above one only for a kind that stores nothing.
    pub count: u32,
    pub meta: Meta,
    /// The name that the player gave it.
    pub name: Option<String>,
    pub owner: Owner,
    /// What a device's recipe says of `contents`.
    pub state: Option<DeviceState>,
    /// Only while `state` lets it be.
    pub is_on: bool,
    /// Exactly the items whose owner is this one.
    pub contents: Heap,
    /// What is still to be found in it. Only a container of the level has any.
    pub loot: Option<LootId>,
    /// The total size of `contents`.
    pub filled: i64,
    /// The weight of all that is inside, at any depth.
    pub load: Grams,
    /// How many items are inside at each depth. It never ends in a zero.
    inside: Vec<i64>,
    /// Its place in its owner's heap.
    layer: u64,
}

fn by_id<S: Serializer>(def: &Arc<ItemDef>, serializer: S) -> Result<S::Ok, S::Error> {
    def.id.serialize(serializer)
}

impl Item {
    fn new(def: Arc<ItemDef>, count: u32, meta: Meta) -> Self {
        Self {
            def,
            count,
            meta,
            name: None,
            owner: Owner::Player,
            state: None,
            is_on: false,
            contents: Heap::default(),
            loot: None,
            filled: 0,
            load: Grams(0),
            inside: Vec::new(),
            layer: 0,
        }
    }

    /// `count` more things just like this one, which must hold nothing.
    fn alike(&self, count: u32) -> Self {
        Self { name: self.name.clone(), ..Self::new(self.def.clone(), count, self.meta.clone()) }
    }

    /// The room that it takes. A container takes the same whatever it holds.
    pub fn size(&self) -> i64 {
        i64::from(self.def.size) * i64::from(self.count)
    }

    /// With its contents.
    pub fn weight(&self) -> Grams {
        Grams(self.def.weight.0 * i64::from(self.count) + self.load.0)
    }

    /// One number of its metadata.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.meta.get(key)?.number()
    }

    pub fn burns(&self) -> bool {
        self.def.device.as_ref().is_some_and(|device| device.burns)
    }

    pub fn container(&self) -> Option<ItemKey> {
        match self.owner {
            Owner::Container(container, _) => Some(container),
            _ => None,
        }
    }

    pub fn spot(&self) -> Option<Spot> {
        match self.owner {
            Owner::Container(_, spot) => Some(spot),
            _ => None,
        }
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self.owner, Owner::Player | Owner::Level(..))
    }
}

#[derive(Debug, Serialize)]
pub struct Items {
    #[serde(skip)]
    content: Arc<Content>,
    /// Only ever walked in the order of its keys, since hash order must not reach the rules.
    #[serde(serialize_with = "in_order")]
    all: FxHashMap<ItemKey, Box<Item>>,
    /// Exactly the items whose owner is the ground.
    #[serde(skip)]
    ground: Ground,
    /// The bag, and the containers of the level.
    #[serde(skip)]
    pub(crate) fixed: Heap,
    /// Exactly the devices that are on, by the tick of each second on which they drain.
    #[serde(skip)]
    running: BTreeSet<(u64, ItemKey)>,
    /// Exactly the things that can still go bad.
    #[serde(skip)]
    perishing: BTreeSet<ItemKey>,
    /// Items that have changed, or whose contents have. Empty between commands and ticks.
    #[serde(skip)]
    disturbed: BTreeSet<ItemKey>,
    /// The lots in which nothing has changed, and the others, each with how many items it has had.
    untouched: BTreeMap<u32, u64>,
    touched: BTreeMap<u32, u64>,
    pub(crate) tally: Tally,
    #[serde(skip)]
    unsaved: Unsaved,
    /// How many the level or the lot that is being stocked has had.
    #[serde(skip)]
    pub(crate) stocked: u64,
    #[serde(skip)]
    revision: u64,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
}

/// What belongs to no one item. A save holds whatever is added here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Each of these lies directly in the bag.
    equipped: BTreeMap<LabelId, ItemKey>,
    made: u64,
    layers: u64,
}

impl Default for Tally {
    fn default() -> Self {
        Self { equipped: BTreeMap::new(), made: 0, layers: lots::FIRST_LAYER }
    }
}

fn in_order<S: Serializer>(all: &FxHashMap<ItemKey, Box<Item>>, to: S) -> Result<S::Ok, S::Error> {
    BTreeMap::from_iter(all).serialize(to)
}

impl Index<ItemKey> for Items {
    type Output = Item;

    fn index(&self, key: ItemKey) -> &Item {
        &self.all[&key]
    }
}

impl Items {
    pub(crate) fn new(content: Arc<Content>, tally: Tally) -> Self {
        Self {
            content,
            all: FxHashMap::default(),
            ground: Ground::default(),
            fixed: Heap::default(),
            running: BTreeSet::new(),
            perishing: BTreeSet::new(),
            disturbed: BTreeSet::new(),
            untouched: BTreeMap::new(),
            touched: BTreeMap::new(),
            tally,
            unsaved: Unsaved::default(),
            stocked: 0,
            revision: 0,
            events: Vec::new(),
        }
    }

    pub fn get(&self, key: ItemKey) -> Result<&Item, Refusal> {
        self.all.get(&key).map(Box::as_ref).ok_or(Refusal::NoSuchItem)
    }

    /// Every item that is awake, in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (ItemKey, &Item)> {
        let mut all: Vec<_> = self.all.iter().map(|(key, item)| (*key, &**item)).collect();
        all.sort_unstable_by_key(|(key, _)| *key);
        all.into_iter()
    }

    /// Differs after any change to any item, so that a view knows when to look again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn storage(&self, key: ItemKey) -> Result<&Storage, Refusal> {
        self.get(key)?.def.storage.as_ref().ok_or(Refusal::StoresNothing)
    }

    /// The item itself, then each container around it.
    pub fn outwards(&self, key: ItemKey) -> impl Iterator<Item = ItemKey> {
        std::iter::successors(Some(key), |key| self[*key].container())
    }

    pub fn outermost(&self, key: ItemKey) -> ItemKey {
        self.outwards(key).last().unwrap_or(key)
    }

    /// Where in the world the item is, or `None` if the player carries it.
    pub fn position(&self, key: ItemKey) -> Option<Position> {
        match self[self.outermost(key)].owner {
            Owner::Ground(position) | Owner::Level(_, position) => Some(position),
            _ => None,
        }
    }

    /// The heaps on the ground that have anything within `metres` of `centre`, and some more.
    pub fn ground_around(&self, centre: Position, metres: f32) -> impl Iterator<Item = &Heap> {
        self.ground.around(centre, metres)
    }

    /// The heaps on the ground of one chunk.
    pub fn ground_in(&self, level: LevelId, chunk: ChunkPos) -> impl Iterator<Item = &Heap> {
        self.ground.in_chunk(level, chunk)
    }

    /// Differs after any change to a thing that lies in this chunk. `None` if nothing does.
    pub fn ground_revision(&self, level: LevelId, chunk: ChunkPos) -> Option<u64> {
        self.ground.revision(level, chunk)
    }

    pub(crate) fn littered_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.ground.chunks()
    }

    /// The devices that are on.
    pub fn running(&self) -> impl Iterator<Item = ItemKey> {
        self.running.iter().map(|(_, key)| *key)
    }

    /// All that a container holds, at any depth.
    pub fn inside(&self, container: ItemKey) -> Vec<ItemKey> {
        self.with_contents(self[container].contents.iter().collect())
    }

    pub fn equipped(&self) -> impl Iterator<Item = ItemKey> {
        self.tally.equipped.values().copied()
    }

    pub fn is_in(&self, key: ItemKey, state: State) -> bool {
        let item = &self[key];
        match state {
            State::Broken => item.state == Some(DeviceState::Broken),
            State::Working => item.state >= Some(DeviceState::Working),
            State::Powered => item.state == Some(DeviceState::Powered),
            State::On => item.is_on,
            State::Container => item.def.storage.is_some(),
            State::Empty => item.contents.is_empty() && item.loot.is_none(),
            State::Pile => item.count > 1,
            State::Carried => self.position(key).is_none(),
            State::Equipped => self.equipped().any(|other| other == key),
            State::OnGround => matches!(item.owner, Owner::Ground(_)),
            State::Fixed => item.is_fixed(),
            State::Twinned => self.twins(key).next().is_some(),
        }
    }

    /// Puts a thing from the bag into its slot, in place of what was there, or takes it out.
    pub(crate) fn set_equipped(&mut self, key: ItemKey, is_equipped: bool) {
        self.revision += 1;
        self.tally.equipped.retain(|_, other| *other != key);
        if let Some(slot) = self[key].def.slot.clone().filter(|_| is_equipped) {
            self.tally.equipped.insert(slot, key);
        }
    }

    pub(crate) fn set_loot(&mut self, key: ItemKey, loot: Option<LootId>) {
        self.item_mut(key).loot = loot;
    }

    fn item_mut(&mut self, key: ItemKey) -> &mut Item {
        self.revision += 1;
        self.touch(key);
        self.unsaved.items.insert(key);
        let item = self.all.get_mut(&key).expect("checked keys name live items");
        if let Owner::Ground(position) = item.owner {
            self.ground.mark(position);
        }
        item
    }
}
