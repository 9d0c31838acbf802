//! Gives a clean mesh its normals, its lightmap UVs and its levels of detail.

mod atlas;
mod charts;
mod fans;
mod patches;

use super::{
    Outcome, Progress,
    soup::{Mesh, order_by_halves, split},
};
use fans::Fans;
use rummage_sim::world::{TerrainMesh, TerrainVertex};

pub fn terrain(mut mesh: Mesh, progress: &Progress) -> Outcome<TerrainMesh> {
    progress.begin("Unwrapping", mesh.triangles.len())?;
    order_by_halves(&mut mesh, patches::LEAF);
    let fans = Fans::of(&mesh);
    let (normals, charts) =
        rayon::join(|| fans.corner_normals(), || charts::grow(&mesh, &fans, progress));
    let (chart_of, charts) = charts?;
    let key = |triangle: usize, corner: usize| (normals[triangle][corner], chart_of[triangle]);
    let copies = split(&mut mesh.triangles, mesh.vertices.len(), key);

    let flat = copies.iter().map(|&(vertex, (_, chart))| {
        (chart as usize, charts[chart as usize].flatten(&mesh.vertices[vertex]))
    });
    let (uvs, lightmap_size) = atlas::pack(flat.collect(), charts.len());
    let vertices = copies.iter().zip(uvs).map(|(&(vertex, (normal, _)), lightmap)| {
        let own = &mesh.vertices[vertex];
        TerrainVertex { position: own.position, lightmap, normal, colour: own.colour }
    });
    let vertices = vertices.collect();
    let (finest, triangles) = (mesh.triangles.len(), mesh.triangles);
    let mut terrain =
        TerrainMesh { vertices, triangles, finest, lightmap_size, ..Default::default() };
    patches::add(&mut terrain, progress)?;
    Ok(terrain)
}
