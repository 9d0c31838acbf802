//! Plays the real game in a real window, with the pointer and the keys.

use rummage_harness::{App, Display, Pixel, Sandbox, pixel, poll};
use serde_json::{Value, json};

/// No icon but the powered console's has this colour.
const LIT_SCREEN: [u8; 3] = [0x7f, 0xd6, 0xc2];
const OPEN_GROUND: Pixel = [640, 150];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn window<'a>(screen: &'a Value, container: &str) -> Option<&'a Value> {
    list(&screen["windows"]).iter().find(|window| window["item"] == container)
}

fn count(screen: &Value, container: &str, item: &str) -> Option<usize> {
    Some(
        list(&window(screen, container)?["items"])
            .iter()
            .filter(|lying| lying["item"] == item)
            .count(),
    )
}

fn popup_row(screen: &Value, start: &str) -> Option<Pixel> {
    pixel(
        &list(&screen["popup"])
            .iter()
            .find(|row| row["text"].as_str().is_some_and(|text| text.starts_with(start)))?["at"],
    )
}

struct Player<'a>(App<'a>);

impl<'a> Player<'a> {
    fn start(display: &'a Display, sandbox: &Sandbox) -> Self {
        Self(App::start(display, sandbox.command(env!("CARGO_BIN_EXE_executor")), "^Rummage$"))
    }

    fn open_the_crate(&mut self) {
        let at = self.0.find("the crate", |screen| {
            pixel(&screen["placed"][0]["at"]).filter(|_| screen["moving"] == false)
        });
        self.0.click(at);
        self.0.wait("the crate beside the bag", |screen| {
            window(screen, "crate").is_some() && window(screen, "bag").is_some()
        });
    }

    fn locate(&mut self, item: &str, container: &str) -> Pixel {
        self.0.find(item, |screen| {
            pixel(
                &list(&window(screen, container)?["items"])
                    .iter()
                    .find(|lying| lying["item"] == item)?["at"],
            )
        })
    }

    fn floor(&mut self, container: &str) -> [Pixel; 2] {
        self.0.find(container, |screen| {
            let floor = &window(screen, container)?["floor"];
            Some([pixel(&floor[0])?, pixel(&floor[1])?])
        })
    }

    fn open_menu(&mut self, item: &str, container: &str) {
        let at = self.locate(item, container);
        self.0.point_at(at);
        self.0.send(&["click", "3"]);
    }

    fn inspect(&mut self, item: &str, container: &str) {
        self.open_menu(item, container);
        let entry = self.0.find("Inspect in the menu", |screen| popup_row(screen, "Inspect"));
        self.0.click(entry);
        self.0.wait("its window", |screen| window(screen, item).is_some());
    }

    fn pick_up(&mut self, item: &str, container: &str) {
        let at = self.locate(item, container);
        self.0.point_at(at);
        self.0.send(&["mousedown", "1"]);
    }

    /// Drags `item` to `across` pixels from the left of the other floor, and sees it arrive.
    fn drag(&mut self, item: &str, from: &str, to: &str, across: i64) {
        let before = self.0.find(to, |screen| count(screen, to, item));
        let [corner, _] = self.floor(to);
        self.pick_up(item, from);
        self.0.point_at([corner[0] + across, corner[1] + 60]);
        self.0.send(&["mouseup", "1"]);
        self.0.wait("the item arrive", |screen| count(screen, to, item) == Some(before + 1));
    }

    fn see_console(&mut self, needs: [&str; 4]) {
        self.0.wait(needs[0], |screen| {
            window(screen, "video_console").is_some_and(|console| console["needs"] == json!(needs))
        });
    }

    /// Whether the display itself shows a lit screen in the crate.
    fn screen_is_lit(&mut self) -> bool {
        let [from, to] = self.floor("crate");
        self.0.picture(from, to).pixels().any(|pixel| pixel.0 == LIT_SCREEN)
    }
}

#[test]
fn a_player_walks_to_the_crate_and_repairs_the_console() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::start(&display, &sandbox);
    let goal = player.0.find("the goal", |screen| Some(screen["goal"].clone()));
    player.0.wait("the crate out of reach", |screen| screen["placed"][0]["in_reach"] == false);

    let start = player.0.find("the player", |screen| screen["player"][2].as_f64());
    player.0.send(&["keydown", "w"]);
    player
        .0
        .wait("a step up the screen", |screen| screen["player"][2].as_f64() < Some(start - 0.5));
    player.0.send(&["keyup", "w"]);
    player.open_the_crate();

    player.inspect("video_console", "crate");
    player.see_console(["Broken", "Large chip 0 of 1", "Cables 0 of 2", "Battery missing"]);
    player.drag("large_chip", "crate", "video_console", 50);
    player.drag("cable", "crate", "video_console", 105);
    player.see_console(["Broken", "Large chip 1 of 1", "Cables 1 of 2", "Battery missing"]);
    player.drag("cable", "crate", "video_console", 160);
    player.see_console([
        "Working, but has no power",
        "Large chip 1 of 1",
        "Cables 2 of 2",
        "Battery missing",
    ]);

    player.inspect("tin", "crate");
    player.drag("battery", "tin", "bag", 100);
    assert!(!player.screen_is_lit());
    player.drag("battery", "bag", "video_console", 210);
    player.see_console(["Powered", "Large chip 1 of 1", "Cables 2 of 2", "Battery charged"]);
    player.0.wait("the goal met", |screen| screen["goal"] != goal);
    poll(|| player.screen_is_lit().then_some(())).expect("the console's icon lights up");

    player.drag("cable", "video_console", "bag", 100);
    player.see_console(["Broken", "Large chip 1 of 1", "Cables 1 of 2", "Battery charged"]);
    player.0.quit();
}

#[test]
fn a_drag_that_is_refused_or_cut_short_leaves_the_item_where_it_was() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::start(&display, &sandbox);
    player.open_the_crate();
    let layout =
        player.0.find("the crate", |screen| Some(window(screen, "crate")?["items"].clone()));

    let tin = player.locate("tin", "crate");
    player.pick_up("video_console", "crate");
    player.0.point_at(tin);
    player.0.wait("the refusal before the drop", |screen| popup_row(screen, "No room").is_some());
    player.0.send(&["mouseup", "1"]);
    player.0.wait("the refusal after it", |screen| {
        screen["notice"].as_str().is_some_and(|notice| notice.starts_with("No room"))
    });

    player.pick_up("rag", "crate");
    player.0.point_at(OPEN_GROUND);
    player.0.send(&["mouseup", "1"]);

    let [bag, _] = player.floor("bag");
    player.pick_up("rag", "crate");
    player.0.point_at([bag[0] + 80, bag[1] + 80]);
    player.0.send(&["key", "Escape", "mouseup", "1"]);

    player.open_menu("rag", "crate");
    player
        .0
        .wait("Inspect locked", |screen| popup_row(screen, "Inspect: It stores nothing").is_some());
    player.0.send(&["key", "Escape"]);

    player.pick_up("rag", "crate");
    player.0.point_at([bag[0] + 80, bag[1] + 80]);
    player.0.send(&["keydown", "s"]);
    player.0.wait("the crate close", |screen| window(screen, "crate").is_none());
    player.0.send(&["keyup", "s", "mouseup", "1", "key", "Tab"]);
    player.0.wait("the bag close", |screen| window(screen, "bag").is_none());

    player.open_the_crate();
    player.0.wait("everything as it was", |screen| {
        window(screen, "crate").is_some_and(|window| window["items"] == layout)
            && count(screen, "bag", "rag") == Some(0)
    });

    let rag = player.locate("rag", "crate");
    player.0.point_at(rag);
    player.0.send(&["keydown", "shift", "click", "1", "keyup", "shift"]);
    player.0.wait("a shift-click move it", |screen| count(screen, "bag", "rag") == Some(1));
    player.0.quit();
}

#[test]
fn windows_close_newest_first_and_keep_their_size_in_a_slightly_smaller_window() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::start(&display, &sandbox);
    player.open_the_crate();
    player.inspect("video_console", "crate");
    player.inspect("tin", "crate");
    player.0.send(&["key", "Escape", "Escape"]);
    player.0.wait("the crate and the bag", |screen| {
        list(&screen["windows"]).iter().map(|window| &window["item"]).eq(["bag", "crate"].iter())
    });

    // A click that slips a little must not push the rag into the tin that it lies on.
    let (rag, tin) = (player.locate("rag", "crate"), player.locate("tin", "crate"));
    player.pick_up("rag", "crate");
    player.0.point_at([tin[0], tin[1] - 30]);
    player.0.send(&["mouseup", "1"]);
    player.0.wait("the rag move", |screen| {
        list(&screen["windows"][1]["items"])
            .last()
            .is_some_and(|top| top["item"] == "rag" && pixel(&top["at"]) != Some(rag))
    });
    player.0.point_at([tin[0], tin[1] - 16]);
    player.0.wait("the rag under the pointer", |screen| popup_row(screen, "Rag").is_some());
    player.0.send(&["mousedown", "1", "mousemove_relative", "2", "2", "mouseup", "1"]);

    let [from, to] = player.floor("bag");
    player.0.send(&["getactivewindow", "windowsize", "1240", "690"]);
    player.0.wait("the bag move in", |screen| {
        screen["windows"][0]["floor"][1][1].as_i64() <= Some(690)
    });
    let [moved_from, moved_to] = player.floor("bag");
    assert_eq!(moved_to[0] - moved_from[0], to[0] - from[0]);
    player.0.wait("the rag still in the crate", |screen| count(screen, "crate", "rag") == Some(1));
    player.0.quit();
}
