//! Plays the models that a designer has given the Performer script.

use crate::{
    level::Performer,
    puppet::{GAITS, IDLE, Motion, Puppet},
};
use fyrox::{
    core::algebra::{Vector2, Vector3},
    scene::graph::Graph,
};

/// How long each clip has its turn.
const TURN_SECONDS: f32 = 4.0;
/// In metres. No view reaches further.
const SEEN_FROM: f32 = 48.0;

struct Member {
    puppet: Puppet,
    clips: Vec<String>,
    radius: f32,
    /// How far round its circle it has come, in radians.
    round: f32,
    turn: Option<usize>,
}

pub struct Troupe {
    members: Vec<Member>,
    seconds: f32,
}

impl Troupe {
    pub fn gather(graph: &mut Graph) -> Self {
        let scripts = graph.linear_iter().filter_map(|node| {
            Some((
                node.children().to_vec(),
                node.try_get_script::<Performer>().filter(|it| !it.is_a_den())?.clone(),
            ))
        });
        let members = scripts.collect::<Vec<_>>().into_iter().filter_map(|(children, script)| {
            let puppet = children.into_iter().find_map(|model| Puppet::new(graph, model))?;
            let clips = script.clips.split_whitespace().map(String::from).collect();
            Some(Member { puppet, clips, radius: script.radius.max(0.5), round: 0.0, turn: None })
        });
        Self { members: members.collect(), seconds: 0.0 }
    }

    /// Poses those that are near `player`, and returns where each of them stands. `ground` gives
    /// the height of the ground near a point.
    pub fn pose(
        &mut self,
        graph: &mut Graph,
        player: Vector3<f32>,
        seconds: f32,
        ground: impl Fn(Vector3<f32>) -> f32,
    ) -> Vec<Vector3<f32>> {
        self.seconds += seconds;
        let turn = (self.seconds / TURN_SECONDS) as usize;
        let pose = |member: &mut Member| {
            let parent = &graph[graph[member.puppet.root].parent()];
            let (home, to_scene) = (parent.global_position(), parent.global_transform());
            if (home - player).norm() > SEEN_FROM + 2.0 * member.radius {
                return None;
            }
            let clip = member.clips.iter().cycle().nth(turn % member.clips.len().max(1));
            let clip = clip.map_or(IDLE, String::as_str);
            let gait = GAITS.iter().position(|gait| *gait == clip);
            if member.turn.replace(turn) != Some(turn) && gait.is_none() {
                member.puppet.perform(clip);
            }
            let speed = gait.map_or(0.0, |gait| member.puppet.speeds[gait]);
            member.round += speed * seconds / member.radius;
            let (sin, cos) = member.round.sin_cos();
            let mut feet = Vector3::new(1.0 - cos, 0.0, sin) * member.radius;
            let place = to_scene.transform_point(&feet.into()).coords;
            // One that stands on a roof or a jetty stays there.
            if (ground(home) - home.y).abs() < 0.5 {
                feet.y = (ground(place) - place.y) / to_scene[(1, 1)];
            }
            let motion = Motion { feet, facing: Vector2::new(sin, cos), speed, stance: IDLE };
            member.puppet.pose(graph, &motion, seconds);
            Some(graph[member.puppet.root].global_position())
        };
        self.members.iter_mut().filter_map(pose).collect()
    }
}
