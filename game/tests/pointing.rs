//! The pointer finds what is drawn under it.

use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use rummage::{play::FollowCamera, sight};
use rummage_sim::world::ChunkPos;

#[test]
fn a_thing_is_hit_and_its_neighbour_missed_however_the_camera_is_turned() {
    let around = |middle: Vector3<f32>| {
        AxisAlignedBoundingBox::from_min_max(middle.add_scalar(-0.5), middle.add_scalar(0.5))
    };
    let (thing, neighbour) = (Vector3::new(2.0, 0.5, -3.0), Vector3::new(-2.0, 0.5, 3.0));
    for steps in -9..=9 {
        let mut camera = FollowCamera::default();
        camera.turn(steps);
        camera.follow(ChunkPos::default(), Vector3::zeros(), Vector2::new(1280, 720).cast(), 60.0);
        let ray = camera.ray(camera.project(thing));
        assert!(sight::entry(&ray, &around(thing)).is_some(), "after {steps} turns");
        assert_eq!(sight::entry(&ray, &around(neighbour)), None, "after {steps} turns");
    }
}
