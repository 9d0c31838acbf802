//! The sound files, by their paths in the data folder. They load in the background.

use crate::Project;
use fyrox::{
    asset::manager::ResourceManager,
    core::log::Log,
    scene::sound::{SoundBuffer, SoundBufferResource},
};
use std::collections::BTreeMap;

pub struct Library {
    resources: ResourceManager,
    project: Project,
    /// `None` for one that has been found unusable.
    buffers: BTreeMap<String, Option<SoundBufferResource>>,
}

impl Library {
    pub fn new(
        resources: &ResourceManager,
        project: &Project,
        files: impl Iterator<Item = String>,
    ) -> Self {
        let mut library = Self {
            resources: resources.clone(),
            project: project.clone(),
            buffers: BTreeMap::new(),
        };
        files.for_each(|file| drop(library.playable(&file)));
        library
    }

    /// `None` until it has loaded. The engine reports a file that it cannot read.
    pub fn playable(&mut self, file: &str) -> Option<SoundBufferResource> {
        let request = || Some(self.resources.request::<SoundBuffer>(self.project.resource(file)));
        let slot = self.buffers.entry(file.into()).or_insert_with(request);
        // The engine takes a sound of one packet to have no length, and panics if it is played.
        if slot.take_if(|it| it.is_ok() && it.data_ref().duration().is_zero()).is_some() {
            Log::warn(format!("{file} is too short to play. Add a tenth of a second of silence."));
        }
        slot.clone().filter(SoundBufferResource::is_ok)
    }
}
