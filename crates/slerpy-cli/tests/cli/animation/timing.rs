//! Clocks, rates and what lies between keys, across formats.

use super::model::Model;
use super::take::Take;
use super::{about_z, degrees_between};
use crate::support::{Scratch, assert_close};

/// The arm turns by 0, 40 and 90 degrees at these times.
fn turning(interpolation: &str, times: [f64; 3]) -> Model {
    let mut model = Model::new();
    model.animate(
        0,
        "rotation",
        interpolation,
        &times,
        [0.0, 40.0, 90.0].map(about_z).as_flattened(),
    );
    model
}

fn turns(scratch: &Scratch, name: &str) -> Vec<f64> {
    let take = Take::parse(&scratch.read(name));
    (0..take.rows.len())
        .map(|frame| degrees_between(glam::DQuat::IDENTITY, take.local(frame, 0).1))
        .collect()
}

#[test]
fn a_bvh_reaches_the_last_key() {
    for (interpolation, end) in [("LINEAR", 3.70833), ("LINEAR", 1.033), ("STEP", 1.0071)] {
        let scratch = turning(interpolation, [0.0, 0.5, end]).in_folder();
        scratch.ok("convert in.gltf -o out.bvh");
        assert_close(&[*turns(&scratch, "out.bvh").last().unwrap()], &[90.0], 1e-5);
    }
}

#[test]
fn uneven_rows_each_get_a_frame() {
    let scratch = turning("LINEAR", [0.0, 0.1, 1.0]).in_folder();
    scratch.ok("convert in.gltf -o rows.csv");
    scratch.ok("convert rows.csv -o out.bvh");
    let turns = turns(&scratch, "out.bvh");
    assert_close(&[turns[3], turns[30]], &[40.0, 90.0], 1e-5);
}

#[test]
fn a_held_pose_does_not_stand_for_another_clock() {
    let scratch = Scratch::new();
    for file in ["examples/wave.bvh", "examples/arm.gltf"] {
        scratch.refuses(
            &format!("resample {file} --at examples/camera_times.txt"),
            &["no times in common"],
        );
    }
    scratch.ok("convert examples/flight.txt --from ros -o flight.glb");
    scratch.refuses("diff examples/flight.txt flight.glb --from ros", &["no times in common"]);
}

#[test]
fn diff_sees_a_lost_interpolation() {
    let scratch = turning("LINEAR", [0.0, 1.0, 2.0]).in_folder();
    scratch.write("step.gltf", turning("STEP", [0.0, 1.0, 2.0]).embedded());
    let largest = scratch.ok("diff in.gltf step.gltf --json").json()["largest"].as_f64().unwrap();
    assert_close(&[largest], &[0.75 * 50.0], 1e-5);
}

#[test]
fn diff_passes_a_faithful_change_of_format() {
    let mut model = turning("LINEAR", [0.0, 1.0, 2.0]);
    model.json["nodes"][1]["rotation"] = about_z(30.0).into();
    model.json["nodes"][1]["children"] = [2].into();
    super::model::push(&mut model.json["nodes"], serde_json::json!({"name": "tip"}));
    let scratch = model.in_folder();
    scratch.ok("convert in.gltf -o out.bvh");
    scratch.ok("diff in.gltf out.bvh --tolerance 1e-4");
    model.json["nodes"][1]["rotation"] = about_z(31.0).into();
    scratch.write("other.gltf", model.embedded());
    assert_eq!(scratch.run("diff other.gltf out.bvh --tolerance 1e-4").status, 1);

    // The space is given for the BVH, and glTF has its own.
    scratch.ok("convert examples/wave.bvh --from blender:m -o wave.glb");
    scratch.ok("diff examples/wave.bvh wave.glb --from blender:m --tolerance 1e-4");
}

#[test]
fn the_stamps_of_a_position_are_checked_too() {
    let mut model = turning("LINEAR", [0.0, 1.0, 2.0]);
    model.animate(1, "translation", "LINEAR", &[0.0, 0.7, 0.5], &[0.0; 9]);
    let scratch = model.in_folder();
    let found = &scratch.run("check in.gltf --json").findings("time")[0];
    assert_eq!((&found["track"], &found["time"]), (&"hand".into(), &0.5.into()));
    assert_eq!(scratch.shell(found["fix"].as_str().unwrap()).status, 0);
    scratch.ok("check fixed.gltf");
    scratch.ok("render in.gltf -o picture.svg");
}

#[test]
fn the_fix_for_lock_in_a_gltf_writes_what_can_hold_angles() {
    let scratch = Scratch::new();
    let run = scratch.run("check examples/arm.gltf --to intrinsic-xyz --json");
    let fix = run.findings("gimbal-lock")[0]["fix"].as_str().unwrap().to_owned();
    assert_eq!(scratch.shell(&fix).status, 0, "{fix}");
    assert!(scratch.run("check fixed.csv --json").findings("gimbal-lock").is_empty());
}

#[test]
fn one_nodes_position_is_not_read_back_as_anothers() {
    let mut model = turning("LINEAR", [0.0, 1.0, 2.0]);
    model.animate(1, "translation", "LINEAR", &[0.0, 2.0], &[0.0, 0.0, 0.0, 0.0, 3.0, 0.0]);
    let scratch = model.in_folder();
    scratch.ok("convert in.gltf -o rows.csv");
    assert_eq!(scratch.ok("convert rows.csv --layout tum").numbers()[2][1..4], [0.0; 3]);
}

#[test]
fn a_bvh_that_could_not_be_read_back_is_not_written() {
    let scratch = Scratch::with("log.csv", "time [s],qx,qy,qz,qw\n-5e9,0,0,0,1\n5e9,0,0,0,1\n");
    scratch.refuses("resample log.csv --at log.csv -o out.bvh", &["292 years"]);
}
