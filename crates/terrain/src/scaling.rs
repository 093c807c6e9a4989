//! Heights that a file stores as other numbers, usually to fit decimetres into 16 bits.

use serde::{Deserialize, Serialize};

/// A height is its stored number times `scale`, plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    pub scale: f64,
    pub offset: f64,
}

impl Scaling {
    pub const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// Whether it keeps heights apart, and finite.
    pub fn is_sound(self) -> bool {
        (1e-30..1e30).contains(&self.scale.abs()) && self.offset.abs() < 1e30
    }

    pub fn height(self, stored: f64) -> f64 {
        // No float is exactly a tenth, so 2903 times it would be 290.30000000000001. Ten is exact.
        let parts = self.scale.recip().round();
        if parts.recip() == self.scale {
            (stored + self.offset * parts) / parts
        } else {
            stored * self.scale + self.offset
        }
    }

    /// The inverse of [`height`](Self::height), but for rounding.
    pub fn stored(self, height: f64) -> f64 {
        (height - self.offset) / self.scale
    }
}
