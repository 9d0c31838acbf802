//! A designer at the editor, who finds things by the names that the probe gives them.

use rummage_harness::{App, Display, Pixel, Sandbox, pixel, poll};
use serde_json::Value;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

pub const EDITOR: &str = env!("CARGO_BIN_EXE_editor");

pub struct Designer<'a> {
    pub app: App<'a>,
    sandbox: &'a Sandbox,
    pointer: Pixel,
    nudges: i64,
}

/// The topmost label that starts with `start`.
pub fn label(screen: &Value, start: &str) -> Option<Pixel> {
    let labels = screen["labels"].as_array()?.iter();
    let labels =
        labels.filter(|label| label["text"].as_str().is_some_and(|text| text.starts_with(start)));
    labels.filter_map(|label| pixel(&label["at"])).min_by_key(|at| at[1])
}

pub fn executor() -> PathBuf {
    Path::new(EDITOR).with_file_name("executor")
}

/// Those to `script`, played with these options on the files as they are on the disk.
pub fn replies(sandbox: &Sandbox, options: &[&str], script: &str) -> Vec<Value> {
    fs::write(sandbox.root().join("script"), script.replace(';', "\n")).unwrap();
    let output =
        sandbox.command(executor()).args(["run", "script"]).args(options).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The last of them, in the forest.
pub fn play(sandbox: &Sandbox, script: &str) -> Value {
    replies(sandbox, &[], script).pop().unwrap()
}

/// Every text file of the data folder.
pub type Files = BTreeMap<PathBuf, String>;

impl<'a> Designer<'a> {
    pub fn start(display: &'a Display, sandbox: &'a Sandbox) -> Self {
        Self::start_program(EDITOR.as_ref(), display, sandbox)
    }

    pub fn start_program(editor: &Path, display: &'a Display, sandbox: &'a Sandbox) -> Self {
        let mut app = App::start(display, sandbox.command(editor), "^FyroxEd");
        app.wait("the forest and its land", |screen| {
            screen["scene"] == "data/scenes/forest.rgs" && screen["land_ready"] == true
        });
        let mut this = Self { app, sandbox, pointer: [700, 4], nudges: 0 };
        this.settle();
        this
    }

    /// Waits until the editor has dealt with all the input so far. Input comes in order, so it has
    /// once it has seen the pointer move after it.
    #[track_caller]
    pub fn settle(&mut self) {
        self.nudges += 1;
        let at = [self.pointer[0] + 1 + self.nudges % 3, self.pointer[1]];
        self.app.point_at(at);
        self.app.wait("the editor at rest", |screen| {
            pixel(&screen["pointer"]) == Some(at) && screen["busy"] == false
        });
    }

    #[track_caller]
    pub fn hover(&mut self, at: Pixel) {
        self.pointer = at;
        self.settle();
    }

    #[track_caller]
    pub fn at(&mut self, name: &str) -> Pixel {
        // It is in the corner until it has been laid out.
        self.app.find(name, |screen| pixel(&screen["named"][name]["at"]).filter(|at| *at != [0, 0]))
    }

    /// Two opposite corners of it.
    #[track_caller]
    pub fn viewport(&mut self) -> [Pixel; 2] {
        self.app.find("the viewport", |screen| {
            Some([pixel(&screen["viewport"][0])?, pixel(&screen["viewport"][1])?])
        })
    }

    #[track_caller]
    pub fn click_at(&mut self, at: Pixel) {
        self.pointer = at;
        self.app.click(at);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let at = self.at(name);
        self.click_at(at);
    }

    #[track_caller]
    pub fn click_label(&mut self, start: &str) {
        let at = self.app.find(start, |screen| label(screen, start));
        self.click_at(at);
    }

    #[track_caller]
    pub fn click_label_exactly(&mut self, text: &str) {
        let at = self.app.find(text, |screen| {
            pixel(&screen["labels"].as_array()?.iter().find(|label| label["text"] == text)?["at"])
        });
        self.click_at(at);
    }

    /// Stop has no tooltip. It is the next button after Play and Build.
    #[track_caller]
    pub fn stop_game(&mut self) {
        let (start, build) = self.app.find("the toolbar", |screen| {
            label(screen, "Play").zip(label(screen, "Build Project"))
        });
        self.click_at([2 * build[0] - start[0], start[1]]);
        self.app.wait("editing again", |screen| screen["playing"] == false);
    }

    /// Clicks a field, or a button that asks for something, and types `text` and Enter.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.click(name);
        self.app.send(&["type", "--delay", "1", &format!("{text}\r")]);
        self.settle();
    }

    /// Shortcuts are no use here: a slow editor reads the modifier keys after they are released.
    #[track_caller]
    pub fn choose(&mut self, menu: &str, entry: &str) {
        self.click_label(menu);
        self.click_label(entry);
    }

    /// Selects an item by searching for it.
    #[track_caller]
    pub fn open(&mut self, id: &str) {
        self.search(id);
        self.click(&format!("items/{id}"));
        self.see("selected", id);
    }

    #[track_caller]
    pub fn search(&mut self, text: &str) {
        self.click("search.clear");
        self.click("search");
        self.app.send(&["type", "--delay", "1", text]);
        self.settle();
    }

    #[track_caller]
    pub fn drag(&mut self, from: Pixel, to: Pixel) {
        self.app.point_at(from);
        self.app.send(&["mousedown", "1", "mousemove_relative", "12", "0"]);
        self.pointer = to;
        self.settle();
        self.app.point_at(to);
        self.app.send(&["mouseup", "1"]);
        self.settle();
    }

    /// Drags an item from the Content panel.
    #[track_caller]
    pub fn bring(&mut self, id: &str, to: Pixel) {
        self.search(id);
        let from = self.at(&format!("items/{id}"));
        self.drag(from, to);
    }

    /// A place on the floor of a container's window, in the floor's own pixels.
    #[track_caller]
    pub fn floor(&mut self, window: &str, spot: Pixel) -> Pixel {
        const SCALE: i64 = 2;
        const FLOOR: Pixel = [8, 26];
        let (at, size) = (
            self.at(window),
            self.app.find(window, |screen| pixel(&screen["named"][window]["size"])),
        );
        [0, 1].map(|axis| at[axis] - size[axis] / 2 + (FLOOR[axis] + spot[axis]) * SCALE + 1)
    }

    #[track_caller]
    pub fn scroll_inspector_to(&mut self, name: &str) {
        let [x, y] = self.app.find("the Inspector", |screen| label(screen, "Inspector"));
        self.pointer = [x, y + 300];
        self.app.point_at(self.pointer);
        poll(|| {
            self.app.send(&["click", "5"]);
            self.settle();
            self.app.find("a screen", |screen| Some(pixel(&screen["named"][name]["at"])))
        })
        .expect(name);
        // It has only just come in, so it may be cut by the window's edge.
        self.app.send(&["click", "5"]);
        self.settle();
    }

    /// Waits until a named view says this, among other things.
    #[track_caller]
    pub fn see(&mut self, name: &str, words: &str) {
        let says = |screen: &Value| {
            screen["named"][name]["text"].as_str().is_some_and(|text| text.contains(words))
        };
        self.app.wait(&format!("{name} say {words}"), says);
    }

    #[track_caller]
    pub fn see_label(&mut self, start: &str) {
        self.app.wait(start, |screen| label(screen, start).is_some());
    }

    /// Changes a file as a text editor would, and waits until the editor has taken that up.
    #[track_caller]
    pub fn change_outside(&mut self, path: &str, old: &str, new: &str) {
        self.sandbox.edit(path, old, new);
        self.settle();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.sandbox.data().join(path)).unwrap()
    }

    pub fn files(&self) -> Files {
        let files =
            self.sandbox.files().into_iter().filter(|file| !file.ends_with("resources.registry"));
        files
            .filter_map(|file| {
                Some((file.clone(), fs::read_to_string(self.sandbox.data().join(file)).ok()?))
            })
            .collect()
    }

    /// The files that differ from `before`, by name.
    pub fn changed_since(&self, before: &Files) -> Vec<String> {
        let now = self.files();
        let mut changed: Vec<_> = before
            .keys()
            .chain(now.keys())
            .filter(|file| before.get(*file) != now.get(*file))
            .collect();
        changed.sort();
        changed.dedup();
        changed.iter().map(|file| file.display().to_string()).collect()
    }

    /// Undoes or redoes one step, after which the disk must have exactly `files`.
    #[track_caller]
    pub fn step(&mut self, entry: &str, files: &Files) {
        self.choose("Edit", entry);
        assert_eq!(self.changed_since(files), [""; 0], "after {entry}");
    }
}
