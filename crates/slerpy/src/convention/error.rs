//! Why a form cannot be read or a conversion cannot be made.

use thiserror::Error;

use super::{Convention, Program};
use crate::UnknownWord;

/// Why a form, a route or a conversion between forms is refused. Each message gives the remedy.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum FormError {
    #[error(transparent)]
    Unknown(#[from] UnknownWord),
    #[error("`{first}` and `{second}` say different things about the same fact; keep one")]
    Conflict { first: String, second: String },
    #[error("`{word}` could mean `{}` or `{}`; say which", readings[0], readings[1])]
    Ambiguous { word: String, readings: [String; 2] },
    #[error("`{word}` is not usable: {expected}")]
    BadWord { word: String, expected: &'static str },
    #[error(
        "`{0}` does not say how the numbers spell a rotation; add a word such as `xyzw` or `intrinsic-zyx`"
    )]
    NoEncoding(String),
    /// A fact that is needed is undefined, or not verified.
    #[error("{owner} has no known {fact}; {remedy}")]
    Undefined { owner: String, fact: &'static str, remedy: String },
    #[error(
        "`{target}` has its own axes, but the source names none; add the source's program or space, \
         as in `ros:{encoding}` or `right-handed:up=+z:forward=+x:{encoding}`"
    )]
    NoSourceSpace { target: String, encoding: String },
    #[error(
        "`{0}` gives a camera's axes but no world's, so nothing says which way is up; add them, as in \
         `{0}:up=-y:forward=+z`, or give the world's axis map as the route"
    )]
    NoWorld(String),
    #[error(
        "`ypr` depends on which way is up and forward; name the file's program or space, or an order such as `intrinsic-zyx`"
    )]
    YprWithoutSpace,
    #[error(
        "{} stores world-to-camera poses; give --invert to turn them into the cameras' own, or name \
         `opencv`, which has the same axes, if they already are", .0.title
    )]
    WorldToCamera(&'static Program),
    #[error(
        "{} stores world-to-camera poses; convert to `opencv`, which has the same axes, and then from \
         that to `{}` with --invert", .0.title, .0.name
    )]
    ToWorldToCamera(&'static Program),
    #[error("the route `{route}` joins {} and {}, which are not the two spaces named", programs[0], programs[1])]
    WrongRoute { route: &'static str, programs: [&'static str; 2] },
    #[error("{0}; negate one axis of a map")]
    Mirrored(&'static str),
    #[error("the file holds {found}, so `{form}` cannot describe it")]
    NotInFile { form: String, found: String },
}

impl FormError {
    pub(super) fn undefined(convention: &Convention, fact: &'static str, words: &str) -> Self {
        let name = convention.space_name();
        let remedy = format!(
            "state it, as in `{}`",
            [name.as_str(), words].join(":").trim_start_matches(':')
        );
        let owner = if name.is_empty() { "the source".to_owned() } else { format!("`{name}`") };
        Self::Undefined { owner, fact, remedy }
    }
}
