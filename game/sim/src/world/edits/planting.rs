//! The plants that a brush sets and pulls up.

use super::{Bed, Plant, Sweep, chunks_near};
use crate::{
    content::{PropDef, PropId},
    world::{Footing, Position, grid, seeded_rng, terrain::Point},
};
use rand::RngExt;
use xxhash_rust::xxh3::xxh3_64;

/// In metres, between the places where the smallest plants may stand.
const CLOSEST: f32 = 0.7;
/// How far from a plant another can stand in its way.
const WIDEST: f32 = 8.0;

/// How far apart those of one kind stand at full density.
fn spacing(def: &PropDef) -> f64 {
    (1.6 * def.clearance).max(3.0 * def.blocked_radius()).max(CLOSEST).into()
}

impl Sweep {
    /// The seed fixes a grid of places for each kind, and the density takes a share of them.
    pub(super) fn plant(&mut self, centre: Point) {
        let (land, brush) = (self.land.clone(), self.brush.clone());
        let share = brush.strength / brush.props.len() as f32;
        for (kind, def) in
            brush.props.iter().filter_map(|id| land.content().props.get_key_value(id))
        {
            let (spacing, name) = (spacing(def), xxh3_64(kind.as_ref().as_bytes()));
            let steps = (f64::from(brush.radius) / spacing).ceil() as i32 + 1;
            for (x, z) in grid(-steps, steps) {
                let cell = (centre / spacing).map(f64::floor) + Point::new(x.into(), z.into());
                let words = [brush.seed, name, cell.x as i64 as u64, cell.y as i64 as u64];
                let (id, roll, shift): (u64, f32, [f64; 2]) = seeded_rng(&words).random();
                let point = (cell + Point::from(shift)) * spacing;
                if roll < share && (point - centre).norm() <= brush.radius.into() {
                    self.set(kind, def, id, point);
                }
            }
        }
    }

    fn set(&mut self, kind: &PropId, def: &PropDef, id: u64, point: Point) {
        let overhead = point.insert_row(1, crate::world::MAX_METRES);
        let Some(place) = Position::at(self.land.start.level, overhead) else { return };
        let (at, radius) = (place.chunk, def.blocked_radius());
        let (height, footing) = self.land.ground_near(place);
        let is_wet = self.land.water_at(at).is_some_and(|water| height < water);
        let is_in_the_way = |at| {
            self.edits.plants(at).any(|(kind, other)| {
                let reach =
                    self.land.content().props.get(kind).map_or(0.0, PropDef::blocked_radius);
                let gap = (at.point(other.place.into()) - point).norm() as f32;
                reach > 0.0 && gap < reach + radius + CLOSEST
            })
        };
        let is_barred = def.is_bulky() && (is_wet || self.edits.is_clear(point))
            || radius > 0.0 && chunks_near(point, WIDEST).any(is_in_the_way);
        if footing != Footing::Firm || is_barred || self.edits.plants(at).any(|it| it.1.id == id) {
            return;
        }
        let beds = &mut self.edits.chunk_mut(at).beds;
        let index = beds.binary_search_by(|bed| bed.kind.cmp(kind)).unwrap_or_else(|index| {
            beds.insert(index, Bed { kind: kind.clone(), ..Bed::default() });
            index
        });
        beds[index].plants.0.push(Plant { id, place: place.offset.xz().into() });
    }

    /// `goes` is given each plant's id, and whether it is bulky.
    pub(super) fn uproot(&mut self, centre: Point, metres: f32, goes: impl Fn(u64, bool) -> bool) {
        let props = &self.land.content().props;
        for at in chunks_near(centre, metres) {
            let goes = |kind: &PropId, plant: &Plant| {
                (at.point(plant.place.into()) - centre).norm() <= metres.into()
                    && goes(plant.id, props.get(kind).is_some_and(PropDef::is_bulky))
            };
            if self.edits.plants(at).any(|(kind, plant)| goes(kind, &plant)) {
                for Bed { kind, plants } in &mut self.edits.chunk_mut(at).beds {
                    plants.0.retain(|plant| !goes(kind, plant));
                }
            }
        }
    }
}
