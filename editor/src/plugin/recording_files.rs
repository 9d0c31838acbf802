//! The stock file window, for saving and opening a recording.

use crate::{chunks::EXTENSION, panels::Studio};
use fyrox::{
    core::pool::Handle,
    gui::{
        dropdown_list::DropdownListMessage,
        file_browser::{FileSelector, FileSelectorMessage, FileSelectorMode, FileType},
        message::UiMessage,
        widget::WidgetMessage,
        window::{WindowAlignment, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::{Editor, utils::create_file_selector};

#[derive(Default)]
pub struct RecordingFiles {
    window: Handle<FileSelector>,
    is_to_save: bool,
}

impl RecordingFiles {
    pub fn ask(&mut self, editor: &mut Editor, studio: &Studio, is_to_save: bool) {
        let ui = editor.engine.user_interfaces.first_mut();
        if self.window.is_some() {
            ui.send(self.window, WidgetMessage::Remove);
        }
        let default_file_name = format!("recording.{EXTENSION}").into();
        let (title, mode) = match is_to_save {
            true => ("Where to save the recording", FileSelectorMode::Save { default_file_name }),
            false => ("Which recording to open", FileSelectorMode::Open),
        };
        let kind = FileType::new().with_description("Chunk recording").with_extension(EXTENSION);
        let window = create_file_selector(&mut ui.build_ctx(), kind, mode);
        // With our type chosen, in place of "All Supported", it adds the extension to a name.
        ui.send(ui[window].file_type_selector, DropdownListMessage::Selection(Some(1)));
        let alignment = WindowAlignment::Center;
        ui.send(window, WindowMessage::Title(WindowTitle::text(title)));
        ui.send(window, WindowMessage::Open { alignment, modal: true, focus_content: true });
        ui.send(window, FileSelectorMessage::Path(studio.project.root().into()));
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
