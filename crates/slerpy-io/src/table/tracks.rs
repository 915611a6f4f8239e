//! Which columns make up each track.

use slerpy::{Encoding, Form, VectorKind};

use super::groups::{self, Group};
use super::head::Head;
use super::known::Known;
use super::names::{Name, find_column, label};
use super::roles::{Marks, Role, angle_unit};
use super::rotations::{self, RotationColumns, stated_encoding};
use crate::describe::listed;
use crate::{Error, ReadOptions, Result};

#[derive(Clone, Debug)]
pub(super) struct TrackColumns {
    pub name: String,
    pub rotation: RotationColumns,
    /// The index of its rotation among the curves of all tracks.
    pub first_curve: usize,
    pub is_relative: bool,
    /// Whether the unit of its angles is only a default, which nobody has stated.
    pub has_default_unit: bool,
    pub position: Option<Group>,
    pub vectors: Vec<(VectorKind, Group)>,
}

impl TrackColumns {
    /// The columns of each curve, in the order of [`slerpy::Node::curves`].
    pub fn curves(&self) -> impl Iterator<Item = &[usize]> {
        let vectors = self.position.iter().chain(self.vectors.iter().map(|(_, group)| group));
        std::iter::once(&self.rotation.columns[..]).chain(vectors.map(|group| &group.columns[..]))
    }
}

/// The rotations, and every group of columns.
pub(super) fn find_tracks(
    head: &Head,
    options: &ReadOptions,
    known: Option<&Known>,
    notes: &mut Vec<String>,
) -> Result<(Vec<TrackColumns>, Vec<Group>)> {
    let (names, from) = (&head.names, &options.from);
    let groups = groups::find_in(head, from);
    let mut found: Vec<(String, RotationColumns)> = Vec::new();
    let mut doubts = Vec::new();
    for wanted in &options.columns {
        found.push(named_outright(wanted, names, &groups, from, known)?);
    }
    for group in
        groups.iter().filter(|group| group.role.is_rotation() && options.columns.is_empty())
    {
        match rotations::resolve(group, names, from, known) {
            Ok(rotation) => found.push((group.label.clone(), rotation)),
            Err(doubt) => doubts.push(doubt),
        }
    }
    if found.is_empty() {
        found.extend(by_slot_names(names, from)?.map(|rotation| (String::new(), rotation)));
    }
    require_agreement(from, &found)?;
    if found.is_empty() {
        let labels: Vec<String> = (0..names.len()).map(|column| label(names, column)).collect();
        let none = Error::new(format!("no rotation was recognised among its columns: {}", listed(&labels)))
            .with_remedy("name them with --columns and their form with --from, as in --columns a,b,c,d --from wxyz");
        return Err(doubts.into_iter().next().unwrap_or(none));
    }
    notes.extend(
        doubts.iter().map(|doubt| format!("{}, so they are not read as a track", doubt.cause())),
    );

    let count = found.len();
    let mut tracks: Vec<TrackColumns> = Vec::new();
    let mut taken = std::collections::HashSet::new();
    for (index, (label, rotation)) in found.into_iter().enumerate() {
        let name = if label.is_empty() { "rotation".to_owned() } else { label };
        let name = if taken.insert(name.clone()) { name } else { format!("{name}_{}", index + 1) };
        if count <= 4 && known.is_none_or(|known| known.numbered.is_some()) {
            let columns: Vec<String> =
                rotation.columns.iter().map(|&column| self::label(names, column)).collect();
            let by = known.map_or(String::new(), |known| format!(", as in {} logs", known.title));
            notes.push(format!(
                "the columns {} are read as {}{by}",
                columns.join(", "),
                rotation.encoding
            ));
        }
        let annotation = &names[rotation.columns[0]].annotation;
        let (form, marks) = Marks::split(annotation);
        let declared = form.parse::<Form>().ok().and_then(|form| form.unit());
        tracks.push(TrackColumns {
            name,
            is_relative: marks.relative,
            has_default_unit: from.unit().or(angle_unit(annotation)).or(declared).is_none(),
            rotation,
            first_curve: 0,
            position: None,
            vectors: Vec::new(),
        });
    }
    name_positions(&mut tracks, names, &options.position_columns)?;
    let mut used: Vec<usize> =
        tracks.iter().flat_map(TrackColumns::curves).flatten().copied().collect();
    used.sort_unstable();
    match used.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => {
            Err(Error::new(format!("the column `{}` is named twice", label(names, pair[0]))))
        }
        None => Ok((tracks, groups)),
    }
}

/// Angles under the program's own names for them, such as KUKA's A, B and C.
fn by_slot_names(names: &[Name], from: &Form) -> Result<Option<RotationColumns>> {
    let Some(own) = from.program().map(|program| program.native) else { return Ok(None) };
    let is_distinctive = |slot: &&str| !slot.starts_with(['x', 'y', 'z']);
    let column = |slot: &&str| find_column(names, slot).ok().filter(|_| is_distinctive(slot));
    let Some(columns) = own.names().iter().map(column).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let stated = stated_encoding(from, angle_unit(&names[columns[0]].annotation))?;
    Ok(stated
        .filter(|stated| stated.names() == own.names())
        .map(|encoding| RotationColumns { encoding, columns }))
}

/// Refuses an encoding in `from` that describes none of the rotations.
fn require_agreement(from: &Form, found: &[(String, RotationColumns)]) -> Result<()> {
    let Some((_, first)) = found.first().filter(|_| from.names_encoding()) else { return Ok(()) };
    let agrees = |(_, RotationColumns { encoding, .. }): &(_, RotationColumns)| {
        match (stated_encoding(from, encoding.unit()), encoding) {
            // Letters in the names say more than a program's usual order does.
            (Ok(Some(Encoding::Quaternion(_))), Encoding::Quaternion(_))
                if from.program().is_some() =>
            {
                true
            }
            (stated, _) => stated == Ok(Some(*encoding)),
        }
    };
    if found.iter().any(agrees) {
        return Ok(());
    }
    Err(Error::new(format!(
        "its columns hold {}, so `{from}` cannot describe them",
        first.encoding
    ))
    .with_remedy(
        "give only the program or the space in --from, or name the columns with --columns",
    ))
}

/// Gives the tracks, in order, the positions whose columns the user has listed.
fn name_positions(tracks: &mut [TrackColumns], names: &[Name], wanted: &[String]) -> Result<()> {
    let (triples, rest) = wanted.as_chunks::<3>();
    if !rest.is_empty() || triples.len() > tracks.len() {
        return Err(Error::new("--position-columns takes three columns, as x,y,z, for each track"));
    }
    for (track, triple) in tracks.iter_mut().zip(triples) {
        let columns: Vec<usize> =
            triple.iter().map(|wanted| find_column(names, wanted)).collect::<Result<_>>()?;
        let unit = names[columns[0]].annotation.clone();
        track.position = Some(Group {
            role: Role::Position,
            columns,
            owner: Vec::new(),
            label: String::new(),
            unit,
        });
    }
    Ok(())
}

/// One rotation whose columns the user has listed.
fn named_outright(
    wanted: &[String],
    names: &[Name],
    groups: &[Group],
    from: &Form,
    known: Option<&Known>,
) -> Result<(String, RotationColumns)> {
    let columns =
        wanted.iter().map(|wanted| find_column(names, wanted)).collect::<Result<Vec<_>>>()?;
    let group = groups.iter().find(|group| {
        group.role.is_rotation()
            && group.columns.len() == columns.len()
            && columns.iter().all(|column| group.columns.contains(column))
    });
    let label = group.map(|group| group.label.clone()).unwrap_or_default();
    let stated = stated_encoding(
        from,
        columns.first().and_then(|&first| angle_unit(&names[first].annotation)),
    )?;
    let of_program = from
        .program()
        .and_then(|program| program.quaternion)
        .map(Encoding::Quaternion)
        .filter(|_| !from.names_encoding());
    let fitting = [stated, of_program]
        .into_iter()
        .flatten()
        .find(|encoding| encoding.width() == columns.len());
    match (group, fitting) {
        (Some(group), _)
            if !from.names_encoding() && (group.role == Role::Quaternion || fitting.is_none()) =>
        {
            Ok((label, rotations::resolve(group, names, from, known)?))
        }
        (_, Some(encoding)) => Ok((label, RotationColumns { encoding, columns })),
        _ => Err(Error::new(format!(
            "--columns names {} columns, and --from gives no form with that many numbers",
            columns.len()
        ))
        .with_remedy("give their form, as in --from xyzw or --from intrinsic-zyx:deg")),
    }
}
