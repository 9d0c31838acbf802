//! The importer's form, and its report.

use super::{LABEL, TerrainDesk, Wish, labelled, number, wish};
use crate::{
    panels::{Studio, View},
    terrain::{Options, Report},
    view::{LINE, Tone, choice, column, live_field, nothing, paragraph, row},
};
use clap::ValueEnum;
use std::str::FromStr;

type Field<T> = fn(&mut Options) -> &mut T;

fn option<T: FromStr + ToString + Copy + 'static>(
    desk: &TerrainDesk,
    hint: &'static str,
    own: Field<Option<T>>,
) -> View {
    number(*own(&mut desk.options.clone()), hint, move |desk, value| {
        let mut options = desk.options.clone();
        *own(&mut options) = value;
        options.check().map(|()| desk.options = options)
    })
}

fn one_of<T: ValueEnum + PartialEq + 'static>(desk: &TerrainDesk, own: Field<T>) -> View {
    let (all, mut options) = (T::value_variants(), desk.options.clone());
    let names = all.iter().filter_map(|it| Some(it.to_possible_value()?.get_name().into()));
    choice(names.collect(), all.iter().position(|it| it == own(&mut options))).on_index(
        move |studio: &mut Studio, index| *own(&mut studio.terrain.options) = all[index].clone(),
    )
}

pub fn view(desk: &TerrainDesk) -> View {
    let source = live_field(&desk.source, "A mesh or a heightmap")
        .named("terrain.source")
        .on_text(|studio: &mut Studio, typed| studio.terrain.source = typed.into());
    let is =
        |kinds: &[&str]| kinds.iter().any(|kind| desk.source.trim().to_lowercase().ends_with(kind));
    let rows = [
        (true, "Triangles", "The most that are kept.", option(desk, "All", |it| &mut it.triangles)),
        (
            true,
            "Error",
            "No vertex of the file ends further than this many metres from the result.",
            option(desk, "Any", |it| &mut it.error),
        ),
        (
            true,
            "Scale",
            "Every length is multiplied by this.",
            option(desk, "1", |it| &mut it.scale),
        ),
        (
            is(&[".png", ".raw", ".r16"]),
            "Height",
            "How many metres white lies above black.",
            option(desk, "An eighth of its width", |it| &mut it.height),
        ),
        (
            is(&[".raw", ".r16"]),
            "Columns",
            "The heights in a row.",
            option(desk, "It is square", |it| &mut it.columns),
        ),
        (is(&[".obj"]), "Up", "The axis that points up.", one_of(desk, |it| &mut it.up)),
        (
            is(&[".obj", ".fbx"]),
            "Colours",
            "How the file stores them. Auto is sRGB if Blender wrote it, and otherwise linear.",
            one_of(desk, |it| &mut it.colours),
        ),
    ];
    let rows = rows.map(|(applies, label, tip, control)| match applies {
        true => labelled(label, tip, control),
        false => nothing(),
    });
    let again = desk.shown.iter().flat_map(|shown| {
        let replace = format!("Imports over the file of {}, which keeps its paint.", shown.name);
        let recall = format!("Fills this form as it was when {} was imported.", shown.name);
        [wish("Re-import", Wish::Replace).tip(replace), wish("Recall", Wish::Recall).tip(recall)]
    });
    let new = wish("Import", Wish::Import).tip("Adds a new terrain to the scene.");
    column([
        row([wish("Browse", Wish::Browse).sized(LABEL), source.stretched()]).height(LINE),
        column(rows),
        row([new].into_iter().chain(again).map(|button| button.sized(LABEL))).height(LINE),
        desk.report.as_ref().map_or_else(nothing, report),
    ])
}

fn report(report: &Report) -> View {
    let Report { triangles_in, vertices_in, welded, degenerate, triangles, error, .. } = report;
    let [x, y, z] = [0, 1, 2].map(|axis| report.bounds_max[axis] - report.bounds_min[axis]);
    let uvs = if report.lightmap_uvs_from_file { "the file's own" } else { "made" };
    let words = format!(
        "Before: {triangles_in} triangles, {vertices_in} vertices, {x:.1} by {z:.1} m and {y:.1} m high.\n\
         Welded {welded} vertices, and dropped {degenerate} triangles with no area.\n\
         After: {triangles} triangles, at most {error:.3} m from the file's vertices.\n\
         Lightmap UVs: {uvs}."
    );
    let warnings = report.warnings.iter().map(|warning| paragraph(warning, Tone::Note));
    column([paragraph(words, Tone::Plain).named("terrain.report"), column(warnings)])
}
