//! What a caller can say about a file that the file does not say itself.

use std::str::FromStr;
use std::sync::Arc;

use slerpy::{Form, Time, TimeUnit, UnknownWord, VectorKind};

/// How to read a file. The default relies on the file alone.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The form of its rotations. Where the file gives the encoding, a program gives only the space.
    pub from: Form,
    /// Whether Euler angles are authored keys (`true`) or samples (`false`). Unset, they are
    /// samples, unless they look like keys, which is an error.
    pub keys: Option<bool>,
    /// The columns of each rotation, by name or by number from 1, in the order that `from` lists them.
    pub columns: Vec<Vec<String>>,
    /// The three columns of each rotation's position, end to end.
    pub position_columns: Vec<String>,
    /// The column of times.
    pub time_column: Option<String>,
    /// The unit of the times.
    pub time_unit: Option<TimeUnit>,
    /// The `strftime` pattern of date-time stamps.
    pub time_format: Option<String>,
    /// A time for each row, in place of any that the file has.
    pub times: Option<Arc<[Time]>>,
    /// Rows per second, in place of any times that the file has.
    pub rate: Option<f64>,
    /// What other x, y, z columns measure.
    pub vectors: Vec<VectorRule>,
    /// Names or patterns, with `*` and `?`, of the clips to read. Empty means all.
    pub clips: Vec<String>,
    /// Names or patterns of the tracks to read. Empty means all. Where the rows of a table are of
    /// several objects, this names the one whose rows are read.
    pub tracks: Vec<String>,
    /// Whether a glTF file may refer to files by absolute path or outside its own folder.
    pub allow_outside_files: bool,
}

/// What some x, y, z columns measure, written `PATTERN=KIND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorRule {
    /// A pattern for the name that the three columns share, or for the name of one of them.
    pub pattern: String,
    /// How they follow a change of space. `None` leaves them as they are.
    pub kind: Option<VectorKind>,
}

impl VectorRule {
    const KINDS: [(&str, Option<VectorKind>); 10] = [
        ("point", Some(VectorKind::Point)),
        ("world", Some(VectorKind::WorldLength)),
        ("body", Some(VectorKind::BodyLength)),
        ("world-direction", Some(VectorKind::WorldDirection)),
        ("body-direction", Some(VectorKind::BodyDirection)),
        ("world-rate", Some(VectorKind::WorldTurn)),
        ("body-rate", Some(VectorKind::BodyTurn)),
        ("scale", Some(VectorKind::Scale)),
        ("world-scale", Some(VectorKind::WorldScale)),
        ("keep", None),
    ];

    pub(crate) fn word(kind: VectorKind) -> &'static str {
        Self::KINDS.iter().find(|(_, named)| *named == Some(kind)).map_or("keep", |(word, _)| word)
    }

    pub(crate) fn words() -> String {
        Self::KINDS.map(|(word, _)| word).join(", ")
    }
}

impl FromStr for VectorRule {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        let (pattern, word) = text.rsplit_once('=').unwrap_or(("*", text));
        let word = UnknownWord::find("kind of vector", word, Self::KINDS.map(|(word, _)| word))?;
        let kind = Self::KINDS.iter().find(|(named, _)| *named == word).and_then(|(_, kind)| *kind);
        Ok(Self { pattern: pattern.to_owned(), kind })
    }
}
