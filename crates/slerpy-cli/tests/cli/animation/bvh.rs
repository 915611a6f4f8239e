//! BVH to BVH, and to tables.

use glam::{DMat3, DQuat, DVec3};

use super::degrees_between;
use super::take::{MOVING, Take, ZYX, chain};
use crate::support::{Scratch, assert_close};

fn arm() -> String {
    let rows = ["1.50 2 3 10 20 30 40.000 50 -60", "4 5 6.0 15 25 35 45 55 -65"];
    chain(&[("rig:Hips", MOVING), ("Left Upper Arm", ZYX)], "0.5", &rows)
}

fn converted(text: &str, flags: &str) -> Take {
    Take::parse(&Scratch::with("in.bvh", text).ok(&format!("convert in.bvh {flags}")).stdout)
}

#[test]
fn each_joint_has_its_own_order() {
    let channels = ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ", "YX", "Z"].map(|axes| {
        (axes, axes.chars().map(|axis| format!("{axis}rotation ")).collect::<String>())
    });
    let joints: Vec<_> =
        channels.iter().map(|(name, channels)| (*name, channels.as_str())).collect();
    let text = chain(&joints, "1", &[&("10 50 -70 ".repeat(7) + "20 30 40")]);
    let found = Scratch::with("in.bvh", &text).ok("convert in.bvh --to xyzw").numbers().remove(0);
    assert_eq!(found.len(), 1 + 4 * joints.len());
    let take = Take::parse(&text);
    for (joint, xyzw) in found[1..].chunks(4).enumerate() {
        assert!(degrees_between(DQuat::from_slice(xyzw), take.local(0, joint).1) < 1e-12);
    }
    converted(&text, "--to intrinsic-yzx").assert_plays(&take, DMat3::IDENTITY, 1e-8);
}

#[test]
fn position_channels_replace_the_offset_on_any_joint() {
    let joints = [("a", ZYX), ("b", "Zposition Xrotation Xposition Yposition"), ("c", "Yposition")];
    let scratch = Scratch::with("in.bvh", chain(&joints, "1", &["0 0 0 30 0 10 20 7"]));
    let table = scratch.ok("convert in.bvh --layout csv");
    let column = |name: &str| {
        table.numbers()[0][table.cells()[0].iter().position(|cell| *cell == name).unwrap()]
    };
    assert_eq!(
        ["b.tx", "b.ty", "b.tz", "c.tx", "c.ty", "c.tz"].map(column),
        [10.0, 20.0, 30.0, 1.0, 7.0, 3.0]
    );
}

#[test]
fn other_spellings_give_the_result_of_the_clean_file() {
    let clean = arm();
    let (header, motion) = clean.split_once("MOTION").unwrap();
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\r\n\n\t "),
        clean.replace(' ', "\t  ").replace("Left\t  Upper\t  ", "Left Upper "),
        clean.replace(' ', "\u{a0}").replace('\n', "\n\u{a0}"),
        clean.replace("\n{", " {"),
        clean.replace("\n{\n", "{"),
        clean.replace(": ", ":").replace("Frames:", "Frames :"),
        clean.replace("rotation", "ROTATION").replace("End Site", "end site"),
        clean.replace(" 50 ", " +5.0E+01 ").replace("\n4 5", "\n# a remark\n4 5"),
        clean.trim_end().to_owned(),
        format!("{}\nMOTION{motion}", header.replace('\n', " ")),
        format!("\u{feff}{clean}\0\u{1a}"),
        format!("{}{clean}", "# Made by a long-winded exporter.\n".repeat(200)),
    ];
    let result =
        |bytes: &[u8]| Scratch::with("in.bvh", bytes).ok("convert in.bvh --layout csv").stdout;
    let expected = result(clean.as_bytes());
    assert!(
        expected.contains(",rig:Hips.tx,") && expected.contains(",Left Upper Arm.rot_z"),
        "{expected}"
    );
    for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(result(&bytes), expected, "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn names_in_any_encoding_survive() {
    // UTF-8, Latin-1 and Shift JIS.
    for name in ["右腕 é".as_bytes(), b"\xe9paule", b"\x89\x45\x98\x72"] {
        let (before, after) =
            arm().split_once("rig:Hips").map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
        let scratch = Scratch::with("in.bvh", [before.as_bytes(), name, after.as_bytes()].concat());
        scratch.ok("resample in.bvh --rate 4 --to intrinsic-xyz -o out.bvh");
        let written = std::fs::read(scratch.path("out.bvh")).unwrap();
        assert!(written.starts_with(&[before.as_bytes(), name, b"\n"].concat()));
    }
}

#[test]
fn changed_numbers_have_nine_decimals_and_no_exponent() {
    let rows = ["1e-10 -1e-12 -2.5e-7", "0.0012345678904 -0.0009999999996 1e15", "0.02 7 -0.0005"];
    let text = chain(&[("a", "Xposition Yposition Zposition")], "1", &rows);
    let written = Scratch::with("in.bvh", text).ok("convert in.bvh --from m --to mm").stdout;
    let expected =
        "\n0.0000001 -0.000000001 -0.00025\n1.23456789 -1 1000000000000000000\n20 7000 -0.5\n";
    assert!(written.ends_with(expected), "{written}");
}

#[test]
fn the_content_tells_the_format() {
    for name in ["take.txt", "take.csv", "take.glb", "take"] {
        assert_eq!(Scratch::with(name, arm()).ok(&format!("convert {name}")).stdout, arm());
    }
    assert_eq!(Scratch::with("in", arm()).ok("convert - < in").stdout, arm());
    Scratch::with("in.bvh", "<!DOCTYPE html>\n").refuses("check in.bvh", &["not BVH", "<!DOCTYPE"]);
    Scratch::with("in.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 9\n")
        .refuses("check in.glb", &["not GLB", "git lfs pull"]);
}

#[test]
fn a_rounded_frame_time_means_its_rate() {
    for (frame_time, last) in [
        (".0083333", 1.0),
        ("0.008333", 1.0),
        ("8.33333e-3", 1.0),
        ("0.0166667", 2.0),
        ("0.03333", 4.0),
        ("0.0333667", 4.004),
        ("0.008", 0.96),
        ("0.0123", 1.476),
    ] {
        let scratch = Scratch::with("in.bvh", chain(&[("a", ZYX)], frame_time, &["0 0 0"; 121]));
        assert_close(&scratch.ok("convert in.bvh --layout csv").numbers()[120][..1], &[last], 1e-9);
    }
}

#[test]
fn the_rows_count_and_not_what_is_declared() {
    for declared in ["1", "3", "4000000000000"] {
        let scratch =
            Scratch::with("in.bvh", arm().replace("Frames: 2", &format!("Frames: {declared}")));
        let run = scratch.ok("convert in.bvh");
        assert_eq!(run.stdout, arm());
        assert!(
            run.stderr.contains(&format!("says {declared}, but the motion has 2 rows")),
            "{run:?}"
        );
    }
}

#[test]
fn a_fault_is_an_error_with_its_line() {
    for (before, after, words) in [
        (" 55 -65", " 55", &["line 20", "cut short", "8 numbers"][..]),
        ("1.50 2 3 10 20 30 40.000 50 -60", "1 2", &["line 19", "cut short"]),
        (" 55 -65", " 55 -65 7", &["line 20", "too long"]),
        (" 55 ", " NaN ", &["line 20", "Yrotation of `Left Upper Arm`"]),
        (" 50 ", " -inf ", &["line 19", "finite"]),
        (" 50 ", " 1e999 ", &["line 19", "finite"]),
        (" 50 ", " 50,5 ", &["line 19", "with a point"]),
        ("OFFSET 0 4", "OFFSET nan 4", &["line 12", "finite"]),
        ("Zrotation Yrotation", "Zrotation Wrotation", &["line 9", "Wrotation"]),
        ("Zrotation Yrotation", "Zrotation Zrotation", &["line 9", "repeat"]),
        ("CHANNELS 3", "CHANNELS 3000000000", &["line 9", "count of channels"]),
        ("}\nMOTION", "MOTION", &["line 15", "`}` of `rig:Hips`"]),
        ("Time: 0.5", "Time: 0", &["line 18", "--input-rate"]),
    ] {
        Scratch::with("in.bvh", arm().replace(before, after))
            .refuses("convert in.bvh -o out.bvh", words);
    }
}

#[test]
fn a_new_order_changes_the_rotation_channels_and_nothing_else() {
    let written = Scratch::with("in.bvh", arm()).ok("convert in.bvh --to intrinsic-xyz").stdout;
    let xyz = "Xrotation Yrotation Zrotation";
    let header = arm().replace(ZYX, xyz).replace("Zrotation Xrotation Yrotation", xyz);
    assert!(
        written.starts_with(&header[..header.find("10 20").unwrap()])
            && written.contains("\n4 5 6.0 "),
        "{written}"
    );
    Take::parse(&written).assert_plays(&Take::parse(&arm()), DMat3::IDENTITY, 1e-9);

    // The same order by another name, and by a program's.
    for form in ["extrinsic-zyx", "intrinsic-xyz:deg"] {
        assert_eq!(converted(&arm(), &format!("--to {form}")).rows, Take::parse(&written).rows);
    }
    Scratch::with("in.bvh", arm())
        .refuses("convert in.bvh --to xyzw -o out.bvh", &["only Euler angles"]);
    Scratch::with("in.bvh", arm()).refuses("convert in.bvh --to xyz", &[xyz]);
}

#[test]
fn best_keeps_each_joint_from_lock() {
    // A half turn about one axis meets lock if, and only if, that axis is in the middle.
    let rows: Vec<String> = (0..19).map(|step| format!("5 {0} 5 5 {0} 5", 10 * step)).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let text = chain(&[("a", ZYX), ("b", "Zrotation Xrotation Yrotation")], "0.1", &rows);
    let scratch = Scratch::with("in.bvh", &text);
    scratch.ok("convert in.bvh --to best -o out.bvh");
    let best = Take::parse(&scratch.read("out.bvh"));
    assert!(best.joints[0].channels[1] != "Yrotation" && best.joints[1].channels[1] != "Xrotation");
    best.assert_plays(&Take::parse(&text), DMat3::IDENTITY, 1e-9);
    let passes = |file: &str| {
        scratch.run(&format!("check {file} --margin 60 --json")).findings("gimbal-lock").len()
    };
    assert_eq!((passes("in.bvh"), passes("out.bvh")), (2, 0));
}

#[test]
fn a_change_of_space_carries_offsets_and_positions() {
    let (x, y, z) = (DVec3::X, DVec3::Y, DVec3::Z);
    let hinged =
        chain(&[("a", MOVING), ("b", "Yrotation Zposition")], "1", &["1 2 3 10 20 30 40 5"]);
    for text in [arm(), hinged] {
        for (flags, map) in [
            ("--from maya:cm --to blender:cm", DMat3::from_cols(x, z, -y)),
            ("--from maya:cm --to unity:cm", DMat3::from_cols(-x, y, z)),
            ("--from maya:cm --to unreal", DMat3::from_cols(-y, z, x)),
            ("--from maya:cm --to blender:m:intrinsic-yxz", DMat3::from_cols(x, z, -y) * 0.01),
            ("--from inch --to mm", DMat3::IDENTITY * 25.4),
        ] {
            converted(&text, flags).assert_plays(&Take::parse(&text), map, 1e-8);
        }
    }
    Scratch::with("in.bvh", arm())
        .refuses("convert in.bvh --to blender -o out.bvh", &["which way is up"]);
}

#[test]
fn joints_that_are_not_chosen_keep_their_text() {
    let scratch = Scratch::with("in.bvh", arm());
    let written = scratch.ok("convert in.bvh --track 'rig:*' --to intrinsic-xyz").stdout;
    assert!(
        written.contains(" 40.000 50 -60\n")
            && written.contains(ZYX)
            && !written.contains("10 20 30"),
        "{written}"
    );
    Take::parse(&written).assert_plays(&Take::parse(&arm()), DMat3::IDENTITY, 1e-9);
    scratch.refuses("resample in.bvh --track 'rig:*' --rate 4 -o out.bvh", &["Left Upper Arm"]);
    scratch
        .refuses("convert in.bvh --track 'rig:*' --from cm --to m -o out.bvh", &["Left Upper Arm"]);
}

#[test]
fn frames_are_samples_unless_they_are_said_to_be_keys() {
    let scratch =
        Scratch::with("in.bvh", chain(&[("a", MOVING)], "1", &["0 0 0 179 0 0", "2 4 6 -179 0 0"]));
    let halfway = |flags: &str| {
        Take::parse(&scratch.ok(&format!("resample in.bvh --rate 2 {flags}")).stdout).rows
    };
    assert_eq!(
        halfway("")[1..],
        [[1.0, 2.0, 3.0, 180.0, 0.0, 0.0], [2.0, 4.0, 6.0, 181.0, 0.0, 0.0]]
    );
    assert_eq!(halfway("--keys")[1], [1.0, 2.0, 3.0, 0.0, 0.0, 0.0]);
}

#[test]
fn frames_must_be_evenly_spaced() {
    let scratch = Scratch::with("in.bvh", arm());
    for times in ["0\n0.1\n0.5\n", "0\n0\n0\n0.000000001\n"] {
        scratch.write("times.txt", times);
        scratch.refuses("resample in.bvh --at times.txt -o out.bvh", &["evenly spaced"]);
    }
}

#[test]
fn repair_rewrites_only_the_numbers_that_flip() {
    let text = |last: &str| {
        chain(&[("a", MOVING)], ".04", &["0.10 0 0\t179.00 0 0 ", last]).replace('\n', "\r\n")
    };
    let scratch = Scratch::with("in.bvh", text("0.20 0 0\t-179.00 0.0 0 "));
    scratch.ok("repair in.bvh -o out.bvh");
    assert_eq!(scratch.read("out.bvh"), text("0.20 0 0\t181 0.0 0 "));
}
