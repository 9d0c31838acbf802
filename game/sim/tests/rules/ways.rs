//! What can be walked to, and what a level lays in the player's way.

use crate::{
    start,
    world::{block, field, place, walk},
};
use fyrox_core::math::aabb::AxisAlignedBoundingBox;
use rummage_sim::{Event, Gait, world::*};

/// Four walls around `x`, with a gap of `door` metres in the far one.
fn pen(x: f32, door: f32) -> Vec<Obstacle> {
    let side = |z| block([x, 1.0, z], [4.0, 1.0, 0.2]);
    let back = |z: f32| block([x + 4.0, 1.0, z * (2.0 + door / 2.0)], [0.2, 1.0, 2.0]);
    vec![side(-4.0), side(4.0), block([x - 4.0, 1.0, 0.0], [0.2, 1.0, 4.0]), back(1.0), back(-1.0)]
}

#[test]
fn level_tools_tell_what_can_be_walked_to() {
    let leads_to = |obstacles, x, height| {
        let goal = place(x, 0.0).moved([0.0, height, 0.0].into());
        start(field(obstacles)).ways().lead_to(goal, &AxisAlignedBoundingBox::collapsed(), 2.0)
    };
    assert!(leads_to(pen(12.0, 0.9), 12.0, 0.0));
    assert!(!leads_to(pen(12.0, 0.4), 12.0, 0.0));
    assert!(!leads_to(pen(0.0, 0.4), 30.0, 0.0), "the player is shut in");
    assert!(
        !leads_to(vec![block([12.0, 2.0, 0.0], [4.0, 2.0, 4.0])], 12.0, 4.0),
        "it is on a roof"
    );
}

#[test]
fn level_tools_pick_ups_lie_where_they_were_put_and_an_exit_to_no_level_says_so() {
    let pick_ups = vec![PlacedItem { kind: "axe".into(), position: place(1.0, 2.0) }];
    let exits = vec![Exit { to: "cove".into(), position: place(4.0, 0.0), radius: 2.0 }];
    let mut game = start(LevelData { pick_ups, exits, ..field(Vec::new()) });
    let (axe, _) = game.items().iter().find(|(_, item)| item.def.id.as_ref() == "axe").unwrap();
    assert_eq!(game.items().position(axe), Some(place(1.0, 2.0)));
    game.take_events();
    walk(&mut game, [1.0, 0.0], Gait::Walk, 180);
    assert_eq!(
        game.take_events(),
        [Event::GaveUp(rummage_sim::Refusal::Said("There is no level `cove`".into()))]
    );
}
