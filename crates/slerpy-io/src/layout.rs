//! The kinds of file that can be written.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use slerpy::UnknownWord;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A table with a header, which can hold any form and any other columns.
    Csv,
    /// `timestamp tx ty tz qx qy qz qw`, in seconds.
    Tum,
    /// The 3x4 matrix `[R t]` by rows, with no times.
    Kitti,
    /// Nanoseconds, a position, a scalar-first quaternion, and then other columns.
    Euroc,
    /// A Biovision hierarchy and its motion.
    Bvh,
    /// glTF 2.0 as JSON.
    Gltf,
    /// glTF 2.0 as one binary file.
    Glb,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 7] =
        [Self::Csv, Self::Tum, Self::Kitti, Self::Euroc, Self::Bvh, Self::Gltf, Self::Glb];

    /// The layout that a path's extension names, if it names one.
    #[must_use]
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// Whether it has a row for each time.
    #[must_use]
    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tum | Self::Kitti | Self::Euroc)
    }

    /// Whether the two are layouts of one format, as glTF and GLB are, and all tables.
    #[must_use]
    pub fn is_akin_to(self, other: Self) -> bool {
        self.is_table() == other.is_table() && (self == Self::Bvh) == (other == Self::Bvh)
    }

    /// Its usual name, such as `EuRoC`.
    #[must_use]
    pub fn title(self) -> &'static str {
        ["CSV", "TUM", "KITTI", "EuRoC", "BVH", "glTF", "GLB"][self as usize]
    }
}

/// Its word on the command line.
impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.title().to_lowercase())
    }
}

impl FromStr for Layout {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find("layout", word, Self::ALL)
    }
}
