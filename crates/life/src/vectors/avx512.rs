//! The foundation of AVX-512, which is all of the project's `unsafe` code.
//!
//! It steps a torus more than twice as fast as AVX2 does. Safe Rust cannot call code that is compiled for
//! instructions which were only detected at run time, and no crate of ours wraps this set alone.
//!
//! Each `unsafe` block calls such code, and touches no memory. They are all sound for one reason: a
//! [`Foundation`] is only made on a CPU that has AVX-512F, and a [`Wide`] only from one of those.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, __m512i, _mm_cvtsi32_si128, _mm512_alignr_epi64, _mm512_and_si512,
    _mm512_cvtepi64_epi32, _mm512_cvtepu32_epi64, _mm512_or_si512, _mm512_sll_epi64,
    _mm512_srl_epi64, _mm512_ternarylogic_epi64, _mm512_xor_si512,
};
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::Unit;

#[derive(Clone, Copy, Debug)]
pub struct Foundation(());

#[derive(Clone, Copy)]
pub struct Wide(__m512i);

impl Foundation {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx512f").then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<Done>(self, work: impl FnOnce() -> Done) -> Done {
        #[target_feature(enable = "avx512f")]
        fn compiled_for_it<Done>(work: impl FnOnce() -> Done) -> Done {
            work()
        }
        unsafe { compiled_for_it(work) }
    }
}

/// That level includes the foundation.
impl From<fearless_simd::Avx512> for Foundation {
    #[inline(always)]
    fn from(_: fearless_simd::Avx512) -> Self {
        Self(())
    }
}

impl Unit for Foundation {
    type Vector = Wide;

    const LANES: usize = 8;

    #[inline(always)]
    fn filled(self, word: u64) -> Wide {
        Wide(cast([word; 8]))
    }

    #[inline(always)]
    fn read(self, words: &[u64]) -> Wide {
        Wide(pod_read_unaligned(cast_slice(&words[..8])))
    }

    #[inline(always)]
    fn write(vector: Wide, words: &mut [u64]) {
        words[..8].copy_from_slice(&cast::<_, [u64; 8]>(vector.0));
    }

    #[inline(always)]
    fn read_halves(self, halves: &[u32]) -> [Wide; 2] {
        let [first, second]: [__m256i; 2] = pod_read_unaligned(cast_slice(&halves[..16]));
        unsafe { [Wide(_mm512_cvtepu32_epi64(first)), Wide(_mm512_cvtepu32_epi64(second))] }
    }

    #[inline(always)]
    fn write_halves([first, second]: [Wide; 2], halves: &mut [u32]) {
        let both = unsafe { [_mm512_cvtepi64_epi32(first.0), _mm512_cvtepi64_epi32(second.0)] };
        halves[..16].copy_from_slice(&cast::<_, [u32; 16]>(both));
    }

    #[inline(always)]
    fn slid(Wide(own): Wide, Wide(next): Wide) -> [Wide; 2] {
        unsafe {
            [Wide(_mm512_alignr_epi64::<1>(next, own)), Wide(_mm512_alignr_epi64::<2>(next, own))]
        }
    }

    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [Wide; 3]) -> Option<Wide> {
        Some(Wide(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) }))
    }
}

macro_rules! operator {
    ($name:ident<$other:ty>::$method:ident, |$own:ident, $operand:ident| $instruction:expr) => {
        impl $name<$other> for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $operand: $other) -> Self {
                let $own = self.0;
                Self(unsafe { $instruction })
            }
        }
    };
}

operator!(BitAnd<Wide>::bitand, |own, other| _mm512_and_si512(own, other.0));
operator!(BitOr<Wide>::bitor, |own, other| _mm512_or_si512(own, other.0));
operator!(BitXor<Wide>::bitxor, |own, other| _mm512_xor_si512(own, other.0));
operator!(Shl<u32>::shl, |own, bits| _mm512_sll_epi64(own, _mm_cvtsi32_si128(bits as i32)));
operator!(Shr<u32>::shr, |own, bits| _mm512_srl_epi64(own, _mm_cvtsi32_si128(bits as i32)));

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(cast([u64::MAX; 8]))
    }
}
