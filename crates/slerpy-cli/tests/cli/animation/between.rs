//! From one format to another, and choosing clips and tracks.

use glam::{DMat3, DQuat, DVec3};
use serde_json::json;

use super::model::Model;
use super::take::{MOVING, Take, ZYX, chain};
use super::{about_z, degrees_between};
use crate::support::{Scratch, assert_close};

#[test]
fn bvh_becomes_a_hierarchy_of_nodes_once_it_has_a_space() {
    let text = chain(
        &[("hips", MOVING), ("left arm", ZYX)],
        "0.5",
        &["10 20 30 0 0 0 10 20 30", "40 50 60 0 0 0 15 25 35"],
    );
    let scratch = Scratch::with("in.bvh", &text);
    scratch
        .refuses("convert examples/wave.bvh -o out.glb", &["length unit", "give --from maya:cm"]);
    // However few the joints, and however they lie, no axis is taken for granted.
    scratch.refuses("convert in.bvh --from mm -o out.glb", &["which way is up", "--from maya:mm"]);
    scratch.refuses("convert examples/wave.bvh --from bevy -o out.glb", &["give --from bevy:cm"]);
    scratch.ok("convert in.bvh --from maya:cm -o out.gltf");
    let model = Model::load(&scratch, "out.gltf");
    assert_eq!(model.json["scenes"], json!([{"nodes": [0]}]));
    assert_eq!(
        model.json["nodes"][1],
        json!({"name": "left arm", "translation": [0.01, 0.02, 0.03], "children": [2]})
    );
    assert_eq!(
        model.json["nodes"][2],
        json!({"name": "left arm_end", "translation": [0.0, 0.04, 0.0]})
    );
    assert_close(
        &model.curve(0, "translation").concat(),
        &[0.0, 0.5, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6],
        1e-7,
    );
    let last = DQuat::from_slice(&model.curve(1, "rotation")[1][4..]);
    assert!(degrees_between(last, Take::parse(&text).local(1, 1).1) < 1e-5);

    let back = Take::parse(&scratch.ok("resample out.gltf --rate 2 --to cm --layout bvh").stdout);
    back.assert_plays(&Take::parse(&text), DMat3::IDENTITY, 1e-5);
}

#[test]
fn scale_channels_follow_their_axes() {
    let scratch =
        Scratch::with("in.bvh", chain(&[("a", "Zscale Xscale Zrotation")], "1", &["2 3 0"]));
    scratch.ok("convert in.bvh --from blender -o out.glb");
    assert_eq!(Model::load(&scratch, "out.glb").curve(0, "scale")[1], [3.0, 2.0, 1.0]);
}

#[test]
fn a_skeleton_that_stands_along_z_is_offered_a_space_with_z_up() {
    let scratch = Scratch::new();
    scratch.ok("convert examples/wave.bvh --from maya:cm --to blender:m -o upright.bvh");
    scratch.refuses("convert upright.bvh -o out.glb", &["give --from blender:m if Z"]);
    scratch.ok("convert upright.bvh --from blender:m -o out.glb");
    scratch.ok("diff examples/wave.bvh out.glb --tolerance 1e-4");
}

#[test]
fn a_gltf_clip_becomes_bvh_with_its_scale_in_the_offsets() {
    let mut model = Model::flipped();
    model.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    model.json["nodes"][0]["translation"] = json!([0, 0, 5]);
    let take = Take::parse(&model.in_folder().ok("convert in.gltf --layout bvh").stdout);
    assert_eq!((take.rows.len(), take.joints[1].name.as_str()), (61, "hand"));
    for frame in 0..take.rows.len() {
        let (sin, cos) = (40.0 * frame as f64 * take.frame_time).to_radians().sin_cos();
        assert!(
            take.world(frame)[1]
                .translation
                .abs_diff_eq(DVec3::new(2.0 * cos, 2.0 * sin, 5.0), 1e-6)
        );
    }

    model.json["nodes"][0]["scale"] = json!([1, 2, 1]);
    model.in_folder().refuses("convert in.gltf -o out.bvh", &["`arm` is scaled unevenly"]);
}

#[test]
fn any_clip_becomes_a_table_that_reads_back() {
    let scratch = Scratch::new();
    for source in ["examples/wave.bvh", "examples/arm.gltf --clip sweep"] {
        scratch.ok(&format!("convert {source} -o out.csv"));
        scratch.ok(&format!("diff {source} out.csv --tolerance 1e-6"));
    }
    scratch.write("numbered.bvh", chain(&[("10.25001", ZYX), ("2", ZYX)], "1", &["1 2 3 4 5 6"]));
    scratch.ok("convert numbered.bvh --to xyzw -o out.csv");
    scratch.ok("diff numbered.bvh out.csv --tolerance 1e-6");
    // A table is played by slerp, so a spline gains rows to stay within a tenth of a degree.
    scratch.ok("resample examples/arm.gltf --clip grab --rate 100 -o dense.csv");
    scratch.ok("convert examples/arm.gltf --clip grab -o out.csv");
    scratch.ok("diff dense.csv out.csv --track elbow --tolerance 0.1");
    scratch.ok("diff examples/arm.gltf out.csv --clip grab --tolerance 0.1");
}

#[test]
fn a_pose_log_becomes_one_moving_node() {
    let [_, _, sin, cos] = about_z(30.0);
    let log = format!("1700000000.5 1 2 3 0 0 0 1.001\n1700000001 4 5 6 0 0 {} {}\n", -sin, -cos);
    let scratch = Scratch::with("log.txt", log);
    scratch.refuses("convert log.txt -o out.gltf", &["source names none"]);
    assert!(scratch.ok("convert log.txt --from ros -o out.gltf").stderr.contains("1700000000.5 s"));
    let model = Model::load(&scratch, "out.gltf");
    // ROS's forward, left and up are glTF's z, x and y.
    assert_eq!(model.curve(0, "translation"), [vec![0.0, 0.5], vec![2.0, 3.0, 1.0, 5.0, 6.0, 4.0]]);
    assert_close(&model.curve(0, "rotation")[1], &[0.0, 0.0, 0.0, 1.0, 0.0, sin, 0.0, cos], 1e-7);
    assert_eq!((&model.json["scenes"], scratch.files().len()), (&json!([{"nodes": [0]}]), 2));
}

#[test]
fn straight_curves_become_a_row_for_each_key_and_no_more() {
    let mut model = Model::flipped();
    model.animate(1, "rotation", "LINEAR", &[0.5, 1.5], &[about_z(0.0), about_z(170.0)].concat());
    model.animate(1, "translation", "STEP", &[0.0, 2.0], &[7.0; 6]);
    let run = model.in_folder().ok("convert in.gltf --to intrinsic-zyx");
    let column = |at: usize| -> Vec<f64> { run.numbers().iter().map(|row| row[at]).collect() };
    assert_eq!((column(0), column(4)), (vec![0.0, 0.5, 1.0, 1.5, 2.0], vec![7.0; 5]));
    assert_close(&column(1), &[0.0, 20.0, 40.0, 60.0, 80.0], 1e-5);
    assert_close(&column(7), &[0.0, 0.0, 85.0, 170.0, 170.0], 1e-5);
    assert!(!run.stderr.contains("became"), "{run:?}");
}

#[test]
fn morph_weights_are_mentioned_only_where_they_are_left_out() {
    let scratch = Scratch::new();
    for (job, is_left_out) in [
        ("check examples/arm.gltf --allow sign-flip", false),
        ("resample examples/arm.gltf --rate 5 -o out.glb", false),
        ("convert examples/arm.gltf --clip sweep -o out.bvh", false),
        ("convert examples/arm.gltf --clip grab -o out.bvh", true),
        ("convert examples/arm.gltf --clip grab -o out.csv", true),
    ] {
        assert_eq!(scratch.ok(job).stderr.contains("leaves out 1 channel"), is_left_out, "{job}");
    }

    // They may be all that a clip has.
    let mut face = Model::flipped();
    face.json["animations"][0]["channels"][0]["target"]["path"] = "weights".into();
    for output in ["out.bvh", "out.csv"] {
        face.in_folder().refuses(&format!("convert in.gltf -o {output}"), &["no node moves"]);
    }
}

#[test]
fn an_animation_does_not_bridge_a_dropout_unasked() {
    let rows = (0..100).chain(200..300).map(|row| format!("{row}e-2 0 0 0 0 0 0 1\n"));
    let scratch = Scratch::with("log.txt", rows.collect::<String>());
    for output in ["out.glb", "out.bvh"] {
        for job in ["convert", "resample --rate 100"] {
            scratch.refuses(&format!("{job} log.txt --from ros -o {output}"), &["--max-gap"]);
        }
    }
    for (job, keys) in [
        ("repair --fill-gaps", 300),
        ("resample --rate 100 --max-gap 2", 300),
        ("convert --max-gap 2", 200),
    ] {
        scratch.ok(&format!("{job} log.txt --from ros -o out.glb"));
        assert_eq!(Model::load(&scratch, "out.glb").curve(0, "rotation")[0].len(), keys);
    }
}

#[test]
fn world_to_camera_poses_play_only_once_inverted() {
    // The world is turned a quarter about y and then moved along z, so the camera is on the x axis.
    let header = "# IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME";
    let half = 0.5_f64.sqrt();
    let scratch =
        Scratch::with("images.txt", format!("{header}\n1 {half} 0 {half} 0 0 0 2 1 a.jpg\n\n"));
    let job = "convert images.txt --input-rate 1 --from m --route x,y,z";
    for output in ["out.glb", "out.bvh"] {
        scratch.refuses(&format!("{job} -o {output}"), &["world-to-camera", "--invert"]);
    }
    scratch.ok(&format!("{job} --invert -o out.glb"));
    let model = Model::load(&scratch, "out.glb");
    assert_close(&model.curve(0, "translation")[1], &[2.0, 0.0, 0.0], 1e-7);
    let rotation = DQuat::from_slice(&model.curve(0, "rotation")[1]);
    // It faces the origin, and a glTF camera looks along its -z.
    assert!((rotation * DVec3::NEG_Z).abs_diff_eq(DVec3::NEG_X, 1e-6));
}

#[test]
fn what_the_output_would_not_be_is_refused() {
    let scratch = Scratch::with("avatar.vrm", Model::flipped().glb());
    for (job, words) in [
        ("convert examples/wave.bvh -o out.FBX", "does not write .fbx"),
        ("convert examples/flight.txt -o out.usda", "does not write .usda"),
        ("convert avatar.vrm --to intrinsic-zyx -o avatar.vrm", "only as xyzw"),
        ("convert avatar.vrm --input-rate 60 -o out.glb", "their own times"),
        ("resample examples/wave.bvh --rate 5 --angular-velocity -o out.bvh", "write CSV"),
    ] {
        scratch.refuses(job, &[words]);
    }
}

#[test]
fn clips_and_tracks_are_chosen_by_name_or_pattern() {
    let scratch = Scratch::new();
    let tracks = |flags: &str| -> Vec<String> {
        let found = scratch.run(&format!("check examples/arm.gltf --json {flags}")).json();
        let name = |track: &serde_json::Value| {
            format!("{}/{}", track["clip"], track["track"]).replace('"', "")
        };
        found["tracks"].as_array().unwrap().iter().map(name).collect()
    };
    assert_eq!(tracks(""), ["sweep/base", "sweep/elbow", "grab/elbow", "grab/gripper"]);
    assert_eq!(tracks("--clip 'G*'"), ["grab/elbow", "grab/gripper"]);
    assert_eq!(tracks("--track 'el?ow' --track base"), ["sweep/base", "sweep/elbow", "grab/elbow"]);
    scratch.refuses("check examples/arm.gltf --clip swep", &["swep", "sweep"]);
    for output in ["out.bvh", "out.csv"] {
        scratch
            .refuses(&format!("convert examples/arm.gltf -o {output}"), &["sweep, grab", "--clip"]);
    }

    scratch.ok("resample examples/arm.gltf --clip grab --rate 10 -o out.glb");
    let [before, after] = ["examples/arm.gltf", "out.glb"].map(|name| Model::load(&scratch, name));
    assert_eq!(after.curve(0, "rotation"), before.curve(0, "rotation"));
    assert_eq!(after.numbers(&after.json["animations"][1]["samplers"][0]["input"]).len(), 21);
}

#[test]
fn clips_with_no_rotations_do_not_stop_a_diff() {
    let scratch = Scratch::new();
    // Only one of the two clips moves the base.
    let found =
        scratch.ok("diff examples/arm.gltf examples/arm.gltf --track base --tolerance 0 --json");
    assert_eq!(found.json()["tracks"].as_array().unwrap().len(), 1);
}

#[test]
fn one_unreadable_file_does_not_stop_a_check_of_others() {
    let scratch = Scratch::with("cut.glb", &Model::flipped().glb()[..40]);
    let run = scratch.run("check examples/wave.bvh cut.glb absent.bvh examples/arm.gltf --json");
    assert_eq!((run.status, run.json()["errors"].as_array().unwrap().len()), (2, 2));
    let ([euler], [sign]) = (&run.findings("euler-flip")[..], &run.findings("sign-flip")[..])
    else {
        panic!("{run:?}");
    };
    assert_eq!([&euler["track"], &euler["line"]], [&json!("RightArm"), &json!(138)]);
    assert_eq!(
        [&sign["file"], &sign["clip"], &sign["time"]],
        [&json!("examples/arm.gltf"), &json!("sweep"), &json!(1.5)]
    );
}
