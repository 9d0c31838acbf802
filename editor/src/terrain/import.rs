//! From another program's file to a `.terrain` file.

use super::{
    Outcome, Progress, build, clean,
    read::{self, Colours, Up},
    simplify::{self, Goal},
    soup::Mesh,
};
use crate::content::write_disk;
use clap::Args;
use rummage_sim::{content::Problem, world::TerrainMesh};
use serde::{Deserialize, Serialize};
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Keep this share of the triangles, above 0 and up to 1
    #[arg(long, value_name = "FRACTION")]
    pub keep: Option<f64>,
    /// Keep at most this many triangles
    #[arg(long, value_name = "COUNT")]
    pub triangles: Option<usize>,
    /// Simplify, but leave no vertex of the file further than this from the result
    #[arg(long, value_name = "METRES")]
    pub error: Option<f32>,
    /// Multiply every length by this. A cell of a PNG or raw heightmap is a metre wide without it
    #[arg(long, value_name = "FACTOR")]
    pub scale: Option<f32>,
    /// How far white lies above black in a PNG or raw heightmap [default: an eighth of its width]
    #[arg(long, value_name = "METRES")]
    pub height: Option<f32>,
    /// The heights in a row of a raw heightmap that is not square
    #[arg(long, value_name = "COUNT")]
    pub columns: Option<usize>,
    /// The axis that points up in an OBJ, which does not say
    #[arg(long, value_enum, default_value_t)]
    pub up: Up,
    /// How an FBX or OBJ stores its colours
    #[arg(long, value_enum, default_value_t)]
    pub colours: Colours,
}

/// What a `.terrain` file remembers, so that it can be made again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    /// From the folder of the `.terrain` file, so that it holds in every copy of a project.
    pub source: PathBuf,
    pub options: Options,
}

/// The first five describe the file, and the rest what was made of it.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub triangles_in: usize,
    pub vertices_in: usize,
    pub bounds_min: [f32; 3],
    pub bounds_max: [f32; 3],
    pub colour_mean: Option<[f32; 3]>,
    pub welded: usize,
    pub degenerate: usize,
    pub triangles: usize,
    pub vertices: usize,
    /// The furthest that any vertex of the file lies from the result, in metres.
    pub error: f32,
    pub lightmap: [u32; 2],
    pub lightmap_uvs_from_file: bool,
    pub warnings: Vec<&'static str>,
}

impl Origin {
    pub fn of(mesh: &TerrainMesh) -> Option<Self> {
        Self::deserialize(&mesh.origin).ok()
    }
}

impl Options {
    pub fn check(&self) -> Outcome {
        let sizes = [
            ("keep", self.keep, 1.0),
            ("triangles", self.triangles.map(|count| count as f64), 1e9),
            ("error", self.error.map(f64::from), 1e6),
            ("scale", self.scale.map(f64::from), 1e6),
            ("height", self.height.map(f64::from), 1e6),
            ("columns", self.columns.map(|count| count as f64), 1e9),
        ];
        sizes.into_iter().try_for_each(|(name, size, most)| match size {
            Some(size) if !(size > 0.0 && size <= most) => {
                Err(format!("`{name}` must be above 0 and at most {most}, not {size}"))
            }
            _ => Ok(()),
        })
    }

    fn goal(&self, triangles: usize) -> Goal {
        let share = self.keep.map(|keep| (keep * triangles as f64).round() as usize);
        let budget = share.into_iter().chain(self.triangles).min();
        Goal { budget: budget.or(self.error.map(|_| 0)).unwrap_or(triangles), error: self.error }
    }
}

/// A terrain that is not yet on the disk.
pub struct Imported {
    pub(super) mesh: TerrainMesh,
    report: Report,
    pub(super) origin: Origin,
}

impl Imported {
    pub fn from(source: &Path, options: &Options, progress: &Progress) -> Result<Self, Problem> {
        let (mesh, report) =
            convert(source, options, progress).map_err(|cause| Problem::in_file(source, cause))?;
        Ok(Self {
            mesh,
            report,
            origin: Origin { source: source.into(), options: options.clone() },
        })
    }

    pub fn write(self, target: &Path) -> Result<Report, Problem> {
        let Self { mut mesh, report, origin } = self;
        let write = || {
            let folder = target.parent().unwrap_or(target);
            fs::create_dir_all(folder)?;
            let source =
                pathdiff::diff_paths(origin.source.canonicalize()?, folder.canonicalize()?);
            let origin = Origin { source: source.unwrap_or(origin.source), ..origin };
            // A name that is not Unicode cannot be remembered.
            mesh.origin = serde_json::to_value(origin).unwrap_or_default();
            write_disk(target, &Some(mesh.to_bytes()))
        };
        write().map_err(|error| Problem::in_file(target, format!("cannot be written: {error}")))?;
        Ok(report)
    }
}

fn convert(
    source: &Path,
    options: &Options,
    progress: &Progress,
) -> Outcome<(TerrainMesh, Report)> {
    options.check()?;
    let soup = read::file(source, options, progress)?;
    let (bounds, colour_mean) = (soup.bounds, soup.colour_mean());
    let (triangles_in, vertices_in) = (soup.mesh.triangles.len(), soup.mesh.vertices.len());
    if triangles_in == 0 {
        return Err("has no triangles".into());
    }
    let mut mesh = clean::weld(soup.mesh, &bounds, progress)?;
    if mesh.triangles.is_empty() {
        return Err("has no triangles that have any area".into());
    }
    let (welded, degenerate) =
        (vertices_in - mesh.vertices.len(), triangles_in - mesh.triangles.len());
    let lightmap_uvs_from_file = mesh.vertices.iter().any(|vertex| vertex.sheet != 0);
    let (goal, is_inside_out) = (options.goal(triangles_in), faces_down(&mesh));
    let (mesh, error) = match simplify::to(goal, &mut mesh, progress)? {
        Some(simple) => rayon::join(
            || build::terrain(simple.clone(), progress),
            || simplify::furthest(&mesh, &simple, progress),
        ),
        None => (build::terrain(mesh, progress), Ok(0.0)),
    };
    let (mesh, error) = (mesh?, error?);
    progress.begin("Writing", 1)?;
    let is_over_budget = goal.error.is_none() && mesh.finest > goal.budget.saturating_mul(5) / 4;
    let warnings = [
        (
            is_inside_out,
            "It faces down, so it cannot be seen from above or stood on. Flip its normals.",
        ),
        (
            is_over_budget,
            "More triangles were kept than asked for, since its outline, hard edges of paint and the seams of a second UV set all stay.",
        ),
    ];
    let warnings =
        warnings.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect();
    let report = Report {
        triangles_in,
        vertices_in,
        bounds_min: bounds.min.into(),
        bounds_max: bounds.max.into(),
        colour_mean,
        welded,
        degenerate,
        triangles: mesh.finest,
        vertices: mesh.vertices.len(),
        error,
        lightmap: mesh.lightmap_size,
        lightmap_uvs_from_file,
        warnings,
    };
    Ok((mesh, report))
}

/// A closed shape faces down as much as up.
fn faces_down(mesh: &Mesh) -> bool {
    let rises = mesh.triangles.iter().step_by(1 + mesh.triangles.len() / 10_000);
    let rises = rises.map(|triangle| f64::from(mesh.normal(*triangle).y));
    rises.clone().sum::<f64>() < -0.6 * rises.map(f64::abs).sum::<f64>()
}
