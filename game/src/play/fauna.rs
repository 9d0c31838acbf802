//! Shows the simulation's creatures. A model that is no longer needed waits for the next of its kind.

use crate::{
    Project,
    puppet::{IDLE, Motion, Puppet},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::algebra::Vector3,
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::Scene,
};
use rummage_sim::{
    Simulation,
    content::AssetPath,
    creatures::{Creature, Mood},
    world::ChunkPos,
};
use std::collections::BTreeMap;

/// How fast a body closes on the height of its cell, in each second.
const SETTLING: f32 = 12.0;

struct Actor {
    puppet: Puppet,
    model: AssetPath,
    mood: Option<Mood>,
    /// In the scene.
    feet: Vector3<f32>,
}

pub struct Fauna {
    /// By the creature's id.
    playing: BTreeMap<u64, Actor>,
    spare: Vec<Actor>,
    models: BTreeMap<AssetPath, ModelResource>,
    resources: ResourceManager,
    project: Project,
}

/// When and where a frame is drawn.
pub struct Moment {
    pub origin: ChunkPos,
    /// Since the last frame, and until the tick that the simulation has already passed.
    pub seconds: f32,
    pub behind: f32,
}

impl Fauna {
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        let (playing, spare, models) = Default::default();
        Self { playing, spare, models, resources: resources.clone(), project: project.clone() }
    }

    /// Where each that shows stands, by its id.
    pub fn feet(&self) -> impl Iterator<Item = (u64, Vector3<f32>)> {
        self.playing.iter().map(|(id, actor)| (*id, actor.feet))
    }

    /// Poses those that `is_seen` picks.
    pub fn pose(
        &mut self,
        scene: &mut Scene,
        game: &Simulation,
        moment: &Moment,
        is_seen: impl Fn(Vector3<f32>) -> bool,
    ) {
        let defs = &game.content().creatures;
        for def in defs.values() {
            let request =
                || self.resources.request::<Model>(self.project.resource(def.model.as_ref()));
            self.models.entry(def.model.clone()).or_insert_with(request);
        }
        let seen =
            game.creatures().iter().filter(|it| is_seen(it.position.relative_to(moment.origin)));
        let mut former = std::mem::take(&mut self.playing);
        for (creature, def) in seen.filter_map(|it| Some((it, defs.get(&it.kind)?))) {
            if let Some(mut actor) =
                former.remove(&creature.id).or_else(|| self.cast(scene, &def.model))
            {
                actor.play(scene, creature, moment);
                self.playing.insert(creature.id, actor);
            }
        }
        for actor in former.into_values() {
            scene.graph[actor.puppet.root].set_enabled(false);
            self.spare.push(Actor { mood: None, ..actor });
        }
    }

    fn cast(&mut self, scene: &mut Scene, model: &AssetPath) -> Option<Actor> {
        if let Some(actor) = self.spare.extract_if(.., |actor| actor.model == *model).next() {
            scene.graph[actor.puppet.root].set_enabled(true);
            return Some(actor);
        }
        let root = self.models.get(model).filter(|it| it.is_ok())?.instantiate(scene);
        let Some(puppet) = Puppet::new(&mut scene.graph, root) else {
            scene.graph.remove_node(root);
            return None;
        };
        Some(Actor { puppet, model: model.clone(), mood: None, feet: Vector3::zeros() })
    }
}

impl Actor {
    fn play(&mut self, scene: &mut Scene, creature: &Creature, moment: &Moment) {
        let Creature { position, facing, speed, mood, .. } = *creature;
        let mut feet =
            position.relative_to(moment.origin) - facing.insert_row(1, 0.0) * speed * moment.behind;
        if self.mood.is_some() {
            feet.y = self.feet.y + (feet.y - self.feet.y) * (SETTLING * moment.seconds).min(1.0);
        }
        self.feet = feet;
        if self.mood.replace(mood) != Some(mood) {
            self.puppet.perform(match mood {
                Mood::Leaping => "attack",
                Mood::Reeling => "hurt",
                Mood::Dead => "die",
                _ => IDLE,
            });
        }
        let stance = match mood {
            Mood::Growling => "growl",
            Mood::Grazing if !creature.id.is_multiple_of(3) => "eat",
            _ => IDLE,
        };
        // A leap is one clip, and not a run.
        let speed = if mood == Mood::Leaping { 0.0 } else { speed };
        self.puppet.pose(&mut scene.graph, &Motion { feet, facing, speed, stance }, moment.seconds);
    }
}
