//! Generates and meshes chunks on other threads, nearest first.

use super::BuildTimes;
use crate::scenery::{Batch, ChunkView, SceneryArt};
use rummage_sim::world::{Changes, ChunkPos, Land};
use std::{
    cmp::Reverse,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak},
    time::Instant,
};

/// One chunk to build. The queue holds it weakly, so dropping it cancels the work.
pub struct Order {
    pub at: ChunkPos,
    pub land: Arc<Land>,
    pub art: Arc<SceneryArt>,
    pub changes: Arc<Changes>,
    /// From an earlier build of the same land. No change of the player's alters it.
    pub ground: Option<Arc<Batch>>,
    pub queued: Instant,
    pub started: OnceLock<Instant>,
    pub done: OnceLock<(ChunkView, BuildTimes)>,
}

#[derive(Clone, Default)]
pub struct Workers {
    /// The next is last.
    queue: Arc<Mutex<Vec<Weak<Order>>>>,
}

impl Workers {
    /// Adds `orders`, and puts all that have not been started in the order of their `distance`.
    pub fn queue(&self, orders: Vec<Weak<Order>>, distance: impl Fn(ChunkPos) -> f32) {
        let (count, mut queue) = (orders.len(), self.lock());
        queue.extend(orders);
        queue.retain(|order| order.strong_count() > 0);
        queue.sort_by_cached_key(|order| {
            Reverse(order.upgrade().map(|order| distance(order.at) as u32))
        });
        drop(queue);
        for _ in 0..count {
            let workers = self.clone();
            rayon::spawn(move || workers.build_next());
        }
    }

    fn build_next(&self) {
        let next = self.lock().pop();
        let Some(order) = next.and_then(|order| order.upgrade()) else { return };
        let started = order.started.get_or_init(Instant::now);
        let chunk = order.land.chunk(order.at);
        let is_still_wanted = Arc::strong_count(&order) > 1;
        if is_still_wanted {
            let Order { at, land, art, changes, ground, .. } = &*order;
            let view = ChunkView::build(land, art, *at, &chunk, changes, ground.clone());
            order.done.get_or_init(|| {
                (view, BuildTimes { waited: *started - order.queued, took: started.elapsed() })
            });
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Weak<Order>>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
