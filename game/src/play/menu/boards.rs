//! What each screen of the menus says and offers.

use crate::{
    atlas::pixel_texture,
    ui::{Board, Field, Heading, Ink, Line, Row},
};
use image::DynamicImage;
use rummage_sim::save::{About, Control, Entry, Keys, SaveError, Settings, Slot};
use rummage_sim::{Simulation, Statistics, content::Difficulty};
use strum::IntoEnumIterator;

pub const DEATH: &str = "You died";
const NARROW: i32 = 176;
const WIDE: i32 = 360;

#[derive(Clone)]
pub enum Action {
    Back,
    /// With the difficulty of this index.
    AskForGame(usize),
    NextDifficulty(usize),
    NewGame(usize),
    Rise,
    RiseAtDawn,
    Save,
    AskForName,
    /// Under the name that has been typed.
    SaveCopy,
    Replace(String),
    ShowSlots,
    AskToLoad(Slot),
    Load(Slot),
    Restore(Slot),
    AskToDelete(Slot, String),
    Delete(Slot),
    ShowSettings,
    NextInterval,
    ToggleFullscreen,
    NextGraphics,
    NextVolume,
    NextScale,
    ShowKeys,
    AskForKey(Control),
    ResetKeys,
    Leave(Exit),
    /// The same, after a save has failed.
    Abandon(Exit),
}

#[derive(Clone)]
pub enum Exit {
    Title,
    Desktop,
    Into(Slot),
}

pub type Screen = Board<Action>;

pub fn title(latest: Option<&Entry>, difficulty: usize) -> Screen {
    let resume = latest.map(|entry| {
        let facts = [Some(name(entry)), entry.about.as_ref().map(progress)].into_iter().flatten();
        let trouble = entry.trouble.as_ref().map(|error| Row::verdict(headline(error), false));
        let details = facts.map(|fact| Row::new(fact, Ink::Faint)).chain(trouble).collect();
        Line {
            details,
            ..Line::named("continue", "Continue", "", Action::Load(entry.slot.clone()))
        }
    });
    let rest = [
        Line::named("new_game", "New game", "", Action::AskForGame(difficulty)),
        Line::named("load", "Load", "", Action::ShowSlots),
        Line::named("settings", "Settings", "", Action::ShowSettings),
        Line::named("quit", "Quit", "", Action::Abandon(Exit::Desktop)),
    ];
    staged("title", Heading::Logo("Rummage"), resume.into_iter().chain(rest).collect())
}

fn staged(scene: &'static str, heading: Heading, lines: Vec<Line<Action>>) -> Screen {
    let mut board = Board::new(heading, NARROW, lines);
    board.scene = Some(scene);
    board
}

pub fn new_game(seed: u64, difficulties: &[Difficulty], chosen: usize) -> Screen {
    let difficulty = difficulties.get(chosen).map(|it| Line {
        details: vec![Row::new(&it.about, Ink::Faint)],
        ..Line::named(
            "difficulty",
            "Difficulty: {}",
            &it.name,
            Action::NextDifficulty((chosen + 1) % difficulties.len()),
        )
    });
    let start = Line::named("start", "Start", "", Action::NewGame(chosen));
    let lines = [start].into_iter().chain(difficulty).chain([Line::named(
        "back",
        "Back",
        "",
        Action::Back,
    )]);
    let mut board = staged("new_game", Heading::Bar("New game"), lines.collect());
    board.text = vec![Row::new("Type any seed. The same seed gives the same forest.", Ink::Faint)];
    (board.field, board.width) = (Some(Field::with(&seed.to_string(), true)), NARROW + 24);
    board
}

pub fn death(cause: &str, has_belongings: bool, is_night: bool) -> Screen {
    let rest = if has_belongings {
        "\nAll that you carried lies where you fell, and is on your map."
    } else {
        ""
    };
    // With no coat and no fire, the same night could kill again.
    let at_dawn = is_night.then(|| Line::new("Wake at home at dawn", Action::RiseAtDawn));
    dialog(
        DEATH,
        &format!("{cause}.{rest}"),
        at_dawn.into_iter().chain([Line::new("Wake at home now", Action::Rise)]).collect(),
    )
}

pub fn ending(game: &Simulation) -> Screen {
    let Statistics { nights, metres, repaired, searched, gathered, crafted, built, kills, deaths } =
        game.statistics();
    let story = game.content().story.as_ref().map_or("", |story| &story.ending);
    let difficulty = game.difficulty().map_or(String::new(), |it| format!(", on {}", it.name));
    let text = format!(
        "{story}\n \nSeed {}{difficulty}, in {}\nNights survived: {nights}\nDeaths: {deaths}\n\
         Walked: {:.1} km\nDevices repaired: {}\nContainers searched: {searched}\n\
         Gathered: {gathered}    Crafted: {crafted}    Built: {built}\nCreatures killed: {kills}",
        game.seed(),
        span(game.seconds() as u64),
        metres / 1000.0,
        repaired.len(),
    );
    dialog(
        "Rescued",
        &text,
        vec![
            Line::new("Play on", Action::Back),
            Line::new("Go to the title", Action::Leave(Exit::Title)),
        ],
    )
}

pub fn keys(keys: &Keys) -> Screen {
    let bound = Control::iter()
        .map(|it| Line::new(format!("{}: {}", it.label(), keys.of(it)), Action::AskForKey(it)));
    let rest = [Line::new("Put them all back", Action::ResetKeys), Line::new("Back", Action::Back)];
    Board::new(Heading::Bar("Keys"), NARROW + 24, bound.chain(rest).collect())
}

pub fn key_prompt(control: Control) -> Screen {
    let text =
        format!("Press the key for: {}.\nIf it is in use, the two change places.", control.label());
    dialog("Press a key", &text, vec![Line::new("Cancel", Action::Back)])
}

/// `status` says which slot the game has, or what has just been done.
pub fn pause(status: Row, saves_on_leaving: bool) -> Screen {
    let quit = if saves_on_leaving { "Save and quit" } else { "Quit" };
    let lines = vec![
        Line::named("resume", "Resume", "", Action::Back),
        Line::named("save", "Save", "", Action::Save),
        Line::named("save_a_copy", "Save a copy", "", Action::AskForName),
        Line::named("load", "Load", "", Action::ShowSlots),
        Line::named("settings", "Settings", "", Action::ShowSettings),
        Line::named("to_title", "{} to the title", quit, Action::Leave(Exit::Title)),
        Line::named("quit", "{} the game", quit, Action::Leave(Exit::Desktop)),
    ];
    let mut board = staged("pause", Heading::Bar("Paused"), lines);
    board.text = vec![status];
    board
}

pub fn slots(entries: Vec<Entry>, home: Option<&Slot>) -> Screen {
    let line = |entry: Entry| {
        let (name, Entry { slot, about, thumbnail, trouble }) = (name(&entry), entry);
        let state = match trouble {
            None if Some(&slot) == home => Some(Row::new("You are playing this", Ink::Good)),
            trouble => trouble.map(|error| Row::verdict(headline(&error), false)),
        };
        let facts =
            about.iter().flat_map(|about| [progress(about), format!("Saved {}", age(about))]);
        Line {
            details: facts.map(|fact| Row::new(fact, Ink::Faint)).chain(state).collect(),
            photo: Some(
                thumbnail.map(|image| pixel_texture(DynamicImage::from(image).into_rgba8())),
            ),
            removal: Some(Action::AskToDelete(slot.clone(), name.clone())),
            ..Line::new(name, Action::AskToLoad(slot))
        }
    };
    match entries.is_empty() {
        true => notice("Load", "There are no saves yet."),
        false => Board::new(Heading::Bar("Load"), WIDE, entries.into_iter().map(line).collect()),
    }
}

pub fn naming(suggestion: &str) -> Screen {
    let lines = vec![Line::new("Save", Action::SaveCopy), Line::new("Cancel", Action::Back)];
    let mut board = dialog(
        "Save a copy",
        "Name the copy. It stays as it is until you load it and play on there.",
        lines,
    );
    board.field = Some(Field::with(suggestion, true));
    board
}

pub fn settings(settings: &Settings) -> Screen {
    let fullscreen = if settings.fullscreen { "on" } else { "off" };
    let scale = if settings.ui_scale == 0 {
        "as large as fits".into()
    } else {
        format!("×{}", settings.ui_scale)
    };
    let lines = vec![
        Line::named(
            "autosave",
            "Autosave: every {} min",
            settings.autosave_minutes,
            Action::NextInterval,
        ),
        Line::named("fullscreen", "Full screen: {}", fullscreen, Action::ToggleFullscreen),
        Line::named("graphics", "Graphics: {}", settings.graphics, Action::NextGraphics),
        Line::named("volume", "Volume: {}%", settings.volume, Action::NextVolume),
        Line::named("ui_scale", "UI scale: {}", scale, Action::NextScale),
        Line::named("keys", "Keys", "", Action::ShowKeys),
        Line::named("back", "Back", "", Action::Back),
    ];
    staged("settings", Heading::Bar("Settings"), lines)
}

/// The safe answer comes first, so that a second click or Enter loses nothing.
pub fn question(heading: &'static str, text: &str, yes: &str, action: Action) -> Screen {
    dialog(heading, text, vec![Line::new("Cancel", Action::Back), Line::new(yes, action)])
}

pub fn notice(heading: &'static str, text: &str) -> Screen {
    dialog(heading, text, vec![Line::new("OK", Action::Back)])
}

pub fn damaged(error: &SaveError, slot: &Slot, backup: Option<About>) -> Screen {
    const HEADING: &str = "This save is damaged";
    let Some(backup) = backup else {
        return notice(HEADING, &format!("{error}.\nIt has no usable backup."));
    };
    let text = format!("{error}.\nIts backup was saved {}. {}.", age(&backup), progress(&backup));
    question(HEADING, &text, "Load the backup", Action::Restore(slot.clone()))
}

fn dialog(heading: &'static str, text: &str, lines: Vec<Line<Action>>) -> Screen {
    let mut board = Board::new(Heading::Bar(heading), WIDE, lines);
    board.text = text.lines().map(|line| Row::new(line, Ink::Plain)).collect();
    board
}

fn headline(error: &SaveError) -> String {
    match error {
        SaveError::Damaged { .. } => "Damaged".into(),
        SaveError::Newer { release, .. } => format!("Needs Rummage {release}"),
        SaveError::InUse => "Open in another window".into(),
        _ => "Cannot be read".into(),
    }
}

fn name(entry: &Entry) -> String {
    entry.about.as_ref().map_or("A save with no readable name".into(), |about| short(&about.name))
}

/// A long name without its middle, since such names tend to differ at their ends.
pub fn short(name: &str) -> String {
    const END: usize = 18;
    let letters: Vec<_> = name.trim().chars().collect();
    match letters.len().checked_sub(END).filter(|tail| *tail > END + 3) {
        Some(tail) => [&letters[..END], &['.'; 3], &letters[tail..]].concat().into_iter().collect(),
        None => letters.into_iter().collect(),
    }
}

fn progress(about: &About) -> String {
    format!("Day {}, {} played", about.day, span(about.seconds_played as u64))
}

fn age(about: &About) -> String {
    match about.saved_at.elapsed().unwrap_or_default().as_secs() {
        ..60 => "just now".into(),
        seconds @ ..172_800 => format!("{} ago", span(seconds)),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}

fn span(seconds: u64) -> String {
    match seconds / 60 {
        0 => format!("{seconds} s"),
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
