//! What the game or the editor tells the world pass about one scene.

use super::shadows::Sun;
use crate::scenery::{Sprites, Streamer, Vision};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3, Vector4},
        math::frustum::Frustum,
        pool::Handle,
    },
    renderer::observer::ObserverPosition,
    scene::{collider::BitMask, node::Node},
};
use rummage_sim::world::ChunkPos;

pub struct Stage {
    pub scenery: Streamer,
    /// The things that lie on the ground.
    pub sprites: Option<Sprites>,
    /// The chunk whose corner is the scene's origin.
    pub origin: ChunkPos,
    pub hour: f32,
    /// The clock that moves the plants.
    pub seconds: f64,
    /// Which of the scene's nodes belong to the world.
    pub mask: BitMask,
    /// The models on and below this node are brightened.
    pub highlight: Handle<Node>,
    /// The game's view. Without one, the scene's own camera draws into the scene's own target.
    pub pixel_view: Option<PixelView>,
    /// The point that the camera looks at. Chunks and shadows are kept around it.
    pub(super) focus: Vector3<f32>,
    pub(super) frustum: Frustum,
}

/// A view drawn at a whole fraction of the window and then enlarged.
#[derive(Clone)]
pub struct PixelView {
    pub eye: ObserverPosition,
    pub size: Vector2<i32>,
    /// How many window pixels wide each of its own is.
    pub scale: i32,
    /// The middle, depth and radius of the hole in the foliage through which the player shows.
    pub peephole: Vector4<f32>,
}

impl Stage {
    pub fn new(scenery: Streamer, hour: f32) -> Self {
        Self {
            scenery,
            sprites: None,
            origin: ChunkPos::default(),
            hour,
            seconds: 0.0,
            mask: BitMask::all(),
            highlight: Handle::NONE,
            pixel_view: None,
            focus: Vector3::zeros(),
            frustum: Frustum::default(),
        }
    }

    /// Streams in what `eye` sees within `reach` chunks of `focus`.
    pub fn look(&mut self, eye: &ObserverPosition, focus: Vector3<f32>, reach: i32) {
        (self.focus, self.frustum) = (focus, frustum(eye));
        let vision = Vision {
            origin: self.origin,
            frustum: self.frustum,
            centre: self.centre(),
            reach,
            shadow: Sun::at(self.hour).shadow(),
        };
        self.scenery.update(&vision);
    }

    pub(super) fn centre(&self) -> ChunkPos {
        self.origin.holding(self.focus)
    }

    /// The game's eye if it has one, or else the scene's own `camera`.
    pub(super) fn eye<'a>(&'a self, camera: &'a ObserverPosition) -> &'a ObserverPosition {
        self.pixel_view.as_ref().map_or(camera, |view| &view.eye)
    }
}

pub(super) fn frustum(eye: &ObserverPosition) -> Frustum {
    Frustum::from_view_projection_matrix(eye.view_projection_matrix).unwrap_or_default()
}
