//! The typed values that each item has for itself.

use super::unknown;
use serde::{Deserialize, Serialize, Serializer};
use std::{
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    mem,
    sync::Arc,
};

/// Scripts treat a thing's given name and a pile's count as metadata, so content cannot use these.
pub const NAME: &str = "name";
pub const COUNT: &str = "count";

/// It carries its hash, so that a search need not read its text. The engine's interned
/// strings would not do, since they take a weak hash alone for equality.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub struct MetaKey {
    hash: u64,
    text: Arc<str>,
}

impl<T: AsRef<str>> From<T> for MetaKey {
    fn from(text: T) -> Self {
        Self {
            hash: xxhash_rust::xxh3::xxh3_64(text.as_ref().as_bytes()),
            text: text.as_ref().into(),
        }
    }
}

impl MetaKey {
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

/// Sorted by key. Copies share their values until one is changed, so the many things that are as
/// they were made cost nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "BTreeMap<String, MetaValue>")]
pub struct Meta(Arc<[(MetaKey, MetaValue)]>);

impl From<BTreeMap<String, MetaValue>> for Meta {
    fn from(values: BTreeMap<String, MetaValue>) -> Self {
        Self(values.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

impl Serialize for Meta {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Meta {
    pub fn get(&self, key: &str) -> Option<&MetaValue> {
        self.iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// The same, reading no text: two of a game's keys will not share a good 64-bit hash.
    pub(super) fn look_up(&self, key: &MetaKey) -> Option<&MetaValue> {
        self.0.iter().find(|(own, _)| own.hash == key.hash).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &MetaValue)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(key, _)| key)
    }

    /// How far its numbers are, in all, from those of `other`.
    pub fn distance(&self, other: &Self) -> f64 {
        let gap = |(key, own): &(_, MetaValue)| {
            Some((own.number()? - other.look_up(key)?.number()?).abs())
        };
        self.0.iter().filter_map(gap).sum()
    }

    pub fn insert(&mut self, key: &str, value: MetaValue) {
        match self.0.binary_search_by(|(own, _)| own.as_str().cmp(key)) {
            Ok(at) => Arc::make_mut(&mut self.0)[at].1 = value,
            Err(at) => {
                self.0 = [&self.0[..at], &[(key.into(), value)], &self.0[at..]].concat().into()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "metadata must be a number, some text, true or false")]
pub enum MetaValue {
    Flag(bool),
    Number(#[serde(serialize_with = "without_negative_zero")] f64),
    Text(String),
}

/// Values that are equal must be saved and digested alike.
fn without_negative_zero<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    (number + 0.0).serialize(serializer)
}

/// Loading refuses a number that is not finite.
impl Eq for MetaValue {}

impl Hash for MetaValue {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Flag(flag) => flag.hash(hasher),
            // Adding zero makes a negative zero positive.
            Self::Number(number) => (number + 0.0).to_bits().hash(hasher),
            Self::Text(text) => text.hash(hasher),
        }
    }
}

impl fmt::Display for MetaValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            // The last of a charge must not read as none.
            Self::Number(number) if *number > 0.0 && *number < 0.1 => f.write_str("0.1"),
            Self::Number(number) => write!(f, "{}", (number * 10.0).round() / 10.0 + 0.0),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl MetaValue {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Values of different types have no order.
    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Flag(a), Self::Flag(b)) => a.partial_cmp(b),
            (Self::Number(a), Self::Number(b)) => a.partial_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.partial_cmp(b),
            _ => None,
        }
    }

    /// Exactly, as it would be typed. Its display is rounded for the player.
    pub fn as_typed(&self) -> String {
        match self {
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }

    /// Reads `text` as a value of the same type as this one.
    pub(super) fn parse_alike(&self, text: &str) -> Option<Self> {
        match self {
            Self::Flag(_) => text.to_lowercase().parse().map(Self::Flag).ok(),
            Self::Number(_) => text.parse().map(Self::Number).ok(),
            Self::Text(_) => Some(Self::Text(text.into())),
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Text(_) => "text",
        }
    }
}

/// Whether `meta` has `key`, with the type of `value`.
pub(super) fn check_type(meta: &Meta, key: &str, value: &MetaValue) -> Result<(), String> {
    match meta.get(key) {
        None => Err(unknown("metadata", key, meta.keys())),
        Some(own) if mem::discriminant(own) != mem::discriminant(value) => {
            Err(format!("`{key}` must be {}", own.type_name()))
        }
        Some(_) if value.number().is_some_and(|number| !number.is_finite()) => {
            Err(format!("`{key}` must be a finite number"))
        }
        Some(_) => Ok(()),
    }
}

/// Fills in each `{key}` of a line, or gives the key that `meta` lacks. A filled-in value is never
/// read as a key itself.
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
