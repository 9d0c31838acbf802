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
const MOST_INCIDENTS: usize = 30;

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

pub fn incidents(chunks: &Chunks) -> View {
    let incidents = chunks.recording().incidents();
    let rows = incidents.iter().rev().take(MOST_INCIDENTS).map(|incident| {
        let Incident { seen_at, chunk, sentence, .. } = incident.clone();
        let words = paragraph(format!("{seen_at:.1} s: {sentence}"), Tone::Link);
        line(chunks.paused_at == Some(seen_at), words)
            .on_click(move |studio: &mut Studio| studio.chunks.go_to(seen_at, chunk))
    });
    let title = (!incidents.is_empty()).then(|| heading("Gaps and hitches, from the latest"));
    column([column(title), column(rows).named("chunks.incidents")])
}
