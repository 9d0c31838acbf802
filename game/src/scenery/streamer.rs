//! Keeps the chunks in and around the camera's view built, and lets go of the rest.

use super::{ChunkView, SceneryArt};
use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::{aabb::AxisAlignedBoundingBox, frustum::Frustum},
};
use rummage_sim::world::{CHUNK_METRES, ChunkPos, Land};
use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

/// The tallest that a prop's content limits let it be, and the furthest it can overhang its chunk.
const TALLEST: f32 = 13.0;
const OVERHANG: f32 = 3.0;
/// A chunk is built this many metres before it is needed, and kept until twice as far.
const MARGIN: f32 = 8.0;

/// What a camera sees, in metres from the corner of `origin`.
pub struct Vision {
    pub origin: ChunkPos,
    pub frustum: Frustum,
    pub centre: ChunkPos,
    /// No chunk is built further than this many chunks from `centre`.
    pub reach: i32,
    /// Where the shadow of a point one metre up falls.
    pub shadow: Vector2<f32>,
}

/// Filled by a worker thread. The worker holds it weakly, so dropping it cancels the work.
type Slot = Arc<OnceLock<Arc<ChunkView>>>;

pub struct Streamer {
    land: Arc<Land>,
    art: Arc<SceneryArt>,
    slots: BTreeMap<ChunkPos, Slot>,
    /// Chunks of a land that has been replaced, each shown until its successor is ready.
    outdated: BTreeMap<ChunkPos, Arc<ChunkView>>,
    /// How many chunks in view were not ready at the last update.
    pub missing: usize,
    /// How many chunks have ever been let go while they were in view.
    pub pop_outs: usize,
}

impl Streamer {
    pub fn new(land: Arc<Land>, art: Arc<SceneryArt>) -> Self {
        Self {
            land,
            art,
            slots: BTreeMap::new(),
            outdated: BTreeMap::new(),
            missing: 0,
            pop_outs: 0,
        }
    }

    /// Starts building `land` in place of the present one.
    pub fn replace_land(&mut self, land: Arc<Land>) {
        self.outdated = self.views().map(|(at, view)| (at, view.clone())).collect();
        self.slots.clear();
        self.land = land;
    }

    pub fn land(&self) -> &Arc<Land> {
        &self.land
    }

    pub fn art(&self) -> &Arc<SceneryArt> {
        &self.art
    }

    /// The chunks that are ready to draw.
    pub fn views(&self) -> impl Iterator<Item = (ChunkPos, &Arc<ChunkView>)> {
        self.slots
            .iter()
            .filter_map(|(at, slot)| Some((*at, slot.get().or(self.outdated.get(at))?)))
    }

    /// Whether every chunk that has been asked for is ready.
    pub fn is_settled(&self) -> bool {
        self.slots.values().all(|slot| slot.get().is_some())
    }

    pub fn update(&mut self, vision: &Vision) {
        let relief = self.land.content().land.relief;
        let sees = |at: ChunkPos, margin: f32, shadow: Vector2<f32>| {
            let sweep = Vector3::new(shadow.x, 0.0, shadow.y) * TALLEST;
            let spare = Vector3::new(OVERHANG + margin, relief, OVERHANG + margin);
            let min = at.corner_from(vision.origin) - spare + sweep.inf(&Vector3::zeros());
            let max = at.corner_from(vision.origin)
                + Vector3::new(CHUNK_METRES, TALLEST, CHUNK_METRES)
                + spare
                + sweep.sup(&Vector3::zeros());
            vision.frustum.is_intersects_aabb(&AxisAlignedBoundingBox::from_min_max(min, max))
        };
        let in_view = |at| sees(at, 0.0, Vector2::zeros());

        self.slots.retain(|at, slot| {
            let keep = at.steps_to(vision.centre) <= vision.reach
                && sees(*at, 2.0 * MARGIN, vision.shadow);
            self.pop_outs += usize::from(!keep && slot.get().is_some() && in_view(*at));
            keep
        });

        let is_new =
            |at: &ChunkPos| !self.slots.contains_key(at) && sees(*at, MARGIN, vision.shadow);
        let mut wanted: Vec<_> = vision.centre.around(vision.reach).filter(is_new).collect();
        wanted.sort_by_key(|at| at.steps_to(vision.centre));
        for at in wanted {
            let slot = Arc::downgrade(self.slots.entry(at).or_default());
            let (land, art) = (self.land.clone(), self.art.clone());
            rayon::spawn_fifo(move || {
                if let Some(slot) = slot.upgrade() {
                    slot.get_or_init(|| Arc::new(ChunkView::build(&land, &art, at)));
                }
            });
        }
        self.outdated.retain(|at, _| self.slots.get(at).is_some_and(|slot| slot.get().is_none()));
        // One ring further than anything is built, so that too short a reach shows as holes.
        let is_missing = |at: &ChunkPos| {
            self.slots.get(at).is_none_or(|slot| slot.get().is_none()) && in_view(*at)
        };
        self.missing = vision.centre.around(vision.reach + 1).filter(is_missing).count();
    }
}
