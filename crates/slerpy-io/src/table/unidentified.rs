//! Reading numbers whose form is not known yet.

use slerpy::Clip;

use super::groups;
use super::names::find_column;
use super::read::{Opened, open_head};
use super::roles::Role;
use super::schema::Schema;
use crate::describe::listed;
use crate::{Error, Input, ReadOptions, Result};

/// The numbers of a table's rotation, in the order of their columns.
#[derive(Clone, Debug)]
pub struct Unidentified {
    /// One track of those numbers. Its encoding has the right width and means nothing else.
    pub clip: Clip,
    /// The columns, by number from 1, if a reader must be told them to take them in this order.
    pub columns: Option<String>,
}

/// Reads the one group of columns that looks like a rotation, or those that `options` names.
///
/// # Errors
/// If the table cannot be read, or it is not plain which columns are meant.
pub fn read_unidentified(input: Input, options: &ReadOptions) -> Result<Unidentified> {
    let name = input.name().to_owned();
    read(input, options).map_err(|error| error.in_file(&name))
}

fn read(input: Input, options: &ReadOptions) -> Result<Unidentified> {
    let size = input.size();
    let (mut head, preamble, chunks) = open_head(input)?;
    let mut groups = groups::find_in(&head, &options.from);
    groups.retain(|group| group.role.is_rotation());
    let is_headless = head.names.is_empty();
    head.names.resize(head.width, Default::default());
    let columns: Vec<usize> = match (options.columns.first(), &groups[..]) {
        (Some(wanted), _) => {
            wanted.iter().map(|wanted| find_column(&head.names, wanted)).collect::<Result<_>>()?
        }
        (None, [only]) => (0..head.width).filter(|column| only.columns.contains(column)).collect(),
        (None, []) if matches!(head.width, 3 | 4 | 9) => (0..head.width).collect(),
        (None, []) if is_headless && head.width == 8 => (4..8).collect(),
        _ => {
            let names: Vec<&str> = head.names.iter().map(|name| name.text.as_str()).collect();
            let error = Error::new(format!(
                "it is not plain which of its columns hold the unknown numbers: {}",
                listed(&names)
            ));
            return Err(error.with_remedy("name them with --columns"));
        }
    };
    let stand_in = match columns.len() {
        3 => "rotvec:rad",
        4 => "xyzw",
        9 => "matrix-rows",
        count => {
            return Err(Error::new(format!(
                "a rotation has 3, 4 or 9 numbers, and {count} columns are named"
            )));
        }
    };
    // Units in the header are among the things in doubt.
    columns.iter().for_each(|&column| head.names[column].annotation.clear());
    let numbers: Vec<String> = columns.iter().map(|column| (column + 1).to_string()).collect();
    let is_found_unaided = options.columns.is_empty()
        && groups.first().is_some_and(|group| {
            group.role == Role::NumberedQuaternion && group.columns == columns
        });
    let options = ReadOptions {
        from: stand_in.parse()?,
        columns: vec![numbers.clone()],
        keys: Some(false),
        ..options.clone()
    };
    let mut loaded = Opened { schema: Schema::new(head, &options)?, preamble, chunks, size }
        .load(&options, false)?;
    Ok(Unidentified {
        clip: loaded.clips.swap_remove(0),
        columns: (!is_found_unaided).then(|| numbers.join(",")),
    })
}
