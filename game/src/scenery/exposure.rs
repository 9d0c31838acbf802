//! Works out which triangles of a chunk the game's camera can see.
//!
//! That camera is orthographic and rests at eight turns, so what hides what never depends on where
//! it stands. In a crowded base, most of what faces it is behind something else.

use super::TEXELS_PER_METRE;
use fyrox::core::algebra::{Rotation3, Vector2, Vector3};
use std::f32::consts::{FRAC_PI_4, TAU};

/// How steeply the camera looks down, and how many turns it rests at.
pub const PITCH: f32 = FRAC_PI_4;
pub const TURNS: u8 = 8;
/// With fewer solid triangles, too few are hidden to be worth finding.
pub const CROWDED: usize = 2000;
/// A surface that is less far behind another, in texels, is taken to show.
const DEPTH_SLACK: f32 = 1.0;

pub type Triangle = [Vector3<f32>; 3];

#[derive(Clone, Copy)]
pub struct Exposure {
    pub is_solid: bool,
    /// A bit for each turn at which it faces the camera.
    pub faces: u8,
    /// The same, if it is not wholly hidden then.
    pub shows: u8,
}

impl Exposure {
    pub const ALWAYS: Self = Self { is_solid: false, faces: u8::MAX, shows: u8::MAX };
}

pub fn camera_rotation(turns: f32) -> Rotation3<f32> {
    Rotation3::from_euler_angles(-PITCH, turns * TAU / f32::from(TURNS), 0.0)
}

/// A card's triangles are points, and always show.
pub fn of(triangles: &[Triangle]) -> Vec<Exposure> {
    let mut exposures = vec![Exposure::ALWAYS; triangles.len()];
    let solids: Vec<_> =
        (0..triangles.len()).filter(|index| triangles[*index][0] != triangles[*index][1]).collect();
    solids.iter().for_each(|index| exposures[*index].is_solid = true);
    for turn in 0..TURNS {
        let to_screen = camera_rotation(turn.into()).inverse().matrix() * TEXELS_PER_METRE;
        let mut facing = Vec::new();
        for index in &solids {
            let seen @ [a, b, c] = triangles[*index].map(|point| to_screen * point);
            if (b - a).xy().perp(&(c - a).xy()) > 0.0 {
                facing.push((*index, seen));
            } else {
                exposures[*index].faces &= !(1 << turn);
                exposures[*index].shows &= !(1 << turn);
            }
        }
        if solids.len() >= CROWDED {
            let picture = Depths::of(facing.iter().map(|(_, seen)| seen));
            for (index, _) in facing.iter().filter(|(_, seen)| picture.hides(seen)) {
                exposures[*index].shows &= !(1 << turn);
            }
        }
    }
    exposures
}

/// How near the camera the nearest surface is, at each texel of a picture.
struct Depths {
    corner: Vector2<f32>,
    width: usize,
    nearest: Vec<f32>,
}

impl Depths {
    fn of<'a>(triangles: impl Iterator<Item = &'a Triangle> + Clone) -> Self {
        let points = triangles.clone().flatten().map(|point| point.xy());
        let (min, max) = points.fold((Vector2::zeros(), Vector2::zeros()), |(min, max), at| {
            (at.inf(&min), at.sup(&max))
        });
        let size = (max - min).map(|texels| texels as usize + 4);
        let mut picture = Self { corner: min.add_scalar(-1.0), width: size.x, nearest: Vec::new() };
        let mut nearest = vec![f32::MIN; size.product()];
        for triangle in triangles {
            picture.texels(triangle).for_each(|(at, depth)| nearest[at] = nearest[at].max(depth));
        }
        // The real pixels fall between these, so each takes the furthest of its neighbours.
        for step in [1, size.x] {
            let three = |at: usize| nearest[at - step].min(nearest[at]).min(nearest[at + step]);
            nearest = (0..nearest.len())
                .map(
                    |at| if at < step || at + step >= nearest.len() { f32::MIN } else { three(at) },
                )
                .collect();
        }
        picture.nearest = nearest;
        picture
    }

    fn hides(&self, triangle: &Triangle) -> bool {
        let corners = triangle.iter().map(|point| {
            let at = (point.xy() - self.corner).map(|texels| (texels + 0.5) as usize);
            (at.y * self.width + at.x, point.z)
        });
        corners
            .chain(self.texels(triangle))
            .all(|(at, depth)| depth + DEPTH_SLACK < self.nearest[at])
    }

    /// The index and the depth of each texel that an anticlockwise triangle covers.
    fn texels(&self, triangle: &Triangle) -> impl Iterator<Item = (usize, f32)> + use<> {
        let [a, b, c] = triangle.map(|point| point - self.corner.push(0.0));
        let normal = (b - a).cross(&(c - a));
        let (width, slope) = (self.width, -normal.xy() / normal.z);
        let edges = [(a, b), (b, c), (c, a)]
            .map(|(from, to)| (from.xy(), (to.x - from.x) / (to.y - from.y), to.y - from.y));
        let (top, depths) = (a.y.max(b.y).max(c.y), [a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z)]);
        (a.y.min(b.y).min(c.y) as usize + 1..=top as usize).flat_map(move |row| {
            let [mut left, mut right] = [0.0_f32, width as f32 - 1.0];
            for (from, lean, rise) in edges {
                let x = from.x + (row as f32 - from.y) * lean;
                if rise > 0.0 {
                    right = right.min(x);
                } else if rise < 0.0 {
                    left = left.max(x);
                }
            }
            (left as usize + 1..right as usize + 1).map(move |column| {
                let depth = a.z + slope.x * (column as f32 - a.x) + slope.y * (row as f32 - a.y);
                (row * width + column, depth.max(depths[0]).min(depths[1]))
            })
        })
    }
}
