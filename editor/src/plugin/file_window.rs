//! Opens the stock file window.

use fyrox::{
    core::pool::Handle,
    gui::{
        dropdown_list::DropdownListMessage,
        file_browser::{
            FileSelector, FileSelectorBuilder, FileSelectorMessage, FileSelectorMode, FileType,
            PathFilter,
        },
        widget::{WidgetBuilder, WidgetMessage},
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::Editor;
use rummage::Project;

/// In place of `former`, at the project's folder.
pub fn open(
    editor: &mut Editor,
    former: Handle<FileSelector>,
    (title, mode): (&str, FileSelectorMode),
    kinds: &[FileType],
    project: &Project,
) -> Handle<FileSelector> {
    let ui = editor.engine.user_interfaces.first_mut();
    if former.is_some() {
        ui.send(former, WidgetMessage::Remove);
    }
    let frame = WindowBuilder::new(WidgetBuilder::new().with_width(420.0).with_height(480.0));
    let window = FileSelectorBuilder::new(frame.open(false))
        .with_filter(kinds.iter().cloned().fold(PathFilter::new(), PathFilter::with_file_type))
        .with_mode(mode)
        .build(&mut ui.build_ctx());
    if kinds.len() == 1 {
        // With our type chosen, in place of "All Supported", it adds the extension to a name.
        ui.send(ui[window].file_type_selector, DropdownListMessage::Selection(Some(1)));
    }
    let alignment = WindowAlignment::Center;
    ui.send(window, WindowMessage::Title(WindowTitle::text(title)));
    ui.send(window, WindowMessage::Open { alignment, modal: true, focus_content: true });
    ui.send(window, FileSelectorMessage::Path(project.root().into()));
    window
}
