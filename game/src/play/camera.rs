//! The high three-quarter camera that follows the player.
//!
//! It is orthographic and moves in whole pixels, so the picture slides without crawling.

use crate::{
    render::PixelView,
    scenery::{PITCH, TEXELS_PER_METRE, TURNS, camera_rotation},
    stream::{Sight, Vision},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Rotation3, Vector2, Vector3},
        math::ray::Ray,
    },
    renderer::observer::ObserverPosition,
};
use rummage_sim::world::ChunkPos;

/// The world is drawn with at least this many lines, and with under twice as many.
const FEWEST_LINES: i32 = 360;
/// The screen, in its own pixels, that the UI is laid out for.
const UI_SIZE: Vector2<f32> = Vector2::new(640.0, 360.0);
/// In steps a second.
const TURN_SPEED: f32 = 5.0;
/// Pixels to a texel.
const ZOOMS: [f32; 4] = [0.75, 1.0, 1.5, 2.0];
/// How far back the eye is, in metres. Nothing that can be seen is nearer or twice as far.
const DISTANCE: f32 = 64.0;
/// No window shows more metres from side to side, so that the pools' caps hold for any shape.
const WIDEST_VIEW: f32 = 64.0;
/// More chunks than the widest view needs on each side.
const REACH: i32 = 6;
const CHEST_HEIGHT: f32 = 1.0;

pub struct FollowCamera {
    /// Whether the world has as many pixels as the window.
    pub is_sharp: bool,
    /// The most that the UI is enlarged, unless it is 0.
    pub largest_ui: i32,
    /// Both in steps. The yaw chases the turns.
    turns: i32,
    yaw: f32,
    zoom: usize,
    window: Vector2<i32>,
    origin: ChunkPos,
    feet: Vector3<f32>,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            is_sharp: false,
            largest_ui: 0,
            turns: 1,
            yaw: 1.0,
            zoom: 1,
            window: Vector2::new(1280, 720),
            origin: ChunkPos::default(),
            feet: Vector3::zeros(),
        }
    }
}

impl FollowCamera {
    pub fn turn(&mut self, steps: i32) {
        self.turns += steps;
    }

    pub fn zoom(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(ZOOMS.len() - 1);
    }

    /// How many window pixels wide a pixel of the UI is. A window that a title bar has left a
    /// little short of the next step still gets that step.
    pub fn ui_scale(&self) -> i32 {
        Some(self.largest_ui).filter(|it| *it > 0).unwrap_or(i32::MAX).min(self.fitting_ui_scale())
    }

    pub fn fitting_ui_scale(&self) -> i32 {
        let steps = self.window.cast::<f32>().component_div(&UI_SIZE).min();
        ((steps + 0.2) as i32).max(1)
    }

    /// How many window pixels wide a pixel of the world is.
    fn scale(&self) -> i32 {
        if self.is_sharp { 1 } else { self.usual_scale() }
    }

    fn usual_scale(&self) -> i32 {
        (self.window.y / FEWEST_LINES).max(1)
    }

    /// The way along the ground, as x and z, that looks like `right` and `up` on the screen.
    pub fn heading(&self, right: f32, up: f32) -> Vector2<f32> {
        let across = (camera_rotation(self.turns as f32) * Vector3::x()).xz();
        (across * right + Vector2::new(across.y, -across.x) * up).cap_magnitude(1.0)
    }

    /// Centres on `feet`, and returns them moved onto the pixel grid, where the player must be
    /// drawn so as not to tremble against the camera.
    pub fn follow(
        &mut self,
        origin: ChunkPos,
        feet: Vector3<f32>,
        window: Vector2<i32>,
        seconds: f32,
    ) -> Vector3<f32> {
        let most = TURN_SPEED * seconds * (self.turns as f32 - self.yaw).abs().max(1.0);
        self.yaw = (self.turns as f32).clamp(self.yaw - most, self.yaw + most);
        (self.window, self.origin) = (window.sup(&Vector2::repeat(1)), origin);

        // The grid is fixed to the level and not to the origin, so it stays put when that moves.
        let (rotation, pixels) = (self.rotation().cast::<f64>(), f64::from(self.pixels_a_metre()));
        let shift = origin.point(Vector2::zeros()).insert_row(1, 0.0);
        let seen = rotation.inverse() * (feet.cast() + shift);
        let snapped = Vector3::new(
            (seen.x * pixels).round() / pixels,
            (seen.y * pixels).round() / pixels,
            seen.z,
        );
        self.feet = feet + (rotation * (snapped - seen)).cast();
        self.feet
    }

    pub fn view(&self) -> PixelView {
        let size = self.window.map(|side| (side + self.scale() - 1) / self.scale());
        let half = size.cast::<f32>() / 2.0 / self.pixels_a_metre();
        let translation =
            self.feet + Vector3::y() * CHEST_HEIGHT + self.rotation() * Vector3::z() * DISTANCE;
        let view_matrix =
            self.rotation().inverse().to_homogeneous() * Matrix4::new_translation(&-translation);
        let (z_near, z_far) = (0.0, 2.0 * DISTANCE);
        let projection_matrix =
            Matrix4::new_orthographic(-half.x, half.x, -half.y, half.y, z_near, z_far);
        let eye = ObserverPosition {
            translation,
            z_near,
            z_far,
            view_matrix,
            projection_matrix,
            view_projection_matrix: projection_matrix * view_matrix,
        };
        let turn =
            (self.yaw == self.turns as f32).then(|| self.turns.rem_euclid(TURNS.into()) as u8);
        PixelView { eye, size, scale: self.scale(), pixels_a_metre: self.pixels_a_metre(), turn }
    }

    /// Where the player is drawn.
    pub fn feet(&self) -> Vector3<f32> {
        self.feet
    }

    /// The chunk whose corner is the scene's origin.
    pub fn origin(&self) -> ChunkPos {
        self.origin
    }

    pub fn vision(&self) -> Vision {
        let view = self.view();
        let half = view.size.cast::<f32>() / 2.0 / self.pixels_a_metre_at(0);
        Vision {
            origin: self.origin,
            sight: Sight::new(view.eye.view_projection_matrix),
            focus: self.feet,
            widest: Vector2::new(half.x, half.y / PITCH.sin() + CHEST_HEIGHT),
            reach: REACH,
            ..Vision::default()
        }
    }

    /// Where a point of the scene shows, in window pixels from the top left.
    pub fn project(&self, point: Vector3<f32>) -> Vector2<f32> {
        let view = self.view();
        let clip = view.eye.view_projection_matrix.transform_point(&Point3::from(point));
        let from_bottom = (clip.xy().coords.add_scalar(1.0) / 2.0)
            .component_mul(&(view.size * view.scale).cast());
        Vector2::new(from_bottom.x, self.window.y as f32 - from_bottom.y)
    }

    /// The line of sight through `pointer`, in the scene's coordinates.
    pub fn ray(&self, pointer: Vector2<f32>) -> Ray {
        let view = self.view();
        let from_bottom = Vector2::new(pointer.x, self.window.y as f32 - pointer.y);
        let from_middle =
            (from_bottom / view.scale as f32 - view.size.cast() / 2.0) / self.pixels_a_metre();
        let start = view.eye.translation + self.rotation() * from_middle.push(0.0);
        Ray::new(start, self.rotation() * Vector3::z() * -view.eye.z_far)
    }

    fn rotation(&self) -> Rotation3<f32> {
        camera_rotation(self.yaw)
    }

    fn pixels_a_metre(&self) -> f32 {
        self.pixels_a_metre_at(self.zoom)
    }

    fn pixels_a_metre_at(&self, zoom: usize) -> f32 {
        // With nearly twice the lines, texels double, so that the view does not.
        let size = self.window.cast::<f32>() / self.usual_scale() as f32;
        let usual =
            TEXELS_PER_METRE * ZOOMS[zoom] * (size.y / FEWEST_LINES as f32).round().max(1.0);
        usual.max((size.x / WIDEST_VIEW).ceil()) * (self.usual_scale() / self.scale()) as f32
    }
}
