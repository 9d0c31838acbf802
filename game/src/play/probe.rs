//! Describes the screen as JSON, so that a test or a bot can find things with a real pointer and
//! wait for a state instead of a time. It only reads.

use super::{pool_stats, running::Running};
use crate::{
    render::Stage,
    stream::Holder,
    ui::{Card, ContainerView, CraftingView, Heading, Part, Point, View, middle},
};
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Finding a pixel of a buried thing is slow, so it is done for the top of a heap only.
const MOST_LOCATED: usize = 40;

fn texts(card: &Card) -> Vec<&str> {
    card.lines().collect()
}

impl Running {
    /// Every `at` is a window pixel on that thing.
    pub(super) fn describe(&self, stage: &Stage, ui_draw_calls: usize) -> Value {
        let game = &self.game;
        let (mut windows, mut crafting) = (Vec::new(), None);
        for (corner, view) in self.desk.views() {
            match view {
                View::Container(view) => windows.push(self.describe_container(corner, view)),
                View::Crafting(view) => crafting = Some(self.describe_crafting(corner, view)),
            }
        }
        let popup =
            self.desk.popup(game).or_else(|| Some(self.desk.beside_pointer(self.remark()?)));
        let popup = popup.map(|(corner, card)| {
            let rows = card.0.iter().enumerate().map(|(index, row)| {
                json!({ "text": row.text, "at": self.pixel(corner + middle(card.row_area(&self.skin, index))) })
            });
            rows.collect::<Vec<_>>()
        });
        let project = |bounds: &AxisAlignedBoundingBox| {
            self.camera.project(bounds.center()).map(|pixels| pixels.round() as i32)
        };
        let placed = self.standing().map(|(key, container, bounds)| {
            json!({ "name": container.name, "at": project(&bounds), "in_reach": game.check_reach(key).is_ok() })
        });
        let mut lying: Vec<_> = self.lying().filter(|(key, _)| self.still_lies(*key)).collect();
        lying.sort_by_cached_key(|(key, _)| game.distance_to(*key) as u32);
        let ground = lying.into_iter().take(MOST_LOCATED).map(|(key, bounds)| {
            json!({ "item": game.items()[key].def.id, "at": project(&bounds), "as_model": self.modelled.contains(&Holder::Item(key)) })
        });
        let creatures = self.set.fauna.feet().filter_map(|(id, feet)| {
            let creature = game.creatures().iter().find(|it| it.id == id)?;
            Some(json!({ "creature": creature.kind, "mood": creature.mood, "at": project(&crate::scenery::around(feet, 0.0)) }))
        });
        json!({
            "player": game.player().position.coordinates().map(|metres| (metres * 100.0).round() / 100.0),
            "moving": game.player().speed > 0.0,
            "clip": self.set.avatar.puppet.playing(),
            "held": self.set.avatar.held().map(AsRef::<str>::as_ref),
            "roof_lifted": stage.cabins.views.iter().any(|cabin| cabin.is_lifted()),
            "door_open": stage.cabins.views.iter().any(|cabin| cabin.has_open_door()),
            "sounds": self.set.speakers.played,
            "graphics": stage.graphics,
            "goal": game.goal(),
            "notice": self.notice(),
            "news": self.news.text(self.clock),
            "level": game.level().name,
            "day": game.day(),
            "asleep": game.player().is_asleep,
            "needs": game.readings().iter().map(|it| (it.need.key(), json!(it.value.round()))).collect::<Value>(),
            "hotbar": game.hotbar(),
            "bearings": self.bearings().iter().map(|it| (it.name, json!(it.way.map(f32::round)))).collect::<Value>(),
            "placing": self.placing,
            "map": self.map.is_open,
            "creatures": creatures.collect::<Vec<_>>(),
            "placed": placed.collect::<Vec<_>>(),
            "ground": ground.collect::<Vec<_>>(),
            "windows": windows,
            "crafting": crafting,
            "popup": popup,
            "menu": self.describe_menu(),
            "slot": self.keeping.saves.home().map(|(_, name)| name),
            "autosave_ms": self.keeping.held_for.map(|time| time.as_secs_f64() * 1000.0),
            "console": self.console.is_open.then(|| json!(texts(&self.console.shown()))),
            "ui_draw_calls": ui_draw_calls,
            "diagnostics": self.diagnostics.card(&self.skin).map(|card| json!(texts(&card))),
            "chunks": stage.streamer.chunks().len(),
            "pools": pool_stats(stage),
        })
    }

    fn describe_menu(&self) -> Option<Value> {
        let (board, layout) = self.menus.shown(&self.skin)?;
        let (Heading::Logo(heading) | Heading::Bar(heading)) = board.heading;
        let at = |area| self.pixel(layout.corner + middle(area));
        let lines = layout.lines.iter().map(|&(index, area, button)| {
            let line = &board.lines[index];
            json!({
                "text": line.label,
                "details": texts(&Card(line.details.clone())),
                "has_photo": line.photo.as_ref().is_some_and(Option::is_some),
                "at": at(area),
                "delete": button.map(at),
            })
        });
        let text = Card(board.text.clone());
        Some(
            json!({ "heading": heading, "text": texts(&text).join(" "), "lines": lines.collect::<Vec<_>>() }),
        )
    }

    fn pixel(&self, point: Point) -> Point {
        point * self.camera.ui_scale()
    }

    fn describe_container(&self, corner: Point, view: &ContainerView) -> Value {
        let items = view.items.iter().enumerate().map(|(index, item)| {
            let area = item.area;
            let rows = if index + MOST_LOCATED >= view.items.len() { area.h() } else { 0 };
            let mut pixels: Vec<_> = (0..rows)
                .flat_map(|y| (0..area.w()).map(move |x| area.position + Point::new(x, y)))
                .collect();
            pixels.sort_by_key(|at| (at - middle(area)).abs().sum());
            let grip = pixels
                .into_iter()
                .find(|at| view.part_at(&self.skin, *at, &BTreeSet::new()) == Part::Item(item.key));
            let live = &self.game.items()[item.key];
            json!({
                "item": live.def.id,
                "count": live.count,
                "selected": self.desk.selected().contains(&item.key),
                "at": grip.map(|at| self.pixel(corner + at)),
            })
        });
        let buttons = view.buttons.iter().map(|button| {
            (button.action.as_ref(), json!(self.pixel(corner + middle(button.area))))
        });
        json!({
            "item": self.game.items()[view.key].def.id,
            "title": view.title,
            "needs": texts(&view.needs),
            "floor": [self.pixel(corner + view.tray.position), self.pixel(corner + view.tray.right_bottom_corner())],
            "buttons": buttons.collect::<Value>(),
            "items": items.collect::<Vec<_>>(),
        })
    }

    fn describe_crafting(&self, corner: Point, view: &CraftingView) -> Value {
        let lines = view.lines.iter().map(|line| {
            json!({ "recipe": line.recipe, "can_make": line.can_make, "at": self.pixel(corner + middle(line.area)) })
        });
        json!({
            "lines": lines.collect::<Vec<_>>(),
            "detail": texts(&view.detail),
            "button": self.pixel(corner + middle(view.button)),
        })
    }
}
