//! Walking up to a thing in order to do something with it.

use super::{Simulation, plan::Plan};
use crate::{Command, Event, Refusal, player::Errand};
use fyrox_core::algebra::Vector2;

/// How long the player pushes against whatever is in the way.
const PATIENCE_TICKS: u32 = 45;

impl Simulation {
    pub(super) fn plan_errand(&self, then: &Command) -> Result<Plan, Refusal> {
        let (plan, items) = (self.plan_at_any_distance(then)?, self.items());
        let outermost = then.touches().into_iter().map(|key| items.outermost(key));
        let mut away = outermost.filter(|key| *key != self.player().bag);
        let Some(goal) = away.next() else { return Ok(plan) };
        if away.any(|other| other != goal) {
            return Err(Refusal::OutOfReach);
        }
        Ok(Plan::Approach(Errand { goal, then: then.clone(), closest: f32::MAX, stalled_ticks: 0 }))
    }

    /// The way to the thing that the player was sent to, until they get there or give up.
    pub(super) fn run_errand(&mut self) -> Option<Vector2<f32>> {
        let mut errand = self.state.player.errand.take()?;
        self.items().get(errand.goal).ok()?;
        let distance = self.distance_to(errand.goal);
        if distance < errand.closest - 0.05 {
            (errand.closest, errand.stalled_ticks) = (distance, 0);
        }
        errand.stalled_ticks += 1;
        // Well inside the reach, so that a small step does not close a window again.
        if distance <= self.content.player.reach / 2.0 || errand.stalled_ticks > PATIENCE_TICKS {
            match self.apply(&errand.then) {
                Ok(()) => {}
                Err(Refusal::OutOfReach) => self.tell(Event::GaveUp(Refusal::Blocked)),
                Err(refusal) => self.tell(Event::GaveUp(refusal)),
            }
            return None;
        }
        let goal = self.items().position(errand.goal)?;
        self.state.player.errand = Some(errand);
        self.player().position.to(&goal).xz().try_normalize(1e-3)
    }
}
