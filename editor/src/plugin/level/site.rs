//! The open scene as the tools see it, and what the pointer is on.

use super::step::Step;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        math::{aabb::AxisAlignedBoundingBox, ray::Ray},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use rummage::{
    level::{Landscape, Survey, mesh_bounds},
    scenery::union,
};
use rummage_sim::world::{Cabin, CabinPlan, Land};
use std::sync::Arc;

/// A thing that is no wider and no higher than this, in metres, can stand on another.
const SMALL: [f32; 2] = [0.5, 0.9];
/// In metres. In water a thing sinks until this much of it shows, so a boat floats and a jetty is low.
const SHOWING: f32 = 0.8;
const LEAST_DRAUGHT: f32 = 0.05;
/// How near a node that shows nothing a click must be, in metres.
const MARKER: f32 = 0.8;

pub struct Site<'a> {
    pub graph: &'a mut Graph,
    pub root: Handle<Node>,
    pub survey: &'a Survey,
    pub land: Arc<Land>,
    /// How the camera is turned about the upright.
    pub facing: UnitQuaternion<f32>,
}

#[derive(Clone, Copy)]
pub struct Seat {
    pub point: Vector3<f32>,
    /// The cabin or the table that is there. With none, it is on the land.
    pub host: Option<Handle<Node>>,
}

impl Site<'_> {
    fn find_landscape(&self) -> Option<Handle<Node>> {
        self.graph.find(self.root, &mut |node| Landscape::own(node).is_some()).map(|(node, _)| node)
    }

    /// The land in view has none of the strokes of a node that is disabled, so one more stroke would
    /// take the place of them all.
    pub fn check(&self) -> Result<(), String> {
        match self.find_landscape().filter(|node| *node != self.survey.landscape) {
            Some(node) => Err(format!("Enable the node \"{}\" first.", self.graph[node].name())),
            None => Ok(()),
        }
    }

    /// The node that holds the strokes. A scene that lacks one gets it as a part of `step`.
    pub fn landscape(&mut self, step: &mut Step) -> Handle<Node> {
        self.find_landscape().unwrap_or_else(|| {
            let base = BaseBuilder::new().with_name("Land").with_script(Landscape::default());
            let node = PivotBuilder::new(base).build(self.graph).to_base();
            step.add(self.graph, node, self.root);
            node
        })
    }

    pub fn cabins(&self) -> impl Iterator<Item = (Handle<Node>, &Cabin)> {
        self.survey.cabin_nodes.iter().copied().zip(&self.survey.level.cabins)
    }

    pub fn is_part_of(&self, node: Handle<Node>, whole: Handle<Node>) -> bool {
        self.graph.find_up(node, &mut |it| it.handle() == whole).is_some()
    }

    /// The placed prefab that a node is a part of, or else the node.
    fn whole(&self, node: Handle<Node>) -> Handle<Node> {
        let instance = self.graph.find_up(node, &mut |it| it.is_resource_instance_root());
        instance.filter(|_| self.graph[node].resource().is_some()).map_or(node, |(it, _)| it)
    }

    fn boxes(
        &self,
        below: Handle<Node>,
    ) -> impl Iterator<Item = (Handle<Node>, AxisAlignedBoundingBox)> {
        let shown = self.graph.traverse_iter(below).filter(|(_, it)| it.is_globally_enabled());
        shown.filter_map(|(handle, node)| Some((handle, mesh_bounds(node)?)))
    }

    /// The first mesh on `ray` but for those of `own`, where it is met, and the height of its top.
    fn mesh_on(&self, ray: &Ray, own: Handle<Node>) -> Option<(Handle<Node>, Vector3<f32>, f32)> {
        let hits = self.boxes(self.root).filter_map(|(node, bounds)| {
            Some((node, rummage::sight::entry(ray, &bounds)?, bounds.max.y))
        });
        let hits = hits.filter(|(node, along, _)| *along > 0.0 && !self.is_part_of(*node, own));
        let (node, along, top) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((self.whole(node), ray.get_point(along), top))
    }

    /// Where `thing` would stand. With none, it is for a pick-up.
    pub fn seat(&self, ray: &Ray, thing: Handle<Node>) -> Option<Seat> {
        let size = thing.is_some().then(|| union(self.boxes(thing).map(|it| it.1))).flatten();
        let size = size.map(|it| it.max - it.min).unwrap_or_default();
        let is_small = size.xz().max() <= SMALL[0] * std::f32::consts::SQRT_2 && size.y <= SMALL[1];
        let is_cabin = thing.is_some() && self.cabins().any(|(it, _)| self.is_part_of(it, thing));
        if let Some((host, point, top)) = self.mesh_on(ray, thing).filter(|_| is_small && !is_cabin)
            && point.y > top - 0.01
            // The game hides all that hangs from it.
            && host != self.survey.start
        {
            return Some(Seat { point, host: Some(host) });
        }
        let point = self.land.cast(ray.origin, ray.dir)?;
        let over = self.cabins().find(|(_, it)| !is_cabin && it.shelters(point + Vector3::y()));
        let afloat = self.land.water().map(|water| water - (size.y - SHOWING).max(LEAST_DRAUGHT));
        let outside = afloat.map_or(point.y, |afloat| afloat.max(point.y));
        let height = over.map_or(outside, |(_, it)| it.pose.translation.y + CabinPlan::FLOOR);
        Some(Seat { point: point.xz().insert_row(1, height), host: over.map(|(node, _)| node) })
    }

    pub fn thing_on(&self, ray: &Ray) -> Option<Handle<Node>> {
        let point = self.seat(ray, Handle::NONE)?.point;
        let is_marker = |(handle, node): &(_, &Node)| {
            let is_near = (node.global_position() - point).norm() < MARKER;
            let is_settings = [self.survey.settings, self.survey.landscape].contains(handle);
            is_near
                && node.is_globally_enabled()
                && node.script_count() > 0
                && !is_settings
                && !self.survey.terrain_nodes.contains(handle)
        };
        let pick_up = self
            .survey
            .pick_up_nodes
            .iter()
            .map(|node| (*node, &self.graph[*node]))
            .find(is_marker);
        let cabin = || self.cabins().find(|(_, cabin)| cabin.is_within(0.0, point)).map(|it| it.0);
        let marker = || self.graph.traverse_iter(self.root).find(is_marker).map(|(node, _)| node);
        let mesh = || self.mesh_on(ray, Handle::NONE).map(|(node, ..)| node);
        let found = pick_up.map(|it| it.0).or_else(mesh).or_else(cabin).or_else(marker);
        found.map(|node| self.whole(node)).filter(|node| *node != self.root)
    }

    /// Puts a node at a point of the level, whatever its parent.
    pub fn put(&mut self, step: &mut Step, node: Handle<Node>, point: Vector3<f32>) {
        let to_parent = self.graph[self.graph[node].parent()].global_transform().try_inverse();
        let point = to_parent.unwrap_or_default().transform_point(&point.into());
        step.pose(self.graph, node).set_position(point.coords);
        self.graph.update_hierarchical_data_for_descendants(node);
    }

    /// Stands a thing there, and hangs it from what it stands on, so that it moves with that.
    pub fn stand(&mut self, step: &mut Step, node: Handle<Node>, seat: Seat) {
        let host = seat.host.unwrap_or_else(|| self.landscape(step));
        // It stays in its folder.
        if !Landscape::things_on(self.graph, host).contains(&node) {
            step.link(self.graph, node, host);
        }
        self.put(step, node, seat.point);
    }
}
