//! GeoTIFF's keys, as OGC 19-008r4 defines them.

use serde::{Deserialize, Serialize};

use super::projection::{Method, Projection};
use super::{CellUnit, Description, Ellipsoid, HeightUnit, Length, epsg, keywords, wkt};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const CONVERSION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLELS: [u16; 2] = [3078, 3079];
/// Each of these is at a natural origin, a false origin or a centre, whichever the method has.
const ORIGIN_LATITUDE: [u16; 3] = [3081, 3085, 3089];
const EASTING: [u16; 3] = [3082, 3086, 3090];
const NORTHING: [u16; 3] = [3083, 3087, 3091];
const SCALE: [u16; 2] = [3092, 3093];
/// The angle on the grid, or else the azimuth on the ground.
const SKEW: [u16; 2] = [3096, 3094];
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

/// The tags in which a key's value can lie.
const IN_PLACE: u16 = 0;
const AMONG_NUMBERS: u16 = 34736;
const IN_TEXT: u16 = 34737;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const POLAR_STEREOGRAPHIC: u16 = 15;
const USER_DEFINED: u16 = 32767;
const WGS_84: u16 = 4326;
/// After this, Esri's software and GDAL carry a coordinate system as text.
const WELL_KNOWN_TEXT: &str = "ESRI PE String = ";

/// A GeoTIFF's own account of its coordinates, kept as it came so that it can be written again.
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

impl GeoKeys {
    fn value(&self, wanted: u16, wanted_tag: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|[key, tag, ..]| (*key, *tag) == (wanted, wanted_tag)).map(|entry| entry[3])
    }

    /// The value of a key that is a code, unless it is undefined or defined by other keys.
    fn code(&self, key: u16) -> Option<u16> {
        self.value(key, IN_PLACE).filter(|code| ![0, USER_DEFINED].contains(code))
    }

    /// The value of the first of `keys` that is there.
    fn number(&self, keys: &[u16]) -> Option<f64> {
        let index = keys.iter().find_map(|&key| self.value(key, AMONG_NUMBERS))?;
        self.numbers.get(usize::from(index)).copied()
    }

    /// How far into a cell the point lies that the tags give.
    pub fn anchor(&self) -> f64 {
        if self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 }
    }

    pub fn is_projected(&self) -> bool {
        self.code(MODEL_TYPE) == Some(PROJECTED)
    }

    pub fn is_geographic(&self) -> bool {
        self.code(MODEL_TYPE) == Some(GEOGRAPHIC)
    }

    /// That of the horizontal system, unless other keys define it.
    pub fn epsg_code(&self) -> Option<u16> {
        self.code(if self.is_geographic() { GEOGRAPHIC_SYSTEM } else { PROJECTED_SYSTEM })
    }

    pub fn well_known_text(&self) -> Option<&str> {
        self.text.split('|').find_map(|it| it.strip_prefix(WELL_KNOWN_TEXT))
    }

    /// What the keys say. One that gives a unit wins over the unit of an EPSG code, as in GDAL.
    pub fn describe(&self) -> Description {
        let of_text = self.well_known_text().and_then(Description::of_text);
        let is_geographic = match self.code(MODEL_TYPE) {
            Some(model) => model == GEOGRAPHIC,
            None => {
                self.code(GEOGRAPHIC_SYSTEM).is_some()
                    && of_text.is_none()
                    && self.projection(1.0).is_none()
            }
        };
        let horizontal = if is_geographic { self.geographic() } else { self.projected(of_text) };
        let vertical = self.vertical().or(of_text).unwrap_or(horizontal);
        Description {
            height_unit: vertical.height_unit,
            counts_down: vertical.counts_down,
            ..horizontal
        }
    }

    fn geographic(&self) -> Description {
        let of_code = self.code(GEOGRAPHIC_SYSTEM).and_then(epsg::describe);
        let of_code = of_code.filter(|it| matches!(it.cell_unit, CellUnit::Angle(_)));
        let degrees = self.code(ANGULAR_UNIT).and_then(epsg::degrees);
        let degrees = degrees.or(self.number(&[ANGULAR_UNIT_SIZE]).map(f64::to_degrees));
        let ellipsoid = self.number(&[SEMI_MAJOR_AXIS]).and_then(|radius| {
            match self.number(&[SEMI_MINOR_AXIS]) {
                Some(polar) => Ellipsoid::of_radii(radius, polar),
                None => Ellipsoid::new(radius, self.number(&[INVERSE_FLATTENING])?),
            }
        });
        let usual = of_code
            .unwrap_or(Description { cell_unit: CellUnit::DEGREES, ..Description::default() });
        Description {
            cell_unit: degrees.map_or(usual.cell_unit, CellUnit::of_degrees),
            ellipsoid: ellipsoid.unwrap_or(usual.ellipsoid),
            ..usual
        }
    }

    fn projected(&self, of_text: Option<Description>) -> Description {
        let unit = self.code(LINEAR_UNIT).and_then(epsg::length);
        let unit = unit.or_else(|| Length::of_size(self.number(&[LINEAR_UNIT_SIZE])?));
        let of_keys = || Description {
            ellipsoid: self.geographic().ellipsoid,
            projection: self.projection(unit.map_or(1.0, |it| it.0)).unwrap_or_default(),
            ..Description::default()
        };
        let usual = self
            .code(PROJECTED_SYSTEM)
            .and_then(epsg::describe)
            .or(of_text)
            .unwrap_or_else(of_keys);
        Description { cell_unit: unit.map_or(usual.cell_unit, CellUnit::Length), ..usual }
    }

    /// The projection, if there is one, for coordinates whose unit is so many `metres`.
    fn projection(&self, metres: f64) -> Option<Projection> {
        let method = match (self.code(METHOD), self.code(CONVERSION)) {
            (Some(1 | 3 | 9815 | 18 | 22 | 27), _) => Method::TransverseMercator,
            (Some(7), _) if Method::is_web_mercator(&self.text) => Method::WebMercator,
            (Some(7), _) => Method::Mercator,
            (Some(8 | 9), _) => Method::Conic,
            (Some(14..=16), _) => Method::Stereographic,
            (Some(17), _) => Method::Equirectangular,
            // Those of Alaska, Madagascar and Switzerland, the equal-area ones, and New Zealand's.
            (Some(2 | 4..=6 | 10 | 11 | 24 | 28 | 26), _) => Method::Faithful,
            (None, Some(16001..=16060 | 16101..=16160)) => return Some(Projection::utm()),
            // The planes of the US states.
            (None, Some(10101..=15999)) => Method::Faithful,
            (None, None) if self.code(PROJECTED_SYSTEM).is_none() => return None,
            _ => Method::Other,
        };
        let origin_latitude = self.number(&ORIGIN_LATITUDE).unwrap_or(0.0);
        let mut parallels = STANDARD_PARALLELS.map(|key| self.number(&[key]));
        if self.code(METHOD) == Some(POLAR_STEREOGRAPHIC) {
            parallels[0].get_or_insert(origin_latitude);
        }
        let [easting, northing] =
            [EASTING, NORTHING].map(|keys| metres * self.number(&keys).unwrap_or(0.0));
        Some(Projection {
            method,
            scale: self.number(&SCALE),
            skew: self.number(&SKEW).unwrap_or(0.0),
            parallels,
            origin_latitude,
            easting,
            northing,
        })
    }

    fn vertical(&self) -> Option<Description> {
        let (system, unit) = (self.code(VERTICAL_SYSTEM), self.code(VERTICAL_UNIT));
        let of_code =
            system.or(unit).map(|_| system.and_then(epsg::describe).unwrap_or_default())?;
        let height_unit = match (unit, system, of_code.height_unit) {
            (Some(unit), ..) => epsg::length(unit).into(),
            // GeoTIFF 1.0 had codes of its own for heights above an ellipsoid or a datum, with no unit.
            (None, Some(5001..=5033 | 5101..=5106), _) => HeightUnit::AsCells,
            (None, _, HeightUnit::AsCells) => HeightUnit::Unknown,
            (None, _, own) => own,
        };
        Some(Description { height_unit, ..of_code })
    }

    /// Whether the heights have a coordinate system of their own.
    pub fn has_vertical_system(&self) -> bool {
        let of_text = self.well_known_text().and_then(Description::of_text);
        [VERTICAL_SYSTEM, VERTICAL_UNIT].iter().any(|&key| self.value(key, IN_PLACE).is_some())
            || of_text.is_some_and(|it| it.height_unit != HeightUnit::AsCells)
    }

    /// Keys for a map that has come with none, from the text of its `.prj` or else from its unit alone.
    /// Unless they hold well-known text, they count longitudes and latitudes in degrees.
    pub fn made_up(projection: Option<&str>, cell_unit: CellUnit) -> Self {
        let code = |key, value| [key, IN_PLACE, 1, value];
        let text_in = |key, text: &str| [key, IN_TEXT, text.len() as u16, 0];
        let system = projection.and_then(epsg_code);
        let (entries, text) = match (projection.and_then(as_well_known_text), cell_unit) {
            (Some(projection), _) => {
                let plain =
                    projection.replace(|it: char| !it.is_ascii() || it == '\0' || it == '|', "?");
                let text = format!("{WELL_KNOWN_TEXT}{plain}|");
                (vec![code(MODEL_TYPE, USER_DEFINED), text_in(PROJECTED_CITATION, &text)], text)
            }
            (None, CellUnit::Angle(_)) => {
                let system = code(GEOGRAPHIC_SYSTEM, system.unwrap_or(WGS_84));
                (vec![code(MODEL_TYPE, GEOGRAPHIC), system], String::new())
            }
            (None, CellUnit::Length(length)) => {
                let Some(unit) = epsg::code_of_length(length) else { return Self::default() };
                let (unit, text) = (code(LINEAR_UNIT, unit), "Local grid|".to_owned());
                match system {
                    Some(system) => (
                        vec![code(MODEL_TYPE, PROJECTED), code(PROJECTED_SYSTEM, system), unit],
                        String::new(),
                    ),
                    None => (vec![text_in(CITATION, &text), unit], text),
                }
            }
            (None, CellUnit::Unknown) => return Self::default(),
        };
        let directory = [&[1, 1, 0, entries.len() as u16], entries.as_flattened()].concat();
        Self { directory, text, ..Self::default() }
    }
}

/// A key counts the length of its text in 16 bits.
pub fn as_well_known_text(projection: &str) -> Option<&str> {
    wkt::within(projection).filter(|text| text.len() < 30_000 && wkt::describe(text).is_some())
}

fn epsg_code(projection: &str) -> Option<u16> {
    epsg::code_in(projection).or_else(|| keywords::epsg_code(projection))
}

/// The EPSG code that the text of a `.prj` gives for a horizontal system. Well-known text has it last.
pub fn code_of_text(projection: &str) -> Option<u16> {
    let of_well_known_text = || {
        let text = wkt::within(projection)?;
        let is_horizontal = ["PROJ", "GEOG"].iter().any(|root| text.starts_with(root));
        let (_, code) =
            text.strip_suffix("]]").filter(|_| is_horizontal)?.rsplit_once("\"EPSG\",")?;
        code.trim_matches([' ', '"']).parse().ok()
    };
    epsg_code(projection).or_else(of_well_known_text)
}

/// Whether [`GeoKeys::made_up`] can name the system in the text of a `.prj`, and not just its unit.
pub fn can_hold(projection: &str) -> bool {
    as_well_known_text(projection).is_some() || epsg_code(projection).is_some()
}
