//! How far apart two clips are.

use std::collections::HashMap;

use crate::clip::Aligned;
use crate::{Clip, ClipError, ClipFault, Gaps, SpaceChange, Target, Time, batch};

/// The angles between two clips.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Each pair of tracks.
    pub tracks: Vec<TrackDifference>,
    /// The names of the tracks that only the first clip has, and that only the second has.
    pub unpaired: [Vec<String>; 2],
}

/// The angles between two tracks, in radians.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackDifference {
    /// The track's name in the first clip.
    pub name: String,
    /// How the first clip's axes were carried into the second's.
    pub axes: SpaceChange,
    /// How many times were compared.
    pub compared: usize,
    /// How many were not, because one side has no pose there.
    pub skipped: usize,
    /// The largest angle.
    pub largest: f64,
    /// When it occurs.
    pub worst_time: Time,
    /// The mean angle.
    pub mean: f64,
    /// The root of the mean square angle.
    pub rms: f64,
}

impl Clip {
    /// Compares tracks of the same name, or the only track of each.
    ///
    /// Tracks with the same times, or with none, are compared key by key. Others are played, and
    /// compared at the keys of both, wherever both are known. If both clips name a space, this one
    /// is carried into the other's. `how` says whether it is a camera, is inverted, or takes a route.
    ///
    /// # Errors
    /// If no tracks pair up, or a pair has no time in common.
    pub fn difference(
        &self,
        other: &Self,
        how: Target,
        gaps: Gaps,
    ) -> Result<Difference, ClipError> {
        let conversions = self.conversions_to(other, how)?;
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        let theirs: Vec<usize> = other.tracks().map(|(node, _)| node).collect();
        theirs
            .iter()
            .rev()
            .for_each(|&node| by_name.entry(&other.nodes[node].name).or_default().push(node));
        let only = Some(&theirs)
            .filter(|theirs| theirs.len() == 1 && self.tracks().count() == 1)
            .map(|theirs| theirs[0]);

        let (mut difference, spans) = (Difference::default(), self.span().zip(other.span()));
        for (node, track) in self.tracks() {
            let name = self.nodes[node].name.clone();
            let Some(partner) = by_name.get_mut(name.as_str()).and_then(Vec::pop).or(only) else {
                difference.unpaired[0].push(name);
                continue;
            };
            let mut times = track.curve.times.to_vec();
            let by_row = self.pairs_by_row(other);
            if let Some(their) = other.nodes[partner]
                .rotation
                .as_ref()
                .filter(|their| !by_row && *their.curve.times != *times)
            {
                times.extend(their.curve.times.iter());
                times.sort();
                times.dedup();
            }
            let mut own = self.aligned(node, other, &times, gaps)?;
            own.poses = conversions[node].rotations(own.poses);
            let theirs = other.aligned(partner, self, &times, gaps)?;
            let compared = compare(name, conversions[node].axes(), &times, &own, &theirs);
            match (compared, spans) {
                (Some(compared), _) => difference.tracks.push(compared),
                (None, Some((own, theirs))) if own[1] < theirs[0] || theirs[1] < own[0] => {
                    return Err(ClipFault::NoOverlap(own, theirs).into());
                }
                (None, _) => difference.unpaired[0].push(self.nodes[node].name.clone()),
            }
        }
        if difference.tracks.is_empty() {
            return Err(ClipFault::NoCommonTrack.into());
        }
        if only.is_none() {
            let is_left = |node: &&usize| by_name[other.nodes[**node].name.as_str()].contains(node);
            difference.unpaired[1] =
                theirs.iter().filter(is_left).map(|&node| other.nodes[node].name.clone()).collect();
        }
        Ok(difference)
    }
}

fn compare(
    name: String,
    axes: SpaceChange,
    times: &[Time],
    first: &Aligned,
    second: &Aligned,
) -> Option<TrackDifference> {
    let mut angles = vec![0.0; times.len()];
    batch::angle_between(&first.poses, &second.poses, &mut angles);
    let known = || (0..times.len()).filter(|&at| first.known[at] && second.known[at]);
    let worst = known().rev().max_by(|&a, &b| angles[a].total_cmp(&angles[b]))?;
    let compared = known().count();
    let mean_of =
        |power: i32| known().map(|at| angles[at].powi(power)).sum::<f64>() / compared as f64;
    Some(TrackDifference {
        name,
        axes,
        compared,
        skipped: times.len() - compared,
        largest: angles[worst],
        worst_time: times[worst],
        mean: mean_of(1),
        rms: mean_of(2).sqrt(),
    })
}
