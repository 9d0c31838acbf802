//! The game or the editor, running in a window with `--probe`.

use crate::{Display, Owned, poll};
use image::{RgbImage, imageops};
use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
};
use tempfile::NamedTempFile;

/// A place in a window, from its top left corner.
pub type Pixel = [i64; 2];

/// Reads an `[x, y]` of the probe's.
pub fn pixel(value: &Value) -> Option<Pixel> {
    Some([value[0].as_i64()?, value[1].as_i64()?])
}

/// The lines of a log that report a fault. A machine with no sound card is not at fault, though
/// the editor files what a game says about that as errors.
pub fn faults_in(log: &str) -> Vec<&str> {
    let is_fault =
        |line: &&str| ["[ERROR]", "[WARNING]", "panicked"].iter().any(|mark| line.contains(mark));
    log.lines()
        .filter(is_fault)
        .filter(|line| !line.contains("ALSA lib") && !line.contains("no sound device"))
        .collect()
}

pub struct App<'a> {
    display: &'a Display,
    process: Owned,
    window: String,
    /// The window's top left corner on the display.
    corner: Pixel,
    screens: Receiver<Value>,
    screen: Value,
    log: NamedTempFile,
}

impl<'a> App<'a> {
    /// Starts `command`, and waits until its window, which matches `title`, has shown something.
    pub fn start(display: &'a Display, mut command: Command, title: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        command.arg("--probe").env("DISPLAY", &display.name).env("WINIT_X11_SCALE_FACTOR", "1");
        let mut process =
            Owned(command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap());
        let (sender, screens) = mpsc::channel();
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| {
                sender.send(serde_json::from_str(&line).expect("only JSON is printed"))
            })
        });

        let mut app = Self {
            display,
            process,
            window: String::new(),
            corner: [0, 0],
            screens,
            screen: Value::Null,
            log,
        };
        app.wait("the first screen", |screen| screen.is_object());
        app.window = poll(|| display.window(title)).expect("the window opens");
        app.activate();
        app.point_at([0, 0]);
        let location = display.xdotool(&["getmouselocation"]).unwrap();
        let mut numbers = location.split([' ', ':']).filter_map(|word| word.parse().ok());
        app.corner = [numbers.next().unwrap(), numbers.next().unwrap()];
        app
    }

    /// Waits until the latest screen has what `find` looks for, and returns that.
    #[track_caller]
    pub fn find<T>(&mut self, what: &str, find: impl Fn(&Value) -> Option<T>) -> T {
        let found = poll(|| {
            if let Some(latest) = self.screens.try_iter().last() {
                self.screen = latest;
            }
            let has_ended = self.process.0.try_wait().unwrap().is_some();
            find(&self.screen).map(Some).or(has_ended.then_some(None))
        });
        match found.flatten() {
            Some(found) => found,
            None => panic!("never saw {what}\nscreen: {}\nlog:\n{}", self.screen, self.log()),
        }
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, holds: impl Fn(&Value) -> bool) {
        self.find(what, |screen| holds(screen).then_some(()));
    }

    /// Sends input, in xdotool's words.
    pub fn send(&self, input: &[&str]) {
        self.display.xdotool(input).unwrap_or_else(|| panic!("xdotool {input:?} failed"));
    }

    /// Brings the window to the front and gives it the keyboard.
    pub fn activate(&self) {
        self.send(&["windowactivate", "--sync", &self.window]);
    }

    pub fn point_at(&self, [x, y]: Pixel) {
        self.send(&["mousemove", "--window", &self.window, &x.to_string(), &y.to_string()]);
    }

    pub fn click(&self, at: Pixel) {
        self.point_at(at);
        self.send(&["click", "1"]);
    }

    /// What the display shows between two corners of a part of the window.
    pub fn picture(&self, from: Pixel, to: Pixel) -> RgbImage {
        let [x, y] = [0, 1].map(|axis| (self.corner[axis] + from[axis]) as u32);
        imageops::crop_imm(
            &self.display.picture(),
            x,
            y,
            (to[0] - from[0]) as u32,
            (to[1] - from[1]) as u32,
        )
        .to_image()
    }

    /// Closes the window as a user would, and fails on any fault in the log.
    #[track_caller]
    pub fn quit(self) {
        self.quit_despite(&[]);
    }

    /// The same, but for faults that have any of these words in them.
    #[track_caller]
    pub fn quit_despite(mut self, expected: &[&str]) {
        self.activate();
        self.send(&["key", "alt+F4"]);
        let status = poll(|| self.process.0.try_wait().unwrap());
        let log = self.log();
        assert!(status.is_some_and(|status| status.success()), "it ended with {status:?}\n{log}");
        let mut faults = faults_in(&log);
        faults.retain(|fault| !expected.iter().any(|words| fault.contains(words)));
        assert_eq!(faults, [""; 0], "\n{log}");
    }

    /// Of its process.
    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }
}
