//! Matches the built-in containers that a game has with those that its level has now.
//!
//! A new game has none, so all are made. In a loaded one, each keeps what it holds.

use super::Simulation;
use crate::{
    content::{Content, unknown},
    items::{ItemKey, Items, Misfit, Owner, Stock, Target},
    world::{LevelFault, PlacedContainer, PlacedItem},
};
use std::collections::{BTreeMap, VecDeque};

impl Simulation {
    pub(super) fn fit_level(&mut self) -> Vec<LevelFault> {
        let mut faults = Vec::new();
        self.items.stocked = 0;
        for container in self.adopt(None, self.level.containers.clone()) {
            let (id, mut misfits) = (Some(container.id), Vec::new());
            match place(&mut self.items, &self.content, &container, &mut misfits) {
                Ok(key) => {
                    self.placed.insert(key, container);
                    // A fire that the designer has laid is burning when the player comes.
                    self.items.settle();
                    if self.items[key].burns() && self.items.check_ready(key).is_ok() {
                        self.items.set_on(key, true);
                    }
                }
                Err(cause) => misfits = vec![Misfit::of(cause)],
            }
            faults.extend(misfits.into_iter().map(|misfit| LevelFault { container: id, misfit }));
        }
        self.items.settle();
        faults
    }

    /// Only in a new game. A save has them wherever they have got to.
    pub(super) fn lay_pick_ups(&mut self) {
        for PlacedItem { kind, position } in &self.level.pick_ups {
            // The level's loader reports an item that does not exist.
            _ = self.items.stock(
                &Stock::of(kind.clone()),
                Target::Ground(*position),
                &mut Vec::new(),
            );
        }
        self.items.settle();
    }

    /// What is wrong with a prefab is reported when it is loaded, and is left out here.
    pub(super) fn fit_lot(&mut self, lot: u32, wanted: Vec<PlacedContainer>) {
        let missing = self.adopt(Some(lot), wanted);
        self.items.add_to_lot(lot, |items| {
            for container in missing {
                if let Ok(key) = place(items, &self.content, &container, &mut Vec::new()) {
                    self.placed.insert(key, container);
                }
            }
        });
    }

    /// Finds each of `wanted` among the items, and returns those that are not there.
    fn adopt(&mut self, lot: Option<u32>, wanted: Vec<PlacedContainer>) -> Vec<PlacedContainer> {
        // A scene that was merged by hand can have one id twice.
        let mut present = BTreeMap::<_, VecDeque<_>>::new();
        for key in self.items.fixed.iter().filter(|key| key.lot() == lot) {
            if let Owner::Level(id, at) = self.items[key].owner
                && at.level == self.level.id
            {
                present.entry(id).or_default().push_back(key);
            }
        }
        let mut missing = Vec::new();
        for container in wanted {
            match present.get_mut(&container.id).and_then(VecDeque::pop_front) {
                Some(key) => {
                    self.items.relocate(key, Owner::Level(container.id, container.position));
                    self.placed.insert(key, container);
                }
                None if self.state.removed.contains(&container.id) => {
                    missing.push(PlacedContainer { contents: Vec::new(), loot: None, ..container });
                }
                None => missing.push(container),
            }
        }
        present.into_values().flatten().for_each(|key| self.unfix(key));
        missing
    }

    /// A container that the level no longer has is left lying there, if anything is in it.
    fn unfix(&mut self, key: ItemKey) {
        let Owner::Level(id, was) = self.items[key].owner else { return };
        self.state.removed.insert(id);
        self.items.set_loot(key, None);
        if self.items[key].contents.is_empty() {
            return self.items.use_up(key, 1);
        }
        let place = self.collision.standing_place(&self.changed, was).unwrap_or(was);
        self.items.relocate(key, Owner::Ground(place));
    }
}

/// Makes and stocks one container.
fn place(
    items: &mut Items,
    content: &Content,
    container: &PlacedContainer,
    misfits: &mut Vec<Misfit>,
) -> Result<ItemKey, String> {
    let PlacedContainer { id, kind, contents, loot, position, .. } = container;
    if content.item(kind).is_some_and(|def| def.storage.is_none()) {
        return Err(format!("`{kind}` has no `[storage]`"));
    }
    let key = items.stock(&Stock::of(kind.clone()), Target::Level(*id, *position), misfits)?;
    items.fill(key, contents, misfits);
    if let Some(loot) = loot.as_ref().filter(|loot| content.loot_table(loot).is_none()) {
        misfits.push(Misfit::of(unknown("loot table", loot.as_ref(), content.loot.keys())));
    }
    items.set_loot(key, loot.clone());
    Ok(key)
}
