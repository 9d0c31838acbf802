//! `editor bake`, and how a stale bake is told.

use crate::site::{OWN, Site, at, shelf};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    scene::{
        Scene,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};
use rummage::level::MeshTerrain;
use rummage_sim::world::MeshGround;

/// The lamplight and the sky's light that were baked on the first ground under `place`.
fn baked(ground: &MeshGround, [x, y, z]: [f32; 3]) -> (u8, f32) {
    let foothold = ground.below(Vector2::new(x, z), y).next().unwrap();
    (foothold.baked()[0], foothold.sky())
}

fn add_lamp(scene: &mut Scene, place: [f32; 3]) -> Handle<Node> {
    let lamp = PointLightBuilder::new(BaseLightBuilder::new(at(place))).with_radius(8.0);
    lamp.build(&mut scene.graph).to_base()
}

fn add_block(scene: &mut Scene, place: [f32; 3]) {
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::new_scaling(2.0)));
    MeshBuilder::new(at(place))
        .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
        .build(&mut scene.graph);
}

fn bake(site: &Site) -> MeshGround {
    assert!(site.run(&["bake", OWN]).unwrap().contains(r#""terrain":"Ground""#));
    site.load(OWN).1.level.terrains.remove(0)
}

#[test]
fn a_bake_darkens_what_is_covered_and_keeps_lamplight_from_passing_rock_or_models() {
    let site = Site::new();
    site.save(at([0.0; 3]), &site.terrain(&shelf()), |scene| {
        add_lamp(scene, [10.0, 1.0, 0.0]);
        add_block(scene, [10.0, 1.0, 2.0]);
        add_block(scene, [-12.0, 1.0, 10.0]);
    });
    let ground = bake(&site);
    let [open, beside_block, under, behind_block, over] = [
        [-15.0, 1.0, -5.0],
        [-13.3, 0.5, 10.0],
        [10.0, 1.0, -4.0],
        [10.0, 1.0, 4.0],
        [10.0, 5.0, 0.0],
    ]
    .map(|place| baked(&ground, place));
    assert!(open.1 > 0.95 && over.1 > 0.99 && under.1 < 0.15, "{open:?} {over:?} {under:?}");
    assert!((0.5..0.9).contains(&beside_block.1), "{beside_block:?}");
    assert!(under.0 > 30, "{under:?}");
    assert_eq!([open.0, behind_block.0, over.0], [0; 3]);
}

#[test]
fn a_directional_light_casts_its_shadow_where_it_should_far_from_the_origin() {
    let site = Site::new();
    site.save(at([300.0, 0.0, 200.0]), &site.terrain(&shelf()), |scene| {
        let sun = DirectionalLightBuilder::new(BaseLightBuilder::new(at([0.0; 3])))
            .build(&mut scene.graph);
        let from_the_east = UnitQuaternion::new(Vector3::z() * -45f32.to_radians());
        scene.graph[sun].local_transform_mut().set_rotation(from_the_east);
    });
    let ground = bake(&site);
    // The slab's top begins at x = 2, so its shadow begins 4 m west of that.
    let is_lit = [-3.5, -1.0, 10.0, 18.5].map(|x| baked(&ground, [300.0 + x, 1.0, 205.0]).0 > 60);
    assert_eq!(is_lit, [true, false, false, true]);
}

#[test]
fn a_bake_is_stale_once_a_light_a_model_or_the_terrain_changes_but_not_after_painting() {
    let site = Site::new();
    let flat =
        |height| rummage_harness::Mesh::sheet([8, 8], move |x, z| [x - 4.0, height, z - 4.0]);
    let save = |terrain: &MeshTerrain, [lamp, block, ground]: [f32; 3]| {
        site.save(at([0.0, 0.0, ground]), terrain, |scene| {
            add_lamp(scene, [lamp, 2.0, 0.0]);
            add_block(scene, [block, 1.0, 3.0]);
        })
    };
    save(&site.terrain(&flat(0.0)), [0.0; 3]);
    assert!(bake(&site).is_bake_fresh);
    let (scene, survey) = site.load(OWN);
    let terrain = scene.graph[survey.terrain_nodes[0]].try_get_script::<MeshTerrain>().unwrap();

    save(&MeshTerrain { strokes: vec![Default::default()], ..terrain.clone() }, [0.0; 3]);
    assert!(site.load(OWN).1.level.terrains[0].is_bake_fresh);
    for moved in 0..3 {
        save(terrain, Vector3::ith(moved, 0.5).into());
        assert!(!site.load(OWN).1.level.terrains[0].is_bake_fresh, "{moved}");
    }
    site.save(at([0.0; 3]), terrain, |scene| {
        let lamp = add_lamp(scene, [0.0, 2.0, 0.0]);
        scene.graph[lamp].set_visibility(false);
        add_block(scene, [0.0, 1.0, 3.0]);
    });
    assert!(!site.load(OWN).1.level.terrains[0].is_bake_fresh, "a hidden lamp");
    save(terrain, [0.0; 3]);
    site.terrain(&flat(0.1));
    let said = site.run(&["check"]).unwrap_err();
    assert!(
        said.starts_with(r#"data/scenes/own.rgs:1: node "Ground": its bake is stale"#),
        "{said}"
    );
    bake(&site);
    assert_eq!(site.run(&["check"]), Ok(String::new()));
}

#[test]
fn a_scene_that_cannot_be_baked_is_left_as_it_is() {
    let site = Site::new();
    assert!(
        site.run(&["bake", "data/scenes/forest.rgs"]).unwrap_err().contains("has no Mesh Terrain")
    );
    let cove = || std::fs::read(site.0.data().join("scenes/cove.rgs")).unwrap();
    let before = cove();
    let [wreck, aside] = ["models/wreck.glb", "aside"].map(|name| site.0.data().join(name));
    std::fs::rename(&wreck, &aside).unwrap();
    assert!(site.run(&["bake", "data/scenes/cove.rgs"]).unwrap_err().contains("cannot be used"));
    std::fs::rename(aside, wreck).unwrap();
    site.0.write("terrain/cove.terrain", "Rummage terrain 1\n{}");
    assert!(site.run(&["bake", "data/scenes/cove.rgs"]).unwrap_err().contains("cannot be used"));
    assert!(site.run(&["check"]).unwrap_err().contains("cove.terrain:1: cannot be loaded"));
    assert_eq!(cove(), before);
}
