//! JSON lines over a socket. Two threads do all the waiting, so that nothing which the peer does,
//! or fails to do, can hold up the owner or fill its memory.

use serde::{Serialize, de::DeserializeOwned};
use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

/// Ten times a moment in which 4,096 things show as models.
const LONGEST_LINE: u64 = 8 << 20;
/// Past this many that the peer has not taken, new messages are dropped.
const MOST_UNSENT: usize = 64;

pub struct Wire<Out, In> {
    socket: TcpStream,
    outbox: SyncSender<Out>,
    /// An error is the last that it holds.
    inbox: Receiver<Result<In, String>>,
}

impl<Out: Serialize + Send + 'static, In: DeserializeOwned + Send + 'static> Wire<Out, In> {
    /// It stops reading while it holds `most_unread` messages.
    pub fn over(socket: TcpStream, most_unread: usize) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        let (mut writer, mut reader) = (socket.try_clone()?, BufReader::new(socket.try_clone()?));
        let (outbox, unsent) = mpsc::sync_channel(MOST_UNSENT);
        let (received, inbox) = mpsc::sync_channel(most_unread);
        thread::spawn(move || {
            unsent.iter().try_for_each(|message| write_line(&mut writer, &message))
        });
        thread::spawn(move || {
            loop {
                let message = read_line(&mut reader);
                let message =
                    message.and_then(|read| read.ok_or("it closed the connection".into()));
                let is_last = message.is_err();
                if received.send(message).is_err() || is_last {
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
        self.inbox.try_recv().ok()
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
