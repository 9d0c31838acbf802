//! All that lifts off a cabin: ceilings, gables, shingles and chimneys.

use super::{Finish, WALL_HEIGHT, beside, timber::Timber};
use fyrox::core::algebra::{Vector2, Vector3};
use rummage_sim::world::{CabinPlan, Room};

/// In metres.
const THICKNESS: f32 = 0.16;
const BOARDING: f32 = 0.15;
const CHIMNEY: f32 = 0.35;

pub fn add(timber: &mut Timber, plan: &CabinPlan) {
    for wall in plan.walls.iter().filter(|wall| !plan.stands_alone(wall)) {
        let from = beside(wall, -BOARDING, WALL_HEIGHT - 0.1, -BOARDING);
        let to = beside(wall, wall.length + BOARDING, CabinPlan::EAVES - 0.1, BOARDING);
        timber.block(Finish::Gable, from, to);
    }
    for room in &plan.rooms {
        let [min, max] = room.ends();
        let level = WALL_HEIGHT + 0.15;
        timber.block(Finish::Floor, min.insert_row(1, level), max.insert_row(1, level + 0.05));
        add_gabled(timber, plan, room);
    }
    for &(place, top) in &plan.chimneys {
        let corner = |reach: f32, height| place.add_scalar(reach).insert_row(1, height);
        timber.block(Finish::Stone, corner(-CHIMNEY, WALL_HEIGHT), corner(CHIMNEY, top - 0.15));
        let lip = CHIMNEY + 0.07;
        for (x, z) in [(-1.0, -1.0), (1.0, 1.0)] {
            let outer = place + Vector2::new(x, z) * lip;
            for inner in [Vector2::new(-lip, lip - 0.2), Vector2::new(lip - 0.2, -lip)] {
                let inner = (place + inner * x).insert_row(1, top);
                timber.block(Finish::Stone, outer.insert_row(1, top - 0.2), inner);
            }
        }
    }
}

/// The ridge runs the long way. A wing's runs on into the roof that it meets.
fn add_gabled(timber: &mut Timber, plan: &CabinPlan, room: &Room) {
    let ([min, max], ridge) = (room.ends(), room.ridge());
    let (middle, half) = ((min + max) / 2.0, room.size.min() as f32 / 2.0);
    let reach = |way: Vector2<f32>| {
        let own = room.size.max() as f32 / 2.0;
        let met = plan.room_at(middle + way * (own + 0.5));
        match met.filter(|other| other.ridge_way() != room.ridge_way() && other.ridge() >= ridge) {
            Some(other) => own + other.size.min() as f32 / 2.0,
            None => own + CabinPlan::OVERHANG,
        }
    };
    for way in [room.ridge_way(), -room.ridge_way()] {
        // Seen from the side that this slope faces, `way` runs to the right.
        let out = Vector2::new(-way.y, way.x);
        let at = |along: f32, aside: f32, lift: f32| {
            let height = ridge - aside.abs() * CabinPlan::ROOF_PITCH + lift;
            (middle + way * along + out * aside).insert_row(1, height)
        };
        let (left, right, eave) = (-reach(-way), reach(way), half + CabinPlan::OVERHANG);
        let top = [(left, eave), (right, eave), (right, 0.0), (left, 0.0)];
        timber.sheet(Finish::Roof, &top.map(|(along, aside)| at(along, aside, THICKNESS)));
        for (from, to) in [(top[3], top[0]), (top[0], top[1]), (top[1], top[2])] {
            let edge = [(from, -0.06), (to, -0.06), (to, THICKNESS), (from, THICKNESS)];
            timber.sheet(Finish::Trim, &edge.map(|((along, aside), lift)| at(along, aside, lift)));
        }

        let end = room.size.max() as f32 / 2.0 + BOARDING;
        let wide = half + BOARDING;
        timber.sheet(Finish::Gable, &[at(end, wide, 0.0), at(end, -wide, 0.0), at(end, 0.0, 0.0)]);
        let pole = out.insert_row(1, 0.0) * 0.12 + Vector3::y() * 0.1;
        timber.block(
            Finish::Trim,
            at(0.0, 0.0, THICKNESS) - pole,
            at(right + 0.15, 0.0, THICKNESS) + pole,
        );
    }
}
