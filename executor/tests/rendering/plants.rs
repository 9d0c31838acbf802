//! Measures the techniques behind the vegetation.

use crate::studio::{OWN, Studio, add_floor, at, brightened, changed, middle};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        pool::Handle,
    },
    material::{Material, MaterialResource},
    scene::{
        Scene,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
    },
};
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use rummage::level::{LogCabin, NormalShape, NormalThief};
use std::{collections::BTreeSet, fs};

const GREY: [u8; 4] = [128, 128, 128, 255];

/// Level land of one flat colour, with nothing on it but grass of `frames` frames.
fn lawn(ground: [u8; 3], frames: u32, sway: f32) -> Studio {
    let studio = Studio::new();
    let data = studio.sandbox.data();
    for folder in ["biomes", "landmarks"] {
        fs::remove_dir_all(data.join("content").join(folder)).unwrap();
    }
    let land = r#"relief = 0
        hill_size = 60
        fields = {}
        ground = "grass"
        trodden = "grass"
        scatter = [{ prop = "grass", spacing = 0.7, chance = 1, on = ["grass"] }]"#;
    studio.sandbox.write("content/land.toml", land);
    let sprites = r#"sprites = ["textures/plants/grass_0.png"]"#;
    let grass =
        format!("[[foliage]]\nshape = \"grass\"\nframes = {frames}\nsway = {sway}\n{sprites}");
    studio.sandbox.write("content/props/grass.toml", grass);
    RgbImage::from_pixel(8, 8, Rgb(ground)).save(data.join("textures/ground/grass.png")).unwrap();
    studio.save(|_| {});
    studio
}

fn draw_grass(studio: &Studio, [width, height]: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) {
    let file = studio.sandbox.data().join("textures/plants/grass_0.png");
    RgbaImage::from_fn(width, height, |x, y| Rgba(texel(x, y))).save(file).unwrap();
}

/// The channel that alone is lit, if there is one.
fn marker(pixel: &Rgb<u8>) -> Option<usize> {
    (0..3).find(|lit| (0..3).all(|channel| (pixel[channel] > 0) == (channel == *lit)))
}

fn marking(channel: u32) -> [u8; 4] {
    [0, 1, 2, channel].map(|own| if own == channel { 200 } else { 0 })
}

#[test]
fn a_grass_root_has_its_grounds_colour_and_its_tip_is_lighter() {
    for (ground, time) in [([70, 130, 60], "10:00"), ([150, 90, 130], "23:00")] {
        let studio = lawn(ground, 4, 0.0);
        let shoot = || studio.world("", &[&OWN[..], &["--time", time]].concat());
        let sprite = image::open(studio.sandbox.data().join("textures/plants/grass_0.png"));
        let (sprite, grown) = (sprite.unwrap().into_rgba8(), shoot());
        draw_grass(&studio, [4, 1], |_, _| [0; 4]);
        let bare = shoot();
        let lighter = bare.pixels().zip(grown.pixels()).filter(|(old, new)| new[1] > old[1] + 5);
        assert!(lighter.count() > 10_000, "the tips are lighter");

        let bottom = sprite.rows().next_back().unwrap().filter(|texel| texel[3] > 0);
        let roots = Vec::from_iter(bottom.map(|texel| texel.0).collect::<BTreeSet<_>>());
        assert_eq!(roots.len(), 1);
        let [tufts, unlike] = [marking(0), roots[0]].map(|texel| {
            draw_grass(&studio, [4, 1], |_, _| texel);
            changed(&bare, &shoot())
        });
        // A few stand right on the edge of a soft patch in the ground's colour.
        assert!(tufts > 1000 && unlike * 20 < tufts, "{unlike} of {tufts} roots differ");
    }
}

#[test]
fn the_fast_preset_has_no_grass_and_no_shadows() {
    let studio = lawn([120; 3], 1, 0.0);
    draw_grass(&studio, [2, 2], |_, _| marking(0));
    let fast = studio.world("", &[&OWN[..], &["--graphics", "fast"]].concat());
    draw_grass(&studio, [2, 2], |_, _| [0; 4]);
    studio.remove_shadows();
    assert_eq!(changed(&fast, &studio.world("", &OWN)), 0);
}

#[test]
fn tufts_are_out_of_phase() {
    let studio = lawn([120; 3], 3, 0.0);
    draw_grass(&studio, [3, 2], |frame, _| marking(frame));
    let world = studio.world("", &OWN);
    for frame in 0..3 {
        let showing = world.pixels().filter(|pixel| marker(pixel) == Some(frame)).count();
        assert!(showing > 600, "{showing} pixels show frame {frame}");
    }
}

#[test]
fn grass_bends_away_from_the_player() {
    let studio = lawn([120; 3], 1, 0.01);
    draw_grass(&studio, [1, 12], |_, y| if y < 2 { marking(0) } else { GREY });
    let leaning = studio.world("", &OWN);
    studio.sandbox.edit("content/props/grass.toml", "sway = 0.01", "sway = 0");
    let upright = studio.world("", &OWN);
    assert_eq!(changed(&leaning, &upright), changed(&middle(&leaning, 80), &middle(&upright, 80)));

    let from_player = |world: &RgbImage| {
        let near = middle(world, 80);
        let tips = near.enumerate_pixels().filter(|(.., pixel)| marker(pixel) == Some(0));
        let gaps: Vec<_> = tips.map(|(x, ..)| (x as f32 - 39.5).abs()).collect();
        gaps.iter().sum::<f32>() / gaps.len() as f32
    };
    assert!(from_player(&leaning) > from_player(&upright) + 0.3);
}

#[test]
fn plants_move_only_on_the_winds_steps() {
    let studio = Studio::new();
    // There are six steps a second.
    let [early, late, next] = [1.02, 1.15, 1.19]
        .map(|seconds| studio.world(&format!("teleport -40 30;wait {seconds}"), &[]));
    assert_eq!(changed(&early, &late), 0);
    assert!(changed(&late, &next) > 3000, "{}", changed(&late, &next));
}

/// The green of each pixel that has no other colour.
fn leaves(world: &RgbImage) -> Vec<u32> {
    world.pixels().filter(|it| marker(it) == Some(1)).map(|it| it[1].into()).collect()
}

#[test]
fn a_bush_casts_a_shadow_but_not_on_itself_and_is_darker_in_a_cabins_shade() {
    let studio = Studio::new();
    for sprite in 0..3 {
        let file = studio.sandbox.data().join(format!("textures/plants/leaves_{sprite}.png"));
        RgbImage::from_pixel(14, 12, Rgb([0, 160, 0])).save(file).unwrap();
    }
    let shoot = |script| studio.world(script, &[&OWN[..], &["--time", "09:00"]].concat());
    studio.save(|scene| {
        add_floor(scene);
        PivotBuilder::new(at(8.0, 0.1, -3.0).with_script(LogCabin::default()))
            .build(&mut scene.graph);
    });
    let in_shade = leaves(&shoot("place bush 12 -4"));
    let (bare, sunlit) = (shoot(""), shoot("place bush -4 4"));
    let is_shadow =
        |(old, new): &(&Rgb<u8>, &Rgb<u8>)| marker(new).is_none() && new[0] + 20 < old[0];
    assert!(bare.pixels().zip(sunlit.pixels()).filter(is_shadow).count() > 100);

    let mean = |greens: &[u32]| greens.iter().sum::<u32>() / greens.len() as u32;
    assert!(
        leaves(&sunlit).len() > 400 && in_shade.len() > 200,
        "{} {}",
        leaves(&sunlit).len(),
        in_shade.len()
    );
    assert!(mean(&in_shade) + 15 < mean(&leaves(&sunlit)));
    assert!(BTreeSet::from_iter(leaves(&sunlit)).len() >= 3, "it shades as a volume");
    studio.remove_shadows();
    assert_eq!(leaves(&shoot("place bush -4 4")), leaves(&sunlit));
}

/// Three crossed cards, as a modelling program exports them, and a hidden ball around them.
fn add_cards(scene: &mut Scene, thief: Option<(NormalShape, bool)>) {
    add_floor(scene);
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(0, 160, 0));
    let material = MaterialResource::new_embedded(material);
    let surface = |data| {
        SurfaceBuilder::new(SurfaceResource::new_embedded(data))
            .with_material(material.clone())
            .build()
    };
    let cards = [2.0, 3.05, 4.1].map(|turn: f32| {
        surface(SurfaceData::make_quad(
            &Matrix4::new_rotation(Vector3::y() * turn).append_scaling(2.0),
        ))
    });
    let ball = surface(SurfaceData::make_sphere(16, 16, 1.4, &Matrix4::identity()));
    let hidden = MeshBuilder::new(at(3.0, 1.1, -3.0).with_visibility(false));
    let ball = hidden.with_surfaces(vec![ball]).build(&mut scene.graph).to_base();
    let bush =
        MeshBuilder::new(at(3.0, 1.1, -3.0)).with_surfaces(cards.into()).build(&mut scene.graph);
    if let Some((shape, has_donor)) = thief {
        let donor = if has_donor { ball } else { Handle::NONE };
        scene.graph[bush].add_script(NormalThief { shape: shape.into(), donor: donor.into() });
    }
}

#[test]
fn a_normal_thief_makes_any_mesh_a_soft_volume_that_does_not_shadow_itself() {
    let studio = Studio::new();
    let shoot = |thief| {
        studio.save(|scene| add_cards(scene, thief));
        studio.world("", &OWN)
    };
    let shades = |world| BTreeSet::from_iter(leaves(world)).len();
    let sphere = Some((NormalShape::Sphere, false));
    let [plain, round, donated] = [None, sphere, Some((NormalShape::Cone, true))].map(shoot);
    assert!(shades(&round) > 4 * shades(&plain), "{} and {}", shades(&round), shades(&plain));
    assert!(
        brightened(&round, &donated, 1) + brightened(&donated, &round, 1) < 50,
        "both are balls"
    );

    studio.remove_shadows();
    assert!(leaves(&plain) != leaves(&shoot(None)), "plain cards shade each other");
    let unshadowed = shoot(sphere);
    assert!(brightened(&round, &unshadowed, 0) > 300, "it casts a shadow");
    assert!(leaves(&round) == leaves(&unshadowed));
}
