//! Reading glTF, and writing it back.

use std::fs;

use serde_json::json;

use super::about_z;
use super::model::{Model, floats, push};
use crate::support::{Scratch, assert_close};

/// Values are stored as f32.
const F32: f64 = 2e-7;

/// The rows of `in.gltf`, sampled and written as a table.
fn sampled(model: &Model, flags: &str) -> Vec<Vec<f64>> {
    model.in_folder().ok(&format!("resample in.gltf {flags} --layout csv")).numbers()
}

/// The angles about z of the arm's keys, in degrees.
fn key_angles(model: &Model) -> Vec<f64> {
    sampled(model, "--rate 1 --to intrinsic-zyx").iter().map(|row| row[1]).collect()
}

fn repaired(model: &Model) -> Model {
    let scratch = model.in_folder();
    scratch.ok("repair in.gltf -o out.gltf");
    scratch.ok("check out.gltf");
    Model::load(&scratch, "out.gltf")
}

#[test]
fn buffers_may_be_files_or_base64_or_a_chunk() {
    let model = Model::flipped();
    let scratch = model.in_folder();
    scratch.write("base64.gltf", model.embedded());
    scratch.write("windows.gltf", format!("\u{feff}{}", model.embedded().replace('\n', "\r\n")));
    scratch.write("chunk.glb", model.glb());
    scratch.write("misnamed.bvh", model.glb());
    scratch.write("my data.bin", &model.data);
    scratch.write("escaped.gltf", model.text("my%20data.bin"));
    for source in [
        "in.gltf",
        "base64.gltf",
        "windows.gltf",
        "chunk.glb",
        "misnamed.bvh",
        "escaped.gltf",
        "- < chunk.glb",
    ] {
        let rows = scratch.ok(&format!("convert {source} --to intrinsic-zyx")).numbers();
        assert_close(
            &rows.concat(),
            &[0.0, 0.0, 0.0, 0.0, 1.0, 40.0, 0.0, 0.0, 2.0, 80.0, 0.0, 0.0],
            1e-5,
        );
    }
}

#[test]
fn a_stride_and_an_offset_are_followed() {
    let mut model = Model::flipped();
    let keys = [10.0, 20.0, 390.0].map(|degrees| [&[7.0][..], &about_z(degrees)].concat());
    let view = model.add_view(&floats(&keys.concat()));
    model.json["bufferViews"][view]["byteStride"] = 20.into();
    model.json["accessors"][1]["bufferView"] = view.into();
    model.json["accessors"][1]["byteOffset"] = 4.into();
    assert_close(&key_angles(&model), &[10.0, 20.0, 30.0], 1e-5);
    let after = repaired(&model);
    assert_close(&after.curve(0, "rotation")[1][8..], &about_z(30.0), F32);
    assert_eq!(after.view(&view.into()), model.view(&view.into()));
}

#[test]
fn sparse_accessors_replace_elements() {
    let mut model = Model::flipped();
    let (indices, values) = (model.add_view(&[1, 0]), model.add_view(&floats(&about_z(10.0))));
    let indices = json!({"bufferView": indices, "componentType": 5123});
    let sparse = |values| json!({"count": 1, "indices": indices, "values": {"bufferView": values}});
    model.json["accessors"][1]["sparse"] = sparse(values);
    assert_close(&key_angles(&model), &[0.0, 10.0, 80.0], 1e-5);
    assert_close(&key_angles(&repaired(&model)), &[0.0, 10.0, 80.0], 1e-5);

    // With no view, the other elements are zero.
    model.animate(0, "translation", "LINEAR", &[0.0, 1.0, 2.0], &[9.0; 9]);
    let values = model.add_view(&floats(&[1.0, 2.0, 3.0]));
    model.json["accessors"][3] =
        json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse(values)});
    let positions: Vec<f64> =
        sampled(&model, "--rate 1").iter().flat_map(|row| row[1..4].to_vec()).collect();
    assert_eq!(positions, [0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 0.0, 0.0, 0.0]);
}

#[test]
fn normalised_integers_are_scaled_as_the_specification_says() {
    // The second key is three fifths and four fifths of the full scale, as near as it can be.
    for (component, size, full, [z, w]) in [
        (5120, 1, 127, [76, 102]),
        (5121, 1, 255, [153, 204]),
        (5122, 2, 32767, [19660, 26214]),
        (5123, 2, 65535, [39321, 52428]),
    ] {
        let mut model = Model::flipped();
        let is_signed = component % 2 == 0;
        // The least signed integer means -1, as the next one does.
        let last = if is_signed { -full - 1 } else { full };
        let keys: [i32; 12] = [0, 0, 0, full, 0, 0, z, w, 0, 0, last, 0];
        let view = model.add_view(&keys.map(|key| key.to_le_bytes()[..size].to_vec()).concat());
        model.json["accessors"][1] = json!({
            "bufferView": view, "componentType": component, "normalized": true,
            "count": 3, "type": "VEC4",
        });
        let expected = [0.0, 2.0 * f64::from(z).atan2(w.into()).to_degrees(), 180.0];
        assert_close(&key_angles(&model), &expected, 1e-9);
        let findings = model.in_folder().run("check in.gltf --json");
        assert_eq!(findings.findings("sign-flip").len(), usize::from(is_signed));
        assert_close(&key_angles(&repaired(&model)), &expected, 1e-5);
    }
}

#[test]
fn step_holds_and_linear_is_slerp_the_short_way() {
    let mut model = Model::flipped();
    let angles = |model: &Model| -> Vec<f64> {
        sampled(model, "--rate 4 --to intrinsic-zyx").iter().map(|row| row[1]).collect()
    };
    assert_close(&angles(&model), &[0.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0], 1e-5);
    model.json["animations"][0]["samplers"][0]["interpolation"] = "STEP".into();
    assert_close(&angles(&model), &[0.0, 0.0, 0.0, 0.0, 40.0, 40.0, 40.0, 40.0, 80.0], 1e-5);
}

#[test]
fn a_pointer_to_a_rotation_is_a_track_like_any_other() {
    let mut model = Model::flipped();
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/nodes/0/rotation"}});
    model.json["animations"][0]["channels"][0]["target"] =
        json!({"path": "pointer", "extensions": pointer});
    assert_close(&key_angles(&model), &[0.0, 40.0, 80.0], 1e-5);
    let after = repaired(&model);
    assert_eq!(after.json["animations"], model.json["animations"]);
    assert_close(&after.numbers(&1.into())[8..], &about_z(80.0), F32);
}

#[test]
fn a_curve_holds_its_ends_while_others_play() {
    let mut model = Model::flipped();
    model.animate(1, "translation", "LINEAR", &[0.5, 1.5], &[2.0, 0.0, 0.0, 4.0, 0.0, 0.0]);
    let along_x: Vec<f64> = sampled(&model, "--rate 2").iter().map(|row| row[5]).collect();
    assert_eq!(along_x, [2.0, 2.0, 3.0, 4.0, 4.0]);
}

/// Appendix C of the specification, between the first two keys, which are `seconds` apart.
fn hermite(elements: &[f64], width: usize, seconds: f64, t: f64) -> Vec<f64> {
    let weights = [
        2.0 * t.powi(3) - 3.0 * t * t + 1.0,
        seconds * (t.powi(3) - 2.0 * t * t + t),
        seconds * (t.powi(3) - t * t),
        3.0 * t * t - 2.0 * t.powi(3),
    ];
    (0..width)
        .map(|part| (0..4).map(|at| weights[at] * elements[(1 + at) * width + part]).sum())
        .collect()
}

fn spline(last_sign: f64) -> (Model, Vec<f64>) {
    let last = [[0.3, 0.0, 0.2, -0.1], about_z(60.0), [0.0, 0.1, 0.0, 0.0]];
    let elements = [
        [[0.0; 4], about_z(0.0), [0.1, 0.4, 0.0, 0.0]],
        last.map(|element| element.map(|part| last_sign * part)),
    ];
    let elements = elements.as_flattened().as_flattened().to_vec();
    let mut model = Model::new();
    model.animate(0, "rotation", "CUBICSPLINE", &[0.0, 2.0], &elements);
    (model, elements)
}

#[test]
fn cubic_splines_follow_the_specification() {
    let (mut model, rotations) = spline(1.0);
    let positions: Vec<f64> = (0..18).map(|at| f64::from(at * at % 7) / 4.0).collect();
    model.animate(0, "translation", "CUBICSPLINE", &[0.0, 2.0], &positions);
    let rows = sampled(&model, "--rate 4");
    assert_eq!(rows.len(), 9);
    for row in rows {
        let rotation =
            glam::DQuat::from_slice(&hermite(&rotations, 4, 2.0, row[0] / 2.0)).normalize();
        assert_close(
            &row[1..],
            &[hermite(&positions, 3, 2.0, row[0] / 2.0), rotation.to_array().into()].concat(),
            F32,
        );
    }
}

#[test]
fn a_repaired_sign_takes_its_tangents_along() {
    let after = repaired(&spline(-1.0).0);
    assert_close(&after.curve(0, "rotation")[1], &spline(1.0).1, F32);
    assert_eq!(after.json["animations"][0]["samplers"][0]["interpolation"], "CUBICSPLINE");
}

#[test]
fn writing_keeps_what_it_was_not_asked_to_change() {
    let scratch = Scratch::new();
    let mut model = Model::load(&scratch, "examples/arm.gltf");
    let (image, binds) = (model.add_view(b"\x89PNG and so on"), model.add_accessor(&[0.5; 16], 4));
    model.json["images"] = json!([{"bufferView": image, "mimeType": "image/png"}]);
    model.json["skins"] = json!([{"joints": [0], "inverseBindMatrices": binds}]);
    model.json["extensionsUsed"] = json!(["ACME_springs", "KHR_animation_pointer"]);
    model.json["nodes"][1]["extensions"] = json!({"ACME_springs": {"stiffness": [0.1, 1e-300]}});
    model.json["animations"][0]["samplers"][0]["extras"] = json!({"author": "é\u{1}"});
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/nodes/1/extras/tint"}});
    let pointer = json!({"path": "pointer", "extensions": pointer});
    push(&mut model.json["animations"][0]["channels"], json!({"sampler": 2, "target": pointer}));
    // No f64 holds this number.
    let serial = "\"serial\": 123456789012345678901234567890.50";
    scratch.write("in.gltf", model.embedded().replace("\"payload_kg\": 2", serial));
    let model = Model::load(&scratch, "in.gltf");

    assert!(scratch.ok("convert in.gltf").stdout.contains(serial));
    for (job, output) in [
        ("repair", "out.gltf"),
        ("resample --rate 3", "out.gltf"),
        ("resample --rate 50", "out.glb"),
    ] {
        scratch.ok(&format!("{job} in.gltf -o {output}"));
        let after = Model::load(&scratch, output);
        assert!(String::from_utf8_lossy(&fs::read(scratch.path(output)).unwrap()).contains(serial));
        for kept in [
            "/asset",
            "/scenes",
            "/nodes",
            "/meshes",
            "/skins",
            "/images",
            "/extensionsUsed",
            "/animations/0/samplers/0/extras",
            "/animations/0/channels/3",
            "/animations/1/channels/2",
            "/animations/1/samplers/2",
        ] {
            assert_eq!(
                after.json.pointer(kept).unwrap(),
                model.json.pointer(kept).unwrap(),
                "{job}: {kept}"
            );
        }
        // The mesh, its morph target, the times and values of the other channels, and the skin.
        for accessor in [0, 1, 4, 7, 10, binds] {
            assert_eq!(
                after.numbers(&accessor.into()),
                model.numbers(&accessor.into()),
                "{job}: {accessor}"
            );
        }
        for view in [2, image] {
            assert_eq!(after.view(&view.into()), model.view(&view.into()));
        }
    }
}

#[test]
fn the_chunk_of_an_extension_is_never_left_out() {
    let mut bytes = [&Model::flipped().glb()[..], b"\x04\0\0\0ACMEdata"].concat();
    let length = bytes.len() as u32;
    bytes[8..12].copy_from_slice(&length.to_le_bytes());
    let scratch = Scratch::with("in.glb", bytes);
    scratch.refuses("repair in.glb -o out.gltf", &["only a GLB"]);
    scratch.ok("repair in.glb -o out.glb");
    assert!(fs::read(scratch.path("out.glb")).unwrap().ends_with(b"ACMEdata"));
}

#[test]
fn a_tolerance_drops_the_keys_that_are_not_needed() {
    let scratch = Model::flipped().in_folder();
    scratch.ok("resample in.gltf --rate 10 -o dense.glb");
    assert!(
        scratch
            .ok("convert dense.glb --tolerance 0.1 -o out.glb")
            .stderr
            .contains("21 keys became 2,")
    );
    assert_eq!(Model::load(&scratch, "out.glb").curve(0, "rotation")[0], [0.0, 2.0]);

    // Keys are counted alike before and after, whether or not the tracks share their times.
    scratch.ok("resample examples/arm.gltf --clip sweep --rate 10 -o dense.glb");
    let run = scratch.ok("convert dense.glb --clip sweep --tolerance 0.1 -o out.glb");
    let after = Model::load(&scratch, "out.glb");
    let kept = after.curve(0, "rotation")[0].len() + after.curve(1, "rotation")[0].len();
    assert!(kept < 10 && run.stderr.contains(&format!("42 keys became {kept},")), "{run:?}");
}

#[test]
fn a_clean_file_is_written_back_byte_for_byte() {
    // A spline's signs decide its shape, so only a repair may change them.
    let scratch = Scratch::with("in.gltf", spline(-1.0).0.embedded());
    assert_eq!(scratch.ok("convert in.gltf").stdout, scratch.read("in.gltf"));

    let (model, _) = spline(1.0);
    let scratch = Scratch::with("in.gltf", model.embedded());
    scratch.write("in.glb", model.glb());
    for (command, extension) in
        [("convert", "gltf"), ("repair", "gltf"), ("convert", "glb"), ("repair", "glb")]
    {
        scratch.ok(&format!("{command} in.{extension} -o out.{extension}"));
        assert_eq!(scratch.shell(&format!("cmp in.{extension} out.{extension}")).status, 0);
    }
}

#[test]
fn nothing_shared_is_changed_under_its_other_users() {
    let sharers: [fn(&mut Model); 4] = [
        |model| model.json["meshes"] = json!([{"primitives": [{"attributes": {"TANGENT": 1}}]}]),
        |model| model.json["extensions"] = json!({"ACME_poses": {"accessor": 1}}),
        // Another accessor of the same bytes, and another sampler of the same accessor.
        |model| {
            let twin = model.json["accessors"][1].clone();
            push(&mut model.json["accessors"], twin);
        },
        |model| {
            _ = push(&mut model.json["animations"][0]["samplers"], json!({"input": 0, "output": 1}))
        },
    ];
    for (case, share) in sharers.into_iter().enumerate() {
        let mut model = Model::flipped();
        share(&mut model);
        let (after, shared) = (repaired(&model), json!(if case == 2 { 2 } else { 1 }));
        assert_eq!(after.numbers(&shared), model.numbers(&shared), "case {case}");
        assert_close(&after.curve(0, "rotation")[1][8..], &about_z(80.0), F32);
    }

    // One sampler drives two nodes, and only one is chosen.
    let mut model = Model::flipped();
    push(
        &mut model.json["animations"][0]["channels"],
        json!({"sampler": 0, "target": {"node": 1, "path": "rotation"}}),
    );
    let scratch = model.in_folder();
    scratch.ok("resample in.gltf --track hand --rate 10 -o out.glb");
    let after = Model::load(&scratch, "out.glb");
    assert_eq!(
        (after.curve(0, "rotation"), after.curve(1, "rotation")[0].len()),
        (model.curve(0, "rotation"), 21)
    );
}

#[test]
fn another_folder_gets_copies_and_a_missing_image_is_only_reported() {
    let mut model = spline(1.0).0;
    model.json["images"] = json!([{"uri": "maps/skin%201.png"}, {"uri": "lost.png"}]);
    let scratch = model.in_folder();
    assert_eq!(scratch.shell("mkdir maps far crowded && echo other > crowded/in.bin").status, 0);
    scratch.write("maps/skin 1.png", b"\x89PNG skin");

    let run = scratch.ok("convert in.gltf -o far/out.gltf");
    assert!(run.stderr.contains("/images/1/uri") && run.stderr.contains("lost.png"), "{run:?}");
    let compared =
        scratch.shell("cmp in.gltf far/out.gltf && cmp in.bin far/in.bin && diff -r maps far/maps");
    assert_eq!(compared.status, 0, "{compared:?}");

    scratch.ok("convert in.gltf -o crowded/out.gltf");
    assert_eq!(
        (scratch.read("crowded/in.bin"), Model::load(&scratch, "crowded/out.gltf").data),
        ("other\n".to_owned(), model.data)
    );

    scratch.ok("convert in.gltf -o far/out.glb");
    let packed = Model::load(&scratch, "far/out.glb");
    assert_eq!(packed.view(&packed.json["images"][0]["bufferView"]), b"\x89PNG skin");
    assert_eq!(packed.json["images"][1], json!({"uri": "lost.png"}));
}

#[test]
fn files_outside_the_folder_are_read_only_when_allowed() {
    let mut model = Model::flipped();
    let scratch = model.in_folder();
    assert_eq!(scratch.shell("mkdir inner far && ln -s ../in.bin inner/link.bin").status, 0);
    let absolute = scratch.path("in.bin").display().to_string();
    for uri in [
        "../in.bin",
        "..%2Fin.bin",
        "..\\in.bin",
        "link.bin",
        &absolute,
        &format!("file://{absolute}"),
    ] {
        scratch.write("inner/in.gltf", model.text(uri));
        scratch.refuses(
            "convert inner/in.gltf -o out.glb",
            &["/buffers/0/uri", "--allow-outside-files"],
        );
        scratch.ok("diff inner/in.gltf in.gltf --allow-outside-files --tolerance 0");
    }
    for uri in ["https://example.invalid/in.bin", "//example.invalid/in.bin"] {
        scratch.write("inner/in.gltf", model.text(uri));
        scratch.refuses(
            "check inner/in.gltf --allow-outside-files",
            &["/buffers/0/uri", "download it"],
        );
    }

    // Nor is an image from outside copied into the output.
    scratch.write("private.png", b"\x89PNG private");
    model.json["images"] = json!([{"uri": "../private.png"}]);
    scratch.write("inner/in.gltf", model.embedded());
    assert!(scratch.ok("convert inner/in.gltf -o far/out.glb").stderr.contains("outside"));
    assert_eq!(Model::load(&scratch, "far/out.glb").json["images"], model.json["images"]);
}

#[test]
fn what_cannot_be_done_rightly_is_refused_by_name() {
    let scratch = Scratch::with("old.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#);
    scratch.write("old.glb", b"glTF\x01\0\0\0\x18\0\0\0\x04\0\0\0\0\0\0\0{}  ");
    scratch.write("other.gltf", r#"{"name": "package"}"#);
    let mut model = Model::flipped();
    model.json["extensionsRequired"] = json!(["ACME_packing"]);
    model.json["bufferViews"][1]["extensions"] = json!({"ACME_packing": {}});
    scratch.write("packed.glb", model.glb());
    for (arguments, words) in [
        ("old.gltf", "glTF 1"),
        ("old.glb", "glTF 1"),
        ("other.gltf", "not glTF"),
        ("packed.glb", "ACME_packing"),
        ("examples/arm.gltf --from blender", "meshes"),
        ("examples/arm.gltf --to unity", "space cannot be changed"),
        ("examples/arm.gltf --to intrinsic-zyx", "only as xyzw"),
    ] {
        scratch.refuses(&format!("convert {arguments} -o out.gltf"), &[words]);
    }
}

#[test]
fn a_bare_skeleton_in_the_wrong_space_can_be_put_right() {
    let mut model = Model::flipped();
    model.json["nodes"][1]["translation"] = json!([1, 2, 3]);
    let scratch = model.in_folder();
    scratch.ok("convert in.gltf --from blender -o out.glb");
    let after = Model::load(&scratch, "out.glb");
    assert_eq!(after.json["nodes"][1]["translation"], json!([1.0, 3.0, -2.0]));
    let [_, _, sin, cos] = about_z(40.0);
    assert_close(&after.curve(0, "rotation")[1][4..8], &[0.0, sin, 0.0, cos], F32);
}

#[test]
fn a_fault_is_an_error_with_its_place() {
    for (pointer, value, words) in [
        ("/nodes/1", json!({"children": [0]}), &["/nodes/", "cycle"][..]),
        ("/nodes/0/children", json!([0]), &["/nodes/0", "cycle"]),
        ("/nodes/0/children", json!([1, 1]), &["/nodes/0/children/1", "one parent"]),
        ("/nodes/0/children", json!([2]), &["/nodes/0/children/0", "does not exist"]),
        ("/nodes/1/translation", json!([1e39, 0, 0]), &["/nodes/1/translation", "finite"]),
        ("/accessors/1/count", json!(4_000_000_000_u32), &["/accessors/1", "would end at"]),
        ("/accessors/1/count", json!(2), &["/accessors/1", "2 elements"]),
        ("/animations/0/channels/0/target/path", json!("Rotation"), &["/target/path", "Rotation"]),
        ("/accessors/1/type", json!("VEC3"), &["/accessors/1/type", "VEC4"]),
        ("/bufferViews/1/byteLength", json!(52), &["/bufferViews/1", "ends at"]),
        (
            "/animations/0/samplers/0/interpolation",
            json!("BEZIER"),
            &["/interpolation", "CUBICSPLINE"],
        ),
    ] {
        let mut model = Model::flipped();
        *model.json.pointer_mut(pointer).unwrap() = value;
        model.in_folder().refuses("convert in.gltf -o out.glb", words);
    }
    for (at, number, place) in [(4, f64::NAN, "/accessors/0"), (32, f64::INFINITY, "/accessors/1")]
    {
        let mut model = Model::flipped();
        model.data[at..at + 4].copy_from_slice(&floats(&[number]));
        model.in_folder().refuses("convert in.gltf -o out.glb", &[place, "element 1", "finite"]);
    }

    let (model, scratch) = (Model::flipped(), Model::flipped().in_folder());
    scratch.write("in.bin", &model.data[..20]);
    scratch.write("cut.glb", &model.glb()[..100]);
    // A length that ends with the JSON.
    let mut short = model.glb();
    short.copy_within(12..16, 8);
    scratch.write("short.glb", short);
    scratch.write("nan.gltf", model.embedded().replace("\"2.0\"", "NaN"));
    scratch.write("lost.gltf", model.text("lost.bin"));
    for (file, words) in [
        ("in.gltf", "cut short"),
        ("cut.glb", "cut short"),
        ("short.glb", "no chunk"),
        ("nan.gltf", "line 3"),
        ("lost.gltf", "lost.bin"),
    ] {
        scratch.refuses(&format!("check {file}"), &[file, words]);
    }
}

#[test]
fn an_offset_that_was_never_read_does_not_outlive_its_accessor() {
    // With no view the keys are all zero, so nothing reads the offset.
    let mut model = Model::new();
    model.animate(
        0,
        "rotation",
        "LINEAR",
        &[0.0, 1.0],
        [about_z(0.0), about_z(9.0)].as_flattened(),
    );
    model.json["accessors"][0] =
        json!({"byteOffset": [0], "componentType": 5126, "count": 2, "type": "SCALAR"});
    let scratch = model.in_folder();
    scratch.ok("repair in.gltf --fix-times -o out.gltf");
    scratch.ok("check out.gltf");
}
