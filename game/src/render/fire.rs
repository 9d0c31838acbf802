//! The fires of a scene, and the light that they throw.

use super::lamps::Lamp;
use crate::level::{Container, Fire};
use fyrox::{
    core::algebra::{Isometry3, Vector3},
    graph::SceneGraph,
    scene::graph::Graph,
};
use rand::RngExt;
use rummage_sim::world::seeded_rng;

/// How far over an open fire its light comes from, in metres.
const FLAME_HEIGHT: f32 = 0.9;
/// It adds to a blue sky, so it has no blue.
const FIRELIGHT: Vector3<f32> = Vector3::new(1.75, 0.72, 0.0);

#[derive(Clone, Copy)]
pub struct Burning {
    pub at: Vector3<f32>,
    pub is_open: bool,
    pub radius: f32,
    /// Where the container stands that it burns in.
    pub hearth: Option<Vector3<f32>>,
}

impl Burning {
    pub fn in_graph(graph: &Graph) -> impl Iterator<Item = Self> {
        graph.linear_iter().filter(|node| node.is_globally_enabled()).filter_map(|node| {
            let fire = node.try_get_script::<Fire>()?;
            let container =
                graph.find_up(node.handle(), &mut |node| node.has_script::<Container>());
            let hearth = container.map(|(_, container)| container.global_position());
            Some(Self {
                at: node.global_position(),
                is_open: *fire.is_open,
                radius: *fire.radius,
                hearth,
            })
        })
    }

    pub fn placed(self, pose: &Isometry3<f32>) -> Self {
        let place = |at: Vector3<f32>| pose.transform_point(&at.into()).coords;
        Self { at: place(self.at), hearth: self.hearth.map(place), ..self }
    }

    pub fn lamp(&self, step: u32) -> Lamp {
        let flicker =
            seeded_rng(&[step.into(), self.radius.to_bits().into()]).random_range(0.94..1.0);
        let lift = if self.is_open { FLAME_HEIGHT } else { 0.0 };
        Lamp::all_round(self.at + Vector3::y() * lift, self.radius * flicker, FIRELIGHT * flicker)
    }
}
