//! Draws the brush, the box and the ranges of our scripts on the ground.

use crate::view::Sketch;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, light::point::PointLight, node::Node},
};
use rummage::level::{Clearing, Container, Fire, LevelExit, Performer, PickUp};
use rummage_sim::world::{Cabin, Land, LevelId, Position, afloat, grid};
use std::f32::consts::TAU;

pub const TOOL: Color = Color::from_rgba(253, 234, 176, 230);
pub const REFUSED: Color = Color::from_rgba(245, 120, 95, 230);
const CLEAR: Color = Color::from_rgba(232, 238, 238, 150);
const LIGHT: Color = Color::from_rgba(224, 128, 63, 200);
const RANGE: Color = Color::from_rgba(127, 214, 194, 220);
/// It lies behind each line, which would not show on snow.
const RIM: Color = Color::from_rgba(17, 21, 31, 130);
const CLEAR_SHOWN: i32 = 20;

pub struct Pen<'a> {
    pub sketch: Sketch,
    pub land: &'a Land,
    /// That of a line, in metres.
    pub width: f32,
}

impl Pen<'_> {
    /// As a sketch has it: x, z and then the height.
    fn on_ground(&self, point: Vector3<f32>) -> Vector3<f32> {
        let height = Position::at(LevelId::default(), point.cast()).map_or(point.y, |place| {
            afloat(self.land.ground_near(place).0, self.land.water_at(place.chunk))
        });
        point.xz().push(height)
    }

    fn draped(&mut self, points: impl Iterator<Item = Vector3<f32>>, colour: Color) {
        let points = Vec::from_iter(points.map(|point| self.on_ground(point)));
        self.sketch.outline(&points, 2.0 * self.width, RIM);
        self.sketch.outline(&points, self.width, colour);
    }

    pub fn ring(&mut self, middle: Vector3<f32>, radius: f32, colour: Color) {
        // One that is wider than the view would only make chunks that nobody sees.
        if (0.01..=48.0).contains(&radius) {
            let turns = (0..48).map(|step| (TAU * step as f32 / 48.0).sin_cos());
            self.draped(turns.map(|(z, x)| middle + Vector3::new(x, 0.0, z) * radius), colour);
        }
    }

    pub fn dot(&mut self, point: Vector3<f32>, colour: Color) {
        self.sketch.dot(point.xzy(), 2.0 * self.width, colour);
    }

    /// Its sides run along the axes of `facing`.
    pub fn rectangle(
        &mut self,
        [from, to]: [Vector3<f32>; 2],
        facing: UnitQuaternion<f32>,
        colour: Color,
    ) {
        let right = facing * Vector3::x();
        let across = right * (to - from).dot(&right);
        let corners = [from, from + across, to, to - across, from];
        let sides = corners
            .array_windows()
            .flat_map(|[a, b]| (0..12).map(|it| a.lerp(b, it as f32 / 12.0)));
        self.draped(sides, colour);
    }

    pub fn walls(&mut self, cabin: &Cabin) {
        for ends in cabin.lines(|opening| opening.is_door) {
            let [from, to] = ends.map(|end| end.push(cabin.pose.translation.y));
            self.sketch.line(from, to, 3.0 * self.width, TOOL);
        }
    }

    /// A dot on each corner around `middle` that a brush keeps clear.
    pub fn kept_clear(&mut self, middle: Vector3<f32>) {
        for (x, z) in grid(-CLEAR_SHOWN, CLEAR_SHOWN) {
            let corner = middle.xz().map(f32::round) + Vector2::new(x, z).cast();
            if self.land.edits().is_clear(corner.cast()) {
                self.sketch.dot(self.on_ground(corner.insert_row(1, middle.y)), self.width, CLEAR);
            }
        }
    }

    /// Those of what shows nothing of itself, on and below `root`.
    pub fn markers(&mut self, graph: &Graph, root: Handle<Node>) {
        for (_, node) in graph.traverse_iter(root) {
            let middle = node.global_position();
            if let Some(Clearing { radius, trodden }) = node.try_get_script() {
                self.dot(middle, CLEAR);
                [radius, trodden].into_iter().for_each(|it| self.ring(middle, **it, CLEAR));
            }
            node.try_get_script::<LevelExit>().inspect(|it| self.ring(middle, *it.radius, RANGE));
            node.try_get_script::<PickUp>().inspect(|_| self.ring(middle, 0.4, RANGE));
        }
    }

    /// Those, and how far lights, animals and the player's arm reach.
    pub fn ranges(&mut self, graph: &Graph, root: Handle<Node>) {
        self.markers(graph, root);
        for (_, node) in graph.traverse_iter(root) {
            let middle = node.global_position();
            node.try_get_script::<Fire>().inspect(|it| self.ring(middle, *it.radius, LIGHT));
            node.cast::<PointLight>().inspect(|it| self.ring(middle, it.radius(), LIGHT));
            if let Some(Performer { radius, .. }) = node.try_get_script() {
                self.ring(middle + node.side_vector() * **radius, **radius, RANGE);
            }
        }
        if graph[root].has_script::<Container>() {
            self.ring(graph[root].global_position(), self.land.content().player.reach, RANGE);
        }
    }
}
