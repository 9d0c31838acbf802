//! Rummage inside the Fyrox editor. It carries what happens in the editor, and on the disk, to the
//! [`Studio`], and the studio's requests back.

mod asset_browser;
mod auditor;
mod camera;
mod commands;
mod container_ids;
mod docking;
mod file_window;
mod game_feed;
mod inspector;
mod level;
mod lookout;
mod overlay;
mod play_mode;
mod probe;
mod probe_tool;
mod recording_files;
mod saving;
mod scene;
mod terrain;
mod thrift;
mod tools;
mod viewport;
mod vigil;
mod windows;

pub use asset_browser::ContentFile;

use crate::{
    content::scenes,
    panels::{Request, Studio, counted, level::Wish},
    settings,
};
use asset_browser::ContentAssets;
use auditor::Auditor;
use camera::Lens;
use commands::Replays;
use docking::Dock;
use fyrox::{
    core::uuid::Uuid,
    engine::ApplicationLoopController,
    gui::{message::UiMessage, messagebox::MessageBoxMessage},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, scene::GameScene};
use game_feed::GameFeed;
use level::LevelTools;
use play_mode::PlayMode;
use probe::Probe;
use probe_tool::ProbeTool;
use recording_files::RecordingFiles;
use rummage::{
    Project,
    level::{Level, Loader},
    stream::{ChunkStep, Happening},
};
use rummage_sim::content::Problem;
use saving::Saving;
use scene::{OpenScenes, open_scene, selected_node};
use terrain::TerrainTools;
use thrift::Thrift;
use vigil::Vigil;
use windows::{FRAMES_TO_LAY_OUT, Windows};

pub struct RummagePlugin {
    pub studio: Studio,
    pub windows: Windows,
    auditor: Auditor,
    assets: ContentAssets,
    scenes: OpenScenes,
    replays: Replays,
    play_mode: PlayMode,
    game_feed: GameFeed,
    vigil: Vigil,
    thrift: Thrift,
    recording_files: RecordingFiles,
    probe_tool: ProbeTool,
    terrain: TerrainTools,
    level: LevelTools,
    saving: Saving,
    /// Whether the current scene has just been opened.
    is_scene_new: bool,
    /// Those of the selected node.
    scripts: Vec<Uuid>,
    probe: Option<Probe>,
    /// Whether the selection, or the files behind it, may have changed.
    is_selection_stale: bool,
    is_exiting: bool,
    has_more_to_show: bool,
}

impl RummagePlugin {
    /// Call it before the editor runs, since that is when the engine scans the data folder.
    pub fn new(project: Project, editor: &mut Editor, probe: bool) -> Result<Self, Problem> {
        let loader = Loader::of(&editor.engine);
        inspector::register(&editor.property_editors, &editor.message_sender);
        Ok(Self {
            auditor: Auditor::new(&project, loader.clone()),
            assets: ContentAssets::install(&project, editor),
            studio: Studio::open(project, loader)?,
            windows: Windows::dock(editor),
            scenes: OpenScenes::default(),
            replays: Replays::default(),
            play_mode: PlayMode::default(),
            game_feed: GameFeed::default(),
            vigil: Vigil::default(),
            thrift: Thrift::default(),
            recording_files: RecordingFiles::default(),
            probe_tool: ProbeTool::default(),
            terrain: TerrainTools::default(),
            level: LevelTools::install(editor),
            saving: Saving::default(),
            is_scene_new: false,
            scripts: Vec::new(),
            probe: probe.then(Probe::default),
            is_selection_stale: true,
            is_exiting: false,
            has_more_to_show: true,
        })
    }

    pub fn is_settled(&self) -> bool {
        !self.has_more_to_show
    }

    /// Whether the last update built a chunk of the current scene.
    pub fn has_built_land(&self, editor: &Editor) -> bool {
        let (scene, mut has_built) = (open_scene(editor).map(|(open, _)| open.scene), false);
        self.scenes.viewport.with_stage(scene.unwrap_or_default(), |stage| {
            let journal = &stage.streamer.journal;
            let mut latest = journal.since(journal.frame - 1).map(|record| &record.happening);
            has_built = latest.any(|it| matches!(it, Happening::Chunk(_, ChunkStep::Built(_))));
        });
        has_built
    }

    fn serve_requests(&mut self, editor: &mut Editor) {
        for request in std::mem::take(&mut self.studio.requests) {
            match request {
                Request::Remember(step, select) => self.replays.remember(editor, step, select),
                Request::Select(file) => {
                    if self.studio.selected() != Some(&file) {
                        editor.message_sender.do_command(commands::select(file));
                    }
                    self.windows.show_bench(editor);
                }
                Request::Visit(file, node) => {
                    self.scenes.visit(editor, &self.studio.project, &file, node)
                }
                Request::Restock(restock) => commands::restock(editor, restock),
                Request::RenameInOpenScenes(old, new) => {
                    for open in editor
                        .scenes
                        .iter()
                        .filter_map(|entry| entry.controller.downcast_ref::<GameScene>())
                    {
                        scenes::rename(&mut editor.engine.scenes[open.scene].graph, &old, &new);
                    }
                    editor.message_sender.send(Message::ForceSync);
                }
                Request::Picked(field, id) => inspector::pick(editor, field, id),
                Request::LookAt(place) => camera::look_at(editor, Some(place.cast()), Lens::WIDE),
                Request::Level(wish) => {
                    match wish {
                        Wish::ShowSettings => self.windows.show_scripts(editor),
                        Wish::NewLevel(..) => self.windows.raise(editor, Dock::Level),
                        _ => {}
                    }
                    self.level.serve(wish, editor, &mut self.studio, &self.scenes)
                }
                Request::UseProbeTool(is_wanted) => tools::choose::<ProbeTool>(editor, is_wanted),
                Request::Terrain(wish) => {
                    self.terrain.serve(wish, editor, &mut self.studio, &self.scenes)
                }
                Request::ChooseRecording { is_to_save } => {
                    self.recording_files.ask(editor, &self.studio, is_to_save)
                }
            }
        }
    }

    fn follow_selection(&mut self, editor: &mut Editor) {
        let before = self.studio.selected().map(ToOwned::to_owned);
        let file = ContentFile::selected(editor).map(|file| self.studio.project.root().join(file));
        self.studio.follow_selection(file.as_deref());
        let is_another_node = self.scenes.follow_selection(editor, &mut self.studio);
        match self.studio.selected() {
            Some(file) if Some(file) != before.as_deref() => {
                self.windows.show_bench(editor);
                self.windows.retitle_inspector(editor);
            }
            None if is_another_node => self.windows.show_scene(editor),
            _ => return,
        }
        self.windows.show_inspector(editor);
        let scripts = selected_node(editor).into_iter().flat_map(|(_, node)| node.scripts());
        let before = std::mem::replace(&mut self.scripts, scripts.map(|it| it.id()).collect());
        if !self.scripts.is_empty() && !before.is_empty() && before != self.scripts {
            self.windows.rebuild_inspector(editor);
        }
        // Ours come after all of the engine's fields. A container has its own inspector at the top.
        let shows_scripts = !self.scripts.is_empty() && self.studio.inventory.is_none();
        self.windows.scrolls_left = if shows_scripts { FRAMES_TO_LAY_OUT } else { 0 };
    }

    /// Lets wind and weather move if the designer asks, or is setting them. Returns whether they do.
    fn animate(&self, editor: &Editor) -> bool {
        let is_setting = selected_node(editor).is_some_and(|(_, node)| node.has_script::<Level>());
        let open = open_scene(editor).filter(|_| is_setting || self.studio.level.is_animated);
        open.inspect(|(open, _)| {
            let seconds = editor.engine.elapsed_time().into();
            self.scenes.viewport.with_stage(open.scene, |stage| stage.seconds = seconds);
        })
        .is_some()
    }
}

impl EditorPlugin for RummagePlugin {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.level.hear(message, editor, &mut self.scenes);
        self.scenes.hear(message);
        self.saving.hear(message);
        match message {
            Message::AddScene { path, .. } => {
                camera::prepare(editor, path);
                self.is_scene_new = true;
            }
            Message::SaveScene { .. } | Message::SwitchToBuildMode { .. } => {
                self.studio.store.save_again()
            }
            // This is the only way to make the editor ask first.
            Message::Exit { force: false } if !self.studio.store.unsaved.is_empty() => {
                editor.scenes.current_scene_entry_mut().has_unsaved_changes = true;
                self.is_exiting = true;
            }
            _ => {}
        }
    }

    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        self.saving.step_in(editor, &mut self.studio);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.saving.step_out(editor);
        for (step, is_forwards) in self.replays.take() {
            self.studio.play(&step, is_forwards);
        }
        self.serve_requests(editor);
        self.is_selection_stale = true;
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.is_scene_new) {
            camera::stand_back(editor);
        }
        (self.scenes.is_stale, self.is_selection_stale) = (true, true);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.windows.is_stale |= inspector::open_picker(message, editor, &mut self.studio);
        self.windows.is_stale |= self.recording_files.handle(message, &mut self.studio);
        self.windows.is_stale |= self.terrain.handle(message, &mut self.studio);
        self.windows.is_stale |=
            self.level.handle(message, editor, &mut self.studio, &mut self.scenes);
        tools::hear_release::<LevelTools>(message, editor);
        tools::hear_release::<terrain::Brush>(message, editor);
        tools::hear_release::<ProbeTool>(message, editor);
        self.vigil.hear(message);
        self.play_mode.fly(message, editor);
        self.windows.handle(message, editor, &mut self.studio);
        self.serve_requests(editor);
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.play_mode.follow(editor);
        settings::play_from(&mut editor.settings, self.level.play_from.take());
        self.game_feed.follow_mode(editor, &mut self.studio.chunks);
    }

    fn on_suspended(&mut self, _: &mut Editor) {
        self.scenes.viewport.lookout.last_frame = None;
    }

    /// The one way for a plugin to keep an idle editor drawing.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.has_more_to_show
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.scenes.viewport.wake(editor);
        self.vigil.before_update(editor);
        self.thrift.before_update(editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, application: ApplicationLoopController) {
        self.play_mode.keep_panels_usable(editor);
        self.saving.prepare_window(editor);
        if std::mem::take(&mut self.is_exiting) {
            let files = counted(self.studio.store.unsaved.len(), "content file");
            let question = format!(
                "{files} could not be written, and will be lost if that fails again. Save all and exit?"
            );
            editor.engine.user_interfaces.first().send(
                editor.exit_message_box,
                MessageBoxMessage::Open { title: None, text: Some(question) },
            );
        }
        let news = self.auditor.follow(editor, &mut self.studio, &mut self.scenes);
        self.assets.follow(editor, &self.studio, news);
        self.terrain.watch_files(editor, &mut self.scenes);
        self.windows.is_stale |= self.level.act(editor, &mut self.studio, &mut self.scenes);
        self.is_selection_stale |= self.scenes.follow(editor, &self.studio) | news;
        if std::mem::take(&mut self.is_selection_stale) {
            self.follow_selection(editor);
            self.windows.is_stale = true;
        }
        self.windows.is_stale |= self.terrain.follow(editor, &mut self.studio, &self.scenes);
        self.serve_requests(editor);
        self.level.draw(editor, &self.studio, &mut self.scenes);
        let is_animated = self.animate(editor);
        let chunks = &mut self.studio.chunks;
        chunks.is_watched = self.windows.follow_chunk_panels(editor);
        self.game_feed.follow(chunks);
        self.probe_tool.follow(editor, chunks);
        let must_stay_awake = self.game_feed.needs_attention(chunks) || self.terrain.is_busy();
        self.vigil.after_update(editor, must_stay_awake, application.exiting());
        let land_ready = self.scenes.viewport.stream(editor, &mut self.studio);
        let has_news = self.studio.chunks.has_news && self.studio.chunks.is_watched;
        let has_changed = self.windows.show(editor, &mut self.studio);
        self.scenes.viewport.rest_if_hidden(editor, self.vigil.is_short_of_time);
        self.thrift.before_drawing(editor, land_ready.is_some());
        let is_busy = self.auditor.is_busy()
            || self.scenes.is_unaudited
            || self.terrain.is_busy()
            || self.level.is_busy();
        self.has_more_to_show =
            is_animated || has_changed || has_news || is_busy || land_ready == Some(false);
        if let Some(probe) = &mut self.probe {
            probe.report(
                editor,
                land_ready == Some(true),
                is_busy || has_changed,
                self.level.cursor,
                self.windows.focused,
            );
        }
    }
}
