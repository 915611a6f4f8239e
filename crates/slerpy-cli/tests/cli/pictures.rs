//! `render`, `view` and `compare -o`.

use std::fs;

use crate::support::Scratch;

#[test]
fn the_extension_chooses_the_format() {
    let scratch = Scratch::new();
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.SVG", b"<svg "), ("a.gif", b"GIF89a")] {
        for subject in ["compare", "examples/wave.bvh"] {
            scratch.ok(&format!("render {subject} --size 160x100 -o {name}"));
            assert!(fs::read(scratch.path(name)).unwrap().starts_with(start), "{subject} {name}");
        }
    }
    scratch.refuses("render compare -o a.jpg", &["a.jpg", ".png, .svg or .gif"]);
}

#[test]
fn compare_draws_what_render_does_and_what_it_prints() {
    let scratch = Scratch::new();
    for (a, b, flags) in [
        ("-75,160,5", "10,20,30", "--from unity"),
        ("-75,160,5", "10,20,30", "--from unity --invert --methods euler,polar"),
        ("0.1,0.2,0.3,0.927", "0.7,-0.1,0.5,0.5", "--from xyzw --invert"),
    ] {
        let run = scratch.ok(&format!("compare {a} {b} {flags} --json -o a.svg"));
        scratch.ok(&format!("render compare -a {a} -b {b} {flags} -o b.svg"));
        assert_eq!(scratch.read("a.svg"), scratch.read("b.svg"));
        let travel = run.json()["methods"][0]["travel"].as_f64().unwrap();
        assert!(scratch.read("a.svg").contains(&format!(">{travel:.1}°<")), "{flags}");
    }
}

#[test]
fn a_file_is_drawn_with_its_findings() {
    let scratch = Scratch::new();
    scratch.ok("render examples/flight.txt --repaired -o a.svg");
    assert!(scratch.read("a.svg").contains(">sign-flip<"));
    scratch.refuses("render examples/flight.txt --at 5 -o b.svg", &["outside", "1700000000"]);
}

#[test]
fn choosing_a_track_leaves_the_others_moving() {
    let scratch = Scratch::new();
    scratch.ok("render examples/wave.bvh -o usual.svg");
    scratch.ok("render examples/wave.bvh --track right* -o right.svg");
    assert!(
        scratch.read("usual.svg") == scratch.read("right.svg"),
        "the fault is in the right arm"
    );
    scratch.ok("render examples/wave.bvh --track head -o head.svg");
    assert!(scratch.read("head.svg").contains(">Head<"));
    scratch.refuses("render examples/wave.bvh --track Haed -o a.svg", &["Head"]);
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let scratch = Scratch::new();
    for (arguments, words) in [
        ("gimbal --fov 30", "--fov does not apply"),
        ("gimbal --preset wrap", "add-two"),
        ("gimbal --preset lock --angles 0,0,0", "cannot be used with"),
        ("compare -a 1,2", "expected 3"),
        ("compare --keys", "--keys is for a file"),
        ("compare --repaired", "for a file"),
        ("examples/wave.bvh --preset wrap", "--preset is for a scene"),
        ("gimbl", "gimbal"),
    ] {
        scratch.refuses(&format!("render {arguments} -o a.png"), &[words]);
    }
}

#[test]
fn a_picture_that_fails_leaves_the_old_one() {
    let scratch = Scratch::with("a.png", "old");
    for (line, words) in [
        ("ulimit -v 1048576; slerpy render compare --size 100000x100000", "to 8192 pixels"),
        // A limit on file size fails a write halfway, as a full disk does.
        ("trap '' XFSZ; ulimit -f 8; slerpy render compare", "cannot be written"),
    ] {
        let run = scratch.shell(&format!("{line} -o a.png"));
        assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
        assert_eq!((scratch.read("a.png"), scratch.files().len()), ("old".to_owned(), 1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_view_points_to_render() {
    let run =
        Scratch::new().shell("env -u DISPLAY -u WAYLAND_DISPLAY -u WAYLAND_SOCKET slerpy view");
    assert!(run.status == 2 && run.stderr.contains("slerpy render"), "{run:?}");
}
