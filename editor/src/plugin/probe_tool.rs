//! The viewport's tool that drags the streaming probe over the ground.

use crate::panels::chunks::{Chunks, Source};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::plane::Plane,
        pool::Handle,
        type_traits::prelude::*,
    },
    engine::Engine,
    gui::{BuildContext, button::Button},
};
use fyroxed_base::{
    Editor, Message,
    interaction::{InteractionMode, make_interaction_mode_button, move_mode::MoveInteractionMode},
    scene::{GameScene, Selection, controller::SceneController},
    settings::Settings,
};
use image::{ImageFormat, Rgba, RgbaImage};
use rummage_sim::world::MAX_METRES;
use std::io::Cursor;

#[derive(Default, TypeUuidProvider)]
#[type_uuid(id = "b4a9d1e2-6f37-4c85-9a10-2d7e5c83f6b1")]
pub struct ProbeTool {
    /// Of the ground at the probe.
    height: f32,
    is_dragging: bool,
    dragged_to: Option<Vector2<f64>>,
}

impl ProbeTool {
    /// Gives the current scene the tool if it lacks it, and moves the probe to where it was dragged.
    pub fn follow(editor: &mut Editor, chunks: &mut Chunks) {
        let entry = editor.scenes.current_scene_entry_mut();
        let is_level = entry.controller.downcast_ref::<GameScene>().is_some();
        match entry.interaction_modes.of_type_mut::<Self>() {
            Some(tool) => {
                tool.height = chunks.moment().map_or(0.0, |moment| moment.player.y as f32);
                if let Some(place) = tool.dragged_to.take() {
                    chunks.probe = Some(place);
                    chunks.switch_to(Source::Editor);
                }
            }
            None if is_level => entry.interaction_modes.add(Self::default()),
            None => {}
        }
    }

    pub fn choose(editor: &Editor, is_wanted: bool) {
        let current = editor.scenes.current_scene_entry_ref().current_interaction_mode;
        if is_wanted != (current == Some(Self::type_uuid())) {
            let tool = if is_wanted { Self::type_uuid() } else { MoveInteractionMode::type_uuid() };
            editor.message_sender.send(Message::SetInteractionMode(tool));
        }
    }

    fn drag(
        &mut self,
        controller: &dyn SceneController,
        engine: &Engine,
        pointer: Vector2<f32>,
        frame: Vector2<f32>,
    ) {
        let Some(open) = controller.downcast_ref::<GameScene>().filter(|_| self.is_dragging) else {
            return;
        };
        let ground = Plane { normal: Vector3::y(), d: -self.height };
        let graph = &engine.scenes[open.scene].graph;
        let hit = open.camera_controller.pick_on_plane(
            ground,
            graph,
            pointer,
            frame,
            Matrix4::identity(),
        );
        let place = hit.map(|hit| hit.xz().cast::<f64>()).filter(|it| it.amax() < MAX_METRES);
        self.dragged_to = place.or(self.dragged_to);
    }
}

impl InteractionMode for ProbeTool {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        pointer: Vector2<f32>,
        frame: Vector2<f32>,
        _: &Settings,
    ) {
        self.is_dragging = true;
        self.drag(controller, engine, pointer, frame);
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Settings,
    ) {
        self.is_dragging = false;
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
        self.drag(controller, engine, pointer, frame);
    }

    /// Its icon is a dot in a ring.
    fn make_button(&mut self, ctx: &mut BuildContext, is_selected: bool) -> Handle<Button> {
        let icon = RgbaImage::from_fn(32, 32, |x, y| {
            let radius = (x as f32 - 15.5).hypot(y as f32 - 15.5);
            let ink = (5.0 - radius).max(2.0 - (radius - 13.0).abs());
            Rgba([255, 255, 255, (ink * 255.0) as u8])
        });
        let mut png = Cursor::new(Vec::new());
        icon.write_to(&mut png, ImageFormat::Png).expect("memory takes any picture");
        let tip = "Streaming probe: drag on the ground to stream as the game's camera would there.";
        make_interaction_mode_button(ctx, png.get_ref(), tip, is_selected)
    }

    fn uuid(&self) -> Uuid {
        Self::type_uuid()
    }
}
