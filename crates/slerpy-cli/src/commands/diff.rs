//! `slerpy diff`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use slerpy::{Clip, Clock, Form, Route, Target, Time, TrackDifference};
use slerpy_io::{Differences, Result};

use super::Outcome;
use crate::columns::{aligned, row};
use crate::flags::{GapFlags, InputFlags, not_negative};
use crate::terminal;

/// Measure the angle between the rotations of two files, track by track
#[derive(Args)]
#[command(after_help = "\
Files with the same times are compared key by key, and others at the keys of both. If both name a
space, the first is carried into the second's. Input flags apply to both, --invert to the first.

Examples:
  slerpy diff examples/flight.txt examples/flight.txt --tolerance 1e-9")]
pub struct Diff {
    /// The first file
    first: PathBuf,
    /// The second file
    second: PathBuf,
    /// Exit with status 1 if any angle is larger than this, or a track has no counterpart
    #[arg(long, value_name = "DEGREES", value_parser = not_negative)]
    tolerance: Option<f64>,
    /// Print JSON, with angles in degrees and times in seconds
    #[arg(long)]
    json: bool,
    /// The form of the second file, if it differs from the first's
    #[arg(long, value_name = "FORM")]
    second_from: Option<Form>,
    /// The objects are cameras
    #[arg(long)]
    camera: bool,
    /// The axis maps from the first file to the second
    #[arg(long, value_name = "ROUTE", allow_hyphen_values = true)]
    route: Option<Route>,
    #[command(flatten)]
    gaps: GapFlags,
    #[command(flatten)]
    input: InputFlags,
}

struct Compared<'a> {
    clip: &'a Clip,
    track: TrackDifference,
}

impl Compared<'_> {
    fn worst_time(&self) -> Option<Time> {
        (self.clip.clock == Clock::Seconds).then_some(self.track.worst_time)
    }
}

impl Diff {
    pub fn run(self) -> Result<Outcome> {
        let first = self.input.open_numbers(&self.first)?;
        let second = self.input.open_second(&first, &self.second, self.second_from)?;
        let how = Target {
            camera: self.camera,
            route: self.route,
            invert: self.input.invert,
            ..Target::default()
        };
        let Differences { tracks, unpaired, .. } =
            first.difference(&second, how, self.gaps.gaps())?;
        let in_clip = |(clip, track): (usize, _)| Compared { clip: &first.clips[clip], track };
        let compared: Vec<_> = tracks.into_iter().map(in_clip).collect();
        for (document, names) in
            [&first, &second].into_iter().zip(&unpaired).filter(|(_, names)| !names.is_empty())
        {
            terminal::notes([format!("only in {}: {}", document.name(), names.join(", "))]);
        }

        let moved = compared.iter().map(|entry| entry.track.axes).find(|axes| !axes.keeps_axes());
        terminal::notes([moved.map_or("axes: taken to be the same in both".to_owned(), |axes| {
            format!("axes: {axes}")
        })]);

        let largest =
            compared.iter().map(|entry| entry.track.largest.to_degrees()).fold(0.0, f64::max);
        if self.json {
            let tracks: Vec<_> = compared.iter().map(to_json).collect();
            terminal::print_json(
                &json!({"largest": largest, "tracks": tracks, "only_in_first": unpaired[0], "only_in_second": unpaired[1]}),
            )?;
        } else {
            terminal::print(table(&compared, first.clips.len() > 1))?;
        }
        let differs = self.tolerance.is_some_and(|tolerance| {
            largest > tolerance || unpaired.iter().any(|names| !names.is_empty())
        });
        Ok(if differs { Outcome::Fault } else { Outcome::Done })
    }
}

fn to_json(entry: &Compared) -> serde_json::Value {
    json!({
        "clip": entry.clip.name,
        "track": entry.track.name,
        "largest": entry.track.largest.to_degrees(),
        "mean": entry.track.mean.to_degrees(),
        "rms": entry.track.rms.to_degrees(),
        "time": entry.worst_time().map(Time::seconds),
        "compared": entry.track.compared,
        "skipped": entry.track.skipped,
    })
}

fn table(compared: &[Compared], names_clips: bool) -> Vec<String> {
    let degrees = |radians: f64| match radians.to_degrees() {
        tiny @ ..1e-3 if tiny > 0.0 => format!("{tiny:.2e}°"),
        angle => format!("{angle:.6}°"),
    };
    let mut rows = vec![row!["track", "largest", "mean", "RMS", "worst at", "compared", "skipped"]];
    for entry @ Compared { clip, track } in compared {
        let name =
            if names_clips { format!("{}/{}", clip.name, track.name) } else { track.name.clone() };
        let at = match (entry.worst_time(), clip.clock) {
            (Some(time), _) => format!("{time} s"),
            (None, Clock::Rows) => format!("row {}", track.worst_time.seconds() + 1.0),
            _ => "-".to_owned(),
        };
        rows.push(row![
            name,
            degrees(track.largest),
            degrees(track.mean),
            degrees(track.rms),
            at,
            track.compared,
            track.skipped
        ]);
    }
    aligned("<>>>>>>", &rows)
}
