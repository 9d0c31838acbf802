//! `editor bench`: works the Content panel or a brush with the pointer and the keys, and times the editor's
//! updates. Drawing is left out, since it would hide any difference.

use crate::{
    panels::{
        Request,
        level::{Hand, Wish},
    },
    plugin::RummagePlugin,
};
use fyrox::{
    core::algebra::Vector2,
    engine::ApplicationLoopController,
    gui::message::{ButtonState, KeyCode, MouseButton, OsEvent},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use rummage_sim::world::Effect;
use serde_json::{Map, json};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::PathBuf,
    time::Instant,
};

const ROUNDS: usize = 8;
const SOUGHT: &str = "kind 1";
/// The steps on each side of the viewport's middle that a stroke takes, and the pixels of one.
const STEPS: i32 = 4;
const STEP: f32 = 60.0;
const LINES: usize = 10;
/// One takes the input, and the next lays out what came of it.
const UPDATES_AN_INPUT: usize = 2;

#[derive(Clone, Copy)]
enum Input {
    Nothing,
    Type(char),
    Erase,
    /// A named view, or so many lines below it.
    Click(&'static str, usize),
    Enter,
    TakeBrush,
    /// So many steps to the right of the viewport's middle.
    Point(i32),
    Button(ButtonState),
}

pub struct Bench {
    started: Instant,
    /// Each input, with the figure that it counts for.
    waiting: VecDeque<(Input, &'static str)>,
    /// The figure that is being timed, and the updates so far, in milliseconds.
    timing: Option<(&'static str, Vec<f64>)>,
    update_began: Instant,
    input_began: Instant,
    /// Each definition that has been selected, to show that the clicks landed.
    selected: BTreeSet<PathBuf>,
    /// Those that had built no chunk by the end of their own update.
    late_dabs: usize,
    figures: BTreeMap<&'static str, Vec<f64>>,
}

impl Bench {
    pub fn of_brush() -> Self {
        let stroke = |_| {
            let moves = (1 - STEPS..=STEPS).map(|step| (Input::Point(step), "dab_ms"));
            let press = [
                (Input::Point(-STEPS), "hover_ms"),
                (Input::Button(ButtonState::Pressed), "press_ms"),
            ];
            press
                .into_iter()
                .chain(moves)
                .chain([(Input::Button(ButtonState::Released), "release_ms")])
        };
        Self::of([(Input::TakeBrush, "")].into_iter().chain((0..ROUNDS).flat_map(stroke)).collect())
    }

    pub fn of_content() -> Self {
        let mut waiting = VecDeque::new();
        for round in 0..ROUNDS {
            waiting.extend([(Input::Click("search", 0), ""), (Input::Nothing, "idle_ms")]);
            waiting.extend(SOUGHT.chars().map(|letter| (Input::Type(letter), "keystroke_ms")));
            waiting
                .extend((2..2 + LINES).map(|line| (Input::Click("search", line), "selection_ms")));
            let size = char::from(b'1' + round as u8);
            waiting.extend([
                (Input::Click("size", 0), ""),
                (Input::Type(size), ""),
                (Input::Enter, "edit_ms"),
            ]);
            waiting.extend([(Input::Click("search", 0), ""), (Input::Erase, "keystroke_ms")]);
        }
        Self::of(waiting)
    }

    fn of(waiting: VecDeque<(Input, &'static str)>) -> Self {
        let now = Instant::now();
        Self {
            started: now,
            waiting,
            timing: None,
            update_began: now,
            input_began: now,
            selected: BTreeSet::new(),
            late_dabs: 0,
            figures: BTreeMap::new(),
        }
    }

    fn record(&mut self, figure: &'static str, milliseconds: f64) {
        self.figures.entry(figure).or_default().push(milliseconds);
    }

    fn report(&mut self) {
        self.figures.remove("");
        self.record("items_selected", self.selected.len() as f64);
        self.record("late_dabs", self.late_dabs as f64);
        let medians = self.figures.iter_mut().map(|(figure, times)| {
            times.sort_by(f64::total_cmp);
            (figure.to_string(), json!((times[times.len() / 2] * 100.0).round() / 100.0))
        });
        println!("{}", json!(medians.collect::<Map<_, _>>()));
    }
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

fn events(input: Input, editor: &mut Editor) -> Vec<OsEvent> {
    let states = [ButtonState::Pressed, ButtonState::Released];
    let key = |button, text: &str| {
        states.map(|state| OsEvent::KeyboardInput { button, state, text: text.into() }).into()
    };
    match input {
        Input::Nothing => Vec::new(),
        Input::Type(letter) => key(KeyCode::Unknown, &letter.to_string()),
        Input::Erase => key(KeyCode::Backspace, ""),
        Input::Enter => key(KeyCode::Enter, ""),
        Input::TakeBrush => {
            let wish = Wish::Take(Some(Hand::Brush(Effect::Raise)));
            editor.plugins.get_mut::<RummagePlugin>().studio.requests.push(Request::Level(wish));
            Vec::new()
        }
        Input::Point(steps) => {
            let middle =
                editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first()).center();
            vec![OsEvent::CursorMoved { position: middle + Vector2::x() * steps as f32 * STEP }]
        }
        Input::Button(state) => vec![OsEvent::MouseInput { button: MouseButton::Left, state }],
        Input::Click(name, lines) => {
            let widget = editor.plugins.get_mut::<RummagePlugin>().windows.find(name);
            let middle = widget.map(|widget| {
                editor.engine.user_interfaces.first()[widget].screen_bounds().center()
            });
            let position =
                middle.unwrap_or_default() + Vector2::y() * lines as f32 * crate::view::LINE;
            let clicks =
                states.map(|state| OsEvent::MouseInput { button: MouseButton::Left, state });
            [OsEvent::CursorMoved { position }].into_iter().chain(clicks).collect()
        }
    }
}

impl EditorPlugin for Bench {
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        true
    }

    fn on_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let plugin = editor.plugins.get::<RummagePlugin>();
        let is_settled = plugin.is_settled();
        self.selected.extend(plugin.studio.selected().map(PathBuf::from));
        let mut inputs = Vec::new();
        if let Some((figure, times)) =
            self.timing.take_if(|(_, times)| times.len() == UPDATES_AN_INPUT && is_settled)
        {
            self.record(figure, times.iter().sum());
            if figure == "edit_ms" {
                self.record("edit_until_checked_ms", milliseconds(self.input_began));
            }
        }
        if self.timing.is_none() && is_settled {
            if self.figures.is_empty() {
                self.record("start_ms", milliseconds(self.started));
            }
            let Some((input, figure)) = self.waiting.pop_front() else {
                self.report();
                return controller.exit();
            };
            (self.timing, self.input_began) = (Some((figure, Vec::new())), Instant::now());
            inputs = events(input, editor);
        }
        self.update_began = Instant::now();
        for event in inputs {
            editor.engine.user_interfaces.first_mut().process_os_event(&event);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some((figure, times)) =
            self.timing.as_mut().filter(|(_, times)| times.len() < UPDATES_AN_INPUT)
        {
            times.push(milliseconds(self.update_began));
            let is_dab = *figure == "dab_ms" && times.len() == 1;
            self.late_dabs += usize::from(
                is_dab && !editor.plugins.get::<RummagePlugin>().has_built_land(editor),
            );
        }
    }
}
