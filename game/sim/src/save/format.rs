//! The version of what records hold, and the steps from each version to the next.

use super::{
    SaveError,
    record::{Key, Record, Records},
};
use crate::Simulation;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{io, time::SystemTime};

/// Rewrites one record as the next format has it.
type Migration = fn(Key, &mut Value);

/// The first leads from format 1 to 2. A change to any saved type adds one here, and a sample to
/// `executor/tests/samples`.
const MIGRATIONS: &[Migration] = &[add_survival];

/// The player is in good health, at the usual difficulty, with every objective ahead of them.
fn add_survival(key: Key, value: &mut Value) {
    if let (Key::Page(_), Some(leaf)) = (key, value.as_object_mut()) {
        leaf.insert("staleness".into(), 0.into());
    }
    let state = value.get_mut("state").filter(|_| key == Key::Head);
    let Some(state) = state.and_then(Value::as_object_mut) else { return };
    let full = json!({ "health": 100, "food": 100, "water": 100, "warmth": 100, "rest": 100 });
    let added = json!({
        "visited": {},
        "life": { "difficulty": "", "needs": full },
        "herd": { "creatures": [], "roused": {}, "born": 0 },
        "progress": {},
        "statistics": {},
        "hotbar": [null, null, null, null, null, null],
        "seen": {},
        "graves": [],
    });
    state.extend(added.as_object().cloned().unwrap_or_default());
    let job = state.get_mut("player").and_then(|player| player.get_mut("job"));
    if let Some(job) = job.and_then(Value::as_object_mut) {
        let recipe = job.remove("recipe");
        job.insert("command".into(), json!({ "Craft": recipe }));
    }
}
pub const FORMAT: usize = MIGRATIONS.len() + 1;

/// What a list shows of a save. No format may change these fields, so that any release can name
/// any save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct About {
    pub format: usize,
    pub release: String,
    pub name: String,
    pub level: String,
    pub day: u32,
    pub seconds_played: f64,
    pub saved_at: SystemTime,
}

impl About {
    pub(super) fn of(game: &Simulation, name: &str) -> Self {
        Self {
            format: FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
            name: name.into(),
            level: game.first_level().name.clone(),
            day: game.day(),
            seconds_played: game.seconds(),
            saved_at: SystemTime::now(),
        }
    }

    pub(super) fn check_format(&self) -> Result<(), SaveError> {
        let Self { name, release, .. } = self.clone();
        if self.format > FORMAT { Err(SaveError::Newer { name, release }) } else { Ok(()) }
    }
}

/// Brings all the records of a save up to [`FORMAT`].
pub(super) fn upgrade(about: &About, records: &mut Records) -> io::Result<()> {
    migrate(about, records, MIGRATIONS)
}

fn migrate(about: &About, records: &mut Records, all: &[Migration]) -> io::Result<()> {
    let steps = &all[about.format.saturating_sub(1)..];
    for (key, record) in records.iter_mut().filter(|(key, _)| **key != Key::Thumbnail) {
        let mut value = record.read()?;
        steps.iter().for_each(|step| step(*key, &mut value));
        *record = Record::of(&value);
    }
    records.insert(Key::About, Record::of(&About { format: all.len() + 1, ..about.clone() }));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::Content,
        save::{Disk, Saves, To, Verify},
    };
    use std::fs;

    #[test]
    fn a_save_takes_the_steps_after_its_own_format_in_order() {
        fn note(key: Key, value: &mut Value, step: u8) {
            if key == Key::Head {
                value.as_array_mut().unwrap().push(step.into());
            }
        }
        let steps: [Migration; 3] = [
            |key, value| note(key, value, 1),
            |key, value| note(key, value, 2),
            |key, value| note(key, value, 3),
        ];
        let about = About {
            format: 2,
            release: "0.1.0".into(),
            name: "Old".into(),
            level: "forest".into(),
            day: 1,
            seconds_played: 0.0,
            saved_at: SystemTime::UNIX_EPOCH,
        };
        let png = Record(b"not JSON"[..].into());
        let mut records =
            Records::from([(Key::Head, Record::of(&json!([]))), (Key::Thumbnail, png.clone())]);
        migrate(&about, &mut records, &steps).unwrap();
        assert_eq!(records[&Key::Head].read::<Value>().unwrap(), json!([2, 3]));
        assert_eq!(records[&Key::About].read::<About>().unwrap(), About { format: 4, ..about });
        assert!(records[&Key::Thumbnail] == png);
    }

    #[test]
    fn crafting_that_was_under_way_in_format_1_goes_on() {
        let job = json!({ "recipe": "twine", "ticks_done": 5, "ticks": 9 });
        let mut head = json!({ "state": { "player": { "job": job } } });
        add_survival(Key::Head, &mut head);
        let job: crate::Job =
            serde_json::from_value(head["state"]["player"]["job"].take()).unwrap();
        assert_eq!((job.command, job.ticks_done), (crate::Command::Craft(Some("twine".into())), 5));
    }

    #[test]
    fn a_save_from_a_newer_release_is_refused_by_name_and_left_alone() {
        let (folder, content) =
            (tempfile::tempdir().unwrap(), Content::load(&rummage_harness::shipped_data()));
        let (mut game, _) = Simulation::start(content.unwrap().into(), Default::default());
        let (mut saves, names) = (Saves::in_folder(folder.path().into()), Default::default());
        saves.save(&mut game, &names, To::Name("Later")).unwrap();
        saves.leave();
        let slot = saves.slot("Later").unwrap();
        let about =
            About { format: FORMAT + 1, release: "9.4.0".into(), ..About::of(&game, "Later") };
        let records = Records::from([(Key::About, Record::of(&about))]);
        Disk::default().replace(&slot.world(), &records, |_| Ok(())).unwrap();
        let bytes = fs::read(slot.world()).unwrap();

        let refusal = Some(SaveError::Newer { name: "Later".into(), release: "9.4.0".into() });
        assert_eq!(saves.list()[0].trouble, refusal);
        assert_eq!(saves.load(&slot, &game, Verify::WhatIsNear).err(), refusal);
        assert_eq!(saves.save(&mut game, &names, To::Name("Later")).err(), refusal);
        assert_eq!(saves.restore(&slot).err(), refusal);
        assert!(fs::read(slot.world()).unwrap() == bytes);
    }
}
