//! The running game: it feeds the simulation commands and ticks, and shows what comes of them.

mod aim;
mod avatar;
mod bench;
mod camera;
mod clutter;
mod controls;
mod diagnostics;
mod fauna;
mod keeping;
mod launch;
mod map;
mod menu;
mod news;
mod overlay;
mod pointing;
mod presence;
mod probe;
mod reloader;
mod route;
mod running;
mod screen;
mod script;
mod set;
mod troupe;

pub use bench::BenchPlan;
pub use camera::FollowCamera;
pub use launch::{Launch, Purpose, Shot};
pub use script::{NotUnderstood, Script};

use crate::{
    Assets, Project,
    render::{self, Shaders, Stage, WorldPass},
    ui::Hud,
};
use bench::Bench;
use diagnostics::Diagnostics;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::{Engine, GraphicsContext},
    event::{Event, WindowEvent},
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::QualitySettings,
    scene::{graph::Graph, node::Node},
};
use reloader::Reloader;
use rummage_sim::save::Settings;
use running::Running;
use serde_json::{Value, json};
use std::{cell::RefCell, error::Error, fmt, path::PathBuf, rc::Rc};

/// How the run ended. The engine's loop returns nothing, so the plugin leaves it here.
pub type Ending = Rc<RefCell<Result<(), Box<dyn Error>>>>;

#[derive(Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Play {
    #[visit(skip)]
    running: Running,
    #[visit(skip)]
    shaders: Shaders,
    #[visit(skip)]
    pass: Option<Rc<RefCell<WorldPass>>>,
    #[visit(skip)]
    task: Task,
    #[visit(skip)]
    ending: Ending,
}

enum Task {
    Play,
    Screenshot { file: PathBuf, settled_updates: u32 },
    Bench(Box<Bench>),
    Done,
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Play").finish_non_exhaustive()
    }
}

impl Play {
    /// Loads everything into `engine` before its window opens, so that a bad file is a plain error.
    pub fn install(
        engine: &mut Engine,
        project: &Project,
        launch: Launch,
    ) -> Result<Ending, Box<dyn Error>> {
        // First, so that a file saved while the game starts is not missed.
        let reloader = matches!(launch.purpose, Purpose::Play).then(|| Reloader::new(project));
        let assets = Assets::load(project)?;
        project.prepare(engine);
        let started = launch.start(engine, project, assets.content.clone())?;
        let (hud, ui) = Hud::load(project, engine)?;
        let scripts = hud.scripts(&ui);
        engine.user_interfaces.add(ui);
        let mut running = Running::new(engine, project, &assets, started, hud)?;
        (running.reloader, running.menus.scripts) = (reloader, scripts);
        if launch.opens_title() {
            running.show_title();
        }
        // Pictures and figures are made with the defaults.
        if let Purpose::Play = launch.purpose {
            match Settings::load(running.keeping.saves.folder()) {
                Ok(settings) => running.adopt_settings(settings),
                Err(damage) => {
                    eprintln!("{damage}.");
                    running.show_notice("Settings", &format!("{damage}."));
                }
            }
        }
        running.keeping.graphics = launch.graphics;
        running.diagnostics = Diagnostics::new(launch.invitation);
        running.probe = launch.probe.then_some(Value::Null);
        let task = match launch.purpose {
            Purpose::Play => Task::Play,
            Purpose::Screenshot(Shot { file, zoom, hides_hud }) => {
                running.camera.zoom(zoom);
                running.hides_hud = hides_hud;
                Task::Screenshot { file, settled_updates: 0 }
            }
            Purpose::Bench(plan) => Task::Bench(Bench::new(plan, &mut running.game)?.into()),
        };
        let ending = Rc::new(RefCell::new(match task {
            Task::Play => Ok(()),
            _ => Err("The window was closed before there was a result.".into()),
        }));
        engine.add_plugin(Self {
            running,
            shaders: assets.shaders,
            pass: None,
            task,
            ending: ending.clone(),
        });
        Ok(ending)
    }

    /// Readies one frame, and returns whether the task is finished.
    fn frame(&mut self, ctx: &mut PluginContext) -> Result<bool, Box<dyn Error>> {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return Ok(false) };
        let pass = match &self.pass {
            Some(pass) => pass,
            None => {
                let renderer = &mut graphics.renderer;
                let pass = Rc::new(RefCell::new(WorldPass::new(
                    renderer.graphics_server(),
                    &self.shaders,
                )?));
                renderer.add_render_pass(pass.clone());
                let mut cheapest = QualitySettings::low();
                cheapest.csm_settings.enabled = false;
                renderer.set_quality_settings(&cheapest)?;
                self.pass.insert(pass)
            }
        };
        self.running.keep_up(graphics, &pass.borrow());
        let is_still = matches!(self.task, Task::Screenshot { .. });
        self.running.frame(ctx, &mut pass.borrow_mut(), is_still)?;

        match &mut self.task {
            // By then the UI has been laid out and the player posed.
            Task::Screenshot { file, settled_updates: 3.. } => {
                let image = render::capture(ctx, self.running.set.scene)?;
                image
                    .save_with_format(&file, image::ImageFormat::Png)
                    .map_err(|error| format!("{}: cannot be written: {error}", file.display()))?;
                Ok(true)
            }
            Task::Bench(bench) => Ok(bench.frame(ctx, &mut self.running, &pass.borrow())),
            _ => Ok(self.running.has_quit),
        }
    }

    /// The engine ends its loop whatever comes of this.
    fn close(&mut self, ctx: &PluginContext) {
        if let (Some(pass), GraphicsContext::Initialized(graphics)) =
            (&self.pass, &*ctx.graphics_context)
        {
            let view = || pass.borrow().glimpse(graphics.renderer.graphics_server());
            self.running.keeping.saves.view = self.running.has_begun.then(view).flatten();
        }
        let saved = self.running.save_and_end();
        *self.ending.borrow_mut() = saved.map_err(|error| format!("Not saved. {error}.").into());
        self.task = Task::Done;
    }
}

impl Plugin for Play {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let pass = self.pass.as_ref().map(|pass| pass.borrow());
        let stage = pass.as_ref().and_then(|pass| pass.stages.get(&self.running.set.scene));
        self.running.show_ui(ctx, stage);
        if let Task::Screenshot { settled_updates, .. } = &mut self.task {
            *settled_updates += u32::from(self.running.has_begun);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        match (&self.task, event) {
            (Task::Play, Event::WindowEvent { event: WindowEvent::CloseRequested, .. }) => {
                self.close(&ctx)
            }
            (Task::Play, Event::WindowEvent { event, .. }) => self.running.handle(event),
            _ => {}
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut ctx: PluginContext) -> GameResult {
        if !matches!(self.task, Task::Done) {
            let finished = self.frame(&mut ctx);
            if !matches!(finished, Ok(false)) {
                // A fault in drawing must not cost the player their game too.
                if finished.is_err() {
                    let _ = self.running.save_and_end();
                }
                *self.ending.borrow_mut() = finished.map(drop);
                self.task = Task::Done;
                ctx.loop_controller.exit();
            }
        }
        Ok(())
    }
}

/// Moves a node at once. The engine would wait for its next fixed step, a frame behind the camera.
fn put(graph: &mut Graph, node: Handle<Node>, at: Vector3<f32>) {
    graph[node].local_transform_mut().set_position(at);
    graph.update_hierarchical_data_for_descendants(node);
}

/// Each pool's counts, by its kind.
fn pool_stats(stage: &Stage) -> Value {
    let pools = stage.streamer.pools().iter();
    pools.map(|(kind, pool)| (kind.to_string(), json!(pool.stats()))).collect()
}

/// In the last frame. The engine makes one for each command.
fn ui_draw_calls(ctx: &PluginContext) -> usize {
    ctx.user_interfaces.first().drawing_context.get_commands().len()
}
