//! The editors of single values. An inherited value is faint, and typing over it overrides it.

use super::{Studio, View, change, set};
use crate::{
    content::{Document, Slot},
    view::{LINE, Tone, button, check, field, row},
};
use toml::Value;

/// A value as a designer would type it.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

pub fn tone(slot: &Slot) -> Tone {
    if slot.ancestor().is_some() || slot.value().is_none() { Tone::Faint } else { Tone::Plain }
}

/// `blank` is what no value means. Without that, there must be one.
fn typed_into(
    slot: &Slot,
    blank: &'static str,
    take: impl Fn(&mut Studio, &Slot, &str) + 'static,
) -> View {
    // A hint is too dim for a number that counts.
    let default = if blank.parse::<f64>().is_ok() { blank } else { "" };
    let (shown, slot) = (
        field(slot.value().map_or(default.into(), plain), blank, tone(slot)).named(&slot.key),
        slot.clone(),
    );
    shown.on_text(move |studio, typed| match typed.trim() {
        "" if !blank.is_empty() => change(studio, &slot, "Clear", |document| slot.clear(document)),
        _ => take(studio, &slot, typed),
    })
}

pub fn words(slot: &Slot, blank: &'static str) -> View {
    typed_into(slot, blank, |studio, slot, typed| set(studio, slot, &typed.into()))
}

pub fn number(slot: &Slot, blank: &'static str) -> View {
    typed_into(slot, blank, type_number)
}

/// Nothing typed goes back to the inherited number.
pub fn type_number(studio: &mut Studio, slot: &Slot, typed: &str) {
    match parse_number(typed) {
        Ok(number) => set(studio, slot, &number),
        Err(_) if typed.trim().is_empty() && slot.inherited().is_some() => {
            change(studio, slot, "Reset", |document| slot.reset(document))
        }
        Err(cause) => studio.form.slip = Some((slot.key.clone(), cause)),
    }
}

fn parse_number(typed: &str) -> Result<Value, String> {
    match typed.trim().parse::<f64>() {
        // A whole number suits any numeric field, and a fraction only some.
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => Ok((number as i64).into()),
        Ok(number) if number.is_finite() => Ok(number.into()),
        _ => Err(format!("\"{}\" is not a number, such as 12 or 0.5.", typed.trim())),
    }
}

pub fn size(slot: &Slot) -> View {
    pair(slot, ["width", "height"], None, |_, _| {})
}

/// With a `usual` range it can be left out, and starts from that one.
pub fn range(slot: &Slot, usual: Option<[i64; 2]>) -> View {
    // The other end gives way, so that either can be typed first.
    pair(slot, ["least", "most"], usual, |ends, typed| {
        let [least, most] = ends.clone().map(|end| end.try_into::<f64>().ok());
        if least > most {
            ends[1 - typed] = ends[typed].clone();
        }
    })
}

/// `settle` is given the numbers, and the index of the one that was typed.
fn pair(
    slot: &Slot,
    hints: [&'static str; 2],
    usual: Option<[i64; 2]>,
    settle: fn(&mut [Value; 2], usize),
) -> View {
    let half = |index: usize| {
        let (slot, own) = (slot.clone(), slot.value().and_then(|pair| pair.get(index)));
        let default = if usual == Some([1, 1]) { "1" } else { "" };
        let shown = field(own.map_or(default.into(), plain), hints[index], tone(&slot));
        shown.named(slot.key.join(index)).stretched().on_text(move |studio, typed| {
            match parse_number(typed) {
                Ok(number) => {
                    let own = |at: usize| slot.value().and_then(|pair| pair.get(at).cloned());
                    let mut pair =
                        [0, 1].map(|at| own(at).unwrap_or(usual.unwrap_or([1, 1])[at].into()));
                    pair[index] = number;
                    settle(&mut pair, index);
                    set(studio, &slot, &pair.to_vec().into());
                }
                Err(_) if typed.trim().is_empty() && usual.is_some() => {
                    change(studio, &slot, "Clear", |document| slot.clear(document))
                }
                Err(cause) => studio.form.slip = Some((slot.key.clone(), cause)),
            }
        })
    };
    row([half(0), half(1)])
}

pub fn flag(slot: &Slot) -> View {
    let (shown, slot) =
        (check(slot.value().and_then(Value::as_bool) == Some(true)).named(&slot.key), slot.clone());
    shown.on_check(move |studio, flag| set(studio, &slot, &flag.into()))
}

/// The editor that suits the value that is there.
pub fn alike(slot: &Slot) -> View {
    match slot.value() {
        Some(Value::Boolean(_)) => flag(slot),
        Some(Value::String(_)) => words(slot, ""),
        _ => number(slot, ""),
    }
}

/// A small button that takes something away. `verb` names the step of undo.
pub fn cross(
    slot: &Slot,
    verb: &'static str,
    edit: impl Fn(&Slot, &mut Document) + 'static,
) -> View {
    let (shown, slot) =
        (button("×").named(format!("remove.{}", slot.key)).sized(LINE), slot.clone());
    shown.on_click(move |studio| change(studio, &slot, verb, |document| edit(&slot, document)))
}
