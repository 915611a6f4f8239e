//! Why a clip cannot be rewritten or compared.

use thiserror::Error;

use crate::{FormError, Method, Time};

/// A fault, and the key at which it lies, so that a reader of files can name the line.
#[derive(Clone, Debug, Error, PartialEq)]
#[error("{fault}")]
pub struct ClipError {
    /// What is wrong.
    pub fault: ClipFault,
    /// The indices of the node and of the key, if one key is the cause.
    pub key: Option<(usize, usize)>,
}

/// What keeps a clip from being rewritten or compared.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ClipFault {
    #[error(transparent)]
    Form(#[from] Box<FormError>),
    #[error("time runs backward here, from {from} s to {to} s")]
    Backward { from: Time, to: Time },
    #[error("the track `{0}` holds no rotations")]
    NoRotations(String),
    #[error("there are no times")]
    NoTimes,
    #[error("the unit of the times is not known")]
    UnknownTimeUnit,
    #[error("the rate must be a positive number of at most 1e9 per second")]
    BadRate,
    #[error("the tolerance must be at least 1e-6 degrees")]
    BadTolerance,
    #[error("the result would have {count:.0} keys, and the limit is {limit}")]
    TooManyKeys { count: f64, limit: usize },
    #[error("there is not enough memory for {keys} keys, which take {:.1} GB", *bytes as f64 / 1e9)]
    OutOfMemory { keys: usize, bytes: usize },
    #[error(
        "the `{0}` method mixes Euler angles, but neither the source nor the output has an Euler order"
    )]
    NoEulerOrder(Method),
    #[error("frames are evenly spaced, so single keys cannot be added or dropped")]
    FixedFrames,
    #[error(
        "only the poses of a log can be inverted, not those of a hierarchy or of separately keyed curves"
    )]
    CannotInvert,
    #[error("the two have no times in common: one runs from {} s to {} s, and the other from {} s to {} s", .0[0], .0[1], .1[0], .1[1])]
    NoOverlap([Time; 2], [Time; 2]),
    #[error(
        "relative poses are for logs; the joints of a hierarchy are already relative to their parents"
    )]
    NotALog,
    #[error("`{0}` has no position from which to measure the others")]
    NoReferencePosition(String),
    #[error("no rotation track has the same name in both")]
    NoCommonTrack,
    #[error("without times they can only be paired row by row, but they have {0} and {1} rows")]
    RowCounts(usize, usize),
}

impl From<ClipFault> for ClipError {
    fn from(fault: ClipFault) -> Self {
        Self { fault, key: None }
    }
}

impl From<FormError> for ClipError {
    fn from(error: FormError) -> Self {
        ClipFault::Form(Box::new(error)).into()
    }
}
