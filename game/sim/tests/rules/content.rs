use crate::{CONTENT, seeded};
use proptest::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::content::{Content, ItemId, MetaValue};
use std::fs;

fn problems(sandbox: &Sandbox) -> Vec<String> {
    let problems = Content::load(&sandbox.data()).err().unwrap_or_default().0;
    problems
        .iter()
        .map(|problem| problem.seen_from(&sandbox.data().join("content")).to_string())
        .collect()
}

#[test]
fn a_child_overrides_fields_and_adds_to_lists() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write(
        "content/items/cell.toml",
        "parent = 'battery'\nsize = 5\ntooltip = ['Big']\n[meta]\nleaks = true\ncharged = true",
    );
    let content = Content::load(&sandbox.data()).unwrap();
    let cell = &content.items[&"cell".into()];
    assert_eq!((cell.name.as_str(), cell.size), ("Battery", 5));
    assert_eq!(cell.tooltip, ["An electronic part.", "Charge {charge}%", "Big"]);
    assert_eq!(cell.actions, content.items[&"item".into()].actions);
    assert_eq!(
        (cell.meta.get("charge").unwrap(), cell.meta.get("leaks").unwrap()),
        (&MetaValue::Number(100.0), &MetaValue::Flag(true))
    );
    assert_eq!(cell.lineage, ["cell", "battery", "part", "item"].map(ItemId::from));
}

#[test]
fn each_mistake_in_an_item_has_its_line_and_cause() {
    let cases = [
        ("name = 'X'", "1: needs a parent"),
        ("parent = 'item'\n\nnmae = 'X'", "3: there is no field `nmae`; did you mean `name`?"),
        ("parent = 'item'\nsize = 'big'", "2: it is the text \"big\""),
        ("parent = 'item'\nsize = 0", "2: `size` is 0, but must be from 1"),
        ("parent = 'item'\nname = 'open", "2: "),
        ("parent = 'x'", "1: the parents form a loop: x > x"),
        ("parent = 'item'\nicon = 'icons/gone.png'", "2: there is no image `icons/gone.png`"),
        (
            "parent = 'item'\nicon = '../secret.png'",
            "2: `../secret.png` must be a path inside the data folder",
        ),
        (
            "parent = 'item'\nsize\u{a0}= 2",
            "2: invalid unquoted key, expected letters, numbers, `-`, `_`; this line has a no-break space",
        ),
        ("parnet = 'item'", "1: there is no field `parnet`; did you mean `parent`?"),
        (
            "parent = 'item'\nicon = 'icons/tim.png'",
            "2: there is no image `icons/tim.png` in the data folder; did you mean `tin.png`?",
        ),
        (
            "parent = 'item'\nmodel = 'models/crat.glb'",
            "2: there is no model `models/crat.glb` in the data folder; did you mean `crate.glb`?",
        ),
        ("parent = 'item'\nweight = -1", "2: a weight must be from 0"),
        (
            "parent = 'item'\nactions = [\n'equip',\n'turn_no']",
            "4: there is no action `turn_no`; did you mean `turn_o",
        ),
        (
            "parent = 'item'\nactions = ['eat']",
            "2: for the action `eat`, there is no metadata `freshness`",
        ),
        (
            "parent = 'cable'\ntags = [\n'cloth',\n'blad']",
            "4: there is no tag in labels.toml called `blad`; did you mean `blade`?",
        ),
        (
            "parent = 'item'\ncategory = 'fod'",
            "2: there is no category in labels.toml called `fod`; did you mean `food`?",
        ),
        (
            "parent = 'item'\nactions = { remove = ['dorp'] }",
            "2: there is no inherited entry `dorp`; did you mean `drop`?",
        ),
        (
            "parent = 'item'\nactions = { remov = ['drop'] }",
            "2: there is no way to change a list `remov`; did you mean `remove`?",
        ),
        ("parent = 'item'\ntags = { add = 'small' }", "2: `add` must be a list"),
        (
            "parent = 'battery'\n[meta]\nchrage = 5",
            "3: `chrage` is not inherited; did you mean `charge`?",
        ),
        ("parent = 'food'\n[meta]\ntaste = 5", "3: `taste` must be text"),
        ("parent = 'item'\n[meta]\ncount = 2", "3: `count` is kept by the game itself"),
        (
            "parent = 'battery'\n[meta]\ncharge = 5\nweight = 3",
            "4: `weight` is a field of the item; move it above",
        ),
        (
            "parent = 'battery'\n[limits]\ncharge = [10, 50]",
            "3: `charge` is 100, but must be from 10 to 50",
        ),
        ("parent = 'item'\nmodel = 'icons/tin.png'", "2: `icons/tin.png` must be a .glb"),
        ("parent = 'item'\nweight = '2kg'", "2: it is the text \"2kg\", expected a number"),
        (
            "parent = 'device'\ndevice.needs = ['cable']",
            "2: it is the text \"cable\", expected a clause, such as",
        ),
        (
            "parent = 'device'\nunset = ['device.powr']",
            "2: there is no inherited field `powr`; did you mean `power`?",
        ),
        (
            "parent = 'device'\nstorage.room = 5000",
            "2: `storage.room` is 5000, but must be from 1 to 1000",
        ),
        (
            "parent = 'torch'\ndevice.needs.add = [\n{ item = 'rag' },\n{ item = 'wire', count = 5000 }]",
            "4: `count` is 5000",
        ),
        ("parent = 'tin'\n[storage]\nrom = 5", "3: there is no field `rom`; did you mean `room`?"),
        (
            "parent = 'item'\n[storage]\nrom = 5\narea = [40, 40]\nskin = 'ui/skin/wood.png'",
            "3: there is no field `rom`",
        ),
        (
            "parent = 'device'\n[device]\nneeds = [\n{ item = 'cable' },\n{ item = 'bulb', is = '=>' }]",
            "5: there is no choice `=>`; choose from `==`, `!=`",
        ),
        (
            "parent = 'device'\n[[device.needs]]\nitem = 'cable'\n[[device.needs]]\nitme = 'bulb'",
            "5: there is no field `itme`; did you mean `item`?",
        ),
        ("parent = 'device'\n[device]\nneeds = [{ count = 2 }]", "3: a clause has exactly one of"),
        (
            "parent = 'torch'\n[device.needs]\nadd = [\n{ item = 'cabel' }]",
            "4: there is no item `cabel`; did you mean `cable`?",
        ),
        (
            "parent = 'device'\n[device]\nneeds = [{ item = 'battery', with = [{ meta = 'chrge', is = '>', value = 1 }] }]",
            "3: there is no metadata `chrge`; did you mean `charge`?",
        ),
        (
            "parent = 'device'\n[device]\nneeds = [{ item = 'battery', with = [{ meta = 'charge' }] }]",
            "3: a condition has",
        ),
        (
            "parent = 'device'\n[device]\nneeds = [{ item = 'knife', with = [{ state = 'equipped' }] }]",
            "3: only an action can ask",
        ),
        (
            "parent = 'battery'\ntooltip = ['{chrage}']",
            "2: there is no metadata `chrage`; did you mean `charge`?",
        ),
        (
            "parent = 'battery'\n[meta]\ncharge = 101",
            "3: `charge` is 101, but must be from 0 to 100",
        ),
        ("parent = 'battery'\n[meta]\ncharge = nan", "3: `charge` must be a finite number"),
        (
            "parent = 'battery'\n[meta]\ncharge = '50'",
            "3: `charge` has limits, so it must be a number",
        ),
        ("parent = 'tin'\n[storage]\narea = [10, 50]", "3: `storage.area.0` is 10"),
        ("parent = 'item'\n[storage]\nroom = 1", "2: missing field `area`"),
        (
            "parent = 'video_console'\n[device]\npower = 'cable'",
            "3: `cable` has no number `charge`",
        ),
        (
            "parent = 'item'\n[device]\nneeds = []\npower = 'battery'",
            "2: a device needs `[storage]`",
        ),
    ];
    let sandbox = Sandbox::copy_of_shipped_data();
    for (text, expected) in cases {
        sandbox.write("content/items/x.toml", text);
        // A child must not repeat its parent's problem.
        sandbox.write("content/items/y.toml", "parent = 'x'");
        let found = problems(&sandbox);
        assert!(
            matches!(&found[..], [only] if only.starts_with(&format!("items/x.toml:{expected}"))),
            "{text:?} gave {found:?}"
        );
    }
}

#[test]
fn a_child_can_set_add_to_and_remove_from_any_list() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write(
        "content/items/x.toml",
        "parent = 'video_console'\ntooltip = { set = ['Mine'] }\nactions = { remove = ['Drop'], add = ['equip'] }\n\
        [device.needs]\nremove = [{ item = 'Large_Chip' }]\nadd = [{ tag = 'cloth' }]",
    );
    let content = Content::load(&sandbox.data()).unwrap();
    let item = &content.items[&"x".into()];
    assert_eq!(item.tooltip, ["Mine"]);
    assert!(
        !item.actions.contains(&"drop".into())
            && item.actions.ends_with(&["turn_off".into(), "equip".into()])
    );
    let needs = item
        .device
        .as_ref()
        .unwrap()
        .needs
        .iter()
        .map(|clause| (clause.item.clone(), clause.tag.clone()));
    assert_eq!(
        needs.collect::<Vec<_>>(),
        [(Some("cable".into()), None), (None, Some("cloth".into()))]
    );
}

#[test]
fn every_mistake_in_every_file_is_reported_at_once() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write(
        "content/items/x.toml",
        "parent = 'item'\nnmae = 'X'\nsize = 'big'\ntags = ['smal']",
    );
    sandbox.write("content/items/y.toml", "parent = 'x'\nwieght = 1");
    sandbox.write("content/items/a.toml", "parent = 'b'");
    sandbox.write("content/items/b.toml", "parent = 'a'\nicn = 'a'");
    sandbox.write("content/actions/z.toml", "lable = 'Z'\n[effects]\ndoes = 'opne'");
    sandbox.write(
        "content/recipes/r.toml",
        "makes = [{ item = 'twin' }]\nuses = [{ tag = 'clot' }]\nseconds = -1",
    );
    let places: Vec<_> = problems(&sandbox)
        .iter()
        .map(|line| line.split(": ").next().unwrap().replace(".toml", ""))
        .collect();
    let expected = "actions/z:1 actions/z:3 items/a:1 items/b:2 items/x:2 items/x:3 items/x:4 items/y:2 recipes/r:1 recipes/r:2 recipes/r:3";
    assert_eq!(places.join(" "), expected);
}

#[test]
fn the_examples_in_the_manual_load() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let manual =
        fs::read_to_string(rummage_harness::shipped_data().join("../docs/items.md")).unwrap();
    for example in manual.split("```toml\n# ").skip(1) {
        let (path, rest) = example.split_once('\n').unwrap();
        sandbox.write(&format!("content/{path}"), rest.split("```").next().unwrap());
    }
    let content = Content::load(&sandbox.data()).unwrap();
    assert!(
        content.items.contains_key(&"lamp".into())
            && content.actions.contains_key(&"sharpen".into())
    );
    assert!(content.recipes.contains_key(&"spare_cable".into()));
}

#[test]
fn a_file_as_people_save_it_loads_the_same() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let folder = sandbox.data().join("content/items");
    let clean = fs::read_to_string(folder.join("video_console.toml")).unwrap();
    fs::remove_file(folder.join("video_console.toml")).unwrap();
    fs::create_dir(folder.join("mis máquinas")).unwrap();
    let typed = clean
        .replace('\n', "\r\n\r\n")
        .replace("\"cable\"", "\"Cable\"")
        .replace("icons/", "icons\\\\");
    sandbox.write("content/items/mis máquinas/Video_Console.TOML", format!("\u{feff}{typed}"));
    sandbox.write("content/items/._tin.toml", [0, 5, 22, 7, 255]);
    assert_eq!(
        format!("{:?}", Content::load(&sandbox.data()).unwrap()),
        format!("{:?}", **CONTENT)
    );
}

#[test]
fn two_files_with_one_id_and_files_past_the_limits_are_refused() {
    let sandbox = Sandbox::copy_of_shipped_data();
    fs::create_dir(sandbox.data().join("content/items/zoo")).unwrap();
    sandbox.write("content/items/zoo/TIN.toml", "parent = 'item'");
    sandbox.write("content/items/huge.toml", "#".repeat(2 << 20));
    for depth in 1..=70 {
        let parent = if depth == 1 { "item".into() } else { format!("d{}", depth - 1) };
        sandbox.write(&format!("content/items/d{depth}.toml"), format!("parent = '{parent}'"));
    }
    let found = problems(&sandbox).join("\n");
    for expected in [
        "d65.toml:1: the chain of parents is longer than the limit of 64",
        "huge.toml:1: is larger",
        "TIN.toml:1: the id `tin` is already used",
    ] {
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn the_sky_blends_across_midnight() {
    let lit = |hour| CONTENT.sky.at(hour).lit;
    assert!((lit(23.99) - lit(0.0)).norm() < 0.01);
    assert!(lit(0.0).y < lit(6.0).y && lit(6.0).y < lit(12.0).y);
}

#[test]
fn a_mangled_file_gives_problems_or_a_playable_game_but_never_a_panic() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let files = [
        "items/video_console.toml",
        "items/bag.toml",
        "items/item.toml",
        "items/torch.toml",
        "actions/eat_from_can.toml",
        "recipes/wire.toml",
        "labels.toml",
        "land.toml",
        "props/fallen_log.toml",
        "player.toml",
        "sky.toml",
    ];
    let scraps = prop::sample::select(vec![
        "",
        "-",
        "0",
        "99999999999",
        "nan",
        "e9",
        "\"",
        "[",
        "]",
        "\n",
        "é",
        ".",
    ]);
    proptest!(seeded(500), |(file in prop::sample::select(files.to_vec()), at: prop::sample::Index, cut in 0..6_usize, scrap in scraps)| {
        let path = format!("content/{file}");
        let clean = fs::read_to_string(sandbox.data().join(&path)).unwrap();
        let at = at.index(clean.len());
        sandbox.write(&path, [&clean[..at], scrap, &clean[(at + cut).min(clean.len())..]].concat());
        let loaded = Content::load(&sandbox.data());
        sandbox.write(&path, clean);
        match loaded {
            Ok(content) => rummage_sim::Simulation::start(content.into(), Default::default()).0.tick(),
            Err(problems) => prop_assert!(!problems.0.is_empty() && problems.0.iter().all(|problem| problem.line > 0 && !problem.cause.is_empty())),
        }
    });
}
