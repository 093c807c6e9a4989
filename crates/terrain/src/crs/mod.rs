//! Coordinate reference systems: what a map's numbers mean on the ground.
//!
//! Water needs only three things of one: the unit of the cells, the unit of the heights, and what the
//! projection does to areas. Files say those in four ways, each with a reader here: GeoTIFF's keys,
//! well-known text, Esri's older keywords, and PROJ strings, in which the table of EPSG codes is
//! written too. Every reader gives a [`Description`], and that, with the place of a map, a [`System`].

mod ellipsoid;
mod epsg;
pub mod geokeys;
mod keywords;
mod proj;
mod projection;
mod units;
mod wkt;

use serde::{Deserialize, Serialize};

pub use ellipsoid::Ellipsoid;
use projection::Projection;
pub use projection::Stretch;
pub use units::{CellUnit, HeightUnit, Length};

/// What a file says of its coordinate system. What it leaves out has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Description {
    pub cell_unit: CellUnit,
    pub height_unit: HeightUnit,
    /// Whether the vertical system measures depths, which grow downwards.
    pub counts_down: bool,
    pub ellipsoid: Ellipsoid,
    pub projection: Projection,
}

/// All that is needed to turn one map's cells and heights into metres. Documents hold it, so that a
/// saved world keeps its areas when the table of EPSG codes changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct System {
    pub cell_unit: CellUnit,
    pub height_unit: HeightUnit,
    pub ellipsoid: Ellipsoid,
    pub stretch: Stretch,
}

impl Description {
    /// Reads the text of a `.prj` file, in whichever of its three styles it is.
    pub fn of_text(text: &str) -> Option<Self> {
        (wkt::describe(text).or_else(|| keywords::describe(text)))
            .or_else(|| proj::describe(text))
            .or_else(|| epsg::describe(epsg::code_in(text)?))
    }

    /// The system of a map that has these `points`, in its own coordinates. The first is its middle.
    pub fn at(self, points: &[(f64, f64)]) -> System {
        let Self { cell_unit, height_unit, ellipsoid, projection, .. } = self;
        let stretch = match cell_unit {
            CellUnit::Length(Length(metres)) => {
                let points: Vec<_> = points.iter().map(|(x, y)| (x * metres, y * metres)).collect();
                projection.stretch(ellipsoid, &points)
            }
            CellUnit::Angle(_) | CellUnit::Unknown => Stretch::None,
        };
        System { cell_unit, height_unit, ellipsoid, stretch }
    }
}

impl System {
    /// For cells in `cell_unit`, on the Earth, of which nothing more is known.
    pub fn plain(cell_unit: CellUnit) -> Self {
        Self { cell_unit, ..Self::default() }
    }

    /// The unit of lengths along the ground. Angles are turned into metres.
    pub fn ground_length(&self) -> Option<Length> {
        match self.cell_unit {
            CellUnit::Unknown => None,
            CellUnit::Length(length) => Some(length),
            CellUnit::Angle(_) => Some(Length::METRE),
        }
    }

    /// The unit of heights, depths and rain.
    pub fn height_length(&self) -> Option<Length> {
        match self.height_unit {
            HeightUnit::AsCells => self.ground_length(),
            HeightUnit::Unknown => None,
            HeightUnit::Length(length) => Some(length),
        }
    }

    /// An `area` of the map in square metres.
    pub fn square_metres(&self, area: f64) -> Option<f64> {
        let Length(metres) = self.ground_length().filter(|_| self.stretch != Stretch::Ignored)?;
        Some(area * metres * metres)
    }

    /// A `depth` of the map in metres.
    pub fn metres(&self, depth: f64) -> Option<f64> {
        self.height_length().map(|Length(metres)| depth * metres)
    }

    /// A `volume` of the map, which is an area times a depth, in cubic metres.
    pub fn cubic_metres(&self, volume: f64) -> Option<f64> {
        self.metres(self.square_metres(volume)?)
    }

    /// Whether every number in it is one that a reader could have given.
    pub fn is_sound(&self) -> bool {
        let sizes = [self.ground_length(), self.height_length()].into_iter().flatten();
        let angle = if let CellUnit::Angle(degrees) = self.cell_unit { degrees } else { 1.0 };
        sizes.map(|Length(metres)| metres).chain([angle]).all(units::is_possible)
            && self.ellipsoid.is_sound()
            && self.stretch.is_sound()
    }
}

/// A name without its letter case, spaces and punctuation, in which the dialects differ.
fn simplified(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}
