//! The shipped human and animals, as the engine loads them and the state machine blends them.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        futures::executor::block_on,
        pool::Handle,
    },
    engine::executor::Executor,
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, node::Node},
};
use rummage::{
    Project,
    puppet::{IDLE, Motion, Puppet},
};
use rummage_sim::content::Gesture;
use strum::VariantNames;

const FRAME: f32 = 1.0 / 300.0;
const ANIMAL_CLIPS: [&str; 4] = ["eat", "sleep", "hurt", "die"];

struct Actor {
    scene: Scene,
    puppet: Puppet,
    walked: f32,
}

impl Actor {
    fn load(name: &str) -> Self {
        let project = Project::open(Some(rummage_harness::shipped_data())).unwrap();
        let mut engine = Executor::new(None);
        project.prepare(&mut engine);
        let file = project.resource(&format!("models/{name}.glb"));
        let model = block_on(engine.resource_manager.request::<Model>(file)).unwrap();
        let mut scene = Scene::new();
        let root = model.instantiate(&mut scene);
        Self { puppet: Puppet::new(&mut scene.graph, root).unwrap(), scene, walked: 0.0 }
    }

    /// Where each of the nodes whose names begin with `start` is, in each frame.
    fn go(&mut self, speed: f32, seconds: f32, start: &str) -> Vec<Vec<Vector3<f32>>> {
        let named = self.scene.graph.pair_iter().filter(|(_, node)| node.name().starts_with(start));
        let nodes: Vec<Handle<Node>> = named.map(|(handle, _)| handle).collect();
        let mut paths = vec![Vec::new(); nodes.len()];
        for _ in 0..(seconds / FRAME) as usize {
            self.walked += speed * FRAME;
            let motion = Motion {
                feet: Vector3::z() * self.walked,
                facing: Vector2::y(),
                speed,
                stance: IDLE,
            };
            self.puppet.pose(&mut self.scene.graph, &motion, FRAME);
            for (node, path) in nodes.iter().zip(&mut paths) {
                path.push(self.scene.graph[*node].global_position());
            }
        }
        paths
    }
}

// One test, since opening a project moves the whole process's working directory.
#[test]
fn every_model_has_its_clips_blends_between_them_and_plants_its_feet() {
    let wolf = [&ANIMAL_CLIPS[..], &["attack", "howl"]].concat();
    let cast = [
        ("player", Gesture::VARIANTS),
        ("wolf", &wolf),
        ("deer", &ANIMAL_CLIPS),
        ("hare", &ANIMAL_CLIPS),
    ];
    for (name, clips) in cast {
        let mut actor = Actor::load(name);
        let [walk, run] = actor.puppet.speeds;
        for (speed, gait) in
            [(walk * 0.6, "walk"), (walk, "walk"), (run, "run"), (run * 1.3, "run")]
        {
            actor.go(speed, 0.5, "");
            assert_eq!(actor.puppet.playing(), gait);
            let feet = actor.go(speed, 2.0, "foot_");
            assert!(feet.len() >= 2);
            for path in feet {
                // A foot bobs a little between keys, so its lowest point is no measure of the ground.
                let mut heights: Vec<_> = path.iter().map(|at| at.y).collect();
                heights.sort_by(f32::total_cmp);
                let ground = heights[heights.len() / 12] + 0.005;
                let steps = path.split(|at| at.y > ground).filter(|planted| planted.len() > 2);
                let slides =
                    steps.map(|planted| (planted[planted.len() - 1] - planted[0]).xz().norm());
                let slide = slides.reduce(f32::max).expect("each foot is planted");
                // One pixel, at the usual zoom.
                assert!(slide < 0.05, "a foot of the {name} slides {slide} m at {speed} m/s");
            }
        }

        for clip in clips {
            actor.go(walk, 0.3, "");
            let idle = actor.go(0.0, 0.5, "");
            actor.puppet.perform(clip);
            let paths = actor.go(0.0, 0.4, "");
            assert_eq!(actor.puppet.playing(), *clip, "{name}");
            let moved = |frame: usize| {
                let gaps = idle
                    .iter()
                    .zip(&paths)
                    .map(|(was, path)| (was[was.len() - 1] - path[frame]).norm());
                gaps.fold(0.0, f32::max)
            };
            let furthest = (0..paths[0].len()).map(moved).fold(0.0, f32::max);
            assert!(furthest > 0.03 && moved(1) < furthest / 3.0, "the {name} jumps into {clip}");
            actor.go(0.0, 3.0, "");
            let lasts = ["sleep", "die", "rummage"].contains(clip);
            assert_eq!(actor.puppet.playing(), if lasts { clip } else { IDLE }, "{name}");
        }
    }
}
