//! The headings and fields that the Level and Terrain panels share.

use super::{Studio, View};
use crate::view::{LINE, Tone, column, field, nothing, row, text};
use std::{ops::RangeInclusive, str::FromStr};

pub const LABEL: f32 = 110.0;

/// What a panel last had to say.
pub type Notice = Option<(String, Tone)>;

pub fn heading(words: impl ToString) -> View {
    column([nothing().height(10.0), row([text(words, Tone::Link)]).height(LINE)])
}

pub fn labelled(panel: &str, label: &str, tip: &str, control: View) -> View {
    let control = control.named(format!("{panel}.{}", label.to_lowercase())).stretched();
    row([text(label, Tone::Plain).tip(tip).sized(LABEL), control]).height(LINE)
}

/// `set` gets `None` for an empty field. If it refuses, `notice` says why.
pub fn number<T: FromStr + ToString + 'static>(
    value: Option<T>,
    hint: &'static str,
    notice: fn(&mut Studio) -> &mut Notice,
    set: impl Fn(&mut Studio, Option<T>) -> Result<(), String> + 'static,
) -> View {
    let shown = value.map(|value| value.to_string()).unwrap_or_default();
    field(shown, hint, Tone::Plain).on_text(move |studio: &mut Studio, typed| {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
        let read = |typed: &str| {
            typed.parse().map_err(|_| format!("`{typed}` is not a number that fits."))
        };
        let result = typed.map(read).transpose().and_then(|value| set(studio, value));
        *notice(studio) = result.err().map(|cause| (cause, Tone::Bad));
    })
}

pub fn within(value: Option<f32>, range: &RangeInclusive<f32>) -> Result<f32, String> {
    let refusal = || format!("It must be from {} to {}.", range.start(), range.end());
    value.filter(|value| range.contains(value)).ok_or_else(refusal)
}
