//! The larger and the smaller of two numbers, with the same bits everywhere.
//!
//! Of 0 and -0, `f64::max` may give either, and compilers and processors do differ. One division
//! later that is the difference between the two infinities.

/// Like `max` and `min`, these pass over a NaN. Of two equal numbers they give the argument.
pub trait Extremes {
    fn at_least(self, least: Self) -> Self;
    fn at_most(self, most: Self) -> Self;
}

impl Extremes for f64 {
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        if self > least || least.is_nan() { self } else { least }
    }

    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        if self < most || most.is_nan() { self } else { most }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zero_has_the_sign_of_its_bound() {
        for (zero, bound) in [(-0.0, 0.0_f64), (0.0, -0.0)] {
            assert_eq!(zero.at_least(bound).to_bits(), bound.to_bits());
            assert_eq!(zero.at_most(bound).to_bits(), bound.to_bits());
        }
    }
}
