//! Draws a prefab's thumbnail from the game's angle. The engine's own would leave out cabins, and
//! would hold up the window.

use crate::terrain::raster;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3, Vector4},
        math::Matrix4Ext,
    },
    graph::SceneGraph,
    resource::texture::{Texture, TexturePixelKind, TextureResource},
    scene::{
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::SurfaceResource,
        },
    },
};
use image::{Rgba, RgbaImage};
use rummage::{
    atlas::{Atlas, pixel_texture},
    render::Figure,
    scenery::{CabinMesh, camera_rotation},
};
use rummage_sim::world::Cabin;

const SIDE: u32 = 80;
/// In metres.
const ANY_PREFAB: f32 = 64.0;
/// Towards the light, as the camera has it.
const LIGHT: Vector3<f32> = Vector3::new(-0.45, 0.65, 0.6);

struct Face {
    /// To the right, down and towards the camera.
    corners: [Vector3<f32>; 3],
    uvs: [Vector2<f32>; 3],
    /// The corner and the size of the part of the texture that it repeats.
    part: Vector4<f32>,
    texture: Option<TextureResource>,
    tint: Vector3<f32>,
}

fn faces(
    mesh: &SurfaceResource,
    world: Matrix4<f32>,
    texture: Option<TextureResource>,
    tint: Vector3<f32>,
) -> Vec<Face> {
    let (state, to_view) = (mesh.state(), camera_rotation(1.0).inverse().to_homogeneous() * world);
    let Some(data) = state.data_ref() else { return Vec::new() };
    let faces = data.geometry_buffer.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.0.map(|index| data.vertex_buffer.get(index as usize));
        let vertices = [a?, b?, c?];
        let corners = vertices.each_ref().map(|vertex| {
            let point = vertex.read_3_f32(VertexAttributeUsage::Position).unwrap_or_default();
            to_view.basis() * point + to_view.position()
        });
        let normal =
            (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).try_normalize(0.0)?;
        // A cabin's windows have a second pane, for when they are lit.
        let is_glow =
            vertices[0].read_2_f32(VertexAttributeUsage::Custom1).is_ok_and(|it| it.y > 0.0);
        let whole = Vector4::new(0.0, 0.0, 1.0, 1.0);
        (!is_glow).then(|| Face {
            corners: corners.map(|corner| Vector3::new(corner.x, -corner.y, corner.z)),
            part: vertices[0].read_4_f32(VertexAttributeUsage::Custom0).unwrap_or(whole),
            uvs: vertices
                .map(|it| it.read_2_f32(VertexAttributeUsage::TexCoord0).unwrap_or_default()),
            texture: texture.clone(),
            tint: tint * (0.85 + 0.5 * (normal * normal.z.signum()).dot(&LIGHT).max(0.0)),
        })
    });
    faces.collect()
}

/// `None` for a compressed texture.
fn texel(texture: &Texture, uv: Vector2<f32>) -> Option<Vector4<f32>> {
    let bytes = match texture.pixel_kind() {
        TexturePixelKind::RGB8 | TexturePixelKind::SRGB8 => 3,
        TexturePixelKind::RGBA8 | TexturePixelKind::SRGBA8 => 4,
        _ => return None,
    };
    let size = texture.kind().rectangle_size()?;
    let at = uv.zip_map(&size, |along, side| ((along * side as f32) as u32).min(side - 1));
    let texel = texture.data().get((at.y * size.x + at.x) as usize * bytes..)?.get(..bytes)?;
    Some(Vector4::from_fn(|channel, _| texel.get(channel).map_or(255.0, |it| f32::from(*it))))
}

pub fn portrait(graph: &Graph, cabins: &[Cabin], atlas: &Atlas) -> TextureResource {
    // Not from the root, since the game hides all that hangs from a Player Start.
    let figures =
        graph[graph.root()].children().iter().map(|it| Figure::within(ANY_PREFAB, graph, *it));
    let mut all = Vec::new();
    for figure in figures {
        all.extend(
            figure
                .surfaces()
                .flat_map(|(mesh, world, texture, tint)| faces(mesh, world, texture, tint)),
        );
    }
    for cabin in cabins {
        let CabinMesh { body, doors } = CabinMesh::build(&cabin.plan, atlas);
        let doors = doors.iter().map(|door| (&door.leaf, cabin.pose * door.hinge));
        for (mesh, pose) in doors.chain([(&body, cabin.pose)]) {
            let texture = Some(atlas.texture.clone());
            all.extend(faces(mesh, pose.to_homogeneous(), texture, Vector3::repeat(1.0)));
        }
    }

    let points = || all.iter().flat_map(|face| face.corners).map(|corner| corner.xy());
    let min = points().reduce(|a, b| a.inf(&b)).unwrap_or_default();
    let max = points().reduce(|a, b| a.sup(&b)).unwrap_or_default();
    let scale = (SIDE - 4) as f32 / (max - min).max().max(0.01);
    let (mut image, mut nearest) =
        (RgbaImage::new(SIDE, SIDE), vec![f32::MIN; SIDE.pow(2) as usize]);
    for Face { corners, uvs, part, texture, tint } in &all {
        let flat = corners
            .map(|it| ((it.xy() - min.lerp(&max, 0.5)) * scale).add_scalar(SIDE as f32 / 2.0));
        let texture = texture.as_ref().map(TextureResource::state);
        for raster::Texel { at, shares, .. } in raster::texels(flat, 0.01) {
            let [x, y] = at.map(|along| along as u32);
            let depth = shares.dot(&Vector3::from(corners.map(|corner| corner.z)));
            let uv: Vector2<f32> = uvs.iter().zip(&shares).map(|(uv, share)| uv * *share).sum();
            let uv = part.xy()
                + uv.map(|it| it.rem_euclid(1.0)).component_mul(&Vector2::new(part.z, part.w));
            let paint = texture.as_ref().and_then(|it| texel(it.data_ref()?, uv));
            let paint = paint.unwrap_or(Vector4::repeat(200.0));
            if x < SIDE && y < SIDE && paint.w > 127.0 && depth > nearest[(y * SIDE + x) as usize] {
                nearest[(y * SIDE + x) as usize] = depth;
                image[(x, y)] =
                    Rgba(paint.xyz().component_mul(tint).map(|it| it as u8).push(255).into());
            }
        }
    }
    pixel_texture(image)
}
