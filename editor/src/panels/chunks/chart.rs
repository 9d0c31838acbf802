//! Draws a moment from above. The map and the viewport's overlay are both this one drawing.

use super::Chunks;
use crate::view::Sketch;
use fyrox::core::{
    algebra::{Vector2, Vector3},
    color::Color,
};
use rummage::{monitor::Moment, scenery::ChunkView, stream::ChunkState};
use rummage_sim::world::{CHUNK_METRES, ChunkPos};

pub const CHANGED: Color = Color::opaque(205, 130, 245);
pub const SPOILED: Color = Color::opaque(245, 90, 70);
pub const HIGHLIGHT: Color = Color::opaque(90, 225, 245);
const SHADE: Color = Color::opaque(16, 16, 16);

pub const STATES: [ChunkState; 4] =
    [ChunkState::Queued, ChunkState::Generating, ChunkState::Loaded, ChunkState::InVision];

/// Its name and its colour. They differ in lightness too.
pub fn look_of(state: ChunkState) -> (&'static str, Color) {
    match state {
        ChunkState::Queued => ("queued", Color::opaque(150, 100, 45)),
        ChunkState::Generating => ("generating", Color::opaque(245, 205, 70)),
        ChunkState::Loaded => ("loaded", Color::opaque(62, 84, 132)),
        ChunkState::InVision => ("in vision", Color::opaque(74, 146, 96)),
    }
}

pub struct Pen {
    /// The drawing is in metres from this x and z.
    pub origin: Vector2<f64>,
    /// How many metres a pixel covers.
    pub pixel: f32,
    /// Of the colour that fills each chunk.
    pub opacity: f32,
}

impl Pen {
    fn point(&self, place: Vector2<f64>, height: f32) -> Vector3<f32> {
        (place - self.origin).cast().push(height)
    }

    /// The corners of a chunk, moved so many metres towards its middle.
    fn square(&self, moment: &Moment, at: ChunkPos, inset: f32) -> [Vector3<f32>; 4] {
        let heights = moment.chunk(at).and_then(|chunk| chunk.corner_heights);
        let heights = heights.unwrap_or([moment.player.y as f32; 4]);
        let inset = inset.min(CHUNK_METRES / 3.0);
        std::array::from_fn(|index| {
            let corner = ChunkView::CORNERS[index].map(|it| it.clamp(inset, CHUNK_METRES - inset));
            self.point(at.point(corner.into()), heights[index])
        })
    }
}

pub fn draw(chunks: &Chunks, moment: &Moment, pen: &Pen) -> Sketch {
    let (mut sketch, pixel) = (Sketch::default(), pen.pixel);
    let square = |at, inset| pen.square(moment, at, inset);
    for chunk in &moment.chunks {
        let (colour, corners) = (look_of(chunk.state).1, square(chunk.at, 1.5 * pixel));
        sketch.polygon(&corners, faded(colour, pen.opacity));
        sketch.outline(&corners, 1.5 * pixel, colour.lerp(Color::WHITE, 0.25));
    }
    for at in &moment.changed {
        let [corner, right, _, below] = square(*at, 1.5 * pixel);
        sketch.polygon(&[corner, corner.lerp(&right, 0.4), corner.lerp(&below, 0.4)], CHANGED);
    }
    for (_, spoiled) in moment.gaps.0.iter().filter(|(cause, _)| !cause.is_intended()) {
        for [a, b, c, d] in spoiled.iter().map(|at| square(*at, 4.5)) {
            sketch.line(a, c, 3.0 * pixel, SPOILED);
            sketch.line(b, d, 3.0 * pixel, SPOILED);
        }
    }
    for (_, entry) in moment.entries().filter(|(kind, _)| chunks.kind.as_ref() == Some(kind)) {
        // One that is off screen can be taken over.
        let width = if entry.is_on_screen { 3.0 } else { 1.0 } * pixel;
        match entry.foot {
            None => sketch.outline(&square(entry.at, 2.5), width, HIGHLIGHT),
            Some(foot) => {
                let middle = pen.point(entry.at.point(foot.xz()), foot.y);
                let reach = (5.0 * pixel).max(0.6);
                let diamond = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
                let diamond = diamond.map(|(x, y)| middle + Vector3::new(x, y, 0.0) * reach);
                sketch.outline(&diamond, width, HIGHLIGHT);
            }
        }
    }
    if let Some(at) = chunks.chunk {
        sketch.outline(&square(at, 0.0), 3.0 * pixel, Color::WHITE);
    }
    sketch
}

/// The player, and the ground that the camera sees.
pub fn add_eye(sketch: &mut Sketch, moment: &Moment, pen: &Pen) {
    let (height, pixel) = (moment.player.y as f32, pen.pixel);
    let footprint =
        Vec::from_iter(moment.footprint.iter().map(|corner| pen.point(*corner, height)));
    sketch.polygon(&footprint, faded(Color::WHITE, 0.12 * pen.opacity));
    sketch.outline(&footprint, 1.5 * pixel, Color::WHITE);
    let player = pen.point(moment.player.xz(), height);
    sketch.dot(player, 7.0 * pixel, SHADE);
    sketch.dot(player, 5.0 * pixel, Color::WHITE);
}

fn faded(colour: Color, opacity: f32) -> Color {
    colour.with_new_alpha((opacity * 255.0) as u8)
}
