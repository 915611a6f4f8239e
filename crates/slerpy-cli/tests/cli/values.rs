//! Commands on typed values.

use crate::support::{Scratch, assert_close};

#[test]
fn compare_gives_the_known_figures() {
    let report = Scratch::new()
        .ok("compare 0,0,0 90,60,90 --json --methods euler,matrix,slerp,polar")
        .json();
    let figures = |key: &str| {
        report["methods"]
            .as_array()
            .unwrap()
            .iter()
            .map(|method| method[key].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_close(&figures("travel"), &[108.173, 95.091, 93.841, 93.841], 5e-4);
    assert_close(&figures("deviation"), &[25.229, 7.244, 0.0, 4.679], 5e-4);
    assert_eq!(report["methods"][2]["name"], "axis");
}

#[test]
fn values_may_be_negative_bracketed_or_spaced() {
    let scratch = Scratch::new();
    for value in [
        "-10,20,30",
        "-10 20 30",
        "'(-10, 20, 30)'",
        "[-10, 20, 30]",
        "'-10 20 30'",
        "-1e1,20,30",
        "'[np.float64(-10.0), np.float64(20.0), np.float64(30.0)]'",
    ] {
        assert_eq!(
            scratch.ok(&format!("convert {value} --from unity --to unreal")).stdout,
            "10,20,-30\n",
            "{value}"
        );
    }
    assert!(scratch.ok("compare 170,0,0 -170,0,0").stdout.contains("340.000"));
}

#[test]
fn labelled_values_are_put_in_order() {
    let scratch = Scratch::new();
    for value in [
        "(Pitch=10.000000,Yaw=20.000000,Roll=30.000000)",
        "R=30 P=10 Y=20",
        r#"{"yaw": 20, "roll": 30, "pitch": 1e1}"#,
    ] {
        assert_eq!(
            scratch.ok(&format!("convert '{value}' --from unreal --to unreal")).stdout,
            "10,20,30\n"
        );
    }
    for value in [
        "<Quaternion (w=0.8, x=0.0, y=0.6, z=0.0)>",
        "Quaternion {_x: 0, _y: 0.6, _z: 0, _w: 0.8}",
        "glm::quat(qw=0.8f,qx=0,qy=.6,qz=0)",
    ] {
        assert_eq!(
            scratch.ok(&format!("convert '{value}' --from xyzw --to xyzw")).stdout,
            "0,0.6,0,0.8\n"
        );
    }
    assert_eq!(scratch.ok("convert 'C=10 B=20 A=30' --from kuka --to kuka").stdout, "30,20,10\n");
    scratch.refuses("convert 'x=1 y=2 z=3' --from unreal", &["labels x, y, z", "pitch, yaw, roll"]);
    scratch.refuses("convert 'x=1 x=2 z=3' --from unity", &["labels"]);
    scratch.refuses("convert 'x=1 5 y=2 z=3' --from unity", &["labels"]);
    scratch.refuses("convert 0,0.6,0,0.8 --from unity --to unreal", &["--from unity:quat"]);
}

#[test]
fn colmap_values_are_not_taken_for_the_cameras_own() {
    let scratch = Scratch::new();
    scratch
        .refuses("convert 0.8,0,0,0.6 --from colmap --to opengl", &["world-to-camera", "--invert"]);
    scratch.refuses(
        "convert 0,0,0,1 --from opengl:xyzw --to colmap",
        &["world-to-camera", "`opencv`"],
    );
    // The inverse, (0.8, 0, 0, -0.6), times a half turn about x.
    let run = scratch.ok("convert 0.8,0,0,0.6 --from colmap --invert --to opengl:wxyz");
    let sign = run.numbers()[0][1].signum();
    assert_close(&run.numbers()[0], &[0.0, 0.8, -0.6, 0.0].map(|part| sign * part), 1e-15);
}

#[test]
fn a_conversion_names_its_slots_and_axes() {
    let run = Scratch::new().ok("convert 10,20,30 --from unity --to unreal");
    assert_eq!(run.stdout, "-10,20,-30\n");
    assert!(
        ["x, y, z in degrees", "pitch, yaw, roll in degrees", "(z,x,y)"]
            .iter()
            .all(|words| run.stderr.contains(words)),
        "{run:?}"
    );
}

#[test]
fn routes_cameras_and_inversion() {
    let convert =
        |arguments: &str| Scratch::new().ok(&format!("convert {arguments}")).numbers().remove(0);
    assert_close(
        &convert("0.1,0.2,0.3 --from rotvec:rad --route -x,z,y --to rotvec:rad"),
        &[-0.1, 0.3, 0.2],
        1e-15,
    );
    assert_close(
        &convert("0,0,0 --from blender --to gltf --camera")
            .iter()
            .map(|part| part.abs())
            .collect::<Vec<_>>(),
        &[0.5_f64.sqrt(), 0.0, 0.0, 0.5_f64.sqrt()],
        1e-15,
    );
    assert_eq!(
        convert("10,0,0 --from intrinsic-zyx --invert --to intrinsic-zyx")
            .iter()
            .map(|angle| angle.round())
            .collect::<Vec<_>>(),
        [-10.0, 0.0, 0.0]
    );
    assert_close(
        &convert("0,0,0.6,0.8 --from gltf --to unity:quat --route unigltf"),
        &[0.0, 0.0, 0.6, 0.8],
        0.0,
    );
}

#[test]
fn bad_values_say_why() {
    let scratch = Scratch::new();
    scratch.refuses("convert 1,2,3 --to xyzw", &["--from"]);
    scratch.refuses("convert 1,2,3 --from xyzw --to ypr", &["expected 4 numbers"]);
    scratch.refuses("convert 0,0,0,0 --from xyzw --to ypr", &["zero"]);
    scratch.refuses("convert 1,0,0,0,1,0,0,0,-1 --from matrix --to xyzw", &["determinant"]);
    scratch.refuses("convert 1,nan,3 --from ypr --to xyzw", &["nan"]);
    scratch.refuses("convert 1,2,3 --from xyz --to xyzw", &["intrinsic-xyz", "extrinsic-xyz"]);
    scratch.refuses("convert 1,2,3 --from unity --to unreel", &["did you mean `unreal`"]);
    scratch.refuses("convert 0,0,0,1 --from xyzw --to unity", &["source names none"]);
    scratch.refuses("convert missing.csv --to xyzw", &["missing.csv", "No such file"]);
    scratch.refuses("compare 0,0,0 1,2,3 --methods slurp", &["slurp"]);
}

#[test]
fn the_flags_that_identify_gives_do_the_conversion() {
    let scratch = Scratch::new();
    let pairs = [("10,20,30", "-10,20,-30"), ("340,100,5", "20,100,-5")];
    let arguments: Vec<String> =
        pairs.iter().map(|(unknown, known)| format!("{unknown} {known}")).collect();
    let found =
        scratch.ok(&format!("identify {} --known unreal --json", arguments.join(" "))).json();
    assert_eq!((&found["readings"], &found["candidates"][0]["form"]), (&1.into(), &"unity".into()));
    let flags = found["candidates"][0]["flags"].as_str().unwrap();
    assert_eq!(scratch.ok(&format!("convert 340,100,5 {flags}")).stdout, "20,100,-5\n");
    assert!(
        scratch.ok("identify 0,0,0 0,0,0,1 --known xyzw").stdout.contains("cannot tell them apart")
    );
}
