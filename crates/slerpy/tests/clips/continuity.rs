//! Curves that do not jump, in every form.

use slerpy::{
    AngleUnit, Continuity, Encoding, EulerOrder, FindingKind, Player, RepairOptions, Repairs,
};

use crate::{assert_numbers, converted, found, keys, log, of_poses, spaced, track, walk, yaw};

#[test]
fn a_path_through_lock_comes_back_as_it_was() {
    for angles in [
        [0.0, 80.0, 0.0, 0.0, 90.0, 0.0, 0.0, 100.0, 0.0],
        [10.0, -80.0, 20.0, 10.0, -90.0, 20.0, 10.0, -100.0, 20.0],
    ] {
        for order in ["extrinsic-xyz", "intrinsic-xyz", "intrinsic-zyx", "intrinsic-yxz"] {
            assert_numbers(&converted(&converted(&log(order, &angles), "xyzw"), order), &angles);
        }
    }
    let through_zero = [30.0, 10.0, 40.0, 30.0, 0.0, 40.0, 30.0, -10.0, 40.0];
    assert_numbers(
        &converted(&converted(&log("intrinsic-zxz", &through_zero), "wxyz"), "intrinsic-zxz"),
        &through_zero,
    );
}

#[test]
fn a_log_is_unwrapped_and_keys_are_not() {
    let angles = [179.0, 0.0, 0.0, -179.123, 0.0, 0.0];
    assert_eq!(
        track(&converted(&log("intrinsic-zyx", &angles), "")).curve.numbers,
        [179.0, 0.0, 0.0, 180.877, 0.0, 0.0]
    );
    assert_numbers(&converted(&keys("intrinsic-zyx", &angles), ""), &angles);
}

#[test]
fn steady_spinning_is_steady_in_every_form() {
    let poses: Vec<_> = (0..60)
        .map(|step| yaw(f64::from(step) * 20.0))
        .enumerate()
        .map(|(at, pose)| if at % 3 == 0 { -pose } else { pose })
        .collect();
    let clip = of_poses(spaced(60, 1.0), &poses);
    for (words, largest) in [
        ("wxyz", 0.18),
        ("rotvec:deg", 20.01),
        ("axis-angle", 20.01),
        ("intrinsic-zyx", 20.01),
        ("intrinsic-xzy", 20.01),
    ] {
        let result = converted(&clip, words);
        let (numbers, width) = (&track(&result).curve.numbers, track(&result).encoding.width());
        // The first key has no axis of its own.
        assert!(
            numbers[width..]
                .iter()
                .zip(&numbers[2 * width..])
                .all(|(a, b)| (a - b).abs() <= largest),
            "{words}: {numbers:?}"
        );
        assert!(
            Player::new(track(&result))
                .unwrap()
                .key_poses()
                .iter()
                .zip(&poses)
                .all(|(a, b)| a.angle_to(*b) < 1e-14),
            "{words}"
        );
    }
}

#[test]
fn in_every_order_repair_removes_each_flip_moves_no_pose_and_is_then_done() {
    for (seed, order) in EulerOrder::ALL.into_iter().enumerate() {
        let (poses, encoding) = (walk(seed, 1500, 0.5), Encoding::euler(order, AngleUnit::Degrees));
        let mut wrapped = vec![0.0; 3 * poses.len()];
        encoding.encode_all(&poses, &mut wrapped);
        let mut clip = log(&order.to_string(), &wrapped);
        assert!(!found(&clip, FindingKind::EulerFlip).is_empty(), "{order}");

        clip.repair(&RepairOptions::default()).unwrap();
        assert_eq!(found(&clip, FindingKind::EulerFlip), [], "{order}");
        // Angles of several turns are rounded more coarsely than those within one.
        assert!(
            Player::new(track(&clip))
                .unwrap()
                .key_poses()
                .iter()
                .zip(&poses)
                .all(|(a, b)| a.angle_to(*b) < 3e-14),
            "{order}"
        );
        let once = clip.clone();
        assert_eq!(
            (clip.repair(&RepairOptions::default()).unwrap(), clip),
            (vec![Repairs::default()], once)
        );
        assert_eq!(
            found(
                &converted(&of_poses(spaced(1500, 1.0), &poses), &order.to_string()),
                FindingKind::EulerFlip
            ),
            [],
            "{order}"
        );
    }
}

#[test]
fn continuous_curves_that_pass_close_to_lock_are_left_alone() {
    let angles =
        [0.0, 85.0, 0.0, 5.0, 89.0, 4.0, 90.0, 89.9, 88.0, 175.0, 89.0, 176.0, 180.0, 85.0, 180.0];
    let mut clip = log("intrinsic-zyx", &angles);
    assert_eq!(clip.repair(&RepairOptions::default()).unwrap(), [Repairs::default()]);
    assert_eq!(track(&clip).curve.numbers, angles);
}

#[test]
fn pieces_join_as_the_whole_does() {
    let encoding = Encoding::euler(EulerOrder::IntrinsicZyx, AngleUnit::Radians);
    let mut whole = vec![0.0; 3 * 500];
    encoding.encode_all(&walk(3, 500, 0.6), &mut whole);
    let (mut pieces, mut continuity) = (whole.clone(), Continuity::new(encoding));
    Continuity::new(encoding).extend(&mut whole);
    pieces.chunks_mut(21).for_each(|piece| continuity.extend(piece));
    assert_eq!(pieces, whole);
}

#[test]
fn a_huge_angle_does_not_swallow_the_keys_after_it() {
    let source = log("intrinsic-zyx", &[3.4e38, 0.0, 0.0, 10.0, 20.0, 30.0]);
    let kept = converted(&source, "");
    assert_eq!(track(&kept).curve.key(1), [10.0, 20.0, 30.0]);
    let sampled = source.clone().resample(vec![crate::at(1.0)], &Default::default()).unwrap();
    assert_numbers(&sampled.converted.clip, &[10.0, 20.0, 30.0]);
}
