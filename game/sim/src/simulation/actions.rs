//! The context menu, and what its entries do.

use super::Simulation;
use crate::{
    Command, Event, Refusal,
    content::{ActionDef, ActionId, CHARGE, Effects, Feat, State, Verb, fill},
    crafting::Supplies,
    items::{ItemKey, Items, Target, Transfer},
};

pub struct MenuEntry<'a> {
    pub id: &'a ActionId,
    pub action: &'a ActionDef,
    /// Why it is locked, if it is.
    pub allowed: Result<(), Refusal>,
}

/// An action that has passed its check.
pub(super) struct Act {
    item: ItemKey,
    action: ActionId,
    step: Option<Step>,
}

/// A [`Verb`] that has passed its check.
enum Step {
    Open,
    Take(Transfer),
    Drop(Transfer),
    TakeAll,
    Empty,
    Tidy,
    Split(u32),
    Merge,
    Rename(Option<String>),
    Equip(Option<Transfer>),
    Unequip,
    Switch(bool),
    Consume,
    Sleep,
}

impl Simulation {
    /// An item's context menu.
    pub fn menu(&self, item: ItemKey) -> Vec<MenuEntry<'_>> {
        let entry = |(id, action)| MenuEntry {
            id,
            action,
            allowed: self.check(&Command::act(item, ActionId::clone(id))),
        };
        self.offered(item).map(entry).collect()
    }

    /// The entry of an item's menu that does `verb`. Keys, and clicks in the world, go through
    /// it, so that a designer's conditions hold for them too.
    pub fn shortcut(&self, item: ItemKey, verb: Verb) -> Option<Command> {
        let (id, _) = self.offered(item).find(|(_, action)| action.effects.does == Some(verb))?;
        Some(Command::act(item, id.clone()))
    }

    /// The actions that are shown, each once.
    fn offered(&self, key: ItemKey) -> impl Iterator<Item = (&ActionId, &ActionDef)> {
        let item = &self.items()[key];
        let is_first = |index, id| item.actions().position(|other| other == id) == Some(index);
        let ids = item.actions().enumerate().filter(move |(index, id)| is_first(*index, *id));
        ids.map(|(_, id)| (id, &self.content.actions[id])).filter(move |(_, action)| {
            action.shown.iter().all(|condition| self.items().meets(key, condition))
        })
    }

    pub(super) fn plan_act(
        &self,
        item: ItemKey,
        id: &ActionId,
        text: Option<&str>,
    ) -> Result<Act, Refusal> {
        let items = self.items();
        if !items.get(item)?.actions().any(|own| own == id) {
            return Err(Refusal::NoSuchAction);
        }
        let ActionDef { shown, needs, tools, by_water, effects, .. } = &self.content.actions[id];
        if text.is_some() && !matches!(effects.does, Some(Verb::Rename | Verb::Split)) {
            return Err(Refusal::NeedsNoText);
        }
        if let Some(unmet) = shown.iter().chain(needs).find(|needed| !items.meets(item, needed)) {
            return Err(Refusal::Said(unmet.refusal()));
        }
        if effects.uses_up && items[item].is_fixed() {
            return Err(Refusal::Fixed);
        }
        if !tools.is_empty() {
            Supplies::without_one(self, effects.uses_up.then_some(item)).check_tools(tools)?;
        }
        if *by_water {
            self.check_water()?;
        }
        if effects.charges != 0.0 {
            items.check_charging(item, effects.charges)?;
        }
        let step = effects.does.map(|verb| self.plan_verb(item, verb, text)).transpose()?;
        Ok(Act { item, action: id.clone(), step })
    }

    fn plan_verb(&self, key: ItemKey, verb: Verb, text: Option<&str>) -> Result<Step, Refusal> {
        let (items, item) = (self.items(), &self.items()[key]);
        let has_contents = || match items.storage(key)? {
            _ if items.is_in(key, State::Empty) => Err(Refusal::Empty),
            _ => Ok(()),
        };
        Ok(match verb {
            Verb::Open => items.storage(key).map(|_| Step::Open)?,
            Verb::Take => Step::Take(self.check_take(key)?),
            Verb::Drop => Step::Drop(items.check_moves(vec![(key, self.underfoot())])?),
            Verb::TakeAll => {
                has_contents()?;
                let mut tries = item.contents.iter().map(|inner| self.check_take(inner));
                match tries.next() {
                    Some(Err(refusal))
                        if item.loot.is_none() && !tries.any(|other| other.is_ok()) =>
                    {
                        return Err(refusal);
                    }
                    _ => Step::TakeAll,
                }
            }
            Verb::Empty => has_contents().map(|()| Step::Empty)?,
            Verb::Tidy => has_contents().map(|()| Step::Tidy)?,
            Verb::Split if item.count == 1 => return Err(Refusal::NotAPile),
            Verb::Split => {
                let count = text.map_or(Some(item.count / 2), |text| text.trim().parse().ok());
                let count = count.filter(|count| (1..item.count).contains(count));
                Step::Split(count.ok_or(Refusal::BadCount { most: item.count - 1 })?)
            }
            Verb::Merge => items.twins(key).next().map(|_| Step::Merge).ok_or(Refusal::NoTwin)?,
            Verb::Rename => Step::Rename(Items::check_name(text.unwrap_or_default())?),
            Verb::Equip if item.def.slot.is_none() => return Err(Refusal::NoSlot),
            Verb::Equip if item.container() == Some(self.player().bag) => Step::Equip(None),
            Verb::Equip => Step::Equip(Some(self.check_take(key)?)),
            Verb::Unequip => Step::Unequip,
            Verb::TurnOn => items.check_ready(key).map(|()| Step::Switch(true))?,
            Verb::TurnOff if item.state.is_none() => return Err(Refusal::NotADevice),
            Verb::TurnOff => Step::Switch(false),
            Verb::Consume => Step::Consume,
            Verb::Sleep => self.check_sleep().map(|()| Step::Sleep)?,
        })
    }

    fn check_take(&self, item: ItemKey) -> Result<Transfer, Refusal> {
        let bag = self.player().bag;
        if self.items()[item].container() == Some(bag) {
            return Err(Refusal::AlreadyCarried);
        }
        self.items().check_moves(vec![(item, Target::Inside(bag, None))])
    }

    pub(super) fn act(&mut self, Act { mut item, action, step }: Act) {
        let content = self.content.clone();
        let Effects { gesture, restores, charges, set, add, says, uses_up, gives, .. } =
            &content.actions[&action].effects;
        step.into_iter().for_each(|step| self.take_step(item, step));

        self.restore(*restores);
        self.state.progress.feats.insert(Feat::Used(action.clone()));
        let items = &mut self.items;
        if let Some(cell) =
            (*charges != 0.0).then(|| items.check_charging(item, *charges).ok()).flatten()
        {
            let cell = items.single_out(cell);
            items.add_to(cell, CHARGE, *charges);
        }
        items.events.extend(gesture.map(Event::Gestured));
        if set.keys().next().is_some() || !add.is_empty() {
            item = items.single_out(item);
        }
        for (key, value) in set.iter() {
            items.set_meta(item, key, value.clone());
        }
        for (key, amount) in add {
            items.add_to(item, key, *amount);
        }
        if let Some(Ok(line)) = says.as_ref().map(|line| fill(line, &items[item].meta)) {
            self.tell(Event::Said(line));
        }

        let before = &self.items()[item];
        // What is left of a thing takes its place.
        let spot = before.spot().filter(|_| *uses_up && before.count == 1);
        let into = before.container().map(|container| (container, spot));
        if *uses_up {
            if !before.contents.is_empty() {
                // Out of the way first, so that its contents can have the room that it took.
                let aside = self.items().check_moves(vec![(item, self.underfoot())]);
                self.items.commit(aside.expect("the check refused a fixed thing"));
                self.tip_out(item, into.map(|(around, _)| around));
            }
            self.items.use_up(item, 1);
        }
        self.give(gives, into);
    }

    fn take_step(&mut self, item: ItemKey, step: Step) {
        if matches!(step, Step::Open | Step::TakeAll | Step::Empty | Step::Tidy) {
            self.search(item);
        }
        let items = &mut self.items;
        match step {
            Step::Open => self.tell(Event::Opened(item)),
            Step::Take(transfer) => {
                let was_lying = items.is_in(item, State::OnGround);
                items.commit(transfer);
                items.events.extend(was_lying.then_some(Event::PickedUp(item)));
            }
            Step::Drop(transfer) => {
                self.lay_down(transfer, None);
                self.tell(Event::Dropped(item));
            }
            Step::TakeAll => self.take_all(item),
            Step::Empty => self.tip_out(item, self.items()[item].container()),
            Step::Tidy => items.tidy(item),
            Step::Split(count) => drop(items.split(item, count)),
            Step::Merge => {
                for twin in items.twins(item).collect::<Vec<_>>() {
                    items.check_merge(twin, item).into_iter().for_each(|merge| items.merge(merge));
                }
            }
            Step::Rename(name) => items.rename(item, name),
            Step::Equip(transfer) => {
                transfer.into_iter().for_each(|transfer| items.commit(transfer));
                if items[item].count > 1 {
                    items.split(item, items[item].count - 1);
                }
                items.set_equipped(item, true);
            }
            Step::Unequip => items.set_equipped(item, false),
            Step::Switch(is_on) => items.switch(item, is_on),
            Step::Consume => self.restore(self.items[item].def.nourishes),
            Step::Sleep => self.fall_asleep(),
        }
    }

    /// Takes each thing that fits, and leaves the rest where they lie.
    fn take_all(&mut self, container: ItemKey) {
        let mut first_refusal = None;
        for key in self.items()[container].contents.iter().collect::<Vec<_>>() {
            match self.check_take(key) {
                Ok(transfer) => self.items.commit(transfer),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        if let Some(refusal) = first_refusal {
            self.tell(Event::LeftBehind(self.items()[container].contents.len(), refusal));
        }
    }
}
