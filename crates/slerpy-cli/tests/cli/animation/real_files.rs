//! Real captures, and the Khronos samples.

use glam::DMat3;

use super::take::Take;
use crate::corpus::with_corpus;
use crate::support::Scratch;

/// Each file, and how many flips it is known to have.
const TAKES: [(&str, usize); 9] = [
    ("bandai_kick", 25),
    ("boxing_100fps", 7),
    ("cmu_01_03", 4),
    ("cmu_12_01_walk", 0),
    ("mixamo_rig", 0),
    ("mixed_orders_60_joints", 0),
    ("mocapbank", 16),
    ("xia_style_walk", 21),
    ("yxz_spaces_crlf", 0),
];

const MODELS: [&str; 8] = [
    "AnimatedCube/AnimatedCube.gltf",
    "AnimatedTriangle/AnimatedTriangle.gltf",
    "BoxAnimated.gltf",
    "CesiumMan.glb",
    "Fox/Fox.gltf",
    "Fox_meshopt.glb",
    "Fox_quantized.glb",
    "InterpolationTest/InterpolationTest.gltf",
];

fn count(scratch: &Scratch, file: &str, kind: &str) -> usize {
    scratch.run(&format!("check {file} --json")).findings(kind).len()
}

#[test]
fn a_new_rate_and_order_add_no_flips_and_match_slerp() {
    let Some(scratch) = with_corpus() else { return };
    scratch.ok("resample corpus/bvh/cmu_01_03.bvh --rate 50 --to intrinsic-xyz -o out.bvh");
    let [source, result] =
        ["corpus/bvh/cmu_01_03.bvh", "out.bvh"].map(|name| Take::parse(&scratch.read(name)));
    // 1899 steps at 120 a second are 791.25 at 50.
    assert_eq!((result.rows.len(), result.frame_time), (792, 0.02));
    let furthest = result.furthest_from_slerp(&source, 120.0);
    assert!(furthest < 1e-5, "{furthest} degrees");
    assert_eq!(count(&scratch, "out.bvh", "euler-flip"), 0);
}

#[test]
fn takes_have_their_known_flips_and_repair_moves_no_pose() {
    let Some(scratch) = with_corpus() else { return };
    for (name, flips) in TAKES {
        let file = format!("corpus/bvh/{name}.bvh");
        assert_eq!(count(&scratch, &file, "euler-flip"), flips, "{name}");
        scratch.ok(&format!("repair {file} -o out.bvh"));
        assert_eq!(count(&scratch, "out.bvh", "euler-flip"), 0, "{name}");
        let [before, after] = [&*file, "out.bvh"].map(|name| scratch.read(name));
        assert_eq!(before == after, flips == 0, "{name}");
        Take::parse(&after).assert_plays(&Take::parse(&before), DMat3::IDENTITY, 1e-7);
    }
    assert!(
        scratch
            .run("check corpus/bvh/boxing_100fps.bvh")
            .stderr
            .contains("1400, but the motion has 1401")
    );
    // The added T-pose is a real jump.
    let spikes = scratch.ok("check corpus/bvh/cmu_12_01_walk.bvh --json").findings("spike");
    assert!(spikes.iter().any(|spike| spike["frame"] == 1));
}

#[test]
fn takes_survive_another_order_and_a_trip_through_gltf() {
    let Some(scratch) = with_corpus() else { return };
    for (name, _) in TAKES {
        let file = format!("corpus/bvh/{name}.bvh");
        let source = Take::parse(&scratch.read(&file));
        let reordered = scratch.ok(&format!("convert {file} --to best")).stdout;
        Take::parse(&reordered).assert_plays(&source, DMat3::IDENTITY, 1e-7);
        scratch.ok(&format!("convert {file} --from maya:cm -o out.glb"));
        // An f32 holds a position of a few metres to about 1e-4 centimetres.
        let back = scratch.ok("convert out.glb --to cm --layout bvh").stdout;
        Take::parse(&back).assert_plays(&source, DMat3::IDENTITY, 1e-3);
    }
}

#[test]
fn check_finds_what_the_samples_are_known_to_hold() {
    let Some(scratch) = with_corpus() else { return };
    let counts = |file: &str, kinds: [&str; 3]| {
        kinds.map(|kind| count(&scratch, &format!("corpus/gltf/{file}"), kind))
    };
    let kinds = ["sign-flip", "not-unit", "half-turn"];
    assert!(matches!(counts(MODELS[0], kinds), [_, 0, 2]));
    assert!(matches!(counts(MODELS[1], kinds), [1, (1..), 0]));
    assert!(matches!(counts(MODELS[2], kinds), [_, 0, 1]));
    for clean in &MODELS[3..] {
        scratch.ok(&format!("check corpus/gltf/{clean}"));
    }
    let still = scratch.ok("check corpus/gltf/SimpleSparseAccessor/SimpleSparseAccessor.gltf");
    assert!(still.stdout.contains("0 tracks") && still.stderr.is_empty(), "{still:?}");
}

#[test]
fn samples_survive_a_round_trip_and_a_repair() {
    let Some(scratch) = with_corpus() else { return };
    for model in MODELS {
        let file = format!("corpus/gltf/{model}");
        scratch.ok(&format!("convert {file} -o out.glb"));
        scratch.ok("convert out.glb -o out.gltf");
        scratch.ok(&format!("diff {file} out.gltf --tolerance 1e-5"));
        scratch.ok(&format!("repair {file} -o out.gltf"));
        scratch.ok(&format!("diff {file} out.gltf --tolerance 1e-5"));
        scratch.ok("check out.gltf --allow half-turn");
    }
}

#[test]
fn compressed_rotations_are_those_that_were_compressed() {
    let Some(scratch) = with_corpus() else { return };
    // The filter keeps 12 bits of each component, which is a few hundredths of a degree.
    scratch.ok("diff corpus/gltf/Fox_meshopt.glb corpus/gltf/Fox_quantized.glb --tolerance 0.1");
}
