//! Lights, in the form that `data/shaders/lighting.glsl` reads.

use fyrox::{
    core::{
        algebra::{Isometry3, Vector3, Vector4},
        math::aabb::AxisAlignedBoundingBox,
    },
    renderer::bundle::{LightSource, LightSourceKind},
};
use rummage_sim::world::distance_to_box;

/// As many as the arrays in `data/shaders/resources.ron` hold. There is a program for each count,
/// since a loop of unknown length over even one lamp made a frame half as slow again in software.
const MAX_IN_A_DRAW: usize = 8;
/// A directional light is a lamp so far away that its rays are parallel and do not fade.
const FAR_AWAY: f32 = 10_000.0;
/// The colour of an item's light. It adds to a blue sky, so it has little blue.
pub const TORCHLIGHT: Vector3<f32> = Vector3::new(1.15, 0.82, 0.3);

#[derive(Clone, Copy, PartialEq)]
pub struct Lamp {
    /// The position and the range.
    pub place: Vector4<f32>,
    /// The colour and the cosine of the inner cone.
    pub colour: Vector4<f32>,
    /// The direction towards the lamp along its axis, and the cosine of the outer cone.
    pub axis: Vector4<f32>,
    /// Where in their texture its shadows are.
    pub row: f32,
    /// Whether it is one of the level's own, which a bake holds.
    pub is_still: bool,
}

impl Lamp {
    pub fn all_round(at: Vector3<f32>, range: f32, colour: Vector3<f32>) -> Self {
        let (place, axis) = (at.push(range.max(1e-3)), Vector3::y().push(-2.0));
        Self { place, colour: colour.push(-1.0), axis, row: 0.0, is_still: false }
    }

    pub fn of(light: &LightSource) -> Option<Self> {
        let axis = light.up_vector.try_normalize(f32::EPSILON).unwrap_or_else(Vector3::y);
        let (colour, scale) = (light.color.as_frgb() * light.intensity, light.local_scale.max());
        Some(match light.kind {
            LightSourceKind::Point { radius, .. } => {
                Self::all_round(light.position, radius * scale, colour)
            }
            LightSourceKind::Spot { distance, hotspot_cone_angle, full_cone_angle, .. } => {
                let outer = (full_cone_angle / 2.0).cos();
                let inner = (hotspot_cone_angle / 2.0).cos().max(outer + 1e-3);
                let bare = Self::all_round(light.position, distance * scale, colour);
                Self { colour: colour.push(inner), axis: axis.push(outer), ..bare }
            }
            LightSourceKind::Directional { .. } => {
                Self::all_round(axis * FAR_AWAY, f32::MAX, colour)
            }
            LightSourceKind::Unknown => return None,
        })
    }

    pub fn is_directional(&self) -> bool {
        self.place.w == f32::MAX
    }

    /// What it gives a surface that nothing shades, as `lamp` in `lighting.glsl` does without bands.
    pub fn light_on(&self, point: Vector3<f32>, normal: Vector3<f32>) -> Vector3<f32> {
        let to_lamp = self.place.xyz() - point;
        let (distance, way) = (to_lamp.norm(), to_lamp.try_normalize(1e-6).unwrap_or(normal));
        let cone = (way.dot(&self.axis.xyz()) - self.axis.w) / (self.colour.w - self.axis.w);
        let facing = (normal.dot(&way) * 0.6 + 0.6).clamp(0.0, 1.0);
        self.colour.xyz() * (1.0 - distance / self.place.w).max(0.0) * cone.clamp(0.0, 1.0) * facing
    }

    pub fn placed(&self, pose: &Isometry3<f32>) -> Self {
        let at = pose.transform_point(&self.place.xyz().into()).coords;
        Self {
            place: at.push(self.place.w),
            axis: (pose * self.axis.xyz()).push(self.axis.w),
            ..*self
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Lamps(pub Vec<Lamp>);

impl Lamps {
    /// The lamps that light any of `boxes` most strongly.
    pub fn reaching(
        &self,
        boxes: impl IntoIterator<Item = AxisAlignedBoundingBox> + Clone,
    ) -> Self {
        let gap = |lamp: &Lamp| {
            let gaps = boxes
                .clone()
                .into_iter()
                .map(|it| distance_to_box(lamp.place.xyz(), it.min, it.max));
            gaps.fold(f32::INFINITY, f32::min) / lamp.place.w
        };
        let gaps = self.0.iter().map(|lamp| (gap(lamp), *lamp));
        let mut reaching: Vec<_> = gaps.filter(|(gap, _)| *gap < 1.0).collect();
        reaching.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(reaching.into_iter().take(MAX_IN_A_DRAW).map(|(_, lamp)| lamp).collect())
    }

    /// Each `gain` times as bright. With no gain there are none, which makes a draw much cheaper.
    pub fn times(&self, gain: f32) -> Self {
        let scaled =
            |lamp: &Lamp| Lamp { colour: (lamp.colour.xyz() * gain).push(lamp.colour.w), ..*lamp };
        Self(self.0.iter().filter(|_| gain > 0.0).map(scaled).collect())
    }

    /// One field of each.
    pub fn list<T>(&self, field: impl Fn(&Lamp) -> T) -> Vec<T> {
        self.0.iter().map(field).collect()
    }
}
