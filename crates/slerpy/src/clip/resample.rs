//! Sampling a clip at other times.

use std::sync::Arc;

use super::keys::{Coverage, Unknown};
use super::sample::{Sampling, sample_node};
use super::timing::check_size;
use super::{Clip, ClipError, ClipFault, ConvertOptions, Converted, Keying, Playback, Player};
use crate::{Method, Time};

/// How to resample a clip. The default plays each curve as its file means it to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ResampleOptions {
    /// Another way to interpolate rotations. Vectors are mixed, or held under [`Method::Step`].
    pub method: Option<Method>,

    /// Whether each track gains its angular velocity about its own axes, in radians per second.
    pub angular_velocity: bool,
    /// The form of the result, and which steps are not bridged. A tolerance does not apply, since the times are given.
    pub convert: ConvertOptions,
}

/// What became of the times asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResampleReport {
    /// Times left out for lying before or after the log.
    pub outside: usize,
    /// Times left out for lying in a gap.
    pub in_gaps: usize,
    /// The most keys of any one track that lost to a later key with the same stamp.
    pub repeated: usize,
    /// The most keys of any one track that were passed over for being no rotation.
    pub missing: usize,
}

/// A resampled clip, and what was done.
#[derive(Clone, Debug, PartialEq)]
pub struct Resampled {
    /// The result, and its conversion.
    pub converted: Converted,
    /// What became of the times.
    pub report: ResampleReport,
}

impl Clip {
    /// The name of the vector that [`ResampleOptions::angular_velocity`] adds.
    pub const ANGULAR_VELOCITY: &str = "angular_velocity";

    /// The clip at `times`, converted, with continuous curves.
    ///
    /// Times at which no track of a log is known are left out. Where only some are unknown, those
    /// get NaN.
    ///
    /// # Errors
    /// If it has no real times, time runs backward, no time is left, or the conversion is refused.
    pub fn resample(
        mut self,
        mut times: Vec<Time>,
        options: &ResampleOptions,
    ) -> Result<Resampled, ClipError> {
        self.require_seconds()?;
        check_size(times.len() as f64, self.numbers_per_key())?;
        if !options.convert.target.invert && self.nodes.iter().any(|node| node.position.is_some()) {
            // Mixing the translations of world-to-camera poses would move the camera off its path.
            self.require_own_poses()?;
        }
        let asked = times.iter().min().zip(times.iter().max()).map(|(&first, &last)| [first, last]);
        self.require_overlap(asked)?;
        let conversions = self.converter(&options.convert)?.nodes;
        let plans = self.without_inversion(&conversions);

        let mut report = ResampleReport::default();
        let mut players = vec![None; self.nodes.len()];
        // An animation is known at every time, so only one track's poses need be held at once.
        let has_limits = !Coverage::is_total(&self, options.convert.gaps);
        let is_alone = self.tracks().count() == 1;
        if has_limits {
            for (index, player) in players.iter_mut().enumerate() {
                *player = self.player_of(index, is_alone, &mut report)?;
            }
            let coverages: Vec<_> = players
                .iter()
                .flatten()
                .map(|player| player.coverage(&self, options.convert.gaps))
                .collect();
            times.retain(|&time| leave_in(&coverages, time, &mut report));
            if let Some((span, asked)) =
                self.span().zip(asked).filter(|_| times.is_empty() && report.in_gaps == 0)
            {
                return Err(ClipFault::NoOverlap(span, asked).into());
            }
        }

        let times: Arc<[Time]> = times.into();
        let keying = options.convert.keying.unwrap_or(self.keying);
        for (index, (mut player, plan)) in players.into_iter().zip(&plans).enumerate() {
            if !has_limits {
                player = self.player_of(index, is_alone, &mut report)?;
            }
            let mut node = std::mem::take(&mut self.nodes[index]);
            let playback = match node.rotation.as_ref().map(|track| track.curve.playback) {
                Some(Playback::Keys)
                    if plan.0.only_relabels()
                        && options.method.is_none_or(|method| method == Method::Euler) =>
                {
                    Playback::Keys
                }
                Some(Playback::Step) if keying == Keying::PerCurve && options.method.is_none() => {
                    Playback::Step
                }
                _ if keying == Keying::PerCurve && options.method == Some(Method::Step) => {
                    Playback::Step
                }
                _ => Playback::Samples,
            };
            let ResampleOptions {
                method,
                angular_velocity: velocity,
                convert: ConvertOptions { gaps, .. },
            } = *options;
            let sampling =
                Sampling { times: &times, method, gaps, playback, vectors: true, velocity };
            sample_node(&self, &mut node, player, plan, &sampling)?;
            if keying != Keying::PerCurve {
                node.vectors_mut().for_each(|(_, curve)| curve.playback = Playback::Samples);
            }
            self.nodes[index] = node;
        }
        let space =
            conversions.first().map_or(self.space, |(conversion, _)| conversion.to.space_form());
        let clip = Self { space, keying, ..self };
        Ok(Resampled { converted: Converted { clip, conversions, rekeyed_to: None }, report })
    }

    /// A node's rotations, with the keys that were passed over counted. Having none that can be
    /// played is an error only if it `is_alone`.
    fn player_of(
        &self,
        node: usize,
        is_alone: bool,
        report: &mut ResampleReport,
    ) -> Result<Option<Player>, ClipError> {
        let Some(track) = &self.nodes[node].rotation else { return Ok(None) };
        let player = match Player::strict(self, node, track) {
            Err(ClipError { fault: ClipFault::NoRotations(_), .. }) if !is_alone => {
                return Ok(None);
            }
            player => player?,
        };
        let keys = player.keys();
        report.repeated = report.repeated.max(keys.repeated);
        report.missing =
            report.missing.max(track.curve.times.len() - keys.times().len() - keys.repeated);
        Ok(Some(player))
    }
}

/// Whether any track is known at `time`. If none is, counts the reason.
#[inline]
fn leave_in(coverages: &[Coverage], time: Time, report: &mut ResampleReport) -> bool {
    let mut count = &mut report.outside;
    for coverage in coverages {
        match coverage.unknown(time) {
            None => return true,
            Some(Unknown::InGap) => count = &mut report.in_gaps,
            Some(Unknown::Outside) => {}
        }
    }
    *count += usize::from(!coverages.is_empty());
    coverages.is_empty()
}
