//! Keys that are added and dropped when the output is played differently from the source.

use slerpy::{Clip, ClipFault, ConvertOptions, Curve, Keying, Playback, Player, Target, Time};

use crate::{
    assert_numbers, at, converted, form, keys, of_poses, played, spaced, to, track, track_mut,
    walk, yaw,
};

/// The largest angle in degrees between two clips as they are played, from dense samples.
fn departure(source: &Clip, result: &Clip) -> f64 {
    let [start, end] = source.span().unwrap();
    let times: Vec<Time> =
        (0..=20_011).map(|index| start.toward(end, f64::from(index) / 20_011.0)).collect();
    let [source, result] =
        [source, result].map(|clip| Player::new(track(clip)).unwrap().poses(&times));
    source.iter().zip(result).map(|(a, b)| a.angle_to(b).to_degrees()).fold(0.0, f64::max)
}

fn within(clip: &Clip, words: &str, degrees: f64) -> Clip {
    clip.clone()
        .convert(&ConvertOptions { tolerance: Some(degrees.to_radians()), ..to(words) })
        .unwrap()
        .clip
}

fn count(clip: &Clip) -> usize {
    track(clip).curve.times.len()
}

#[test]
fn authored_turns_survive_as_quaternions() {
    let long_way = converted(&keys("intrinsic-zyx", &[376.0, 0.0, 0.0, 132.0, 0.0, 0.0]), "xyzw");
    assert!(played(&long_way, 0.5).angle_to(yaw(254.0)) < 1e-8);
    for turns in [360.0, 720.0] {
        let result = converted(&keys("intrinsic-zyx", &[0.0, 0.0, 0.0, turns, 0.0, 0.0]), "xyzw");
        assert!((1..10).all(|tenth| {
            played(&result, f64::from(tenth) / 10.0).angle_to(yaw(turns * f64::from(tenth) / 10.0))
                < 1e-7
        }));
        assert!(count(&result) <= 10);
    }
}

#[test]
fn a_fast_spin_is_followed_to_a_fine_tolerance() {
    let spin = keys("intrinsic-zyx", &[0.0, 0.0, 0.0, 500_000.0, 0.0, 0.0]);
    let result = within(&spin, "xyzw", 0.001);
    // Each step may turn by about a third of a turn.
    assert!(count(&result) < 10_000 && departure(&spin, &result) < 0.001);
}

#[test]
fn authored_turns_are_only_relabelled_where_that_is_enough() {
    assert_numbers(
        &converted(&keys("unity", &[0.0, 0.0, 0.0, 10.0, 720.0, 30.0]), "unreal"),
        &[0.0, 0.0, 0.0, -10.0, 720.0, -30.0],
    );
    let inverting = ConvertOptions {
        target: Target { invert: true, ..form("xyzw").into() },
        ..ConvertOptions::default()
    };
    let inverted =
        keys("intrinsic-zyx", &[0.0, 0.0, 0.0, 720.0, 0.0, 0.0]).convert(&inverting).unwrap().clip;
    assert!(played(&inverted, 0.1).angle_to(yaw(-72.0)) < 1e-7);
}

#[test]
fn playback_stays_within_the_tolerance_in_both_directions() {
    for seed in 0..6 {
        let angles: Vec<f64> =
            (1..=18).map(|at| 300.0 * f64::from(at * (seed + 2)).sin()).collect();
        let (authored, sampled) = (
            keys("intrinsic-yxz", &angles),
            of_poses(spaced(8, 1.0), &walk(seed as usize, 8, 2.5)),
        );
        for tolerance in [5.0, 0.5, 0.01] {
            for (source, words) in [
                (&authored, "xyzw"),
                (&authored, "extrinsic-xyz"),
                (&sampled, "intrinsic-zyx"),
                (&sampled, "intrinsic-zxz"),
            ] {
                let worst = departure(source, &within(source, words, tolerance));
                assert!(
                    worst <= tolerance && worst > 0.2 * tolerance,
                    "{words}, seed {seed}: {worst} for {tolerance}"
                );
            }
        }
    }
}

#[test]
fn a_slerp_through_lock_can_be_followed_by_euler_keys() {
    let source = converted(&crate::log("ypr", &[0.0, 60.0, 0.0, 179.0, 70.0, 178.0]), "xyzw");
    assert!(departure(&source, &within(&source, "intrinsic-yxz", 0.01)) <= 0.01);
}

#[test]
fn keys_that_add_nothing_go_unless_a_position_needs_them() {
    let poses: Vec<_> = (0..=100).map(|step| yaw(f64::from(step.min(60)))).collect();
    let mut clip = of_poses(spaced(101, 0.01), &poses);
    assert_eq!(*track(&within(&clip, "", 0.01)).curve.times, [0.0, 0.6, 1.0].map(at));

    let bump = (0..101).flat_map(|step| [0.0, 0.0, f64::from(step == 30)]);
    clip.nodes[0].position = Some(Curve::samples(spaced(101, 0.01), bump.collect()));
    assert_eq!(
        *track(&within(&clip, "", 0.01)).curve.times,
        [0.0, 0.29, 0.3, 0.31, 0.6, 1.0].map(at)
    );
}

#[test]
fn curves_of_any_playback_fit_in_rows() {
    let as_rows = |clip: &Clip| {
        clip.clone()
            .convert(&ConvertOptions { keying: Some(Keying::Rows), ..ConvertOptions::default() })
            .unwrap()
            .clip
    };
    let mut clip = Clip {
        keying: Keying::PerCurve,
        ..of_poses(spaced(3, 1.0), &[yaw(0.0), yaw(90.0), yaw(100.0)])
    };
    track_mut(&mut clip).curve.playback = Playback::Step;
    let rows = as_rows(&clip);
    assert_eq!(
        (played(&rows, 0.999), played(&rows, 1.0), track(&rows).curve.playback),
        (yaw(0.0), yaw(90.0), Playback::Samples)
    );

    let curve = &mut track_mut(&mut clip).curve;
    (curve.playback, curve.tangents) = (Playback::Cubic, vec![0.3; 24]);
    assert!(departure(&clip, &as_rows(&clip)) <= 0.1);
}

#[test]
fn absurd_turns_are_refused_at_once() {
    for start in [0.0, 1e15] {
        let clip = keys("intrinsic-zyx", &[start, 0.0, 0.0, 1e15, 90.0, 0.0]);
        let fault = clip.convert(&to("xyzw")).unwrap_err().fault;
        assert!(matches!(fault, ClipFault::TooManyKeys { count, .. } if count > 1e13), "{fault}");
    }
}
