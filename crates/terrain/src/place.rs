//! Where a map lies on the Earth, and how large its cells are.

use serde::{Deserialize, Serialize};

/// The semi-major axis in metres, and the square of the eccentricity, of WGS 84.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_316_5;

/// Georeferencing. What Ghostline has no use for itself is kept as it came, to be written again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// As in GDAL: `x = t[0] + column * t[1] + row * t[2]`, and y likewise from `t[3]`, at the
    /// top left corner of a cell.
    pub transform: Option<[f64; 6]>,
    pub units: Units,
    pub keys: Option<GeoKeys>,
    /// The coordinate system as well-known text, from a `.prj` file.
    pub projection: Option<String>,
}

/// What the transform is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Units {
    /// Some length, which volumes then have too.
    #[default]
    Unknown,
    Metres,
    Feet,
    Degrees,
}

/// A GeoTIFF's own account of its coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GeoKeys {
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub text: String,
    /// Control points, for a map that has those in place of a transform.
    pub tie_points: Vec<f64>,
    /// The items of GDAL's metadata that say what the heights mean.
    pub height_metadata: String,
    /// Whether the file says that NaN stands for no data.
    pub declares_nan: bool,
}

pub const MODEL_TYPE: u16 = 1024;
const PROJECTED: u16 = 1;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;

impl GeoKeys {
    /// The value of a key that is a single small number.
    pub fn get(&self, wanted: u16) -> Option<u16> {
        let entries = self.directory.as_chunks().0.iter().skip(1);
        entries
            .copied()
            .find_map(|[key, tag, _, value]| (key == wanted && tag == 0).then_some(value))
    }
}

impl Units {
    pub const NAMES: [&str; 4] = ["unknown", "metres", "feet", "degrees"];
    pub const ALL: [Self; 4] = [Self::Unknown, Self::Metres, Self::Feet, Self::Degrees];

    /// By its EPSG code.
    pub fn numbered(code: Option<u16>) -> Self {
        match code {
            Some(9001) => Self::Metres,
            Some(9002 | 9003) => Self::Feet,
            _ => Self::Unknown,
        }
    }

    /// Of a coordinate system in well-known text, or in Esri's older keywords. Its own unit comes last.
    pub fn of_projection(projection: &str) -> Self {
        let projection = projection.trim().to_uppercase();
        let flat = projection.split("VERT").next().unwrap_or_default();
        let unit = flat.rsplit("UNIT").next().unwrap_or_default();
        let has = |words: &[&str]| words.iter().any(|word| projection.contains(word));
        if has(&["GEOG", "LONGLAT", "EPSG:4326"]) && !has(&["PROJCS", "PROJCRS"]) {
            Self::Degrees
        } else if unit.contains("FOOT") || unit.contains("FEET") {
            Self::Feet
        } else if unit.contains("MET") {
            Self::Metres
        } else {
            Self::Unknown
        }
    }

    /// What follows a length, if its unit is known.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Metres | Self::Degrees => " m",
            Self::Feet => " ft",
            Self::Unknown => "",
        }
    }
}

impl Place {
    pub fn new(transform: [f64; 6]) -> Self {
        Self { transform: Some(transform), ..Self::default() }
    }

    /// Whether every cell has a place and an area.
    pub fn is_sound(&self) -> bool {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        self.transform_or_cells().iter().all(|it| it.abs() < 1e15) && (a * d - b * c).abs() > 1e-30
    }

    fn transform_or_cells(&self) -> [f64; 6] {
        self.transform.unwrap_or([0.0, 1.0, 0.0, 0.0, 0.0, 1.0])
    }

    /// The x and y of a point that is given in columns and rows.
    pub fn locate(&self, column: f64, row: f64) -> (f64, f64) {
        let [x, a, b, y, c, d] = self.transform_or_cells();
        (x + column * a + row * b, y + column * c + row * d)
    }

    /// Whether all of the map has a longitude and a latitude.
    pub fn fits_the_globe(&self, columns: usize, rows: usize) -> bool {
        let corners = [(0.5, 0.5), (columns as f64 - 0.5, rows as f64 - 0.5)];
        let fits = |(x, y): (f64, f64)| x.abs() <= 360.0 && y.abs() <= 90.0 + 1e-9;
        self.transform.is_some() && corners.into_iter().all(|(x, y)| fits(self.locate(x, y)))
    }

    /// No survey in metres or feet has cells this small, or of a whole number of arc minutes, and
    /// lies this near its origin.
    pub fn looks_like_degrees(&self, columns: usize, rows: usize) -> bool {
        let side = self.transform_or_cells()[1].abs();
        let is_in_minutes =
            [1.0, 2.0, 2.5, 5.0, 10.0].iter().any(|it| (side * 60.0 / it - 1.0).abs() < 1e-3);
        let [x, _, _, y, ..] = self.transform_or_cells();
        // Surveys of a few centimetres a cell in local coordinates begin at the origin.
        let is_far_out =
            side <= 0.1 && x.abs().min(y.abs()) > 2.0 * side * columns.max(rows) as f64;
        let is_projected =
            self.keys.as_ref().is_some_and(|keys| keys.get(MODEL_TYPE) == Some(PROJECTED));
        !is_projected
            && self.fits_the_globe(columns, rows)
            && (side < 0.01 || is_in_minutes || is_far_out)
    }

    /// The area of one cell of each row. For degrees it is in square metres, on the ellipsoid.
    pub fn areas(&self, columns: usize, rows: usize) -> Vec<f64> {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        let flat = (a * d - b * c).abs();
        if self.units != Units::Degrees {
            return vec![flat; rows];
        }
        let half = libm::hypot(b, d) / 2.0;
        let area = |row: usize| {
            let (_, latitude) = self.locate(columns as f64 / 2.0, row as f64 + 0.5);
            let band = zone(latitude + half) - zone(latitude - half);
            (band * (flat / (2.0 * half)).to_radians()).max(f64::MIN_POSITIVE)
        };
        (0..rows).map(area).collect()
    }

    /// The width and height of a cell in the middle of the map, in metres if it is in degrees.
    pub fn cell_size(&self, columns: usize, rows: usize) -> (f64, f64) {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        let (width, height) = (libm::hypot(a, c), libm::hypot(b, d));
        if self.units != Units::Degrees {
            return (width, height);
        }
        let latitude = self.locate(columns as f64 / 2.0, rows as f64 / 2.0).1.to_radians();
        let sine = libm::sin(latitude);
        let flattening = 1.0 - ECCENTRICITY_SQUARED * (sine * sine);
        let radius = EQUATOR_RADIUS / flattening.sqrt();
        (
            width.to_radians() * radius * libm::cos(latitude).abs(),
            height.to_radians() * radius * (1.0 - ECCENTRICITY_SQUARED) / flattening,
        )
    }

    /// Heights are in the unit of the cells, unless they have a system of their own.
    pub fn height_units(&self) -> Units {
        let own = self
            .keys
            .as_ref()
            .filter(|keys| keys.get(VERTICAL_SYSTEM).or(keys.get(VERTICAL_UNITS)).is_some());
        own.map_or(self.units, |keys| Units::numbered(keys.get(VERTICAL_UNITS)))
    }
}

/// The area between the equator and a latitude in degrees, for one radian of longitude.
fn zone(latitude: f64) -> f64 {
    let sine = libm::sin(latitude.clamp(-90.0, 90.0).to_radians());
    let eccentricity = ECCENTRICITY_SQUARED.sqrt();
    let authalic = sine / (1.0 - ECCENTRICITY_SQUARED * sine * sine)
        + libm::atanh(eccentricity * sine) / eccentricity;
    EQUATOR_RADIUS * EQUATOR_RADIUS * (1.0 - ECCENTRICITY_SQUARED) / 2.0 * authalic
}
