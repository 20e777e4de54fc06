//! A film as a GIF, or as a sheet in a PNG. Each gives the file and its number of frames.

use anyhow::{Result, ensure};
use modlang::decorate::{Film, Shot, TICS_PER_SECOND};

const ANIMATION_FRAMES: usize = 4200;
const SHEET_FRAMES: usize = 120;
const SHEET_WIDTH: usize = 2600;
/// The pixels between two frames of a sheet.
const GAP: usize = 4;
/// How roughly colours are chosen, from 1 to 30, if a frame has more than a GIF holds.
const ROUGHNESS: i32 = 10;

pub fn animation(film: &Film) -> Result<(Vec<u8>, usize)> {
    ensure!(
        film.shots().len() <= ANIMATION_FRAMES,
        "this passes the limit of {ANIMATION_FRAMES} frames; give fewer --tics"
    );
    let (width, height) = film.size();
    let (width, height) = (width.try_into()?, height.try_into()?);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts hundredths of a second. Rounding each frame's end keeps the error from adding up.
    let hundredths = |tics: usize| (tics as f64 * 100.0 / f64::from(TICS_PER_SECOND)).round();
    let mut tics = 0;
    for shot in film.shots() {
        let mut frame =
            gif::Frame::from_rgb_speed(width, height, film.draw(shot).as_flattened(), ROUGHNESS);
        frame.delay = (hundredths(tics + shot.tics) - hundredths(tics)) as u16;
        tics += shot.tics;
        encoder.write_frame(&frame)?;
    }
    Ok((encoder.into_inner()?, film.shots().len()))
}

/// Each picture once, in the order in which they first show.
pub fn sheet(film: &Film) -> Result<(Vec<u8>, usize)> {
    let mut shots: Vec<&Shot> = Vec::new();
    for shot in film.shots().iter().filter(|shot| shot.frame.is_some()) {
        if shots
            .iter()
            .all(|earlier| (earlier.frame, earlier.position) != (shot.frame, shot.position))
        {
            shots.push(shot);
        }
        ensure!(
            shots.len() <= SHEET_FRAMES,
            "this passes the limit of {SHEET_FRAMES} frames on a sheet; give fewer --tics"
        );
    }
    let (width, height) = film.size();
    let columns = (SHEET_WIDTH / (width + GAP)).min(shots.len()).max(1);
    let sheet_width = columns * (width + GAP) - GAP;
    let sheet_height = shots.len().div_ceil(columns).max(1) * (height + GAP) - GAP;
    let mut pixels = vec![[0; 3]; sheet_width * sheet_height];
    for (index, shot) in shots.iter().enumerate() {
        let corner =
            index / columns * (height + GAP) * sheet_width + index % columns * (width + GAP);
        for (y, row) in film.draw(shot).chunks(width).enumerate() {
            pixels[corner + y * sheet_width..][..width].copy_from_slice(row);
        }
    }
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, sheet_width.try_into()?, sheet_height.try_into()?);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok((bytes, shots.len()))
}
