//! Streams frames into a PNG, which loops if it is animated.

use std::io::{self, Write};

use png::{ColorType, Encoder, Writer};

use crate::pixels::Pixel;

pub struct PngWriter<Out: Write> {
    writer: Writer<Out>,
    animated: bool,
}

impl<Out: Write> PngWriter<Out> {
    /// With no number of `frames`, it is a still image.
    pub fn new(out: Out, width: u32, height: u32, frames: Option<u32>) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, width, height);
        encoder.set_color(ColorType::Rgb);
        if let Some(frames) = frames {
            encoder.set_animated(frames, 0)?;
        }
        Ok(Self { writer: encoder.write_header()?, animated: frames.is_some() })
    }

    pub fn frame(&mut self, pixels: &[Pixel], seconds: f64) -> io::Result<()> {
        if self.animated {
            self.writer.set_frame_delay(((seconds * 1000.0).round() as u16).max(11), 1000)?;
        }
        let colors: Vec<[u8; 3]> =
            pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        Ok(self.writer.write_image_data(colors.as_flattened())?)
    }

    pub fn finish(self) -> io::Result<()> {
        Ok(self.writer.finish()?)
    }
}
