//! `check`, `repair` and `diff` on tables.

use crate::support::{Scratch, yaw};

#[test]
fn the_exit_status_tells_faults_from_advice() {
    let scratch = Scratch::new();
    let status = |flags: &str| {
        scratch.run(&format!("check examples/flight.txt --to intrinsic-zyx {flags}")).status
    };
    assert_eq!(
        [status(""), status("--allow sign-flip"), status("--allow sign-flip --deny gimbal-lock")],
        [1, 0, 1]
    );
    assert_eq!(scratch.shell("slerpy check examples/flight.txt | true").status, 1);
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let run = Scratch::new().run("check nowhere.csv examples/flight.txt --json");
    assert_eq!(
        (run.status, run.findings("sign-flip").len(), &run.json()["errors"][0]["file"]),
        (2, 1, &"nowhere.csv".into())
    );
}

#[test]
fn lock_between_keys_has_its_time_and_margin() {
    let scratch = Scratch::with("arm.csv", "time,yaw,pitch,roll\n10.0,0,60,0\n11.0,170,70,160\n");
    let found =
        &scratch.run("check arm.csv --from intrinsic-yxz --json").findings("gimbal-lock")[0];
    let figures = ["margin", "time", "entry", "exit"].map(|key| found[key].as_f64().unwrap());
    crate::support::assert_close(&figures, &[3.182161, 10.601780, 10.524014, 10.679546], 5e-7);
}

#[test]
fn each_suggested_fix_removes_its_finding() {
    let row = |index: u32| {
        let time =
            f64::from(index - u32::from(index == 20) + if index >= 70 { 100 } else { 0 }) / 100.0;
        let pitch = if index == 40 { 30.0 } else { 80.0 + f64::from(index) / 10.0 };
        let angles = if index == 50 {
            ",,".to_owned()
        } else {
            format!("{},{pitch},0", if index < 10 { 179 } else { -179 })
        };
        format!("{time:.2},{angles}\n")
    };
    let scratch = Scratch::with(
        "my log.csv",
        "t,yaw,pitch,roll\n".to_owned() + &(0..120).map(row).collect::<String>(),
    );
    let run = scratch.run("check 'my log.csv' --from intrinsic-zyx --json");
    for kind in ["gimbal-lock", "euler-flip", "spike", "missing", "time", "gap"] {
        let fix = run.findings(kind)[0]["fix"].as_str().unwrap().to_owned();
        assert_eq!(scratch.shell(&fix).status, 0, "{fix}");
        let flags = if kind == "gimbal-lock" { "" } else { "--from intrinsic-zyx" };
        assert_eq!(
            scratch.run(&format!("check fixed.csv {flags} --json")).findings(kind).len(),
            0,
            "{fix}"
        );
    }
}

#[test]
fn repair_changes_only_the_cells_that_need_it() {
    let before = "\u{feff}Messung 3\r\nt; yaw; pitch; roll; ort\r\n0,10; 179,50; 1,0; 0; \"Köln\"\r\n\r\n# Pause\r\n0,20; -179,25; 1,0; 0; Bonn;\r\n";
    let scratch = Scratch::with("log.csv", before);
    assert!(
        scratch
            .ok("repair log.csv --from intrinsic-zyx -o log.csv")
            .stdout
            .contains("1 key respelled")
    );
    assert_eq!(scratch.read("log.csv"), before.replace("-179,25", "180,75"));
    assert!(
        scratch
            .ok("repair log.csv --from intrinsic-zyx -o again.csv")
            .stdout
            .contains("nothing needed repair")
    );
    assert_eq!(scratch.read("again.csv"), scratch.read("log.csv"));
}

#[test]
fn diff_measures_and_keeps_to_its_tolerance() {
    let log = |second: f64| format!("t,qx,qy,qz,qw\n0.5,{}\n1.5,{}\n", yaw(0.0), yaw(second));
    let scratch = Scratch::with("a.csv", log(10.0));
    scratch.write("b.csv", log(14.0));
    let track = &scratch.ok("diff a.csv b.csv --json").json()["tracks"][0];
    let figures = ["largest", "mean", "rms", "time"].map(|key| track[key].as_f64().unwrap());
    crate::support::assert_close(&figures, &[4.0, 2.0, 8_f64.sqrt(), 1.5], 1e-13);
    assert_eq!(
        ["3.9", "4.1"]
            .map(|limit| scratch.run(&format!("diff a.csv b.csv --tolerance {limit}")).status),
        [1, 0]
    );

    scratch.ok("convert a.csv --from ros --to unreal -o unreal.csv");
    scratch.ok("diff a.csv unreal.csv --from ros --tolerance 1e-13");
}

#[test]
fn a_fix_converts_as_the_check_did() {
    let scratch = Scratch::new();
    let flags = "--from blender --to gltf:intrinsic-zxy --camera --margin 80 --json";
    let run = scratch.run(&format!("check examples/flight.txt {flags}"));
    let fix = run.findings("gimbal-lock")[0]["fix"].as_str().unwrap().to_owned();
    assert_eq!(scratch.shell(&fix).status, 0, "{fix}");
    scratch.ok("diff examples/flight.txt fixed.txt --from blender --camera --tolerance 1e-12");
}
