//! Clips: the named curves of a file, as the file holds them, and the ways to rewrite them.

mod continuity;
mod convert;
mod curve;
mod doubt;
mod error;
mod hierarchy;
mod keys;
mod model;
mod player;
mod rekey;
mod relative;
mod resample;
mod sample;
mod stream;
mod timing;

pub use continuity::Continuity;
pub use convert::{ConvertOptions, Converted};
pub use curve::{Curve, Playback, RotationCurve};
pub use doubt::{AngleDoubt, AngleWatch};
pub use error::{ClipError, ClipFault};
pub use hierarchy::ClipPlayer;
pub use keys::{Gaps, Keys};
pub use model::{Clip, Clock, Keying, NamedVector, Node};
pub use player::{Player, VectorPlayer, mix};
pub use resample::{ResampleOptions, ResampleReport, Resampled};
pub use stream::{StreamConverter, StreamJoiner};

pub(crate) use continuity::better_triple;
pub(crate) use keys::Coverage;
pub(crate) use relative::Aligned;
pub(crate) use timing::{check_size, sort_distinct};
