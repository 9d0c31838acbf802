//! The Problems panel: what `editor check` would print, kept up to date.

use super::{
    Request, Studio, View, counted,
    dialog::Dialog,
    listing::{Listing, lines_in},
};
use crate::{
    audit::Finding,
    content::scenes,
    view::{LINE, Tone, button, check, column, line, pane, paragraph, row, text},
};

const MOST_UNSAVED: usize = 3;

pub fn view(studio: &Studio, height: f32) -> View {
    let (findings, problems) = (&studio.report.findings, studio.report.problem_count());
    let summary = match problems {
        _ if studio.report.scenes.is_empty() && findings.is_empty() => {
            text("Checking", Tone::Faint)
        }
        0 => text("No problems", Tone::Good),
        _ if studio.report.is_sound => text(counted(problems, "problem"), Tone::Bad),
        _ => text(
            format!("{}; the last sound content is in force", counted(problems, "problem")),
            Tone::Bad,
        ),
    };
    let heading = row([
        summary.stretched(),
        check(studio.shows_notes)
            .on_check(|studio: &mut Studio, shows| studio.shows_notes = shows)
            .sized(20.0),
        text(counted(findings.len() - problems, "note"), Tone::Note),
    ]);
    let unsaved = studio.store.unsaved.len().min(MOST_UNSAVED + 1)
        + usize::from(!studio.store.unsaved.is_empty());
    let listing = Listing {
        total: if studio.shows_notes { findings.len() } else { problems },
        first: studio.first_problem,
        lines: lines_in(height - (1 + unsaved) as f32 * LINE),
        kept_at: |studio| Some(&mut studio.first_problem),
    };
    pane([
        heading.sized(LINE),
        unsaved_view(studio),
        listing.view(|index| finding_view(studio, &findings[index])),
    ])
}

/// The files that could not be written, if there are any.
pub fn unsaved_view(studio: &Studio) -> View {
    let unsaved = &studio.store.unsaved;
    let lines = unsaved.iter().take(MOST_UNSAVED).map(|(file, unsaved)| {
        paragraph(
            format!("Not saved: {}: {}", studio.short(file).display(), unsaved.cause),
            Tone::Bad,
        )
    });
    let rest = unsaved.len().saturating_sub(MOST_UNSAVED);
    let rest = (rest > 0).then(|| text(format!("and {rest} more"), Tone::Bad));
    let buttons = (!unsaved.is_empty()).then(|| {
        row([
            button("Save again")
                .named("save again")
                .on_click(|studio: &mut Studio| studio.store.save_again())
                .sized(100.0),
            button("Discard")
                .tip("Goes back to what is on the disk.")
                .on_click(|studio: &mut Studio| studio.store.discard())
                .sized(100.0),
        ])
    });
    column(lines.chain(rest).chain(buttons))
}

fn finding_view(studio: &Studio, finding: &Finding) -> View {
    let (problem, tone) = (&finding.problem, if finding.is_note { Tone::Note } else { Tone::Bad });
    let file = studio.short(&problem.file).display();
    let place = match (problem.key.as_str(), problem.line) {
        ("", 1) => file.to_string(),
        ("", line) => format!("{file}:{line}"),
        (key, _) => format!("{file} {key}"),
    };
    let (content, finding) =
        (row([text(&place, tone), text(&problem.cause, Tone::Plain).stretched()]), finding.clone());
    line(false, content)
        .named(format!("problem.{place}"))
        .on_click(move |studio| jump(studio, &finding))
}

fn jump(studio: &mut Studio, Finding { problem, node, .. }: &Finding) {
    if scenes::is_scene(&problem.file) && studio.report.scenes.contains_key(&problem.file) {
        studio.requests.push(Request::Visit(problem.file.clone(), *node));
    } else if studio.sheet_of(&problem.file).is_some() {
        studio.go_to(&problem.file, &problem.key);
    } else {
        let title = studio.short(&problem.file).display().to_string();
        studio.dialog = Some(Dialog::saying(&title, vec![problem.cause.clone()]));
    }
}
