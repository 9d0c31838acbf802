//! The player's blows. Each lands after a wind-up, on the nearest creature in front.

use super::{Simulation, job::ticks_in};
use crate::{
    Event, Refusal,
    content::{Gesture, WEAR, Weapon},
    creatures::Mood,
    items::ItemKey,
    player::Swing,
    world::Roamer,
};
use fyrox_core::algebra::Vector2;

const RECOVERY_SECONDS: f32 = 0.3;
/// In metres: how far a creature's body reaches from its feet, and how far beyond the reach one
/// is still turned to.
const GIRTH: f32 = 0.5;
const TURNS_TO: f32 = 3.0;
/// The cosine of the widest angle from straight ahead at which a blow lands.
const ARC: f32 = 0.2;

impl Simulation {
    /// What is in the player's hand, or else their fists.
    pub fn weapon(&self) -> Option<(Option<ItemKey>, Weapon)> {
        let held =
            self.items.equipped().find_map(|key| Some((Some(key), self.items[key].def.weapon?)));
        held.or_else(|| Some((None, self.content.survival.as_ref()?.fists)))
    }

    pub(super) fn plan_swing(&self, aim: Option<Vector2<f32>>) -> Result<Swing, Refusal> {
        let ((_, weapon), player) = (self.weapon().ok_or(Refusal::NoSuchAction)?, self.player());
        if player.swing.is_some() {
            return Err(Refusal::MidSwing);
        }
        let ways = self
            .creatures()
            .iter()
            .filter(|it| it.mood != Mood::Dead)
            .map(|it| player.position.to(&it.position).xz());
        let nearest = ways
            .filter(|way| way.norm() < weapon.reach + TURNS_TO)
            .min_by(|a, b| a.norm().total_cmp(&b.norm()));
        let way = aim
            .or(nearest)
            .filter(|way| way.norm().is_finite())
            .and_then(|way| way.try_normalize(1e-3));
        let recovery = ticks_in(RECOVERY_SECONDS);
        Ok(Swing {
            way: way.unwrap_or(player.facing),
            ticks_left: ticks_in(weapon.wind_up) + recovery,
        })
    }

    pub(super) fn start_swing(&mut self, swing: Swing) {
        let player = &mut self.state.player;
        (player.facing, player.swing, player.job, player.errand) =
            (swing.way, Some(swing), None, None);
        self.tell(Event::Gestured(Gesture::Attack));
    }

    pub(super) fn follow_through(&mut self) {
        let Some(mut swing) = self.state.player.swing.take() else { return };
        swing.ticks_left -= 1;
        self.state.player.facing = swing.way;
        self.state.player.swing = (swing.ticks_left > 0).then_some(swing);
        if swing.ticks_left == ticks_in(RECOVERY_SECONDS) && self.land_blow(swing.way).is_none() {
            self.tell(Event::Missed);
        }
    }

    fn land_blow(&mut self, aim: Vector2<f32>) -> Option<()> {
        let ((held, weapon), here) = (self.weapon()?, self.player().position);
        let living = self.creatures().iter().enumerate().filter(|(_, it)| it.mood != Mood::Dead);
        let ways = living.map(|(index, it)| (index, here.to(&it.position)));
        let in_arc = ways.filter(|(_, way)| {
            way.norm() <= weapon.reach + GIRTH
                && way.xz().dot(&aim) >= ARC * way.xz().norm() - GIRTH / 2.0
        });
        let (index, _) = in_arc.min_by(|a, b| a.1.norm().total_cmp(&b.1.norm()))?;
        let at = self.creatures()[index].position;
        self.ground(Roamer::Player).is_clear(at, here, GIRTH).then_some(())?;
        let wear = held.and_then(|key| self.items[key].number(WEAR)).unwrap_or(0.0) as f32;
        let damage = (weapon.damage * (1.0 - wear / 200.0)).round();
        held.into_iter().for_each(|key| self.wear(key));
        let creature = &mut self.state.herd.creatures[index];
        creature.take_blow(damage, aim);
        let (id, kind, is_fatal) =
            (creature.id, creature.kind.clone(), creature.mood == Mood::Dead);
        self.tell(Event::Struck { creature: id, damage });
        if is_fatal {
            self.state.statistics.kills += 1;
            self.strew(&self.content.clone().creatures.get(&kind)?.drops, at);
        }
        Some(())
    }
}
