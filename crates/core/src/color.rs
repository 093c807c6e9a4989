/// An sRGB colour with straight (not premultiplied) opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) [u8; 4]);

impl Color {
    /// Paints nothing.
    pub const CLEAR: Self = Self([0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The opaque colour that CSS writes as `#RRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// Red, green, blue and opacity.
    #[inline]
    pub const fn rgba(self) -> [u8; 4] {
        self.0
    }

    /// This colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, channel(f64::from(alpha) * opacity.clamp(0.0, 1.0))])
    }

    /// A colour for a `share` from 0 to 1, which goes from violet through green to yellow and gets
    /// lighter all the way. So it can be read with any kind of colour vision.
    pub fn ramp(share: f64) -> Self {
        let stops = [0x5b3a9e, 0x2f78b8, 0x1fa896, 0x7ccb52, 0xf2cf2e].map(Self::hex);
        (1..5).fold(stops[0], |color, stop| color.mix(stops[stop], 4.0 * share - (stop - 1) as f64))
    }

    /// The colour that lies `share` of the way from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|index| {
            let (from, to) = (f64::from(self.0[index]), f64::from(other.0[index]));
            channel(from + (to - from) * share.clamp(0.0, 1.0))
        }))
    }
}

fn channel(value: f64) -> u8 {
    (value + 0.5) as u8
}
