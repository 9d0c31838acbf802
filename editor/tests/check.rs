//! `editor check`, which needs no display.

use rummage_harness::Sandbox;
use std::fs;

/// The exit status, and the lines printed.
fn check(sandbox: &Sandbox) -> (Option<i32>, Vec<String>) {
    let output = sandbox.command(env!("CARGO_BIN_EXE_editor")).arg("check").output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect(),
    )
}

#[test]
fn the_shipped_data_has_no_problems() {
    assert_eq!(check(&Sandbox::copy_of_shipped_data()), (Some(0), Vec::new()));
}

#[test]
fn content_problems_are_printed_together_with_file_and_line() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write("content/items/torch.toml", "name = \"Torch\"\nparent = \"itme\"\n");
    sandbox.edit("content/items/video_console.toml", "\"large_chip\"", "\"large_ship\"");
    let expected = [
        "data/content/items/torch.toml:2: there is no item `itme`; did you mean `item`?",
        "data/content/items/video_console.toml:17: there is no item `large_ship`; did you mean `large_chip`?",
    ];
    assert_eq!(check(&sandbox), (Some(1), expected.map(String::from).into()));
}

#[test]
fn a_scene_is_checked_against_the_content() {
    let sandbox = Sandbox::copy_of_shipped_data();
    for scene in ["scenes/forest.rgs", "prefabs/landmarks/woodyard.rgs"] {
        sandbox.edit(scene, "\"stick\"", "\"sticks\"");
    }
    sandbox.edit("content/items/tin.toml", "room = 8", "room = 4");
    let (status, mut lines) = check(&sandbox);
    assert_eq!(status, Some(1));
    assert!(
        lines.remove(0).starts_with("data/prefabs/landmarks/woodyard.rgs:1: container \"Crate\"")
    );
    let expected = [
        "there is no item `sticks`; did you mean `stick`?",
        "`biscuit` does not fit. No room: it takes 1 and 0 is free",
    ];
    assert_eq!(
        lines,
        expected.map(|cause| format!("data/scenes/forest.rgs:1: container \"Crate\": {cause}"))
    );
}

#[test]
fn the_files_of_the_land_are_checked() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.edit("prefabs/landmarks/hide.rgs", "Radius[Value<f32:4>", "Radius[Value<f32:20>");
    let too_wide = "data/prefabs/landmarks/hide.rgs:1: it reaches 20.0 m from its origin, but a landmark may reach 16 m";
    assert_eq!(check(&sandbox), (Some(1), vec![too_wide.into()]));

    sandbox.write("content/biomes/moor.toml", "ground = 'heeth'\nwithin = { damp = [1.0, 0.5] }\nscatter = [{ prop = 'fern', spacing = 2, chance = 1, on = [] }]");
    sandbox.write("content/landmarks/hide.toml", "prefab = 'models/tent.glb'\nbiomes = ['mash']");
    sandbox.edit("content/streaming.toml", "[caps]", "[caps]\nlandmarks.hyde = 1");
    let (_, lines) = check(&sandbox);
    for expected in [
        "biomes/moor.toml:1: there is no tile `heeth`; did you mean `heath`?",
        "biomes/moor.toml:2: there is no field `damp`",
        "biomes/moor.toml:2: the lower end comes first: [0.5, 1]",
        "biomes/moor.toml:3: `on` needs at least one tile",
        "landmarks/hide.toml:1: `models/tent.glb` must be a .rgs file",
        "landmarks/hide.toml:2: there is no biome `mash`; did you mean `marsh`?",
        "streaming.toml:8: there is no landmark `hyde`; did you mean `hide`?",
    ] {
        assert!(lines.iter().any(|line| line.contains(expected)), "{expected} in {lines:#?}");
    }
}

#[test]
fn a_damaged_image_model_or_scene_is_named() {
    for file in [
        "icons/tin.png",
        "textures/ground/moss.png",
        "models/tent.glb",
        "models/player.glb",
        "models/backpack.glb",
        "ui/hud.ui",
        "prefabs/crate.rgs",
        "palette.toml",
    ] {
        let sandbox = Sandbox::copy_of_shipped_data();
        sandbox.write(file, "not what it seems");
        let (status, lines) = check(&sandbox);
        let name = file.rsplit('/').next().unwrap();
        assert!(
            status == Some(1) && lines.iter().any(|line| line.contains(name)),
            "{file}: {status:?} {lines:?}"
        );
    }
}

#[test]
fn a_missing_model_or_forest_is_a_problem() {
    let cases = [
        ("models/tent.glb", "data/prefabs/tent.rgs:1: node \"tent.glb\""),
        ("scenes/forest.rgs", "data/scenes/forest.rgs:1: cannot be read"),
    ];
    for (file, expected) in cases {
        let sandbox = Sandbox::copy_of_shipped_data();
        fs::remove_file(sandbox.data().join(file)).unwrap();
        let (status, lines) = check(&sandbox);
        assert!(status == Some(1) && lines[0].starts_with(expected), "{lines:?}");
        assert!(lines.iter().all(|line| line.starts_with("data")), "{lines:?}");
    }
}

#[test]
fn a_rule_that_cannot_be_met_is_a_problem_and_an_item_that_nothing_gives_is_only_a_note() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write("content/items/fuse.toml", "parent = 'cable'\nname = 'Fuse'");
    let output = sandbox.command(env!("CARGO_BIN_EXE_editor")).arg("check").output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(notes.starts_with("data/content/items/fuse.toml:1: note: nothing gives it"), "{notes}");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(0), 0));

    sandbox.edit("content/items/video_console.toml", "room = 16", "room = 5");
    let expected = "data/content/items/video_console.toml:13: its parts do not fit: they take 10, and its room is 5";
    assert_eq!(check(&sandbox), (Some(1), vec![expected.into()]));
}

#[test]
fn level_tools_problems_name_a_bad_start_a_shut_room_and_an_exit_to_nowhere() {
    let sandbox = Sandbox::copy_of_shipped_data();
    // The workshop's door becomes a second front door.
    sandbox.edit("prefabs/cabin.rgs", "Item1<vec2f32:4; -0.6>", "Item1<vec2f32:-4; -1.5>");
    sandbox.edit("scenes/forest.rgs", "vec3f32:2.6; 0; 2.6", "vec3f32:0; 0; -6");
    sandbox.edit("scenes/forest.rgs", "<str:\"cove\">", "<str:\"Cave\">");
    let (status, lines) = check(&sandbox);
    let expected = [
        "the player's start is in a wall or has no footing, so they begin 1.0 m away",
        "container \"Cabin workbench\" cannot be reached on foot",
        "container \"Store crate\" cannot be reached on foot",
        "container \"Barrel\" cannot be reached on foot",
        "an exit leads nowhere: there is no level `cave`; did you mean `cove`?",
    ];
    let expected = expected.map(|cause| format!("data/scenes/forest.rgs:1: {cause}"));
    assert_eq!((status, lines), (Some(1), expected.into()));
}

#[test]
fn a_level_that_the_story_names_must_exist() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.edit("content/story.toml", "opens = \"cove\"", "opens = \"Cove\"");
    sandbox.edit("content/story.toml", "level = \"forest\"\nclosed", "level = \"forrest\"\nclosed");
    let expected = "data/content/story.toml:1: there is no level `forrest`; did you mean `forest`?";
    assert_eq!(check(&sandbox), (Some(1), vec![expected.into()]));
}

#[test]
fn level_tools_problems_name_what_hangs_from_the_start_and_so_would_vanish() {
    let sandbox = Sandbox::copy_of_shipped_data();
    // The Landscape script becomes a Player Start.
    sandbox.edit("templates/tile_world.rgs", "3b1c9e7a412a>", "3b1c9e7a4121>");
    let (status, lines) = check(&sandbox);
    let is_named = |line: &String| line.contains("node \"Fire\": it hangs from the player's start");
    assert!(status == Some(1) && lines.iter().any(is_named), "{lines:#?}");
}
