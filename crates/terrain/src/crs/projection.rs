//! What a projection does to areas.
//!
//! On a cylinder every cell of a row has the same area on the ground, so that stretch can be undone
//! exactly. Other projections are only measured, on a sphere, to tell whether they need a warning.
//! The formulas are those of Snyder's *Map Projections: A Working Manual* (1987).

use std::f64::consts::FRAC_PI_4;

use serde::{Deserialize, Serialize};

use super::{Ellipsoid, simplified};

/// The share by which an area may be off with no word said.
const TOLERANCE: f64 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Areas are true, or near enough wherever it is used: an equal-area projection, one that is
    /// made for a single region, or a local grid.
    #[default]
    Faithful,
    Mercator,
    /// Mercator's formulas for a sphere, used on the latitudes of an ellipsoid.
    WebMercator,
    Equirectangular,
    /// Mercator's about a meridian, or about any other line through the origin.
    TransverseMercator,
    /// Lambert's conformal one.
    Conic,
    Stereographic,
    Other,
}

/// A projection, with those of its parameters that bear on areas. They are in metres and degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Projection {
    pub method: Method,
    /// The scale where it is least.
    pub scale: Option<f64>,
    /// The latitudes at which the scale is true.
    pub parallels: [Option<f64>; 2],
    pub origin_latitude: f64,
    /// How far from the y axis, clockwise, the line runs along which the scale is least.
    pub skew: f64,
    /// The coordinates of the origin.
    pub easting: f64,
    pub northing: f64,
}

/// How the areas of one map compare with those on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stretch {
    /// They are within the tolerance.
    #[default]
    None,
    /// They are not, and this gives each cell's true longitudes and latitudes.
    Undone(Cylinder),
    /// They are not. A length in the middle of the map is this many times that on the ground.
    Measured(f64),
    /// They may not be.
    Unknown,
    /// They are not, but the world was saved by a release that took them to be, and plays on so.
    Ignored,
}

/// A projection in which x follows from the longitude alone, and y from the latitude.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cylinder {
    /// The metres of x in a radian of longitude.
    across: f64,
    /// The metres of y in a radian of latitude, at the equator.
    up: f64,
    /// The y of the equator.
    equator: f64,
    /// The eccentricity in Mercator's formula, or none if latitudes are evenly spaced.
    mercator: Option<f64>,
}

impl Method {
    /// By its name in any dialect of well-known text, or in Esri's keywords.
    pub fn called(name: &str) -> Self {
        let name = simplified(name);
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let equal_area = ["equalarea", "albers", "lambertazimuthal", "sinusoidal", "mollweide"];
        let rarer = ["equalearth", "bonne", "homolosine", "behrmann", "eckertiv", "eckertvi"];
        let regional = ["obliquecylindrical", "krovak", "laborde"];
        let national = ["newzealand", "stateplane", "greatbrit", "colombiaurban", "local"];
        match () {
            () if Self::is_web_mercator(&name) => Self::WebMercator,
            () if has(&equal_area) || has(&rarer) || has(&regional) || has(&national) => {
                Self::Faithful
            }
            // Near their meridian, the last two stretch areas half as much as the first.
            () if has(&["transverse", "gausskruger", "cassini", "polyconic"]) => {
                Self::TransverseMercator
            }
            () if has(&["obliquemercator", "skew"]) => Self::TransverseMercator,
            () if has(&["mercator"]) => Self::Mercator,
            () if has(&["equirectangular", "equidistantcylindrical", "platecarr"]) => {
                Self::Equirectangular
            }
            () if has(&["lambert"]) => Self::Conic,
            () if has(&["stereographic"]) || name == "polar" => Self::Stereographic,
            () => Self::Other,
        }
    }

    /// Older files give Web Mercator as plain Mercator, so that only the system's `name` tells.
    pub fn is_web_mercator(name: &str) -> bool {
        let signs =
            ["pseudomercator", "webmercator", "auxiliarysphere", "popularvisuali", "google"];
        let name = simplified(name);
        signs.iter().any(|sign| name.contains(sign))
    }
}

impl Projection {
    pub fn of(method: Method) -> Self {
        Self { method, ..Self::default() }
    }

    /// Any zone of UTM. The zone and the hemisphere make no difference to areas.
    pub fn utm() -> Self {
        Self { scale: Some(0.9996), easting: 500_000.0, ..Self::of(Method::TransverseMercator) }
    }

    /// What it does to a map with these `points`, in metres. The first is the map's middle.
    pub fn stretch(self, ellipsoid: Ellipsoid, points: &[(f64, f64)]) -> Stretch {
        if let Some(cylinder) = self.cylinder(ellipsoid) {
            return Some(Stretch::Undone(cylinder))
                .filter(|it| it.is_sound())
                .unwrap_or(Stretch::Unknown);
        }
        let scale_at = |&(x, y): &(f64, f64)| {
            self.scale_at(
                (x - self.easting) / ellipsoid.radius,
                (y - self.northing) / ellipsoid.radius,
            )
        };
        match points.iter().map(scale_at).collect::<Option<Vec<f64>>>().as_deref() {
            Some(scales) if scales.iter().all(|it| (it * it - 1.0).abs() <= TOLERANCE) => {
                Stretch::None
            }
            Some(&[middle, ..]) if Stretch::Measured(middle).is_sound() => {
                Stretch::Measured(middle)
            }
            _ => Stretch::Unknown,
        }
    }

    fn cylinder(self, ellipsoid: Ellipsoid) -> Option<Cylinder> {
        let (radius, equator) = (ellipsoid.radius, self.northing);
        let parallel = self.parallels[0].filter(|&it| it != 0.0);
        match self.method {
            Method::Mercator => {
                let of_parallel = parallel.map(|it| ellipsoid.radians_at(it).0);
                let across = of_parallel.unwrap_or(radius * self.scale.unwrap_or(1.0));
                let mercator = Some(ellipsoid.eccentricity_squared.sqrt());
                Some(Cylinder { across, up: across, equator, mercator })
            }
            Method::WebMercator => {
                Some(Cylinder { across: radius, up: radius, equator, mercator: Some(0.0) })
            }
            // PROJ, and so GDAL and QGIS, use the formulas for a sphere here too.
            Method::Equirectangular => Some(Cylinder {
                across: radius * libm::cos(parallel.unwrap_or(0.0).to_radians()),
                up: radius,
                equator: equator - radius * self.origin_latitude.to_radians(),
                mercator: None,
            }),
            _ => None,
        }
    }

    /// The scale of lengths at a point, which is given in radii from the origin.
    fn scale_at(self, x: f64, y: f64) -> Option<f64> {
        let least = self.scale.unwrap_or(1.0);
        match self.method {
            Method::Faithful => Some(1.0),
            Method::TransverseMercator => {
                let (sine, cosine) = libm::sincos(self.skew.to_radians());
                Some(least * libm::cosh((x * cosine - y * sine) / least))
            }
            Method::Stereographic => {
                // A polar one may give its latitude of true scale in the place of its origin's.
                let from_parallel = |it: f64| (1.0 + libm::sin(it.abs().to_radians())) / 2.0;
                let least = least * self.parallels[0].map_or(1.0, from_parallel);
                Some(least + (x * x + y * y) / (4.0 * least))
            }
            Method::Conic => Some(least * self.conic_scale_at(x / least, y / least)),
            _ => None,
        }
    }

    fn conic_scale_at(self, x: f64, y: f64) -> f64 {
        let first = self.parallels[0].unwrap_or(self.origin_latitude).to_radians();
        let second = self.parallels[1].map_or(first, f64::to_radians);
        let tangent = |latitude: f64| libm::tan(FRAC_PI_4 + latitude / 2.0);
        let cone = if (first - second).abs() < 1e-9 {
            libm::sin(first)
        } else {
            libm::log(libm::cos(first) / libm::cos(second))
                / libm::log(tangent(second) / tangent(first))
        };
        // Distances from the cone's apex: of the equator, of the origin, and of the point.
        let equator = libm::cos(first) * libm::pow(tangent(first), cone) / cone;
        let origin = equator / libm::pow(tangent(self.origin_latitude.to_radians()), cone);
        let point = libm::hypot(x, origin - y).copysign(cone);
        let latitude = 2.0 * (libm::atan(libm::pow(equator / point, cone.recip())) - FRAC_PI_4);
        point * cone / libm::cos(latitude)
    }
}

impl Cylinder {
    /// The degrees of longitude in so many `metres` of x.
    pub fn longitudes(self, metres: f64) -> f64 {
        (metres / self.across).to_degrees()
    }

    /// The latitude, in degrees, at a `y` in metres.
    pub fn latitude(self, y: f64) -> f64 {
        let height = (y - self.equator) / self.up;
        let Some(eccentricity) = self.mercator else { return height.to_degrees() };
        // Each round gains over two digits on the Earth.
        let mut isometric = height;
        for _ in 0..8 {
            isometric = height + eccentricity * libm::atanh(eccentricity * libm::tanh(isometric));
        }
        libm::atan(libm::sinh(isometric)).to_degrees()
    }
}

impl Stretch {
    pub fn is_sound(self) -> bool {
        match self {
            Self::Undone(Cylinder { across, up, equator, mercator }) => {
                [across, up].iter().all(|it| (1e-3..1e12).contains(it))
                    && equator.abs() < 1e15
                    && mercator.is_none_or(|eccentricity| (0.0..1.0).contains(&eccentricity))
            }
            Self::Measured(scale) => (1e-3..1e3).contains(&scale),
            Self::None | Self::Unknown | Self::Ignored => true,
        }
    }

    /// What the user should know of it.
    pub fn notice(self) -> Option<String> {
        let remedy = "warp the map to UTM or an equal-area projection for true areas and volumes";
        Some(match self {
            Self::None | Self::Ignored => return None,
            Self::Undone(Cylinder { mercator, .. }) => {
                let name = if mercator.is_some() { "Mercator" } else { "equirectangular" };
                format!(
                    "undid the stretch of the {name} projection, so areas and volumes are those on the ground"
                )
            }
            Self::Measured(scale) => {
                let percent = 100.0 * (scale * scale - 1.0);
                format!(
                    "the projection distorts areas by over 1% on this map, and by {percent:+.1}% in its middle; {remedy}"
                )
            }
            Self::Unknown => format!("the projection may distort areas by over 1%; {remedy}"),
        })
    }
}
