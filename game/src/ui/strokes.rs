//! Lines, shapes and meters, made of a picture's plain fills.

use super::{Area, Ink, Picture, Point, Skin, middle};
use fyrox::core::{
    algebra::{Rotation2, Vector2},
    color::Color,
};

impl Picture {
    /// One of `ui/marks`, centred on `at`. A designer may leave any out.
    pub fn mark(&mut self, skin: &Skin, name: &str, at: Point, colour: Color) {
        if let Some(mark) = skin.mark(name) {
            self.stamp(mark, at - mark.size / 2, colour);
        }
    }

    /// As much of the middle of an image as fits in the middle of `cell`.
    pub fn cropped(&mut self, image: Area, cell: Area) {
        let size = image.size.inf(&cell.size);
        let part = Area { position: middle(image) - size / 2, size };
        self.stamp(part, middle(cell) - size / 2, Color::WHITE);
    }

    /// A bar that is `share` full. The last of it still shows.
    pub fn meter(&mut self, skin: &Skin, area: Area, share: f32, ink: Ink) {
        let inner = area.deflate(1, 1);
        let width = (inner.w() as f32 * share.clamp(0.0, 1.0)).ceil() as i32;
        self.fill(skin, area, skin.colour(Ink::Shadow));
        self.fill(skin, inner, skin.colour(Ink::Faint).with_new_alpha(60));
        self.fill(skin, Area { size: Point::new(width, inner.h()), ..inner }, skin.colour(ink));
    }

    pub fn line(&mut self, skin: &Skin, [from, to]: [Point; 2], colour: Color) {
        let steps = (to - from).amax().clamp(1, self.size.max());
        for step in 0..=steps {
            let at = from.cast::<f32>().lerp(&to.cast(), step as f32 / steps as f32);
            self.fill(skin, Area::new(at.x.round() as i32, at.y.round() as i32, 1, 1), colour);
        }
    }

    /// Fills the convex shape that has these corners, in turn around it.
    pub fn shape(&mut self, skin: &Skin, corners: &[Point], colour: Color) {
        let heights = corners.iter().map(|corner| corner.y.clamp(0, self.size.y));
        for y in heights.clone().min().unwrap_or(0)..heights.max().unwrap_or(0) {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y));
            let cuts = crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
            if let Some((left, right)) = cuts.clone().min().zip(cuts.max()) {
                self.fill(skin, Area::new(left, y, right - left, 1), colour);
            }
        }
    }

    /// It points along `way`, and reaches `half` pixels to each side of `centre`.
    pub fn arrow(&mut self, skin: &Skin, centre: Point, way: Vector2<f32>, half: i32, ink: Ink) {
        let way = way.try_normalize(1e-3).unwrap_or_default() * half as f32;
        let point = |offset: Vector2<f32>| centre + offset.map(|it| it.round() as i32);
        for end in
            [-way, way + Rotation2::new(2.5) * way * 1.2, way + Rotation2::new(-2.5) * way * 1.2]
        {
            self.line(skin, [point(way), point(end)], skin.colour(ink));
        }
    }
}
