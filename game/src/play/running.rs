//! One level being played: the simulation, and the scene and UI that follow it.

use super::{
    avatar::Avatar, camera::FollowCamera, controls::Held, diagnostics::Diagnostics,
    keeping::Keeping, launch::Started, menu::Menus, put, reloader::Reloader, troupe::Troupe,
    ui_draw_calls,
};
use crate::{
    Assets, Project,
    level::hide_what_is_not_drawn,
    monitor::Timing,
    render::{self, LAND_SQUARES, Stage, Workshop, WorldPass},
    scenery::Litter,
    sound::{Cue, Speakers},
    stream::{Holder, Subject},
    ui::{Console, Desk, Hud, Picture, Point, Skin},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::{Engine, GraphicsContext},
    graph::SceneGraph,
    graphics::error::FrameworkError,
    plugin::PluginContext,
    scene::{Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use rummage_sim::{
    Command, Event, Simulation, TICK_SECONDS,
    content::Problem,
    save::Graphics,
    world::{Cabin, ChunkPos, Position},
};
use serde_json::Value;
use std::{
    collections::BTreeSet,
    sync::Arc,
    time::{Duration, Instant},
};

/// After a longer stall the game slows down rather than leaping ahead.
const LONGEST_FRAME: f32 = 0.25;
const NOTICE_SECONDS: f64 = 4.0;
/// Of those that come at once.
const MOST_NOTICES: usize = 3;
/// In metres. No tick moves the player so far.
const JUMP: f32 = 4.0;
/// How far F3's card lies from the window's corner, in UI pixels.
const CARD_INSET: i32 = 4;

pub struct Running {
    pub game: Simulation,
    pub scene: Handle<Scene>,
    pub camera: FollowCamera,
    pub desk: Desk,
    pub console: Console,
    pub menus: Menus,
    pub keeping: Keeping,
    /// The seed of a new game.
    pub first_seed: u64,
    pub has_quit: bool,
    pub hides_hud: bool,
    pub diagnostics: Diagnostics,
    /// What lay in each chunk in vision in the last frame, and what of it showed as a model.
    pub litter: Vec<(ChunkPos, Arc<Litter>)>,
    pub modelled: Vec<Holder>,
    /// The cabins that had their roofs on then.
    pub covered: Vec<Cabin>,
    /// Screenshots and benchmarks have none.
    pub reloader: Option<Reloader>,
    pub skin: Arc<Skin>,
    pub held: Held,
    /// In window pixels.
    pub pointer: Option<Vector2<f32>>,
    /// With `--probe`, what was last printed.
    pub probe: Option<Value>,
    /// Time stands still until the view is complete, at the start and after a jump.
    pub has_begun: bool,
    /// What the last frame spent on streaming.
    pub stream_time: Duration,
    pub avatar: Avatar,
    pub troupe: Troupe,
    pub speakers: Speakers,
    /// What is to be heard in the next frame, each once however often it was asked for.
    pub cues: BTreeSet<Cue>,
    /// The game's whole seconds at the last frame.
    pub heard_second: u64,
    /// The parent of all that the designer placed, which moves when the origin does.
    placed: Handle<Node>,
    hud: Hud,
    project: Project,
    assets: Assets,
    /// Its text, and the simulation time at which it goes.
    notice: (String, f64),
    last_frame: Instant,
    /// The wind blows behind the title screen, though no time passes there.
    title_seconds: f64,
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
        let Started { mut game, interpreter, opened, mut scene, saves, seed } = started;
        let scripted = game.take_events();
        let mut desk = Desk::new(assets.skin.clone());
        opened.into_iter().for_each(|container| desk.open(&game, container));
        desk.update(&game);
        let graph = &mut scene.graph;
        graph.physics.enabled.set_value_and_mark_modified(false);
        hide_what_is_not_drawn(graph);
        let children = graph[graph.root()].children().to_vec();
        let placed = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        for child in children {
            graph.link_nodes(child, placed);
        }
        render::sideline_engine(&mut scene);
        let mut running = Self {
            troupe: Troupe::gather(&mut scene.graph),
            speakers: Speakers::new(
                &mut scene.graph,
                &engine.resource_manager,
                project,
                game.content(),
            ),
            cues: BTreeSet::new(),
            heard_second: 0,
            avatar: Avatar::new(&engine.resource_manager, project, &mut scene)?,
            scene: engine.scenes.add(scene),
            camera: FollowCamera::default(),
            desk,
            console: Console::new(interpreter),
            menus: Menus::default(),
            keeping: Keeping::new(saves),
            first_seed: seed,
            has_quit: false,
            hides_hud: false,
            diagnostics: Diagnostics::default(),
            litter: Vec::new(),
            modelled: Vec::new(),
            covered: Vec::new(),
            reloader: None,
            project: project.clone(),
            held: Held::default(),
            pointer: None,
            probe: None,
            has_begun: false,
            stream_time: Duration::ZERO,
            placed,
            hud,
            skin: assets.skin.clone(),
            assets: assets.clone(),
            notice: Default::default(),
            last_frame: Instant::now(),
            title_seconds: 0.0,
            lag: 0.0,
            previous: game.player().position,
            game,
        };
        scripted.iter().for_each(|event| running.act_out(event));
        running.cues.clear();
        running.steer();
        Ok(running)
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
            self.act_out(&event);
            news.extend(self.game.notice(&event));
            match event {
                Event::Started => {
                    self.desk = Desk::new(self.skin.clone());
                    (self.litter, self.has_begun) = (Vec::new(), false);
                    (self.notice, self.keeping.trouble) = Default::default();
                    // A game that was saved in mid-stride must not walk on by itself.
                    self.steer();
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

    /// The latest news, or else how the crafting is going, or why the game is not being saved.
    pub fn notice(&self) -> String {
        let content = self.game.content();
        match &self.game.player().job {
            _ if self.game.seconds() < self.notice.1 => self.notice.0.clone(),
            Some(job) => format!(
                "Making: {}, {}%",
                content.recipes[&job.recipe].name(content),
                100 * job.ticks_done / job.ticks
            ),
            None => self.keeping.trouble.clone().unwrap_or_default(),
        }
    }

    /// Goes on with changed content, if there is any. If it has problems, the game stays as it is.
    fn reload(&mut self) {
        let loaded = self.reloader.as_mut().and_then(|reloader| reloader.poll(self.game.content()));
        let (Some(loaded), data) = (loaded, self.project.data()) else { return };
        match loaded {
            Ok(assets) => {
                (self.skin, self.assets) = (assets.skin.clone(), assets);
                self.desk.reskin(self.skin.clone());
                self.game.reload(self.assets.content.clone());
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
    pub fn frame(
        &mut self,
        ctx: &mut PluginContext,
        pass: &mut WorldPass,
        is_still: bool,
    ) -> Result<(), FrameworkError> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f32()
            .min(LONGEST_FRAME);
        let seconds = if self.has_begun && !is_still { elapsed } else { 0.0 };
        self.reload();
        let stage = pass.stages.entry(self.scene).or_default();
        if let Some(command) = self.diagnostics.obey(stage, &self.game) {
            self.send(&command);
        }
        let has_jumped = self.previous.to(&self.game.player().position).norm() > JUMP;
        if has_jumped || !self.has_begun {
            self.previous = self.game.player().position;
        }
        self.lag += if self.menus.is_open() { 0.0 } else { seconds };
        self.title_seconds += if self.menus.is_at_title() { seconds.into() } else { 0.0 };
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
        let renderer = &ctx.graphics_context.as_initialized_ref().renderer;
        let (width, height) = renderer.get_frame_size();
        let scene = &mut ctx.scenes[self.scene];
        if self.camera.origin() != origin {
            put(&mut scene.graph, self.placed, ChunkPos::default().corner_from(origin));
        }
        stage.graphics = self.keeping.graphics.unwrap_or(self.keeping.settings.graphics);
        self.camera.is_sharp = stage.graphics == Graphics::Sharp;
        let feet = self.camera.follow(origin, feet, Vector2::new(width, height).cast(), seconds);
        let seconds = if self.menus.is_open() && !self.menus.is_at_title() { 0.0 } else { seconds };
        (stage.hour, stage.weather) = (self.game.hour(), self.game.weather());
        stage.seconds = self.game.seconds() + self.title_seconds;
        self.pose_and_play(scene, stage, feet, [seconds, elapsed]);

        (stage.player, stage.pixel_view) = (self.avatar.puppet.root, Some(self.camera.view()));
        let subject = Subject { game: &self.game, assets: &self.assets };
        let (server, resources) = (renderer.graphics_server(), ctx.resource_manager);
        let streaming = Instant::now();
        stage.look(
            self.camera.vision(),
            &subject,
            &Workshop { server, resources, project: &self.project },
        )?;
        self.stream_time = streaming.elapsed();

        let in_vision = stage.streamer.chunks().iter().filter(|(_, chunk)| chunk.is_in_vision);
        self.litter =
            in_vision.filter_map(|(at, chunk)| Some((*at, chunk.litter.clone()?))).collect();
        self.modelled = stage.figures().map(|(holder, ..)| holder).collect();
        self.covered = stage.cabins.covered().cloned().collect();
        self.desk.aim_at(self.aim());
        stage.pointed = self.desk.pointed_at().filter(|_| !self.menus.is_open());
        let container = self.game.placed().find(|(key, _)| Some(*key) == stage.pointed);
        stage.container = container.map(|(_, container)| container.position.relative_to(origin));

        self.has_begun &= !has_jumped || stage.streamer.gaps.holes() == 0;
        self.has_begun |= stage.is_settled();
        // Until then the window stays dark, which is better than ground that arrives in pieces.
        ctx.scenes[self.scene].enabled.set_value_silent(self.has_begun);
        let timing = Timing {
            streaming: self.stream_time,
            draw_calls: renderer.get_statistics().geometry.draw_calls,
            is_arriving: !self.has_begun,
            ..Timing::default()
        };
        self.diagnostics.observe(stage, &self.game, timing);
        Ok(())
    }

    pub fn show_ui(&mut self, ctx: &mut PluginContext, stage: Option<&Stage>) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let (width, height) = graphics.renderer.get_frame_size();
        let scale = self.camera.ui_scale();
        let screen = Point::new(width as i32, height as i32) / scale;
        self.desk.resize(screen);
        self.menus.screen = screen;

        let ui = ctx.user_interfaces.first_mut();
        let pictures = if self.menus.is_open() {
            self.hud.hide_text(ui, &self.skin);
            self.menus.paint(&self.skin)
        } else if self.hides_hud {
            self.hud.hide_text(ui, &self.skin);
            self.paint_windows(screen)
        } else {
            self.hud.show_text(ui, &self.skin, scale, self.game.goal(), &self.notice());
            self.paint_windows(screen)
        };
        self.hud.float(ui, &self.skin, scale, pictures);
        if let Some(stage) = stage.filter(|_| self.probe.is_some() && self.has_begun) {
            let screen = self.describe(stage, ui_draw_calls(ctx));
            if self.probe.as_ref() != Some(&screen) {
                println!("{}", self.probe.insert(screen));
            }
        }
    }

    fn paint_windows(&mut self, screen: Point) -> Vec<(Point, Picture)> {
        let card = self.diagnostics.card(&self.skin).map(|card| card.paint(&self.skin));
        let mut pictures = self.desk.paint(&self.game);
        pictures.extend(
            card.map(|card| (Point::new(CARD_INSET, screen.y - card.size.y - CARD_INSET), card)),
        );
        pictures
            .extend(self.console.is_open.then(|| (Point::zeros(), self.console.paint(&self.skin))));
        pictures
    }
}
