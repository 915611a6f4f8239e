//! What each table layout can hold.

use std::path::Path;

use slerpy::{Clip, Conversion, ConvertOptions, Encoding, Form, Keying, MatrixLayout};

use super::Table;
use super::groups::Group;
use super::roles::Role;
use super::schema::Schema;
use crate::describe::listed;
use crate::{Error, Layout, Result, VectorRule};

/// The one encoding that a layout can hold, and its word.
pub(super) fn fixed_encoding(layout: Layout) -> Option<(Encoding, &'static str)> {
    match layout {
        Layout::Tum => Some((Encoding::XYZW, "xyzw")),
        Layout::Kitti => Some((Encoding::Matrix(MatrixLayout::Rows), "matrix-rows")),
        Layout::Euroc => Some((Encoding::WXYZ, "wxyz")),
        _ => None,
    }
}

fn first_conversion(clip: &Clip, options: &ConvertOptions) -> Option<Conversion> {
    Conversion::for_file(clip.convention(clip.tracks().next()?.1), &options.target).ok()
}

/// The layout that `path` names, or else `own` if that can hold the new form, or else CSV.
pub(crate) fn choose_layout(
    own: Layout,
    clip: Option<&Clip>,
    path: Option<&Path>,
    options: &ConvertOptions,
) -> Layout {
    let encoding = clip
        .and_then(|clip| first_conversion(clip, options))
        .map(|conversion| conversion.to.encoding);
    let holds = fixed_encoding(own).is_none_or(|(fixed, _)| {
        !options.best_order && encoding.is_none_or(|encoding| encoding == fixed)
    });
    match path.and_then(Layout::of_path) {
        // EuRoC logs are themselves `.csv` files.
        Some(Layout::Csv) if own == Layout::Euroc && holds => own,
        Some(named) => named,
        None if holds => own,
        None => Layout::Csv,
    }
}

pub(crate) fn fit(
    table: Option<&Table>,
    clip: &Clip,
    options: ConvertOptions,
    layout: Layout,
) -> Result<ConvertOptions> {
    fit_schema(table.map(|table| &table.schema), clip, options, layout)
}

pub(super) fn fit_schema(
    schema: Option<&Schema>,
    clip: &Clip,
    mut options: ConvertOptions,
    layout: Layout,
) -> Result<ConvertOptions> {
    options.keying = Some(Keying::Rows);
    if let Some((fixed, word)) = fixed_encoding(layout) {
        let tracks: Vec<&str> =
            clip.tracks().map(|(node, _)| clip.nodes[node].name.as_str()).collect();
        if tracks.len() != 1 {
            let cause = format!(
                "{} holds one track, and there are {}: {}",
                layout.title(),
                tracks.len(),
                listed(&tracks)
            );
            return Err(Error::new(cause).with_remedy("choose one with --track, or write CSV"));
        }
        // As on input, where the layout gives the encoding, a program gives only the space.
        options.target.form = options.target.form.or(word.parse::<Form>()?);
        if options.best_order
            || first_conversion(clip, &options)
                .is_some_and(|conversion| conversion.to.encoding != fixed)
        {
            return Err(Error::new(format!("{} holds only {fixed}", layout.title()))
                .with_remedy("write CSV, which holds any form"));
        }
    }
    let Some(schema) = schema else { return Ok(options) };
    options.keep_keys |= !schema.other_columns().is_empty();
    if options.target.invert {
        require_known_positions(schema)?;
    }
    if first_conversion(clip, &options).is_some_and(|conversion| !conversion.axes().keeps_axes()) {
        require_known(schema, schema.unknown.iter().collect())?;
    }
    Ok(options)
}

/// Refuses to move poses while their positions may be among the columns that are not understood.
pub(super) fn require_known_positions(schema: &Schema) -> Result<()> {
    let lacks_position = schema.tracks.iter().any(|track| track.position.is_none());
    require_known(
        schema,
        schema
            .unknown
            .iter()
            .filter(|group| {
                group.role == Role::Position || (lacks_position && !group.role.is_rotation())
            })
            .collect(),
    )
}

/// Refuses to move the poses into other axes while some columns would stay behind.
fn require_known(schema: &Schema, unknown: Vec<&Group>) -> Result<()> {
    let Some(first) = unknown.first() else { return Ok(()) };
    let span = |group: &Group| {
        let labels = [group.columns[0], group.columns[group.columns.len() - 1]]
            .map(|column| schema.label(column));
        labels.join(" to ")
    };
    let spans: Vec<String> = unknown.iter().copied().map(span).collect();
    let cause = format!(
        "the axes change, but it is not known how these columns must follow: {}",
        listed(&spans)
    );
    let keep = "--vector keep leaves them in the old axes";
    let name = schema.label(first.columns[0]);
    Err(Error::new(cause).with_remedy(match first.role {
        role if role.is_rotation() => format!("give their form in --from; {keep}"),
        Role::Position => {
            format!("give them the unit of length that the other positions have; {keep}")
        }
        _ if first.columns.len() == 3 => format!(
            "give --vector '{name}=KIND', where KIND is one of {}; {keep}",
            VectorRule::words()
        ),
        _ => format!("name any position among them with --position-columns; {keep}"),
    }))
}

/// Checks that a table's poses can become an animation. Returns a note on the columns that cannot.
pub(crate) fn leave_for_animation(
    table: &Table,
    options: &ConvertOptions,
) -> Result<Option<String>> {
    let schema = &table.schema;
    if !options.target.invert {
        schema.space.require_own_poses()?;
    }
    let others: Vec<String> =
        schema.other_columns().into_iter().map(|column| schema.label(column)).collect();
    Ok((!others.is_empty())
        .then(|| format!("an animation has no place for these columns: {}", listed(&others))))
}
