//! A private X display with a window manager.

use crate::{Owned, poll};
use image::{Rgb, RgbImage};
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};
use tempfile::TempDir;

const SIZE: [u32; 2] = [1600, 900];

/// A window that slides back from being minimised is not where clicks are aimed.
const OPENBOX_CONFIG: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
    <theme><animateIconify>no</animateIconify></theme>
    <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
</openbox_config>"#;

pub struct Display {
    pub name: String,
    _manager: Owned,
    _server: Owned,
    folder: TempDir,
}

impl Display {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                &format!("{}x{}x24", SIZE[0], SIZE[1]),
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Owned)
            .expect("Xvfb is installed; ./dev test installs it");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let name = format!(":{}", number.trim());

        let config = folder.path().join("openbox.xml");
        fs::write(&config, OPENBOX_CONFIG).unwrap();
        // Without one no window gets the focus, and an unfocused editor sleeps.
        let manager = Command::new("openbox")
            .args(["--sm-disable", "--startup", "touch managed", "--config-file"])
            .arg(config)
            // It runs that command in its home folder.
            .env("HOME", folder.path())
            .env("DISPLAY", &name)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Owned)
            .expect("openbox is installed; ./dev test installs it");
        poll(|| folder.path().join("managed").exists().then_some(())).expect("openbox starts");
        Self { name, _manager: manager, _server: server, folder }
    }

    /// Runs xdotool here, and returns what it printed if it succeeded.
    pub fn xdotool(&self, args: &[&str]) -> Option<String> {
        let output = Command::new("xdotool")
            .args(args)
            .env("DISPLAY", &self.name)
            .output()
            .expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// The id of a visible window whose title matches this regular expression.
    pub fn window(&self, title: &str) -> Option<String> {
        Some(
            self.xdotool(&["search", "--onlyvisible", "--name", title])?.lines().next()?.to_owned(),
        )
    }

    /// What the X server is showing, whatever any program says that it drew.
    pub fn picture(&self) -> RgbImage {
        // An XWD file, which ends with the pixels as blue, green, red and a spare byte.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = &file[file.len() - (SIZE[0] * SIZE[1] * 4) as usize..];
        RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| {
            let at = ((y * SIZE[0] + x) * 4) as usize;
            Rgb([pixels[at + 2], pixels[at + 1], pixels[at]])
        })
    }
}
