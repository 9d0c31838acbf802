//! What the game draws of a terrain, through `executor screenshot`.

use crate::site::{EDITOR, OWN, Site, at};
use fyrox::core::algebra::{Vector2, Vector3};
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};
use rummage::{
    level::{Bake, MeshTerrain},
    scenery::{TEXELS_PER_METRE, camera_rotation},
};
use rummage_harness::{Display, Mesh, faults_in};
use rummage_sim::world::{Blob, Channel, Layer, Stroke};
use std::{collections::BTreeSet, fs, io::Cursor, path::Path};

/// The two colours of each layer's texture, which has level stripes half a metre wide.
const STRIPES: [[[u8; 3]; 2]; 3] = [
    [[200, 40, 20], [120, 60, 0]],
    [[20, 180, 60], [80, 240, 100]],
    [[40, 20, 220], [0, 100, 140]],
];

struct Camera {
    site: Site,
    display: Display,
}

impl Camera {
    fn new() -> Self {
        let site = Site::new();
        for (name, stripes) in ["r", "g", "b"].into_iter().zip(STRIPES) {
            let texture = RgbImage::from_fn(20, 20, |_, y| Rgb(stripes[y as usize / 10]));
            texture.save(site.0.data().join(format!("{name}.png"))).unwrap();
            let id = fyrox::core::uuid::Uuid::new_v4();
            site.0.write(&format!("{name}.png.meta"), format!("(resource_id: \"{id}\")"));
            site.0.write(&format!("content/tiles/{name}.toml"), format!("texture = '{name}.png'"));
        }
        Self { site, display: Display::start() }
    }

    fn unlit(&self, mesh: &Mesh) -> MeshTerrain {
        let [red, green, blue] = ["r", "g", "b"].map(|tile| Layer::of(tile).into());
        MeshTerrain { red, green, blue, is_lit: false.into(), ..self.site.terrain(mesh) }
    }

    /// The world's own pixels, after `script`.
    fn shoot(&self, scene: &str, script: &str) -> RgbImage {
        fs::write(self.site.0.root().join("script"), script.replace(';', "\n")).unwrap();
        let output = (self.site.0.command(Path::new(EDITOR).with_file_name("executor")))
            .args([
                "screenshot",
                "--out",
                "a.png",
                "--no-hud",
                "--script",
                "script",
                "--scene",
                scene,
            ])
            .args(["--time", "12:00", "--weather", "fair"])
            .envs([("DISPLAY", self.display.name.as_str()), ("MESA_GL_VERSION_OVERRIDE", "3.3")])
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && faults_in(&log).is_empty(), "{log}");
        assert!(!String::from_utf8_lossy(&output.stdout).contains(r#""ok":false"#), "{script}");
        let whole = image::open(self.site.0.root().join("a.png")).unwrap().into_rgb8();
        imageops::resize(&whole, 640, 360, imageops::Nearest)
    }

    fn shoot_terrain(&self, terrain: &MeshTerrain) -> RgbImage {
        self.site.save(at([0.0; 3]), terrain, |_| {});
        self.shoot(OWN, "")
    }
}

/// The colour of a place that is measured from the player's feet.
fn colour(picture: &RgbImage, place: [f32; 3]) -> [u8; 3] {
    let seen =
        camera_rotation(1.0).inverse() * (Vector3::from(place) - Vector3::y()) * TEXELS_PER_METRE;
    picture[((320.0 + seen.x) as u32, (180.0 - seen.y) as u32)].0
}

#[test]
fn red_green_and_blue_give_each_texture_a_mix_their_mean_and_a_lightmap_multiplies_it() {
    let camera = Camera::new();
    let masks = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.5, 0.5, 0.0]];
    let strip = |index: usize| {
        Mesh::sheet([1, 1], |x, z| [3.0 * (x + index as f32) - 6.0, 0.0, 12.0 * z - 6.0])
            .painted(|_| masks[index])
    };
    let plain = camera.unlit(&(0..4).map(strip).fold(Mesh::default(), Mesh::and));
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_pixel(4, 4, Rgba([51, 0, 0, 102]))
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    camera.site.save(at([0.0; 3]), &plain, |_| {});
    let (mesh, scene) = (plain.mesh().unwrap().stamp, camera.site.load(OWN).1.stamp());
    let baked =
        MeshTerrain { bake: Bake { png: Blob(png.into_inner()), mesh, scene }, ..plain.clone() };

    for (terrain, light) in [(plain, [1.0; 3]), (baked, [0.8, 0.4, 0.4])] {
        let picture = camera.shoot_terrain(&terrain);
        for (index, mask) in masks.into_iter().enumerate() {
            for (stripe, z) in [(0, 3.25), (1, 3.75)] {
                let shown = colour(&picture, [3.0 * index as f32 - 4.5, 0.0, z]);
                for channel in 0..3 {
                    let mix: f32 =
                        (0..3).map(|it| mask[it] * f32::from(STRIPES[it][stripe][channel])).sum();
                    assert!(
                        (f32::from(shown[channel]) - mix * light[channel]).abs() <= 1.0,
                        "{mask:?}: {shown:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_wall_has_the_texels_of_level_ground_and_tiling_and_offset_move_both() {
    let camera = Camera::new();
    let floor = Mesh::sheet([1, 1], |x, z| [12.0 * x - 6.0, 0.0, 10.0 * z - 4.0]);
    let wall = Mesh::sheet([1, 1], |x, down| [12.0 * x - 6.0, 4.0 - 4.0 * down, -4.0]);
    let mut terrain = camera.unlit(&floor.and(wall).painted(|_| [1.0, 0.0, 0.0]));
    for (tiling, offset, stripes) in
        [(1.0, 0.0, [0, 1, 0, 1, 0, 1]), (0.5, 0.5, [1, 1, 0, 0, 1, 1])]
    {
        terrain.red = Layer {
            tiling: Vector2::repeat(tiling),
            offset: Vector2::repeat(offset),
            ..Layer::of("r")
        }
        .into();
        let picture = camera.shoot_terrain(&terrain);
        for (step, stripe) in stripes.into_iter().enumerate() {
            let along = 0.25 + step as f32 / 2.0;
            let shown =
                [[3.0, 0.0, along], [3.0, 4.0 - along, -4.0]].map(|place| colour(&picture, place));
            assert_eq!(shown, [STRIPES[0][stripe]; 2], "{tiling} at {along}");
        }
    }
}

#[test]
fn grass_takes_the_colour_of_the_blend_that_it_grows_on() {
    let camera = Camera::new();
    camera.site.0.edit("content/tiles/grass.toml", "textures/ground/grass.png", "r.png");
    camera.site.0.edit("content/land.toml", "prop = \"tall_grass\"", "prop = \"grass\"");
    let ground = Mesh::sheet([8, 8], |x, z| [8.0 * x - 32.0, 0.0, 8.0 * z - 32.0])
        .painted(|_| [0.0, 0.5, 0.5]);
    let terrain = MeshTerrain { blue: Layer::of("b").into(), ..camera.site.terrain(&ground) };
    let picture = camera.shoot_terrain(&terrain);
    let colours: BTreeSet<_> =
        imageops::crop_imm(&picture, 0, 0, 280, 360).to_image().pixels().map(|it| it.0).collect();
    // Between the stripes' two means, which are purple and grey. Neither layer alone would do.
    let is_of_the_blend =
        |[r, _, b]: &[u8; 3]| (0.6..1.6).contains(&(f32::from(*r) / f32::from(*b)));
    assert!(colours.len() > 12 && colours.iter().all(is_of_the_blend), "{colours:?}");
}

#[test]
fn in_a_cave_the_player_is_seen_in_the_dark_and_a_torch_works_at_noon() {
    let camera = Camera::new();
    let torch = "spawn torch as t in player;spawn bulb as a in t;spawn cable as c in t;spawn battery as b in t charge=100;act t turn_on;act t equip";
    let [beach, cave, torchlit] =
        ["teleport 20 -8".into(), "teleport -8 16".into(), format!("teleport -8 16;{torch}")]
            .map(|script: String| camera.shoot("data/scenes/cove.rgs", &script));
    let floor = |picture| colour(picture, [0.8, 0.0, 0.8])[0];
    assert!(floor(&cave) < floor(&beach) / 2 && floor(&torchlit) > floor(&cave) + 30);
    // The coat is red, and neither rock, turf nor the chequer that shows through them is.
    let chest = imageops::crop_imm(&cave, 312, 170, 16, 20).to_image();
    let coat = chest.pixels().filter(|it| 2 * u16::from(it[0]) > 3 * u16::from(it[1]));
    assert!(coat.count() > 20);
}

#[test]
fn a_stroke_shows_on_level_ground_that_a_coarser_copy_would_draw_as_well() {
    let camera = Camera::new();
    let ground = Mesh::sheet([80, 80], |x, z| [x / 2.0 - 20.0, 0.0, z / 2.0 - 20.0]);
    let dabs = Blob(vec![Vector3::new(3.0, 0.0, 3.0)]);
    let stroke = Stroke { channel: Channel::Green, radius: 1.2, strength: 1.0, falloff: 0.0, dabs };
    let terrain = camera.unlit(&ground.painted(|_| [1.0, 0.0, 0.0]));
    let picture = camera.shoot_terrain(&MeshTerrain { strokes: vec![stroke], ..terrain });
    let shown = [3.0, 5.0].map(|x| colour(&picture, [x, 0.0, 3.25]));
    assert_eq!(shown, [STRIPES[1][0], STRIPES[0][0]]);
}
