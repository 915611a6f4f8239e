//! How far apart two documents are.

use slerpy::{Gaps, Target, TrackDifference};

use crate::{Document, Error, Result};

/// The angles between two documents.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Differences {
    /// Each pair of tracks, with the index of its clip in the first document.
    pub tracks: Vec<(usize, TrackDifference)>,
    /// The clips and tracks that only the first document has, and that only the second has.
    pub unpaired: [Vec<String>; 2],
}

impl Document {
    /// Compares clips of the same name, or the only clip of each, by [`slerpy::Clip::difference`].
    ///
    /// # Errors
    /// If no clips pair up, or a pair cannot be compared.
    pub fn difference(&self, other: &Self, how: Target, gaps: Gaps) -> Result<Differences> {
        let Differences { mut tracks, mut unpaired } = Differences::default();
        let partners: Vec<_> = (0..self.clips.len()).map(|at| self.partner(at, other)).collect();
        for (index, clip) in self.clips.iter().enumerate() {
            let Some(partner) = partners[index] else {
                unpaired[0].push(format!("clip {}", clip.name));
                continue;
            };
            // An animation may only move or scale its nodes.
            let pair = [clip, &other.clips[partner]];
            if self.clips.len() > 1 && pair.iter().all(|clip| clip.tracks().next().is_none()) {
                continue;
            }
            let difference = clip
                .difference(&other.clip_on_clock_of(partner, self), how, gaps)
                .map_err(|error| self.explain(&error))?;
            tracks.extend(difference.tracks.into_iter().map(|track| (index, track)));
            unpaired.iter_mut().zip(difference.unpaired).for_each(|(all, names)| all.extend(names));
        }
        let left = other.clips.iter().enumerate().filter(|(at, _)| !partners.contains(&Some(*at)));
        unpaired[1].extend(left.map(|(_, clip)| format!("clip {}", clip.name)));
        if tracks.is_empty() {
            return Err(Error::new("no clip with rotations has the same name in both")
                .with_remedy("choose one with --clip"));
        }
        Ok(Differences { tracks, unpaired })
    }

    /// The clip in the same place if the names agree, or the one with the same name, or the only one.
    fn partner(&self, index: usize, other: &Self) -> Option<usize> {
        let is_namesake = |&at: &usize| {
            other.clips.get(at).is_some_and(|clip| clip.name == self.clips[index].name)
        };
        let only = (self.clips.len() == 1 && other.clips.len() == 1).then_some(0);
        std::iter::once(index).chain(0..other.clips.len()).find(is_namesake).or(only)
    }
}
