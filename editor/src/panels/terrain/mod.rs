//! The Terrain panel: import, paint and bake. Layers and the sea are fields of the Mesh Terrain
//! script, so the Inspector has those.

mod importing;
mod painting;

use super::{
    Request, Studio, View,
    controls::{self, LABEL, Notice, heading},
};
use crate::{
    terrain::{Options, Progress, Report},
    view::{LINE, Tone, button, column, nothing, paragraph, row, scroll, text},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use rummage_sim::world::{MeshGround, Stroke};
use std::sync::Arc;

pub struct TerrainDesk {
    /// As it was typed, from the project's folder.
    pub source: String,
    pub options: Options,
    /// Of the last import.
    pub report: Option<Report>,
    /// The selected terrain of the current scene, or else its first.
    pub shown: Option<Shown>,
    pub progress: Option<Arc<Progress>>,
    pub notice: Notice,
    /// Whether an import waits to be told if it may replace a terrain.
    pub is_asking: bool,
    /// Its radius is in metres, and it has no dabs.
    pub brush: Stroke,
    pub is_painting: bool,
    pub shows_mask: bool,
}

pub struct Shown {
    pub node: Handle<Node>,
    pub name: String,
    pub ground: MeshGround,
    pub strokes: usize,
    pub has_bake: bool,
}

#[derive(Clone, Copy)]
pub enum Wish {
    Browse,
    Import,
    /// Fills the form as it was when the shown terrain was imported.
    Recall,
    /// Imports over the shown terrain's file.
    Replace,
    /// The answer to [`TerrainDesk::is_asking`].
    Confirm(bool),
    Bake,
    UseBrush(bool),
    RemovePaint,
}

impl Default for TerrainDesk {
    fn default() -> Self {
        Self {
            source: String::new(),
            options: Options { triangles: Some(200_000), ..Options::default() },
            report: None,
            shown: None,
            progress: None,
            notice: None,
            is_asking: false,
            brush: Stroke { radius: 2.0, strength: 0.5, falloff: 0.5, ..Stroke::default() },
            is_painting: false,
            shows_mask: false,
        }
    }
}

impl TerrainDesk {
    pub fn say(&mut self, words: impl ToString, tone: Tone) {
        self.notice = Some((words.to_string(), tone));
    }
}

pub fn view(studio: &Studio) -> View {
    let desk = &studio.terrain;
    let shown = desk.shown.as_ref().map_or_else(nothing, |shown| {
        column([
            heading(format!("Paint {}", shown.name)),
            painting::view(desk, shown),
            heading("Light"),
            bake(shown),
        ])
    });
    let parts = [heading("Import"), importing::view(desk), status(desk), shown];
    scroll(column(parts).indented(4.0))
}

fn wish(words: &str, wish: Wish) -> View {
    button(words)
        .named(format!("terrain.{}", words.to_lowercase()))
        .on_click(move |studio: &mut Studio| studio.requests.push(Request::Terrain(wish)))
}

fn labelled(label: &str, tip: &str, control: View) -> View {
    controls::labelled("terrain", label, tip, control)
}

fn number<T: std::str::FromStr + ToString + 'static>(
    value: Option<T>,
    hint: &'static str,
    set: impl Fn(&mut TerrainDesk, Option<T>) -> Result<(), String> + 'static,
) -> View {
    controls::number(
        value,
        hint,
        |it| &mut it.terrain.notice,
        move |it, value| set(&mut it.terrain, value),
    )
}

fn status(desk: &TerrainDesk) -> View {
    let running = desk.progress.clone().map(|progress| {
        let (stage, percent) = progress.now();
        let cancel = button("Cancel").named("terrain.cancel").on_click(move |_| progress.cancel());
        let said = text(format!("{stage}: {percent}%"), Tone::Note).named("terrain.progress");
        row([said.stretched(), cancel.sized(80.0)]).height(LINE)
    });
    let notice =
        desk.notice.as_ref().map(|(words, tone)| paragraph(words, *tone).named("terrain.notice"));
    let answers = desk.is_asking.then(|| {
        let answers = [("Replace anyway", true), ("Keep the old", false)];
        row(answers.map(|(words, is_yes)| wish(words, Wish::Confirm(is_yes)).sized(130.0)))
            .height(LINE)
    });
    column([running, notice, answers].map(|part| part.unwrap_or_else(nothing)))
}

fn bake(shown: &Shown) -> View {
    let [width, height] = shown.ground.surface.mesh.lightmap_size;
    let (words, tone) = match (shown.has_bake, shown.ground.is_bake_fresh) {
        (false, _) => ("Not baked, so caves are as light as the open.".into(), Tone::Note),
        (true, false) => ("Stale: a terrain, model or light has changed.".into(), Tone::Bad),
        (true, true) => (format!("Baked, {width} by {height} texels."), Tone::Good),
    };
    let state = text(words, tone).named("terrain.baked").stretched();
    row([wish("Bake", Wish::Bake).sized(LABEL), state]).height(LINE)
}
