//! Saves a level whole or not at all, where Fyrox would first empty its file.
//!
//! Fyrox has no hook for that. But both Save and Play call `on_leave_preview_mode` just before they
//! look the scene up by its id, and `on_sync_to_model` just after. So in between, the scene is saved
//! here and goes by another id.

use crate::{
    content::scenes,
    level::files::{adopt, detach},
    panels::Studio,
};
use fyrox::{
    core::{log::Log, make_relative_path, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        dropdown_list::DropdownListMessage,
        file_browser::{FileSelector, FileSelectorMessage},
    },
};
use fyroxed_base::{Editor, Message, Mode, scene::GameScene};
use rummage::{Project, level::Loader};
use rummage_sim::content::Problem;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Saving {
    asked: Option<(Uuid, PathBuf)>,
    /// The id that a scene goes by, and its own.
    disguise: Option<[Uuid; 2]>,
    /// The last window of Save As.
    window: Handle<FileSelector>,
}

impl Saving {
    pub fn hear(&mut self, message: &Message) {
        self.asked = match message {
            Message::SaveScene { id, path } => {
                make_relative_path(path).ok().map(|path| (*id, path))
            }
            _ => None,
        };
    }

    /// Fyrox would begin in the data folder, and refuse a name that lacks its ending.
    pub fn prepare_window(&mut self, editor: &Editor) {
        let (ui, window) =
            (editor.engine.user_interfaces.first(), editor.menu.file_menu.save_file_selector);
        if std::mem::replace(&mut self.window, window) != window
            && let Ok(selector) = ui.try_get(window)
        {
            ui.send(selector.file_type_selector, DropdownListMessage::Selection(Some(1)));
            if let Some(file) = &editor.scenes.current_scene_entry_ref().path {
                ui.send(window, FileSelectorMessage::Path(file.clone()));
            }
        }
    }

    pub fn step_in(&mut self, editor: &mut Editor, studio: &mut Studio) {
        let current = editor.scenes.current_scene_entry_ref();
        let is_playing = matches!(&editor.mode, Mode::Build { queue, play_after_build: true, .. } if queue.is_empty());
        let for_play = current.path.clone().filter(|_| is_playing).map(|path| (current.id, path));
        let Some((id, file)) = self.asked.take().or(for_play) else { return };
        let Some(outcome) = save(editor, id, &file, &studio.project) else { return };
        let Some(entry) = editor.scenes.entry_by_scene_id_mut(id) else { return };
        entry.id = Uuid::new_v4();
        self.disguise = Some([entry.id, id]);
        if let Err(problem) = outcome {
            studio.complain("The scene was not saved", &[problem]);
            // Play would show the old file as if it were this.
            return editor.message_sender.send(Message::SwitchToEditMode);
        }
        Log::info(format!("Saved {}", file.display()));
        (entry.path, entry.has_unsaved_changes) = (Some(file.clone()), false);
        let ui = editor.engine.user_interfaces.first_mut();
        editor.scene_viewer.set_title(ui, format!("Scene Preview - {}", file.display()));
        if !editor.settings.recent.scenes.contains(&file) {
            editor.settings.recent.scenes.push(file);
            editor.menu.file_menu.update_recent_files_list(ui, &editor.settings);
        }
    }

    pub fn step_out(&mut self, editor: &mut Editor) {
        if let Some([disguise, own]) = self.disguise.take() {
            editor.scenes.entry_by_scene_id_mut(disguise).into_iter().for_each(|it| it.id = own);
        }
    }
}

/// `None` for a UI, which is left to Fyrox.
fn save(
    editor: &mut Editor,
    id: Uuid,
    file: &Path,
    project: &Project,
) -> Option<Result<(), Problem>> {
    let entry = editor.scenes.entry_by_scene_id_mut(id)?;
    let open = entry.controller.downcast_ref::<GameScene>()?;
    let (mut saved, whole) =
        (open.make_purified_scene(&mut editor.engine), project.root().join(file));
    if entry.path.as_deref().is_none_or(|old| old == file) {
        return Some(scenes::save(&mut saved, &whole));
    }
    // The open scene becomes the copy only once that is safe on the disk.
    let outcome = detach(&mut saved.graph, file, project, &Loader::of(&editor.engine));
    let outcome = outcome.and_then(|()| scenes::save(&mut saved, &whole));
    Some(outcome.map(|()| adopt(&mut editor.engine.scenes[open.scene].graph, &saved.graph)))
}
