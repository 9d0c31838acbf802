//! Draws ordinary meshes in the game's look, taking only colours and textures from their materials.
//! They are the scene's own, and those of the landmarks and items that have pool entries.

use super::{
    Drawn, Stage,
    cabins::CabinView,
    fire::Burning,
    lamps::{Lamp, Lamps},
    normals,
    painter::{Canvas, Draw, Geometry, Painter},
    programs::Program,
    sky::Sky,
};
use crate::{
    level::{Container, NormalThief, Triangles, hide_what_is_not_drawn},
    scenery::around,
    stream::{Holder, Sight},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix4, Vector2, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    graphics::ElementRange,
    material::{Material, MaterialProperty, MaterialResource},
    renderer::{
        SceneRenderPassContext,
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    resource::{model::Model, texture::TextureResource},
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

const ALBEDO: &str = "diffuseTexture";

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
    is_foliage: bool,
    is_player: bool,
    is_pointed_at: bool,
}

/// Meshes and lights, ready to draw. A prefab that has become one needs no scene nodes.
pub struct Figure {
    pieces: Vec<Piece>,
    pub(super) lamps: Lamps,
    pub(super) fires: Vec<Burning>,
}

/// The copies that Normal Thieves have made, by node and by the surface that was copied.
pub type Stolen = FxHashMap<(Handle<Node>, u64), SurfaceResource>;

impl Figure {
    /// Half the side of a box that holds any prefab, in metres.
    pub const ANY_PREFAB: f32 = 64.0;

    pub fn of(model: &Model) -> Self {
        let graph = &model.get_scene().graph;
        Self::within(Self::ANY_PREFAB, graph, graph.root())
    }

    /// All that the game would draw of `root`, up to `reach` metres from the origin.
    pub fn within(reach: f32, source: &Graph, root: Handle<Node>) -> Self {
        let (mut graph, _) =
            source.clone_ex(root, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
        hide_what_is_not_drawn(&mut graph);
        let all = Matrix4::new_scaling(1.0 / reach);
        let observer = ObserverPosition {
            translation: Vector3::y() * reach,
            z_near: 0.0,
            z_far: 2.0 * reach,
            view_matrix: Matrix4::identity(),
            projection_matrix: all,
            view_projection_matrix: all,
        };
        let figure = Self::collect(
            &graph,
            &observer,
            BitMask::all(),
            Handle::NONE,
            &mut DynamicSurfaceCache::default(),
            &mut Stolen::default(),
        );
        Self { fires: Burning::in_graph(&graph).collect(), ..figure }
    }

    pub fn still_lamps(&self) -> &[Lamp] {
        &self.lamps.0
    }

    /// Those of its meshes that stand still and cast a shadow. Leaves would bake as solid cards.
    pub fn still_triangles(&self) -> Triangles {
        let mut all = Triangles::default();
        let is_still = |piece: &&Piece| piece.casts && piece.bones.is_empty() && !piece.is_foliage;
        self.pieces.iter().filter(is_still).for_each(|piece| all.add(&piece.mesh, &piece.world));
        all
    }

    /// Each with its pose at rest, its texture and its tint.
    pub fn surfaces(
        &self,
    ) -> impl Iterator<Item = (&SurfaceResource, Matrix4<f32>, Option<TextureResource>, Vector3<f32>)>
    {
        self.pieces.iter().filter_map(|piece| {
            let (material, mut draw) =
                (piece.material.state().data_ref()?.clone(), piece.plain(Program::Model));
            read_properties(&material, &mut draw);
            let pose = *piece.bones.first().unwrap_or(&piece.world);
            Some((&piece.mesh, pose, material.texture(ALBEDO), draw.tint.xyz()))
        })
    }

    /// All that `observer` sees on `stage`.
    pub(super) fn seen(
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
            &mut stage.stolen.borrow_mut(),
        );
        all.lamps.0.iter_mut().for_each(|lamp| lamp.is_still = true);
        all.fires = stage.fires();
        let sight = Sight::new(observer.view_projection_matrix);
        for (holder, figure, pose) in stage.figures() {
            let is_pointed_at = stage.pointed.map(Holder::Item) == Some(holder);
            let pieces =
                figure.pieces.iter().map(|piece| Piece { is_pointed_at, ..piece.placed(pose) });
            all.pieces.extend(pieces.filter(|piece| sight.sees(&piece.bounds)));
            all.lamps.0.extend(figure.lamps.0.iter().map(|lamp| lamp.placed(pose)));
        }
        all.pieces.retain(|piece| {
            piece.is_player || !stage.cabins.holding(&piece.bounds).is_some_and(CabinView::is_shut)
        });
        all.lamps.0.extend(all.fires.iter().map(|fire| fire.lamp(stage.sky.step)));
        all.lamps.0.retain(|lamp| {
            lamp.is_directional() || sight.sees(&around(lamp.place.xyz(), lamp.place.w))
        });
        all
    }

    /// Lets the engine cull, choose levels of detail and pose skeletons.
    fn collect(
        graph: &Graph,
        observer: &ObserverPosition,
        mask: BitMask,
        player: Handle<Node>,
        cache: &mut DynamicSurfaceCache,
        stolen: &mut Stolen,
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
                let thief =
                    graph.find_up_map(handle, &mut |node| node.try_get_script::<NormalThief>());
                let mesh = thief.map_or(&bundle.data, |(_, thief)| {
                    let copy = || normals::steal(graph, node, &bundle.data, thief);
                    stolen.entry((handle, bundle.data.key())).or_insert_with(copy)
                });
                pieces.push(Piece {
                    mesh: mesh.clone(),
                    is_foliage: thief.is_some(),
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
        let lamps = Lamps(found.light_sources.iter().filter_map(Lamp::of).collect());
        Self { pieces, lamps, fires: Vec::new() }
    }

    /// Takes out the player, and what they hold.
    pub fn take_player(&mut self) -> Self {
        let pieces = self.pieces.extract_if(.., |piece| piece.is_player).collect();
        Self { pieces, lamps: self.lamps.clone(), fires: Vec::new() }
    }

    pub(super) fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        stage: &Stage,
    ) -> Drawn {
        let is_casting = canvas.shadows.is_none();
        for piece in &self.pieces {
            // A roof's shadow covers all that is under it.
            let is_indoors = stage.cabins.holding(&piece.bounds).is_some();
            let is_cut = || !piece.is_player && stage.terrains.cutaway.removes_thing(&piece.bounds);
            if if is_casting { is_indoors || !piece.casts } else { is_cut() } {
                continue;
            }
            let sky = if is_casting { 1.0 } else { stage.terrains.sky_around(&piece.bounds) };
            let shelter = Sky::shelter(sky).max(is_indoors.into());
            let program = if piece.bones.is_empty() { Program::Model } else { Program::Skinned };
            let is_chosen = piece
                .container
                .zip(stage.container)
                .is_some_and(|(own, chosen)| (own - chosen).norm() < 0.02);
            let draw = Draw {
                lamps: self.lamps.reaching([piece.bounds]).times(stage.sky.lamp_gain(shelter)),
                sky,
                highlight: is_chosen || piece.is_pointed_at,
                takes_snow: shelter < 0.5 && !piece.is_player && piece.bones.is_empty(),
                ..piece.plain(program)
            };
            piece.draw(ctx, painter, canvas, draw)?;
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

    /// Shows its skinned pieces through whatever has been drawn in front of them.
    pub(super) fn draw_silhouette(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
    ) -> Drawn {
        let mut own = self.pieces.iter().filter(|piece| !piece.bones.is_empty());
        own.try_for_each(|piece| piece.draw(ctx, painter, canvas, piece.plain(Program::Silhouette)))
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

    fn plain(&self, program: Program) -> Draw<'_> {
        let crown = Vector2::new(self.bounds.min.y, self.bounds.max.y) * f32::from(self.is_foliage);
        let mesh = Geometry::Surface(&self.mesh);
        Draw {
            range: self.range,
            bones: &self.bones,
            crown,
            ..Draw::new(program, mesh, None, self.world)
        }
    }

    /// Adds what its material says to `draw`.
    fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        draw: Draw,
    ) -> Drawn {
        let Some(material) = self.material.state().data_ref().cloned() else { return Ok(()) };
        let (albedo, glow) = (material.texture(ALBEDO), material.texture("emissionTexture"));
        let mut draw = Draw { albedo: albedo.as_ref(), glow: glow.as_ref(), ..draw };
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
