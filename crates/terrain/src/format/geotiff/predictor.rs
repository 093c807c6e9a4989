//! Stores each sample as its difference from the one before, which compresses better.

use super::codec::Codec;
use crate::number::{ByteOrder, Kind, NumberType};

/// By their numbers in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predictor {
    None = 1,
    /// Each sample is stored less the one before.
    Samples = 2,
    /// The samples' highest bytes come first, then their next, and each is stored less the one before.
    Bytes = 3,
}

/// Calls a function whose parameter is the width of a sample, so that its loops can be unrolled.
macro_rules! for_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            4 => $function::<4>($($argument),*),
            _ => $function::<8>($($argument),*),
        }
    };
}

impl Predictor {
    pub fn numbered(number: u64, codec: Codec) -> Self {
        match (number, codec) {
            (_, Codec::Plain | Codec::PackBits) => Self::None,
            (2, _) => Self::Samples,
            (3, _) => Self::Bytes,
            _ => Self::None,
        }
    }

    pub fn for_numbers(number_type: NumberType) -> Self {
        if number_type.kind() == Kind::Float { Self::Bytes } else { Self::Samples }
    }

    /// Writes a `line` of little-endian samples of `width` bytes into as many `stored` bytes.
    pub fn apply(self, line: &[u8], width: usize, stored: &mut [u8]) {
        match self {
            Self::None => stored.copy_from_slice(line),
            Self::Samples => for_width!(width, subtract_samples(line, stored)),
            Self::Bytes => for_width!(width, subtract_bytes(line, stored)),
        }
    }

    /// Restores a `line` of samples of `width` bytes, and gives the byte order that they then have.
    pub fn undo(
        self,
        line: &mut [u8],
        width: usize,
        order: ByteOrder,
        scratch: &mut Vec<u8>,
    ) -> ByteOrder {
        match self {
            Self::None => return order,
            Self::Samples => for_width!(width, add_samples(line, order)),
            Self::Bytes => for_width!(width, add_bytes(line, scratch)),
        }
        ByteOrder::Little
    }
}

fn widened<const WIDTH: usize>(sample: [u8; WIDTH]) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|index| sample.get(index).copied().unwrap_or(0)))
}

fn narrowed<const WIDTH: usize>(number: u64) -> [u8; WIDTH] {
    std::array::from_fn(|index| number.to_le_bytes()[index])
}

fn subtract_samples<const WIDTH: usize>(line: &[u8], stored: &mut [u8]) {
    let mut before = 0;
    for (&sample, stored) in
        line.as_chunks::<WIDTH>().0.iter().zip(stored.as_chunks_mut::<WIDTH>().0)
    {
        let own = widened(sample);
        *stored = narrowed(own.wrapping_sub(std::mem::replace(&mut before, own)));
    }
}

fn add_samples<const WIDTH: usize>(line: &mut [u8], order: ByteOrder) {
    let mut sum = 0_u64;
    for sample in line.as_chunks_mut::<WIDTH>().0 {
        if order == ByteOrder::Big {
            sample.reverse();
        }
        sum = sum.wrapping_add(widened(*sample));
        *sample = narrowed(sum);
    }
}

fn subtract_bytes<const WIDTH: usize>(line: &[u8], stored: &mut [u8]) {
    let (samples, mut before) = (line.as_chunks::<WIDTH>().0, 0);
    for (plane, stored) in (0..WIDTH).rev().zip(stored.chunks_mut(samples.len())) {
        for (sample, stored) in samples.iter().zip(stored) {
            *stored = sample[plane].wrapping_sub(std::mem::replace(&mut before, sample[plane]));
        }
    }
}

fn add_bytes<const WIDTH: usize>(line: &mut [u8], stored: &mut Vec<u8>) {
    stored.clear();
    stored.extend_from_slice(line);
    let (samples, mut sum) = (line.as_chunks_mut::<WIDTH>().0, 0_u8);
    for (plane, stored) in (0..WIDTH).rev().zip(stored.chunks(samples.len())) {
        for (sample, &stored) in samples.iter_mut().zip(stored) {
            sum = sum.wrapping_add(stored);
            sample[plane] = sum;
        }
    }
}
