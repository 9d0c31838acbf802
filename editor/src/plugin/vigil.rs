//! Keeps the editor drawing while the game has the focus, at a pace that leaves the game the machine.

use fyrox::{
    core::algebra::Vector2,
    gui::{message::UiMessage, widget::WidgetMessage},
};
use fyroxed_base::Editor;
use std::{
    thread,
    time::{Duration, Instant},
};

/// With no input for this long, the designer is playing or watching.
const UNATTENDED: Duration = Duration::from_secs(1);
/// It then rests this many times as long as it works, within these bounds.
const REST_TO_WORK: u32 = 7;
const SHORTEST_REST: Duration = Duration::from_millis(100);
const LONGEST_REST: Duration = Duration::from_millis(500);
/// Enough to lay out and draw the news that the game has gone.
const FRAMES_AFTER: u8 = 3;

#[derive(Default)]
pub struct Vigil {
    /// Whether even the longest rest leaves the game too little, as on a machine with no GPU.
    pub is_short_of_time: bool,
    frames_left: u8,
    /// The designer's own `keep_editor_active`, while ours stands in for it.
    own_setting: Option<bool>,
    last_input: Option<Instant>,
    pointer: Vector2<f32>,
    last_rest: Option<Instant>,
}

impl Vigil {
    pub fn hear(&mut self, message: &UiMessage) {
        use WidgetMessage::{KeyDown, MouseDown, MouseWheel};
        if let Some(KeyDown(_) | MouseDown { .. } | MouseWheel { .. }) = message.data() {
            self.last_input = Some(Instant::now());
        }
    }

    /// The setting is ours only between two updates, so that it is never saved.
    pub fn after_update(&mut self, editor: &mut Editor, is_needed: bool, is_exiting: bool) {
        self.frames_left =
            if is_needed { FRAMES_AFTER } else { self.frames_left.saturating_sub(1) };
        if self.frames_left > 0 && !is_exiting {
            let setting = &mut editor.settings.data_mut().general.keep_editor_active;
            self.own_setting = Some(std::mem::replace(setting, true));
        }
    }

    pub fn before_update(&mut self, editor: &mut Editor) {
        self.is_short_of_time = false;
        let Some(own) = self.own_setting.take() else { return };
        editor.settings.data_mut().general.keep_editor_active = own;
        let ui = editor.engine.user_interfaces.first();
        // Its message would come only after the rest.
        if std::mem::replace(&mut self.pointer, ui.cursor_position()) != self.pointer {
            self.last_input = Some(Instant::now());
        }
        let is_attended = self.last_input.is_some_and(|input| input.elapsed() < UNATTENDED)
            || ui.captured_node().is_some();
        if let Some(rest) = self.last_rest.filter(|_| !is_attended) {
            let due = rest.elapsed() * REST_TO_WORK;
            self.is_short_of_time = due > LONGEST_REST && !editor.focused;
            thread::sleep(due.clamp(SHORTEST_REST, LONGEST_REST));
        }
        self.last_rest = Some(Instant::now());
    }
}
