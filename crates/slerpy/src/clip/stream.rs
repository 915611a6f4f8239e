//! Converting a clip's numbers, whole or in consecutive pieces.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Clip, ClipError, ClipFault, Continuity, Curve, Keying, Node, Playback, RotationCurve};
use crate::formula::Quat;
use crate::{Conversion, Encoding, Form, Rotation, SpaceChange, Target, batch};

/// Converts the pieces of one long clip, in any order and on any thread.
///
/// Each piece must then go through one [`StreamJoiner`], in order, to make the curves continuous.
#[derive(Clone, Debug)]
pub struct StreamConverter {
    /// For each node, the conversion of its rotations and the change of its vectors.
    pub(super) nodes: Vec<(Conversion, SpaceChange)>,
    space: Form,
}

/// Makes converted pieces follow on from one another.
#[derive(Clone, Debug)]
pub struct StreamJoiner(Vec<Option<Continuity>>);

impl StreamConverter {
    /// Settles the conversion for pieces with the same nodes and encodings as `clip`.
    ///
    /// # Errors
    /// If a fact that it needs is unknown, or a hierarchy is to be inverted.
    pub fn new(clip: &Clip, target: &Target) -> Result<Self, ClipError> {
        let is_flat =
            clip.keying != Keying::PerCurve && clip.nodes.iter().all(|node| node.parent.is_none());
        if target.invert && !is_flat {
            return Err(ClipFault::CannotInvert.into());
        }
        let mut settled: Vec<Conversion> = Vec::new();
        let mut nodes = Vec::with_capacity(clip.nodes.len());
        for node in &clip.nodes {
            let from = clip.space.with_encoding(
                node.rotation.as_ref().map_or(Encoding::XYZW, |track| track.encoding),
            );
            let conversion = match settled.iter().find(|conversion| conversion.from == from) {
                Some(conversion) => conversion.clone(),
                None => Conversion::for_file(from, target)
                    .inspect(|conversion| settled.push(conversion.clone()))?,
            };
            let conversion = node.adapt(conversion);
            let change =
                if has_lengths(node) { conversion.with_lengths()? } else { conversion.axes() };
            nodes.push((conversion, change));
        }
        Ok(Self {
            nodes,
            space: settled.first().map_or(clip.space, |conversion| conversion.to.space_form()),
        })
    }

    /// The conversion of one node's rotations, and the change of its vectors.
    #[must_use]
    pub fn node(&self, index: usize) -> &(Conversion, SpaceChange) {
        &self.nodes[index]
    }

    /// Converts a piece. Keys that are no rotation come out as NaN.
    pub fn convert(&self, piece: &mut Clip) {
        piece.space = self.space;
        for (node, (conversion, change)) in piece.nodes.iter_mut().zip(&self.nodes) {
            if conversion.invert {
                invert_positions(node);
            }
            carry_vectors(node, change);
            if let Some(track) = &mut node.rotation {
                respell(track, conversion);
            }
        }
    }

    /// The joiner for pieces like `clip`, which has not been converted.
    #[must_use]
    pub fn joiner(&self, clip: &Clip) -> StreamJoiner {
        let continuity = |(node, (conversion, _)): (&Node, &(Conversion, _))| {
            let track = node.rotation.as_ref()?;
            let is_own_numbers = conversion.keeps_rotations() || conversion.only_relabels();
            match (track.curve.playback, is_own_numbers) {
                // Whole turns are the author's, and a spline's signs decide its shape.
                (Playback::Keys, true) | (Playback::Cubic, _) | (Playback::Step, true) => None,
                (_, true) => Some(Continuity::repairing(conversion.to.encoding)),
                (_, false) => Some(Continuity::new(conversion.to.encoding)),
            }
        };
        StreamJoiner(clip.nodes.iter().zip(&self.nodes).map(continuity).collect())
    }
}

impl StreamJoiner {
    /// Makes the next converted piece continuous, within itself and with the pieces before.
    pub fn join(&mut self, piece: &mut Clip) {
        for (node, continuity) in piece.nodes.iter_mut().zip(&mut self.0) {
            if let (Some(track), Some(continuity)) = (&mut node.rotation, continuity) {
                continuity.extend(&mut track.curve.numbers);
            }
        }
    }
}

fn has_lengths(node: &Node) -> bool {
    node.position.is_some()
        || node.rest.translation != [0.0; 3]
        || node.vectors.iter().any(|vector| vector.kind.is_length())
}

/// The inverse of the pose (R, t) is at -Rᵀt.
pub(super) fn invert_positions(node: &mut Node) {
    if let (Some(track), Some(position)) = (&node.rotation, &mut node.position) {
        let undone: Vec<Rotation> = track.poses().into_iter().map(Rotation::inverse).collect();
        let opposite: Vec<f64> = position.numbers.iter().map(|number| -number).collect();
        batch::rotate(&undone, cast_slice(&opposite), cast_slice_mut(&mut position.numbers));
    }
}

pub(super) fn carry_vectors(node: &mut Node, change: &SpaceChange) {
    if *change == SpaceChange::NONE {
        return;
    }
    node.rest = change.transform(node.rest);
    for (kind, Curve { numbers, tangents, .. }) in node.vectors_mut() {
        for values in [numbers, tangents] {
            change.vectors::<f64>(kind, cast_slice(&values.clone()), cast_slice_mut(values));
        }
    }
}

pub(super) fn respell(track: &mut RotationCurve, conversion: &Conversion) {
    let (from, to) = (conversion.from.encoding, conversion.to.encoding);
    if conversion.keeps_rotations() {
        return;
    }
    if let Some(layout) = to.as_euler().filter(|_| conversion.only_relabels()) {
        for key in cast_slice_mut::<_, [f64; 3]>(&mut track.curve.numbers) {
            *key = conversion.relabelled(*key).map_or(*key, |euler| layout.write(euler.angles));
        }
    } else if track.curve.playback == Playback::Cubic {
        // A change of space is linear in the quaternion, so tangents take it as values do.
        let images = [0, 1, 2, 3].map(|part| {
            let basis: [f64; 4] = std::array::from_fn(|at| f64::from(at == part));
            let image = to.encode(conversion.rotation(from.decode(&basis).unwrap_or_default()));
            Quat::from([image[0], image[1], image[2], image[3]])
        });
        for values in [&mut track.curve.numbers, &mut track.curve.tangents] {
            for key in cast_slice_mut::<_, [f64; 4]>(values) {
                *key = (1..4)
                    .fold(images[0].scaled(key[0]), |sum, part| {
                        images[part].mul_add(key[part], sum)
                    })
                    .into();
            }
        }
    } else {
        let poses = conversion.rotations(track.poses());
        track.curve.numbers.resize(poses.len() * to.width(), 0.0);
        to.encode_all(&poses, &mut track.curve.numbers);
        if track.curve.playback == Playback::Keys {
            track.curve.playback =
                if to.as_euler().is_some() { Playback::Keys } else { Playback::Samples };
        }
    }
    track.encoding = to;
}
