//! Runs the game's own world pass and streamer in the viewport.

use super::{
    lookout::{Lookout, vision_of},
    overlay::OverlayPass,
};
use crate::{panels::Studio, view::Sketch};
use fyrox::{
    core::{log::Log, pool::Handle},
    engine::GraphicsContext,
    fxhash::FxHashMap,
    graphics::error::FrameworkError,
    renderer::{Renderer, SceneRenderPass},
    scene::{Scene, camera::Camera},
};
use fyroxed_base::{Editor, scene::GameScene};
use rummage::{
    Assets,
    render::{Stage, Workshop, WorldPass},
    stream::Subject,
};
use rummage_sim::{
    Simulation,
    world::{Blueprints, LevelData},
};
use std::{cell::RefCell, rc::Rc, sync::Arc, time::Instant};

type Passes = (Rc<RefCell<WorldPass>>, Rc<RefCell<OverlayPass>>);

#[derive(Default)]
pub struct Viewport {
    pub lookout: Lookout,
    /// What the level tools draw on the ground.
    pub gizmos: Sketch,
    /// The size of a pixel, on the ground in the middle of the view.
    pub pixel_metres: f32,
    passes: Option<Passes>,
    has_tried: bool,
    /// What each scene shows.
    games: FxHashMap<Handle<Scene>, Simulation>,
    /// The scene that is switched off until the next update.
    resting: Option<Handle<Scene>>,
}

impl Viewport {
    /// Adds our passes once there is a renderer to add them to, and returns whether it just has.
    pub fn install(&mut self, editor: &mut Editor, assets: &Assets) -> bool {
        let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context else {
            return false;
        };
        if std::mem::replace(&mut self.has_tried, true) {
            return false;
        }
        self.passes = add_passes(&mut graphics.renderer, assets)
            .map_err(|error| Log::err(error.to_string()))
            .ok();
        true
    }

    /// Makes `scene` show the land and the hour of `level`.
    pub fn show(
        &mut self,
        scene: Handle<Scene>,
        level: &LevelData,
        blueprints: &Arc<Blueprints>,
        assets: &Assets,
    ) {
        let Some((pass, _)) = &self.passes else { return };
        let mut pass = pass.borrow_mut();
        let stage = pass.stages.entry(scene).or_default();
        (stage.hour, stage.hidden) = (level.hour, GameScene::EDITOR_OBJECTS_MASK.0);
        stage.weather = assets.content.sky.forecast(level, level.seed, 0.0);
        self.lookout.monitor.is_due = true;
        let level = LevelData { blueprints: blueprints.clone(), ..level.clone() };
        let (game, _) = Simulation::start(assets.content.clone(), level);
        self.lookout.is_arriving |=
            self.game(scene).is_none_or(|old| !game.land().revises(old.land()));
        self.games.insert(scene, game);
    }

    pub fn game(&self, scene: Handle<Scene>) -> Option<&Simulation> {
        self.games.get(&scene)
    }

    pub fn with_stage(&self, scene: Handle<Scene>, act: impl FnOnce(&mut Stage)) {
        if let Some((world, _)) = &self.passes {
            world.borrow_mut().stages.get_mut(&scene).map(act);
        }
    }

    /// The engine draws the current scene even behind another tab, which slows every panel. One that
    /// rests in view keeps its last picture.
    pub fn rest_if_hidden(&mut self, editor: &mut Editor, must_rest: bool) {
        let is_hidden = must_rest
            || !editor.engine.user_interfaces.first()[editor.scene_viewer.window()].visibility();
        let open = editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>();
        let scenes = &mut editor.engine.scenes;
        self.resting = open
            .map(|open| open.scene)
            .filter(|scene| is_hidden && scenes[*scene].enabled.set_value_silent(false));
    }

    /// Must come before anything can save the scene.
    pub fn wake(&mut self, editor: &mut Editor) {
        if let Some(scene) =
            self.resting.take().filter(|scene| editor.engine.scenes.is_valid_handle(*scene))
        {
            editor.engine.scenes[scene].enabled.set_value_silent(true);
        }
    }

    /// Streams the land that the camera or the probe sees, if it sees any, and returns whether all
    /// of it is there and has been recorded.
    pub fn stream(&mut self, editor: &Editor, studio: &mut Studio) -> Option<bool> {
        let (world, overlay) = self.passes.as_ref()?;
        let stages = &mut world.borrow_mut().stages;
        stages.retain(|scene, _| editor.engine.scenes.is_valid_handle(*scene));
        self.games.retain(|scene, _| stages.contains_key(scene));
        let current = &editor.scenes.current_scene_entry_ref().controller;
        let Some(open) = current.downcast_ref::<GameScene>() else {
            self.lookout.look_away(&mut studio.chunks);
            return None;
        };
        let (stage, game) = (stages.get_mut(&open.scene)?, self.games.get(&open.scene)?);
        let camera = &editor.engine.scenes[open.scene].graph[open.camera_controller.camera];
        let renderer = &editor.engine.graphics_context.as_initialized_ref().renderer;
        let workshop = Workshop {
            server: renderer.graphics_server(),
            resources: &editor.engine.resource_manager,
            project: &studio.project,
        };
        let subject = Subject { game, assets: studio.report.assets.as_ref()? };
        let chunks = &mut studio.chunks;

        let vision = self.lookout.aim((open.scene, stage), camera, game, chunks);
        stage.find_fires(&editor.engine.scenes[open.scene].graph);
        let start = Instant::now();
        stage
            .look(vision, &subject, &workshop)
            .map_err(|error| Log::err(error.to_string()))
            .ok()?;
        let drawn = renderer.scene_data_map.get(&open.scene);
        let draw_calls = drawn.map_or(0, |it| it.scene_data.statistics.geometry.draw_calls);
        let is_lively = self.lookout.record(stage, game, (start.elapsed(), draw_calls), chunks);

        let height = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first()).h();
        self.pixel_metres = metres_in_view(camera, game) / height.max(1.0);
        let mut sketch = chunks.overlay(self.pixel_metres);
        sketch.corners.extend(&self.gizmos.corners);
        overlay.borrow_mut().sketch = sketch;
        Some(stage.is_settled() && !is_lively)
    }
}

/// From the bottom of the viewport to its top, at the ground that the camera looks at.
fn metres_in_view(camera: &Camera, game: &Simulation) -> f32 {
    let focus = vision_of(camera, game.land()).focus;
    let depth = (camera.view_projection_matrix() * focus.push(1.0)).w;
    2.0 * (depth / camera.projection_matrix()[(1, 1)]).abs()
}

/// Ours go first, so that the editor's icons and selection outline are drawn over the world.
fn add_passes(renderer: &mut Renderer, assets: &Assets) -> Result<Passes, FrameworkError> {
    let world = Rc::new(RefCell::new(WorldPass::new(renderer.graphics_server(), &assets.shaders)?));
    let overlay =
        Rc::new(RefCell::new(OverlayPass::new(renderer.graphics_server(), world.clone())?));
    let editors = renderer.render_passes().to_vec();
    renderer.clear_render_passes();
    let ours: [Rc<RefCell<dyn SceneRenderPass>>; 2] = [world.clone(), overlay.clone()];
    for pass in ours.into_iter().chain(editors) {
        renderer.add_render_pass(pass);
    }
    Ok((world, overlay))
}
