//! Trunks, logs, rocks and slabs: rings of points joined by flat faces.

use super::{
    TEXELS_PER_METRE,
    mesh::{MeshBuilder, PLAIN, Vertex},
};
use fyrox::core::algebra::{Vector2, Vector3};
use rand::RngExt;
use rummage_sim::{
    content::{AssetPath, Solid, SolidShape},
    world::Prop,
};
use std::f32::consts::TAU;

/// How deep a standing solid reaches into the ground, so that no slope shows its foot.
const SUNK: f32 = 0.2;

const SLAB_THICKNESS: f32 = 0.12;
/// A prop that is taller can hide the player.
const TALL: f32 = 1.5;
/// A face whose normal is lower than this looks at the ground, and no camera above sees it.
const FACES_DOWN: f32 = -0.72;

pub fn add(mesh: &mut MeshBuilder, prop: &Prop, solids: &[Solid], rng: &mut impl RngExt) {
    let faces: Vec<_> = solids.iter().flat_map(|solid| faces(prop, solid, rng)).collect();
    let points = faces.iter().flat_map(|(points, _)| points);
    let top = points.map(|point| point.y).fold(f32::MIN, f32::max);
    for (points, texture) in faces {
        add_face(mesh, &points, texture, top, top - prop.offset.y > TALL, rng);
    }
}

fn faces<'a>(
    prop: &Prop,
    solid: &'a Solid,
    rng: &mut impl RngExt,
) -> Vec<(Vec<Vector3<f32>>, &'a AssetPath)> {
    let foot = prop.offset + Vector3::y() * solid.lift * prop.scale;
    let (radius, length) = (solid.radius * prop.scale, solid.length * prop.scale);
    let (up, along) = (Vector3::y(), prop.axis());
    // Each ring is a distance along the axis and a share of the radius.
    let (axis, across, centre, sides, roughness, profile) = match solid.shape {
        SolidShape::Trunk => (up, along, foot, 5, 0.05, vec![(-SUNK, 1.15), (length, 0.8)]),
        SolidShape::Log => (
            along,
            // Flat above and below, so that stacked logs have a groove between them.
            up.cross(&along),
            foot + up * radius * 0.7,
            6,
            0.08,
            vec![(-length / 2.0, 1.0), (length / 2.0, 0.85)],
        ),
        SolidShape::Rock => {
            (up, along, foot, 6, 0.22, vec![(-SUNK, 1.0), (length * 0.55, 0.9), (length, 0.5)])
        }
        SolidShape::Slab => (up, along, foot, 4, 0.0, vec![(-SUNK, 1.0), (SLAB_THICKNESS, 1.0)]),
    };
    let rings: Vec<Vec<Vector3<f32>>> = profile
        .into_iter()
        .map(|(distance, share)| {
            let ring = (0..sides).map(|side| {
                let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
                let [out, lift] =
                    [(); 2].map(|()| rng.random_range(-roughness..=roughness) * radius);
                let [forwards, aside] = match solid.shape {
                    SolidShape::Slab => [(cos - sin) * length / 2.0, (cos + sin) * radius],
                    _ => [cos, sin].map(|part| part * (radius * share + out)),
                };
                centre
                    + axis * (distance + lift * 0.5)
                    + across * forwards
                    + axis.cross(&across) * aside
            });
            ring.collect()
        })
        .collect();

    let mut faces = Vec::new();
    let mut face = |points: &[Vector3<f32>], texture| faces.push((points.to_vec(), texture));
    for pair in rings.windows(2) {
        for side in 0..sides {
            let next = (side + 1) % sides;
            face(&[pair[0][side], pair[0][next], pair[1][next], pair[1][side]], &solid.texture);
        }
    }
    if let Some(cap) = &solid.cap {
        face(&rings[rings.len() - 1], cap);
        if solid.shape == SolidShape::Log {
            face(&rings[0].iter().rev().copied().collect::<Vec<_>>(), cap);
        }
    }
    faces
}

/// Lays `texture` flat on a face at the world's texel density, or as near as its size allows.
fn add_face(
    mesh: &mut MeshBuilder,
    points: &[Vector3<f32>],
    texture: &AssetPath,
    top: f32,
    tall: bool,
    rng: &mut impl RngExt,
) {
    let right = (points[1] - points[0]).normalize();
    let normal = (points[2] - points[0]).cross(&(points[points.len() - 1] - points[1])).normalize();
    if normal.y < FACES_DOWN {
        return;
    }
    let flat = |point: &Vector3<f32>| {
        Vector2::new(point.dot(&right), -point.dot(&normal.cross(&right))) * TEXELS_PER_METRE
    };
    let (min, max) = points
        .iter()
        .map(flat)
        .fold((flat(&points[0]), flat(&points[0])), |(min, max), at| (min.inf(&at), max.sup(&at)));

    let atlas = mesh.atlas;
    let place = atlas.place(texture);
    // Half a texel is kept free on each side, so that an edge never samples the gap around it.
    let room = place.size.cast::<f32>().add_scalar(-1.0);
    let used = (max - min).inf(&room);
    // A side may show any part of its texture, but the rings on a cut end must be centred.
    let slide = if points.len() == 4 {
        Vector2::new(rng.random(), rng.random())
    } else {
        Vector2::repeat(0.5)
    };
    let corner = place.position.cast::<f32>().add_scalar(0.5) + (room - used).component_mul(&slide);

    let middle = points.iter().sum::<Vector3<f32>>() / points.len() as f32;
    mesh.face(points.iter().map(|point| {
        let texel = corner + (flat(point) - min).component_div(&(max - min)).component_mul(&used);
        Vertex {
            anchor: *point,
            uv: atlas.uv(texel),
            ..Vertex::still(middle, normal, top + 0.1, PLAIN, tall)
        }
    }));
}
