//! What a designer puts into a container in a level, by hand or by loot table.

use super::{ItemKey, Items, Spot, Target};
use crate::{
    Refusal,
    content::{COUNT, ItemId, LootTable, NAME},
};
use fyrox_core::{
    algebra::Vector2, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
};
use rand::RngExt;

/// The most items that one level starts with. Counts multiply as they nest.
const MAX_STOCKED: u64 = 100_000;

/// Some items of one kind.
#[derive(Clone, Debug, PartialEq, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4110")]
#[reflect(hide_all)]
pub struct Stock {
    pub item: ItemId,
    /// How many separate things there are. A pile is one, with its count in `meta`.
    pub count: u32,
    /// Without one, each lies wherever there is most space.
    pub spot: Option<Spot>,
    /// Keys and values as a script would type them, where they differ from the kind's own.
    pub meta: Vec<(String, String)>,
    /// What each of them holds.
    pub contents: Vec<Stock>,
}

/// An entry that broke a rule.
#[derive(Clone, Debug)]
pub struct Misfit {
    pub cause: String,
    pub left_out: Option<LeftOut>,
}

/// What the scene goes on saying, so that it counts again once the rules allow it.
#[derive(Clone, Debug)]
pub enum LeftOut {
    /// The container that it was meant for, and as much of it as was not made.
    Entry(ItemKey, Stock),
    /// A thing that was made, and a key and a value that it could not be given.
    Meta(ItemKey, (String, String)),
}

impl Misfit {
    pub(crate) fn of(cause: String) -> Self {
        Self { cause, left_out: None }
    }
}

impl Default for Stock {
    fn default() -> Self {
        Self::of(ItemId::default())
    }
}

impl Stock {
    pub fn of(item: ItemId) -> Self {
        Self { item, count: 1, spot: None, meta: Vec::new(), contents: Vec::new() }
    }

    /// Each of `entries`, and all that they hold at any depth.
    pub fn all_in(entries: &[Self]) -> impl Iterator<Item = &Self> {
        let mut waiting = Vec::from_iter(entries);
        std::iter::from_fn(move || waiting.pop().inspect(|entry| waiting.extend(&entry.contents)))
    }
}

/// `spot` and `meta` are written only if they say something, which keeps a scene's diffs short.
impl Visit for Stock {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        self.item.visit("Item", &mut region)?;
        self.count.visit("Count", &mut region)?;
        if self.spot.is_some() || region.find_field("Spot").is_some() {
            let mut spot = Vector2::from(self.spot.unwrap_or_default());
            spot.visit("Spot", &mut region)?;
            self.spot = Some(spot.into());
        }
        if !self.meta.is_empty() || region.has_region("Meta") {
            let mut pairs: Vec<[String; 2]> = self.meta.iter().cloned().map(Into::into).collect();
            pairs.visit("Meta", &mut region)?;
            self.meta = pairs.into_iter().map(Into::into).collect();
        }
        self.contents.visit("Contents", &mut region)
    }
}

impl Items {
    /// Makes one thing of `entry`, with what it holds, under the same rules as any other move.
    pub(crate) fn stock(
        &mut self,
        entry: &Stock,
        to: Target,
        misfits: &mut Vec<Misfit>,
    ) -> Result<ItemKey, String> {
        let kind = &entry.item;
        // A key that the kind has lost must not cost the level the thing itself.
        let (mut meta, mut refused) = (Vec::new(), Vec::new());
        for pair @ (key, text) in &entry.meta {
            match self.content.item(kind).map(|def| def.parse_meta(key, text)) {
                Some(Err(cause)) if key != NAME && key != COUNT => refused.push((pair, cause)),
                _ => meta.push(pair.clone()),
            }
        }
        let spawn = self.check_spawn(kind, &meta, to).map_err(|refusal| match refusal {
            _ if kind.as_ref().is_empty() => "an entry has no item chosen".into(),
            Refusal::Said(cause) => cause,
            refusal => format!("`{kind}` does not fit. {refusal}"),
        })?;
        if self.stocked >= MAX_STOCKED {
            return Err(format!("a level can be stocked with at most {MAX_STOCKED} items"));
        }
        self.stocked += 1;
        let key = self.spawn(spawn);
        misfits.extend(refused.into_iter().map(|(pair, cause)| Misfit {
            cause: format!("for `{kind}`, {cause}"),
            left_out: Some(LeftOut::Meta(key, pair.clone())),
        }));
        self.fill(key, &entry.contents, misfits);
        Ok(key)
    }

    pub(crate) fn fill(
        &mut self,
        container: ItemKey,
        entries: &[Stock],
        misfits: &mut Vec<Misfit>,
    ) {
        for entry in entries {
            for made in 0..entry.count {
                if let Err(cause) =
                    self.stock(entry, Target::Inside(container, entry.spot), misfits)
                {
                    let rest = Stock { count: entry.count - made, ..entry.clone() };
                    misfits.push(Misfit { cause, left_out: Some(LeftOut::Entry(container, rest)) });
                    break;
                }
            }
        }
    }

    /// The entries that would stock `container` just as it is now, and then those of `misfits`.
    pub(crate) fn take_stock(&self, container: ItemKey, misfits: &[Misfit]) -> Vec<Stock> {
        let entry = |key| {
            let item = &self[key];
            let changed = item.meta.iter().filter(|(key, own)| item.def.meta.get(key) != Some(own));
            let refused = misfits.iter().filter_map(|misfit| match &misfit.left_out {
                Some(LeftOut::Meta(of, pair))
                    if *of == key && item.meta.get(&pair.0) == item.def.meta.get(&pair.0) =>
                {
                    Some(pair.clone())
                }
                _ => None,
            });
            let meta = changed
                .map(|(key, value)| (key.into(), value.as_typed()))
                .chain(item.name.clone().map(|name| (NAME.into(), name)))
                .chain((item.count > 1).then(|| (COUNT.into(), item.count.to_string())));
            Stock {
                spot: item.spot(),
                meta: meta.chain(refused).collect(),
                contents: self.take_stock(key, misfits),
                ..Stock::of(item.def.id.clone())
            }
        };
        let left_out = misfits.iter().filter_map(|misfit| match &misfit.left_out {
            Some(LeftOut::Entry(from, rest)) if *from == container => Some(rest.clone()),
            _ => None,
        });
        self[container].contents.iter().map(entry).chain(left_out).collect()
    }

    /// Adds one rolling of `table`. A find that does not fit is not there.
    pub(crate) fn roll(&mut self, container: ItemKey, table: &LootTable, rng: &mut impl RngExt) {
        // Nobody made these, so nothing is told of them.
        let events = self.events.len();
        for (kind, count) in table.roll(rng) {
            for _ in 0..count {
                let Ok(spawn) = self.check_spawn(kind, &[], Target::Inside(container, None)) else {
                    break;
                };
                self.spawn(spawn);
            }
        }
        self.events.truncate(events);
    }
}
