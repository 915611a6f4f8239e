//! The words of forms, and typed values.

use slerpy::{Conversion, Form, FormError, Program, ValueError, parse_numbers};

use crate::{assert_close, conversion, convert, form};

fn refusal(words: &str) -> String {
    words.parse::<Form>().and_then(|form| form.resolve()).unwrap_err().to_string()
}

#[test]
fn words_come_in_any_order_and_case() {
    assert_eq!(form("DEG:Euler:ROS"), form("ros:euler:deg"));
    assert_eq!(form(" Intrinsic_ZYX "), form("intrinsic-zyx"));
    assert_eq!(form("three.js:YXZ"), form("threejs:euler-yxz"));
}

#[test]
fn what_has_two_readings_is_refused_with_both() {
    for (words, readings) in [
        ("xyz", ["intrinsic-xyz", "extrinsic-xyz"]),
        ("euler", ["intrinsic-xyz", "extrinsic-xyz"]),
        ("euler-yxz", ["intrinsic-yxz", "extrinsic-yxz"]),
        ("gltf:euler", ["intrinsic-xyz", "extrinsic-xyz"]),
        ("scipy:euler-XYZ", ["intrinsic-xyz", "extrinsic-xyz"]),
        ("quat", ["xyzw", "wxyz"]),
        ("rotvec", ["rotvec:rad", "rotvec:deg"]),
        ("px4:matrix", ["matrix-rows", "matrix-cols"]),
        ("unity:ros", ["unity", "ros"]),
    ] {
        let message = refusal(words);
        assert!(readings.iter().all(|reading| message.contains(reading)), "{words}: {message}");
    }
}

#[test]
fn a_mistyped_word_gets_a_suggestion() {
    assert!(refusal("unty").contains("did you mean `unity`"));
    assert!(refusal("ros:intrinsc-zyx").contains("did you mean `intrinsic-zyx`"));
    assert!(refusal("up=z:forward=-z:xyzw").contains("another axis"));
}

#[test]
fn every_convention_names_itself_completely() {
    let words = [
        "",
        ":quat",
        ":matrix",
        ":ypr",
        ":euler-zxy:rad",
        ":extrinsic-yxy",
        ":axis-angle",
        ":rotvec",
        ":mm:wxyz",
    ];
    let forms = Program::ALL
        .iter()
        .flat_map(|program| words.map(|words| form(&format!("{program}{words}"))));
    let own = form("left-handed:up=-x:forward=+z:north=y:camera=-z+y:length=0.056:ypr");
    for convention in forms.chain([own]).filter_map(|form| form.resolve().ok()) {
        assert_eq!(form(&convention.to_string()).resolve().unwrap(), convention);
    }
}

#[test]
fn an_orders_name_means_what_the_program_means() {
    let angles = [10.0, 20.0, 30.0];
    assert_eq!(convert(&angles, "blender:euler-xyz", "extrinsic-xyz"), angles);
    assert_eq!(convert(&angles, "threejs:euler-xyz:deg", "intrinsic-xyz"), angles);
    assert_eq!(convert(&angles, "unity:euler-zxy", "intrinsic-yxz"), [20.0, 10.0, 30.0]);
    assert_eq!(convert(&angles, "godot:euler-yxz", "intrinsic-yxz"), [20.0, 10.0, 30.0]);
    assert_eq!(convert(&angles, "maya:euler-zxy", "extrinsic-zxy"), [30.0, 10.0, 20.0]);
    assert_eq!(convert(&angles, "bevy:euler-zxy:deg", "intrinsic-zxy"), angles);
}

#[test]
fn which_axes_both_named() {
    assert_eq!(conversion("blender", form("gltf")).unwrap().axes().world().to_string(), "x,z,-y");
    assert_eq!(
        convert(&[10.0, 20.0, 30.0], "right-handed:up=z:forward=-y:extrinsic-xyz", "gltf"),
        convert(&[10.0, 20.0, 30.0], "blender", "gltf")
    );
}

#[test]
fn which_axes_only_the_source_named() {
    let stays = conversion("unreal", form("ypr")).unwrap();
    assert!(stays.axes().keeps_axes());
    assert_eq!(stays.to.to_string(), "unreal:ypr:deg");
    assert_eq!(stays.value(&[10.0, 20.0, 30.0]).unwrap(), [20.0, 10.0, 30.0]);
    assert_eq!(convert(&[10.0, 20.0, 30.0], "ros:deg", "ypr"), [30.0, 20.0, 10.0]);
}

#[test]
fn which_axes_only_the_target_named() {
    for from in ["xyzw", "ypr", "scipy"] {
        assert!(matches!(conversion(from, form("unity")), Err(FormError::NoSourceSpace { .. })));
    }
}

#[test]
fn which_axes_neither_named() {
    assert_close(
        &convert(&[30.0, 40.0, 50.0], "ypr", "xyzw"),
        &[0.402198, 0.080805, 0.303372, 0.860042],
        5e-7,
    );
    assert_eq!(form("ypr").resolve_for_file(), Err(FormError::YprWithoutSpace));
    assert_eq!(
        Conversion::for_file(form("xyzw").resolve().unwrap(), &form("ypr").into()),
        Err(FormError::YprWithoutSpace)
    );
}

#[test]
fn yaw_pitch_and_roll_are_not_carried_into_axes_that_have_no_up() {
    let target = slerpy::Target { route: "x,-z,y".parse().ok(), ..form("right-handed:rad").into() };
    assert_eq!(conversion("ypr", target).unwrap().to.to_string(), "right-handed:intrinsic-yxz:rad");
}

#[test]
fn a_missing_fact_can_be_stated() {
    assert!(conversion("usd", form("unity")).unwrap_err().to_string().contains("usd:forward=+z"));
    assert_eq!(convert(&[10.0, 20.0, 30.0], "usd:forward=+z", "maya"), [10.0, 20.0, 30.0]);
    assert!(matches!(conversion("opencv", form("blender")), Err(FormError::NoWorld(_))));
    assert!(
        conversion(
            "opencv:up=-y:forward=+z",
            slerpy::Target { camera: true, ..form("blender").into() }
        )
        .is_ok()
    );
}

#[test]
fn a_camera_with_a_stated_world_is_still_a_camera() {
    let as_given = conversion("opencv:up=-y:forward=+z", form("blender")).unwrap();
    assert_eq!(as_given.axes().body().to_string(), "x,-y,-z");
}

#[test]
fn values_are_read_as_people_paste_them() {
    for text in [
        "-1,2.5,3",
        "-1 2.5 3",
        "[-1, 2.5, 3]",
        "(−1; 2.5; 3)",
        "new Vector3(-1f, 2.5f, 3f)",
        "\t-1e0,\n+2.5, 3.",
        "[[-1], [2.5], [3]]",
    ] {
        assert_eq!(parse_numbers(text), Ok(vec![-1.0, 2.5, 3.0]), "{text}");
    }
    for text in ["1,5 2 3", "1,5;2;3"] {
        assert!(matches!(parse_numbers(text), Err(ValueError::DecimalComma(_))), "{text}");
    }
    for text in ["1,nan,3", "1,inf,3", "(Pitch=1,Yaw=2,Roll=3)", "1,2,x"] {
        assert!(matches!(parse_numbers(text), Err(ValueError::NotANumber(_))), "{text}");
    }
}
