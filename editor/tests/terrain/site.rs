//! A project into which terrains are imported by the command line.

use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{algebra::Vector3, uuid::Uuid, visitor::Visitor},
    engine::executor::Executor,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder},
};
use rummage::{
    Project,
    level::{Loader, MeshTerrain, Survey, TerrainFile},
};
use rummage_harness::{Mesh, Sandbox};
use rummage_sim::{Simulation, content::Content, world::TerrainMesh};
use serde_json::Value;
use std::{
    fs,
    path::Path,
    sync::{Mutex, PoisonError},
};

pub const EDITOR: &str = env!("CARGO_BIN_EXE_editor");
/// The scene that [`Site::save`] writes.
pub const OWN: &str = "data/scenes/own.rgs";

pub struct Site(pub Sandbox);

pub fn at(place: [f32; 3]) -> BaseBuilder {
    let place = TransformBuilder::new().with_local_position(place.into());
    BaseBuilder::new().with_local_transform(place.build())
}

/// The corners of each of its finest triangles.
pub fn faces(mesh: &TerrainMesh) -> Vec<[Vector3<f32>; 3]> {
    let corner = |index: u32| mesh.vertices[index as usize].position.into();
    mesh.triangles[..mesh.finest].iter().map(|triangle| triangle.map(corner)).collect()
}

/// Level ground, 40 m wide, with a slab 3 m over its eastern half that a ramp leads up to.
pub fn shelf() -> Mesh {
    let ground = Mesh::sheet([40, 40], |x, z| [x - 20.0, 0.0, z - 20.0]);
    let top = Mesh::sheet([18, 24], |x, z| [x + 2.0, 4.0, z - 12.0]);
    let underside = Mesh::sheet([24, 18], |z, x| [x + 2.0, 3.0, z - 12.0]);
    let ramp = Mesh::sheet([8, 4], |x, z| [x - 6.0, x / 2.0, z - 12.0]);
    ground.and(top).and(underside).and(ramp)
}

impl Site {
    pub fn new() -> Self {
        Self(Sandbox::copy_of_shipped_data())
    }

    /// The editor's standard output if it succeeds, and otherwise all that it printed.
    pub fn run(&self, args: &[&str]) -> Result<String, String> {
        let output = self.0.command(EDITOR).args(args).output().unwrap();
        let [out, log] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(matches!(output.status.code(), Some(0 | 1)), "{log}");
        if output.status.success() { Ok(out) } else { Err(out + &log) }
    }

    pub fn import(
        &self,
        name: &str,
        bytes: impl AsRef<[u8]>,
        options: &[&str],
    ) -> Result<(Value, TerrainMesh), String> {
        fs::write(self.0.root().join(name), bytes).unwrap();
        let report =
            self.run(&[&["import-terrain", name, "--out", "data/terrain"], options].concat())?;
        let file = self.0.data().join("terrain").join(Path::new(name).with_extension("terrain"));
        let mesh = TerrainMesh::from_bytes(&fs::read(file).unwrap()).unwrap();
        Ok((serde_json::from_str(&report).unwrap(), mesh))
    }

    /// A script for `mesh`, which is imported in place of the last.
    pub fn terrain(&self, mesh: &Mesh) -> MeshTerrain {
        let (_, mesh) = self.import("own.glb", mesh.glb(|_| {}), &[]).unwrap();
        let id = Uuid::from_u128(0x7e44a1);
        self.0.write("terrain/own.terrain.meta", format!("(resource_id: \"{id}\")"));
        let file = Resource::new_ok(id, ResourceKind::External, TerrainFile { mesh: mesh.into() });
        MeshTerrain { file: Some(file).into(), ..MeshTerrain::default() }
    }

    /// Writes a scene with `terrain` on the node `base`, and whatever `furnish` adds.
    pub fn save(&self, base: BaseBuilder, terrain: &MeshTerrain, furnish: impl FnOnce(&mut Scene)) {
        let (mut scene, mut visitor) = (Scene::new(), Visitor::new());
        PivotBuilder::new(base.with_name("Ground").with_script(terrain.clone()))
            .build(&mut scene.graph);
        furnish(&mut scene);
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(self.0.root().join(OWN)).unwrap();
        self.0.write(
            "scenes/own.rgs.meta",
            format!("(resource_id: \"{}\")", Uuid::from_u128(0x5ce4e)),
        );
    }

    pub fn load(&self, scene: &str) -> (Scene, Survey) {
        // The engine reads below the working directory, which all tests share.
        static IN_USE: Mutex<()> = Mutex::new(());
        let _turn = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let (project, mut engine) =
            (Project::open(Some(self.0.data())).unwrap(), Executor::new(None));
        project.prepare(&mut engine);
        let loaded = Loader::of(&engine).load(&self.0.root().join(scene)).unwrap();
        std::env::set_current_dir(std::env::temp_dir()).unwrap();
        loaded
    }

    pub fn play(&self, scene: &str) -> Simulation {
        let (game, faults) =
            self.load(scene).1.start(Content::load(&self.0.data()).unwrap().into());
        assert_eq!(faults, []);
        game
    }
}
