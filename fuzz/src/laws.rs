//! What must hold of every job that succeeds.

use slerpy::{Clip, Player, RepairOptions, Repairs, RotationCurve};
use slerpy_io::{Document, Layout};

/// Radians. BVH's nine decimals are far within this, and glTF's 32-bit floats a few times.
const TOLERANCE: f64 = 1e-6;

/// Unless the axes or the times change, every key keeps its pose.
pub fn keeps_poses(source: &Document, result: &Document) {
    for (before, after) in source.clips.iter().zip(&result.clips) {
        for (node, track) in after.tracks().filter(|_| before.space == after.space) {
            let own = before.nodes[node].rotation.as_ref().expect("no track is made up");
            if own.curve.times == track.curve.times && own.curve.times.is_sorted_by(|a, b| a < b) {
                assert_same_poses(own, track);
            }
        }
    }
}

/// A second repair finds nothing to do.
pub fn needs_no_repair(source: &Document, repaired: &Document) {
    if source.clips.iter().flat_map(Clip::tracks).any(|(_, track)| is_huge(track)) {
        return;
    }
    let done = repaired.clone().repair(&RepairOptions::default()).expect("it was repaired before");
    assert!(done.iter().flatten().all(|done| *done == Repairs::default()), "{done:?}");
}

/// Whatever is written can be read, except a table that has no rotation, or a number that a change
/// of unit took to infinity, or the top of a source table, which its new rows may no longer fit.
pub fn may_be_refused(source: &Document, result: &Document) -> bool {
    let has_pose = |(_, track): (usize, &RotationCurve)| Player::new(track).is_some();
    let is_readable = |clip: &Clip| {
        let mut numbers = clip.curves().flat_map(|curve| &curve.numbers);
        clip.tracks().any(has_pose) && !numbers.any(|number| number.is_infinite())
    };
    result.layout().is_table()
        && (source.layout().is_table() || !result.clips.iter().all(is_readable))
}

/// What was written has the poses that it was given, wherever its tracks and keys can be paired.
pub fn reads_back(result: &Document, copy: &Document) {
    for (before, after) in result.clips.iter().zip(&copy.clips) {
        let (before, after) = (tracks_by_name(before), tracks_by_name(after));
        // A table does not name its only track.
        let can_pair = before.iter().map(|track| track.0).eq(after.iter().map(|track| track.0))
            || (before.len(), after.len()) == (1, 1);
        for ((_, before), (_, after)) in before.into_iter().zip(after).filter(|_| can_pair) {
            if before.curve.times.len() == after.curve.times.len() {
                assert_same_poses(before, after);
            }
        }
    }
}

/// In an animation's own format, each curve that was not changed is written back exactly.
pub fn keeps_the_rest(source: &Document, result: &Document, copy: &Document) {
    let [from, to] = [source, copy].map(Document::layout);
    if from.is_table() || to.is_table() || (from == Layout::Bvh) != (to == Layout::Bvh) {
        return;
    }
    assert_eq!(source.clips.len(), copy.clips.len());
    for ((source, result), copy) in source.clips.iter().zip(&result.clips).zip(&copy.clips) {
        assert_eq!(source.nodes.len(), copy.nodes.len());
        for ((source, result), copy) in source.nodes.iter().zip(&result.nodes).zip(&copy.nodes) {
            assert_eq!((&source.name, source.parent), (&copy.name, copy.parent));
            if result.rest == source.rest && (result == source || result.curves().next().is_none())
            {
                let [before, after] = [source, copy].map(|node| {
                    node.curves().map(|curve| (&curve.numbers, &curve.tangents)).collect::<Vec<_>>()
                });
                assert_eq!(before, after);
            }
        }
    }
}

fn tracks_by_name(clip: &Clip) -> Vec<(&str, &RotationCurve)> {
    let mut tracks: Vec<_> =
        clip.tracks().map(|(node, track)| (clip.nodes[node].name.as_str(), track)).collect();
    tracks.sort_by_key(|(name, _)| *name);
    tracks
}

/// Millions of turns leave an f64 too few digits for the part of a turn.
fn is_huge(track: &RotationCurve) -> bool {
    track.curve.numbers.iter().any(|number| number.abs() > 1e6)
}

fn assert_same_poses(before: &RotationCurve, after: &RotationCurve) {
    if is_huge(before) {
        return;
    }
    for key in 0..before.curve.times.len() {
        let (old, new) = (before.curve.key(key), after.curve.key(key));
        if let Ok(pose) = before.encoding.decode(old) {
            assert!(
                after.encoding.decode(new).is_ok_and(|found| found.angle_to(pose) < TOLERANCE),
                "key {key}: {old:?} as {} became {new:?} as {}",
                before.encoding,
                after.encoding
            );
        }
    }
}
