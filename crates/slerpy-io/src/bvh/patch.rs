//! Bringing a source's header up to date. Text whose meaning has not changed is copied.

use std::ops::Range;

use slerpy::{Clip, Node, Time};

use super::channels::{self, Channel};
use super::hierarchy::Joint;
use super::plan::Plan;
use super::words::{SAME, write_decimal};
use super::{Bvh, rate};
use crate::describe::listed;
use crate::{Document, Error, Result, skeleton};

/// A plan for each joint of the source.
pub(super) fn plans<'a>(
    document: &Document,
    clip: &'a Clip,
    bvh: &Bvh,
    times: &[Time],
) -> Result<Vec<Plan<'a>>> {
    let joints = || clip.nodes.iter().zip(&bvh.header.joints);
    if clip.nodes.len() != bvh.header.joints.len() {
        return Err(Error::new("the clip no longer has the file's joints"));
    }
    let is_unchosen =
        |node: &Node, channels: &[Channel]| !channels.is_empty() && node.curves().next().is_none();
    let unchosen: Vec<&str> = joints()
        .filter(|(node, joint)| is_unchosen(node, &joint.channels))
        .map(|(node, _)| node.name.as_str())
        .collect();
    let has_changed = (*times != *bvh.read_times)
        .then_some("frames")
        .or(skeleton::has_changed_space(document, &bvh.space).then_some("space"));
    if let Some(what) = has_changed.filter(|_| !unchosen.is_empty() && !bvh.rows.is_empty()) {
        let cause = format!(
            "all joints of a BVH have the same {what}, so these cannot stay as they are: {}",
            listed(&unchosen)
        );
        return Err(Error::new(cause).with_remedy("leave out --track, or write CSV or glTF"));
    }
    let plan = |(node, joint): (&'a Node, &Joint)| {
        if is_unchosen(node, &joint.channels) {
            return Ok(Plan::untouched(node.rest.translation, &joint.channels));
        }
        Plan::new(node, node.rest.translation, &joint.channels)
    };
    joints().map(plan).collect()
}

/// The source's text as far as the frame time, with whatever has changed replaced.
pub(super) fn header(bvh: &Bvh, plans: &[Plan], times: &[Time]) -> Vec<u8> {
    let mut edits: Vec<(Range<usize>, Vec<u8>)> = Vec::new();
    for (joint, plan) in bvh.header.joints.iter().zip(plans) {
        for ((old, place), new) in joint.offset.iter().zip(plan.offset) {
            if (new - old).abs() >= SAME {
                let mut text = Vec::new();
                write_decimal(new, &mut text);
                edits.push((place.clone(), text));
            }
        }
        if joint.channels != plan.channels {
            let lead = if joint.channels_text.is_empty() { bvh.line_end() } else { b"" };
            edits.push((
                joint.channels_text.clone(),
                [lead, channels::statement(&plan.channels).as_bytes()].concat(),
            ));
        }
    }
    let (declared, place) = &bvh.header.frames;
    if *declared != times.len() as f64 {
        edits.push((place.clone(), times.len().to_string().into()));
    }
    let frame_time = &bvh.header.frame_time.1;
    if times.len() > 1 && *times != *bvh.times {
        edits.push((frame_time.clone(), rate::frame_time_text(times).into()));
    }
    edits.sort_by_key(|(place, _)| place.start);
    let (mut out, mut copied) = (Vec::new(), 0);
    for (place, text) in edits {
        out.extend_from_slice(&bvh.text[copied..place.start]);
        out.extend(text);
        copied = place.end;
    }
    out.extend_from_slice(&bvh.text[copied..frame_time.end]);
    out
}
