//! The stock file window, for saving and opening a recording.

use super::file_window;
use crate::{chunks::EXTENSION, panels::Studio};
use fyrox::{
    core::pool::Handle,
    gui::{
        file_browser::{FileSelector, FileSelectorMessage, FileSelectorMode, FileType},
        message::UiMessage,
    },
};
use fyroxed_base::Editor;

#[derive(Default)]
pub struct RecordingFiles {
    window: Handle<FileSelector>,
    is_to_save: bool,
}

impl RecordingFiles {
    pub fn ask(&mut self, editor: &mut Editor, studio: &Studio, is_to_save: bool) {
        let default_file_name = format!("recording.{EXTENSION}").into();
        let purpose = match is_to_save {
            true => ("Where to save the recording", FileSelectorMode::Save { default_file_name }),
            false => ("Which recording to open", FileSelectorMode::Open),
        };
        let kind = FileType::new().with_description("Chunk recording").with_extension(EXTENSION);
        let window = file_window::open(editor, self.window, purpose, &[kind], &studio.project);
        *self = Self { window, is_to_save };
    }

    /// Returns whether a file has been chosen.
    pub fn handle(&self, message: &UiMessage, studio: &mut Studio) -> bool {
        let Some(FileSelectorMessage::Commit(file)) = message.data_for(self.window) else {
            return false;
        };
        if self.is_to_save {
            studio.save_recording(file)
        } else {
            studio.open_recording(file)
        }
        true
    }
}
