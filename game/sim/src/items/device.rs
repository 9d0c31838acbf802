//! What a device makes of its contents. It is judged when something inside it changes, and never
//! polled.

use super::{Item, ItemKey, Items};
use crate::{
    Event, Refusal,
    content::{CHARGE, Clause, Condition, Device, DeviceState, MetaValue, Requirement},
    simulation::TICKS_A_SECOND,
};
use std::{cmp::Reverse, collections::BTreeSet};

impl Items {
    pub fn meets(&self, key: ItemKey, condition: &Condition) -> bool {
        condition.holds(&self[key].meta, |state| self.is_in(key, state))
    }

    /// A device's clauses, then its power. Anything else has none.
    pub fn requirements(&self, key: ItemKey) -> Vec<Requirement> {
        let Some(device) = &self[key].def.device else { return Vec::new() };
        let explain =
            |clause: &Clause| clause.explain(&self.content, |option| self.found(key, option));
        let power = device.power.as_ref().map(|kind| {
            let charges =
                self.charges(key, device).map(|(part, left)| left * f64::from(self[part].count));
            let (words, met) = match charges.reduce(|a, b| a + b) {
                None => ("missing".into(), false),
                Some(total) if device.burns => {
                    (format!("for {} min", (total / device.drain.max(0.01)).ceil()), total > 0.0)
                }
                Some(total) if total > 0.0 => (format!("charge {}", total.ceil()), true),
                Some(_) => ("flat".into(), false),
            };
            Requirement { text: format!("{} {words}", self.content.items[kind].name), met }
        });
        device.needs.iter().map(explain).chain(power).collect()
    }

    /// How many things directly inside count for `clause`.
    fn found(&self, device: ItemKey, clause: &Clause) -> u32 {
        let counts = |key: &ItemKey| {
            clause.covers(&self[*key].def) && clause.with.iter().all(|with| self.meets(*key, with))
        };
        self[device].contents.iter().filter(counts).map(|key| self[key].count).sum()
    }

    /// Each power source directly inside, with the charge that it can give.
    fn charges(&self, key: ItemKey, device: &Device) -> impl Iterator<Item = (ItemKey, f64)> {
        self[key].contents.iter().filter_map(move |part| {
            let Item { def, meta, .. } = &self[part];
            device.power.as_ref().filter(|kind| def.is_a(kind))?;
            Some((part, (meta.get(CHARGE)?.number()? - def.limited(CHARGE, 0.0)).max(0.0)))
        })
    }

    pub(super) fn judge(&self, key: ItemKey) -> Option<DeviceState> {
        let device = self[key].def.device.as_ref()?;
        let holds = |option: &Clause| option.holds(self.found(key, option));
        Some(if !device.needs.iter().all(|clause| clause.options().iter().any(holds)) {
            DeviceState::Broken
        } else if self.charges(key, device).any(|(_, left)| left > 0.0) {
            DeviceState::Powered
        } else {
            DeviceState::Working
        })
    }

    /// Judges each disturbed device and those around it. It waits for the end of a command or a
    /// tick, so that a state that a device only passes through counts for nothing.
    pub(crate) fn settle(&mut self) {
        if self.disturbed.is_empty() {
            return;
        }
        let disturbed =
            std::mem::take(&mut self.disturbed).into_iter().filter(|key| self.get(*key).is_ok());
        let devices =
            disturbed.flat_map(|key| self.outwards(key)).filter(|key| self[*key].state.is_some());
        // Innermost first, since one can need another inside it to work.
        let devices: BTreeSet<_> =
            devices.map(|key| (Reverse(self.outwards(key).count()), key)).collect();
        devices.into_iter().for_each(|(_, device)| self.rejudge(device));
    }

    pub(super) fn rejudge(&mut self, device: ItemKey) {
        let state = self.judge(device);
        if state != self[device].state {
            self.item_mut(device).state = state;
            self.events.extend(state.map(|state| Event::DeviceChanged { device, state }));
        }
        if self[device].is_on && self.check_ready(device).is_err() {
            self.set_on(device, false);
        }
    }

    /// Whether it can be on.
    pub fn check_ready(&self, key: ItemKey) -> Result<(), Refusal> {
        let Item { def, state, .. } = &self[key];
        match def.device.as_ref().zip(*state) {
            None => Err(Refusal::NotADevice),
            Some((_, DeviceState::Broken)) => Err(Refusal::Broken),
            Some((device, state)) if state < device.ready_state() => {
                Err(if device.burns { Refusal::NoFuel } else { Refusal::NoPower })
            }
            Some(_) => Ok(()),
        }
    }

    pub(crate) fn switch(&mut self, device: ItemKey, is_on: bool) {
        self.set_on(device, is_on);
        self.events.push(Event::Switched { device, is_on });
        self.disturbed.insert(device);
    }

    pub(crate) fn set_on(&mut self, key: ItemKey, is_on: bool) {
        self.item_mut(key).is_on = is_on;
        let entry = (key.0 % TICKS_A_SECOND, key);
        match is_on {
            true => self.running.insert(entry),
            false => self.running.remove(&entry),
        };
    }

    /// Each device that is on pays for a second once a second, on a tick of its own, so that many
    /// of them make no hitch. Returns those whose turn it was.
    pub(crate) fn drain(&mut self, tick: u64) -> Vec<ItemKey> {
        let turn = tick % TICKS_A_SECOND;
        let due = self.running.range((turn, ItemKey(0))..(turn + 1, ItemKey(0)));
        let due: Vec<_> = due.map(|(_, key)| *key).collect();
        for &key in &due {
            let Some(device) = self[key].def.device.as_ref().filter(|device| device.drain > 0.0)
            else {
                continue;
            };
            // The emptiest first, so that the others stay full and alike.
            let charged = self.charges(key, device).filter(|(_, left)| *left > 0.0);
            let Some((battery, left)) = charged.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                continue;
            };
            let def = &self[battery].def;
            // Rounding must not leave a last crumb, which would run it for one more second.
            let left = Some(left - device.drain / 60.0).filter(|left| *left > 1e-5).unwrap_or(0.0);
            if left == 0.0 && device.burns && self[battery].contents.is_empty() {
                self.use_up(battery, 1);
                continue;
            }
            let left = def.limited(CHARGE, left + def.limited(CHARGE, 0.0));
            let battery = self.single_out(battery);
            self.set_meta(battery, CHARGE, MetaValue::Number(left));
        }
        due
    }

    /// The thing inside to which `amount` of charge can be added, or from which it can be taken.
    pub(crate) fn check_charging(&self, key: ItemKey, amount: f64) -> Result<ItemKey, Refusal> {
        let charges =
            self[key].contents.iter().filter_map(|part| Some((part, self[part].number(CHARGE)?)));
        let mut refusal = Refusal::NothingToCharge;
        for (part, charge) in charges {
            match self[part].def.limited(CHARGE, charge + amount) {
                after if amount > 0.0 && after <= charge => refusal = Refusal::Charged,
                after if amount < 0.0 && after > charge + amount + 1e-6 => {
                    refusal = Refusal::TooFlat
                }
                _ => return Ok(part),
            }
        }
        Err(refusal)
    }
}
