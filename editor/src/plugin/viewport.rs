//! Runs the game's own world pass and streamer in the viewport, around the editor's camera.

use super::overlay::OverlayPass;
use fyrox::{
    core::{log::Log, pool::Handle},
    engine::GraphicsContext,
    fxhash::FxHashMap,
    graphics::error::FrameworkError,
    renderer::{Renderer, SceneRenderPass, observer::ObserverPosition},
    scene::Scene,
};
use fyroxed_base::{Editor, scene::GameScene};
use rummage::{
    Assets, Project,
    render::{LAND_SQUARES, Workshop, WorldPass},
    scenery::SceneryArt,
    stream::{Sight, Subject, Vision},
};
use rummage_sim::{
    Simulation,
    world::{Blueprints, LevelData},
};
use std::{cell::RefCell, rc::Rc, sync::Arc};

/// The land is shown as far as its shadows are kept.
const REACH: i32 = LAND_SQUARES / 2 - 1;
/// How far ahead of the camera, in metres, the middle of the land can be.
const FURTHEST_FOCUS: f32 = 40.0;

#[derive(Default)]
pub struct Viewport {
    pass: Option<Rc<RefCell<WorldPass>>>,
    has_tried: bool,
    /// What each scene shows, and the art that its land was made for.
    games: FxHashMap<Handle<Scene>, (Simulation, Arc<SceneryArt>)>,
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
        self.pass = add_passes(&mut graphics.renderer, assets)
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
        let Some(pass) = &self.pass else { return };
        let mut pass = pass.borrow_mut();
        let stage = pass.stages.entry(scene).or_default();
        (stage.hour, stage.hidden) = (level.hour, GameScene::EDITOR_OBJECTS_MASK.0);
        stage.renew_figures();
        let level = LevelData { blueprints: blueprints.clone(), ..level.clone() };
        let is_current = |(game, art): &(Simulation, _)| {
            Arc::ptr_eq(art, &assets.scenery) && game.land().matches(&level)
        };
        if !self.games.get(&scene).is_some_and(is_current) {
            let (game, _) = Simulation::start(assets.content.clone(), level);
            self.games.insert(scene, (game, assets.scenery.clone()));
        }
    }

    /// The engine draws the current scene even behind another tab, which slows every panel.
    pub fn rest_if_hidden(&mut self, editor: &mut Editor) {
        let is_hidden =
            !editor.engine.user_interfaces.first()[editor.scene_viewer.window()].visibility();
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

    /// Streams the land that the camera sees, if it sees any, and returns whether all of it is there.
    pub fn follow_camera(
        &mut self,
        editor: &Editor,
        project: &Project,
        assets: &Assets,
    ) -> Option<bool> {
        let stages = &mut self.pass.as_ref()?.borrow_mut().stages;
        stages.retain(|scene, _| editor.engine.scenes.is_valid_handle(*scene));
        self.games.retain(|scene, _| stages.contains_key(scene));
        let open =
            editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>()?;
        let stage = stages.get_mut(&open.scene)?;

        let camera = &editor.engine.scenes[open.scene].graph[open.camera_controller.camera];
        let (from, ahead) = (camera.global_position(), camera.look_vector());
        let to_ground = if ahead.y < 0.0 { from.y.max(0.0) / -ahead.y } else { f32::MAX };
        let focus = from
            + ahead.xz().insert_row(1, 0.0)
                * to_ground.min(FURTHEST_FOCUS / ahead.xz().norm().max(0.01));
        let sight = Sight::new(ObserverPosition::from_camera(camera).view_projection_matrix);
        let vision = Vision {
            sight,
            focus: focus.xz().insert_row(1, 0.0),
            reach: REACH,
            ..Vision::default()
        };
        let workshop = Workshop {
            server: editor.engine.graphics_context.as_initialized_ref().renderer.graphics_server(),
            resources: &editor.engine.resource_manager,
            project,
        };
        let subject = Subject { game: &self.games.get(&open.scene)?.0, assets };
        stage
            .look(vision, &subject, &workshop)
            .map_err(|error| Log::err(error.to_string()))
            .ok()?;
        Some(stage.is_settled())
    }
}

/// Ours go first, so that the editor's icons and selection outline are drawn over the world.
fn add_passes(
    renderer: &mut Renderer,
    assets: &Assets,
) -> Result<Rc<RefCell<WorldPass>>, FrameworkError> {
    let world = Rc::new(RefCell::new(WorldPass::new(renderer.graphics_server(), &assets.shaders)?));
    let overlay =
        Rc::new(RefCell::new(OverlayPass::new(renderer.graphics_server(), world.clone())?));
    let editors = renderer.render_passes().to_vec();
    renderer.clear_render_passes();
    let ours: [Rc<RefCell<dyn SceneRenderPass>>; 2] = [world.clone(), overlay];
    for pass in ours.into_iter().chain(editors) {
        renderer.add_render_pass(pass);
    }
    Ok(world)
}
