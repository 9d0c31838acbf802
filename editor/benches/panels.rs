//! `editor bench` on a little and on a great deal, in turn: of content, and of edited land.

use fyrox::{
    core::{algebra::Vector3, visitor::Visitor},
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};
use rummage::level::{Landscape, Level, PlayerStart};
use rummage_harness::{Display, Sandbox};
use rummage_sim::{
    content::Content,
    world::{Brush, Land, LevelData, Sweep},
};
use serde_json::{Map, Value};
use std::sync::Arc;

type Figures = Map<String, Value>;

/// With what the run counted, to show that its input landed.
fn run(display: &Display, sandbox: &Sandbox, options: &[&str]) -> (Figures, [Value; 2]) {
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_editor"));
    command.args(["bench", "--data", "data"]).args(options).env("DISPLAY", &display.name);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut figures: Figures = serde_json::from_slice(&output.stdout).unwrap();
    let counts = ["items_selected", "late_dabs"].map(|count| figures.shift_remove(count).unwrap());
    (figures, counts)
}

fn print(headings: &str, [small, large]: [Figures; 2]) {
    println!("| {headings} | Ratio |\n|---|---|---|---|");
    for (figure, few) in small {
        let [few, many] = [&few, &large[&figure]].map(|time| time.as_f64().unwrap());
        println!("| {figure} | {few} | {many} | {:.2} |", many / few);
    }
}

/// In place of the forest, a level with at least this many edited chunks, all out of view.
fn with_edited_chunks(count: usize) -> Sandbox {
    let (sandbox, mut level) = (Sandbox::copy_of_shipped_data(), LevelData::default());
    let content = Arc::new(Content::load(&sandbox.data()).unwrap());
    let places = (0..).map(|index| Vector3::new(index % 20 * 32 + 208, 0, index / 20 * 32).cast());
    for place in places {
        if level.edits.chunk_count() >= count {
            break;
        }
        let brush = Brush { radius: 3.0, strength: 1.0, ..Brush::default() };
        level.edits =
            Sweep::begin(brush, Land::new(content.clone(), &level).into(), place).finish();
    }
    let (mut scene, mut visitor) = (Scene::new(), Visitor::new());
    scene.set_skybox(None);
    let base = BaseBuilder::new()
        .with_script(Level::default())
        .with_script(Landscape { edits: level.edits });
    PivotBuilder::new(base).build(&mut scene.graph);
    PivotBuilder::new(BaseBuilder::new().with_script(PlayerStart {})).build(&mut scene.graph);
    scene.save("Scene", &mut visitor).unwrap();
    sandbox.write("scenes/forest.rgs", visitor.save_ascii_to_string());
    sandbox
}

fn main() {
    let display = Display::start();
    let brushes = [10, 1000].map(|count| {
        let (figures, [_, late]) = run(&display, &with_edited_chunks(count), &["--brush"]);
        assert_eq!(late, 0.0, "a dab did not show in the next frame");
        figures
    });
    print("Brush | 10 edited chunks | 1,000", brushes);
    let panels = [(50, 33), (5000, 3300)].map(|(kinds, recipes)| {
        let (figures, [selected, _]) =
            run(&display, &Sandbox::with_generated_content(kinds, recipes), &[]);
        assert_eq!(selected, 10.0, "the clicks missed");
        figures
    });
    print("Editor | 50 items | 5,000 items", panels);
}
