//! Takes pictures with `executor screenshot`, and builds small scenes for them.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        visitor::Visitor,
    },
    material::{Material, MaterialResource},
    scene::{
        Scene,
        base::BaseBuilder,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        transform::TransformBuilder,
    },
};
use image::{RgbImage, imageops};
use rummage_harness::{Display, Sandbox, faults_in};
use serde_json::Value;
use std::{fs, process::Output};

pub struct Studio {
    display: Display,
    pub sandbox: Sandbox,
}

impl Studio {
    pub fn new() -> Self {
        let sandbox = Sandbox::copy_of_shipped_data();
        sandbox.edit("content/sky.toml", "[weather.", "[weather.clear]\nweight = 0\n[weather.");
        Self { display: Display::start(), sandbox }
    }

    pub fn run(&self, args: &[&str]) -> (Output, String) {
        let mut command = self.sandbox.command(env!("CARGO_BIN_EXE_executor"));
        // The oldest OpenGL that the engine supports.
        let output = command
            .args(args)
            .env("DISPLAY", &self.display.name)
            .env("MESA_GL_VERSION_OVERRIDE", "3.3")
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        (output, log)
    }

    pub fn succeed(&self, args: &[&str]) -> Value {
        let (output, log) = self.run(args);
        assert!(output.status.success() && faults_in(&log).is_empty(), "{log}");
        serde_json::from_slice(&output.stdout).expect("one JSON object and nothing else")
    }

    pub fn shoot(&self, args: &[&str]) -> RgbImage {
        self.succeed(&[&["screenshot", "--out", "a shot.png"], args].concat());
        image::open(self.sandbox.root().join("a shot.png")).unwrap().into_rgb8()
    }

    /// The world's own pixels, after `script`, whose lines are separated by semicolons.
    pub fn world(&self, script: &str, args: &[&str]) -> RgbImage {
        fs::write(self.sandbox.root().join("script"), script.replace(';', "\n")).unwrap();
        let (output, log) =
            self.run(&[&["screenshot", "--out", "a.png", "--script", "script"], args].concat());
        assert!(output.status.success() && faults_in(&log).is_empty(), "{log}");
        assert!(!String::from_utf8_lossy(&output.stdout).contains(r#""ok":false"#), "{script}");
        let whole = image::open(self.sandbox.root().join("a.png")).unwrap().into_rgb8();
        imageops::resize(&whole, 640, 360, imageops::Nearest)
    }

    /// Saves a scene as the editor's File, New leaves it, plus what `furnish` adds.
    pub fn save(&self, furnish: impl FnOnce(&mut Scene)) {
        let (mut scene, mut visitor) = (Scene::new(), Visitor::new());
        furnish(&mut scene);
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(self.sandbox.root().join("own.rgs")).unwrap();
    }

    pub fn shoot_scene(&self, time: &str, furnish: impl FnOnce(&mut Scene)) -> RgbImage {
        self.save(furnish);
        self.shoot(&["--scene", "own.rgs", "--time", time, "--weather", "clear"])
    }
}

pub fn at(x: f32, y: f32, z: f32) -> BaseBuilder {
    BaseBuilder::new().with_local_transform(
        TransformBuilder::new().with_local_position(Vector3::new(x, y, z)).build(),
    )
}

pub fn add_box(scene: &mut Scene, base: BaseBuilder, size: [f32; 3], colour: Color) {
    let mut material = Material::standard();
    material.set_property("diffuseColor", colour);
    let shape = SurfaceResource::new_embedded(SurfaceData::make_cube(
        Matrix4::new_nonuniform_scaling(&size.into()),
    ));
    let surface =
        SurfaceBuilder::new(shape).with_material(MaterialResource::new_embedded(material));
    MeshBuilder::new(base).with_surfaces(vec![surface.build()]).build(&mut scene.graph);
}

/// Wide enough that no tree's shadow reaches its middle.
pub fn add_floor(scene: &mut Scene) {
    add_box(scene, at(0.0, 0.0, 0.0), [60.0, 0.2, 60.0], Color::opaque(128, 128, 128));
}

/// How many pixels' `channel` is at least 20 higher in `after`.
pub fn brightened(before: &RgbImage, after: &RgbImage, channel: usize) -> usize {
    before
        .pixels()
        .zip(after.pixels())
        .filter(|(old, new)| i32::from(new[channel]) - i32::from(old[channel]) >= 20)
        .count()
}

/// How many pixels differ by more than rounding does.
pub fn changed(before: &RgbImage, after: &RgbImage) -> usize {
    let differs =
        |old: &[u8; 3], new: &[u8; 3]| old.iter().zip(new).any(|(a, b)| a.abs_diff(*b) > 3);
    before.pixels().zip(after.pixels()).filter(|(old, new)| differs(&old.0, &new.0)).count()
}

/// The square around the player's chest.
pub fn middle(world: &RgbImage, side: u32) -> RgbImage {
    imageops::crop_imm(world, 320 - side / 2, 180 - side / 2, side, side).to_image()
}

/// The arguments for the scene that [`Studio::save`] saved, under a sky with no cloud.
pub const OWN: [&str; 4] = ["--scene", "own.rgs", "--weather", "clear"];

impl Studio {
    /// From here on nothing casts a shadow, which shows what shadows did before.
    pub fn remove_shadows(&self) {
        self.sandbox.edit("shaders/lighting.glsl", "return step(coord.z,", "return step(-1.0,");
    }
}
