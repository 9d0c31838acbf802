//! Makes one chunk: nature's land, cut by trails, edited by the designer, levelled under buildings,
//! and then planted.

use super::{
    CHUNK_METRES, Chunk, ChunkPos, Corner, Foothold, Footing, Land, Landmark, MAX_LANDMARK_REACH,
    Pad, Position, Prop,
    chunk::{corner_places, grid},
    kept::Surroundings,
    levelling::{APRON, LONGEST_EASE, NearPad, NearPads},
    seeded_rng,
    soil::{self, Soil},
    terrain::{Natural, Point, ease},
};
use crate::content::{PropDef, Scatter};
use fyrox_core::algebra::{Vector2, Vector3};
use rand::RngExt;
use std::f32::consts::TAU;
use xxhash_rust::xxh3::xxh3_64;

/// The metres beside a trail over which cliffs and water return.
const VERGE: f32 = 4.0;
/// How far over the water a trail crosses it.
pub(super) const FORD_HEIGHT: f32 = 0.15;

/// The land at one chunk, with only the pads and trails that can reach it.
pub(super) struct Plot<'a> {
    land: &'a Land,
    at: ChunkPos,
    landmark: Option<Landmark>,
    /// Each with the place from which it is measured.
    pads: Vec<(Vector3<f64>, Pad)>,
    trails: Vec<[Point; 2]>,
}

/// The land at one point with its trails and its yards.
struct Unedited {
    natural: Natural,
    height: f32,
    off_trail: f32,
}

/// The circles that are already blocked.
type Taken = Vec<(Vector2<f32>, f32)>;

fn distance_to_segment(point: Point, [from, to]: [Point; 2]) -> f32 {
    let along = (point - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-9);
    point.metric_distance(&from.lerp(&to, along.clamp(0.0, 1.0))) as f32
}

fn foot(chunk: &Chunk, place: Vector2<f32>, top: Option<Foothold>) -> Vector3<f32> {
    place.insert_row(1, top.map_or_else(|| chunk.surface_at(place), |top| top.height()))
}

impl<'a> Plot<'a> {
    pub fn at(land: &'a Land, at: ChunkPos) -> Self {
        let works = land.works_at(at);
        let centre = at.point(Vector2::repeat(CHUNK_METRES / 2.0));
        let built = works.landmark.iter().flat_map(|landmark| {
            let pads = land.blueprints[&landmark.kind].pads.iter();
            pads.map(|pad| (landmark.position.coordinates(), pad.turned_like(landmark)))
        });
        let pads = built.chain(land.pads.iter().map(|pad| (Vector3::zeros(), *pad))).filter(
            |(origin, pad)| {
                let reach = pad.open.max(pad.trodden) + LONGEST_EASE + CHUNK_METRES;
                pad.distance((centre - origin.xz()).cast()) < reach
            },
        );
        let courses = works.trails.iter().map(Vec::as_slice);
        let courses = courses.chain(works.paths.iter().map(|path| &path[..]));
        let trails = courses.flat_map(|course| course.array_windows().copied());
        let trails =
            trails.filter(|leg| distance_to_segment(centre, *leg) < CHUNK_METRES + 2.0 * VERGE);
        let landmark = works.landmark.clone().filter(|landmark| {
            (landmark.position.point() - centre).amax() as f32
                <= MAX_LANDMARK_REACH + CHUNK_METRES / 2.0
        });
        // In an order that no chunk's choice of them changes, or two would disagree at their seam.
        let mut pads = Vec::from_iter(pads);
        let rank = |(origin, pad): &(Vector3<f64>, Pad)| {
            (pad.floor.map(|_| pad.kind), pad.height_from(origin).to_bits())
        };
        pads.sort_by_key(rank);
        Self { land, at, landmark, pads, trails: trails.collect() }
    }

    pub fn has_same_works(&self, other: &Self) -> bool {
        (&self.landmark, &self.pads, &self.trails) == (&other.landmark, &other.pads, &other.trails)
    }

    /// The height that the designer's edits lie over.
    pub fn unedited_height(land: &Land, point: Point) -> f32 {
        let Some(place) = Position::at(land.start.level, point.insert_row(1, 0.0)) else {
            return 0.0;
        };
        let plot = Plot::at(land, place.chunk);
        plot.unedited(point, &plot.pads_from(point).collect()).height
    }

    pub fn generate(&self) -> Chunk {
        let Self { land, at, .. } = *self;
        let rules = &land.content().land;
        let kept = Surroundings::of(land, at);
        let mut chunk = if let Some(island) = land.island() {
            soil::outline(land, island, at)
        } else {
            let corners =
                corner_places().map(|(x, z)| self.corner(at.point(Vector2::new(x, z).cast())));
            let water = kept.own().map_or(rules.water, |own| own.water);
            Chunk::shape(kept.lay_over(corners.collect(), land.content()), water)
        };
        chunk.landmark = self.landmark.clone();
        let biomes = land.terrain.biomes.iter().enumerate();
        let own = biomes.map(|(index, (id, biome))| (Some(index), id.as_ref(), &biome.scatter));
        let mut taken = Taken::new();
        self.set_out(&mut chunk, &mut taken);
        for (biome, name, rules) in own.chain([(None, "", &rules.scatter)]) {
            let is_here = |(x, z)| chunk.corner(x, z).biome == biome;
            let is_chosen = land.terrains().iter().any(|it| it.cover.biome.as_ref() == name);
            if biome.is_some() && !is_chosen && !grid(0, CHUNK_METRES as i32).any(is_here) {
                continue;
            }
            for (index, rule) in (0..).zip(rules) {
                let words = [land.seed, xxh3_64(name.as_bytes()), index, at.x as u64, at.z as u64];
                self.scatter(rule, biome, &mut seeded_rng(&words), &mut chunk, &mut taken);
            }
        }
        kept.own().inspect(|own| own.replant(&mut chunk, land.content()));
        chunk
    }

    fn pads_from(&self, point: Point) -> impl Iterator<Item = NearPad<'_>> {
        self.pads.iter().map(move |(origin, pad)| NearPad {
            pad,
            distance: pad.distance((point - origin.xz()).cast()),
            height: pad.height_from(origin),
        })
    }

    /// How far `point` lies outside the nearest trail.
    fn off_trail(&self, point: Point) -> f32 {
        let width = self.land.content().land.trails.as_ref().map_or(0.0, |trails| trails.width);
        let distances = self.trails.iter().map(|leg| distance_to_segment(point, *leg));
        distances.fold(f32::INFINITY, f32::min) - width / 2.0
    }

    fn unedited(&self, point: Point, pads: &NearPads) -> Unedited {
        let (natural, off_trail) = (self.land.terrain.at(point), self.off_trail(point));
        let wild = ease((off_trail - APRON / 2.0) / VERGE);
        let mut height = natural.smooth + natural.step * wild;
        if let Some(water) = self.land.content().land.water {
            height += (water + FORD_HEIGHT - height).max(0.0) * (1.0 - wild);
        }
        Unedited { height: pads.with_yards(height, natural.smooth), natural, off_trail }
    }

    fn corner(&self, point: Point) -> Corner {
        let Land { terrain, edits, .. } = self.land;
        let (content, pads) = (self.land.content(), self.pads_from(point).collect());
        let (rules, Unedited { natural, height, off_trail }) =
            (&content.land, self.unedited(point, &pads));
        let height = pads.with_edit(height, edits.mark(point).height_over(height));
        let height = pads.with_things(height, rules.water);

        let biome = natural.biome.map(|index| &terrain.biomes[index].1);
        let is_dry = rules.water.is_none_or(|water| height >= water);
        let painted = edits.tile(point).filter(|tile| content.tiles.contains_key(tile));
        let tile = match (painted, &rules.trails) {
            (Some(painted), _) => painted,
            _ if pads.is_trodden() => &rules.trodden,
            (_, Some(trails)) if off_trail < 0.0 && is_dry => &trails.tile,
            _ => {
                let patches = biome.into_iter().flat_map(|biome| &biome.patches);
                let patch = (patches.chain(&rules.patches))
                    .rfind(|patch| terrain.is_within(&patch.within, point, height));
                patch
                    .map_or(biome.map_or(&rules.ground, |biome| &biome.ground), |patch| &patch.tile)
            }
        };
        Corner {
            height,
            tile: tile.clone(),
            tone: terrain.tone(point),
            roughness: seeded_rng(&[point.x as i64 as u64, point.y as i64 as u64]).random(),
            biome: natural.biome,
        }
    }

    /// Stands the designer's own plants, but for those where something has since been placed.
    fn set_out(&self, chunk: &mut Chunk, taken: &mut Taken) {
        let content = self.land.content();
        for (kind, plant) in self.land.edits.plants(self.at) {
            let Some(kind) = content.prop_id(kind) else { continue };
            let (def, place) = (&content.props[kind], Vector2::from(plant.place));
            let [turn, size]: [f32; 2] = seeded_rng(&[plant.id, 0]).random();
            let (scale, point) = (def.scale_at(size), self.at.point(place));
            let (top, radius) =
                (soil::top(self.land, chunk, place, point), def.blocked_radius() * scale);
            let is_covered = |near: NearPad| near.distance <= radius + def.clearance / 2.0;
            if (top.is_some() || chunk.has_ground) && !self.pads_from(point).any(is_covered) {
                taken.extend(def.blocks.map(|_| (place, radius)));
                let offset = foot(chunk, place, top);
                chunk.props.push(Prop {
                    id: plant.id,
                    kind: kind.clone(),
                    offset,
                    yaw: turn * TAU,
                    scale,
                });
            }
        }
    }

    /// Tries one random place in each cell of a grid. With no `biome` the rule applies in all.
    fn scatter(
        &self,
        rule: &Scatter,
        biome: Option<usize>,
        rng: &mut impl RngExt,
        chunk: &mut Chunk,
        taken: &mut Taken,
    ) {
        let content = self.land.content();
        let def = &content.props[&rule.prop];
        let cells = (CHUNK_METRES / rule.spacing).round() as i32;
        for (x, z) in grid(0, cells - 1) {
            // Drawn before any test, so that clearing one place never moves what stands in another.
            let (id, [roll, dx, dz, turn, size]): (u64, [f32; 5]) = rng.random();
            let place = Vector2::new(x as f32 + 0.1 + 0.8 * dx, z as f32 + 0.1 + 0.8 * dz)
                * CHUNK_METRES
                / cells as f32;
            let scale = def.scale_at(size);
            let radius = def.blocked_radius() * scale;
            if roll >= rule.chance
                || self.land.edits.mark(self.at.point(place)).forbids(id, def.is_bulky())
            {
                continue;
            }
            let top_at = |place| soil::top(self.land, chunk, place, self.at.point(place));
            let top = top_at(place);
            let soil = match top {
                Some(top) => Soil::of_terrain(self.land, top),
                None => Soil::of_chunk(chunk, place),
            };
            let Some(soil) = soil else { continue };
            let is_on_cliff = |(x, z)| {
                let beside = place + Vector2::new(x, z).cast() * radius;
                top_at(beside).map_or_else(|| chunk.ground_at(beside).1, |top| top.footing())
                    == Footing::Cliff
            };
            let stands = roll < rule.chance * soil.share(rule, def.blocks.is_some())
                && (biome.is_none() || soil.biome == biome)
                && self.land.terrain.is_within(&rule.within, self.at.point(place), soil.height)
                && self.is_free(self.at.point(place), def, radius)
                && taken.iter().all(|(other, reach)| (place - other).norm() > reach + radius)
                && !grid(-i32::from(radius > 0.0), i32::from(radius > 0.0)).any(is_on_cliff);
            if !stands {
                continue;
            }
            if def.blocks.is_some() {
                taken.push((place, radius));
            }
            let offset = foot(chunk, place, top);
            chunk.props.push(Prop { id, kind: rule.prop.clone(), offset, yaw: turn * TAU, scale });
        }
    }

    /// Whether a prop here would keep clear of what people have made.
    fn is_free(&self, point: Point, def: &PropDef, radius: f32) -> bool {
        let blocks = def.blocks.is_some();
        let keeps_off = |NearPad { pad, distance, .. }| {
            distance > def.clearance + if blocks { pad.open + radius } else { 0.0 }
        };
        self.pads_from(point).all(keeps_off)
            && (!def.is_bulky() || self.off_trail(point) > radius + def.clearance / 2.0)
    }
}
