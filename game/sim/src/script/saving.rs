//! The commands that work on saved games.

use super::{Interpreter, Reply};
use crate::{
    Simulation,
    save::{Entry, SaveError, Saves, To, Verify},
};
use serde_json::{Value, json};

impl Interpreter {
    pub(super) fn save(&self, game: &mut Simulation, saves: &mut Saves, name: &str) -> Reply {
        saves.save(game, &self.names, To::Name(name))?;
        Ok(Value::Null)
    }

    pub(super) fn load(&mut self, game: &mut Simulation, saves: &mut Saves, name: &str) -> Reply {
        let slot = saves.find(name)?;
        saves.put_away(game, &self.names, Some(&slot))?;
        (*game, self.names) = saves.load(&slot, game, Verify::All).map_err(|error| {
            let SaveError::Damaged { .. } = error else { return error.to_string() };
            match saves.backup_of(&slot) {
                Some(backup) => {
                    format!("{error}. `restore` goes back to its backup, of day {}", backup.day)
                }
                None => format!("{error}, and it has no usable backup"),
            }
        })?;
        Ok(self.outcome(game, 0))
    }
}

pub fn list(saves: &mut Saves) -> Value {
    let describe = |Entry { slot, about, trouble, .. }| {
        json!({
            "name": about.as_ref().map(|about| &about.name),
            "day": about.as_ref().map(|about| about.day),
            "seconds": about.as_ref().map(|about| about.seconds_played),
            "file": slot.world().to_string_lossy(),
            "trouble": trouble.map(|error| error.to_string()),
        })
    };
    json!({ "saves": saves.list().into_iter().map(describe).collect::<Vec<_>>() })
}

pub fn restore(saves: &mut Saves, name: &str) -> Reply {
    let slot = saves.find(name)?;
    saves.restore(&slot)?;
    Ok(Value::Null)
}

pub fn delete(saves: &mut Saves, name: &str) -> Reply {
    let slot = saves.find(name)?;
    saves.delete(&slot)?;
    Ok(Value::Null)
}
