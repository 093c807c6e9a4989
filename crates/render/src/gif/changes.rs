//! A frame of a GIF, which holds only the pixels that differ from the one before.

use gif::{DisposalMethod, Frame};

use super::{lzw, quantize};
use crate::pixels::{Canvas, Pixel};

/// Up to 64 pixels side by side, of which some have changed.
struct Stretch {
    row: usize,
    column: usize,
    /// A bit for each that has, the leftmost lowest.
    changed: u64,
}

impl Stretch {
    fn columns(&self) -> impl Iterator<Item = usize> {
        let mut left = self.changed;
        (0..self.changed.count_ones()).map(move |_| {
            let bit = left.trailing_zeros();
            left &= left - 1;
            self.column + bit as usize
        })
    }
}

/// Its buffer is compressed already. A canvas that has never been painted differs in every pixel.
pub fn frame(before: &Canvas, now: &Canvas) -> Frame<'static> {
    let (width, before, now) = (now.width(), before.pixels(), now.pixels());
    let (stretches, mut tally) = (stretches(before, now, width), quantize::Tally::new());
    for stretch in &stretches {
        stretch.columns().for_each(|column| tally.add(now[stretch.row * width + column]));
    }
    let mut palette = tally.palette(u8::MAX.into());
    let unchanged = (palette.bytes.len() / 3) as u8;

    let firsts = stretches.iter().map(|it| it.column + it.changed.trailing_zeros() as usize);
    let lasts = stretches.iter().map(|it| it.column + it.changed.ilog2() as usize);
    let (left, right) = (firsts.min().unwrap_or(0), lasts.max().unwrap_or(0) + 1);
    let [top, last] = [stretches.first(), stretches.last()].map(|it| it.map_or(0, |it| it.row));
    let mut places = vec![unchanged; (right - left) * (last + 1 - top)];
    for stretch in &stretches {
        let (places, now) =
            (&mut places[(stretch.row - top) * (right - left)..], &now[stretch.row * width..]);
        stretch.columns().for_each(|column| places[column - left] = palette.place_of(now[column]));
    }
    palette.bytes.extend([0; 3]);
    Frame {
        dispose: DisposalMethod::Keep,
        transparent: Some(unchanged).filter(|_| before[0] != [0; 4]),
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (last + 1 - top) as u16,
        palette: Some(palette.bytes),
        buffer: lzw::compress(&places, unchanged).into(),
        ..Frame::default()
    }
}

/// They hold all that has changed, in reading order.
fn stretches(before: &[Pixel], now: &[Pixel], width: usize) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for (row, (before, now)) in before.chunks(width).zip(now.chunks(width)).enumerate() {
        let pairs = (0..).step_by(64).zip(before.chunks(64).zip(now.chunks(64)));
        for (column, (before, now)) in pairs.filter(|(_, (before, now))| before != now) {
            stretches.push(Stretch { row, column, changed: differences(before, now) });
        }
    }
    stretches
}

/// A bit for each of up to 64 pixels. The comparisons go by way of bytes, so that they use vectors.
fn differences(before: &[Pixel], now: &[Pixel]) -> u64 {
    /// A product with this has the low bits of eight bytes in its highest.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut differ = [0; 64];
    for ((differs, before), now) in differ.iter_mut().zip(before).zip(now) {
        *differs = u8::from(u32::from_ne_bytes(*before) != u32::from_ne_bytes(*now));
    }
    let bytes =
        differ.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it).wrapping_mul(GATHER) >> 56);
    bytes.rfold(0, |bits, byte| bits << 8 | byte)
}
