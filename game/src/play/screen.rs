//! Puts the HUD, the windows and the menus on the screen.

use super::{running::Running, ui_draw_calls};
use crate::{
    render::Stage,
    ui::{
        Card, Easel, Ink, Picture, Point, Row,
        gauges::{self, Bearing},
    },
};
use fyrox::{core::algebra::Vector2, engine::GraphicsContext, plugin::PluginContext};
use rummage_sim::world::Position;

/// How far F3's card lies from the window's corner, in UI pixels.
const CARD_INSET: i32 = 4;
const GOAL_WIDTH: i32 = 312;
/// In metres. Nothing nearer needs pointing to, and two signals this near are one.
const IN_PLAIN_SIGHT: f32 = 20.0;

impl Running {
    pub fn show_ui(&mut self, ctx: &mut PluginContext, stage: Option<&Stage>) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let (width, height) = graphics.renderer.get_frame_size();
        let (scale, skin) = (self.camera.ui_scale(), self.skin.clone());
        let screen = Point::new(width as i32, height as i32) / scale;
        self.desk.resize(screen);
        self.menus.screen = screen;
        let easel = &mut Easel { ui: ctx.user_interfaces.first_mut(), skin: &skin, scale };
        let keys = &self.keeping.settings.keys;
        let (veil, pictures) = if self.menus.is_open() {
            self.menus.show(&self.hud, easel, keys)
        } else {
            match self.hides_hud {
                true => self.hud.show(easel, None, Vec::new(), keys),
                false => self.hud.show_play(easel, self.paint_hud(), keys),
            }
            self.hotbar = self.hud.places(easel).remove("Hotbar");
            (Picture::default(), self.paint_windows(screen))
        };
        self.hud.float(easel, veil, pictures);
        if let Some(stage) = stage.filter(|_| self.probe.is_some() && self.has_begun) {
            let screen = self.describe(stage, ui_draw_calls(ctx));
            if self.probe.as_ref() != Some(&screen) {
                println!("{}", self.probe.insert(screen));
            }
        }
    }

    /// By the names that the panels have in `hud.ui`.
    fn paint_hud(&self) -> Vec<(&'static str, Picture)> {
        let (game, skin, keys) = (&self.game, &*self.skin, &self.keeping.settings.keys);
        let hint = match game.nights_to_go() {
            0 => None,
            1 => Some("One more night.".into()),
            nights => Some(format!("{nights} more nights.")),
        };
        let loss = game.graves().next().map(|_| "All that you carried lies where you fell.".into());
        let hints =
            loss.into_iter().chain(hint).chain(game.objective().map(|it| keys.fill(&it.hint)));
        let hint = Some(Vec::from_iter(hints).join(" ")).filter(|it| !it.is_empty());
        let goal = game.goal().lines().map(|line| Row::new(line, Ink::Accent));
        let goal =
            Card::wrapped(skin, goal.chain(hint.map(|it| Row::new(it, Ink::Faint))), GOAL_WIDTH);
        let mut pictures = vec![
            ("Goal", goal.paint(skin)),
            ("News", Card::of_text(skin, &self.news.text(self.clock), Ink::Good).paint(skin)),
            ("Notice", Card::of_text(skin, &self.notice(), Ink::Plain).paint(skin)),
            ("Needs", gauges::needs(skin, &game.readings(), self.clock.fract() < 0.5)),
            ("Clock", gauges::clock(skin, game, &self.bearings())),
            ("Hotbar", gauges::hotbar(skin, game, keys)),
        ];
        // By then they are known, and the settings list them.
        if game.statistics().nights > 0 {
            pictures.push(("Keys", Picture::default()));
        }
        pictures
    }

    pub(super) fn bearings(&self) -> Vec<Bearing> {
        let (game, right) = (&self.game, self.camera.heading(1.0, 0.0));
        let (here, goal) = (game.player().position, game.goal_place());
        let is_apart = |from: Option<Position>, at: &Position| {
            from.is_none_or(|from| from.to(at).xz().norm() > IN_PLAIN_SIGHT)
        };
        let heard = [
            ("Signal", goal),
            ("Home", game.way_to(game.home()).filter(|at| is_apart(Some(here), at))),
            ("Unexplored place", self.unseen.1.filter(|at| is_apart(goal, at))),
        ];
        let heard = heard.into_iter().filter(|_| game.has_bearings());
        let grave = ("Your belongings", game.graves().last().and_then(|at| game.way_to(at)));
        let bearing = |(name, at): (_, Option<Position>)| {
            let way = here.to(&at?).xz();
            Some(Bearing { name, way: Vector2::new(way.dot(&right), right.perp(&way)) })
        };
        heard.chain([grave]).filter_map(bearing).collect()
    }

    /// The hotbar's slot under the pointer, unless a window is over it.
    pub(super) fn slot_pointed_at(&self) -> Option<usize> {
        let pointer = self.in_ui(self.pointer.filter(|_| !self.desk.covers_pointer())?);
        gauges::slot_at(pointer - self.hotbar?.position)
    }

    /// What is said beside the pointer of something that is not the desk's.
    pub(super) fn remark(&self) -> Option<Card> {
        let (game, skin) = (&self.game, &*self.skin);
        match self.slot_pointed_at().filter(|_| self.desk.is_idle()) {
            Some(slot) => Some(match game.in_slot(slot).first() {
                Some(key) => {
                    Card::of_tooltip(skin, game.items().tooltip(*key), Some("Click: use".into()))
                }
                None => Card::of_text(
                    skin,
                    "Point at a thing in your bag and press a number to put it here.",
                    Ink::Faint,
                ),
            }),
            None => Some(Card::wrapped(skin, self.caption(&self.target()?), GOAL_WIDTH)),
        }
    }

    fn paint_windows(&mut self, screen: Point) -> Vec<(Point, Picture)> {
        let mut pictures =
            vec![(Point::zeros(), self.paint_overlay(screen, self.target().as_ref()))];
        pictures.extend(self.desk.paint(&self.game));
        let remark = self.remark().map(|card| self.desk.beside_pointer(card));
        pictures.extend(remark.map(|(corner, card)| (corner, card.paint(&self.skin))));
        if self.map.is_open {
            pictures.extend(self.paint_map(screen));
        }
        let card = self.diagnostics.card(&self.skin).map(|card| card.paint(&self.skin));
        pictures.extend(
            card.map(|card| (Point::new(CARD_INSET, screen.y - card.size.y - CARD_INSET), card)),
        );
        pictures
            .extend(self.console.is_open.then(|| (Point::zeros(), self.console.paint(&self.skin))));
        pictures
    }
}
