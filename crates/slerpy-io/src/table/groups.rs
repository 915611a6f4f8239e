//! Gathering columns into quaternions, angles, matrices and vectors.

use std::collections::HashMap;
use std::mem::discriminant;

use slerpy::{Encoding, Form, VectorKind};

use super::head::Head;
use super::names::{Name, Part, QUATERNION_WORDS, label, split_words};
use super::roles::{Marks, Role, owner, role};

/// The entries of a pose's covariance, which is the largest group.
const LARGEST_GROUP: usize = 36;

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub role: Role,
    /// In the order of their parts: x, y, z, w, or roll, pitch, yaw, or by number.
    pub columns: Vec<usize>,
    /// The words that say whose it is, without those that say what it is.
    pub owner: Vec<String>,
    /// What to call it.
    pub label: String,
    pub unit: String,
}

/// Every group, in the order of their first columns.
pub(super) fn find(names: &[Name]) -> Vec<Group> {
    let mut groups = declared(names);
    let mut is_free = vec![true; names.len()];
    groups.iter().flat_map(|group| &group.columns).for_each(|&column| is_free[column] = false);

    let mut families: Vec<Vec<(Part, usize)>> = Vec::new();
    let mut open = HashMap::new();
    for (column, name) in names.iter().enumerate().filter(|(column, _)| is_free[*column]) {
        let Some(part) = name.part else { continue };
        let family = open.entry((&name.words, discriminant(&part))).or_insert(families.len());
        // A name that comes again starts the next object's columns.
        if families.get(*family).is_some_and(|family| {
            family.len() > LARGEST_GROUP || family.iter().any(|(seen, _)| *seen == part)
        }) {
            *family = families.len();
        }
        families.resize(families.len().max(*family + 1), Vec::new());
        families[*family].push((part, column));
    }
    for mut family in families {
        family.sort();
        let (parts, columns): (Vec<Part>, Vec<usize>) = family.into_iter().unzip();
        if let Some(role) = role(&parts, &names[columns[0]]) {
            groups.push(group(role, columns, names));
        }
    }
    // Aeronautics writes the rates of roll, pitch and yaw as p, q and r.
    let named =
        |letter: &str| names.iter().position(|name| name.words == [letter] && name.part.is_none());
    if let [Some(p), Some(q), Some(r)] = ["p", "q", "r"].map(named) {
        let rates = group(Role::Vector(VectorKind::BodyTurn), vec![p, q, r], names);
        groups.push(Group { label: "p,q,r".to_owned(), ..rates });
    }
    groups.sort_by_key(|group| group.columns.iter().min().copied());
    groups
}

/// As [`find`], but with the numbers heard too. Bare x, y, z and w are a position and something
/// else, such as a speed or FANUC's first angle, unless they have the length of a quaternion.
pub(super) fn find_in(head: &Head, from: &Form) -> Vec<Group> {
    let is_vouched_for = from.names_encoding()
        && from.resolve().is_ok_and(|from| matches!(from.encoding, Encoding::Quaternion(_)));
    let mut groups = find(&head.names);
    let is_alone = groups.iter().filter(|group| group.role.is_rotation()).count() == 1;
    for found in groups.iter_mut().filter(|group| group.role == Role::Quaternion) {
        let name = &head.names[found.columns[0]];
        let errors = head
            .numbers(&found.columns)
            .filter(|key| *key != [0.0; 4])
            .map(|key| Encoding::XYZW.unit_error(&key));
        let balance: isize = errors.map(|error| if error < 0.1 { 1 } else { -1 }).sum();
        let is_apart = name.words.is_empty()
            && found.columns.iter().any(|column| column.abs_diff(found.columns[0]) > 3);
        if !name.has_any(QUATERNION_WORDS)
            && ((balance < 0 && !(is_vouched_for && is_alone)) || is_apart)
        {
            let role = role(&[0, 1, 2].map(Part::Letter), name).unwrap_or(Role::Unknown);
            *found = group(role, found.columns[..3].to_vec(), &head.names);
        }
    }
    groups
}

/// Each run of three or more free columns that have no names, and so may hold any vector.
pub(super) fn unnamed(names: &[Name], is_free: &[bool]) -> Vec<Group> {
    let columns: Vec<usize> =
        (0..names.len()).filter(|&at| is_free[at] && names[at].text.is_empty()).collect();
    let runs = columns.chunk_by(|left, right| left + 1 == *right).filter(|run| run.len() >= 3);
    runs.map(|run| Group {
        label: label(names, run[0]),
        ..group(Role::Unknown, run.to_vec(), names)
    })
    .collect()
}

/// Runs of columns that carry the same form in brackets.
fn declared(names: &[Name]) -> Vec<Group> {
    let (mut groups, mut column) = (Vec::new(), 0);
    while let Some(name) = names.get(column) {
        let (spelled, marks) = Marks::split(&name.annotation);
        let form = spelled.parse().ok().filter(Form::names_encoding);
        let width = form
            .and_then(|form| form.resolve().ok())
            .map_or(0, |convention| convention.encoding.width());
        let run = names
            .get(column..column + width)
            .filter(|run| run.iter().all(|other| other.annotation == name.annotation));
        if let (Some(form), Some([_, ..])) = (form, run) {
            let bare = name.text.rsplit_once('[').map_or("", |(bare, _)| bare);
            let label = bare.rsplit_once('.').map_or("", |(owner, _)| owner).to_owned();
            let role = Role::Declared { form, marks };
            groups.push(Group {
                role,
                columns: (column..column + width).collect(),
                owner: owner(&split_words(&label)),
                label,
                unit: String::new(),
            });
            column += width - 1;
        }
        column += 1;
    }
    groups
}

fn group(role: Role, columns: Vec<usize>, names: &[Name]) -> Group {
    let name = &names[columns[0]];
    let owner = owner(&name.words);
    let label = match name.text.rsplit_once('.') {
        // `Hips.qx` is Hips, spelled as it is.
        Some((before, after))
            if role.is_rotation()
                && !after.contains([')', ']'])
                && Name::new(after).words.len() <= 1 =>
        {
            before.to_owned()
        }
        _ if role.is_rotation() => spelled(name, &owner),
        _ => spelled(name, &name.words),
    };
    Group { role, columns, owner, label, unit: name.annotation.clone() }
}

/// The stretch of a name from the first of `words` to the last, as the file spells it.
fn spelled(name: &Name, words: &[String]) -> String {
    let lower = name.text.to_ascii_lowercase();
    let start = words.first().and_then(|first| lower.find(first.as_str()));
    let end = start.and_then(|start| {
        words
            .iter()
            .try_fold(start, |at, word| Some(at + lower[at..].find(word.as_str())? + word.len()))
    });
    start.zip(end).map_or_else(|| words.join("_"), |(start, end)| name.text[start..end].to_owned())
}

/// The words that say whose a rotation is, given its first column and its track's name.
pub(super) fn owner_of(column: &Name, track: &str) -> Vec<String> {
    if column.text.starts_with(&format!("{track}.")) {
        owner(&split_words(track))
    } else if Marks::split(&column.annotation)
        .0
        .parse::<Form>()
        .is_ok_and(|form| form.names_encoding())
    {
        Vec::new()
    } else {
        owner(&column.words)
    }
}
