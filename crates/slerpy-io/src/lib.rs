//! Files of rotations, to and from [`slerpy::Clip`].
//!
//! A [`Document`] holds a file's clips, and whatever else the file needs to be written back
//! unharmed. Its methods convert, resample and repair it without the caller knowing its format.
//!
//! ```
//! use slerpy_io::{Document, Input, Layout, ReadOptions, Timing};
//!
//! let log = "time [s],qx,qy,qz,qw\n0,0,0,0,1\n1,0,0,1,0\n";
//! let document = Document::read(Input::from_bytes("log.csv", log.into()), &ReadOptions::default())?;
//!
//! let mut options = slerpy::ResampleOptions::default();
//! options.convert.target.form = "intrinsic-zyx".parse()?;
//! let resampled = document.resample(Timing::Rate(2.0), &options, Layout::Csv)?;
//! let text = String::from_utf8(resampled.to_bytes(Layout::Csv)?)?;
//! assert_eq!(text.lines().nth(2), Some("0.5,90.0,0.0,0.0"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bvh;
mod describe;
mod difference;
mod document;
mod error;
mod format;
mod gltf;
mod input;
mod jobs;
mod layout;
mod number;
mod options;
mod output;
mod parallel;
mod relative;
mod select;
mod skeleton;
mod table;

pub use describe::{counted, describe_conversion};
pub use difference::Differences;
pub use document::Document;
pub use error::{Error, Place, Result};
pub use input::Input;
pub use jobs::{Timing, convert_file, read_times};
pub use layout::Layout;
pub use number::format_number;
pub use options::{ReadOptions, VectorRule};
pub use output::Output;
pub use parallel::limit_threads;
pub use table::{Unidentified, read_unidentified};
