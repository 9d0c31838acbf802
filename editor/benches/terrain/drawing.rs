//! Draws the same hills as a mesh terrain and as Fyrox's `Terrain`, with the same three textures,
//! cameras and pixels. Each is timed against its own empty frame, in turns.
//!
//! The stock one has every saving: its default sizes, the lowest quality, no shadows, no sky and
//! no anisotropy. Ours is lit, and looks up its shadows.

use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
        log::Log,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    dpi::PhysicalSize,
    engine::{GraphicsContext, GraphicsContextParams, executor::Executor},
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::{QualitySettings, observer::ObserverPosition},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        terrain::{self, TerrainBuilder},
        transform::TransformBuilder,
    },
    window::WindowAttributes,
};
use rummage::{
    Assets, Project,
    atlas::pixel_texture,
    open_display,
    render::{PixelView, Workshop, WorldPass, sideline_engine},
    stream::{Sight, Subject, Vision},
};
use rummage_harness::Mesh;
use rummage_sim::{
    Simulation,
    world::{Channel, Cover, Layer, LevelData, MeshGround, Primer, Surface, TerrainMesh},
};
use std::{cell::RefCell, fmt, fs, rc::Rc, time::Instant};

const HALF: f32 = 128.0;
const WINDOW: Vector2<i32> = Vector2::new(1280, 720);
/// Nothing grows on these.
const TILES: [&str; 3] = ["beach", "mud", "sea_cliff"];
/// Each looks at the origin from its place.
const CAMERAS: [(&str, [f32; 3]); 2] =
    [("From above", [0.0, 25.0, -25.0]), ("Across all of it", [0.0, 70.0, -150.0])];
const ROUNDS: usize = 3;
/// In each turn, and how many of those are not counted.
const FRAMES: usize = 12;
const WARM_UP: usize = 4;

/// As many heights as the stock node has.
pub fn hills() -> Mesh {
    Mesh::sheet([512; 2], |x, z| {
        let (x, z) = (x / 2.0 - HALF, z / 2.0 - HALF);
        [x, Mesh::hill_height(x, z), z]
    })
}

struct Entrant {
    scene: Handle<Scene>,
    /// Ours has a level, and the stock camera's view.
    ours: Option<(Simulation, ObserverPosition)>,
    frame_ms: Vec<f32>,
    draw_calls: usize,
    triangles: usize,
}

#[derive(Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Race(#[visit(skip)] State);

struct State {
    project: Project,
    assets: Assets,
    pass: Option<Rc<RefCell<WorldPass>>>,
    /// For each camera: the stock one empty and full, and then ours.
    entrants: Vec<Entrant>,
    frame: usize,
    last_frame: Instant,
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Race")
    }
}

fn at(place: Vector3<f32>, turn: UnitQuaternion<f32>) -> BaseBuilder {
    let pose = TransformBuilder::new().with_local_position(place).with_local_rotation(turn);
    BaseBuilder::new().with_local_transform(pose.build())
}

fn stock(eye: Vector3<f32>, assets: Option<&Assets>) -> (Scene, ObserverPosition) {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    let graph = &mut scene.graph;
    let camera = CameraBuilder::new(at(eye, UnitQuaternion::face_towards(&-eye, &Vector3::y())))
        .build(graph);
    DirectionalLightBuilder::new(BaseLightBuilder::new(
        BaseBuilder::new().with_cast_shadows(false),
    ))
    .build(graph);
    if let Some(assets) = assets {
        let layers = TILES.map(|tile| {
            let (layer, image) = (terrain::Layer::default(), assets.scenery.tile(&tile.into()));
            layer.material.data_ref().bind("diffuseTexture", pixel_texture(image.unwrap().clone()));
            layer
        });
        let node = TerrainBuilder::new(at(Vector3::new(-HALF, 0.0, -HALF), Default::default()))
            .with_chunk_size(Vector2::repeat(HALF))
            .with_layers(layers.into())
            .build(graph);
        graph[node].for_each_height_map_pixel(|height, at| {
            *height = Mesh::hill_height(at.x - HALF, at.y - HALF)
        });
        for chunk in graph[node].chunks_mut() {
            let textures = chunk.layer_masks.iter().chain([chunk.heightmap()]);
            textures.for_each(|texture| texture.data_ref().set_anisotropy_level(1.0));
        }
    }
    graph.update_hierarchical_data();
    graph[camera].calculate_matrices(WINDOW.cast());
    let view = ObserverPosition::from_camera(&graph[camera]);
    (scene, view)
}

/// An empty frame has the terrain too, far out of sight, so that no generated land is drawn.
fn ours(is_full: bool, assets: &Assets) -> Simulation {
    let mesh = TerrainMesh::from_bytes(&fs::read("data/terrain/hills.terrain").unwrap()).unwrap();
    let pose = Matrix4::new_translation(&(Vector3::x() * if is_full { 0.0 } else { 9000.0 }));
    let surface = Surface::new(mesh.into(), pose).unwrap();
    let weights = Primer { base: Channel::Green, water: None }.weights(&surface).into();
    let (layers, biome, around) = (TILES.map(Layer::of), Default::default(), Default::default());
    let cover = Cover { layers, sharpness: 0.0, is_lit: true, biome, around, water: None };
    let ground = MeshGround {
        surface: surface.into(),
        weights,
        lightmap: None,
        is_bake_fresh: false,
        cover,
    };
    Simulation::start(
        assets.content.clone(),
        LevelData { terrains: vec![ground], ..Default::default() },
    )
    .0
}

impl State {
    fn frame(&mut self, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let renderer = &mut graphics.renderer;
        let pass = self.pass.get_or_insert_with(|| {
            let pass = WorldPass::new(renderer.graphics_server(), &self.assets.shaders).unwrap();
            let (pass, mut cheapest) = (Rc::new(RefCell::new(pass)), QualitySettings::low());
            cheapest.csm_settings.enabled = false;
            renderer.set_quality_settings(&cheapest).unwrap();
            renderer.add_render_pass(pass.clone());
            pass
        });
        let (turn, count) = (self.frame / FRAMES, self.entrants.len());
        for (index, entrant) in self.entrants.iter().enumerate() {
            ctx.scenes[entrant.scene].enabled.set_value_silent(index == turn % count);
        }
        let entrant = &mut self.entrants[turn % count];
        let took = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        if self.frame % FRAMES >= WARM_UP {
            let drawn = renderer.get_statistics().geometry;
            (entrant.draw_calls, entrant.triangles) = (drawn.draw_calls, drawn.triangles_rendered);
            entrant.frame_ms.push(took.as_secs_f32() * 1000.0);
        }
        if let Some((game, eye)) = &entrant.ours {
            let mut pass = pass.borrow_mut();
            let stage = pass.stages.entry(entrant.scene).or_default();
            let view = PixelView {
                eye: eye.clone(),
                size: WINDOW,
                scale: 1,
                pixels_a_metre: 1.0,
                turn: None,
            };
            (stage.pixel_view, stage.hour) = (Some(view), 12.0);
            let focus = Vector3::y() * Mesh::hill_height(0.0, 0.0);
            let vision = Vision {
                sight: Sight::new(eye.view_projection_matrix),
                focus,
                reach: 3,
                ..Vision::default()
            };
            let (server, resources) = (renderer.graphics_server(), ctx.resource_manager);
            let workshop = Workshop { server, resources, project: &self.project };
            stage.look(vision, &Subject { game, assets: &self.assets }, &workshop).unwrap();
        }
        self.frame += 1;
        if self.frame == ROUNDS * count * FRAMES {
            self.report();
            ctx.loop_controller.exit();
        }
    }

    fn report(&mut self) {
        println!(
            "\n| 256 m at 1280x720 | Fyrox's Terrain | Mesh terrain | Ratio |\n|---|---|---|---|"
        );
        self.entrants.iter_mut().for_each(|entrant| entrant.frame_ms.sort_by(f32::total_cmp));
        let median = |entrant: &Entrant| entrant.frame_ms[entrant.frame_ms.len() / 2];
        for ((camera, _), four) in CAMERAS.iter().zip(self.entrants.chunks(4)) {
            let [stock, ours] = [0, 2].map(|first| {
                let (empty, full) = (&four[first], &four[first + 1]);
                let (calls, triangles) =
                    (full.draw_calls - empty.draw_calls, full.triangles - empty.triangles);
                let ms = median(full) - median(empty);
                (
                    ms,
                    format!(
                        "{ms:.0} ms over {:.0}; draw calls: {calls}; triangles: {triangles}",
                        median(empty)
                    ),
                )
            });
            println!("| {camera} | {} | {} | {:.2} |", stock.1, ours.1, ours.0 / stock.0);
        }
    }
}

impl Plugin for Race {
    fn before_rendering(&mut self, mut ctx: PluginContext) -> GameResult {
        self.0.frame(&mut ctx);
        Ok(())
    }
}

pub fn compare() {
    Log::enable_writing_to_stdout(false);
    let window_attributes =
        WindowAttributes::default().with_inner_size(PhysicalSize::new(WINDOW.x, WINDOW.y));
    let params = GraphicsContextParams { window_attributes, vsync: false, ..Default::default() };
    let mut engine = Executor::from_params(Some(open_display().unwrap()), params);
    let project = Project::open(None).unwrap();
    project.prepare(&mut engine);
    let (assets, mut entrants) = (Assets::load(&project).unwrap(), Vec::new());
    for (_, eye) in CAMERAS {
        for (is_ours, is_full) in [(false, false), (false, true), (true, false), (true, true)] {
            let (mut scene, view) = stock(eye.into(), (is_full && !is_ours).then_some(&assets));
            if is_ours {
                scene = Scene::new();
                sideline_engine(&mut scene);
            }
            let (scene, ours) =
                (engine.scenes.add(scene), is_ours.then(|| (ours(is_full, &assets), view)));
            entrants.push(Entrant {
                scene,
                ours,
                frame_ms: Vec::new(),
                draw_calls: 0,
                triangles: 0,
            });
        }
    }
    let last_frame = Instant::now();
    engine.add_plugin(Race(State { project, assets, pass: None, entrants, frame: 0, last_frame }));
    engine.run();
}
