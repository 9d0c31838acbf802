//! A game, a camera and a streamer, stepped by hand.

use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rummage::{Assets, play::FollowCamera, render::Sun, stream::*};
use rummage_harness::{Sandbox, poll, shipped_data};
use rummage_sim::{Simulation, content::Library, save::Saves, script::Interpreter, world::*};

/// When shadows are longest.
const DAWN: f32 = 5.0;

pub struct Rig {
    pub game: Simulation,
    pub assets: Assets,
    pub streamer: Streamer,
    pub camera: FollowCamera,
    pub window: Vector2<i32>,
    /// What the camera follows. It flies, so that no lake or cliff limits a test.
    pub feet: Position,
    pub reach: Option<i32>,
}

/// Each landmark is as large as one may be.
fn level(assets: &Assets) -> LevelData {
    let blueprints = assets.content.landmarks.iter().map(|(id, def)| {
        let (containers, obstacles, pads) = Default::default();
        let bounds = AxisAlignedBoundingBox::from_radius(MAX_LANDMARK_REACH);
        (
            id.clone(),
            Blueprint {
                prefab: def.prefab.clone(),
                containers,
                obstacles,
                pads,
                dens: Vec::new(),
                cabins: Vec::new(),
                bounds,
            },
        )
    });
    LevelData {
        seed: 1,
        blueprints: Blueprints::from_iter(blueprints).into(),
        ..Default::default()
    }
}

impl Rig {
    pub fn new() -> Self {
        let assets = Assets::build(&Library::read(&shipped_data()).unwrap(), None).unwrap();
        let (game, _) = Simulation::start(assets.content.clone(), level(&assets));
        let (window, feet) = (Vector2::new(1280, 720), game.player().position);
        Self {
            game,
            assets,
            streamer: Streamer::default(),
            camera: FollowCamera::default(),
            window,
            feet,
            reach: None,
        }
    }

    /// Gives one field of `streaming.toml` another value.
    pub fn set(&mut self, field: &str, value: usize) {
        let sandbox = Sandbox::copy_of_shipped_data();
        sandbox.edit(
            "content/streaming.toml",
            &format!("\n{field} = "),
            &format!("\n{field} = {value} # "),
        );
        self.assets = Assets::build(&Library::read(&sandbox.data()).unwrap(), None).unwrap();
    }

    pub fn run(&mut self, script: &str) {
        let mut interpreter = Interpreter::new(&self.game);
        for line in script.split(';') {
            assert_eq!(
                interpreter
                    .run(&mut self.game, &mut Saves::in_folder(Default::default()), line)
                    .unwrap()
                    .unwrap()["ok"],
                true,
                "{line}"
            );
        }
        self.feet = self.game.player().position;
    }

    pub fn fly(&mut self, x: f32, z: f32) {
        self.feet = self.feet.moved(Vector3::new(x, 0.0, z));
        let (height, _) = self.game.land().chunk(self.feet.chunk).ground_at(self.feet.offset.xz());
        self.feet.offset.y = height;
    }

    pub fn frame(&mut self) {
        // Long enough to finish any turn.
        self.camera.follow(self.feet.chunk, self.feet.offset, self.window, 10.0);
        let mut vision = Vision { shadow: Sun::at(DAWN).shadow(), ..self.camera.vision() };
        vision.reach = self.reach.unwrap_or(vision.reach);
        self.streamer.update(&vision, &Subject { game: &self.game, assets: &self.assets });
    }

    pub fn settle(&mut self) {
        poll(|| {
            self.frame();
            self.streamer.is_settled().then_some(())
        })
        .unwrap();
    }

    pub fn stats(&self, kind: &Kind) -> Stats {
        self.streamer.pools()[kind].stats()
    }

    pub fn holds(&self, kind: &Kind, at: ChunkPos) -> bool {
        self.streamer.pools()[kind].get(Holder::Chunk(at)).is_some()
    }

    pub fn sentences(&self) -> Vec<String> {
        self.streamer.journal.records().map(|record| record.happening.to_string()).collect()
    }

    pub fn chunks_that_were(&self, is_step: impl Fn(ChunkStep) -> bool) -> Vec<ChunkPos> {
        let steps = self.streamer.journal.records().filter_map(|record| match record.happening {
            Happening::Chunk(at, step) if is_step(step) => Some(at),
            _ => None,
        });
        steps.collect()
    }

    /// Asks the land and the camera, and not the streamer, what is on the screen.
    #[track_caller]
    pub fn assert_whole(&self) {
        let (land, origin) = (self.game.land(), self.feet.chunk);
        let is_shown = |point| {
            let pixel = self.camera.project(point);
            pixel >= Vector2::zeros() && pixel <= self.window.cast()
        };
        for at in origin.around(3) {
            let (chunk, corner) = (land.chunk(at), at.corner_from(origin));
            let mut ground = chunk
                .points
                .iter()
                .step_by(4)
                .map(|point| Vector3::new(point.x, afloat(point.y, chunk.water), point.z));
            assert!(
                self.holds(&Kind::Ground, at) || !ground.any(|point| is_shown(corner + point)),
                "no ground in {at:?}"
            );
            let pines = chunk.props.iter().filter(|prop| prop.kind.as_ref() == "pine");
            let top = Vector3::y() * 5.5;
            let shadow = (Sun::at(DAWN).shadow() * top.y).insert_row(1, 0.0);
            let mut seen = pines.flat_map(|pine| {
                [Vector3::zeros(), top, shadow].map(|part| corner + pine.offset + part)
            });
            assert!(self.holds(&Kind::Scenery, at) || !seen.any(is_shown), "no trees in {at:?}");
        }
        assert_eq!((self.streamer.gaps.holes(), self.streamer.pop_outs), (0, 0));
    }
}
