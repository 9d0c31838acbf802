//! JSON lines over a socket. Two threads do all the waiting, so that nothing which the peer does,
//! or fails to do, can hold up the owner or fill its memory.

use fyrox::core::parking_lot::Mutex;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread,
};

/// Ten times a moment in which 4,096 things show as models.
const LONGEST_LINE: u64 = 8 << 20;
/// Past this many that the peer has not taken, new messages are dropped.
const MOST_UNSENT: usize = 64;

pub struct Wire<Out, In> {
    socket: TcpStream,
    outbox: SyncSender<Out>,
    inbox: Arc<Mutex<Inbox<In>>>,
}

struct Inbox<In> {
    /// Each with the length of its line. An error is the last.
    messages: VecDeque<(Result<In, String>, u64)>,
    bytes: u64,
}

impl<In> Inbox<In> {
    fn pop(&mut self) -> Option<Result<In, String>> {
        let (message, bytes) = self.messages.pop_front()?;
        self.bytes -= bytes;
        Some(message)
    }
}

impl<Out: Serialize + Send + 'static, In: DeserializeOwned + Send + 'static> Wire<Out, In> {
    /// Past `most_unread` bytes that the owner has not taken, the oldest messages are dropped.
    pub fn over(socket: TcpStream, most_unread: u64) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        let (mut writer, mut reader) = (socket.try_clone()?, BufReader::new(socket.try_clone()?));
        let (outbox, unsent) = mpsc::sync_channel(MOST_UNSENT);
        let inbox = Arc::new(Mutex::new(Inbox { messages: VecDeque::new(), bytes: 0 }));
        let shared = inbox.clone();
        thread::spawn(move || {
            unsent.iter().try_for_each(|message| write_line(&mut writer, &message))
        });
        thread::spawn(move || {
            loop {
                let mut counted = reader.by_ref().take(u64::MAX);
                let message = read_line(&mut counted)
                    .and_then(|read| read.ok_or("it closed the connection".into()));
                let (bytes, is_last) = (u64::MAX - counted.limit(), message.is_err());
                let mut inbox = shared.lock();
                while inbox.bytes + bytes > most_unread && inbox.pop().is_some() {}
                inbox.messages.push_back((message, bytes));
                inbox.bytes += bytes;
                if is_last {
                    break;
                }
            }
        });
        Ok(Self { socket, outbox, inbox })
    }

    pub fn send(&self, message: Out) {
        let _ = self.outbox.try_send(message);
    }

    /// The next message that has come, or why no more will.
    pub fn receive(&self) -> Option<Result<In, String>> {
        self.inbox.lock().pop()
    }
}

impl<Out, In> Drop for Wire<Out, In> {
    /// Wakes both threads, which then end.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

pub fn write_line(writer: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    writer.write_all(&line)
}

/// `None` at the end.
pub fn read_line<T: DeserializeOwned>(reader: &mut impl BufRead) -> Result<Option<T>, String> {
    let mut line = Vec::new();
    match reader.take(LONGEST_LINE).read_until(b'\n', &mut line) {
        Ok(0) => Ok(None),
        Ok(length) if length as u64 == LONGEST_LINE => {
            Err(format!("a line is longer than {} MB", LONGEST_LINE >> 20))
        }
        Ok(_) => serde_json::from_slice(&line)
            .map(Some)
            .map_err(|error| format!("a line is garbled: {:.200}", error.to_string())),
        Err(error) => Err(error.to_string()),
    }
}
