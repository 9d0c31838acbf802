//! The player's model, which stands, walks and runs as the simulation says.

use super::put;
use crate::Project;
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{UnitQuaternion, Vector3},
        futures::executor::block_on,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, animation::AnimationPlayer, graph::Graph, node::Node},
};
use rummage_sim::{
    Player,
    content::{PlayerRules, Problem},
};

const MODEL: &str = "models/player.glb";
/// The speeds, in metres a second, that the clips' strides were drawn for.
const WALK_CLIP_SPEED: f32 = 2.6;
const RUN_CLIP_SPEED: f32 = 5.5;
/// In radians a second.
const TURN_SPEED: f32 = 14.0;

pub struct Avatar {
    pub root: Handle<Node>,
    clips: Handle<AnimationPlayer>,
    yaw: f32,
}

impl Avatar {
    pub fn new(
        resources: &ResourceManager,
        project: &Project,
        scene: &mut Scene,
    ) -> Result<Self, Problem> {
        let fault = |cause: String| Problem::in_file(project.data().join(MODEL), cause);
        let model = block_on(resources.request::<Model>(project.resource(MODEL)))
            .map_err(|error| fault(format!("cannot be loaded: {error}")))?;
        let root = model.instantiate(scene);
        let clips = scene.graph.find(root, &mut |node| node.cast::<AnimationPlayer>().is_some());
        let (clips, _) =
            clips.ok_or_else(|| fault("needs clips named idle, walk and run".into()))?;
        Ok(Self { root, clips: clips.to_variant(), yaw: 0.0 })
    }

    pub fn pose(
        &mut self,
        graph: &mut Graph,
        feet: Vector3<f32>,
        player: &Player,
        rules: &PlayerRules,
        seconds: f32,
    ) {
        let (name, speed) = match player.speed {
            speed if speed < 0.2 => ("idle", 1.0),
            speed if speed <= (rules.walk_speed + rules.sprint_speed) / 2.0 => {
                ("walk", speed / WALK_CLIP_SPEED)
            }
            speed => ("run", speed / RUN_CLIP_SPEED),
        };
        for clip in graph[self.clips].animations_mut().get_value_mut_silent().iter_mut() {
            let plays = clip.name() == name;
            clip.set_enabled(plays).set_loop(true).set_speed(if seconds > 0.0 {
                speed
            } else {
                0.0
            });
        }

        let (sin, cos) = (player.facing.x.atan2(player.facing.y) - self.yaw).sin_cos();
        self.yaw += sin.atan2(cos).clamp(-TURN_SPEED * seconds, TURN_SPEED * seconds);
        let turned = UnitQuaternion::from_euler_angles(0.0, self.yaw, 0.0);
        graph[self.root].local_transform_mut().set_rotation(turned);
        put(graph, self.root, feet);
    }
}
