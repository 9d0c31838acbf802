//! Moves the viewport's camera.

use fyrox::{
    core::algebra::Vector3,
    scene::camera::{PerspectiveProjection, Projection},
};
use fyroxed_base::{
    Editor,
    scene::GameScene,
    settings::scene::{SceneCameraSettings, SceneSettings},
};
use rummage::scenery::PITCH;
use std::path::Path;

/// The game's first turn.
const YAW: f32 = 225_f32.to_radians();
const LEAST_PITCH: f32 = 0.6;

/// A field of view in degrees, and how many metres back the camera stands.
#[derive(Clone, Copy)]
pub struct Lens(f32, f32);

impl Lens {
    /// The game's 18 m from top to bottom. Fyrox cannot tilt an orthographic camera.
    pub const PLAYER: Self = Self(12.0, 85.6);
    pub const USUAL: Self = Self(32.0, 37.0);
    pub const WIDE: Self = Self(32.0, 70.0);

    fn projection(self) -> Projection {
        Projection::Perspective(PerspectiveProjection {
            fov: self.0.to_radians(),
            ..Default::default()
        })
    }
}

/// For a scene that is about to be opened, unless the designer has a view of it.
pub fn prepare(editor: &mut Editor, scene: &Path) {
    let (position, projection) = (Vector3::zeros(), Lens::USUAL.projection());
    let camera_settings = SceneCameraSettings { position, yaw: YAW, pitch: PITCH, projection };
    let first = SceneSettings { camera_settings, ..Default::default() };
    editor.settings.scene_settings.entry(scene.into()).or_insert(first);
}

/// Fyrox remembers the point that the camera turns about, but puts it 3 m from there.
pub fn stand_back(editor: &mut Editor) {
    let controller = &mut editor.scenes.current_scene_entry_mut().controller;
    if let Some(GameScene { scene, camera_controller: camera, .. }) = controller.downcast_mut() {
        let lens = editor.engine.scenes[*scene].graph[camera.camera].projection_value();
        let is_narrow = matches!(lens, Projection::Perspective(it) if it.fov.to_degrees() < Lens::USUAL.0 - 1.0);
        camera.z_offset = -if is_narrow { Lens::PLAYER } else { Lens::USUAL }.1;
    }
}

/// Puts `place` in the middle, or keeps what is there. It keeps its direction, but looks down.
pub fn look_at(editor: &mut Editor, place: Option<Vector3<f32>>, lens: Lens) {
    let controller = &mut editor.scenes.current_scene_entry_mut().controller;
    if let Some(GameScene { scene, camera_controller: camera, .. }) = controller.downcast_mut() {
        let graph = &mut editor.engine.scenes[*scene].graph;
        place.map(|place| graph[camera.pivot].local_transform_mut().set_position(place));
        camera.set_projection(graph, lens.projection());
        camera.set_pitch(camera.pitch().max(LEAST_PITCH));
        camera.z_offset = -lens.1;
    }
}

pub fn look_as_player(editor: &mut Editor, feet: Vector3<f32>) {
    look_at(editor, Some(feet + Vector3::y()), Lens::PLAYER);
    if let Some(open) =
        editor.scenes.current_scene_entry_mut().controller.downcast_mut::<GameScene>()
    {
        open.camera_controller.set_yaw(YAW);
        open.camera_controller.set_pitch(PITCH);
    }
}

/// Slides it over the ground by so many metres to the right and up the picture.
pub fn pan(editor: &mut Editor, right: f32, up: f32) {
    let controller = &mut editor.scenes.current_scene_entry_mut().controller;
    if let Some(GameScene { scene, camera_controller: camera, .. }) = controller.downcast_mut() {
        let (sin, cos) = camera.yaw().sin_cos();
        let way = Vector3::new(sin * up - cos * right, 0.0, cos * up + sin * right);
        editor.engine.scenes[*scene].graph[camera.pivot].local_transform_mut().offset(way);
    }
}
