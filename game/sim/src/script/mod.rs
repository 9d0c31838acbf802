//! Plays the game from text: one command a line in, one JSON object out.

mod parse;

use crate::{
    Command, Event, Refusal, Simulation, TICK_SECONDS,
    content::{Action, unknown},
    items::{ItemKey, Owner},
    world::{LevelData, Position},
};
use fyrox_core::algebra::Vector3;
use parse::Line;
use serde_json::{Value, json};
use std::{collections::BTreeMap, error::Error};
use strum::VariantNames;

const PLAYER: &str = "player";
const GROUND: &str = "ground";

type Reply = Result<Value, Box<dyn Error>>;

/// A game, and the names that a script has given to its items.
pub struct Interpreter {
    game: Simulation,
    keys: BTreeMap<String, ItemKey>,
    /// The reverse of `keys`.
    names: BTreeMap<ItemKey, String>,
}

impl Interpreter {
    pub fn new(game: Simulation) -> Self {
        let placed = game.placed().map(|(key, container)| (container.name.to_lowercase(), key));
        let known: Vec<_> = placed.chain([(PLAYER.into(), game.player().bag)]).collect();
        let mut interpreter = Self { game, keys: BTreeMap::new(), names: BTreeMap::new() };
        for (name, key) in known {
            interpreter.name(name, key);
        }
        interpreter
    }

    /// Runs one line. A blank one has no reply, and an error says why it cannot be understood.
    pub fn run(&mut self, text: &str) -> Result<Option<Value>, String> {
        let Some(line) = parse::parse(text)? else { return Ok(None) };
        let reply = self.execute(line);
        self.game.take_events();
        Ok(Some(
            reply.unwrap_or_else(|reason| json!({ "ok": false, "reason": reason.to_string() })),
        ))
    }

    fn execute(&mut self, line: Line) -> Reply {
        match line {
            Line::New(seed) => {
                let level = LevelData { seed, ..self.game.level().clone() };
                *self = Self::new(Simulation::start(self.game.content().clone(), level).0);
            }
            Line::Spawn { kind, name, into, meta } => {
                if name == PLAYER || name == GROUND || name.starts_with('@') {
                    return Err(format!("the name `{name}` is reserved").into());
                }
                let into = into.map(|into| self.key(&into)).transpose()?;
                self.game.apply(&Command::Spawn { kind, into, meta })?;
                if let Some(Event::Spawned(key)) = self.game.take_events().pop() {
                    self.name(name, key);
                }
            }
            Line::Move { item, into } => self.game.apply(&Command::Move {
                item: self.key(&item)?,
                into: self.key(&into)?,
                spot: None,
            })?,
            Line::Drop(item) => self.game.apply(&Command::Drop(self.key(&item)?))?,
            Line::Act { item, action } => {
                let action =
                    action.parse().map_err(|_| unknown("action", &action, Action::VARIANTS))?;
                self.game.apply(&Command::Act(self.key(&item)?, action))?;
            }
            Line::Teleport(x, z) => {
                let wanted = Position::at(self.game.level().id, Vector3::new(x, 0.0, z));
                self.game.apply(&Command::Teleport(wanted.ok_or(Refusal::BeyondTheWorld)?))?;
                return Ok(json!({ "ok": true, "at": self.game.player().position.coordinates() }));
            }
            Line::Wait(seconds) => (0..(seconds / f64::from(TICK_SECONDS)).round() as u64)
                .for_each(|_| self.game.tick()),
            Line::Show(item) => return Ok(self.show(self.key(&item)?)),
            Line::Digest => {
                return Ok(json!({ "ok": true, "digest": format!("{:032x}", self.game.digest()) }));
            }
            Line::Census => {
                let mut counts = BTreeMap::new();
                for (_, item) in self.game.items().iter() {
                    *counts.entry(item.kind.as_ref()).or_insert(0_u64) += 1;
                }
                return Ok(json!({ "ok": true, "items": counts }));
            }
        }
        Ok(json!({ "ok": true }))
    }

    fn show(&self, key: ItemKey) -> Value {
        let items = self.game.items();
        let item = &items[key];
        let parent = match item.owner {
            Owner::Container(container, _) => self.name_of(container),
            Owner::Player => PLAYER.into(),
            Owner::Ground(_) | Owner::Level(..) => GROUND.into(),
        };
        let menu = self.game.menu(key).into_iter().map(|(action, allowed)| {
            json!({ "action": action, "enabled": allowed.is_ok(), "reason": allowed.err().map(|refusal| refusal.to_string()) })
        });
        let mut tooltip = vec![items.name(key).to_owned()];
        tooltip.extend(items.tooltip(key));
        tooltip.extend(items.requirements(key).into_iter().map(|need| need.text));
        json!({
            "ok": true,
            "item": item.kind,
            "parent": parent,
            "state": item.state,
            "meta": item.meta,
            "contents": item.contents.iter().map(|inner| self.name_of(*inner)).collect::<Vec<_>>(),
            "menu": menu.collect::<Vec<_>>(),
            "tooltip": tooltip,
        })
    }

    /// Gives `name` to `key`, taking it from any item that had it.
    fn name(&mut self, name: String, key: ItemKey) {
        if let Some(former) = self.keys.insert(name.clone(), key) {
            self.names.remove(&former);
        }
        self.names.insert(key, name);
    }

    fn name_of(&self, key: ItemKey) -> String {
        self.names.get(&key).cloned().unwrap_or_else(|| format!("@{}", key.0))
    }

    fn key(&self, name: &str) -> Result<ItemKey, String> {
        let numbered = name.strip_prefix('@').and_then(|number| number.parse().ok()).map(ItemKey);
        let key = numbered
            .filter(|key| self.game.items().get(*key).is_ok())
            .or_else(|| self.keys.get(name).copied());
        key.ok_or_else(|| unknown("item named", name, self.keys.keys()))
    }
}
