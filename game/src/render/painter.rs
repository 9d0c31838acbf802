//! Compiles the programs in `data/shaders` and makes every draw call of the world pass.

use super::{
    Drawn,
    lamps::Lamps,
    shadows::{ShadowMaps, Sun},
};
use crate::scenery::TEXELS_PER_METRE;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3, Vector4},
        math::Rect,
        sstorage::ImmutableString,
    },
    fxhash::FxHashMap,
    graphics::{
        CullFace, DrawParameters, ElementRange,
        error::FrameworkError,
        framebuffer::GpuFrameBuffer,
        gpu_program::ShaderResourceDefinition,
        gpu_texture::GpuTexture,
        sampler::{
            GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode,
        },
        server::GraphicsServer,
    },
    material::shader::Shader,
    renderer::{
        RenderPassStatistics, SceneRenderPassContext,
        cache::shader::{
            PropertyGroup, RenderMaterial, RenderPassContainer, RenderPassData, binding, property,
        },
    },
    resource::texture::TextureResource,
    scene::mesh::surface::SurfaceResource,
};
use rummage_sim::content::{Light, Problem};
use std::{fs, path::Path};
use strum::IntoEnumIterator;
use strum_macros::{AsRefStr, EnumIter};

const PASS: &str = "World";

/// A program's name, in capitals, is defined in its source.
#[derive(Clone, Copy, PartialEq, Eq, Hash, AsRefStr, EnumIter)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Program {
    Ground,
    Scenery,
    Model,
    Skinned,
}

/// Separate programs, since software OpenGL pays for a branch even when no pixel takes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, AsRefStr, EnumIter)]
#[strum(serialize_all = "UPPERCASE")]
enum Variant {
    Casting,
    Sunlit,
    Lamps,
}

/// The text of the files in `data/shaders`.
pub struct Shaders {
    resources: Vec<ShaderResourceDefinition>,
    lighting: String,
    /// Each a vertex and a fragment shader.
    surface: [String; 2],
    scenery: [String; 2],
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
            lighting: read("lighting.glsl")?,
            surface: [read("surface.vert")?, read("surface.frag")?],
            scenery: [read("scenery.vert")?, read("scenery.frag")?],
            casting: read("casting.frag")?,
        })
    }

    fn compile(
        &self,
        server: &dyn GraphicsServer,
        program: Program,
        variant: Variant,
    ) -> Drawn<RenderPassContainer> {
        let [vertex, fragment] =
            if program == Program::Scenery { &self.scenery } else { &self.surface };
        let fragment = if variant == Variant::Casting { &self.casting } else { fragment };
        let head = format!(
            "#define {}\n#define {}\n{}\n",
            program.as_ref(),
            variant.as_ref(),
            self.lighting
        );
        let head_lines = -(head.lines().count() as isize);
        // A skeleton is 16 KiB to upload, even if nothing reads it.
        let mut resources = self.resources.clone();
        resources
            .retain(|resource| program == Program::Skinned || resource.name.as_str() != "skeleton");

        let name = format!("{} {}", program.as_ref(), variant.as_ref());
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
        let culled =
            variant != Variant::Casting && matches!(program, Program::Ground | Program::Scenery);
        let draw_params =
            DrawParameters { cull_face: culled.then_some(CullFace::Back), ..Default::default() };
        let pass = RenderPassData { program: compiled, draw_params };
        Ok(RenderPassContainer {
            resources,
            render_passes: [(PASS.into(), pass)].into_iter().collect(),
        })
    }
}

/// A target, and all that the draws into it share.
pub struct Canvas<'a> {
    pub target: &'a GpuFrameBuffer,
    pub viewport: Rect<i32>,
    pub view_projection: Matrix4<f32>,
    /// Right and up in the plane that cards face.
    pub card_axes: [Vector3<f32>; 2],
    pub pixels: Vector2<f32>,
    pub peephole: Vector4<f32>,
    pub wind_step: f32,
    pub sun: Sun,
    pub light: Light,
    /// `None` when the target is itself a shadow map.
    pub shadows: Option<&'a ShadowMaps>,
}

impl<'a> Canvas<'a> {
    pub fn for_casters(
        target: &'a GpuFrameBuffer,
        viewport: Rect<i32>,
        view_projection: Matrix4<f32>,
        sun: Sun,
    ) -> Self {
        let right = Vector3::y().cross(&sun.towards).normalize();
        Self {
            target,
            viewport,
            view_projection,
            card_axes: [right, sun.towards.cross(&right)],
            pixels: Vector2::zeros(),
            peephole: Vector4::zeros(),
            wind_step: 0.0,
            sun,
            light: Light::default(),
            shadows: None,
        }
    }
}

/// One mesh to draw.
pub struct Draw<'a> {
    pub program: Program,
    pub mesh: &'a SurfaceResource,
    pub range: ElementRange,
    pub world: Matrix4<f32>,
    pub bones: &'a [Matrix4<f32>],
    pub albedo: Option<&'a TextureResource>,
    pub tint: Vector4<f32>,
    pub uv_scale: Vector2<f32>,
    pub glow: Option<&'a TextureResource>,
    pub glow_strength: Vector3<f32>,
    pub highlight: bool,
    pub lamps: Lamps,
}

impl<'a> Draw<'a> {
    pub fn new(
        program: Program,
        mesh: &'a SurfaceResource,
        albedo: Option<&'a TextureResource>,
        world: Matrix4<f32>,
    ) -> Self {
        Self {
            program,
            mesh,
            range: ElementRange::Full,
            world,
            bones: &[],
            albedo,
            tint: Vector4::repeat(1.0),
            uv_scale: Vector2::repeat(1.0),
            glow: None,
            glow_strength: Vector3::repeat(1.0),
            highlight: false,
            lamps: Lamps::default(),
        }
    }
}

pub struct Painter {
    programs: FxHashMap<(Program, Variant), RenderPassContainer>,
    pass: ImmutableString,
    /// Ours replace every texture's own, whose default anisotropy is very slow without a GPU.
    clamped: GpuSampler,
    repeating: GpuSampler,
    mipmapped: GpuSampler,
    pub statistics: RenderPassStatistics,
}

impl Painter {
    pub fn new(server: &dyn GraphicsServer, shaders: &Shaders) -> Drawn<Self> {
        let sampler = |min_filter, wrap| {
            server.create_sampler(GpuSamplerDescriptor {
                min_filter,
                mag_filter: MagnificationFilter::Nearest,
                s_wrap_mode: wrap,
                t_wrap_mode: wrap,
                anisotropy: 1.0,
                ..Default::default()
            })
        };
        let mut programs = FxHashMap::default();
        for key in Program::iter()
            .flat_map(|program| Variant::iter().map(move |variant| (program, variant)))
        {
            programs.insert(key, shaders.compile(server, key.0, key.1)?);
        }
        Ok(Self {
            programs,
            pass: PASS.into(),
            clamped: sampler(MinificationFilter::Nearest, WrapMode::ClampToEdge)?,
            repeating: sampler(MinificationFilter::Nearest, WrapMode::Repeat)?,
            mipmapped: sampler(MinificationFilter::NearestMipMapNearest, WrapMode::Repeat)?,
            statistics: RenderPassStatistics::default(),
        })
    }

    pub fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        canvas: &Canvas,
        draw: &Draw,
    ) -> Drawn {
        let fallbacks = ctx.renderer_resources;
        let albedo = self.upload(ctx, draw.program, draw.albedo, &fallbacks.white_dummy);
        let glow = self.upload(ctx, draw.program, draw.glow, &fallbacks.black_dummy);
        let [land_shadow, model_shadow] =
            canvas.shadows.map_or([&fallbacks.white_dummy; 2], ShadowMaps::textures);
        let [land_matrix, model_matrix] = canvas
            .shadows
            .map_or([Matrix4::identity(); 2], |maps| [maps.land_matrix, maps.model_matrix]);
        let [card_right, card_up] = canvas.card_axes.map(|axis| axis / TEXELS_PER_METRE);
        let (highlight, lamp_count) = (f32::from(draw.highlight), draw.lamps.places.len() as i32);

        let frame = PropertyGroup::from([
            property("viewProjection", &canvas.view_projection),
            property("cardRight", &card_right),
            property("cardUp", &card_up),
            property("pixels", &canvas.pixels),
            property("peephole", &canvas.peephole),
            property("windStep", &canvas.wind_step),
            property("toSun", &canvas.sun.towards),
            property("lit", &canvas.light.lit),
            property("shade", &canvas.light.shade),
            property("landMatrix", &land_matrix),
            property("modelMatrix", &model_matrix),
        ]);
        let own = PropertyGroup::from([
            property("world", &draw.world),
            property("tint", &draw.tint),
            property("glow", &draw.glow_strength),
            property("uvScale", &draw.uv_scale),
            property("highlight", &highlight),
            property("lampCount", &lamp_count),
            property("lampPlace", draw.lamps.places.as_slice()),
            property("lampColour", draw.lamps.colours.as_slice()),
            property("lampAxis", draw.lamps.axes.as_slice()),
        ]);
        let skeleton = PropertyGroup::from([property("bones", draw.bones)]);
        let material = RenderMaterial::from([
            binding("albedo", (&albedo.0, &albedo.1)),
            binding("glow", (&glow.0, &glow.1)),
            binding("landShadow", (land_shadow, &self.repeating)),
            binding("modelShadow", (model_shadow, &self.clamped)),
            binding("frame", &frame),
            binding("draw", &own),
            binding("skeleton", &skeleton),
        ]);

        let variant = match (canvas.shadows, lamp_count) {
            (None, _) => Variant::Casting,
            (Some(_), 0) => Variant::Sunlit,
            (Some(_), _) => Variant::Lamps,
        };
        let geometry = ctx.geometry_cache.get(ctx.server, draw.mesh, Default::default())?;
        let program = &self.programs[&(draw.program, variant)];
        self.statistics += program.run_pass(
            1,
            &self.pass,
            canvas.target,
            geometry,
            canvas.viewport,
            &material,
            ctx.uniform_buffer_cache,
            draw.range,
            None,
        )?;
        Ok(())
    }

    fn upload(
        &self,
        ctx: &mut SceneRenderPassContext,
        program: Program,
        texture: Option<&TextureResource>,
        fallback: &GpuTexture,
    ) -> (GpuTexture, GpuSampler) {
        let has_mips = texture.is_some_and(|texture| {
            texture.state().data_ref().is_some_and(|data| data.mip_count() > 1)
        });
        let sampler = match program {
            Program::Ground | Program::Scenery => &self.clamped,
            _ if has_mips => &self.mipmapped,
            _ => &self.repeating,
        };
        let uploaded = texture
            .and_then(|texture| ctx.texture_cache.get(ctx.server, ctx.resource_manager, texture));
        (uploaded.map_or(fallback, |data| &data.gpu_texture).clone(), sampler.clone())
    }
}
