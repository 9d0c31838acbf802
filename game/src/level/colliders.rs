//! Turns Fyrox's collider nodes into the simulation's obstacles. The engine's physics never runs.

use super::Triangles;
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion},
        math::Matrix4Ext,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::Mesh,
    },
};
use rummage_sim::world::{Obstacle, SharedShape, to_parry};

/// As in Fyrox, a primitive shape follows its node's position and rotation but not its scale.
pub fn obstacles(graph: &Graph, collider: &Collider) -> Result<Vec<Obstacle>, String> {
    let sized = |sizes: &[f32]| match sizes.iter().all(|size| size.is_finite() && *size > 0.0) {
        true => Ok(()),
        false => Err("its shape needs sizes above zero"),
    };
    let shape = match collider.shape() {
        ColliderShape::Ball(ball) => {
            sized(&[ball.radius]).map(|()| SharedShape::ball(ball.radius))?
        }
        ColliderShape::Cuboid(cuboid) => {
            let half = cuboid.half_extents;
            sized(half.as_slice()).map(|()| SharedShape::cuboid(half.x, half.y, half.z))?
        }
        ColliderShape::Cylinder(it) => sized(&[it.half_height, it.radius])
            .map(|()| SharedShape::cylinder(it.half_height, it.radius))?,
        ColliderShape::Cone(it) => sized(&[it.half_height, it.radius])
            .map(|()| SharedShape::cone(it.half_height, it.radius))?,
        ColliderShape::Capsule(it) => sized(&[it.radius])
            .map(|()| SharedShape::capsule(to_parry(it.begin), to_parry(it.end), it.radius))?,
        ColliderShape::Trimesh(trimesh) => {
            return trimesh.sources.iter().map(|source| from_mesh(graph, source, false)).collect();
        }
        ColliderShape::Polyhedron(hull) => {
            return Ok(vec![from_mesh(graph, &hull.geometry_source, true)?]);
        }
        ColliderShape::Segment(_) | ColliderShape::Triangle(_) | ColliderShape::Heightfield(_) => {
            return Err(
                "segment, triangle and heightfield colliders do not block the player".into()
            );
        }
    };
    let basis = collider.global_transform().basis();
    let rotation = UnitQuaternion::face_towards(&basis.column(2), &basis.column(1));
    if !rotation.coords.iter().all(|part| part.is_finite()) {
        return Err("it is scaled to nothing".into());
    }
    Ok(vec![Obstacle {
        pose: Isometry3::from_parts(collider.global_position().into(), rotation),
        shape,
    }])
}

fn from_mesh(graph: &Graph, source: &GeometrySource, convex: bool) -> Result<Obstacle, String> {
    let mesh = graph
        .try_get_node(source.0)
        .ok()
        .and_then(|node| node.cast::<Mesh>())
        .ok_or("its geometry source is not a mesh")?;
    let Triangles { points, corners, .. } = Triangles::of(mesh);
    let shape = if convex {
        SharedShape::convex_hull(&points)
    } else {
        SharedShape::trimesh(points, corners).ok()
    };
    Ok(Obstacle {
        pose: Isometry3::identity(),
        shape: shape.ok_or("its geometry source has no solid shape")?,
    })
}
