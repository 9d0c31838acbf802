//! Cabins' plans, and what their walls stop.

use crate::{
    land::wilds,
    seeded, start,
    world::{field, place, walk},
};
use fyrox_core::{
    algebra::{Isometry3, Vector2},
    math::aabb::AxisAlignedBoundingBox,
};
use proptest::prelude::*;
use rummage_sim::{Command, Gait, Refusal, world::*};

fn room([x, z, width, depth]: [i32; 4]) -> Room {
    Room { corner: Vector2::new(x, z), size: Vector2::new(width, depth) }
}

fn plan(rooms: &[[i32; 4]], doors: &[[f32; 2]]) -> Result<CabinPlan, String> {
    let (rooms, doors): (Vec<_>, Vec<_>) =
        (rooms.iter().copied().map(room).collect(), doors.iter().map(|it| (*it).into()).collect());
    let mut plan = CabinPlan::new(&rooms, &[])?;
    plan.fit([&doors, &[], &[]]).map(|()| plan)
}

#[test]
fn a_trail_that_meets_the_back_of_a_landmarks_cabin_leads_round_to_its_door() {
    let plan = plan(&[[-2, -3, 7, 6]], &[[5.0, 0.0]]).unwrap();
    let cabins = vec![Cabin { pose: Isometry3::identity(), plan: plan.into() }];
    let mut level = wilds(3);
    let housed = level
        .blueprints
        .iter()
        .map(|(id, it)| (id.clone(), Blueprint { cabins: cabins.clone(), ..it.clone() }));
    level.blueprints = Blueprints::from_iter(housed).into();
    let game = start(level);
    let trail = &game.content().land.trails.as_ref().unwrap().tile;
    let landmarks = Vec::from_iter(game.land().landmarks_around(ChunkPos::default(), 8));
    assert_eq!(landmarks.len(), 8);
    for landmark in landmarks {
        for [x, z] in [[-3.0, 0.0], [-3.0, 3.0], [2.0, 4.0], [6.0, 0.0], [2.0, -4.0]] {
            let beside = landmark.position.moved(landmark.turn([x, 0.0, z].into()));
            assert_eq!(game.land().tile_at(beside), *trail, "at {x}, {z} of {landmark:?}");
        }
    }
}

#[test]
fn a_cabin_is_entered_by_its_door_and_nothing_is_reached_through_its_wall() {
    let plan = plan(&[[3, -3, 6, 6]], &[[3.0, 0.0]]).unwrap();
    let cabin = Cabin { pose: Isometry3::identity(), plan: plan.into() };
    let chest = PlacedContainer {
        id: ObjectId(Default::default()),
        name: "Chest".into(),
        kind: "chest".into(),
        contents: Vec::new(),
        loot: None,
        position: place(4.0, 2.2),
        bounds: AxisAlignedBoundingBox::unit(),
    };
    let obstacles = cabin.obstacles();
    let mut game =
        start(LevelData { cabins: vec![cabin], containers: vec![chest], ..field(obstacles) });
    let chest = game.placed().next().unwrap().0;

    game.apply(&Command::Teleport(place(1.0, 2.2))).unwrap();
    assert!(walk(&mut game, [1.0, 0.0], Gait::Sprint, 60).x < 2.5);
    assert!(game.distance_to(chest) < 1.5);
    assert_eq!(game.check_reach(chest), Err(Refusal::OutOfReach));
    assert!(game.in_reach().all(|thing| thing.key != chest));

    game.apply(&Command::Teleport(place(1.0, 0.0))).unwrap();
    let inside = walk(&mut game, [1.0, 0.0], Gait::Walk, 75);
    assert!(inside.x > 4.0 && (inside.y - 0.05).abs() < 0.01, "{inside}");
    assert!(game.check_reach(chest).is_ok() && game.in_reach().any(|thing| thing.key == chest));
}

#[test]
fn a_plan_that_cannot_be_built_says_why() {
    let hut = [[0, 0, 6, 4]];
    let cases = [
        (plan(&[], &[]), "from 1 to 16 rooms"),
        (plan(&[[0, 0, 1, 4]], &[]), "room 0 must be from 2 to 16 m"),
        (plan(&[[i32::MAX, 0, 4, 4]], &[]), "room 0 must begin within 32 m"),
        (plan(&hut, &[[3.0, 2.0]]), "door 0 is over 1 m from any wall"),
        (plan(&hut, &[[f32::NAN, 0.0]]), "door 0 is over 1 m from any wall"),
        (plan(&hut, &[[3.0, 0.0], [3.5, 0.0]]), "door 1 overlaps"),
    ];
    for (plan, cause) in cases {
        assert!(plan.as_ref().is_err_and(|why| why.contains(cause)), "{plan:?}");
    }
}

#[test]
fn a_door_that_does_not_fit_is_left_out_and_the_rest_stay() {
    let mut plan = plan(&[[0, 0, 6, 4]], &[]).unwrap();
    let doors = [Vector2::new(3.0, 2.0), Vector2::new(3.0, 0.0)];
    assert!(plan.fit([&doors, &[], &[]]).is_err());
    assert_eq!(plan.walls.iter().flat_map(|wall| &wall.openings).count(), 1);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_wall_lies_between_any_two_places_that_are_not_in_one_room(
        rooms in prop::collection::vec([-6..6, -6..6, 2..7, 2..7], 1..5),
        [x, z, to_x, to_z] in [-8..12, -8..12, -8..12, -8..12],
    ) {
        let cabin = Cabin { pose: Isometry3::identity(), plan: plan(&rooms, &[]).unwrap().into() };
        let from = Vector2::new(x as f32 + 0.513, z as f32 + 0.471);
        let to = Vector2::new(to_x as f32 + 0.529, to_z as f32 + 0.457);
        let lines = cabin.lines(|_| false);
        let meets = |to: Vector2<f32>| {
            lines.iter().filter(|line| crossing(from, to - from, line).is_some_and(|it| it < 1.0)).count()
        };
        let is_apart = |to| cabin.plan.room_at(from) != cabin.plan.room_at(to);
        prop_assert!(meets(to) > 0 || !is_apart(to));
        for next in [from + Vector2::x(), from + Vector2::y()] {
            prop_assert_eq!(meets(next), usize::from(is_apart(next)));
        }
    }
}
