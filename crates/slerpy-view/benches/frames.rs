//! How long a frame takes to build, from input to triangles, and a picture to render.
//!
//! Files named on the command line are timed too. Exits with 1 if a median frame is over budget.

use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use eframe::egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use slerpy::{AngleUnit::Radians, Rotation};
use slerpy_draw::{ClipScene, Format, PictureSize};
use slerpy_io::{Document, Input, ReadOptions};
use slerpy_view::{Desktop, Message, Origin, Viewer};

const BUDGET_MS: f64 = 2.0;
const FRAMES: usize = 170;
const ALL_METHODS: &str = "compare?methods=euler,matrix,axis,euler-short,polar,nlerp";
const ROWS: u32 = 1_000_000;

fn main() -> ExitCode {
    let log = long_log();
    let link = |link: &str| Message::Link(link.to_owned());
    let mut cases = vec![
        ("compare, playing".to_owned(), link("compare"), Key::Enter),
        ("compare, turning B".to_owned(), link("compare"), Key::L),
        ("compare, six methods playing".to_owned(), link(ALL_METHODS), Key::Enter),
        ("compare, six methods turning B".to_owned(), link(ALL_METHODS), Key::L),
        ("gimbal, turning".to_owned(), link("gimbal"), Key::D),
        ("camera, turning".to_owned(), link("camera"), Key::D),
        ("convert, turning".to_owned(), link("convert"), Key::D),
        (
            "a million rows, playing".to_owned(),
            Message::Open(Origin::Bytes(vec![("log.csv".to_owned(), log.clone())])),
            Key::Enter,
        ),
    ];
    // Cargo runs a benchmark in its crate's folder.
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for path in std::env::args().skip(1).filter(|word| !word.starts_with("--")) {
        let name = path.rsplit('/').next().unwrap_or_default();
        cases.push((
            format!("{name}, playing"),
            Message::Open(Origin::Path(root.join(&path))),
            Key::Enter,
        ));
    }

    println!("| Frame, 1280 × 800 at 2× | Opening | Median | 95th percentile |\n|---|--:|--:|--:|");
    let mut is_within_budget = true;
    for (name, opening, key) in cases {
        let (first, times) = frames(opening, key);
        let [median, slow] = [50, 95].map(|rank| times[rank * times.len() / 100]);
        println!("| {name} | {first:.0} ms | {median:.2} ms | {slow:.2} ms |");
        is_within_budget &= median < BUDGET_MS;
    }
    render(log);
    ExitCode::from(u8::from(!is_within_budget))
}

/// Does some work, and says how many milliseconds it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), 1e3 * start.elapsed().as_secs_f64())
}

/// The time of the first frame, and those of the frames with a key held, from the shortest.
fn frames(opening: Message, key: Key) -> (f64, Vec<f64>) {
    let (context, mut viewer) = (Context::default(), Viewer::new(Desktop));
    Viewer::prepare(&context);
    context.set_pixels_per_point(2.0);
    viewer.remote(&context).send(opening);
    let mut frame = |events| {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0)));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        let build = || {
            let mut output = context.run_ui(input, |ui| viewer.show(ui));
            output.textures_delta.clear();
            context.tessellate(output.shapes, output.pixels_per_point)
        };
        timed(build).1
    };
    let first = frame(Vec::new());
    let modifiers = Modifiers::NONE;
    frame(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
    let mut times: Vec<f64> = (0..FRAMES).map(|_| frame(Vec::new())).collect();
    times.sort_by(f64::total_cmp);
    assert!(viewer.scene().is_some() || viewer.clip().is_some(), "the file cannot be shown");
    (first, times)
}

/// The steps of `slerpy render`, beside the reading that any program must do.
fn render(log: Vec<u8>) {
    println!("\n| Rendering a million rows | Time |\n|---|--:|");
    let input = Input::from_bytes("log.csv", log);
    let (document, reading) = timed(|| Document::read_numbers(input, &ReadOptions::default()));
    let clip = document.expect("the log is valid").clips.swap_remove(0);
    let (scene, checking) = timed(|| ClipScene::new("log.csv", clip).expect("it has rotations"));
    println!(
        "| Reading | {reading:.0} ms |\n| Checking, and working out curves | {checking:.0} ms |"
    );
    for format in Format::ALL {
        let (file, time) = timed(|| slerpy_draw::export(&scene, format, PictureSize::default()));
        let kilobytes = file.expect("the size is allowed").len() / 1000;
        println!("| Writing {kilobytes} kB as .{} | {time:.0} ms |", format.extension());
    }
}

/// A body that wanders and tumbles at 200 Hz, with a sign flip every 25 s.
fn long_log() -> Vec<u8> {
    let mut text = "time [s],tx,ty,tz,qx,qy,qz,qw\n".to_owned();
    for row in 0..ROWS {
        let time = f64::from(row) / 200.0;
        let wave = |rate: f64| (rate * time).sin();
        let pose =
            Rotation::from_rotvec([0.31, 0.73, 0.11].map(wave), Radians).expect("it is finite");
        let sign = if row / 5000 % 2 == 0 { 1.0 } else { -1.0 };
        write!(text, "{time:.3}").expect("a string has room");
        for number in [0.013, 0.007, 0.002]
            .map(wave)
            .into_iter()
            .chain(pose.to_xyzw().map(|part| sign * part))
        {
            write!(text, ",{number:.7}").expect("a string has room");
        }
        text.push('\n');
    }
    text.into_bytes()
}
