//! How a game finds the editor that started it, and what the two say to each other.
//!
//! The editor listens on a loopback port that the system picks, and puts the address and a random
//! token in the game's environment. The game calls, and says the token first. It never listens, and
//! without an invitation it opens no socket at all.

use super::{Moment, Wire};
use crate::stream::{Limit, Streamer};
use rand::{Rng, distributions::Alphanumeric, rngs::OsRng};
use serde::{Deserialize, Serialize};
use std::{
    env,
    io::{self, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc, Weak,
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
/// Five minutes of them, since an editor with no chunk panel in view sleeps.
const MOST_UNREAD_MOMENTS: usize = 3000;
const MOST_UNREAD_CONTROLS: usize = 64;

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

/// Where the editor waits for one game. Dropping it closes the port.
pub struct Doorway {
    pub invitation: Invitation,
    _listener: Arc<TcpListener>,
    guests: Receiver<GameLink>,
}

impl Doorway {
    pub fn open() -> io::Result<Self> {
        let listener = Arc::new(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?);
        listener.set_nonblocking(true)?;
        let token = OsRng.sample_iter(Alphanumeric).take(TOKEN_LETTERS).map(char::from).collect();
        let invitation = Invitation { address: listener.local_addr()?.to_string(), token };
        let (admitted, guests) = mpsc::channel();
        let (watched, token) = (Arc::downgrade(&listener), invitation.token.clone());
        thread::spawn(move || answer_calls(&watched, &token, &admitted));
        Ok(Self { invitation, _listener: listener, guests })
    }

    /// The game, once it has said the token.
    pub fn guest(&self) -> Option<GameLink> {
        self.guests.try_recv().ok()
    }
}

fn answer_calls(listener: &Weak<TcpListener>, token: &str, admitted: &Sender<GameLink>) {
    while let Some(call) = listener.upgrade().map(|listener| listener.accept()) {
        let Ok((socket, _)) = call else {
            thread::sleep(BETWEEN_LOOKS);
            continue;
        };
        let (token, admitted) = (token.to_owned(), admitted.clone());
        // Each on its own thread, so that a silent stranger does not keep the game waiting.
        let _ = thread::Builder::new()
            .spawn(move || admit(socket, &token).map(|link| admitted.send(link).is_ok()));
    }
}

fn admit(mut socket: TcpStream, token: &str) -> io::Result<GameLink> {
    let mut said = [0; TOKEN_LETTERS];
    socket.set_nonblocking(false)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.read_exact(&mut said)?;
    if said != token.as_bytes() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    socket.set_read_timeout(None)?;
    Wire::over(socket, MOST_UNREAD_MOMENTS)
}
