//! Whatever happens, a glTF file and its buffer are the old pair or the new one.

use std::fs;

use serde_json::json;

use super::model::Model;
use super::take::{ZYX, chain};
use crate::support::Scratch;

/// Every file in the folder, with its bytes.
fn contents(scratch: &Scratch) -> Vec<(String, Vec<u8>)> {
    scratch
        .files()
        .into_iter()
        .map(|name| (name.clone(), fs::read(scratch.path(&name)).unwrap()))
        .collect()
}

#[test]
fn the_output_may_be_the_input_and_the_old_buffer_stays() {
    let model = Model::flipped();
    let scratch = model.in_folder();
    scratch.write("twin.gltf", model.text("in.bin"));
    scratch.write("in.glb", model.glb());
    scratch.write("in.bvh", scratch.read("examples/wave.bvh"));
    for (file, original) in
        [("in.gltf", "twin.gltf"), ("in.glb", "twin.gltf"), ("in.bvh", "examples/wave.bvh")]
    {
        assert_eq!(scratch.run(&format!("check {file}")).status, 1);
        scratch.ok(&format!("repair {file} -o {file}"));
        scratch.ok(&format!("check {file}"));
        scratch.ok(&format!("diff {file} {original} --tolerance 1e-6"));
    }
    assert_eq!(fs::read(scratch.path("in.bin")).unwrap(), model.data);
    assert_eq!(scratch.files(), ["in-2.bin", "in.bin", "in.bvh", "in.glb", "in.gltf", "twin.gltf"]);
}

#[test]
fn an_output_named_like_the_buffer_does_not_replace_it() {
    let model = Model::flipped();
    let scratch = Scratch::with("in.gltf", model.text("out.bin"));
    scratch.write("out.bin", &model.data);
    scratch.ok("repair in.gltf -o out.gltf");
    scratch.ok("check out.gltf");
    assert_eq!(fs::read(scratch.path("out.bin")).unwrap(), model.data);
}

/// A folder of files whose output is large, in the buffer or else in the JSON that follows it.
fn large_jobs() -> impl Iterator<Item = (Scratch, &'static str)> {
    let mut wordy = Model::flipped();
    wordy.json["extras"] = json!("words ".repeat(50_000));
    let take = Scratch::with("in.bvh", chain(&[("a", ZYX)], "1", &["1 2 3", "4 5 6"]));
    let packed = Scratch::with("in.glb", Model::flipped().glb());
    [
        (Model::flipped().in_folder(), "resample in.gltf --rate 10000 -o in.gltf"),
        (wordy.in_folder(), "repair in.gltf -o in.gltf"),
        (packed, "resample in.glb --rate 10000 -o in.glb"),
        (take, "resample in.bvh --rate 10000 -o in.bvh"),
    ]
    .into_iter()
}

#[test]
fn running_out_of_room_leaves_the_folder_as_it_was() {
    for (scratch, job) in large_jobs() {
        let before = contents(&scratch);
        // A limit on file size fails a write halfway, as a full disk does.
        let run = scratch.shell(&format!("trap '' XFSZ; ulimit -f 100; slerpy {job}"));
        assert!(run.status == 2 && run.stderr.contains("cannot be written"), "{run:?}");
        assert!(contents(&scratch) == before, "{job}: {:?}", scratch.files());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_unwritable_folder_stays_as_it_was() {
    // The superuser could write there anyway, unless it gives up that power.
    let limited = "$([ $(id -u) = 0 ] && echo setpriv --bounding-set=-dac_override)";
    for (scratch, job) in large_jobs() {
        let before = contents(&scratch);
        let run =
            scratch.shell(&format!("trap 'chmod u+w .' EXIT; chmod a-w .; {limited} slerpy {job}"));
        assert!(run.status == 2 && run.stderr.contains("cannot be written"), "{run:?}");
        assert!(contents(&scratch) == before, "{job}: {:?}", scratch.files());
    }
}

#[test]
fn a_kill_halfway_leaves_the_folder_as_it_was() {
    for (scratch, job) in large_jobs() {
        let before = contents(&scratch);
        // Unless ignored, the signal for that limit kills the program in the middle of a write.
        let run = scratch.shell(&format!("ulimit -c 0 -f 100; exec slerpy {job}"));
        assert_eq!(run.status, -1, "{run:?}");
        let mut after = contents(&scratch);
        after.retain(|(name, _)| cfg!(target_os = "linux") || !name.starts_with(".slerpy-"));
        assert!(after == before, "{job}: {:?}", scratch.files());
    }
}

#[test]
fn more_images_are_copied_than_files_may_be_open() {
    let mut model = Model::flipped();
    model.json["images"] = (0..100).map(|image| json!({"uri": format!("{image}.png")})).collect();
    let scratch = model.in_folder();
    (0..100).for_each(|image| scratch.write(&format!("{image}.png"), image.to_string()));
    let run = scratch.shell("mkdir far && ulimit -n 32 && slerpy convert in.gltf -o far/out.gltf");
    assert_eq!((run.status, scratch.read("far/99.png")), (0, "99".to_owned()), "{run:?}");
}

#[test]
fn names_stay_text() {
    let name = "=A1<b>\u{1b}[2J&,\"x\"\u{9b}\n}\nMOTION";
    let mut model = Model::flipped();
    (model.json["nodes"][0]["name"], model.json["animations"][0]["name"]) =
        (name.into(), name.into());
    let scratch = model.in_folder();
    for job in [
        "check in.gltf",
        "repair in.gltf -o out.gltf",
        "diff in.gltf in.gltf",
        "check in.gltf --clip other",
    ] {
        let run = scratch.run(job);
        let shown = run.stdout + &run.stderr;
        assert!(
            shown.contains("=A1")
                && !shown.contains(['\u{1b}', '\u{9b}'])
                && !shown.contains("\nMOTION"),
            "{shown}"
        );
    }
    assert_eq!(scratch.run("check in.gltf --json").findings("sign-flip")[0]["track"], name);

    // A table names its tracks only if it has several.
    model.animate(1, "rotation", "LINEAR", &[0.0], &super::about_z(5.0));
    scratch.write("two.glb", model.glb());
    for output in ["out.bvh", "out.csv"] {
        scratch.ok(&format!("convert two.glb -o {output}"));
        let text = scratch.read(output);
        assert!(
            !text.contains('\u{1b}') && !text.contains(",=") && !text.contains(",\"="),
            "{text}"
        );
        assert_eq!(
            scratch.ok(&format!("check {output} --json")).json()["tracks"]
                .as_array()
                .unwrap()
                .len(),
            2
        );
    }

    scratch.ok("render in.gltf -o out.svg");
    let picture = scratch.read("out.svg");
    assert!(picture.contains("&lt;b") && !picture.contains("<b>") && !picture.contains('\u{1b}'));
}
