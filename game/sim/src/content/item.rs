//! What all items of one kind share.

use super::{
    ActionId, AssetPath, Cooking, Device, Family, Grams, ItemId, LabelId, Meta, MetaValue, Needs,
    Weapon,
    check::{Checker, Known},
    labels::{CATEGORY, SLOT, TAG},
    meta::{self, COUNT, NAME},
    unknown,
};
use serde::Deserialize;
use std::collections::BTreeMap;

/// In TOML, all that follows `[meta]` belongs to it, so these are easily put there by mistake.
const FIELDS: [&str; 12] = [
    "parent", "name", "icon", "model", "category", "size", "weight", "tags", "slot", "actions",
    "tooltip", "unset",
];
const MOST_KEYS: usize = 256;
/// A device counts its contents again whenever they change.
const MOST_ROOM_IN_A_DEVICE: u32 = 1000;

/// One file of `content/items`, with all that it inherits.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    #[serde(skip)]
    pub id: ItemId,
    /// A small number that no other kind has, for tables that ids would make slow.
    #[serde(skip)]
    pub index: usize,
    /// This item, its parent, and so on up to the base item.
    #[serde(skip)]
    pub lineage: Vec<ItemId>,
    pub parent: Option<ItemId>,
    /// The ids that it had before, by which saves, scenes and scripts still find it. It is never
    /// inherited.
    #[serde(default)]
    pub was: Vec<ItemId>,
    pub name: String,
    pub icon: AssetPath,
    /// How it looks on the ground. Without one, its icon is shown there.
    pub model: Option<AssetPath>,
    /// How it looks in the player's hand, while it is equipped.
    pub held_model: Option<AssetPath>,
    pub category: Option<LabelId>,
    /// How much of a container's `room` it takes.
    pub size: u32,
    #[serde(default)]
    pub weight: Grams,
    #[serde(default)]
    pub tags: Vec<LabelId>,
    /// Where on the body it is equipped.
    pub slot: Option<LabelId>,
    /// The degrees that it adds while it is equipped.
    #[serde(default)]
    pub warmth: f32,
    /// What consuming it gives.
    #[serde(default)]
    pub nourishes: Needs,
    /// The freshness that it loses in an hour of the world's.
    #[serde(default)]
    pub spoils: f64,
    /// What a fire makes of it.
    pub cooks: Option<Cooking>,
    pub weapon: Option<Weapon>,
    /// The hotbar does the first of these that is allowed. So does a click on a thing that is too
    /// large to carry.
    #[serde(default)]
    pub quick: Vec<ActionId>,
    pub storage: Option<Storage>,
    pub device: Option<Device>,
    #[serde(default)]
    pub actions: Vec<ActionId>,
    /// Lines in which `{key}` stands for an item's own metadata.
    #[serde(default)]
    pub tooltip: Vec<String>,
    /// The metadata that a new item starts with.
    #[serde(default)]
    pub meta: Meta,
    /// The least and the most that a number in `meta` may be.
    #[serde(default)]
    pub limits: BTreeMap<String, [f64; 2]>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, such as `[storage]`")]
pub struct Storage {
    /// The total `size` that fits.
    pub room: u32,
    /// The most that all that is inside may weigh, at any depth.
    pub weight_limit: Option<Grams>,
    /// It takes only these, or anything if there are none.
    #[serde(default)]
    pub accepts: Vec<Family>,
    /// The width and height of the floor on which things lie, in icon pixels.
    pub area: [i32; 2],
    /// The nine-slice image that its window is drawn with.
    pub skin: AssetPath,
}

impl Storage {
    /// Whether it lets this kind in, room and weight aside.
    pub fn takes(&self, kind: &ItemDef) -> bool {
        self.accepts.is_empty()
            || kind.is_placeholder()
            || self.accepts.iter().any(|family| kind.belongs_to(family))
    }
}

impl ItemDef {
    /// The index of a kind that the content does not have.
    pub const UNLISTED: usize = usize::MAX;

    /// Whether it stands in for a kind that is gone.
    pub fn is_placeholder(&self) -> bool {
        self.index == Self::UNLISTED
    }

    /// Whether this is `kind` or one of its descendants.
    pub fn is_a(&self, kind: &ItemId) -> bool {
        self.lineage.contains(kind)
    }

    pub fn belongs_to(&self, family: &Family) -> bool {
        match family {
            Family::Item(kind) => self.is_a(kind),
            Family::Tag(tag) => self.tags.contains(tag),
        }
    }

    /// Every icon that this kind can show, by the key that names it.
    pub fn icons(&self) -> impl Iterator<Item = (String, &AssetPath)> {
        let looks = self.device.iter().flat_map(Device::looks);
        let states =
            looks.filter_map(|(key, look)| Some((format!("{key}.icon"), look.icon.as_ref()?)));
        [("icon".into(), &self.icon)].into_iter().chain(states)
    }

    /// Its icons and its window.
    pub fn images(&self) -> impl Iterator<Item = (String, &AssetPath)> {
        self.icons()
            .chain(self.storage.iter().map(|storage| ("storage.skin".into(), &storage.skin)))
    }

    pub fn models(&self) -> impl Iterator<Item = (String, &AssetPath)> {
        let looks = self.device.iter().flat_map(Device::looks);
        let states =
            looks.filter_map(|(key, look)| Some((format!("{key}.model"), look.model.as_ref()?)));
        let own = [("model", &self.model), ("held_model", &self.held_model)].into_iter();
        own.filter_map(|(key, model)| Some((key.into(), model.as_ref()?))).chain(states)
    }

    /// Reads `text` as a value for the metadata `key`, in the type of that key's default.
    pub fn parse_meta(&self, key: &str, text: &str) -> Result<(&str, MetaValue), String> {
        let lower = key.to_lowercase();
        let own = self.meta.iter().find(|(own, _)| *own == key);
        let own = own.or_else(|| self.meta.iter().find(|(own, _)| own.to_lowercase() == lower));
        let keys = || self.meta.keys().chain([NAME, COUNT]);
        let (key, default) = own.ok_or_else(|| unknown("metadata", key, keys()))?;
        let value = default
            .parse_alike(text)
            .ok_or_else(|| format!("`{key}` must be {}, not `{text}`", default.type_name()))?;
        self.check_value(key, &value).map(|()| (key, value))
    }

    pub(super) fn limits_of(&self, key: &str) -> [f64; 2] {
        self.limits.get(key).copied().unwrap_or([f64::MIN, f64::MAX])
    }

    /// The nearest value to `number` that the metadata `key` may have.
    pub fn limited(&self, key: &str, number: f64) -> f64 {
        let [least, most] = self.limits_of(key);
        // Rounded, so that three tenths make 0.3 and a charge runs out on the second that it should.
        let rounded = if number.abs() < 1e6 { (number * 1e9).round() / 1e9 } else { number };
        rounded.max(least).min(most)
    }

    pub(super) fn check_value(&self, key: &str, value: &MetaValue) -> Result<(), String> {
        meta::check_type(&self.meta, key, value)?;
        match (value.number(), self.limits.get(key)) {
            (Some(number), Some(&[least, most])) if !(least..=most).contains(&number) => {
                Err(format!("`{key}` is {number}, but must be from {least} to {most}"))
            }
            (None, Some(_)) => Err(format!("`{key}` has limits, so it must be a number")),
            _ => Ok(()),
        }
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        check.range("size", self.size, 1..=1_000_000);
        self.images().for_each(|(key, image)| check.image(&key, image));
        self.models().for_each(|(key, model)| check.model(&key, model));
        let labels = known.labels;
        self.category
            .iter()
            .for_each(|id| check.refers("category", CATEGORY, id, &labels.categories));
        self.tags.iter().for_each(|id| check.refers("tags", TAG, id, &labels.tags));
        self.slot.iter().for_each(|id| check.refers("slot", SLOT, id, &labels.slots));
        if let Some(storage) = &self.storage {
            let most = if self.device.is_some() { MOST_ROOM_IN_A_DEVICE } else { 1_000_000 };
            check.range("storage.room", storage.room, 1..=most);
            check.range("storage.area.0", storage.area[0], 32..=320);
            check.range("storage.area.1", storage.area[1], 32..=240);
            storage.accepts.iter().for_each(|family| family.check(check, "storage.accepts", known));
        }
        if let Some(device) = &self.device {
            if self.storage.is_none() {
                check.fail("device", "a device needs `[storage]` to hold its parts");
            }
            device.check(check, known);
            for (key, look) in device.looks() {
                self.check_menu(check, &format!("{key}."), &look.actions, &look.tooltip, known);
            }
        }
        self.check_menu(check, "", &self.actions, &self.tooltip, known);
        check.at_most("meta", self.meta.keys().count(), MOST_KEYS);
        self.check_meta(check, known);
        self.check_uses(check, known);
    }

    /// Checks that these actions and tooltip lines, found under `prefix`, suit this item.
    fn check_menu(
        &self,
        check: &mut Checker,
        prefix: &str,
        actions: &[ActionId],
        tooltip: &[String],
        known: &Known,
    ) {
        let key = format!("{prefix}actions");
        for id in actions {
            check.refers(&key, "action", id, known.action_files);
            if let Some(Err(cause)) = known.actions.get(id).map(|action| action.suits(self)) {
                check.fail_about(&key, id.as_ref(), format!("for the action `{id}`, {cause}"));
            }
        }
        for word in tooltip.iter().filter_map(|line| meta::fill(line, &self.meta).err()) {
            let cause = unknown("metadata", word, self.meta.keys());
            check.fail_about(&format!("{prefix}tooltip"), word, cause);
        }
    }

    fn check_meta(&self, check: &mut Checker, known: &Known) {
        let parent = self.parent.as_ref().and_then(|parent| known.items.get(parent));
        for (key, value) in self.meta.iter().take(MOST_KEYS) {
            let sound = self.check_value(key, value).and_then(|()| match parent {
                _ if FIELDS.contains(&key) => {
                    Err(format!("`{key}` is a field of the item; move it above `[meta]`"))
                }
                _ if [NAME, COUNT].contains(&key.to_lowercase().as_str()) => {
                    Err(format!("`{key}` is kept by the game itself; choose another key"))
                }
                // What holds for a parent's metadata must hold for its descendants'.
                Some(parent) if parent.meta.get(key).is_some() => {
                    meta::check_type(&parent.meta, key, value)
                }
                Some(parent) => self.check_new_key(key, value, parent),
                None => Ok(()),
            });
            if let Err(cause) = sound {
                let table =
                    if check.source.has(&format!("meta.{key}")) { "meta" } else { "limits" };
                check.fail(&format!("{table}.{key}"), cause);
            }
        }
        for key in self.limits.keys().filter(|key| self.meta.get(key).is_none()) {
            check.fail(&format!("limits.{key}"), unknown("metadata", key, self.meta.keys()));
        }
    }

    /// A new key that is a slip away from an inherited one, and that nothing here mentions, would
    /// silently leave the inherited default in force.
    fn check_new_key(&self, key: &str, value: &MetaValue, parent: &Self) -> Result<(), String> {
        let is_slip = |other: &&str| {
            other.len() > 3
                && meta::check_type(&parent.meta, other, value).is_ok()
                && strsim::osa_distance(&other.to_lowercase(), &key.to_lowercase()) <= 1
        };
        let is_mentioned = || {
            self.limits.contains_key(key)
                || self.tooltip.iter().any(|line| line.contains(&format!("{{{key}}}")))
        };
        match parent.meta.keys().find(is_slip) {
            Some(meant) if !is_mentioned() => Err(format!(
                "`{key}` is not inherited; did you mean `{meant}`? If it is new, give it limits or show it in the tooltip"
            )),
            _ => Ok(()),
        }
    }
}
