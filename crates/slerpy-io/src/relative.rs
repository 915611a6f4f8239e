//! One document's poses as seen from a track of its own or of another.

use std::borrow::Cow;

use slerpy::{Clip, Gaps, Node};

use crate::table::Table;
use crate::{Document, Result, counted};

impl Document {
    /// Restates every pose as seen from one track of `reference`, or of this document if that is
    /// `None`, in which case that track stays as it is.
    ///
    /// # Errors
    /// If `track` does not pick one track, or the two cannot be aligned in time.
    pub fn relative_to(
        mut self,
        reference: Option<&Self>,
        track: Option<&str>,
        gaps: Gaps,
    ) -> Result<Self> {
        let holder = reference.unwrap_or(&self);
        for document in [&self, holder] {
            let known = document.table().map_or(Ok(()), Table::require_known_positions);
            known.map_err(|error| error.in_file(&document.name))?;
        }
        let (clip, node) = holder.find_track(track)?;
        let (base, except) = (
            holder.clip_on_clock_of(clip, &self).into_owned(),
            reference.is_none().then_some(node),
        );
        let (name, file) = (&base.nodes[node].name, &holder.name);
        self.notes.push(match except {
            Some(_) => format!("poses are relative to `{name}`, which itself stays as it is"),
            None => format!("poses are relative to `{name}` of {file}"),
        });
        for index in 0..self.clips.len() {
            let clip = std::mem::take(&mut self.clips[index]);
            let before = empty_keys(&clip);
            let relative = clip.relative_to(&base, node, except, gaps);
            self.clips[index] = relative.map_err(|error| self.explain(&error))?;
            let emptied = empty_keys(&self.clips[index]).saturating_sub(before);
            self.notes.extend((emptied > 0).then(|| {
                format!("{} left empty, where `{name}` is not known", counted(emptied, "pose"))
            }));
        }
        Ok(self)
    }

    /// One of its clips on the clock of `other`. Two tables that are timed by counting the same
    /// packets each start at zero, though one may have begun later.
    pub(crate) fn clip_on_clock_of(&self, clip: usize, other: &Self) -> Cow<'_, Clip> {
        let mut clip = Cow::Borrowed(&self.clips[clip]);
        let [own, theirs] =
            [self, other].map(|document| document.table().and_then(|table| table.counter));
        let shift = own.zip(theirs).and_then(|(own, theirs)| own.shift_to(theirs));
        if let Some((shift, times)) = shift.zip(clip.shared_times()) {
            let times: std::sync::Arc<[_]> = times.iter().copied().map(shift).collect();
            let curves = clip.to_mut().nodes.iter_mut().flat_map(Node::curves_mut);
            curves.for_each(|curve| curve.times = times.clone());
        }
        clip
    }
}

/// How many keys of its tracks have no value.
fn empty_keys(clip: &Clip) -> usize {
    let keys =
        clip.tracks().flat_map(|(_, track)| track.curve.numbers.chunks(track.encoding.width()));
    keys.filter(|key| key[0].is_nan()).count()
}
