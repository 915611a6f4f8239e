//! Saying what was done, and what to do when it cannot be.

use slerpy::{Clip, ClipFault, Conversion, Encoding, ResampleReport, SpaceChange};

use crate::{Error, format_number};

/// The forms, slots, units and axis map of a conversion, a line each. `change` is how its
/// positions were carried, if it had any.
#[must_use]
pub fn describe_conversion(conversion: &Conversion, change: Option<&SpaceChange>) -> Vec<String> {
    let from = &conversion.from;
    if is_idle(conversion) {
        return vec![format!("form: {from} ({}), in the same axes", from.encoding)];
    }
    from_to_and_axes(conversion, change)
}

fn is_idle(conversion: &Conversion) -> bool {
    conversion.from == conversion.to && conversion.keeps_rotations()
}

fn from_to_and_axes(conversion: &Conversion, change: Option<&SpaceChange>) -> Vec<String> {
    let Conversion { from, to, invert, .. } = conversion;
    let mut axes = format!("axes: {}", conversion.axes());
    if let Some(scale) = change.map(SpaceChange::scale).filter(|&scale| scale != 1.0) {
        axes += &format!("; lengths times {}", format_number(scale));
    }
    let inverted = if *invert { ", inverted" } else { "" };
    vec![
        format!("from: {from} ({}){inverted}", from.encoding),
        format!("to:   {to} ({})", to.encoding),
        axes,
    ]
}

/// The same for every track of a converted clip. Lines that only some tracks share name them.
pub(crate) fn describe_tracks<'a>(
    clip: &Clip,
    conversion: impl Fn(usize) -> &'a (Conversion, SpaceChange),
) -> Vec<String> {
    let are_all_idle = clip.tracks().all(|(node, _)| is_idle(&conversion(node).0));
    let describe = if are_all_idle { describe_conversion } else { from_to_and_axes };
    let mut lines: Vec<(usize, String, Vec<&str>)> = Vec::new();
    for (node, _) in clip.tracks() {
        let (conversion, change) = conversion(node);
        for (place, line) in describe(conversion, Some(change)).into_iter().enumerate() {
            match lines.iter_mut().find(|(_, said, _)| *said == line) {
                Some((.., names)) => names.push(&clip.nodes[node].name),
                None => lines.push((place, line, vec![&clip.nodes[node].name])),
            }
        }
    }
    lines.sort_by_key(|(place, ..)| *place);
    let count = clip.tracks().count();
    let whose = |(_, line, names): (_, String, Vec<&str>)| {
        if names.len() == count { line } else { format!("{line}, for {}", listed(&names)) }
    };
    lines.into_iter().map(whose).collect()
}

/// `count` and a noun that agrees with it.
#[must_use]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of many names.
pub(crate) fn listed<S: AsRef<str>>(names: &[S]) -> String {
    let shown: Vec<&str> = names.iter().take(8).map(AsRef::as_ref).collect();
    shown.join(", ") + if names.len() > shown.len() { ", ..." } else { "" }
}

pub(crate) fn describe_resampling(report: &ResampleReport) -> impl Iterator<Item = String> {
    let lines = [
        (report.repeated, "repeated stamp", ": of rows with the same stamp, the last was used"),
        (report.missing, "row", " with no rotation passed over"),
        (report.outside, "time", " outside the log left out"),
        (
            report.in_gaps,
            "time",
            " inside a dropout left out; --max-gap SECONDS bridges longer gaps",
        ),
    ];
    lines
        .into_iter()
        .filter(|line| line.0 > 0)
        .map(|(count, noun, rest)| counted(count, noun) + rest)
}

pub(crate) fn explain(fault: &ClipFault) -> Error {
    let remedy = match fault {
        ClipFault::Backward { .. } => {
            "split the log there, or sort it with `slerpy repair --fix-times`"
        }
        ClipFault::NoTimes => {
            "give --input-rate HZ or --times FILE, or name the column with --time-column"
        }
        ClipFault::UnknownTimeUnit => "give --time-unit s, ms, us or ns",
        ClipFault::TooManyKeys { .. } | ClipFault::OutOfMemory { .. } => {
            "choose a lower rate or a wider tolerance"
        }
        ClipFault::NoEulerOrder(_) => {
            "name one with --to, as in --to intrinsic-zyx, and write CSV or BVH"
        }
        ClipFault::FixedFrames => "use `slerpy resample --rate HZ`",
        ClipFault::NoOverlap(..) => "check that both use the same clock and unit",
        ClipFault::RowCounts(..) => "give them times with --input-rate HZ or --times FILE",
        ClipFault::NoReferencePosition(_) => {
            "name its columns with --position-columns, or leave the others in the world with --vector NAME=keep"
        }
        ClipFault::NoCommonTrack => "choose one track of each with --track",
        _ => return Error::new(fault),
    };
    Error::new(fault).with_remedy(remedy)
}

/// Why the numbers of `rotation` are bad input, unless they are a rotation, or are missing: empty
/// or all zero.
pub(crate) fn explain_unusable(
    rotation: &str,
    encoding: Encoding,
    numbers: &[f64],
) -> Option<Error> {
    let is_missing =
        numbers.iter().any(|number| number.is_nan()) || numbers.iter().all(|&number| number == 0.0);
    let cause = encoding.decode(numbers).err().filter(|_| !is_missing)?;
    let error = Error::new(format!("{rotation} is unusable: {cause}"));
    Some(error.with_remedy("correct it, or empty its cells to mark it as missing"))
}
