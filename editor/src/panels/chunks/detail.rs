//! All that is known of the selected chunk.

use super::{Chunks, Source, chart::look_of, overview::heading, why};
use crate::{
    panels::{Request, Studio, View, counted},
    view::{Tone, button, column, line, nothing, paragraph, row, text},
};
use fyrox::core::algebra::Vector2;
use rummage::{
    monitor::{Control, Moment},
    stream::{ChunkState, Holder},
};
use rummage_sim::world::{CHUNK_METRES, ChunkPos};

const MOST_ENTRIES: usize = 20;
const MOST_HISTORY: usize = 8;

pub fn view(chunks: &Chunks) -> View {
    let (Some(at), Some(moment)) = (chunks.chunk, chunks.moment()) else { return column([]) };
    let state = moment.chunk(at).map_or("not loaded", |chunk| look_of(chunk.state).0);
    let changed = if moment.changed.contains(&at) { ", changed by the player" } else { "" };
    let held = || moment.entries().filter(|(_, entry)| entry.at == at).take(MOST_ENTRIES);
    let holdings = held().map(|(kind, entry)| {
        let place = if entry.is_on_screen { "on screen" } else { "off screen" };
        let words = format!("{kind} pool: {}, {place}", counted(entry.triangles, "triangle"));
        let chosen = kind.clone();
        line(chunks.kind.as_ref() == Some(kind), text(words, Tone::Link))
            .on_click(move |studio: &mut Studio| studio.chunks.select_kind(&chosen))
    });
    let holders = Vec::from_iter(held().map(|(_, entry)| entry.holder).chain([Holder::Chunk(at)]));
    let history = chunks.recording().history(&holders, chunks.seconds()).take(MOST_HISTORY);
    let history =
        history.map(|(seconds, what)| paragraph(format!("{seconds:.1} s: {what}"), Tone::Faint));
    column([
        heading(format!("Chunk {},{}: {state}{changed}", at.x, at.z)).named("chunk.title"),
        buttons(chunks, moment, at),
        column(moment.gaps.at(at).map(|cause| why::sentence(cause, &[at].into()))),
        paragraph(facts(moment, at), Tone::Plain).named("chunk.facts"),
        column(holdings).named("chunk.holdings"),
        column(history).named("chunk.history"),
    ])
}

fn facts(moment: &Moment, at: ChunkPos) -> String {
    let Some(chunk) = moment.chunk(at) else {
        return "It is too far from the view to be built.".into();
    };
    let built = chunk.times.map(|times| {
        format!("It {times}. Its meshes have {}. ", counted(chunk.triangles, "triangle"))
    });
    let state = match chunk.state {
        ChunkState::Queued => "It waits for a worker.",
        ChunkState::Generating => "A worker is building it.",
        ChunkState::Loaded => "It is outside the view and its margin, so it asks for no entries.",
        ChunkState::InVision => "",
    };
    built.unwrap_or_default() + state
}

fn buttons(chunks: &Chunks, moment: &Moment, at: ChunkPos) -> View {
    let middle = at.point(Vector2::repeat(CHUNK_METRES / 2.0));
    let heights = moment.chunk(at).and_then(|chunk| chunk.corner_heights);
    let height = heights.map_or(moment.player.y, |all| f64::from(all.iter().sum::<f32>()) / 4.0);
    let look = button("Look at it").named("chunk.look").on_click(move |studio: &mut Studio| {
        studio.requests.push(Request::LookAt(middle.insert_row(1, height)))
    });
    let go = match chunks.source {
        Source::Editor => button("Put the probe here")
            .on_click(move |studio: &mut Studio| studio.put_probe(Some(middle))),
        Source::Game if chunks.is_live() => {
            button("Teleport here").on_click(move |studio: &mut Studio| {
                studio.chunks.send(Control::Teleport(middle.into()));
                studio.chunks.map.follow_player();
            })
        }
        _ => nothing(),
    };
    row([look.sized(90.0), go.named("chunk.go").sized(140.0)])
}
