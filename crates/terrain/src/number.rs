//! The number types of raster files.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Height;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

macro_rules! number_types {
    ($($variant:ident($number:ident, $kind:ident)),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum NumberType {
            $($variant),*
        }

        impl NumberType {
            pub fn of(kind: Kind, bytes: usize) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|it| it.kind() == kind && it.bytes() == bytes)
            }

            pub fn kind(self) -> Kind {
                match self {
                    $(Self::$variant => Kind::$kind),*
                }
            }

            pub fn bytes(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$number>()),*
                }
            }

            /// The nearest number of this type.
            pub fn cast(self, number: f64) -> f64 {
                match self {
                    $(Self::$variant => number as $number as f64),*
                }
            }

            /// Reads as many numbers as both `bytes` and `heights` hold.
            pub fn decode<H: Height>(self, bytes: &[u8], order: ByteOrder, heights: &mut [H]) {
                match self {
                    $(Self::$variant => {
                        for (height, &bytes) in heights.iter_mut().zip(bytes.as_chunks().0) {
                            let number = match order {
                                ByteOrder::Little => $number::from_le_bytes(bytes),
                                ByteOrder::Big => $number::from_be_bytes(bytes),
                            };
                            *height = H::rounded(number as f64);
                        }
                    }),*
                }
            }

            /// Writes as many `numbers` as `bytes` hold, with the little end first.
            pub fn encode(self, numbers: &[f64], bytes: &mut [u8]) {
                match self {
                    $(Self::$variant => {
                        for (&number, bytes) in numbers.iter().zip(bytes.as_chunks_mut().0) {
                            *bytes = (number as $number).to_le_bytes();
                        }
                    }),*
                }
            }
        }

        impl fmt::Display for NumberType {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => out.write_str(stringify!($number))),*
                }
            }
        }
    };
}

number_types!(
    U8(u8, Unsigned),
    U16(u16, Unsigned),
    U32(u32, Unsigned),
    U64(u64, Unsigned),
    I8(i8, Signed),
    I16(i16, Signed),
    I32(i32, Signed),
    I64(i64, Signed),
    F32(f32, Float),
    F64(f64, Float)
);

impl NumberType {
    /// Whether an `f32` holds every number of this type.
    pub fn fits_single(self) -> bool {
        self.bytes() <= 2 || self == Self::F32
    }

    /// Whether it has every number of the `other` type.
    pub fn holds(self, other: Self) -> bool {
        match (self.kind(), other.kind()) {
            (own, theirs) if own == theirs => self.bytes() >= other.bytes(),
            (Kind::Unsigned, _) | (_, Kind::Float) => false,
            _ => self.bytes() > other.bytes(),
        }
    }

    /// A type for the numbers of both.
    pub fn holding(self, other: Self) -> Self {
        let holds_both = |it: &Self| it.holds(self) && it.holds(other);
        [self, other, Self::F32].into_iter().find(holds_both).unwrap_or(Self::F64)
    }

    /// The type for depths and levels that lie between this type's numbers.
    pub fn fractional(self) -> Self {
        if self.fits_single() { Self::F32 } else { Self::F64 }
    }

    /// The fewest digits that read back as the same number of this type.
    pub fn spell(self, number: f64) -> String {
        match self {
            _ if number.is_nan() => "nan".to_owned(),
            // The text of an extreme no-data value must match whichever type it is read as.
            _ if self.kind() == Kind::Float && number.abs() >= 1e16 => format!("{number:e}"),
            Self::F32 => format!("{:?}", number as f32),
            Self::F64 => format!("{number:?}"),
            _ => format!("{}", number as i128),
        }
    }
}

/// To 1, 2 or 5 times a power of ten.
pub fn round_down(number: f64) -> f64 {
    let power = libm::exp10(libm::log10(number).floor());
    [5.0, 2.0].into_iter().map(|it| it * power).find(|&it| it <= number).unwrap_or(power)
}

/// Likewise. Zero stays so.
pub fn round_up(number: f64) -> f64 {
    round_up_among(&[1.0, 2.0, 5.0], number)
}

/// The least of these `figures` times a power of ten that is no less than `number`.
pub fn round_up_among(figures: &[f64], number: f64) -> f64 {
    let power = libm::exp10(libm::log10(number).floor());
    figures.iter().map(|it| it * power).find(|&it| it >= number).unwrap_or(10.0 * power)
}
