//! `editor bench` on a little content and on a great deal, in turn.

use rummage_harness::{Display, Sandbox};
use serde_json::{Map, Value};

fn main() {
    let display = Display::start();
    let [small, large] = [(50, 33), (5000, 3300)].map(|(kinds, recipes)| {
        let sandbox = Sandbox::with_generated_content(kinds, recipes);
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_editor"));
        let output = command
            .args(["bench", "--data", "data"])
            .env("DISPLAY", &display.name)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut figures: Map<String, Value> = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(figures.shift_remove("items_selected"), Some(10.0.into()), "the clicks missed");
        figures
    });
    println!("| Editor | 50 items | 5,000 items | Ratio |\n|---|---|---|---|");
    for (figure, few) in small {
        let [few, many] = [&few, &large[&figure]].map(|time| time.as_f64().unwrap());
        println!("| {figure} | {few} | {many} | {:.2} |", many / few);
    }
}
