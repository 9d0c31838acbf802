//! Stops lamplight at walls.
//!
//! Walls are upright, so a lamp's shadows are one row of a texture: how far its light gets in each
//! direction along the ground. That takes no draw call, and one lookup for a pixel.

use super::{Drawn, lamps::Lamps};
use fyrox::{
    core::{algebra::Vector2, transmute_slice},
    graphics::{
        gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
        server::GraphicsServer,
    },
};
use rummage_sim::world::{crossing, distance_to_box};

const DIRECTIONS: usize = 1024;
/// The first stops nothing. Lamps past the last go out, which is better than shining through.
const ROWS: usize = 32;

pub type Line = [Vector2<f32>; 2];

pub struct LampShadows {
    pub texture: GpuTexture,
    /// The lamp and the walls that each row after the first was made for.
    casts: Vec<(Vector2<f32>, Vec<Line>)>,
    reaches: Vec<f32>,
}

impl LampShadows {
    pub fn new(server: &dyn GraphicsServer) -> Drawn<Self> {
        let texture = server.create_texture(GpuTextureDescriptor::default())?;
        let shadows =
            Self { texture, casts: Vec::new(), reaches: vec![f32::MAX; DIRECTIONS * ROWS] };
        shadows.upload().map(|()| shadows)
    }

    /// Gives a row to each lamp that reaches one of `walls`.
    pub fn update(&mut self, lamps: &mut Lamps, walls: &[Line]) -> Drawn {
        let mut casts = Vec::new();
        lamps.0.retain_mut(|lamp| {
            let (at, range) = (lamp.place.xz(), lamp.place.w);
            let is_near = |[a, b]: &Line| distance_to_box(at, a.inf(b), a.sup(b)) < range;
            let near: Vec<_> = walls.iter().copied().filter(is_near).collect();
            if near.is_empty() || lamp.is_directional() {
                return true;
            }
            casts.push((at, near));
            lamp.row = (casts.len() as f32 + 0.5) / ROWS as f32;
            casts.len() < ROWS
        });
        casts.truncate(ROWS - 1);
        if casts == self.casts {
            return Ok(());
        }
        let rows = self.reaches.as_chunks_mut().0.iter_mut().skip(1);
        for (index, (row, cast)) in rows.zip(&casts).enumerate() {
            if self.casts.get(index) != Some(cast) {
                *row = reaches(cast.0, &cast.1);
            }
        }
        self.casts = casts;
        self.upload()
    }

    fn upload(&self) -> Drawn {
        let kind = GpuTextureKind::Rectangle { width: DIRECTIONS, height: ROWS };
        let bytes = transmute_slice(&self.reaches);
        self.texture.set_data(kind, PixelKind::R32F, 1, Some(bytes)).map(drop)
    }
}

/// Lengths are the sum of x and z, and directions are numbered around that diamond.
fn reaches(lamp: Vector2<f32>, walls: &[Line]) -> [f32; DIRECTIONS] {
    let mut reaches = [f32::MAX; DIRECTIONS];
    for wall in walls {
        let [from, to] = wall.map(|end| number(end - lamp));
        let turn = (to + DIRECTIONS - from) % DIRECTIONS;
        let (first, count) =
            if turn < DIRECTIONS / 2 { (from, turn) } else { (to, DIRECTIONS - turn) };
        for index in (first..=first + count).map(|index| index % DIRECTIONS) {
            let reach = crossing(lamp, direction(index), wall).unwrap_or(f32::MAX);
            reaches[index] = reaches[index].min(reach);
        }
    }
    reaches
}

fn number(way: Vector2<f32>) -> usize {
    let quarter = if way.y < 0.0 { 0.25 } else { -0.25 };
    let turn = 0.5 + (way.x / (way.abs().sum() + 1e-4) + 1.0) * quarter;
    (turn * DIRECTIONS as f32) as usize % DIRECTIONS
}

fn direction(number: usize) -> Vector2<f32> {
    let from_back = (number as f32 + 0.5) / DIRECTIONS as f32 - 0.5;
    let x = from_back.abs() * 4.0 - 1.0;
    Vector2::new(x, (1.0 - x.abs()).copysign(-from_back))
}
