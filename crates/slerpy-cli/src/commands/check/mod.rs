//! `slerpy check`

mod fix;
mod json;
mod text;

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use slerpy::{CheckOptions, Clip, Clock, Finding, FindingKind, Report, Time};
use slerpy_io::{Document, Place, Result};

use super::Outcome;
use crate::flags::{GapFlags, InputFlags, TargetFlags, not_negative};
use crate::terminal;

/// Find gimbal lock, flips, jumps and unusable keys in files
#[derive(Args)]
#[command(after_help = "\
Faults, which give exit status 1: euler-flip, sign-flip, half-turn, not-unit, missing, time.
Advice: gimbal-lock, spike, gap.

Examples:
  slerpy check examples/flight.txt --allow sign-flip
  slerpy check examples/flight.txt --to intrinsic-zyx --margin 10 --allow sign-flip --json")]
pub struct Check {
    /// The files. One that cannot be read does not stop the others
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Report passes that come this close to gimbal lock
    #[arg(long, value_name = "DEGREES", default_value_t = 5.0, value_parser = not_negative)]
    margin: f64,
    /// Treat a kind of finding as a fault
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    deny: Vec<FindingKind>,
    /// Treat a kind of finding as advice
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    allow: Vec<FindingKind>,
    /// List every finding, and not only the worst of each kind in each track
    #[arg(long)]
    all: bool,
    /// Print JSON, with every finding. Angles are in degrees and times in seconds
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gaps: GapFlags,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    input: InputFlags,
}

/// The findings in one clip of one file.
struct Checked<'a> {
    command: &'a Check,
    path: &'a Path,
    document: &'a Document,
    index: usize,
    report: Report,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let (mut outcome, mut findings, mut tracks, mut errors) =
            (Outcome::Done, Vec::new(), Vec::new(), Vec::new());
        for path in &self.paths {
            let checked = self.input.open_numbers(path).and_then(|document| {
                let clips = self.check(path, &document)?;
                let is_faulty = clips
                    .iter()
                    .flat_map(|clip| &clip.report.findings)
                    .any(|finding| self.is_fault(finding.kind));
                if self.json {
                    findings.extend(clips.iter().flat_map(Checked::findings_json));
                    tracks.extend(clips.iter().flat_map(Checked::tracks_json));
                } else {
                    terminal::print(
                        clips
                            .iter()
                            .flat_map(Checked::lines)
                            .chain([self.summary(&document, &clips)]),
                    )?;
                }
                Ok(if is_faulty { Outcome::Fault } else { Outcome::Done })
            });
            outcome = outcome.max(checked.unwrap_or_else(|error| {
                terminal::error(&error);
                errors.push(
                    json!({"file": path.display().to_string(), "message": error.to_string()}),
                );
                Outcome::BadInput
            }));
        }
        if self.json {
            terminal::print_json(
                &json!({"findings": findings, "tracks": tracks, "errors": errors}),
            )?;
        }
        Ok(outcome)
    }

    fn check<'a>(&'a self, path: &'a Path, document: &'a Document) -> Result<Vec<Checked<'a>>> {
        let options = CheckOptions {
            margin: self.margin.to_radians(),
            target: self.target.options(&self.input).target,
            gaps: self.gaps.gaps(),
        };
        let check = |(index, clip): (usize, &Clip)| {
            let report = clip.check(&options).map_err(|error| document.explain(&error))?;
            if clip.clock == Clock::UnknownUnit {
                terminal::notes([
                    "the unit of the times is not known, so gaps are not looked for; give --time-unit",
                ]);
            }
            Ok(Checked { command: self, path, document, index, report })
        };
        document.clips.iter().enumerate().map(check).collect()
    }

    fn is_fault(&self, kind: FindingKind) -> bool {
        self.deny.contains(&kind) || (kind.is_fault() && !self.allow.contains(&kind))
    }

    fn severity(&self, kind: FindingKind) -> &'static str {
        if self.is_fault(kind) { "error" } else { "advice" }
    }
}

impl Checked<'_> {
    fn clip(&self) -> &Clip {
        &self.document.clips[self.index]
    }

    fn time(&self, time: Time) -> Option<Time> {
        (self.clip().clock == Clock::Seconds).then_some(time)
    }

    fn place(&self, finding: &Finding) -> Place {
        self.document.place(finding.key)
    }
}
