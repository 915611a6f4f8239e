//! Colours.

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The same colour, with its opacity multiplied by a factor from 0 to 1.
    pub(crate) fn faded(self, factor: f32) -> Self {
        let [red, green, blue, opacity] = self.0;
        Self([red, green, blue, (f32::from(opacity) * factor) as u8])
    }

    /// The colour that lies `share` of the way to `other`.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share + 0.5) as u8
        }))
    }
}
