//! Carries out what the Level panel asks for, and what its tool does in the viewport.

mod gesture;
mod ghost;
mod gizmos;
mod hints;
mod pointer;
mod site;
mod step;

use super::{
    camera::{self, Lens},
    scene::{OpenScenes, open_scene},
    tools::{self, Tool, Touch},
};
use crate::{
    level::files,
    panels::{
        Studio,
        level::{Hand, RADII, Wish, questions},
    },
    view::Tone,
};
use fyrox::{
    core::{
        algebra::Vector3,
        math::ray::Ray,
        pool::Handle,
        uuid::{Uuid, uuid},
    },
    gui::{
        menu::{MenuItem, MenuItemMessage},
        message::{KeyCode, UiMessage},
        widget::WidgetMessage,
    },
    scene::{Scene, node::Node},
};
use fyroxed_base::{
    Editor, Message,
    command::CommandGroup,
    menu::create_menu_item,
    scene::{Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};
use gesture::Gesture;
use ghost::Ghost;
use rummage::level::Loader;
use rummage_sim::content::Section;
use std::{collections::VecDeque, f32::consts::FRAC_PI_4};
use step::Step;

/// How far an arrow key moves the view, in metres.
const PAN: f32 = 4.0;

#[derive(Default)]
pub struct LevelTools {
    /// The ground under the pointer.
    pub cursor: Option<Vector3<f32>>,
    /// Where the game that is about to start puts the player.
    pub play_from: Option<Vector3<f32>>,
    input: VecDeque<Input>,
    /// With the scene that it changes.
    gesture: Option<(Handle<Scene>, Gesture)>,
    ghost: Ghost,
    /// In radians: that of the next thing to be placed, and what keys have asked to add to it.
    yaw: f32,
    turn: f32,
    /// The things that are to be a landmark.
    boxed: Option<Scene>,
    /// How many of our own commands the editor has yet to take.
    in_the_post: usize,
    new_level: Handle<MenuItem>,
}

/// A slow frame can hold a drag and the choice of the next tool, so the two wait in one line.
enum Input {
    Touch(Touch, Ray),
    Take(Option<Hand>),
}

impl Tool for LevelTools {
    const ID: Uuid = uuid!("b4a9d1e2-6f37-4c85-9a10-2d7e5c83f6b3");
    const TIP: &str = "Level tool: place, move, brush or build, as the Level panel has chosen.";

    /// A pine.
    fn ink(right: f32, down: f32) -> f32 {
        let crown = ((down + 15.0) * 0.5 - right.abs()).min(9.0 - down);
        crown.max((2.5 - right.abs()).min(15.0 - down.abs()))
    }
}

fn select(node: Handle<Node>) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node)))
}

impl LevelTools {
    pub fn install(editor: &mut Editor) -> Self {
        let (ui, menu) = (editor.engine.user_interfaces.first_mut(), editor.menu.file_menu.menu);
        let new_level =
            create_menu_item("New Level...", Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
        // The message that adds an entry puts it last.
        ui.link_nodes(new_level, *ui[menu].panel, true);
        ui[menu].items_container.insert(0, new_level);
        Self { new_level, ..Self::default() }
    }

    pub fn serve(
        &mut self,
        wish: Wish,
        editor: &mut Editor,
        studio: &mut Studio,
        scenes: &OpenScenes,
    ) {
        let survey = scenes.current_survey(editor, &studio.project);
        studio.level.notice = None;
        match wish {
            Wish::Take(hand) => {
                self.gather_touches(editor);
                self.input.push_back(Input::Take(hand));
            }
            Wish::NewLevel(template, file) => {
                match files::copy_template(
                    &template,
                    &file,
                    &studio.project,
                    &Loader::of(&editor.engine),
                ) {
                    Ok(()) => editor.message_sender.send(Message::LoadScene(file)),
                    Err(problem) => studio.complain("No level was made", &[problem]),
                }
            }
            Wish::SaveLandmark(id) => {
                let Some(mut scene) = self.boxed.take() else { return };
                let folder = studio.store.library.folder_of(Section::Landmarks);
                let changes = files::landmark(&mut scene, &id, &folder, &studio.project);
                let news = format!("Saved. content/landmarks/{id}.toml says where it may stand.");
                studio.level.notice = changes.is_ok().then_some((news, Tone::Good));
                studio.commit(format!("Save landmark {id}"), changes, None);
            }
            Wish::ShowSettings => match survey.map(|it| it.settings).filter(|it| it.is_some()) {
                Some(node) => editor.message_sender.do_command(select(node)),
                None => {
                    studio.level.notice =
                        Some(("No node here has a Level script.".into(), Tone::Bad))
                }
            },
            Wish::PlayersView => {
                let game =
                    open_scene(editor).and_then(|(open, _)| scenes.viewport.game(open.scene));
                let feet = game.map(|game| game.player().position.coordinates().cast());
                camera::look_as_player(editor, feet.unwrap_or_default());
            }
            Wish::Overview => camera::look_at(editor, None, Lens::WIDE),
        }
    }

    /// Another command, an undo or a save must not meet a scene that a drag has half changed.
    pub fn hear(&mut self, message: &Message, editor: &mut Editor, scenes: &mut OpenScenes) {
        use Message::*;
        match message {
            DoCommand(_) if self.in_the_post > 0 => self.in_the_post -= 1,
            DoCommand(_)
            | UndoCurrentSceneCommand
            | RedoCurrentSceneCommand
            | SaveScene { .. }
            | SwitchToBuildMode { .. }
            | SwitchMode
            | SetCurrentScene(_)
            | CloseScene(_)
            | AddScene { .. }
            | NewScene
            | SetInteractionMode(_) => self.cancel(editor, scenes),
            _ => {}
        }
    }

    fn cancel(&mut self, editor: &mut Editor, scenes: &mut OpenScenes) {
        if let Some((scene, mut gesture)) = self.gesture.take() {
            gesture.step.take_back(&mut editor.engine.scenes[scene].graph);
            scenes.is_stale = true;
        }
    }

    /// Most keys count only while the pointer is over the viewport. Returns whether the panel has changed.
    pub fn handle(
        &mut self,
        message: &UiMessage,
        editor: &mut Editor,
        studio: &mut Studio,
        scenes: &mut OpenScenes,
    ) -> bool {
        if message.destination() == self.new_level
            && matches!(message.data(), Some(MenuItemMessage::Click))
        {
            questions::new_level(studio);
            return true;
        }
        let key = match message.data() {
            Some(WidgetMessage::DragOver(_) | WidgetMessage::Drop(_)) => {
                pointer::seat_dragged_asset(editor, studio, scenes);
                return false;
            }
            Some(WidgetMessage::KeyDown(KeyCode::Escape))
                if studio.dialog.is_none() && studio.picker.is_none() =>
            {
                KeyCode::Escape
            }
            Some(&WidgetMessage::KeyDown(key))
                if pointer::has_keys(editor, message, self.gesture.is_some()) =>
            {
                key
            }
            _ => return false,
        };
        match (key, studio.level.held().cloned()) {
            (KeyCode::ArrowLeft, _) => camera::pan(editor, -PAN, 0.0),
            (KeyCode::ArrowRight, _) => camera::pan(editor, PAN, 0.0),
            (KeyCode::ArrowUp, _) => camera::pan(editor, 0.0, PAN),
            (KeyCode::ArrowDown, _) => camera::pan(editor, 0.0, -PAN),
            (KeyCode::F6, _) => self.play(editor),
            (KeyCode::Escape, Some(_)) if self.gesture.is_some() => self.cancel(editor, scenes),
            (KeyCode::Escape, Some(_)) => tools::choose::<Self>(editor, false),
            (KeyCode::KeyQ, Some(_)) => self.turn += FRAC_PI_4,
            (KeyCode::KeyE, Some(_)) => self.turn -= FRAC_PI_4,
            (KeyCode::BracketLeft | KeyCode::BracketRight, Some(Hand::Brush(effect))) => {
                let [radius, _] = studio.level.brushes.size_mut(effect);
                let grown = *radius * if key == KeyCode::BracketLeft { 0.8 } else { 1.25 };
                *radius = ((grown * 10.0).round() / 10.0).clamp(*RADII.start(), *RADII.end());
                return true;
            }
            _ => {}
        }
        false
    }

    fn play(&mut self, editor: &Editor) {
        if self.cursor.is_some() && editor.mode.is_edit() {
            self.play_from = self.cursor;
            editor.message_sender.send(Message::SwitchToBuildMode { play_after_build: true });
        }
    }

    /// Puts a step that has been made on the stack, with the selection that it leaves.
    fn commit(&mut self, editor: &Editor, step: Step, selected: Option<Handle<Node>>) {
        let mut group = CommandGroup::default().with_custom_name(&step.name);
        let is_selected =
            |node: &Handle<Node>| pointer::selected(editor) == node.is_some().then_some(*node);
        selected
            .filter(|node| !is_selected(node))
            .into_iter()
            .for_each(|node| group.push(select(node)));
        if !step.is_empty() {
            group.push(step);
        }
        if !group.is_empty() {
            self.in_the_post += 1;
            editor.message_sender.do_command(group);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.input.is_empty() || self.in_the_post > 0
    }
}
