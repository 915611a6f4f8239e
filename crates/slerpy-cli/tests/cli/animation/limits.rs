//! Past a limit the refusal is clear, and needs little memory. Within it, the job is done.

use serde_json::{Value, json};

use super::model::Model;
use super::take::{ZYX, chain};
use crate::support::{Run, Scratch};

fn within_a_gibibyte(content: impl AsRef<[u8]>, command: &str) -> Run {
    Scratch::with("in", content).shell(&format!("ulimit -v 1048576; slerpy {command}"))
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, command: &str, words: &str) {
    let run = within_a_gibibyte(content, command);
    assert!(run.status == 2 && run.stderr.contains(words), "{command}: {:.400}", run.stderr);
}

fn deep_take(depth: usize) -> String {
    chain(&vec![("bone", "Zrotation"); depth - 1], "1", &[&"1 ".repeat(depth - 1)])
}

fn with_nodes(nodes: impl Iterator<Item = Value>) -> Model {
    let mut model = Model::flipped();
    model.json["nodes"] = nodes.collect();
    model
}

fn deep_model(depth: usize) -> Model {
    with_nodes((1..depth).map(|child| json!({"children": [child]})).chain([json!({})]))
}

#[test]
fn a_hierarchy_may_be_ten_thousand_levels_deep() {
    for (content, command) in [
        (deep_take(10_000).into_bytes(), "convert in --from maya:cm -o out.glb"),
        (deep_model(9_999).glb(), "resample in --rate 1 -o out.bvh && slerpy check out.bvh"),
    ] {
        let run = within_a_gibibyte(content, command);
        assert_eq!(run.status, 0, "{command}: {:.400}", run.stderr);
    }
    assert_refused(deep_take(10_001), "check in", "10000 levels");
    assert_refused(deep_model(10_001).glb(), "check in", "10000 levels");
    assert_refused(format!("{{\"extras\": {}", "[".repeat(100_000)), "check in", "recursion limit");
}

#[test]
fn joints_and_their_names_are_limited() {
    let sites = "End Site { OFFSET 0 0 0 }\n".repeat(100_000) + "End Site";
    assert_refused(deep_take(2).replace("End Site", &sites), "check in", "100000 nodes");
    assert_refused(with_nodes((0..100_001).map(|_| json!({}))).glb(), "check in", "100000 nodes");
    assert_refused(chain(&[(&"n".repeat(513), ZYX)], "1", &["0 0 0"]), "check in", "512 bytes");
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    // Elements that are only declared.
    let mut model = Model::flipped();
    model.json["accessors"][1] =
        json!({"componentType": 5126, "count": 4_000_000_000_u32, "type": "VEC4"});
    assert_refused(model.glb(), "check in", "limit for a file of this size");

    // Compressed bytes that are only declared.
    let mut model = Model::flipped();
    let packed = json!({"EXT_meshopt_compression": {
        "buffer": 0, "byteLength": 8, "byteStride": 16, "count": 250_000_000, "mode": "ATTRIBUTES",
    }});
    model.json["bufferViews"][1] =
        json!({"buffer": 1, "byteLength": 4_000_000_000_u32, "extensions": packed});
    let mut json: Value = serde_json::from_str(&model.embedded()).unwrap();
    super::model::push(&mut json["buffers"], json!({"byteLength": 4_000_000_000_u32}));
    assert_refused(json.to_string(), "check in", "limit for a file of this size");

    // A chunk that is only declared.
    let mut bytes = Model::flipped().glb();
    bytes[12..16].fill(0xff);
    assert_refused(&bytes, "check in", "cut short");
    assert_refused(&bytes, "check - < in", "cut short");

    // One long curve, one deep hierarchy or one long name, in thousands of clips.
    let mut long = Model::new();
    long.animate(0, "translation", "LINEAR", &vec![0.0; 50_000], &vec![0.0; 150_000]);
    let mut deep = deep_model(5000);
    deep.json["animations"][0]["channels"][0]["target"]["node"] = 4999.into();
    let named = with_nodes([json!({"name": "n".repeat(1 << 20)})].into_iter());
    for mut model in [long, deep, named] {
        model.json["animations"] = vec![model.json["animations"][0].clone(); 5000].into();
        assert_refused(model.glb(), "check in", "which is the limit");
    }
}

#[test]
fn what_is_within_the_limits_but_not_the_memory_is_refused() {
    let words = "not enough memory";
    assert_refused(format!("{{\"extras\": [{}0]}}", "0,".repeat(12_000_000)), "check in", words);

    let row = "1 ".repeat(1000);
    let hinges = chain(&[("a", "Zrotation"); 1000], "1", &vec![row.as_str(); 45_000]);
    assert_refused(hinges, "check in", words);

    // A large buffer allows many numbers, which may be only declared.
    let mut model = Model::flipped();
    model.add_view(&vec![0; 20_000_000]);
    model.json["accessors"][1] =
        json!({"componentType": 5126, "count": 40_000_000, "type": "VEC4"});
    assert_refused(model.glb(), "check in", words);

    let mut deep = deep_model(5000);
    deep.animate(0, "scale", "LINEAR", &[0.0, 2.0], &[1.0, 1.0, 1.0, 2.0, 2.0, 2.0]);
    assert_refused(deep.glb(), "resample in --rate 5000 -o out.bvh", words);

    // Thousands of buffers that are all this file.
    let buffers = vec![json!({"uri": "in", "byteLength": 1 << 20}); 3000];
    let json = json!({"asset": {"version": "2.0"}, "buffers": buffers});
    assert_refused(json.to_string() + &" ".repeat(1 << 20), "convert in -o out.glb", words);
}

#[test]
fn too_many_frames_are_refused_before_any_is_made() {
    let (take, model) = (chain(&[("a", ZYX)], "100", &["0 0 0"; 2]), Model::flipped());
    for content in [take.into_bytes(), model.glb()] {
        assert_refused(&content, "resample in --rate 1e12 -o out", "at most 1e9");
        assert_refused(&content, "resample in --rate 1e8 -o out", "limit");
    }

    // Two keys that are years apart, and a wide skeleton that hardly moves.
    let mut slow = Model::new();
    slow.animate(0, "translation", "LINEAR", &[0.0, 1e8], &[0.0; 6]);
    assert_refused(slow.glb(), "convert in -o out.bvh", "--rate");
    let mut deep = deep_model(5000);
    assert_refused(deep.glb(), "resample in --rate 1e5 -o out.bvh", "limit");
    // This scale would move every joint in every frame.
    deep.animate(0, "scale", "LINEAR", &[0.0, 2.0], &[1.0, 1.0, 1.0, 2.0, 2.0, 2.0]);
    assert_refused(deep.glb(), "resample in --rate 1e5 -o out.bvh", "limit");
}
