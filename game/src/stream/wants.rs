//! Asks each thing in the chunks in vision whether it needs a pool entry.

use super::{Chunks, Holder, Kind, Need, Shows, Subject, Vision};
use crate::scenery::{Batch, Lying};
use fyrox::core::{
    algebra::{Isometry3, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rummage_sim::{
    items::ItemKey,
    world::{ChunkPos, Landmark},
};
use std::{collections::BTreeMap, sync::Arc};

/// Each is two draw calls, so those further off show their icons.
const MOST_MODELS: usize = 8;
const MOST_LIGHTS: usize = 4;
/// No item's model is known to be larger, in metres from its foot.
const MODEL_REACH: f32 = 1.0;
/// How far over the feet, and over the ground, an item's light shines from.
const HELD_LIGHT_HEIGHT: f32 = 2.2;
const LYING_LIGHT_HEIGHT: f32 = 1.0;

pub struct Want {
    pub kind: Kind,
    pub holder: Holder,
    pub need: Need,
    pub shows: Shows,
}

pub struct Survey<'a> {
    pub vision: &'a Vision,
    pub subject: &'a Subject<'a>,
    pub chunks: &'a Chunks,
}

impl Survey<'_> {
    /// The most pressing first, and of those the nearest.
    pub fn wants(&self) -> Vec<Want> {
        let mut wants = Vec::new();
        let (mut landmarks, mut showy) = (BTreeMap::new(), Vec::new());
        for (at, chunk) in self.chunks.tracked.iter().filter(|(_, chunk)| chunk.is_in_vision) {
            let Some(view) = &chunk.view else { continue };
            wants.extend(self.mesh(Kind::Ground, *at, &view.ground));
            wants.extend(self.mesh(Kind::Scenery, *at, &view.scenery));
            landmarks.extend(
                view.landmark
                    .as_ref()
                    .map(|(landmark, bounds)| (landmark.number, (landmark, bounds))),
            );
            if let Some(litter) = &chunk.litter {
                wants.extend(self.mesh(Kind::Litter, *at, &litter.batch));
                showy.extend(
                    litter
                        .things
                        .iter()
                        .filter(|thing| thing.has_model || thing.light.is_some())
                        .map(|thing| (thing.foot + at.corner_from(self.vision.origin), thing)),
                );
            }
        }
        wants.extend(
            landmarks
                .into_values()
                .filter_map(|(landmark, bounds)| self.landmark(landmark, bounds)),
        );
        showy.sort_by_cached_key(|(foot, _)| ((foot - self.vision.focus).norm() / 2.0) as u32);
        wants.extend(
            showy.iter().filter_map(|(foot, thing)| self.model(*foot, thing)).take(MOST_MODELS),
        );

        let items = self.subject.game.items();
        let held = items.equipped().map(|key| {
            (key, items[key].light(), self.vision.focus + Vector3::y() * HELD_LIGHT_HEIGHT)
        });
        let lying = showy.iter().map(|(foot, thing)| {
            (thing.key, thing.light, foot + Vector3::y() * LYING_LIGHT_HEIGHT)
        });
        wants.extend(
            held.chain(lying)
                .filter_map(|(key, radius, at)| self.light(key, radius?, at))
                .take(MOST_LIGHTS),
        );

        wants.sort_by_cached_key(|want| match want.holder {
            Holder::Chunk(at) => {
                (want.need, at.distance_to(self.vision.origin, self.vision.focus) as u32)
            }
            Holder::Item(_) => (want.need, 0),
        });
        wants
    }

    /// The need of the most pressing of `things`, each a box in `chunk` and whether it casts a shadow.
    pub fn need<'b>(
        &self,
        chunk: ChunkPos,
        things: impl IntoIterator<Item = (&'b AxisAlignedBoundingBox, bool)>,
    ) -> Option<Need> {
        let (sight, mut least) = (self.vision.sight_from(chunk), f32::INFINITY);
        for (bounds, casts) in things {
            if sight.sees(bounds) {
                return Some(Need::InView);
            }
            let shadow =
                if casts { self.vision.shadow_of(bounds, self.chunks.heights[0]) } else { *bounds };
            least = least.min(sight.gap(bounds, &shadow));
        }
        let margin = self.subject.assets.content.streaming.margin;
        let needs =
            [(0.0, Need::CastsIntoView), (margin, Need::InMargin), (2.0 * margin, Need::Lingering)];
        needs.into_iter().find(|(gap, _)| least <= *gap).map(|(_, need)| need)
    }

    pub fn need_of_batch(&self, chunk: ChunkPos, batch: &Batch) -> Option<Need> {
        // Most that are not in view are nowhere near it.
        self.need(chunk, [(&batch.bounds, true)])?;
        self.need(chunk, batch.parts.iter().map(|part| (&part.bounds, part.casts)))
    }

    fn mesh(&self, kind: Kind, at: ChunkPos, batch: &Arc<Batch>) -> Option<Want> {
        let need = self.need_of_batch(at, batch)?;
        Some(Want { kind, holder: Holder::Chunk(at), need, shows: Shows::Mesh(at, batch.clone()) })
    }

    fn landmark(&self, landmark: &Landmark, bounds: &AxisAlignedBoundingBox) -> Option<Want> {
        let (home, rules) = (landmark.position.chunk, self.subject.game.land().content());
        Some(Want {
            need: self.need(home, [(bounds, true)])?,
            kind: Kind::Landmark(landmark.kind.clone()),
            holder: Holder::Chunk(home),
            shows: Shows::Model(
                rules.landmarks.get(&landmark.kind)?.prefab.clone(),
                landmark.pose(self.vision.origin),
            ),
        })
    }

    fn model(&self, foot: Vector3<f32>, thing: &Lying) -> Option<Want> {
        let path = self.subject.game.items().get(thing.key).ok()?.model()?;
        // Askew, each in its own way.
        let yaw = (thing.key.0 % 16 * 7 % 16) as f32 * 0.08;
        Some(Want {
            need: self.need(self.vision.origin, [(&around(foot, MODEL_REACH), true)])?,
            kind: Kind::Model(path.clone()),
            holder: Holder::Item(thing.key),
            shows: Shows::Model(path.clone(), Isometry3::new(foot, Vector3::y() * yaw)),
        })
    }

    fn light(&self, key: ItemKey, radius: f32, at: Vector3<f32>) -> Option<Want> {
        let need = self.need(self.vision.origin, [(&around(at, radius), false)])?;
        Some(Want {
            kind: Kind::Light,
            holder: Holder::Item(key),
            need,
            shows: Shows::Light { at, radius },
        })
    }
}

fn around(centre: Vector3<f32>, radius: f32) -> AxisAlignedBoundingBox {
    AxisAlignedBoundingBox::from_min_max(centre.add_scalar(-radius), centre.add_scalar(radius))
}
