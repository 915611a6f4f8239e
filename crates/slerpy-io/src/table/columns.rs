//! Which columns are written, in which order, and under which names.

use slerpy::{
    Clip, Clock, Convention, Encoding, Node, Playback, RotationCurve, SpaceChange, TimeUnit,
};

use super::clock::Spelling;
use super::known;
use super::roles::Marks;
use super::schema::Schema;
use crate::describe::listed;
use crate::{Error, Layout, Result};

/// One column of the output.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Field {
    /// The time, and the source's column whose text can stand for it.
    Time(Spelling, Option<usize>),
    /// The whole seconds of the time, or the nanoseconds beyond them.
    TimePart {
        nanoseconds: bool,
    },
    /// A number of one of the clip's curves, and the source's column that may hold the same.
    Number {
        curve: usize,
        part: usize,
        source: Option<usize>,
    },
    /// A column of the source that is in no curve.
    Other(usize),
    /// An entry of a covariance that is in the columns from `first`: the column `source` times `factor`.
    Entry {
        column: usize,
        first: usize,
        source: usize,
        factor: f64,
    },
    Zero,
}

/// The table that a clip was read from, and what has happened to the clip since.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub schema: &'a Schema,
    pub preamble: &'a [u8],
    /// The change of space, if the clip was converted at all.
    pub change: Option<SpaceChange>,
    pub has_same_times: bool,
}

pub(super) type Column = (Field, String);

/// Names that say the form, so that they read back with no flags.
pub(super) fn rotation_names(convention: &Convention, prefix: &str, marks: Marks) -> Vec<String> {
    let is_plain =
        matches!(convention.encoding, Encoding::Quaternion(_)) && !convention.names_space();
    // With no space, a length unit belongs in the positions' own names.
    let mut axes = *convention;
    axes.space.length = convention.space.length.filter(|_| convention.names_space());

    let form = if is_plain { String::new() } else { format!(" [{axes}{}]", marks.spelled()) };
    let stem = |slot: &str| match convention.encoding {
        Encoding::Quaternion(_) => "q",
        Encoding::Euler(_) if slot.starts_with(['x', 'y', 'z']) && slot != "yaw" => "rot_",
        Encoding::Rotvec(_) => "rotvec_",
        Encoding::AxisAngle(_) if slot != "angle" => "axis_",
        _ => "",
    };
    convention
        .encoding
        .names()
        .iter()
        .map(|slot| format!("{prefix}{}{slot}{form}", stem(slot)))
        .collect()
}

pub(super) fn track_columns(
    clip: &Clip,
    node: &Node,
    track: &RotationCurve,
    curve: usize,
) -> Vec<Column> {
    let marks = Marks { keys: track.curve.playback == Playback::Keys, relative: node.is_relative };
    numbers(curve, rotation_names(&clip.convention(track), &prefix(clip, node), marks))
}

pub(super) fn seconds_column(clip: &Clip) -> Option<Column> {
    (clip.clock == Clock::Seconds)
        .then(|| (Field::Time(Spelling::Number(TimeUnit::Seconds, 1), None), "time [s]".to_owned()))
}

fn numbers(curve: usize, names: impl IntoIterator<Item = String>) -> Vec<Column> {
    names
        .into_iter()
        .enumerate()
        .map(|(part, name)| (Field::Number { curve, part, source: None }, name))
        .collect()
}

fn triple(curve: usize, stem: &str, unit: Option<String>) -> Vec<Column> {
    let unit =
        unit.filter(|unit| !unit.contains('=')).map_or(String::new(), |unit| format!(" [{unit}]"));
    numbers(curve, ["x", "y", "z"].map(|axis| format!("{stem}{axis}{unit}")))
}

fn prefix(clip: &Clip, node: &Node) -> String {
    if clip.nodes.len() > 1 { format!("{}.", node.name) } else { String::new() }
}

/// Each node, with the index of its first curve among the clip's.
pub(super) fn nodes(clip: &Clip) -> impl Iterator<Item = (&Node, usize)> {
    clip.nodes
        .iter()
        .scan(0, |next, node| Some((node, std::mem::replace(next, *next + node.curves().count()))))
}

pub(super) fn added_vectors(
    clip: &Clip,
    node: &Node,
    first_curve: usize,
    from: usize,
) -> Vec<Column> {
    let first = first_curve + node.curves().count() - node.vectors.len();
    let columns = |(at, vector): (usize, &slerpy::NamedVector)| {
        let unit = (vector.name == Clip::ANGULAR_VELOCITY).then(|| "rad/s".to_owned());
        triple(first + at, &format!("{}{}_", prefix(clip, node), vector.name), unit)
    };
    node.vectors.iter().enumerate().skip(from).flat_map(columns).collect()
}

/// The columns of a clip that did not come from a table.
pub(super) fn fresh_columns(clip: &Clip, notes: &mut Vec<String>) -> Vec<Column> {
    let mut columns: Vec<Column> = seconds_column(clip).into_iter().collect();
    for (node, first) in nodes(clip) {
        let (prefix, position) = (prefix(clip, node), first + usize::from(node.rotation.is_some()));
        if node.position.is_some() {
            columns.extend(triple(
                position,
                &format!("{prefix}t"),
                clip.space.space().length.map(|length| length.to_string()),
            ));
        }
        if let Some(track) = &node.rotation {
            columns.extend(track_columns(clip, node, track, first));
        }
        if node.scale.is_some() {
            columns.extend(triple(
                position + usize::from(node.position.is_some()),
                &format!("{prefix}scale_"),
                None,
            ));
        }
        columns.extend(added_vectors(clip, node, first, 0));
    }
    if clip.nodes.iter().any(|node| node.parent.is_some()) {
        notes.push(
            "each track is relative to its parent; a table does not hold the hierarchy".to_owned(),
        );
    }
    columns
}

/// The columns of a named layout, taken from `columns`. EuRoC keeps the rest after its own.
pub(super) fn arranged(
    clip: &Clip,
    columns: Vec<Column>,
    known: &known::Known,
    notes: &mut Vec<String>,
) -> Result<Vec<Column>> {
    let Some((node, first)) = nodes(clip).find(|(node, _)| node.rotation.is_some()) else {
        return Ok(columns);
    };
    let (mut rotation, mut position) = (0.., 0..);
    let mut own = Vec::new();
    for &name in known.columns {
        let is_position = name.starts_with("p_") || (name.len() == 2 && name.starts_with('t'));
        let field = match known.time_unit.filter(|_| name == "timestamp") {
            Some(_) if clip.clock != Clock::Seconds => {
                let cause = format!(
                    "{} needs times, and these are missing or of unknown unit",
                    known.title
                );
                return Err(Error::new(cause)
                    .with_remedy("give --time-unit, --input-rate HZ or --times FILE"));
            }
            Some(unit) => Field::Time(Spelling::Number(unit, unit.decimals().min(1)), None),
            None if is_position && node.position.is_none() => Field::Zero,
            None if is_position => {
                Field::Number { curve: first + 1, part: position.next().unwrap_or(0), source: None }
            }
            None => {
                Field::Number { curve: first, part: rotation.next().unwrap_or(0), source: None }
            }
        };
        let length = clip.space.space().length.map_or(String::new(), |length| length.to_string());
        own.push((
            field,
            name.replace("[m]", &format!("[{}]", if length.contains('=') { "" } else { &length })),
        ));
    }
    if node.position.is_none() {
        notes.push(format!("there are no positions, so {} gets zeros", known.title));
    }
    let is_placed = |field: &Field| match field {
        Field::Number { curve, .. } => {
            *curve == first || (*curve == first + 1 && node.position.is_some())
        }
        Field::Time(..) | Field::TimePart { .. } => known.time_unit.is_some(),
        Field::Other(_) | Field::Entry { .. } | Field::Zero => false,
    };
    let rest: Vec<Column> = columns.into_iter().filter(|(field, _)| !is_placed(field)).collect();
    if known.layout == Layout::Euroc {
        own.extend(rest);
    } else if !rest.is_empty() {
        let names: Vec<&String> = rest.iter().map(|(_, name)| name).collect();
        notes.push(format!(
            "{} has no place for the columns {}, which are left out",
            known.title,
            listed(&names)
        ));
    }
    Ok(own)
}
