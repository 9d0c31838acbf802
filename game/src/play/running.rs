//! One game being played: the simulation, and the scene and UI that follow it.

use super::{
    camera::FollowCamera,
    controls::Held,
    diagnostics::Diagnostics,
    keeping::Keeping,
    launch::Started,
    map::Map,
    menu::Menus,
    news::{MOST_LINES, News},
    overlay::Blow,
    put,
    reloader::Reloader,
    set::Set,
};
use crate::{
    Assets, Project,
    level::{Loader, level_file},
    monitor::Timing,
    render::{LAND_SQUARES, Workshop, WorldPass},
    scenery::Litter,
    sound::Cue,
    stream::{Holder, Subject},
    ui::{Area, Console, Desk, Hud, Skin},
};
use fyrox::{core::algebra::Vector2, engine::Engine, plugin::PluginContext};
use rummage_sim::{
    Command, Event, Simulation, TICK_SECONDS,
    content::{Problem, RecipeId},
    save::Graphics,
    world::{Cabin, ChunkPos, LevelId, Position},
};
use serde_json::Value;
use std::{
    collections::BTreeSet,
    error::Error,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

/// After a longer stall the game slows down rather than leaping ahead.
const LONGEST_FRAME: f32 = 0.25;
const NOTICE_SECONDS: f64 = 4.0;
const NEWS_SECONDS: f64 = 9.0;
/// How many times faster time passes in bed, and how long a frame may spend on that.
const SLEEPING: f32 = 75.0;
const LONGEST_DREAM: Duration = Duration::from_millis(30);
/// How long the player is seen to fall before they are told of it, in seconds.
const FALLING: f64 = 2.0;
/// In metres. No tick moves the player so far.
const JUMP: f32 = 4.0;

pub struct Running {
    pub game: Simulation,
    pub set: Set,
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
    pub map: Map,
    /// The recipe for which a place is being chosen.
    pub placing: Option<RecipeId>,
    /// Where the HUD has it.
    pub hotbar: Option<Area>,
    /// The nearest landmark that has not been seen, and the chunk from which that was worked out.
    pub unseen: (Option<ChunkPos>, Option<Position>),
    /// Real seconds of play, by which things are shown for long enough even in bed.
    pub clock: f64,
    pub news: News,
    pub blows: Vec<Blow>,
    /// When by that clock the player was first seen dead.
    died: Option<f64>,
    /// What is to be heard in the next frame, each once however often it was asked for.
    pub cues: BTreeSet<Cue>,
    /// The game's whole seconds at the last frame.
    pub heard_second: u64,
    pub hud: Hud,
    pub assets: Assets,
    pub project: Project,
    loader: Loader,
    /// The scene of the level in which a game begins.
    first_file: PathBuf,
    /// Its text, and the time by the clock at which it goes.
    notice: (String, f64),
    last_frame: Instant,
    /// The wind blows behind the title screen, though no time passes there.
    title_seconds: f64,
    /// Real time that has not yet become a tick.
    pub lag: f32,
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
        let Started { mut game, interpreter, opened, scene, file, saves, seed } = started;
        let scripted = game.take_events();
        let mut desk = Desk::new(assets.skin.clone());
        opened.into_iter().for_each(|container| desk.open(&game, container));
        desk.update(&game);
        let (resources, first) = (engine.resource_manager.clone(), (LevelId::default(), scene));
        let mut running = Self {
            set: Set::new(first, &mut engine.scenes, &resources, project, game.content())?,
            cues: BTreeSet::new(),
            heard_second: 0,
            map: Map::default(),
            placing: None,
            hotbar: None,
            unseen: (None, None),
            clock: 0.0,
            news: News::default(),
            blows: Vec::new(),
            died: None,
            loader: Loader::of(engine),
            first_file: file,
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
        let mut notices = Vec::new();
        for event in self.game.take_events() {
            self.console.interpreter.follow(&event);
            self.act_out(&event);
            match (&event, self.game.notice(&event)) {
                (Event::Achieved(_) | Event::Warned(_), Some(line)) => {
                    self.news.add(line, self.clock, NEWS_SECONDS)
                }
                (Event::Died(_) | Event::Won, _) => {}
                (_, line) => notices.extend(line),
            }
            match event {
                Event::Started => {
                    (self.notice, self.news, self.keeping.trouble) = Default::default();
                    self.arrive();
                }
                Event::Travelled | Event::Revived => self.arrive(),
                Event::Opened(container) => self.desk.open(&self.game, container),
                Event::FellAsleep | Event::Woke => {
                    (self.desk, self.placing) = (Desk::new(self.skin.clone()), None);
                    self.keeping.is_wanted = true;
                }
                Event::Died(_) => {
                    (self.desk, self.placing, self.map) =
                        (Desk::new(self.skin.clone()), None, Map::default())
                }
                Event::Won => self.show_ending(),
                _ => {}
            }
        }
        if !notices.is_empty() {
            self.announce(notices[notices.len().saturating_sub(MOST_LINES)..].join("\n"));
        }
        self.desk.update(&self.game);
    }

    /// Forgets all that was shown of where the player was.
    fn arrive(&mut self) {
        self.desk = Desk::new(self.skin.clone());
        (self.litter, self.has_begun, self.map, self.placing, self.unseen) = Default::default();
        // A game that was saved in mid-stride must not walk on by itself.
        self.steer();
    }

    /// Swaps the scene if the player is in another level.
    fn follow_level(
        &mut self,
        ctx: &mut PluginContext,
        pass: &mut WorldPass,
    ) -> Result<(), Problem> {
        let level = self.game.level();
        if level.id != self.set.level {
            let named = level_file(self.project.data(), &level.name)
                .filter(|_| level.id != LevelId::default());
            let (scene, _) = self.loader.load(named.as_ref().unwrap_or(&self.first_file))?;
            let set = Set::new(
                (level.id, scene),
                ctx.scenes,
                ctx.resource_manager,
                &self.project,
                self.game.content(),
            )?;
            let former = std::mem::replace(&mut self.set, set).scene;
            ctx.scenes.remove(former);
            pass.stages.remove(&former);
        }
        Ok(())
    }

    fn pass_time(&mut self, seconds: f32) {
        let (start, was_asleep) = (Instant::now(), self.game.player().is_asleep);
        self.clock += f64::from(seconds);
        self.lag += seconds * if was_asleep { SLEEPING } else { 1.0 };
        while self.lag >= TICK_SECONDS {
            self.lag -= TICK_SECONDS;
            self.previous = self.game.player().position;
            self.game.tick();
            if was_asleep && (!self.game.player().is_asleep || start.elapsed() > LONGEST_DREAM) {
                self.lag = 0.0;
            }
        }
        self.react();
        let death = self.game.player().death.clone();
        self.died = death.as_ref().map(|_| self.died.unwrap_or(self.clock));
        if let Some(cause) = death.filter(|_| {
            !self.menus.is_open() && self.died.is_some_and(|then| self.clock - then > FALLING)
        }) {
            self.show_death(&cause);
        }
        let here = self.game.player().position.chunk;
        if self.game.has_bearings() && self.unseen.0 != Some(here) {
            self.unseen = (Some(here), self.game.next_landmark());
        }
    }

    pub fn announce(&mut self, text: String) {
        self.notice = (text, self.clock + NOTICE_SECONDS);
    }

    /// The latest news, or else how the work is going, or why the game is not being saved.
    pub fn notice(&self) -> String {
        match self.game.job_in_hand().zip(self.game.player().job.as_ref()) {
            _ if self.clock < self.notice.1 => self.notice.0.clone(),
            Some(((words, _), job)) => format!("{words}, {}%", 100 * job.ticks_done / job.ticks),
            None if self.game.player().is_asleep => "Asleep. Walk to get up".into(),
            None => self.keeping.trouble.clone().unwrap_or_default(),
        }
    }

    /// Passes the time since the last frame, unless `is_still`, and readies the scene for drawing.
    pub fn frame(
        &mut self,
        ctx: &mut PluginContext,
        pass: &mut WorldPass,
        is_still: bool,
    ) -> Result<(), Box<dyn Error>> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f32()
            .min(LONGEST_FRAME);
        let seconds = if self.has_begun && !is_still { elapsed } else { 0.0 };
        self.reload();
        let stage = pass.stages.entry(self.set.scene).or_default();
        if let Some(command) = self.diagnostics.obey(stage, &self.game) {
            self.send(&command);
        }
        let has_jumped = self.previous.to(&self.game.player().position).norm() > JUMP;
        if has_jumped {
            self.previous = self.game.player().position;
        }
        self.title_seconds += if self.menus.is_at_title() { seconds.into() } else { 0.0 };
        self.pass_time(if self.menus.is_open() { 0.0 } else { seconds });
        self.follow_level(ctx, pass)?;
        let stage = pass.stages.entry(self.set.scene).or_default();
        if !self.has_begun {
            self.previous = self.game.player().position;
        }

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
        let scene = &mut ctx.scenes[self.set.scene];
        if std::mem::replace(&mut self.set.origin, origin) != origin {
            put(&mut scene.graph, self.set.placed, ChunkPos::default().corner_from(origin));
        }
        stage.graphics = self.keeping.graphics.unwrap_or(self.keeping.settings.graphics);
        self.camera.largest_ui = self.keeping.settings.ui_scale.into();
        self.camera.is_sharp = stage.graphics == Graphics::Sharp;
        let feet = self.camera.follow(origin, feet, Vector2::new(width, height).cast(), seconds);
        let seconds = if self.menus.is_open() && !self.menus.is_at_title() { 0.0 } else { seconds };
        (stage.hour, stage.weather) = (self.game.hour(), self.game.weather());
        stage.seconds = self.game.seconds() + self.title_seconds;
        self.pose_and_play(scene, stage, feet, [seconds, elapsed]);

        (stage.player, stage.pixel_view) = (self.set.avatar.puppet.root, Some(self.camera.view()));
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
        stage.pointed =
            self.desk.pointed_at().filter(|_| !self.menus.is_open() && self.placing.is_none());
        let container = self.game.placed().find(|(key, _)| Some(*key) == stage.pointed);
        stage.container = container.map(|(_, container)| container.position.relative_to(origin));

        self.has_begun &= !has_jumped || stage.streamer.gaps.holes() == 0;
        self.has_begun |= stage.is_settled();
        // Until then the window stays dark, which is better than ground that arrives in pieces.
        ctx.scenes[self.set.scene].enabled.set_value_silent(self.has_begun);
        let timing = Timing {
            streaming: self.stream_time,
            draw_calls: renderer.get_statistics().geometry.draw_calls,
            is_arriving: !self.has_begun,
            ..Timing::default()
        };
        self.diagnostics.observe(stage, &self.game, timing);
        Ok(())
    }
}
