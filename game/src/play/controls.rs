//! Turns keys and the mouse into commands. The engine's own input state is not used, because its
//! pressed and released flags never clear in 1.0.1.

use super::running::Running;
use crate::ui::Outcome;
use fyrox::{
    core::algebra::Vector2,
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use rummage_sim::{Command, Gait};
use std::collections::BTreeSet;

/// How far a touchpad scrolls for one step of zoom.
const SCROLL_PIXELS: f32 = 60.0;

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
}

impl Running {
    pub fn handle(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic,
                ..
            } => {
                if state.is_pressed() {
                    self.held.keys.insert(key);
                    // Keys that were already down when the window gained focus are not commands.
                    if !is_synthetic {
                        self.press_key(key);
                    }
                } else {
                    self.held.keys.remove(&key);
                }
                self.steer();
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pointer = Vector2::new(position.x, position.y).cast::<f32>();
                self.pointer = Some(pointer);
                self.desk.point_at(
                    pointer.map(|pixels| (pixels / self.camera.ui_scale() as f32).floor() as i32),
                );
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
                self.camera.zoom(self.held.scroll as isize);
                self.held.scroll = self.held.scroll.fract();
            }
            WindowEvent::Focused(false) => {
                self.held.keys.clear();
                self.desk.let_go();
                self.steer();
            }
            _ => {}
        }
    }

    fn press_key(&mut self, key: KeyCode) {
        match key {
            KeyCode::KeyQ => self.camera.turn(-1),
            KeyCode::KeyE => self.camera.turn(1),
            KeyCode::Tab | KeyCode::KeyI => self.desk.toggle(&self.game, self.game.player().bag),
            KeyCode::Escape => self.desk.escape(),
            _ => {}
        }
    }

    fn steer(&mut self) {
        use KeyCode::*;
        let axis = |less, more| f32::from(self.held.any(more)) - f32::from(self.held.any(less));
        let heading = self.camera.heading(
            axis([KeyA, ArrowLeft], [KeyD, ArrowRight]),
            axis([KeyS, ArrowDown], [KeyW, ArrowUp]),
        );
        let gait = if self.held.shift() { Gait::Sprint } else { Gait::Walk };
        self.send(&Command::Walk { heading, gait });
    }

    fn click(&mut self, button: MouseButton, state: ElementState) {
        let pointed = self.pointed_at();
        let command = match (button, state) {
            (MouseButton::Left, ElementState::Pressed) => {
                match self.desk.press(&self.game, self.held.shift()) {
                    Outcome::Taken(command) => command,
                    Outcome::Missed => pointed.map(Command::Approach),
                }
            }
            (MouseButton::Left, ElementState::Released) => self.desk.release(&self.game),
            (MouseButton::Right, ElementState::Pressed) => {
                self.desk.ask_menu(&self.game);
                None
            }
            _ => None,
        };
        if let Some(command) = command {
            self.send(&command);
        }
    }
}
