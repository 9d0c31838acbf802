//! What each choice in the menus does.

use super::boards::{self, Action, Exit};
use crate::play::running::Running;
use rummage_sim::save::{Graphics, SaveError, Slot, To, Verify};
use strum::VariantArray;

/// The minutes between autosaves that the menu offers. The file takes others too.
const INTERVALS: [f64; 4] = [1.0, 2.0, 5.0, 10.0];
const VOLUME_STEP: u8 = 20;

impl Running {
    pub(super) fn choose(&mut self, action: Action) {
        let is_first_screen = self.menus.is_at_title() && self.menus.stack.len() == 1;
        let (stack, saves) = (&mut self.menus.stack, &mut self.keeping.saves);
        match action {
            Action::Back if is_first_screen => {}
            Action::Back => drop(stack.pop()),
            Action::NewGame => stack.clear(),
            Action::Save => self.save_as(None),
            Action::AskForName => {
                let name = saves.home().map_or("Game", |(_, name)| name);
                stack.push(boards::naming(&format!("{name}, day {}", self.game.day())));
            }
            Action::SaveCopy => {
                let typed = stack.last().and_then(|board| board.field.as_ref());
                let name = typed.map(|field| field.text()).unwrap_or_default();
                let is_other = |slot: Slot| slot.exists() && !saves.is_home(&slot);
                if saves.slot(&name).is_ok_and(is_other) {
                    let text = format!("There is already a save called {}.", boards::short(&name));
                    stack.push(boards::question(
                        "Replace it?",
                        &text,
                        "Replace it",
                        Action::Replace(name),
                    ));
                } else {
                    self.save_as(Some(&name));
                }
            }
            Action::Replace(name) => {
                stack.pop();
                self.save_as(Some(&name));
            }
            Action::ShowSlots => self.show_slots(),
            Action::AskToLoad(slot) if saves.is_home(&slot) => {
                let text = "What you have done since this game was last saved will be lost.";
                stack.push(boards::question(
                    "Go back?",
                    text,
                    "Load the last save",
                    Action::Load(slot),
                ));
            }
            Action::AskToLoad(slot) | Action::Load(slot) => self.leave(Exit::Into(slot)),
            Action::Restore(slot) => match saves.restore(&slot) {
                Ok(()) => self.go(Exit::Into(slot)),
                Err(error) => self.show_notice("Not restored", &format!("{error}.")),
            },
            Action::AskToDelete(slot, name) => {
                let own =
                    if saves.is_home(&slot) { " It is the game that you are playing." } else { "" };
                let text = format!("{name} and its backup will be gone for good.{own}");
                stack.push(boards::question(
                    "Delete it?",
                    &text,
                    "Delete it",
                    Action::Delete(slot),
                ));
            }
            Action::Delete(slot) => self.delete(&slot),
            Action::ShowSettings => stack.push(boards::settings(&self.keeping.settings)),
            Action::NextInterval => {
                let minutes = &mut self.keeping.settings.autosave_minutes;
                *minutes =
                    INTERVALS.into_iter().find(|next| next > minutes).unwrap_or(INTERVALS[0]);
                self.store_settings();
            }
            Action::NextGraphics => {
                self.keeping.graphics = None;
                let graphics = &mut self.keeping.settings.graphics;
                *graphics = Graphics::VARIANTS[(*graphics as usize + 1) % Graphics::VARIANTS.len()];
                self.store_settings();
            }
            Action::NextVolume => {
                let volume = &mut self.keeping.settings.volume;
                *volume =
                    if *volume == 100 { 0 } else { (*volume / VOLUME_STEP + 1) * VOLUME_STEP };
                self.store_settings();
            }
            Action::ToggleFullscreen => {
                self.keeping.settings.fullscreen ^= true;
                self.store_settings();
            }
            Action::Leave(exit) => self.leave(exit),
            Action::Abandon(exit) => self.go(exit),
        }
    }

    fn save_as(&mut self, name: Option<&str>) {
        let saves = &mut self.keeping.saves;
        match saves.save(
            &mut self.game,
            &self.console.interpreter.names,
            name.map_or(To::Own, To::Copy),
        ) {
            Ok(()) => {
                let name = name.or(saves.home().map(|(_, name)| name)).unwrap_or_default();
                let news = format!("Saved as {}", boards::short(name));
                self.show_pause(Some(news));
            }
            Err(error) => {
                if name.is_none() {
                    self.show_pause(None);
                }
                self.show_notice("Not saved", &format!("{error}."));
            }
        }
    }

    fn show_slots(&mut self) {
        let saves = &mut self.keeping.saves;
        let entries = saves.list();
        self.menus.stack.push(boards::slots(entries, saves.home().map(|(slot, _)| slot)));
    }

    fn delete(&mut self, slot: &Slot) {
        let saves = &mut self.keeping.saves;
        let (is_own, outcome) = (saves.is_home(slot), saves.delete(slot));
        match is_own && outcome.is_ok() || self.menus.is_at_title() {
            true => self.go(Exit::Title),
            false => self.show_pause(None),
        }
        self.show_slots();
        if let Err(error) = outcome {
            self.show_notice("Not deleted", &format!("{error}."));
        }
    }

    fn store_settings(&mut self) {
        let mut board = boards::settings(&self.keeping.settings);
        board.focus = self.menus.stack.pop().map_or(0, |former| former.focus);
        self.menus.stack.push(board);
        if let Err(error) = self.keeping.settings.store(self.keeping.saves.folder()) {
            self.show_notice("Not kept", &format!("{error}."));
        }
    }

    /// Saves the game first, and asks what to do if that fails.
    fn leave(&mut self, exit: Exit) {
        let next = if let Exit::Into(slot) = &exit { Some(slot) } else { None };
        match self.keeping.saves.put_away(&mut self.game, &self.console.interpreter.names, next) {
            Ok(()) => self.go(exit),
            Err(error) => {
                let (text, action) = (format!("{error}."), Action::Abandon(exit));
                self.menus.stack.push(boards::question(
                    "Not saved",
                    &text,
                    "Leave without saving",
                    action,
                ));
            }
        }
    }

    fn go(&mut self, exit: Exit) {
        match exit {
            Exit::Desktop => self.has_quit = true,
            Exit::Title => {
                self.restart();
                self.show_title();
            }
            Exit::Into(slot) => {
                match self.keeping.saves.load(&slot, &self.game, Verify::WhatIsNear) {
                    Ok(loaded) => {
                        (self.game, self.console.interpreter.names) = loaded;
                        self.menus.stack.clear();
                        self.react();
                    }
                    Err(error) => self.refuse_load(&slot, &error),
                }
            }
        }
    }

    pub(super) fn refuse_load(&mut self, slot: &Slot, error: &SaveError) {
        self.menus.stack.push(match error {
            SaveError::Damaged { .. } => {
                boards::damaged(error, slot, self.keeping.saves.backup_of(slot))
            }
            _ => boards::notice("Not loaded", &format!("{error}.")),
        });
    }

    pub(super) fn restart(&mut self) {
        self.console.interpreter.restart(&mut self.game, &mut self.keeping.saves, self.first_seed);
        self.let_go_of_everything();
    }
}
