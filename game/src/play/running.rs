//! One level being played: the simulation, and the scene and UI that follow it.

use super::{
    avatar::Avatar,
    camera::FollowCamera,
    controls::Held,
    launch::Started,
    litter::{Litter, Setting},
    put,
    reloader::Reloader,
    ui_draw_calls,
};
use crate::{
    Assets, Project,
    level::{PlayerStart, cannot_draw},
    render::{self, LAND_SQUARES, Stage, WorldPass},
    scenery::{SceneryArt, Streamer},
    ui::{Console, Desk, Hud, Point, Skin},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::{Engine, GraphicsContext},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use rummage_sim::{
    Command, Event, Simulation, TICK_SECONDS,
    content::Problem,
    world::{ChunkPos, ObjectId, Position},
};
use serde_json::Value;
use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

/// After a longer stall the game slows down rather than leaping ahead.
const LONGEST_FRAME: f32 = 0.25;
const NOTICE_SECONDS: f64 = 4.0;
/// Of those that come at once.
const MOST_NOTICES: usize = 3;
/// More chunks than the widest window shows from its middle.
const REACH: i32 = 8;

pub struct Running {
    pub game: Simulation,
    pub scene: Handle<Scene>,
    pub camera: FollowCamera,
    pub desk: Desk,
    pub console: Console,
    pub litter: Litter,
    /// Screenshots and benchmarks have none.
    pub reloader: Option<Reloader>,
    pub skin: Arc<Skin>,
    pub held: Held,
    /// In window pixels.
    pub pointer: Option<Vector2<f32>>,
    /// With `--probe`, what was last printed.
    pub probe: Option<Value>,
    /// Time stands still until the first view is complete.
    pub has_begun: bool,
    /// What the last frame spent on streaming.
    pub stream_time: Duration,
    /// The parent of all that the designer placed, which moves when the origin does.
    placed: Handle<Node>,
    containers: BTreeMap<ObjectId, Handle<Node>>,
    avatar: Avatar,
    hud: Hud,
    project: Project,
    scenery: Arc<SceneryArt>,
    /// Its text, and the simulation time at which it goes.
    notice: (String, f64),
    last_frame: Instant,
    /// Real time that has not yet become a tick.
    lag: f32,
    /// Where the player was a tick ago. The view blends from there, so it is smooth at any rate.
    previous: Position,
}

impl Running {
    pub fn new(
        engine: &mut Engine,
        project: &Project,
        assets: &Assets,
        started: Started,
        hud: Hud,
    ) -> Result<Self, Problem> {
        let Started { mut game, interpreter, opened, mut scene, containers } = started;
        game.take_events();
        let mut desk = Desk::new(assets.skin.clone());
        opened.into_iter().for_each(|container| desk.open(&game, container));
        desk.update(&game);
        let graph = &mut scene.graph;
        graph.physics.enabled.set_value_and_mark_modified(false);
        for node in graph
            .linear_iter_mut()
            .filter(|node| node.has_script::<PlayerStart>() || cannot_draw(node).is_some())
        {
            node.set_enabled(false);
        }
        let children = graph[graph.root()].children().to_vec();
        let placed = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        for child in children {
            graph.link_nodes(child, placed);
        }
        render::sideline_engine(&mut scene);
        Ok(Self {
            avatar: Avatar::new(&engine.resource_manager, project, &mut scene)?,
            scene: engine.scenes.add(scene),
            camera: FollowCamera::default(),
            desk,
            console: Console::new(interpreter),
            litter: Litter::default(),
            reloader: None,
            project: project.clone(),
            held: Held::default(),
            pointer: None,
            probe: None,
            has_begun: false,
            stream_time: Duration::ZERO,
            placed,
            containers,
            hud,
            skin: assets.skin.clone(),
            scenery: assets.scenery.clone(),
            notice: Default::default(),
            last_frame: Instant::now(),
            lag: 0.0,
            previous: game.player().position,
            game,
        })
    }

    pub fn send(&mut self, command: &Command) {
        self.send_all(std::slice::from_ref(command));
    }

    /// Sends each of `commands`, and tells the player if one is refused.
    pub fn send_all(&mut self, commands: &[Command]) {
        let refusals: Vec<_> =
            commands.iter().filter_map(|command| self.game.apply(command).err()).collect();
        self.react();
        if let Some(refusal) = refusals.first() {
            self.announce(refusal.to_string());
        }
    }

    /// Brings the UI up to date with whatever has just changed the game.
    pub fn react(&mut self) {
        let mut news = Vec::new();
        for event in self.game.take_events() {
            self.console.interpreter.follow(&event);
            news.extend(self.game.notice(&event));
            match event {
                Event::Started => {
                    self.desk = Desk::new(self.skin.clone());
                    self.litter.forget();
                    self.notice = Default::default();
                }
                Event::Opened(container) => self.desk.open(&self.game, container),
                _ => {}
            }
        }
        if !news.is_empty() {
            self.announce(news[news.len().saturating_sub(MOST_NOTICES)..].join("\n"));
        }
        self.desk.update(&self.game);
    }

    pub fn announce(&mut self, text: String) {
        self.notice = (text, self.game.seconds() + NOTICE_SECONDS);
    }

    /// The latest news, or else how the crafting is going.
    pub fn notice(&self) -> String {
        let content = self.game.content();
        match &self.game.player().job {
            _ if self.game.seconds() < self.notice.1 => self.notice.0.clone(),
            Some(job) => format!(
                "Making: {}, {}%",
                content.recipes[&job.recipe].name(content),
                100 * job.ticks_done / job.ticks
            ),
            None => String::new(),
        }
    }

    /// Goes on with changed content, if there is any. If it has problems, the game stays as it is.
    fn reload(&mut self) {
        let loaded = self.reloader.as_mut().and_then(|reloader| reloader.poll(self.game.content()));
        let (Some(loaded), data) = (loaded, self.project.data()) else { return };
        match loaded {
            Ok(Assets { content, skin, scenery, .. }) => {
                // The land in use keeps its own art, and the next new game gets this.
                (self.skin, self.scenery) = (skin, scenery);
                self.desk.reskin(self.skin.clone());
                self.game.reload(content);
                self.react();
            }
            Err(problems) => {
                eprintln!("{problems}");
                let first =
                    problems.0.iter().take(MOST_NOTICES).map(|problem| problem.seen_from(data));
                self.announce(
                    first.fold("Not reloaded".into(), |text, problem| format!("{text}\n{problem}")),
                );
            }
        }
    }

    /// Passes the time since the last frame, unless `is_still`, and readies the scene for drawing.
    pub fn frame(&mut self, ctx: &mut PluginContext, pass: &mut WorldPass, is_still: bool) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f32()
            .min(LONGEST_FRAME);
        let seconds = if self.has_begun && !is_still { elapsed } else { 0.0 };
        self.reload();
        self.lag += seconds;
        while self.lag >= TICK_SECONDS {
            self.lag -= TICK_SECONDS;
            self.previous = self.game.player().position;
            self.game.tick();
        }
        self.react();

        let player = self.game.player();
        // The origin follows the player in large steps, so that floats near them stay exact.
        let [x, z] = [player.position.chunk.x, player.position.chunk.z]
            .map(|chunk| (chunk + LAND_SQUARES / 2).div_euclid(LAND_SQUARES) * LAND_SQUARES);
        let origin = ChunkPos { x, z };
        let feet = self
            .previous
            .relative_to(origin)
            .lerp(&player.position.relative_to(origin), self.lag / TICK_SECONDS);
        let (width, height) = ctx.graphics_context.as_initialized_ref().renderer.get_frame_size();
        let feet = self.camera.follow(origin, feet, Vector2::new(width, height).cast(), seconds);

        let stage = pass.stages.entry(self.scene).or_insert_with(|| {
            Stage::new(
                Streamer::new(self.game.land().clone(), self.scenery.clone()),
                self.game.level().hour,
            )
        });
        if !Arc::ptr_eq(stage.scenery.land(), self.game.land()) {
            stage.scenery = Streamer::new(self.game.land().clone(), self.scenery.clone());
        }
        let scene = &mut ctx.scenes[self.scene];
        if stage.origin != origin {
            stage.origin = origin;
            put(&mut scene.graph, self.placed, ChunkPos::default().corner_from(origin));
        }
        self.avatar.pose(&mut scene.graph, feet, player, &self.game.content().player, seconds);

        self.desk.aim_at(self.aim());
        let pointed = self.desk.pointed_at();
        let (game, skin, project) = (&self.game, &*self.skin, &self.project);
        let setting = Setting { game, skin, project, resources: ctx.resource_manager, origin };
        self.litter.update(&setting, scene, &mut stage.sprites, pointed);
        self.litter.light(&setting, &mut scene.graph, feet);
        let container = game.placed().find(|(key, _)| Some(*key) == pointed);
        let container = container.map(|(_, container)| self.containers[&container.id]);
        stage.highlight = container.or_else(|| self.litter.node_of(pointed?)).unwrap_or_default();
        stage.seconds = self.game.seconds();
        let view = self.camera.view();
        let streaming = Instant::now();
        stage.look(&view.eye, feet, REACH);
        self.stream_time = streaming.elapsed();
        self.has_begun |= stage.scenery.is_settled() && !self.litter.awaits_models;
        // Until then the window stays dark, which is better than ground that arrives in pieces.
        ctx.scenes[self.scene].enabled.set_value_silent(self.has_begun);
        stage.pixel_view = Some(view);
    }

    pub fn show_ui(&mut self, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let (width, height) = graphics.renderer.get_frame_size();
        let scale = self.camera.ui_scale();
        self.desk.resize(Point::new(width as i32, height as i32) / scale);

        let ui = ctx.user_interfaces.first_mut();
        self.hud.show_text(ui, &self.skin, scale, self.game.goal(), &self.notice());
        let mut pictures = self.desk.paint(&self.game);
        pictures
            .extend(self.console.is_open.then(|| (Point::zeros(), self.console.paint(&self.skin))));
        self.hud.float(ui, &self.skin, scale, pictures);
        if self.probe.is_some() && self.has_begun {
            let screen = self.describe(ui_draw_calls(ctx));
            if self.probe.as_ref() != Some(&screen) {
                println!("{}", self.probe.insert(screen));
            }
        }
    }
}
