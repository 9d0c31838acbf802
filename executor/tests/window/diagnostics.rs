//! F3, and what the game does about an editor that is absent or misbehaves.

use crate::player::{Player, list};
use rummage::monitor::Invitation;
use rummage_harness::{App, Display, Sandbox, poll};
use std::{
    collections::BTreeSet,
    fs,
    io::Write,
    net::{Ipv4Addr, TcpListener},
};

/// Those of the display and of the sound card are of another family.
fn network_sockets(app: &App) -> usize {
    let process = format!("/proc/{}", app.id());
    let tables = ["tcp", "tcp6", "udp", "udp6"]
        .map(|table| fs::read_to_string(format!("{process}/net/{table}")).unwrap_or_default())
        .concat();
    let inodes = tables.lines().filter_map(|line| line.split_whitespace().nth(9));
    let sockets = BTreeSet::from_iter(inodes.map(|inode| format!("socket:[{inode}]")));
    let open = fs::read_dir(format!("{process}/fd")).unwrap();
    let open = open.filter_map(|entry| fs::read_link(entry.ok()?.path()).ok());
    open.filter(|target| sockets.contains(&*target.to_string_lossy())).count()
}

#[test]
fn f3_shows_the_games_own_numbers_and_a_game_started_alone_has_no_socket() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::after(&display, &sandbox, "teleport 0 0");
    player.0.send(&["key", "F3"]);
    player.0.wait("the headline numbers", |screen| {
        let pools = screen["pools"].as_object().unwrap().values();
        let active: u64 = pools.map(|pool| pool["active"].as_u64().unwrap()).sum();
        let card =
            Vec::from_iter(list(&screen["diagnostics"]).iter().map(|it| it.as_str().unwrap()));
        [format!("Chunks {},", screen["chunks"]), format!("Entries active {active},")]
            .iter()
            .all(|start| card.iter().any(|line| line.starts_with(start)))
    });
    assert_eq!(network_sockets(&player.0), 0);
    player.0.send(&["key", "F3"]);
    player.0.wait("the card gone", |screen| screen["diagnostics"].is_null());
    player.0.quit();
}

#[test]
fn the_game_plays_on_when_its_editor_reads_nothing_and_then_talks_nonsense() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_executor"));
    command.envs(Invitation { address, token: "open".into() }.variables()).args(["--seed", "1"]);
    let mut game = App::start(&display, command, "^Rummage$");
    let (mut editor, _) = listener.accept().unwrap();
    assert!(network_sockets(&game) > 0);

    editor.write_all(b"{\"Try\":[[{\"Cap\":\"Ground\"},31]]}\n{\"Teleport\":[1e300,0]}\n").unwrap();
    game.wait("the trial", |screen| screen["pools"]["ground"]["cap"] == 31);
    editor.write_all(b"\xff\x00 nonsense\n").unwrap();
    game.wait("the file's cap again", |screen| screen["pools"]["ground"]["cap"] == 49);
    poll(|| (network_sockets(&game) == 0).then_some(())).expect("it hangs up");
    game.send(&["key", "Tab"]);
    game.wait("the bag", |screen| !list(&screen["windows"]).is_empty());
    game.quit();
}
