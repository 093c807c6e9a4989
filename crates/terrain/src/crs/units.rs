//! Units of length and of angle, and their names.

use serde::{Deserialize, Serialize};

use super::simplified;

/// A unit of length, by its size in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Length(pub f64);

/// What a map's coordinates are counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CellUnit {
    /// Some length, which areas and volumes then have too.
    #[default]
    Unknown,
    Length(Length),
    /// Longitude and latitude, in a unit of this many degrees.
    Angle(f64),
}

/// What a map's heights are counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HeightUnit {
    /// Nothing is said, so by custom it is the unit of the cells, or metres if that is an angle.
    #[default]
    AsCells,
    /// The heights have a unit of their own, which is not one that is known here.
    Unknown,
    Length(Length),
}

/// A unit of length that has a name.
struct Named {
    length: Length,
    /// As a parameter takes it.
    plural: &'static str,
    symbol: &'static str,
    /// As files spell it, in the singular. GDAL's spelling is first.
    spellings: &'static [&'static str],
}

const fn named(
    metres: f64,
    plural: &'static str,
    symbol: &'static str,
    spellings: &'static [&'static str],
) -> Named {
    Named { length: Length(metres), plural, symbol, spellings }
}

#[rustfmt::skip]
const NAMED: [Named; 10] = [
    named(1.0, "metres", "m", &["metre", "meter", "masl", "mamsl"]),
    named(Length::FOOT.0, "feet", "ft", &["foot", "feet", "international foot", "international feet", "foot intl", "ft intl"]),
    named(Length::US_FOOT.0, "feet", "ft", &["US survey foot", "US survey feet", "survey foot", "survey feet", "US foot", "US feet", "foot US", "feet US", "ftUS", "us-ft"]),
    named(0.1, "decimetres", "dm", &["decimetre", "decimeter"]),
    named(0.01, "centimetres", "cm", &["centimetre", "centimeter"]),
    named(0.001, "millimetres", "mm", &["millimetre", "millimeter"]),
    named(1000.0, "kilometres", "km", &["kilometre", "kilometer"]),
    named(0.0254, "inches", "in", &["inch"]),
    named(0.9144, "yards", "yd", &["yard"]),
    named(1.8288, "fathoms", "fath", &["fathom"]),
];

/// The feet and the yards of the old surveys differ from today's by less than this share, and go by
/// the same names.
const NAMESAKES: f64 = 2e-5;

/// Whether a unit could have this size. It keeps areas and volumes finite.
pub fn is_possible(size: f64) -> bool {
    (1e-9..=1e9).contains(&size)
}

impl Length {
    pub const METRE: Self = Self(1.0);
    pub const FOOT: Self = Self(0.3048);
    pub const US_FOOT: Self = Self(1200.0 / 3937.0);

    /// The unit of this size in metres. Files round that of the US survey foot in many ways.
    pub fn of_size(metres: f64) -> Option<Self> {
        let exact = NAMED.iter().find(|it| (metres / it.length.0 - 1.0).abs() < 1e-8);
        is_possible(metres).then(|| exact.map_or(Self(metres), |it| it.length))
    }

    /// The unit of a name or a symbol, however it is spelled.
    pub fn called(name: &str) -> Option<Self> {
        let name = simplified(name);
        let is_spelling = |spelling: &&str| {
            let spelling = simplified(spelling);
            name == spelling || name.strip_suffix('s') == Some(&spelling)
        };
        let is_it =
            |it: &&Named| it.spellings.iter().chain([&it.plural, &it.symbol]).any(is_spelling);
        NAMED.iter().find(is_it).map(|it| it.length)
    }

    /// The unit that a band names, perhaps with its datum, as in `m MSL` or `meters above sea level`.
    pub fn of_band(words: &str) -> Option<Self> {
        let is_rate = words.contains('/') || words.contains(" per ");
        let first = words.split([' ', '(', ',']).next().filter(|_| !is_rate);
        match Self::called(words).or_else(|| Self::called(first?))? {
            Self::FOOT if simplified(words).contains("survey") => Some(Self::US_FOOT),
            length => Some(length),
        }
    }

    fn namesake(self) -> Option<&'static Named> {
        NAMED.iter().find(|it| (self.0 / it.length.0 - 1.0).abs() < NAMESAKES)
    }

    /// Such as `feet`. Chains, links and the like have none here.
    pub fn plural(self) -> Option<&'static str> {
        self.namesake().map(|it| it.plural)
    }

    /// Such as `ft`.
    pub fn symbol(self) -> Option<&'static str> {
        self.namesake().map(|it| it.symbol)
    }

    /// What to write in a file, for [`called`](Self::called) to give this very unit again.
    pub fn spelling(self) -> Option<&'static str> {
        NAMED.iter().find(|it| it.length == self).map(|it| it.spellings[0])
    }
}

impl CellUnit {
    pub const DEGREES: Self = Self::Angle(1.0);
    pub const METRES: Self = Self::Length(Length::METRE);

    /// The length of this size in metres, if there is one.
    pub fn of_metres(metres: Option<f64>) -> Self {
        metres.and_then(Length::of_size).map_or(Self::Unknown, Self::Length)
    }

    /// The angle of this size in degrees. Files give that in radians, and so never exactly.
    pub fn of_degrees(degrees: f64) -> Self {
        match degrees {
            _ if (degrees - 1.0).abs() < 1e-6 => Self::DEGREES,
            _ if is_possible(degrees) => Self::Angle(degrees),
            _ => Self::Unknown,
        }
    }
}

/// For heights that are said to have a unit of their own.
impl From<Option<Length>> for HeightUnit {
    fn from(length: Option<Length>) -> Self {
        length.map_or(Self::Unknown, Self::Length)
    }
}
