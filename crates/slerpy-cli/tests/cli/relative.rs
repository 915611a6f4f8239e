//! Poses as seen from another object, and tables whose rows are of several.

use crate::support::{Scratch, assert_close, yaw};

const LEG: &str = "t,thigh_qx,thigh_qy,thigh_qz,thigh_qw,shin_qx,shin_qy,shin_qz,shin_qw";

#[test]
fn joint_angles_come_from_another_track_or_file() {
    let rows = format!("0.0,{},{}\n1.0,{},{}\n", yaw(10.0), yaw(40.0), yaw(20.0), yaw(80.0));
    let scratch = Scratch::with("leg.csv", format!("{LEG}\n{rows}"));
    let run = scratch.ok("convert leg.csv --relative-to thigh --to intrinsic-zyx");
    assert_close(
        &run.numbers().concat(),
        &[0.0, 10.0, 0.0, 0.0, 30.0, 0.0, 0.0, 1.0, 20.0, 0.0, 0.0, 60.0, 0.0, 0.0],
        1e-13,
    );

    scratch.write("hip.csv", format!("t,qx,qy,qz,qw\n-1.0,{}\n3.0,{}\n", yaw(0.0), yaw(40.0)));
    let run = scratch.ok("resample leg.csv --rate 2 --track shin --relative-to hip.csv --to intrinsic-zyx --angular-velocity");
    assert_close(&run.numbers()[1], &[0.5, 45.0, 0.0, 0.0, 0.0, 0.0, 30_f64.to_radians()], 1e-13);
}

#[test]
fn a_joint_angle_changes_space_with_the_body_and_not_the_world() {
    let scratch = Scratch::with("leg.csv", format!("{LEG}\n0.5,{},{}\n", yaw(10.0), yaw(40.0)));
    // A heading of 10° east of north is 80° north of east, and 30° to the right is -30° to the left.
    let expected = [0.5, 0.0, 0.0, 80.0, 0.0, 0.0, -30.0];
    let at_once = scratch.ok("convert leg.csv --from px4 --relative-to thigh --to ros:deg");
    assert_close(&at_once.numbers()[0], &expected, 1e-13);
    scratch.ok("convert leg.csv --from px4 --relative-to thigh -o knee.csv");
    assert_close(&scratch.ok("convert knee.csv --to ros:deg").numbers()[0], &expected, 1e-13);
    let alone =
        scratch.ok("convert leg.csv --from px4 --track shin --relative-to thigh --to ros:deg");
    assert_close(&alone.numbers()[0], &[0.5, 0.0, 0.0, -30.0], 1e-13);
}

#[test]
fn markers_are_seen_from_where_the_reference_is() {
    let header = "t,x [mm],y [mm],z [mm],qx,qy,qz,qw,marker_x [mm],marker_y [mm],marker_z [mm]";
    let scratch = Scratch::with(
        "tool.csv",
        format!("{header}\n0.5,1000,5,0,{0},1000,7,0\n9.5,0,0,0,{0},0,0,0\n", yaw(90.0)),
    );
    scratch.write(
        "base.csv",
        format!("t,x [m],y [m],z [m],qx,qy,qz,qw\n0.0,1,0,0,{0}\n1.0,1,0,0,{0}\n", yaw(90.0)),
    );
    let run = scratch.ok("convert tool.csv --time-unit s --relative-to base.csv");
    assert_close(
        &run.numbers()[0],
        &[0.5, 5.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 7.0, 0.0, 0.0],
        1e-14,
    );
    assert!(run.stderr.contains("1 pose left empty"), "{run:?}");
}

#[test]
fn files_timed_by_a_counter_are_paired_by_their_counts() {
    // The counter wraps round while both are recording, or between their starts.
    for start in [100, 65_520, 65_534] {
        let log = |from: u32, bend: f64| {
            let row =
                |at: u32| format!("{},{}\n", (start + at) % 65_536, yaw(f64::from(at) + bend));
            format!(
                "// Update Rate: 60.0Hz\nPacketCounter,qx,qy,qz,qw\n{}",
                (from..40).map(row).collect::<String>()
            )
        };
        let scratch = Scratch::with("thigh.csv", log(0, 0.0));
        scratch.write("shin.csv", log(7, 30.0));
        for (own, other, bend) in [("shin", "thigh", 30.0), ("thigh", "shin", -30.0)] {
            let run = scratch
                .ok(&format!("convert {own}.csv --relative-to {other}.csv --to intrinsic-zyx"));
            let bends: Vec<f64> = run.numbers().iter().map(|row| row[2]).collect();
            assert_close(&bends, &[bend; 33], 1e-13);
        }
        let largest =
            scratch.ok("diff shin.csv thigh.csv --json").json()["largest"].as_f64().unwrap();
        assert_close(&[largest], &[30.0], 1e-13);
    }
}

#[test]
fn the_rows_of_several_objects_are_never_blended() {
    for (column, offset) in [("sensor", 0.0), ("transform.child_frame_id", 0.5), ("who", 0.0)] {
        let row = |at: u32| {
            let (time, turn) = (f64::from(at), 10.0 * f64::from(at));
            format!(
                "{time:.1},thigh,{}\n{:.1},shin,{}\n",
                yaw(turn),
                time + offset,
                yaw(turn + 10.0 * offset + 30.0)
            )
        };
        let text = format!("t,{column},qx,qy,qz,qw\n{}", (0..5).map(row).collect::<String>());
        let scratch = Scratch::with("leg.csv", &text);
        scratch.refuses("resample leg.csv --rate 2", &["line 3", "several objects", "--track"]);
        scratch.refuses("check leg.csv --track shinn", &["did you mean `shin`"]);
        assert_eq!(scratch.ok("convert leg.csv --to intrinsic-zyx").cells().len(), 11);
        let yaw_at =
            |arguments: &str| -> f64 { scratch.ok(arguments).cells()[2][2].parse().unwrap() };
        let thigh = yaw_at("resample leg.csv --rate 2 --track thigh --to intrinsic-zyx");
        let knee = yaw_at("convert leg.csv --track shin --relative-to thigh --to intrinsic-zyx");
        assert_close(&[thigh, knee], &[5.0, 30.0], 1e-13);
        assert_eq!(scratch.ok("repair leg.csv --track shin -o -").stdout, text);
        scratch.ok("resample leg.csv --rate 2 --track '*'");
        scratch.write("leg.csv", text.replacen("shin", "Shin", 1));
        assert_eq!(scratch.ok("convert leg.csv --track shin").cells().len(), 6);
    }
}

#[test]
fn objects_are_told_apart_by_their_poses_or_stamps_whatever_the_column() {
    let log = |labels: [&str; 2], offset: f64, apart: f64| {
        let row = |at: usize| {
            let (time, side) = ((at / 2) as f64 + offset * (at % 2) as f64, (at % 2) as f64);
            format!("{time:.1},{},{}\n", labels[at % 2], yaw(time + apart * side))
        };
        Scratch::with(
            "log.csv",
            format!("t,c,qx,qy,qz,qw\n{}", (0..20).map(row).collect::<String>()),
        )
    };
    log(["0", "1"], 0.0, 0.0).refuses("check log.csv", &["several objects"]);
    log(["L", "R"], 0.1, 40.0).refuses("check log.csv", &["several objects"]);
    // A label that only alternates along one smooth motion is no object.
    log(["odd", "even"], 0.5, 0.0).ok("check log.csv");
    // Nor is a noisy count among coarse stamps.
    let rows: String = (0..30)
        .map(|at| format!("{}.0,{},{}\n", at / 3, at * at % 7, yaw(f64::from(at))))
        .collect();
    Scratch::with("log.csv", format!("t,rssi,qx,qy,qz,qw\n{rows}")).ok("resample log.csv --rate 2");
}

#[test]
fn a_repair_of_one_track_loses_no_other() {
    let rows =
        ["1.0,a", "1.0,b", "0.0,a", "0.0,b"].map(|row| format!("{row},{}\n", yaw(0.0))).concat();
    let scratch = Scratch::with("long.csv", format!("t,sensor,qx,qy,qz,qw\n{rows}"));
    scratch.refuses("repair long.csv --track a --fix-times -o out.csv", &["would be lost"]);
    let rows = [1.0, 0.0].map(|time| format!("{time:.1},{},{}\n", yaw(time), yaw(30.0)));
    scratch.write("leg.csv", format!("{LEG}\n{}", rows.concat()));
    let sorted = scratch.ok("repair leg.csv --track shin --fix-times -o -").stdout;
    assert_eq!(sorted, format!("{LEG}\n{}{}", rows[1], rows[0]));
}

#[test]
fn positions_are_relative_too_or_the_job_stops() {
    let pose = |name: &str| {
        ["x", "y", "z", "qx", "qy", "qz", "qw"].map(|part| format!("{name}_{part}")).join(",")
    };
    let row = format!("0.5,1,0,0,{0},1,5,0,{0}\n", yaw(90.0));
    let scratch = Scratch::with("in.csv", format!("t,{},{}\n{row}", pose("head"), pose("hand")));
    assert_close(
        &scratch.ok("convert in.csv --relative-to head").numbers()[0][8..11],
        &[5.0, 0.0, 0.0],
        1e-14,
    );

    scratch.write(
        "in.csv",
        format!("t,eye_x,eye_y,eye_z,head_qx,head_qy,head_qz,head_qw,{}\n{row}", pose("hand")),
    );
    scratch.refuses("convert in.csv --relative-to head", &["eye_x"]);
    scratch.refuses("convert in.csv --invert", &["eye_x"]);
    scratch.refuses("convert in.csv --relative-to head --vector keep", &["`head` has no position"]);
    let run = scratch.ok("convert in.csv --relative-to head --position-columns eye_x,eye_y,eye_z");
    assert_close(&run.numbers()[0][8..11], &[5.0, 0.0, 0.0], 1e-14);
}

#[test]
fn one_objects_rows_do_not_follow_on_from_anothers() {
    let header = "#timestamp,p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z [],sensor";
    let poses = [("a", "1,0,0,0"), ("b", "0.5,0,0,0.866"), ("c", "0.5,0,0,-0.866")];
    let rows: String = (0..9)
        .map(|at| format!("{},1,2,3,{},{}\n", at / 3, poses[at % 3].1, poses[at % 3].0))
        .collect();
    let scratch = Scratch::with("log.csv", format!("{header}\n{rows}"));
    assert_eq!(scratch.ok("convert log.csv --to intrinsic-zyx").cells()[7][4], "0.0");
    let chosen = scratch.ok("convert log.csv --from ros --to unity:wxyz --track a");
    assert_eq!(chosen.cells().iter().map(|row| row[8]).collect::<Vec<_>>(), ["a"; 3]);
}
