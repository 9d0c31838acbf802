//! Decides what of the endless world is drawn: it loads chunks around a camera, marks those in its
//! vision, and lends pool entries to their things.
//!
//! It needs no window, scene or renderer, and only reads the simulation. Pools limit what is drawn,
//! never what exists.

mod chunks;
mod journal;
mod pool;
mod vision;
mod wants;
mod workers;

pub use chunks::{ChunkState, Tracked};
pub use journal::{ChunkStep, EntryStep, Happening, Journal, Need, Record, Release};
pub use pool::{Answer, Pool, Reusable, Stats};
pub use vision::{Sight, Vision};

use crate::{
    Assets,
    scenery::{Batch, Litter},
};
use chunks::Chunks;
use fyrox::{
    core::algebra::{Isometry3, Vector3},
    fxhash::FxHashMap,
};
use rummage_sim::{
    Simulation,
    content::{AssetPath, Caps, LandmarkId},
    items::ItemKey,
    world::ChunkPos,
};
use std::{collections::BTreeMap, fmt, sync::Arc};
use wants::{Survey, Want};

/// Each has a pool of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Ground,
    /// All that stands still in a chunk: plants, rocks, cliffs and built pieces.
    Scenery,
    /// The icons of all that lies in a chunk.
    Litter,
    Model(AssetPath),
    Landmark(LandmarkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Chunk(ChunkPos),
    Item(ItemKey),
}

/// What an entry draws. Places are in metres from the corner of the vision's origin.
pub enum Shows {
    Mesh(ChunkPos, Arc<Batch>),
    Model(AssetPath, Isometry3<f32>),
}

#[derive(Default)]
pub struct Entry<Kept> {
    /// Nothing, while it is idle.
    pub shows: Option<Shows>,
    /// What the renderer has made for it, which is what makes reusing it worth while.
    pub kept: Kept,
}

impl<Kept: Default> Reusable for Entry<Kept> {
    fn reset(&mut self) {
        self.shows = None;
    }
}

type Needs = FxHashMap<(Kind, Holder), Need>;

/// The world to show, and what to show it with.
pub struct Subject<'a> {
    pub game: &'a Simulation,
    pub assets: &'a Assets,
}

#[derive(Default)]
pub struct Streamer<Kept = ()> {
    pub journal: Journal,
    /// How many things in view were not ready at the last update.
    pub missing: usize,
    /// How many things have ever lost their entry while they were in view.
    pub pop_outs: usize,
    /// The place and the radius of each item's light. There is nothing in a light to reuse.
    pub lights: Vec<(Vector3<f32>, f32)>,
    chunks: Chunks,
    pools: BTreeMap<Kind, Pool<Holder, Entry<Kept>>>,
}

impl<Kept: Default> Streamer<Kept> {
    pub fn chunks(&self) -> &BTreeMap<ChunkPos, Tracked> {
        &self.chunks.tracked
    }

    /// Those of the kinds that have been asked for.
    pub fn pools(&self) -> &BTreeMap<Kind, Pool<Holder, Entry<Kept>>> {
        &self.pools
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry<Kept>> {
        self.pools.values_mut().flat_map(Pool::held_mut)
    }

    /// The lowest and the highest ground around.
    pub fn heights(&self) -> [f32; 2] {
        self.chunks.heights
    }

    /// Whether every chunk that has been asked for is built.
    pub fn is_settled(&self) -> bool {
        self.chunks.is_settled()
    }

    pub fn update(&mut self, vision: &Vision, subject: &Subject) {
        self.journal.frame += 1;
        self.chunks.update(vision, subject, &mut self.journal);
        let rules = &subject.assets.content.streaming;
        self.gather_litter(subject);
        let survey = Survey { vision, subject, chunks: &self.chunks };
        let held = self
            .pools
            .iter()
            .flat_map(|(kind, pool)| pool.held().map(|(holder, _)| (kind.clone(), holder)));
        let mut held: Vec<_> = held.collect();
        let wants = survey.wants(&held);
        self.lights = survey.lights();
        let needs: Needs =
            wants.iter().map(|want| ((want.kind.clone(), want.holder), want.need)).collect();

        self.take_back(vision, subject, &needs);
        self.missing = self.chunks.missing;
        let mut budget = rules.fills_a_frame;
        wants.into_iter().for_each(|want| self.lend(want, &rules.caps, &mut budget));

        held.retain(|it| needs.get(it).is_some_and(|need| need.is_on_screen()));
        self.pop_outs +=
            held.iter().filter(|(kind, holder)| self.pools[kind].get(*holder).is_none()).count();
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
    fn take_back(&mut self, vision: &Vision, subject: &Subject, needs: &Needs) {
        let survey = Survey { vision, subject, chunks: &self.chunks };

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
            for holder in pool.set_cap(kind.cap(&subject.assets.content.streaming.caps)) {
                let step = EntryStep::Released(Release::OverCap);
                self.journal.write(Happening::Entry(kind.clone(), holder, step));
            }
        }
    }

    /// What is on screen never waits for the budget: a longer frame is better than a gap.
    fn lend(&mut self, Want { kind, holder, need, shows }: Want, caps: &Caps, budget: &mut usize) {
        let is_held = self.pools.get(&kind).is_some_and(|pool| pool.get(holder).is_some());
        if !is_held {
            if need == Need::Lingering || (need == Need::InMargin && *budget == 0) {
                return;
            }
            *budget = budget.saturating_sub(1);
        }
        let cap = kind.cap(caps);
        let pool = self.pools.entry(kind.clone()).or_insert_with(|| Pool::new(cap));
        let step = match pool.request(holder, need.is_on_screen()) {
            Answer::Made => Some(EntryStep::Made(need)),
            Answer::Reused => Some(EntryStep::Reused(need)),
            Answer::TookOver(former) => Some(EntryStep::TookOver(need, former)),
            Answer::Starved => Some(EntryStep::Starved { cap }),
            Answer::AlreadyHeld | Answer::Waits => None,
        };
        match pool.get_mut(holder) {
            Some(entry) => entry.shows = Some(shows),
            // An item that gets no model still shows its icon.
            None => {
                self.missing +=
                    usize::from(need.is_on_screen() && matches!(holder, Holder::Chunk(_)))
            }
        }
        if let Some(step) = step {
            self.journal.write(Happening::Entry(kind, holder, step));
        }
    }
}

impl Kind {
    fn cap(&self, caps: &Caps) -> usize {
        match self {
            Self::Ground => caps.ground,
            Self::Scenery => caps.scenery,
            Self::Litter => caps.litter,

            Self::Model(path) => *caps.models.get(path).unwrap_or(&caps.model),
            Self::Landmark(id) => *caps.landmarks.get(id).unwrap_or(&caps.landmark),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ground => "ground",
            Self::Scenery => "scenery",
            Self::Litter => "litter",

            Self::Model(path) => path.as_ref(),
            Self::Landmark(id) => return write!(f, "{id} landmark"),
        })
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chunk(at) => write!(f, "chunk {},{}", at.x, at.z),
            Self::Item(key) => write!(f, "item @{}", key.0),
        }
    }
}
