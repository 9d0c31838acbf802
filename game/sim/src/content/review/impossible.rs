//! Rules that can never be met. A rule is named only when that is certain, so an intricate one
//! may pass here and still fail on the test bench.

use super::{Flaw, Review};
use crate::content::{
    Clause, Comparator, Condition, Device, Grams, ItemDef, MetaValue, Section, State, Storage,
};
use fxhash::FxHashSet;
use std::collections::BTreeMap;

/// The key of a clause, and why it cannot be met.
type Verdict = (String, String);

/// The least that a clause puts into a device.
struct Load {
    size: i64,
    grams: i64,
    /// The index of each kind that could serve.
    kinds: Vec<usize>,
}

impl Review<'_> {
    /// Every device, recipe and action with a rule that can never be met. A device's flaw is
    /// given once, for the ancestor that has it.
    pub fn impossible(&self) -> Vec<Flaw> {
        let verdicts = self.kinds.iter().map(|kind| (&kind.id, self.judge_device(kind)));
        let verdicts: BTreeMap<_, _> = verdicts.filter(|(_, found)| !found.is_empty()).collect();
        let mut flaws = Vec::new();
        let mut add = |section, id: &str, found: Vec<Verdict>| {
            flaws.extend(found.into_iter().map(|(key, cause)| Flaw::new(section, &id, key, cause)))
        };
        for (id, own) in &verdicts {
            let parent = self.content.items[*id].parent.as_ref();
            let inherited = parent.and_then(|parent| verdicts.get(parent));
            let is_new = |verdict: &&Verdict| inherited.is_none_or(|all| !all.contains(verdict));
            add(Section::Items, id.as_ref(), own.iter().filter(is_new).cloned().collect());
        }
        for (id, recipe) in &self.content.recipes {
            let station = recipe.station.iter().map(|clause| ("station".into(), clause));
            let clauses = keyed("uses", &recipe.uses).chain(keyed("tools", &recipe.tools));
            add(Section::Recipes, id.as_ref(), self.judge(clauses.chain(station).collect(), None));
        }
        for (id, action) in &self.content.actions {
            let clauses = keyed("tools", &action.tools).collect();
            add(Section::Actions, id.as_ref(), self.judge(clauses, None));
        }
        flaws
    }

    /// `inside` is the device that the things must be in, if they are not merely in reach.
    fn judge(&self, clauses: Vec<(String, &Clause)>, inside: Option<&Storage>) -> Vec<Verdict> {
        let verdict = |(key, clause): &(String, &Clause)| {
            // A tool counts all that is in reach, but a part or a station only some of it.
            let counts_as_much = |other: &str| ["tools", list_of(key)].contains(&list_of(other));
            let others = || {
                clauses.iter().filter(|(other, _)| counts_as_much(other)).map(|(_, other)| *other)
            };
            let why_not = |option| {
                self.why_none_serves(option, inside)
                    .or_else(|| others().find_map(|other| self.clash(option, other, inside)))
            };
            let causes: Option<Vec<_>> = clause.options().iter().map(why_not).collect();
            Some((key.clone(), format!("this can never be met: {}", causes?.join(", and "))))
        };
        clauses.iter().filter_map(verdict).collect()
    }

    fn why_none_serves(&self, option: &Clause, inside: Option<&Storage>) -> Option<String> {
        let name = || option.name(self.content);
        if option.holds(0) || self.candidates(option, inside).next().is_some() && option.count > 0 {
            None
        } else if option.is == Comparator::Under {
            Some("nothing can be under 0".into())
        } else if self.family(option).next().is_none() {
            Some(format!("no item has the tag {}", name()))
        } else if self.candidates(option, None).next().is_none() {
            Some(format!("no item can be {}", name()))
        } else {
            let is_taken = self.candidates(option, inside).next().is_some();
            (!is_taken).then(|| format!("`storage.accepts` does not let {} in", name()))
        }
    }

    /// Why `other` forbids as many things as `option` takes, if it does.
    fn clash(&self, option: &Clause, other: &Clause, inside: Option<&Storage>) -> Option<String> {
        let most = match other.is {
            Comparator::Under => other.count.checked_sub(1)?,
            Comparator::AtMost => other.count,
            // Crafting leaves a surplus alone.
            Comparator::Exactly if inside.is_some() || other.count == 0 => other.count,
            _ => return None,
        };
        let counts_the_same = other.with.iter().all(|condition| option.with.contains(condition));
        (option.takes() > most
            && counts_the_same
            && self.candidates(option, inside).all(|kind| other.covers(kind)))
        .then(|| {
            let (name, other) = (option.name(self.content), other.name(self.content));
            format!(
                "it takes {} of {name}, but another clause allows {most} of {other}",
                option.takes()
            )
        })
    }

    fn candidates(
        &self,
        option: &Clause,
        inside: Option<&Storage>,
    ) -> impl Iterator<Item = &ItemDef> {
        self.family(option).filter(move |kind| {
            inside.is_none_or(|storage| storage.takes(kind)) && can_meet(kind, &option.with)
        })
    }

    fn judge_device(&self, kind: &ItemDef) -> Vec<Verdict> {
        let (Some(Device { needs, power, .. }), Some(storage)) = (&kind.device, &kind.storage)
        else {
            return Vec::new();
        };
        let power = power.clone().map(Clause::for_one);
        let power = power.iter().map(|clause| ("device.power".into(), clause));
        let clauses: Vec<_> = keyed("device.needs", needs).chain(power).collect();
        let loads = clauses.iter().map(|(_, clause)| self.least_load(clause, storage)).collect();
        let mut verdicts = self.judge(clauses, Some(storage));
        if verdicts.is_empty() {
            verdicts.extend(why_overfull(loads, storage));
        }
        verdicts
    }

    fn least_load(&self, clause: &Clause, storage: &Storage) -> Load {
        let (mut size, mut grams, mut kinds) = (i64::MAX, i64::MAX, Vec::new());
        for option in clause.options() {
            if option.holds(0) {
                return Load { size: 0, grams: 0, kinds: Vec::new() };
            }
            let count = i64::from(option.takes().max(1));
            for kind in self.candidates(option, Some(storage)) {
                size = size.min(count * i64::from(kind.size));
                grams = grams.min(count * kind.weight.0);
                kinds.push(kind.index);
            }
        }
        Load { size, grams, kinds }
    }
}

fn list_of(key: &str) -> &str {
    key.split('.').next().unwrap_or(key)
}

fn keyed<'a>(key: &str, clauses: &'a [Clause]) -> impl Iterator<Item = (String, &'a Clause)> {
    clauses.iter().enumerate().map(move |(index, clause)| (format!("{key}.{index}"), clause))
}

/// One part can count for several clauses, so only loads that share no kind are added up.
fn why_overfull(mut loads: Vec<Load>, storage: &Storage) -> Option<Verdict> {
    loads.sort_by_key(|load| -load.size);
    let (mut size, mut grams, mut counted) = (0, 0, FxHashSet::default());
    for load in loads {
        if load.kinds.iter().all(|kind| !counted.contains(kind)) {
            (size, grams) = (size + load.size, grams + load.grams);
            counted.extend(load.kinds);
        }
    }
    let (key, cause) = match storage.weight_limit {
        _ if size > i64::from(storage.room) => {
            ("storage.room", format!("they take {size}, and its room is {}", storage.room))
        }
        Some(limit) if grams > limit.0 => (
            "storage.weight_limit",
            format!("they weigh {}, and its limit is {limit}", Grams(grams)),
        ),
        _ => return None,
    };
    Some((key.into(), format!("its parts do not fit: {cause}")))
}

/// Whether some item of this kind could meet all of `conditions` at once.
fn can_meet(kind: &ItemDef, conditions: &[Condition]) -> bool {
    let can_be = |state| match state {
        State::Broken | State::Working | State::On => kind.device.is_some(),
        State::Powered => kind.device.as_ref().is_some_and(|device| device.power.is_some()),
        State::Container => kind.storage.is_some(),
        State::Pile => kind.storage.is_none(),
        _ => true,
    };
    let is_denied = |state| conditions.iter().any(|other| other.not == Some(state));
    conditions.iter().all(|condition| match (condition.state, &condition.meta) {
        (Some(state), _) => can_be(state) && !is_denied(state),
        (_, Some(key)) => has_a_value(kind, key.as_str(), conditions),
        _ => true,
    })
}

/// Whether the metadata `key` can have a value that every condition on it accepts.
fn has_a_value(kind: &ItemDef, key: &str, conditions: &[Condition]) -> bool {
    let asked = || {
        let comparisons = conditions.iter().filter_map(Condition::comparison);
        comparisons.filter(|(own, ..)| own.as_str() == key).map(|(_, is, value)| (is, value))
    };
    let Some(MetaValue::Number(_)) = kind.meta.get(key) else {
        return kind.meta.get(key).is_some();
    };
    // If any number will do, one at or beside a bound does.
    let bounds = asked().filter_map(|(_, value)| value.number());
    let mut tries = bounds.flat_map(|bound| [bound, bound.next_up(), bound.next_down()]);
    let [least, most] = kind.limits_of(key);
    tries.any(|number| {
        let number = MetaValue::Number(number.max(least).min(most));
        asked().all(|(is, value)| number.compare(value).is_some_and(|order| is.accepts(order)))
    })
}
