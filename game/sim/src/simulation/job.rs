//! Crafting as it takes time. The parts are found again and used only at the end.

use super::{Simulation, TICKS_A_SECOND};
use crate::{
    Event, Refusal,
    content::{RecipeId, unknown},
    crafting::Supplies,
    player::Job,
};
use fyrox_core::algebra::Vector2;

impl Simulation {
    pub(super) fn check_job(&self, id: &RecipeId) -> Result<(), Refusal> {
        let recipes = &self.content.recipes;
        let no_such = || Refusal::Said(unknown("recipe", id.as_ref(), recipes.keys()));
        Supplies::in_reach(self).parts_for(recipes.get(id).ok_or_else(no_such)?)?;
        self.check_still()
    }

    fn check_still(&self) -> Result<(), Refusal> {
        let player = self.player();
        let is_still = player.heading == Vector2::zeros() && player.errand.is_none();
        if is_still { Ok(()) } else { Err(Refusal::Moving) }
    }

    pub(super) fn start_job(&mut self, recipe: Option<RecipeId>) {
        self.state.player.job = recipe.map(|recipe| {
            let ticks = self.content.recipes[&recipe].seconds * TICKS_A_SECOND as f32;
            Job { recipe, ticks_done: 0, ticks: ticks.round() as u32 }
        });
        self.finish_job_if_done();
    }

    /// One tick's work.
    pub(super) fn work(&mut self) {
        let still = self.check_still();
        match (&mut self.state.player.job, still) {
            (None, _) => {}
            (Some(job), Ok(())) => {
                job.ticks_done += 1;
                self.finish_job_if_done();
            }
            (job, Err(refusal)) => {
                *job = None;
                self.tell(Event::GaveUp(refusal));
            }
        }
    }

    fn finish_job_if_done(&mut self) {
        let Some(job) = self.state.player.job.take_if(|job| job.ticks_done >= job.ticks) else {
            return;
        };
        let content = self.content.clone();
        let recipe = &content.recipes[&job.recipe];
        let parts = Supplies::in_reach(self).parts_for(recipe);
        match parts {
            Err(refusal) => self.tell(Event::GaveUp(refusal)),
            Ok(parts) => {
                parts.into_iter().for_each(|(key, count)| self.items.use_up(key, count));
                self.tell(Event::Crafted(job.recipe));
                self.give(&recipe.makes, Some((self.player().bag, None)));
            }
        }
    }
}
