//! A streamer at one instant, with the frames that led up to it, as plain data.

use super::Timing;
use crate::stream::{
    BuildTimes, ChunkState, Entry, Gaps, Holder, Keep, Kind, Limit, Pool, Record, Shows, Stats,
    Streamer,
};
use fyrox::core::algebra::{Vector2, Vector3};
use rummage_sim::{
    Simulation,
    content::Streaming,
    world::{CHUNK_METRES, ChunkPos, MAX_METRES},
};
use serde::{Deserialize, Serialize};

/// How many chunks from the camera a changed one is still listed.
const CHANGES_LISTED: i32 = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// Since the moment before. There is at least one.
    pub frames: Vec<Frame>,
    /// What the journal says of those frames.
    pub records: Vec<Record>,
    /// Where the player stands, and the outline of what the camera sees at that height.
    pub player: Vector3<f64>,
    pub footprint: Vec<Vector2<f64>>,
    pub is_frozen: bool,
    /// In the order of their places.
    pub chunks: Vec<ChunkRow>,
    /// By the player, whether or not they are loaded.
    pub changed: Vec<ChunkPos>,
    pub pools: Vec<PoolRow>,
    pub gaps: Gaps,
    /// Those in force, apart from the caps.
    pub limits: Vec<(Limit, f64)>,
    pub trials: Vec<(Limit, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// As the journal counts them.
    pub number: u64,
    /// When it ended.
    pub seconds: f64,
    pub frame_ms: f32,
    pub stream_ms: f32,
    /// How many chunks were waiting for a worker, or being built.
    pub queue: usize,
    pub draw_calls: usize,
    /// How many pool entries were held, and how many of those were lent in this frame.
    pub active: usize,
    pub filled: usize,
    pub is_arriving: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChunkRow {
    pub at: ChunkPos,
    pub state: ChunkState,
    pub times: Option<BuildTimes>,
    /// In its meshes, whether or not they are drawn.
    pub triangles: usize,
    pub corner_heights: Option<[f32; 4]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolRow {
    pub kind: Kind,
    pub stats: Stats,
    /// The most that ever wanted an entry at once. Unlike the peak, no cap holds it down.
    pub demand: usize,
    /// Of its active and its idle entries.
    pub bytes: usize,
    pub entries: Vec<EntryRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntryRow {
    pub holder: Holder,
    pub at: ChunkPos,
    /// Where a model stands, from that chunk's corner.
    pub foot: Option<Vector3<f32>>,
    pub is_on_screen: bool,
    pub triangles: usize,
}

impl Frame {
    pub(super) fn of<Kept: Keep>(streamer: &Streamer<Kept>, timing: Timing, seconds: f64) -> Self {
        Self {
            number: streamer.journal.frame,
            seconds,
            frame_ms: timing.frame.as_secs_f32() * 1000.0,
            stream_ms: timing.streaming.as_secs_f32() * 1000.0,
            queue: streamer.chunks().values().filter(|chunk| chunk.state().is_waiting()).count(),
            draw_calls: timing.draw_calls,
            active: streamer.pools().values().map(|pool| pool.stats().active).sum(),
            filled: streamer.filled,
            is_arriving: timing.is_arriving,
        }
    }

    pub fn start(&self) -> f64 {
        self.seconds - f64::from(self.frame_ms) / 1000.0
    }
}

impl Moment {
    pub(super) fn of<Kept: Keep>(
        streamer: &Streamer<Kept>,
        game: &Simulation,
        frames: Vec<Frame>,
        gaps: Gaps,
        since: u64,
    ) -> Self {
        let (vision, limits) = (streamer.vision(), &streamer.limits);
        let in_level = |place: Vector2<f32>| vision.origin.point(place);
        let chunks = streamer.chunks().iter().map(|(at, chunk)| {
            let meshes = chunk.view.iter().flat_map(|view| [&view.ground, &view.scenery]);
            let meshes = meshes.chain(chunk.litter.iter().map(|litter| &litter.batch));
            ChunkRow {
                at: *at,
                state: chunk.state(),
                times: chunk.times,
                triangles: meshes.map(|batch| batch.triangle_count()).sum(),
                corner_heights: chunk.view.as_ref().map(|view| view.corner_heights),
            }
        });
        let is_near = |at: &ChunkPos| at.steps_to(vision.centre()) <= CHANGES_LISTED;
        let pools = streamer.pools().iter().map(|(kind, pool)| PoolRow::of(streamer, kind, pool));
        let player = streamer.camera_focus();
        Self {
            frames,
            records: streamer.journal.since(since).cloned().collect(),
            player: in_level(player.xz()).insert_row(1, player.y.into()),
            footprint: vision.footprint().into_iter().map(in_level).collect(),
            is_frozen: streamer.is_frozen,
            chunks: chunks.collect(),
            changed: game.changed_chunks().into_iter().filter(is_near).collect(),
            pools: pools.collect(),
            gaps,
            limits: Limit::ALL_BUT_CAPS.map(|limit| (limit.clone(), limits.get(&limit))).into(),
            trials: limits.trials().clone().into_iter().collect(),
        }
    }

    pub fn last_frame(&self) -> Frame {
        self.frames.last().copied().unwrap_or_default()
    }

    pub fn chunk(&self, at: ChunkPos) -> Option<&ChunkRow> {
        self.chunks.get(self.chunks.binary_search_by_key(&at, |chunk| chunk.at).ok()?)
    }

    /// Each entry that is lent, with the kind of its pool.
    pub fn entries(&self) -> impl Iterator<Item = (&Kind, &EntryRow)> {
        self.pools.iter().flat_map(|pool| pool.entries.iter().map(|entry| (&pool.kind, entry)))
    }

    /// Refuses one from outside this process that no streamer could have made, so that what shows
    /// it need not doubt its numbers.
    pub fn check(&self) -> Result<(), String> {
        // The camera sees a little past the edge of the world.
        let is_place = |metres: &f64| metres.abs() <= 2.0 * MAX_METRES;
        let is_chunk = |at: &ChunkPos| {
            [at.x, at.z]
                .iter()
                .all(|chunks| is_place(&(f64::from(*chunks) * f64::from(CHUNK_METRES))))
        };
        let is_time = |time: f64| (0.0..1e12).contains(&time);
        let is_frame = |frame: &Frame| {
            [frame.seconds, frame.frame_ms.into(), frame.stream_ms.into()].into_iter().all(is_time)
        };
        let mut chunks = (self.chunks.iter().map(|chunk| &chunk.at).chain(&self.changed))
            .chain(self.gaps.0.values().flatten())
            .chain(self.entries().map(|(_, entry)| &entry.at));
        let heights = self.chunks.iter().flat_map(|chunk| chunk.corner_heights).flatten();
        let feet = self.entries().flat_map(|(_, entry)| entry.foot).flat_map(<[f32; 3]>::from);
        let are_places_sound =
            self.player.iter().chain(self.footprint.iter().flatten()).all(is_place)
                && heights.chain(feet).all(|metres| is_place(&metres.into()))
                && chunks.all(is_chunk);
        if self.frames.is_empty() || !self.frames.iter().all(is_frame) {
            return Err("its frames have no possible times".into());
        } else if !are_places_sound {
            return Err("it names a place beyond the world".into());
        }
        self.trials.iter().try_for_each(|(limit, value)| limit.check(*value).map(drop))
    }
}

impl PoolRow {
    fn of<Kept: Keep>(
        streamer: &Streamer<Kept>,
        kind: &Kind,
        pool: &Pool<Holder, Entry<Kept>>,
    ) -> Self {
        let origin = streamer.vision().origin;
        let entries = pool.held().filter_map(|(holder, entry)| {
            let shows = entry.shows.as_ref()?;
            let at = shows.chunk(origin);
            let (foot, triangles) = match shows {
                Shows::Mesh(_, batch) => (None, batch.triangle_count()),
                Shows::Model(_, pose) => (
                    Some(pose.translation.vector - at.corner_from(origin)),
                    entry.kept.model_triangles(),
                ),
            };
            Some(EntryRow { holder, at, foot, is_on_screen: pool.is_on_screen(holder), triangles })
        });
        let sizes = pool.held().map(|(_, entry)| entry).chain(pool.idle());
        let sizes = sizes.map(|entry| entry.kept.bytes());
        // Every copy of a model draws the same meshes.
        let is_shared = matches!(kind, Kind::Model(_) | Kind::Landmark(_));
        Self {
            kind: kind.clone(),
            stats: pool.stats(),
            demand: streamer.demand(kind),
            bytes: if is_shared { sizes.max().unwrap_or(0) } else { sizes.sum() },
            entries: entries.collect(),
        }
    }

    /// A cap with a quarter to spare over all that has been asked of the pool.
    pub fn suggested_cap(&self) -> usize {
        self.demand.saturating_add(self.demand.div_ceil(4)).min(Streaming::HIGHEST_CAP)
    }
}
