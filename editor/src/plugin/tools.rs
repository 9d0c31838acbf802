//! Our tools in the viewport's toolbar. The editor hands a tool neither a plugin nor a message
//! queue, so each only notes what the pointer does, and its owner acts on that once a frame.

use fyrox::{
    core::{
        algebra::Vector2, math::ray::Ray, parking_lot::Mutex, pool::Handle, type_traits::prelude::*,
    },
    engine::Engine,
    gui::{
        BuildContext,
        button::Button,
        message::{MouseButton, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    Editor, Message,
    interaction::{InteractionMode, make_interaction_mode_button, move_mode::MoveInteractionMode},
    scene::{GameScene, Selection, controller::SceneController},
    settings::Settings,
};
use image::{ImageFormat, Rgba, RgbaImage};
use std::{collections::BTreeMap, io::Cursor, marker::PhantomData};

pub trait Tool: 'static {
    const ID: Uuid;
    const TIP: &str;

    /// How much ink its icon has, from 0 to 1, at so many pixels from the middle. It is 32 wide.
    fn ink(right: f32, down: f32) -> f32;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Down,
    Moved,
    Up,
}

struct Listener<T> {
    touches: Vec<(Touch, Ray)>,
    /// The latest line of sight, while the button is down.
    pressed: Option<Ray>,
    tool: PhantomData<T>,
}

/// What the pointer has done with the tool since the last call, each with its line of sight. A
/// level that lacks the tool gets it.
pub fn touches<T: Tool>(editor: &mut Editor) -> Vec<(Touch, Ray)> {
    let entry = editor.scenes.current_scene_entry_mut();
    if let Some(tool) = entry.interaction_modes.of_type_mut::<Listener<T>>() {
        return std::mem::take(&mut tool.touches);
    }
    if entry.controller.downcast_ref::<GameScene>().is_some() {
        entry.interaction_modes.add(Listener::<T> {
            touches: Vec::new(),
            pressed: None,
            tool: PhantomData,
        });
    }
    Vec::new()
}

/// The viewport takes the pointer only a frame after a press. So it never hears of a quick drag that
/// ends outside it, and would go on drawing.
pub fn hear_release<T: Tool>(message: &UiMessage, editor: &mut Editor) {
    let is_release =
        matches!(message.data(), Some(WidgetMessage::MouseUp { button: MouseButton::Left, .. }));
    let modes = &mut editor.scenes.current_scene_entry_mut().interaction_modes;
    if is_release
        && message.destination() != editor.scene_viewer.frame()
        && let Some(tool) = modes.of_type_mut::<Listener<T>>()
        && let Some(ray) = tool.pressed.take()
    {
        tool.touches.push((Touch::Up, ray));
        editor.engine.user_interfaces.first_mut().release_mouse_capture();
    }
}

pub fn is_chosen<T: Tool>(editor: &Editor) -> bool {
    editor.scenes.current_scene_entry_ref().current_interaction_mode == Some(T::ID)
}

pub fn choose<T: Tool>(editor: &Editor, is_wanted: bool) {
    if is_wanted != is_chosen::<T>(editor) {
        let tool = if is_wanted { T::ID } else { MoveInteractionMode::type_uuid() };
        editor.message_sender.send(Message::SetInteractionMode(tool));
    }
}

fn icon<T: Tool>() -> Vec<u8> {
    let icon = RgbaImage::from_fn(32, 32, |x, y| {
        Rgba([255, 255, 255, (T::ink(x as f32 - 15.5, y as f32 - 15.5) * 255.0) as u8])
    });
    let mut png = Cursor::new(Vec::new());
    icon.write_to(&mut png, ImageFormat::Png).expect("memory takes any picture");
    png.into_inner()
}

impl<T> Listener<T> {
    fn note(
        &mut self,
        touch: Touch,
        (controller, engine): (&dyn SceneController, &Engine),
        [pointer, frame]: [Vector2<f32>; 2],
    ) {
        if let Some(open) = controller.downcast_ref::<GameScene>() {
            let camera = &engine.scenes[open.scene].graph[open.camera_controller.camera];
            let ray = camera.make_ray(pointer, frame);
            let is_pressed =
                touch == Touch::Down || touch == Touch::Moved && self.pressed.is_some();
            self.pressed = is_pressed.then_some(ray);
            self.touches.push((touch, ray));
        }
    }
}

impl<T: Tool> TypeUuidProvider for Listener<T> {
    fn type_uuid() -> Uuid {
        T::ID
    }
}

impl<T: Tool> InteractionMode for Listener<T> {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        pointer: Vector2<f32>,
        frame: Vector2<f32>,
        _: &Settings,
    ) {
        self.note(Touch::Down, (controller, engine), [pointer, frame]);
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        pointer: Vector2<f32>,
        frame: Vector2<f32>,
        _: &Settings,
    ) {
        self.note(Touch::Up, (controller, engine), [pointer, frame]);
    }

    fn on_mouse_move(
        &mut self,
        _: Vector2<f32>,
        pointer: Vector2<f32>,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        frame: Vector2<f32>,
        _: &Settings,
    ) {
        self.note(Touch::Moved, (controller, engine), [pointer, frame]);
    }

    fn make_button(&mut self, ctx: &mut BuildContext, is_selected: bool) -> Handle<Button> {
        // The editor caches an icon by the address of its bytes, so they must never move.
        static ICONS: Mutex<BTreeMap<Uuid, Vec<u8>>> = Mutex::new(BTreeMap::new());
        let mut icons = ICONS.lock();
        make_interaction_mode_button(
            ctx,
            icons.entry(T::ID).or_insert_with(icon::<T>),
            T::TIP,
            is_selected,
        )
    }

    fn uuid(&self) -> Uuid {
        T::ID
    }
}
