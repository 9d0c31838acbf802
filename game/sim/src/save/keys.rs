//! Which key does what. A key is named by its place on a US keyboard, such as `W`, `1` or `Space`.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumIter, EnumMessage, IntoEnumIterator};

/// Each has the words that the player reads, and the key that it begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize, Deserialize, AsRefStr, EnumIter, EnumMessage)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Control {
    #[strum(message = "Walk up", detailed_message = "W")] Up,
    #[strum(message = "Walk left", detailed_message = "A")] Left,
    #[strum(message = "Walk down", detailed_message = "S")] Down,
    #[strum(message = "Walk right", detailed_message = "D")] Right,
    #[strum(message = "Run", detailed_message = "ShiftLeft")] Run,
    #[strum(message = "Attack", detailed_message = "Space")] Attack,
    #[strum(message = "Pick up or gather", detailed_message = "F")] PickUp,
    #[strum(message = "Bag", detailed_message = "Tab")] Bag,
    #[strum(message = "Recipes", detailed_message = "C")] Craft,
    #[strum(message = "Build", detailed_message = "B")] Build,
    #[strum(message = "Map", detailed_message = "M")] Map,
    #[strum(message = "Turn left", detailed_message = "Q")] TurnLeft,
    #[strum(message = "Turn right", detailed_message = "E")] TurnRight,
    #[strum(message = "Hotbar 1", detailed_message = "1")] Slot1,
    #[strum(message = "Hotbar 2", detailed_message = "2")] Slot2,
    #[strum(message = "Hotbar 3", detailed_message = "3")] Slot3,
    #[strum(message = "Hotbar 4", detailed_message = "4")] Slot4,
    #[strum(message = "Hotbar 5", detailed_message = "5")] Slot5,
    #[strum(message = "Hotbar 6", detailed_message = "6")] Slot6,
}

/// These work too, unless the player has given them to something else.
const SPARE_KEYS: [(&str, Control); 6] = [
    ("ArrowUp", Control::Up),
    ("ArrowLeft", Control::Left),
    ("ArrowDown", Control::Down),
    ("ArrowRight", Control::Right),
    ("ShiftRight", Control::Run),
    ("I", Control::Bag),
];

/// Only those that the player has chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(pub BTreeMap<Control, String>);

impl Control {
    pub fn label(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    pub fn slot(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Slot1 as usize)
    }
}

impl Keys {
    pub fn of(&self, control: Control) -> &str {
        self.0
            .get(&control)
            .map(|key| key.trim())
            .or(control.get_detailed_message())
            .unwrap_or_default()
    }

    pub fn control(&self, key: &str) -> Option<Control> {
        let chosen = self.0.keys().copied().chain(Control::iter()).map(|it| (self.of(it), it));
        chosen.chain(SPARE_KEYS).find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, it)| it)
    }

    /// Whatever had the key gets the one that this control had, so that nothing is left without.
    pub fn bind(&mut self, control: Control, key: String) {
        let former = self.of(control).to_owned();
        let rival = Control::iter().find(|other| self.of(*other).eq_ignore_ascii_case(&key));
        self.0.extend(rival.map(|rival| (rival, former)));
        self.0.insert(control, key);
    }

    /// Two controls that have the same key.
    pub(super) fn clash(&self) -> Option<[Control; 2]> {
        let pairs = self.0.keys().flat_map(|one| Control::iter().map(|other| [*one, other]));
        pairs
            .filter(|[one, other]| one != other)
            .find(|[one, other]| self.of(*one).eq_ignore_ascii_case(self.of(*other)))
    }

    /// Puts its key in place of each control's name in braces.
    pub fn fill(&self, text: &str) -> String {
        Control::iter().fold(text.into(), |text, control| {
            let key = self.of(control).replace("ShiftLeft", "Shift");
            text.replace(&format!("{{{}}}", control.as_ref()), &key)
        })
    }
}
