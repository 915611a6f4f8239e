//! `slerpy compare`

use clap::Args;
use serde_json::json;
use slerpy::{Convention, Form, Method, Path, PathMeasures};
use slerpy_io::{Error, Result};

use crate::columns::{aligned, row};
use crate::pictures::PictureFlags;
use crate::spelling::rounded_list;
use crate::{flags, terminal};

/// Show how the interpolation methods differ between two rotations
#[derive(Args)]
#[command(after_help = "\
Travel is the length of the path, and deviation the largest angle to the axis method at the same
moment. Speed is the peak over the mean. The margin is the least distance from gimbal lock, and p is
how far along that happens, from 0 at A to 1 at B.

Examples:
  slerpy compare 0,0,0 90,60,90
  slerpy compare 170,0,0 -170,0,0 --methods euler,euler-short,axis
  slerpy compare 0,0,0,1 0.5,0.5,0.5,0.5 --from xyzw --json
  slerpy compare 0,0,0 179,0,0 -o lurch.png")]
pub struct Compare {
    /// The start
    a: String,
    /// The end
    b: String,
    /// The form of A and B
    #[arg(long, value_name = "FORM", default_value = "ypr")]
    from: Form,
    /// Invert A and B first
    #[arg(long)]
    invert: bool,
    /// The methods, with commas between: euler, matrix, axis (or slerp), euler-short, polar, nlerp
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    methods: Vec<Method>,
    /// Print JSON, with angles in degrees
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureFlags,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let form = self.from.or_ypr();
        let convention = form.resolve()?;
        let path = self.path(&convention)?;
        terminal::notes([format!("from: {convention} ({})", convention.encoding)]);
        self.picture.compare(&convention, [&self.a, &self.b], self.invert, &self.methods)?;
        let methods = if self.methods.is_empty() { &Method::PAIRWISE } else { &self.methods[..] };
        let measured: Vec<(Method, PathMeasures)> =
            methods.iter().map(|&method| (method, path.with_method(method).measure())).collect();
        if self.json { print_json(&path, &measured) } else { print_table(&path, &measured) }
    }

    fn path(&self, convention: &Convention) -> Result<Path> {
        let value = |label, text| {
            flags::value(label, text, self.from, convention.encoding).map(|value| value.0)
        };
        let path = convention
            .path(Method::Axis, &value("A", &self.a)?, &value("B", &self.b)?)
            .map_err(Error::new)?;
        Ok(if self.invert { path.inverse() } else { path })
    }
}

fn print_json(path: &Path, measured: &[(Method, PathMeasures)]) -> Result<()> {
    let entry = |(method, measures): &(Method, PathMeasures)| {
        json!({
            "name": method.name(),
            "travel": measures.travel.to_degrees(),
            "deviation": measures.deviation.to_degrees(),
            "speed_ratio": measures.speed_ratio,
            "least_margin": measures.least_margin.to_degrees(),
            "least_margin_at": measures.least_margin_at,
        })
    };
    let (axis, angle) = path.axis_and_angle();
    let methods: Vec<_> = measured.iter().map(entry).collect();
    terminal::print_json(
        &json!({"angle": angle.to_degrees(), "axis": axis, "order": path.order().to_string(), "methods": methods}),
    )
}

fn print_table(path: &Path, measured: &[(Method, PathMeasures)]) -> Result<()> {
    let degrees = |radians: f64| format!("{:.3}°", radians.to_degrees());
    let mut rows =
        vec![row!["method", "travel", "deviation", "peak/mean speed", "least margin", "at p"]];
    for (method, measures) in measured {
        let speed = if measures.speed_ratio.is_finite() {
            format!("{:.3}", measures.speed_ratio)
        } else {
            "jumps".to_owned()
        };
        let at = format!("{:.3}", measures.least_margin_at);
        rows.push(row![
            method,
            degrees(measures.travel),
            degrees(measures.deviation),
            speed,
            degrees(measures.least_margin),
            at
        ]);
    }
    let (axis, angle) = path.axis_and_angle();
    let about = if angle > 0.0 {
        format!(", about the axis ({})", rounded_list(&axis))
    } else {
        String::new()
    };
    let summary = format!("A and B are {} apart{about}.", degrees(angle));
    terminal::print([vec![summary, String::new()], aligned("<>>>>>", &rows)].concat())
}
