//! The time from saving a content file to seeing the change in the running game.

use rummage_harness::{App, Display, Sandbox};
use std::{fs, time::Instant};

const SAVES: usize = 9;

fn main() {
    let display = Display::start();
    println!("| Reload | Median | Slowest |\n|---|---|---|");
    for (kinds, recipes) in [(50, 33), (5000, 3300)] {
        let sandbox = Sandbox::with_generated_content(kinds, recipes);
        fs::write(sandbox.root().join("script"), "spawn tin as tin in player\nact tin inspect")
            .unwrap();
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_executor"));
        command.args(["--script", "script"]);
        let mut game = App::start(&display, command, "^Rummage$");
        let save = |number| {
            let (name, saved) = (format!("Tin {number}"), Instant::now());
            sandbox
                .write("content/items/tin.toml", format!("parent = 'container'\nname = '{name}'"));
            game.wait("the new name", |screen| screen["windows"].to_string().contains(&name));
            saved.elapsed()
        };
        let mut times: Vec<_> = (0..SAVES).map(save).collect();
        times.sort();
        println!("| {kinds} items | {:.2?} | {:.2?} |", times[SAVES / 2], times[SAVES - 1]);
    }
}
