//! What welding, simplifying, unwrapping and the levels of detail keep true.

use crate::{
    seeded,
    site::{Site, faces},
};
use fyrox::core::algebra::{Matrix4, Vector2, Vector3};
use parry3d::math::Vector;
use proptest::prelude::*;
use rummage_harness::Mesh;
use rummage_sim::world::{Surface, TerrainMesh, grid};
use std::collections::{BTreeMap, BTreeSet};

type Edge = [[u32; 3]; 2];

/// The edges that have a triangle on one side only.
fn open_edges<'a>(
    mesh: &TerrainMesh,
    triangles: impl IntoIterator<Item = &'a [u32; 3]>,
) -> BTreeSet<Edge> {
    let mut balance = BTreeMap::<Edge, i32>::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|it| mesh.vertices[it as usize].position.map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry([from.min(to), from.max(to)]).or_default() +=
                if from < to { 1 } else { -1 };
        }
    }
    balance.into_iter().filter(|(_, sides)| *sides != 0).map(|(edge, _)| edge).collect()
}

/// Two pieces that meet at x = 0 but for rounding, with a red stripe that ends at z = 10.
fn halves() -> Mesh {
    let half = |west: f32| {
        Mesh::sheet([70, 140], |x, z| {
            let (x, z) = (x + west, z - 70.0);
            [x + west * 1e-6, Mesh::hill_height(x * 2.0, z * 2.0), z]
        })
    };
    half(-70.0)
        .and(half(0.0))
        .painted(|[_, _, z]| if z <= 10.0 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] })
}

#[test]
fn simplifying_keeps_the_outline_the_seams_and_the_painted_edges() {
    let mut source = halves();
    source.triangles.extend([[0, 0, 1], [5, 5, 5]]);
    let (report, mesh) =
        Site::new().import("a.glb", source.glb(|_| {}), &["--keep", "0.1"]).unwrap();
    assert_eq!((&report["welded"], &report["degenerate"]), (&141.into(), &2.into()));
    assert!((3800..=3920).contains(&mesh.finest), "{report}");
    assert_eq!(open_edges(&mesh, &mesh.triangles[..mesh.finest]).len(), 4 * 140);
    for triangle in &mesh.triangles[..mesh.finest] {
        let corners = triangle.map(|corner| mesh.vertices[corner as usize]);
        let is_mixed = corners.iter().any(|corner| corner.colour != corners[0].colour);
        assert!(
            !is_mixed || corners.iter().all(|it| (9.0..=12.0).contains(&it.position[2])),
            "{corners:?}"
        );
    }
}

#[test]
fn the_reported_error_is_the_true_one_and_a_limit_on_it_holds() {
    let (site, source) = (Site::new(), Mesh::hills(120));
    for (options, most) in [(["--triangles", "3000"], 0.5), (["--error", "0.1"], 0.1)] {
        let (report, mesh) = site.import("a.glb", source.glb(|_| {}), &options).unwrap();
        assert!(mesh.finest < source.triangles.len() / 2, "{report}");
        let shape = Surface::new(mesh.into(), Matrix4::identity()).unwrap().shape;
        let gaps = source
            .positions
            .iter()
            .map(|it| shape.distance_to_local_point(Vector::from_array(*it), true));
        let worst = f64::from(gaps.fold(0.0, f32::max));
        assert!(
            worst <= most && (worst - report["error"].as_f64().unwrap()).abs() < 1e-4,
            "{worst} {report}"
        );
    }
}

#[test]
fn any_mix_of_levels_of_detail_covers_the_terrain_without_a_crack() {
    let site = Site::new();
    let cove = TerrainMesh::from_bytes(
        &std::fs::read(site.0.data().join("terrain/cove.terrain")).unwrap(),
    );
    for mesh in [site.import("a.glb", halves().glb(|_| {}), &[]).unwrap().1, cove.unwrap()] {
        let outline = open_edges(&mesh, &mesh.triangles[..mesh.finest]);
        proptest!(seeded(8), |(x in -70f32..70.0, z in -70f32..70.0, slack in 0.002f32..0.03)| {
            let eye = Vector3::new(x, 0.0, z);
            let patches = mesh.choose(|_| true, |it| it.error < slack * it.bounds().center().metric_distance(&eye));
            let triangles = Vec::from_iter(patches.iter().flat_map(|it| &mesh.triangles[it.triangles()]));
            prop_assert!(triangles.len() < mesh.finest * 9 / 10);
            prop_assert!(open_edges(&mesh, triangles) == outline);
        });
    }
}

/// Each texel of the lightmap, with the places on the terrain that use it.
fn texels(mesh: &TerrainMesh) -> BTreeMap<[u32; 2], Vec<Vector3<f32>>> {
    let (mut texels, size) =
        (BTreeMap::<_, Vec<_>>::new(), Vector2::from(mesh.lightmap_size).cast());
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(faces(mesh)) {
        let [u, v, w] = triangle.map(|it| Vector2::from(mesh.vertices[it as usize].lightmap));
        for (s, t) in
            grid(0, 6).filter(|(s, t)| s + t <= 6).map(|(s, t)| (s as f32 / 6.0, t as f32 / 6.0))
        {
            let uv: Vector2<f32> = u + (v - u) * s + (w - u) * t;
            assert!(uv.min() > 0.0 && uv.max() < 1.0);
            let texel = uv.component_mul(&size).map(|it| it as u32);
            texels.entry(texel.into()).or_default().push(a + (b - a) * s + (c - a) * t);
        }
    }
    texels
}

fn shares_no_texel(mesh: &TerrainMesh) -> bool {
    texels(mesh).values().all(|places| places.iter().all(|it| it.metric_distance(&places[0]) < 1.5))
}

#[test]
fn a_ramp_that_winds_over_itself_shares_no_texel_of_the_lightmap() {
    let spiral = Mesh::sheet([4, 150], |out, along| {
        let (sin, cos) = (along / 8.0).sin_cos();
        [(out + 5.0) * cos, along * 0.07, (out + 5.0) * sin]
    });
    assert!(shares_no_texel(&Site::new().import("a.glb", spiral.glb(|_| {}), &[]).unwrap().1));
}

#[test]
fn a_second_uv_set_is_the_lightmaps_unless_it_repeats() {
    let site = Site::new();
    let mut mesh = Mesh::sheet([8, 8], |x, z| [x, 0.0, z]);
    let twice = |json: &mut serde_json::Value| json["nodes"] = serde_json::json!([{ "mesh": 0, "children": [1] }, { "mesh": 0, "translation": [0, 9, 0] }]);
    // Four times as long one way as the other, which no chart of ours is.
    for (scale, is_used) in [(1.0 / 8.0, true), (1.0, false)] {
        mesh.second_uvs =
            mesh.positions.iter().map(|[x, _, z]| [x * scale, z * scale / 4.0]).collect();
        let (report, terrain) = site.import("a.glb", mesh.glb(twice), &[]).unwrap();
        let texel = |place| {
            let vertex = terrain.vertices.iter().find(|it| it.position == place).unwrap();
            Vector2::from(vertex.lightmap)
                .component_mul(&Vector2::from(terrain.lightmap_size).cast())
        };
        let span: Vector2<f32> = texel([8.0, 0.0, 8.0]) - texel([0.0; 3]);
        assert!((span.x / span.y - if is_used { 4.0 } else { 1.0 }).abs() < 0.01, "{span}");
        assert!(report["lightmap_uvs_from_file"] == is_used && shares_no_texel(&terrain));
    }
}

#[test]
fn a_limit_on_the_error_thins_level_ground_and_leaves_a_budget_that_meets_it() {
    let site = Site::new();
    let plane = Mesh::sheet([100, 100], |x, z| [x, 0.0, z]).glb(|_| {});
    assert!(site.import("a.glb", plane, &["--error", "0.01"]).unwrap().1.finest < 1000);
    let both = ["--triangles", "3000", "--error", "1"];
    assert!(
        (2900..=3000)
            .contains(&site.import("a.glb", Mesh::hills(120).glb(|_| {}), &both).unwrap().1.finest)
    );
}

#[test]
fn a_missed_budget_and_a_mesh_that_faces_down_are_told() {
    let site = Site::new();
    let warnings = |mesh: Mesh| {
        site.import("a.glb", mesh.glb(|_| {}), &["--keep", "0.1"]).unwrap().0["warnings"]
            .to_string()
    };
    assert_eq!(warnings(Mesh::hills(60)), "[]");
    assert!(
        warnings(Mesh::sheet([100, 1], |x, z| [x, 0.0, z])).contains("More triangles were kept")
    );
    assert!(warnings(Mesh::sheet([60, 60], |z, x| [x, 0.0, z])).contains("It faces down"));
}

#[test]
fn a_second_uv_set_with_mirrored_halves_is_not_a_lightmaps() {
    let mut mesh = Mesh::sheet([8, 8], |x, z| [x, 0.0, z]);
    mesh.second_uvs =
        mesh.positions.iter().map(|[x, _, z]| [(x - 4.0).abs() / 9.0, z / 9.0]).collect();
    assert_eq!(
        Site::new().import("a.glb", mesh.glb(|_| {}), &[]).unwrap().0["lightmap_uvs_from_file"],
        false
    );
}
