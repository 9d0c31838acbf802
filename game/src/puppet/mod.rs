//! Moves a skinned model, human or animal, by blending its clips in Fyrox's state machine.
//!
//! The machine is stepped here and not by the engine, so that it keeps the game's time: it stops
//! in a pause, and the feet move in the same frame as the body.

mod stride;

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        animation::{absm::prelude::*, prelude::*},
        graph::Graph,
        node::Node,
    },
};

pub const IDLE: &str = "idle";
pub const GAITS: [&str; 2] = ["walk", "run"];
/// These play once, and all others loop. The last stays at its end.
const ONCE: [&str; 6] = ["chop", "attack", "eat", "hurt", "howl", "die"];
/// In metres a second: slower than this is standing, and a gait with no `foot_` bones has these.
const STANDING: f32 = 0.2;
const USUAL_SPEEDS: [f32; 2] = [2.6, 5.5];
const BLEND_SECONDS: f32 = 0.14;
const ARRIVAL_SECONDS: f32 = 0.3;
/// In radians a second.
const TURN_SPEED: f32 = 14.0;

/// What a puppet's owner is doing in one frame.
pub struct Motion<'a> {
    /// In its parent's coordinates.
    pub feet: Vector3<f32>,
    /// As x and z.
    pub facing: Vector2<f32>,
    pub speed: f32,
    /// The clip that it stands in.
    pub stance: &'a str,
}

pub struct Puppet {
    pub root: Handle<Node>,
    /// The speeds that its walk and its run were drawn for, in metres a second.
    pub speeds: [f32; 2],
    machine: Machine,
    clips: AnimationContainer,
    /// The clip that it has been asked for, until that ends or it moves.
    gesture: Option<String>,
    /// Empty until it is first posed.
    playing: String,
    yaw: f32,
}

impl Puppet {
    /// Takes over the clips of the model at `root`. `None` if it has no `idle`.
    pub fn new(graph: &mut Graph, root: Handle<Node>) -> Option<Self> {
        let (player, _) = graph.find_map(root, &mut |node| node.cast::<AnimationPlayer>())?;
        let player = graph[player].cast_mut::<AnimationPlayer>()?;
        let mut clips = std::mem::take(player.animations_mut().get_value_mut_silent());
        clips.find_by_name_ref(IDLE)?;
        for clip in clips.iter_mut() {
            let loops = !ONCE.contains(&clip.name());
            clip.set_enabled(true).set_loop(loops);
        }
        let speeds = [0, 1].map(|gait| {
            let clip = clips.find_by_name_ref(GAITS[gait]);
            clip.and_then(|(_, clip)| stride::speed(graph, root, clip))
                .unwrap_or(USUAL_SPEEDS[gait])
        });
        let machine = machine(&clips);
        Some(Self { root, speeds, machine, clips, gesture: None, playing: String::new(), yaw: 0.0 })
    }

    /// The clip that it is in, or is blending into.
    pub fn playing(&self) -> &str {
        &self.playing
    }

    /// Plays `clip`, if it has one by that name. `idle` only ends the last.
    pub fn perform(&mut self, clip: &str) {
        if let Some((_, found)) = self.clips.find_by_name_mut(clip) {
            found.rewind();
            self.gesture = (clip != IDLE).then(|| clip.into());
        }
    }

    /// Returns whether a foot came down.
    pub fn pose(&mut self, graph: &mut Graph, motion: &Motion, seconds: f32) -> bool {
        let before = std::mem::take(&mut self.playing);
        self.playing = self.choose(motion).into();
        self.machine.set_parameter(&before, Parameter::Rule(false));
        self.machine.set_parameter(&self.playing, Parameter::Rule(true));
        // A planted foot then moves back exactly as fast as the body moves on.
        for (gait, drawn_for) in GAITS.into_iter().zip(self.speeds) {
            if let Some((_, clip)) = self.clips.find_by_name_mut(gait) {
                clip.set_speed(motion.speed / drawn_for);
            }
        }
        // It is first seen already doing its thing, and not blending into it.
        let seconds = if before.is_empty() { ARRIVAL_SECONDS } else { seconds };
        let step = self.step();
        self.machine.evaluate_pose(&mut self.clips, seconds);
        // The engine poses a clip before it advances it, so this second pose is the present one.
        self.machine.evaluate_pose(&mut self.clips, 0.0).apply(graph);

        let (sin, cos) = (motion.facing.x.atan2(motion.facing.y) - self.yaw).sin_cos();
        self.yaw += sin.atan2(cos).clamp(-TURN_SPEED * seconds, TURN_SPEED * seconds);
        let turned = UnitQuaternion::from_euler_angles(0.0, self.yaw, 0.0);
        graph[self.root].local_transform_mut().set_rotation(turned).set_position(motion.feet);
        graph.update_hierarchical_data_for_descendants(self.root);
        step != self.step()
    }

    fn choose<'a>(&'a mut self, motion: &Motion<'a>) -> &'a str {
        let is_moving = motion.speed >= STANDING;
        let has_ended = |name: &String| {
            let clip = self.clips.find_by_name_ref(name);
            name != ONCE[ONCE.len() - 1] && clip.is_none_or(|(_, clip)| clip.has_ended())
        };
        self.gesture.take_if(|name| is_moving || has_ended(name));
        let runs = motion.speed > (self.speeds[0] + self.speeds[1]) / 2.0;
        let wanted = match &self.gesture {
            Some(gesture) => gesture,
            None if is_moving => GAITS[usize::from(runs)],
            None => motion.stance,
        };
        if self.clips.find_by_name_ref(wanted).is_some() { wanted } else { IDLE }
    }

    /// Which half of its stride it is in.
    fn step(&self) -> Option<bool> {
        let (_, clip) = self.clips.find_by_name_ref(&self.playing)?;
        GAITS.contains(&clip.name()).then(|| clip.time_position() < clip.length() / 2.0)
    }
}

/// A state for each clip, which any other can blend into by the rule that has its name.
fn machine(clips: &AnimationContainer) -> Machine {
    let (mut machine, mut states) = (Machine::new(), Vec::new());
    let layer = &mut machine.layers_mut()[0];
    for (handle, clip) in clips.pair_iter() {
        let node = layer.add_node(PoseNode::make_play_animation(handle));
        let state = layer.add_state(State::new(clip.name(), node));
        if clip.name() == IDLE {
            layer.set_entry_state(state);
        }
        states.push((state, clip.name()));
    }
    for (from, _) in &states {
        for (to, name) in states.iter().filter(|(to, _)| to != from) {
            layer.add_transition(Transition::new(name, *from, *to, BLEND_SECONDS, name));
        }
    }
    machine
}
