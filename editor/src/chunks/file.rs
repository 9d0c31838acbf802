//! A recording on the disk: gzipped JSON lines, with a heading and then one moment to a line.

use super::{
    Eye, Recording,
    recording::{MOST_ROWS, rows_in},
};
use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rummage::monitor::{read_line, write_line};
use rummage_sim::content::Problem;
use serde::{Deserialize, Serialize};
use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

pub const EXTENSION: &str = "chunks";
const VERSION: u32 = 1;
/// Unpacked. The longest recording that the editor keeps is under half of it.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Heading {
    rummage_chunk_recording: u32,
    #[serde(default)]
    eye: Eye,
}

impl Recording {
    pub fn save(&self, file: &Path) -> Result<(), Problem> {
        let write = || -> io::Result<()> {
            let mut packer = GzEncoder::new(AtomicWriteFile::open(file)?, Compression::fast());
            write_line(&mut packer, &Heading { rummage_chunk_recording: VERSION, eye: self.eye })?;
            self.moments.iter().try_for_each(|moment| write_line(&mut packer, moment))?;
            packer.finish()?.commit()
        };
        write().map_err(|error| Problem::in_file(file, format!("cannot be written: {error}")))
    }

    pub fn open(file: &Path) -> Result<Self, Problem> {
        let opened = File::open(file).map_err(|error| format!("cannot be read: {error}"));
        opened
            .and_then(|opened| Self::read(BufReader::new(GzDecoder::new(opened))))
            .map_err(|cause| Problem::in_file(file, cause))
    }

    pub(super) fn read(unpacked: impl BufRead) -> Result<Self, String> {
        let mut lines = unpacked.take(MOST_BYTES);
        let Ok(Some(Heading { rummage_chunk_recording: version, eye })) = read_line(&mut lines)
        else {
            return Err("is not a recording from the Timeline panel".into());
        };
        if version != VERSION {
            return Err(format!(
                "is a recording of version {version}; this editor opens {VERSION}"
            ));
        }
        let (mut recording, mut rows) = (Self::of(eye), 0);
        loop {
            let line = recording.moments.len() + 2;
            let damaged = |cause| format!("is damaged at line {line}: {cause}");
            let moment = read_line(&mut lines);
            rows += moment.iter().flatten().map(rows_in).sum::<usize>();
            if lines.limit() == 0 || rows > MOST_ROWS {
                return Err("is longer than any recording that the editor keeps".into());
            }
            match moment.map_err(damaged)? {
                Some(moment) => recording.push(moment).map_err(damaged)?,
                None if recording.moments.is_empty() => return Err("holds no frames".into()),
                None => return Ok(recording),
            }
        }
    }
}
