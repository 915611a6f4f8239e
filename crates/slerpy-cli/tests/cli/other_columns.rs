//! The columns beside a table's poses.

use crate::support::{Scratch, assert_close, yaw};

#[test]
fn a_change_of_space_turns_vectors_and_asks_about_the_rest() {
    let header = "t,px,py,pz,qx,qy,qz,qw,vel_x [m/s],vel_y [m/s],vel_z [m/s],gyro_x,gyro_y,gyro_z,acc_x (g),acc_y (g),acc_z (g)";
    let scratch =
        Scratch::with("in.csv", format!("{header}\n0.5,1,2,3,0,0,0,1,1,2,3,1,2,3,1,2,3\n"));
    let run = scratch.ok("convert in.csv --from ros --to unreal");
    assert_eq!(
        run.numbers()[0],
        [
            0.5, 100.0, -200.0, 300.0, 0.0, 0.0, 0.0, 100.0, -200.0, 300.0, -1.0, 2.0, -3.0, 1.0,
            -2.0, 3.0
        ]
    );
    assert!(run.stdout.contains("vel_x [cm/s]"));
    assert_eq!(
        scratch.ok("convert in.csv --from px4 --to ros").numbers()[0][7..],
        [2.0, 1.0, -3.0, 1.0, -2.0, -3.0, 1.0, -2.0, -3.0]
    );

    scratch.write("in.csv", "qx,qy,qz,qw,wind_x,wind_y,wind_z\n0,0,0,1,1,2,3\n");
    scratch.ok("convert in.csv --from ros --to ypr");
    scratch.refuses("convert in.csv --from ros --to unity -o out.csv", &["wind_x", "--vector"]);
    assert_eq!(
        scratch.ok("convert in.csv --from ros --to unity --vector wind=world").numbers()[0][3..],
        [-2.0, 3.0, 1.0]
    );
    assert_eq!(
        scratch.ok("convert in.csv --from ros --to unity --vector 'wind*=keep'").numbers()[0][3..],
        [1.0, 2.0, 3.0]
    );
}

#[test]
fn numbered_vectors_follow_the_axes() {
    let header = "timestamp,position[0],position[1],position[2],q[0],q[1],q[2],q[3],velocity[0],velocity[1],velocity[2],gyro_rad[0],gyro_rad[1],gyro_rad[2],p,q,r,position_variance[0],position_variance[1],position_variance[2]";
    let scratch =
        Scratch::with("px4.csv", format!("{header}\n1000,1,2,3,1,0,0,0,4,5,6,7,8,9,1,2,3,4,5,6\n"));
    scratch.refuses("convert px4.csv --to ros:quat", &["position_variance[0]", "--vector"]);
    let run = scratch.ok("convert px4.csv --to ros:quat --vector '*variance=world-scale'");
    // North, east, down becomes east, north, up; forward, right, down becomes forward, left, up.
    let row = &run.numbers()[0];
    assert_eq!(row[1..4], [2.0, 1.0, -3.0]);
    assert_eq!(row[8..], [5.0, 4.0, -6.0, 7.0, -8.0, -9.0, 1.0, -2.0, -3.0, 5.0, 4.0, 6.0]);
    scratch.refuses("convert px4.csv --to ros --vector velocty=body", &["did you mean `velocity`"]);
}

fn numbered(stem: &str, count: usize) -> String {
    (0..count).map(|at| format!("{stem}{at}")).collect::<Vec<_>>().join(",")
}

#[test]
fn a_covariance_stays_that_of_its_vectors() {
    // The covariance of one sample is its outer product, before and after any change of space.
    let outer = |vector: &[f64]| -> Vec<f64> {
        vector.iter().flat_map(|a| vector.iter().map(move |b| a * b)).collect()
    };
    let cells = |numbers: &[f64]| {
        numbers.iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(",")
    };
    let sample = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    for (names, stem) in [
        ("pos_x,pos_y,pos_z,world_rate_x,world_rate_y,world_rate_z", "pose.covariance"),
        (
            "twist.linear.x,twist.linear.y,twist.linear.z,twist.angular.x,twist.angular.y,twist.angular.z",
            "twist.covariance",
        ),
    ] {
        let header = format!(
            "t,{names},{},{},qx,qy,qz,qw",
            numbered(stem, 36),
            numbered("orientation_covariance", 9)
        );
        let row =
            format!("{},{},-1,0,0,0,0,0,0,0,0,0,0,0,1", cells(&sample), cells(&outer(&sample)));
        let scratch = Scratch::with("in.csv", format!("{header}\n0.0,{row}\n1.0,{row}\n"));
        for command in ["convert in.csv --to px4", "resample in.csv --rate 2 --to unreal"] {
            let row = &scratch.ok(&format!("{command} --from ros")).numbers()[1];
            assert_ne!(row[1..7], sample);
            assert_eq!((&row[7..43], row[43]), (&outer(&row[1..7])[..], -1.0), "{stem}: {command}");
        }
    }
}

#[test]
fn the_stamps_of_another_clock_keep_every_digit() {
    let header = "%time,header.stamp,qx,qy,qz,qw,fix_type";
    let rows = "1700000000100000001,1700000000000000000,0,0,0,1,1.0\n1700000001100000005,1700000001000000000,0,0,0,1,4.0\n";
    let run = Scratch::with("bag.csv", format!("{header}\n{rows}")).ok("resample bag.csv --rate 2");
    assert_eq!([run.cells()[2][0], run.cells()[2][6]], ["1700000000600000003", "1.0"]);
}

#[test]
fn nothing_is_left_in_the_old_axes_unasked() {
    let covariance = numbered("cov", 9);
    for (names, cells, is_safe) in [
        ("pos_0,pos_1,pos_2", "1,2,3", false),
        ("x,y", "1,2", false),
        ("wind[0],wind[1],wind[2]", "1,2,3", false),
        ("roll,pitch,yaw,ch1,ch2,ch3", "0,0,0,1,2,3", true),
        (&covariance, "1,0,0,0,2,0,0,0,3", false),
    ] {
        let scratch = Scratch::with("in.csv", format!("qx,qy,qz,qw,{names}\n0,0,0,1,{cells}\n"));
        let command = "convert in.csv --from ros --to unity:quat";
        assert_eq!(scratch.run(command).status == 0, is_safe, "{names}: {cells}");
        let kept = scratch.ok(&format!("{command} --vector keep"));
        assert!(kept.stdout.trim_end().ends_with(&cells[cells.len() - 3..]), "{kept:?}");
    }
}

#[test]
fn a_vector_with_a_unit_of_its_own_keeps_it() {
    let header = "x [mm],y [mm],z [mm],qx,qy,qz,qw,acc_x [m/s^2],acc_y [m/s^2],acc_z [m/s^2]";
    let scratch = Scratch::with("in.csv", format!("{header}\n10,20,30,0,0,0,1,1,2,9.5\n"));
    let run = scratch.ok("convert in.csv --from ros --to unreal");
    assert_eq!(run.numbers(), [[1.0, -2.0, 3.0, 0.0, 0.0, 0.0, 1.0, -2.0, 9.5]]);
    assert!(run.stdout.starts_with("x [cm]") && run.stdout.contains("acc_x [m/s^2]"), "{run:?}");

    let header = "x [mm],y [mm],z [mm],qx,qy,qz,qw,goal_x [m],goal_y [m],goal_z [m]";
    scratch.write("in.csv", format!("{header}\n10,20,30,0,0,0,1,1,2,3\n"));
    scratch.refuses("convert in.csv --from ros --to unreal", &["goal_x"]);
    let run = scratch.ok("convert in.csv --from ros --to unreal --vector goal=world");
    assert!(
        run.numbers()[0][6..] == [1.0, -2.0, 3.0] && run.stdout.contains("goal_x [m]"),
        "{run:?}"
    );
}

#[test]
fn real_columns_are_mixed_and_others_are_held() {
    let scratch = Scratch::with(
        "log.csv",
        format!(
            "t,qx,qy,qz,qw,heat,mode,note\n0.0,{},10,1,\"a, b\"\n1.0,{},20.5,2,c\n",
            yaw(0.0),
            yaw(90.0)
        ),
    );
    let run = scratch.ok("resample log.csv --rate 2 --to intrinsic-zyx");
    let middle = run.stdout.lines().nth(2).unwrap();
    assert!(
        middle.starts_with("0.5,4")
            && middle.ends_with(",15.25,1,\"a, b\"")
            && run.stdout.ends_with(",20.5,2,c\n"),
        "{run:?}"
    );
}

#[test]
fn angles_are_mixed_the_short_way_and_flags_are_held() {
    let row = |at: usize| {
        let (heading, course) = if at < 5 { (359.5, 3.1) } else { (1.5, -3.1) };
        format!("{at}.0,{},{heading},{course},{}.0,{at}.0\n", yaw(0.0), usize::from(at >= 5))
    };
    let rows: String = (0..10).map(row).collect();
    let scratch =
        Scratch::with("log.csv", format!("t,qx,qy,qz,qw,heading,course [rad],valid,load\n{rows}"));
    let run = scratch.ok("resample log.csv --rate 4");
    let toward_pi = 0.5 * (std::f64::consts::PI - 3.1);
    assert_close(&run.numbers()[17][5..], &[360.0, 3.1 + toward_pi, 0.0, 4.25], 1e-13);
    assert_close(&run.numbers()[19][5..], &[1.0, -3.1 - toward_pi, 0.0, 4.75], 1e-13);
    assert!(run.stderr.contains("not mixed: valid\n"), "{run:?}");
}

#[test]
fn angles_of_unknown_order_are_mixed_except_across_a_flip() {
    let angles = ["10.0,80.0,178.0", "20.0,89.0,-178.0", "-160.0,88.0,2.0"];
    let rows: String =
        angles.iter().zip(0..).map(|(angles, at)| format!("{at}.0,0,0,0,1,{angles}\n")).collect();
    let scratch = Scratch::with("log.csv", format!("t,qx,qy,qz,qw,roll,pitch,yaw\n{rows}"));
    let rows = scratch.ok("resample log.csv --rate 4").numbers();
    assert_eq!(rows[1][5..], [12.5, 82.25, 179.0]);
    assert_eq!((&rows[5][5..], &rows[7][5..]), (&rows[4][5..], &rows[8][5..]));
}

#[test]
fn other_columns_follow_their_rows_when_sorted_or_held() {
    let rows = [(0, "1.5"), (2, "3.5"), (1, "70.25"), (3, "4.5")];
    let rows = rows.map(|(time, load)| format!("{time}.0,0,0,0,1,{load}\n")).concat();
    let scratch = Scratch::with("log.csv", format!("time,qx,qy,qz,qw,load\n{rows}"));
    let loads = |arguments: &str| -> Vec<f64> {
        scratch.ok(arguments).numbers().iter().map(|row| row[5]).collect()
    };
    scratch.ok("repair log.csv --fix-times -o sorted.csv");
    assert_eq!(loads("convert sorted.csv --to xyzw"), [1.5, 70.25, 3.5, 4.5]);
    assert_eq!(
        loads("resample sorted.csv --rate 2 --method step"),
        [1.5, 1.5, 70.25, 70.25, 3.5, 3.5, 4.5]
    );
}

#[test]
fn unnamed_columns_may_be_vectors() {
    let scratch = Scratch::with("in.csv", "0.5,1,2,3,1,0,0,0,4,5,6\n");
    let command = "convert in.csv --from ros:wxyz --columns 5,6,7,8 --to unity:quat";
    scratch.refuses(command, &["column 1 to column 4", "--position-columns"]);
    let run = scratch.ok(&format!("{command} --position-columns 2,3,4 --vector 'column 9=world'"));
    assert_eq!(run.numbers(), [[0.5, -2.0, 3.0, 1.0, 0.0, 0.0, 0.0, 1.0, -5.0, 6.0, 4.0]]);
}

#[test]
fn the_last_word_for_a_frame_decides() {
    let triple = |frame: &str| {
        ["x", "y", "z"].map(|axis| format!("device_linear_velocity_{axis}_{frame}")).join(",")
    };
    let text =
        format!("{},{},qx,qy,qz,qw\n1,2,3,1,2,3,0,0,0,1\n", triple("device"), triple("odometry"));
    let run = Scratch::with("in.csv", text).ok("convert in.csv --from ros --to px4");
    assert_eq!(run.numbers()[0][..6], [1.0, -2.0, -3.0, 2.0, 1.0, -3.0]);
}

#[test]
fn a_vector_goes_with_the_track_that_was_chosen() {
    let text = "t,gyro_x,gyro_y,gyro_z,roll,pitch,yaw,qx,qy,qz,qw\n0.0,1,2,3,0,0,0,0,0,0,1\n1.0,3,4,5,0,0,0,0,0,0,1\n";
    let run =
        Scratch::with("in.csv", text).ok("resample in.csv --rate 2 --from ros --track rotation_2");
    assert_eq!(run.numbers()[1][..4], [0.5, 2.0, 3.0, 4.0]);
}

#[test]
fn what_does_not_wrap_is_mixed_straight() {
    let header = "t,qx,qy,qz,qw,elevation,steering_angle,knee [deg],time_status";
    let text =
        format!("{header}\n0.0,0,0,0,1,50.5,-2.5,-100.5,20\n1.0,0,0,0,1,300.5,2.5,100.5,180\n");
    let run = Scratch::with("log.csv", text).ok("resample log.csv --rate 2");
    assert_eq!(run.numbers()[1][5..], [175.5, 0.0, 0.0, 20.0]);
}

#[test]
fn what_is_not_a_length_is_not_rescaled() {
    let (triple, pose) = (
        |stem: &str| ["x", "y", "z"].map(|axis| format!("{stem}_{axis} [g]")).join(","),
        "imu_qx,imu_qy,imu_qz,imu_qw",
    );
    let scratch = Scratch::with("in.csv", format!("{pose},{}\n0,0,0,1,1,2,3\n", triple("imu")));
    scratch.refuses("convert in.csv --from ros --to unreal", &["imu_x"]);
    scratch.write(
        "in.csv",
        format!(
            "{pose},{},{}\n0,0,0,1,1,2,3,1,2,3,2,4,6,3,6,9\n",
            triple("acc"),
            numbered("acc_cov", 9)
        ),
    );
    let run = scratch.ok("convert in.csv --from ros --to unreal");
    assert_eq!(run.numbers()[0][3..9], [1.0, -2.0, 3.0, 1.0, -2.0, 3.0]);
    scratch.refuses("convert in.csv --from ros --to unreal --vector acc_x*=keep", &["acc_cov0"]);
}
