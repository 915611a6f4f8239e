//! Stopping to ask where Euler angles do not look like what they are being read as.

use slerpy::{AngleDoubt, AngleWatch, Playback};

use super::rows::{Rows, line_of};
use super::schema::Schema;
use crate::{Error, Place, ReadOptions, Result, select};

/// A watch on each chosen track of Euler samples, with the index of its curve.
pub(super) struct Doubts(Vec<(usize, AngleWatch)>);

impl Doubts {
    pub fn new(schema: &Schema, options: &ReadOptions) -> Self {
        let mut watches = Vec::new();
        for track in schema.tracks.iter().filter(|_| schema.playback == Playback::Samples) {
            let mut open = Vec::new();
            if track.has_default_unit {
                open.extend([AngleDoubt::Degrees, AngleDoubt::Radians]);
            }
            // Unwrapping authored keys would lose whole turns.
            open.extend(options.keys.is_none().then_some(AngleDoubt::Keys));
            let layout = track
                .rotation
                .encoding
                .as_euler()
                .filter(|_| select::is_chosen(&options.tracks, &track.name));
            watches.extend(
                layout.map(|layout| (track.first_curve, AngleWatch::new(layout.unit, &open))),
            );
        }
        Self(watches)
    }

    /// Looks at the next rows.
    pub fn see(&mut self, rows: &Rows) -> Result<()> {
        let raised = self
            .0
            .iter_mut()
            .filter_map(|(curve, watch)| watch.see(rows.curves[*curve].as_chunks().0));
        let Some((row, doubt)) = raised.min_by_key(|(row, _)| *row) else { return Ok(()) };
        let unit = "add :deg or :rad to --from";
        let (cause, remedy) = match doubt {
            AngleDoubt::Keys => (
                "an angle steps by over half a turn, well outside one turn, as authored keys do and logs do not",
                "give --keys to keep every turn as typed, or --samples to go the short way between rows; if the angles are in another unit, say so in --from, as in :deg",
            ),
            AngleDoubt::Degrees => {
                ("--from implies radians, but angles this large look like degrees", unit)
            }
            AngleDoubt::Radians => {
                ("--from implies degrees, but an angle wraps round at 2π, as radians do", unit)
            }
        };
        Err(Error::new(cause).at(Place::Line(line_of(&rows.lines, row))).with_remedy(remedy))
    }
}
