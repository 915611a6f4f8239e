//! What is plotted for one track.

use std::sync::Arc;

use slerpy::{
    AngleUnit::Degrees, Axis, Continuity, Encoding, EulerOrder, Playback, Player, Rotation,
    RotationCurve, Stamp, Time,
};

use super::series::Series;
use crate::plot::Scale;
use crate::scenes::value::following;
use crate::{Colour, palette};

/// A track with fewer keys than this is sampled between them too, since its angles curve there.
const SPARSE: usize = 400;

/// Curves that share their axes.
#[derive(Clone, Debug)]
pub(super) struct Chart {
    pub title: &'static str,
    pub note: String,
    pub scale: Scale,
    pub lines: Vec<(&'static str, Colour, Series)>,
    reading: Reading,
}

/// What a chart's values are between keys. Its lines run straight there, even across a flip, so
/// they may pass through numbers that are not the pose at all.
#[derive(Clone, Copy, Debug)]
enum Reading {
    /// The numbers themselves are what is mixed or held.
    Plotted,
    /// The pose, spelled to follow on from the key before.
    Pose(Encoding),
    Margin(EulerOrder),
}

impl Chart {
    /// The value of each line at `time`, when the track is at `pose`.
    pub fn readings(&self, time: f64, pose: Rotation) -> Vec<f64> {
        let series = || self.lines.iter().map(|(.., series)| series);
        let (times, before): (Vec<_>, Vec<_>) =
            series().map(|series| series.key_before(time)).unzip();
        match self.reading {
            Reading::Plotted => series().map(|series| series.at(time)).collect(),
            Reading::Pose(_) if times[0] == time => before,
            Reading::Pose(encoding) => following(&before, pose, &encoding),
            Reading::Margin(order) => vec![pose.gimbal_margin(order).to_degrees()],
        }
    }
}

/// Its angles, and under them its own numbers or, if those are the angles, its gimbal margin.
pub(super) fn charts(
    track: &RotationCurve,
    player: &Player,
    order: EulerOrder,
    origin: Time,
) -> Vec<Chart> {
    let seconds = |times: &[Time]| -> Arc<[f64]> {
        times.iter().map(|time| time.seconds_since(origin)).collect()
    };
    let (key_times, numbers) = as_played(track, player);
    let (times, poses) = motion(player);
    let (key_times, times) = (seconds(&key_times), seconds(&times));

    let is_plotted = track.is_euler_keys() || track.curve.playback == Playback::Step;
    let own = |encoding| if is_plotted { Reading::Plotted } else { Reading::Pose(encoding) };

    if let Some(layout) = track.encoding.as_euler() {
        let in_degrees: Vec<f64> =
            numbers.iter().map(|&angle| layout.unit.convert(angle, Degrees)).collect();
        let mut margins = vec![0.0; poses.len()];
        slerpy::batch::gimbal_margin(&poses, layout.order, &mut margins);
        let margins = Series::new(times, margins.into_iter().map(f64::to_degrees).collect());
        return vec![
            Chart {
                title: "Angles",
                note: format!("as in the file: {}", layout.product()),
                scale: Scale::Degrees,
                lines: lines(&track.encoding, &key_times, &in_degrees),
                reading: own(track.encoding.with_unit(Degrees)),
            },
            Chart {
                title: "Gimbal margin",
                note: "zero is lock".to_owned(),
                scale: Scale::Degrees,
                lines: vec![("margin", palette::ACCENT, margins)],
                reading: Reading::Margin(layout.order),
            },
        ];
    }
    let encoding = Encoding::euler(order, Degrees);
    let mut angles = vec![0.0; 3 * poses.len()];
    encoding.encode_all(&poses, &mut angles);
    Continuity::new(encoding).extend(&mut angles);
    let mut charts = vec![Chart {
        title: "Angles",
        note: format!("worked out as {order}"),
        scale: Scale::Degrees,
        lines: lines(&encoding, &times, &angles),
        reading: Reading::Pose(encoding),
    }];
    let title = match track.encoding {
        Encoding::Quaternion(_) => "Quaternion",
        Encoding::Rotvec(_) => "Rotation vector",
        Encoding::AxisAngle(_) => "Axis and angle",
        _ => return charts,
    };
    charts.push(Chart {
        title,
        note: "as in the file".to_owned(),
        scale: Scale::Plain,
        lines: lines(&track.encoding, &key_times, &numbers),
        reading: own(track.encoding),
    });
    charts
}

/// The times and numbers of the keys that are played. A held key is listed again before the next.
fn as_played(track: &RotationCurve, player: &Player) -> (Vec<Time>, Vec<f64>) {
    let (mut times, mut numbers) = (Vec::new(), Vec::new());
    for (key, &time) in player.keys().times().iter().enumerate() {
        let held = key.checked_sub(1).filter(|_| track.curve.playback == Playback::Step);
        for key in held.into_iter().chain([key]) {
            times.push(time);
            numbers.extend_from_slice(track.curve.key(player.keys().index(key)));
        }
    }
    (times, numbers)
}

fn motion(player: &Player) -> (Vec<Time>, Vec<Rotation>) {
    let mut times = player.keys().times().to_vec();
    if times.len() >= SPARSE {
        return (times, player.key_poses().to_vec());
    }
    let (first, last) = (times[0], times[times.len() - 1]);
    times.extend((0..2 * SPARSE).map(|step| first.toward(last, step as f64 / (2 * SPARSE) as f64)));
    times.sort_unstable();
    let poses = player.poses(&times);
    (times, poses)
}

/// One line for each number of the encoding, in the colour of its axis.
fn lines(
    encoding: &Encoding,
    times: &Arc<[f64]>,
    numbers: &[f64],
) -> Vec<(&'static str, Colour, Series)> {
    let line = |(slot, &name): (usize, &&'static str)| {
        let axis = match encoding.as_euler() {
            Some(layout) => {
                let turn = layout.write([0.0, 1.0, 2.0])[slot].abs() as usize;
                Some(layout.order.axes()[turn]).filter(|_| turn < 2 || !layout.order.repeats_axis())
            }
            None => name.parse().ok().and_then(Axis::from_letter),
        };
        let values = numbers.iter().skip(slot).step_by(encoding.width()).copied().collect();
        (name, axis.map_or(palette::METAL, palette::axis), Series::new(Arc::clone(times), values))
    };
    encoding.names().iter().enumerate().map(line).collect()
}
