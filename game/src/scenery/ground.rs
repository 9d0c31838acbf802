//! The shape of a chunk's ground, and the rock on its cliffs. Water is ground that lies flat.

use super::{
    Batch, Exposure, Paint, Part, TEXELS_PER_METRE,
    mesh::{MeshBuilder, PLAIN, Vertex},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    scene::mesh::vertex::StaticVertex,
};
use image::RgbaImage;
use rummage_sim::{
    content::AssetPath,
    world::{CHUNK_METRES, CHUNK_TILES, Chunk, Footing, STEEPEST, afloat, grid},
};

/// The side of the squares of tiles that are drawn or left out together.
const PART_TILES: i32 = 4;
/// Rock lies this far over the ground, which closes any crack between the two.
const CLIFF_LIFT: f32 = 0.03;
const LIP: f32 = 0.28;
const LIP_TINT: [u8; 4] = [66, 71, 82, 0];

fn shown(chunk: &Chunk, point: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(point.x, afloat(point.y, chunk.water), point.z)
}

pub fn mesh(chunk: &Chunk, painted: RgbaImage) -> Batch {
    let vertices = grid(0, CHUNK_TILES).zip(&chunk.points).map(|((x, z), point)| {
        let point = shown(chunk, *point);
        let rise = |east, south| {
            let rise = afloat(chunk.corner(x + east, z + south).height, chunk.water) - point.y;
            // A neighbour beyond a cliff does not tilt the light.
            if rise.abs() > STEEPEST { 0.0 } else { rise }
        };
        let normal = Vector3::new(rise(-1, 0) - rise(1, 0), 2.0, rise(0, -1) - rise(0, 1));
        StaticVertex::from_pos_uv_normal(point, point.xz() / CHUNK_METRES, normal.normalize())
    });
    let vertices: Vec<_> = vertices.collect();

    let mut triangles = Vec::new();
    let parts = grid(0, CHUNK_TILES / PART_TILES - 1).map(|(column, row)| {
        let (first, mut bounds) = (triangles.len(), AxisAlignedBoundingBox::default());
        for (x, z) in grid(0, PART_TILES - 1) {
            for face in chunk.faces_of(column * PART_TILES + x, row * PART_TILES + z) {
                face.corners
                    .iter()
                    .for_each(|index| bounds.add_point(vertices[*index as usize].position));
                triangles.push(TriangleDefinition(face.corners));
            }
        }
        Part { bounds, triangles: first..triangles.len(), casts: false }
    });
    let parts = parts.collect();
    let exposures = vec![Exposure::ALWAYS; triangles.len()];
    Batch::new(vertices, triangles, exposures, parts, Paint::Own(painted))
}

/// For a chunk of a mesh terrain. It has nothing to draw, and tells the streamer how high that lies.
pub fn bounds_only(chunk: &Chunk) -> Batch {
    let points: Vec<_> = chunk.points.iter().map(|point| shown(chunk, *point)).collect();
    let (vertices, paint) = (Vec::<StaticVertex>::new(), Paint::Own(RgbaImage::default()));
    let mut batch = Batch::new(vertices, Vec::new(), Vec::new(), Vec::new(), paint);
    batch.bounds = AxisAlignedBoundingBox::from_points(&points);
    batch
}

/// The ground's texture is laid from above, and would stretch on these faces.
pub fn add_cliffs(mesh: &mut MeshBuilder, chunk: &Chunk, texture: &AssetPath) {
    let atlas = mesh.atlas;
    let place = atlas.place(texture);
    let (corner, room) =
        (place.position.cast::<f32>().add_scalar(0.5), place.size.cast::<f32>().add_scalar(-1.0));
    for face in chunk.faces.iter().filter(|face| face.footing == Footing::Cliff) {
        let points =
            chunk.triangle(face).map(|point| shown(chunk, point) + Vector3::y() * CLIFF_LIFT);
        let normal = (points[1] - points[0]).cross(&(points[2] - points[0])).normalize();
        // Wholly under water.
        let Some(along) = Vector3::y().cross(&normal).try_normalize(0.01) else { continue };
        let flat = points.map(|point| Vector2::new(point.dot(&along), -point.y) * TEXELS_PER_METRE);
        let (min, max) = (flat[0].inf(&flat[1]).inf(&flat[2]), flat[0].sup(&flat[1]).sup(&flat[2]));
        // Every face hangs from the texture's top, so that its layers run on from face to face.
        let slide = Vector2::x() * min.x.rem_euclid((room.x - (max.x - min.x)).max(1.0));
        let middle = points.iter().sum::<Vector3<f32>>() / 3.0;
        let vertex = Vertex::still(middle, normal, 0.1 - min.y / TEXELS_PER_METRE, PLAIN, false);
        let rock = [0, 1, 2].map(|index| Vertex {
            anchor: points[index],
            uv: atlas.uv(corner + (flat[index] - min + slide).inf(&room)),
            ..vertex
        });
        mesh.part(true, |mesh| mesh.face(rock));
        // A cliff that faces away would not show at all, so its back stands up as a dark lip.
        let lip = rock.map(|vertex| Vertex {
            anchor: vertex.anchor + Vector3::y() * LIP,
            normal: Vector3::y(),
            tint: LIP_TINT,
            ..vertex
        });
        mesh.part(false, |mesh| mesh.face(lip.into_iter().rev()));
    }
}
