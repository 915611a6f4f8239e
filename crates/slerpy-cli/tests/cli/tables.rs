//! Tables as people and devices write them.

use crate::support::{Scratch, assert_close, yaw};

const CLEAN: &str =
    "time,x,y,z,qx,qy,qz,qw,note\n0.5,1.5,2,3,0,0,0.6,0.8,one\n1.5,-1.25,2,3,0,0.28,0,0.96,two\n";

#[test]
fn other_spellings_give_the_result_of_the_clean_file() {
    let semicolons = CLEAN.replace(',', ";");
    let quoted = CLEAN.replace(',', "\",\"").replace('\n', "\"\n\"");
    let utf16: Vec<u8> = "\u{feff}"
        .chars()
        .chain(CLEAN.chars())
        .flat_map(|letter| (letter as u16).to_le_bytes())
        .collect();
    let spellings = [
        semicolons.replace('.', ","),
        semicolons,
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', "|"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace('\n', "\n\n,,,,,,,,\n# a remark, \"unclosed\n"),
        CLEAN.replace('-', "−"),
        CLEAN.trim_end().to_owned(),
        format!("\"{}", quoted.trim_end_matches('"')),
        format!("\u{feff}{CLEAN}"),
        format!("Flight 7 of 2024\nExported,2024,5,1,,,,,\n\n{CLEAN}"),
        format!("sep=,\n{CLEAN}"),
        format!("# {CLEAN}"),
        CLEAN.replace("one\n", "one\ntime,x,y,z,qx,qy,qz,qw,note\n"),
    ];
    for command in [
        "convert in.csv --to intrinsic-zyx",
        "resample in.csv --rate 4",
        "convert in.csv --from ros --to unity",
    ] {
        let result =
            |text: &[u8]| Scratch::with("in.csv", text).ok(command).stdout.replace('−', "-");
        let expected = result(CLEAN.as_bytes());
        for text in spellings.iter().map(String::as_bytes).chain([&utf16[..]]) {
            assert_eq!(result(text), expected, "{command} on {:?}", String::from_utf8_lossy(text));
        }
    }
}

#[test]
fn columns_are_recognised_by_general_rules() {
    // Each is the quaternion x 0.1, y 0.5, z 0.7, w 0.5.
    for (header, row) in [
        ("QW,QZ,QY,QX", "0.5,0.7,0.5,0.1"),
        ("w,x,y,z", "0.5,0.1,0.5,0.7"),
        (
            "motionQuaternionX(R),motionQuaternionY(R),motionQuaternionZ(R),motionQuaternionW(R)",
            "0.1,0.5,0.7,0.5",
        ),
        (
            "%time,field.pose.orientation.x,field.pose.orientation.y,field.pose.orientation.z,field.pose.orientation.w",
            "1491754479470000000,0.1,0.5,0.7,0.5",
        ),
        (
            "time,seconds_elapsed,yaw,qx,qz,roll,qw,qy,pitch",
            "1691754479470000000,0.1,1,0.1,0.7,2,0.5,0.5,3",
        ),
        ("quat_real,quat_i,quat_j,quat_k", "0.5,0.1,0.5,0.7"),
        (
            "Rotation Vector x,Rotation Vector y,Rotation Vector z,Rotation Vector cos",
            "0.1,0.5,0.7,0.5",
        ),
        ("R11,R21,R31,R12,R22,R32,R13,R23,R33", "-0.48,0.8,-0.36,-0.6,0,0.8,0.64,0.6,0.48"),
        (
            "rot[0][0],rot[0][1],rot[0][2],rot[1][0],rot[1][1],rot[1][2],rot[2][0],rot[2][1],rot[2][2]",
            "-0.48,-0.6,0.64,0.8,0,0.6,-0.36,0.8,0.48",
        ),
    ] {
        let scratch = Scratch::with("in.csv", format!("{header}\n{row}\n"));
        assert_close(
            &scratch.ok("convert in.csv --input-rate 1 --layout tum").numbers()[0][4..],
            &[0.1, 0.5, 0.7, 0.5],
            1e-15,
        );
    }
}

#[test]
fn what_cannot_be_known_is_asked_for() {
    for (text, words, flags, expected) in [
        (
            "q0,q1,q2,q3\n0.8,0,0,0.6\n",
            "scalar is first or last",
            "--from wxyz",
            [73.73979529168804, 0.0, 0.0],
        ),
        ("Roll,Pitch,Yaw\n10,20,30\n", "order", "--from intrinsic-zyx", [30.0, 20.0, 10.0]),
        ("yaw (deg),roll (deg),pitch (deg)\n30,10,20\n", "order", "--from ros", [30.0, 20.0, 10.0]),
        (
            "Euler_Z,Euler_X,Euler_Y\n30,10,20\n",
            "order",
            "--from extrinsic-xyz",
            [30.0, 20.0, 10.0],
        ),
        ("rvec_x,rvec_y,rvec_z\n0,0,30\n", "unit", "--from rotvec:deg", [30.0, 0.0, 0.0]),
        (
            "a,b,c\n10,20,30\n",
            "--columns",
            "--from intrinsic-zyx --columns c,B,1",
            [30.0, 20.0, 10.0],
        ),
        ("30 20 10\n", "--from", "--from intrinsic-zyx", [30.0, 20.0, 10.0]),
    ] {
        let scratch = Scratch::with("in.csv", text);
        scratch.refuses("convert in.csv --to intrinsic-zyx -o out.csv", &[words]);
        assert_close(
            &scratch.ok(&format!("convert in.csv --to intrinsic-zyx {flags}")).numbers()[0],
            &expected,
            1e-13,
        );
    }
    let scratch = Scratch::with("in.csv", "t;qx;qy;qz;qw\n0,5;0;0;0;1\n1,5;0;0;0;1.000\n");
    scratch.refuses("convert in.csv -o out.csv", &["line 3", "thousands"]);
    scratch.write("in.csv", CLEAN);
    scratch.refuses("convert in.csv --from wxyz", &["x, y, z, w"]);
    scratch.refuses("convert in.csv --to ypr", &["which way is up"]);
}

#[test]
fn our_own_output_reads_back_with_no_flags() {
    let scratch = Scratch::new();
    let forms = [
        "unity",
        "unreal",
        "px4:quat",
        "blender:euler-zxy:rad",
        "ypr",
        "intrinsic-yxy",
        "rotvec:rad",
        "axis-angle",
        "gltf:matrix",
        "directx",
        "psx",
        "right-handed:up=x:forward=-y:wxyz:mm",
    ];
    let original = scratch.ok("convert examples/flight.txt --layout kitti").numbers().concat();
    for (form, file) in forms.iter().map(|form| (*form, "out.csv")).chain([
        ("unreal", "out.tum"),
        ("unity", "out.euroc"),
        ("px4", "out.kitti"),
    ]) {
        scratch.ok(&format!("convert examples/flight.txt --from ros --to {form} -o {file}"));
        let back =
            scratch.ok(&format!("convert {file} --to ros --layout kitti")).numbers().concat();
        assert_close(&back, &original, 2e-14);
    }
}

#[test]
fn colmap_poses_are_inverted_to_place_the_camera() {
    let comments = "# Image list with two lines of data per image:\n#   IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME\n#   POINTS2D[] as (X, Y, POINT3D_ID)\n";
    let text = format!(
        "{comments}1 0.7071 0 0 0.7071 1 0 0 1 a.jpg\n2.5 3.5 -1 4.5 5.5 7\n2 1 0 0 0 0 0 5 1 b.jpg\n\n"
    );
    let scratch = Scratch::with("images.txt", &text);
    scratch.refuses("convert images.txt --to opengl", &["world-to-camera", "--invert"]);
    scratch
        .refuses("convert images.txt --from opencv --to opengl", &["world-to-camera", "`colmap`"]);
    scratch.refuses("convert images.txt --relative-to images.txt", &["world-to-camera"]);
    scratch.refuses("resample images.txt --input-rate 1 --rate 2", &["world-to-camera"]);
    scratch.ok("convert images.txt --invert -o cameras.csv");
    scratch.ok("convert cameras.csv --to opengl");
    let run = scratch.ok("convert images.txt --invert --to intrinsic-zyx");
    let first: Vec<f64> = run.cells()[1][1..7].iter().map(|cell| cell.parse().unwrap()).collect();
    assert_close(&first, &[-90.0, 0.0, 0.0, 0.0, 1.0, 0.0], 1e-13);
    assert_eq!((run.cells().len(), scratch.ok("repair images.txt -o -").stdout), (3, text));
}

#[test]
fn a_colmap_image_may_be_named_by_a_number() {
    let header = "# IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME";
    let text = format!("{header}\n1 1 0 0 0 0 0 2 1 a.jpg\n1 2 3 \n2 1 0 0 0 0 0 2 1 0002\n\n");
    let run = Scratch::with("images.txt", text).ok("convert images.txt --to xyzw");
    assert_eq!(run.cells().iter().map(|row| row[9]).collect::<Vec<_>>(), ["NAME", "a.jpg", "0002"]);
}

#[test]
fn other_columns_and_empty_rotations_pass_through() {
    let scratch = Scratch::with(
        "in.csv",
        format!(
            "id,qx,qy,qz,qw,note\n007,,,,,\"a \"\"b\"\"\nc\"\n1e3,{},5\" pipe\n9,0,0,0,0,\n",
            yaw(0.0)
        ),
    );
    assert!(
        scratch
            .ok("convert in.csv --to intrinsic-zyx")
            .stdout
            .ends_with("note\n007,,,,\"a \"\"b\"\"\nc\"\n1e3,0.0,0.0,0.0,5\" pipe\n9,,,,\n")
    );
    scratch.write(
        "in.csv",
        "m00,m01,m02,m10,m11,m12,m20,m21,m22\n1,0,0,0,1,0,0,0,1\n1,0,0,0,1,0,0,0,-1\n",
    );
    // As a stream, and in memory.
    for form in ["xyzw", "best"] {
        scratch.refuses(&format!("convert in.csv --to {form} -o out.csv"), &["line 3", "mirror"]);
    }
}

#[test]
fn chunk_edges_change_nothing() {
    let note = |row: usize| ["plain", "\"two\r\nlines, quoted\"", "\"\"\"\""][row % 3];
    let rows: String = (0..30_000)
        .map(|row| format!("{row}.5,{},{}\r\n", yaw(row as f64 * 7.0 % 360.0), note(row)))
        .collect();
    let scratch = Scratch::with("in.csv", format!("t,qx,qy,qz,qw,note\r\n{rows}"));
    let streamed = scratch.ok("convert - --to intrinsic-zyx < in.csv").stdout;
    assert_eq!(streamed, scratch.ok("resample in.csv --at in.csv --to intrinsic-zyx").stdout);
    let last: f64 =
        streamed.rsplit_once("29999.5,").unwrap().1.split(',').next().unwrap().parse().unwrap();
    assert!(
        (last - 29_999.0 * 7.0).abs() < 1e-9
            && streamed.matches("\"two\r\nlines, quoted\"\n").count() == 10_000
    );

    scratch
        .write("in.csv", format!("t,qx,qy,qz,qw,note\r\n{rows}1,0,0,x,1,\r\n{rows}1,0,0,y,1,\r\n"));
    scratch.refuses("convert in.csv -o out.csv", &["line 40002", "`x`"]);
}

#[test]
fn names_stay_text() {
    let scratch = Scratch::with(
        "in.csv",
        "=cmd(1).qx,=cmd(1).qy,=cmd(1).qz,=cmd(1).qw,\u{1b}[2J.qx,\u{1b}[2J.qy,\u{1b}[2J.qz,\u{1b}[2J.qw,@note\n0,0,0,2,0,0,0,2,x\n",
    );
    scratch.ok("convert in.csv --to rotvec:rad -o out.csv");
    let header = scratch.read("out.csv").lines().next().unwrap().to_owned();
    assert!(
        header.starts_with("'=cmd(1).")
            && header.ends_with(",'@note")
            && !header.contains('\u{1b}'),
        "{header}"
    );
    assert!(scratch.ok("check out.csv --json").stdout.contains("\"=cmd(1)\""));
    let run = scratch.run("check in.csv");
    assert!(run.stdout.contains("\\u{1b}[2J") && !(run.stdout + &run.stderr).contains('\u{1b}'));
}

#[test]
fn a_layout_is_not_assumed_against_the_numbers() {
    let log = |row: fn(f64) -> String| {
        Scratch::with("log.txt", (1..30).map(|at| row(f64::from(at))).collect::<String>())
    };
    let position_last = log(|at| format!("{at}.5,{},{at},2,3\n", yaw(at)));
    position_last.refuses("convert log.txt --to intrinsic-zyx", &["TUM", "--columns 2,3,4,5"]);
    let matrix_first = log(|at| format!("1 0 0 0 1 0 0 0 1 {at} 2 3\n"));
    matrix_first.refuses("check log.txt", &["KITTI", "--columns 1,2,3,4,5,6,7,8,9"]);
    let inertial = log(|at| format!("{at}.5 0.01 0.02 0.03 0.2 0.1 9.81 24.{at}\n"));
    inertial.refuses("check log.txt", &["TUM", "--from xyzw"]);
    inertial.ok("convert log.txt --from xyzw --to intrinsic-zyx");
    let doubled = log(|at| format!("{at}.5 {at} 2 3 0 0 1.2 1.6\n"));
    assert_eq!(doubled.run("check log.txt --json").findings("not-unit").len(), 1);
}

#[test]
fn a_dash_for_a_unit_is_no_unit() {
    let table = "time,x,y,z,qx,qy,qz,qw\ns,-,-,-,-,-,-,-\n0.5,1,2,3,0,0,0,1\n";
    let run = Scratch::with("log.csv", table).ok("convert log.csv --layout tum");
    assert_eq!(run.numbers(), [[0.5, 1.0, 2.0, 3.0, 0.0, 0.0, 0.0, 1.0]]);
}

#[test]
fn angles_that_look_like_the_other_unit_are_asked_about() {
    let log = |yaws: &[f64]| {
        let rows: String = yaws.iter().map(|yaw| format!("0.05,0.1,{yaw}\n")).collect();
        Scratch::with("in.csv", format!("roll,pitch,yaw\n{rows}"))
    };
    let degrees = log(&[170.0, 170.5]);
    degrees.refuses("convert in.csv --from ros --to xyzw", &["line 2", "look like degrees"]);
    degrees.ok("convert in.csv --from ros:rad --to xyzw");
    let radians = log(&[3.0, 3.1, -3.1]);
    radians.refuses("check in.csv --from intrinsic-zyx", &["line 4", "radians"]);
    radians.ok("convert in.csv --from intrinsic-zyx:deg --to xyzw");
    // A yaw that was unwrapped, and a few small whole degrees, are what they claim to be.
    log(&[4.0, 6.0, 8.0, 10.0]).ok("convert in.csv --from ros --to xyzw");
    log(&[0.0, 0.0, 6.0, 3.0, -3.0]).ok("convert in.csv --from intrinsic-zyx --to xyzw");
}

#[test]
fn unnamed_columns_in_the_style_of_euroc_are_not_taken_for_tum() {
    let scratch = Scratch::with("in.csv", "1403715524907143168,1,2,3,0.8,0,0,0.6\n");
    scratch.refuses("convert in.csv --to xyzw", &["--from xyzw or --from wxyz"]);
    assert_eq!(
        scratch.ok("convert in.csv --from wxyz --to xyzw").numbers()[0][4..],
        [0.0, 0.0, 0.6, 0.8]
    );
}

#[test]
fn a_tsv_has_tabs_and_comments_that_are_dropped_are_counted() {
    let scratch =
        Scratch::with("in.csv", "Walk\nqx,qy,qz,qw,note\n0,0,0,1,a\tb\n# slipped\n0,0,0,1,c\n");
    assert!(
        scratch
            .ok("convert in.csv -o out.tsv")
            .stderr
            .contains("2 title or comment lines not copied")
    );
    assert_eq!(
        scratch.read("out.tsv"),
        "qx\tqy\tqz\tqw\tnote\n0\t0\t0\t1\t\"a\tb\"\n0\t0\t0\t1\tc\n"
    );
}

#[test]
fn a_position_and_some_other_w_are_no_quaternion() {
    for (header, from) in
        [("X,Y,Z,W,P,R", "fanuc"), ("X,Y,Z,C,B,A", "kuka"), ("x,y,z,roll,pitch,yaw,w", "ros:deg")]
    {
        let text = format!(
            "{header}\n512.5,-120,300,10,20,30,{}\n",
            if from == "ros:deg" { "1" } else { "" }
        );
        let scratch = Scratch::with("arm.csv", &text);
        assert_eq!(scratch.ok(&format!("repair arm.csv --from {from} -o -")).stdout, text);
        let run = scratch.ok(&format!("convert arm.csv --from {from} --to intrinsic-zyx"));
        assert_eq!(run.numbers()[0][..6], [512.5, -120.0, 300.0, 30.0, 20.0, 10.0], "{header}");
    }
}

#[test]
fn a_unit_in_the_header_serves_a_rotation_vector() {
    let scratch = Scratch::with("in.csv", "RX,RY,RZ\nrad,rad,rad\n0,0,1\n");
    assert_close(
        &scratch.ok("convert in.csv --from rotvec --to rotvec:deg").numbers()[0],
        &[0.0, 0.0, 1_f64.to_degrees()],
        1e-13,
    );
}

#[test]
fn a_bare_quaternion_of_another_scale_needs_its_form() {
    let scratch = Scratch::with("in.csv", "w,x,y,z\n16384,0,0,0\n");
    scratch.refuses("convert in.csv --to xyzw", &["--from"]);
    assert_eq!(
        scratch.ok("convert in.csv --from wxyz --to xyzw").numbers(),
        [[0.0, 0.0, 0.0, 1.0]]
    );
}
