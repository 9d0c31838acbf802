//! The scripts that are about what is seen and heard.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use strum::VariantArray;

/// A fire that crackles and throws flickering light. On or below a container that burns, it shows only while that does. Anywhere else it gives no heat.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4125")]
#[visit(optional)]
pub struct Fire {
    /// How far its light reaches, in metres.
    #[reflect(min_value = 0.0, max_value = 16.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
    /// Whether flames, sparks and smoke show. Those in a stove do not.
    pub is_open: InheritableVariable<bool>,
}

impl Default for Fire {
    fn default() -> Self {
        Self { radius: 8.0.into(), is_open: true.into() }
    }
}

/// Gives the meshes on and below this node the normals of a smooth shape, so that leaf cards shade
/// as one volume. They cast shadows, but not on themselves. Their files are not changed.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4126")]
#[visit(optional)]
pub struct NormalThief {
    /// It is fitted around each mesh.
    pub shape: InheritableVariable<NormalShape>,
    /// A mesh whose normals are taken in place of the shape's. Hide it, or it is drawn too.
    pub donor: InheritableVariable<Handle<Node>>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, VariantArray,
)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4132")]
pub enum NormalShape {
    #[default]
    Sphere,
    Dome,
    Cone,
}

/// Plays the clips of the model below this node, in turn and for ever.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4127")]
#[visit(optional)]
pub struct Performer {
    /// Their names, with spaces between. It walks and runs in a circle.
    pub clips: InheritableVariable<String>,
    /// The radius of that circle, in metres.
    #[reflect(min_value = 0.5, max_value = 50.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
    /// A table of creatures.toml. With one, this is its den: in the game it lives here, and the model only marks the place.
    pub creature: InheritableVariable<String>,
}

impl Default for Performer {
    fn default() -> Self {
        Self {
            clips: String::from("idle eat walk").into(),
            radius: 2.0.into(),
            creature: Default::default(),
        }
    }
}

impl Performer {
    pub fn is_a_den(&self) -> bool {
        !self.creature.trim().is_empty()
    }
}

impl ScriptTrait for Fire {}
impl ScriptTrait for NormalThief {}
impl ScriptTrait for Performer {}
