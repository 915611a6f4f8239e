//! Tables with no header.

use slerpy::{Encoding, Form, MatrixLayout};

use super::columns::rotation_names;
use super::dialect::Separator;
use super::head::Head;
use super::known::{self, Known};
use super::names::Name;
use super::roles::Marks;
use super::rotations::stated_encoding;
use crate::{Error, Layout, ReadOptions, Result};

/// Fewer rows than this say too little to overrule a layout.
const FEWEST_TELLING_ROWS: usize = 5;

/// Names for a file with no header: a known layout's, or those that `--from` and the width imply.
pub(super) fn assumed_names(
    head: &Head,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Name>> {
    let (width, from) = (head.width, &options.from);
    let stated = stated_encoding(from, None)?;
    let as_known =
        known::ALL.iter().find(|known| known.may_lack_header && known.columns.len() == width);
    let own = |known: &Known| {
        if known.layout == Layout::Tum {
            Encoding::XYZW
        } else {
            Encoding::Matrix(MatrixLayout::Rows)
        }
    };
    if let Some(known) =
        as_known.filter(|known| !from.names_encoding() || stated == Some(own(known)))
    {
        if !from.names_encoding() {
            refuse_misfit(head, known, own(known))?;
            refuse_euroc_style(head, known)?;
        }
        notes.push(format!(
            "{width} unnamed columns, read as {}: {}",
            known.title,
            known.columns.join(" ")
        ));
        return Ok(known.columns.iter().map(|name| Name::new(name)).collect());
    }
    let leading = stated.and_then(|encoding| match width.checked_sub(encoding.width())? {
        0 => Some(&[][..]),
        1 => Some(&known::TUM.columns[..1]),
        4 => Some(&known::TUM.columns[..4]),
        _ => None,
    });
    let (Some(encoding), Some(leading)) = (stated, leading) else {
        return Err(match width {
            1 => Error::new("it holds one column, such as a list of times, and no rotations").with_remedy("give it to --at or --times"),
            _ => Error::new(format!("it has {width} columns and no header that names them"))
                .with_remedy("give --from FORM, and --columns with their numbers, as in --from wxyz --columns 2,3,4,5"),
        });
    };
    let rotation = rotation_names(&from.with_encoding(encoding), "", Marks::default());
    let names: Vec<String> = leading.iter().map(|&name| name.to_owned()).chain(rotation).collect();
    notes.push(format!("{width} unnamed columns, read as {}", names.join(", ")));
    Ok(names.iter().map(|name| Name::new(name)).collect())
}

/// Commas and whole nanoseconds are EuRoC's habits and not TUM's, and EuRoC puts the scalar first.
fn refuse_euroc_style(head: &Head, known: &Known) -> Result<()> {
    let is_nanoseconds =
        |stamp: &str| stamp.len() >= 18 && stamp.bytes().all(|byte| byte.is_ascii_digit());
    let has_commas = head.dialect.separator == Separator::Byte(b',');
    if known.layout == Layout::Tum && has_commas && head.column(0).all(is_nanoseconds) {
        return Err(Error::new("its 8 unnamed columns could be TUM's, which end in xyzw, or EuRoC's, which end in wxyz")
            .with_remedy("give --from xyzw or --from wxyz"));
    }
    Ok(())
}

/// Refuses a file that has a layout's width while its numbers show that it holds something else.
fn refuse_misfit(head: &Head, known: &Known, encoding: Encoding) -> Result<()> {
    let all: Vec<usize> = (0..head.width).collect();
    let rows: Vec<Vec<f64>> = head.numbers(&all).collect();
    let mostly = |columns: &[usize], holds: fn(f64) -> bool| {
        let error = |row: &Vec<f64>| {
            encoding.unit_error(&columns.iter().map(|&column| row[column]).collect::<Vec<_>>())
        };
        let count = rows.iter().map(error).filter(|&error| holds(error)).count();
        count >= FEWEST_TELLING_ROWS && 10 * count >= 9 * rows.len()
    };
    let own: Vec<usize> =
        (0..head.width).filter(|&at| !known.columns[at].starts_with('t')).collect();
    let elsewhere = all.windows(own.len()).find(|run| mostly(run, |error| error < 1e-3));
    let remedy = match elsewhere {
        Some(run) if mostly(&own, |error| error > 1e-2) => {
            let numbers: Vec<String> = run.iter().map(|column| (column + 1).to_string()).collect();
            format!(
                "other columns do: give --columns {}, and their form in --from",
                numbers.join(",")
            )
        }
        _ if mostly(&own, |error| error > 3.0) => {
            let form = Form::default().with_encoding(encoding);
            format!("name the columns with --columns and --from, or insist with --from {form}")
        }
        _ => return Ok(()),
    };
    let (width, title) = (head.width, known.title);
    let cause = format!(
        "it has {width} unnamed columns, but they hold no rotations where {title} has them"
    );
    Err(Error::new(cause).with_remedy(remedy))
}
