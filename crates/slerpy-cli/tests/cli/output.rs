//! Whatever happens, the old file is whole or the new one is complete.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Scratch, yaw};

fn long_log() -> String {
    "t,qx,qy,qz,qw\n".to_owned()
        + &(0..20_000).map(|row| format!("{row}.5,{}\n", yaw(f64::from(row)))).collect::<String>()
}

#[test]
fn the_output_may_be_the_input() {
    let scratch = Scratch::with("log.csv", long_log());
    let expected = scratch.ok("convert log.csv --to intrinsic-zyx").stdout;
    scratch.ok("convert log.csv --to intrinsic-zyx -o log.csv");
    assert_eq!((scratch.read("log.csv"), scratch.files()), (expected, vec!["log.csv".to_owned()]));
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let scratch = Scratch::with("log.csv", long_log());
    scratch.write("out.csv", "old");
    // A limit on file size fails a write halfway, as a full disk does.
    let run =
        scratch.shell("trap '' XFSZ; ulimit -f 100; slerpy convert log.csv --to matrix -o out.csv");
    assert!(run.status == 2 && run.stderr.contains("out.csv: cannot be written"), "{run:?}");
    assert_eq!((scratch.read("out.csv"), scratch.files().len()), ("old".to_owned(), 2));
    scratch
        .refuses("convert log.csv -o nowhere/out.csv", &["nowhere/out.csv", "cannot be written"]);
    assert_eq!(scratch.shell("chmod a-w out.csv").status, 0);
    scratch.refuses("convert log.csv -o out.csv", &["read-only"]);
}

#[test]
fn a_kill_halfway_leaves_the_old_file() {
    let scratch = Scratch::with("out.csv", "old");
    let mut child = scratch
        .command("exec slerpy convert - --to matrix -o out.csv")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // The pipe holds far less than this, so most of it has been converted when the write returns.
    child.stdin.as_mut().unwrap().write_all(long_log().as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(scratch.read("out.csv"), "old");
}

#[test]
fn links_and_permissions_survive() {
    let scratch = Scratch::with("private.csv", "old");
    let run = scratch.shell("chmod 600 private.csv && ln -s private.csv link.csv && slerpy convert examples/flight.txt -o link.csv && test -L link.csv && ls -l private.csv");
    assert!(
        run.stdout.starts_with("-rw-------")
            && scratch.read("private.csv").starts_with("timestamp,"),
        "{run:?}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let run = Scratch::with("log.csv", long_log())
        .shell("slerpy convert log.csv --to matrix | head -n 1");
    assert!(run.status == 0 && !run.stderr.contains("error"), "{run:?}");
}

#[test]
fn input_past_a_limit_is_refused_within_a_gibibyte() {
    let scratch = Scratch::with(
        "quote.csv",
        format!("t,qx,qy,qz,qw\n0.5,0,0,0,1\n1.5,0,0,0,\"1\n{}", long_log().repeat(8)),
    );
    scratch.write("line.csv", "1,".repeat(3_000_000));
    for (arguments, words) in [
        ("convert quote.csv", "limit of 4 MiB"),
        ("convert line.csv", "error"),
        ("resample examples/flight.txt --rate 1e8", "limit"),
        ("resample examples/flight.txt --rate 8e6", "not enough memory"),
    ] {
        let run = scratch.shell(&format!("ulimit -v 1048576; slerpy {arguments} -o out.csv"));
        assert!(run.status == 2 && run.stderr.contains(words), "{arguments}: {}", run.stderr);
    }
}
