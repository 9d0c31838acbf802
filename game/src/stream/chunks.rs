//! Keeps built all the chunks that a camera may soon see, and marks those that it does. Loading a
//! chunk draws nothing.

use super::{
    BuildTimes, Cause, ChunkStep, Gaps, Happening, Journal, Subject, Vision,
    workers::{Order, Workers},
};
use crate::scenery::{ChunkView, Litter, SceneryArt};
use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rayon::prelude::*;
use rummage_sim::{
    content::{OVERHANG, Streaming, TALLEST},
    world::{CHUNK_METRES, Changes, ChunkPos, Land},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
    time::Instant,
};

/// How much further out than it was built a chunk is kept, in metres.
const SLACK: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ChunkState {
    Queued,
    Generating,
    Loaded,
    /// Something in it may be in the view or its margin. Only then do its things ask for entries.
    InVision,
}

impl ChunkState {
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Queued | Self::Generating)
    }
}

#[derive(Default)]
pub struct Tracked {
    /// After a change, the old one shows until the new one is built.
    pub view: Option<ChunkView>,
    pub litter: Option<Arc<Litter>>,
    pub is_in_vision: bool,
    /// Of its last build.
    pub times: Option<BuildTimes>,
    order: Option<Arc<Order>>,
    /// What was last ordered, which is nothing once the land has been replaced.
    changes: Option<Arc<Changes>>,
    is_of_this_land: bool,
}

impl Tracked {
    pub fn state(&self) -> ChunkState {
        match &self.order {
            Some(order) if order.started.get().is_some() => ChunkState::Generating,
            Some(_) => ChunkState::Queued,
            None if self.is_in_vision => ChunkState::InVision,
            None => ChunkState::Loaded,
        }
    }

    /// It shows as it is until it has been ordered and built again.
    fn forget(&mut self) {
        (self.order, self.changes, self.is_of_this_land) = (None, None, false);
    }

    /// Builds it again if the two lands differ there, and then returns how long that took.
    fn revise(
        &mut self,
        at: ChunkPos,
        [former, land]: [&Land; 2],
        art: &SceneryArt,
    ) -> Option<BuildTimes> {
        let (Some(view), Some(changes), None) = (&mut self.view, &self.changes, &self.order) else {
            self.forget();
            return None;
        };
        let (start, [before, now]) = (Instant::now(), [former, land].map(|land| land.chunk(at)));
        if before == now {
            return None;
        }
        let ground = now.has_same_ground(&before).then(|| view.ground.clone());
        *view = ChunkView::build(land, art, at, &now, changes, ground);
        Some(*self.times.insert(BuildTimes { waited: Default::default(), took: start.elapsed() }))
    }
}

#[derive(Default)]
pub struct Chunks {
    pub tracked: BTreeMap<ChunkPos, Tracked>,
    /// The lowest and the highest ground that is built. The rest is taken to lie between them too.
    pub heights: [f32; 2],

    /// A land keeps the art that it began with, which has all of its props.
    source: Option<(Arc<Land>, Arc<SceneryArt>)>,
    workers: Workers,
}

impl Chunks {
    pub fn is_settled(&self) -> bool {
        self.source.is_some() && self.tracked.values().all(|chunk| chunk.order.is_none())
    }

    /// Returns those in view that are not built.
    pub fn update(
        &mut self,
        vision: &Vision,
        subject: &Subject,
        rules: &Streaming,
        journal: &mut Journal,
    ) -> Gaps {
        self.collect(vision, journal);
        self.follow_land(subject, journal);

        let [low, high] = self.heights;
        let guess = AxisAlignedBoundingBox::from_min_max(
            Vector3::new(-OVERHANG, low, -OVERHANG),
            Vector3::new(CHUNK_METRES + OVERHANG, high + TALLEST, CHUNK_METRES + OVERHANG),
        );
        let shadow = vision.shadow_of(&guess, low);
        // To a camera that looks down at 45 degrees, a metre up is as good as a metre further.
        let rise = (high + TALLEST - vision.focus.y).max(vision.focus.y - low);
        let radius = (vision.widest + Vector2::y() * rise).norm() + OVERHANG;
        let distance = |at: ChunkPos| at.distance_to(vision.origin, vision.focus);
        let is_wanted = |at: ChunkPos, slack: f32| {
            let gap = vision.sight_from(at).gap(&guess, &shadow).min(distance(at) - radius);
            at.steps_to(vision.centre()) <= vision.reach && gap <= rules.ahead + slack
        };

        for (at, chunk) in self.tracked.extract_if(.., |at, _| !is_wanted(*at, SLACK)) {
            let step =
                if chunk.view.is_some() { ChunkStep::Unloaded } else { ChunkStep::Cancelled };
            journal.write(Happening::Chunk(at, step));
        }
        for at in vision.centre().around(vision.reach).filter(|at| is_wanted(*at, 0.0)) {
            self.tracked.entry(at).or_default();
        }
        let orders = self.order(subject, journal);
        self.workers.queue(orders.iter().map(Arc::downgrade).collect(), distance);

        for (at, chunk) in &mut self.tracked {
            chunk.is_in_vision = chunk.view.as_ref().is_some_and(|view| {
                let shadow = vision.shadow_of(&view.bounds, low);
                vision.sight_from(*at).gap(&view.bounds, &shadow) <= 2.0 * rules.margin
            });
        }
        // One ring further than anything is built, so that too short a reach shows as holes.
        let is_missing = |at: &ChunkPos| self.tracked.get(at).is_none_or(|it| !it.is_of_this_land);
        let ground = AxisAlignedBoundingBox::from_min_max(
            Vector3::new(0.0, low, 0.0),
            Vector3::new(CHUNK_METRES, high, CHUNK_METRES),
        );
        let mut gaps = Gaps::default();
        for at in vision.centre().around(vision.reach + 1).filter(is_missing) {
            let (cause, bounds) = match at.steps_to(vision.centre()) <= vision.reach {
                true => (Cause::Unbuilt, &guess),
                false => (Cause::BeyondReach(vision.reach), &ground),
            };
            if vision.sight_from(at).sees(bounds) {
                gaps.add(cause, at);
            }
        }
        gaps
    }

    /// A designer's edit is built here and now, so that it shows in the very next frame.
    fn follow_land(&mut self, Subject { game, assets }: &Subject, journal: &mut Journal) {
        let (land, art) = (game.land(), &assets.scenery);
        if self.source.as_ref().is_some_and(|(old, _)| Arc::ptr_eq(old, land)) {
            return;
        }
        let former = self.source.replace((land.clone(), art.clone()));
        let former = former.filter(|(old, old_art)| Arc::ptr_eq(old_art, art) && land.revises(old));
        self.tracked.values_mut().for_each(|chunk| chunk.litter = None);
        let Some((former, _)) = former else {
            return self.tracked.values_mut().for_each(Tracked::forget);
        };
        let touched = self.tracked.iter_mut().filter(|(at, _)| land.may_differ_at(&former, **at));
        let rebuild = |(at, tracked): (&ChunkPos, &mut Tracked)| {
            Some((*at, tracked.revise(*at, [&former, land], art)?))
        };
        let built: Vec<_> = Vec::from_iter(touched).into_par_iter().filter_map(rebuild).collect();
        for (at, times) in built {
            journal.write(Happening::Chunk(at, ChunkStep::Built(times)));
        }
    }

    /// Takes what the workers have finished.
    fn collect(&mut self, vision: &Vision, journal: &mut Journal) {
        for (at, chunk) in &mut self.tracked {
            if let Some((view, times)) =
                chunk.order.as_ref().and_then(|order| order.done.get()).cloned()
            {
                journal.write(Happening::Chunk(*at, ChunkStep::Built(times)));
                chunk.times = Some(times);
                (chunk.view, chunk.order, chunk.is_of_this_land) = (Some(view), None, true);
            }
        }
        let grounds =
            self.tracked.values().filter_map(|chunk| Some(chunk.view.as_ref()?.ground.bounds));
        self.heights = grounds.fold([vision.focus.y; 2], |[low, high], ground| {
            [low.min(ground.min.y), high.max(ground.max.y)]
        });
    }

    /// Orders each chunk that is new or has changed. One that is being built is left to finish, so
    /// that a chunk which changes every frame is still shown.
    fn order(&mut self, Subject { game, .. }: &Subject, journal: &mut Journal) -> Vec<Arc<Order>> {
        let Some((land, art)) = &self.source else { return Vec::new() };
        let queued = Instant::now();
        let stale = self.tracked.iter_mut().filter(|(at, chunk)| {
            chunk.order.is_none()
                && chunk
                    .changes
                    .as_ref()
                    .is_none_or(|old| !Arc::ptr_eq(old, game.changes().of(**at)))
        });
        let orders = stale.map(|(at, chunk)| {
            let step =
                if chunk.view.is_some() { ChunkStep::QueuedAgain } else { ChunkStep::Queued };
            journal.write(Happening::Chunk(*at, step));
            let former = chunk.view.as_ref().filter(|_| chunk.is_of_this_land);
            let order = Order {
                at: *at,
                land: land.clone(),
                art: art.clone(),
                changes: chunk.changes.insert(game.changes().of(*at).clone()).clone(),
                ground: former.map(|view| view.ground.clone()),
                queued,
                started: OnceLock::new(),
                done: OnceLock::new(),
            };
            chunk.order.insert(order.into()).clone()
        });
        orders.collect()
    }
}
