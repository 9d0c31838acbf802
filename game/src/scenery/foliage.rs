//! Leaves and grass, as cards that face the camera. Each takes its normal from the shape that the
//! cards make together, so that a crown shades as one soft volume.

use super::mesh::{MeshBuilder, PLAIN, Vertex};
use fyrox::core::algebra::{Vector2, Vector3, Vector4};
use rand::RngExt;
use rummage_sim::{
    content::{AssetPath, Foliage},
    world::{GOLDEN_ANGLE, Prop},
};

/// A crown lower than this cannot hide the player.
const HEAD_HEIGHT: f32 = 1.8;
/// How far a crown's cards reach above their anchors, at most.
const CROWN_MARGIN: f32 = 1.0;

struct Card<'a> {
    sprite: &'a AssetPath,
    /// What its four corners share.
    vertex: Vertex,
    /// Whether the anchor is its foot and not its middle.
    rooted: bool,
    sway: f32,
    /// How far the normal turns outwards at its left and right edges.
    bulge: f32,
}

pub fn add_stack(mesh: &mut MeshBuilder, prop: &Prop, part: &Foliage, rng: &mut impl RngExt) {
    let [low, high] = part.height.map(|height| height * prop.scale);
    let tint = vary(rng);
    let gaps = (part.sprites.len() as f32 - 1.0).max(1.0);
    // From the top down, which is nearest first for a high camera.
    for (index, sprite) in part.sprites.iter().enumerate().rev() {
        let up = index as f32 / gaps;
        let anchor = prop.offset + Vector3::y() * (low + (high - low) * up);
        let vertex = crown_vertex(prop, high, anchor, Vector3::y(), tint);
        add_card(
            mesh,
            part,
            Card { sprite, vertex, rooted: false, sway: part.sway * up, bulge: 1.5 },
            rng,
        );
    }
}

pub fn add_ball(mesh: &mut MeshBuilder, prop: &Prop, part: &Foliage, rng: &mut impl RngExt) {
    let [low, high] = part.height.map(|height| height * prop.scale);
    let centre = prop.offset + Vector3::y() * (low + high) / 2.0;
    let radii =
        Vector3::new(part.radius * prop.scale, (high - low) / 2.0, part.radius * prop.scale);
    let tint = vary(rng);
    for index in 0..part.cards {
        // An even spiral from the top to a little below the middle; the underside is never seen.
        let up = 1.0 - 1.7 * (index as f32 + 0.5) / part.cards as f32;
        let (z, x) = (prop.yaw + index as f32 * GOLDEN_ANGLE).sin_cos();
        let out = (1.0 - up * up).sqrt();
        let normal = Vector3::new(x * out, up, z * out);
        let anchor = centre + normal.component_mul(&radii) * rng.random_range(0.75..1.1);
        let vertex =
            crown_vertex(prop, high, anchor, (normal + Vector3::y() * 0.6).normalize(), tint);
        add_card(
            mesh,
            part,
            Card { sprite: pick(part, rng), vertex, rooted: false, sway: part.sway, bulge: 0.2 },
            rng,
        );
    }
}

/// A grey sprite that is given the `ground` colour shows exactly that colour at its root.
pub fn add_tuft(
    mesh: &mut MeshBuilder,
    prop: &Prop,
    part: &Foliage,
    ground: Option<[u8; 4]>,
    rng: &mut impl RngExt,
) {
    let tint = ground.map_or(PLAIN, |[r, g, b, _]| [r, g, b]);
    let mut vertex = Vertex::still(prop.offset, Vector3::y(), prop.offset.y + 0.1, tint, false);
    // Grass goes under the snow after its ground, and a few plants stand out of the deepest.
    let settles = ground.map_or(0.3, |[.., order]| (f32::from(order) - 128.0).max(1.0) / 127.0);
    vertex.spread.w = settles + prop.yaw / 9.0;
    add_card(
        mesh,
        part,
        Card { sprite: pick(part, rng), vertex, rooted: true, sway: part.sway, bulge: 0.0 },
        rng,
    );
}

/// A card's vertex in a crown whose top is `high` above the prop's foot.
fn crown_vertex(
    prop: &Prop,
    high: f32,
    anchor: Vector3<f32>,
    normal: Vector3<f32>,
    tint: [u8; 3],
) -> Vertex {
    Vertex::still(anchor, normal, prop.offset.y + high + CROWN_MARGIN, tint, high > HEAD_HEIGHT)
}

fn pick<'a>(part: &'a Foliage, rng: &mut impl RngExt) -> &'a AssetPath {
    &part.sprites[rng.random_range(0..part.sprites.len() as u32) as usize]
}

/// A slightly warmer or cooler tint, so that no two neighbours are quite the same green.
fn vary(rng: &mut impl RngExt) -> [u8; 3] {
    let (warmth, brightness) = (rng.random_range(-7..=7), rng.random_range(-7..=9));
    [warmth, 0, -warmth].map(|shift: i32| (i32::from(PLAIN[0]) + brightness + shift) as u8)
}

fn add_card(mesh: &mut MeshBuilder, part: &Foliage, card: Card, rng: &mut impl RngExt) {
    let atlas = mesh.atlas;
    let place = atlas.place(card.sprite);
    let size = Vector2::new((place.w() / part.frames as i32).max(1), place.h()).cast::<f32>();
    // Whole texels, so that each lands on one pixel.
    let pivot = Vector2::new(
        (size.x / 2.0).floor(),
        if card.rooted { 0.0 } else { (size.y / 2.0).floor() },
    );
    let (mirrored, phase): (bool, u8) = (rng.random(), rng.random_range(0..16));
    mesh.face([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(right, up): (f32, f32)| {
        let texel =
            Vector2::new(if mirrored { 1.0 - right } else { right }, 1.0 - up).component_mul(&size);
        let sway = if card.rooted { card.sway * up } else { card.sway };
        Vertex {
            uv: atlas.uv(place.position.cast() + texel),
            spread: (Vector2::new(right, up).component_mul(&size) - pivot)
                .push(sway)
                .push(card.vertex.spread.w),
            book: Vector4::new(
                part.frames as f32,
                atlas.uv(size).x,
                phase.into(),
                card.bulge * (right * 2.0 - 1.0),
            ),
            ..card.vertex
        }
    }));
}
