//! Work that takes time. Its command is checked when it begins, and again and for real at the end.

use super::{Simulation, TICKS_A_SECOND};
use crate::{
    Command, Event, Refusal,
    content::{Gesture, RecipeDef, RecipeId, WEAR, unknown},
    crafting::Supplies,
    items::ItemKey,
    player::Job,
};
use fyrox_core::algebra::Vector2;

/// For the work that no file gives a time.
const TAKING_DOWN_SECONDS: f32 = 1.5;

/// The parts that a recipe will use up, with how many of each.
pub(super) type Parts = Vec<(ItemKey, u32)>;

pub(super) fn ticks_in(seconds: f32) -> u32 {
    (seconds * TICKS_A_SECOND as f32).round() as u32
}

impl Simulation {
    pub(super) fn recipe(&self, id: &RecipeId) -> Result<&RecipeDef, Refusal> {
        let recipes = &self.content.recipes;
        recipes.get(id).ok_or_else(|| Refusal::Said(unknown("recipe", id.as_ref(), recipes.keys())))
    }

    pub(super) fn plan_crafting(&self, id: &RecipeId) -> Result<Parts, Refusal> {
        match self.recipe(id)? {
            RecipeDef { built: true, .. } => Err(Refusal::NeedsAPlace),
            recipe => Supplies::in_reach(self).parts_for(recipe),
        }
    }

    pub(super) fn craft(&mut self, id: RecipeId, parts: Parts) {
        let content = self.content.clone();
        parts.into_iter().for_each(|(key, count)| self.items.use_up(key, count));
        self.state.statistics.crafted += 1;
        self.tell(Event::Crafted(id.clone()));
        self.give(&content.recipes[&id].makes, Some((self.player().bag, None)));
    }

    /// How long the player must stand still for a command that has passed its check.
    pub(super) fn seconds_for(&self, command: &Command) -> Option<f32> {
        match command {
            Command::Craft(Some(recipe)) | Command::Build { recipe, .. } => {
                Some(self.content.recipes.get(recipe)?.seconds)
            }
            Command::Act { action, .. } => {
                Some(self.content.actions.get(action)?.seconds).filter(|seconds| *seconds > 0.0)
            }
            Command::Gather(prop) => {
                let wear = self.tool_for(command).and_then(|tool| self.items[tool].number(WEAR));
                Some(self.harvest_of(*prop)?.seconds * (1.0 + wear.unwrap_or(0.0) as f32 / 100.0))
            }
            Command::TakeDown(_) => Some(TAKING_DOWN_SECONDS),
            _ => None,
        }
    }

    pub(super) fn check_still(&self) -> Result<(), Refusal> {
        if self.player().heading == Vector2::zeros() { Ok(()) } else { Err(Refusal::Moving) }
    }

    pub(super) fn start_job(&mut self, command: &Command, ticks: u32) {
        let way = self.whereabouts(command).map(|(at, _)| self.player().position.to(&at).xz());
        let player = &mut self.state.player;
        player.facing = way.and_then(|way| way.try_normalize(1e-3)).unwrap_or(player.facing);
        player.job = Some(Job { command: command.clone(), ticks_done: 0, ticks });
        player.errand = None;
    }

    /// What the player is at, and what they are seen to do.
    pub fn job_in_hand(&self) -> Option<(String, Gesture)> {
        let (content, command) = (&self.content, &self.player().job.as_ref()?.command);
        let name = |id| Some(content.recipes.get(id)?.name(content));
        let words = match command {
            Command::Craft(recipe) => format!("Making: {}", name(recipe.as_ref()?)?),
            Command::Build { recipe, .. } => format!("Building: {}", name(recipe)?),
            Command::Act { action, .. } => content.actions.get(action)?.label.clone(),
            Command::Gather(prop) => self.harvest_of(*prop)?.label.clone(),
            _ => "Taking it down".into(),
        };
        let swings = self.tool_for(command).is_some();
        Some((words, if swings { Gesture::Chop } else { Gesture::Rummage }))
    }

    /// One tick's work.
    pub(super) fn work(&mut self) {
        let is_moving = self.check_still().is_err() || self.player().errand.is_some();
        let Some(mut job) = self.state.player.job.take() else { return };
        job.ticks_done += 1;
        if is_moving {
            self.tell(Event::GaveUp(Refusal::Moving));
        } else if job.ticks_done < job.ticks {
            self.state.player.job = Some(job);
        } else if let Err(refusal) = self.plan(&job.command).and_then(|plan| self.commit(plan)) {
            self.tell(Event::GaveUp(refusal));
        }
    }
}
