//! `slerpy resample`

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use slerpy::{ConvertOptions, Method, ResampleOptions, TimeUnit};
use slerpy_io::{Result, Timing};

use crate::flags::{FileFlags, GapFlags, InputFlags, RelativeFlags, TargetFlags, rate};
use crate::terminal;

/// Sample a log or an animation at a new rate, or at another file's times
#[derive(Args)]
#[command(group = ArgGroup::new("timing").required(true), after_help = "\
Times outside a log, or inside a dropout, are left out and counted on stderr.

Examples:
  slerpy resample examples/flight.txt --rate 10
  slerpy resample examples/flight.txt --at examples/camera_times.txt -o poses.txt
  slerpy resample examples/flight.txt --rate 50 --method spline --angular-velocity -o smooth.csv
  slerpy resample examples/wave.bvh --rate 60 -o wave60.bvh")]
pub struct Resample {
    /// The file, or `-` for stdin
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// Samples per second, from the first key, such as 50 or 30000/1001
    #[arg(long, alias = "fps", value_name = "HZ", group = "timing", value_parser = rate)]
    rate: Option<f64>,
    /// A log or a bare list whose times to use
    #[arg(long, value_name = "FILE", group = "timing")]
    at: Option<PathBuf>,
    /// The unit of those times, if that file does not tell it. By default the input's own
    #[arg(long, value_name = "UNIT", requires = "at")]
    at_unit: Option<TimeUnit>,
    /// axis (or slerp), euler, euler-short, matrix, polar, nlerp, step, squad or spline. By default
    /// the file is played as it is meant to be
    #[arg(long, value_name = "NAME")]
    method: Option<Method>,
    #[command(flatten)]
    gaps: GapFlags,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    file: FileFlags,
    /// Add columns with the angular velocity about the object's own axes, in radians per second
    #[arg(long)]
    angular_velocity: bool,
    #[command(flatten)]
    relative: RelativeFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Resample {
    pub fn run(self) -> Result<()> {
        let mut convert =
            ConvertOptions { gaps: self.gaps.gaps(), ..self.target.options(&self.input) };
        let mut document =
            self.relative.apply(self.input.open_numbers(&self.path)?, &self.input, &mut convert)?;
        let timing = match &self.at {
            Some(path) => Timing::At(document.read_stamps(terminal::open(path)?, self.at_unit)?),
            None => Timing::Rate(self.rate.unwrap_or_default()),
        };
        let options = ResampleOptions {
            method: self.method,
            angular_velocity: self.angular_velocity,
            convert,
        };
        let layout = self
            .file
            .layout
            .unwrap_or_else(|| document.layout_for_samples(Some(self.file.path()), &options));
        self.file.save(document.resample(timing, &options, layout)?, layout)
    }
}
