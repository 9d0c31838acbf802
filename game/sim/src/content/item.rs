//! What all items of one kind share.

use super::{
    Device, DeviceState, ImagePath, ItemId,
    source::{Checker, Source},
    unknown,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// One file of `content/items`, with all that it inherits.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    pub parent: Option<ItemId>,
    pub name: String,
    pub icon: ImagePath,
    /// How much of a container's `room` it takes.
    pub size: u32,
    pub storage: Option<Storage>,
    pub device: Option<Device>,
    #[serde(default)]
    pub actions: Vec<Action>,
    /// Lines in which `{key}` stands for an item's own metadata.
    #[serde(default)]
    pub tooltip: Vec<String>,
    /// The metadata that a new item starts with.
    #[serde(default)]
    pub meta: Meta,
    /// The least and the most that a number in `meta` may be.
    #[serde(default)]
    pub limits: BTreeMap<String, [f64; 2]>,
    /// This item, its parent, and so on up to the base item.
    #[serde(skip)]
    pub lineage: Vec<ItemId>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storage {
    /// The total `size` that fits.
    pub room: u32,
    /// The width and height of the floor on which things lie, in icon pixels.
    pub area: [i32; 2],
    /// The nine-slice image that its window is drawn with.
    pub skin: ImagePath,
}

/// An entry of the context menu.
#[derive(
    Clone, Copy, Debug, PartialEq, Deserialize, Serialize, AsRefStr, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Action {
    Inspect,
    Take,
}

impl Action {
    pub fn label(self) -> &'static str {
        match self {
            Self::Inspect => "Inspect",
            Self::Take => "Take",
        }
    }
}

pub type Meta = BTreeMap<String, MetaValue>;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "metadata must be a number, some text, true or false")]
pub enum MetaValue {
    Flag(bool),
    Number(f64),
    Text(String),
}

impl fmt::Display for MetaValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Number(number) => write!(f, "{}", (number * 10.0).round() / 10.0),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl ItemDef {
    /// Whether this is `kind` or one of its descendants.
    pub fn is_a(&self, kind: &ItemId) -> bool {
        self.lineage.contains(kind)
    }

    /// The name and the icon of an item of this kind that is in `state`.
    pub fn look(&self, state: Option<DeviceState>) -> (&str, &ImagePath) {
        let look = self.device.as_ref().zip(state).map(|(device, state)| device.look(state));
        let name = look.and_then(|look| look.name.as_ref()).unwrap_or(&self.name);
        (name, look.and_then(|look| look.icon.as_ref()).unwrap_or(&self.icon))
    }

    /// Every image that this kind can show, by the key that names it.
    pub fn images(&self) -> impl Iterator<Item = (String, &ImagePath)> {
        let skin = self.storage.iter().map(|storage| ("storage.skin".into(), &storage.skin));
        let states = self.device.iter().flat_map(Device::icons);
        [("icon".into(), &self.icon)].into_iter().chain(skin).chain(states)
    }

    /// Reads `text` as a value for the metadata `key`, in the type of that key's default.
    pub fn parse_meta(&self, key: &str, text: &str) -> Result<MetaValue, String> {
        let value = match self.meta.get(key) {
            None => return Err(unknown("metadata", key, self.meta.keys())),
            Some(MetaValue::Flag(_)) => {
                text.to_lowercase().parse().map(MetaValue::Flag).map_err(|_| "true or false")
            }
            Some(MetaValue::Number(_)) => {
                text.parse().map(MetaValue::Number).map_err(|_| "a number")
            }
            Some(MetaValue::Text(_)) => Ok(MetaValue::Text(text.into())),
        };
        let value = value.map_err(|wanted| format!("`{key}` must be {wanted}, not `{text}`"))?;
        self.check_limits(key, &value).map(|()| value)
    }

    fn check_limits(&self, key: &str, value: &MetaValue) -> Result<(), String> {
        match (value, self.limits.get(key)) {
            (MetaValue::Number(number), _) if !number.is_finite() => {
                Err(format!("`{key}` must be a finite number"))
            }
            (MetaValue::Number(number), Some(&[least, most]))
                if !(least..=most).contains(number) =>
            {
                Err(format!("`{key}` is {number}, but must be from {least} to {most}"))
            }
            (MetaValue::Flag(_) | MetaValue::Text(_), Some(_)) => {
                Err(format!("`{key}` has limits, so it must be a number"))
            }
            _ => Ok(()),
        }
    }

    /// Fills in each `{key}` of a tooltip line. A filled-in value is never read as a key itself.
    pub fn fill<'a>(line: &'a str, meta: &Meta) -> Result<String, &'a str> {
        let mut filled = String::new();
        let mut rest = line;
        while let Some((before, (key, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            filled += before;
            filled += &meta.get(key).ok_or(key)?.to_string();
            rest = after;
        }
        Ok(filled + rest)
    }

    pub(super) fn check(
        &self,
        check: &mut Checker,
        sources: &BTreeMap<ItemId, Source>,
        items: &BTreeMap<ItemId, Self>,
    ) {
        check.range("size", self.size, 1..=1_000_000);
        for (key, image) in self.images() {
            check.image(&key, image);
        }
        if let Some(storage) = &self.storage {
            check.range("storage.room", storage.room, 1..=1_000_000);
            check.range("storage.area.0", storage.area[0], 32..=320);
            check.range("storage.area.1", storage.area[1], 32..=240);
        }
        if let Some(device) = &self.device {
            if self.storage.is_none() {
                check.fail("device", "a device needs `[storage]` to hold its parts");
            }
            device.check(check, sources, items);
        }
        for (key, value) in &self.meta {
            if let Err(cause) = self.check_limits(key, value) {
                check.fail(&format!("meta.{key}"), cause);
            }
        }
        for key in self.limits.keys().filter(|key| !self.meta.contains_key(*key)) {
            check.fail(&format!("limits.{key}"), unknown("metadata", key, self.meta.keys()));
        }
        for key in self.tooltip.iter().filter_map(|line| Self::fill(line, &self.meta).err()) {
            check.fail("tooltip", unknown("metadata", key, self.meta.keys()));
        }
    }
}
