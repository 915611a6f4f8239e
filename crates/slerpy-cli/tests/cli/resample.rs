//! `resample` on tables.

use crate::support::{Scratch, assert_close, yaw};

#[test]
fn nanosecond_stamps_survive_between_layouts() {
    let header = "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z []\n";
    let scratch = Scratch::with(
        "log.csv",
        format!("{header}1403715524907143168,0,0,0,1,0,0,0\n1403715524907143172,4,0,8,1,0,0,0\n"),
    );
    scratch.write("at.txt", "1403715524.907143169\n");
    assert_eq!(
        scratch.ok("resample log.csv --at at.txt").stdout,
        format!("{header}1403715524907143169,1.0,0.0,2.0,1.0,0.0,0.0,0.0\n")
    );
    assert_eq!(scratch.ok("convert log.csv --layout tum").cells()[0][0], "1403715524.907143168");
    scratch.ok("convert log.csv -o log.tum");
    assert_eq!(scratch.ok("convert log.tum --layout euroc").cells()[1][0], "1403715524907143172");
}

#[test]
fn what_is_left_out_is_counted() {
    let row = |index: u32| {
        format!(
            "{:.2} 0 0 0 {}\n",
            f64::from(index + if index >= 60 { 100 } else { 0 }) / 100.0,
            yaw(f64::from(index)).replace(',', " ")
        )
    };
    let scratch = Scratch::with("log.txt", (0..120).chain([119]).map(row).collect::<String>());
    scratch.write("at.txt", "-1.0\n0.105\n1.0\n1.2\n1.605\n");
    let run = scratch.ok("resample log.txt --at at.txt");
    assert_eq!(run.numbers().iter().map(|row| row[0]).collect::<Vec<_>>(), [0.105, 1.605]);
    for words in ["read as TUM", "1 repeated stamp", "1 time outside", "2 times inside a dropout"] {
        assert!(run.stderr.contains(words), "{words}: {run:?}");
    }
    assert_eq!(scratch.ok("resample log.txt --at at.txt --max-gap 2").numbers().len(), 4);
}

#[test]
fn a_time_unit_is_asked_for_only_when_the_job_needs_it() {
    let scratch = Scratch::with(
        "log.csv",
        format!("timestamp,qx,qy,qz,qw\n5000,{}\n6000,{}\n", yaw(0.0), yaw(90.0)),
    );
    assert_eq!(scratch.ok("convert log.csv --to wxyz").cells()[2][0], "6000");
    scratch.refuses("resample log.csv --rate 2 -o out.csv", &["`timestamp`", "--time-unit"]);
    scratch.ok("resample log.csv --rate 2 --time-unit ms -o out.csv");
    assert_eq!(scratch.ok("resample out.csv --rate 4").cells()[2][0], "5250");
    assert_eq!(scratch.ok("resample out.csv --rate 8/2").cells()[2][0], "5250");
    scratch.refuses("resample out.csv --rate 4 --time-unit s", &["is in ms", "--time-column"]);
    // The flag is for the first file, and the second names its own unit.
    scratch
        .write("seconds.csv", format!("time [s],qx,qy,qz,qw\n5,{}\n6,{}\n", yaw(0.0), yaw(90.0)));
    scratch.ok("diff log.csv seconds.csv --time-unit ms --tolerance 0");
}

#[test]
fn a_file_without_times_is_given_them() {
    let scratch = Scratch::with("poses.txt", "1 0 0 0 0 1 0 0 0 0 1 0\n0 -1 0 2 1 0 0 0 0 0 1 0\n");
    scratch.write("times.txt", "0.000000e+00\n2.000000e-01\n");
    scratch.refuses("resample poses.txt --rate 10", &["--times", "--input-rate"]);
    for flags in ["--times times.txt", "--input-rate 5"] {
        let run = scratch.ok(&format!("resample poses.txt --rate 10 --to intrinsic-zyx {flags}"));
        assert_close(&run.numbers()[1], &[0.1, 45.0, 0.0, 0.0, 1.0, 0.0, 0.0], 1e-13);
    }
    assert_eq!(scratch.ok("resample poses.txt --rate 10 --input-rate 5").numbers()[1].len(), 12);
    scratch.write("times.txt", "0.0\n");
    scratch.refuses("convert poses.txt --times times.txt -o out.tum", &["2 rows", "1 time"]);
}

#[test]
fn dates_and_split_stamps_are_times() {
    for (first, second, halfway) in [
        ("2024-02-29T23:59:59.5Z", "2024-03-01T00:00:00.5Z", "2024-03-01T00:00:00Z"),
        ("2024-02-29 12:00:00+01:00", "2024-02-29 13:00:01+02:00", "2024-02-29 11:00:00.5Z"),
        ("29.02.2024 12:00:00", "29.02.2024 12:00:01", "2024-02-29 12:00:00.5"),
        ("12:00:00.25", "12:00:01.25", "12:00:00.75"),
        ("23:59:59.75", "00:00:00.75", "00:00:00.25"),
        ("\"12:00:00,25\"", "\"12:00:01,25\"", "12:00:00.75"),
    ] {
        let scratch = Scratch::with(
            "log.csv",
            format!("Time,qx,qy,qz,qw\n{first},{}\n{second},{}\n", yaw(0.0), yaw(90.0)),
        );
        assert_eq!(scratch.ok("resample log.csv --rate 2").cells()[2][0], halfway);
    }
    let scratch = Scratch::with(
        "log.csv",
        format!("Time,qx,qy,qz,qw\n01/02/2024 12:00:00,{0}\n01/02/2024 12:00:01,{0}\n", yaw(0.0)),
    );
    scratch.refuses("resample log.csv --rate 2", &["day or the month", "--time-format"]);
    assert_eq!(
        scratch.ok("resample log.csv --rate 2 --time-format '%d/%m/%Y %H:%M:%S'").cells()[2][0],
        "2024-02-01 12:00:00.5"
    );

    scratch.write(
        "log.csv",
        format!("Time,qx,qy,qz,qw\n45368.416667,{0}\n45368.416678,{0}\n", yaw(0.0)),
    );
    scratch.refuses("resample log.csv --rate 2", &["count of days"]);

    scratch.write("bag.csv", format!("header.stamp.sec,header.stamp.nanosec,orientation.x,orientation.y,orientation.z,orientation.w\n7,900000000,{0}\n8,300000000,{0}\n", yaw(0.0)));
    assert_eq!(scratch.ok("resample bag.csv --rate 5").cells()[2][..2], ["8", "100000000"]);
}

#[test]
fn authored_keys_are_asked_about_and_then_keep_their_turns() {
    let scratch = Scratch::new();
    scratch.refuses(
        "convert examples/door.csv --from blender --to xyzw -o out.csv",
        &["line 3", "--keys", "--samples"],
    );
    scratch.ok("convert examples/door.csv --from blender --keys --to xyzw -o turns.csv");
    assert_close(
        &scratch.ok("resample turns.csv --rate 4 --to extrinsic-xyz").numbers()[8],
        &[2.0, 0.0, 0.0, 720.0],
        1e-6,
    );
    scratch.ok("convert examples/door.csv --from blender --keys --to maya -o keys.csv");
    assert_eq!(scratch.ok("resample keys.csv --rate 1").numbers()[1].iter().sum::<f64>(), 361.0);
}

#[test]
fn bad_input_names_its_line_and_leaves_no_file() {
    let good = "1.0 0 0 0 0 0 0 1\n2.0 0 0 0 0 0 0 1\n3.0 0 0 0 0 0 0 1\n";
    for (row, words) in [
        ("4.0 0 0 0 0 0 abc 1", "`abc` in `qz` is not a number"),
        ("4.0 0 0 0 0 0 inf 1", "not finite"),
        ("4.0 0 0 0 0", "5 cells where 8"),
        ("4.0 0 0 0 0 0 0 1 7", "9 cells where 8"),
        ("0.5 0 0 0 0 0 0 1", "time runs backward"),
        ("soon 0 0 0 0 0 0 1", "not a time"),
        ("#DIV/0! 0 0 0 0 0 0 1", "not a time"),
    ] {
        let scratch = Scratch::with("log.txt", format!("# a comment\n{good}\n{row}\n"));
        scratch
            .refuses("resample log.txt --rate 10 -o out.txt", &["log.txt, line 6", words, "help:"]);
    }
    let scratch = Scratch::with("log.txt", good);
    scratch.refuses("resample log.txt --rate 1e12 -o out.txt", &["rate"]);
    scratch.refuses("resample log.txt --rate 1e8 -o out.txt", &["limit"]);
    scratch.refuses(
        "resample log.txt --at examples/camera_times.txt -o out.txt",
        &["no times in common"],
    );
    scratch.write("empty.csv", "");
    scratch.refuses("resample empty.csv --rate 1 -o out.txt", &["empty"]);
}

#[test]
fn only_a_clock_is_taken_for_the_time() {
    let log = |header: &str, other: [f64; 4]| {
        let row = |(at, other): (u32, f64)| format!("{other:?},{at}.5,{}\n", yaw(0.0));
        Scratch::with(
            "log.csv",
            format!("{header},qx,qy,qz,qw\n{}", (0..).zip(other).map(row).collect::<String>()),
        )
    };
    for (header, other) in [
        ("deltaTime,Time", [0.016, 0.017, 0.018, 0.019]),
        ("Frame time,Time", [0.017, 0.016, 0.018, 0.016]),
        ("T(°C),Chiptime", [25.1, 25.2, 25.3, 25.4]),
        ("T,Zeit", [35.0; 4]),
        ("exposure_time,t", [0.01; 4]),
    ] {
        let rows = log(header, other).ok("resample log.csv --rate 2").numbers();
        assert_eq!((rows.len(), rows[1][1]), (7, 1.0), "{header}");
    }
    let rows = log("zone time,time_step", [0.0; 4]);
    rows.write("log.csv", rows.read("log.csv").replace("\n0.0,", "\nUTC,"));
    assert_eq!(rows.ok("resample log.csv --rate 2").cells().len(), 8);
    log("T,count", [35.0; 4]).refuses("resample log.csv --rate 2", &["no times"]);
    for unit in ["Time (min)", "time_hours", "t [ticks]"] {
        log(&format!("load,{unit}"), [0.0; 4])
            .refuses("resample log.csv --rate 2", &["counts in", "--input-rate"]);
    }
}

#[test]
fn a_split_stamp_is_whole_even_within_one_second() {
    let rows: String = (0..5).map(|at| format!("1700000000,{at}000000,{}\n", yaw(0.0))).collect();
    let scratch = Scratch::with(
        "bag.csv",
        format!("header.stamp.sec,header.stamp.nanosec,qx,qy,qz,qw\n{rows}"),
    );
    assert_eq!(scratch.ok("convert bag.csv --layout tum").cells()[2][0], "1700000000.002");
}

#[test]
fn a_list_of_times_passes_midnight_too() {
    let rows = ["23:59:59", "00:00:00", "00:00:01"].map(|time| format!("{time},{}\n", yaw(0.0)));
    let scratch = Scratch::with("log.csv", format!("time,qx,qy,qz,qw\n{}", rows.concat()));
    assert_eq!(scratch.ok("resample log.csv --at log.csv").cells().len(), 4);
}

#[test]
fn a_layout_names_its_own_clock_wherever_that_stands() {
    let scratch = Scratch::with(
        "px4.csv",
        "timestamp_sample,timestamp,q[0],q[1],q[2],q[3]\n1000000,2000000,1,0,0,0\n",
    );
    assert_eq!(scratch.ok("convert px4.csv --layout tum").cells()[0][0], "2.0");
}
