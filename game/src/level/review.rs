//! Tries a surveyed scene against the content and the rules.

use super::{Fault, Survey};
use fyrox::core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use rummage_sim::{
    Command, Simulation,
    content::{AssetPath, Content, unknown},
    world::{Blueprint, LevelData, LevelFault, MAX_LANDMARK_REACH},
};
use std::{collections::BTreeMap, sync::Arc};

/// In metres. A player who begins further aside than this, or higher, had no room at the start.
const START_SLACK: f32 = 0.25;
const START_RISE: f32 = 1.0;

impl Survey {
    /// Starts the level, and lists all that is wrong with it.
    pub fn start(&self, content: Arc<Content>) -> (Simulation, Vec<Fault>) {
        let mut faults = self.faults.clone();
        let device = &self.level.goal.device;
        let goal = match content.item(device) {
            None if device.as_ref().is_empty() => None,
            None => Some(unknown("item", device.as_ref(), content.items.keys())),
            Some(item) => item.device.is_none().then(|| format!("`{device}` is not a device")),
        };
        let weather =
            self.level.weather.as_ref().and_then(|id| content.sky.check_weather(id).err());
        let biomes = self.level.biomes.iter().filter(|id| !content.biomes.contains_key(id));
        let biomes = biomes.map(|id| unknown("biome", id.as_ref(), content.biomes.keys()));
        let causes = goal.map(|cause| format!("the goal: {cause}")).into_iter().chain(weather);
        faults.extend(causes.chain(biomes).map(|cause| Fault { node: self.settings, cause }));

        let causes = self.level.edits.faults(&content).into_iter();
        faults.extend(
            causes.map(|cause| Fault { node: self.landscape, cause: format!("the land: {cause}") }),
        );
        for (node, thing) in self.pick_up_nodes.iter().zip(&self.level.pick_ups) {
            if content.item(&thing.kind).is_none() {
                let cause = unknown("item", thing.kind.as_ref(), content.items.keys());
                faults.push(Fault { node: *node, cause: format!("a pick-up: {cause}") });
            }
        }

        for (node, den) in self.den_nodes.iter().zip(&self.level.dens) {
            if !content.creatures.contains_key(&den.creature) {
                let cause = unknown("creature", den.creature.as_ref(), content.creatures.keys());
                faults.push(Fault { node: *node, cause: format!("a den: {cause}") });
            }
        }
        for (node, terrain) in self.terrain_nodes.iter().zip(&self.level.terrains) {
            let causes =
                terrain.cover.faults(&content).map(|cause| format!("the terrain: {cause}"));
            faults.extend(causes.map(|cause| Fault { node: *node, cause }));
        }

        let (simulation, broken_rules) = Simulation::start(content, self.level.clone());
        let names: BTreeMap<_, _> =
            self.level.containers.iter().map(|placed| (placed.id, &placed.name)).collect();
        faults.extend(broken_rules.into_iter().map(|LevelFault { container, misfit }| {
            match container {
                Some(id) => Fault {
                    node: self.nodes[&id],
                    cause: format!("container \"{}\": {}", names[&id], misfit.cause),
                },
                None => Fault { node: self.start, cause: misfit.cause },
            }
        }));
        faults.dedup();
        (simulation, faults)
    }

    /// This scene as a landmark.
    pub fn blueprint(&self, prefab: &AssetPath) -> Result<Blueprint, String> {
        if !self.level.terrains.is_empty() {
            return Err("a landmark cannot have a Mesh Terrain".into());
        }
        if self.level.edits.chunk_count() > 0 {
            return Err("a landmark cannot have brush strokes".into());
        }
        if !self.level.pick_ups.is_empty() || !self.level.exits.is_empty() {
            return Err("a landmark cannot have a pick-up or an exit".into());
        }
        let LevelData { containers, obstacles, pads, cabins, dens, .. } = self.level.clone();
        let bounds = self.bounds.unwrap_or_else(AxisAlignedBoundingBox::collapsed);
        let blueprint =
            Blueprint { prefab: prefab.clone(), containers, obstacles, pads, cabins, dens, bounds };
        match blueprint.reach() {
            ..=MAX_LANDMARK_REACH => Ok(blueprint),
            reach => Err(format!(
                "it reaches {reach:.1} m from its origin, but a landmark may reach {MAX_LANDMARK_REACH} m"
            )),
        }
    }

    /// What the player of a game that has just started cannot get to. It walks the level, which
    /// takes too long for every launch. A prefab is walked from outside.
    pub fn walk(&self, game: &mut Simulation) -> Vec<Fault> {
        let (level, mut faults) = (&self.level, Vec::new());
        let moved = level.start.to(&game.player().position);
        if self.start.is_none() {
            let outside = level.start.moved(Vector3::x() * 1.5 * MAX_LANDMARK_REACH);
            _ = game.apply(&Command::Teleport(outside));
        } else if moved.xz().norm() > START_SLACK || moved.y > START_RISE {
            let cause = format!(
                "the player's start is in a wall or has no footing, so they begin {:.1} m away",
                moved.norm()
            );
            faults.push(Fault { node: self.start, cause });
        }
        let (point, reach) = (AxisAlignedBoundingBox::collapsed(), game.content().player.reach);
        let containers = level.containers.iter().map(|it| {
            (
                self.nodes[&it.id],
                format!("container \"{}\"", it.name),
                it.position,
                it.bounds,
                reach,
            )
        });
        let pick_ups = self.pick_up_nodes.iter().zip(&level.pick_ups);
        let pick_ups = pick_ups
            .map(|(node, it)| (*node, format!("pick-up `{}`", it.kind), it.position, point, reach));
        let exits = self.exit_nodes.iter().zip(&level.exits);
        let exits =
            exits.map(|(node, it)| (*node, "an exit".into(), it.position, point, it.radius));
        let mut ways = game.ways();
        for (node, name, place, bounds, reach) in containers.chain(pick_ups).chain(exits) {
            if !ways.lead_to(place, &bounds, reach) {
                faults.push(Fault { node, cause: format!("{name} cannot be reached on foot") });
            }
        }
        faults
    }
}
