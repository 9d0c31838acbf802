//! Mesh terrain: the importer at two sizes, and our draw beside Fyrox's own `Terrain` node.

mod drawing;

use rummage_harness::{Display, Mesh, Sandbox};
use serde_json::Value;
use std::{env, fs, time::Instant};

/// Each time is the median of this many runs.
const RUNS: usize = 3;

/// The report, and the seconds from the start of the program to its end.
fn import(sandbox: &Sandbox, file: &str, options: &[&str]) -> (Value, f64) {
    let (mut command, start) = (sandbox.command(env!("CARGO_BIN_EXE_editor")), Instant::now());
    let output = command
        .args(["import-terrain", file, "--out", "data/terrain"])
        .args(options)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (serde_json::from_slice(&output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

fn time_imports(sandbox: &Sandbox) {
    println!(
        "| Import, to a tenth | 1 million triangles | 10 million | Ratio | Errors |\n|---|---|---|---|---|"
    );
    let mask = |[x, y, z]: [f32; 3]| {
        let path = (2.0 - (x - 40.0 * (z / 60.0).sin()).rem_euclid(150.0)).abs();
        let [red, blue] = [2.0 - path, y - 2.0].map(|share| share.clamp(0.0, 1.0));
        [red, (1.0 - red) * (1.0 - blue), (1.0 - red) * blue]
    };
    let meshes = [708, 2237].map(|cells| Mesh::hills(cells).painted(mask));
    for (kind, extension) in
        [("Painted GLB", "glb"), ("Painted OBJ", "obj"), ("Raw heightmap", "r16")]
    {
        let files = meshes.each_ref().map(|mesh| {
            let heights =
                mesh.positions.iter().map(|[_, y, _]| ((y / 16.0 + 0.5) * 65535.0) as u16);
            let bytes = match extension {
                "glb" => mesh.glb(|_| {}),
                "obj" => mesh.obj().into(),
                _ => heights.flat_map(u16::to_le_bytes).collect(),
            };
            let file = format!("{}.{extension}", mesh.triangles.len());
            fs::write(sandbox.root().join(&file), bytes).unwrap();
            file
        });
        // In turns, since a machine's speed drifts.
        let options = ["--keep", "0.1", "--height", "16"];
        let mut runs =
            [(); RUNS].map(|()| files.each_ref().map(|it| import(sandbox, it, &options)));
        let [small, large] = [0, 1].map(|size| {
            runs.sort_by(|a, b| a[size].1.total_cmp(&b[size].1));
            let (report, seconds) = &runs[RUNS / 2][size];
            (report["error"].as_f64().unwrap(), *seconds)
        });
        let ratio = large.1 / small.1;
        println!(
            "| {kind} | {:.2} s | {:.1} s | {ratio:.1} | {:.2} and {:.2} m |",
            small.1, large.1, small.0, large.0
        );
    }
}

fn main() {
    // A process can open a display only through its environment, so the window is a second one.
    if env::args().any(|arg| arg == "window") {
        return drawing::compare();
    }
    let (sandbox, display) = (Sandbox::copy_of_shipped_data(), Display::start());
    if !env::args().any(|arg| arg == "drawing") {
        time_imports(&sandbox);
    }
    fs::write(sandbox.root().join("hills.glb"), drawing::hills().glb(|_| {})).unwrap();
    import(&sandbox, "hills.glb", &[]);
    let mut window = sandbox.command(env::current_exe().unwrap());
    assert!(window.arg("window").env("DISPLAY", &display.name).status().unwrap().success());
}
