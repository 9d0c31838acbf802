//! What a player does, and how to read the screen.

use rummage_harness::{App, Display, Pixel, Sandbox, pixel};
use serde_json::{Value, json};
use std::fs;

/// What shows where there is no ground.
pub const FOG: [u8; 3] = [0x55, 0x63, 0x77];
/// No icon but that of the console when it is on has this colour.
const LIT_SCREEN: [u8; 3] = [0x7f, 0xd6, 0xc2];

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn window<'a>(screen: &'a Value, container: &str) -> Option<&'a Value> {
    list(&screen["windows"]).iter().find(|window| window["item"] == container)
}

pub fn count(screen: &Value, container: &str, item: &str) -> Option<usize> {
    Some(
        list(&window(screen, container)?["items"])
            .iter()
            .filter(|lying| lying["item"] == item)
            .count(),
    )
}

pub fn popup_row(screen: &Value, start: &str) -> Option<Pixel> {
    pixel(
        &list(&screen["popup"])
            .iter()
            .find(|row| row["text"].as_str().is_some_and(|text| text.starts_with(start)))?["at"],
    )
}

pub fn menu_line<'a>(screen: &'a Value, start: &str) -> Option<&'a Value> {
    let has_it = |line: &&Value| line["text"].as_str().is_some_and(|text| text.starts_with(start));
    list(&screen["menu"]["lines"]).iter().find(has_it)
}

pub struct Player<'a>(pub App<'a>);

impl<'a> Player<'a> {
    pub fn start(display: &'a Display, sandbox: &Sandbox) -> Self {
        let mut player = Self::at_the_title(display, sandbox);
        player.begin_a_game();
        player
    }

    /// From the title, in the forest that has the level's own seed.
    pub fn begin_a_game(&mut self) {
        self.pick("New game");
        self.see_menu("New game");
        self.type_line("1");
        self.0.wait("the game", |screen| screen["menu"].is_null());
    }

    pub fn at_the_title(display: &'a Display, sandbox: &Sandbox) -> Self {
        Self(App::start(display, sandbox.command(env!("CARGO_BIN_EXE_executor")), "^Rummage$"))
    }

    /// Waits for a menu with this heading, and returns it.
    pub fn see_menu(&mut self, heading: &str) -> Value {
        self.0.find(heading, |screen| {
            Some(screen["menu"].clone()).filter(|menu| menu["heading"] == heading)
        })
    }

    /// Clicks the line of a menu that starts so.
    pub fn pick(&mut self, start: &str) {
        let at = self.0.find(start, |screen| pixel(&menu_line(screen, start)?["at"]));
        self.0.click(at);
    }

    /// The same, for a line that leads into a game.
    pub fn begin(&mut self, start: &str) {
        self.pick(start);
        self.0.wait("the game", |screen| screen["menu"].is_null());
    }

    /// Starts after `script`, whose lines are separated by semicolons.
    pub fn after(display: &'a Display, sandbox: &Sandbox, script: &str) -> Self {
        fs::write(sandbox.root().join("script"), script.replace(';', "\n")).unwrap();
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_executor"));
        command.args(["--script", "script"]);
        let mut player = Self(App::start(display, command, "^Rummage$"));
        player.0.wait("the game", |screen| screen["goal"].is_string());
        player
    }

    pub fn see_popup(&mut self, start: &str) -> Pixel {
        self.0.find(start, |screen| popup_row(screen, start))
    }

    pub fn see_notice(&mut self, start: &str) {
        self.0.wait(start, |screen| {
            screen["notice"].as_str().is_some_and(|notice| notice.starts_with(start))
        });
    }

    pub fn see_count(&mut self, item: &str, container: &str, wanted: usize) {
        self.0.wait(&format!("{wanted} {item} in {container}"), |screen| {
            count(screen, container, item) == Some(wanted)
        });
    }

    pub fn choose(&mut self, item: &str, container: &str, entry: &str) {
        self.open_menu(item, container);
        let entry = self.see_popup(entry);
        self.0.click(entry);
    }

    pub fn press_button(&mut self, container: &str, action: &str) {
        let at =
            self.0.find(action, |screen| pixel(&window(screen, container)?["buttons"][action]));
        self.0.click(at);
    }

    pub fn type_line(&mut self, text: &str) {
        self.0.send(&["type", text]);
        self.0.send(&["key", "Return"]);
    }

    pub fn open_the_crate(&mut self) {
        let at = self.0.find("the crate", |screen| {
            pixel(&screen["placed"][0]["at"]).filter(|_| screen["moving"] == false)
        });
        self.0.click(at);
        self.0.wait("the crate beside the bag", |screen| {
            window(screen, "crate").is_some() && window(screen, "bag").is_some()
        });
    }

    pub fn locate(&mut self, item: &str, container: &str) -> Pixel {
        self.0.find(item, |screen| {
            pixel(
                &list(&window(screen, container)?["items"])
                    .iter()
                    .find(|lying| lying["item"] == item)?["at"],
            )
        })
    }

    pub fn floor(&mut self, container: &str) -> [Pixel; 2] {
        self.0.find(container, |screen| {
            let floor = &window(screen, container)?["floor"];
            Some([pixel(&floor[0])?, pixel(&floor[1])?])
        })
    }

    pub fn open_menu(&mut self, item: &str, container: &str) {
        let at = self.locate(item, container);
        self.0.point_at(at);
        self.0.send(&["click", "3"]);
    }

    pub fn inspect(&mut self, item: &str, container: &str) {
        self.choose(item, container, "Inspect");
        self.0.wait("its window", |screen| window(screen, item).is_some());
    }

    pub fn pick_up(&mut self, item: &str, container: &str) {
        let at = self.locate(item, container);
        self.0.point_at(at);
        self.0.send(&["mousedown", "1"]);
    }

    /// Drags `item` to `across` pixels from the left of the other floor, and sees it arrive.
    pub fn drag(&mut self, item: &str, from: &str, to: &str, across: i64) {
        let before = self.0.find(to, |screen| count(screen, to, item));
        let [corner, _] = self.floor(to);
        self.pick_up(item, from);
        self.0.point_at([corner[0] + across, corner[1] + 60]);
        self.0.send(&["mouseup", "1"]);
        self.0.wait("the item arrive", |screen| count(screen, to, item) == Some(before + 1));
    }

    pub fn see_console(&mut self, needs: [&str; 4]) {
        self.0.wait(needs[0], |screen| {
            window(screen, "video_console").is_some_and(|console| console["needs"] == json!(needs))
        });
    }

    /// Whether the display itself shows a lit screen in the crate.
    pub fn screen_is_lit(&mut self) -> bool {
        let [from, to] = self.floor("crate");
        self.0.picture(from, to).pixels().any(|pixel| pixel.0 == LIT_SCREEN)
    }
}
