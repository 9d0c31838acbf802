//! Rules that can never be met, and items that nothing gives.

use crate::{seeded, stocking::crates};
use proptest::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::{
    Bench,
    content::{Content, Flaw, Library, Review, Source, State},
    items::Stock,
};
use std::sync::{Arc, LazyLock};

static SHIPPED: LazyLock<Library> =
    LazyLock::new(|| Library::read(&rummage_harness::shipped_data()).unwrap());

fn library_with(file: &str, text: &str) -> Library {
    let (mut library, file) = (SHIPPED.clone(), SHIPPED.folder().join(file));
    library.put(&file, Some(Source::of(file.clone(), text.as_bytes())));
    library
}

/// Each as its key and its cause.
fn impossible(file: &str, text: &str) -> Vec<String> {
    let library = library_with(file, text);
    let flaws = Flaw::locate(Review::of(&Content::build(&library).unwrap()).impossible(), &library);
    flaws
        .iter()
        .map(|problem| {
            format!(
                "{}: {}",
                problem.key,
                problem.cause.trim_start_matches("this can never be met: ")
            )
        })
        .collect()
}

#[test]
fn each_kind_of_impossible_device_is_explained() {
    let cases = [
        (
            "device.needs = [{ item = 'cable', count = 5 }]",
            "storage.room: its parts do not fit: they take 12, and its room is 10",
        ),
        (
            "device.needs = [{ item = 'cable' }]\nstorage.weight_limit = 0.1",
            "storage.weight_limit: its parts do not fit: they weigh 150 g, and its limit is 100 g",
        ),
        (
            "device.needs = [{ item = 'stick' }]\nstorage.accepts = [{ item = 'part' }]",
            "device.needs.0: `storage.accepts` does not let Stick in",
        ),
        (
            "storage.accepts = [{ item = 'cable' }]",
            "device.power: `storage.accepts` does not let Battery in",
        ),
        (
            "device.needs = [{ item = 'cable', is = '<', count = 0 }]",
            "device.needs.0: nothing can be under 0",
        ),
        (
            "device.needs = [{ item = 'cable', with = [{ state = 'on' }] }]",
            "device.needs.0: no item can be Cable (on)",
        ),
        (
            "device.needs = [{ item = 'battery', with = [{ meta = 'charge', is = '>', value = 100 }] }]",
            "device.needs.0: no item can be Battery (charge over 100)",
        ),
        (
            "device.needs = [{ item = 'cable', count = 2 }, { item = 'part', is = '<=' }]",
            "device.needs.0: it takes 2 of Cable, but another clause allows 1 of Part",
        ),
    ];
    for (fields, expected) in cases {
        assert_eq!(
            impossible("items/lamp.toml", &format!("parent = 'device'\n{fields}")),
            [expected]
        );
    }
}

#[test]
fn a_recipe_is_impossible_only_if_every_option_is() {
    let recipe = |uses: &str| {
        impossible(
            "recipes/odd.toml",
            &format!("makes = [{{ item = 'rag' }}]\nseconds = 1\nuses = [{uses}]"),
        )
    };
    let hot = "{ item = 'battery', with = [{ meta = 'charge', is = '>', value = 60 }, { meta = 'charge', is = '<', value = 40 }] }";
    assert_eq!(recipe(hot), ["uses.0: no item can be Battery (charge over 60, charge under 40)"]);
    assert_eq!(recipe(&format!("{{ any = [{hot}, {{ item = 'stick' }}] }}")), [""; 0]);
    assert_eq!(recipe("{ item = 'cable', count = 2 }, { item = 'part', is = '==' }"), [""; 0]);
}

#[test]
fn a_ceiling_on_parts_says_nothing_of_the_station() {
    let recipe = |list| {
        format!(
            "makes = [{{ item = 'rag' }}]\nseconds = 1\nstation.item = 'workbench'\n{list} = [{{ item = 'workbench', is = '<', count = 1 }}]"
        )
    };
    assert_eq!(impossible("recipes/odd.toml", &recipe("uses")), [""; 0]);
    assert_eq!(impossible("recipes/odd.toml", &recipe("uses = []\ntools")).len(), 1);
}

#[test]
fn a_flaw_is_given_once_for_the_ancestor_that_has_it() {
    let mut library = library_with("items/lamp.toml", "parent = 'device'\nstorage.room = 1");
    let child = library.folder().join("items/big_lamp.toml");
    library.put(&child, Some(Source::of(child.clone(), b"parent = 'lamp'")));
    let flaws = Flaw::locate(Review::of(&Content::build(&library).unwrap()).impossible(), &library);
    assert!(
        matches!(&flaws[..], [only] if only.file.ends_with("lamp.toml") && only.line == 2),
        "{flaws:?}"
    );
}

#[test]
fn what_is_stocked_looted_made_cooked_gathered_or_cut_open_is_given() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write("content/items/jerky_box.toml", "parent = 'tin'");
    let recipe = "makes = [{ item = 'jerky_box' }]\nuses = [{ item = 'rag' }]\ntools = [{ item = 'spoon' }]\nseconds = 1";
    sandbox.write("content/recipes/jerky_box.toml", recipe);
    let library = Library::read(&sandbox.data()).unwrap();
    let content = Content::build(&library).unwrap();
    let lacks = |stocked: &[&str], loot, kind: &str| {
        let level =
            crates(1, &[(stocked.iter().map(|id| Stock::of((*id).into())).collect(), loot)]);
        let notes = Flaw::locate(Review::of(&content).notes([&level].into_iter()), &library);
        notes.iter().any(|note| note.file.ends_with(format!("{kind}.toml")))
    };
    assert!(lacks(&[], None, "matches") && !lacks(&[], Some("camping"), "matches"));
    assert!(lacks(&["rag"], None, "jerky_box") && !lacks(&["rag", "spoon"], None, "jerky_box"));
    assert!(lacks(&[], None, "beans") && !lacks(&["bean_can"], None, "beans"));
    assert!(lacks(&[], None, "hot_beans") && !lacks(&["beans"], None, "hot_beans"));
    assert!(!lacks(&[], None, "log") && !lacks(&[], None, "pelt"));
    assert!(!lacks(&[], None, "part"), "a parent need not be given");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// A false verdict would hold a good change back from the running game.
    #[test]
    fn a_device_that_is_called_impossible_cannot_be_powered(
        room in 1..12_u32,
        clauses in prop::collection::vec((0..4_usize, 0..6_usize, 0..3_u32), 1..4),
    ) {
        let clauses = clauses.iter().map(|(family, is, count)| {
            let family = ["item = 'cable'", "item = 'bulb'", "item = 'part'", "item = 'battery'"][*family];
            format!("{{ {family}, is = '{}', count = {count} }},", ["==", "!=", "<", "<=", ">", ">="][*is])
        });
        let text = format!("parent = 'device'\nstorage.room = {room}\ndevice.needs = [{}]", String::from_iter(clauses));
        let content = Arc::new(Content::build(&library_with("items/lamp.toml", &text)).unwrap());
        if !Review::of(&content).impossible().is_empty() {
            let mut bench = Bench::holding(content, Some(&"lamp".into()), &[]).unwrap();
            for mix in 0..256 {
                let kinds = (0..).zip(["battery", "cable", "bulb", "wire"]);
                let parts = kinds.flat_map(|(place, kind)| std::iter::repeat_n(kind, mix >> (2 * place) & 3));
                let added: Vec<_> = parts.filter_map(|kind| bench.add(&kind.into(), bench.root, None).ok()).collect();
                prop_assert!(!bench.game().items().is_in(bench.root, State::Powered), "{text}");
                added.into_iter().for_each(|part| bench.remove(part).unwrap());
            }
        }
    }
}
