//! Compiles the GLSL in `data/shaders`, once for each kind of mesh and of lighting.

use super::Drawn;
use fyrox::{
    graphics::{
        CompareFunc, CullFace, DrawParameters, error::FrameworkError,
        gpu_program::ShaderResourceDefinition, server::GraphicsServer,
    },
    material::shader::Shader,
    renderer::cache::shader::{RenderPassContainer, RenderPassData},
};
use rummage_sim::content::Problem;
use std::{fs, path::Path};
use strum::AsRefStr;

/// The name of each program's only pass.
pub const PASS: &str = "World";

/// A program's name, in capitals, is defined in its source.
#[derive(Clone, Copy, PartialEq, Eq, Hash, AsRefStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Program {
    Ground,
    /// Ground with some water in it.
    Water,
    Scenery,
    /// Scenery with no gaps and no peephole in it, for the backdrop.
    Solid,
    /// Scenery where something else hides it, near the player.
    Ghost,
    /// Scenery that needs no light.
    Flame,
    Cabin,
    Model,
    Skinned,
    /// The player, where something hides them.
    Silhouette,
    Terrain(TerrainStyle),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TerrainStyle {
    pub shading: Shading,
    pub has_sea: bool,
    /// Whether it has a hole over the player.
    pub is_cut: bool,
    pub has_brush: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, AsRefStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Shading {
    #[default]
    Lit,
    Unlit,
    Mask,
}

impl Program {
    fn is_scenery(self) -> bool {
        matches!(self, Self::Scenery | Self::Solid | Self::Ghost | Self::Flame)
    }

    fn is_model(self) -> bool {
        matches!(self, Self::Model | Self::Skinned | Self::Silhouette)
    }

    fn is_terrain(self) -> bool {
        matches!(self, Self::Terrain(_))
    }

    pub fn repeats_its_texture(self) -> bool {
        self.is_model() || self.is_terrain()
    }

    /// These take no lamps and cast no shadow.
    fn shows_through(self) -> bool {
        matches!(self, Self::Ghost | Self::Silhouette)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Casting,
    /// By the sky and this many lamps. Snow and shadows cost every pixel, even where there are none.
    Lit {
        lamps: usize,
        is_snowy: bool,
        is_shadowed: bool,
    },
}

/// The text of the files in `data/shaders`.
#[derive(Clone)]
pub struct Shaders {
    resources: Vec<ShaderResourceDefinition>,
    lighting: String,
    /// Each a vertex and a fragment shader.
    surface: [String; 2],
    scenery: [String; 2],
    terrain: [String; 2],
    casting: String,
}

impl Shaders {
    pub fn load(data: &Path) -> Result<Self, Problem> {
        let path = |name: &str| data.join("shaders").join(name);
        let read = |name: &str| {
            fs::read_to_string(path(name)).map_err(|error| Problem::in_file(path(name), error))
        };
        let declared = Shader::from_string(&read("resources.ron")?)
            .map_err(|error| Problem::in_file(path("resources.ron"), error))?;
        Ok(Self {
            resources: declared.definition.resources.clone(),
            lighting: read("lighting.glsl")? + &read("weather.glsl")?,
            surface: [read("surface.vert")?, read("surface.frag")?],
            scenery: [read("scenery.vert")?, read("scenery.frag")?],
            terrain: [read("terrain.vert")?, read("terrain.frag")?],
            casting: read("casting.frag")?,
        })
    }

    pub(super) fn compile(
        &self,
        server: &dyn GraphicsServer,
        program: Program,
        variant: Variant,
    ) -> Drawn<RenderPassContainer> {
        let [vertex, fragment] = match program {
            Program::Terrain(_) => &self.terrain,
            _ if program.is_scenery() => &self.scenery,
            _ => &self.surface,
        };
        let fragment = if variant == Variant::Casting { &self.casting } else { fragment };
        let (lamps, mut switches) = match variant {
            Variant::Casting => (0, vec![("CASTING", true)]),
            Variant::Lit { lamps, is_snowy, is_shadowed } => {
                (lamps, vec![("SNOWY", is_snowy), ("SHADOWED", is_shadowed)])
            }
        };
        if let Program::Terrain(TerrainStyle { shading, has_sea, is_cut, has_brush }) = &program {
            switches.extend([(shading.as_ref(), true), ("SEA", *has_sea), ("CUT", *is_cut)]);
            switches.push(("BRUSH", *has_brush));
        }
        let on = switches.into_iter().filter_map(|(name, is_on)| is_on.then_some(name));
        let defines: String =
            on.chain([program.as_ref()]).map(|name| format!("#define {name}\n")).collect();
        let head = format!("{defines}#define LAMPS {lamps}\n{}\n", self.lighting);
        let head_lines = -(head.lines().count() as isize);
        // A skeleton is 16 KiB to upload, even if nothing reads it.
        let mut resources = self.resources.clone();
        let has_bones = matches!(program, Program::Skinned | Program::Silhouette);
        resources.retain(|resource| match resource.name.as_str() {
            "skeleton" => has_bones,
            "terrain" | "green" | "blue" | "lightmap" => program.is_terrain(),
            _ => true,
        });

        let name = format!("{} {variant:?}", program.as_ref());
        let compiled = server.create_program(
            &name,
            head.clone() + vertex,
            head_lines,
            head + fragment,
            head_lines,
            &resources,
        );
        let compiled =
            compiled.map_err(|error| FrameworkError::Custom(format!("shader {name}: {error}")))?;
        // A designer's model may be mirrored or have one-sided cloth, so it shows both faces.
        // The sun's view is mirrored, so a terrain casts with the faces that are turned from it,
        // and its lit ones never shadow themselves.
        let culled = program.is_terrain() || variant != Variant::Casting && !program.is_model();
        let mut draw_params =
            DrawParameters { cull_face: culled.then_some(CullFace::Back), ..Default::default() };
        if program.shows_through() {
            (draw_params.depth_test, draw_params.depth_write) = (Some(CompareFunc::Greater), false);
        }
        let pass = RenderPassData { program: compiled, draw_params };
        Ok(RenderPassContainer {
            resources,
            render_passes: [(PASS.into(), pass)].into_iter().collect(),
        })
    }
}
