//! The Terrain panel, from an import to a saved level.

use crate::designer::{Designer, EDITOR};
use rummage_harness::{Display, Mesh, Sandbox, poll};
use std::fs;

#[test]
fn a_terrain_is_imported_painted_baked_and_imported_again_without_losing_paint() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let write = |name: &str, height: f32, half: f32| {
        let mesh = Mesh::sheet([40, 40], |x, z| {
            [(x / 20.0 - 1.0) * half, height, (z / 20.0 - 1.0) * half]
        });
        fs::write(sandbox.root().join(name), mesh.painted(|_| [0.0, 0.0, 1.0]).obj()).unwrap();
    };
    // A level with a speck of terrain and no forest is much quicker to draw.
    write("forest.obj", -50.0, 1.0);
    fs::remove_file(sandbox.data().join("scenes/forest.rgs")).unwrap();
    let mut import = sandbox.command(EDITOR);
    assert!(
        import
            .args(["import-terrain", "forest.obj", "--out", "data/scenes", "--level"])
            .output()
            .unwrap()
            .status
            .success()
    );
    write("el prado.obj", 0.0, 20.0);

    let mut designer = Designer::start(&display, &sandbox);
    designer.click_label("Terrain");
    designer.enter("terrain.source", "el prado.obj");
    designer.click("terrain.import");
    designer.see("terrain.report", "Before: 3200 triangles");
    designer.see_label("Paint el prado");

    let [from, to] = designer.viewport();
    let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2);
    let is_green = |designer: &Designer| {
        // Grass comes up on it, and the gizmo is in the middle.
        let strip =
            designer.app.picture([middle[0] - 80, middle[1] - 4], [middle[0] - 40, middle[1] + 4]);
        strip.pixels().filter(|it| it[1] > it[0].max(it[2]).saturating_add(100)).count() > 40
    };
    let shows = |designer: &Designer, is_painted: bool| {
        poll(|| (is_green(designer) == is_painted).then_some(())).expect("the viewport follows")
    };
    designer.click("terrain.mask");
    designer.click("terrain.green");
    shows(&designer, false);
    designer.app.point_at([middle[0] - 90, middle[1]]);
    designer.app.send(&["mousedown", "1"]);
    designer.app.point_at([middle[0] + 60, middle[1]]);
    shows(&designer, true);
    designer.see("terrain.strokes", "0 strokes");
    designer.app.send(&["mouseup", "1"]);
    designer.see("terrain.strokes", "1 stroke");
    shows(&designer, true);
    designer.choose("Edit", "Undo");
    designer.see("terrain.strokes", "0 strokes");
    shows(&designer, false);
    designer.choose("Edit", "Redo");

    designer.click("terrain.bake");
    designer.see("terrain.baked", "Baked");
    let file = || fs::read(sandbox.data().join("terrain/el prado.terrain")).unwrap();
    let before = file();
    write("el prado.obj", 6.0, 20.0);
    designer.click("terrain.re-import");
    designer.see("terrain.notice", "1 stroke would miss the new surface");
    designer.click("terrain.keep the old");
    assert!(file() == before);

    designer.enter("terrain.scale", "2");
    write("el prado.obj", 0.0, 20.0);
    designer.click("terrain.re-import");
    designer.see("terrain.notice", "or lie elsewhere");
    designer.click("terrain.recall");

    write("el prado.obj", 0.1, 21.0);
    designer.click("terrain.re-import");
    designer.see("terrain.baked", "Stale");
    designer.settle();
    shows(&designer, true);
    designer.choose("File", "Save Scene");
    let check = sandbox.command(EDITOR).arg("check").output().unwrap();
    assert!(
        String::from_utf8_lossy(&check.stdout).contains(r#"node "el prado": its bake is stale"#)
    );
    designer.app.quit();
}
