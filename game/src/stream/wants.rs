//! Asks each thing in the chunks in vision whether it needs a pool entry.

use super::{Cause, Chunks, Gaps, Holder, Kind, Need, Shows, Subject, Vision};
use crate::scenery::{Batch, Lying, around};
use fyrox::core::{
    algebra::{Isometry3, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rummage_sim::{
    content::Streaming,
    world::{ChunkPos, Landmark},
};
use std::{collections::BTreeMap, sync::Arc};

/// An item's model is taken to be no larger, in metres from its foot.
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
    pub rules: &'a Streaming,
}

impl Survey<'_> {
    /// The most pressing first, and of those the nearest. `held` lists who has an entry now.
    pub fn wants(&self, held: &[(Kind, Holder)], gaps: &mut Gaps) -> Vec<Want> {
        let (mut wants, mut landmarks, mut models) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (at, chunk) in self.chunks.tracked.iter().filter(|(_, chunk)| chunk.is_in_vision) {
            let Some(view) = &chunk.view else { continue };
            wants.extend(self.mesh(Kind::Ground, *at, &view.ground));
            wants.extend(self.mesh(Kind::Scenery, *at, &view.scenery));
            landmarks.extend(view.landmark.iter().map(|it| (it.0.number, it)));
            if let Some(litter) = &chunk.litter {
                wants.extend(self.mesh(Kind::Litter, *at, &litter.batch));
                let modelled = litter.things.iter().filter(|thing| thing.has_model);
                models.extend(
                    modelled.map(|thing| (thing.foot + at.corner_from(self.vision.origin), thing)),
                );
            }
        }
        wants.extend(
            landmarks
                .into_values()
                .filter_map(|(landmark, bounds)| self.landmark(landmark, bounds)),
        );
        wants.extend(self.models(models, held, gaps));
        wants.sort_by_cached_key(|want| match want.holder {
            Holder::Chunk(at) => {
                (want.need, at.distance_to(self.vision.origin, self.vision.focus) as u32)
            }
            Holder::Item(_) => (want.need, 0),
        });
        wants
    }

    /// The place and the radius of each item's light that reaches the view, from any loaded chunk.
    pub fn lights(&self, camera: &Vision) -> Vec<(Vector3<f32>, f32)> {
        let (items, Vision { focus, origin, sight, .. }) = (self.subject.game.items(), camera);
        let held = items.equipped().filter_map(|key| {
            Some((focus + Vector3::y() * HELD_LIGHT_HEIGHT, items[key].light()?))
        });
        let lying = self.chunks.tracked.iter().flat_map(|(at, chunk)| {
            let shift = at.corner_from(*origin) + Vector3::y() * LYING_LIGHT_HEIGHT;
            chunk
                .litter
                .iter()
                .flat_map(|litter| &litter.lights)
                .map(move |(foot, radius)| (foot + shift, *radius))
        });
        held.chain(lying).filter(|(at, radius)| sight.sees(&around(*at, *radius))).collect()
    }

    /// The need of the most pressing of `things`, each a box in `chunk` and whether it casts a shadow.
    pub fn need<'b>(
        &self,
        chunk: ChunkPos,
        things: impl IntoIterator<Item = (&'b AxisAlignedBoundingBox, bool)> + Clone,
    ) -> Option<Need> {
        let (sight, mut least) = (self.vision.sight_from(chunk), f32::INFINITY);
        if things.clone().into_iter().any(|(bounds, _)| sight.sees(bounds)) {
            return Some(Need::InView);
        }
        for (bounds, casts) in things {
            let shadow =
                if casts { self.vision.shadow_of(bounds, self.chunks.heights[0]) } else { *bounds };
            least = least.min(sight.gap(bounds, &shadow));
            if least <= 0.0 {
                break;
            }
        }
        let margin = self.rules.margin;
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
        let (home, blueprints) = (landmark.position.chunk, self.subject.game.land().blueprints());
        Some(Want {
            need: self.need(home, [(bounds, true)])?,
            kind: Kind::Landmark(landmark.kind.clone()),
            holder: Holder::Chunk(home),
            shows: Shows::Model(
                blueprints.get(&landmark.kind)?.prefab.clone(),
                landmark.pose(self.vision.origin),
            ),
        })
    }

    /// A model is two draw calls, so only a few things get one, and the rest show their icons. One
    /// that has a model on screen keeps it, and then the nearest come first.
    fn models(
        &self,
        things: Vec<(Vector3<f32>, &Lying)>,
        held: &[(Kind, Holder)],
        gaps: &mut Gaps,
    ) -> Vec<Want> {
        let held: Vec<_> = held
            .iter()
            .map(|(_, holder)| *holder)
            .filter(|it| matches!(it, Holder::Item(_)))
            .collect();
        let near = things.into_iter().filter_map(|(foot, thing)| {
            Some((
                self.need(self.vision.origin, [(&around(foot, MODEL_REACH), true)])?,
                foot,
                thing.key,
            ))
        });
        let mut near: Vec<_> = near.collect();
        near.sort_by_cached_key(|(need, foot, key)| {
            let is_new = !held.contains(&Holder::Item(*key));
            (!need.is_on_screen(), is_new, (foot - self.vision.focus).norm() as u32)
        });
        let most = self.rules.most_models;
        for (_, foot, _) in
            near.drain(most.min(near.len())..).filter(|(need, ..)| *need == Need::InView)
        {
            gaps.add(Cause::MostModels(most), self.vision.origin.holding(foot));
        }
        let wants = near.into_iter().filter_map(|(need, foot, key)| {
            let path = self.subject.game.items()[key].model()?;
            // Askew, each in its own way.
            let pose = Isometry3::new(foot, Vector3::y() * (key.0 % 16 * 7 % 16) as f32 * 0.08);
            let (kind, shows) = (Kind::Model(path.clone()), Shows::Model(path.clone(), pose));
            Some(Want { kind, holder: Holder::Item(key), need, shows })
        });
        wants.collect()
    }
}
