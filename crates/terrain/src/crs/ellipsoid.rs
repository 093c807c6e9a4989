//! The shape of the Earth, or of another body. Latitudes are in degrees, and lengths in metres.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ellipsoid {
    /// At the equator.
    pub radius: f64,
    pub eccentricity_squared: f64,
}

impl Default for Ellipsoid {
    fn default() -> Self {
        Self::WGS_84
    }
}

impl Ellipsoid {
    pub const WGS_84: Self =
        Self { radius: 6_378_137.0, eccentricity_squared: 0.006_694_379_990_141_316_5 };

    /// As files give it. An inverse flattening of 0 stands for a sphere.
    pub fn new(radius: f64, inverse_flattening: f64) -> Option<Self> {
        let flattening = if inverse_flattening == 0.0 { 0.0 } else { inverse_flattening.recip() };
        let own = Self { radius, eccentricity_squared: flattening * (2.0 - flattening) };
        // The same ground must give the same bits, whichever digits of WGS 84 its file has.
        let is_usual = radius == Self::WGS_84.radius
            && (own.eccentricity_squared - Self::WGS_84.eccentricity_squared).abs() < 1e-10;
        own.is_sound().then_some(if is_usual { Self::WGS_84 } else { own })
    }

    /// From the radius at the equator and that at the poles.
    pub fn of_radii(equatorial: f64, polar: f64) -> Option<Self> {
        Self::new(
            equatorial,
            if polar == equatorial { 0.0 } else { equatorial / (equatorial - polar) },
        )
    }

    pub fn is_sound(self) -> bool {
        (1.0..1e10).contains(&self.radius) && (0.0..0.9).contains(&self.eccentricity_squared)
    }

    pub fn is_earth(self) -> bool {
        (self.radius / Self::WGS_84.radius - 1.0).abs() < 0.005
    }

    /// The area between the equator and a latitude, for one radian of longitude.
    pub fn zone(self, latitude: f64) -> f64 {
        let Self { radius, eccentricity_squared } = self;
        let sine = libm::sin(latitude.clamp(-90.0, 90.0).to_radians());
        let eccentricity = eccentricity_squared.sqrt();
        let second_term = if eccentricity == 0.0 {
            sine
        } else {
            libm::atanh(eccentricity * sine) / eccentricity
        };
        let authalic = sine / (1.0 - eccentricity_squared * sine * sine) + second_term;
        radius * radius * (1.0 - eccentricity_squared) / 2.0 * authalic
    }

    /// The lengths of a radian of longitude and of a radian of latitude, at a latitude.
    pub fn radians_at(self, latitude: f64) -> (f64, f64) {
        let (sine, cosine) = libm::sincos(latitude.to_radians());
        let squash = 1.0 - self.eccentricity_squared * (sine * sine);
        let radius = self.radius / squash.sqrt();
        (radius * cosine.abs(), radius * (1.0 - self.eccentricity_squared) / squash)
    }
}
