//! The player's model, which does what the simulation says and holds what is equipped.

use crate::{
    Project,
    puppet::{IDLE, Motion, Puppet},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, node::Node},
};
use rummage_sim::{
    Player, Simulation,
    content::{AssetPath, Gesture, Problem},
    world::Position,
};

const MODEL: &str = "models/player.glb";
/// The bone that a held thing hangs from.
const GRIP: &str = "grip";
/// These need both hands.
const BAREHANDED: [Gesture; 3] = [Gesture::Rummage, Gesture::Eat, Gesture::Sleep];

pub struct Avatar {
    pub puppet: Puppet,
    /// With its node, unless it cannot be loaded.
    held: Option<(AssetPath, Option<Handle<Node>>)>,
    resources: ResourceManager,
    project: Project,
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
        let puppet = Puppet::new(&mut scene.graph, root)
            .ok_or_else(|| fault("needs clips named idle, walk and run".into()))?;
        Ok(Self { puppet, held: None, resources: resources.clone(), project: project.clone() })
    }

    pub fn held(&self) -> Option<&AssetPath> {
        self.held.as_ref().filter(|(_, node)| node.is_some()).map(|(path, _)| path)
    }

    /// `searched` is where the container stands that the player has open. Returns whether a foot
    /// came down.
    pub fn pose(
        &mut self,
        scene: &mut Scene,
        game: &Simulation,
        feet: Vector3<f32>,
        searched: Option<Position>,
        seconds: f32,
    ) -> bool {
        let (player, items) = (game.player(), game.items());
        let tool = player.job.as_ref().and_then(|job| game.tool_for(&job.command));
        let mut held = tool.into_iter().chain(items.equipped());
        self.hold(scene, held.find_map(|key| items[key].def.held_model.as_ref()));
        let is_busy = searched.is_some() || player.job.is_some() && tool.is_none();
        let towards =
            searched.filter(|_| player.speed == 0.0).map(|it| player.position.to(&it).xz());
        let motion = Motion {
            feet,
            facing: towards.unwrap_or(player.facing),
            // A swing is seen whole, though the player may shuffle through it.
            speed: if player.is_swinging() { 0.0 } else { player.speed },
            stance: match player {
                Player { death: Some(_), .. } => Gesture::Die.as_ref(),
                Player { is_asleep: true, .. } => Gesture::Sleep.as_ref(),
                _ if is_busy => Gesture::Rummage.as_ref(),
                _ => IDLE,
            },
        };
        if let Some((_, Some(held))) = self.held {
            let is_stowed = BAREHANDED.iter().any(|it| it.as_ref() == self.puppet.playing());
            scene.graph[held].set_visibility(!is_stowed);
        }
        self.puppet.pose(&mut scene.graph, &motion, seconds)
    }

    fn hold(&mut self, scene: &mut Scene, wanted: Option<&AssetPath>) {
        if let Some((_, Some(node))) = self.held.take_if(|(path, _)| Some(&*path) != wanted) {
            scene.graph.remove_node(node);
        }
        let Some(path) = wanted.filter(|_| self.held.is_none()) else { return };
        // Such a model is a few kilobytes. The engine logs why one cannot be loaded.
        let model = block_on(self.resources.request::<Model>(self.project.resource(path.as_ref())));
        let grip = scene.graph.find_by_name(self.puppet.root, GRIP).map(|(grip, _)| grip);
        let node = model.ok().zip(grip).map(|(model, grip)| {
            let node = model.instantiate(scene);
            scene.graph.link_nodes(node, grip);
            node
        });
        self.held = Some((path.clone(), node));
    }
}
