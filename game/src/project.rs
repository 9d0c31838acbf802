//! Finds the data folder and points an engine at it.

use crate::Rummage;
use fyrox::{engine::Engine, event_loop::EventLoop};
use rummage_sim::content::{Content, Problem};
use std::{
    env,
    path::{self, Path, PathBuf},
};

/// A data folder. The engine reads only below the working directory, so opening a project moves
/// the process into the folder that holds it. Make the user's paths absolute first.
#[derive(Clone, Debug)]
pub struct Project {
    data: PathBuf,
}

impl Project {
    /// Opens `chosen`, or `$RUMMAGE_DATA`, or the nearest `data` above the user or the program.
    pub fn open(chosen: Option<PathBuf>) -> Result<Self, Problem> {
        let nearest = || {
            let starts = [env::current_dir(), env::current_exe()];
            let folders = starts.iter().flatten().flat_map(|start| start.ancestors());
            folders.map(|folder| folder.join("data")).find(|data| Content::folder_in(data).is_ok())
        };
        let data =
            chosen.or_else(|| env::var_os("RUMMAGE_DATA").map(PathBuf::from)).or_else(nearest);
        let data =
            data.ok_or_else(|| Problem::in_file("data", "was not found; name it with --data"))?;
        let unusable = |error| {
            Problem::in_file(&data, format!("cannot be opened as the data folder: {error}"))
        };

        // Going there and asking resolves `..` and links, without Windows' verbatim prefix.
        env::set_current_dir(path::absolute(&data).map_err(unusable)?).map_err(unusable)?;
        let project = Self { data: env::current_dir().map_err(unusable)? };
        Content::folder_in(&project.data)
            .map_err(|problem| Problem { file: data.clone(), ..problem })?;
        env::set_current_dir(project.root()).map_err(unusable)?;
        Ok(project)
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    /// The folder that holds the data folder.
    pub fn root(&self) -> &Path {
        self.data.parent().unwrap_or(&self.data)
    }

    /// The path by which the engine knows a file of the data folder.
    pub fn resource(&self, path: &str) -> PathBuf {
        Path::new(self.data.file_name().unwrap_or_default()).join(path)
    }

    /// A file as from that folder, if it lies below it.
    pub fn shorten<'a>(&self, file: &'a Path) -> &'a Path {
        file.strip_prefix(self.root()).unwrap_or(file)
    }

    /// The level in which the game starts.
    pub fn forest(&self) -> PathBuf {
        self.data.join("scenes/forest.rgs")
    }

    /// Makes `engine` look for resources in this data folder, whatever that is called.
    pub fn aim(&self, engine: &Engine) {
        let registry = engine.resource_manager.state().resource_registry.clone();
        registry.lock().set_path(self.resource("resources.registry"));
    }

    /// Readies a fresh engine, with or without a window, to load this project's scenes.
    pub fn prepare(&self, engine: &mut Engine) {
        self.aim(engine);
        engine.add_plugin(Rummage);
        engine.resource_manager.update_or_load_registry();
    }
}

/// Connects to the user's display, or says in one line that there is none.
pub fn open_display() -> Result<EventLoop<()>, &'static str> {
    EventLoop::new().map_err(|_| "Rummage needs a display to open its window, and found none.")
}
