//! The Chunks panel: the source, the map, and the words below it.

use super::{Chunks, Link, Source, detail, map, why};
use crate::{
    chunks::Eye,
    panels::{Studio, View},
    view::{
        LINE, Tone, check, column, line, link, nothing, pane, paragraph, row, scroll, text, well,
    },
};
use rummage::monitor::Control;

/// Of the panel's height.
const MAP_SHARE: f32 = 0.38;

pub fn view(chunks: &Chunks, [width, height]: [f32; 2]) -> View {
    let map_height = (height * MAP_SHARE).round();
    let headline = chunks.moment().into_iter().flat_map(|moment| moment.headline());
    let headline = column(headline.map(|line| text(line, Tone::Plain))).named("chunks.headline");
    let words = [headline, why::now(chunks), detail::view(chunks), why::incidents(chunks)];
    pane([
        sources(chunks).sized(LINE),
        status(chunks).named("chunks.status").sized(1.6 * LINE),
        options(chunks).sized(LINE),
        map::view(chunks, [width, map_height]).sized(map_height),
        map::legend().sized(LINE),
        scroll(column(words)).stretched(),
    ])
}

pub(super) fn heading(words: impl ToString) -> View {
    well(text(words, Tone::Plain)).height(LINE)
}

fn sources(chunks: &Chunks) -> View {
    let tabs = [(Source::Editor, "Editor"), (Source::Game, "Game"), (Source::File, "Recording")];
    let tabs = tabs.map(|(source, name)| {
        line(chunks.source == source, text(name, Tone::Plain))
            .named(format!("chunks.source.{name}"))
            .on_click(move |studio: &mut Studio| studio.chunks.switch_to(source))
            .sized(76.0)
    });
    row([text("Source", Tone::Faint).sized(56.0)].into_iter().chain(tabs))
}

fn status(chunks: &Chunks) -> View {
    let has_data = chunks.moment().is_some();
    let (words, tone) = match (chunks.source, &chunks.link) {
        (Source::Editor, _) if !has_data => ("Open a level to see its land.".into(), Tone::Faint),
        (Source::Editor, _) if chunks.recording().eye == Eye::Probe => {
            ("Live, around the probe. Drag it here or in the viewport.".into(), Tone::Good)
        }
        (Source::Editor, _) => ("Live, around the viewport's camera.".into(), Tone::Good),
        (Source::Game, Link::NotPlayed) => ("Not connected. Press Play.".into(), Tone::Faint),
        (Source::Game, Link::Awaited) => ("Waiting for the game to start.".into(), Tone::Note),
        (Source::Game, Link::Live) => ("Connected to the game.".into(), Tone::Good),
        (Source::Game, Link::Silent(seconds)) => {
            (format!("The game has sent nothing for {seconds} s."), Tone::Note)
        }
        (Source::Game, Link::Ended(cause)) => {
            let kept = if has_data { " This is the last data." } else { "" };
            (format!("Disconnected: {cause}.{kept}"), Tone::Note)
        }
        (Source::File, _) => match chunks.opened.file_name() {
            Some(name) => (format!("Recorded in {}", name.display()), Tone::Plain),
            None => ("Open a recording in the Timeline panel.".into(), Tone::Faint),
        },
    };
    match chunks.paused_at {
        Some(seconds) => paragraph(format!("Paused at {seconds:.1} s. {words}"), Tone::Note),
        None => paragraph(words, tone),
    }
}

fn option(name: &str, tip: &str, is_on: bool, set: impl Fn(&mut Studio, bool) + 'static) -> View {
    let tick = check(is_on).named(format!("chunks.{name}")).on_check(set).indented(4.0);
    row([tick.sized(24.0), text(name, Tone::Plain).tip(tip)])
}

fn options(chunks: &Chunks) -> View {
    let tip = "Draws the map over the land in the viewport.";
    let overlay = option("Overlay", tip, !chunks.hides_overlay, |studio, is_on| {
        studio.chunks.hides_overlay = !is_on
    });
    let tip = "Keeps serving the present view while the camera moves, to show what is culled.";
    let is_frozen = chunks.recording().latest().is_some_and(|moment| moment.is_frozen);
    let freeze = option("Freeze vision", tip, is_frozen, |studio, is_on| {
        studio.chunks.send(Control::Freeze(is_on))
    });
    let tip = "Streams for the game's camera at its widest, at a point that you drag.";
    let probe = option("Probe", tip, chunks.probe.is_some(), |studio, is_on| {
        let middle = studio.chunks.recording().latest().map(|moment| moment.player.xz());
        studio.put_probe(is_on.then(|| middle.unwrap_or_default()))
    });
    let centre = link("Centre")
        .named("chunks.centre")
        .on_click(|studio: &mut Studio| studio.chunks.map.follow_player());
    let only = |view, is_wanted| if is_wanted { view } else { nothing() };
    row([
        overlay,
        only(freeze, chunks.is_live()),
        only(probe, chunks.source == Source::Editor),
        nothing().stretched(),
        only(centre, !chunks.map.is_following()),
    ])
}
