//! How far apart two clips are.

use std::collections::HashMap;

use crate::clip::{Aligned, sort_distinct};
use crate::{
    Clip, ClipError, ClipFault, Clock, Gaps, Keying, Playback, Rotation, RotationCurve,
    SpaceChange, Target, Time, batch,
};

/// The angles between two clips.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Each pair of tracks.
    pub tracks: Vec<TrackDifference>,
    /// The names of the tracks that only the first clip has, and that only the second has, apart
    /// from those that stay as the other has them at rest.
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
    /// compared at the keys of both, wherever both are known. Curves that state their own playback are
    /// compared between keys too, unless both are linear or both stepped. If both clips name a space, this one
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
        if [self.clock, other.clock] == [Clock::Seconds; 2] {
            self.require_overlap(other.played_span())?;
        }
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        let theirs: Vec<usize> = other.tracks().map(|(node, _)| node).collect();
        theirs
            .iter()
            .rev()
            .for_each(|&node| by_name.entry(&other.nodes[node].name).or_default().push(node));
        let only = Some(&theirs)
            .filter(|theirs| theirs.len() == 1 && self.tracks().count() == 1)
            .map(|theirs| theirs[0]);

        let (own_rests, their_rests) = (self.rests(), other.rests());
        let mut difference = Difference::default();
        for (node, track) in self.tracks() {
            let name = self.nodes[node].name.clone();
            let Some(partner) = by_name.get_mut(name.as_str()).and_then(Vec::pop).or(only) else {
                let poses = conversions[node].rotations(track.poses());
                let rest = their_rests.get(name.as_str()).map(|&(_, rest)| rest);
                difference.unpaired[0].extend((!stays_at(&poses, rest)).then_some(name));
                continue;
            };
            let times = self.times_to_compare(track, other, partner);
            let mut own = self.aligned(node, other, &times, gaps)?;
            own.poses = conversions[node].rotations(own.poses);
            let theirs = other.aligned(partner, self, &times, gaps)?;
            let compared = compare(name, conversions[node].axes(), &times, &own, &theirs);
            match compared {
                Some(compared) => difference.tracks.push(compared),
                None => difference.unpaired[0].push(self.nodes[node].name.clone()),
            }
        }
        if difference.tracks.is_empty() {
            return Err(ClipFault::NoCommonTrack.into());
        }
        if only.is_none() {
            let is_left = |(node, track): &(usize, &RotationCurve)| {
                let name = other.nodes[*node].name.as_str();
                let rest = own_rests.get(name).map(|&(own, rest)| conversions[own].rotation(rest));
                by_name[name].contains(node) && !stays_at(&track.poses(), rest)
            };
            difference.unpaired[1] = other
                .tracks()
                .filter(is_left)
                .map(|(node, _)| other.nodes[node].name.clone())
                .collect();
        }
        Ok(difference)
    }

    /// The index and the rotation at rest of each node that has no track, by name.
    fn rests(&self) -> HashMap<&str, (usize, Rotation)> {
        let still = self.nodes.iter().enumerate().filter(|(_, node)| node.rotation.is_none());
        still.map(|(index, node)| (node.name.as_str(), (index, node.rest.rotation))).collect()
    }

    fn times_to_compare(&self, track: &RotationCurve, other: &Self, partner: usize) -> Vec<Time> {
        let mut times = track.curve.times.to_vec();
        let Some(theirs) =
            other.nodes[partner].rotation.as_ref().filter(|_| !self.pairs_by_row(other))
        else {
            return times;
        };
        // Curves that each state how they are played can agree at every key and nowhere else.
        let playbacks = [track.curve.playback, theirs.curve.playback];
        let may_part = [self.keying, other.keying] == [Keying::PerCurve; 2]
            && (playbacks[0] != playbacks[1] || playbacks[0] == Playback::Cubic);
        if may_part || *theirs.curve.times != *times {
            times.extend(theirs.curve.times.iter());
            sort_distinct(&mut times);
        }
        if may_part {
            let between = |pair: &[Time]| [0.25, 0.5, 0.75].map(|p| pair[0].toward(pair[1], p));
            let probes: Vec<Time> = times.windows(2).flat_map(between).collect();
            times.extend(probes);
            times.sort();
        }
        times
    }
}

/// Whether a track with no counterpart only holds the pose that the other file has without one:
/// its node's at rest, or none if it has no such node. Rests are often stored in `f32`.
fn stays_at(poses: &[Rotation], rest: Option<Rotation>) -> bool {
    let rest = rest.unwrap_or(Rotation::identity());
    poses.iter().all(|pose| pose.angle_to(rest) < 1e-6)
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
