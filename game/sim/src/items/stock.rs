//! What a designer puts into a container in a level.

use super::{ItemKey, Items, Target};
use crate::{Refusal, content::ItemId};
use fyrox_core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};

/// The most items that one level starts with. Counts multiply as they nest.
const MAX_STOCKED: u64 = 100_000;

/// Some items of one kind.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4110")]
pub struct Stock {
    /// The kind of item.
    pub item: ItemId,
    /// How many of them there are.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
    pub count: u32,
    /// What each of them holds.
    #[reflect(display_name = "Holds")]
    pub contents: Vec<Stock>,
}

impl Default for Stock {
    fn default() -> Self {
        Self { item: ItemId::default(), count: 1, contents: Vec::new() }
    }
}

impl Items {
    /// Makes one `kind` holding `contents`, under the same rules as any other move.
    /// An entry that breaks a rule is left out, and `faults` says why.
    pub(crate) fn stock(
        &mut self,
        kind: &ItemId,
        contents: &[Stock],
        to: Target,
        faults: &mut Vec<String>,
    ) -> Option<ItemKey> {
        let spawn = self.check_spawn(kind, &[], to).map_err(|refusal| match refusal {
            _ if kind.as_ref().is_empty() => "an entry has no item chosen".into(),
            Refusal::Said(cause) => cause,
            refusal => format!("`{kind}` does not fit. {refusal}"),
        });
        let spawn = spawn.and_then(|spawn| match self.made < MAX_STOCKED {
            true => Ok(spawn),
            false => Err(format!("a level can be stocked with at most {MAX_STOCKED} items")),
        });
        let key = self.spawn(spawn.map_err(|fault| faults.push(fault)).ok()?);
        for entry in contents {
            for _ in 0..entry.count {
                if self
                    .stock(&entry.item, &entry.contents, Target::Inside(key, None), faults)
                    .is_none()
                {
                    break;
                }
            }
        }
        Some(key)
    }
}
