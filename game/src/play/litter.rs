//! Shows the things that lie on the ground, and the light of devices.
//!
//! It limits what is drawn, never what exists: the top of each heap shows, and the rest shows as
//! that is cleared away.

use super::put;
use crate::{
    Project,
    scenery::{Sprite, Sprites, TEXELS_PER_METRE},
    ui::{Area, Skin},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        light::{
            BaseLightBuilder,
            point::{PointLight, PointLightBuilder},
        },
        node::Node,
    },
};
use rummage_sim::{
    Simulation,
    content::AssetPath,
    items::ItemKey,
    world::{ChunkPos, Position},
};
use std::collections::BTreeMap;

/// Further than the widest view, by more than the player walks before it is looked over again.
const SIGHT_METRES: f32 = 44.0;
const RESURVEY_METRES: f32 = 4.0;
const MOST_IN_A_HEAP: usize = 48;
const MOST_THINGS: usize = 4096;
/// Each is two draw calls, so those further off show their icons.
const MOST_MODELS: usize = 8;
const MOST_LIGHTS: usize = 4;
const LIGHT: Color = Color::opaque(0xfd, 0xea, 0xb0);

pub struct Thing {
    pub key: ItemKey,
    /// Around it, in the level's coordinates.
    pub bounds: AxisAlignedBoundingBox,
    at: Position,
    image: Area,
}

#[derive(Default)]
pub struct Litter {
    /// Nearest heap first, and each from its top.
    pub things: Vec<Thing>,
    models: BTreeMap<AssetPath, ModelResource>,
    instances: BTreeMap<ItemKey, (AssetPath, Handle<Node>)>,
    lights: Vec<Handle<PointLight>>,
    /// The items' revision, the player's place and the origin that `things` were found for.
    surveyed: Option<(u64, Position, ChunkPos)>,
    highlighted: Option<ItemKey>,
    pub awaits_models: bool,
}

/// What is needed to put a thing into the scene.
pub struct Setting<'a> {
    pub game: &'a Simulation,
    pub skin: &'a Skin,
    pub project: &'a Project,
    pub resources: &'a ResourceManager,
    pub origin: ChunkPos,
}

impl Litter {
    /// Makes the next update look at everything again.
    pub fn forget(&mut self) {
        self.things.clear();
        self.surveyed = None;
    }

    pub fn node_of(&self, key: ItemKey) -> Option<Handle<Node>> {
        self.instances.get(&key).map(|(_, node)| *node)
    }

    /// Brings `sprites` and the models in `scene` up to date, if anything has changed.
    pub fn update(
        &mut self,
        setting: &Setting,
        scene: &mut Scene,
        sprites: &mut Option<Sprites>,
        pointed: Option<ItemKey>,
    ) {
        let Setting { game, skin, origin, .. } = *setting;
        let (items, here) = (game.items(), game.player().position);
        let is_current = self.surveyed.is_some_and(|(revision, from, former)| {
            revision == items.revision()
                && former == origin
                && from.to(&here).norm() < RESURVEY_METRES
        });
        if !is_current || self.awaits_models {
            self.surveyed = Some((items.revision(), here, origin));
            self.survey(game, skin);
            self.place_models(setting, scene);
        } else if self.highlighted == pointed {
            return;
        }
        self.highlighted = pointed;
        let flat = self.things.iter().filter(|thing| !self.instances.contains_key(&thing.key));
        *sprites = Sprites::build(
            &skin.atlas,
            flat.map(|thing| Sprite {
                foot: thing.at.relative_to(origin),
                image: thing.image,
                is_highlighted: Some(thing.key) == pointed,
            }),
        );
    }

    fn survey(&mut self, game: &Simulation, skin: &Skin) {
        let (items, here) = (game.items(), game.player().position);
        let mut heaps: Vec<_> = items.ground_around(here, SIGHT_METRES).collect();
        heaps.sort_by_cached_key(|heap| heap.iter().next().map(|key| game.distance_to(key) as u32));
        let tops = heaps.into_iter().flat_map(|heap| heap.iter().rev().take(MOST_IN_A_HEAP));
        let things = tops.take(MOST_THINGS).filter_map(|key| {
            let at = items.position(key)?;
            let image = skin.miniature(items.icon(key));
            let size = image.size.cast::<f32>() / TEXELS_PER_METRE;
            let (foot, half) =
                (at.coordinates().cast::<f32>(), Vector3::new(size.x, 0.0, size.x) * 0.35);
            let bounds = AxisAlignedBoundingBox::from_min_max(
                foot - half,
                foot + half + Vector3::y() * size.y,
            );
            Some(Thing { key, bounds, at, image })
        });
        self.things = things.collect();
    }

    fn place_models(
        &mut self,
        Setting { game, project, resources, origin, .. }: &Setting,
        scene: &mut Scene,
    ) {
        let modelled =
            self.things.iter().filter_map(|thing| Some((game.items()[thing.key].model()?, thing)));
        let mut former = std::mem::take(&mut self.instances);
        self.awaits_models = false;
        for (path, thing) in modelled.take(MOST_MODELS) {
            let request = || resources.request::<Model>(project.resource(path.as_ref()));
            let model = self.models.entry(path.clone()).or_insert_with(request);
            self.awaits_models |= model.is_loading();
            let node = match former.get(&thing.key) {
                Some((shown, _)) if shown == path => {
                    former.remove(&thing.key).map(|(_, node)| node)
                }
                _ => model.is_ok().then(|| model.instantiate(scene)),
            };
            let Some(node) = node else { continue };
            // Askew, each in its own way.
            let yaw = (thing.key.0 * 7 % 16) as f32 * 0.08;
            scene.graph[node]
                .local_transform_mut()
                .set_rotation(UnitQuaternion::from_euler_angles(0.0, yaw, 0.0));
            put(&mut scene.graph, node, thing.at.relative_to(*origin));
            self.instances.insert(thing.key, (path.clone(), node));
        }
        former.into_values().for_each(|(_, node)| scene.graph.remove_node(node));
    }

    /// Lights what the player has equipped, from where their `feet` are drawn, and what lies near.
    pub fn light(
        &mut self,
        Setting { game, origin, .. }: &Setting,
        graph: &mut Graph,
        feet: Vector3<f32>,
    ) {
        let held = game.items().equipped().map(|key| (key, feet + Vector3::y() * 2.2));
        let lying = self
            .things
            .iter()
            .map(|thing| (thing.key, thing.at.relative_to(*origin) + Vector3::y()));
        let lit = held.chain(lying).filter_map(|(key, at)| Some((game.items()[key].light()?, at)));
        let lit: Vec<_> = lit.take(MOST_LIGHTS).collect();
        for spare in self.lights.drain(lit.len().min(self.lights.len())..) {
            graph.remove_node(spare);
        }
        self.lights.resize_with(lit.len(), || {
            PointLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new()).with_color(LIGHT))
                .build(graph)
        });
        for (light, (metres, at)) in self.lights.iter().zip(lit) {
            graph[*light].set_radius(metres);
            put(graph, light.to_base(), at);
        }
    }
}
