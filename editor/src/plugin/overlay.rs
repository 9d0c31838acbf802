//! Draws the chunk map over the land, and then the editor's gizmos and debug lines again, since the
//! world pass paints over them.

use crate::view::Sketch;
use fyrox::{
    core::{algebra::Vector3, color::Color, math::TriangleDefinition, pool::Handle},
    graphics::{
        BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha, Zero},
        BlendFunc, BlendParameters, DrawParameters,
        buffer::BufferUsage,
        error::FrameworkError,
        geometry_buffer::{
            AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer,
            GpuGeometryBufferDescriptor, VertexBufferData, VertexBufferDescriptor,
        },
        server::GraphicsServer,
    },
    renderer::{
        RenderPassStatistics, SceneRenderPass, SceneRenderPassContext,
        bundle::BundleRenderContext,
        cache::shader::{PropertyGroup, RenderMaterial, binding, property},
    },
    scene::node::Node,
};
use fyroxed_base::scene::GameScene;
use rummage::render::WorldPass;
use std::{any::TypeId, cell::RefCell, rc::Rc};

pub struct OverlayPass {
    /// In the level's metres, and drawn over whatever stands there.
    pub sketch: Sketch,
    world: Rc<RefCell<WorldPass>>,
    lines: GpuGeometryBuffer,
    triangles: GpuGeometryBuffer,
}

/// A position and a colour, as the engine's debug shader reads them.
type Vertex = [f32; 7];

fn vertex(at: Vector3<f32>, colour: Color) -> Vertex {
    let colour = colour.as_frgba();
    [at.x, at.y, at.z, colour.x, colour.y, colour.z, colour.w]
}

fn buffer(
    server: &dyn GraphicsServer,
    elements: ElementsDescriptor,
) -> Result<GpuGeometryBuffer, FrameworkError> {
    let floats = |location, component_count| AttributeDefinition {
        location,
        kind: AttributeKind::Float,
        component_count,
        normalized: false,
        divisor: 0,
    };
    let usage = BufferUsage::DynamicDraw;
    let vertices = VertexBufferDescriptor {
        usage,
        attributes: &[floats(0, 3), floats(1, 4)],
        data: VertexBufferData::new::<Vertex>(None),
    };
    server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Overlay",
        buffers: &[vertices],
        usage,
        elements,
    })
}

fn draw(
    ctx: &mut SceneRenderPassContext,
    geometry: &GpuGeometryBuffer,
    vertices: &[Vertex],
    manner: Option<&DrawParameters>,
) -> Result<(), FrameworkError> {
    geometry.set_buffer_data_of_type(0, vertices);
    let properties = PropertyGroup::from([property(
        "worldViewProjection",
        &ctx.observer.position.view_projection_matrix,
    )]);
    let material = RenderMaterial::from([binding("properties", &properties)]);
    let shader = &ctx.renderer_resources.shaders.debug;
    shader
        .run_pass(
            1,
            &"Primary".into(),
            ctx.framebuffer,
            geometry,
            ctx.observer.viewport,
            &material,
            ctx.uniform_buffer_cache,
            Default::default(),
            manner,
        )
        .map(drop)
}

impl OverlayPass {
    pub fn new(
        server: &dyn GraphicsServer,
        world: Rc<RefCell<WorldPass>>,
    ) -> Result<Self, FrameworkError> {
        let lines = buffer(server, ElementsDescriptor::Lines(&[]))?;
        let triangles = buffer(server, ElementsDescriptor::Triangles(&[]))?;
        Ok(Self { sketch: Sketch::default(), world, lines, triangles })
    }

    fn draw_lines(&self, ctx: &mut SceneRenderPassContext) -> Result<(), FrameworkError> {
        let lines = &ctx.scene.drawing_context.lines;
        let ends =
            lines.iter().flat_map(|line| [line.begin, line.end].map(|end| vertex(end, line.color)));
        let indices = (0..lines.len() as u32).map(|line| [2 * line, 2 * line + 1]);
        self.lines.set_lines(&Vec::from_iter(indices));
        draw(ctx, &self.lines, &Vec::from_iter(ends), None)
    }

    fn draw_sketch(&self, ctx: &mut SceneRenderPassContext) -> Result<(), FrameworkError> {
        let corners =
            self.sketch.corners.iter().map(|(point, colour)| vertex(point.xzy(), *colour));
        let firsts = (0..corners.len() as u32).step_by(3);
        let indices = firsts.map(|first| TriangleDefinition([first, first + 1, first + 2]));
        self.triangles.set_triangles(&Vec::from_iter(indices));
        // The viewport's picture must stay opaque.
        let func = BlendFunc::new_separate(SrcAlpha, OneMinusSrcAlpha, Zero, One);
        let manner = DrawParameters {
            cull_face: None,
            depth_write: false,
            depth_test: None,
            blend: Some(BlendParameters { func, ..Default::default() }),
            ..Default::default()
        };
        draw(ctx, &self.triangles, &Vec::from_iter(corners), Some(&manner))
    }
}

impl SceneRenderPass for OverlayPass {
    fn on_ldr_render(
        &mut self,
        mut ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        if !self.world.borrow().stages.contains_key(&ctx.scene_handle)
            || ctx.observer.render_target.is_some()
        {
            return Ok(Default::default());
        }
        self.draw_sketch(&mut ctx)?;
        self.draw_lines(&mut ctx)?;
        let is_gizmo = |node: Handle<Node>| {
            *ctx.scene.graph[node].render_mask == GameScene::EDITOR_OBJECTS_MASK
        };
        ctx.bundle_storage.render_to_frame_buffer(
            ctx.server,
            ctx.geometry_cache,
            ctx.shader_cache,
            |bundle| bundle.instances.iter().all(|instance| is_gizmo(instance.node_handle)),
            |_| true,
            BundleRenderContext {
                texture_cache: ctx.texture_cache,
                render_pass_name: &"Forward".into(),
                frame_buffer: ctx.framebuffer,
                viewport: ctx.observer.viewport,
                uniform_memory_allocator: ctx.uniform_memory_allocator,
                resource_manager: ctx.resource_manager,
                use_pom: false,
                light_position: &Vector3::zeros(),
                ambient_light: Color::WHITE,
                scene_depth: Some(ctx.depth_texture),
                renderer_resources: ctx.renderer_resources,
            },
        )
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
