//! Plays the game from text: one command a line in, one JSON object out.

mod names;
mod parse;
mod report;

pub use parse::USAGE;

use crate::{
    Command, Event, Simulation, content::unknown, simulation::TICKS_A_SECOND, world::LevelData,
};
use names::Names;
use parse::Line;
use serde_json::{Value, json};
use std::error::Error;

/// What a reply says beside `ok`, or why the line was refused.
type Reply = Result<Value, Box<dyn Error>>;

/// Remembers the names that a script has given to a game's items.
pub struct Interpreter {
    names: Names,
}

impl Interpreter {
    pub fn new(game: &Simulation) -> Self {
        Self { names: Names::of(game) }
    }

    /// Runs one line, and leaves its events for the caller to take. A blank line has no reply, and
    /// an error says why it cannot be understood.
    pub fn run(&mut self, game: &mut Simulation, text: &str) -> Result<Option<Value>, String> {
        let Some(line) = parse::parse(text)? else { return Ok(None) };
        let mut reply = json!({ "ok": true });
        match (self.execute(game, line), &mut reply) {
            (Ok(Value::Object(more)), Value::Object(reply)) => reply.extend(more),
            (Ok(_), _) => {}
            (Err(reason), _) => reply = json!({ "ok": false, "reason": reason.to_string() }),
        }
        Ok(Some(reply))
    }

    /// Keeps a name with its item when that joins a pile, whoever merged them.
    pub fn follow(&mut self, event: &Event) {
        if let Event::Merged { item, pile } = *event {
            self.names.follow(item, pile);
        }
    }

    fn execute(&mut self, game: &mut Simulation, line: Line) -> Reply {
        let key = |name: &str| self.names.key(game, name);
        let first_event = game.events().len();
        let command = match line {
            Line::New(seed) => {
                let level = LevelData { seed, ..game.level().clone() };
                *game = Simulation::start(game.content().clone(), level).0;
                *self = Self::new(game);
                return Ok(Value::Null);
            }
            Line::Spawn { kind, name, into, meta } => {
                Names::check(&name)?;
                let into = into.as_deref().map(key).transpose()?;
                game.apply(&Command::Spawn { kind, into, meta })?;
                if let Some(Event::Spawned(key)) = game.events().get(first_event) {
                    self.names.give(name, *key);
                }
                return Ok(Value::Null);
            }
            Line::Teleport(to) => {
                game.apply(&Command::Teleport(game.level().place(to)?))?;
                return Ok(json!({ "at": report::place(game.player().position) }));
            }
            Line::Wait(seconds) => {
                (0..(seconds * TICKS_A_SECOND as f64).round() as u64).for_each(|_| game.tick());
                return Ok(self.outcome(game, first_event));
            }
            Line::Show(item) => return Ok(report::show(game, &self.names, key(&item)?)),
            Line::Look => return Ok(report::look(game, &mut self.names)),
            Line::Census => return Ok(report::census(game)),
            Line::Recipes => return Ok(report::recipes(game)),
            Line::Digest => return Ok(json!({ "digest": format!("{:032x}", game.digest()) })),
            Line::Help => return Ok(json!({ "commands": USAGE })),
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
            Line::Craft(recipe) => Command::Craft(Some(recipe)),
            Line::Act { item, action, text } => {
                let actions = &game.content().actions;
                if !actions.contains_key(&action) {
                    return Err(unknown("action", action.as_ref(), actions.keys()).into());
                }
                Command::Act { item: key(&item)?, action, text }
            }
        };
        game.apply(&command)?;
        Ok(match game.events().get(first_event) {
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
        let made = events.iter().filter_map(|event| match event {
            Event::Spawned(key) if game.items().get(*key).is_ok() => Some(self.names.name(*key)),
            _ => None,
        });
        let notices = events.iter().filter_map(|event| game.notice(event));
        let lists: [(_, Vec<_>); 2] = [("made", made.collect()), ("notices", notices.collect())];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).collect()
    }
}
