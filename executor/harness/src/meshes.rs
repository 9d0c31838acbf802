//! Meshes for the terrain importer, written as other programs would write them.

use serde_json::{Value, json};
use std::fmt::Write;

#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    /// Both have one for each position, or none.
    pub colours: Vec<[f32; 3]>,
    pub second_uvs: Vec<[f32; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A grid of cells. It faces up if `place` gives the first number to x and the second to z.
    pub fn sheet([columns, rows]: [u32; 2], place: impl Fn(f32, f32) -> [f32; 3]) -> Self {
        let cells = |columns, rows| (0..rows).flat_map(move |z| (0..columns).map(move |x| (x, z)));
        let halves = |(x, z)| {
            let [a, b, c, d] =
                [0, 1, columns + 1, columns + 2].map(|step| z * (columns + 1) + x + step);
            [[a, c, d], [a, d, b]]
        };
        Self {
            positions: cells(columns + 1, rows + 1)
                .map(|(x, z)| place(x as f32, z as f32))
                .collect(),
            triangles: cells(columns, rows).flat_map(halves).collect(),
            ..Self::default()
        }
    }

    /// So many cells a side, each a metre wide, around the origin.
    pub fn hills(cells: u32) -> Self {
        let half = cells as f32 / 2.0;
        Self::sheet([cells; 2], |x, z| [x - half, Self::hill_height(x - half, z - half), z - half])
    }

    /// Within 8 m of zero, with waves from 300 m long down to 5.
    pub fn hill_height(x: f32, z: f32) -> f32 {
        let wave = |octave: i32| {
            let (sin, cos) = (octave as f32 * 2.4).sin_cos();
            let (along, across) = (x * cos + z * sin, z * cos - x * sin);
            let waves = 0.02 * 2f32.powi(octave);
            (along * waves + 1.0).sin() * (across * waves).cos() * 4.0 / 2.1f32.powi(octave)
        };
        (0..7).map(wave).sum()
    }

    pub fn painted(self, colour: impl Fn([f32; 3]) -> [f32; 3]) -> Self {
        Self { colours: self.positions.iter().copied().map(colour).collect(), ..self }
    }

    /// The two share no vertex.
    pub fn and(mut self, other: Self) -> Self {
        let first = self.positions.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|it| it.map(|corner| first + corner)));
        self.positions.extend(other.positions);
        self.colours.extend(other.colours);
        self.second_uvs.extend(other.second_uvs);
        self
    }

    /// `change` gets the JSON, in which accessor 0 is the indices and 1 the positions.
    pub fn glb(&self, change: impl FnOnce(&mut Value)) -> Vec<u8> {
        let floats = |all: &[f32]| Vec::from_iter(all.iter().flat_map(|it| it.to_le_bytes()));
        let indices =
            self.triangles.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        let lists: [(_, _, _, Vec<u8>); 4] = [
            ("", "SCALAR", 3 * self.triangles.len(), indices),
            ("POSITION", "VEC3", self.positions.len(), floats(self.positions.as_flattened())),
            ("COLOR_0", "VEC3", self.colours.len(), floats(self.colours.as_flattened())),
            ("TEXCOORD_1", "VEC2", self.second_uvs.len(), floats(self.second_uvs.as_flattened())),
        ];
        let (mut data, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
        let mut attributes = json!({});
        for (index, (name, shape, count, bytes)) in lists.iter().filter(|it| it.2 > 0).enumerate() {
            let kind = if name.is_empty() { 5125 } else { 5126 };
            views.push(json!({ "buffer": 0, "byteOffset": data.len(), "byteLength": bytes.len() }));
            accessors.push(json!({ "bufferView": index, "componentType": kind, "type": shape, "count": count }));
            data.extend_from_slice(bytes);
            if !name.is_empty() {
                attributes[name] = index.into();
            }
        }
        let mut json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": attributes, "indices": 0 }] }],
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{ "byteLength": data.len() }],
        });
        change(&mut json);
        let mut json = json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let [whole, text, binary] = [28 + json.len() + data.len(), json.len(), data.len()]
            .map(|it| (it as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &whole, &text, b"JSON", &json, &binary, b"BIN\0", &data].concat()
    }

    pub fn obj(&self) -> String {
        let mut text = String::new();
        for (index, [x, y, z]) in self.positions.iter().enumerate() {
            let colour = self.colours.get(index).map(|[r, g, b]| format!(" {r} {g} {b}"));
            writeln!(text, "v {x} {y} {z}{}", colour.unwrap_or_default()).unwrap();
        }
        for [a, b, c] in &self.triangles {
            writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
        }
        text
    }

    /// As text, in centimetres with Z up. It must be painted.
    pub fn fbx(&self) -> String {
        fn list<T: ToString>(name: &str, all: impl Iterator<Item = T>) -> String {
            let all: Vec<_> = all.map(|it| it.to_string()).collect();
            format!("{name}: *{} {{\n a: {}\n}}", all.len(), all.join(","))
        }
        let stored = self.positions.iter().flat_map(|[x, y, z]| [x * 100.0, -z * 100.0, y * 100.0]);
        let corners =
            self.triangles.iter().flat_map(|&[a, b, c]| [a as i32, b as i32, !(c as i32)]);
        let colours = self.colours.iter().flat_map(|&[r, g, b]| [r, g, b, 1.0]);
        let axes = [
            ("UpAxis", 2),
            ("UpAxisSign", 1),
            ("FrontAxis", 1),
            ("FrontAxisSign", -1),
            ("CoordAxis", 0),
            ("CoordAxisSign", 1),
        ];
        let axes =
            axes.map(|(name, value)| format!(r#"P: "{name}", "int", "Integer", "",{value}"#));
        format!(
            r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Properties70: {{
{}
 P: "UnitScaleFactor", "double", "Number", "",1
 }}
}}
Objects: {{
 Geometry: 1, "Geometry::", "Mesh" {{
{}
{}
  LayerElementColor: 0 {{
   MappingInformationType: "ByVertice"
   ReferenceInformationType: "Direct"
{}
  }}
 }}
 Model: 2, "Model::Ground", "Mesh" {{
 }}
}}
Connections: {{
 C: "OO",2,0
 C: "OO",1,2
}}
"#,
            axes.join("\n"),
            list("Vertices", stored),
            list("PolygonVertexIndex", corners),
            list("Colors", colours),
        )
    }
}
