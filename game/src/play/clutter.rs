//! Fills the land around the player with dropped things and built pieces, for the benchmark.

use super::route::Route;
use fyrox::core::algebra::Vector3;
use rummage_sim::{Command, Refusal, Simulation, world::GOLDEN_ANGLE};
use std::f32::consts::FRAC_PI_2;

/// In metres.
const RADIUS: f32 = 50.0;
/// No piece that blocks stands this near the line along which the player runs, or they could not.
const LANE: [f32; 2] = [30.0, 2.0];

/// Spreads `count` evenly, half of them items and half pieces, each kind in turn. Returns the way
/// among them.
pub fn spread(game: &mut Simulation, count: u32) -> Result<Route, Refusal> {
    let (content, home) = (game.content().clone(), game.player().position);
    let mut drops: Vec<_> =
        spiral(count / 2).map(|way| home.moved(way)).zip(content.items.keys().cycle()).collect();
    // Collision keeps only the chunks around the player.
    drops.sort_by_key(|(at, _)| at.chunk);
    for (at, kind) in drops {
        game.apply(&Command::Teleport(at))?;
        game.apply(&Command::Spawn { kind: kind.clone(), into: None, meta: Vec::new() })?;
    }
    game.apply(&Command::Teleport(home))?;

    let rules =
        content.biomes.values().flat_map(|biome| &biome.scatter).chain(&content.land.scatter);
    let grown: Vec<_> = rules.map(|rule| &rule.prop).collect();
    let pieces: Vec<_> = content
        .props
        .iter()
        .filter(|(kind, def)| !grown.contains(kind) && def.part.is_none())
        .collect();
    let turned =
        [0.0, FRAC_PI_2].into_iter().flat_map(|yaw| pieces.iter().map(move |piece| (piece, yaw)));
    // A piece that a cliff, a lake or the lane refuses goes to the next place that takes it.
    let mut places = spiral(count - count / 2).chain(spiral(count).step_by(7));
    for ((kind, def), yaw) in turned.cycle().take((count - count / 2) as usize) {
        let mut takes_it = |way: Vector3<f32>| {
            let is_in_lane = way.x.abs() < LANE[0] && way.z.abs() < LANE[1];
            let place = Command::Place { kind: (*kind).clone(), at: home.moved(way), yaw };
            !(is_in_lane && def.blocks.is_some()) && game.apply(&place).is_ok()
        };
        if !places.any(&mut takes_it) {
            return Err(Refusal::Said("There is too little firm ground around the start".into()));
        }
    }
    game.take_events();
    Ok(Route::through([-LANE[0], LANE[0]].map(|x| home.moved(Vector3::x() * x).point())))
}

/// Ways to `count` places that cover the circle evenly.
fn spiral(count: u32) -> impl Iterator<Item = Vector3<f32>> {
    (0..count).map(move |index| {
        let (z, x) = (f64::from(index) * f64::from(GOLDEN_ANGLE)).sin_cos();
        Vector3::new(x, 0.0, z).cast() * RADIUS * ((index as f32 + 0.5) / count as f32).sqrt()
    })
}
