//! Reads one line of a script.

use crate::content::{ActionId, Gesture, ItemId, PropId, RecipeId, unknown};
use strum::VariantNames;

/// A week. Ticks take real time, so a slip of the keyboard must not hang the run.
const LONGEST_WAIT: f64 = 7.0 * 24.0 * 3600.0;

pub const USAGE: [&str; 34] = [
    "new SEED [DIFFICULTY]",
    "spawn ITEM as NAME [in NAME] [KEY=VALUE...]",
    "move NAME into NAME",
    "throw NAME at NAME",
    "drop NAME",
    "swap NAME with NAME",
    "merge NAME into NAME",
    "act NAME ACTION [TEXT]",
    "craft RECIPE",
    "recipes",
    "show NAME",
    "census",
    "digest",
    "teleport X Z",
    "look",
    "fell [X Z]",
    "place PROP X Z [DEGREES]",
    "gesture NAME",
    "gather [X Z]",
    "drink",
    "build RECIPE X Z",
    "dismantle X Z",
    "attack",
    "travel LEVEL",
    "status",
    "rise",
    "die",
    "wait SECONDS",
    "save SLOT",
    "load SLOT",
    "saves",
    "restore SLOT",
    "delete SLOT",
    "help",
];

#[derive(Debug, PartialEq)]
pub enum Line {
    New(u64, Option<String>),
    Spawn { kind: ItemId, name: String, into: Option<String>, meta: Vec<(String, String)> },
    Move { item: String, into: String },
    Drop(String),
    Swap(String, String),
    Merge { item: String, pile: String },
    Act { item: String, action: ActionId, text: Option<String> },
    Craft(RecipeId),
    Recipes,
    Help,
    Show(String),
    Census,
    Digest,
    Teleport([f64; 2]),
    Look,
    Fell(Option<[f64; 2]>),
    Place { kind: PropId, at: [f64; 2], degrees: f64 },
    Gesture(Gesture),
    Gather(Option<[f64; 2]>),
    Drink,
    Build(RecipeId, [f64; 2]),
    Dismantle([f64; 2]),
    Attack,
    Travel(String),
    Status,
    Rise,
    Die,
    Wait(f64),
    Save(String),
    Load(String),
    Saves,
    Restore(String),
    Delete(String),
}

/// The command on `text`, `None` if it has none, or why it cannot be understood.
pub fn parse(text: &str) -> Result<Option<Line>, String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.contains('\r') {
        return Err("its lines end in a lone CR; save it with LF or CRLF line ends".into());
    }
    // Text that is pasted from a page or a document has no-break spaces.
    let typed = shlex::split(&text.replace('\u{a0}', " ")).ok_or("a quote is never closed")?;
    // Letter case counts only in a value, and in a slot's name.
    let lower: Vec<String> = typed.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = lower.iter().map(String::as_str).collect();
    let slot = || typed[1..].join(" ");
    Ok(Some(match words[..] {
        [] => return Ok(None),
        ["new", seed, ref rest @ ..] if rest.len() < 2 => Line::New(
            seed.parse()
                .map_err(|_| format!("a seed is a whole number from 0 up, not `{seed}`"))?,
            rest.first().map(|name| name.to_string()),
        ),
        ["spawn", kind, "as", name, ref rest @ ..] => {
            let (into, first_pair) = match rest {
                ["in", into, ..] => (Some(into.to_string()), 6),
                _ => (None, 4),
            };
            let meta =
                typed[first_pair..].iter().map(|word| pair(word)).collect::<Result<_, _>>()?;
            Line::Spawn { kind: kind.into(), name: name.into(), into, meta }
        }
        ["move", item, "into", into] | ["throw", item, "at", into] => {
            Line::Move { item: item.into(), into: into.into() }
        }
        ["drop", item] => Line::Drop(item.into()),
        ["swap", one, "with", other] => Line::Swap(one.into(), other.into()),
        ["merge", item, "into", pile] => Line::Merge { item: item.into(), pile: pile.into() },
        ["act", item, action, ref rest @ ..] => {
            let text = (!rest.is_empty()).then(|| typed[3..].join(" "));
            Line::Act { item: item.into(), action: action.into(), text }
        }
        ["craft", recipe] => Line::Craft(recipe.into()),
        ["recipes"] => Line::Recipes,
        ["help"] => Line::Help,
        ["show", item] => Line::Show(item.into()),
        ["census"] => Line::Census,
        ["digest"] => Line::Digest,
        ["teleport", x, z] => Line::Teleport([number(x)?, number(z)?]),
        ["look"] => Line::Look,
        ["fell"] => Line::Fell(None),
        ["fell", x, z] => Line::Fell(Some([number(x)?, number(z)?])),
        ["place", kind, x, z, ref turn @ ..] if turn.len() < 2 => Line::Place {
            kind: kind.into(),
            at: [number(x)?, number(z)?],
            degrees: number(turn.first().unwrap_or(&"0"))?,
        },
        ["gesture", name] => {
            Line::Gesture(name.parse().map_err(|_| unknown("gesture", name, Gesture::VARIANTS))?)
        }
        ["gather"] => Line::Gather(None),
        ["gather", x, z] => Line::Gather(Some([number(x)?, number(z)?])),
        ["drink"] => Line::Drink,
        ["build", recipe, x, z] => Line::Build(recipe.into(), [number(x)?, number(z)?]),
        ["dismantle", x, z] => Line::Dismantle([number(x)?, number(z)?]),
        ["attack"] => Line::Attack,
        ["travel", level] => Line::Travel(level.into()),
        ["status"] => Line::Status,
        ["rise"] => Line::Rise,
        ["die"] => Line::Die,
        ["wait", seconds] => match number(seconds)? {
            seconds @ 0.0..=LONGEST_WAIT => Line::Wait(seconds),
            _ => return Err(format!("a wait lasts from 0 to {LONGEST_WAIT} seconds")),
        },
        ["save", _, ..] => Line::Save(slot()),
        ["load", _, ..] => Line::Load(slot()),
        ["saves"] => Line::Saves,
        ["restore", _, ..] => Line::Restore(slot()),
        ["delete", _, ..] => Line::Delete(slot()),
        [verb, ..] => return Err(usage(verb)),
    }))
}

fn pair(word: &str) -> Result<(String, String), String> {
    let (key, value) =
        word.split_once('=').ok_or_else(|| format!("expected KEY=VALUE, not `{word}`"))?;
    Ok((key.into(), value.into()))
}

fn number(word: &str) -> Result<f64, String> {
    word.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("expected a number such as 2.5, not `{word}`"))
}

fn usage(verb: &str) -> String {
    let verbs = USAGE.map(|usage| usage.split(' ').next().unwrap_or(usage));
    match verbs.iter().position(|known| *known == verb) {
        Some(index) => format!("expected `{}`", USAGE[index]),
        None => unknown("command", verb, verbs),
    }
}
