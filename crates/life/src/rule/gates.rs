//! Logic on whole vectors, in which every bit is a different cell.
//!
//! AVX-512 does any gate of three inputs in one instruction, but the compiler finds only some of
//! them, which costs Conway's rule half as many instructions again. So gates are marked as such.

use fearless_simd::prelude::*;

/// As many cells as the CPU's widest register holds.
pub type Vector<S> = <S as Simd>::u64s;

/// A formula in three vectors: one instruction where the CPU has it, and as written elsewhere.
macro_rules! gate {
    (|$a:ident, $b:ident, $c:ident| $formula:expr) => {{
        // These three bytes run through all eight cases, so the formula gives its own truth table.
        const TABLE: i32 = {
            let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
            $formula & 0xff
        };
        match $crate::rule::gates::in_one_instruction::<S, TABLE>($a, $b, $c) {
            Some(result) => result,
            None => $formula,
        }
    }};
}
pub(crate) use gate;

/// Whether a gate on vectors like `any` is one instruction.
#[inline(always)]
pub fn has_gates<S: Simd>(any: Vector<S>) -> bool {
    in_one_instruction::<S, 0>(any, any, any).is_some()
}

#[inline(always)]
pub fn select<S: Simd>(condition: Vector<S>, yes: Vector<S>, no: Vector<S>) -> Vector<S> {
    gate!(|condition, yes, no| (condition & yes) | (!condition & no))
}

/// The sum of three bits, as its low and high digits.
#[inline(always)]
pub fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> (Vector<S>, Vector<S>) {
    (gate!(|a, b, c| a ^ b ^ c), gate!(|a, b, c| (a & b) | (c & (a ^ b))))
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn in_one_instruction<S: Simd, const TABLE: i32>(
    a: Vector<S>,
    b: Vector<S>,
    c: Vector<S>,
) -> Option<Vector<S>> {
    use fearless_simd::u64x8;
    use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

    fearless_simd::kernel!(
        #[inline(always)]
        fn ternary<const TABLE: i32>(
            avx512: Avx512,
            a: __m512i,
            b: __m512i,
            c: __m512i,
        ) -> __m512i {
            _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );

    let simd = a.token();
    let avx512 = simd.level().as_avx512()?;
    let (a, b, c) = (
        u64x8::from_slice(avx512, a.as_slice()),
        u64x8::from_slice(avx512, b.as_slice()),
        u64x8::from_slice(avx512, c.as_slice()),
    );
    let result: u64x8<_> = ternary::<TABLE>(avx512, a.into(), b.into(), c.into()).simd_into(avx512);
    Some(Vector::<S>::from_slice(simd, result.as_slice()))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn in_one_instruction<S: Simd, const TABLE: i32>(
    _: Vector<S>,
    _: Vector<S>,
    _: Vector<S>,
) -> Option<Vector<S>> {
    None
}
