//! A `.terrain` file as one of the engine's resources, so that scenes follow it when it is moved.

use fyrox::{
    asset::{
        ResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        state::LoadError,
    },
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
};
use rummage_sim::world::{TERRAIN_EXTENSION, TerrainMesh};
use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4144")]
pub struct TerrainFile {
    #[reflect(hidden)]
    #[visit(skip)]
    pub mesh: Arc<TerrainMesh>,
}

impl ResourceData for TerrainFile {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, _: &Path) -> Result<(), Box<dyn Error>> {
        Err("only the importer writes a terrain".into())
    }

    fn can_be_saved(&self) -> bool {
        false
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

pub struct TerrainLoader;

impl ResourceLoader for TerrainLoader {
    fn extensions(&self) -> &[&str] {
        &[TERRAIN_EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <TerrainFile as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            let mesh = TerrainMesh::from_bytes(&bytes).map_err(LoadError::new)?;
            Ok(LoaderPayload::new(TerrainFile { mesh: mesh.into() }))
        })
    }
}
