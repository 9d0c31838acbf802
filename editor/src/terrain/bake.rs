//! Bakes the sky's light, and that of a level's own lamps, into its terrains' lightmaps.
//!
//! The engine's baker has no sky, takes only its own meshes, and starts each ray of a directional
//! light at the origin.

use super::{Outcome, Progress, raster};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3, Vector4},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use image::{
    RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use parry3d::{query::Ray, shape::SharedShape};
use rayon::prelude::*;
use rummage::{
    level::{Bake, Survey},
    render::{Figure, Lamp},
};
use rummage_sim::world::{Blob, GOLDEN_ANGLE, MAX_METRES, Surface, grid, to_parry};
use std::{f32::consts::TAU, sync::Arc};

const RAYS: usize = 24;
/// The share of the sky's light that comes back from a surface that is open to it.
const BOUNCE: f32 = 0.5;
/// How far beside a triangle, in texels, filtering can read.
const BLEED: f32 = 1.45;
/// In metres: how far off its surface a ray starts, and how far short of a lamp it stops, since a
/// lamp is often inside its own model.
const LIFT: f32 = 0.04;
const HOUSING: f32 = 0.45;

/// All that a bake needs of a scene. It can go to another thread.
pub struct Bakery {
    terrains: Vec<(Handle<Node>, Arc<Surface>)>,
    solids: Vec<SharedShape>,
    lamps: Vec<Lamp>,
    stamp: u64,
}

/// The place on a terrain that one texel stands for.
#[derive(Clone, Copy)]
struct Sample {
    point: Vector3<f32>,
    normal: Vector3<f32>,
    /// The triangle's own normal.
    face: Vector3<f32>,
    /// From the texel's middle, and about the texel's side in metres.
    gap: f32,
    size: f32,
}

impl Bakery {
    pub fn gather(graph: &Graph, root: Handle<Node>, survey: &Survey) -> Self {
        let surfaces = || survey.level.terrains.iter().map(|terrain| terrain.surface.clone());
        let figure = Figure::within(MAX_METRES as f32, graph, root);
        let models = figure.still_triangles();
        let models = SharedShape::trimesh(models.points, models.corners).ok();
        Self {
            terrains: survey.terrain_nodes.iter().copied().zip(surfaces()).collect(),
            solids: surfaces().map(|surface| surface.shape.clone()).chain(models).collect(),
            lamps: figure.still_lamps().to_vec(),
            stamp: survey.stamp(),
        }
    }

    pub fn run(&self, progress: &Progress) -> Outcome<Vec<(Handle<Node>, Bake)>> {
        let bake = |(node, surface): &(_, Arc<Surface>)| {
            let mut png = Vec::new();
            let encoder =
                PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Paeth);
            self.lightmap(surface, progress)?
                .write_with_encoder(encoder)
                .map_err(|it| it.to_string())?;
            Ok((*node, Bake { png: Blob(png), mesh: surface.mesh.stamp, scene: self.stamp }))
        };
        self.terrains.iter().map(bake).collect()
    }

    fn lightmap(&self, surface: &Surface, progress: &Progress) -> Outcome<RgbaImage> {
        let [width, height] = surface.mesh.lightmap_size;
        progress.begin("Finding texels", surface.mesh.finest)?;
        let samples = samples(surface, progress)?;
        progress.begin("Baking", samples.iter().flatten().count())?;
        let light = samples.par_iter().enumerate().map(|(index, sample)| {
            let Some(sample) = sample else { return Ok(Vector4::w()) };
            progress.advance(1)?;
            let (x, y) = (index % width as usize, index / width as usize);
            // Each texel of any three by three looks different ways, and smoothing then joins them.
            let turn = (x % 3 * 3 + y % 3) as f32 / 9.0;
            Ok((self.lamplight(sample) / 2.0).push(self.sky(sample, turn)))
        });
        let light: Vec<_> = light.collect::<Outcome<_>>()?;
        Ok(RgbaImage::from_par_fn(width, height, |x, y| {
            let near = grid(-1, 1).filter_map(|(right, down)| {
                let index = y.checked_add_signed(down)? * width + x.checked_add_signed(right)?;
                Some((samples.get(index as usize)?.as_ref()?, light[index as usize]))
            });
            let own = samples[(y * width + x) as usize].as_ref();
            let alike = near.filter(|(other, _)| own.is_some_and(|own| own.lies_beside(other)));
            let (sum, count) =
                alike.fold((Vector4::zeros(), 0.0), |all, it| (all.0 + it.1, all.1 + 1.0));
            let mean: Vector4<f32> = if count > 0.0 { sum / count } else { Vector4::w() };
            image::Rgba(mean.map(|part| (part * 255.0).round() as u8).into())
        }))
    }

    /// How far along `way`, which is a metre long, the first solid lies.
    fn cast(&self, from: Vector3<f32>, way: Vector3<f32>, most: f32) -> Option<f32> {
        let ray = Ray::new(to_parry(from), to_parry(way));
        let hits = self.solids.iter().filter_map(|solid| solid.cast_local_ray(&ray, most, false));
        hits.reduce(f32::min)
    }

    /// `turn`, from 0 to 1, chooses among the spirals of rays that cover the sky.
    fn sky(&self, sample: &Sample, turn: f32) -> f32 {
        let upright = UnitQuaternion::rotation_between(&Vector3::y(), &sample.normal)
            .unwrap_or_else(|| UnitQuaternion::from_euler_angles(TAU / 2.0, 0.0, 0.0));
        let from = sample.start();
        let light = (0..RAYS).map(|ray| {
            // Evenly over a disc, which counts each direction as much as it lights the surface.
            let out = (ray as f32 + (turn * 4.0).fract()) / RAYS as f32;
            let (z, x) = (ray as f32 * GOLDEN_ANGLE + turn * TAU).sin_cos();
            let way = upright * Vector3::new(x * out.sqrt(), (1.0 - out).sqrt(), z * out.sqrt());
            // A smooth normal can lean so far that a ray would go into the ground.
            let way = way - sample.face * 2.0 * way.dot(&sample.face).min(0.0);
            self.cast(from, way, f32::MAX).map_or(1.0, |distance| {
                let before = from + way * (distance - 4.0 * LIFT).max(0.0);
                BOUNCE * f32::from(self.cast(before, Vector3::y(), f32::MAX).is_none())
            })
        });
        light.sum::<f32>() / RAYS as f32
    }

    fn lamplight(&self, sample: &Sample) -> Vector3<f32> {
        let lit = self.lamps.iter().map(|lamp| (lamp, lamp.light_on(sample.point, sample.normal)));
        let reaching = lit.filter(|(lamp, light)| {
            let way = lamp.place.xyz() - sample.start();
            light.max() > 0.0
                && self.cast(sample.start(), way.normalize(), way.norm() - HOUSING).is_none()
        });
        reaching.map(|(_, light)| light).sum()
    }
}

impl Sample {
    fn start(&self) -> Vector3<f32> {
        self.point + self.face * LIFT.max(self.point.amax() * 1e-5)
    }

    fn lies_beside(&self, other: &Self) -> bool {
        self.normal.dot(&other.normal) > 0.5 && (self.point - other.point).norm() <= 3.0 * self.size
    }
}

/// For each texel, row by row, the nearest place on any triangle that can read it.
fn samples(surface: &Surface, progress: &Progress) -> Outcome<Vec<Option<Sample>>> {
    let (mesh, size) = (&surface.mesh, Vector2::from(surface.mesh.lightmap_size));
    let mut samples = vec![None::<Sample>; size.cast::<usize>().product()];
    for triangle in &mesh.triangles[..mesh.finest] {
        progress.advance(1)?;
        let corners = triangle.map(|corner| corner as usize);
        let flat =
            corners.map(|it| Vector2::from(mesh.vertices[it].lightmap).component_mul(&size.cast()));
        let (points, normals) =
            (corners.map(|it| surface.point(it)), corners.map(|it| surface.normal(it)));
        let across = (points[1] - points[0]).cross(&(points[2] - points[0]));
        let texels = (flat[1] - flat[0]).perp(&(flat[2] - flat[0])).abs();
        // A mirrored terrain's triangles run the other way round.
        let face = across * across.dot(&normals.iter().sum()).signum();
        let Some(face) = face.try_normalize(0.0) else { continue };
        for raster::Texel { at: [x, y], shares, gap } in raster::texels(flat, BLEED) {
            let is_inside = (0..size.x as i32).contains(&x) && (0..size.y as i32).contains(&y);
            let slot = is_inside.then(|| &mut samples[y as usize * size.x as usize + x as usize]);
            let Some(slot) = slot.filter(|slot| slot.is_none_or(|old| gap < old.gap)) else {
                continue;
            };
            // A little way in, since a ray from the very edge may start inside the next triangle.
            let shares = shares.lerp(&Vector3::repeat(1.0 / 3.0), 0.05 / texels.sqrt().max(1.0));
            let blend =
                |of: [Vector3<f32>; 3]| of[0] * shares.x + of[1] * shares.y + of[2] * shares.z;
            let normal = blend(normals).try_normalize(1e-6).unwrap_or(face);
            let size = (across.norm() / texels.max(1e-9)).sqrt();
            *slot = Some(Sample { point: blend(points), normal, face, gap, size });
        }
    }
    Ok(samples)
}
