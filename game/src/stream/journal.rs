//! The latest things that happened to chunks and pool entries, each with its reason.

use super::{Holder, Kind};
use rummage_sim::world::ChunkPos;
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, fmt, time::Duration};

/// About a minute of a sprint.
const RECORDS_KEPT: usize = 2048;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// How many updates the streamer had made.
    pub frame: u64,
    pub happening: Happening,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    Chunk(ChunkPos, ChunkStep),
    Entry(Kind, Holder, EntryStep),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ChunkStep {
    Queued,
    /// The player or the designer has changed it.
    QueuedAgain,
    Built(BuildTimes),
    Cancelled,
    Unloaded,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildTimes {
    /// In the queue.
    pub waited: Duration,
    /// Of a worker's time.
    pub took: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EntryStep {
    Made(Need),
    Reused(Need),
    TookOver(Need, Holder),
    Starved { cap: usize },
    Released(Release),
}

/// Why a thing asks for an entry, from the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Need {
    InView,
    CastsIntoView,
    InMargin,
    /// It keeps an entry, but takes none.
    Lingering,
}

impl Need {
    pub fn is_on_screen(self) -> bool {
        self <= Self::CastsIntoView
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Release {
    ChunkFar,
    OutOfView,
    /// It was picked up or has changed, or things on screen need its turn.
    NotWanted,
    OverCap,
}

#[derive(Default)]
pub struct Journal {
    pub frame: u64,
    records: VecDeque<Record>,
}

impl Journal {
    /// From the oldest.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.records.iter()
    }

    /// Those after this frame.
    pub fn since(&self, frame: u64) -> impl Iterator<Item = &Record> {
        self.records.range(self.records.partition_point(|record| record.frame <= frame)..)
    }

    pub(super) fn write(&mut self, happening: Happening) {
        if self.records.len() == RECORDS_KEPT {
            self.records.pop_front();
        }
        self.records.push_back(Record { frame: self.frame, happening });
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::InView => "is in view",
            Self::CastsIntoView => "casts a shadow into view",
            Self::InMargin | Self::Lingering => "is near the view",
        })
    }
}

impl fmt::Display for BuildTimes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [waited, took] = [self.waited, self.took].map(|time| time.as_secs_f32() * 1000.0);
        write!(f, "waited {waited:.1} ms, and was built in {took:.1} ms")
    }
}

impl Happening {
    pub fn is_about(&self, holder: Holder) -> bool {
        match self {
            Self::Chunk(at, _) => Holder::Chunk(*at) == holder,
            Self::Entry(_, _, EntryStep::TookOver(_, former)) if *former == holder => true,
            Self::Entry(_, own, _) => *own == holder,
        }
    }
}

impl fmt::Display for Happening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chunk(at, step) => {
                write!(f, "{} ", Holder::Chunk(*at))?;
                match step {
                    ChunkStep::Queued => write!(f, "was queued, since it may soon be seen"),
                    ChunkStep::QueuedAgain => write!(f, "was queued again, since it has changed"),
                    ChunkStep::Built(times) => write!(f, "{times}"),
                    ChunkStep::Cancelled => write!(f, "was cancelled, since it is far"),
                    ChunkStep::Unloaded => write!(f, "was unloaded, since it is far"),
                }
            }
            Self::Entry(kind, holder, step) => {
                write!(f, "{kind} pool ")?;
                match step {
                    EntryStep::Made(need) => {
                        write!(f, "had none idle, and made an entry for {holder}, which {need}")
                    }
                    EntryStep::Reused(need) => {
                        write!(f, "reused an idle entry for {holder}, which {need}")
                    }
                    EntryStep::TookOver(need, former) => write!(
                        f,
                        "is at its cap, and gave the entry of {former}, which is off screen, to {holder}, which {need}"
                    ),
                    EntryStep::Starved { cap } => {
                        write!(f, "is at its cap of {cap} and all are on screen, so {holder} waits")
                    }
                    EntryStep::Released(why) => {
                        let why = match why {
                            Release::ChunkFar => "is far",
                            Release::OutOfView => "has left the view and its margin",
                            Release::NotWanted => "no longer needs one",
                            Release::OverCap => "is off screen, since the cap was lowered",
                        };
                        write!(f, "took back the entry of {holder}, which {why}")
                    }
                }
            }
        }
    }
}
