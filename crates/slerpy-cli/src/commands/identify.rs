//! `slerpy identify`

use std::path::Path;

use clap::Args;
use serde_json::json;
use slerpy::{Candidate, Convention, Identification, Reading};
use slerpy_io::{Error, Result, counted};

use crate::flags::{self, InputFlags, positive};
use crate::spelling::{quoted, rounded_list, target_flags};
use crate::terminal;

/// Work out the form of some numbers, given the same rotations in a known form
#[derive(Args)]
#[command(mut_arg("from", |from| from.visible_alias("known").help("The form of the KNOWN rotations")), after_help = "\
--columns names the unknown file's columns. The other input flags describe the known file.

Examples:
  slerpy identify 10,20,30 0.127679,0.144878,0.239298,0.951549 --known xyzw
  slerpy identify 0,90,0 0,0,-90 10,20,30 -30,10,-20 --known ros:deg")]
pub struct Identify {
    /// Unknown numbers and then the same rotation in the known form, once or more; or two files
    #[arg(value_names = ["UNKNOWN", "KNOWN"], required = true, num_args = 2..)]
    pairs: Vec<String>,
    /// The largest root-mean-square angle that counts as a fit
    #[arg(long, value_name = "DEGREES", default_value_t = 0.5, value_parser = positive)]
    tolerance: f64,
    /// The known file's columns, if they are not recognised
    #[arg(long, value_name = "A,B,C")]
    known_columns: Option<String>,
    /// List every reading and every equivalent spelling
    #[arg(long)]
    all: bool,
    /// Print JSON, with every candidate. Residuals are in degrees
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputFlags,
}

/// How many readings, and how many spellings of each, are listed by default.
const SHOWN: usize = 6;

struct Found {
    identification: Identification,
    known: Convention,
    /// The flag that names the unknown file's columns, if they need naming.
    columns: String,
}

impl Identify {
    pub fn run(self) -> Result<()> {
        if self.input.invert {
            return Err(
                Error::new("identify tries inversion by itself").with_remedy("leave --invert out")
            );
        }
        let found = match &self.pairs[..] {
            [unknown, known] if flags::is_file(unknown) => {
                self.in_files(Path::new(unknown), Path::new(known))?
            }
            _ => self.in_values()?,
        };
        if self.json {
            terminal::print_json(&found.to_json())
        } else {
            terminal::print(found.lines(if self.all { usize::MAX } else { SHOWN }))
        }
    }

    fn in_values(&self) -> Result<Found> {
        let ask = || {
            Error::new("the known rotations need a form")
                .with_remedy("give --known, as in --known xyzw")
        };
        let form = self.input.from.ok_or_else(ask)?;
        let known = form.resolve()?;
        let (pairs, odd) = self.pairs.as_chunks::<2>();
        if let [last] = odd {
            return Err(Error::new(format!("`{}` has no known rotation after it", last.trim())));
        }
        let (mut numbers, mut rotations) = (Vec::new(), Vec::new());
        for (index, [unknown, rotation]) in pairs.iter().enumerate() {
            let label = format!("pair {}", index + 1);
            let unknown = flags::numbers(&label, unknown)?;
            if ![3, 4, 9].contains(&unknown.len()) || numbers.len() != index * unknown.len() {
                return Err(Error::new(format!(
                    "{label}: each unknown value needs the same 3, 4 or 9 numbers, and this has {}",
                    unknown.len()
                )));
            }
            numbers.extend(unknown);
            rotations.push(flags::value(&label, rotation, form, known.encoding)?.1);
        }
        Ok(Found {
            identification: slerpy::identify(
                &numbers,
                &rotations,
                known,
                self.tolerance.to_radians(),
            ),
            known,
            columns: String::new(),
        })
    }

    fn in_files(&self, unknown: &Path, known: &Path) -> Result<Found> {
        let plain = InputFlags { columns: self.input.columns.clone(), ..InputFlags::default() };
        let unknown =
            slerpy_io::read_unidentified(terminal::open(unknown)?, &plain.read_options()?)?;
        let document = InputFlags {
            columns: self.known_columns.iter().cloned().collect(),
            ..self.input.clone()
        }
        .open_numbers(known)?;
        let (index, node) = document
            .find_track(None)
            .map_err(|error| error.with_remedy("choose one with --track"))?;
        let clip = &document.clips[index];
        let identification = unknown
            .clip
            .identify(clip, node, self.tolerance.to_radians())
            .map_err(|error| document.explain(&error))?;
        let known = clip
            .tracks()
            .map(|(_, track)| clip.convention(track))
            .next()
            .unwrap_or(Convention::new(slerpy::Encoding::XYZW));
        Ok(Found {
            identification,
            known,
            columns: unknown
                .columns
                .map_or(String::new(), |columns| format!(" --columns {columns}")),
        })
    }
}

impl Found {
    /// The flags of `convert` that read the unknown numbers, short of `--to`.
    fn flags(&self, Candidate { from, target, .. }: &Candidate) -> String {
        format!("--from {}{}", quoted(&from.to_string()), target_flags(target))
    }

    fn all_flags(&self, candidate: &Candidate) -> String {
        format!(
            "{}{} --to {}",
            self.flags(candidate),
            self.columns,
            quoted(&self.known.to_string())
        )
    }

    fn telling_value(&self) -> Option<Vec<f64>> {
        self.identification.telling_rotation.map(|rotation| self.known.encoding.encode(rotation))
    }

    fn lines(&self, shown: usize) -> Vec<String> {
        let Identification { readings, fits, samples, .. } = &self.identification;
        let samples = counted(*samples, "sample");
        let mut lines = vec![match (fits, readings.len()) {
            (false, _) => format!("Nothing fits the {samples}. These come nearest:"),
            (true, 1) => format!("One reading fits the {samples}."),
            (true, count) => format!(
                "{count} different readings fit the {samples}, which cannot tell them apart."
            ),
        }];
        for (rank, reading) in readings.iter().take(shown).enumerate() {
            lines.push(String::new());
            lines.extend(self.reading_lines(rank + 1, reading, shown));
        }
        if readings.len() > shown {
            lines.extend([
                String::new(),
                format!("... and {} more; --all lists them.", readings.len() - shown),
            ]);
        }
        if let Some(value) = self.telling_value() {
            let advice = format!(
                "To tell them apart, add a sample of the rotation {} in {}.",
                rounded_list(&value),
                self.known
            );
            lines.extend([String::new(), advice]);
        }
        lines
    }

    fn reading_lines(&self, rank: usize, reading: &Reading, shown: usize) -> Vec<String> {
        let best = &reading.candidates[0];
        let meaning =
            best.from.resolve().map_or(String::new(), |convention| convention.encoding.to_string());
        let inverted = if best.target.invert { ", inverted (conjugated)" } else { "" };
        let mut lines = vec![
            format!("{rank}. {}", self.all_flags(best)),
            format!("   {meaning}{inverted}; residual {:.2e}°", reading.residual.to_degrees()),
        ];
        // Spellings that need no more than the best one are all worth seeing, since one may be the user's program.
        let is_as_plain = |other: &&Candidate| other.target == best.target;
        let (plain, rest): (Vec<&Candidate>, Vec<&Candidate>) =
            reading.candidates[1..].iter().partition(is_as_plain);
        let forms: Vec<String> = plain.iter().map(|other| other.from.to_string()).collect();
        lines.extend(
            forms.chunks(6).map(|forms| format!("   the same as --from {}", forms.join(", "))),
        );
        match rest.len() {
            0 => {}
            count if shown != usize::MAX => lines.push(format!(
                "   and {} with other axis maps; --all lists them",
                counted(count, "equivalent spelling")
            )),
            _ => lines
                .extend(rest.iter().map(|other| format!("   the same as {}", self.flags(other)))),
        }
        lines
    }

    fn to_json(&self) -> serde_json::Value {
        let Identification { readings, fits, samples, .. } = &self.identification;
        let candidates = readings.iter().enumerate().flat_map(|(index, reading)| {
            reading.candidates.iter().map(move |candidate| {
                json!({
                    "reading": index + 1,
                    "form": candidate.from.to_string(),
                    "invert": candidate.target.invert,
                    "camera": candidate.target.camera,
                    "route": candidate.target.route.map(|route| route.to_string()),
                    "residual": reading.residual.to_degrees(),
                    "flags": self.all_flags(candidate),
                })
            })
        });
        json!({"fits": fits, "samples": samples, "readings": readings.len(), "telling_rotation": self.telling_value(), "candidates": candidates.collect::<Vec<_>>()})
    }
}
