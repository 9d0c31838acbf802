//! Builds a cabin from its plan: one mesh for all that stands still, and one for each door.

mod roof;
mod timber;

pub use timber::{Finish, Group};

use crate::atlas::Atlas;
use fyrox::{
    core::algebra::{Isometry3, Vector2, Vector3},
    scene::mesh::surface::SurfaceResource,
};
use rand::RngExt;
use rummage_sim::world::{CabinPlan, Opening, Wall, seeded_rng};
use timber::Timber;

const LOGS: usize = 3;
const WALL_HEIGHT: f32 = LOGS as f32 * CabinPlan::LOG_HEIGHT;
/// In metres: how far a frame stands out from the middle of its wall, and how wide its boards are.
const FRAME: f32 = 0.33;
const BOARD: f32 = 0.1;
const SILL: f32 = 0.75;
const PANE_HEIGHT: f32 = 1.0;

pub struct CabinMesh {
    pub body: SurfaceResource,
    pub doors: Vec<Doorway>,
}

pub struct Doorway {
    /// Shut, it reaches along x from its hinge.
    pub leaf: SurfaceResource,
    pub hinge: Isometry3<f32>,
    pub ends: [Vector2<f32>; 2],
}

impl CabinMesh {
    pub fn build(plan: &CabinPlan, atlas: &Atlas) -> Self {
        let (mut timber, mut doors) = (Timber::new(atlas, Group::Base), Vec::new());
        for room in plan.rooms.iter().filter(|_| plan.has_floors) {
            let [min, max] = room.ends();
            timber.group = Group::Base;
            timber.block(
                Finish::Floor,
                min.insert_row(1, 0.0),
                max.insert_row(1, CabinPlan::FLOOR),
            );
        }
        for (index, wall) in (0..).zip(&plan.walls) {
            add_logs(&mut timber, plan, wall, &mut seeded_rng(&[index]));
            for opening in &wall.openings {
                match opening.is_door {
                    true => doors.push(add_doorway(&mut timber, wall, opening, atlas)),
                    false => add_window(&mut timber, wall, opening),
                }
            }
        }
        timber.group = Group::Roof;
        roof::add(&mut timber, plan);
        Self { body: timber.finish(), doors }
    }
}

/// A point by a wall: along it, up, and out to its right.
fn beside(wall: &Wall, metres: f32, height: f32, aside: f32) -> Vector3<f32> {
    (wall.point(metres) + Vector2::new(-wall.along.y, wall.along.x) * aside).insert_row(1, height)
}

/// The lowest log always stays, so that a lowered wall still shows where it stands.
fn add_logs(timber: &mut Timber, plan: &CabinPlan, wall: &Wall, rng: &mut impl RngExt) {
    for row in 0..LOGS {
        timber.group = if row == 0 { Group::Base } else { Group::facing(wall.outward) };
        let height = (row as f32 + 0.5) * CabinPlan::LOG_HEIGHT;
        for [from, to] in wall.stretches(|opening| opening.is_door) {
            // Logs cross at a corner, and stick out wherever that is out of doors.
            let ends = [(from, -1.0), (to, 1.0)].map(|(end, way): (f32, f32)| {
                let sticks_out = [0.0, wall.length].contains(&end)
                    && plan.room_at(wall.point(end + way * 0.5)).is_none();
                let beyond = if sticks_out { rng.random_range(0.5..0.72) } else { 0.0 };
                beside(wall, end + way * beyond, height, 0.0)
            });
            timber.log(ends[0], ends[1], rng);
        }
    }
}

fn add_window(timber: &mut Timber, wall: &Wall, opening: &Opening) {
    let [from, to] = opening.ends();
    timber.group = Group::facing(wall.outward);
    let top = SILL + PANE_HEIGHT + BOARD;
    timber.block(Finish::Trim, beside(wall, from, SILL, -FRAME), beside(wall, to, top, FRAME));
    let ledge = FRAME + BOARD;
    timber.block(
        Finish::Trim,
        beside(wall, from, SILL - BOARD, -ledge),
        beside(wall, to, SILL, ledge),
    );
    for (left, right, side) in [(from + BOARD, to - BOARD, 1.0), (to - BOARD, from + BOARD, -1.0)] {
        let out = beside(wall, 0.0, 0.0, side) - beside(wall, 0.0, 0.0, 0.0);
        let is_outside = out.xz() == wall.outward;
        for (finish, gap) in [(Finish::Window, 0.01), (Finish::WindowLit, 0.02)] {
            let [corner, end] =
                [left, right].map(|at| beside(wall, at, SILL, side * (FRAME + gap)));
            if is_outside || finish == Finish::Window {
                timber.picture(finish, corner, end - corner, PANE_HEIGHT);
            }
        }
    }
}

fn add_doorway(timber: &mut Timber, wall: &Wall, opening: &Opening, atlas: &Atlas) -> Doorway {
    let ([from, to], upper) = (opening.ends(), Group::facing(wall.outward));
    let cut = CabinPlan::LOG_HEIGHT + BOARD;
    for (group, low, high) in [(Group::Base, 0.0, cut), (upper, cut, WALL_HEIGHT + BOARD)] {
        timber.group = group;
        for at in [from, to] {
            let post =
                [beside(wall, at - BOARD, low, -FRAME), beside(wall, at + BOARD, high, FRAME)];
            timber.block(Finish::Trim, post[0], post[1]);
        }
    }
    let lintel =
        [beside(wall, from, WALL_HEIGHT, -FRAME), beside(wall, to, WALL_HEIGHT + BOARD, FRAME)];
    timber.block(Finish::Trim, lintel[0], lintel[1]);
    timber.group = Group::Base;
    let step = [
        beside(wall, from, 0.0, -2.0 * FRAME),
        beside(wall, to, 1.4 * CabinPlan::FLOOR, 2.0 * FRAME),
    ];
    timber.block(
        if upper == Group::Partition { Finish::Trim } else { Finish::Stone },
        step[0],
        step[1],
    );

    let (mut leaf, width) = (Timber::new(atlas, upper), Opening::WIDTH - 2.0 * BOARD);
    leaf.block(Finish::Trim, Vector3::new(0.0, 0.0, -0.04), Vector3::new(width, WALL_HEIGHT, 0.04));
    leaf.picture(Finish::Door, Vector3::z() * 0.05, Vector3::x() * width, WALL_HEIGHT);
    leaf.picture(Finish::Door, Vector3::new(width, 0.0, -0.05), Vector3::x() * -width, WALL_HEIGHT);
    // Near the outer face, where the eaves do not hide it.
    let hinge = (wall.point(from + BOARD) + wall.outward * 0.2).insert_row(1, 0.0);
    Doorway {
        leaf: leaf.finish(),
        hinge: Isometry3::new(hinge, Vector3::y() * -wall.along.y.atan2(wall.along.x)),
        ends: [wall.point(from), wall.point(to)],
    }
}
