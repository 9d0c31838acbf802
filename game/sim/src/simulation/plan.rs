//! Check, then commit. A command becomes a plan or a refusal, and only a plan changes anything.

use super::{
    HOTBAR_SLOTS, Simulation,
    actions::Act,
    building::Standing,
    job::{Parts, ticks_in},
    siting::Erection,
};
use crate::{
    Command, Event, Gait, Refusal,
    command::TOP_SPEED,
    content::{Gesture, ItemId, RecipeId},
    items::{Merge, Spawn, Target, Transfer},
    player::{Errand, Swing},
    world::Position,
};
use fyrox_core::algebra::Vector2;

/// What a command that passed its check will do. Only a teleport or a journey can still fail.
pub(super) enum Plan {
    Walk(Vector2<f32>, Gait),
    Approach(Errand),
    Teleport(Position),
    Spawn(Spawn),
    Move(Transfer),
    Drop(Transfer, Option<Position>),
    Merge(Merge),
    Act(Act),
    Craft(RecipeId, Parts),
    StopWork,
    Gather(Standing),
    Drink,
    Build(Erection),
    TakeDown(Standing),
    Attack(Swing),
    Assign(usize, Option<ItemId>),
    Rise,
    Die,
    Travel(String),
    Fell(Standing),
    Place(Standing),
    Gesture(Gesture),
}

impl Simulation {
    /// Whether [`Self::apply`] would allow `command`. Only a teleport or a journey can still fail.
    /// [`Refusal::OutOfReach`] means that nothing else is wrong.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        self.plan(command).map(drop)
    }

    /// Carries out `command`, or changes nothing and says why not.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        self.wake_for(command);
        let (plan, first_event) = (self.plan(command)?, self.events().len());
        if !matches!(plan, Plan::Walk(heading, _) if heading == Vector2::zeros()) {
            self.wake_up();
        }
        match self.seconds_for(command).map_or(0, ticks_in) {
            0 => self.commit(plan)?,
            ticks => self.start_job(command, ticks),
        }
        self.conclude(first_event);
        self.follow_story();
        Ok(())
    }

    pub(super) fn commit(&mut self, plan: Plan) -> Result<(), Refusal> {
        let player = &mut self.state.player;
        match plan {
            Plan::Walk(heading, gait) => {
                (player.heading, player.gait) = (heading, gait);
                player.errand.take_if(|_| heading != Vector2::zeros());
            }
            Plan::Approach(errand) => player.errand = Some(errand),
            Plan::Teleport(wanted) => {
                let place = self.standing_place(wanted).ok_or(Refusal::NowhereToStand)?;
                let player = &mut self.state.player;
                (player.position, player.errand, player.job) = (place, None, None);
            }
            Plan::Spawn(mut spawn) => {
                spawn.scatter(|| self.landing());
                self.items.spawn(spawn);
            }
            Plan::Move(transfer) => self.items.commit(transfer),
            Plan::Drop(transfer, towards) => self.lay_down(transfer, towards),
            Plan::Merge(merge) => self.items.merge(merge),
            Plan::Act(act) => self.act(act),
            Plan::Craft(recipe, parts) => self.craft(recipe, parts),
            Plan::StopWork => player.job = None,
            Plan::Gather(prop) => self.gather(prop),
            Plan::Drink => self.drink(),
            Plan::Build(erection) => self.build(erection),
            Plan::TakeDown(piece) => self.take_down(piece),
            Plan::Attack(swing) => self.start_swing(swing),
            Plan::Assign(slot, kind) => self.assign(slot, kind),
            Plan::Rise => self.rise(),
            Plan::Die => self.die("You gave up".into()),
            Plan::Travel(level) => self.travel(&level)?,
            Plan::Fell(tree) => self.fell(tree),
            Plan::Place(piece) => self.place_piece(piece),
            Plan::Gesture(gesture) => self.tell(Event::Gestured(gesture)),
        }
        Ok(())
    }

    pub(super) fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        let is_idle =
            matches!(command, Command::Walk { heading, .. } if *heading == Vector2::zeros());
        if self.player().death.is_some() && *command != Command::Rise && !is_idle {
            return Err(Refusal::Dead);
        }
        let plan = self.plan_at_any_distance(command)?;
        self.check_all_in_reach(command)?;
        self.seconds_for(command).map_or(Ok(()), |_| self.check_still())?;
        Ok(plan)
    }

    pub(super) fn plan_at_any_distance(&self, command: &Command) -> Result<Plan, Refusal> {
        let items = self.items();
        match command {
            &Command::Walk { heading, gait } => {
                let too_fast =
                    matches!(gait, Gait::Exactly(speed) if !(0.0..=TOP_SPEED).contains(&speed));
                if too_fast || !heading.norm().is_finite() {
                    return Err(Refusal::ImpossibleWalk);
                }
                Ok(Plan::Walk(heading.cap_magnitude(1.0), gait))
            }
            Command::Approach(then) => self.plan_errand(then),
            Command::Teleport(wanted) => Ok(Plan::Teleport(*wanted)),
            Command::Spawn { kind, into, meta } => {
                let to = into.map_or(self.underfoot(), |into| Target::Inside(into, None));
                items.check_spawn(kind, meta, to).map(Plan::Spawn)
            }
            Command::Move { items: moved, into } => {
                items.storage(*into)?;
                let moves = moved.iter().map(|(key, spot)| (*key, Target::Inside(*into, *spot)));
                items.check_moves(moves.collect()).map(Plan::Move)
            }
            Command::Drop { items: dropped, towards } => {
                let moves = dropped.iter().map(|key| (*key, self.underfoot()));
                Ok(Plan::Drop(items.check_moves(moves.collect())?, *towards))
            }
            &Command::Swap(one, other) => {
                let moves = vec![(one, items.place_of(other)?), (other, items.place_of(one)?)];
                items.check_moves(moves).map(Plan::Move)
            }
            Command::Merge { item, pile } => items.check_merge(*item, *pile).map(Plan::Merge),
            Command::Act { item, action, text } => {
                self.plan_act(*item, action, text.as_deref()).map(Plan::Act)
            }
            Command::Fell(near) => self.plan_felling(*near).map(Plan::Fell),
            Command::Place { kind, at, yaw } => self.plan_placing(kind, *at, *yaw).map(Plan::Place),
            Command::Gesture(gesture) => Ok(Plan::Gesture(*gesture)),
            Command::Craft(None) => Ok(Plan::StopWork),
            Command::Craft(Some(id)) => Ok(Plan::Craft(id.clone(), self.plan_crafting(id)?)),
            Command::Gather(prop) => self.plan_gathering(*prop).map(Plan::Gather),
            Command::Drink(at) if self.is_drinkable(*at) => Ok(Plan::Drink),
            Command::Drink(_) => Err(Refusal::NoWater),
            Command::Build { recipe, at } => self.plan_building(recipe, *at).map(Plan::Build),
            Command::TakeDown(piece) => self.plan_taking_down(*piece).map(Plan::TakeDown),
            Command::Attack(aim) => self.plan_swing(*aim).map(Plan::Attack),
            Command::Assign { slot: HOTBAR_SLOTS.., .. } => Err(Refusal::NoSuchSlot),
            Command::Assign { slot, kind } => Ok(Plan::Assign(*slot, kind.clone())),
            Command::Rise => Ok(Plan::Rise),
            Command::Come(_) => Ok(Plan::StopWork),
            Command::Die => Ok(Plan::Die),
            Command::Travel(level) => Ok(Plan::Travel(level.clone())),
        }
    }
}
