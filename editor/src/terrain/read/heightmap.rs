//! Heightmaps, as two triangles a cell, with their middle over the origin and north towards -Z.

use crate::terrain::{
    Options, Outcome,
    soup::{Piece, admit},
};
use image::{DynamicImage, ImageDecoder, codecs::png::PngDecoder};
use std::io::Cursor;

/// Terragen's distance between two points, in metres, if a file does not give one.
const TERRAGEN_SCALE: f32 = 30.0;

fn admit_grid([columns, rows]: [usize; 2]) -> Outcome {
    if columns < 2 || rows < 2 {
        return Err(format!("has {columns} by {rows} heights, and needs at least 2 by 2"));
    }
    admit((columns - 1).saturating_mul(2 * (rows - 1)), columns.saturating_mul(rows))
}

/// `height` takes a column and a row from the north.
fn grid(
    [columns, rows]: [usize; 2],
    cell: [f32; 2],
    height: impl Fn(usize, usize) -> f32,
) -> Piece {
    let places = |rows, columns| (0..rows).flat_map(move |z| (0..columns).map(move |x| (x, z)));
    let from_middle = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    let position =
        |(x, z)| [from_middle(x, columns) * cell[0], height(x, z), from_middle(z, rows) * cell[1]];
    let halves = |(x, z): (usize, usize)| {
        let [a, b, c, d] = [0, 1, columns, columns + 1].map(|step| (z * columns + x + step) as u32);
        [[a, c, d], [a, d, b]]
    };
    Piece {
        positions: places(rows, columns).map(position).collect(),
        triangles: places(rows - 1, columns - 1).flat_map(halves).collect(),
        ..Piece::default()
    }
}

fn shades(size: [usize; 2], options: &Options, shade: impl Fn(usize) -> u16) -> Piece {
    // The whole is scaled afterwards, and a height that was asked for must not be.
    let asked = options.height.map(|metres| metres / options.scale.unwrap_or(1.0));
    let white = asked.unwrap_or((size[0] - 1) as f32 / 8.0);
    grid(size, [1.0; 2], |x, z| f32::from(shade(z * size[0] + x)) / f32::from(u16::MAX) * white)
}

pub fn png(bytes: &[u8], options: &Options) -> Outcome<Piece> {
    let unreadable = |error| format!("is not a PNG that can be read: {error}");
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    let size = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
    admit_grid(size)?;
    let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_luma16();
    Ok(shades(size, options, |index| image.as_raw()[index]))
}

/// Sixteen bits a height, low byte first, with no header.
pub fn raw(bytes: &[u8], options: &Options) -> Outcome<Piece> {
    let (heights, rest) = bytes.as_chunks();
    let columns = options.columns.unwrap_or(heights.len().isqrt()).max(1);
    let rows = options.columns.map_or(columns, |_| heights.len() / columns);
    if columns * rows != heights.len() || !rest.is_empty() {
        let shape = options
            .columns
            .map_or("a square; give its columns".into(), |columns| format!("rows of {columns}"));
        return Err(format!(
            "has {} bytes, which as 16-bit heights do not make {shape}",
            bytes.len()
        ));
    }
    admit_grid([columns, rows])?;
    Ok(shades([columns, rows], options, |index| u16::from_le_bytes(heights[index])))
}

pub fn terragen(bytes: &[u8]) -> Outcome<Piece> {
    const CUT_SHORT: &str = "is a Terragen file that ends too soon";
    let mut rest = bytes.strip_prefix(b"TERRAGENTERRAIN ").ok_or("is not a Terragen terrain")?;
    let mut word = || rest.split_off(..4).and_then(|it| it.first_chunk().copied()).ok_or(CUT_SHORT);
    let count = |[low, high, ..]: [u8; 4]| usize::from(u16::from_le_bytes([low, high]));
    let (mut size, mut scale) = ([0; 2], [TERRAGEN_SCALE; 3]);
    let [a, b, c, d] = loop {
        match &word()? {
            b"SIZE" => size = [count(word()?) + 1; 2],
            b"XPTS" => size[0] = count(word()?),
            b"YPTS" => size[1] = count(word()?),
            b"SCAL" => scale = [word()?, word()?, word()?].map(f32::from_le_bytes),
            // The planet's radius, and whether the terrain is drawn curved.
            b"CRAD" | b"CRVM" => drop(word()?),
            b"ALTW" => break word()?,
            other => return Err(format!("has an unknown part, `{}`", other.escape_ascii())),
        }
    };
    let [range, base] = [[a, b], [c, d]].map(|it| f32::from(i16::from_le_bytes(it)));
    admit_grid(size)?;
    let heights = rest.as_chunks().0.get(..size[0] * size[1]).ok_or(CUT_SHORT)?;
    // Its first row is the southern one.
    Ok(grid(size, [scale[0].abs(), scale[1].abs()], |x, z| {
        let stored = i16::from_le_bytes(heights[(size[1] - 1 - z) * size[0] + x]);
        (base + f32::from(stored) * range / 65536.0) * scale[2]
    }))
}
