//! Reads other programs' files. Only shapes, vertex colours and second UVs are looked at, so
//! nothing else in a file can stop it.

mod accessor;
mod fbx;
mod gltf;
mod heightmap;

use super::{Options, Outcome, Progress, soup::Soup};
use clap::ValueEnum;
use fyrox::core::algebra::Matrix4;
use serde::{Deserialize, Serialize};
use std::{fs, path::Path};

pub const EXTENSIONS: [&str; 8] = ["glb", "gltf", "fbx", "obj", "png", "raw", "r16", "ter"];
const MOST_BYTES: u64 = 4 << 30;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum, Serialize, Deserialize)]
pub enum Up {
    #[default]
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum, Serialize, Deserialize)]
pub enum Colours {
    /// sRGB if Blender wrote the file, and otherwise linear
    #[default]
    Auto,
    Linear,
    Srgb,
}

pub fn file(path: &Path, options: &Options, progress: &Progress) -> Outcome<Soup> {
    progress.begin("Reading", 1)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !EXTENSIONS.contains(&extension.as_str()) {
        return Err(format!(
            "is not a kind of file that can be imported: {}",
            EXTENSIONS.join(", ")
        ));
    }
    let bytes = whole(path).map_err(|cause| format!("cannot be read: {cause}"))?;
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    let scale = Matrix4::new_scaling(options.scale.unwrap_or(1.0).into());
    let mut soup = Soup::default();
    match extension.as_str() {
        "glb" | "gltf" => gltf::read(text, path, scale, &mut soup, progress)?,
        "fbx" => fbx::read(text, false, options, scale, &mut soup, progress)?,
        "obj" => fbx::read(text, true, options, scale, &mut soup, progress)?,
        "png" => soup.add(&heightmap::png(&bytes, options)?, &scale)?,
        "ter" => soup.add(&heightmap::terragen(&bytes)?, &scale)?,
        _ => soup.add(&heightmap::raw(&bytes, options)?, &scale)?,
    }
    Ok(soup)
}

fn whole(path: &Path) -> Outcome<Vec<u8>> {
    match fs::metadata(path).map_err(|error| error.to_string())? {
        about if !about.is_file() => Err("it is not a file".into()),
        about if about.len() > MOST_BYTES => Err(format!("the limit is {} GiB", MOST_BYTES >> 30)),
        _ => fs::read(path).map_err(|error| error.to_string()),
    }
}
