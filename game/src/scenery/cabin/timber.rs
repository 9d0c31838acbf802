//! The shapes that a cabin is built of, in the vertex format of `surface.vert`'s cabins.

use crate::{
    atlas::Atlas,
    scenery::{TEXELS_PER_METRE, mesh::floats},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3, Vector4},
        math::TriangleDefinition,
    },
    scene::mesh::{
        buffer::{
            TriangleBuffer, VertexAttributeDescriptor, VertexAttributeUsage, VertexBuffer,
            VertexTrait,
        },
        surface::{SurfaceData, SurfaceResource},
    },
};
use rand::RngExt;
use rummage_sim::world::CabinPlan;
use std::f32::consts::TAU;
use strum::{EnumIter, IntoStaticStr};

type Point = Vector3<f32>;

const LOG_SIDES: usize = 8;
/// A log is this much taller than its share of the wall, so that no gap shows between two.
const LOG_OVERLAP: f32 = 1.16;

#[derive(Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(prefix = "textures/cabin/", suffix = ".png", serialize_all = "snake_case")]
pub enum Finish {
    Log,
    LogEnd,
    Floor,
    Roof,
    Gable,
    Trim,
    Stone,
    Door,
    Window,
    WindowLit,
}

/// What fades as one. A wall's is the way that it faces out of doors.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Base,
    West,
    East,
    North,
    South,
    Partition,
    Roof,
}

impl Group {
    pub const COUNT: usize = 7;
    pub const ALL: [Self; Self::COUNT] =
        [Self::Base, Self::West, Self::East, Self::North, Self::South, Self::Partition, Self::Roof];

    pub(super) fn facing(outward: Vector2<f32>) -> Self {
        match [outward.x as i32, outward.y as i32] {
            [-1, _] => Self::West,
            [1, _] => Self::East,
            [_, -1] => Self::North,
            [_, 1] => Self::South,
            _ => Self::Partition,
        }
    }

    pub fn hides_the_inside(self, to_camera: Point) -> bool {
        let facing = match self {
            Self::Base => 0.0,
            Self::West => -to_camera.x,
            Self::East => to_camera.x,
            Self::North => -to_camera.z,
            Self::South => to_camera.z,
            Self::Partition | Self::Roof => 1.0,
        };
        facing > 0.1
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Vertex {
    position: Point,
    /// In repeats of the image.
    uv: Vector2<f32>,
    normal: Point,
    image: Vector4<f32>,
    part: Vector2<f32>,
}

impl VertexTrait for Vertex {
    fn layout() -> &'static [VertexAttributeDescriptor] {
        static LAYOUT: [VertexAttributeDescriptor; 5] = [
            floats(0, VertexAttributeUsage::Position, 3),
            floats(1, VertexAttributeUsage::TexCoord0, 2),
            floats(2, VertexAttributeUsage::Normal, 3),
            floats(3, VertexAttributeUsage::Custom0, 4),
            floats(4, VertexAttributeUsage::Custom1, 2),
        ];
        &LAYOUT
    }
}

pub struct Timber<'a> {
    /// That of whatever is added next.
    pub group: Group,
    atlas: &'a Atlas,
    vertices: Vec<Vertex>,
    triangles: Vec<TriangleDefinition>,
}

impl<'a> Timber<'a> {
    pub fn new(atlas: &'a Atlas, group: Group) -> Self {
        Self { group, atlas, vertices: Vec::new(), triangles: Vec::new() }
    }

    pub fn finish(mut self) -> SurfaceResource {
        // It was built from the floor up. Drawn from the roof down, what is hidden is never shaded.
        self.triangles.reverse();
        let vertices = VertexBuffer::new(self.vertices.len(), self.vertices)
            .expect("the layout matches the struct");
        SurfaceResource::new_embedded(SurfaceData::new(
            vertices,
            TriangleBuffer::new(self.triangles),
        ))
    }

    /// How many repeats of an image make a metre.
    fn repeats(&self, finish: Finish) -> Vector2<f32> {
        self.atlas.place(<&str>::from(finish)).size.map(|texels| TEXELS_PER_METRE / texels as f32)
    }

    /// A convex face, anticlockwise from its front. Each corner is a place, a uv and a normal.
    fn face(
        &mut self,
        finish: Finish,
        corners: impl Iterator<Item = (Point, Vector2<f32>, Point)>,
    ) {
        let place = self.atlas.place(<&str>::from(finish));
        // A hair inside, so that rounding never samples the gap around it.
        let from = self.atlas.uv(place.position.cast::<f32>().add_scalar(0.01));
        let size = self.atlas.uv(place.size.cast::<f32>().add_scalar(-0.02));
        let image = Vector4::new(from.x, from.y, size.x, size.y);
        let part = Vector2::new(self.group as u8 as f32, f32::from(finish == Finish::WindowLit));
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.map(|(position, uv, normal)| Vertex {
            position,
            uv,
            normal,
            image,
            part,
        }));
        self.triangles.extend(crate::scenery::mesh::fan(first..self.vertices.len() as u32));
    }

    /// A flat face that its image repeats over, with the image's rows along its first edge.
    pub fn sheet(&mut self, finish: Finish, corners: &[Point]) {
        let (right, normal) = ((corners[1] - corners[0]).normalize(), normal_of(corners));
        let (down, repeats) = (right.cross(&normal), self.repeats(finish));
        let uv = |at: &Point| Vector2::new(at.dot(&right), at.dot(&down)).component_mul(&repeats);
        self.face(finish, corners.iter().map(|at| (*at, uv(at), normal)));
    }

    /// The whole image, upright, from the bottom left corner as seen from its front.
    pub fn picture(&mut self, finish: Finish, corner: Point, right: Point, height: f32) {
        let normal = right.cross(&Point::y()).normalize();
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(across, up)| {
            let uv = Vector2::new(across, 1.0 - up).map(|it: f32| it.clamp(0.001, 0.999));
            (corner + right * across + Point::y() * height * up, uv, normal)
        });
        self.face(finish, corners.into_iter());
    }

    /// A box between two opposite corners, with no underside.
    pub fn block(&mut self, finish: Finish, one: Point, other: Point) {
        let (min, max) = (one.inf(&other), one.sup(&other));
        let mut ring = [(min.x, max.z), (max.x, max.z), (max.x, min.z), (min.x, min.z)];
        // The grain runs the long way.
        ring.rotate_left(usize::from(max.z - min.z > max.x - min.x));
        let [low, high] = [min.y, max.y].map(|y| ring.map(|(x, z)| Point::new(x, y, z)));
        for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
            self.sheet(finish, &[low[side], low[next], high[next], high[side]]);
        }
        self.sheet(finish, &high);
    }

    /// A level log whose girth wanders. All share one image, each from its own place in it.
    pub fn log(&mut self, from: Point, to: Point, rng: &mut impl RngExt) {
        let (length, along) = ((to - from).norm(), (to - from).normalize());
        let (aside, start) = (along.cross(&Point::y()), rng.random::<f32>());
        let radii =
            Vector2::new(CabinPlan::WALL_THICKNESS * 1.1, CabinPlan::LOG_HEIGHT * LOG_OVERLAP)
                / 2.0;
        let round = |side: usize| {
            let (sin, cos) = (TAU * side as f32 / LOG_SIDES as f32).sin_cos();
            Vector2::new(sin, cos)
        };
        let spans = (length / 1.3).ceil() as usize;
        let rings: Vec<[Point; LOG_SIDES]> = (0..=spans)
            .map(|ring| {
                let drift = aside * rng.random_range(-0.03..0.03)
                    + Point::y() * rng.random_range(-0.03..0.03);
                let middle = from.lerp(&to, ring as f32 / spans as f32) + drift;
                std::array::from_fn(|side| {
                    let out = round(side).component_mul(&radii) * rng.random_range(0.94..1.07);
                    middle + aside * out.x + Point::y() * out.y
                })
            })
            .collect();

        let repeats = self.repeats(Finish::Log).x;
        for (span, side) in (0..spans).flat_map(|span| (0..LOG_SIDES).map(move |side| (span, side)))
        {
            let corners = [(span, side), (span, side + 1), (span + 1, side + 1), (span + 1, side)];
            let corners = corners.map(|(ring, side)| {
                let (at, out) = (rings[ring][side % LOG_SIDES], round(side));
                let down = side.min(LOG_SIDES - side) as f32 * 2.0 / LOG_SIDES as f32;
                let uv = Vector2::new(start + at.dot(&along) * repeats, down.clamp(0.001, 0.999));
                (at, uv, aside * out.x + Point::y() * out.y)
            });
            self.face(Finish::Log, corners.into_iter());
        }
        for (ring, is_far) in [(&rings[0], false), (&rings[spans], true)] {
            let sides = (0..LOG_SIDES).map(|side| if is_far { side } else { LOG_SIDES - 1 - side });
            let normal = if is_far { along } else { -along };
            let uv = |side| (round(side) * -0.49).add_scalar(0.5);
            self.face(Finish::LogEnd, sides.map(|side| (ring[side], uv(side), normal)));
        }
    }
}

fn normal_of(corners: &[Point]) -> Point {
    (corners[1] - corners[0]).cross(&(corners[2] - corners[1])).normalize()
}
