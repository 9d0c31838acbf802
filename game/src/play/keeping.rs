//! Saves the running game without being asked, and follows the player's settings.

use super::{controls::is_a_key, running::Running};
use crate::render::WorldPass;
use fyrox::{engine::InitializedGraphicsContext, window::Fullscreen};
use rummage_sim::save::{Graphics, News, SaveError, Saves, Settings};
use std::time::{Duration, Instant};

pub struct Keeping {
    pub saves: Saves,
    pub settings: Settings,
    /// From the command line. It is not stored, and lasts until the player picks another.
    pub graphics: Option<Graphics>,
    /// Why the last autosave failed. It shows until one succeeds.
    pub trouble: Option<String>,
    /// Whether a save may soon be asked for, which needs a picture.
    pub wants_view: bool,
    /// Whether a save is due whatever the time, as after sleep.
    pub is_wanted: bool,
    /// How long the last autosave held the main thread, with taking its picture.
    pub held_for: Option<Duration>,
    /// What the window was last told.
    is_fullscreen: bool,
}

impl Keeping {
    pub fn new(saves: Saves) -> Self {
        let settings = Settings::default();
        Self {
            saves,
            settings,
            graphics: None,
            trouble: None,
            wants_view: false,
            is_wanted: false,
            held_for: None,
            is_fullscreen: false,
        }
    }
}

impl Running {
    /// Runs before a frame is drawn, when the last one can be read back without a wait.
    pub fn keep_up(&mut self, graphics: &InitializedGraphicsContext, pass: &WorldPass) {
        let Keeping { saves, settings, wants_view, is_wanted, held_for, is_fullscreen, .. } =
            &mut self.keeping;
        let is_playing = self.has_begun && !self.menus.is_at_title();
        let minutes = if *is_wanted { 0.0 } else { settings.autosave_minutes };
        // A night in bed passes many minutes in a few seconds, and ends with a save.
        let is_due = is_playing
            && (*is_wanted || !self.game.player().is_asleep)
            && saves.is_due(&self.game, minutes);
        *is_wanted &= !is_due;
        let start = Instant::now();
        if self.has_begun && (std::mem::take(wants_view) || is_due) {
            saves.view = pass.glimpse(graphics.renderer.graphics_server());
        }
        if is_due {
            saves.begin_save(&mut self.game, &self.console.interpreter.names);
            *held_for = Some(start.elapsed());
        }
        if std::mem::replace(is_fullscreen, settings.fullscreen) != settings.fullscreen {
            graphics
                .window
                .set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }

        for news in saves.take_news() {
            match news {
                News::Saved => self.keeping.trouble = None,
                News::NotSaved(error) => self.keeping.trouble = Some(format!("Not saved. {error}")),
                News::NoBackup(error) => self.announce(format!("No backup was made. {error}")),
            }
        }
        if let Err(fault) = self.keeping.saves.fault() {
            self.stop_for(&fault);
        }
    }

    /// A key that no keyboard has is left as it was at first.
    pub fn adopt_settings(&mut self, settings: Settings) {
        let unknown = settings.keys.0.iter().find(|(_, key)| !is_a_key(key));
        let trouble = unknown.map(|(control, key)| {
            format!(
                "In settings.toml, `{}` is `{key}`, which is no key. The usual keys apply.",
                control.as_ref()
            )
        });
        self.keeping.settings = settings;
        if let Some(trouble) = trouble {
            self.keeping.settings.keys = Default::default();
            self.show_notice("Settings", &trouble);
        }
    }

    pub fn save_and_end(&mut self) -> Result<(), SaveError> {
        let saves = &mut self.keeping.saves;
        saves
            .put_away(&mut self.game, &self.console.interpreter.names, None)
            .inspect(|()| saves.rest())
    }
}
