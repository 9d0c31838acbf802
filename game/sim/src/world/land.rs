//! The endless land of one level. A chunk depends only on the seed, the rules, what the designer
//! made and what a save has kept, so it is the same on any thread and in whatever order the world is visited.

use super::{
    Around, Blueprints, CHUNK_METRES, Cabin, Chunk, ChunkPos, Foothold, Footing, LandEdits,
    Landmark, LevelData, MeshGround, Pad, PadKind, Position,
    kept::KeptLand,
    plot::Plot,
    sites::{Cell, Works},
    terrain::Terrain,
};
use crate::{
    content::{BiomeId, Content, TileId},
    save::{Key, Record, Shelf},
};
use fyrox_core::algebra::Vector3;
use hashlink::LruCache;
use std::{
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

/// Enough that a chunk which a worker made for the view is still there when the player reaches it.
const CHUNKS_REMEMBERED: usize = 96;
const CELLS_REMEMBERED: usize = 16;
/// In metres: the steps in which a line of sight is followed, and the most of them.
const SIGHT_STEP: f32 = 0.25;
const SIGHT_STEPS: u32 = 1200;
/// No generated or edited ground lies higher.
const CEILING: f32 = 32.0;

pub struct Land {
    pub(super) seed: u64,
    pub(super) start: Position,
    pub(super) pads: Vec<Pad>,
    pub(super) edits: LandEdits,
    biomes: Vec<BiomeId>,
    cabins: Vec<Cabin>,
    terrains: Vec<MeshGround>,
    pub(super) blueprints: Arc<Blueprints>,
    pub(super) terrain: Terrain,
    /// The side of the squares that each have a landmark, in chunks. A world keeps it for good.
    pub(crate) cell_chunks: i32,
    /// The save that this land was loaded from.
    pub(crate) shelf: Option<Arc<Shelf>>,
    content: Arc<Content>,
    chunks: Memo<ChunkPos, Chunk>,
    works: Memo<Cell, Works>,
    records: Memo<ChunkPos, Record>,
}

impl Land {
    pub fn new(content: Arc<Content>, level: &LevelData) -> Self {
        Self {
            seed: level.seed,
            start: level.start,
            pads: level.pads.clone(),
            edits: level.edits.clone(),
            biomes: level.biomes.clone(),
            cabins: level.cabins.clone(),
            terrains: level.terrains.clone(),
            blueprints: level.blueprints.clone(),
            terrain: Terrain::new(content.clone(), level.seed, &level.biomes),
            cell_chunks: (content.land.landmark_spacing / CHUNK_METRES).round() as i32,
            shelf: None,
            content,
            chunks: Memo(LruCache::new(CHUNKS_REMEMBERED).into()),
            works: Memo(LruCache::new(CELLS_REMEMBERED).into()),
            records: Memo(LruCache::new_unbounded().into()),
        }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn edits(&self) -> &LandEdits {
        &self.edits
    }

    pub fn blueprints(&self) -> &Blueprints {
        &self.blueprints
    }

    pub fn terrains(&self) -> &[MeshGround] {
        &self.terrains
    }

    /// The terrain that stands in place of all generated ground, if one does.
    pub fn island(&self) -> Option<&MeshGround> {
        self.terrains.iter().find(|terrain| terrain.cover.around != Around::Land)
    }

    /// The first ground of any terrain under `point`, which is in the level's coordinates.
    pub fn foothold_below(&self, point: Vector3<f32>) -> Option<Foothold<'_>> {
        let firsts = self.terrains.iter().filter_map(|it| it.below(point.xz(), point.y).next());
        firsts.max_by(|a, b| a.height().total_cmp(&b.height()))
    }

    /// The ground of a terrain that is nearest above or below `place`, unless generated ground is
    /// nearer or covers it.
    pub fn foothold_near(&self, place: Position) -> Option<Foothold<'_>> {
        let point = place.coordinates().cast::<f32>();
        let gap = |height: f32| (height - point.y).abs();
        let all = self.terrains.iter().flat_map(|terrain| terrain.below(point.xz(), f32::MAX));
        let nearest = all.min_by(|a, b| gap(a.height()).total_cmp(&gap(b.height())))?;
        let chunk = self.chunk(place.chunk);
        let (generated, _) = chunk.ground_at(place.offset.xz());
        (!chunk.has_ground
            || generated < nearest.height() && gap(nearest.height()) < gap(generated))
        .then_some(nearest)
    }

    /// The height and the kind of the ground that is nearest above or below `place`.
    pub fn ground_near(&self, place: Position) -> (f32, Footing) {
        let chunk = self.chunk(place.chunk);
        match self.foothold_near(place) {
            Some(foothold) => (foothold.height(), foothold.footing()),
            None if chunk.has_ground => chunk.ground_at(place.offset.xz()),
            None => (place.offset.y, Footing::Cliff),
        }
    }

    pub fn tile_at(&self, place: Position) -> TileId {
        let generated = || self.chunk(place.chunk).nearest_corner(place.offset.xz()).tile.clone();
        self.foothold_near(place).map_or_else(generated, |foothold| foothold.tile().clone())
    }

    /// The first ground on the line from `from` to `from + way`. Where that is water, its bed.
    pub fn cast(&self, from: Vector3<f32>, way: Vector3<f32>) -> Option<Vector3<f32>> {
        let step = way.try_normalize(0.0)? * SIGHT_STEP;
        let steps = ((way.norm() / SIGHT_STEP) as u32).min(SIGHT_STEPS);
        let points = (0..steps).map(|count| from + step * count as f32);
        let mut points = points.filter(|point| point.y < CEILING && self.island().is_none());
        let generated = points.find_map(|point| {
            let ground = |point: Vector3<f32>| {
                let Position { chunk, offset, .. } = Position::at(self.start.level, point.cast())?;
                let chunk = self.chunk(chunk);
                Some((chunk.ground_at(offset.xz()).0, chunk.surface_at(offset.xz()) - point.y))
            };
            let (_, depth) = ground(point).filter(|(_, depth)| *depth >= 0.0)?;
            let (_, before) = ground(point - step)?;
            let hit = point - step * (depth / (depth - before).max(1e-6)).min(1.0);
            Some(hit.xz().insert_row(1, ground(hit)?.0))
        });
        let terrains = self.terrains.iter().filter_map(|it| it.surface.cast(from, way));
        let hits = terrains.map(|spot| spot.point).chain(generated);
        hits.min_by(|a, b| a.metric_distance(&from).total_cmp(&b.metric_distance(&from)))
    }

    /// Whether it is `former` with only such changes as a designer makes here and there.
    pub fn revises(&self, former: &Self) -> bool {
        fn shapes(blueprints: &Blueprints) -> impl Iterator<Item = impl PartialEq> {
            blueprints
                .iter()
                .map(|(id, it)| (id, &it.prefab, &it.pads, it.bounds.min, it.bounds.max))
        }
        Arc::ptr_eq(&self.content, &former.content)
            && (self.seed, &self.biomes) == (former.seed, &former.biomes)
            && self.shelf.is_none()
            && former.shelf.is_none()
            && self.terrains.len() == former.terrains.len()
            && self.terrains.iter().zip(&former.terrains).all(|(new, old)| new.is_like(old))
            && shapes(&self.blueprints).eq(shapes(&former.blueprints))
    }

    /// If not, a land that it revises has exactly the same chunk there.
    pub fn may_differ_at(&self, former: &Self, at: ChunkPos) -> bool {
        !self.edits.is_same_around(&former.edits, at)
            || !Plot::at(self, at).has_same_works(&Plot::at(former, at))
    }

    pub fn chunk(&self, at: ChunkPos) -> Arc<Chunk> {
        self.chunks.get(at, || Plot::at(self, at).generate())
    }

    /// The level's own and those of `landmarks`, measured from the corner of `origin`.
    pub fn cabins<'a>(
        &self,
        landmarks: impl IntoIterator<Item = &'a Landmark>,
        origin: ChunkPos,
    ) -> Vec<Cabin> {
        let level = (&self.cabins, ChunkPos::default().corner_from(origin).into());
        let built = landmarks.into_iter().filter_map(|landmark| {
            Some((&self.blueprints.get(&landmark.kind)?.cabins, landmark.pose(origin)))
        });
        let groups = [level].into_iter().chain(built);
        groups.flat_map(|(cabins, pose)| cabins.iter().map(move |it| it.moved(&pose))).collect()
    }

    /// Whether a model or a cabin that a designer placed is within `metres` of `place`.
    pub(crate) fn is_taken(&self, place: Position, metres: f32) -> bool {
        let covers =
            |pad: &Pad, point| pad.kind != PadKind::Clearing && pad.distance(point) < metres;
        self.pads.iter().any(|pad| pad.min != pad.max && covers(pad, place.point().cast()))
            || self.chunk(place.chunk).landmark.iter().any(|landmark| {
                let mut pads = self.blueprints[&landmark.kind].pads.iter();
                pads.any(|pad| {
                    covers(&pad.turned_like(landmark), landmark.position.to(&place).xz())
                })
            })
    }

    pub fn biome_at(&self, position: Position) -> Option<&BiomeId> {
        if let Some(island) = self.island() {
            return self.content.biomes.get_key_value(&island.cover.biome).map(|(id, _)| id);
        }
        self.terrain.at(position.point()).biome.map(|index| &self.terrain.biomes[index].0)
    }

    /// The height of the level's water, if it has any.
    pub fn water(&self) -> Option<f32> {
        self.island().map_or(self.content.land.water, |island| island.cover.water)
    }

    /// That chunk's [`Chunk::water`], without generating it. A save may have kept another height.
    pub fn water_at(&self, at: ChunkPos) -> Option<f32> {
        let kept = self.island().is_none().then(|| self.kept(at)).flatten();
        kept.map_or(self.water(), |kept| kept.water)
    }

    /// What a save keeps of a chunk that has been changed. It is worked out only once.
    pub(crate) fn record(&self, at: ChunkPos) -> Record {
        Record::clone(&self.records.get(at, || Record::of(&KeptLand::of(self, at))))
    }

    pub(super) fn kept(&self, at: ChunkPos) -> Option<KeptLand> {
        self.shelf.as_ref()?.get(Key::Land(self.start.level, at))
    }

    pub(super) fn works_at(&self, chunk: ChunkPos) -> Arc<Works> {
        let cell = self.cell_of(chunk);
        self.works.get(cell, || self.plan_works(cell))
    }
}

/// The latest results of a pure function. Which thread got one first changes nothing.
struct Memo<K, V>(Mutex<LruCache<K, Arc<V>>>);

impl<K: Hash + Eq, V> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = Arc::new(make());
            lock().insert(key, made.clone());
            made
        })
    }
}
