//! One level being played: the simulation, and the scene and UI that follow it.

use super::{avatar::Avatar, camera::FollowCamera, controls::Held, launch::Started, probe::Probe};
use crate::{
    Assets, Project,
    level::{PlayerStart, cannot_draw},
    render::{self, LAND_SQUARES, Stage, WorldPass},
    scenery::{SceneryArt, Streamer},
    ui::{Desk, Hud, Point, Skin},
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
    content::{DeviceState, Problem},
    items::ItemKey,
    world::{ChunkPos, ObjectId, Position},
};
use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

/// After a longer stall the game slows down rather than leaping ahead.
const LONGEST_FRAME: f32 = 0.25;
const NOTICE_SECONDS: f64 = 4.0;
/// More chunks than the widest window shows from its middle.
const REACH: i32 = 8;

pub struct Running {
    pub game: Simulation,
    pub scene: Handle<Scene>,
    pub camera: FollowCamera,
    pub desk: Desk,
    pub held: Held,
    /// In window pixels.
    pub pointer: Option<Vector2<f32>>,
    pub probe: Option<Probe>,
    /// Time stands still until the first view is complete.
    pub has_begun: bool,
    /// What the last frame spent on streaming.
    pub stream_time: Duration,
    /// The parent of all that the designer placed, which moves when the origin does.
    placed: Handle<Node>,
    containers: BTreeMap<ObjectId, Handle<Node>>,
    avatar: Avatar,
    hud: Hud,
    skin: Arc<Skin>,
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
        let Started { game, mut scene, containers } = started;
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
            desk: Desk::new(assets.skin.clone()),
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

    /// Sends `command`, and tells the player if it is refused.
    pub fn send(&mut self, command: &Command) {
        if let Err(refusal) = self.game.apply(command) {
            self.announce(refusal.to_string());
        }
        self.react();
    }

    fn react(&mut self) {
        for event in self.game.take_events() {
            match event {
                Event::Opened(container) => self.desk.open(&self.game, container),
                Event::Blocked => self.announce("Something is in the way".into()),
                Event::DeviceChanged { device, state } => {
                    let news = match state {
                        DeviceState::Broken => "is broken",
                        DeviceState::Working => "works, but has no power",
                        DeviceState::Powered => "lights up",
                    };
                    self.announce(format!("{} {news}", self.game.items().def(device).name));
                }
                Event::Spawned(_) => {}
            }
        }
    }

    fn announce(&mut self, text: String) {
        self.notice = (text, self.game.seconds() + NOTICE_SECONDS);
    }

    /// The container in the world that the pointer is on.
    pub fn pointed_at(&self) -> Option<ItemKey> {
        let pointer = self.pointer.filter(|_| !self.desk.has_pointer(&self.game))?;
        let hits = self.game.placed().filter_map(|(key, container)| {
            Some((self.camera.depth_of_hit(pointer, &container.bounds)?, key))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, key)| key)
    }

    /// Passes the time since the last frame, unless `is_still`, and readies the scene for drawing.
    pub fn frame(&mut self, ctx: &mut PluginContext, pass: &mut WorldPass, is_still: bool) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f32()
            .min(LONGEST_FRAME);
        let seconds = if self.has_begun && !is_still { elapsed } else { 0.0 };
        self.lag += seconds;
        while self.lag >= TICK_SECONDS {
            self.lag -= TICK_SECONDS;
            self.previous = self.game.player().position;
            self.game.tick();
            self.react();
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
        let (width, height) = ctx.graphics_context.as_initialized_ref().renderer.get_frame_size();
        let feet = self.camera.follow(origin, feet, Vector2::new(width, height).cast(), seconds);

        let stage = pass.stages.entry(self.scene).or_insert_with(|| {
            Stage::new(
                Streamer::new(self.game.land().clone(), self.scenery.clone()),
                self.game.level().hour,
            )
        });
        let graph = &mut ctx.scenes[self.scene].graph;
        if stage.origin != origin {
            stage.origin = origin;
            graph[self.placed]
                .local_transform_mut()
                .set_position(ChunkPos::default().corner_from(origin));
            graph.update_hierarchical_data_for_descendants(self.placed);
        }
        self.avatar.pose(graph, feet, player, &self.game.content().player, seconds);

        let pointed = self.pointed_at();
        let container = self.game.placed().find(|(key, _)| Some(*key) == pointed);
        stage.highlight =
            container.map_or(Handle::NONE, |(_, container)| self.containers[&container.id]);
        stage.seconds = self.game.seconds();
        let view = self.camera.view();
        let streaming = Instant::now();
        stage.look(&view.eye, feet, REACH);
        self.stream_time = streaming.elapsed();
        self.has_begun |= stage.scenery.is_settled();
        // Until then the window stays dark, which is better than ground that arrives in pieces.
        ctx.scenes[self.scene].enabled.set_value_silent(self.has_begun);
        stage.pixel_view = Some(view);
    }

    pub fn show_ui(&mut self, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let (width, height) = graphics.renderer.get_frame_size();
        let scale = self.camera.ui_scale();
        self.desk.update(&self.game, Point::new(width as i32, height as i32) / scale);

        let notice = if self.game.seconds() < self.notice.1 { self.notice.0.as_str() } else { "" };
        let pointed = self.pointed_at();
        let ui = ctx.user_interfaces.first_mut();
        self.hud.show_text(ui, &self.skin, scale, self.game.goal(), notice);
        self.hud.float(ui, &self.skin, scale, self.desk.paint(&self.game, pointed));
        if let Some(probe) = self.probe.as_mut().filter(|_| self.has_begun) {
            probe.report(&self.game, &self.desk, &self.camera, &self.skin, pointed, notice);
        }
    }
}
