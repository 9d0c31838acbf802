//! What each choice in the menus does.

use super::boards::{self, Action, Exit};
use crate::{
    play::{
        controls::{RESERVED, is_a_key, key_name},
        running::Running,
    },
    ui::Heading,
};
use fyrox::keyboard::KeyCode;
use rand::RngExt;
use rummage_sim::{
    Command,
    save::{Control, Graphics, SaveError, Slot, To, Verify},
    world::seeded_rng,
};
use strum::VariantArray;

/// The minutes between autosaves that the menu offers. The file takes others too.
const INTERVALS: [f64; 4] = [1.0, 2.0, 5.0, 10.0];
const VOLUME_STEP: u8 = 20;

impl Running {
    pub(super) fn choose(&mut self, action: Action) {
        let is_first_screen = self.menus.is_at_title() && self.menus.stack.len() == 1;
        let is_dead =
            self.menus.stack.last().is_some_and(|it| it.heading == Heading::Bar(boards::DEATH));
        let content = self.game.content().clone();
        let difficulties = content.survival.as_ref().map_or(&[][..], |rules| &rules.difficulties);
        self.menus.awaited = None;
        let (stack, saves) = (&mut self.menus.stack, &mut self.keeping.saves);
        match action {
            Action::Back if is_first_screen => {}
            Action::Back if !is_dead => drop(stack.pop()),
            Action::Back | Action::Rise => {
                stack.clear();
                self.send(&Command::Rise);
            }
            Action::RiseAtDawn => {
                while self.game.is_night() {
                    self.game.tick();
                }
                self.game.take_events();
                self.choose(Action::Rise);
            }
            Action::AskForGame(chosen) => self.menus.push(boards::new_game(
                rand::random_range(1..1_000_000),
                difficulties,
                chosen,
            )),
            Action::NextDifficulty(chosen) => {
                self.menus.replace(boards::new_game(0, difficulties, chosen))
            }
            Action::NewGame(chosen) => {
                let typed =
                    stack.last().and_then(|board| board.field.as_ref()).map(|field| field.text());
                stack.clear();
                self.restart(
                    seed_of(&typed.unwrap_or_default()),
                    difficulties.get(chosen).map(|it| it.name.clone()),
                );
            }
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
            Action::ShowSettings => self.menus.push(boards::settings(&self.keeping.settings)),
            Action::NextScale => {
                let scale = &mut self.keeping.settings.ui_scale;
                // Down from the largest that fits, and then round again.
                let now = Some(i32::from(*scale)).filter(|it| *it > 0).unwrap_or(i32::MAX);
                *scale = (now.min(self.camera.fitting_ui_scale()) - 1) as u8;
                self.store_settings();
            }
            Action::ShowKeys => stack.push(boards::keys(&self.keeping.settings.keys)),
            Action::AskForKey(control) => {
                stack.push(boards::key_prompt(control));
                self.menus.awaited = Some(control);
            }
            Action::ResetKeys => {
                self.keeping.settings.keys = Default::default();
                self.store(boards::keys(&self.keeping.settings.keys));
            }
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
        self.store(boards::settings(&self.keeping.settings));
    }

    /// A key that keeps its one meaning, such as Esc, only closes the question.
    pub(super) fn bind(&mut self, control: Control, code: Option<KeyCode>) {
        self.choose(Action::Back);
        if let Some(key) =
            code.filter(|code| !RESERVED.contains(code)).map(key_name).filter(|key| is_a_key(key))
        {
            self.keeping.settings.keys.bind(control, key);
            self.store(boards::keys(&self.keeping.settings.keys));
        }
    }

    /// Writes the settings, and shows them as `board` has them.
    fn store(&mut self, board: boards::Screen) {
        self.menus.replace(board);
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
                self.restart(self.first_seed, None);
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

    pub(super) fn restart(&mut self, seed: u64, difficulty: Option<String>) {
        self.console.interpreter.restart(&mut self.game, &mut self.keeping.saves, seed, difficulty);
        self.let_go_of_everything();
    }
}

/// A number is itself, and any other text stands for one.
fn seed_of(typed: &str) -> u64 {
    let words = Vec::from_iter(typed.trim().to_lowercase().chars().map(u64::from));
    typed.trim().parse().unwrap_or_else(|_| seeded_rng(&words).random::<u32>().into())
}
