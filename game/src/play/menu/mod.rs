//! The title screen, the pause menu and all that opens from them. Time stands still while one shows.

mod actions;
mod boards;

use super::running::Running;
use crate::ui::{
    Answer, Area, Easel, Heading, Hud, Ink, Layout, Picture, Point, Row, Skin, at_origin,
};
use boards::{Action, Screen};
use fyrox::{event::KeyEvent, keyboard::KeyCode};
use rummage_sim::save::{Control, Keys, SaveError};
use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

/// How much the world is darkened behind a board, of 255.
const VEIL: u8 = 130;
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Menus {
    /// Only the last shows. Going back uncovers the one before.
    stack: Vec<Screen>,
    /// In UI pixels.
    pub screen: Point,
    /// The name and the text of each panel of each menu's scene.
    pub scripts: BTreeMap<&'static str, Vec<(String, String)>>,
    /// The scene that was last shown, and where it put its panels.
    places: (Option<&'static str>, BTreeMap<String, Area>),
    /// The control for which the next key is meant.
    awaited: Option<Control>,
    /// When, where and on which board.
    last_click: Option<(Instant, Point, Heading)>,
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn is_at_title(&self) -> bool {
        self.stack.first().is_some_and(|board| matches!(board.heading, Heading::Logo(_)))
    }

    pub fn shown(&self, skin: &Skin) -> Option<(&Screen, Layout)> {
        let board = self.stack.last()?;
        Some((
            board,
            match (board.scene, &self.places) {
                (None, _) => board.layout(skin, self.screen),
                (own, (shown, places)) if own == *shown => board.layout_from(skin, places),
                _ => Layout::default(),
            },
        ))
    }

    fn push(&mut self, mut board: Screen) {
        match board.scene.and_then(|scene| self.scripts.get(scene)) {
            Some(script) => board.follow(script),
            None => board.scene = None,
        }
        self.stack.push(board);
    }

    /// Puts a board in place of the one that shows, and keeps the player's place in it.
    fn replace(&mut self, mut board: Screen) {
        if let Some(former) = self.stack.pop() {
            (board.focus, board.first_shown, board.field) =
                (former.focus, former.first_shown, former.field);
        }
        self.push(board);
    }

    fn shown_mut(&mut self, skin: &Skin) -> Option<(Layout, &mut Screen)> {
        let (_, layout) = self.shown(skin)?;
        Some((layout, self.stack.last_mut()?))
    }

    /// Notes a click, and says whether it is the second half of one that changed the board. That
    /// would answer a question which the player has not read.
    fn is_stray(&mut self, pointer: Point) -> bool {
        let Some(heading) = self.stack.last().map(|board| board.heading) else { return true };
        self.last_click.replace((Instant::now(), pointer, heading)).is_some_and(|(when, at, on)| {
            on != heading && when.elapsed() < DOUBLE_CLICK && (at - pointer).amax() <= 2
        })
    }

    pub fn point_at(&mut self, skin: &Skin, pointer: Point) {
        if let Some((layout, board)) = self.shown_mut(skin) {
            board.point_at(&layout, pointer);
        }
    }

    pub fn scroll(&mut self, skin: &Skin, by: isize) {
        if let Some((layout, board)) = self.shown_mut(skin) {
            board.scroll(&layout, by);
        }
    }

    /// Fills in the scene of the board that shows. Returns the veil behind it, and the board itself
    /// if it has no scene.
    pub fn show(
        &mut self,
        hud: &Hud,
        easel: &mut Easel,
        keys: &Keys,
    ) -> (Picture, Vec<(Point, Picture)>) {
        let skin = easel.skin;
        let Some((board, layout)) = self.shown(skin) else { return Default::default() };
        let mut veil = Picture::new(self.screen.add_scalar(1));
        if let Heading::Bar(_) = board.heading {
            veil.fill(skin, at_origin(veil.size), skin.colour(Ink::Shadow).with_new_alpha(VEIL));
        }
        let parts = board.scene.map(|scene| board.paint_parts(skin, &layout, &self.scripts[scene]));
        let whole = parts.is_none().then(|| (layout.corner, board.paint(skin, &layout)));
        hud.show(easel, board.scene, parts.unwrap_or_default(), keys);
        self.places = (board.scene, hud.places(easel));
        (veil, whole.into_iter().collect())
    }
}

impl Running {
    pub fn press_in_menu(&mut self, key: &KeyEvent, code: Option<KeyCode>) {
        if let Some(control) = self.menus.awaited.filter(|_| !key.repeat) {
            return self.bind(control, code);
        }
        let shown = self.menus.shown_mut(&self.skin);
        let answer = shown.and_then(|(layout, board)| board.press(&layout, key));
        self.answer(answer);
    }

    pub fn click_in_menu(&mut self, pointer: Point) {
        if self.menus.is_stray(pointer) {
            return;
        }
        self.menus.point_at(&self.skin, pointer);
        let shown = self.menus.shown(&self.skin);
        self.answer(shown.and_then(|(board, layout)| board.click(&layout)));
    }

    fn answer(&mut self, answer: Option<Answer<Action>>) {
        match answer {
            Some(Answer::Back) => self.choose(Action::Back),
            Some(Answer::Chose(action)) => self.choose(action),
            None => {}
        }
    }

    pub fn pause(&mut self) {
        self.let_go_of_everything();
        self.keeping.wants_view = true;
        self.show_pause(None);
    }

    fn show_pause(&mut self, news: Option<String>) {
        let saves = &self.keeping.saves;
        let status = match (news, saves.home()) {
            (Some(news), _) => Row::verdict(news, true),
            (None, Some((_, name))) => {
                Row::new(format!("{}, day {}", boards::short(name), self.game.day()), Ink::Faint)
            }
            (None, None) => Row::new("Not saved yet", Ink::Faint),
        };
        let mut board = boards::pause(status, saves.is_automatic);
        board.focus = self.menus.stack.first().map_or(0, |former| former.focus);
        self.menus.stack.clear();
        self.menus.push(board);
    }

    /// The world behind it must be a fresh one, or leaving it would save it.
    pub fn show_title(&mut self) {
        let (level, entries) = (&self.game.first_level().name, self.keeping.saves.list());
        let usual = self.game.content().survival.as_ref().and_then(|rules| {
            rules
                .difficulties
                .iter()
                .position(|it| it.name.eq_ignore_ascii_case(rules.difficulty.trim()))
        });
        let latest =
            entries.iter().find(|it| it.about.as_ref().is_none_or(|it| it.level == *level));
        self.menus.stack.clear();
        self.menus.push(boards::title(latest, usual.unwrap_or(0)));
    }

    pub fn show_death(&mut self, cause: &str) {
        self.let_go_of_everything();
        self.menus.push(boards::death(
            cause,
            self.game.graves().next().is_some(),
            self.game.is_night(),
        ));
    }

    pub fn show_ending(&mut self) {
        self.let_go_of_everything();
        self.keeping.is_wanted = true;
        self.menus.push(boards::ending(&self.game));
    }

    pub fn show_notice(&mut self, heading: &'static str, text: &str) {
        self.menus.stack.push(boards::notice(heading, text));
    }

    /// A game that has turned out to lack a part of its save must not go on.
    pub fn stop_for(&mut self, fault: &SaveError) {
        let slot = self.keeping.saves.home().map(|(slot, _)| slot.clone());
        self.restart(self.first_seed, None);
        self.show_title();
        slot.inspect(|slot| self.refuse_load(slot, fault));
    }
}
