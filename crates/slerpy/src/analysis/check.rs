//! Looking through a clip for trouble.

use std::f64::consts::PI;

use bytemuck::cast_slice;

use super::gimbal::Motion;
use super::{Finding, FindingKind, OrderMargin, Remedy, spikes};
use crate::clip::better_triple;
use crate::{
    Clip, ClipError, Conversion, Encoding, EulerOrder, Gaps, Keying, Playback, Player,
    RotationCurve, Stamp, Target, Time,
};

/// What to check against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CheckOptions {
    /// The gimbal margin below which a pass is reported, in radians. The default is 5 degrees.
    pub margin: f64,
    /// The form whose Euler order is checked for lock. By default each track's own is, if it has one.
    pub target: Target,
    /// Which steps are gaps.
    pub gaps: Gaps,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { margin: 5_f64.to_radians(), target: Target::default(), gaps: Gaps::default() }
    }
}

/// What a check found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The findings, by track, then kind, then time.
    pub findings: Vec<Finding>,
    /// Every track that holds rotations.
    pub tracks: Vec<TrackSummary>,
}

/// Which Euler orders suit one track.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackSummary {
    /// The index of its node.
    pub node: usize,
    /// The order that was checked for lock.
    pub order: Option<EulerOrder>,
    /// The six intrinsic orders of three different axes, widest margin first.
    pub ranking: [OrderMargin; 6],
}

/// How far a key is from unit length or from orthonormal, if that is more than rounding to four
/// decimals leaves.
pub(super) fn unit_error(encoding: &Encoding, key: &[f64]) -> Option<f64> {
    let limit = if matches!(encoding, Encoding::Matrix(_)) { 1e-3 } else { 1e-4 };
    Some(encoding.unit_error(key)).filter(|&error| error > limit)
}

impl Clip {
    /// Finds gimbal lock, flips, jumps and unusable keys in every track.
    ///
    /// ```
    /// use slerpy::{AngleUnit::Degrees, Clip, Encoding, EulerOrder, FindingKind, RotationCurve, Time};
    ///
    /// // Both keys are far from lock, but the shortest path between them goes through it.
    /// let times = [Time::ZERO, "1".parse()?];
    /// let ypr = Encoding::euler(EulerOrder::YAW_PITCH_ROLL, Degrees);
    /// let track = RotationCurve::samples(times, ypr, vec![0.0, 60.0, 0.0, 180.0, 70.0, 180.0]);
    /// let found = &Clip::from_track("arm", track).check(&Default::default())?.findings[0];
    /// assert_eq!((found.kind, found.time.seconds()), (FindingKind::GimbalLock, 0.6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the target needs an unknown fact.
    pub fn check(&self, options: &CheckOptions) -> Result<Report, ClipError> {
        let mut report = Report::default();
        for (position, (node, track)) in self.tracks().enumerate() {
            let conversion = Conversion::for_file(self.convention(track), &options.target)?;
            let conversion = self.nodes[node].adapt(conversion);
            let mut inspector = Inspector { node, track, findings: Vec::new() };
            // Where all tracks share their times, a bad stamp is one fault and not one for each.
            if position == 0 || self.keying == Keying::PerCurve {
                inspector.findings = bad_stamps(node, &track.curve.times, "");
            }
            inspector.numbers();
            if let Some(player) = Player::new(track) {
                report.tracks.push(inspector.motion(self, &player, &conversion, options));
            }

            report.findings.append(&mut inspector.findings);
        }
        for (index, node) in
            self.nodes.iter().enumerate().filter(|_| self.keying == Keying::PerCurve)
        {
            let rotation = node.rotation.as_ref().map(|track| &track.curve.times);
            for (curve, whose) in
                [(&node.position, " in its position"), (&node.scale, " in its scale")]
            {
                let own_times = curve
                    .as_ref()
                    .map(|curve| &curve.times)
                    .filter(|&times| Some(times) != rotation);
                report.findings.extend(
                    own_times.into_iter().flat_map(|times| bad_stamps(index, times, whose)),
                );
            }
        }
        report.findings.sort_by_key(|finding| (finding.node, finding.kind));
        Ok(report)
    }
}

/// Adds a finding of one key to the run of its kind that ends just before it, or starts a run.
fn add_to_run(findings: &mut Vec<Finding>, finding: Finding, detail: impl Fn() -> String) {
    match findings
        .last_mut()
        .filter(|run| run.kind == finding.kind && run.key + run.count == finding.key)
    {
        Some(run) if finding.size > run.size => {
            (run.count, run.size, run.detail) = (run.count + 1, finding.size, detail())
        }
        Some(run) => run.count += 1,
        None => findings.push(Finding { detail: detail(), ..finding }),
    }
}

/// The runs of stamps that do not advance, in a curve of `node`. `whose` ends each description.
fn bad_stamps(node: usize, times: &[Time], whose: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    for key in (1..times.len()).filter(|&key| times[key] <= times[key - 1]) {
        let back = times[key - 1].seconds_since(times[key]);
        let what =
            if back == 0.0 { "the stamp repeats the one before" } else { "time runs backward" };
        let finding = Finding::at(FindingKind::Time, node, key, times[key], back, Remedy::FixTimes);
        add_to_run(&mut findings, finding, || format!("{what}{whose}"));
    }
    findings
}

struct Inspector<'a> {
    node: usize,
    track: &'a RotationCurve,
    findings: Vec<Finding>,
}

impl Inspector<'_> {
    fn finding(&self, kind: FindingKind, key: usize, size: f64, remedy: Remedy) -> Finding {
        Finding::at(kind, self.node, key, self.track.curve.times[key], size, remedy)
    }

    fn add(
        &mut self,
        kind: FindingKind,
        key: usize,
        size: f64,
        remedy: Remedy,
        detail: String,
    ) -> &mut Finding {
        self.findings.push(Finding { detail, ..self.finding(kind, key, size, remedy) });
        let last = self.findings.len() - 1;
        &mut self.findings[last]
    }

    /// What shows in the numbers of each key and of its neighbour.
    fn numbers(&mut self) {
        let RotationCurve { encoding, curve } = self.track;
        let poses = self.track.poses();
        for (key, numbers) in curve.numbers.chunks(encoding.width()).enumerate() {
            if poses[key].is_nan() {
                let detail = || match encoding.decode(numbers) {
                    Err(cause) if !numbers.iter().any(|number| number.is_nan()) => {
                        cause.to_string()
                    }
                    _ => "there is no value".to_owned(),
                };
                let finding = self.finding(FindingKind::Missing, key, 0.0, Remedy::FillGaps);
                add_to_run(&mut self.findings, finding, detail);
            } else if let Some(error) = unit_error(encoding, numbers) {
                let what = if encoding.width() == 4 {
                    "the quaternion is off unit length"
                } else {
                    "the matrix is off orthonormal"
                };
                let finding = self.finding(FindingKind::NotUnit, key, error, Remedy::Repair);
                add_to_run(&mut self.findings, finding, || format!("{what} by {error:.2e}"));
            }
        }
        if matches!(curve.playback, Playback::Step) || self.track.is_euler_keys() {
            return;
        }
        let valid = || (0..poses.len()).filter(|&key| !poses[key].is_nan());
        for (before, key) in valid().zip(valid().skip(1)) {
            match encoding {
                Encoding::Quaternion(_) if poses[before].quat().dot(poses[key].quat()) < 0.0 => {
                    let moved = poses[before].angle_to(poses[key]).to_degrees();
                    let detail =
                        format!("the quaternion changes sign while the pose moves {moved:.1}°");
                    self.add(FindingKind::SignFlip, key, 0.0, Remedy::Repair, detail);
                }
                Encoding::Euler(layout) => {
                    let triples: &[[f64; 3]] = cast_slice(&curve.numbers);
                    let (from, to) = (triples[before], triples[key]);
                    if better_triple(layout.read(from), layout.read(to), true).is_some() {
                        let step =
                            |slot: usize| (to[slot] - from[slot]).abs() * layout.unit.radians();
                        let slot = (0..3).max_by(|&a, &b| step(a).total_cmp(&step(b))).unwrap_or(0);
                        let (name, moved) = (
                            encoding.names()[slot],
                            poses[before].angle_to(poses[key]).to_degrees(),
                        );
                        let detail = format!(
                            "{name} steps {:.1}° while the pose moves {moved:.1}°",
                            step(slot).to_degrees()
                        );
                        self.add(FindingKind::EulerFlip, key, step(slot), Remedy::Repair, detail);
                    }
                }
                _ => {}
            }
        }
    }

    /// What shows when the track is played.
    fn motion(
        &mut self,
        clip: &Clip,
        player: &Player,
        conversion: &Conversion,
        options: &CheckOptions,
    ) -> TrackSummary {
        let (keys, coverage) = (player.keys(), player.coverage(clip, options.gaps));
        for &gap in &coverage.gaps {
            let seconds = keys.times()[gap + 1].seconds_since(keys.times()[gap]);
            let detail = format!("nothing is recorded for {seconds:.3} s");
            self.add(FindingKind::Gap, keys.index(gap + 1), seconds, Remedy::FillGaps, detail)
                .time = keys.times()[gap];
        }
        let angles = spikes::step_angles(player);
        if matches!(player.playback(), Playback::Samples) {
            let is_ambiguous =
                |&step: &usize| angles[step] >= PI - 1_f64.to_radians() && !coverage.is_gap(step);
            for step in (0..angles.len()).filter(is_ambiguous) {
                let detail = format!(
                    "keys are {:.2}° apart, so players may turn either way",
                    angles[step].to_degrees()
                );
                self.add(
                    FindingKind::HalfTurn,
                    keys.index(step + 1),
                    angles[step],
                    Remedy::AtSource,
                    detail,
                );
            }
        }
        for jump in spikes::jumps(player, &angles, clip.clock) {
            let remedy =
                if jump.strays.is_some() { Remedy::RemoveSpikes } else { Remedy::AtSource };
            let detail = format!("the pose jumps {:.1}° in one step", jump.angle.to_degrees());
            self.add(FindingKind::Spike, keys.index(jump.key + 1), jump.angle, remedy, detail);
        }

        let order = conversion.to.encoding.as_euler().map(|layout| layout.order);
        let motion = Motion::new(self.track, player, conversion, Some(&coverage), None);
        let ranking = motion.rank_orders(order);
        if let Some(order) = order {
            let own = self
                .track
                .is_euler_keys()
                .then(|| Motion::new(self.track, player, conversion, Some(&coverage), Some(order)));
            for pass in own.as_ref().unwrap_or(&motion).passes(order, options.margin) {
                let key = keys.index(
                    keys.times()
                        .partition_point(|&time| time < pass.closest)
                        .min(keys.times().len() - 1),
                );
                let is_better = ranking[0].order != order && ranking[0].order != order.reversed();
                let remedy =
                    if is_better { Remedy::Reorder(ranking[0].order) } else { Remedy::AtSource };
                let detail =
                    format!("{order} comes within {:.3}° of lock", pass.margin.to_degrees());
                let finding = self.add(
                    FindingKind::GimbalLock,
                    key,
                    options.margin - pass.margin,
                    remedy,
                    detail,
                );
                (finding.time, finding.pass) = (pass.closest, Some(pass));
            }
        }
        TrackSummary { node: self.node, order, ranking }
    }
}
