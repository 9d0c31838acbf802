//! Turns keys and the mouse into commands. The engine's own input state is not used, because its
//! pressed and released flags never clear in 1.0.1.

use super::running::Running;
use crate::ui::{Click, Console, Point};
use fyrox::{
    core::algebra::Vector2,
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use rummage_sim::{
    Command, Gait,
    content::{State, Verb},
    save::Control,
};
use std::collections::BTreeSet;

/// How far a touchpad scrolls for one step of zoom.
const SCROLL_PIXELS: f32 = 60.0;

/// These keep their one meaning.
pub const RESERVED: [KeyCode; 4] = [KeyCode::Escape, KeyCode::Backquote, KeyCode::F3, KeyCode::F5];

/// As the settings name it.
pub fn key_name(code: KeyCode) -> String {
    shorten(&format!("{code:?}")).into()
}

fn shorten(name: &str) -> &str {
    name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(name)
}

pub fn is_a_key(name: &str) -> bool {
    let name = name.trim();
    let spellings = [name.into(), format!("Key{}", name.to_uppercase()), format!("Digit{name}")];
    spellings.iter().any(|it| it.parse::<fyrox_ui::message::KeyCode>().is_ok())
}

#[derive(Default)]
pub struct Held {
    /// By their place on the keyboard, so that the cluster is the same in every layout.
    keys: BTreeSet<KeyCode>,
    scroll: f32,
}

impl Held {
    fn any(&self, keys: [KeyCode; 2]) -> bool {
        keys.iter().any(|key| self.keys.contains(key))
    }

    fn shift(&self) -> bool {
        self.any([KeyCode::ShiftLeft, KeyCode::ShiftRight])
    }

    fn click(&self) -> Click {
        match self.any([KeyCode::ControlLeft, KeyCode::ControlRight]) {
            true => Click::Control,
            false if self.shift() => Click::Shift,
            false => Click::Plain,
        }
    }
}

impl Running {
    pub fn handle(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                self.key(event, is_synthetic)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pointer = Vector2::new(position.x, position.y).cast::<f32>();
                self.pointer = Some(pointer);
                self.desk.point_at(self.in_ui(pointer));
                self.menus.point_at(&self.skin, self.in_ui(pointer));
            }
            WindowEvent::CursorLeft { .. } => {
                self.pointer = None;
                self.desk.lose_pointer();
            }
            WindowEvent::MouseInput { state, button, .. } => self.click(button, state),
            WindowEvent::MouseWheel { delta, .. } => {
                self.held.scroll += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(moved) => moved.y as f32 / SCROLL_PIXELS,
                };
                let steps = self.held.scroll as isize;
                self.held.scroll = self.held.scroll.fract();
                if self.menus.is_open() {
                    self.menus.scroll(&self.skin, -steps);
                } else if self.console.is_open {
                    self.console.scroll(steps);
                } else if self.map.is_open {
                    self.map.zoom(steps);
                } else if !self.desk.scroll(&self.game, -steps) {
                    self.camera.zoom(steps);
                }
            }
            WindowEvent::Focused(false) => {
                self.held.keys.clear();
                if !self.desk.is_typing() {
                    self.desk.let_go();
                }
                self.steer();
            }
            _ => {}
        }
    }

    pub(super) fn in_ui(&self, pointer: Vector2<f32>) -> Point {
        pointer.map(|pixels| (pixels / self.camera.ui_scale() as f32).floor() as i32)
    }

    /// For when the keys and the pointer stop being the game's.
    pub fn let_go_of_everything(&mut self) {
        self.held.keys.clear();
        self.desk.let_go();
        self.console.is_open = false;
        self.steer();
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let code = match event.physical_key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        // Keys that were already down when the window gained focus are not commands.
        let is_struck = event.state.is_pressed() && !is_synthetic;
        if self.menus.is_open() {
            return if is_struck {
                self.press_in_menu(event, code)
            };
        } else if is_struck && code == Some(KeyCode::Backquote) && !self.desk.is_typing() {
            self.console.is_open ^= !event.repeat;
            self.desk.let_go();
        } else if is_struck && self.console.is_open {
            self.console.press(event, &self.skin, &mut self.game, &mut self.keeping.saves);
            self.keeping.wants_view = true;
            self.react();
        } else if is_struck && self.desk.is_typing() {
            self.desk.type_key(&self.game, event).inspect(|command| self.send(command));
        } else if let Some(code) = code.filter(|_| !event.repeat) {
            match event.state {
                ElementState::Pressed => self.held.keys.insert(code),
                ElementState::Released => self.held.keys.remove(&code),
            };
            if is_struck {
                self.press_key(code);
            }
        }
        self.steer();
    }

    fn press_key(&mut self, key: KeyCode) {
        match (key, self.keeping.settings.keys.control(&key_name(key))) {
            (KeyCode::F3, _) => self.diagnostics.toggle(),
            (KeyCode::F5, _) => self.reloader.iter_mut().for_each(|it| it.is_wanted = true),
            (KeyCode::Escape, _) if self.map.is_open => self.map.toggle(),
            (KeyCode::Escape, _) if self.placing.take().is_some() || self.desk.escape() => {}
            (KeyCode::Escape, _) => self.pause(),
            (_, Some(Control::TurnLeft)) => self.camera.turn(-1),
            (_, Some(Control::TurnRight)) => self.camera.turn(1),
            (_, Some(Control::Bag)) => self.desk.toggle_bag(&self.game),
            (_, Some(list @ (Control::Craft | Control::Build))) => {
                self.placing = None;
                self.desk.toggle_crafting(&self.game, list == Control::Build);
            }
            (_, Some(Control::Map)) => self.map.toggle(),
            (_, Some(Control::PickUp)) => self.pick_up_nearest(),
            (_, Some(Control::Attack)) => self.go_and_do(Command::Attack(None)),
            (_, control) => {
                control.and_then(Control::slot).into_iter().for_each(|slot| self.press_slot(slot))
            }
        }
    }

    /// For a thing that cannot be seen, or is too small to hit on the move.
    fn pick_up_nearest(&mut self) {
        let game = &self.game;
        let lying = game
            .in_reach()
            .map(|thing| thing.key)
            .filter(|key| game.items().is_in(*key, State::OnGround));
        let mut lying: Vec<_> = lying.map(|key| (game.distance_to(key), key)).collect();
        // Of two in one place, the later lies on top.
        lying.sort_by(|a, b| b.0.total_cmp(&a.0));
        let takes = || lying.iter().rev().filter_map(|(_, key)| game.shortcut(*key, Verb::Take));
        match takes().find(|take| game.check(take).is_ok()).or_else(|| takes().next()) {
            Some(take) => self.send(&take),
            None => match self.nearest_harvest() {
                Some(gather) => self.send(&gather),
                None => self.announce("Nothing lies in reach".into()),
            },
        }
    }

    fn nearest_harvest(&self) -> Option<Command> {
        let (game, here) = (&self.game, self.game.player().position);
        let mut props = game.props_around(here, 2.0 * game.content().player.reach);
        props.sort_by_key(|it| (here.to(&it.at).norm() * 100.0) as u32);
        props.into_iter().map(|it| Command::Gather(it.key)).find(|it| game.check(it).is_ok())
    }

    /// Uses what is in a slot of the hotbar, or puts the thing under the pointer there.
    fn press_slot(&mut self, slot: usize) {
        let game = &self.game;
        let command = match self.desk.hovered().map(|key| &game.items()[key].def) {
            Some(def) if def.quick.is_empty() => {
                return self.announce(format!("{} has no quick use", def.name));
            }
            Some(def) => Some(Command::Assign { slot, kind: Some(def.id.clone()) }),
            None => game.in_slot(slot).first().and_then(|key| game.quick(*key)),
        };
        command.inspect(|command| self.send(command));
    }

    pub fn steer(&mut self) {
        let keys = &self.keeping.settings.keys;
        let held =
            Vec::from_iter(self.held.keys.iter().filter_map(|key| keys.control(&key_name(*key))));
        let axis = |less, more| f32::from(held.contains(&more)) - f32::from(held.contains(&less));
        let heading = self
            .camera
            .heading(axis(Control::Left, Control::Right), axis(Control::Down, Control::Up));
        let gait = if held.contains(&Control::Run) { Gait::Sprint } else { Gait::Walk };
        if self.game.player().death.is_none() {
            self.send(&Command::Walk { heading, gait });
        }
    }

    fn click(&mut self, button: MouseButton, state: ElementState) {
        if self.menus.is_open() {
            let pointer =
                self.pointer.filter(|_| button == MouseButton::Left && state.is_pressed());
            return pointer.into_iter().for_each(|pointer| self.click_in_menu(self.in_ui(pointer)));
        }
        let console = Console::size(&self.skin).cast() * self.camera.ui_scale() as f32;
        if self.console.is_open && state.is_pressed() && self.pointer.is_some_and(|at| at < console)
        {
            return;
        }
        // The pointer may have moved since the last frame.
        self.desk.aim_at(self.aim());
        if state.is_pressed()
            && (self.map.is_open || self.desk.is_idle() && self.click_in_world(button))
        {
            return;
        }
        let commands = match (button, state) {
            (MouseButton::Left, ElementState::Pressed) => {
                self.desk.press(&self.game, self.held.click())
            }
            (MouseButton::Left, ElementState::Released) => {
                Vec::from_iter(self.desk.release(&self.game))
            }
            (MouseButton::Right, ElementState::Pressed) => return self.desk.ask_menu(&self.game),
            _ => return,
        };
        match &commands[..] {
            [Command::Craft(Some(id))] if self.game.content().recipes[id].built => {
                self.placing = Some(id.clone());
                self.desk.close_crafting();
            }
            _ => self.send_all(&commands),
        }
    }

    /// Returns whether the click was for the hotbar or the land, and so not for the desk.
    fn click_in_world(&mut self, button: MouseButton) -> bool {
        match (button, self.slot_pointed_at(), self.target()) {
            (MouseButton::Left, Some(slot), _) => self.press_slot(slot),
            (MouseButton::Left, None, Some(target)) => self.go_and_do(target.command),
            (MouseButton::Right, ..) if self.placing.is_some() => match self.piece_in_the_way() {
                Some(piece) => self.go_and_do(Command::TakeDown(piece)),
                None => self.placing = None,
            },
            _ => return false,
        }
        true
    }
}
