//! Makes every draw call of the world pass.

use super::{
    Drawn, PixelView,
    lamp_shadows::LampShadows,
    lamps::Lamps,
    programs::{PASS, Program, Shaders, Variant},
    shadows::ShadowMaps,
    sky::{Sky, Sun},
    terrain::TerrainDraw,
};
use crate::{atlas::pixel_texture, scenery::TEXELS_PER_METRE};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3, Vector4},
        math::Rect,
        sstorage::ImmutableString,
    },
    fxhash::FxHashMap,
    graphics::{
        ElementRange,
        framebuffer::GpuFrameBuffer,
        geometry_buffer::GpuGeometryBuffer,
        gpu_texture::GpuTexture,
        sampler::{
            GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode,
        },
        server::GraphicsServer,
    },
    renderer::{
        RenderPassStatistics, SceneRenderPassContext,
        cache::TimeToLive,
        cache::shader::{PropertyGroup, RenderMaterial, RenderPassContainer, binding, property},
    },
    resource::texture::TextureResource,
    scene::mesh::surface::SurfaceResource,
};
use image::{Rgba, RgbaImage};
use std::collections::hash_map::Entry;

/// A target, and all that the draws into it share.
pub struct Canvas<'a> {
    pub target: &'a GpuFrameBuffer,
    pub viewport: Rect<i32>,
    pub view_projection: Matrix4<f32>,
    /// Right and up in the plane that cards face.
    pub card_axes: [Vector3<f32>; 2],
    /// The game's, if this is what the player sees.
    pub view: Option<&'a PixelView>,
    pub wind_step: f32,
    pub sky: Sky,
    /// Where on the ground the camera looks.
    pub focus: Vector3<f32>,
    pub walkers: [Vector4<f32>; 4],
    /// `None` when the target is itself a shadow map.
    pub shadows: Option<&'a ShadowMaps>,
    pub is_shadowed: bool,
    pub has_model_shadows: bool,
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
            view: None,
            wind_step: 0.0,
            sky: Sky { sun, ..Sky::default() },
            focus: Vector3::zeros(),
            walkers: Default::default(),
            shadows: None,
            is_shadowed: false,
            has_model_shadows: false,
        }
    }

    /// The viewport and the matrix to draw with. Clipping triangles is slow in software, so the
    /// game's reaches a whole view past each edge of its target, which shows the same picture.
    fn guarded(&self) -> (Rect<i32>, Matrix4<f32>) {
        if self.view.is_none() {
            return (self.viewport, self.view_projection);
        }
        let shrink = Vector3::new(1.0 / 3.0, 1.0 / 3.0, 1.0);
        let viewport = self.viewport.inflate(self.viewport.w(), self.viewport.h());
        (viewport, self.view_projection.append_nonuniform_scaling(&shrink))
    }
}

#[derive(Clone, Copy)]
pub enum Geometry<'a> {
    Surface(&'a SurfaceResource),
    /// With the texture that replaces the draw's albedo, if it has one.
    Pooled(&'a GpuGeometryBuffer, Option<&'a GpuTexture>),
}

/// One mesh to draw.
pub struct Draw<'a> {
    pub program: Program,
    pub mesh: Geometry<'a>,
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
    pub takes_snow: bool,
    /// The heights of its foot and its top, if it is foliage.
    pub crown: Vector2<f32>,
    /// For a cabin: how far each group has faded.
    pub cut: &'a [f32],
    /// The share of the sky's light that reaches a model.
    pub sky: f32,
    pub terrain: Option<&'a TerrainDraw<'a>>,
}

impl<'a> Draw<'a> {
    pub fn new(
        program: Program,
        mesh: Geometry<'a>,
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
            takes_snow: true,
            crown: Vector2::zeros(),
            cut: &[],
            sky: 1.0,
            terrain: None,
        }
    }
}

pub struct Painter {
    pub lamp_shadows: LampShadows,
    shaders: Shaders,
    /// Each is compiled when it is first needed.
    programs: FxHashMap<(Program, Variant), RenderPassContainer>,
    pass: ImmutableString,
    /// Ours replace every texture's own, whose default anisotropy is very slow without a GPU.
    clamped: GpuSampler,
    repeating: GpuSampler,
    mipmapped: GpuSampler,
    smooth: GpuSampler,
    /// The lightmap of a terrain that has none: all of the sky, and no lamp.
    unbaked: TextureResource,
    statistics: RenderPassStatistics,
}

impl Painter {
    pub fn new(server: &dyn GraphicsServer, shaders: &Shaders) -> Drawn<Self> {
        let sampler = |min_filter, wrap| {
            server.create_sampler(GpuSamplerDescriptor {
                min_filter,
                mag_filter: match min_filter {
                    MinificationFilter::Linear => MagnificationFilter::Linear,
                    _ => MagnificationFilter::Nearest,
                },
                s_wrap_mode: wrap,
                t_wrap_mode: wrap,
                anisotropy: 1.0,
                ..Default::default()
            })
        };
        // Between them these use nearly every line, so a fault stops the start and not a game.
        let mut programs = FxHashMap::default();
        let fullest = [Program::Scenery, Program::Water, Program::Cabin, Program::Skinned];
        let fullest = fullest
            .map(|program| (program, Variant::Lit { lamps: 1, is_snowy: true, is_shadowed: true }));
        for (program, variant) in fullest.into_iter().chain([(Program::Model, Variant::Casting)]) {
            programs.insert((program, variant), shaders.compile(server, program, variant)?);
        }
        Ok(Self {
            lamp_shadows: LampShadows::new(server)?,
            shaders: shaders.clone(),
            programs,
            pass: PASS.into(),
            clamped: sampler(MinificationFilter::Nearest, WrapMode::ClampToEdge)?,
            repeating: sampler(MinificationFilter::Nearest, WrapMode::Repeat)?,
            mipmapped: sampler(MinificationFilter::NearestMipMapNearest, WrapMode::Repeat)?,
            smooth: sampler(MinificationFilter::Linear, WrapMode::ClampToEdge)?,
            unbaked: pixel_texture(RgbaImage::from_pixel(1, 1, Rgba([0, 0, 0, 255]))),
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
        let otherwise = match draw.mesh {
            Geometry::Pooled(_, Some(own)) => own,
            _ => &fallbacks.white_dummy,
        };
        let albedo = self.upload(ctx, draw.program.repeats_its_texture(), draw.albedo, otherwise);
        let glow = self.upload(ctx, true, draw.glow, &fallbacks.black_dummy);
        let [land_shadow, model_shadow] =
            canvas.shadows.map_or([&fallbacks.white_dummy; 2], ShadowMaps::textures);
        let model_shadow =
            if canvas.has_model_shadows { model_shadow } else { &fallbacks.white_dummy };
        let [land_matrix, model_matrix] = canvas
            .shadows
            .map_or([Matrix4::identity(); 2], |maps| [maps.land_matrix, maps.model_matrix]);
        let [card_right, card_up] = canvas.card_axes.map(|axis| axis / TEXELS_PER_METRE);
        let (viewport, view_projection) = canvas.guarded();
        let pixels = canvas.view.map_or(Vector2::zeros(), |_| viewport.size.cast::<f32>());
        let peephole = canvas.view.map_or(Vector4::zeros(), |view| view.peephole(&view_projection));
        let highlight = f32::from(draw.highlight);
        let (Sky { sun, lit, shade, haze, weather, .. }, drift) = (&canvas.sky, canvas.sky.drift());
        let snow = if draw.takes_snow { weather.cover } else { 0.0 };
        let (places, colours) = (draw.lamps.list(|it| it.place), draw.lamps.list(|it| it.colour));
        let (axes, rows) = (draw.lamps.list(|it| it.axis), draw.lamps.list(|it| it.row));

        let frame = PropertyGroup::from([
            property("viewProjection", &view_projection),
            property("cardRight", &card_right),
            property("cardUp", &card_up),
            property("pixels", &pixels),
            property("peephole", &peephole),
            property("windStep", &canvas.wind_step),
            property("wind", &weather.wind),
            property("cloud", &weather.cloud),
            property("mist", &weather.mist),
            property("snow", &weather.cover),
            property("drift", &drift),
            property("haze", haze),
            property("focus", &canvas.focus),
            property("toSun", &sun.towards),
            property("lit", lit),
            property("shade", shade),
            property("landMatrix", &land_matrix),
            property("modelMatrix", &model_matrix),
        ]);
        let own = PropertyGroup::from([
            property("world", &draw.world),
            property("tint", &draw.tint),
            property("glow", &draw.glow_strength),
            property("uvScale", &draw.uv_scale),
            property("highlight", &highlight),
            property("snow", &snow),
            property("crown", &draw.crown),
            property("cut", draw.cut),
            property("sky", &draw.sky),
            property("walkers", canvas.walkers.as_slice()),
            property("lampPlace", places.as_slice()),
            property("lampColour", colours.as_slice()),
            property("lampAxis", axes.as_slice()),
            property("lampRow", rows.as_slice()),
        ]);
        let skeleton = PropertyGroup::from([property("bones", draw.bones)]);
        let none = TerrainDraw::default();
        let terrain = draw.terrain.unwrap_or(&none);
        let lightmap = draw.terrain.map(|it| it.lightmap.unwrap_or(&self.unbaked));
        let [green, blue, lightmap] = [terrain.green, terrain.blue, lightmap]
            .map(|texture| self.upload(ctx, true, texture, &fallbacks.white_dummy));
        let shadow_middle = (land_matrix * canvas.focus.push(1.0)).xy().add_scalar(1.0) / 2.0;
        let terrain = PropertyGroup::from([
            property("layouts", terrain.layouts.as_slice()),
            property("shift", &terrain.shift),
            property("eye", &terrain.eye),
            property("hole", &terrain.hole),
            property("brush", &terrain.brush.0),
            property("rings", &terrain.brush.1),
            property("gains", &terrain.gains),
            property("shadowMiddle", &shadow_middle),
            property("sea", &terrain.sea),
            property("sharpness", &terrain.sharpness),
        ]);
        let material = RenderMaterial::from([
            binding("green", (&green.0, &green.1)),
            binding("blue", (&blue.0, &blue.1)),
            binding("lightmap", (&lightmap.0, &self.smooth)),
            binding("terrain", &terrain),
            binding("albedo", (&albedo.0, &albedo.1)),
            binding("glow", (&glow.0, &glow.1)),
            binding("landShadow", (land_shadow, &self.repeating)),
            binding("modelShadow", (model_shadow, &self.clamped)),
            binding("lampShadow", (&self.lamp_shadows.texture, &self.clamped)),
            binding("frame", &frame),
            binding("draw", &own),
            binding("skeleton", &skeleton),
        ]);

        let variant = if canvas.shadows.is_some() {
            Variant::Lit {
                lamps: places.len(),
                is_snowy: snow > 0.0,
                is_shadowed: canvas.is_shadowed,
            }
        } else {
            Variant::Casting
        };
        let geometry = match draw.mesh {
            Geometry::Surface(mesh) => {
                ctx.geometry_cache.get(ctx.server, mesh, TimeToLive::default())?
            }
            Geometry::Pooled(geometry, _) => geometry,
        };
        let program = match self.programs.entry((draw.program, variant)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(self.shaders.compile(ctx.server, draw.program, variant)?)
            }
        };
        self.statistics += program.run_pass(
            1,
            &self.pass,
            canvas.target,
            geometry,
            viewport,
            &material,
            ctx.uniform_buffer_cache,
            draw.range,
            None,
        )?;
        Ok(())
    }

    /// What was drawn since the last call.
    pub fn finish(&mut self) -> RenderPassStatistics {
        std::mem::take(&mut self.statistics)
    }

    fn upload(
        &self,
        ctx: &mut SceneRenderPassContext,
        repeats: bool,
        texture: Option<&TextureResource>,
        fallback: &GpuTexture,
    ) -> (GpuTexture, GpuSampler) {
        let has_mips = texture.is_some_and(|texture| {
            texture.state().data_ref().is_some_and(|data| data.mip_count() > 1)
        });
        let sampler = match repeats {
            false => &self.clamped,
            true if has_mips => &self.mipmapped,
            true => &self.repeating,
        };
        let uploaded = texture
            .and_then(|texture| ctx.texture_cache.get(ctx.server, ctx.resource_manager, texture));
        (uploaded.map_or(fallback, |data| &data.gpu_texture).clone(), sampler.clone())
    }
}
