//! The database files that hold records. A write either happens whole or leaves the file as it was.

use super::{
    checked::Checked,
    draft::Draft,
    record::{Key, Record, Records, Seal, damage},
};
use redb::{
    Builder, Database, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition,
    backends::FileBackend,
};
use std::{
    fs::{self, File},
    io,
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::Arc,
};

/// By the name of each [`Key`].
const RECORDS: TableDefinition<&str, &[u8]> = TableDefinition::new("records");
const SEAL: TableDefinition<(), u64> = TableDefinition::new("seal");
/// redb's usual gigabyte would only hold a second copy of each record.
const CACHE_BYTES: usize = 8 << 20;

const MIXED: &str = "its parts are not all of one save";

pub type Backend = Box<dyn StorageBackend>;

/// The way to the files. Tests put something between, to count accesses or make them fail.
#[derive(Clone)]
pub struct Disk(pub Arc<dyn Fn(Backend) -> Backend + Send + Sync>);

impl Default for Disk {
    fn default() -> Self {
        Self(Arc::new(|file| file))
    }
}

impl Disk {
    /// Opens a file, and never changes it.
    pub(super) fn read(&self, path: &Path) -> io::Result<Reader> {
        let file = Checked::open(self.backend(File::open(path)?))?;
        guarded(|| Ok(Reader(Some(database(Draft::of(file)?)?))))
    }

    /// Changes some records in one transaction, in a file that must have one of the `known` seals.
    /// `None` ends a record.
    pub(super) fn update<'a>(
        &self,
        path: &Path,
        changes: impl Iterator<Item = (&'a Key, Option<&'a Record>)>,
        known: &[Seal],
        seal: Seal,
    ) -> io::Result<()> {
        let file = self.backend(File::options().read(true).write(true).open(path)?);
        guarded(|| {
            let database = database(Checked::open(file)?)?;
            if !known.contains(&seal_in(&database)?) {
                return Err(damage("another save has been put in its place").into());
            }
            commit(&database, changes, seal)
        })
    }

    /// Writes a new file, which takes the place of any at `path` only once `accept` has passed it.
    pub(super) fn replace(
        &self,
        path: &Path,
        records: &Records,
        accept: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let fresh = path.with_extension("new");
        let write = || {
            let file =
                File::options().read(true).write(true).create(true).truncate(true).open(&fresh)?;
            let all = records.iter().map(|(key, record)| (key, Some(record)));
            let file = Checked::empty(self.backend(file));
            guarded(|| commit(&database(file)?, all, Seal::of(records)))?;
            accept(&fresh)?;
            fs::rename(&fresh, path)
        };
        write().inspect_err(|_| drop(fs::remove_file(&fresh)))?;
        // A new name lasts only once its folder is on the disk. Windows has no such call.
        if cfg!(unix) {
            path.ancestors()
                .skip(1)
                .take(2)
                .try_for_each(|folder| File::open(folder)?.sync_all())?;
        }
        Ok(())
    }

    fn backend(&self, file: File) -> Backend {
        self.0(Box::new(FileBackend::new(file)))
    }
}

/// It is `None` only while it is being dropped.
pub(super) struct Reader(Option<Database>);

impl Reader {
    pub fn get(&self, key: Key) -> io::Result<Option<Record>> {
        guarded(|| {
            let table = self.database()?.begin_read()?.open_table(RECORDS)?;
            Ok(table.get(key.name().as_str())?.map(|bytes| Record(bytes.value().into())))
        })
    }

    pub fn all(&self) -> io::Result<Records> {
        guarded(|| {
            let mut records = Records::new();
            for entry in self.database()?.begin_read()?.open_table(RECORDS)?.iter()? {
                let (key, bytes) = entry?;
                let key = serde_json::from_str(key.value()).map_err(damage)?;
                records.insert(key, Record(bytes.value().into()));
            }
            let is_whole = Seal::of(&records) == seal_in(self.database()?)?;
            if is_whole { Ok(records) } else { Err(damage(MIXED).into()) }
        })
    }

    fn database(&self) -> Result<&Database, redb::Error> {
        self.0.as_ref().ok_or(redb::Error::DatabaseClosed)
    }
}

impl Drop for Reader {
    /// Closing reads more of the file.
    fn drop(&mut self) {
        let _ = guarded(|| Ok(self.0.take().map(drop)));
    }
}

fn database(file: impl StorageBackend) -> Result<Database, redb::Error> {
    Ok(Builder::new().set_cache_size(CACHE_BYTES).create_with_backend(file)?)
}

fn seal_in(database: &Database) -> Result<Seal, redb::Error> {
    let table = database.begin_read()?.open_table(SEAL)?;
    Ok(Seal(table.get(())?.ok_or_else(|| damage(MIXED))?.value()))
}

fn commit<'a>(
    database: &Database,
    changes: impl Iterator<Item = (&'a Key, Option<&'a Record>)>,
    seal: Seal,
) -> Result<(), redb::Error> {
    let mut transaction = database.begin_write()?;
    // This also commits in two phases. With one, redb takes damage for a crash, and silently goes
    // back to the save before.
    transaction.set_quick_repair(true);
    let mut table = transaction.open_table(RECORDS)?;
    for (key, record) in changes {
        match record {
            Some(Record(bytes)) => table.insert(key.name().as_str(), &**bytes)?,
            None => table.remove(key.name().as_str())?,
        };
    }
    drop(table);
    transaction.open_table(SEAL)?.insert((), seal.0)?;
    Ok(transaction.commit()?)
}

/// A block from an earlier save passes its checksum, as in a copy that was taken during a write,
/// and can still make redb panic.
fn guarded<T>(work: impl FnOnce() -> Result<T, redb::Error>) -> io::Result<T> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    outcome.map_err(|_| damage(MIXED))?.map_err(explain)
}

fn explain(error: redb::Error) -> io::Error {
    match error {
        redb::Error::Io(error) => error,
        error @ (redb::Error::PreviousIo | redb::Error::TransactionPoisoned) => {
            io::Error::other(error.to_string())
        }
        error => damage(error),
    }
}
