//! Doing a job on whatever can be read.

use std::path::Path;
use std::sync::LazyLock;

use slerpy::{
    CheckOptions, Clip, ConvertOptions, Form, Gaps, Playback, RepairOptions, ResampleOptions,
    Target, Time,
};
use slerpy_io::{Document, Input, Layout, ReadOptions, Result, Timing};

use crate::laws;

/// How many bytes come before the file, to choose its job. The job so stays while the file mutates.
pub const JOB_BYTES: usize = 2;

/// What is said of the file, what is asked for, and in which layout if not its own.
static FORMS: LazyLock<[(Form, Form, Option<Layout>); 12]> = LazyLock::new(|| {
    [
        ("", "", None),
        ("", "intrinsic-xyz", None),
        ("", "xyzw", Some(Layout::Csv)),
        ("", "intrinsic-zyx", Some(Layout::Bvh)),
        ("blender:cm", "", Some(Layout::Gltf)),
        ("threejs:m", "", Some(Layout::Glb)),
        ("ros", "unity", None),
        ("maya:cm", "blender:m", None),
        ("wxyz", "matrix", Some(Layout::Kitti)),
        ("intrinsic-zyx", "", Some(Layout::Tum)),
        ("", "", Some(Layout::Glb)),
        ("", "", Some(Layout::Gltf)),
    ]
    .map(|(from, to, layout)| (from.parse().unwrap(), to.parse().unwrap(), layout))
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Convert,
    BestOrder,
    Thin,
    Resample,
    Repair,
    RepairAll,
    Check,
    Copy,
}

/// One thing that a user could ask for.
pub struct Job {
    action: Action,
    read: ReadOptions,
    convert: ConvertOptions,
    layout: Option<Layout>,
    has_one_track: bool,
}

impl Job {
    /// The job that an input starts with, and the file after it.
    pub fn split(input: &[u8]) -> Option<(Self, &[u8])> {
        use Action::*;

        let (&[forms, bits], file) = input.split_first_chunk::<JOB_BYTES>()?;
        let (from, to, layout) = FORMS[usize::from(forms) % FORMS.len()];
        let actions = [Convert, BestOrder, Thin, Resample, Repair, RepairAll, Check, Copy];
        let action = actions[usize::from(bits & 7)];
        // Each of these holds in one job of four.
        let [has_keys, has_one_track] = [3, 5].map(|bit| bits >> bit & 3 == 3);
        let has_rate = forms >= 192;
        let read = ReadOptions {
            from,
            keys: Some(has_keys),
            rate: has_rate.then_some(10.0),
            ..ReadOptions::default()
        };
        let convert = ConvertOptions {
            target: to.into(),
            best_order: action == BestOrder,
            tolerance: (action == Thin).then_some(5_f64.to_radians()),
            ..ConvertOptions::default()
        };
        Some((Self { action, read, convert, layout, has_one_track }, file))
    }

    /// Does it in memory. An error may be the right answer, but it must be possible to show it.
    pub fn run(&self, file: &[u8]) {
        self.try_run(file).map_err(|error| error.to_string()).ok();
    }

    /// Converts a table as a stream, through `path`, which must give what it does in memory.
    pub fn stream(&self, file: &[u8], path: &Path) {
        let (Self { read, convert, .. }, layout) = (self, self.layout.unwrap_or(Layout::Csv));
        if !convert.best_order
            && convert.tolerance.is_none()
            && read.keys == Some(false)
            && layout.is_table()
            && let Ok(document) = Document::read(input(file), read)
            && document.layout().is_table()
            && let Ok(expected) =
                document.convert(convert, layout).and_then(|result| result.to_bytes(layout))
        {
            slerpy_io::convert_file(input(file), read, convert, Some(layout), path).unwrap();
            let streamed = std::fs::read(path).unwrap();
            assert_eq!(String::from_utf8_lossy(&streamed), String::from_utf8_lossy(&expected));
        }
    }

    fn try_run(&self, file: &[u8]) -> Result<()> {
        let source = Document::read(input(file), &self.read)?;
        let first_track =
            source.clips.iter().find_map(|clip| Some(&clip.nodes[clip.tracks().next()?.0]));
        let mut document = match first_track.filter(|_| self.has_one_track) {
            Some(node) => {
                let options = ReadOptions { tracks: vec![node.name.clone()], ..self.read.clone() };
                Document::read(input(file), &options)?
            }
            None => source.clone(),
        };
        let layout = self.layout.unwrap_or_else(|| document.layout_for(None, &self.convert));
        let action = if is_brief(&document) { self.action } else { Action::Resample };
        match action {
            Action::Check => return check(&document),
            Action::Copy => {}
            Action::Repair => {
                document.repair(&RepairOptions::default())?;
                laws::needs_no_repair(&source, &document);
            }
            Action::RepairAll => {
                let (fill_gaps, remove_spikes, fix_times, gaps) =
                    (true, true, true, Gaps::default());
                document.repair(&RepairOptions { fill_gaps, remove_spikes, fix_times, gaps })?;
            }
            Action::Resample => {
                let timing = Timing::At(five_times(&document.clips[0]));
                let options = ResampleOptions { convert: self.convert, ..Default::default() };
                document = document.resample(timing, &options, layout)?;
            }
            Action::Convert | Action::BestOrder | Action::Thin => {
                document = document.convert(&self.convert, layout)?;
            }
        }
        if action != Action::RepairAll {
            laws::keeps_poses(&source, &document);
        }

        let written = document.to_bytes(document.layout())?;
        // A table that keeps its header needs whatever the source needed.
        let is_as_read = matches!(action, Action::Copy | Action::Repair | Action::RepairAll);
        let plain = ReadOptions { keys: Some(false), ..ReadOptions::default() };
        let [first, second] = if is_as_read { [&self.read, &plain] } else { [&plain, &self.read] };
        let read_back = |options| Document::read(input(&written), options);
        let copy = match read_back(first).or_else(|error| read_back(second).map_err(|_| error)) {
            Ok(copy) => copy,
            Err(_) if laws::may_be_refused(&source, &document) => return Ok(()),
            Err(error) => {
                panic!(
                    "{action:?} wrote what is refused: {error}\n{}",
                    String::from_utf8_lossy(&written)
                )
            }
        };
        // A table's other columns pass through, and may have any names, even those of the new ones.
        if is_as_read || !source.layout().is_table() || document.layout() != Layout::Csv {
            laws::reads_back(&document, &copy);
        }
        laws::keeps_the_rest(&source, &document, &copy);
        Ok(())
    }
}

fn input(bytes: &[u8]) -> Input {
    Input::from_bytes("input", bytes.to_vec())
}

fn check(document: &Document) -> Result<()> {
    for clip in &document.clips {
        let report = clip.check(&CheckOptions::default());
        for finding in report.map_err(|error| document.explain(&error))?.findings {
            assert!(!document.place(finding.key).to_string().is_empty());
        }
    }
    document.difference(document, Target::default(), Gaps::default()).map(drop)
}

/// Whether sampling it densely makes few keys. A long or wild motion rightly takes a long time.
fn is_brief(document: &Document) -> bool {
    // An animation is played from zero, and a log from its first row.
    let latest_start = if document.layout().is_table() { f64::INFINITY } else { 0.0 };
    let is_short =
        |[first, last]: [Time; 2]| last.seconds() - first.seconds().min(latest_start) < 5.0;
    document.clips.iter().all(|clip| {
        let mut authored = clip.curves().filter(|curve| curve.playback != Playback::Samples);
        clip.span().is_none_or(is_short)
            && authored.all(|curve| {
                curve.numbers.iter().chain(&curve.tangents).all(|number| number.abs() < 1e3)
            })
    })
}

fn five_times(clip: &Clip) -> Vec<Time> {
    let [first, last] = clip.span().unwrap_or_default().map(Time::nanos);
    let at = |step: i128| (i128::from(first) * (4 - step) + i128::from(last) * step) / 4;
    (0..5).map(|step| Time::from_nanos(at(step) as i64)).collect()
}
