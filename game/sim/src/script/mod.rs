//! Plays the game from text: one command a line in, one JSON object out.

mod names;
mod parse;
mod report;
mod saving;

pub use names::Names;
pub use parse::USAGE;

use crate::{
    Command, Event, Refusal, Simulation, content::unknown, save::Saves, simulation::TICKS_A_SECOND,
    world::LevelData,
};
use parse::Line;
use serde_json::{Value, json};
use std::{error::Error, sync::Arc};

/// What a reply says beside `ok`, or why the line was refused.
type Reply = Result<Value, Box<dyn Error>>;

/// Remembers the names that a script has given to a game's items.
pub struct Interpreter {
    /// Shared with a save while that is being written.
    pub names: Arc<Names>,
}

impl Interpreter {
    pub fn new(game: &Simulation) -> Self {
        Self { names: Names::default().with_those_of(game).into() }
    }

    /// Runs one line, and leaves its events for the caller to take. A blank line has no reply, and
    /// an error says why it cannot be understood.
    pub fn run(
        &mut self,
        game: &mut Simulation,
        saves: &mut Saves,
        text: &str,
    ) -> Result<Option<Value>, String> {
        let Some(line) = parse::parse(text)? else { return Ok(None) };
        let mut reply = json!({ "ok": true });
        let is_about_files = matches!(line, Line::Saves | Line::Restore(_) | Line::Delete(_));
        let outcome = match (self.execute(game, saves, line), saves.fault()) {
            // An answer from a world that has turned out not to be whole could be wrong.
            (Ok(_), Err(fault)) if !is_about_files => Err(fault.into()),
            (outcome, _) => outcome,
        };
        match (outcome, &mut reply) {
            (Ok(Value::Object(more)), Value::Object(reply)) => reply.extend(more),
            (Ok(_), _) => {}
            (Err(reason), _) => reply = json!({ "ok": false, "reason": reason.to_string() }),
        }
        Ok(Some(reply))
    }

    /// Puts a fresh game in place of `game`, which is not saved.
    pub fn restart(
        &mut self,
        game: &mut Simulation,
        saves: &mut Saves,
        seed: u64,
        difficulty: Option<String>,
    ) {
        saves.leave();
        let first = game.first_level().clone();
        let level = LevelData {
            seed,
            difficulty: difficulty.or(game.difficulty().map(|it| it.name.clone())),
            ..first
        };
        *game = Simulation::start(game.content().clone(), level).0;
        *self = Self::new(game);
    }

    /// Keeps a name with its item when that joins a pile, whoever merged them.
    pub fn follow(&mut self, event: &Event) {
        if let Event::Merged { item, pile } = *event {
            Arc::make_mut(&mut self.names).follow(item, pile);
        }
    }

    fn execute(&mut self, game: &mut Simulation, saves: &mut Saves, line: Line) -> Reply {
        if matches!(line, Line::Look | Line::Census) {
            game.wake_all();
        }
        let first_event = game.events().len();
        let mut key = |name: &str| self.names.key(game, name);
        let command = match line {
            Line::New(seed, difficulty) => {
                if let Some((name, rules)) =
                    difficulty.as_ref().zip(game.content().survival.as_ref())
                {
                    rules.find_difficulty(name)?;
                }
                saves.put_away(game, &self.names, None)?;
                self.restart(game, saves, seed, difficulty);
                return Ok(Value::Null);
            }
            Line::Spawn { kind, name, into, meta } => {
                Names::check(&name)?;
                let into = into.as_deref().map(key).transpose()?;
                game.apply(&Command::Spawn { kind, into, meta })?;
                let made = game.events()[first_event..].iter().find_map(|event| match event {
                    Event::Spawned(key) => Some(*key),
                    _ => None,
                });
                made.into_iter()
                    .for_each(|key| Arc::make_mut(&mut self.names).give(name.clone(), key));
                return Ok(Value::Null);
            }
            Line::Teleport(to) => {
                game.apply(&Command::Teleport(game.level().place(to)?))?;
                return Ok(json!({ "at": report::place(game.player().position) }));
            }
            Line::Wait(seconds) => {
                (0..(seconds * TICKS_A_SECOND as f64).round() as u64).for_each(|_| game.tick());
                // No script is left to be refused everything. Its notices tell of the death.
                if game.player().death.is_some() {
                    game.apply(&Command::Rise)?;
                }
                return Ok(self.outcome(game, first_event));
            }
            Line::Save(slot) => return self.save(game, saves, &slot),
            Line::Load(slot) => return self.load(game, saves, &slot),
            Line::Saves => return Ok(saving::list(saves)),
            Line::Restore(slot) => return saving::restore(saves, &slot),
            Line::Delete(slot) => return saving::delete(saves, &slot),
            Line::Show(item) => {
                let item = key(&item)?;
                return Ok(report::show(game, &self.names, item));
            }
            Line::Look => return Ok(report::look(game, Arc::make_mut(&mut self.names))),
            Line::Census => return Ok(report::census(game)),
            Line::Recipes => return Ok(report::recipes(game)),
            Line::Digest => return Ok(json!({ "digest": format!("{:032x}", game.digest()) })),
            Line::Help => return Ok(json!({ "commands": USAGE[..] })),
            Line::Move { item, into } => Command::put(key(&item)?, key(&into)?),
            Line::Drop(item) => Command::Drop { items: vec![key(&item)?], towards: None },
            Line::Swap(one, other) => Command::Swap(key(&one)?, key(&other)?),
            Line::Merge { item, pile } => Command::Merge { item: key(&item)?, pile: key(&pile)? },
            Line::Fell(None) => Command::Fell(game.player().position),
            Line::Fell(Some(near)) => Command::Fell(game.level().place(near)?),
            Line::Place { kind, at, degrees } => {
                let yaw = (degrees % 360.0).to_radians() as f32;
                Command::Place { kind, at: game.level().place(at)?, yaw }
            }
            Line::Status => return Ok(report::status(game)),
            Line::Gather(near) => {
                let near = near.map_or(Ok(game.player().position), |it| game.level().place(it))?;
                Command::Gather(game.nearest_prop(near, |def| def.harvest.is_some())?)
            }
            Line::Dismantle(near) => Command::TakeDown(
                game.nearest_prop(game.level().place(near)?, |def| def.part.is_some())?,
            ),
            Line::Drink => Command::Drink(game.water_in_reach().ok_or(Refusal::NoWater)?),
            Line::Build(recipe, at) => Command::Build { recipe, at: game.level().place(at)? },
            Line::Attack => Command::Attack(None),
            Line::Travel(level) => Command::Travel(level),
            Line::Rise => Command::Rise,
            Line::Die => {
                game.apply(&Command::Die)?;
                Command::Rise
            }
            Line::Gesture(gesture) => Command::Gesture(gesture),
            Line::Craft(recipe) => Command::Craft(Some(recipe)),
            Line::Act { item, action, text } => {
                let (item, actions) = (key(&item), &game.content().actions);
                if !actions.contains_key(&action) {
                    return Err(unknown("action", action.as_ref(), actions.keys()).into());
                }
                Command::Act { item: item?, action, text }
            }
        };
        game.apply(&command)?;
        Ok(match game.events()[first_event..].last() {
            Some(Event::Felled(prop, at) | Event::Placed(prop, at)) => {
                json!({ "prop": prop, "at": report::place(*at) })
            }
            _ => self.outcome(game, first_event),
        })
    }

    /// The items that came to be, and what the player would have been told.
    fn outcome(&mut self, game: &Simulation, first_event: usize) -> Value {
        let events = &game.events()[first_event..];
        events.iter().for_each(|event| self.follow(event));
        if events.contains(&Event::Travelled) {
            self.names = Names::clone(&self.names).with_those_of(game).into();
        }
        let made = events.iter().filter_map(|event| match event {
            Event::Spawned(key) if game.items().get(*key).is_ok() => Some(self.names.name(*key)),
            _ => None,
        });
        let notices = events.iter().filter_map(|event| game.notice(event));
        let lists: [(_, Vec<_>); 2] = [("made", made.collect()), ("notices", notices.collect())];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).collect()
    }
}
