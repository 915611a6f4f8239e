//! Converting a whole clip, adding keys where the new form would otherwise play differently.

use std::sync::Arc;

use super::rekey::{Bound, Motion, choose_times};
use super::sample::{Sampling, sample_node};
use super::stream::{invert_positions, respell};
use super::timing::sort_distinct;
use super::{
    Clip, ClipError, ClipFault, Clock, Curve, Gaps, Keying, Node, Playback, Player,
    ResampleOptions, StreamConverter,
};
use crate::{Conversion, Encoding, EulerOrder, Form, SpaceChange, Target, Time};

/// The bound kept when keys must be added and none was asked for: a tenth of a degree.
const DEFAULT_TOLERANCE: f64 = 0.1_f64.to_radians();

/// How to convert a clip. The default changes nothing but to make its curves continuous.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ConvertOptions {
    /// The form and space wanted.
    pub target: Target,
    /// Whether each track takes the Euler order that keeps it furthest from gimbal lock.
    pub best_order: bool,
    /// The most, in radians, that playback may differ from the source's between keys too. Keys are
    /// added and dropped to suit, and Euler output is then meant to be played as [`Playback::Keys`].
    pub tolerance: Option<f64>,
    /// Whether every key of the source must stay, as when a table has columns that a clip does not.
    pub keep_keys: bool,
    /// How the result's curves must be timed, if not as the source's are.
    pub keying: Option<Keying>,
    /// Which steps are too long to put keys in.
    pub gaps: Gaps,
}

/// A converted clip, and what was done.
#[derive(Clone, Debug, PartialEq)]
pub struct Converted {
    /// The result.
    pub clip: Clip,
    /// For each node, the conversion of its rotations and the change of its vectors.
    pub conversions: Vec<(Conversion, SpaceChange)>,
    /// The bound in radians to which keys were chosen afresh, if they were.
    pub rekeyed_to: Option<f64>,
}

impl Clip {
    /// The same motion in another form or space, with continuous curves.
    ///
    /// Authored Euler keys and cubic curves gain keys if the new form would lose their motion.
    ///
    /// # Errors
    /// If the conversion needs an unknown fact, or keys must be added and cannot be.
    pub fn convert(mut self, options: &ConvertOptions) -> Result<Converted, ClipError> {
        let keying = options.keying.unwrap_or(self.keying);
        let must_share = keying != Keying::PerCurve && self.keying == Keying::PerCurve;
        let is_exact = options.tolerance.is_none() && self.curves().all(Curve::is_linear);
        if must_share && keying == Keying::Rows && is_exact {
            // Any part of a slerp is a slerp, so the keys that there are lose nothing.
            let mut times: Vec<Time> = self.timelines().flat_map(|times| times.to_vec()).collect();
            sort_distinct(&mut times);
            let options = ResampleOptions { convert: *options, ..ResampleOptions::default() };
            return Ok(self.resample(times, &options)?.converted);
        }

        let converter = self.converter(options)?;
        let conversions = converter.nodes.clone();
        let loses_motion = |(node, (conversion, _)): (&Node, &(Conversion, _))| {
            node.rotation.as_ref().is_some_and(|track| match track.curve.playback {
                Playback::Keys => track.is_euler_keys() && !conversion.only_relabels(),
                Playback::Cubic => !matches!(conversion.to.encoding, Encoding::Quaternion(_)),
                Playback::Samples | Playback::Step => false,
            })
        };
        if options.tolerance.is_none()
            && !must_share
            && !self.nodes.iter().zip(&conversions).any(loses_motion)
        {
            let mut joiner = converter.joiner(&self);
            converter.convert(&mut self);
            joiner.join(&mut self);
            return Ok(Converted { clip: Self { keying, ..self }, conversions, rekeyed_to: None });
        }

        let tolerance = options.tolerance.unwrap_or(DEFAULT_TOLERANCE);
        match (keying, self.clock) {
            _ if !(1e-6_f64.to_radians()..).contains(&tolerance) => {
                return Err(ClipFault::BadTolerance.into());
            }
            (Keying::Frames, _) => return Err(ClipFault::FixedFrames.into()),
            (_, Clock::Rows) => return Err(ClipFault::NoTimes.into()),
            (_, Clock::UnknownUnit) => return Err(ClipFault::UnknownTimeUnit.into()),
            _ => {}
        }
        let plans = self.without_inversion(&conversions);
        let bound = Bound {
            tolerance,
            drops_keys: options.tolerance.is_some() && !options.keep_keys,
            gaps: options.gaps,
        };
        self.rekey(&plans, bound, keying, options.tolerance.is_some())?;
        let space =
            conversions.first().map_or(self.space, |(conversion, _)| conversion.to.space_form());
        Ok(Converted {
            clip: Self { space, keying, ..self },
            conversions,
            rekeyed_to: Some(tolerance),
        })
    }

    /// Settles each node's conversion, and its order if the best is wanted.
    pub(super) fn converter(&self, options: &ConvertOptions) -> Result<StreamConverter, ClipError> {
        let mut target = options.target;
        if options.best_order {
            target.form = target.form.with_order(EulerOrder::IntrinsicZyx);
        }
        let mut converter = StreamConverter::new(self, &target)?;
        for (index, track) in self.tracks().filter(|_| options.best_order) {
            let conversion = &mut converter.nodes[index].0;
            if let (Some(ranking), Some(unit)) =
                (track.rank_orders(conversion), conversion.to.encoding.unit())
            {
                conversion.to.encoding = Encoding::euler(ranking[0].order, unit);
            }
        }
        Ok(converter)
    }

    /// Inverts the poses, if the conversions ask for that, and gives conversions of what is left.
    /// Positions must be inverted before they are interpolated, or a camera would cut corners.
    pub(super) fn without_inversion(
        &mut self,
        conversions: &[(Conversion, SpaceChange)],
    ) -> Vec<(Conversion, SpaceChange)> {
        let mut remaining = conversions.to_vec();
        for (node, (conversion, _)) in self
            .nodes
            .iter_mut()
            .zip(&mut remaining)
            .filter(|(_, (conversion, _))| conversion.invert)
        {
            invert_positions(node);
            let inverted = conversion.from.encoding.as_euler().map_or(Encoding::XYZW, |layout| {
                Encoding::euler(layout.read([0.0; 3]).inverse().order, layout.unit)
            });
            if let Some(track) = &mut node.rotation {
                respell(track, &Conversion::inverting(conversion.from, inverted));
            }
            (conversion.from.encoding, conversion.invert) = (inverted, false);
        }
        remaining
    }

    /// Samples every node at times chosen to keep `bound`.
    fn rekey(
        &mut self,
        plans: &[(Conversion, SpaceChange)],
        bound: Bound,
        keying: Keying,
        as_keys: bool,
    ) -> Result<(), ClipError> {
        let groups: Vec<Vec<usize>> = match keying {
            Keying::PerCurve => self.tracks().map(|(index, _)| vec![index]).collect(),
            _ => vec![(0..self.nodes.len()).collect()],
        };
        let mut nodes = self.nodes.clone();
        let mut done = vec![false; nodes.len()];
        for group in groups {
            let mut motions = Vec::new();
            for &index in &group {
                if let Some(track) = &self.nodes[index].rotation {
                    let player = Player::strict(self, index, track)?;
                    motions.push(Motion::new(
                        self,
                        track,
                        player,
                        &plans[index].0,
                        as_keys,
                        bound.gaps,
                    ));
                }
            }
            let is_shared = keying != Keying::PerCurve;
            if !is_shared && motions.iter().all(|motion| motion.player.playback() == Playback::Step)
            {
                continue;
            }
            let vectors: Vec<_> = group
                .iter()
                .filter(|_| is_shared)
                .flat_map(|&index| self.nodes[index].vector_curves())
                .collect();
            let times: Arc<[Time]> = choose_times(&motions, &vectors, bound)?.into();
            let mut motions = motions.into_iter();
            for index in group {
                let motion = self.nodes[index].rotation.as_ref().and_then(|_| motions.next());
                let playback = motion.as_ref().map_or(Playback::Samples, |motion| motion.output);
                let sampling = Sampling {
                    times: &times,
                    method: None,
                    gaps: bound.gaps,
                    playback,
                    vectors: is_shared,
                    velocity: false,
                };
                sample_node(
                    self,
                    &mut nodes[index],
                    motion.map(|motion| motion.player),
                    &plans[index],
                    &sampling,
                )?;
                done[index] = true;
            }
        }
        for ((node, (conversion, change)), _) in
            nodes.iter_mut().zip(plans).zip(done).filter(|(_, done)| !done)
        {
            super::stream::carry_vectors(node, change);
            node.rotation.iter_mut().for_each(|track| respell(track, conversion));
        }
        self.nodes = nodes;
        Ok(())
    }

    /// For each node, the conversion of its poses into the space of `other`, if both name one.
    pub(crate) fn conversions_to(
        &self,
        other: &Self,
        target: Target,
    ) -> Result<Vec<Conversion>, ClipError> {
        let form = if self.space.names_space() && other.space.names_space() {
            other.space
        } else {
            // Lengths can be matched even where the axes are taken to be the same.
            let lengths = self.space.space().length.and(other.space.space().length);
            lengths.map_or(Form::default(), |length| Form::default().with_length(length))
        };
        let convert = |node: &Node| {
            let conversion = Conversion::new(
                self.space.with_encoding(Encoding::XYZW),
                &Target { form, ..target },
            )?;
            Ok(node.adapt(conversion))
        };
        self.nodes.iter().map(convert).collect()
    }
}
