//! How a game finds the editor that started it, and what the two say to each other.
//!
//! The editor listens on a loopback port that the system picks, and puts the address and a random
//! token in the game's environment. The game calls, and says the token first. It never listens, and
//! without an invitation it opens no socket at all.

use super::{Moment, Wire};
use crate::stream::{Limit, Streamer};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};
use std::{
    env,
    io::{self, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

const ADDRESS: &str = "RUMMAGE_LINK_ADDRESS";
const TOKEN: &str = "RUMMAGE_LINK_TOKEN";
const TOKEN_LETTERS: usize = 32;
/// For a call to be put through, and for a caller to say the token.
const PATIENCE: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// In bytes. An editor with no chunk panel in view sleeps, and this keeps over ten minutes for it.
const MOST_UNREAD_MOMENTS: u64 = 96 << 20;
const MOST_UNREAD_CONTROLS: u64 = 1 << 20;

/// What the panels can do to the streamer that they show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Try(Vec<(Limit, f64)>),
    EndTrials,
    Freeze(bool),
    /// To this x and z.
    Teleport([f64; 2]),
}

impl Control {
    /// A teleport is not the streamer's to make, so its place is handed back.
    pub fn apply<Kept>(self, streamer: &mut Streamer<Kept>) -> Result<Option<[f64; 2]>, String> {
        match self {
            Self::Try(trials) => {
                let mut trials = trials.into_iter();
                trials.try_for_each(|(limit, value)| streamer.limits.try_out(limit, value))?
            }
            Self::EndTrials => streamer.limits.end_trials(),
            Self::Freeze(is_frozen) => streamer.is_frozen = is_frozen,
            Self::Teleport(place) => return Ok(Some(place)),
        }
        Ok(None)
    }
}

/// The game's end of the link, and the editor's.
pub type EditorLink = Wire<Moment, Control>;
pub type GameLink = Wire<Control, Moment>;

#[derive(Clone, Debug)]
pub struct Invitation {
    pub address: String,
    pub token: String,
}

impl Invitation {
    pub fn from_environment() -> Option<Self> {
        Some(Self { address: env::var(ADDRESS).ok()?, token: env::var(TOKEN).ok()? })
    }

    pub fn variables(&self) -> [(&'static str, &str); 2] {
        [(ADDRESS, &self.address), (TOKEN, &self.token)]
    }

    pub fn is_variable(name: &str) -> bool {
        [ADDRESS, TOKEN].contains(&name)
    }

    pub fn accept(&self) -> io::Result<EditorLink> {
        let address = self.address.parse().ok().filter(|it: &SocketAddr| it.ip().is_loopback());
        let address = address.ok_or_else(|| {
            io::Error::other(format!(
                "{ADDRESS} must be a loopback address, such as 127.0.0.1:4000"
            ))
        })?;
        let mut socket = TcpStream::connect_timeout(&address, PATIENCE)?;
        socket.write_all(self.token.as_bytes())?;
        Wire::over(socket, MOST_UNREAD_CONTROLS)
    }
}

/// Where the editor waits for one game. The port closes when that has come, or this is dropped.
pub struct Doorway {
    pub invitation: Invitation,
    is_open: Arc<AtomicBool>,
    guests: Receiver<GameLink>,
}

impl Doorway {
    pub fn open() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let token = Alphanumeric.sample_string(&mut rand::rng(), TOKEN_LETTERS);
        let invitation = Invitation { address: listener.local_addr()?.to_string(), token };
        let (admitted, guests) = mpsc::channel();
        let is_open = Arc::new(AtomicBool::new(true));
        let porter = Porter { token: invitation.token.clone(), is_open: is_open.clone(), admitted };
        thread::spawn(move || porter.answer_calls(&listener));
        Ok(Self { invitation, is_open, guests })
    }

    /// The game, once it has said the token.
    pub fn guest(&self) -> Option<GameLink> {
        self.guests.try_recv().ok()
    }
}

impl Drop for Doorway {
    fn drop(&mut self) {
        self.is_open.store(false, Relaxed);
    }
}

#[derive(Clone)]
struct Porter {
    token: String,
    is_open: Arc<AtomicBool>,
    admitted: Sender<GameLink>,
}

impl Porter {
    fn answer_calls(&self, listener: &TcpListener) {
        while self.is_open.load(Relaxed) {
            let Ok((socket, _)) = listener.accept() else {
                thread::sleep(BETWEEN_LOOKS);
                continue;
            };
            let porter = self.clone();
            // Each on its own thread, so that a silent stranger does not keep the game waiting.
            let _ = thread::Builder::new().spawn(move || porter.admit(socket));
        }
    }

    fn admit(&self, mut socket: TcpStream) -> io::Result<()> {
        let mut said = [0; TOKEN_LETTERS];
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.read_exact(&mut said)?;
        socket.set_read_timeout(None)?;
        if said == self.token.as_bytes() && self.is_open.swap(false, Relaxed) {
            let _ = self.admitted.send(Wire::over(socket, MOST_UNREAD_MOMENTS)?);
        }
        Ok(())
    }
}
