//! Spares a frame the work that nobody would see. With no GPU, that is most of it.

use super::scene::open_scene;
use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    graphics::ScissorBox,
    gui::{brush::Brush, draw::CommandTexture},
    material::{
        Material, MaterialResource,
        shader::{Shader, ShaderResource, ShaderResourceExtension},
    },
};
use fyroxed_base::Editor;

pub struct Thrift {
    fill: MaterialResource,
    picture: MaterialResource,
    letters: MaterialResource,
}

/// `texel` is the GLSL for what the widget's colour is multiplied by.
fn material(texel: &str) -> MaterialResource {
    let source = include_str!("widget.ron").replace("$TEXEL", texel);
    let shader = Shader::from_string(&source).expect("it is built in");
    MaterialResource::new_embedded(Material::from_shader(ShaderResource::new_embedded(shader)))
}

impl Default for Thrift {
    fn default() -> Self {
        Self {
            fill: material("vec4(1.0)"),
            picture: material("texture(fyrox_widgetTexture, uv)"),
            letters: material("vec4(1.0, 1.0, 1.0, texture(fyrox_widgetTexture, uv).r)"),
        }
    }
}

impl Thrift {
    /// An update may draw thumbnails, which need the engine's own shading.
    pub fn before_update(&self, editor: &mut Editor) {
        clip_engine(editor, None);
    }

    /// The current scene `is_painted_over` by the world pass.
    pub fn before_drawing(&self, editor: &mut Editor, is_painted_over: bool) {
        self.simplify_widgets(editor);
        clip_engine(editor, is_painted_over.then(|| largest_preview(editor)));
        // It would search the whole viewport for an outline.
        let mut outline = editor.highlighter.as_ref().map(|pass| pass.borrow_mut());
        if let Some(pass) = outline.as_mut().filter(|pass| pass.nodes_to_highlight.is_empty()) {
            pass.scene_handle = Handle::NONE;
        }
    }

    /// Only this frame's commands change, and no widget does.
    fn simplify_widgets(&self, editor: &mut Editor) {
        let (ui, stock) =
            (editor.engine.user_interfaces.first_mut(), ShaderResource::standard_widget());
        ui.drawing_context.render_data.command_buffer.retain_mut(|command| {
            let is_stock = command.material.state().data().is_some_and(|it| *it.shader() == stock);
            let (Brush::Solid(colour), true) = (&command.brush, is_stock) else { return true };
            command.material.clone_from(match command.texture {
                CommandTexture::None => &self.fill,
                CommandTexture::Texture(_) => &self.picture,
                CommandTexture::Font { .. } => &self.letters,
            });
            colour.a > 0 && !command.triangles.is_empty() && command.clip_bounds.size.min() > 0.0
        });
    }
}

/// In pixels: the longest side of any picture in view, such as a material's, but for the level's.
fn largest_preview(editor: &Editor) -> i32 {
    let (level, engine) = (open_scene(editor).map(|(open, _)| open.scene), &editor.engine);
    let commands = engine.user_interfaces.first().drawing_context.get_commands();
    let others = engine.scenes.pair_iter().filter(|(handle, _)| Some(*handle) != level);
    let targets = others.filter_map(|(_, scene)| scene.rendering_options.render_target.as_ref());
    let shown = targets.filter(|&target| {
        commands.iter().any(|it| matches!(&it.texture, CommandTexture::Texture(it) if it == target))
    });
    let sizes = shown.filter_map(|target| target.data_ref().kind().rectangle_size());
    sizes.map(|size| size.max() as i32).max().unwrap_or_default()
}

/// The engine cannot skip its lighting and tone mapping for one scene. But they can be kept to a
/// square in the corner of every scene's picture.
fn clip_engine(editor: &mut Editor, side: Option<i32>) {
    let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context else {
        return;
    };
    let all = &mut graphics.renderer.renderer_resources.shaders;
    let shaders = [
        &mut all.ambient_light,
        &mut all.point_light,
        &mut all.spot_light,
        &mut all.directional_light,
        &mut all.hdr_map,
        &mut all.blit,
    ];
    for pass in shaders.into_iter().flat_map(|shader| shader.render_passes.values_mut()) {
        pass.draw_params.scissor_box =
            side.map(|side| ScissorBox { x: 0, y: 0, width: side, height: side });
    }
}
