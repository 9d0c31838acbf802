//! Decides what of the endless world is drawn: it loads chunks around a camera, marks those in its
//! vision, and lends pool entries to their things.
//!
//! It needs no window, scene or renderer, and only reads the simulation. Pools limit what is drawn,
//! never what exists.

mod chunks;
mod entry;
mod gaps;
mod journal;
mod limits;
mod pool;
mod vision;
mod wants;
mod workers;

pub use chunks::{ChunkState, Tracked};
pub use entry::{Entry, Holder, Keep, Kind, Shows};
pub use gaps::{Cause, Gaps};
pub use journal::{BuildTimes, ChunkStep, EntryStep, Happening, Journal, Need, Record, Release};
pub use limits::{Limit, Limits};
pub use pool::{Answer, Pool, Reusable, Stats};
pub use vision::{Sight, Vision};

use crate::{Assets, scenery::Litter};
use chunks::Chunks;
use fyrox::{
    core::algebra::Vector3,
    fxhash::{FxHashMap, FxHashSet},
};
use rummage_sim::{Simulation, world::ChunkPos};
use std::{collections::BTreeMap, sync::Arc};
use wants::{Survey, Want};

type Needs = FxHashMap<(Kind, Holder), Need>;

/// The world to show, and what to show it with.
pub struct Subject<'a> {
    pub game: &'a Simulation,
    pub assets: &'a Assets,
}

#[derive(Default)]
pub struct Streamer<Kept = ()> {
    pub journal: Journal,
    pub limits: Limits,
    /// While it is frozen, it goes on serving the vision that it had, wherever the camera goes.
    pub is_frozen: bool,
    /// If given, nothing else gets an entry. So one streamer can show what another holds.
    pub only: Option<FxHashSet<(Kind, Holder)>>,
    /// What was in view and not ready at the last update.
    pub gaps: Gaps,
    /// How many entries the last update lent.
    pub filled: usize,
    /// How many things have ever lost their entry while they were in view.
    pub pop_outs: usize,
    /// The place and the radius of each item's light. There is nothing in a light to reuse.
    pub lights: Vec<(Vector3<f32>, f32)>,
    vision: Vision,
    camera_focus: Vector3<f32>,
    chunks: Chunks,
    pools: BTreeMap<Kind, Pool<Holder, Entry<Kept>>>,
    /// The most that have wanted each kind at once.
    demand: BTreeMap<Kind, usize>,
}

impl<Kept: Default> Streamer<Kept> {
    pub fn chunks(&self) -> &BTreeMap<ChunkPos, Tracked> {
        &self.chunks.tracked
    }

    /// Those of the kinds that have been asked for.
    pub fn pools(&self) -> &BTreeMap<Kind, Pool<Holder, Entry<Kept>>> {
        &self.pools
    }

    pub fn demand(&self, kind: &Kind) -> usize {
        self.demand.get(kind).copied().unwrap_or(0)
    }

    /// The one that the last update served.
    pub fn vision(&self) -> &Vision {
        &self.vision
    }

    /// Where the camera looks, even while vision is frozen.
    pub fn camera_focus(&self) -> Vector3<f32> {
        self.camera_focus
    }

    /// Has `fill` ready each lent entry to be drawn. It returns false while a model is still loading.
    pub fn fill_entries<E>(
        &mut self,
        mut fill: impl FnMut(&mut Entry<Kept>) -> Result<bool, E>,
    ) -> Result<(), E> {
        for (kind, pool) in &mut self.pools {
            for entry in pool.held_mut() {
                if let (false, Some(shows)) = (fill(entry)?, &entry.shows) {
                    self.gaps
                        .add(Cause::ModelLoading(kind.clone()), shows.chunk(self.vision.origin));
                }
            }
        }
        Ok(())
    }

    /// The lowest and the highest ground around.
    pub fn heights(&self) -> [f32; 2] {
        self.chunks.heights
    }

    /// Whether every chunk that has been asked for is built.
    pub fn is_settled(&self) -> bool {
        self.chunks.is_settled()
    }

    pub fn update(&mut self, camera: &Vision, subject: &Subject) {
        let is_frozen = self.is_frozen && self.journal.frame > 0;
        self.vision = if is_frozen { self.vision.rebased(camera.origin) } else { camera.clone() };
        (self.vision.shadow, self.camera_focus) = (camera.shadow, camera.focus);
        self.journal.frame += 1;
        self.limits.follow(&subject.assets.content.streaming, self.vision.least_cap);
        self.gaps =
            self.chunks.update(&self.vision, subject, &self.limits.in_force, &mut self.journal);
        self.gather_litter(subject);
        let (vision, rules) = (&self.vision, &self.limits.in_force);
        let survey = Survey { vision, subject, chunks: &self.chunks, rules };
        let held = self
            .pools
            .iter()
            .flat_map(|(kind, pool)| pool.held().map(|(holder, _)| (kind.clone(), holder)));
        let mut held: Vec<_> = held.collect();
        let mut wants = survey.wants(&held, &mut self.gaps);
        if let Some(only) = &self.only {
            wants.retain(|want| only.contains(&(want.kind.clone(), want.holder)));
        }
        self.lights = survey.lights(camera);
        let needs: Needs =
            wants.iter().map(|want| ((want.kind.clone(), want.holder), want.need)).collect();

        self.note_demand(&wants);
        self.take_back(subject, &needs);
        self.filled = 0;
        let mut budget = self.limits.in_force.fills_a_frame;
        wants.into_iter().for_each(|want| self.lend(want, &mut budget));

        held.retain(|it| needs.get(it).is_some_and(|need| need.is_on_screen()));
        self.pop_outs +=
            held.iter().filter(|(kind, holder)| self.pools[kind].get(*holder).is_none()).count();
    }

    fn note_demand(&mut self, wants: &[Want]) {
        let mut counts = BTreeMap::<&Kind, usize>::new();
        wants.iter().for_each(|want| *counts.entry(&want.kind).or_default() += 1);
        for (kind, count) in counts {
            if count > self.demand(kind) {
                self.demand.insert(kind.clone(), count);
            }
        }
    }

    /// On this thread, so that a dropped thing shows in the very next frame.
    fn gather_litter(&mut self, subject: &Subject) {
        for (at, chunk) in self.chunks.tracked.iter_mut().filter(|(_, chunk)| chunk.view.is_some())
        {
            if Litter::is_stale(chunk.litter.as_deref(), subject, *at) {
                chunk.litter = Litter::gather(subject, *at).map(Arc::new);
            }
        }
    }

    /// Tells each pool who is on screen before anyone asks, so that none of them is taken over.
    fn take_back(&mut self, subject: &Subject, needs: &Needs) {
        let (vision, rules) = (&self.vision, &self.limits.in_force);
        let survey = Survey { vision, subject, chunks: &self.chunks, rules };

        for (kind, pool) in &mut self.pools {
            let holders: Vec<_> =
                pool.held().map(|(holder, _)| holder).chain(pool.starving()).collect();
            for holder in holders {
                if let Some(need) = needs.get(&(kind.clone(), holder)) {
                    pool.mark(holder, need.is_on_screen());
                    continue;
                }
                if let Some(entry) = pool.get(holder) {
                    let was_seen =
                        |at, batch| survey.need_of_batch(at, batch) == Some(Need::InView);
                    let is_seen = matches!(&entry.shows, Some(Shows::Mesh(at, batch)) if was_seen(*at, batch));
                    let why = match holder {
                        Holder::Chunk(at) if !self.chunks.tracked.contains_key(&at) => {
                            Release::ChunkFar
                        }
                        Holder::Chunk(_) if !is_seen => Release::OutOfView,
                        _ => Release::NotWanted,
                    };
                    self.pop_outs += usize::from(is_seen && why == Release::ChunkFar);
                    self.journal.write(Happening::Entry(
                        kind.clone(),
                        holder,
                        EntryStep::Released(why),
                    ));
                }
                pool.release(holder);
            }
            for holder in pool.set_cap(kind.cap(&rules.caps)) {
                let step = EntryStep::Released(Release::OverCap);
                self.journal.write(Happening::Entry(kind.clone(), holder, step));
            }
        }
    }

    /// What is on screen never waits for the budget: a longer frame is better than a gap.
    fn lend(&mut self, Want { kind, holder, need, shows }: Want, budget: &mut usize) {
        let is_held = self.pools.get(&kind).is_some_and(|pool| pool.get(holder).is_some());
        if !is_held {
            if need == Need::Lingering || (need == Need::InMargin && *budget == 0) {
                return;
            }
            *budget = budget.saturating_sub(1);
        }
        let cap = kind.cap(&self.limits.in_force.caps);
        let pool = self.pools.entry(kind.clone()).or_insert_with(|| Pool::new(cap));
        let step = match pool.request(holder, need.is_on_screen()) {
            Answer::Made => Some(EntryStep::Made(need)),
            Answer::Reused => Some(EntryStep::Reused(need)),
            Answer::TookOver(former) => Some(EntryStep::TookOver(need, former)),
            Answer::Starved => Some(EntryStep::Starved { cap }),
            Answer::AlreadyHeld | Answer::Waits => None,
        };
        match pool.get_mut(holder) {
            Some(entry) => {
                entry.shows = Some(shows);
                self.filled += usize::from(!is_held);
            }
            None if need.is_on_screen() => self
                .gaps
                .add(Cause::Starved { kind: kind.clone(), cap }, shows.chunk(self.vision.origin)),
            None => {}
        }
        if let Some(step) = step {
            self.journal.write(Happening::Entry(kind, holder, step));
        }
    }
}
