//! Writing BVH, over its source if it has one.

use slerpy::{Clip, Curve, Stamp, Time};

use super::fit::require_one_clip;
use super::motion::Motion;
use super::plan::Plan;
use super::rig::Rig;
use super::{Bvh, patch, rate};
use crate::{Document, Error, Output, Result, skeleton};

pub(crate) fn write(
    document: &Document,
    source: Option<&Bvh>,
    output: &mut Output,
) -> Result<Vec<String>> {
    let clip = require_one_clip(document)?;
    let times = frame_times(clip, source)?;
    let mut notes: Vec<String> = skeleton::note_on_vectors(clip).into_iter().collect();
    if let Some(start) = times.first().filter(|&&start| start != Time::ZERO) {
        notes.push(format!("BVH starts at time 0, which stands for {start} s"));
    }

    let rig;
    let (header, plans) = if let Some(bvh) = source {
        let plans = patch::plans(document, clip, bvh, times)?;
        (patch::header(bvh, &plans, times), plans)
    } else {
        rig = Rig::new(clip, times.len())?;
        notes.extend_from_slice(&rig.notes);
        let (mut header, plans) = rig.hierarchy()?;
        let (frames, frame_time) = (times.len(), rate::frame_time_text(times));
        header.extend(format!("MOTION\nFrames: {frames}\nFrame Time: {frame_time}").bytes());
        (header, plans)
    };
    let motion = Motion::new(&plans, source, times.len())?;
    require_finite(clip, &plans, times.len())?;
    output.write(&header)?;
    motion.write(output)?;
    Ok(notes)
}

/// The times of the frames, which must be evenly spaced.
fn frame_times<'a>(clip: &'a Clip, source: Option<&'a Bvh>) -> Result<&'a [Time]> {
    if clip.curves().next().is_none() {
        return Ok(source.map_or(&[Time::ZERO], |bvh| &bvh.read_times));
    }
    let times =
        clip.shared_times().ok_or_else(|| Error::new("BVH needs the same times on every curve"))?;
    let Some((&first, &last)) = times.first().zip(times.last()) else {
        return Err(Error::new("there are no frames to write"));
    };
    if last.seconds_since(first) >= 292.0 * 365.0 * 86_400.0 {
        return Err(Error::new("BVH starts at time 0, and this would last over 292 years"));
    }
    let step = last.ticks_since(first) / (times.len() - 1).max(1) as f64;
    let is_even = |(frame, time): (usize, &Time)| {
        (time.ticks_since(first) - frame as f64 * step).abs() <= 1e-3 * step + 1.0
    };
    if times.len() == 1 || (step >= 1.0 && times.iter().enumerate().all(is_even)) {
        return Ok(times);
    }
    let longest = times
        .windows(2)
        .max_by(|a, b| a[1].ticks_since(a[0]).total_cmp(&b[1].ticks_since(b[0])))
        .unwrap_or(&times[..2]);
    Err(Error::new(format!(
        "BVH needs evenly spaced frames, and these are not: the longest step is from {} s to {} s",
        longest[0], longest[1]
    ))
    .with_remedy("use `slerpy resample --rate HZ`, with --max-gap SECONDS to bridge dropouts"))
}

/// Refuses numbers that no reader could take.
fn require_finite(clip: &Clip, plans: &[Plan], frames: usize) -> Result<()> {
    let is_sound = |numbers: &[f64]| {
        [0, 3, 3 * frames].contains(&numbers.len())
            && numbers.iter().all(|number| number.is_finite())
    };
    if plans
        .iter()
        .all(|plan| is_sound(&plan.offset) && plan.values.iter().all(|numbers| is_sound(numbers)))
    {
        return Ok(());
    }
    let first_unknown = |curve: &Curve| {
        let at = curve.numbers.iter().position(|number| !number.is_finite())?;
        Some(curve.times[at / curve.width()])
    };
    let mut nodes = clip.nodes.iter();
    match nodes.find_map(|node| Some((&node.name, node.curves().find_map(first_unknown)?))) {
        Some((name, time)) => {
            let cause = format!("`{name}` has no pose at {time} s, and BVH cannot leave one out");
            Err(Error::new(cause).with_remedy("fill it in with `slerpy repair --fill-gaps`"))
        }
        None => Err(Error::new("an offset or a position is too large to write")),
    }
}
