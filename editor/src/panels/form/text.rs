//! A file that is not TOML has no fields, so its lines are shown to be mended in place.

use super::{Form, MARKED, Studio, View, finding_view};
use crate::view::{Tone, column, field, line, row, text};
use std::path::Path;
use toml::Table;

/// How many lines are shown before and after the mistake.
const AROUND: usize = 20;

impl Form<'_> {
    /// `is_wanted` is for the kinds of file that have no form.
    pub(super) fn as_text(&self, is_wanted: bool) -> Option<View> {
        let Ok(source) = &self.sheet.source else { return Some(column([])) };
        let mistake = source.parse::<Table>().err().map(|problem| problem.line);
        let centre = mistake.or(is_wanted.then_some(AROUND))?;
        let lines = (1..)
            .zip(source.text().lines())
            .filter(|(number, _)| centre.abs_diff(*number) <= AROUND);
        Some(column(lines.map(|(number, words)| {
            let file = self.sheet.file.clone();
            let editor = field(words.trim_start_matches('\u{feff}'), "", Tone::Plain)
                .named(format!("line.{number}"))
                .on_text(move |studio, typed| mend(studio, &file, number, typed));
            let shown = row([text(number, Tone::Faint).sized(36.0), editor.stretched()]);
            let shown =
                if mistake == Some(number) { line(true, shown).named(MARKED) } else { shown };
            let mut findings = self.findings.borrow_mut();
            column([shown].into_iter().chain(
                findings.extract_if(.., |finding| finding.problem.line == number).map(finding_view),
            ))
        })))
    }
}

fn mend(studio: &mut Studio, file: &Path, number: usize, typed: &str) {
    let change = studio.store.rewrite(file, |text| {
        let lines = (1..).zip(text.split_inclusive('\n')).map(|(own, line)| match own == number {
            true => typed.to_owned() + &line[line.trim_end_matches(['\r', '\n']).len()..],
            false => line.into(),
        });
        Ok(lines.collect())
    });
    studio.commit(format!("Edit line {number}"), change.map(|change| vec![change]), None);
}
