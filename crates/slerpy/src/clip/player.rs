//! Playing curves as their files mean them to be played.

use bytemuck::cast_slice;

use super::keys::Coverage;
use super::{Clip, ClipError, ClipFault, Curve, Gaps, Keys, Playback, RotationCurve};

use crate::{Cursor, EulerOrder, Location, Method, Outside, Rotation, Sampler, Time, Track};

/// A rotation curve, ready to be sampled. Outside its keys it holds the nearest.
#[derive(Clone, Debug)]
pub struct Player {
    keys: Keys,
    track: Track,
    playback: Playback,
    rows: usize,
    cubic: Option<RotationCurve>,
}

impl Player {
    /// Passes over keys that are no rotation or do not advance in time. `None` if that leaves none.
    #[must_use]
    pub fn new(source: &RotationCurve) -> Option<Self> {
        let (curve, poses) = (&source.curve, source.poses());
        let keys = Keys::new(&curve.times, |index| !poses[index].is_nan());
        let times = keys.times().clone();
        let track = match source.encoding.as_euler().filter(|_| source.is_euler_keys()) {
            Some(layout) => {
                Track::from_euler(times, listed_angles(source, &keys)?, layout.order, layout.unit)
            }
            None => Track::new(times, keys.keep(poses)),
        };
        let playback = match curve.playback {
            Playback::Keys if !source.is_euler_keys() => Playback::Samples,
            playback => playback,
        };
        let cubic = (playback == Playback::Cubic).then(|| source.clone());
        Some(Self { keys, track: track.ok()?, playback, rows: curve.times.len(), cubic })
    }

    /// As [`new`](Self::new) for a track of a clip, but time must not run backward.
    pub(crate) fn strict(
        clip: &Clip,
        node: usize,
        source: &RotationCurve,
    ) -> Result<Self, ClipError> {
        let player = Self::new(source)
            .ok_or_else(|| ClipFault::NoRotations(clip.nodes[node].name.clone()))?;
        match player.keys.backward {
            Some((key, from)) => Err(ClipError {
                fault: ClipFault::Backward { from, to: source.curve.times[key] },
                key: Some((node, key)),
            }),
            None => Ok(player),
        }
    }

    /// The same keys with angles for the Euler methods: the source's own, or else those in `order`.
    pub(crate) fn with_angles(
        self,
        source: &RotationCurve,
        order: Option<EulerOrder>,
    ) -> Option<Self> {
        let track = match source.encoding.as_euler() {
            Some(layout) => Track::from_euler(
                self.keys.times().clone(),
                listed_angles(source, &self.keys)?,
                layout.order,
                layout.unit,
            )
            .ok()?,
            None => self.track.with_euler_order(order?),
        };
        Some(Self { track, ..self })
    }

    /// The keys that are played.
    #[must_use]
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The poses at those keys.
    #[must_use]
    pub fn key_poses(&self) -> &[Rotation] {
        self.track.rotations()
    }

    pub(crate) fn playback(&self) -> Playback {
        self.playback
    }

    pub(crate) fn coverage(&self, clip: &Clip, gaps: Gaps) -> Coverage {
        Coverage::new(
            clip,
            &self.keys,
            gaps.longest_step(clip, &self.keys, self.rows, self.playback),
        )
    }

    /// The method that plays it, or for a cubic curve the one that joins its keys.
    pub(crate) fn method(&self) -> Method {
        match self.playback {
            Playback::Keys => Method::Euler,
            Playback::Step => Method::Step,
            Playback::Samples | Playback::Cubic => Method::Axis,
        }
    }

    pub(crate) fn sampler(&self, method: Method) -> Result<Sampler<'_>, ClipFault> {
        self.track.sampler(method, Outside::Clamp).map_err(|_| ClipFault::NoEulerOrder(method))
    }

    /// The poses at any times.
    #[must_use]
    pub fn poses(&self, times: &[Time]) -> Vec<Rotation> {
        let mut poses = vec![Rotation::identity(); times.len()];
        if let Ok(sampler) = self.sampler(self.method()) {
            // Clamping, and times that are whole numbers, leave it nothing to refuse.
            sampler.sample_into(times, &mut poses).ok();
        }
        self.follow_cubic(times, &mut poses);
        poses
    }

    /// The pose at one time, without allocating.
    #[must_use]
    pub fn pose(&self, time: Time) -> Rotation {
        let sampler = self.sampler(self.method()).ok();
        let mut pose = [sampler.and_then(|sampler| sampler.sample(time).ok()).unwrap_or_default()];
        self.follow_cubic(&[time], &mut pose);
        pose[0]
    }

    /// Replaces poses that slerp gave with those of the cubic curve, if it is one.
    fn follow_cubic(&self, times: &[Time], poses: &mut [Rotation]) {
        let Some(cubic) = &self.cubic else { return };
        let mut cursor = Cursor::new(self.keys.times());
        for (pose, &time) in poses.iter_mut().zip(times) {
            let Location { key, fraction } = cursor.locate(time);
            let numbers: [f64; 4] =
                cubic.curve.hermite(self.keys.ends(key), fraction.clamp(0.0, 1.0));
            // Between opposite quaternions the spline passes through zero, and slerp stands in.
            *pose = cubic.encoding.decode(&numbers).unwrap_or(*pose);
        }
    }
}

fn listed_angles(source: &RotationCurve, keys: &Keys) -> Option<Vec<[f64; 3]>> {
    let layout = source.encoding.as_euler()?;
    Some(
        keys.keep(
            cast_slice(&source.curve.numbers)
                .iter()
                .map(|&listed| layout.read(listed).angles)
                .collect(),
        ),
    )
}

/// The number at fraction `p` of the way. One that does not change stays exactly as it is.
#[must_use]
#[inline]
pub fn mix(from: f64, to: f64, p: f64) -> f64 {
    from + (to - from) * p
}

/// A curve of three numbers a key, ready to be sampled. Outside its keys it holds the nearest.
#[derive(Clone, Debug)]
pub struct VectorPlayer {
    curve: Curve,
    keys: Keys,
}

impl VectorPlayer {
    /// Passes over keys that have no value or do not advance in time. `None` if that leaves none.
    #[must_use]
    pub fn new(curve: Curve) -> Option<Self> {
        let values: &[[f64; 3]] = cast_slice(&curve.numbers);
        let keys =
            Keys::new(&curve.times, |index| values[index].iter().all(|number| number.is_finite()));
        (!keys.times().is_empty()).then_some(Self { curve, keys })
    }

    pub(crate) fn coverage(&self, clip: &Clip, gaps: Gaps) -> Coverage {
        let longest =
            gaps.longest_step(clip, &self.keys, self.curve.times.len(), self.curve.playback);
        Coverage::new(clip, &self.keys, longest)
    }

    /// The values at any times.
    #[must_use]
    pub fn values(&self, times: &[Time]) -> Vec<[f64; 3]> {
        self.values_as(self.curve.playback, times)
    }

    /// The value at one time, without allocating.
    #[must_use]
    pub fn value(&self, time: Time) -> [f64; 3] {
        self.value_at(self.curve.playback, Cursor::new(self.keys.times()).locate(time))
    }

    pub(crate) fn values_as(&self, playback: Playback, times: &[Time]) -> Vec<[f64; 3]> {
        let mut cursor = Cursor::new(self.keys.times());
        times.iter().map(|&time| self.value_at(playback, cursor.locate(time))).collect()
    }

    #[inline]
    fn value_at(&self, playback: Playback, Location { key, fraction }: Location) -> [f64; 3] {
        let values: &[[f64; 3]] = self.curve.numbers.as_chunks().0;
        let ([from, to], p) = (self.keys.ends(key), fraction.clamp(0.0, 1.0));
        let mixed = |at: usize| mix(values[from][at], values[to][at], p);
        match playback {
            _ if p == 1.0 => values[to],
            Playback::Step => values[from],
            Playback::Cubic => self.curve.hermite([from, to], p),
            Playback::Samples | Playback::Keys => [mixed(0), mixed(1), mixed(2)],
        }
    }
}
