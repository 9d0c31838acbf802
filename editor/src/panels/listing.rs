//! A list of any length that costs only the lines in view.

use super::{Studio, View};
use crate::view::{LINE, column, nothing, row, slider, well};

const LINES_A_NOTCH: f32 = 3.0;

pub struct Listing {
    pub total: usize,
    /// The first line in view, as far as the list is long enough for that.
    pub first: usize,
    pub lines: usize,
    /// Where the studio keeps `first`.
    pub kept_at: fn(&mut Studio) -> Option<&mut usize>,
}

pub fn lines_in(height: f32) -> usize {
    ((height / LINE) as usize).max(1)
}

/// The first line of the view nearest to `first` that has `wanted` in it.
pub fn keeping_in_view(first: usize, lines: usize, wanted: usize) -> usize {
    first.clamp((wanted + 1).saturating_sub(lines), wanted)
}

impl Listing {
    pub fn view(self, line: impl Fn(usize) -> View) -> View {
        let Self { total, lines, kept_at, .. } = self;
        let most = total.saturating_sub(lines);
        let first = self.first.min(most);
        let shown = column((first..total.min(first + lines)).map(|index| line(index).height(LINE)));
        let scroll = move |studio: &mut Studio, to: &dyn Fn(usize) -> usize| {
            if let Some(first) = kept_at(studio) {
                *first = to((*first).min(most)).min(most);
            }
        };
        let slide = move |studio: &mut Studio, line| scroll(studio, &|_| line);
        let bar = if most > 0 { slider(first, most).on_index(slide) } else { nothing() };
        let wheel = move |studio: &mut Studio, notches: f32| {
            let step = (notches * LINES_A_NOTCH).abs().ceil().copysign(-notches);
            scroll(studio, &|first| first.saturating_add_signed(step as isize));
        };
        well(row([shown.stretched(), bar.sized(16.0)]).tall()).on_wheel(wheel).stretched()
    }
}
