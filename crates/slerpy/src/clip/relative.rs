//! Poses as seen from another moving object, such as joint angles.

use bytemuck::cast_slice_mut;

use super::{
    Clip, ClipError, ClipFault, Clock, Continuity, Gaps, Keying, Node, Playback, Player,
    VectorPlayer,
};
use crate::formula::Vec3;
use crate::{Conversion, Rotation, Target, Time, VectorKind};

/// One track's poses at given times, and whether each is known.
pub(crate) struct Aligned {
    pub poses: Vec<Rotation>,
    pub known: Vec<bool>,
}

impl Clip {
    /// One track at `times`, which are those of a curve of `other`: key by key if they are its own
    /// times too, and otherwise as it is played.
    pub(crate) fn aligned(
        &self,
        node: usize,
        other: &Self,
        times: &[Time],
        gaps: Gaps,
    ) -> Result<Aligned, ClipError> {
        let track = self.nodes[node]
            .rotation
            .as_ref()
            .ok_or_else(|| ClipFault::NoRotations(self.nodes[node].name.clone()))?;
        let by_row = self.pairs_by_row(other);
        if by_row && track.curve.times.len() != times.len() {
            return Err(ClipFault::RowCounts(times.len(), track.curve.times.len()).into());
        }
        if by_row || *track.curve.times == *times {
            let poses = track.poses();
            return Ok(Aligned { known: poses.iter().map(|pose| !pose.is_nan()).collect(), poses });
        }
        self.require_seconds().and(other.require_seconds())?;
        let player = Player::strict(self, node, track)?;
        let coverage = player.coverage(self, gaps);
        let known = times.iter().map(|&time| coverage.unknown(time).is_none()).collect();
        Ok(Aligned { poses: player.poses(times), known })
    }

    /// The same log with every pose as seen from the track `node` of `reference`, which is sampled
    /// at this log's times. Where the reference is not known, the result is NaN.
    ///
    /// Rotations become `R_ref⁻¹ R`, and positions and markers `R_ref⁻¹ (p - p_ref)`. Other vectors
    /// along the world's axes are only turned to the reference's. If `reference` is this clip, `node`
    /// itself can be left as it is by naming it in `except`.
    ///
    /// # Errors
    /// If either is a hierarchy, the two cannot be aligned in time, or only this one has positions.
    pub fn relative_to(
        mut self,
        reference: &Self,
        node: usize,
        except: Option<usize>,
        gaps: Gaps,
    ) -> Result<Self, ClipError> {
        if self.keying != Keying::Rows || reference.nodes[node].parent.is_some() {
            return Err(ClipFault::NotALog.into());
        }
        self.require_own_poses().and(reference.require_own_poses())?;
        let Some(times) = self.shared_times().cloned() else { return Ok(self) };
        let conversion = reference.conversions_to(&self, Target::default())?.swap_remove(node);
        let Aligned { poses, known } = reference.aligned(node, &self, &times, gaps)?;
        if let (false, Some(own), Some(other)) =
            (known.contains(&true), self.span(), reference.span())
        {
            return Err(ClipFault::NoOverlap(own, other).into());
        }
        let undo: Vec<Rotation> =
            conversion.rotations(poses).into_iter().map(Rotation::inverse).collect();

        let origins = self.origins(reference, node, &conversion, &times)?;

        for (_, node) in
            self.nodes.iter_mut().enumerate().filter(|(index, _)| Some(*index) != except)
        {
            node.is_relative = true;
            for (kind, curve) in node.vectors_mut() {
                let values = cast_slice_mut::<_, [f64; 3]>(&mut curve.numbers);
                for (at, value) in values.iter_mut().enumerate() {
                    let offset = match kind {
                        VectorKind::Point => (Vec3::from(*value) - origins[at].into()).into(),
                        VectorKind::WorldLength
                        | VectorKind::WorldDirection
                        | VectorKind::WorldTurn => *value,
                        _ => break,
                    };
                    *value = if known[at] { undo[at].rotate(offset) } else { [f64::NAN; 3] };
                }
            }
            if let Some(track) = &mut node.rotation {
                let mut relative = undo.clone();
                crate::batch::multiply(&undo, &track.poses(), &mut relative);
                track.encoding.encode_all(&relative, &mut track.curve.numbers);
                let keys = track.curve.numbers.chunks_mut(track.encoding.width());
                keys.zip(&known)
                    .filter(|(_, known)| !**known)
                    .for_each(|(key, _)| key.fill(f64::NAN));
                Continuity::new(track.encoding).extend(&mut track.curve.numbers);
                track.curve.playback = Playback::Samples;
            }
        }
        Ok(self)
    }

    /// Where the reference is at this log's `times`, in this log's space.
    fn origins(
        &self,
        reference: &Self,
        node: usize,
        conversion: &Conversion,
        times: &[Time],
    ) -> Result<Vec<[f64; 3]>, ClipError> {
        let mut origins = vec![[0.0; 3]; times.len()];
        let has_points = |node: &Node| {
            node.position.is_some()
                || node.vectors.iter().any(|vector| vector.kind == VectorKind::Point)
        };
        if !self.nodes.iter().any(has_points) {
            return Ok(origins);
        }
        let Node { name, position, .. } = &reference.nodes[node];
        let curve =
            position.as_ref().ok_or_else(|| ClipFault::NoReferencePosition(name.clone()))?;
        let places = if self.pairs_by_row(reference) || *curve.times == *times {
            Some(curve.numbers.as_chunks().0.to_vec())
        } else {
            VectorPlayer::new(curve.clone()).map(|player| player.values(times))
        };
        let places = places.unwrap_or_else(|| vec![[f64::NAN; 3]; times.len()]);
        conversion.with_lengths()?.vectors(VectorKind::Point, &places, &mut origins);
        Ok(origins)
    }

    /// Whether one of the two has no times, so that only their rows can be paired.
    pub(crate) fn pairs_by_row(&self, other: &Self) -> bool {
        self.clock == Clock::Rows || other.clock == Clock::Rows
    }
}
