//! Walking up to a thing in order to do something with it.

use super::{Simulation, plan::Plan, reach::lie_between};
use crate::{
    Command, Event, Refusal,
    player::Errand,
    world::{Ground, Position, Roamer},
};
use fyrox_core::algebra::Vector2;

/// How long the player pushes against whatever is in the way, and after how long of that they look
/// for a way round.
const PATIENCE_TICKS: u32 = 45;
const PUZZLED_TICKS: u32 = 12;
/// In metres.
const PASSED: f32 = 0.3;

impl Simulation {
    pub(super) fn plan_errand(&self, then: &Command) -> Result<Plan, Refusal> {
        let (plan, items) = (self.plan_at_any_distance(then)?, self.items());
        let outermost = then.touches().into_iter().map(|key| items.outermost(key));
        let mut away = outermost.filter(|key| *key != self.player().bag);
        let first = away.next();
        if away.any(|other| Some(other) != first) {
            return Err(Refusal::OutOfReach);
        }
        match self.whereabouts(then) {
            None if self.seconds_for(then).is_none() => Ok(plan),
            None => Err(Refusal::NothingThere),
            Some((_, f32::INFINITY)) => Err(Refusal::OutOfReach),
            Some(_) => Ok(Plan::Approach(Errand::to(then.clone()))),
        }
    }

    /// The way to the thing that the player was sent to, until they get there or give up.
    pub(super) fn run_errand(&mut self) -> Option<Vector2<f32>> {
        let mut errand = self.state.player.errand.take()?;
        let ((goal, distance), here) = (self.whereabouts(&errand.then)?, self.player().position);
        if errand.way.pop_if(|next| here.to(next).xz().norm() < PASSED).is_some() {
            errand.closest = f32::MAX;
        }
        let left = errand.way.last().map_or(distance, |next| here.to(next).xz().norm());
        if left < errand.closest - 0.05 {
            (errand.closest, errand.stalled_ticks) = (left, 0);
        }
        errand.stalled_ticks += 1;
        let is_puzzled = errand.stalled_ticks > PUZZLED_TICKS;
        // Well inside the reach, so that a small step does not close a window again.
        let is_there = distance <= self.content.player.reach / 2.0 || is_puzzled;
        if is_there && self.check(&errand.then) != Err(Refusal::OutOfReach) {
            let outcome = self.apply(&errand.then);
            outcome.err().into_iter().for_each(|refusal| self.tell(Event::GaveUp(refusal)));
            return None;
        }
        if errand.stalled_ticks > PATIENCE_TICKS {
            self.tell(Event::GaveUp(Refusal::Blocked));
            return None;
        }
        if is_puzzled && !std::mem::replace(&mut errand.has_searched, true) {
            errand.way = self
                .way_round(goal, self.content.player.reach * 0.8, Ground::NEAR_BY)
                .unwrap_or_default();
            errand.closest = f32::MAX;
        }
        let next = *errand.way.last().unwrap_or(&goal);
        self.state.player.errand = Some(errand);
        here.to(&next).xz().try_normalize(1e-3)
    }

    /// The places to walk through, the last first, to come `within` metres of `goal` on its side of
    /// any wall.
    pub(super) fn way_round(
        &mut self,
        goal: Position,
        within: f32,
        most_cells: u32,
    ) -> Option<Vec<Position>> {
        let (here, walls) = (self.player().position, self.walls_at(goal));
        let is_beside =
            |place: Position| goal.to(&place).norm() <= within && !lie_between(&walls, goal, place);
        self.ground(Roamer::Player).find_way(here, goal, most_cells, is_beside)
    }
}
