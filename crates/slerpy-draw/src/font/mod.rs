//! The embedded typeface: a subset of Inter, under the SIL Open Font License.

#[cfg(not(target_arch = "wasm32"))]
mod installed;

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

#[cfg(not(target_arch = "wasm32"))]
pub use self::installed::installed_with;

/// A page cannot read the system's fonts.
#[cfg(target_arch = "wasm32")]
pub(crate) fn installed_with(_: char) -> Option<Face> {
    None
}

/// One font of an OpenType file.
#[derive(Clone, Copy)]
pub struct Face {
    /// What tells it from the others.
    pub name: &'static str,
    /// The whole file.
    pub file: &'static [u8],
    /// Its place among the file's fonts.
    pub index: u32,
}

/// How heavy text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// For prose and numbers.
    Regular,
    /// For headings.
    Bold,
}

/// The height of a capital letter, as a share of the type size.
pub(crate) const CAP_HEIGHT: f32 = 0.727;

impl Weight {
    /// The embedded font.
    #[must_use]
    pub fn face(self) -> Face {
        static REGULAR: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");
        static BOLD: &[u8] = include_bytes!("../../fonts/Inter-SemiBold.otf");
        match self {
            Self::Regular => Face { name: "Regular", file: REGULAR, index: 0 },
            Self::Bold => Face { name: "Bold", file: BOLD, index: 0 },
        }
    }

    /// A letter's width at size 1. Layout ignores kerning, which is too slow for every frame.
    /// One that the typeface lacks is given a square, which is room for nearly any.
    pub(crate) fn advance(self, letter: char) -> f32 {
        self.own_advance(letter).unwrap_or(1.0)
    }

    fn own_advance(self, letter: char) -> Option<f32> {
        static ADVANCES: LazyLock<[Vec<Option<f32>>; 2]> = LazyLock::new(|| {
            [Weight::Regular, Weight::Bold].map(|weight| {
                let font = FontRef::new(weight.face().file).expect("the embedded fonts are valid");
                let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
                let mut advances = Vec::new();
                for (code, glyph) in font.charmap().mappings() {
                    advances.resize(advances.len().max(code as usize + 1), None);
                    advances[code as usize] =
                        metrics.advance_width(glyph).map(|width| width / 1000.0);
                }
                advances
            })
        });
        *ADVANCES[self as usize].get(letter as usize)?
    }
}

/// Whether the typeface has a letter. Its weights have the same ones.
pub(crate) fn is_embedded(letter: char) -> bool {
    Weight::Regular.own_advance(letter).is_some()
}
