//! What can be asked of one item: whether it is in some state, or how its metadata compares.

use super::{Meta, MetaKey, MetaValue, check::Checker, meta};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use strum::{Display, EnumIter};

/// Has exactly one of `state`, `not` and `meta`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a condition, such as `{ state = \"on\" }`")]
pub struct Condition {
    pub state: Option<State>,
    pub not: Option<State>,
    pub meta: Option<MetaKey>,
    pub is: Option<Comparator>,
    pub value: Option<MetaValue>,
    /// What the player reads when it does not hold, in place of the words made from it.
    pub reason: Option<String>,
}

/// Each shows as the words that follow "It is".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Broken,
    /// With or without power.
    Working,
    Powered,
    On,
    #[strum(to_string = "a container")]
    Container,
    Empty,
    #[strum(to_string = "a pile")]
    Pile,
    Carried,
    Equipped,
    #[strum(to_string = "on the ground")]
    OnGround,
    /// The player's bag, or a part of the level.
    #[strum(to_string = "fixed in place")]
    Fixed,
    #[strum(to_string = "beside an identical thing")]
    Twinned,
}

impl State {
    /// Whether it can change while nothing changes inside the item's container.
    pub fn depends_on_place(self) -> bool {
        matches!(
            self,
            Self::Carried | Self::Equipped | Self::OnGround | Self::Fixed | Self::Twinned
        )
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, Display, EnumIter,
)]
pub enum Comparator {
    #[serde(rename = "==")]
    #[strum(to_string = "exactly")]
    Exactly,
    #[serde(rename = "!=")]
    #[strum(to_string = "anything but")]
    Not,
    #[serde(rename = "<")]
    #[strum(to_string = "under")]
    Under,
    #[serde(rename = "<=")]
    #[strum(to_string = "at most")]
    AtMost,
    #[serde(rename = ">")]
    #[strum(to_string = "over")]
    Over,
    #[default]
    #[serde(rename = ">=")]
    #[strum(to_string = "at least")]
    AtLeast,
}

impl Comparator {
    /// `order` is how what was found compares with what is wanted.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Exactly => order.is_eq(),
            Self::Not => order.is_ne(),
            Self::Under => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Over => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl Condition {
    /// Whether it holds for an item with this metadata, whose states `is_in` knows.
    pub fn holds(&self, meta: &Meta, is_in: impl Fn(State) -> bool) -> bool {
        let compares = |(key, is, value): (_, Comparator, _)| {
            let order = meta.look_up(key).and_then(|own| own.compare(value));
            order.is_some_and(|order| is.accepts(order))
        };
        self.state.is_none_or(&is_in)
            && !self.not.is_some_and(&is_in)
            && self.comparison().is_none_or(compares)
    }

    /// Such as "working" or "charge over 20".
    pub fn wording(&self) -> String {
        match (self.state, self.not, self.comparison()) {
            (Some(state), ..) => state.to_string(),
            (_, Some(state), _) => format!("not {state}"),
            (.., Some((key, is, value))) => format!("{} {is} {value}", key.as_str()),
            _ => String::new(),
        }
    }

    /// Why it locks an action.
    pub fn refusal(&self) -> String {
        self.reason.clone().unwrap_or_else(|| match (self.state, self.not) {
            (Some(state), _) => format!("It is not {state}"),
            (_, Some(state)) => format!("It is {state}"),
            _ => format!("It needs {}", self.wording()),
        })
    }

    pub(super) fn comparison(&self) -> Option<(&MetaKey, Comparator, &MetaValue)> {
        Some((self.meta.as_ref()?, self.is?, self.value.as_ref()?))
    }

    /// Whether an item with this metadata could ever meet it.
    pub(super) fn suits(&self, own: &Meta) -> Result<(), String> {
        self.comparison()
            .map_or(Ok(()), |(key, _, value)| meta::check_type(own, key.as_str(), value))
    }

    pub(super) fn check(&self, check: &mut Checker, key: &str) {
        let comparison = [self.meta.is_some(), self.is.is_some(), self.value.is_some()];
        if !matches!(
            (self.state, self.not, comparison),
            (Some(_), None, [false, false, false])
                | (None, Some(_), [false, false, false])
                | (None, None, [true, true, true])
        ) {
            check
                .fail(key, "a condition has `state`, or `not`, or all of `meta`, `is` and `value`");
        }
    }

    /// A device is judged when its contents change, so it cannot ask where it is itself.
    pub(super) fn check_in_clause(&self, check: &mut Checker, key: &str) {
        self.check(check, key);
        if let Some(state) = self.state.or(self.not).filter(|state| state.depends_on_place()) {
            check.fail(key, format!("only an action can ask whether a thing is {state}"));
        }
    }
}
