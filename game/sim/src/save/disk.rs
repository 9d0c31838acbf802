//! The database files that hold records. A write either happens whole or leaves the file as it was.

use super::{
    checked::Checked,
    draft::Draft,
    record::{Key, Record, Records, damage},
};
use redb::{
    Builder, Database, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition,
    backends::FileBackend,
};
use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::Arc,
};

/// From a [`Key`] as JSON to its record.
const RECORDS: TableDefinition<&str, &[u8]> = TableDefinition::new("records");
/// redb's usual gigabyte would only hold a second copy of each record.
const CACHE_BYTES: usize = 8 << 20;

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
        let file = Checked::open(self.backend(File::open(path)?)?)?;
        database(Draft::of(file)?).map(Reader)
    }

    /// Changes some records of a file in one transaction. `None` ends one.
    pub(super) fn update<'a>(
        &self,
        path: &Path,
        changes: impl Iterator<Item = (&'a Key, Option<&'a Record>)>,
    ) -> io::Result<()> {
        let file = self.backend(File::options().read(true).write(true).open(path)?)?;
        commit(&database(Checked::open(file)?)?, changes).map_err(explain)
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
            commit(&database(Checked::empty(self.backend(file)?))?, all).map_err(explain)?;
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

    fn backend(&self, file: File) -> io::Result<Backend> {
        Ok(self.0(Box::new(FileBackend::new(file).map_err(explain)?)))
    }
}

pub(super) struct Reader(Database);

impl Reader {
    pub fn get(&self, key: Key) -> io::Result<Option<Record>> {
        let table = self.0.begin_read().map_err(explain)?.open_table(RECORDS).map_err(explain)?;
        let found = table.get(name(&key).as_str()).map_err(explain)?;
        Ok(found.map(|bytes| Record(bytes.value().into())))
    }

    pub fn all(&self) -> io::Result<Records> {
        let table = self.0.begin_read().map_err(explain)?.open_table(RECORDS).map_err(explain)?;
        let read = table.iter().map_err(explain)?.map(|entry| {
            let (key, bytes) = entry.map_err(explain)?;
            Ok((serde_json::from_str(key.value()).map_err(damage)?, Record(bytes.value().into())))
        });
        read.collect()
    }
}

fn name(key: &Key) -> String {
    serde_json::to_string(key).expect("a key is plain data")
}

fn database(file: impl StorageBackend) -> io::Result<Database> {
    Builder::new().set_cache_size(CACHE_BYTES).create_with_backend(file).map_err(explain)
}

fn commit<'a>(
    database: &Database,
    changes: impl Iterator<Item = (&'a Key, Option<&'a Record>)>,
) -> Result<(), redb::Error> {
    let mut transaction = database.begin_write()?;
    // This also commits in two phases. With one, redb takes damage for a crash, and silently goes
    // back to the save before.
    transaction.set_quick_repair(true);
    let mut table = transaction.open_table(RECORDS)?;
    for (key, record) in changes {
        match record {
            Some(Record(bytes)) => table.insert(name(key).as_str(), &**bytes)?,
            None => table.remove(name(key).as_str())?,
        };
    }
    drop(table);
    Ok(transaction.commit()?)
}

fn explain(error: impl Into<redb::Error>) -> io::Error {
    match error.into() {
        redb::Error::Io(error) => error,
        error @ (redb::Error::Corrupted(_) | redb::Error::TableDoesNotExist(_)) => damage(error),
        error => io::Error::other(error.to_string()),
    }
}
