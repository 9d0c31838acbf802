//! Saved games: that they are exact, that no failure loses one, and that they outlive their content.

mod changed_content;
mod changed_land;
mod failures;
mod replay;
mod slots;

use crate::{CONTENT, land::wilds, script::Game};
use rummage_sim::{content::Content, save::Saves, world::LevelData};
use std::{fs, path::PathBuf, sync::Arc};
use tempfile::TempDir;

/// A folder for saves. Each game that is started on it is like another run of the program.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::with_prefix("mis partidas ñ ").unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("saves")
    }

    #[track_caller]
    fn play(&self, script: &str) -> Game {
        self.play_on(CONTENT.clone(), wilds(1), script)
    }

    #[track_caller]
    fn play_on(&self, content: Arc<Content>, level: LevelData, script: &str) -> Game {
        let mut game = Game::in_level(content, level, "");
        game.saves = Saves::in_folder(self.path());
        game.run(script);
        game
    }

    fn world(&self, name: &str) -> PathBuf {
        Saves::in_folder(self.path()).slot(name).unwrap().world()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.world(name)).unwrap()
    }

    /// Where each block of a world begins that has ever been written. A small file is mostly holes.
    fn used_blocks(&self, name: &str) -> Vec<usize> {
        let bytes = self.bytes(name);
        let used = bytes.chunks(BLOCK).enumerate().filter(|(_, block)| block[..8] != [0; 8]);
        used.map(|(index, _)| index * BLOCK).collect()
    }
}

/// With its checksum.
const BLOCK: usize = 4112;

/// A game with something on every kind of page, near and far.
const LIVED_IN: &str = "spawn backpack as pack in player;spawn tin as tin in pack name=Bits;\
    spawn battery as cell in tin charge=41.5;teleport 300 -200;spawn crate as cache;\
    spawn stick as sticks in cache count=3;teleport -150 40;spawn knife as knife;teleport 0 0;\
    fell -12 12;place log_wall -3 -3 90;wait 1";
