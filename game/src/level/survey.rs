//! Reads what the rules need out of a scene graph, and lists what would not work in the game.

use super::{
    Clearing, Container, Fire, Landscape, Level, LevelExit, LogCabin, MeshTerrain, NormalThief,
    Performer, PickUp, PlayerStart, colliders, lighting::Stamp,
};
use crate::{
    puppet::IDLE,
    scenery::{around, union},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        collider::Collider,
        decal::Decal,
        dim2::rectangle::Rectangle,
        graph::Graph,
        light::{point::PointLight, spot::SpotLight},
        mesh::Mesh,
        node::Node,
        particle_system::ParticleSystem,
        sprite::Sprite,
        terrain::Terrain,
        tilemap::TileMap,
    },
};
use rummage_sim::{
    content::unknown,
    world::{
        Cabin, Den, Exit, Goal, LevelData, MeshGround, ObjectId, Pad, PadKind, PlacedContainer,
        PlacedItem, Position,
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
};

/// A thing that is this near a mesh terrain, in metres, stands on that and not on the land under it.
const TERRAIN_SLACK: f32 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub node: Handle<Node>,
    pub cause: String,
}

impl Fault {
    fn of(node: &Node, cause: impl Display) -> Self {
        Self { node: node.handle(), cause: format!("node \"{}\": {cause}", node.name()) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub level: LevelData,
    /// The node of each of the level's containers.
    pub nodes: BTreeMap<ObjectId, Handle<Node>>,
    /// The node of each of its terrains.
    pub terrain_nodes: Vec<Handle<Node>>,
    /// The same for its pick-ups, exits, dens and cabins.
    pub pick_up_nodes: Vec<Handle<Node>>,
    pub exit_nodes: Vec<Handle<Node>>,
    pub den_nodes: Vec<Handle<Node>>,
    pub cabin_nodes: Vec<Handle<Node>>,
    /// The nodes with the Level and the Player Start script, and with its own Landscape.
    pub settings: Handle<Node>,
    pub start: Handle<Node>,
    pub landscape: Handle<Node>,
    stamp: Stamp,
    pub(super) faults: Vec<Fault>,
    /// Around all that it draws or lights.
    pub(super) bounds: Option<AxisAlignedBoundingBox>,
}

impl Survey {
    /// Surveys all that is enabled on and below `root`. Global transforms must be up to date.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        let mut survey = Self::default();
        survey.apply(&Level::default());
        let (mut waiting, mut grounded) = (vec![(root, None)], BTreeSet::new());
        while let Some((handle, floor)) = waiting.pop() {
            let node = &graph[handle];
            if !node.is_enabled() {
                continue;
            }
            let floor = grounded.contains(&handle).then(|| node.global_position().y).or(floor);
            let first_pad = survey.level.pads.len();
            if let Err(fault) = survey.read(graph, handle) {
                survey.faults.push(Fault::of(node, fault));
            }
            survey.level.pads[first_pad..].iter_mut().for_each(|pad| pad.floor = floor);
            grounded.extend(Landscape::things_on(graph, handle));
            if node.has_script::<PlayerStart>() {
                survey.faults.extend(lost_below_start(graph, handle));
            } else {
                waiting.extend(node.children().iter().rev().map(|child| (*child, floor)));
            }
        }
        survey.leave_terrains_alone();
        survey.judge_bakes(graph);
        // A scene with neither script is a prefab.
        if survey.start.is_none() && survey.settings.is_some() {
            let cause = "no node has a Player Start script, so the player begins at the origin";
            survey.faults.push(Fault { node: survey.settings, cause: cause.into() });
        }
        survey
    }

    /// That of all the lamps and shapes that a bake depends on.
    pub fn stamp(&self) -> u64 {
        self.stamp.0
    }

    /// Or the land would rise through a terrain, to meet what stands on that.
    fn leave_terrains_alone(&mut self) {
        let LevelData { pads, terrains, .. } = &mut self.level;
        for Pad { min, max, floor, .. } in pads {
            floor.take_if(|floor| {
                let below = |it| MeshGround::below(it, min.lerp(max, 0.5), *floor + TERRAIN_SLACK);
                terrains.iter().flat_map(below).any(|it| it.height() > *floor - TERRAIN_SLACK)
            });
        }
    }

    fn judge_bakes(&mut self, graph: &Graph) {
        for (&node, terrain) in self.terrain_nodes.iter().zip(&mut self.level.terrains) {
            let script = graph[node].try_get_script::<MeshTerrain>();
            let Some(bake) = script.map(|it| &it.bake).filter(|it| !it.png.0.is_empty()) else {
                continue;
            };
            terrain.is_bake_fresh = terrain.lightmap.is_some() && bake.scene == self.stamp.0;
            if !terrain.is_bake_fresh {
                let cause = "its bake is stale, since a terrain, model or light has changed";
                self.faults.push(Fault::of(&graph[node], cause));
            }
        }
    }

    fn apply(&mut self, settings: &Level) {
        self.level.seed = *settings.seed;
        self.level.hour = settings.hour.rem_euclid(24.0).max(0.0);
        let weather = settings.weather.as_ref().trim();
        self.level.wind = Some(settings.wind.max(0.0));
        self.level.biomes =
            settings.biomes.iter().filter(|id| !id.as_ref().is_empty()).cloned().collect();
        self.level.weather = (!weather.is_empty()).then(|| weather.into());
        self.level.goal = Goal {
            device: (*settings.goal_device).clone(),
            text: (*settings.goal).clone(),
            done_text: (*settings.goal_done).clone(),
        };
    }

    fn read(&mut self, graph: &Graph, handle: Handle<Node>) -> Result<(), String> {
        let node = &graph[handle];
        let point = node.global_position();
        let position = Position::at(self.level.id, point.cast())
            .ok_or("it lies beyond the edge of the world")?;
        let spot = Pad::under(point.xz(), point.xz());

        self.stamp.add_node(node);
        if let Some(script) = node.try_get_script::<MeshTerrain>() {
            let terrain = script.ground(node.global_transform())?;
            self.stamp.add(node, terrain.surface.mesh.stamp, &[]);
            self.level.terrains.push(terrain);
            self.terrain_nodes.push(handle);
        }
        if let Some(script) = Landscape::own(node) {
            first(&mut self.landscape, handle, "Landscape")?;
            self.level.edits = script.edits.clone();
        }
        if let Some(script) = node.try_get_script::<PickUp>() {
            self.level.pick_ups.push(PlacedItem { kind: script.item.clone_inner(), position });
            self.level.pads.push(spot);
            self.pick_up_nodes.push(handle);
        }
        if let Some(LevelExit { leads_to, radius }) = node.try_get_script() {
            let to = leads_to.as_ref().trim().to_lowercase();
            self.level.exits.push(Exit { to, position, radius: **radius });
            self.exit_nodes.push(handle);
        }
        if let Some(Clearing { radius, trodden }) = node.try_get_script() {
            let (open, trodden) = (**radius, **trodden);
            self.level.pads.push(Pad { open, trodden, kind: PadKind::Clearing, ..spot });
        }
        let lit =
            is_lamp(node).then(|| node.local_bounding_box().transform(&node.global_transform()));
        let fire = node.try_get_script::<Fire>().map(|fire| around(point, *fire.radius));
        self.bounds = union([self.bounds, mesh_bounds(node), lit, fire].into_iter().flatten());
        self.level.pads.extend(mesh_bounds(node).map(|it| Pad::under(it.min.xz(), it.max.xz())));
        if let Some(collider) = node.cast::<Collider>().filter(|collider| !collider.is_sensor()) {
            self.level.obstacles.extend(colliders::obstacles(graph, collider)?);
        }
        if let Some(script) = node.try_get_script::<LogCabin>() {
            self.add_cabin(node, script)?;
        }
        if let Some(performer) = node.try_get_script::<Performer>() {
            if performer.is_a_den() {
                self.level
                    .dens
                    .push(Den { creature: performer.creature.as_str().into(), position });
                self.den_nodes.push(handle);
            }
            check_clips(graph, handle, performer)?;
        }
        let donor = node.try_get_script::<NormalThief>().map(|thief| *thief.donor);
        let is_mesh = |donor| graph.try_get_node(donor).is_ok_and(|it| it.cast::<Mesh>().is_some());
        if donor.is_some_and(|donor| donor.is_some() && !is_mesh(donor)) {
            return Err("the donor of its Normal Thief is not a mesh".into());
        }
        if let Some(container) = node.try_get_script::<Container>() {
            self.add_container(graph, handle, container, position)?;
        }
        if let Some(settings) = node.try_get_script::<Level>() {
            first(&mut self.settings, handle, "Level")?;
            self.apply(settings);
        }
        if node.has_script::<PlayerStart>() {
            first(&mut self.start, handle, "Player Start")?;
            self.level.start = position;
            self.level.pads.push(spot);
        }
        if node.is_resource_instance_root() && node.resource().is_some_and(|model| !model.is_ok()) {
            return Err("the model or prefab that it comes from cannot be loaded".into());
        }
        cannot_draw(node).map_or(Ok(()), |kind| Err(format!("the game does not draw {kind}")))
    }

    fn add_cabin(&mut self, node: &Node, script: &LogCabin) -> Result<(), String> {
        let ahead = node.look_vector();
        let pose = Isometry3::new(node.global_position(), Vector3::y() * ahead.x.atan2(ahead.z));
        if !node.global_transform().relative_eq(&pose.to_homogeneous(), 0.01, 0.0) {
            return Err("a cabin may be turned, but not tilted or scaled".into());
        }
        let (plan, fitted) = script.plan()?;
        let cabin = Cabin { pose, plan: plan.into() };
        self.bounds = union(cabin.boxes().chain(self.bounds));
        self.level.pads.extend(cabin.pads());
        self.level.obstacles.extend(cabin.obstacles());
        self.level.cabins.push(cabin);
        self.cabin_nodes.push(node.handle());
        fitted
    }

    fn add_container(
        &mut self,
        graph: &Graph,
        handle: Handle<Node>,
        script: &Container,
        position: Position,
    ) -> Result<(), String> {
        let id = ObjectId(script.id);
        if let Some(other) = self.nodes.get(&id) {
            return Err(format!(
                "it has the same id as \"{}\"; open the scene in the editor and save it",
                graph[*other].name()
            ));
        }
        self.nodes.insert(id, handle);
        let node = &graph[handle];
        let meshes = graph.traverse_iter(handle).filter_map(|(_, node)| mesh_bounds(node));
        let mut bounds = AxisAlignedBoundingBox::unit();
        if let Some(drawn) = union(meshes) {
            bounds = drawn;
            bounds.offset(-node.global_position());
        }
        self.level.containers.push(PlacedContainer {
            id,
            name: node.name_owned(),
            kind: (*script.item).clone(),
            contents: (*script.contents).clone(),
            loot: Some((*script.loot).clone()).filter(|id| !id.as_ref().is_empty()),
            position,
            bounds,
        });
        Ok(())
    }
}

/// A plain model there only marks the start, but anything else was meant to be in the game.
fn lost_below_start(graph: &Graph, start: Handle<Node>) -> impl Iterator<Item = Fault> {
    let below = graph.traverse_iter(start).skip(1).map(|(_, node)| node);
    below
        .filter(|node| {
            node.script_count() > 0 || is_lamp(node) || node.cast::<Collider>().is_some()
        })
        .map(|node| Fault::of(node, "it hangs from the player's start, which the game leaves out"))
}

fn is_lamp(node: &Node) -> bool {
    node.cast::<PointLight>().is_some() || node.cast::<SpotLight>().is_some()
}

fn check_clips(graph: &Graph, node: Handle<Node>, performer: &Performer) -> Result<(), String> {
    let player = graph.find_map(node, &mut |node| node.cast::<AnimationPlayer>());
    let clips = player.into_iter().flat_map(|(_, player)| player.animations().iter());
    let names: Vec<_> = clips.map(|clip| clip.name()).collect();
    let mut wanted = [IDLE].into_iter().chain(performer.clips.split_whitespace());
    wanted
        .find(|name| !names.contains(name))
        .map_or(Ok(()), |name| Err(unknown("clip", name, &names)))
}

fn first(found: &mut Handle<Node>, node: Handle<Node>, script: &str) -> Result<(), String> {
    if found.is_some() {
        return Err(format!("another node already has a {script} script"));
    }
    *found = node;
    Ok(())
}

pub fn mesh_bounds(node: &Node) -> Option<AxisAlignedBoundingBox> {
    let local = node.cast::<Mesh>().map(|_| node.local_bounding_box())?;
    local.is_valid().then(|| local.transform(&node.global_transform()))
}

/// Switches off what only marks a place, and what the engine would draw for nothing.
pub fn hide_what_is_not_drawn(graph: &mut Graph) {
    for node in graph.linear_iter_mut() {
        let is_a_den = node.try_get_script().is_some_and(Performer::is_a_den);
        if node.has_script::<PlayerStart>() || is_a_den || cannot_draw(node).is_some() {
            node.set_enabled(false);
        }
    }
    // The engine would tell their children only after the first frame.
    graph.update_hierarchical_data();
}

/// What kind of node this is, if it is one that the engine draws and our pass does not.
fn cannot_draw(node: &Node) -> Option<&'static str> {
    let kinds = [
        (node.cast::<Sprite>().is_some(), "sprites"),
        (node.cast::<ParticleSystem>().is_some(), "particle systems"),
        (node.cast::<Decal>().is_some(), "decals"),
        (node.cast::<Terrain>().is_some(), "Fyrox's Terrain node"),
        (node.cast::<Rectangle>().is_some() || node.cast::<TileMap>().is_some(), "2D nodes"),
    ];
    kinds.into_iter().find_map(|(is_one, kind)| is_one.then_some(kind))
}
