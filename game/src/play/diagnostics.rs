//! The game's side of the monitor: the card that F3 shows, and the link to the editor. With neither
//! it does nothing.

use crate::{
    monitor::{EditorLink, Invitation, Moment, Monitor, Timing},
    render::Stage,
    ui::{Card, Ink, Row, Skin},
};
use fyrox::core::log::Log;
use rummage_sim::{Command, Simulation};
use std::time::{Duration, Instant};

const CARD_WIDTH: i32 = 280;
const MOST_CAUSES: usize = 3;

#[derive(Default)]
pub struct Diagnostics {
    /// All that it has taken of the main thread's time.
    pub spent: Duration,
    is_shown: bool,
    link: Option<EditorLink>,
    monitor: Monitor,
    latest: Option<Moment>,
    last_frame: Option<Instant>,
}

impl Diagnostics {
    /// A game that cannot reach its editor is played without it.
    pub fn new(invitation: Option<Invitation>) -> Self {
        let complain = |error| Log::warn(format!("The editor cannot be reached: {error}"));
        Self {
            link: invitation.and_then(|it| it.accept().map_err(complain).ok()),
            ..Self::default()
        }
    }

    pub fn toggle(&mut self) {
        (self.is_shown, self.latest, self.monitor.is_due) = (!self.is_shown, None, true);
    }

    /// Does one thing that the editor has asked for, or returns it if it is for the simulation.
    pub fn obey(&mut self, stage: &mut Stage, game: &Simulation) -> Option<Command> {
        let (streamer, control) = (&mut stage.streamer, self.link.as_ref()?.receive()?);
        self.monitor.is_due = true;
        match control.and_then(|control| control.apply(streamer)) {
            Ok(place) => game.level().place(place?).ok().map(Command::Teleport),
            Err(cause) => {
                Log::info(format!("The link to the editor has ended: {cause}"));
                // Nothing would be left to undo them with.
                streamer.limits.end_trials();
                (streamer.is_frozen, self.link) = (false, None);
                None
            }
        }
    }

    /// Call it after each frame's streaming. It fills in the frame's length.
    pub fn observe(&mut self, stage: &Stage, game: &Simulation, timing: Timing) {
        let now = Instant::now();
        let frame = self.last_frame.replace(now).map(|last| now - last);
        let Some(frame) = frame.filter(|_| self.is_shown || self.link.is_some()) else { return };
        if let Some(moment) =
            self.monitor.observe(&stage.streamer, game, Timing { frame, ..timing })
        {
            self.latest = self.is_shown.then(|| moment.clone());
            if let Some(link) = &self.link {
                link.send(moment);
            }
        }
        self.spent += now.elapsed();
    }

    pub fn card(&self, skin: &Skin) -> Option<Card> {
        let moment = self.latest.as_ref()?;
        let causes = moment.gaps.0.iter().take(MOST_CAUSES).map(|(cause, chunks)| {
            Row::new(cause.explain(chunks), if cause.is_intended() { Ink::Faint } else { Ink::Bad })
        });
        let frozen =
            moment.is_frozen.then(|| Row::new("The editor has frozen vision", Ink::Accent));
        let numbers = moment.headline().map(|line| Row::new(line, Ink::Plain));
        Some(Card::wrapped(skin, numbers.into_iter().chain(frozen).chain(causes), CARD_WIDTH))
    }
}
