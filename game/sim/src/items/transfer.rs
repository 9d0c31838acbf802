//! Whether things may go somewhere, and putting them there.
//!
//! Several moves are checked as one, on what they add up to. So a handful goes whole or not at all,
//! and two things can swap between containers that are both full.

use super::{Item, ItemKey, Items, MAX_NESTING, MAX_PILE, Owner, Spot};
use crate::{
    Event, Refusal,
    content::{COUNT, Grams, ItemDef, ItemId, NAME, unknown},
    world::{ObjectId, Position},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

const LONGEST_NAME: usize = 40;

/// Where an item is asked to go.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// At that spot, or wherever there is most space.
    Inside(ItemKey, Option<Spot>),
    Player,
    Ground(Position),
    Level(ObjectId, Position),
}

/// Moves that have passed their check.
#[must_use]
pub(crate) struct Transfer(Vec<(ItemKey, Target)>);

/// A new item that has passed its check.
#[must_use]
pub(crate) struct Spawn(Item, Target);

impl Transfer {
    /// Lets `place` choose where each thing that is bound for the ground lands.
    pub fn scatter(&mut self, mut place: impl FnMut() -> Position) {
        for (_, target) in &mut self.0 {
            if let Target::Ground(position) = target {
                *position = place();
            }
        }
    }
}

impl Spawn {
    /// The same for a new item.
    pub fn scatter(&mut self, place: impl FnOnce() -> Position) {
        if let Target::Ground(position) = &mut self.1 {
            *position = place();
        }
    }
}

/// What some moves would do to one container.
#[derive(Default)]
struct Change {
    size_in: i64,
    size_out: i64,
    grams: i64,
}

type Changes = BTreeMap<ItemKey, Change>;

impl Items {
    /// `meta` holds keys and values as they were typed.
    pub(crate) fn check_spawn(
        &self,
        kind: &ItemId,
        meta: &[(String, String)],
        to: Target,
    ) -> Result<Spawn, Refusal> {
        let def = self.content.item(kind).ok_or_else(|| {
            Refusal::Said(unknown("item", kind.as_ref(), self.content.items.keys()))
        })?;
        self.check_spawn_of(def, meta, to)
    }

    pub(crate) fn check_spawn_of(
        &self,
        def: &Arc<ItemDef>,
        meta: &[(String, String)],
        to: Target,
    ) -> Result<Spawn, Refusal> {
        let mut item = Item::new(def.clone(), 1, def.meta.clone());
        for (key, text) in meta {
            if key.eq_ignore_ascii_case(NAME) {
                item.name = Self::check_name(text)?;
            } else if key.eq_ignore_ascii_case(COUNT) {
                item.count = parse_count(def, text)?;
            } else {
                let (key, value) = def.parse_meta(key, text).map_err(Refusal::Said)?;
                item.meta.insert(key, value);
            }
        }
        self.check_newcomer(&item, to).map(|()| Spawn(item, to))
    }

    /// Makes a pile as large as `typed` says, if its container has room for that.
    pub(crate) fn recount(&mut self, key: ItemKey, typed: &str) -> Result<(), Refusal> {
        let (item, count) = (&self[key], parse_count(&self[key].def, typed)?);
        self.check_newcomer(&item.alike(count.saturating_sub(item.count)), self.place_of(key)?)?;
        self.set_count(key, count);
        Ok(())
    }

    /// A name as it is kept. A blank one is none.
    pub(crate) fn check_name(typed: &str) -> Result<Option<String>, Refusal> {
        let name = typed.trim();
        if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(Refusal::BadName { longest: LONGEST_NAME });
        }
        Ok((!name.is_empty()).then(|| name.into()))
    }

    /// Whether an item that is nowhere yet could go `to` there.
    pub(super) fn check_newcomer(&self, item: &Item, to: Target) -> Result<(), Refusal> {
        let mut changes = Changes::new();
        if let Target::Inside(container, _) = to {
            self.arrive(item, container, &mut changes)?;
        }
        self.check_changes(changes)
    }

    pub(crate) fn check_moves(&self, moves: Vec<(ItemKey, Target)>) -> Result<Transfer, Refusal> {
        let moving: BTreeSet<_> = moves.iter().map(|(key, _)| *key).collect();
        let is_moving = |key| self.outwards(key).any(|around| moving.contains(&around));
        let mut changes = Changes::new();
        for (key, to) in &moves {
            let item = self.get(*key)?;
            if item.is_fixed() {
                return Err(Refusal::Fixed);
            }
            if let Target::Inside(container, _) = *to {
                self.storage(container)?;
                if is_moving(container) {
                    return Err(Refusal::InsideItself);
                }
                if item.container() == Some(container) {
                    continue;
                }
                self.arrive(item, container, &mut changes)?;
            }
            if let Some(from) = item.container() {
                changes.entry(from).or_default().size_out += item.size();
                self.weigh(from, -item.weight().0, &mut changes);
            }
        }
        // Either would be counted twice.
        if moving.len() < moves.len()
            || moving.iter().any(|key| self[*key].container().is_some_and(is_moving))
        {
            return Err(Refusal::Tangled);
        }
        self.check_changes(changes).map(|()| Transfer(moves))
    }

    fn arrive(
        &self,
        item: &Item,
        container: ItemKey,
        changes: &mut Changes,
    ) -> Result<(), Refusal> {
        if !self.storage(container)?.takes(&item.def) {
            return Err(Refusal::NotAccepted(self.accepted_by(container)));
        }
        if self.outwards(container).count() + item.inside.len() > MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
        changes.entry(container).or_default().size_in += item.size();
        self.weigh(container, item.weight().0, changes);
        Ok(())
    }

    fn weigh(&self, container: ItemKey, grams: i64, changes: &mut Changes) {
        self.outwards(container)
            .for_each(|around| changes.entry(around).or_default().grams += grams);
    }

    fn check_changes(&self, changes: Changes) -> Result<(), Refusal> {
        for (key, change) in &changes {
            let free = i64::from(self.storage(*key)?.room) - self[*key].filled + change.size_out;
            if change.size_in > free {
                return Err(Refusal::NoRoom { size: change.size_in, free });
            }
        }
        for (key, change) in changes {
            let limit = self.storage(key)?.weight_limit;
            if let Some(limit) = limit.filter(|limit| self[key].load.0 + change.grams > limit.0) {
                let (container, spare) = (self.name(key).into(), Grams(limit.0 - self[key].load.0));
                return Err(Refusal::TooHeavy { container, spare });
            }
        }
        Ok(())
    }

    /// Where the item is now, as a place for another to go.
    pub(crate) fn place_of(&self, key: ItemKey) -> Result<Target, Refusal> {
        match self.get(key)?.owner {
            Owner::Container(container, spot) => Ok(Target::Inside(container, Some(spot))),
            Owner::Ground(position) => Ok(Target::Ground(position)),
            Owner::Player | Owner::Level(..) => Err(Refusal::Fixed),
        }
    }

    pub(crate) fn spawn(&mut self, Spawn(item, to): Spawn) -> ItemKey {
        let owner = self.owner_at(to, self.content.size_of(&item.def.icon));
        let key = self.insert(item, owner);
        self.events.push(Event::Spawned(key));
        key
    }

    pub(crate) fn commit(&mut self, Transfer(moves): Transfer) {
        for (key, to) in moves {
            self.detach(key);
            self.attach(key, self.owner_at(to, self.icon_size(key)));
        }
        self.unequip_what_has_left();
    }

    pub(super) fn owner_at(&self, to: Target, icon: [i32; 2]) -> Owner {
        match to {
            Target::Inside(container, spot) => {
                Owner::Container(container, self.spot_in(container, icon, spot))
            }
            Target::Player => Owner::Player,
            Target::Ground(position) => Owner::Ground(position),
            Target::Level(id, position) => Owner::Level(id, position),
        }
    }
}

fn parse_count(def: &ItemDef, typed: &str) -> Result<u32, Refusal> {
    match typed.trim().parse() {
        Ok(2..=MAX_PILE) if def.storage.is_some() => Err(Refusal::DoesNotPile),
        Ok(count @ 1..=MAX_PILE) => Ok(count),
        _ => Err(Refusal::BadCount { most: MAX_PILE }),
    }
}
