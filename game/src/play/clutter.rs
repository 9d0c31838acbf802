//! Fills the land around the player with dropped things and built pieces, for the benchmark.

use super::route::Route;
use fyrox::core::algebra::Vector3;
use rummage_sim::{Command, Refusal, Simulation, world::GOLDEN_ANGLE};
use std::f32::consts::FRAC_PI_2;

/// In metres.
const RADIUS: f32 = 50.0;
/// No piece that blocks stands this near the line along which the player runs, or they could not.
const LANE: [f32; 2] = [30.0, 2.0];

/// Spreads `count` evenly, half of them items of each kind in turn and half of them pieces, and
/// returns the way among them.
pub fn spread(game: &mut Simulation, count: u32) -> Result<Route, Refusal> {
    let (content, home) = (game.content().clone(), game.player().position);
    let spiral = |count: u32| {
        (0..count).map(move |index| {
            let (z, x) = (f64::from(index) * f64::from(GOLDEN_ANGLE)).sin_cos();
            Vector3::new(x, 0.0, z).cast() * RADIUS * ((index as f32 + 0.5) / count as f32).sqrt()
        })
    };
    for (way, kind) in spiral(count / 2).zip(content.items.keys().cycle()) {
        game.apply(&Command::Teleport(home.moved(way)))?;
        game.apply(&Command::Spawn { kind: kind.clone(), into: None, meta: Vec::new() })?;
    }
    game.apply(&Command::Teleport(home))?;

    // A piece is a prop that nothing grows or leaves.
    let rules =
        content.biomes.values().flat_map(|biome| &biome.scatter).chain(&content.land.scatter);
    let grown: Vec<_> = rules.map(|rule| &rule.prop).collect();
    let pieces: Vec<_> = content.props.iter().filter(|(kind, _)| !grown.contains(kind)).collect();
    let mut kinds = pieces
        .iter()
        .cycle()
        .zip([0.0, FRAC_PI_2].into_iter().flat_map(|yaw| vec![yaw; pieces.len()]).cycle())
        .peekable();
    // Those that a cliff, a lake or the lane refuses go to the next place that takes them.
    let places = spiral(count - count / 2).chain(spiral(count).step_by(3));
    let mut left = count - count / 2;
    for way in places {
        let Some(((kind, def), yaw)) = kinds.peek().filter(|_| left > 0) else { break };
        let is_in_lane = def.blocks.is_some() && way.x.abs() < LANE[0] && way.z.abs() < LANE[1];
        let place = Command::Place { kind: (*kind).clone(), at: home.moved(way), yaw: *yaw };
        if !is_in_lane && game.apply(&place).is_ok() {
            left -= 1;
            kinds.next();
        }
    }
    if left > 0 {
        return Err(Refusal::Said(format!("There is no room for {left} of the pieces")));
    }
    game.take_events();
    Ok(Route::through([-LANE[0], LANE[0]].map(|x| home.moved(Vector3::x() * x).point())))
}
