//! A game that tests play through script lines, and the script language itself.

use crate::{CONTENT, seeded};
use proptest::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::{
    Simulation, content::Content, save::Saves, script::Interpreter, world::LevelData,
};
use serde_json::{Value, json};
use std::sync::Arc;

/// The shipped content, with these files added or replaced.
pub fn content_with(files: &[(&str, &str)]) -> Arc<Content> {
    let sandbox = Sandbox::copy_of_shipped_data();
    files.iter().for_each(|(path, text)| sandbox.write(&format!("content/{path}.toml"), text));
    Content::load(&sandbox.data()).unwrap().into()
}

pub struct Game {
    pub game: Simulation,
    pub saves: Saves,
    pub interpreter: Interpreter,
}

impl Game {
    pub fn on(content: Arc<Content>, script: &str) -> Self {
        Self::in_level(content, LevelData::default(), script)
    }

    pub fn in_level(content: Arc<Content>, level: LevelData, script: &str) -> Self {
        let (game, _) = Simulation::start(content, level);
        let mut this = Self {
            interpreter: Interpreter::new(&game),
            saves: Saves::in_folder(Default::default()),
            game,
        };
        this.run(script);
        this
    }

    pub fn after(script: &str) -> Self {
        Self::on(CONTENT.clone(), script)
    }

    pub fn answer(&mut self, line: &str) -> Option<Value> {
        self.game.take_events();
        self.interpreter.run(&mut self.game, &mut self.saves, line).unwrap()
    }

    /// Runs lines that are separated by semicolons and must all succeed. Returns the last reply.
    #[track_caller]
    pub fn run(&mut self, script: &str) -> Value {
        let mut last = Value::Null;
        for line in script.split(';') {
            last = self.answer(line).unwrap_or(json!({ "ok": true }));
            assert_eq!(last["ok"], true, "{line}: {last}");
        }
        last
    }

    /// Why `line` is refused. The refusal must have changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        let before = self.game.digest();
        let reply = self.answer(line).unwrap();
        assert_eq!((&reply["ok"], self.game.digest()), (&json!(false), before), "{line}: {reply}");
        reply["reason"].as_str().unwrap().into()
    }

    /// One field of `show`, by a path such as `meta/charge`.
    #[track_caller]
    pub fn see(&mut self, name: &str, field: &str) -> Value {
        self.run(&format!("show {name}")).pointer(&format!("/{field}")).cloned().unwrap_or_default()
    }

    /// How many of each kind exist, apart from the bag.
    pub fn census(&mut self) -> Value {
        let mut items = self.run("census")["items"].take();
        items.as_object_mut().unwrap().remove("bag");
        items
    }

    /// The menu's actions, each locked one with a mark.
    pub fn menu(&mut self, name: &str) -> String {
        let menu = self.see(name, "menu");
        let entries = menu.as_array().unwrap().iter().map(|entry| {
            format!(
                "{}{}",
                if entry["enabled"] == true { "" } else { "!" },
                entry["action"].as_str().unwrap()
            )
        });
        entries.collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    let mut game = Game::after(
        "spawn stick as far;teleport 50 50;spawn stick as a;spawn cable as b;spawn biscuit as gone;act gone eat",
    );
    let cases = [
        ("move b into a", "It stores nothing"),
        ("move far into player", "Out of reach"),
        ("drop player", "It cannot be moved"),
        ("spawn battery as a charge=101", "`charge` is 101, but must be from 0 to 100"),
        ("spawn battery as a Charge=full", "`charge` must be a number, not `full`"),
        ("spawn battery as a count=0", "Give a whole number from 1 to 9999"),
        ("spawn tin as a count=2", "Containers do not pile"),
        ("spawn batery as a", "there is no item `batery`; did you mean `battery`?"),
        ("spawn tin as player", "the name `player` is reserved"),
        ("show @99", "there is no item named `@99`; choose from `a`, `b`, `far`, `gone`, `player`"),
        ("show gone", "`gone` has been used up"),
        ("act a inspcet", "there is no action `inspcet`; did you mean `inspect`?"),
        ("act a eat", "It has no such action"),
        ("act a take 3", "That action takes no text"),
        ("craft twin", "there is no recipe `twin`; did you mean `twine`?"),
        ("teleport 1e30 0", "The world ends 1000 km from its centre"),
    ];
    for (line, reason) in cases {
        assert_eq!(game.refusal(line), reason);
    }
}

#[test]
fn pasted_spaces_are_spaces_and_a_lone_cr_is_named() {
    let mut game = Game::after("spawn\u{a0}tin as\u{a0}a");
    assert_eq!(game.see("a", "item"), "tin");
    let cause =
        game.interpreter.run(&mut game.game, &mut game.saves, "census\rdigest\r").unwrap_err();
    assert!(cause.contains("lone CR"), "{cause}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_line_is_answered_or_explained(lines in prop::collection::vec("((spawn|move|show|act|wait|swap|merge|with|split|rename|craft|teleport|as|in|into|a|tin|player|@1|-1|0.1|nan|x=|count=|[\"'#\\\\é]) ?){0,6}", 0..30)) {
        let Game { mut game, mut saves, mut interpreter } = Game::after("");
        for line in &lines {
            match interpreter.run(&mut game, &mut saves, line) {
                Ok(reply) => prop_assert!(reply.is_none_or(|reply| reply["ok"] == true || reply["reason"].is_string())),
                Err(cause) => prop_assert!(!cause.is_empty()),
            }
        }
    }
}
