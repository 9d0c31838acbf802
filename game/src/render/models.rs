//! Draws ordinary meshes in the game's look, taking only colours and textures from their materials.
//! They are the scene's own, and those of the landmarks and items that have pool entries.

use super::{
    Drawn, Stage,
    lamps::Lamps,
    painter::{Canvas, Draw, Geometry, Painter},
    programs::Program,
};
use crate::{
    level::{Container, hide_what_is_not_drawn},
    stream::{Holder, Sight},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix4, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    graphics::ElementRange,
    material::{Material, MaterialProperty, MaterialResource},
    renderer::{
        SceneRenderPassContext,
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    resource::model::Model,
    scene::{
        collider::BitMask,
        graph::Graph,
        mesh::{
            Mesh,
            surface::{SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};

/// Half the side of a box that holds any prefab, in metres.
const ANY_PREFAB: f32 = 64.0;

/// One surface of a mesh node, as it is posed.
#[derive(Clone)]
struct Piece {
    mesh: SurfaceResource,
    material: MaterialResource,
    range: ElementRange,
    world: Matrix4<f32>,
    bones: Vec<Matrix4<f32>>,
    bounds: AxisAlignedBoundingBox,
    casts: bool,
    /// Where the container stands of which it is a part.
    container: Option<Vector3<f32>>,
    is_player: bool,
    is_pointed_at: bool,
}

/// Meshes and lights, ready to draw. A prefab that has become one needs no scene nodes.
pub struct Figure {
    pieces: Vec<Piece>,
    pub lamps: Lamps,
}

impl Figure {
    pub fn of(model: &Model) -> Self {
        let source = &model.get_scene().graph;
        let (mut graph, _) = source.clone_ex(
            source.root(),
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        hide_what_is_not_drawn(&mut graph);
        let all = Matrix4::new_scaling(1.0 / ANY_PREFAB);
        let observer = ObserverPosition {
            translation: Vector3::y() * ANY_PREFAB,
            z_near: 0.0,
            z_far: 2.0 * ANY_PREFAB,
            view_matrix: Matrix4::identity(),
            projection_matrix: all,
            view_projection_matrix: all,
        };
        Self::collect(
            &graph,
            &observer,
            BitMask::all(),
            Handle::NONE,
            &mut DynamicSurfaceCache::default(),
        )
    }

    /// All that `observer` sees on `stage`.
    pub fn seen(
        ctx: &mut SceneRenderPassContext,
        observer: &ObserverPosition,
        stage: &Stage,
    ) -> Self {
        let mut all = Self::collect(
            &ctx.scene.graph,
            observer,
            stage.mask(),
            stage.player,
            ctx.dynamic_surface_cache,
        );
        let sight = Sight::new(observer.view_projection_matrix);
        for (holder, figure, pose) in stage.figures() {
            let is_pointed_at = stage.pointed.map(Holder::Item) == Some(holder);
            let pieces =
                figure.pieces.iter().map(|piece| Piece { is_pointed_at, ..piece.placed(pose) });
            all.pieces.extend(pieces.filter(|piece| sight.sees(&piece.bounds)));
            all.lamps.add(&figure.lamps, pose);
        }
        all
    }

    /// Lets the engine cull, choose levels of detail and pose skeletons.
    fn collect(
        graph: &Graph,
        observer: &ObserverPosition,
        mask: BitMask,
        player: Handle<Node>,
        cache: &mut DynamicSurfaceCache,
    ) -> Self {
        let options = RenderDataBundleStorageOptions { collect_lights: true };
        let found = RenderDataBundleStorage::from_graph(
            graph,
            mask,
            0.0,
            observer,
            "GBuffer".into(),
            options,
            cache,
        );
        let mut pieces = Vec::new();
        for bundle in found.bundles {
            for instance in bundle.instances {
                let (handle, node) = (instance.node_handle, &graph[instance.node_handle]);
                if node.cast::<Mesh>().is_none() {
                    continue;
                }
                let container = graph.find_up(handle, &mut |node| node.has_script::<Container>());
                pieces.push(Piece {
                    mesh: bundle.data.clone(),
                    material: bundle.material.clone(),
                    range: instance.element_range,
                    world: instance.world_transform,
                    bones: instance.bone_matrices,
                    bounds: node.world_bounding_box(),
                    casts: node.cast_shadows(),
                    container: container.map(|(_, container)| container.global_position()),
                    is_player: graph.find_up(handle, &mut |node| node.handle() == player).is_some(),
                    is_pointed_at: false,
                });
            }
        }
        Self { pieces, lamps: Lamps::from_lights(&found.light_sources) }
    }

    pub fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        stage: &Stage,
    ) -> Drawn {
        let is_casting = canvas.shadows.is_none();
        for piece in self.pieces.iter().filter(|piece| piece.casts || !is_casting) {
            let program = if piece.bones.is_empty() { Program::Model } else { Program::Skinned };
            let is_chosen = piece
                .container
                .zip(stage.container)
                .is_some_and(|(own, chosen)| (own - chosen).norm() < 0.02);
            let lamps = self.lamps.reaching(&piece.bounds);
            piece.draw(ctx, painter, canvas, program, lamps, is_chosen || piece.is_pointed_at)?;
        }
        Ok(())
    }

    /// The sum of `size` over its surfaces.
    pub fn measure(&self, size: impl Fn(&SurfaceData) -> usize) -> usize {
        self.pieces.iter().filter_map(|piece| piece.mesh.state().data_ref().map(&size)).sum()
    }

    /// The bounds of each surface that casts a shadow.
    pub fn casters(&self) -> impl Iterator<Item = AxisAlignedBoundingBox> {
        self.pieces.iter().filter(|piece| piece.casts).map(|piece| piece.bounds)
    }

    /// Shows the player through whatever hides them. It must come last.
    pub fn draw_silhouette(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
    ) -> Drawn {
        let mut own = self.pieces.iter().filter(|piece| piece.is_player && !piece.bones.is_empty());
        own.try_for_each(|piece| {
            piece.draw(ctx, painter, canvas, Program::Silhouette, Lamps::default(), false)
        })
    }
}

impl Piece {
    fn placed(&self, pose: &Isometry3<f32>) -> Self {
        let matrix = pose.to_homogeneous();
        Self {
            world: matrix * self.world,
            bones: self.bones.iter().map(|bone| matrix * bone).collect(),
            bounds: self.bounds.transform(&matrix),
            container: self.container.map(|at| pose.transform_point(&at.into()).coords),
            ..self.clone()
        }
    }

    fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        program: Program,
        lamps: Lamps,
        highlight: bool,
    ) -> Drawn {
        let Some(material) = self.material.state().data_ref().cloned() else { return Ok(()) };
        let (albedo, glow) =
            (material.texture("diffuseTexture"), material.texture("emissionTexture"));
        let mut draw = Draw {
            range: self.range,
            bones: &self.bones,
            glow: glow.as_ref(),
            highlight,
            lamps,
            ..Draw::new(program, Geometry::Surface(&self.mesh), albedo.as_ref(), self.world)
        };
        read_properties(&material, &mut draw);
        painter.draw(ctx, canvas, &draw)
    }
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
