//! One sentence for each thing that is missing now, and for each that was missing or late before.

use super::{Chunks, overview::heading};
use crate::{
    chunks::Incident,
    panels::{Studio, View},
    view::{Tone, column, line, link, paragraph},
};
use rummage::stream::Cause;
use rummage_sim::world::ChunkPos;
use std::collections::BTreeSet;

const MOST_CAUSES: usize = 12;
const MOST_INCIDENTS: usize = 15;

pub fn sentence(cause: &Cause, spoiled: &BTreeSet<ChunkPos>) -> View {
    paragraph(cause.explain(spoiled), if cause.is_intended() { Tone::Note } else { Tone::Bad })
}

pub fn now(chunks: &Chunks) -> View {
    let Some(moment) = chunks.moment() else { return column([]) };
    let causes = moment.gaps.0.iter().take(MOST_CAUSES);
    let causes = causes.map(|(cause, spoiled)| {
        column([sentence(cause, spoiled)].into_iter().chain(remedy(cause)))
    });
    let over_cap = moment.pools.iter().filter(|pool| pool.stats.active > pool.stats.cap);
    let over_cap = over_cap.take(MOST_CAUSES).map(|pool| {
        let words = format!(
            "{} pool is over its cap of {}, since what is on screen keeps its entry; move on to see it starve",
            pool.kind, pool.stats.cap
        );
        paragraph(words, Tone::Note)
    });
    let all_well = moment.gaps.0.is_empty();
    let all_well = all_well.then(|| paragraph("Nothing in view is missing.", Tone::Good));
    column([heading("Why"), column(causes.chain(all_well).chain(over_cap)).named("chunks.why")])
}

fn remedy(cause: &Cause) -> Option<View> {
    let Cause::Starved { kind, .. } = cause.clone() else { return None };
    let offer = link("Raise that cap").named(format!("chunks.remedy.{kind}"));
    Some(offer.on_click(move |studio: &mut Studio| studio.raise_caps(|own| *own == kind)))
}

/// Apart, so that a run of hitches does not bury a gap.
pub fn incidents(chunks: &Chunks) -> View {
    let list = |title, is_hitch| {
        let all = chunks.recording().incidents().iter().rev();
        let own = all.filter(|incident| incident.cause.is_none() == is_hitch);
        let rows = Vec::from_iter(own.take(MOST_INCIDENTS).map(|incident| {
            let Incident { seen_at, chunk, sentence, .. } = incident.clone();
            let words = paragraph(format!("{seen_at:.1} s: {sentence}"), Tone::Link);
            line(chunks.paused_at == Some(seen_at), words)
                .on_click(move |studio: &mut Studio| studio.chunks.go_to(seen_at, chunk))
        }));
        let title = (!rows.is_empty()).then(|| heading(title));
        column(title.into_iter().chain(rows))
    };
    column([list("Latest gaps", false), list("Latest hitches", true)]).named("chunks.incidents")
}
