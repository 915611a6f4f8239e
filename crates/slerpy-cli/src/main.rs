//! The `slerpy` command: parse, resolve, run.

mod columns;
mod commands;
mod flags;
mod pictures;
mod spelling;
mod terminal;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Outcome};

/// Get 3D rotations right between programs and between keyframes.
#[derive(Parser)]
#[command(name = "slerpy", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  slerpy compare 0,0,0 90,60,90
  slerpy convert 10,20,30 --from unity --to unreal
  slerpy resample examples/flight.txt --rate 10 --to intrinsic-zyx
  slerpy check examples/flight.txt --to intrinsic-zyx --allow sign-flip

Exit status: 0 done, 1 `check` found a fault or `diff` exceeded its tolerance, 2 bad usage or input.";

fn main() -> ExitCode {
    match Cli::parse_from(std::env::args_os().map(shield_negative_numbers)).command.run() {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) if error.io_kind() == Some(ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(&error);
            ExitCode::from(Outcome::BadInput as u8)
        }
    }
}

/// A leading space keeps a value such as `-10,20,30` from being taken for a flag.
fn shield_negative_numbers(argument: OsString) -> OsString {
    let is_number = |text: &&str| {
        text.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        })
    };
    argument.to_str().filter(is_number).map_or(argument.clone(), |text| format!(" {text}").into())
}
