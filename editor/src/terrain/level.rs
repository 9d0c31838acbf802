//! Puts an imported terrain into a scene.

use crate::content::scenes;
use fyrox::{
    asset::{Resource, io::FsResourceIo, metadata::ResourceMetadata, untyped::ResourceKind},
    core::{algebra::Vector3, futures::executor::block_on},
    graph::SceneGraph,
    scene::{
        Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder, transform::TransformBuilder,
    },
};
use rummage::level::{Level, MeshTerrain, PlayerStart, TerrainFile};
use rummage_sim::{
    content::Problem,
    world::{TERRAIN_EXTENSION, TerrainMesh},
};
use std::path::{Path, PathBuf};

pub fn terrain_node(path: &Path, file: Resource<TerrainFile>) -> Node {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let script = MeshTerrain { file: Some(file).into(), ..MeshTerrain::default() };
    PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(script)).build_node()
}

/// The middle of the level triangle that is nearest the terrain's own, or else of any.
pub fn level_place(mesh: &TerrainMesh) -> Vector3<f32> {
    let middle = mesh.patches[0].bounds().center();
    let places = mesh.triangles[..mesh.finest].iter().map(|triangle| {
        let [a, b, c] = triangle.map(|it| Vector3::from(mesh.vertices[it as usize].position));
        ((b - a).cross(&(c - a)).normalize().y > 0.9, (a + b + c) / 3.0)
    });
    let rank =
        |(is_level, place): &(bool, Vector3<f32>)| (!is_level, (place - middle).xz().norm() as u32);
    places.min_by_key(rank).map_or(middle, |(_, place)| place)
}

/// A level that has only the terrain in the file `terrain`, and the player's start at `start`.
pub fn around(terrain: &Path, start: Vector3<f32>) -> Result<Scene, Problem> {
    // A scene names a resource by the id in this file.
    let about = terrain.with_added_extension(ResourceMetadata::EXTENSION);
    let id = match about.exists() {
        true => block_on(ResourceMetadata::load_from_file_async(&about, &FsResourceIo)),
        false => {
            let new = ResourceMetadata::new_with_random_id();
            new.save_sync(&about, &FsResourceIo).map(|()| new)
        }
    };
    let id = id.map_err(|error| Problem::in_file(&about, error))?.resource_id;
    let mut scene = scenes::blank();
    let graph = &mut scene.graph;
    let named = |name| BaseBuilder::new().with_name(name);
    PivotBuilder::new(named("Level").with_script(Level::default())).build(graph);
    let place = TransformBuilder::new().with_local_position(start).build();
    PivotBuilder::new(
        named("Player start").with_local_transform(place).with_script(PlayerStart {}),
    )
    .build(graph);
    let file = Resource::new_ok(id, ResourceKind::External, TerrainFile::default());
    graph.add_node(terrain_node(terrain, file));
    Ok(scene)
}

/// Another scene may use a terrain of the same name.
pub fn unused_file(data: &Path, source: &Path) -> PathBuf {
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let names =
        [name.to_string()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    let mut files =
        names.map(|name| data.join("terrain").join(name).with_added_extension(TERRAIN_EXTENSION));
    files.find(|file| !file.exists()).expect("the numbers never end")
}
