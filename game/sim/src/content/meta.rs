//! The typed values that each item has for itself.

use super::unknown;
use serde::{Deserialize, Serialize};
use std::{
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    mem,
};

/// The name that the player gave a thing. Any item can have one, and none starts with one.
pub const NAME: &str = "name";
/// What a spawn is given to make a pile, and so not a key that metadata can have.
pub const COUNT: &str = "count";

pub type Meta = BTreeMap<String, MetaValue>;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "metadata must be a number, some text, true or false")]
pub enum MetaValue {
    Flag(bool),
    Number(f64),
    Text(String),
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
