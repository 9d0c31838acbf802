//! Chooses the gizmos that show what is selected, and what the tool in hand would do.

use super::{
    LevelTools,
    gesture::{Gesture, Kind, cabin_near},
    gizmos::{Pen, REFUSED, TOOL},
    pointer::{selected, site},
    site::Site,
};
use crate::{
    level::carpentry::{Piece, loose_ends, on_a_wall},
    panels::{
        Studio,
        level::{Hand, LevelDesk},
    },
    plugin::scene::{OpenScenes, open_scene},
    view::Sketch,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyroxed_base::Editor;
use rummage::level::Survey;
use rummage_sim::world::Effect;

const LINE_PIXELS: f32 = 2.5;

impl LevelTools {
    /// Call it after the scenes are surveyed.
    pub fn draw(&self, editor: &mut Editor, studio: &Studio, scenes: &mut OpenScenes) {
        let (selected, scene) = (selected(editor), open_scene(editor).map(|it| it.0.scene));
        let (held, mut sketch) = (studio.level.held(), Sketch::default());
        if let Some(site) = site(editor, studio, scenes) {
            let mut pen =
                Pen { sketch, land: &site.land, width: LINE_PIXELS * scenes.viewport.pixel_metres };
            let is_a_thing = |it: &Handle<Node>| {
                site.graph.is_valid_handle(*it) && ![site.root, site.survey.landscape].contains(it)
            };
            for node in selected.into_iter().chain(self.ghost.node()).filter(is_a_thing) {
                pen.ranges(site.graph, node);
            }
            held.inspect(|hand| self.draw_hand(&mut pen, &site, hand, &studio.level));
            sketch = pen.sketch;
        }
        scenes.viewport.gizmos = sketch;
        let looks_inside = !matches!(held, None | Some(Hand::Brush(_)));
        let pointer = self.cursor.filter(|_| looks_inside);
        scenes
            .viewport
            .with_stage(scene.unwrap_or_default(), |stage| stage.cabins.pointer = pointer);
    }

    fn draw_hand(&self, pen: &mut Pen, site: &Site, hand: &Hand, desk: &LevelDesk) {
        if *hand == Hand::Move {
            pen.markers(site.graph, site.root);
        }
        for (_, cabin) in site.cabins().filter(|_| *hand == Hand::Build(Piece::Wall)) {
            loose_ends(&cabin.plan).for_each(|end| pen.ring(cabin.place(end, 0.0), 0.5, REFUSED));
        }
        if let Some(ghost) = self.ghost.node() {
            Survey::of(site.graph, ghost).level.cabins.iter().for_each(|cabin| pen.walls(cabin));
        }
        let (gesture, Some(cursor)) = (self.gesture.as_ref().map(|it| &it.1), self.cursor) else {
            return;
        };
        let cabin = cabin_near(site.cabins(), &[cursor]).map(|(_, cabin)| cabin);
        let own = cabin.map(|it| (it, it.pose.inverse_transform_point(&cursor.into()).coords.xz()));
        match (hand, gesture) {
            (Hand::Brush(effect), _) => {
                pen.ring(cursor, desk.brushes.get(*effect).radius, TOOL);
                if !effect.needs_tiles() || *effect == Effect::Trail {
                    pen.kept_clear(cursor);
                }
            }
            (Hand::Landmark, Some(gesture)) => {
                pen.rectangle(gesture.ends, site.facing, TOOL);
                let caught = gesture.boxed(site).into_iter();
                caught.for_each(|thing| pen.ring(site.graph[thing].global_position(), 0.6, TOOL));
            }
            (_, Some(Gesture { kind: Kind::Build(..), refusal: Some(_), ends, .. })) => {
                pen.rectangle(*ends, Default::default(), REFUSED)
            }
            (Hand::Build(Piece::Door | Piece::Window), _) => {
                let place =
                    own.and_then(|(it, own)| Some(it.place(on_a_wall(&it.plan, own)?, 0.0)));
                pen.ring(
                    place.unwrap_or(cursor),
                    0.7,
                    if place.is_some() { TOOL } else { REFUSED },
                );
            }
            (Hand::Build(piece), _) if piece.is_dragged() => {
                let free = cursor.xz().map(f32::round).insert_row(1, cursor.y);
                pen.dot(own.map_or(free, |(it, own)| it.place(own.map(f32::round), 0.0)), TOOL);
            }
            (Hand::Move | Hand::Prefab(_), _) => {}
            _ => pen.ring(cursor, 0.4, TOOL),
        }
    }
}
