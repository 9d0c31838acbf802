//! The brush's settings.

use super::{LABEL, Shown, TerrainDesk, Wish, labelled, number, wish};
use crate::{
    panels::{Request, Studio, View, controls::within, counted},
    view::{LINE, Tone, check, column, line, row, text},
};
use rummage_sim::world::{Channel, Stroke};
use std::ops::RangeInclusive;
use strum::VariantArray;

fn setting(
    desk: &TerrainDesk,
    range: RangeInclusive<f32>,
    own: fn(&mut Stroke) -> &mut f32,
) -> View {
    number(Some(*own(&mut desk.brush.clone())), "", move |desk, value| {
        *own(&mut desk.brush) = within(value, &range)?;
        Ok(())
    })
}

pub fn view(desk: &TerrainDesk, shown: &Shown) -> View {
    let layers =
        Channel::VARIANTS.iter().zip(&shown.ground.cover.layers).map(|(&channel, layer)| {
            let is_chosen = desk.is_painting && desk.brush.channel == channel;
            line(is_chosen, text(format!("{channel:?}: {}", layer.tile), Tone::Plain))
                .tip("Click, then drag in the viewport. Click again to put the brush down.")
                .named(format!("terrain.{channel:?}").to_lowercase())
                .on_click(move |studio: &mut Studio| {
                    studio.terrain.brush.channel = channel;
                    studio.requests.push(Request::Terrain(Wish::UseBrush(!is_chosen)));
                })
                .height(LINE)
        });
    let mask = check(desk.shows_mask)
        .on_check(|studio: &mut Studio, is_on| studio.terrain.shows_mask = is_on);
    let strokes = text(counted(shown.strokes, "stroke"), Tone::Faint).named("terrain.strokes");
    column([
        column(layers),
        labelled("Radius", "In metres.", setting(desk, 0.01..=1000.0, |it| &mut it.radius)),
        labelled(
            "Strength",
            "How much of the way to the pure layer each dab goes.",
            setting(desk, 0.01..=1.0, |it| &mut it.strength),
        ),
        labelled(
            "Falloff",
            "The share of the radius over which a dab fades out.",
            setting(desk, 0.0..=1.0, |it| &mut it.falloff),
        ),
        labelled("Mask", "Shows the weights as red, green and blue.", mask),
        row([wish("Remove paint", Wish::RemovePaint).sized(LABEL), strokes.stretched()])
            .height(LINE),
    ])
}
