//! Opening, repairing and saving files.

use std::fs;
use std::path::Path;

use eframe::egui::{Key, MissingGlyphPolicy, Modifiers};
use slerpy::{FindingKind, Time};
use slerpy_draw::ClipScene;
use slerpy_io::{Document, ReadOptions};
use slerpy_view::{Message, Origin};

use crate::window::Window;

fn showing(origin: Origin) -> Window {
    let mut window = Window::open("");
    window.send(Message::Open(origin));
    window.ui.run();
    window
}

fn log(text: &str) -> Window {
    showing(Origin::Bytes(vec![("log.csv".to_owned(), text.into())]))
}

fn clip(window: &Window) -> &ClipScene {
    window.ui.state().clip().expect("a file is open")
}

const TWO_FLIPS: &str = "time [s],qx,qy,qz,qw\n0,0,0,0,1\n1,0,0,0,-1\n2,0,0,0,-1\n3,0,0,0,1\n";

#[test]
fn a_finding_is_reached_by_its_marker_its_row_or_a_key() {
    let mut window = log(TWO_FLIPS);
    let seconds = |window: &Window| clip(window).now().nanos() / 1_000_000_000;
    window.click("finding 1");
    assert_eq!(seconds(&window), 3);
    window.press(Key::N);
    assert_eq!(seconds(&window), 1);
    window.click("sign-flip 3 s · rotation");
    assert_eq!(seconds(&window), 3);
    window.click("timeline 0");
    assert!((clip(&window).now().nanos() - Time::from_nanos(1_500_000_000).nanos()).abs() < 1000);
}

#[test]
fn the_repaired_file_is_saved_under_another_name() {
    let mut window = log(TWO_FLIPS);
    window.click("Show before and after");
    window.click("Save the repaired file…");
    let saved = fs::read_to_string(window.folder.path().join("log-repaired.csv")).unwrap();
    assert_eq!(saved, TWO_FLIPS.replace("-1", "1.0"));
}

#[test]
fn every_example_opens_and_is_saved_without_faults() {
    for (name, saved) in [
        ("wave.bvh", "wave-repaired.bvh"),
        ("arm.gltf", "arm-repaired.gltf"),
        ("flight.txt", "flight-repaired.txt"),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
        let mut window = showing(Origin::Path(path));
        window.click("Save the repaired file…");
        let saved = Document::open(window.folder.path().join(saved), &ReadOptions::default());
        let report = saved.unwrap().clips[0].check(&Default::default()).unwrap();
        assert!(!report.findings.iter().any(|finding| finding.kind.is_fault()), "{name}");
    }
}

#[test]
fn a_gltf_in_memory_opens_when_its_buffer_is_given_too() {
    let gltf = br#"{"asset": {"version": "2.0"}, "nodes": [{"name": "lid"}],
        "buffers": [{"uri": "data/my%20keys.bin", "byteLength": 40}],
        "bufferViews": [{"buffer": 0, "byteLength": 40}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [2]},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC4"}],
        "animations": [{"samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}]}"#;
    let keys = [0.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0].map(f32::to_le_bytes).concat();
    let files = [("my keys.bin".to_owned(), keys), ("box.gltf".to_owned(), gltf.to_vec())];

    assert!(showing(Origin::Bytes(files[1..].to_vec())).says("together"));
    let window = showing(Origin::Bytes(files.to_vec()));
    assert_eq!(clip(&window).now(), Time::from_nanos(2_000_000_000));
}

#[test]
fn a_file_that_does_not_say_what_its_numbers_mean_waits_to_be_told() {
    let mut window = log("time [s],q0,q1,q2,q3\n0,0,0,0,1\n1,0,0,0,-1\n");
    assert!(window.ui.state().clip().is_none() && window.says("cannot be shown"));
    window.type_in("file form", "xyzw");
    assert_eq!(clip(&window).findings()[0].kind, FindingKind::SignFlip);
}

#[test]
fn names_in_any_script_do_not_stop_the_viewer() {
    let mut window = Window::open("");
    // As in a real window. The harness would panic, which proves elsewhere that the typeface is enough.
    window.ui.ctx.set_missing_glyph_policy(MissingGlyphPolicy::Tofu);
    window.send(Message::Open(Origin::Bytes(vec![("腕\u{1b}.csv".to_owned(), TWO_FLIPS.into())])));
    window.ui.run();
    assert_eq!(clip(&window).findings().len(), 2);
}

#[test]
fn the_picture_on_show_is_saved() {
    let mut window = Window::open("compare?preset=wrap");
    window.ui.key_down_modifiers(Modifiers::COMMAND, Key::S);
    // Ctrl is let go first.
    window.ui.run_steps(3);
    window.ui.key_up(Key::S);
    window.ui.run();
    assert!(fs::read(window.folder.path().join("compare.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(window.compare().preset().unwrap().name, "wrap", "Ctrl+S is not S");

    window.click("Save");
    window.click("Picture as SVG");
    assert!(
        fs::read_to_string(window.folder.path().join("compare.svg")).unwrap().contains(">340.0°<")
    );

    fs::remove_dir_all(window.folder.path()).unwrap();
    window.click("Save");
    window.click("Picture as SVG");
    assert!(window.says("cannot be written"));
}
