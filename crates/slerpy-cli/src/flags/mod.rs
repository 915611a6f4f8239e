//! The flags that several commands share, and what they resolve to.

mod input;
mod output;
mod relative;

use std::path::Path;

use clap::Args;
use slerpy::{Encoding, Form, Gaps, Rotation, ValueError};
use slerpy_io::{Error, Result};

pub use input::InputFlags;
pub use output::{FileFlags, TargetFlags};
pub use relative::RelativeFlags;

/// A number above zero, which may be infinite.
pub fn positive(text: &str) -> std::result::Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| *number > 0.0)
        .ok_or_else(|| "it must be a number above zero".to_owned())
}

/// A rate above zero, which may be a ratio such as television's 30000/1001.
pub fn rate(text: &str) -> std::result::Result<f64, String> {
    let (count, seconds) = text.split_once('/').unwrap_or((text, "1"));
    Ok(positive(count)? / positive(seconds)?)
}

pub fn not_negative(text: &str) -> std::result::Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| *number >= 0.0)
        .ok_or_else(|| "it must be a number, zero or more".to_owned())
}

/// Which steps are too long to interpolate across.
#[derive(Args, Clone, Debug)]
pub struct GapFlags {
    /// The longest step that is not a gap, or `inf`. By default, in a log of 100 rows or more, a gap
    /// is over both 0.25 s and 10 times the median step
    #[arg(long, value_name = "SECONDS", value_parser = not_negative, help_heading = "Options")]
    max_gap: Option<f64>,
}

impl GapFlags {
    pub fn gaps(&self) -> Gaps {
        self.max_gap.map_or(Gaps::Dropouts, Gaps::Over)
    }
}

/// Typed numbers, with the argument's name in any error.
pub fn numbers(label: &str, text: &str) -> Result<Vec<f64>> {
    slerpy::parse_numbers(text).map_err(|error| Error::new(format!("{label}: {error}")))
}

/// A typed rotation: its numbers, in the order of `encoding`, and its pose.
pub fn value(
    label: &str,
    text: &str,
    form: Form,
    encoding: Encoding,
) -> Result<(Vec<f64>, Rotation)> {
    let read = |encoding: Encoding| -> std::result::Result<_, ValueError> {
        let numbers = encoding.parse(text)?;
        encoding.decode(&numbers).map(|pose| (numbers, pose))
    };
    read(encoding).map_err(|cause| {
        let error = Error::new(format!("{label}: {cause}"));
        let fits = |other: &Form| other.resolve().is_ok_and(|other| read(other.encoding).is_ok());
        let own =
            ["quat", "euler", "matrix"].map(|word| format!("{}:{word}", form.space_only()).parse());
        match own.into_iter().flatten().find(fits) {
            Some(other) => error.with_remedy(format!("did you mean --from {other}?")),
            None if matches!(cause, ValueError::Count { .. } | ValueError::Labels { .. }) => {
                error.with_remedy("if the numbers are in another form, name it with --from")
            }
            None => error,
        }
    })
}

/// Whether an argument is a file, as opposed to typed numbers.
pub fn is_file(argument: &str) -> bool {
    let has_extension = Path::new(argument)
        .extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| extension.chars().all(char::is_alphabetic));
    let is_path =
        !argument.contains('=') && (has_extension || !argument.trim().contains([',', ' ']));
    argument == "-"
        || Path::new(argument).exists()
        || (is_path && slerpy::parse_numbers(argument).is_err())
}
