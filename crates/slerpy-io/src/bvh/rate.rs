//! Frame rates, and the rounded frame times that stand for them.

use std::sync::Arc;

use slerpy::{Clip, Keying, Playback, Stamp, Time};

use crate::format_number;

/// The rates that animators use, in order of preference.
const USUAL: [f64; 10] = [30.0, 24.0, 25.0, 60.0, 50.0, 48.0, 90.0, 100.0, 120.0, 240.0];

/// How near to a frame, in frames, a key counts as being on it.
pub(super) const ON_FRAME: f64 = 0.01;

/// The rate that a frame time means: `.0083333` is 120 frames a second.
///
/// That is a whole or an NTSC rate whose frame time would be rounded or cut to this `text`, unless
/// so few digits are given that this could be chance.
pub(super) fn of_frame_time(seconds: f64, text: &[u8]) -> f64 {
    let mantissa = text.iter().take_while(|byte| !b"eE".contains(byte));
    let digits =
        mantissa.filter(|byte| byte.is_ascii_digit()).skip_while(|&&digit| digit == b'0').count();
    let last_place = 10_f64.powf(seconds.log10().floor() + 1.0 - digits as f64);
    // Many writers keep it in an f32.
    let noise = seconds * f64::from(f32::EPSILON);
    let is_meant = |whole: f64, rate: f64| {
        let enough = if USUAL.contains(&whole) { 3 } else { 5 };
        digits >= enough
            && (-last_place - noise..=0.5 * last_place + noise).contains(&(seconds - rate.recip()))
    };
    let (whole, ntsc) = (seconds.recip().round(), (1.001 / seconds).round());
    let is_exact = (whole * seconds - 1.0).abs() < 1e-15;
    if is_exact || is_meant(whole, whole) {
        whole
    } else if [24.0, 30.0, 48.0, 60.0, 120.0].contains(&ntsc) && is_meant(ntsc, ntsc / 1.001) {
        ntsc / 1.001
    } else {
        seconds.recip()
    }
}

/// The times of `count` frames, unless the last is out of range or two coincide.
pub(super) fn frame_times(count: usize, rate: f64) -> Option<Arc<[Time]>> {
    let nanos = |frame: usize| if frame == 0 { 0.0 } else { (frame as f64 * 1e9 / rate).round() };
    let is_usable = count < 2 || (rate > 0.0 && rate <= 1e9 && nanos(count - 1) < i64::MAX as f64);
    is_usable.then(|| (0..count).map(|frame| Time::from_nanos(nanos(frame) as i64)).collect())
}

/// The frame time to write for evenly spaced `times`: nine decimals, unless the last frame would
/// then be read back at another time.
pub(super) fn frame_time_text(times: &[Time]) -> String {
    let (span, steps) = match *times {
        [first, .., last] => (last.seconds_since(first), (times.len() - 1) as f64),
        _ => (1.0, USUAL[0]),
    };
    let text = |places: usize| {
        format!("{:.places$}", span / steps).trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    let reads_back = |text: &String| {
        text.parse().is_ok_and(|seconds| {
            (steps / of_frame_time(seconds, text.as_bytes()) - span).abs() <= 1e-9
        })
    };
    (9..18).map(text).find(reads_back).unwrap_or_else(|| format_number(span / steps))
}

/// The rate at which to sample a clip that has no frames of its own.
///
/// A steady log keeps its own. Keyed curves and uneven rows get the first usual rate on which every key falls.
pub(super) fn suited_to(clip: &Clip) -> f64 {
    let longest = clip.curves().map(|curve| &curve.times).max_by_key(|times| times.len());
    let Some(times) = longest.filter(|times| times.len() > 1) else { return USUAL[0] };
    let mut steps: Vec<f64> = times.windows(2).map(|pair| pair[1].seconds_since(pair[0])).collect();
    let middle = steps.len() / 2;
    let median = *steps.select_nth_unstable_by(middle, f64::total_cmp).1;
    // Stamps are often rounded to milliseconds, which the mean step undoes and the median does not.
    let ordinary: Vec<f64> =
        steps.into_iter().filter(|step| (0.5 * median..=1.5 * median).contains(step)).collect();
    let own = ordinary.len() as f64 / ordinary.iter().sum::<f64>();
    let own = if (own.round() - own).abs() < 5e-4 * own { own.round() } else { own };
    let own = Some(own).filter(|own| own.is_finite() && *own > 0.0).unwrap_or(USUAL[0]);
    // A long log may skip a sample now and then, but among a few rows each is a key.
    let is_steady =
        times.len() - 1 - ordinary.len() <= if times.len() < 100 { 0 } else { times.len() / 10 };
    if clip.keying == Keying::Rows
        && is_steady
        && clip.curves().all(|curve| curve.playback == Playback::Samples)
    {
        return own;
    }
    let [start, _] = clip.played_span().unwrap_or_default();
    let holds_every_key = |&rate: &f64| {
        let frame = |time: &Time| time.seconds_since(start) * rate;
        let is_on_frame = |time: &Time| (frame(time) - frame(time).round()).abs() < ON_FRAME;
        clip.curves().all(|curve| curve.times.iter().all(is_on_frame))
    };
    let dense = Some(own).filter(|&own| own > 20.0);
    dense.into_iter().chain(USUAL).find(holds_every_key).unwrap_or(own.clamp(60.0, 1000.0).round())
}
