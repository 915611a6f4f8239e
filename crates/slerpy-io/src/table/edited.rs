//! The columns of a table that was read and then changed.

use slerpy::{Clip, Curve, Encoding, Node, Playback, RotationCurve, SpaceChange, VectorKind};

use super::columns::{Column, Field, Origin, added_vectors, nodes, seconds_column, track_columns};
use super::roles::leading_length;
use super::schema::{Schema, Times};
use super::tracks::TrackColumns;
use crate::describe::listed;
use crate::{Layout, VectorRule};

/// The source's columns in their order, with each rotation's replaced where its form has changed.
pub(super) fn edited_columns(clip: &Clip, origin: Origin, notes: &mut Vec<String>) -> Vec<Column> {
    let Origin { schema, change, has_same_times, .. } = origin;
    let moved = change.filter(|&change| change != SpaceChange::NONE);
    let passed = |column| vec![(Field::Other(column), schema.label(column))];
    let mut edit = Edit { clip, schema, slots: (0..schema.names.len()).map(passed).collect() };
    let (mut added, mut left_out, mut followed) = (Vec::new(), Vec::new(), Vec::new());
    for (track, (node, first)) in schema.tracks.iter().zip(nodes(clip)) {
        let Some(rotation) = &node.rotation else {
            // Passing its numbers through as plain columns would mix them wrongly, or mix two spaces.
            // A repair only moves whole rows, or adds some in which these are empty.
            if moved.is_some() || (change.is_some() && !has_same_times) {
                track.curves().flatten().for_each(|&column| edit.slots[column].clear());
                left_out.push(&track.name);
            }
            continue;
        };
        edit.place_curves(track, node, first);
        if change.is_some() && !keeps_names(clip, schema, track, rotation.encoding, &rotation.curve)
        {
            edit.rename_rotation(track, rotation, track_columns(clip, node, rotation, first));
        }
        added.extend(added_vectors(clip, node, first, track.vectors.len()));
        followed.extend(
            track
                .vectors
                .iter()
                .map(|(kind, group)| format!("{} as `{}`", group.label, VectorRule::word(*kind))),
        );
    }
    followed.extend(schema.covariances.iter().map(|(_, group)| group.label.clone()));
    if let Some(change) = moved.filter(|_| !followed.is_empty()) {
        edit.carry_covariances(&change);
        notes.push(format!(
            "these follow the axes, unless --vector says otherwise: {}",
            listed(&followed)
        ));
    }
    if !left_out.is_empty() {
        notes.push(format!("tracks that were not chosen are left out: {}", listed(&left_out)));
    }
    let leading = edit.place_times(origin);
    leading.into_iter().chain(edit.slots.into_iter().flatten()).chain(added).collect()
}

struct Edit<'a> {
    clip: &'a Clip,
    schema: &'a Schema,
    /// What is written in place of each column of the source.
    slots: Vec<Vec<Column>>,
}

impl Edit<'_> {
    /// Puts a node's curves, the first of which is the clip's curve `first`, where they were read.
    fn place_curves(&mut self, track: &TrackColumns, node: &Node, first: usize) {
        for (curve, (columns, kind)) in track.curves().zip(kinds(node)).enumerate() {
            for (part, &column) in columns.iter().enumerate() {
                let name = if kind.is_some_and(VectorKind::is_length) {
                    with_length(
                        self.schema,
                        column,
                        self.clip,
                        curve == 1 && node.position.is_some(),
                    )
                } else {
                    self.schema.label(column)
                };
                let field = Field::Number { curve: first + curve, part, source: Some(column) };
                self.slots[column] = vec![(field, name)];
            }
        }
    }

    fn rename_rotation(
        &mut self,
        track: &TrackColumns,
        rotation: &RotationCurve,
        mut renamed: Vec<Column>,
    ) {
        let is_same_encoding = rotation.encoding == track.rotation.encoding;
        for ((field, _), &column) in renamed.iter_mut().zip(&track.rotation.columns) {
            if let Field::Number { source, .. } = field {
                *source = is_same_encoding.then_some(column);
            }
        }
        let mut places = track.rotation.columns.clone();
        places.sort_unstable();
        places.iter().for_each(|&column| self.slots[column].clear());
        // A named layout's numbers keep their places, which in KITTI are not side by side.
        if self.schema.layout != Layout::Csv && is_same_encoding {
            places
                .iter()
                .zip(renamed)
                .for_each(|(&column, renamed)| self.slots[column] = vec![renamed]);
        } else {
            self.slots[places[0]] = renamed;
        }
    }

    fn carry_covariances(&mut self, change: &SpaceChange) {
        for (kinds, group) in &self.schema.covariances {
            for (&column, (entry, factor)) in group.columns.iter().zip(change.covariance(kinds)) {
                let (first, source) = (group.columns[0], group.columns[entry]);
                self.slots[column][0].0 = Field::Entry { column, first, source, factor };
            }
        }
    }

    /// Puts the times where they were read, or else returns a new column for them if one is due.
    fn place_times(
        &mut self,
        Origin { schema, change, has_same_times, .. }: Origin,
    ) -> Option<Column> {
        let Times::Column(time) = &schema.times else {
            let is_due = change.is_some() || (!has_same_times && schema.layout != Layout::Kitti);
            return seconds_column(self.clip).filter(|_| is_due);
        };
        if let Some(remainder) = time.nanoseconds {
            for (column, nanoseconds) in [(time.column, false), (remainder, true)] {
                self.slots[column] = vec![(Field::TimePart { nanoseconds }, schema.label(column))];
            }
        } else {
            let unit = time.unit().filter(|_| !time.is_evident);
            let name = schema.label(time.column)
                + &unit.map_or(String::new(), |unit| format!(" [{unit}]"));
            let field = Field::Time(time.spelling.clone(), has_same_times.then_some(time.column));
            self.slots[time.column] = vec![(field, name)];
        }
        None
    }
}

/// What each of a node's curves measures. Its rotation has no kind.
fn kinds(node: &Node) -> impl Iterator<Item = Option<VectorKind>> {
    let position = node.position.iter().map(|_| Some(VectorKind::Point));
    std::iter::once(None).chain(position).chain(node.vectors.iter().map(|vector| Some(vector.kind)))
}

/// Whether the file's own names for a rotation still say all that is known of it.
fn keeps_names(
    clip: &Clip,
    schema: &Schema,
    track: &TrackColumns,
    encoding: Encoding,
    curve: &Curve,
) -> bool {
    let first = &schema.names[track.rotation.columns[0]];
    let is_lettered = matches!(first.part, Some(super::names::Part::Letter(_)))
        && !first.annotation.contains(':');
    let is_plain = matches!(encoding, Encoding::Quaternion(_))
        && !clip.space.names_space()
        && curve.playback != Playback::Keys;
    encoding == track.rotation.encoding && is_plain && is_lettered
}

/// A column's name with the length in its unit brought up to date.
fn with_length(schema: &Schema, column: usize, clip: &Clip, is_position: bool) -> String {
    let (name, label) = (&schema.names[column], schema.label(column));
    let (before, after) = (schema.space.space().length, clip.space.space().length);
    let Some(length) =
        after.map(|length| length.to_string()).filter(|length| !length.contains('='))
    else {
        return label;
    };
    match leading_length(&name.annotation) {
        Some((_, rest)) if before != after => {
            let stem = label
                .rfind(['[', '('])
                .or(label.rfind(|letter: char| !letter.is_alphanumeric()))
                .map_or(&*label, |end| label[..end].trim_end());
            format!("{stem} [{length}{rest}]")
        }
        None if is_position
            && !clip.space.names_space()
            && name.annotation.is_empty()
            && (before != after || schema.layout == Layout::Csv) =>
        {
            format!("{label} [{length}]")
        }
        _ => label,
    }
}
