//! Lays the charts side by side in the lightmap, in rows from the tallest down.

use fyrox::core::algebra::Vector2;

/// Texels around each chart, so that filtering never reaches another.
const PADDING: f32 = 1.5;
const LONGEST_SIDE: f32 = 4096.0;

/// Takes each vertex's chart and its place there, in texels. Returns their UVs and the map's size.
pub fn pack(places: Vec<(usize, Vector2<f32>)>, charts: usize) -> (Vec<[f32; 2]>, [u32; 2]) {
    let mut boxes = vec![[Vector2::repeat(f32::MAX), Vector2::repeat(f32::MIN)]; charts];
    for (chart, place) in &places {
        let [min, max] = &mut boxes[*chart];
        (*min, *max) = (min.inf(place), max.sup(place));
    }
    let size = |[min, max]: &[Vector2<f32>; 2]| (max - min).map(|it| (it + 2.0 * PADDING).ceil());
    let sizes: Vec<_> = boxes.iter().map(size).collect();
    let square = sizes.iter().map(|size| size.product()).sum::<f32>().sqrt().ceil();
    let width = sizes.iter().map(|size| size.x).fold(square, f32::max);

    let mut order = Vec::from_iter(0..charts);
    order.sort_by(|a, b| sizes[*b].y.total_cmp(&sizes[*a].y));
    let (mut corners, mut next) = (vec![Vector2::zeros(); charts], Vector2::<f32>::zeros());
    let mut whole = Vector2::zeros();
    for chart in order {
        if next.x + sizes[chart].x > width {
            next = Vector2::new(0.0, whole.y);
        }
        corners[chart] = next.add_scalar(PADDING);
        whole = whole.sup(&(next + sizes[chart]));
        next.x += sizes[chart].x;
    }
    let uv = |(chart, place): (usize, Vector2<f32>)| {
        (place - boxes[chart][0] + corners[chart]).component_div(&whole).into()
    };
    (places.into_iter().map(uv).collect(), whole.map(|side| side.min(LONGEST_SIDE) as u32).into())
}
