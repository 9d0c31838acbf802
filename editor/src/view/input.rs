//! Hands fyrox-ui's messages to the handlers of the views that they come from.

use super::{Mount, Pointer, Widget, handlers::Handler, mount::Shown};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        button::ButtonMessage,
        check_box::CheckBoxMessage,
        dropdown_list::DropdownListMessage,
        message::{KeyCode, MessageDirection, MouseButton, UiMessage},
        scroll_bar::ScrollBarMessage,
        text::TextMessage,
        text_box::TextBox,
        widget::WidgetMessage,
    },
};
use std::iter::successors;

impl<S> Mount<S> {
    /// Returns whether a handler ran, and so whether `state` may have changed.
    pub fn handle(&mut self, message: &UiMessage, ui: &UserInterface, state: &mut S) -> bool {
        if message.direction() != MessageDirection::FromWidget || message.is_sync() {
            return false;
        }
        let is_click = match message.data() {
            Some(&WidgetMessage::MouseDown { button: MouseButton::Left, .. })
                if !message.handled() =>
            {
                self.pressed = message.destination();
                false
            }
            Some(WidgetMessage::MouseUp { .. } | WidgetMessage::DragStarted(_)) => {
                let is_release = matches!(message.data(), Some(WidgetMessage::MouseUp { .. }));
                std::mem::take(&mut self.pressed) == message.destination() && is_release
            }
            _ => false,
        };
        self.ease_typing(message, ui);
        if let Some(&(WidgetMessage::MouseDown { pos, .. } | WidgetMessage::MouseUp { pos, .. })) =
            message.data()
        {
            self.button_at = pos;
        }
        let parent = |handle: &Handle<UiNode>| Some(ui.try_get_node(*handle).ok()?.parent());
        let around: Vec<_> = successors(Some(message.destination()), parent).collect();
        let root = self.root.as_mut().filter(|root| around.contains(&root.handle));
        root.is_some_and(|root| {
            root.handle(
                &Delivery { message, ui, around, is_click, button_at: self.button_at },
                state,
            )
        })
    }

    /// Makes a field behave as in any property grid: a click selects it whole, Tab goes to the
    /// next, Esc forgets what was typed, and Enter leaves it, so that Ctrl+Z reaches the editor.
    fn ease_typing(&mut self, message: &UiMessage, ui: &UserInterface) {
        let handle = message.destination();
        let (Some(event), Ok(text_box)) = (message.data(), ui.try_get_of_type::<TextBox>(handle))
        else {
            return;
        };
        let mut fields =
            self.all().filter(|shown| matches!(shown.view.widget, Widget::Field { .. }));
        let Some(&Widget::Field { ref text, is_live, .. }) =
            fields.find(|shown| shown.handle == handle).map(|shown| &shown.view.widget)
        else {
            return;
        };
        let (text, next) = (text.clone(), fields.next().map(|shown| shown.handle));
        drop(fields);
        match event {
            WidgetMessage::Focus => self.entered = handle,
            WidgetMessage::MouseUp { pos, .. } => {
                let is_plain_click = (pos - self.button_at).norm() < 3.0;
                if std::mem::take(&mut self.entered) == handle && is_plain_click {
                    ui.post(handle, WidgetMessage::Focus);
                }
            }
            _ if is_live => {}
            WidgetMessage::KeyDown(KeyCode::Tab) => {
                ui.send(next.unwrap_or(handle), WidgetMessage::Focus)
            }
            WidgetMessage::KeyDown(KeyCode::Escape) => {
                ui.send_sync(handle, TextMessage::Text(text));
                ui.send(text_box.parent(), WidgetMessage::Focus);
            }
            WidgetMessage::KeyDown(KeyCode::Enter | KeyCode::NumpadEnter) => {
                ui.send(text_box.parent(), WidgetMessage::Focus)
            }
            _ => {}
        }
    }
}

struct Delivery<'a> {
    message: &'a UiMessage,
    ui: &'a UserInterface,
    /// The message's widget, and each around it.
    around: Vec<Handle<UiNode>>,
    is_click: bool,
    button_at: Vector2<f32>,
}

impl<S> Shown<S> {
    /// The innermost view with a handler for the message gets it.
    fn handle(&mut self, delivery: &Delivery, state: &mut S) -> bool {
        let inner = self.children.iter_mut().find(|child| delivery.around.contains(&child.handle));
        if inner.is_some_and(|child| child.handle(delivery, state)) {
            return true;
        }
        let is_new = self.follow(delivery.message, delivery.ui);
        let mut handlers = self.view.handlers.iter();
        let has_run = handlers.any(|handler| self.run(handler, is_new, delivery, state).is_some());
        // A key that has brought a field up to date is still to be heard.
        has_run && !(is_new && matches!(delivery.message.data(), Some(WidgetMessage::KeyDown(_))))
    }

    /// Notes what the user has made the widget show, and returns whether that is a change. If the
    /// state does not take it up, the next view then puts the widget back.
    fn follow(&mut self, message: &UiMessage, ui: &UserInterface) -> bool {
        fn set<T: PartialEq>(shown: &mut T, now: T) -> bool {
            std::mem::replace(shown, now) != *shown
        }
        let from = self.handle;
        match &mut self.view.widget {
            // Its messages queue behind the keys of a fast typist, and so behind their Enter.
            Widget::Field { text, is_live: true, .. } => {
                let is_typing = matches!(message.data(), Some(WidgetMessage::KeyDown(_)))
                    || message.data::<TextMessage>().is_some();
                is_typing
                    && ui.try_get_of_type::<TextBox>(from).is_ok_and(|own| set(text, own.text()))
            }
            Widget::Field { text, .. } => {
                matches!(message.data_from(from), Some(TextMessage::Text(now)) if set(text, now.clone()))
            }
            Widget::Check(shown) => {
                matches!(message.data_from(from), Some(&CheckBoxMessage::Check(Some(now))) if set(shown, now))
            }
            Widget::Choice { chosen, .. } => {
                matches!(message.data_from(from), Some(&DropdownListMessage::Selection(now)) if set(chosen, now))
            }
            Widget::Slider { value, .. } => {
                matches!(message.data_from(from), Some(&ScrollBarMessage::Value(now)) if set(value, now.round() as usize))
            }
            _ => false,
        }
    }

    fn run(
        &self,
        handler: &Handler<S>,
        is_new: bool,
        delivery: &Delivery,
        state: &mut S,
    ) -> Option<()> {
        let Delivery { message, ui, is_click, button_at, .. } = *delivery;
        let point = |screen| {
            let widget = &ui[self.handle];
            let scale = match &self.view.widget {
                Widget::Picture { scale, .. } => Vector2::repeat(*scale),
                Widget::Sketch(sketch) => widget.actual_local_size().component_div(&sketch.size),
                _ => Vector2::repeat(1.0),
            };
            widget.screen_to_local(screen).component_div(&scale).map(|along| along.floor() as i32)
        };
        match (handler, &self.view.widget, message.data()) {
            (Handler::Click(act), Widget::Button, _) => {
                matches!(message.data_from(self.handle), Some(ButtonMessage::Click))
                    .then(|| act(state, ()))?
            }
            (Handler::Click(act), ..) if is_click => act(state, ()),
            (Handler::Text(act), Widget::Field { text, .. }, _) if is_new => act(state, text),
            (Handler::Check(act), Widget::Check(is_checked), _) if is_new => {
                act(state, *is_checked)
            }
            (Handler::Index(act), Widget::Choice { chosen, .. }, _) if is_new => {
                act(state, (*chosen)?)
            }
            (Handler::Index(act), Widget::Slider { value, .. }, _) if is_new => act(state, *value),
            (Handler::Wheel(act), _, Some(WidgetMessage::MouseWheel { amount, .. })) => {
                act(state, *amount)
            }
            // A field has used it on its text.
            (Handler::Key(_), _, Some(WidgetMessage::KeyDown(KeyCode::Delete)))
                if message.handled() =>
            {
                return None;
            }
            (Handler::Key(act), _, Some(WidgetMessage::KeyDown(key))) => act(state, *key),
            (Handler::Drop(act), _, Some(WidgetMessage::Drop(dragged))) => {
                act(state, (ui.try_get_node(*dragged).ok()?.user_data_cloned()?, point(button_at)));
            }
            (Handler::Pointer(act), _, Some(event)) => {
                let (what, at) = match *event {
                    WidgetMessage::MouseDown { button: MouseButton::Left, pos } => {
                        (Pointer::Down, pos)
                    }
                    WidgetMessage::MouseUp { button: MouseButton::Left, pos } => (Pointer::Up, pos),
                    WidgetMessage::MouseMove { pos, .. } => (Pointer::Moved, pos),
                    WidgetMessage::DoubleClick { .. } => (Pointer::DoubleClick, button_at),
                    WidgetMessage::MouseLeave => (Pointer::Left, ui.cursor_position()),
                    _ => return None,
                };
                act(state, (what, point(at)));
            }
            _ => return None,
        }
        Some(())
    }
}
