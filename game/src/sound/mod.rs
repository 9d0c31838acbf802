//! Plays the game's sounds, on a fixed set of Fyrox's sound nodes that go with the listener.

mod ambience;
mod library;

pub use ambience::{Ambience, Surroundings};

use crate::Project;
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        sound::{Sound, SoundBuilder, listener::ListenerBuilder},
    },
};
use library::Library;
use rand::{RngExt, seq::IndexedRandom};
use rummage_sim::{
    Event, Simulation,
    content::{Content, DeviceState, Gesture},
    items::ItemKey,
    world::seeded_rng,
};
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumIter, IntoEnumIterator};

/// How many short sounds can overlap.
const VOICES: usize = 8;
/// How long an ambience takes to fade by all of its gain.
const FADE_SECONDS: f32 = 1.0;

/// Each is `sounds/NAME_0.wav`, or one of those that are numbered on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    StepDirt,
    StepWood,
    StepSnow,
    Chop,
    Swing,
    Eat,
    Rummage,
    PickUp,
    Door,
    Howl,
    Wake,
    PowerDown,
    Switch,
    Growl,
    Bite,
    Hit,
    Hurt,
    Mine,
    Forage,
    Drink,
    Build,
    Ignite,
    Objective,
    Warning,
    Horn,
}

impl Cue {
    pub fn of(event: &Event, game: &Simulation) -> Option<Self> {
        let burns = |device: &ItemKey| game.items().get(*device).is_ok_and(|it| it.burns());
        Some(match event {
            Event::Switched { device, is_on: true } if burns(device) => Self::Ignite,
            Event::DeviceChanged { device, .. } if burns(device) => return None,
            Event::Achieved(_) if game.objective().is_some_and(|it| it.brings.is_some()) => {
                Self::Horn
            }
            Event::Achieved(_) => Self::Objective,
            Event::Won => Self::Horn,
            Event::Warned(_) => Self::Warning,
            Event::Growled(_) => Self::Growl,
            Event::Struck { .. } => Self::Hit,
            Event::Wounded(_) => Self::Bite,
            Event::Died(_) => Self::Hurt,
            Event::Gathered(_) => Self::Forage,
            Event::Built(_) => Self::Build,
            Event::Restored(needs) if needs.water > needs.food.max(0.0) => Self::Drink,
            Event::Felled(..) | Event::Gestured(Gesture::Chop) => Self::Chop,
            Event::Gestured(Gesture::Attack) => Self::Swing,
            Event::Gestured(Gesture::Eat) => Self::Eat,
            Event::Opened(_) | Event::Crafted(_) | Event::Gestured(Gesture::Rummage) => {
                Self::Rummage
            }
            Event::PickedUp(_) | Event::Dropped(_) | Event::Placed(..) => Self::PickUp,
            Event::DeviceChanged { state: DeviceState::Powered, .. } => Self::Wake,
            Event::DeviceChanged { state: DeviceState::Broken, .. } => Self::PowerDown,
            Event::DeviceChanged { .. } | Event::Switched { .. } => Self::Switch,
            _ => return None,
        })
    }
}

pub struct Speakers {
    /// From 0 to 1.
    pub volume: f32,
    /// How many times each file has been started.
    pub played: BTreeMap<String, u64>,
    listener: Handle<Node>,
    loops: Vec<(Ambience, Handle<Sound>)>,
    voices: Vec<Handle<Sound>>,
    cues: BTreeMap<Cue, Vec<String>>,
    library: Library,
}

impl Speakers {
    pub fn new(
        graph: &mut Graph,
        resources: &ResourceManager,
        project: &Project,
        content: &Content,
    ) -> Self {
        let numbered = |cue: Cue| {
            let files = (0..).map(|number| format!("sounds/{}_{number}.wav", cue.as_ref()));
            // The first is asked for in any case, so that the engine reports it if it is missing.
            let files = files
                .enumerate()
                .take_while(|(n, it)| *n == 0 || project.data().join(it).is_file());
            (cue, files.map(|(_, file)| file).collect())
        };
        let cues: BTreeMap<_, Vec<_>> = Cue::iter().map(numbered).collect();
        let steps =
            content.tiles.values().flat_map(|tile| &tile.steps).map(|it| it.as_ref().into());
        let files =
            cues.values().flatten().cloned().chain(steps).chain(Ambience::iter().map(file_of));
        let library = Library::new(resources, project, files);

        let listener = ListenerBuilder::new(BaseBuilder::new()).build(graph).to_base();
        let mut speaker = |loops| {
            let builder = SoundBuilder::new(BaseBuilder::new()).with_looping(loops).with_gain(0.0);
            let speaker = builder.build(graph);
            graph.link_nodes(speaker, listener);
            // The engine ignores this setting of the builder, and would pan them as the player moves.
            graph[speaker].set_spatial_blend(0.0);
            speaker
        };
        Self {
            volume: 1.0,
            played: BTreeMap::new(),
            loops: Ambience::iter().map(|ambience| (ambience, speaker(true))).collect(),
            voices: (0..VOICES).map(|_| speaker(false)).collect(),
            library,
            listener,
            cues,
        }
    }

    pub fn listen(
        &mut self,
        graph: &mut Graph,
        at: Vector3<f32>,
        around: &Surroundings,
        seconds: f32,
    ) {
        graph[self.listener].local_transform_mut().set_position(at);
        for (ambience, speaker) in &self.loops {
            let speaker = &mut graph[*speaker];
            if speaker.buffer().is_none()
                && let Some(buffer) = self.library.playable(&file_of(*ambience))
            {
                speaker.set_buffer(Some(buffer));
                speaker.play();
            }
            let (now, most) = (speaker.gain(), seconds / FADE_SECONDS);
            speaker.set_gain((around.gain(*ambience) * self.volume).clamp(now - most, now + most));
        }
    }

    pub fn cue(&mut self, graph: &mut Graph, cue: Cue, gain: f32) {
        self.play(graph, &self.cues[&cue].clone(), gain);
    }

    /// Plays one of `files`, a little higher or lower each time, on the voice that has waited longest.
    pub fn play(&mut self, graph: &mut Graph, files: &[impl AsRef<str>], gain: f32) {
        let mut rng = seeded_rng(&[self.played.values().sum()]);
        let Some(file) = files.choose(&mut rng).map(AsRef::as_ref) else { return };
        let Some(buffer) = self.library.playable(file) else { return };
        *self.played.entry(file.into()).or_default() += 1;
        self.voices.rotate_left(1);
        let voice = &mut graph[self.voices[0]];
        voice.set_buffer(Some(buffer));
        voice.set_gain(gain * self.volume);
        voice.set_pitch(rng.random_range(0.94..1.06));
        voice.play();
    }
}

fn file_of(ambience: Ambience) -> String {
    format!("sounds/{}.wav", ambience.as_ref())
}
