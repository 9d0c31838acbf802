//! What a connected editor costs the game's main thread. It needs Linux, for the thread's own clock.

use rummage::monitor::Doorway;
use rummage_harness::{Display, Sandbox};
use serde_json::Value;
use std::{fs, process::Stdio, thread, time::Duration};

/// The main thread's processor time a frame, and the monitor's time in that, in microseconds.
fn measure(display: &Display, sandbox: &Sandbox, scene: &str, is_connected: bool) -> [f64; 2] {
    let doorway = Doorway::open().unwrap();
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_executor"));
    command.args(scene.split(' ')).env("DISPLAY", &display.name);
    command.envs(doorway.invitation.variables().into_iter().filter(|_| is_connected));
    let mut game = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let clock = format!("/proc/{0}/task/{0}/schedstat", game.id());
    let (mut link, mut moments, mut nanoseconds) = (None, 0, 0.0);
    while game.try_wait().unwrap().is_none() {
        nanoseconds =
            fs::read_to_string(&clock).unwrap().split(' ').next().unwrap().parse().unwrap();
        link = link.or_else(|| doorway.guest());
        moments += std::iter::from_fn(|| link.as_ref()?.receive()).count();
        thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(moments > 1, is_connected);
    let output = String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap();
    let figures: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    let figure = |name: &str| figures[name].as_f64().unwrap();
    [nanoseconds / 1000.0 / figure("frames"), figure("monitor_us_mean")]
}

fn main() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    println!(
        "| Main thread, a frame | Alone | Connected | Of which the monitor |\n|---|---|---|---|"
    );
    for scene in ["bench --seconds 15 --speed 20", "bench --seconds 15 --clutter 20000"] {
        // In turn, so that both meet the same noise.
        let pairs =
            [(); 3].map(|()| [false, true].map(|is| measure(&display, &sandbox, scene, is)));
        let median = |run: usize, figure: usize| {
            let mut figures = pairs.map(|pair| pair[run][figure]);
            figures.sort_by(f64::total_cmp);
            figures[1]
        };
        let (alone, connected, monitor) = (median(0, 0), median(1, 0), median(1, 1));
        let share = 100.0 * monitor / connected;
        println!("| {scene} | {alone:.0} µs | {connected:.0} µs | {monitor:.0} µs, {share:.2}% |");
    }
}
