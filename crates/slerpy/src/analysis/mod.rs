//! Finding what is wrong with a clip, mending it, and comparing it with another.

mod candidates;
mod check;
mod diff;
mod finding;
mod gimbal;
mod identify;
mod repair;
mod spikes;

pub use candidates::Candidate;
pub use check::{CheckOptions, Report, TrackSummary};
pub use diff::{Difference, TrackDifference};
pub use finding::{Finding, FindingKind, Remedy};
pub use gimbal::{GimbalPass, OrderMargin};
pub use identify::{Identification, Reading, identify};
pub use repair::{RepairOptions, Repairs};
