//! Replacing one node's curves with samples of them.

use std::sync::Arc;

use bytemuck::cast_slice;

use super::keys::Coverage;
use super::stream::{carry_vectors, respell};
use super::{
    Clip, ClipError, ClipFault, Continuity, Curve, Gaps, Keying, NamedVector, Node, Playback,
    Player, RotationCurve, VectorPlayer,
};
use crate::{Conversion, Method, Rotation, SpaceChange, Stamp, Time, VectorKind};

/// Poses sampled and respelled at a time, few enough to stay in cache.
const RUN: usize = 2048;

/// How one node is sampled.
pub(super) struct Sampling<'a> {
    pub times: &'a Arc<[Time]>,
    pub method: Option<Method>,
    pub gaps: Gaps,
    /// How the resulting rotations are to be played.
    pub playback: Playback,
    /// Whether its vectors take the new times too.
    pub vectors: bool,
    pub velocity: bool,
}

/// Replaces a node's curves with converted samples of them. `clip` gives only the rules of timing.
pub(super) fn sample_node(
    clip: &Clip,
    node: &mut Node,
    player: Option<Player>,
    (conversion, change): &(Conversion, SpaceChange),
    sampling: &Sampling,
) -> Result<(), ClipError> {
    let Sampling { times, method, gaps, playback, .. } = *sampling;
    let unknown =
        |width: usize| Curve::samples(Arc::clone(times), vec![f64::NAN; times.len() * width]);
    for (_, curve) in node.vectors_mut().filter(|_| sampling.vectors) {
        let own = if method == Some(Method::Step) { Playback::Step } else { curve.playback };
        *curve = VectorPlayer::new(std::mem::take(curve)).map_or_else(
            || unknown(3),
            |player| {
                let numbers = player.values_as(own, times).into_flattened();
                let mut sampled = blanked(numbers, times, &player.coverage(clip, gaps));
                sampled.playback = if own == Playback::Step && clip.keying == Keying::PerCurve {
                    own
                } else {
                    Playback::Samples
                };
                sampled
            },
        );
    }
    if let Some(track) = &mut node.rotation {
        let encoding = conversion.to.encoding;
        let curve = match player {
            None => unknown(encoding.width()),
            Some(mut player) => {
                if let Some(method) = method.filter(|method| method.mixes_angles()) {
                    let order = encoding.as_euler().map(|layout| {
                        conversion.axes().body().inverse().euler(layout.read([0.0; 3])).order
                    });
                    player =
                        player.with_angles(track, order).ok_or(ClipFault::NoEulerOrder(method))?;
                }
                if !track.is_euler_keys() {
                    // The player has the poses now, and a long log's numbers are a third of the peak.
                    let first = track.curve.key(player.keys().index(0)).to_vec();
                    track.curve = Curve::samples([Time::ZERO], first);
                }
                let coverage = player.coverage(clip, gaps);
                if sampling.velocity {
                    let curve = blanked(
                        angular_velocity(&player, method, times)?.into_flattened(),
                        times,
                        &coverage,
                    );
                    node.vectors.push(NamedVector {
                        name: Clip::ANGULAR_VELOCITY.to_owned(),
                        kind: VectorKind::BodyTurn,
                        curve,
                    });
                }
                blanked(spell(track, &player, method, conversion, times)?, times, &coverage)
            }
        };
        *track = RotationCurve { encoding, curve: Curve { playback, ..curve } };
    }
    carry_vectors(node, change);
    Ok(())
}

/// A curve with NaN at the times that are not covered.
fn blanked(mut numbers: Vec<f64>, times: &Arc<[Time]>, coverage: &Coverage) -> Curve {
    let width = numbers.len() / times.len().max(1);
    for (index, _) in
        times.iter().enumerate().filter(|(_, time)| coverage.unknown(**time).is_some())
    {
        numbers[index * width..][..width].fill(f64::NAN);
    }
    Curve::samples(Arc::clone(times), numbers)
}

/// A track's converted, continuous numbers at `times`.
pub(super) fn spell(
    source: &RotationCurve,
    player: &Player,
    method: Option<Method>,
    conversion: &Conversion,
    times: &[Time],
) -> Result<Vec<f64>, ClipError> {
    let encoding = conversion.to.encoding;
    if source.is_euler_keys()
        && method.is_none_or(|method| method == Method::Euler)
        && conversion.only_relabels()
    {
        let mixed = VectorPlayer::new(source.curve.clone())
            .map(|player| player.values(times))
            .unwrap_or_default();
        let mut track = RotationCurve::samples(times, source.encoding, mixed.into_flattened());
        respell(&mut track, conversion);
        return Ok(track.curve.numbers);
    }

    let mut continuity = Continuity::new(encoding);
    // Where the source has the same angles, start on its branch and its turn.
    let first = cast_slice(source.curve.numbers.get(..3).unwrap_or_default()).first().copied();
    if let Some((euler, layout)) =
        first.and_then(|first| conversion.relabelled(first)).zip(encoding.as_euler())
    {
        continuity.extend(&mut layout.write(euler.angles));
    }
    let sampler = method.map(|method| player.sampler(method)).transpose()?;
    let mut numbers = vec![0.0; times.len() * encoding.width()];
    for (times, numbers) in times.chunks(RUN).zip(numbers.chunks_mut(RUN * encoding.width())) {
        let poses = sampler.as_ref().map_or_else(
            || player.poses(times),
            |sampler| {
                let mut poses = vec![Rotation::identity(); times.len()];
                sampler.sample_into(times, &mut poses).ok();
                poses
            },
        );
        encoding.encode_all(&conversion.rotations(poses), numbers);
        continuity.extend(numbers);
    }
    Ok(numbers)
}

fn angular_velocity(
    player: &Player,
    method: Option<Method>,
    times: &[Time],
) -> Result<Vec<[f64; 3]>, ClipError> {
    let mut velocities = vec![[0.0; 3]; times.len()];
    if method.is_none() && player.playback() == Playback::Cubic {
        // A central difference over two microseconds is good to about 1e-10 radians per second.
        let keys = player.keys().times();
        let [before, after] = [-1000, 1000].map(|nanos| -> Vec<Time> {
            let near = |time: &Time| Time::from_nanos(time.nanos().saturating_add(nanos));
            times.iter().map(|time| near(time).clamp(keys[0], keys[keys.len() - 1])).collect()
        });
        let turns = player.poses(&before).into_iter().zip(player.poses(&after));
        for (at, (from, to)) in turns.enumerate().filter(|(at, _)| before[*at] < after[*at]) {
            let seconds = after[at].seconds_since(before[at]);
            velocities[at] = (from.inverse() * to)
                .to_rotvec(crate::AngleUnit::Radians)
                .map(|angle| angle / seconds);
        }
    } else {
        player
            .sampler(method.unwrap_or(player.method()))?
            .angular_velocity_into(times, &mut velocities)
            .ok();
    }
    Ok(velocities)
}
