use crate::{CONTENT, seeded};
use proptest::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::content::{Action, Content, ItemId, MetaValue};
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
        "parent = 'battery'\nsize = 5\ntooltip = ['Big']\n[meta]\nleaks = true",
    );
    let content = Content::load(&sandbox.data()).unwrap();
    let cell = &content.items[&"cell".into()];
    assert_eq!((cell.name.as_str(), cell.size), ("Battery", 5));
    assert_eq!(cell.tooltip, ["An electronic part.", "Charge {charge}%", "Big"]);
    assert_eq!(cell.actions, [Action::Inspect, Action::Take]);
    assert_eq!(
        (&cell.meta["charge"], &cell.meta["leaks"]),
        (&MetaValue::Number(100.0), &MetaValue::Flag(true))
    );
    assert_eq!(cell.lineage, ["cell", "battery", "part", "item"].map(ItemId::from));
}

#[test]
fn each_mistake_in_an_item_has_its_line_and_cause() {
    let cases = [
        ("name = 'X'", "1: needs a parent"),
        ("parent = 'item'\n\nnmae = 'X'", "3: unknown field `nmae`"),
        ("parent = 'item'\nsize = 'big'", "2: invalid type: string \"big\""),
        ("parent = 'item'\nsize = 0", "2: `size` is 0, but must be from 1"),
        ("parent = 'item'\nname = 'open", "2: "),
        ("parent = 'x'", "1: the parents form a loop: x > x"),
        ("parent = 'item'\nicon = 'icons/gone.png'", "2: there is no image `icons/gone.png`"),
        (
            "parent = 'item'\nicon = '../secret.png'",
            "2: `../secret.png` must be a path inside the data folder",
        ),
        ("parent = 'item'\nactions = ['fly']", "2: unknown variant `fly`"),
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
    proptest!(seeded(300), |(file in prop::sample::select(files.to_vec()), at: prop::sample::Index, cut in 0..6_usize, scrap in scraps)| {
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
