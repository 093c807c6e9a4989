//! Streams pictures into a looping GIF, a few at a time so that every core paints and packs one.

mod changes;
mod lzw;
mod quantize;

use std::io::{self, Write};

use ghostline_core::{Picture, threads};
use gif::{Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use crate::{RecordError, camera::Camera, pixels::Canvas, scene::bytes_of};

/// The frames under way have no more pixels between them, unless there is only one.
const MOST_PIXELS: usize = 2_500_000;
/// No picture is drawn while those that wait to be painted take this much.
const MOST_BYTES: usize = 2 << 20;

/// Pictures or frames, each with the seconds for which it shows.
type Timed<Shown> = Vec<(Shown, f64)>;

/// Writes `pictures`, each of which comes with the seconds for which it shows.
pub fn write(
    out: impl Write,
    camera: Camera,
    mut pictures: impl Iterator<Item = Result<(Picture, f64), RecordError>>,
) -> Result<(), RecordError> {
    let mut encoder =
        Encoder::new(out, camera.width as u16, camera.height as u16, &[]).map_err(as_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
    let pixels = (camera.width * camera.height) as usize;
    let at_once = threads::count().min(MOST_PIXELS / pixels).max(1);
    let mut canvases = (0..=at_once).map(|_| Canvas::new(camera)).collect::<Result<Vec<_>, _>>()?;
    let mut draw = || {
        let mut drawn = Vec::new();
        while drawn.len() < at_once
            && !is_heavy(&drawn)
            && let Some(next) = pictures.next()
        {
            drawn.push(next?);
        }
        Ok::<_, RecordError>(drawn)
    };
    let (mut drawn, mut delays) = (draw()?, Delays::default());
    while !drawn.is_empty() {
        let (later, frames) = if is_heavy(&drawn) {
            let frames = threads::in_pool(|| develop(drawn, &mut canvases));
            (draw(), frames)
        } else {
            threads::beside(&mut draw, || develop(drawn, &mut canvases))
        };
        for (frame, seconds) in frames {
            let frame = Frame { delay: delays.next(seconds), ..frame };
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(as_io)?;
        }
        drawn = later?;
    }
    Ok(encoder.into_inner().map(drop).map_err(as_io)?)
}

fn is_heavy(pictures: &Timed<Picture>) -> bool {
    pictures.iter().map(|(picture, _)| bytes_of(picture)).sum::<usize>() >= MOST_BYTES
}

/// The frames for `pictures`. The first canvas has the latest image, both before and after.
fn develop(pictures: Timed<Picture>, canvases: &mut [Canvas]) -> Timed<Frame<'static>> {
    let canvases = &mut canvases[..=pictures.len()];
    canvases[1..].par_iter_mut().zip(&pictures).for_each(|(canvas, (picture, _))| {
        canvas.paint(picture);
    });
    let pairs = canvases.par_windows(2).zip(&pictures);
    let frames =
        pairs.map(|(pair, (_, seconds))| (changes::frame(&pair[0], &pair[1]), *seconds)).collect();
    canvases.swap(0, pictures.len());
    frames
}

#[derive(Default)]
struct Delays {
    /// What rounding has taken from them so far, in hundredths of a second.
    owed: f64,
}

impl Delays {
    /// Browsers slow down any frame that is shorter than two hundredths of a second.
    fn next(&mut self, seconds: f64) -> u16 {
        let wanted = seconds * 100.0 + self.owed;
        let delay = (wanted.round() as u16).max(2);
        self.owed = (wanted - f64::from(delay)).clamp(-0.5, 0.5);
        delay
    }
}

/// A failed write keeps its own kind and words, and is not told twice.
fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
