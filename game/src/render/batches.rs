//! Draws a chunk's merged meshes. Vertices cost as much as pixels in software, so each draw sends
//! only the triangles of the things that it can see.

use super::{
    Drawn, Stage,
    kept::Buffers,
    lamps::Lamps,
    painter::{Canvas, Draw, Geometry, Painter},
    programs::Program,
};
use crate::{
    scenery::{Batch, Paint, Part, around},
    stream::{Holder, Kind, Shows, Sight},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    renderer::SceneRenderPassContext,
    resource::texture::TextureResource,
};
use rummage_sim::{
    save::Graphics,
    world::{ChunkPos, distance_to_box},
};
use std::sync::Arc;

/// How near the player, in metres, a hidden thing on the ground shows through.
const GHOST_REACH: f32 = 5.0;

/// A batch that has a pool entry.
pub struct Lent<'a> {
    pub at: ChunkPos,
    pub batch: &'a Arc<Batch>,
    pub buffers: &'a Buffers,
}

pub fn lent<'a>(stage: &'a Stage, kind: &Kind) -> impl Iterator<Item = Lent<'a>> + use<'a> {
    let entries = stage.streamer.pools().get(kind).into_iter().flat_map(|pool| pool.held());
    entries.filter_map(|(_, entry)| match &entry.shows {
        Some(Shows::Mesh(at, batch)) => {
            Some(Lent { at: *at, batch, buffers: entry.kept.buffers.as_ref()? })
        }
        _ => None,
    })
}

/// How one draw of some parts looks.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub program: Program,
    pub lamps: &'a Lamps,
    /// The chunk from whose corner the canvas measures.
    pub origin: ChunkPos,
    pub is_highlighted: bool,
    pub choice: Choice<'a>,
    pub ripples: Option<&'a TextureResource>,
}

/// Which triangles to draw, when the game's camera is at rest.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    All,
    Solids,
    /// The cards, and only those solids that are at the peephole or in one of these boxes.
    OverBackdrop(&'a [AxisAlignedBoundingBox]),
}

impl<'a> Style<'a> {
    pub fn new(program: Program, lamps: &'a Lamps, origin: ChunkPos) -> Self {
        Self { program, lamps, origin, is_highlighted: false, choice: Choice::All, ripples: None }
    }
}

impl Lent<'_> {
    /// The parts that `canvas` can see, each with its index.
    pub fn seen(
        &self,
        canvas: &Canvas,
        origin: ChunkPos,
    ) -> impl Iterator<Item = (usize, &Part)> + use<'_> {
        let sight = Sight::new(canvas.view_projection).from(self.at.corner_from(origin));
        let parts = if sight.sees(&self.batch.bounds) { &self.batch.parts[..] } else { &[] };
        parts.iter().enumerate().filter(move |(_, part)| sight.sees(&part.bounds))
    }

    pub fn draw(
        &self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        style: Style,
        parts: &[&Part],
    ) -> Drawn {
        if parts.is_empty() {
            return Ok(());
        }
        let corner = self.at.corner_from(style.origin);
        let boxes = parts.iter().map(|part| part.bounds_from(corner));
        self.buffers.geometry.set_triangles(&self.triangles(canvas, style, parts));
        let atlas = match &self.batch.paint {
            Paint::Atlas(atlas) => Some(atlas),
            Paint::Own(_) => None,
        };
        let geometry = Geometry::Pooled(&self.buffers.geometry, self.buffers.texture.as_ref());
        let program = if self.batch.has_water { Program::Water } else { style.program };
        let draw = Draw {
            glow: style.ripples,
            lamps: style.lamps.times(canvas.sky.lamp_gain(0.0)).reaching(boxes),
            highlight: style.is_highlighted,
            ..Draw::new(program, geometry, atlas, Matrix4::new_translation(&corner))
        };
        painter.draw(ctx, canvas, &draw)
    }

    fn triangles(&self, canvas: &Canvas, style: Style, parts: &[&Part]) -> Vec<TriangleDefinition> {
        let (corner, mut triangles) = (self.at.corner_from(style.origin), Vec::new());
        for part in parts {
            let all = self.batch.triangles_of(part);
            let Some((view, turn)) = canvas.view.and_then(|view| Some((view, view.turn?))) else {
                triangles.extend(all.map(|(triangle, _)| triangle));
                continue;
            };
            let (is_cut, bounds) =
                (view.is_near_peephole(&part.bounds, corner), part.bounds_from(corner));
            let (is_cut, has_cards, has_solids) = match style.choice {
                Choice::All => (is_cut, true, true),
                Choice::Solids => (false, false, true),
                Choice::OverBackdrop(shaded) => {
                    (is_cut, true, is_cut || shaded.iter().any(|it| it.is_intersects_aabb(&bounds)))
                }
            };
            let seen = all.filter(|(_, it)| {
                let turns = if is_cut { it.faces } else { it.shows };
                turns >> turn & 1 == 1 && if it.is_solid { has_solids } else { has_cards }
            });
            triangles.extend(seen.map(|(triangle, _)| triangle));
        }
        triangles
    }
}

/// Nearest first, so that hidden pixels are never shaded.
pub fn draw_still(
    ctx: &mut SceneRenderPassContext,
    painter: &mut Painter,
    canvas: &Canvas,
    stage: &Stage,
    kind: Kind,
    style: Style,
) -> Drawn {
    let (origin, [right, up]) = (stage.vision().origin, canvas.card_axes);
    let ahead = up.cross(&right);
    let nearer = |a: Vector3<f32>, b: Vector3<f32>| ahead.dot(&a).total_cmp(&ahead.dot(&b));

    let lamps = style.lamps.times(canvas.sky.lamp_gain(0.0));
    let mut chunks: Vec<_> = lent(stage, &kind).collect();
    chunks.sort_by(|a, b| nearer(a.at.corner_from(origin), b.at.corner_from(origin)));
    for chunk in chunks {
        let mut parts: Vec<_> = chunk.seen(canvas, origin).map(|(_, part)| part).collect();
        if kind == Kind::Scenery {
            let corner = chunk.at.corner_from(origin);
            parts.retain(|part| !stage.terrains.cutaway.removes_thing(&part.bounds_from(corner)));
        }
        if stage.graphics == Graphics::Fast && kind == Kind::Scenery {
            parts.retain(|part| {
                part.casts || chunk.batch.triangles_of(part).any(|it| it.1.is_solid)
            });
        }
        parts.sort_by_cached_key(|part| (ahead.dot(&part.bounds.center()) * 16.0) as i32);

        // Each lamp costs every pixel of a draw, so what has few is drawn apart from what has many.
        let mut by_lamps: [Vec<_>; 3] = Default::default();
        for part in parts {
            let bounds = part.bounds_from(chunk.at.corner_from(origin));
            by_lamps[lamps.reaching([bounds]).0.len().div_ceil(2).min(2)].push(part);
        }
        by_lamps.iter().try_for_each(|parts| chunk.draw(ctx, painter, canvas, style, parts))?;
    }
    Ok(())
}

/// Every ghost first, so that one thing does not show through another.
pub fn draw_litter(
    ctx: &mut SceneRenderPassContext,
    painter: &mut Painter,
    canvas: &Canvas,
    stage: &Stage,
    lamps: &Lamps,
) -> Drawn {
    let modelled: Vec<_> = stage.figures().map(|(holder, ..)| holder).collect();
    let (origin, unlit) = (stage.vision().origin, Lamps::default());
    let passes = [
        (Program::Ghost, &unlit, false),
        (Program::Scenery, lamps, true),
        (Program::Scenery, lamps, false),
    ];
    for (program, lamps, is_highlighted) in passes {
        for chunk in lent(stage, &Kind::Litter) {
            let Some(litter) = &stage.streamer.chunks()[&chunk.at].litter else { continue };
            let player = stage.streamer.camera_focus() - chunk.at.corner_from(origin);
            let bounds = &chunk.batch.bounds;
            if program == Program::Ghost
                && distance_to_box(player, bounds.min, bounds.max) > GHOST_REACH
                || is_highlighted && stage.pointed.is_none()
            {
                continue;
            }
            let parts = chunk.seen(canvas, origin).filter(|(index, _)| {
                let thing = &litter.things[*index];
                let belongs = match program {
                    Program::Ghost => (thing.foot - player).norm() < GHOST_REACH,
                    _ => is_highlighted == (stage.pointed == Some(thing.key)),
                };
                let foot = thing.foot + chunk.at.corner_from(origin);
                let is_hidden = stage.cabins.covered().any(|cabin| cabin.shelters(foot))
                    || stage.terrains.cutaway.removes_thing(&around(foot, 0.0));
                belongs && !is_hidden && !modelled.contains(&Holder::Item(thing.key))
            });
            let parts: Vec<_> = parts.map(|(_, part)| part).collect();
            let style = Style { is_highlighted, ..Style::new(program, lamps, origin) };
            chunk.draw(ctx, painter, canvas, style, &parts)?;
        }
    }
    Ok(())
}
