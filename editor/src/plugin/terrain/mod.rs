//! Carries out what the Terrain panel asks for.

mod brush;
mod commands;
mod jobs;

pub use brush::Brush;

use super::{
    file_window,
    scene::{OpenScenes, open_scene},
    tools,
};
use crate::{
    panels::{
        Studio,
        terrain::{Shown, Wish},
    },
    terrain::EXTENSIONS,
    view::Tone,
};
use commands::Edit;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        file_browser::{FileSelector, FileSelectorMessage, FileSelectorMode, FileType},
        message::UiMessage,
    },
    scene::node::Node,
};
use fyroxed_base::Editor;
use jobs::Jobs;
use rummage::level::{MeshTerrain, Survey};
use rummage_sim::world::TerrainMesh;
use std::sync::Arc;

#[derive(Default)]
pub struct TerrainTools {
    jobs: Jobs,
    brush: Brush,
    browser: Handle<FileSelector>,
    /// Those of the current scene. They load, and load again, on other threads.
    meshes: Vec<Option<*const TerrainMesh>>,
}

fn script(editor: &Editor, node: Handle<Node>) -> Option<&MeshTerrain> {
    open_scene(editor)?.1.try_get_node(node).ok()?.try_get_script()
}

impl TerrainTools {
    pub fn serve(
        &mut self,
        wish: Wish,
        editor: &mut Editor,
        studio: &mut Studio,
        scenes: &OpenScenes,
    ) {
        let survey = scenes.current_survey(editor, &studio.project);
        let outcome = match wish {
            Wish::Browse => {
                let kinds = EXTENSIONS.map(|it| {
                    FileType::new().with_description(it.to_uppercase()).with_extension(it)
                });
                let purpose = ("Which mesh or heightmap to import", FileSelectorMode::Open);
                self.browser =
                    file_window::open(editor, self.browser, purpose, &kinds, &studio.project);
                Ok(())
            }
            Wish::UseBrush(is_wanted) => {
                tools::choose::<Brush>(editor, is_wanted);
                Ok(())
            }
            Wish::RemovePaint => {
                let painted = studio.terrain.shown.iter().filter(|shown| shown.strokes > 0);
                painted.for_each(|shown| Edit::Strokes(Vec::new()).send(editor, shown.node));
                Ok(())
            }
            Wish::Recall => jobs::recall(editor, studio),
            Wish::Import => self.jobs.import(editor, studio, false),
            Wish::Replace => self.jobs.import(editor, studio, true),
            Wish::Confirm(is_wanted) => self.jobs.confirm(is_wanted, &mut studio.terrain),
            Wish::Bake => self.jobs.bake(editor, survey, &mut studio.terrain),
        };
        if let Err(cause) = outcome {
            studio.terrain.say(cause, Tone::Bad);
        }
    }

    /// Returns whether a file has been chosen.
    pub fn handle(&self, message: &UiMessage, studio: &mut Studio) -> bool {
        let Some(FileSelectorMessage::Commit(file)) = message.data_for(self.browser) else {
            return false;
        };
        let file = studio.project.shorten(file);
        studio.terrain.source = file.display().to_string();
        true
    }

    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy()
    }

    /// Call it before the scenes are surveyed.
    pub fn watch_files(&mut self, editor: &Editor, scenes: &mut OpenScenes) {
        let nodes = open_scene(editor).into_iter().flat_map(|(_, graph)| graph.linear_iter());
        let scripts = nodes.filter_map(|node| node.try_get_script::<MeshTerrain>());
        let meshes: Vec<_> =
            scripts.map(|script| script.mesh().as_ref().map(Arc::as_ptr)).collect();
        scenes.is_stale |= std::mem::replace(&mut self.meshes, meshes) != self.meshes;
    }

    /// Returns whether the panel must be shown again.
    pub fn follow(
        &mut self,
        editor: &mut Editor,
        studio: &mut Studio,
        scenes: &OpenScenes,
    ) -> bool {
        let survey = scenes.current_survey(editor, &studio.project);
        let desk = &mut studio.terrain;
        let before = (desk.is_painting, desk.notice.clone());
        desk.shown = survey.and_then(|survey| shown(editor, survey));
        if let Some((survey, (open, _))) = survey.zip(open_scene(editor)) {
            let scene = open.scene;
            scenes.viewport.with_stage(scene, |stage| {
                stage.terrains.shows_mask = desk.shows_mask;
                self.brush.follow(editor, desk, survey, stage);
            });
        }
        let has_job_news = self.jobs.follow(editor, studio);
        has_job_news || before != (studio.terrain.is_painting, studio.terrain.notice.clone())
    }
}

fn shown(editor: &Editor, survey: &Survey) -> Option<Shown> {
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let is_selected = |node: &Handle<Node>| selection.is_some_and(|it| it.contains(*node));
    let index = survey.terrain_nodes.iter().position(is_selected).unwrap_or(0);
    let node = *survey.terrain_nodes.get(index)?;
    let script = script(editor, node)?;
    Some(Shown {
        node,
        name: open_scene(editor)?.1[node].name_owned(),
        ground: survey.level.terrains[index].clone(),
        strokes: script.strokes.len(),
        has_bake: !script.bake.png.0.is_empty(),
    })
}
