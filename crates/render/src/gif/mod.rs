//! Streams frames into a looping GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::{pixels::Pixel, quantize};

/// Each frame holds only the pixels that differ from the one before.
pub struct GifWriter<Out: Write> {
    encoder: Encoder<Out>,
    width: usize,
    /// Starts out transparent, so that every pixel of the first frame differs.
    shown: Vec<Pixel>,
    /// What rounding has taken from the delays so far, in hundredths of a second.
    owed: f64,
}

impl<Out: Write> GifWriter<Out> {
    pub fn new(out: Out, width: u32, height: u32) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        Ok(Self {
            encoder,
            width: width as usize,
            owed: 0.0,
            shown: vec![[0; 4]; (width * height) as usize],
        })
    }

    pub fn frame(&mut self, pixels: &[Pixel], seconds: f64) -> io::Result<()> {
        let [left, top, right, bottom] = self.changed_box(pixels).unwrap_or([0, 0, 1, 1]);
        let changes = || {
            let places =
                (top..bottom).flat_map(|row| row * self.width + left..row * self.width + right);
            places.map(|place| Some(pixels[place]).filter(|&pixel| pixel != self.shown[place]))
        };
        let (mut palette, places) = quantize::palette(changes().flatten(), u8::MAX.into());
        let unchanged = (palette.len() / 3) as u8;
        palette.extend([0; 3]);

        // Neighbours are mostly alike, so remembering one answer saves most look-ups.
        let mut latest = (None, unchanged);
        let place_of = |change: Option<Pixel>| {
            if change != latest.0 {
                latest = (change, change.map_or(unchanged, |pixel| places[&pixel]));
            }
            latest.1
        };
        let buffer = changes().map(place_of).collect();
        let frame = Frame {
            delay: self.delay(seconds),
            dispose: DisposalMethod::Keep,
            transparent: Some(unchanged).filter(|_| self.shown[0] != [0; 4]),
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            palette: Some(palette),
            buffer,
            ..Frame::default()
        };
        self.shown.copy_from_slice(pixels);
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(as_io)
    }

    /// Browsers slow down any frame that is shorter than two hundredths of a second.
    fn delay(&mut self, seconds: f64) -> u16 {
        let wanted = seconds * 100.0 + self.owed;
        let delay = (wanted.round() as u16).max(2);
        self.owed = (wanted - f64::from(delay)).clamp(-0.5, 0.5);
        delay
    }

    /// The left, top, right and bottom edges of what differs, if anything does.
    fn changed_box(&self, pixels: &[Pixel]) -> Option<[usize; 4]> {
        let rows = pixels.chunks(self.width).zip(self.shown.chunks(self.width)).enumerate();
        let boxes = rows.filter(|(_, (new, old))| new != old).filter_map(|(row, (new, old))| {
            let differs = |&column: &usize| new[column] != old[column];
            Some([
                (0..self.width).find(differs)?,
                row,
                (0..self.width).rfind(differs)? + 1,
                row + 1,
            ])
        });
        boxes.reduce(|above, below| {
            [above[0].min(below[0]), above[1], above[2].max(below[2]), below[3]]
        })
    }
}

/// A failed write keeps its own kind and words, and is not told twice.
fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
