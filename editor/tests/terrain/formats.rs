//! What comes in from each kind of file, and what is refused.

use crate::{
    seeded,
    site::{Site, faces},
};
use image::{ImageBuffer, ImageFormat, Luma};
use proptest::{prelude::*, sample::Index};
use rummage_harness::Mesh;
use rummage_sim::world::TerrainMesh;
use serde_json::json;
use std::{collections::BTreeSet, fs, io::Cursor};

/// Each triangle's corners in millimetres with their colours, starting from the least.
fn shape(mesh: &TerrainMesh) -> BTreeSet<[([i32; 3], [u8; 4]); 3]> {
    let triangles = mesh.triangles[..mesh.finest].iter().map(|triangle| {
        let corners = triangle.map(|corner| mesh.vertices[corner as usize]);
        let mut corners =
            corners.map(|it| (it.position.map(|it| (it * 1e3).round() as i32), it.colour));
        let least = (0..3).min_by_key(|corner| corners[*corner]).unwrap();
        corners.rotate_left(least);
        corners
    });
    triangles.collect()
}

fn slope() -> Mesh {
    Mesh::sheet([3, 2], |x, z| [x, x * z / 4.0, z * 2.0])
        .painted(|[x, ..]| [0.5, 0.5 - x / 8.0, 0.0])
}

fn faces_up(mesh: &TerrainMesh) -> bool {
    faces(mesh).iter().all(|[a, b, c]| (b - a).cross(&(c - a)).y > 0.0)
        && mesh.vertices.iter().all(|vertex| vertex.unpack_normal()[1] > 0.5)
}

#[test]
fn one_mesh_comes_in_alike_from_every_format() {
    let (site, mesh) = (Site::new(), slope());
    let (report, glb) = site.import("a.glb", mesh.glb(|_| {}), &[]).unwrap();
    assert_eq!(
        (&report["triangles_in"], &report["bounds_max"]),
        (&json!(12), &json!([3.0, 1.5, 4.0]))
    );
    assert!(faces_up(&glb));
    let west = glb.vertices.iter().find(|vertex| vertex.position[0] == 0.0).unwrap();
    assert_eq!(west.colour, [128, 128, 0, 255], "a 50/50 mask");

    let z_up =
        Mesh { positions: mesh.positions.iter().map(|&[x, y, z]| [x, -z, y]).collect(), ..slope() };
    let srgb = |part: f32| if part > 0.0 { 1.055 * part.powf(1.0 / 2.4) - 0.055 } else { 0.0 };
    let nudged = |colour: &[f32; 3]| colour.map(|part| srgb(part + part.min(1e-5)));
    let from_blender = Mesh { colours: mesh.colours.iter().map(nudged).collect(), ..slope() };
    let files = [
        ("a.obj", mesh.obj(), &[][..]),
        ("a.fbx", mesh.fbx(), &[]),
        ("Añejo valle.OBJ", format!("\u{feff}{}", mesh.obj().replace('\n', "\r\n\r\n")), &[]),
        ("lost.obj", format!("mtllib gone.mtl\nusemtl rock\n{}", mesh.obj()), &[]),
        ("z.obj", z_up.obj(), &["--up", "z"]),
        ("blender.obj", format!("# Blender 3.4.1\n{}", from_blender.obj()), &[]),
    ];
    for (name, text, options) in files {
        assert_eq!(shape(&site.import(name, text, options).unwrap().1), shape(&glb), "{name}");
    }
}

#[test]
fn nodes_place_mirror_and_repeat_a_mesh() {
    let glb = slope().glb(|json| {
        json["nodes"] = json!([
            { "children": [1, 2], "translation": [10, 0, 0] },
            { "mesh": 0, "scale": [-2, 1, 1] },
            { "mesh": 0, "rotation": [0, 1, 0, 0], "translation": [0, 5, 0] },
            { "mesh": 0, "translation": [99, 0, 0] },
        ])
    });
    let (report, mesh) = Site::new().import("a.glb", glb, &[]).unwrap();
    assert_eq!(report["triangles_in"], 24);
    assert_eq!(
        (&report["bounds_min"], &report["bounds_max"]),
        (&json!([4.0, 0.0, -4.0]), &json!([10.0, 6.5, 4.0]))
    );
    assert!(faces_up(&mesh));
}

#[test]
fn strips_and_fans_face_the_way_that_their_first_triangle_does() {
    let site = Site::new();
    for (mode, corners) in [(5, [[0, 3, 1], [4, 2, 5]]), (6, [[3, 4, 5], [2, 1, 0]])] {
        let mut mesh = Mesh::sheet([2, 1], |x, z| [x, 0.0, z + z * f32::from(x == 1.0)]);
        mesh.triangles = corners.into();
        let glb = mesh.glb(|json| json["meshes"][0]["primitives"][0]["mode"] = mode.into());
        let (report, mesh) = site.import("a.glb", glb, &[]).unwrap();
        assert!(report["triangles"] == 4 && faces_up(&mesh), "mode {mode}");
    }
}

#[test]
fn what_a_terrain_does_not_need_never_stops_it() {
    let glb = slope().glb(|json| {
        json["extensionsRequired"] = json!(["KHR_texture_basisu", "ACME_unknown"]);
        json["images"] = json!([{ "uri": "gone.ktx2" }]);
        json["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
        json["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
        json["meshes"][0]["primitives"][0]["material"] = 7.into();
        json["buffers"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "uri": "clips.bin", "byteLength": 8 }));
    });
    assert_eq!(Site::new().import("a.glb", glb, &[]).unwrap().0["triangles"], 12);
}

#[test]
fn a_gltf_may_have_whole_numbers_for_positions_in_the_text_or_in_a_file_beside_it() {
    let site = Site::new();
    fs::write(site.0.root().join("the hill.bin"), [0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0]).unwrap();
    for uri in ["the%20hill.bin", "data:application/octet-stream;base64,AAAAAAAAAgACAAAA"] {
        let gltf = slope().glb(|json| {
            json["meshes"][0]["primitives"] = json!([{ "attributes": { "POSITION": 0 } }]);
            json["accessors"] =
                json!([{ "bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3 }]);
            json["bufferViews"] = json!([{ "buffer": 0, "byteLength": 12, "byteStride": 4 }]);
            json["buffers"] = json!([{ "uri": uri, "byteLength": 12 }]);
        });
        let text = gltf::Glb::from_slice(&gltf).unwrap().json;
        assert_eq!(
            site.import("a.gltf", text, &[]).unwrap().0["bounds_max"],
            json!([2.0, 0.0, 2.0])
        );
    }
}

/// Four columns and three rows, 2 m apart, that rise to 30 m in the north-east.
fn heightmaps() -> [(&'static str, Vec<u8>, Vec<&'static str>); 3] {
    let step = |x: u32, z: u32| (x + 2 - z) as u16;
    let image = ImageBuffer::from_fn(4, 3, |x, z| Luma([step(x, z) * (u16::MAX / 5)]));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    let mut terragen = b"TERRAGENTERRAIN SIZE\x02\0\0\0XPTS\x04\0\0\0YPTS\x03\0\0\0SCAL".to_vec();
    terragen.extend(2f32.to_le_bytes().repeat(3));
    terragen.extend(b"ALTW\x40\0\0\0");
    terragen.extend((0..12).flat_map(|at| (step(at % 4, 2 - at / 4) * 3 * 1024).to_le_bytes()));
    let sizes = vec!["--scale", "2", "--height", "30"];
    let raw = image.iter().flat_map(|height| height.to_le_bytes()).collect();
    [
        ("a.png", png.into_inner(), sizes.clone()),
        ("a.r16", raw, [sizes, vec!["--columns", "4"]].concat()),
        ("a.ter", terragen, Vec::new()),
    ]
}

#[test]
fn heightmaps_come_in_alike_at_two_triangles_a_cell() {
    let site = Site::new();
    let same = Mesh::sheet([3, 2], |x, z| [2.0 * x - 3.0, 6.0 * (x + 2.0 - z), 2.0 * z - 2.0]);
    let expected = shape(&site.import("a.obj", same.obj(), &[]).unwrap().1);
    for (name, bytes, options) in heightmaps() {
        let (report, mesh) = site.import(name, bytes, &options).unwrap();
        assert_eq!(
            (shape(&mesh), &report["colour_mean"]),
            (expected.clone(), &json!(null)),
            "{name}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_its_cause_and_the_last_import_is_kept() {
    let site = Site::new();
    site.import("a.obj", slope().obj(), &[]).unwrap();
    let kept = || fs::read(site.0.data().join("terrain/a.terrain")).unwrap();
    let before = kept();
    let with = |pointer: &str, value: serde_json::Value| {
        slope().glb(|json| *json.pointer_mut(pointer).unwrap() = value)
    };
    let draco =
        slope().glb(|json| json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]));
    let cases: [(_, Vec<u8>, _); 12] = [
        (
            "a.glb",
            with("/accessors/0/count", json!(120_000_003)),
            "has 40000001 triangles, and the limit is 40000000",
        ),
        (
            "a.ter",
            b"TERRAGENTERRAIN SIZE\0\x20\0\0ALTW\0\0\0\0".into(),
            "and the limit is 40000000",
        ),
        ("a.glb", with("/accessors/1/count", json!(99)), "reaches past the end of its data"),
        ("a.glb", with("/nodes/0", json!({ "children": [0] })), "inside itself"),
        ("a.glb", with("/buffers/0", json!({ "uri": "b.bin", "byteLength": 1 })), "needs `b.bin`"),
        ("a.glb", draco, "export it again without compression"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n".into(), "no triangles that have any area"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1e30\nf 1 2 3\n".into(), "must lie within"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n".into(), "has no triangles"),
        ("a.obj", slope().obj().replace('\n', "\r").into(), "end in a lone CR"),
        ("a.raw", vec![0; 24], "do not make a square"),
        ("a.blend", Vec::new(), "is not a kind of file that can be imported"),
    ];
    for (name, bytes, cause) in cases {
        let said = site.import(name, bytes, &[]).unwrap_err();
        assert!(said.contains(&format!("{name}:1: ")) && said.contains(cause), "{said}");
    }
    assert!(
        site.import("a.obj", slope().obj(), &["--keep", "0"])
            .unwrap_err()
            .contains("`keep` must be above 0")
    );
    assert_eq!(kept(), before);
}

#[test]
fn damage_to_a_file_never_crashes_the_importer_and_is_always_noticed_in_a_terrain() {
    let (site, mesh) = (Site::new(), slope());
    let mut files = vec![
        ("a.glb", mesh.glb(|_| {})),
        ("a.obj", mesh.obj().into()),
        ("a.fbx", mesh.fbx().into()),
    ];
    files.extend(heightmaps().map(|(name, bytes, _)| (name, bytes)));
    let terrain = site.import("a.obj", mesh.obj(), &[]).unwrap().1.to_bytes();
    let byte = prop_oneof![any::<u8>(), b'0'..=b'9'];
    proptest!(seeded(200), |(file: Index, place: Index, byte in byte, is_cut: bool)| {
        let damaged = |bytes: &[u8]| {
            let at = place.index(bytes.len());
            if is_cut && byte % 4 == 0 { bytes[..at].into() } else { [&bytes[..at], &[byte], &bytes[at + 1..]].concat() }
        };
        let (name, bytes) = file.get(&files);
        if let Err(said) = site.import(name, damaged(bytes), &["--keep", "0.7"]) {
            prop_assert!(said.contains(name), "{said}");
        }
        prop_assert_eq!(TerrainMesh::from_bytes(&damaged(&terrain)).is_ok(), damaged(&terrain) == terrain);
    });
}
