//! Drives the real editor in a real window, with the pointer and the keys.

use rummage_harness::{App, Display, Pixel, Sandbox, pixel, poll};
use serde_json::Value;
use std::{collections::BTreeSet, fs, path::Path};

const EDITOR: &str = env!("CARGO_BIN_EXE_editor");

/// The topmost label that starts with `start` and whose middle is right of `left`.
fn label(screen: &Value, start: &str, left: i64) -> Option<Pixel> {
    let labels = screen["labels"]
        .as_array()?
        .iter()
        .filter(|label| label["text"].as_str().is_some_and(|text| text.starts_with(start)));
    labels.filter_map(|label| pixel(&label["at"])).filter(|at| at[0] > left).min_by_key(|at| at[1])
}

fn open<'a>(display: &'a Display, sandbox: &Sandbox) -> App<'a> {
    let mut editor = App::start(display, sandbox.command(EDITOR), "^FyroxEd");
    editor.wait("the forest and its land", |screen| {
        screen["scene"] == "data/scenes/forest.rgs" && screen["land_ready"] == true
    });
    editor
}

fn click(editor: &mut App, start: &str, left: i64) {
    let at = editor.find(start, |screen| label(screen, start, left));
    editor.click(at);
}

/// Shortcuts are no use here: a slow editor reads the modifier keys after they are released.
fn choose(editor: &mut App, menu: &str, entry: &str) {
    click(editor, menu, 0);
    click(editor, entry, 0);
    editor.wait("the menu close", |screen| label(screen, "Ctrl+", 0).is_none());
}

/// Runs `script` on the forest as it is on disk.
fn play_script(sandbox: &Sandbox, script: &str) -> Value {
    fs::write(sandbox.root().join("script"), script).unwrap();
    let output = sandbox
        .command(Path::new(EDITOR).with_file_name("executor"))
        .args(["run", "script"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_designer_restocks_the_crate_and_presses_play() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let before = play_script(&sandbox, "census");
    let mut editor = open(&display, &sandbox);
    editor.wait("our docked window", |screen| {
        label(screen, "No problems", 0).is_some() && label(screen, "bean_can", 0).is_some()
    });

    let [from, to] = editor.find("the viewport", |screen| {
        Some([pixel(&screen["viewport"][0])?, pixel(&screen["viewport"][1])?])
    });
    let shows_forest = || {
        let picture = editor.picture(from, to);
        let green: Vec<_> = picture
            .pixels()
            .filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2])
            .map(|pixel| pixel.0)
            .collect();
        green.len() > picture.pixels().len() / 2
            && green.iter().collect::<BTreeSet<_>>().len() > 200
    };
    poll(|| shows_forest().then_some(())).expect("the viewport shows the generated forest");

    click(&mut editor, "Crate (", 0);
    click(&mut editor, "Edit contents", 0);
    let inspector = to[0];
    click(&mut editor, "rag", inspector);
    click(&mut editor, "battery", inspector);
    editor.wait("the edit", |screen| screen["unsaved"] == true);

    click(&mut editor, "Play", 0);
    editor.wait("Play", |screen| screen["playing"] == true);
    poll(|| display.window("^Rummage$")).expect("the game's window opens");
    let after = play_script(&sandbox, "census");
    assert_eq!(
        (before["items"]["rag"].as_u64(), before["items"]["battery"].as_u64()),
        (Some(2), Some(1))
    );
    assert_eq!(
        (after["items"]["rag"].as_u64(), after["items"]["battery"].as_u64()),
        (Some(1), Some(2))
    );

    editor.activate();
    // Stop has no tooltip. It is the next button after Play and Build.
    let (play, build) = editor.find("the toolbar", |screen| {
        label(screen, "Play", 0).zip(label(screen, "Build Project", 0))
    });
    editor.click([2 * build[0] - play[0], play[1]]);
    poll(|| display.window("^Rummage$").is_none().then_some(())).expect("Stop closes the game");
    editor.wait("editing again", |screen| screen["playing"] == false);
    editor.quit();
}

#[test]
fn a_copied_crate_gets_its_own_id_and_opening_the_editor_changes_no_data() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let (files, forest) = (sandbox.files(), sandbox.data().join("scenes/forest.rgs"));
    let shipped = fs::read(&forest).unwrap();
    let mut editor = open(&display, &sandbox);
    assert!(
        sandbox
            .files()
            .iter()
            .all(|file| files.contains(file) || file.ends_with("resources.registry"))
    );
    editor.wait("nothing to save", |screen| screen["unsaved"] == false);
    // Play saves too, so a save with no edit must leave the file as it was.
    fs::write(&forest, "").unwrap();
    choose(&mut editor, "File", "Save Scene");
    poll(|| (fs::read(&forest).unwrap() == shipped).then_some(()))
        .expect("the same bytes are saved");

    click(&mut editor, "Crate (", 0);
    editor.wait("the selection", |screen| label(screen, "Edit contents", 0).is_some());
    choose(&mut editor, "Edit", "Copy");
    choose(&mut editor, "Edit", "Paste");
    editor.wait("the copy", |screen| screen["unsaved"] == true);
    choose(&mut editor, "File", "Save Scene");
    editor.wait("the save", |screen| screen["unsaved"] == false);
    assert_eq!(play_script(&sandbox, "census")["items"]["crate"], 2);
    editor.quit();
}
