//! Shows things flying to where a command has already put them, so that the eye can follow.

use crate::ui::{Picture, Point, Skin, container::Lying, middle};
use rummage_sim::{Simulation, items::ItemKey};
use std::collections::BTreeMap;

const SECONDS: f64 = 0.16;
const MOST_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Flights {
    /// Each placed where it starts, with its middle's destination and its starting time.
    flying: Vec<(Lying, Point, f64)>,
    /// Things that have just been let go of, and so start from the hand.
    from_hand: Vec<Lying>,
    now: f64,
}

impl Flights {
    pub fn start_from(&mut self, held: impl Iterator<Item = Lying>) {
        self.from_hand = held.collect();
    }

    pub fn pass(&mut self, now: f64) {
        self.now = now;
        self.flying.retain(|(.., start)| now - start < SECONDS);
    }

    /// Compares where things showed with where they show now. One that has gone into a closed
    /// container flies to that.
    pub fn launch(
        &mut self,
        game: &Simulation,
        mut before: BTreeMap<ItemKey, Lying>,
        after: &BTreeMap<ItemKey, Lying>,
    ) {
        before.extend(self.from_hand.drain(..).map(|thing| (thing.key, thing)));
        let moved = before.into_values().filter_map(|thing| {
            game.items().get(thing.key).ok()?;
            let shown = game.items().outwards(thing.key).find_map(|key| after.get(&key))?;
            let to = middle(shown.area);
            ((to - middle(thing.area)).amax() > 1).then_some((thing, to, self.now))
        });
        self.flying.extend(moved.take(MOST_AT_ONCE.saturating_sub(self.flying.len())));
    }

    pub fn keys(&self) -> impl Iterator<Item = ItemKey> {
        self.flying.iter().map(|(thing, ..)| thing.key)
    }

    /// Onto a picture of the whole screen.
    pub fn paint_onto(&self, picture: &mut Picture, skin: &Skin) {
        for (thing, to, start) in &self.flying {
            let eased = 1.0 - (1.0 - (self.now - start) / SECONDS).powi(2);
            let way =
                (to - middle(thing.area)).map(|pixels| (f64::from(pixels) * eased).round() as i32);
            thing.paint(picture, skin, thing.area.position + way, 2, None);
        }
    }
}
