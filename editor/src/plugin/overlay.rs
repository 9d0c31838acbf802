//! Draws the editor's gizmos and debug lines again, since the world pass paints over them.

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graphics::{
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

/// A position and a colour, as the engine's debug shader reads them.
type LineVertex = [f32; 7];

pub struct OverlayPass {
    world: Rc<RefCell<WorldPass>>,
    lines: GpuGeometryBuffer,
}

impl OverlayPass {
    pub fn new(
        server: &dyn GraphicsServer,
        world: Rc<RefCell<WorldPass>>,
    ) -> Result<Self, FrameworkError> {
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
            data: VertexBufferData::new::<LineVertex>(None),
        };
        let lines = server.create_geometry_buffer(GpuGeometryBufferDescriptor {
            name: "DebugLines",
            buffers: &[vertices],
            usage,
            elements: ElementsDescriptor::Lines(&[]),
        })?;
        Ok(Self { world, lines })
    }

    fn draw_lines(&self, ctx: &mut SceneRenderPassContext) -> Result<(), FrameworkError> {
        let lines = &ctx.scene.drawing_context.lines;
        let vertex = |at: Vector3<f32>, colour: Color| {
            let colour = colour.as_frgba();
            [at.x, at.y, at.z, colour.x, colour.y, colour.z, colour.w]
        };
        let vertices: Vec<LineVertex> = lines
            .iter()
            .flat_map(|line| [vertex(line.begin, line.color), vertex(line.end, line.color)])
            .collect();
        self.lines.set_buffer_data_of_type(0, &vertices);
        self.lines.set_lines(
            &(0..lines.len() as u32).map(|line| [2 * line, 2 * line + 1]).collect::<Vec<_>>(),
        );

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
                &self.lines,
                ctx.observer.viewport,
                &material,
                ctx.uniform_buffer_cache,
                Default::default(),
                None,
            )
            .map(drop)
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
