//! Tables: pose logs and spreadsheets, read and written in chunks.
//!
//! The first chunk settles the [`dialect`], the [`head`] and the [`schema`]. After that every chunk
//! is parsed, converted and formatted on its own, on whichever core is free.

mod between;
mod chunks;
mod clock;
mod columns;
mod dates;
mod dialect;
mod doubts;
mod edited;
mod fit;
mod groups;
mod head;
mod header;
mod known;
mod names;
mod plan;
mod read;
mod records;
mod roles;
mod rotations;
mod rows;
mod schema;
mod stream;
mod subject;
mod time_names;
mod timer;
mod tracks;
mod unidentified;
mod unnamed;
mod vectors;
mod write;

pub(crate) use fit::{choose_layout, fit, leave_for_animation};
pub(crate) use read::{Table, read, read_times};
pub(crate) use stream::{Streamed, stream};
pub use unidentified::{Unidentified, read_unidentified};
pub(crate) use write::write;
