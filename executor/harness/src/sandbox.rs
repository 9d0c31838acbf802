//! A private copy of the data folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;
use walkdir::WalkDir;

pub fn shipped_data() -> PathBuf {
    // Read when the test runs, since one build can serve clones in different places.
    let package =
        PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests"));
    package
        .ancestors()
        .map(|folder| folder.join("data"))
        .find(|data| data.is_dir())
        .expect("the workspace has a data folder")
}

/// Its path has a space and an accent, as users' paths do.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn copy_of_shipped_data() -> Self {
        let sandbox = Self(TempDir::with_prefix("mi cabaña ").unwrap());
        let shipped = shipped_data();
        for entry in WalkDir::new(&shipped) {
            let from = entry.unwrap().into_path();
            let to = sandbox.data().join(from.strip_prefix(&shipped).unwrap());
            if from.is_dir() { fs::create_dir(to) } else { fs::copy(from, to).map(drop) }.unwrap();
        }
        sandbox
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn data(&self) -> PathBuf {
        self.root().join("data")
    }

    /// Where the game saves when it is not told otherwise.
    pub fn saves(&self) -> PathBuf {
        self.root().join("share/rummage/saves")
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::write(self.data().join(path), text).unwrap();
    }

    /// Replaces the first `old` in a data file, which must have one.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.data().join(path)).unwrap();
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn set_read_only(&self, path: &str, is_read_only: bool) {
        let path = self.data().join(path);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(path, permissions).unwrap();
    }

    /// `program`, run from the sandbox, with no display and with a data folder of its own.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.root())
            .env("XDG_DATA_HOME", self.root().join("share"))
            .env_remove("RUMMAGE_DATA")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Every file in the data folder, as a path from it.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = WalkDir::new(self.data()).sort_by_file_name().into_iter().map(Result::unwrap);
        entries.map(|entry| entry.path().strip_prefix(self.data()).unwrap().to_owned()).collect()
    }
}
