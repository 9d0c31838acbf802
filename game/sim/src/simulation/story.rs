//! Follows the objectives, and keeps the figures that the ending shows.

use super::Simulation;
use crate::{
    Event, Refusal,
    content::{DeviceState, Feat, ItemId, Objective, Product, State, Story},
    items::{ItemKey, Target},
    world::{Landmark, Position},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// How many chunks from the start a thing may be hidden, and from how many metres it is there.
const HIDING_CHUNKS: i32 = 12;
const STOCKED_WITHIN: f32 = 40.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// How many objectives are done.
    done: usize,
    /// Those that count whenever they were done.
    pub feats: BTreeSet<Feat>,
    /// How many nights had passed when this objective began.
    began_after: u32,
    /// Whether what it hides or brings is in the world.
    is_set: bool,
    /// The landmark in which it hides that, and the place.
    pub cache: Option<(u32, Position)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub nights: u32,
    pub metres: f64,
    /// The kinds of device that the player has got going.
    pub repaired: BTreeSet<ItemId>,
    pub searched: u32,
    pub gathered: u32,
    pub crafted: u32,
    pub built: u32,
    pub kills: u32,
    pub deaths: u32,
}

impl Simulation {
    fn story(&self) -> Option<&Story> {
        self.content
            .story
            .as_ref()
            .filter(|it| it.level.eq_ignore_ascii_case(&self.first_level().name))
    }

    pub fn objective(&self) -> Option<&Objective> {
        self.story()?.objectives.get(self.state.progress.done)
    }

    pub fn has_won(&self) -> bool {
        self.story().is_some() && self.objective().is_none()
    }

    pub fn statistics(&self) -> &Statistics {
        &self.state.statistics
    }

    /// The line that tells the player what to do, or that they have done it.
    pub fn goal(&self) -> &str {
        let own = &self.first_level().goal;
        match (self.story(), self.objective()) {
            (_, Some(objective)) => &objective.text,
            (Some(story), _) => &story.afterwards,
            _ if self.state.goal_met => &own.done_text,
            _ => &own.text,
        }
    }

    /// How many more nights the objective waits for.
    pub fn nights_to_go(&self) -> u32 {
        let Progress { began_after, .. } = self.state.progress;
        let due = self.objective().into_iter().flat_map(|it| &it.needs).map(|feat| match *feat {
            Feat::Nights(count) => count,
            Feat::MoreNights(count) => began_after.saturating_add(count),
            _ => 0,
        });
        due.max().unwrap_or(0).saturating_sub(self.statistics().nights)
    }

    pub(super) fn check_open(&self, level: &str) -> Result<(), Refusal> {
        let Some(story) = self.story() else { return Ok(()) };
        let mut later = story.objectives.iter().skip(self.state.progress.done + 1);
        match later.any(|it| it.opens.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(level))) {
            true => Err(Refusal::Said(story.closed.clone())),
            false => Ok(()),
        }
    }

    /// Remembers a feat for a kind and for each of its ancestors.
    pub(super) fn note_of_kind(&mut self, kind: &ItemId, feat: fn(ItemId) -> Feat) {
        let lineage = self.content.items.get(kind).into_iter().flat_map(|def| &def.lineage);
        self.state.progress.feats.extend(lineage.cloned().map(feat));
    }

    pub(super) fn note_events(&mut self, first: usize) {
        for index in first..self.events().len() {
            let (key, feat): (_, fn(ItemId) -> Feat) = match self.events()[index] {
                Event::Opened(key) => (key, Feat::Opened),
                Event::Switched { device, is_on: true } => (device, Feat::TurnedOn),
                Event::DeviceChanged { device, .. }
                    if self.items.get(device).is_ok() && self.items.check_ready(device).is_ok() =>
                {
                    let item = &self.items[device];
                    let is_goal = self
                        .content
                        .item(&self.first_level().goal.device)
                        .is_some_and(|it| item.def.is_a(&it.id));
                    self.state.goal_met |= is_goal && item.state == Some(DeviceState::Powered);
                    self.state
                        .statistics
                        .repaired
                        .extend((!item.burns()).then(|| item.def.id.clone()));
                    (device, Feat::Powered)
                }
                _ => continue,
            };
            if let Ok(item) = self.items.get(key) {
                self.note_of_kind(&item.def.id.clone(), feat);
            }
        }
    }

    fn holds(&self, feat: &Feat) -> bool {
        let (items, bag) = (self.items(), self.player().bag);
        let is = |kind: &ItemId, key: ItemKey| items[key].def.is_a(kind);
        match feat {
            Feat::Carries(kind) => items.inside(bag).into_iter().any(|key| is(kind, key)),
            Feat::Wears(kind) => {
                items.equipped().any(|key| is(kind, key) && items.is_in(key, State::Carried))
            }
            Feat::Running(kind) => self.at_work().any(|(key, ..)| is(kind, key)),
            Feat::In(level) => self.level.name.eq_ignore_ascii_case(level),
            Feat::Daylight(wanted) => self.is_night() != *wanted,
            Feat::Nights(_) | Feat::MoreNights(_) => self.nights_to_go() == 0,
            remembered => self.state.progress.feats.contains(remembered),
        }
    }

    pub(super) fn follow_story(&mut self) {
        while let Some(objective) =
            self.objective().filter(|it| it.needs.iter().all(|feat| self.holds(feat)))
        {
            let said = objective.says.clone();
            let (progress, began_after) = (&mut self.state.progress, self.state.statistics.nights);
            let feats = std::mem::take(&mut progress.feats);
            *progress =
                Progress { done: progress.done + 1, feats, began_after, ..Progress::default() };
            self.tell(Event::Achieved(said));
            self.items.events.extend(self.objective().is_none().then_some(Event::Won));
        }
        if !self.state.progress.is_set {
            self.state.progress.is_set = self.set_the_scene().is_some();
        }
    }

    /// Returns `None` until the player is where it can be done.
    fn set_the_scene(&mut self) -> Option<()> {
        let content = self.content.clone();
        self.objective()?;
        let Objective { level, hides, brings, .. } =
            content.story.as_ref()?.objectives.get(self.state.progress.done)?;
        level.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(&self.level.name)).then_some(())?;
        if let Some(kind) = hides {
            self.hide(kind)?;
        }
        if let Some(arrival) = brings {
            let mut at = self.level.place(arrival.at).ok()?;
            at.offset.y =
                crate::world::afloat(self.land.ground_near(at).0, self.land.water_at(at.chunk));
            self.strew(&[Product { item: arrival.item.clone(), count: 1 }], at);
            self.state.progress.cache = Some((0, at));
        }
        Some(())
    }

    fn hide(&mut self, kind: &ItemId) -> Option<()> {
        let here = self.player().position;
        if self.state.progress.cache.is_none() {
            // With no landmark to hold it, it lies at the start.
            let found = self.hiding_place().map(|it| (it.number, it.position));
            self.state.progress.cache = Some(found.unwrap_or((0, self.level.start)));
        }
        let (lot, at) = self.state.progress.cache?;
        (at.level == here.level && here.to(&at).xz().norm() < STOCKED_WITHIN).then_some(())?;
        let own = self
            .placed()
            .filter(|(key, _)| key.lot() == Some(lot) && self.items[*key].loot.is_some());
        let mut ways = own
            .map(|(key, it)| (Target::Inside(key, None), it.position))
            .chain([(Target::Ground(at), at)]);
        let (spawn, at) =
            ways.find_map(|(to, at)| Some((self.items.check_spawn(kind, &[], to).ok()?, at)))?;
        drop(ways);
        self.items.spawn(spawn);
        self.state.progress.cache = Some((lot, at));
        Some(())
    }

    /// The nearest landmark with a roof to come in under, or else the nearest of any.
    fn hiding_place(&self) -> Option<Landmark> {
        let (start, blueprints) = (self.level.start, self.land.blueprints());
        self.land.landmarks_around(start.chunk, HIDING_CHUNKS).min_by_key(|landmark| {
            let is_roofed =
                blueprints[&landmark.kind].cabins.iter().any(|it| !it.plan.rooms.is_empty());
            (!is_roofed, start.to(&landmark.position).norm() as u32)
        })
    }
}
