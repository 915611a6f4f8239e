//! What BVH demands of a clip.

use slerpy::{
    AngleUnit, Clip, ClipError, ClipFault, Convention, ConvertOptions, Encoding, FormError, Keying,
    Stamp, Time,
};

use super::channels::CLASSIC_ORDER;
use super::rate;
use crate::describe::{explain, listed};
use crate::format::Fit;
use crate::skeleton::frames_a_second;
use crate::{Document, Error, Result};

/// The most numbers that a rate of our own choosing may make out of a few keys.
const MOST_UNASKED: f64 = 1e7;

fn has_three_axes(encoding: &Encoding) -> bool {
    encoding.as_euler().is_some_and(|layout| !layout.order.repeats_axis())
}

/// Whether BVH can hold the encoding that `options` asks for. A program alone gives only its space.
pub(crate) fn holds(options: &ConvertOptions) -> bool {
    let form = options.target.form;
    // A form that cannot be resolved yet, such as `ypr`, is left to the conversion to explain.
    let is_angles = !form.names_encoding()
        || form.resolve().map_or(true, |named| has_three_axes(&named.encoding));
    is_angles && form.unit().is_none_or(|unit| unit == AngleUnit::Degrees)
}

pub(crate) fn fit(document: &Document, clip: &Clip, mut options: ConvertOptions) -> Result<Fit> {
    require_one_clip(document)?;
    if !holds(&options) {
        return Err(Error::new(
            "BVH holds only Euler angles about three different axes, in degrees",
        )
        .with_remedy("name such an order, as in --to intrinsic-zxy, or write CSV"));
    }
    if options.tolerance.is_some() {
        return Err(explain(&ClipFault::FixedFrames));
    }
    let mut form = options.target.form;
    if let (Err(error @ FormError::Ambiguous { .. }), None) = (form.resolve(), clip.space.program())
    {
        return Err(Error::new(error).with_remedy(
            "BVH is intrinsic, so --to intrinsic-xyz writes Xrotation Yrotation Zrotation",
        ));
    }
    if !form.names_encoding()
        && !form.program().is_some_and(|program| has_three_axes(&program.native))
    {
        if form.program().is_some() {
            form = Convention { program: None, ..form.with_encoding(Encoding::XYZW) }.space_form();
        }
        let is_own = |encoding: &Encoding| {
            if clip.keying == Keying::Frames {
                encoding.as_euler().is_some()
            } else {
                has_three_axes(encoding)
            }
        };
        if !clip.tracks().all(|(_, track)| is_own(&track.encoding)) {
            form = form.with_order(CLASSIC_ORDER);
        }
    }
    (options.target.form, options.keying) =
        (form.with_unit(AngleUnit::Degrees), Some(Keying::Frames));
    let rate = if clip.keying == Keying::Frames { Ok(None) } else { own_rate(clip).map(Some) };
    Ok(Fit { rate, times: frames, ..Fit::new(options) })
}

pub(super) fn require_one_clip(document: &Document) -> Result<&Clip> {
    match &document.clips[..] {
        [clip] => Ok(clip),
        clips => {
            let names: Vec<&str> = clips.iter().map(|clip| clip.name.as_str()).collect();
            let cause =
                format!("BVH holds one clip, and there are {}: {}", names.len(), listed(&names));
            Err(Error::new(cause).with_remedy("choose one with --clip"))
        }
    }
}

/// Keyed curves hold their last pose, so they get a frame at or after it, or it would be lost.
fn frames(clip: &Clip, rate: f64) -> std::result::Result<Vec<Time>, ClipError> {
    let [first, mut last] = clip.played_span().unwrap_or_default();
    if clip.keying == Keying::PerCurve {
        let count = (last.seconds_since(first) * rate - rate::ON_FRAME).ceil().max(0.0);
        last = Time::from_seconds(first.seconds() + count / rate).unwrap_or(last);
    }
    clip.times_over(Some([first, last]), rate)
}

fn own_rate(clip: &Clip) -> Result<f64> {
    let (rate, [first, last]) = (rate::suited_to(clip), clip.played_span().unwrap_or_default());
    let frames = last.seconds_since(first) * rate;
    let given: usize = clip.curves().map(|curve| curve.numbers.len()).sum();
    if frames * 6.0 * clip.nodes.len() as f64 > MOST_UNASKED.max(100.0 * given as f64) {
        let cause =
            format!("at {}, its few keys would become {frames:.0} frames", frames_a_second(rate));
        return Err(Error::new(cause).with_remedy("choose a rate with `slerpy resample --rate HZ`"));
    }
    Ok(rate)
}
