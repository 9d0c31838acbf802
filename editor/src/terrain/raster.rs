//! Finds the texels on and beside a triangle.

use fyrox::core::algebra::{Vector2, Vector3};

pub struct Texel {
    pub at: [i32; 2],
    /// The share of each corner in the triangle's nearest point, and how far away that is.
    pub shares: Vector3<f32>,
    pub gap: f32,
}

/// Those whose middles are within `margin` of it. All is measured in texels.
pub fn texels(corners: [Vector2<f32>; 3], margin: f32) -> impl Iterator<Item = Texel> {
    let [a, b, c] = corners;
    let span = move |low: f32, high: f32| {
        (low - margin - 0.5).ceil() as i32..=(high + margin - 0.5).floor() as i32
    };
    span(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)).flat_map(move |y| {
        // Only as much of each row as the edges cross, or a long sliver would cost its whole box.
        let (top, bottom) = (y as f32 + 0.5 - margin, y as f32 + 0.5 + margin);
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.y.min(to.y) <= bottom && from.y.max(to.y) >= top {
                let along = |height: f32| ((height - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
                let ends = if from.y == to.y { [0.0, 1.0] } else { [along(top), along(bottom)] };
                for x in ends.map(|along| from.x + (to.x - from.x) * along) {
                    (left, right) = (left.min(x), right.max(x));
                }
            }
        }
        span(left, right).map(move |x| nearest(&corners, [x, y])).filter(move |it| it.gap <= margin)
    })
}

fn nearest(corners: &[Vector2<f32>; 3], at: [i32; 2]) -> Texel {
    let to = corners.map(|corner| corner - Vector2::from(at).cast().add_scalar(0.5));
    let areas = Vector3::new(to[1].perp(&to[2]), to[2].perp(&to[0]), to[0].perp(&to[1]));
    if areas.min() > 0.0 || areas.max() < 0.0 {
        return Texel { at, shares: areas / areas.sum(), gap: 0.0 };
    }
    let on_edge = |(from, end): (usize, usize)| {
        let edge: Vector2<f32> = to[end] - to[from];
        let along = (-to[from].dot(&edge) / edge.norm_squared().max(1e-12)).clamp(0.0, 1.0);
        let shares = Vector3::ith(from, 1.0 - along) + Vector3::ith(end, along);
        Texel { at, shares, gap: (to[from] + edge * along).norm().max(f32::MIN_POSITIVE) }
    };
    let [first, others @ ..] = [(0, 1), (1, 2), (2, 0)].map(on_edge);
    others.into_iter().fold(first, |best, other| if other.gap < best.gap { other } else { best })
}
