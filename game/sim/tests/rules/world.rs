use crate::{CONTENT, seeded, start};
use fyrox_core::{
    algebra::{Isometry3, Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use proptest::prelude::*;
use rummage_sim::{Command, Event, Gait, Refusal, Simulation, world::*};

pub fn place(x: f64, z: f64) -> Position {
    Position::at(LevelId::default(), Vector3::new(x, 0.0, z)).unwrap()
}

pub fn pad(open: f32) -> Pad {
    Pad { open, ..Pad::under(Vector2::zeros(), Vector2::zeros()) }
}

pub fn block(centre: [f32; 3], [x, y, z]: [f32; 3]) -> Obstacle {
    Obstacle { pose: Isometry3::from(Vector3::from(centre)), shape: SharedShape::cuboid(x, y, z) }
}

pub fn field(obstacles: Vec<Obstacle>) -> LevelData {
    LevelData { pads: vec![pad(40.0)], obstacles, ..Default::default() }
}

pub fn walk(game: &mut Simulation, [x, z]: [f32; 2], gait: Gait, ticks: u32) -> Vector3<f64> {
    game.apply(&Command::Walk { heading: Vector2::new(x, z), gait }).unwrap();
    (0..ticks).for_each(|_| game.tick());
    game.player().position.coordinates()
}

#[test]
fn a_thin_wall_stops_any_speed_and_is_slid_along() {
    for gait in [Gait::Walk, Gait::Exactly(200.0)] {
        let mut game = start(field(vec![block([3.0, 1.0, 0.0], [0.02, 1.0, 30.0])]));
        let stopped = walk(&mut game, [1.0, 0.0], gait, 120);
        assert!((stopped.x - 2.68).abs() < 0.03, "{stopped}");
        let slid = walk(&mut game, [1.0, 1.0], Gait::Walk, 60);
        assert!(slid.x < 2.7 && slid.z > 1.5, "{slid}");
    }
}

#[test]
fn the_player_steps_onto_a_floor_walks_under_a_roof_and_drops_off_the_edge() {
    let (low, high) =
        (block([2.0, 0.0, 0.0], [1.0, 0.3, 2.0]), block([5.0, 0.0, 0.0], [2.0, 0.6, 2.0]));
    let mut game = start(field(vec![low, high, block([5.0, 3.0, 0.0], [3.0, 0.1, 3.0])]));
    assert!(
        (walk(&mut game, [1.0, 0.0], Gait::Exactly(5.0), 60) - Vector3::new(5.0, 0.6, 0.0)).norm()
            < 0.05
    );
    assert!(
        (walk(&mut game, [1.0, 0.0], Gait::Exactly(5.0), 60) - Vector3::new(10.0, 0.0, 0.0)).norm()
            < 0.05
    );
}

#[test]
fn a_teleport_into_a_wall_ends_beside_it() {
    let mut game = start(field(vec![block([10.0, 1.0, 0.0], [1.0, 1.0, 1.0])]));
    game.apply(&Command::Teleport(place(10.0, 0.0))).unwrap();
    let gap = (game.player().position.coordinates() - Vector3::new(10.0, 0.0, 0.0)).amax();
    assert!((1.29..2.0).contains(&gap), "{gap}");
}

#[test]
fn an_approach_opens_a_container_or_gives_up_at_a_wall() {
    for walled in [false, true] {
        let mut level =
            field(walled.then(|| block([3.0, 1.0, 0.0], [0.1, 1.0, 30.0])).into_iter().collect());
        let bounds = AxisAlignedBoundingBox::from_min_max(
            Vector3::new(-0.5, 0.0, -0.5),
            Vector3::new(0.5, 1.0, 0.5),
        );
        let id = ObjectId(Default::default());
        level.containers.push(PlacedContainer {
            id,
            name: "Box".into(),
            kind: "crate".into(),
            contents: Vec::new(),
            loot: None,
            position: place(8.0, 0.0),
            bounds,
        });
        let mut game = start(level);
        let (key, _) = game.placed().next().unwrap();
        game.apply(&Command::Approach(Command::act(key, "inspect").into())).unwrap();
        (0..300).for_each(|_| game.tick());
        let ending = if walled { Event::GaveUp(Refusal::Blocked) } else { Event::Opened(key) };
        assert_eq!(game.take_events(), [Event::Started, ending]);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_walk_replays_exactly_and_never_enters_a_tree_or_leaves_the_ground(
        seed: u64,
        from in prop::sample::select(vec![0.0, -16.0, 100_000.0]),
        legs in prop::collection::vec([-1.0..1.0_f32, -1.0..1.0_f32], 4..8),
    ) {
        let [mut game, mut again] = [(); 2].map(|()| start(LevelData { seed, start: place(from, -from), ..Default::default() }));
        for heading in legs {
            walk(&mut game, heading, Gait::Sprint, 120);
            walk(&mut again, heading, Gait::Sprint, 120);
            prop_assert_eq!(game.digest(), again.digest());

            let Position { chunk, offset, .. } = game.player().position;
            let chunk = game.land().chunk(chunk);
            let (height, footing) = chunk.ground_at(offset.xz());
            prop_assert!((offset.y - height).abs() < 0.01 && footing == Footing::Firm);
            for prop in &chunk.props {
                let radius = CONTENT.props[&prop.kind].blocks.map_or(-1.0, |blocks| blocks.radius * prop.scale);
                prop_assert!((prop.offset - offset).xz().norm() > radius + 0.25);
            }
        }
    }
}
