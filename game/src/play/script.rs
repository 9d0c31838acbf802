//! Feeds a script to the simulation, and prints its replies.

use rummage_sim::{
    Event, Simulation, content::Problem, items::ItemKey, save::Saves, script::Interpreter,
};
use std::{
    error::Error,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::PathBuf,
};

const MAX_LINE_BYTES: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub enum Script {
    StandardInput,
    File(PathBuf),
}

/// A line that is no command. Unlike a refusal, it ends the script.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct NotUnderstood(Problem);

impl Script {
    /// Returns the containers that it opened.
    pub(super) fn run(
        &self,
        game: &mut Simulation,
        saves: &mut Saves,
        interpreter: &mut Interpreter,
    ) -> Result<Vec<ItemKey>, Box<dyn Error>> {
        let (file, mut input): (PathBuf, Box<dyn BufRead>) = match self {
            Self::StandardInput => ("standard input".into(), Box::new(io::stdin().lock())),
            Self::File(file) => {
                let opened = File::open(file)
                    .map_err(|error| Problem::in_file(file, format!("cannot be read: {error}")))?;
                (file.clone(), Box::new(BufReader::new(opened)))
            }
        };
        // Standard output is flushed at the end of each line, wherever it goes.
        let mut output = io::stdout().lock();
        let mut opened = Vec::new();
        for line in 1.. {
            let mut text = String::new();
            let reply = match input.by_ref().take(MAX_LINE_BYTES).read_line(&mut text) {
                Ok(0) => break,
                Ok(length) if length as u64 == MAX_LINE_BYTES => {
                    Err(format!("a line must be shorter than {MAX_LINE_BYTES} bytes"))
                }
                Ok(_) => interpreter.run(game, saves, &text),
                Err(error) => Err(format!("cannot be read: {error}")),
            };
            match reply {
                Ok(Some(reply)) => writeln!(output, "{reply}")?,
                Ok(None) => {}
                Err(cause) => {
                    return Err(
                        NotUnderstood(Problem { line, ..Problem::in_file(file, cause) }).into()
                    );
                }
            }
            for event in game.take_events() {
                match event {
                    Event::Started => opened.clear(),
                    Event::Opened(container) => opened.push(container),
                    _ => {}
                }
            }
        }
        Ok(opened)
    }
}
