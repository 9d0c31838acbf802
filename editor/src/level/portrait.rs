//! Draws the thumbnail of a prefab or a prop from the game's angle. The engine's own would leave
//! out cabins, and would hold up the window.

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
            buffer::{VertexAttributeUsage, VertexReadTrait, VertexViewRef},
            surface::{SurfaceData, SurfaceResource},
        },
    },
};
use image::{Rgba, RgbaImage};
use rummage::{
    atlas::{Atlas, pixel_texture},
    render::Figure,
    scenery::{CabinMesh, SceneryArt, TEXELS_PER_METRE, camera_rotation},
};
use rummage_sim::{content::PropDef, world::Cabin};

const SIDE: u32 = 80;
/// Towards the light, as the camera has it.
const LIGHT: Vector3<f32> = Vector3::new(-0.45, 0.65, 0.6);

const WHOLE: Vector4<f32> = Vector4::new(0.0, 0.0, 1.0, 1.0);

struct Face {
    /// To the right, up and towards the camera.
    corners: [Vector3<f32>; 3],
    uvs: [Vector2<f32>; 3],
    /// The corner and the size of the part of the texture that it repeats.
    part: Vector4<f32>,
    texture: Option<TextureResource>,
    tint: Vector3<f32>,
}

/// How much lighter or darker a face is that has these corners, as the camera has them.
fn shade([a, b, c]: [Vector3<f32>; 3]) -> Option<f32> {
    let normal = (b - a).cross(&(c - a)).try_normalize(0.0)?;
    Some(0.85 + 0.5 * (normal * normal.z.signum()).dot(&LIGHT).max(0.0))
}

fn triangles(data: &SurfaceData) -> impl Iterator<Item = [VertexViewRef<'_>; 3]> {
    data.geometry_buffer.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.0.map(|index| data.vertex_buffer.get(index as usize));
        Some([a?, b?, c?])
    })
}

fn uv(vertex: VertexViewRef) -> Vector2<f32> {
    vertex.read_2_f32(VertexAttributeUsage::TexCoord0).unwrap_or_default()
}

fn position(vertex: &VertexViewRef) -> Vector3<f32> {
    vertex.read_3_f32(VertexAttributeUsage::Position).unwrap_or_default()
}

fn faces(
    mesh: &SurfaceResource,
    world: Matrix4<f32>,
    texture: Option<TextureResource>,
    tint: Vector3<f32>,
) -> Vec<Face> {
    let (state, to_view) = (mesh.state(), camera_rotation(1.0).inverse().to_homogeneous() * world);
    let faces = state.data_ref().into_iter().flat_map(triangles).filter_map(|vertices| {
        let corners =
            vertices.each_ref().map(|it| to_view.basis() * position(it) + to_view.position());
        // A cabin's windows have a second pane, for when they are lit.
        let is_glow =
            vertices[0].read_2_f32(VertexAttributeUsage::Custom1).is_ok_and(|it| it.y > 0.0);
        let tint = tint * shade(corners).filter(|_| !is_glow)?;
        let part = vertices[0].read_4_f32(VertexAttributeUsage::Custom0).unwrap_or(WHOLE);
        Some(Face { corners, part, uvs: vertices.map(uv), texture: texture.clone(), tint })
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
    let figures = graph[graph.root()]
        .children()
        .iter()
        .map(|it| Figure::within(Figure::ANY_PREFAB, graph, *it));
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
    draw(&all)
}

/// Its cards are spread as `scenery.vert` spreads them.
pub fn prop_portrait(def: &PropDef, art: &SceneryArt) -> TextureResource {
    let (batch, to_view) = (art.specimen(def), camera_rotation(1.0).inverse());
    let faces = triangles(&batch.mesh).filter_map(|vertices| {
        let corners = vertices.each_ref().map(|vertex| {
            let spread = vertex.read_2_f32(VertexAttributeUsage::Custom0).unwrap_or_default();
            to_view * position(vertex) + spread.push(0.0) / TEXELS_PER_METRE
        });
        let own = vertices[0].read_4_u8(VertexAttributeUsage::Color).ok()?.xyz().cast::<f32>();
        let (tint, texture) = (own / 128.0 * shade(corners)?, Some(art.atlas().texture.clone()));
        Some(Face { corners, part: WHOLE, uvs: vertices.map(uv), texture, tint })
    });
    draw(&Vec::from_iter(faces))
}

fn draw(all: &[Face]) -> TextureResource {
    let points = || all.iter().flat_map(|face| face.corners).map(|corner| corner.xy());
    let min = points().reduce(|a, b| a.inf(&b)).unwrap_or_default();
    let max = points().reduce(|a, b| a.sup(&b)).unwrap_or_default();
    let scale = (SIDE - 4) as f32 / (max - min).max().max(0.01);
    let (mut image, mut nearest) =
        (RgbaImage::new(SIDE, SIDE), vec![f32::MIN; SIDE.pow(2) as usize]);
    for Face { corners, uvs, part, texture, tint } in all {
        let flat = corners.map(|it| {
            (it.xy() - min.lerp(&max, 0.5))
                .component_mul(&Vector2::new(scale, -scale))
                .add_scalar(SIDE as f32 / 2.0)
        });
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
