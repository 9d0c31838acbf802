//! Sums up all that a bake depends on, so that a stale one can be told.

use fyrox::{
    fxhash::hash64,
    graph::SceneGraphNode,
    scene::{
        light::{BaseLight, spot::SpotLight},
        mesh::Mesh,
        node::Node,
    },
};

/// It does not depend on the order of the nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp(pub u64);

impl Stamp {
    /// Adds `node` if it shows, and is a lamp or a still mesh that casts a shadow.
    pub fn add_node(&mut self, node: &Node) {
        let is_still = |mesh: &Mesh| mesh.surfaces().iter().all(|it| it.bones().is_empty());
        let mut facts = match node.component_ref::<BaseLight>() {
            _ if !node.global_visibility() => return,
            Some(light) => light.color().as_frgb().push(light.intensity()).as_slice().to_vec(),
            None if node.cast_shadows() && node.cast::<Mesh>().is_some_and(is_still) => Vec::new(),
            None => return,
        };
        let (bounds, spot) = (node.local_bounding_box(), node.cast::<SpotLight>());
        facts.extend(bounds.min.iter().chain(&bounds.max));
        facts.extend(spot.iter().flat_map(|it| [it.hotspot_cone_angle(), it.full_cone_angle()]));
        self.add(node, 0, &facts);
    }

    pub fn add(&mut self, node: &Node, shape: u64, facts: &[f32]) {
        let pose = node.global_transform();
        let rounded = pose.iter().chain(facts).map(|number| (number * 1000.0).round() as i64);
        self.0 = self.0.wrapping_add(hash64(&(shape, Vec::from_iter(rounded))));
    }
}
