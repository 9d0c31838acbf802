//! Makes one chunk: nature's land, cut by trails, levelled under buildings, and then planted.

use super::{
    CHUNK_METRES, Chunk, ChunkPos, Corner, Footing, Land, MAX_LANDMARK_REACH, Pad, Prop,
    chunk::{corner_places, grid},
    kept::Surroundings,
    seeded_rng,
    sites::Works,
    soil::{self, Soil},
    terrain::{Point, ease},
};
use crate::content::{PropDef, Scatter};
use fyrox_core::algebra::{Vector2, Vector3};
use rand::RngExt;
use std::f32::consts::TAU;
use xxhash_rust::xxh3::xxh3_64;

/// The metres over which the land eases from a pad's level to its own. A greater rise takes longer.
const SHORTEST_EASE: f32 = 8.0;
pub(super) const LONGEST_EASE: f32 = 20.0;
/// The extra tile that keeps every triangle that touches a pad, or a trail's middle, as it is.
const APRON: f32 = 1.5;
/// The metres beside a trail over which cliffs and water return.
const VERGE: f32 = 4.0;
/// How far over the water a trail crosses it.
const FORD_HEIGHT: f32 = 0.15;

/// The land at one chunk, with only the pads and trails that can reach it.
pub(super) struct Plot<'a> {
    land: &'a Land,
    at: ChunkPos,
    /// Each with the place from which it is measured, which is also the height that it lies at.
    pads: Vec<(Vector3<f64>, Pad)>,
    trails: Vec<[Point; 2]>,
}

/// The circles that are already blocked.
type Taken = Vec<(Vector2<f32>, f32)>;

fn distance_to_segment(point: Point, [from, to]: [Point; 2]) -> f32 {
    let along = (point - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-9);
    point.metric_distance(&from.lerp(&to, along.clamp(0.0, 1.0))) as f32
}

impl<'a> Plot<'a> {
    pub fn generate(land: &'a Land, at: ChunkPos, works: &Works) -> Chunk {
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
        let trails = works.trails.iter().flat_map(|course| course.array_windows().copied());
        let trails =
            trails.filter(|leg| distance_to_segment(centre, *leg) < CHUNK_METRES + 2.0 * VERGE);
        let plot = Self { land, at, pads: pads.collect(), trails: trails.collect() };

        let rules = &land.content().land;
        let kept = Surroundings::of(land, at);
        let mut chunk = if let Some(island) = land.island() {
            soil::outline(land, island, at)
        } else {
            let corners =
                corner_places().map(|(x, z)| plot.corner(at.point(Vector2::new(x, z).cast())));
            let water = kept.own().map_or(rules.water, |own| own.water);
            Chunk::shape(kept.lay_over(corners.collect(), land.content()), water)
        };
        chunk.landmark = works.landmark.clone().filter(|landmark| {
            (landmark.position.point() - centre).amax() as f32
                <= MAX_LANDMARK_REACH + CHUNK_METRES / 2.0
        });
        let biomes = land.terrain.biomes.iter().enumerate();
        let own = biomes.map(|(index, (id, biome))| (Some(index), id.as_ref(), &biome.scatter));
        let mut taken = Taken::new();
        for (biome, name, rules) in own.chain([(None, "", &rules.scatter)]) {
            let is_here = |(x, z)| chunk.corner(x, z).biome == biome;
            let is_chosen = land.terrains().iter().any(|it| it.cover.biome.as_ref() == name);
            if biome.is_some() && !is_chosen && !grid(0, CHUNK_METRES as i32).any(is_here) {
                continue;
            }
            for (index, rule) in (0..).zip(rules) {
                let words = [land.seed, xxh3_64(name.as_bytes()), index, at.x as u64, at.z as u64];
                plot.scatter(rule, biome, &mut seeded_rng(&words), &mut chunk, &mut taken);
            }
        }
        kept.own().inspect(|own| own.replant(&mut chunk, land.content()));
        chunk
    }

    fn pads_from(&self, point: Point) -> impl Iterator<Item = (f32, &Pad, f32)> {
        let from = move |origin: &Vector3<f64>| (point - origin.xz()).cast();
        self.pads
            .iter()
            .map(move |(origin, pad)| (pad.distance(from(origin)), pad, origin.y as f32))
    }

    /// How far `point` lies outside the nearest trail.
    fn off_trail(&self, point: Point) -> f32 {
        let width = self.land.content().land.trails.as_ref().map_or(0.0, |trails| trails.width);
        let distances = self.trails.iter().map(|leg| distance_to_segment(point, *leg));
        distances.fold(f32::INFINITY, f32::min) - width / 2.0
    }

    fn corner(&self, point: Point) -> Corner {
        let (rules, terrain) = (&self.land.content().land, &self.land.terrain);
        let (natural, off_trail) = (terrain.at(point), self.off_trail(point));
        let wild = ease((off_trail - APRON / 2.0) / VERGE);
        let mut height = natural.smooth + natural.step * wild;
        if let Some(water) = rules.water {
            height += (water + FORD_HEIGHT - height).max(0.0) * (1.0 - wild);
        }

        // The pads of one building share a height, and the nearest of them counts.
        let pads: Vec<_> = self.pads_from(point).collect();
        for building in pads.chunk_by(|a, b| a.2 == b.2) {
            let beyond = building.iter().map(|(distance, pad, _)| distance - pad.open - APRON);
            let (beyond, level) = (beyond.fold(f32::INFINITY, f32::min), building[0].2);
            let span = (3.0 * (natural.smooth - level).abs()).clamp(SHORTEST_EASE, LONGEST_EASE);
            if beyond < span {
                height = level + (height - level) * ease(beyond / span);
            }
        }

        let biome = natural.biome.map(|index| &terrain.biomes[index].1);
        let tile = match &rules.trails {
            _ if pads.iter().any(|(distance, pad, _)| *distance < pad.trodden) => &rules.trodden,
            Some(trails) if off_trail < 0.0 => &trails.tile,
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
            let scale = def.scale[0] + (def.scale[1] - def.scale[0]) * size;
            let radius =
                def.blocks.map_or(0.0, |blocks| (blocks.radius + blocks.length / 2.0) * scale);
            if roll >= rule.chance {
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
            let height = top.map_or_else(|| chunk.surface_at(place), |top| top.height());
            let offset = place.insert_row(1, height);
            chunk.props.push(Prop { id, kind: rule.prop.clone(), offset, yaw: turn * TAU, scale });
        }
    }

    /// Whether a prop here would keep clear of what people have made.
    fn is_free(&self, point: Point, def: &PropDef, radius: f32) -> bool {
        let blocks = def.blocks.is_some();
        let keeps_off = |(distance, pad, _): (f32, &Pad, f32)| {
            distance > def.clearance + if blocks { pad.open + radius } else { 0.0 }
        };
        let is_bulky = blocks || def.clearance > 0.0;
        self.pads_from(point).all(keeps_off)
            && (!is_bulky || self.off_trail(point) > radius + def.clearance / 2.0)
    }
}
