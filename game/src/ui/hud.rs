//! The screen during play: `data/ui/hud.ui`, with the menus and the open windows over it.

use super::{Area, Card, Ink, Panel, Picture, Point, Skin};
use crate::Project;
use fyrox::{
    core::{futures::executor::block_on, pool::Handle},
    engine::Engine,
};
use fyrox_ui::{UiNode, UserInterface, widget::WidgetBuilder};
use rummage_sim::{content::Problem, save::Keys};
use std::{collections::BTreeMap, sync::Arc};

/// Each is `ui/NAME.ui`. A menu that has no such file is shown as a plain list.
pub const MENUS: [&str; 4] = ["title", "new_game", "pause", "settings"];
const HUD: &str = "hud";

/// The panels of each scene, in the order in which it has them, by its name.
pub struct Hud {
    scenes: BTreeMap<&'static str, Vec<Handle<Panel>>>,
    /// It darkens the world behind a menu.
    veil: Handle<Panel>,
    /// From the back to the front. They are handed out in order each frame.
    floating: Vec<Handle<Panel>>,
}

/// What the panels are painted with in one frame.
pub struct Easel<'a> {
    pub ui: &'a mut UserInterface,
    pub skin: &'a Arc<Skin>,
    pub scale: i32,
}

fn load(project: &Project, engine: &Engine, name: &str) -> Result<UserInterface, Problem> {
    let path = project.data().join(format!("ui/{name}.ui"));
    let (widgets, types) =
        (engine.widget_constructors.clone(), engine.dyn_type_constructors.clone());
    let loading =
        UserInterface::load_from_file(&path, widgets, types, engine.resource_manager.clone());
    let unusable =
        |error| Problem::in_file(&path, format!("is not a UI scene that can be loaded: {error}"));
    block_on(loading).map(|(ui, _)| ui).map_err(unusable)
}

fn panels_below(ui: &UserInterface, root: Handle<UiNode>) -> Vec<Handle<Panel>> {
    let own = ui[root].cast::<Panel>().map(|_| root.to_variant());
    own.into_iter()
        .chain(ui[root].children().iter().flat_map(|child| panels_below(ui, *child)))
        .collect()
}

impl Hud {
    pub fn load(project: &Project, engine: &Engine) -> Result<(Self, UserInterface), Problem> {
        let mut ui = load(project, engine, HUD)?;
        let mut scenes = BTreeMap::from([(HUD, panels_below(&ui, ui.root()))]);
        let veil = Panel::build(WidgetBuilder::new(), "", &mut ui.build_ctx());
        for name in
            MENUS.into_iter().filter(|name| project.data().join(format!("ui/{name}.ui")).exists())
        {
            let menu = load(project, engine, name)?;
            for child in menu[menu.root()].children() {
                let (copy, _) = menu.copy_node_to(*child, &mut ui, &mut |_, _, _| {});
                scenes.entry(name).or_default().extend(panels_below(&ui, copy));
            }
        }
        Ok((Self { scenes, veil, floating: Vec::new() }, ui))
    }

    /// The name and the text of each panel of each menu.
    pub fn scripts(&self, ui: &UserInterface) -> BTreeMap<&'static str, Vec<(String, String)>> {
        let script =
            |panel: &Handle<Panel>| (ui[*panel].name().to_owned(), (*ui[*panel].text).clone());
        self.scenes
            .iter()
            .map(|(name, panels)| (*name, panels.iter().map(script).collect()))
            .collect()
    }

    /// Shows one scene, or with `None` nothing. A panel gets the picture that has its name, or else
    /// its own text.
    pub fn show(
        &self,
        easel: &mut Easel,
        scene: Option<&str>,
        mut pictures: Vec<(&str, Picture)>,
        keys: &Keys,
    ) {
        let Easel { ui, skin, scale } = easel;
        for (name, panel) in
            self.scenes.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)))
        {
            let panel = &mut ui[*panel];
            let picture = match pictures.iter().position(|(own, _)| *own == panel.name()) {
                _ if scene != Some(name) => Picture::default(),
                Some(index) => pictures.swap_remove(index).1,
                None => Card::of_text(skin, &keys.fill(&panel.text), Ink::Faint).paint(skin),
            };
            panel.show(picture, skin, *scale as f32);
        }
    }

    pub fn show_play(&self, easel: &mut Easel, pictures: Vec<(&str, Picture)>, keys: &Keys) {
        self.show(easel, Some(HUD), pictures, keys);
    }

    /// Where each panel that shows anything has been laid out, in UI pixels.
    pub fn places(&self, Easel { ui, scale, .. }: &mut Easel) -> BTreeMap<String, Area> {
        ui.update_layout(ui.screen_size());
        let place = |panel: &Panel| {
            let corner = panel.screen_position().map(|pixels| pixels.round() as i32) / *scale;
            Some((panel.name().to_owned(), Area { position: corner, size: panel.shown_size()? }))
        };
        self.scenes.values().flatten().filter_map(|panel| place(&ui[*panel])).collect()
    }

    /// Shows `pictures` over the scenes, each with its top left corner at its point.
    pub fn float(&mut self, easel: &mut Easel, veil: Picture, pictures: Vec<(Point, Picture)>) {
        let Easel { ui, skin, scale } = easel;
        ui[self.veil].show(veil, skin, *scale as f32);
        while self.floating.len() < pictures.len() {
            self.floating.push(Panel::build(WidgetBuilder::new(), "", &mut ui.build_ctx()));
        }
        let padded = pictures.into_iter().chain(std::iter::repeat_with(Default::default));
        for (panel, (at, picture)) in self.floating.iter().zip(padded) {
            let (panel, at) = (&mut ui[*panel], (at * *scale).cast());
            if panel.desired_local_position() != at {
                panel.set_desired_local_position(at);
                panel.invalidate_layout();
            }
            panel.show(picture, skin, *scale as f32);
        }
    }
}
