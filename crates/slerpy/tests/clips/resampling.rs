//! Clips at other times, and relative to one another.

use slerpy::{
    Clip, ClipFault, ConvertOptions, Curve, Gaps, Method, ResampleOptions, Resampled, Target, Time,
};

use crate::{assert_numbers, at, form, keys, log, of_poses, played, spaced, to, track, yaw};

fn resampled(clip: &Clip, seconds: &[f64], options: ResampleOptions) -> Resampled {
    clip.clone().resample(seconds.iter().copied().map(at).collect(), &options).unwrap()
}

#[test]
fn a_rate_does_not_drift_from_a_stamp_with_nineteen_digits() {
    let start = 1_403_715_524_907_143_168;
    let clip = of_poses(
        [start, start + 3_000_000_000_000].map(Time::from_nanos).into(),
        &[yaw(0.0), yaw(90.0)],
    );
    let times = clip.times_at_rate(30.0).unwrap();
    assert_eq!(
        (times.len(), times[1].nanos() - start, times[90_000].nanos() - start),
        (90_001, 33_333_333, 3_000_000_000_000)
    );
    assert!(matches!(clip.times_at_rate(1e9).unwrap_err().fault, ClipFault::TooManyKeys { .. }));
}

#[test]
fn times_outside_and_in_dropouts_are_counted_and_the_last_of_equal_stamps_wins() {
    let mut times: Vec<Time> =
        (0..120).map(|row| at(f64::from(row) * 0.01 + if row >= 60 { 2.0 } else { 0.0 })).collect();
    times[11] = times[10];
    let clip = of_poses(times.into(), &(0..120).map(|row| yaw(f64::from(row))).collect::<Vec<_>>());
    let asked = [-1.0, 0.1, 0.59, 0.6, 2.0, 2.6, 9.0];
    let Resampled { converted, report } = resampled(&clip, &asked, ResampleOptions::default());
    assert_eq!((report.outside, report.in_gaps, report.repeated), (2, 2, 1));
    assert_eq!(
        converted.clip,
        of_poses([0.1, 0.59, 2.6].map(at).into(), &[yaw(11.0), yaw(59.0), yaw(60.0)])
    );
    let bridged = resampled(
        &clip,
        &asked,
        ResampleOptions {
            convert: ConvertOptions { gaps: Gaps::Over(3.0), ..to("") },
            ..ResampleOptions::default()
        },
    );
    assert_eq!(bridged.report.in_gaps, 0);
}

#[test]
fn backward_time_names_its_key() {
    let error = of_poses([0.0, 2.0, 1.0].map(at).into(), &[yaw(0.0); 3])
        .resample(vec![at(0.5)], &ResampleOptions::default())
        .unwrap_err();
    assert_eq!(
        (error.key, error.fault),
        (Some((0, 2)), ClipFault::Backward { from: at(2.0), to: at(1.0) })
    );
}

#[test]
fn samples_go_the_short_way_and_keys_as_typed() {
    let (angles, halfway) = ([350.0, 0.0, 0.0, 10.0, 0.0, 0.0], [0.0, 0.5, 1.0]);
    let result = |clip: &Clip, method| {
        resampled(clip, &halfway, ResampleOptions { method, ..ResampleOptions::default() })
            .converted
            .clip
    };
    assert_numbers(
        &result(&log("intrinsic-zyx", &angles), None),
        &[350.0, 0.0, 0.0, 360.0, 0.0, 0.0, 370.0, 0.0, 0.0],
    );
    assert_numbers(
        &result(&keys("intrinsic-zyx", &angles), None),
        &[350.0, 0.0, 0.0, 180.0, 0.0, 0.0, 10.0, 0.0, 0.0],
    );
    assert!(
        played(&result(&log("intrinsic-zyx", &angles), Some(Method::Euler)), 0.5)
            .angle_to(yaw(180.0))
            < 1e-15
    );
    assert_numbers(
        &result(&log("intrinsic-zyx", &angles), Some(Method::Step)),
        &[350.0, 0.0, 0.0, 350.0, 0.0, 0.0, 370.0, 0.0, 0.0],
    );
}

#[test]
fn world_to_camera_poses_are_inverted_before_they_are_interpolated() {
    // A camera that stands at (0, 1, 0) and turns.
    let mut clip = of_poses(spaced(2, 1.0), &[yaw(90.0), yaw(0.0)]);
    clip.nodes[0].position =
        Some(Curve::samples(spaced(2, 1.0), vec![1.0, 0.0, 0.0, 0.0, -1.0, 0.0]));
    let mut options = ResampleOptions::default();
    options.convert.target = Target { invert: true, ..Target::default() };
    let result = resampled(&clip, &[0.0, 0.5], options).converted.clip;
    let positions = &result.nodes[0].position.as_ref().unwrap().numbers;
    assert!(
        positions.iter().zip([0.0, 1.0, 0.0, 0.0, 1.0, 0.0]).all(|(a, b)| (a - b).abs() < 1e-15),
        "{positions:?}"
    );
    assert!(played(&result, 0.5).angle_to(yaw(-45.0)) < 1e-15);
}

#[test]
fn angular_velocity_is_about_the_objects_own_axes_in_the_new_space() {
    let clip = Clip { space: form("ros"), ..of_poses(spaced(2, 2.0), &[yaw(0.0), yaw(90.0)]) };
    let result = resampled(
        &clip,
        &[1.0],
        ResampleOptions {
            angular_velocity: true,
            convert: to("unity:quat"),
            ..ResampleOptions::default()
        },
    );
    // A turn to the left is positive about ROS's z, and negative about Unity's y.
    let velocity = &result.converted.clip.nodes[0].vectors[0].curve.numbers;
    assert!(
        velocity.iter().zip([0.0, -45_f64.to_radians(), 0.0]).all(|(a, b)| (a - b).abs() < 1e-15),
        "{velocity:?}"
    );
}

#[test]
fn relative_poses_are_aligned_in_time() {
    let mut thigh = of_poses([0.0, 2.0].map(at).into(), &[yaw(0.0), yaw(180.0 - 1e-9)]);
    thigh.nodes[0].position =
        Some(Curve::samples(track(&thigh).curve.times.clone(), vec![0.0, 0.0, 0.0, 2.0, 0.0, 0.0]));
    let mut shin = of_poses([1.0, 3.0].map(at).into(), &[yaw(120.0), yaw(0.0)]);
    shin.nodes[0].position =
        Some(Curve::samples(track(&shin).curve.times.clone(), vec![1.0, 5.0, 0.0, 0.0, 0.0, 0.0]));
    let knee = shin.relative_to(&thigh, 0, None, Gaps::default()).unwrap();
    assert!(
        played(&knee, 1.0).angle_to(yaw(30.0)) < 1e-10 && track(&knee).curve.key(1)[0].is_nan()
    );
    assert!(
        knee.nodes[0]
            .position
            .as_ref()
            .unwrap()
            .key(0)
            .iter()
            .zip([5.0, 0.0, 0.0])
            .all(|(a, b)| (a - b).abs() < 1e-10)
    );
}
