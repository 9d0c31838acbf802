//! Edits as the inspectors make them, judged by the text that results and by what the game reads.

use super::{Change, Document, Indexer, Key, Sheet, Slot, Store, Target, restructure};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rummage_harness::Sandbox;
use rummage_sim::content::{Content, Section};
use std::{fs, path::PathBuf, rc::Rc};
use toml::{Table, Value};

const LAMP: &str = "\
# A lamp.
parent = 'torch'   # for its slot
storage.room = 9
size = 3
storage.area = [40, 40]

# What it takes.
[device]
needs = [
    { item = 'bulb' }, # bright
    # Either will do.
    { item = 'cable', count = 2 },
]

[device.on]
light = 4 # metres
";

fn value(text: &str) -> Value {
    format!("own = {text}").parse::<Table>().unwrap()["own"].clone()
}

fn edited(text: &str, change: impl FnOnce(&mut Document)) -> String {
    Document::edit(text, change).unwrap()
}

/// The lines that went, and those that came.
fn diff(before: &str, after: &str) -> Vec<String> {
    let patch = diffy::create_patch(before, after).to_string();
    patch.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).map(Into::into).collect()
}

#[test]
fn one_field_is_one_line_however_the_file_was_saved() {
    type Case = (fn(&mut Document), &'static [&'static str]);
    let cases: [Case; 8] = [
        (|file| file.set(&"size".into(), &7.into()), &["-size = 3", "+size = 7"]),
        (
            |file| file.set(&"device.on.light".into(), &2.5.into()),
            &["-light = 4 # metres", "+light = 2.5 # metres"],
        ),
        (|file| file.set(&"meta.wear".into(), &0.into()), &["+meta.wear = 0"]),
        (|file| file.set(&"device.broken.name".into(), &"Dim".into()), &["+broken.name = \"Dim\""]),
        (
            |file| file.set(&"device.needs.0.is".into(), &"==".into()),
            &["-    { item = 'bulb' }, # bright", "+    { item = 'bulb', is = \"==\" }, # bright"],
        ),
        (
            |file| file.push(&"device.needs".into(), &value("{ count = 2, tag = 'a' }")),
            &["+    { tag = \"a\", count = 2 },"],
        ),
        (|file| file.remove(&"device.needs.1".into()), &["-    { item = 'cable', count = 2 },"]),
        (|file| file.remove(&"size".into()), &["-size = 3"]),
    ];
    for (change, expected) in cases {
        let after = edited(LAMP, change);
        assert_eq!(diff(LAMP, &after), expected);
        let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(edited(&windows(LAMP), change), windows(&after));
    }
}

/// Every key that is in `table`, and one below each that is not.
fn keys(value: &Value, key: Key) -> Vec<Key> {
    let below: Vec<_> = match value {
        Value::Table(table) => table
            .iter()
            .flat_map(|(name, inner)| keys(inner, key.join(name)))
            .chain([key.join("new"), key.join("a.b").join("c")])
            .collect(),
        Value::Array(list) => {
            (0..).zip(list).flat_map(|(index, inner)| keys(inner, key.join(index))).collect()
        }
        _ => Vec::new(),
    };
    below.into_iter().chain(Some(key).filter(|key| !key.0.is_empty())).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_edit_changes_what_it_names_and_keeps_every_comment(
        start in prop::sample::select(vec![LAMP, "[[uses]] # one\nitem = 'a'\n\n# two\n[[uses]]\nitem = 'b' # three\n[uses.x]\ny = 1", "a = { b = [1, 2], c.d = 3 } # one\ne = [ # two\n1 # three\n]"]),
        steps in prop::collection::vec((0..3, any::<prop::sample::Index>(), prop::sample::select(vec!["1", "'x # \"y'", "[1, 2]", "{ item = 'a' }", "[{ item = 'a' }]"])), 1..5),
    ) {
        let mut text = start.to_owned();
        for (verb, index, new) in steps {
            let (before, new): (Table, _) = (text.parse().unwrap(), value(new));
            let all = keys(&before.clone().into(), Key::default());
            let (key, old) = (index.get(&all), index.get(&all).find(&before));
            let list = old.and_then(Value::as_array).filter(|_| verb == 1);
            let after = edited(&text, |file| match (verb, list) {
                (0, _) => file.remove(key),
                (_, Some(_)) => file.push(key, &new),
                _ => file.set(key, &new),
            });
            let table: Table = after.parse().unwrap_or_else(|error| panic!("{key} in\n{text}\n{error}"));
            let is_entry = key.last().parse::<usize>().is_ok();
            let wanted = list.map_or(new.clone(), |list| [&list[..], &[new]].concat().into());
            prop_assert!(verb == 0 && is_entry || key.find(&table) == (verb != 0).then_some(&wanted), "{key} in\n{text}\n{after}");
            let apart = |other: &&Key| !other.0.starts_with(&key.0[..key.0.len() - usize::from(is_entry)]) && !key.0.starts_with(&other.0);
            for other in all.iter().filter(apart) {
                prop_assert_eq!(other.find(&table), other.find(&before), "{} in\n{}\n{}", key, text, after);
            }
            for comment in start.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
                prop_assert!(after.contains(comment), "{key} in\n{text}\n{after}");
            }
            text = after;
        }
    }
}

struct Desk {
    sandbox: Sandbox,
    store: Store,
}

impl Desk {
    fn with_lamp(text: &str) -> Self {
        let sandbox = Sandbox::copy_of_shipped_data();
        sandbox.write("content/items/lamp.toml", text);
        Self { store: Store::open(&sandbox.data()).unwrap(), sandbox }
    }

    fn file(&self, id: &str) -> PathBuf {
        self.sandbox.data().join(format!("content/items/{id}.toml"))
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(self.file("lamp")).unwrap()
    }

    fn slot(&self, key: &str) -> Slot {
        let catalog = Indexer::default().index(&self.store.library, None);
        Rc::new(Sheet::open(&self.file("lamp"), &self.store.library, &catalog).unwrap())
            .slot(key.into())
    }

    fn edit(&mut self, change: impl FnOnce(&mut Document)) -> Change {
        let change =
            self.store.rewrite(&self.file("lamp"), |text| Document::edit(text, change)).unwrap();
        self.store.apply([change.clone()].into_iter()).unwrap();
        change
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_list_ends_up_with_the_entries_that_were_asked_for(
        start in prop::sample::select(vec!["", "actions = ['eat']\ndevice.needs = [{ item = 'rag' }]", "actions = { set = ['drop', 'take'] }\ndevice.needs = { add = [{ item = 'rag' }], remove = [{ item = 'bulb' }] }"]),
        steps in prop::collection::vec((any::<bool>(), any::<bool>(), any::<prop::sample::Index>()), 1..8),
    ) {
        let mut desk = Desk::with_lamp(&format!("parent = 'torch'\n{start}"));
        for (is_gathered, adds, index) in steps {
            let (key, pool) = if is_gathered { ("actions", "['drop', 'take', 'eat', 'play']") } else { ("device.needs", "[{ item = 'rag' }, { item = 'bulb' }]") };
            let list = desk.slot(key);
            let mut wanted: Vec<_> = list.entries().iter().map(|entry| entry.value().unwrap().to_string()).collect();
            let entry = index.get(value(pool).as_array().unwrap()).clone();
            if adds && !wanted.contains(&entry.to_string()) {
                desk.edit(|file| list.push(file, &entry));
                wanted.push(entry.to_string());
            } else if !wanted.is_empty() {
                desk.edit(|file| list.remove(file, index.get(&list.entries())));
                wanted.remove(index.index(wanted.len()));
            }
            let mut got: Vec<_> = desk.slot(key).entries().iter().map(|entry| entry.value().unwrap().to_string()).collect();
            got.sort();
            wanted.sort();
            prop_assert_eq!(got, wanted, "{}", desk.on_disk());
        }
    }
}

#[test]
fn each_value_names_the_ancestor_that_it_comes_from() {
    let desk = Desk::with_lamp("parent = 'torch'\nsize = 3\nactions = ['eat']");
    let from = |key| desk.slot(key).ancestor().map(String::from);
    let expected =
        [None, Some("torch"), Some("device"), Some("torch"), None].map(|id| id.map(String::from));
    assert_eq!(
        ["size", "storage.room", "storage.skin", "device.on.light", "model"].map(from),
        expected
    );
    let entries = desk.slot("actions").entries();
    let mut origins: Vec<_> = entries.iter().map(Slot::ancestor).collect();
    origins.dedup();
    assert_eq!(origins, [Some("item"), Some("device"), Some("torch"), None]);
}

#[test]
fn clearing_an_inherited_field_and_resetting_it_leaves_the_file_as_it_was() {
    let mut desk = Desk::with_lamp(LAMP);
    for key in ["slot", "device.power"] {
        let slot = desk.slot(key);
        desk.edit(|file| slot.clear(file));
    }
    let lamp = Content::load(&desk.sandbox.data()).unwrap().items[&"lamp".into()].clone();
    assert_eq!((&lamp.slot, &lamp.device.as_ref().unwrap().power), (&None, &None));
    let slots = ["slot", "device.power"].map(|key| desk.slot(key));
    desk.edit(|file| slots.iter().for_each(|slot| slot.reset(file)));
    assert_eq!(desk.on_disk(), LAMP);
}

#[test]
fn undo_keeps_a_change_from_outside_or_is_refused() {
    let mut desk = Desk::with_lamp(LAMP);
    let change = desk.edit(|file| file.set(&"size".into(), &7.into()));
    desk.sandbox.edit("content/items/lamp.toml", "# metres", "# in metres");
    desk.store.apply([change.reversed()].into_iter()).unwrap();
    assert_eq!(desk.on_disk(), LAMP.replace("# metres", "# in metres"));

    desk.sandbox.edit("content/items/lamp.toml", "size = 3", "size = 4");
    assert!(desk.store.apply([change].into_iter()).is_err());
    assert!(desk.on_disk().contains("size = 4"));
}

#[test]
fn a_write_that_fails_is_kept_until_it_can_be_made() {
    let mut desk = Desk::with_lamp(LAMP);
    desk.sandbox.set_read_only("content/items/lamp.toml", true);
    let first = desk.edit(|file| file.set(&"size".into(), &7.into()));
    assert_eq!((desk.on_disk().as_str(), desk.store.unsaved.len()), (LAMP, 1));
    desk.store.apply([first.reversed()].into_iter()).unwrap();
    assert!(desk.store.unsaved.is_empty(), "the disk has this already");

    desk.edit(|file| file.set(&"size".into(), &8.into()));
    desk.sandbox.set_read_only("content/items/lamp.toml", false);
    desk.sandbox.edit("content/items/lamp.toml", "# metres", "# in metres");
    desk.store.reread(&[desk.file("lamp")].into());
    assert_eq!(desk.slot("size").value(), Some(&8.into()));
    desk.store.save_again();
    assert_eq!(
        desk.on_disk(),
        LAMP.replace("# metres", "# in metres").replace("size = 3", "size = 8")
    );
    assert!(desk.store.unsaved.is_empty());
}

#[test]
fn undo_is_refused_where_it_would_say_a_field_twice() {
    let mut desk = Desk::with_lamp("parent = 'item'\nsize = 3\nname = 'Lamp'\n# a\n# b\n");
    let reset = desk.edit(|file| file.remove(&"size".into()));
    desk.sandbox.edit("content/items/lamp.toml", "# b\n", "# b\nsize = 4\n");
    assert!(desk.store.apply([reset.reversed()].into_iter()).is_err());
}

#[test]
fn a_rename_that_cannot_write_the_new_file_keeps_the_old() {
    let mut desk = Desk::with_lamp(LAMP);
    let [old, new] = ["lamp", "lantern"].map(|id| Target::new(Section::Items, id));
    let mut changes = restructure::rename(&desk.store, &desk.file("lamp"), &old, &new).unwrap();
    changes[0].file = desk.sandbox.data().join("content/recipes/lantern.toml");
    desk.sandbox.set_read_only("content/recipes", true);
    desk.store.apply(changes.into_iter()).unwrap();
    desk.store.save_again();
    assert_eq!((desk.on_disk().as_str(), desk.store.unsaved.len()), (LAMP, 2));
    desk.sandbox.set_read_only("content/recipes", false);
    desk.store.save_again();
    assert!(desk.store.unsaved.is_empty() && !desk.file("lamp").exists());
}

#[test]
fn anything_can_be_renamed_and_the_content_stays_sound() {
    let mut desk = Desk::with_lamp(
        "parent = 'Torch'\nmeta.item = 'cable'\ntooltip = ['cable']\ndevice.needs = { remove = [{ item = 'BULB' }] }",
    );
    desk.sandbox.edit("content/labels.toml", "[tags]", "[tags]\nbag = 'Bag'");
    let labels = desk.sandbox.data().join("content/labels.toml");
    desk.store.reread(&[labels].into());
    let files: Vec<_> = desk.store.library.files().map(|(file, _)| file.to_owned()).collect();
    for file in files.iter().filter(|file| !file.ends_with("item.toml")) {
        let Some(old) =
            Target::of(file, &desk.store.library).filter(|old| !old.section.is_about_land())
        else {
            continue;
        };
        let new = Target::new(old.section, &format!("new_{}", old.id));
        desk.store
            .apply(restructure::rename(&desk.store, file, &old, &new).unwrap().into_iter())
            .unwrap();
    }
    let content = Content::load(&desk.sandbox.data()).unwrap();
    assert!(
        content.items.keys().all(|id| id.as_ref() == "item" || id.as_ref().starts_with("new_"))
    );
    assert_eq!(content.labels.tags[&"bag".into()], "Bag");
    let lamp = content.item(&"lamp".into()).unwrap();
    assert_eq!(
        (lamp.meta.get("item").unwrap().to_string(), lamp.tooltip.last().unwrap().as_str()),
        ("cable".into(), "cable")
    );
}

#[test]
fn a_typed_name_never_becomes_a_path_or_an_id_that_is_taken() {
    let desk = Desk::with_lamp("parent = 'torch'\nwas = ['lantern']");
    let content = Content::load(&desk.sandbox.data()).unwrap();
    let verdict = |typed: &str, heir| {
        let target = Target::new(Section::Items, &restructure::id_from(typed));
        restructure::check_free(&target, heir, &desk.store, Some(&content)).map(|()| target.id).ok()
    };
    assert_eq!(verdict(" ../Lámpara \\ 2.toml", None).unwrap(), "lámpara_2_toml");
    assert_eq!(
        ["", "../", "CABLE", "com1", "Lantern", &"x".repeat(65)].map(|typed| verdict(typed, None)),
        [const { None }; 6]
    );
    assert!(verdict("Lantern", Some("lamp")).is_some());
}
