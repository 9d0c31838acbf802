//! `content/story.toml`: the objectives that lead from a new game to the rescue, one at a time.

use super::{
    ActionId, ItemId, Library, Need, Problem,
    check::{Checker, Known},
    unknown,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Story {
    /// A game that begins in any other level has only that level's own goal.
    pub level: String,
    /// What is said at an exit that no objective has opened yet.
    pub closed: String,
    /// What is said at the end, and the goal from then on.
    pub ending: String,
    pub afterwards: String,
    pub objectives: Vec<Objective>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub text: String,
    /// How to do it. The name of a control in braces stands for its key.
    #[serde(default)]
    pub hint: String,
    /// It is done when all of these hold.
    pub needs: Vec<Feat>,
    /// Said then.
    pub says: Option<String>,
    /// No exit leads to this level until the objective has begun.
    pub opens: Option<String>,
    /// The level to which a radio points, and the kind of container in it.
    pub level: Option<String>,
    pub at: Option<ItemId>,
    /// Laid in a container of a landmark near the start, to which a radio then points.
    pub hides: Option<ItemId>,
    /// Appears in `level`.
    pub brings: Option<Arrival>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub item: ItemId,
    pub at: [f64; 2],
}

/// An item stands for its descendants too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    // These count whenever they were done, so that nobody has to do a thing again.
    Opened(ItemId),
    Powered(ItemId),
    TurnedOn(ItemId),
    Gathered(ItemId),
    Used(ActionId),
    Restored(Need),
    // These must hold now.
    Carries(ItemId),
    Wears(ItemId),
    /// One is on, in the level that the player is in.
    Running(ItemId),
    In(String),
    Daylight(bool),
    /// Since the game began, and since the objective did.
    Nights(u32),
    MoreNights(u32),
}

impl Story {
    /// Each level that it names and that is not among `levels`, which only the scenes can tell.
    pub fn unknown_levels(&self, levels: &BTreeSet<String>, library: &Library) -> Vec<Problem> {
        let mut named = vec![("level".to_string(), &self.level)];
        for (index, Objective { opens, level, needs, .. }) in self.objectives.iter().enumerate() {
            let visits = needs.iter().filter_map(|feat| match feat {
                Feat::In(level) => Some(("needs", level)),
                _ => None,
            });
            let own = [("opens", opens), ("level", level)];
            let own = own.into_iter().filter_map(|(field, level)| Some((field, level.as_ref()?)));
            named.extend(
                own.chain(visits).map(|(field, it)| (format!("objectives.{index}.{field}"), it)),
            );
        }
        named.retain(|(_, level)| !levels.contains(&level.to_lowercase()));
        let problem = |(key, level): (String, &String)| {
            Some(library.single("story.toml").ok()?.problem(&key, unknown("level", level, levels)))
        };
        named.into_iter().filter_map(problem).collect()
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        for (index, objective) in self.objectives.iter().enumerate() {
            let key = |field: &str| format!("objectives.{index}.{field}");
            let Objective { needs, at, hides, brings, .. } = objective;
            let brought = brings.as_ref().map(|it| &it.item);
            for (field, id) in [("at", at.as_ref()), ("hides", hides.as_ref()), ("brings", brought)]
            {
                id.inspect(|id| check.refers(&key(field), "item", *id, known.item_files));
            }
            if let Some(Arrival { at, .. }) = brings {
                let edge = crate::world::MAX_METRES;
                at.iter().for_each(|metres| check.range(&key("brings"), *metres, -edge..=edge));
            }
            for feat in needs {
                use Feat::*;
                match feat {
                    Opened(id) | Powered(id) | TurnedOn(id) | Gathered(id) | Carries(id)
                    | Wears(id) | Running(id) => {
                        check.refers(&key("needs"), "item", id, known.item_files)
                    }
                    Used(id) => check.refers(&key("needs"), "action", id, known.action_files),
                    Restored(_) | In(_) | Daylight(_) | Nights(_) | MoreNights(_) => {}
                }
            }
        }
    }
}
