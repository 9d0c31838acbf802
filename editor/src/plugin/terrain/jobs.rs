//! Runs an import or a bake on another thread, and puts its result into the scene.

use super::{
    commands::{Edit, TerrainCommand},
    open_scene, script,
};
use crate::{
    content::scenes,
    panels::{Request, Studio, terrain::TerrainDesk},
    terrain::{Bakery, Former, Imported, Job, Origin, Progress, Report, terrain_node, unused_file},
    view::Tone,
};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector3, pool::Handle},
    scene::{Scene, node::Node},
};
use fyroxed_base::{Editor, command::CommandGroup, scene::commands::graph::AddNodeCommand};
use rummage::level::{Bake, Survey, TerrainFile};
use rummage_sim::content::Problem;
use std::path::PathBuf;

const NO_LEVEL: &str = "Open a level first.";

#[derive(Default)]
pub struct Jobs {
    /// With the scene that it is for.
    running: Option<(Job<Done>, Handle<Scene>)>,
    /// An import that waits for the designer's word, and its file.
    held: Option<(Imported, PathBuf, Handle<Scene>)>,
}

enum Done {
    Written { file: PathBuf, report: Report, is_new: bool },
    Held { imported: Box<Imported>, file: PathBuf, objection: String },
    Baked(Vec<(Handle<Node>, Bake)>),
}

/// The file of the terrain that the panel shows.
fn shown_file(editor: &Editor, studio: &Studio) -> Option<PathBuf> {
    let file = script(editor, studio.terrain.shown.as_ref()?.node)?.file.as_ref()?;
    Some(studio.project.root().join(editor.engine.resource_manager.resource_path(file)?))
}

/// Where the terrain that the panel shows came from, with the whole path of its source.
fn shown_origin(editor: &Editor, studio: &Studio) -> Option<Origin> {
    let origin = Origin::of(&studio.terrain.shown.as_ref()?.ground.surface.mesh)?;
    let source = shown_file(editor, studio)?.with_file_name("").join(origin.source);
    Some(Origin { source: source.canonicalize().unwrap_or(source), ..origin })
}

pub fn recall(editor: &Editor, studio: &mut Studio) -> Result<(), String> {
    let Origin { source, mut options } =
        shown_origin(editor, studio).ok_or("It does not say where it came from.")?;
    // The form has a count in place of a share.
    if options.keep.take().is_some() {
        options.triangles = studio.terrain.shown.as_ref().map(|it| it.ground.surface.mesh.finest);
    }
    let short = studio.project.shorten(&source);
    (studio.terrain.source, studio.terrain.options) = (short.display().to_string(), options);
    Ok(())
}

impl Jobs {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    fn start(
        &mut self,
        (scene, desk): (Handle<Scene>, &mut TerrainDesk),
        work: impl FnOnce(&Progress) -> Result<Done, Problem> + Send + 'static,
    ) -> Result<(), String> {
        if self.is_busy() {
            return Err("Wait for this to finish, or cancel it.".into());
        }
        let job = Job::start(work);
        (desk.progress, desk.notice, desk.is_asking) = (Some(job.progress.clone()), None, false);
        (self.running, self.held) = (Some((job, scene)), None);
        Ok(())
    }

    pub fn import(
        &mut self,
        editor: &Editor,
        studio: &mut Studio,
        replaces: bool,
    ) -> Result<(), String> {
        let scene = open_scene(editor).ok_or(NO_LEVEL)?.0.scene;
        if replaces && studio.terrain.source.trim().is_empty() {
            recall(editor, studio)?;
        }
        let typed =
            Some(studio.terrain.source.trim().trim_matches('"')).filter(|it| !it.is_empty());
        let source = studio.project.root().join(typed.ok_or("Choose a file first.")?);
        let former = studio.terrain.shown.as_ref().filter(|_| replaces).and_then(|shown| {
            let (strokes, mesh) =
                (script(editor, shown.node)?.strokes.clone(), shown.ground.surface.mesh.clone());
            Some(Former { origin: shown_origin(editor, studio), strokes, mesh })
        });
        let file = match replaces {
            true => shown_file(editor, studio).ok_or("There is no terrain to replace.")?,
            false => unused_file(studio.project.data(), &source),
        };
        let options = studio.terrain.options.clone();
        self.start((scene, &mut studio.terrain), move |progress| {
            let imported = Imported::from(&source, &options, progress)?;
            match former.and_then(|former| former.objection(&imported)) {
                None => {
                    Ok(Done::Written { report: imported.write(&file)?, file, is_new: !replaces })
                }
                Some(objection) => Ok(Done::Held { imported: imported.into(), file, objection }),
            }
        })
    }

    pub fn confirm(&mut self, is_wanted: bool, desk: &mut TerrainDesk) -> Result<(), String> {
        (desk.is_asking, desk.notice) = (false, None);
        let Some((imported, file, scene)) = self.held.take().filter(|_| is_wanted) else {
            return Ok(());
        };
        self.start((scene, desk), move |_| {
            Ok(Done::Written { report: imported.write(&file)?, file, is_new: false })
        })
    }

    pub fn bake(
        &mut self,
        editor: &Editor,
        survey: Option<&Survey>,
        desk: &mut TerrainDesk,
    ) -> Result<(), String> {
        let ((open, graph), survey) = open_scene(editor).zip(survey).ok_or(NO_LEVEL)?;
        let bakery = Bakery::gather(graph, open.scene_content_root, survey);
        self.start((open.scene, desk), move |progress| {
            bakery
                .run(progress)
                .map(Done::Baked)
                .map_err(|cause| Problem::in_file("The bake", cause))
        })
    }

    /// Returns whether there is anything new to show.
    pub fn follow(&mut self, editor: &Editor, studio: &mut Studio) -> bool {
        let open = open_scene(editor).map(|(open, _)| open);
        // A command goes to the current scene, so a result waits for its own.
        let is_due = |(job, scene): &mut (Job<Done>, Handle<Scene>)| {
            let is_closed = !editor.engine.scenes.is_valid_handle(*scene);
            let is_here = open.is_some_and(|open| open.scene == *scene);
            job.is_finished() && (is_here || is_closed || job.progress.is_cancelled())
        };
        let Some((job, scene)) = self.running.take_if(is_due) else { return self.is_busy() };
        let (open, desk) = (open.filter(|open| open.scene == scene), &mut studio.terrain);
        (desk.progress, desk.notice) = (None, None);
        let is_cancelled = job.progress.is_cancelled();
        match job.finish() {
            Err(_) if is_cancelled => desk.say("Cancelled. Nothing was changed.", Tone::Note),
            Err(Problem { file, cause, .. }) => {
                let file = studio.project.shorten(&file);
                desk.say(format!("{} {cause}", file.display()), Tone::Bad)
            }
            Ok(Done::Held { imported, file, objection }) => {
                desk.say(objection, Tone::Bad);
                (desk.is_asking, self.held) = (true, Some((*imported, file, scene)));
            }
            Ok(Done::Baked(bakes)) => {
                let mut group = CommandGroup::default().with_custom_name("Bake terrain");
                bakes
                    .into_iter()
                    .for_each(|(node, it)| group.push(TerrainCommand(node, Edit::Bake(it))));
                open.inspect(|_| editor.message_sender.do_command(group));
            }
            Ok(Done::Written { file, report, is_new }) => {
                let resources = &editor.engine.resource_manager;
                let short = studio.project.shorten(&file);
                desk.say(format!("Wrote {}.", short.display()), Tone::Good);
                let resource: Resource<TerrainFile> = scenes::request(resources, short);
                resources.state().reload_resource(resource.clone().into_untyped());
                if let Some(open) = open.filter(|_| is_new) {
                    let node = terrain_node(&file, resource);
                    editor.message_sender.do_command(AddNodeCommand::new(
                        node,
                        open.scene_content_root,
                        true,
                    ));
                    let middle =
                        (Vector3::from(report.bounds_min) + Vector3::from(report.bounds_max)) / 2.0;
                    studio.requests.push(Request::LookAt(middle.cast()));
                }
                desk.report = Some(report);
            }
        }
        true
    }
}
