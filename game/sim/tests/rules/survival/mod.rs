//! Staying alive, on a level lawn with nothing on it but what each test puts there.

mod building;
mod creatures;
mod needs;
mod story;

use crate::{
    CONTENT,
    script::{Game, content_with},
};
use fyrox_core::algebra::Vector2;
use rummage_sim::{
    content::Content,
    world::{LevelData, Pad, PadKind},
};
use std::sync::Arc;

fn lawn(hour: f32) -> LevelData {
    let spot = Pad::under(Vector2::zeros(), Vector2::zeros());
    LevelData {
        hour,
        weather: Some("fair".into()),
        difficulty: Some("normal".into()),
        pads: vec![Pad { open: 45.0, kind: PadKind::Clearing, ..spot }],
        ..LevelData::default()
    }
}

fn at(hour: f32, script: &str) -> Game {
    Game::in_level(CONTENT.clone(), lawn(hour), script)
}

fn with_no_creatures() -> Arc<Content> {
    content_with(&[("creatures", "")])
}

/// A lit campfire with a log in it, at the player's feet.
const FIRE: &str = "spawn campfire as fire;spawn log as log in fire;spawn matches as matches in player;act fire light";

/// The cell from 0,0 to 2,2 with a roof and these sides, and the player in it.
fn hut(sides: [&str; 4]) -> String {
    let places =
        ["1 0", "2 1", "1 2", "0 1"].iter().zip(sides).filter(|(_, side)| !side.is_empty());
    let sides = String::from_iter(places.map(|(at, side)| format!("build {side} {at};wait 2;")));
    format!(
        "teleport 1 1;spawn log as logs in player count=4;spawn plank as planks in player count=2;\
         spawn stick as sticks in player count=3;{sides}build roof 1 1;wait 2"
    )
}

impl Game {
    /// One field of `status`, by a path such as `needs/food/trend`.
    #[track_caller]
    fn status(&mut self, field: &str) -> serde_json::Value {
        self.run("status").pointer(&format!("/{field}")).cloned().unwrap_or_default()
    }

    #[track_caller]
    fn figure(&mut self, field: &str) -> f64 {
        self.status(field).as_f64().unwrap()
    }
}
