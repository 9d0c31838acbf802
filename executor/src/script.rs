//! `executor run`: feeds a script to the simulation, with no window.

use crate::args::Script;
use fyrox::engine::executor::Executor;
use rummage::{Project, play::Launch};
use rummage_sim::{
    content::{Content, Problem},
    script::Interpreter,
};
use std::{
    error::Error,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

const NOT_UNDERSTOOD: u8 = 2;
const MAX_LINE_BYTES: u64 = 1 << 16;

pub fn run(project: &Project, launch: &Launch, script: Script) -> Result<ExitCode, Box<dyn Error>> {
    let (file, mut input): (PathBuf, Box<dyn BufRead>) = match script {
        Script::StandardInput => ("standard input".into(), Box::new(io::stdin().lock())),
        Script::File(file) => {
            let opened = File::open(&file)
                .map_err(|error| Problem::in_file(&file, format!("cannot be read: {error}")))?;
            (file, Box::new(BufReader::new(opened)))
        }
    };
    let content = Arc::new(Content::load(project.data())?);
    let mut engine = Executor::new(None);
    project.prepare(&mut engine);
    let mut interpreter = Interpreter::new(launch.start(&engine, content)?.game);

    // Standard output is flushed at the end of each line, wherever it goes.
    let mut output = io::stdout().lock();
    for line in 1.. {
        let mut text = String::new();
        let reply = match input.by_ref().take(MAX_LINE_BYTES).read_line(&mut text) {
            Ok(0) => break,
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                Err(format!("a line must be shorter than {MAX_LINE_BYTES} bytes"))
            }
            Ok(_) => interpreter.run(&text),
            Err(error) => Err(format!("cannot be read: {error}")),
        };
        match reply {
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Ok(None) => {}
            Err(cause) => {
                eprintln!("{}", Problem { file, line, cause });
                return Ok(ExitCode::from(NOT_UNDERSTOOD));
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
