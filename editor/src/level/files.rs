//! Makes the files of a new level and of a new landmark.

use crate::{
    content::{Change, restructure, scenes},
    terrain::unused_file,
};
use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use rummage::{
    Project,
    level::{
        Clearing, Container, Landscape, LevelExit, Loader, MeshTerrain, PickUp, PlayerStart, Survey,
    },
};
use rummage_sim::content::{AssetPath, Problem};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub const LEVELS: &str = "scenes";
pub const TEMPLATES: &str = "templates";
pub const PREFABS: &str = "prefabs";
/// How far beyond a landmark's things its yard reaches, and the most that it does, in metres.
const YARD_MARGIN: f32 = 1.5;
const WIDEST_YARD: f32 = 12.0;

/// Such as "Tile world" for `tile_world.rgs`.
pub fn title(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
    let mut letters = stem.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn level_file(project: &Project, id: &str) -> PathBuf {
    project.data().join(LEVELS).join(format!("{id}.rgs"))
}

pub fn landmark_prefab(id: &str) -> String {
    format!("{PREFABS}/landmarks/{id}.rgs")
}

pub fn renew_container_ids(graph: &mut Graph, root: Handle<Node>) {
    for node in Vec::from_iter(graph.traverse_handle_iter(root)) {
        if let Some(container) = graph[node].try_get_script_mut::<Container>() {
            container.id = Uuid::new_v4();
        }
    }
}

/// Leaves a copy of a level, which is to be `file`, sharing nothing that the tools change: its
/// containers get ids of their own, and its terrains files of their own.
pub fn detach(
    graph: &mut Graph,
    file: &Path,
    project: &Project,
    loader: &Loader,
) -> Result<(), Problem> {
    renew_container_ids(graph, graph.root());
    for script in graph.linear_iter_mut().filter_map(|it| it.try_get_script_mut::<MeshTerrain>()) {
        let shared = script.file.as_ref().and_then(|it| loader.resources.resource_path(it));
        let Some(shared) = shared else { continue };
        let own = unused_file(project.data(), file);
        let failure = |cause: String| Problem::in_file(&own, format!("cannot be made: {cause}"));
        fs::copy(&shared, &own).map_err(|error| failure(error.to_string()))?;
        let copy = block_on(scenes::request(&loader.resources, project.shorten(&own)));
        *script.file = Some(copy.map_err(|error| failure(error.to_string()))?);
    }
    Ok(())
}

/// Gives `graph` what [`detach`] gave `copy`, whose nodes have the same handles.
pub fn adopt(graph: &mut Graph, copy: &Graph) {
    for (handle, node) in copy.pair_iter() {
        if let Some((own, new)) =
            graph[handle].try_get_script_mut::<Container>().zip(node.try_get_script::<Container>())
        {
            own.id = new.id;
        }
        if let Some((own, new)) = graph[handle]
            .try_get_script_mut::<MeshTerrain>()
            .zip(node.try_get_script::<MeshTerrain>())
        {
            own.file = new.file.clone();
        }
    }
}

pub fn copy_template(
    template: &Path,
    file: &Path,
    project: &Project,
    loader: &Loader,
) -> Result<(), Problem> {
    let (mut scene, _) = loader.load(template)?;
    detach(&mut scene.graph, file, project, loader)?;
    scenes::save(&mut scene, file)
}

pub fn suits_a_landmark(node: &Node) -> bool {
    !(node.has_script::<PlayerStart>()
        || node.has_script::<PickUp>()
        || node.has_script::<LevelExit>())
}

/// A scene of copies of `things`, around its origin. The lowest that stands over `water` is at
/// height 0, so that none of those is ever flooded.
pub fn gather(graph: &Graph, things: &[Handle<Node>], water: Option<f32>) -> Scene {
    let places = || things.iter().map(|thing| graph[*thing].global_position());
    let min = places().reduce(|a, b| a.inf(&b)).unwrap_or_default();
    let max = places().reduce(|a, b| a.sup(&b)).unwrap_or_default();
    let dry = places().map(|place| place.y).filter(|y| water.is_none_or(|water| *y > water));
    let middle = min.lerp(&max, 0.5).xz().map(f32::round);
    let origin: Vector3<f32> = middle.insert_row(1, dry.reduce(f32::min).unwrap_or(min.y));

    let mut scene = scenes::blank();
    let (own, named) = (&mut scene.graph, |name| BaseBuilder::new().with_name(name));
    let radius = ((max - min).xz().max() / 2.0 + YARD_MARGIN).min(WIDEST_YARD).round();
    let yard = Clearing { radius: radius.into(), ..Clearing::default() };
    PivotBuilder::new(named("Yard").with_script(yard)).build(own);
    let land = PivotBuilder::new(named("Land").with_script(Landscape::default())).build(own);
    for &thing in things {
        let suits = &mut |_, node: &Node| suits_a_landmark(node);
        let (copy, _) =
            graph.copy_node(thing, own, false, suits, &mut |_, _| {}, &mut |_, _, _| {});
        own.link_nodes(copy, land);
        let pose = own[copy].local_transform_mut();
        pose.set_position(graph[thing].global_position() - origin)
            .set_rotation(graph.global_rotation(thing));
    }
    own.update_hierarchical_data();
    scene
}

/// Its prefab, and then the definition in `folder` by which the generator finds that.
pub fn landmark(
    scene: &mut Scene,
    id: &str,
    folder: &Path,
    project: &Project,
) -> Result<Vec<Change>, Problem> {
    let (prefab, root) = (landmark_prefab(id), scene.graph.root());
    let file = project.data().join(&prefab);
    scene.graph[root].set_name(title(&file));
    let path =
        AssetPath::try_from(prefab.clone()).map_err(|cause| Problem::in_file(&file, cause))?;
    Survey::of(&scene.graph, root)
        .blueprint(&path)
        .map_err(|cause| Problem::in_file(&file, cause))?;
    let definition = format!("prefab = {}\n", toml_edit::Value::from(prefab));
    let texts = [
        (scenes::to_bytes(scene, &file)?, file),
        (definition.into(), restructure::file_for(id, folder)),
    ];
    Ok(texts.map(|(bytes, file)| Change { file, before: None, after: Some(bytes) }).into())
}
