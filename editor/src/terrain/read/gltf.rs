//! glTF and GLB.

use super::accessor::Buffers;
use crate::terrain::{
    Outcome, Progress,
    soup::{MOST_TRIANGLES, Piece, Soup, Triangle, admit},
};
use fyrox::core::algebra::{Matrix4, Quaternion, UnitQuaternion, Vector3};
use gltf::json::{
    Accessor, Index, Node, Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use serde::Deserialize;
use serde_json::Value;
use std::{collections::BTreeMap, path::Path};

/// The rest is never parsed, so no material, image or clip can be at fault.
const NEEDED: [&str; 8] =
    ["asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"];
/// Each leaves a mesh with no plain data.
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
const MOST_PLACEMENTS: usize = MOST_TRIANGLES / 10;

/// For each mesh's number, where it is placed.
type Placements = BTreeMap<usize, Vec<Matrix4<f64>>>;

fn unreadable(error: impl ToString) -> String {
    format!("is not a glTF that can be read: {}", error.to_string())
}

pub fn read(
    bytes: &[u8],
    path: &Path,
    scale: Matrix4<f64>,
    soup: &mut Soup,
    progress: &Progress,
) -> Outcome {
    let glb = bytes.starts_with(b"glTF").then(|| gltf::Glb::from_slice(bytes));
    let glb = glb.transpose().map_err(unreadable)?;
    let json = glb.as_ref().map_or(bytes, |glb| &glb.json);
    let mut json: serde_json::Map<_, _> = serde_json::from_slice(json).map_err(unreadable)?;
    let mut required =
        json.get("extensionsRequired").and_then(Value::as_array).into_iter().flatten();
    if let Some(name) = required.find(|name| COMPRESSIONS.iter().any(|known| name == known)) {
        return Err(format!("is compressed with {name}; export it again without compression"));
    }
    json.retain(|key, _| NEEDED.contains(&key.as_str()));
    let json = Value::Object(json);
    let root = Root::deserialize(&json).map_err(unreadable)?;
    let own = glb.as_ref().and_then(|glb| glb.bin.as_deref()).unwrap_or_default();
    let buffers = Buffers::new(&root, own, path.parent().unwrap_or(path));

    let mut primitives = Vec::new();
    let (mut triangles, mut vertices) = (0_usize, 0_usize);
    let placements = placements(&root, &json, &buffers, scale)?;
    for (mesh, poses) in &placements {
        for primitive in &root.meshes.get(*mesh).ok_or("names a mesh that is not there")?.primitives
        {
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let corners = buffers.count(primitive.indices.unwrap_or(positions))?;
            let placed = |count: usize| count.saturating_mul(poses.len());
            triangles = triangles.saturating_add(placed(triangle_count(primitive, corners)));
            vertices = vertices.saturating_add(placed(buffers.count(positions)?));
            primitives.push((primitive, positions, poses));
        }
    }
    admit(triangles, vertices)?;
    progress.begin("Reading", vertices)?;
    for (primitive, positions, poses) in primitives {
        let piece = piece(primitive, positions, &buffers)?;
        for pose in poses {
            soup.add(&piece, pose)?;
            progress.advance(piece.positions.len())?;
        }
    }
    Ok(())
}

fn placements(
    root: &Root,
    json: &Value,
    buffers: &Buffers,
    top: Matrix4<f64>,
) -> Outcome<Placements> {
    let scene = root.scenes.get(root.scene.map_or(0, |scene| scene.value()));
    let Some(scene) = scene else {
        return Ok((0..root.meshes.len()).map(|mesh| (mesh, vec![top])).collect());
    };
    let mut waiting: Vec<_> = scene.nodes.iter().map(|node| (node.value(), top)).collect();
    let (mut placements, mut is_placed) = (Placements::new(), vec![false; root.nodes.len()]);
    let mut count = 0;
    while let Some((index, parent)) = waiting.pop() {
        let node = root.nodes.get(index).ok_or("names a node that is not there")?;
        if std::mem::replace(&mut is_placed[index], true) {
            return Err(format!("has node {index} in two places, or inside itself"));
        }
        let pose = parent * own_pose(node);
        waiting.extend(node.children.iter().flatten().map(|child| (child.value(), pose)));
        if let Some(mesh) = node.mesh {
            let copies = &json["nodes"][index]["extensions"]["EXT_mesh_gpu_instancing"];
            let copies = instances(&copies["attributes"], buffers, MOST_PLACEMENTS - count)?;
            count += copies.len();
            placements.entry(mesh.value()).or_default().extend(copies.iter().map(|it| pose * it));
        }
    }
    Ok(placements)
}

fn compose(
    place: Option<[f32; 3]>,
    turn: Option<[f32; 4]>,
    size: Option<[f32; 3]>,
) -> Matrix4<f64> {
    let turn = turn.map(|it| UnitQuaternion::new_normalize(Quaternion::from(it).cast::<f64>()));
    (turn.unwrap_or_default().to_homogeneous())
        .prepend_nonuniform_scaling(&Vector3::from(size.unwrap_or([1.0; 3])).cast())
        .append_translation(&Vector3::from(place.unwrap_or_default()).cast())
}

fn own_pose(node: &Node) -> Matrix4<f64> {
    let composed = || compose(node.translation, node.rotation.map(|it| it.0), node.scale);
    node.matrix.map_or_else(composed, |matrix| Matrix4::from_column_slice(&matrix).cast())
}

/// A node that lists no instances has one.
fn instances(lists: &Value, buffers: &Buffers, most: usize) -> Outcome<Vec<Matrix4<f64>>> {
    let [places, turns, sizes] = ["TRANSLATION", "ROTATION", "SCALE"]
        .map(|name| lists[name].as_u64().map(|index| Index::new(index as u32)));
    let counts = [places, turns, sizes].into_iter().flatten().map(|list| buffers.count(list));
    let count = counts.collect::<Outcome<Vec<_>>>()?.into_iter().max().unwrap_or(1);
    if count > most {
        return Err(format!("places meshes more than {MOST_PLACEMENTS} times"));
    }
    let (places, turns) = (optional(places, buffers)?, optional(turns, buffers)?);
    let sizes = optional(sizes, buffers)?;
    let pose = |at: usize| {
        compose(places.get(at).copied(), turns.get(at).copied(), sizes.get(at).copied())
    };
    Ok((0..count).map(pose).collect())
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

fn optional<const N: usize>(
    list: Option<Index<Accessor>>,
    buffers: &Buffers,
) -> Outcome<Vec<[f32; N]>> {
    let Some(list) = list else { return Ok(Vec::new()) };
    admit(0, buffers.count(list)?)?;
    buffers.floats(list)
}

fn triangle_count(primitive: &Primitive, corners: usize) -> usize {
    match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    }
}

fn piece(primitive: &Primitive, positions: Index<Accessor>, buffers: &Buffers) -> Outcome<Piece> {
    let count = triangle_count(primitive, buffers.count(primitive.indices.unwrap_or(positions))?);
    let indices = primitive.indices.filter(|_| count > 0);
    let indices =
        indices.map(|list| buffers.read::<_, 1>(list, |index| index as u32)).transpose()?;
    let triangle = |n: usize| -> Triangle {
        let corners = match primitive.mode {
            Valid(Mode::TriangleStrip) => [n, n + 1 + n % 2, n + 2 - n % 2],
            Valid(Mode::TriangleFan) => [n + 1, n + 2, 0],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        corners.map(|corner| indices.as_ref().map_or(corner as u32, |all| all[corner][0]))
    };
    Ok(Piece {
        positions: buffers.floats(positions)?,
        colours: optional(attribute(primitive, Semantic::Colors(0)), buffers)?,
        lightmap: optional(attribute(primitive, Semantic::TexCoords(1)), buffers)?,
        triangles: (0..count).map(triangle).collect(),
        is_srgb: false,
    })
}
