//! Describes the screen as JSON, so that a test or a bot can find things with a real pointer and
//! wait for a state instead of a time. It only reads.

use super::camera::FollowCamera;
use crate::ui::{Area, Card, Desk, Part, Point, Skin};
use rummage_sim::{Simulation, items::ItemKey};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Probe {
    last: Value,
}

impl Probe {
    /// Prints a line if anything has changed. Every `at` is a window pixel on that thing.
    pub fn report(
        &mut self,
        game: &Simulation,
        desk: &Desk,
        camera: &FollowCamera,
        skin: &Skin,
        pointed: Option<ItemKey>,
        notice: &str,
    ) {
        let pixel = |point: Point| point * camera.ui_scale();
        let middle = |area: Area| area.position + area.size / 2;
        let texts = |card: &Card| card.0.iter().map(|row| row.text.clone()).collect::<Vec<_>>();

        let windows = desk.views(game).map(|(container, corner, view)| {
            let items = view.items.iter().map(|item| {
                let pixels = (0..item.area.h()).flat_map(|y| (0..item.area.w()).map(move |x| item.area.position + Point::new(x, y)));
                let showing = pixels.filter(|at| view.part_at(skin, *at, None) == Some(Part::Item(item.key)));
                let grip = showing.min_by_key(|at| (at - middle(item.area)).abs().sum());
                json!({ "item": game.items()[item.key].kind, "at": grip.map(|at| pixel(corner + at)) })
            });
            json!({
                "item": game.items()[container].kind,
                "title": texts(&view.title)[0],
                "needs": texts(&view.needs),
                "floor": [pixel(corner + view.tray.position), pixel(corner + view.tray.position + view.tray.size)],
                "items": items.collect::<Vec<_>>(),
            })
        });
        let popup = desk.popup(game, pointed).map(|(corner, card)| {
            let rows = card.0.iter().enumerate().map(|(index, row)| json!({ "text": row.text, "at": pixel(corner + middle(card.row_area(skin, index))) }));
            rows.collect::<Vec<_>>()
        });
        let placed = game.placed().map(|(key, container)| {
            let at = camera.project(container.bounds.center()).map(|pixels| pixels.round() as i32);
            json!({ "name": container.name, "at": at, "in_reach": game.check_reach(key).is_ok() })
        });
        let screen = json!({
            "player": game.player().position.coordinates().map(|metres| (metres * 100.0).round() / 100.0),
            "moving": game.player().speed > 0.0,
            "goal": game.goal(),
            "notice": notice,
            "placed": placed.collect::<Vec<_>>(),
            "windows": windows.collect::<Vec<_>>(),
            "popup": popup,
        });
        if screen != self.last {
            println!("{screen}");
            self.last = screen;
        }
    }
}
