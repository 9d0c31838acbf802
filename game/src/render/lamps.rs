//! Lights, in the form that `data/shaders/lighting.glsl` reads.

use fyrox::{
    core::{
        algebra::{Isometry3, Vector3, Vector4},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
    },
    renderer::bundle::{LightSource, LightSourceKind},
};
use rummage_sim::world::distance_to_box;

/// As many as the arrays in `data/shaders/resources.ron` hold.
const MAX_IN_A_DRAW: usize = 8;
/// There is a program for each of these counts. A loop of unknown length over even one lamp made
/// a frame half as slow again in software OpenGL.
pub const LAMP_COUNTS: [usize; 5] = [0, 1, 2, 4, MAX_IN_A_DRAW];
/// A directional light is a lamp so far away that its rays are parallel and do not fade.
const FAR_AWAY: f32 = 10_000.0;
/// The colour of an item's light.
const WARM: Color = Color::opaque(0xfd, 0xea, 0xb0);

/// Three lists with one entry for each lamp.
#[derive(Clone, Default, PartialEq)]
pub struct Lamps {
    /// The position and the range.
    pub places: Vec<Vector4<f32>>,
    /// The colour and the cosine of the inner cone.
    pub colours: Vec<Vector4<f32>>,
    /// The direction towards the lamp along its axis, and the cosine of the outer cone.
    pub axes: Vec<Vector4<f32>>,
}

impl Lamps {
    pub fn from_lights(lights: &[LightSource]) -> Self {
        let mut lamps = Self::default();
        for light in lights {
            let axis = light.up_vector.try_normalize(f32::EPSILON).unwrap_or_else(Vector3::y);
            let (mut position, mut inner, mut outer) = (light.position, -1.0, -2.0);
            let range = match light.kind {
                LightSourceKind::Point { radius, .. } => radius * light.local_scale.max(),
                LightSourceKind::Spot { distance, hotspot_cone_angle, full_cone_angle, .. } => {
                    outer = (full_cone_angle / 2.0).cos();
                    inner = (hotspot_cone_angle / 2.0).cos().max(outer + 1e-3);
                    distance * light.local_scale.max()
                }
                LightSourceKind::Directional { .. } => {
                    position = axis * FAR_AWAY;
                    f32::MAX
                }
                LightSourceKind::Unknown => continue,
            };
            lamps.push(
                position.push(range.max(1e-3)),
                (light.color.as_frgb() * light.intensity).push(inner),
                axis.push(outer),
            );
        }
        lamps
    }

    pub fn add(&mut self, others: &Self, pose: &Isometry3<f32>) {
        for ((place, colour), axis) in others.places.iter().zip(&others.colours).zip(&others.axes) {
            let at = pose.transform_point(&place.xyz().into()).coords;
            self.push(at.push(place.w), *colour, (pose * axis.xyz()).push(axis.w));
        }
    }

    /// One that shines all round.
    pub fn add_warm(&mut self, at: Vector3<f32>, radius: f32) {
        self.push(at.push(radius), WARM.as_frgb().push(-1.0), Vector3::y().push(-2.0));
    }

    /// The lamps that light `bounds` most strongly, and black ones up to one of [`LAMP_COUNTS`].
    pub fn reaching(&self, bounds: &AxisAlignedBoundingBox) -> Self {
        let gaps = self
            .places
            .iter()
            .map(|place| distance_to_box(place.xyz(), bounds.min, bounds.max) / place.w);
        let mut reaching: Vec<_> = gaps.enumerate().filter(|(_, gap)| *gap < 1.0).collect();
        reaching.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut lamps = Self::default();
        for (index, _) in reaching.into_iter().take(MAX_IN_A_DRAW) {
            lamps.push(self.places[index], self.colours[index], self.axes[index]);
        }
        while !LAMP_COUNTS.contains(&lamps.places.len()) {
            lamps.push(Vector4::w(), Vector4::w(), Vector4::zeros());
        }
        lamps
    }

    fn push(&mut self, place: Vector4<f32>, colour: Vector4<f32>, axis: Vector4<f32>) {
        self.places.push(place);
        self.colours.push(colour);
        self.axes.push(axis);
    }
}
