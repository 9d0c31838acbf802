//! The Mesh Terrain script. Its paint and its bake are part of the scene, so they are saved, copied
//! and undone with it.

use super::TerrainFile;
use fyrox::{
    asset::Resource,
    core::{
        algebra::Matrix4, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};
use image::RgbaImage;
use rummage_sim::{
    content::BiomeId,
    world::{
        Around, Blob, Channel, Cover, Layer, MAX_METRES, MeshGround, Primer, Stroke, Surface,
        TerrainMesh, Weights,
    },
};
use std::sync::{Arc, Mutex, PoisonError};

/// Ground of any shape. The Terrain panel imports, paints and bakes it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4143")]
#[visit(optional)]
pub struct MeshTerrain {
    /// A .terrain file that the importer made.
    pub file: InheritableVariable<Option<Resource<TerrainFile>>>,
    /// What red shows. Unpainted ground has it low down.
    pub red: InheritableVariable<Layer>,
    /// What green shows. Unpainted ground has it where it is level.
    pub green: InheritableVariable<Layer>,
    /// What blue shows. Unpainted ground has it where it is steep.
    pub blue: InheritableVariable<Layer>,
    /// The layer that fills what the file's colours lack, such as all that is black.
    pub base: InheritableVariable<Channel>,
    /// At 0 the layers mix by their weights. At 1 they meet in a crisp, ragged edge.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub sharpness: InheritableVariable<f32>,
    /// Whether the hour, the weather and lamps light it. If not, only its lightmap does.
    pub is_lit: InheritableVariable<bool>,
    /// Its plants grow here too, besides those of land.toml.
    pub biome: InheritableVariable<BiomeId>,
    /// What lies under and beyond it. Only Land keeps the generated world.
    pub around: InheritableVariable<Around>,
    /// The height of the sea in the level, if there is one.
    pub sea_level: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub strokes: Vec<Stroke>,
    #[reflect(hidden)]
    pub bake: Bake,
    #[reflect(hidden)]
    #[visit(skip)]
    pub cache: Cache,
}

#[derive(Clone, Debug, Default, PartialEq, Visit)]
pub struct Bake {
    /// Empty before the first bake.
    pub png: Blob<u8>,
    /// The stamps of the mesh that it fits, and of the lamps and shapes that were around it.
    pub mesh: u64,
    pub scene: u64,
}

/// A scene is surveyed after every edit, and few edits change what is slow to make here.
#[derive(Debug, Default)]
pub struct Cache(Mutex<Made>);

#[derive(Debug, Default)]
struct Made {
    surface: Option<Arc<Surface>>,
    paint: Option<(Primer, Vec<Stroke>, Arc<Vec<Weights>>)>,
    lightmap: Option<(Blob<u8>, Option<Arc<RgbaImage>>)>,
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Default for MeshTerrain {
    fn default() -> Self {
        Self {
            file: Default::default(),
            red: Layer::of("dirt").into(),
            green: Layer::of("grass").into(),
            blue: Layer::of("stone").into(),
            base: Channel::Green.into(),
            sharpness: 0.0.into(),
            is_lit: true.into(),
            biome: Default::default(),
            around: Default::default(),
            sea_level: Default::default(),
            strokes: Vec::new(),
            bake: Bake::default(),
            cache: Cache::default(),
        }
    }
}

impl ScriptTrait for MeshTerrain {}

impl MeshTerrain {
    /// `None` until its file has loaded.
    pub fn mesh(&self) -> Option<Arc<TerrainMesh>> {
        self.file.as_ref()?.state().data_ref().map(|file| file.mesh.clone())
    }

    /// The terrain as it lies at `pose`, with a bake that is taken to be stale.
    pub(super) fn ground(&self, pose: Matrix4<f32>) -> Result<MeshGround, &'static str> {
        let mesh = self.mesh().ok_or("its Mesh Terrain has no file that can be loaded")?;
        let water = (*self.around == Around::Sea).then_some(*self.sea_level);
        let mut made = self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let surface = made.surface(mesh, pose)?;
        let cover = Cover {
            layers: [&self.red, &self.green, &self.blue].map(|layer| layer.clone_inner()),
            sharpness: self.sharpness.clamp(0.0, 1.0),
            is_lit: *self.is_lit,
            biome: self.biome.clone_inner(),
            around: *self.around,
            water,
        };
        Ok(MeshGround {
            weights: made.weights(&surface, Primer { base: *self.base, water }, &self.strokes),
            lightmap: made.lightmap(&self.bake).filter(|_| self.bake.mesh == surface.mesh.stamp),
            is_bake_fresh: false,
            surface,
            cover,
        })
    }
}

impl Made {
    fn surface(
        &mut self,
        mesh: Arc<TerrainMesh>,
        pose: Matrix4<f32>,
    ) -> Result<Arc<Surface>, &'static str> {
        let is_same = |old: &Arc<Surface>| Arc::ptr_eq(&old.mesh, &mesh) && old.pose == pose;
        if let Some(old) = self.surface.clone().filter(is_same) {
            return Ok(old);
        }
        let bounds = mesh.patches[0].bounds().transform(&pose);
        if !bounds.min.iter().chain(&bounds.max).all(|it| f64::from(it.abs()) <= MAX_METRES) {
            return Err("its terrain reaches beyond the edge of the world");
        }
        let surface = Surface::new(mesh, pose).ok_or("it is scaled to nothing")?;
        self.paint = None;
        Ok(self.surface.insert(surface.into()).clone())
    }

    fn weights(&mut self, surface: &Surface, primer: Primer, all: &[Stroke]) -> Arc<Vec<Weights>> {
        self.paint.take_if(|(used, laid, _)| *used != primer || !all.starts_with(laid));
        let (_, laid, weights) =
            self.paint.get_or_insert_with(|| (primer, Vec::new(), primer.weights(surface).into()));
        for stroke in &all[laid.len()..] {
            stroke.lay(&stroke.dabs.0, &surface.mesh, Arc::make_mut(weights).as_mut_slice());
            laid.push(stroke.clone());
        }
        weights.clone()
    }

    fn lightmap(&mut self, bake: &Bake) -> Option<Arc<RgbaImage>> {
        self.lightmap.take_if(|(png, _)| *png != bake.png);
        let decode = || image::load_from_memory(&bake.png.0).ok().map(|it| it.into_rgba8().into());
        self.lightmap.get_or_insert_with(|| (bake.png.clone(), decode())).1.clone()
    }
}
