//! Logic on whole vectors, in which every bit is a different cell.
//!
//! AVX-512 does any gate of three inputs in one instruction, but the compiler finds only some of
//! them, which costs Conway's rule half as many instructions again. So gates are marked as such.

use crate::vectors::Unit;

/// As many cells as the CPU's widest register holds.
pub type Vector<U> = <U as Unit>::Vector;

/// A formula in three vectors: one instruction where the CPU has it, and as written elsewhere.
macro_rules! gate {
    (|$a:ident, $b:ident, $c:ident| $formula:expr) => {{
        // These three bytes run through all eight cases, so the formula gives its own truth table.
        const TABLE: i32 = {
            let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
            $formula & 0xff
        };
        match U::gate::<TABLE>([$a, $b, $c]) {
            Some(result) => result,
            None => $formula,
        }
    }};
}
pub(crate) use gate;

/// Whether a gate on vectors like `any` is one instruction.
#[inline(always)]
pub fn has_gates<U: Unit>(any: Vector<U>) -> bool {
    U::gate::<0>([any; 3]).is_some()
}

#[inline(always)]
pub fn select<U: Unit>(condition: Vector<U>, yes: Vector<U>, no: Vector<U>) -> Vector<U> {
    gate!(|condition, yes, no| (condition & yes) | (!condition & no))
}

/// The sum of three bits, as its low and high digits. Without gates, two sums that have the same `a` and
/// `b` share two of their five operations.
#[inline(always)]
pub fn add<U: Unit>(a: Vector<U>, b: Vector<U>, c: Vector<U>) -> (Vector<U>, Vector<U>) {
    (gate!(|a, b, c| a ^ b ^ c), gate!(|a, b, c| (a & b) | (c & (a ^ b))))
}
