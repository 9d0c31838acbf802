//! Sends the engine's log to standard error, which leaves standard output for results.

use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

/// Runs a program with the log forwarded. An error that ends it is printed as it stands.
pub fn run_logged(program: impl FnOnce() -> Result<ExitCode, Box<dyn Error>>) -> ExitCode {
    let logging = Logging::start();
    let ending = program();
    drop(logging);
    ending.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

/// Forwards warnings and errors for as long as it lives, and the last of them when it is dropped.
struct Logging {
    sender: Sender<LogMessage>,
    writer: Option<JoinHandle<()>>,
}

impl Logging {
    fn start() -> Self {
        let (sender, receiver) = mpsc::channel();
        Log::enable_writing_to_stdout(false);
        Log::add_listener(sender.clone());
        let writer = thread::spawn(move || {
            for LogMessage { kind, content, .. } in
                receiver.iter().take_while(|message| !message.content.is_empty())
            {
                let line = match kind {
                    MessageKind::Information => continue,
                    // The engine calls this an error, but the game is meant to run without one.
                    _ if content.starts_with("Unable to initialize audio output device") => {
                        "There is no sound device, so Rummage runs silently.\n".into()
                    }
                    MessageKind::Warning => format!("[WARNING] {content}"),
                    MessageKind::Error => format!("[ERROR] {content}"),
                };
                // The editor closes this pipe when Play stops, and there is nobody left to tell.
                let _ = io::stderr().write_all(line.as_bytes());
            }
        });
        Self { sender, writer: Some(writer) }
    }
}

impl Drop for Logging {
    fn drop(&mut self) {
        let last = LogMessage {
            kind: MessageKind::Information,
            content: String::new(),
            time: Duration::ZERO,
        };
        if let (Ok(()), Some(writer)) = (self.sender.send(last), self.writer.take()) {
            let _ = writer.join();
        }
    }
}
