//! `slerpy convert`

use std::path::Path;

use clap::Args;
use slerpy::{Axis, Convention, Conversion, ConvertOptions, Form, Program, Target};
use slerpy_io::{Error, Output, Result, describe_conversion, format_number};

use crate::columns::{aligned, row};
use crate::flags::{self, FileFlags, GapFlags, InputFlags, RelativeFlags, TargetFlags, positive};
use crate::spelling::{rounded, rounded_list};
use crate::terminal;

/// Convert a rotation, or every rotation in a file, to another form or program
#[derive(Args)]
#[command(after_help = "\
Examples:
  slerpy convert 10,20,30 --from unity --to unreal
  slerpy convert 0,0,0.7071,0.7071 --from ros:quat
  slerpy convert 30,40,50 --from intrinsic-zyx --to matrix
  slerpy convert '(Pitch=10,Yaw=20,Roll=30)' --from unreal --to unity:quat
  slerpy convert examples/flight.txt --from ros --to px4:quat -o ned.txt
  slerpy convert examples/wave.bvh --to best -o steady.bvh
  slerpy convert examples/door.csv --from blender --keys --to xyzw --tolerance 0.5")]
pub struct Convert {
    /// Numbers with commas or spaces between them, or a file, or `-` for stdin
    #[arg(value_name = "VALUE|FILE", required = true)]
    source: Vec<String>,
    #[command(flatten)]
    gaps: GapFlags,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    file: FileFlags,
    /// Add and drop keys so that playback stays this close to the source's between keys too.
    /// Euler output is then meant to be played as keys
    #[arg(long, value_name = "DEGREES", value_parser = positive)]
    tolerance: Option<f64>,
    #[command(flatten)]
    relative: RelativeFlags,
    #[command(flatten)]
    input: InputFlags,
}

/// What a value is shown as when no form is asked for.
const COMMON_FORMS: [&str; 14] = [
    "ypr",
    "xyzw",
    "wxyz",
    "axis-angle",
    "rotvec:rad",
    "intrinsic-xyz",
    "intrinsic-xzy",
    "intrinsic-yxz",
    "intrinsic-yzx",
    "intrinsic-zxy",
    "intrinsic-zyx",
    "extrinsic-xyz",
    "intrinsic-zxz",
    "intrinsic-zyz",
];

impl Convert {
    pub fn run(self) -> Result<()> {
        let options = ConvertOptions {
            tolerance: self.tolerance.map(f64::to_radians),
            gaps: self.gaps.gaps(),
            ..self.target.options(&self.input)
        };
        match &self.source[..] {
            [path] if flags::is_file(path) => self.convert_file(Path::new(path), options),
            [first, _, ..] if flags::is_file(first) => {
                Err(Error::new("convert takes one file").with_remedy("name the output with -o"))
            }
            words => self.convert_value(&words.join(" "), &options),
        }
    }

    fn convert_file(&self, path: &Path, mut options: ConvertOptions) -> Result<()> {
        if self.relative.relative_to.is_none() {
            let (input, read) = (terminal::open(path)?, self.input.read_options()?);
            return slerpy_io::convert_file(
                input,
                &read,
                &options,
                self.file.layout,
                self.file.path(),
            )
            .map(terminal::notes);
        }
        let document = self.relative.apply(self.input.open(path)?, &self.input, &mut options)?;
        let layout = self.file.layout_of(&document, &options);
        self.file.save(document.convert(&options, layout)?, layout)
    }

    fn convert_value(&self, text: &str, options: &ConvertOptions) -> Result<()> {
        if options.best_order
            || options.tolerance.is_some()
            || self.relative.relative_to.is_some()
            || self.file.layout.is_some()
        {
            return Err(Error::new(
                "`best`, --tolerance, --relative-to and --layout are for files, and this is a single value",
            ));
        }
        let remedy = "give --from, as in --from unity, --from xyzw or --from intrinsic-zyx; `slerpy identify` can work it out";
        let from = self
            .input
            .from
            .ok_or_else(|| Error::new("numbers alone do not say their form").with_remedy(remedy))?;
        let conversion = Conversion::new(from.resolve()?, &options.target)?;
        let (numbers, _) = &flags::value("the value", text, from, conversion.from.encoding)?;
        let converted = conversion.value(numbers).map_err(Error::new)?;
        let described = describe_conversion(&conversion, None);
        let lines = if self.target.to.is_some() {
            terminal::notes(described);
            vec![converted.into_iter().map(format_number).collect::<Vec<_>>().join(",")]
        } else {
            terminal::notes(described.iter().filter(|line| !line.starts_with("to:")));
            every_form(
                conversion.to,
                if conversion.keeps_rotations() { numbers } else { &converted },
                self.target.camera,
            )?
        };
        let is_far_off = conversion.from.encoding.unit_error(numbers) > 0.01;
        terminal::notes(is_far_off.then_some(
            "the numbers are far from unit length, and are read as the nearest rotation",
        ));
        let mut output = Output::create(self.file.path())?;
        output.write((lines.join("\n") + "\n").as_bytes())?;
        output.commit()
    }
}

/// One value in every common form, with its local axes and how far it is from lock.
fn every_form(convention: Convention, numbers: &[f64], camera: bool) -> Result<Vec<String>> {
    let rotation = convention.encoding.decode(numbers).map_err(Error::new)?;
    let row_for = |word: &str| {
        let conversion =
            Conversion::new(convention, &Target { camera, ..word.parse::<Form>().ok()?.into() })
                .ok()?;
        let encoding = conversion.to.encoding;
        let margin = encoding
            .as_euler()
            .map(|layout| conversion.rotation(rotation).gimbal_margin(layout.order).to_degrees());
        let unit = encoding.unit().map_or(String::new(), |unit| format!(" ({})", unit.word()));
        let margin = margin.map_or(String::new(), |margin| format!("{margin:.3}°"));
        Some(row![
            word,
            encoding.names().join(", ") + &unit,
            rounded_list(&conversion.value(numbers).ok()?),
            margin
        ])
    };
    let mut rows = vec![row!["form", "slots", "numbers", "gimbal margin"]];
    rows.extend(COMMON_FORMS.into_iter().filter_map(row_for));
    let has_axes = |program: &&Program| program.space.is_some() && convention.names_space();
    let programs: Vec<_> = Program::ALL
        .iter()
        .filter(has_axes)
        .filter(|program| program.native.width() < 9)
        .filter_map(|program| row_for(program.name))
        .collect();
    rows.extend((!programs.is_empty()).then(Vec::new).into_iter().chain(programs));

    let mut matrix =
        vec![[row!["matrix"], Axis::ALL.map(|axis| format!("local {axis}")).to_vec()].concat()];
    matrix.extend(
        rotation.to_matrix_rows().map(|entries| [row![""], entries.map(rounded).to_vec()].concat()),
    );
    Ok([aligned("<<<>", &rows), vec![String::new()], aligned("<>>>", &matrix)].concat())
}
