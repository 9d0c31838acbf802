//! Draws the scene's ordinary meshes in the game's look, taking only colours and textures from
//! their materials.

use super::{
    Drawn,
    lamps::Lamps,
    painter::{Canvas, Draw, Painter},
    programs::Program,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialProperty},
    renderer::{
        SceneRenderPassContext,
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        observer::ObserverPosition,
    },
    scene::{collider::BitMask, mesh::Mesh, node::Node},
};

/// Lets the engine cull, choose levels of detail and pose skeletons.
pub fn collect(
    ctx: &mut SceneRenderPassContext,
    observer: &ObserverPosition,
    mask: BitMask,
    casting: bool,
) -> RenderDataBundleStorage {
    // A mesh honours `cast_shadows` only under one of the engine's own shadow pass names.
    let pass = if casting { "DirectionalShadow" } else { "GBuffer" };
    let options = RenderDataBundleStorageOptions { collect_lights: !casting };
    RenderDataBundleStorage::from_graph(
        &ctx.scene.graph,
        mask,
        ctx.elapsed_time,
        observer,
        pass.into(),
        options,
        ctx.dynamic_surface_cache,
    )
}

pub fn draw(
    ctx: &mut SceneRenderPassContext,
    painter: &mut Painter,
    canvas: &Canvas,
    models: &RenderDataBundleStorage,
    lamps: &Lamps,
    highlight: Handle<Node>,
) -> Drawn {
    let graph = &ctx.scene.graph;
    for bundle in &models.bundles {
        let Some(material) = bundle.material.state().data_ref().cloned() else { continue };
        let (albedo, glow) =
            (material.texture("diffuseTexture"), material.texture("emissionTexture"));
        for instance in &bundle.instances {
            let node = &graph[instance.node_handle];
            if node.cast::<Mesh>().is_none() {
                continue;
            }
            let mut ancestors = std::iter::successors(Some(instance.node_handle), |at| {
                graph.try_get_node(*at).ok().map(|node| node.parent())
            });
            let program =
                if instance.bone_matrices.is_empty() { Program::Model } else { Program::Skinned };
            let mut draw = Draw {
                range: instance.element_range,
                bones: &instance.bone_matrices,
                glow: glow.as_ref(),
                highlight: highlight.is_some() && ancestors.any(|ancestor| ancestor == highlight),
                lamps: lamps.reaching(&node.world_bounding_box()),
                ..Draw::new(program, &bundle.data, albedo.as_ref(), instance.world_transform)
            };
            read_properties(&material, &mut draw);
            painter.draw(ctx, canvas, &draw)?;
        }
    }
    Ok(())
}

fn read_properties(material: &Material, draw: &mut Draw) {
    let property = |name| material.property_group_ref("properties")?.property_ref(name);
    if let Some(MaterialProperty::Color(colour)) = property("diffuseColor") {
        // The glTF importer stores that format's linear factor as if it were sRGB.
        let is_gltf = material
            .shader()
            .state()
            .data_ref()
            .is_some_and(|shader| shader.definition.name == "GLTFShader");
        draw.tint = if is_gltf { colour.linear_to_srgb() } else { *colour }.as_frgba();
    }
    if let Some(MaterialProperty::Vector2(scale)) = property("texCoordScale") {
        draw.uv_scale = *scale;
    }
    if let Some(MaterialProperty::Vector3(strength)) = property("emissionStrength") {
        draw.glow_strength = strength.inf(&Vector3::repeat(1.0));
    }
}
