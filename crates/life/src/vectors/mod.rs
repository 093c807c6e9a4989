//! The CPU's vectors, as far as the kernels that step bits need them.
//!
//! `fearless_simd` supplies every width, but offers AVX-512 only from Ice Lake on. Logic on bits needs no
//! more than the foundation that Skylake has too, so those kernels are written for any [`Unit`], and
//! [`avx512`] adds one.

#[cfg(target_arch = "x86_64")]
mod avx512;

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};
use std::sync::LazyLock;

use fearless_simd::{Level, prelude::*};

/// The environment variable that holds vectors to 256 or 128 bits, to show how an older CPU would fare.
const MOST_BITS: &str = "GHOSTLINE_VECTOR_BITS";

/// Proof that the CPU has a set of vector instructions. A vector is some lanes of 64 bits.
///
/// Vector code is only fast where it is inlined into [`with_unit`].
pub trait Unit: Copy {
    type Vector: Copy
        + BitAnd<Output = Self::Vector>
        + BitOr<Output = Self::Vector>
        + BitXor<Output = Self::Vector>
        + Not<Output = Self::Vector>
        + Shl<u32, Output = Self::Vector>
        + Shr<u32, Output = Self::Vector>;

    const LANES: usize;

    fn filled(self, word: u64) -> Self::Vector;

    /// The first of `words`, one for each lane.
    fn read(self, words: &[u64]) -> Self::Vector;

    fn write(vector: Self::Vector, words: &mut [u64]);

    /// The first of `halves`, one in the low half of each lane of two vectors.
    fn read_halves(self, halves: &[u32]) -> [Self::Vector; 2];

    /// Writes the low half of each lane.
    fn write_halves(vectors: [Self::Vector; 2], halves: &mut [u32]);

    /// The lanes of `own` and then of `next`, from the second on and from the third on.
    fn slid(own: Self::Vector, next: Self::Vector) -> [Self::Vector; 2];

    /// The function of three bits that has this truth table, if that is one instruction.
    fn gate<const TABLE: i32>(inputs: [Self::Vector; 3]) -> Option<Self::Vector>;
}

/// The instructions to use. No result depends on them.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    pub level: Level,
    #[cfg(target_arch = "x86_64")]
    pub widest: Option<avx512::Foundation>,
}

/// Does `work` compiled for the best [`Unit`] among `vectors`.
macro_rules! with_unit {
    ($vectors:expr, $unit:ident => $work:expr) => {
        match $vectors {
            #[cfg(target_arch = "x86_64")]
            $crate::vectors::Vectors { widest: Some($unit), .. } => $unit.run(
                #[inline(always)]
                || $work,
            ),
            others => fearless_simd::dispatch!(others.level, $unit => $work),
        }
    };
}
pub(crate) use with_unit;

impl Vectors {
    /// The same for the whole of a process.
    pub fn best() -> Self {
        static BEST: LazyLock<Vectors> = LazyLock::new(|| {
            let bits = std::env::var(MOST_BITS).ok().and_then(|bits| bits.parse().ok());
            Vectors::within(bits.unwrap_or(u32::MAX))
        });
        *BEST
    }

    #[cfg(target_arch = "x86_64")]
    pub fn within(bits: u32) -> Self {
        let best = Level::new();
        match bits {
            512.. => Self { level: best, widest: avx512::Foundation::detect() },
            256.. => Self::of(best.as_avx2().map_or(best, Level::Avx2)),
            _ => Self::of(best.as_sse4_2().map_or(best, Level::Sse4_2)),
        }
    }

    /// Other CPUs have only one width.
    #[cfg(not(target_arch = "x86_64"))]
    pub fn within(_: u32) -> Self {
        Self::of(Level::new())
    }

    pub fn of(level: Level) -> Self {
        Self {
            level,
            #[cfg(target_arch = "x86_64")]
            widest: None,
        }
    }

    pub fn lanes(self) -> usize {
        fn lanes_of<U: Unit>(_: U) -> usize {
            U::LANES
        }
        with_unit!(self, unit => lanes_of(unit))
    }
}

impl<S: Simd> Unit for S {
    type Vector = S::u64s;

    const LANES: usize = S::u64s::LEN;

    #[inline(always)]
    fn filled(self, word: u64) -> S::u64s {
        S::u64s::splat(self, word)
    }

    #[inline(always)]
    fn read(self, words: &[u64]) -> S::u64s {
        S::u64s::from_slice(self, &words[..Self::LANES])
    }

    #[inline(always)]
    fn write(vector: S::u64s, words: &mut [u64]) {
        vector.store_slice(&mut words[..Self::LANES]);
    }

    #[inline(always)]
    fn read_halves(self, halves: &[u32]) -> [S::u64s; 2] {
        S::u32s::from_slice(self, &halves[..2 * Self::LANES]).widen().into()
    }

    #[inline(always)]
    fn write_halves([first, second]: [S::u64s; 2], halves: &mut [u32]) {
        first.narrow(second).store_slice(&mut halves[..2 * Self::LANES]);
    }

    #[inline(always)]
    fn slid(own: S::u64s, next: S::u64s) -> [S::u64s; 2] {
        [own.slide::<1>(next), own.slide::<2>(next)]
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [S::u64s; 3]) -> Option<S::u64s> {
        let simd = a.token();
        let unit = avx512::Foundation::from(simd.level().as_avx512()?);
        let inputs = [unit.read(a.as_slice()), unit.read(b.as_slice()), unit.read(c.as_slice())];
        let mut words = [0; 8];
        avx512::Foundation::write(avx512::Foundation::gate::<TABLE>(inputs)?, &mut words);
        Some(simd.read(&words))
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn gate<const TABLE: i32>(_: [S::u64s; 3]) -> Option<S::u64s> {
        None
    }
}

/// How wide the vectors are that step Life in this process, for benchmarks.
pub fn vector_bits() -> usize {
    64 * Vectors::best().lanes()
}
