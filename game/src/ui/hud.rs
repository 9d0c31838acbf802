//! The screen during play: `data/ui/hud.ui`, with the open windows floating over it.

use super::{Card, Ink, Panel, Picture, Point, Skin};
use crate::Project;
use fyrox::{
    core::{futures::executor::block_on, pool::Handle},
    engine::Engine,
};
use fyrox_ui::{UserInterface, widget::WidgetBuilder};
use rummage_sim::content::Problem;
use std::sync::Arc;

const SCENE: &str = "ui/hud.ui";

pub struct Hud {
    /// The panels with these names in the scene. A designer may leave either out.
    goal: Option<Handle<Panel>>,
    notice: Option<Handle<Panel>>,
    /// Every other panel in the scene, each of which shows its own text.
    labels: Vec<Handle<Panel>>,
    /// From the back to the front. They are handed out in order each frame.
    floating: Vec<Handle<Panel>>,
}

impl Hud {
    pub fn load(project: &Project, engine: &Engine) -> Result<(Self, UserInterface), Problem> {
        let path = project.data().join(SCENE);
        let (widgets, types) =
            (engine.widget_constructors.clone(), engine.dyn_type_constructors.clone());
        let loading =
            UserInterface::load_from_file(&path, widgets, types, engine.resource_manager.clone());
        let (ui, _) = block_on(loading).map_err(|error| {
            Problem::in_file(&path, format!("is not a UI scene that can be loaded: {error}"))
        })?;

        let mut hud = Self { goal: None, notice: None, labels: Vec::new(), floating: Vec::new() };
        for panel in Panel::all_in(&ui) {
            match ui[panel].name() {
                "Goal" => hud.goal = Some(panel),
                "Notice" => hud.notice = Some(panel),
                _ => hud.labels.push(panel),
            }
        }
        Ok((hud, ui))
    }

    pub fn show_text(
        &self,
        ui: &mut UserInterface,
        skin: &Arc<Skin>,
        scale: i32,
        goal: &str,
        notice: &str,
    ) {
        for (panel, text, ink) in
            [(self.goal, goal, Ink::Accent), (self.notice, notice, Ink::Plain)]
        {
            if let Some(panel) = panel {
                ui[panel].show(Card::of_text(skin, text, ink).paint(skin), skin, scale as f32);
            }
        }
        for label in &self.labels {
            ui[*label].show_own_text(skin, scale as f32);
        }
    }

    /// Leaves the screen to the menus.
    pub fn hide_text(&self, ui: &mut UserInterface, skin: &Arc<Skin>) {
        for panel in self.goal.iter().chain(&self.notice).chain(&self.labels) {
            ui[*panel].show(Picture::default(), skin, 1.0);
        }
    }

    /// Shows `pictures` over the scene, each with its top left corner at its point.
    pub fn float(
        &mut self,
        ui: &mut UserInterface,
        skin: &Arc<Skin>,
        scale: i32,
        pictures: Vec<(Point, Picture)>,
    ) {
        while self.floating.len() < pictures.len() {
            self.floating.push(Panel::build(WidgetBuilder::new(), "", &mut ui.build_ctx()));
        }
        let padded = pictures.into_iter().chain(std::iter::repeat_with(Default::default));
        for (panel, (at, picture)) in self.floating.iter().zip(padded) {
            let (panel, at) = (&mut ui[*panel], (at * scale).cast());
            if panel.desired_local_position() != at {
                panel.set_desired_local_position(at);
                panel.invalidate_layout();
            }
            panel.show(picture, skin, scale as f32);
        }
    }
}
