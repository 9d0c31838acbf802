//! FBX and OBJ, through ufbx.

use super::{Colours, Up};
use crate::terrain::{
    Options, Outcome, Progress,
    soup::{MOST_TRIANGLES, Piece, Soup, admit, split},
};
use fyrox::core::algebra::{Matrix4, Vector3};
use rayon::prelude::*;
use ufbx::{CoordinateAxes, FileFormat, LoadOpts, ProgressResult};

/// Deeper nodes would overflow the stack.
const DEEPEST: u32 = 1024;

pub fn read(
    bytes: &[u8],
    is_obj: bool,
    options: &Options,
    scale: Matrix4<f64>,
    soup: &mut Soup,
    progress: &Progress,
) -> Outcome {
    if is_obj && !bytes.contains(&b'\n') && bytes.contains(&b'\r') {
        return Err("has lines that end in a lone CR; save it with LF or CRLF line ends".into());
    }
    // Each triangle takes at least two bytes.
    if is_obj && bytes.len() / 2 > MOST_TRIANGLES {
        admit(obj_triangles(bytes), 0)?;
    }
    progress.begin("Reading", bytes.len())?;
    let scene = load(bytes, is_obj, options.up, progress)?;
    let placed = || scene.nodes.iter().filter_map(|node| Some((node, node.mesh.as_ref()?)));
    let sum = |count: fn(&ufbx::Mesh) -> usize| placed().map(|(_, mesh)| count(mesh)).sum();
    admit(sum(|mesh| mesh.num_triangles), sum(|mesh| mesh.num_vertices))?;
    // Blender keeps colours linear and writes them so to glTF, but as sRGB to these two.
    let is_srgb = match options.colours {
        Colours::Auto if is_obj => bytes.starts_with(b"# Blender"),
        Colours::Auto => scene.metadata.creator.starts_with("Blender"),
        chosen => chosen == Colours::Srgb,
    };
    for (node, mesh) in placed() {
        progress.advance(0)?;
        let it = node.geometry_to_world;
        let pose = scale
            * Matrix4::from([
                [it.m00, it.m10, it.m20, 0.0],
                [it.m01, it.m11, it.m21, 0.0],
                [it.m02, it.m12, it.m22, 0.0],
                [it.m03, it.m13, it.m23, 1.0],
            ]);
        for stored in &mesh.vertices {
            soup.place(floats(stored.x, stored.y, stored.z), &pose)?;
        }
        soup.add(&Piece { is_srgb, ..piece(mesh) }, &pose)?;
    }
    Ok(())
}

/// Counting is many times quicker than parsing.
fn obj_triangles(text: &[u8]) -> usize {
    let faces = text.par_split(|byte| *byte == b'\n').filter_map(|line| line.strip_prefix(b"f "));
    let words =
        |line: &[u8]| line.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count();
    faces.map(|line| words(line).saturating_sub(2)).sum()
}

fn load(bytes: &[u8], is_obj: bool, up: Up, progress: &Progress) -> Outcome<ufbx::SceneRoot> {
    let mut counted = 0;
    let mut follow = |now: &ufbx::Progress| {
        let more = now.bytes_read.saturating_sub(std::mem::replace(&mut counted, now.bytes_read));
        progress
            .advance(more as usize)
            .map_or(ProgressResult::Cancel, |()| ProgressResult::Continue)
    };
    let options = LoadOpts {
        file_format: if is_obj { FileFormat::Obj } else { FileFormat::Fbx },
        ignore_animation: true,
        ignore_embedded: true,
        skip_mesh_parts: true,
        node_depth_limit: DEEPEST,
        index_error_handling: ufbx::IndexErrorHandling::AbortLoading,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        obj_unit_meters: 1.0,
        obj_axes: match up {
            Up::Y => CoordinateAxes::right_handed_y_up(),
            Up::Z => CoordinateAxes::right_handed_z_up(),
        },
        progress_cb: ufbx::ProgressCb::Mut(&mut follow),
        ..LoadOpts::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| {
        let kind = if is_obj { "OBJ" } else { "FBX" };
        format!("is not an {kind} file that can be read: {}", error.description)
    })
}

fn floats(x: f64, y: f64, z: f64) -> [f32; 3] {
    Vector3::new(x, y, z).cast().into()
}

fn piece(mesh: &ufbx::Mesh) -> Piece {
    let (mut corners, mut face_corners) = (Vec::new(), Vec::new());
    for face in &mesh.faces {
        ufbx::triangulate_face_vec(&mut face_corners, mesh, *face);
        corners.extend_from_slice(face_corners.as_chunks::<3>().0);
    }
    let colours = Some(&mesh.vertex_color).filter(|colours| colours.exists);
    let lightmap = mesh.uv_sets.get(1).map(|set| &set.vertex_uv).filter(|uvs| uvs.exists);
    let vertex = |corner: u32| mesh.vertex_indices[corner as usize];
    let mut triangles: Vec<_> = corners.iter().map(|triangle| triangle.map(vertex)).collect();
    let copies = split(&mut triangles, mesh.num_vertices, |triangle, corner| {
        let corner = corners[triangle][corner] as usize;
        let colour = colours.map(|all| all.values.get(all.indices[corner] as usize));
        let uv = lightmap.map(|all| all.values.get(all.indices[corner] as usize));
        (
            colour.map(|it| it.map_or([0.0; 3], |it| floats(it.x, it.y, it.z))),
            uv.map(|it| it.map_or([0.0; 2], |it| [it.x as f32, 1.0 - it.y as f32])),
        )
    });
    let stored = copies.iter().map(|(vertex, _)| mesh.vertices[*vertex]);
    Piece {
        positions: stored.map(|it| floats(it.x, it.y, it.z)).collect(),
        colours: copies.iter().filter_map(|(_, (colour, _))| *colour).collect(),
        lightmap: copies.iter().filter_map(|(_, (_, uv))| *uv).collect(),
        triangles,
        is_srgb: false,
    }
}
