//! Invites the game that Play starts, and carries moments from it and controls to it.

use crate::panels::chunks::{Chunks, Link, Source};
use fyrox_build_tools::EnvironmentVariable;
use fyroxed_base::{Editor, Mode};
use rummage::monitor::{Doorway, GameLink, Invitation};
use std::time::Instant;

/// A game sends several moments a second.
const SECONDS_TO_SILENCE: u64 = 2;

#[derive(Default)]
pub struct GameFeed {
    doorway: Option<Doorway>,
    /// The link, and when it was last heard from.
    game: Option<(GameLink, Instant)>,
}

impl GameFeed {
    /// Fyrox gives the game the variables of its build profile, so the invitation is there between
    /// the press of Play and the game's start.
    pub fn follow_mode(&mut self, editor: &mut Editor, chunks: &mut Chunks) {
        // An editor with no chunk panel in view has slept through the whole game.
        self.follow(chunks);
        let build = &mut editor.settings.data_mut().build;
        let Some(profile) = build.profiles.get_mut(build.selected_profile) else { return };
        let variables = &mut profile.run_command.environment_variables;
        variables.retain(|variable| !Invitation::is_variable(&variable.name));
        match editor.mode {
            Mode::Build { play_after_build: true, .. } => match Doorway::open() {
                Ok(doorway) => {
                    variables.extend(doorway.invitation.variables().map(|(name, value)| {
                        EnvironmentVariable { name: name.into(), value: value.into() }
                    }));
                    *self = Self { doorway: Some(doorway), game: None };
                    set_link(chunks, Link::Awaited);
                }
                Err(error) => self.hang_up(chunks, format!("no port could be opened: {error}")),
            },
            Mode::Edit if self.doorway.is_some() => {
                self.hang_up(chunks, "the game ended before it called".into())
            }
            Mode::Edit if chunks.link != Link::NotPlayed => {
                self.hang_up(chunks, "the game has ended".into())
            }
            _ => {}
        }
    }

    pub fn follow(&mut self, chunks: &mut Chunks) {
        if let Some(link) = self.doorway.as_ref().and_then(Doorway::guest) {
            *self = Self { doorway: None, game: Some((link, Instant::now())) };
            chunks.greet_game();
        }
        let Some((link, heard)) = &mut self.game else { return };
        chunks.take_controls(Source::Game).for_each(|control| link.send(control));
        while let Some(moment) = link.receive() {
            *heard = Instant::now();
            if let Err(cause) = moment.and_then(|moment| chunks.record(Source::Game, moment)) {
                return self.hang_up(chunks, format!("the game's link ended, as {cause}"));
            }
        }
        let silence = heard.elapsed().as_secs();
        set_link(
            chunks,
            if silence < SECONDS_TO_SILENCE { Link::Live } else { Link::Silent(silence) },
        );
    }

    /// A game must be greeted. After that, its moments can wait until a panel is in view.
    pub fn needs_attention(&self, chunks: &Chunks) -> bool {
        self.doorway.is_some() || (self.game.is_some() && chunks.is_watched)
    }

    fn hang_up(&mut self, chunks: &mut Chunks, cause: String) {
        *self = Self::default();
        set_link(chunks, Link::Ended(cause));
    }
}

fn set_link(chunks: &mut Chunks, link: Link) {
    chunks.has_news |= chunks.link != link;
    chunks.link = link;
}
