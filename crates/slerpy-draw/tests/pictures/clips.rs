//! A file's motion and curves.

use slerpy::{
    AngleUnit::Degrees, Clip, Encoding, EulerOrder, FindingKind, Form, Playback, RepairOptions,
    RotationCurve, Time,
};
use slerpy_draw::{ClipScene, Drawing, Handle, Opening, Scene, Shape};

use crate::support::{PAGE, assert_close, figure, log, words};

fn points(drawing: &Drawing) -> usize {
    let count = |shape: &Shape| match shape {
        Shape::Polygon { points, .. } | Shape::Line { points, .. } => points.len(),
        _ => 1,
    };
    drawing.shapes.iter().map(count).sum()
}

#[test]
fn it_opens_at_the_first_fault_and_shows_the_repair() {
    let clip = log("body", [(0.0, 0.0), (1.0, 20.0), (2.0, 400.0), (3.0, 420.0)]);
    let mut scene = ClipScene::new("turn.csv", clip).unwrap();
    assert_eq!(scene.findings()[0].kind, FindingKind::SignFlip);
    assert_eq!(scene.now(), Time::from_nanos(2_000_000_000));
    assert!(scene.draw(PAGE).handles.iter().any(|(handle, _)| *handle == Handle::Finding(0)));
    let w = 20f64.to_radians().cos();
    assert_close(&figure(&scene, "Quaternion w"), &[-w], 1e-12);

    scene.show_repair(Some(&RepairOptions::default())).unwrap();
    assert_close(&figure(&scene, "Quaternion w"), &[w], 1e-12);
    let drawing = scene.draw(PAGE);
    assert!(words(&drawing).iter().any(|text| text.ends_with("After repair: nothing to report.")));
}

/// A log with a key each second.
fn track(encoding: Encoding, playback: Playback, numbers: &[f64]) -> ClipScene {
    let seconds = 0..(numbers.len() / encoding.width()) as i64;
    let times: Vec<Time> = seconds.map(|second| Time::from_nanos(second * 1_000_000_000)).collect();
    let mut track = RotationCurve::samples(times, encoding, numbers.to_vec());
    track.curve.playback = playback;
    ClipScene::new("log.csv", Clip::from_track("body", track)).unwrap()
}

#[test]
fn between_keys_the_numbers_are_those_of_the_pose() {
    let mut flipped = ClipScene::new("log.csv", log("body", [(0.0, 0.0), (1.0, 480.0)])).unwrap();
    flipped.seek(0.5);
    assert_close(&figure(&flipped, "Quaternion z"), &[0.5], 1e-12);
    assert_close(&figure(&flipped, "Quaternion w"), &[0.75f64.sqrt()], 1e-12);

    let zyx = Encoding::euler(EulerOrder::IntrinsicZyx, Degrees);
    for (playback, yaw) in
        [(Playback::Samples, 175.0), (Playback::Keys, 85.0), (Playback::Step, 170.0)]
    {
        let mut wrapped = track(zyx, playback, &[170.0, 0.0, 0.0, -170.0, 0.0, 0.0]);
        wrapped.seek(0.25);
        assert_close(&figure(&wrapped, "Angles z"), &[yaw], 1e-9);
    }
}

#[test]
fn angles_are_worked_out_in_an_order_that_does_not_lock() {
    // A car that drives round a bend about y, as in a camera's axes.
    let turns = [[0.0, 0.0, 0.0], [0.0, 60.0, 0.0], [0.0, 120.0, 0.0]];
    let mut scene = track(Encoding::Rotvec(Degrees), Playback::Samples, turns.as_flattened());
    scene.seek(1.0);
    let drawing = scene.draw(PAGE);
    let note = words(&drawing).into_iter().find(|text| text.starts_with("worked out")).unwrap();
    assert!(!note.ends_with("zyx") && !note.ends_with("xyz"), "{note}");
    assert_close(&figure(&scene, "Angles y"), &[120.0], 1e-9);
}

#[test]
fn a_file_opens_at_the_clip_that_has_a_fault() {
    let clean = |name| log(name, [(0.0, 0.0), (1.0, 10.0)]);
    let clips =
        [Clip::default(), clean("arm"), log("leg", [(0.0, 0.0), (1.0, 370.0)]), clean("leg")];
    assert_eq!(Opening::default().clip(&clips), 2);
    assert_eq!(Opening::default().clip(&clips[..2]), 1);
    assert_eq!(Opening { tracks: ["arm".to_owned()].into(), eye: None }.clip(&clips), 1);
}

#[test]
fn names_that_might_be_drawn_as_boxes_are_numbered() {
    let mut clip = log("左腕", [(0.0, 0.0), (1.0, 10.0)]);
    for name in ["右腕", "Épaule"] {
        clip.nodes.push(clip.nodes[0].clone());
        clip.nodes.last_mut().unwrap().name = name.to_owned();
    }
    let scene = ClipScene::new("log.csv", clip).unwrap();
    assert_eq!([0, 1, 2].map(|node| scene.track_title(node)), ["1. 左腕", "2. 右腕", "Épaule"]);
}

#[test]
fn a_long_log_draws_no_more_than_a_short_one_and_keeps_its_peak() {
    let drawn = |rows: u32| {
        let degrees = |row: u32| if row == rows / 3 { 80.0 } else { f64::from(row % 7) };
        // Every other key has its sign flipped, so there are as many findings as rows.
        let key = |row| (f64::from(row) / f64::from(rows), degrees(row) + f64::from(row % 2 * 360));
        ClipScene::new("log.csv", log("body", (0..rows).map(key))).unwrap().draw(PAGE)
    };
    let (short, long) = (drawn(2_000), drawn(100_000));
    assert!(points(&long) < 2 * points(&short), "{} and {}", points(&long), points(&short));
    assert!(words(&long).iter().any(|&tick| tick == "75°" || tick == "60°"), "{:?}", words(&long));
}

#[test]
fn the_timeline_zooms_about_the_pointer_and_stays_within_the_clip() {
    let mut scene = ClipScene::new("log.csv", log("body", [(10.0, 0.0), (20.0, 90.0)])).unwrap();
    let seconds_at = |scene: &mut ClipScene, across: f64| {
        scene.point_at(across);
        scene.now().nanos() as f64 / 1e9
    };
    scene.zoom(5.0, Some(0.25));
    assert_close(&[0.0, 0.25, 1.0].map(|at| seconds_at(&mut scene, at)), &[12.0, 12.5, 14.0], 1e-9);
    scene.pan(100.0);
    assert_close(&[0.0, 1.0].map(|at| seconds_at(&mut scene, at)), &[18.0, 20.0], 1e-9);
}

#[test]
fn a_stated_up_axis_is_kept_when_forward_is_left_open() {
    for (space, note) in
        [(None, "+Z"), (Some("up=+x"), "+X"), (Some("up=-z"), "−Z"), (Some("opencv"), "−Y")]
    {
        let space = space.map_or_else(Form::default, |space| space.parse().unwrap());
        let clip = Clip { space, ..log("body", [(0.0, 0.0), (1.0, 10.0)]) };
        let drawing = ClipScene::new("log.csv", clip).unwrap().draw(PAGE);
        assert!(words(&drawing).contains(&format!("seen with {note} up").as_str()), "{note}");
    }
}

#[test]
fn advice_does_not_crowd_out_a_fault() {
    // The pose jumps at one key, and changes sign at the next.
    let degrees = |key| {
        if key < 1000 {
            0.0
        } else if key == 1000 {
            40.0
        } else {
            400.0
        }
    };
    let keys = (0..2000).map(|key| (0.01 * f64::from(key), degrees(key)));
    let mut scene = ClipScene::new("log.csv", log("body", keys)).unwrap();
    let kinds: Vec<_> = scene.findings().iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, [FindingKind::Spike, FindingKind::SignFlip]);
    scene.choose_finding(0);
    assert!(scene.draw(PAGE).handles.iter().any(|(handle, _)| *handle == Handle::Finding(1)));
}

#[test]
fn odd_clips_are_drawn_or_refused() {
    assert!(ClipScene::new("empty.csv", Clip::default()).is_err());
    for keys in [
        vec![(0.0, 10.0)],
        vec![(1.0, 0.0), (1.0, 10.0)],
        vec![(2.0, 0.0), (1.0, 10.0), (0.0, 20.0)],
        vec![(0.0, f64::NAN), (1.0, f64::NAN)],
        vec![(-9e9, 0.0), (9e9, 10.0)],
    ] {
        let scene = ClipScene::new("odd.csv", log("body", keys.clone())).unwrap();
        for progress in [0.0, 0.5, 1.0] {
            assert!(words(&scene.draw_moment(PAGE, progress)).contains(&"body"), "{keys:?}");
        }
    }
}
