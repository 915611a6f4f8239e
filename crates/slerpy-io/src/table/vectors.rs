//! Which track the positions and other vectors of a table go with.

use std::collections::{HashMap, HashSet};

use slerpy::{LengthUnit, UnknownWord, VectorKind};

use super::groups::{self, Group};
use super::head::Head;
use super::names::Name;
use super::roles::{COVARIANCE, Role, leading_length};
use super::tracks::TrackColumns;
use crate::{Error, ReadOptions, Result, VectorRule, select};

/// Gives each position and vector to the track that it belongs with. Returns the other groups.
pub(super) fn attach_vectors(
    tracks: &mut [TrackColumns],
    mut groups: Vec<Group>,
    head: &Head,
    options: &ReadOptions,
) -> Result<Vec<Group>> {
    // Where tracks could share a vector, the first that was chosen takes it, so that it is not left out.
    let mut order: Vec<usize> = (0..tracks.len()).collect();
    order.sort_by_key(|&at| !select::is_chosen(&options.tracks, &tracks[at].name));
    let owner = |&at: &usize| {
        (groups::owner_of(&head.names[tracks[at].rotation.columns[0]], &tracks[at].name), at)
    };
    let owners: HashMap<Vec<String>, usize> = order.iter().rev().map(owner).collect();
    // `head_x` beside `head_qx` is the head's position, unless that is named more plainly.
    let placed: HashSet<Vec<String>> = groups
        .iter()
        .filter(|group| group.role == Role::Position)
        .map(|group| group.owner.clone())
        .collect();
    for group in
        groups.iter_mut().filter(|group| group.role == Role::Unknown && group.columns.len() == 3)
    {
        let is_length =
            matches!(group.unit.as_str(), "" | "-") || LengthUnit::named(&group.unit).is_some();
        if is_length
            && !group.owner.is_empty()
            && owners.contains_key(&group.owner)
            && !placed.contains(&group.owner)
        {
            group.role = Role::Position;
        }
    }
    let (mut others, mut waiting) = (Vec::new(), Vec::new());
    for group in ruled(groups, head, &options.vectors)? {
        match (group.role, owners.get(&group.owner).copied()) {
            (Role::Position, Some(owner)) if tracks[owner].position.is_none() => {
                tracks[owner].position = Some(group)
            }
            (Role::Position | Role::Vector(_), _) => waiting.push(group),

            _ => others.push(group),
        }
    }
    // `Lift.tx` is not the position of `Door.qx`.
    let is_dotted = |column: usize| head.names[column].text.contains('.');
    let first = tracks[0].rotation.columns[0];
    let is_anothers = |group: &Group| {
        let is_kin =
            |own: &Vec<String>| own.starts_with(&group.owner) || group.owner.starts_with(own);
        is_dotted(first) && is_dotted(group.columns[0]) && !owners.keys().any(is_kin)
    };
    for group in waiting {
        let longest_prefix =
            (1..=group.owner.len()).rev().find_map(|words| owners.get(&group.owner[..words]));
        let owner = longest_prefix.copied().unwrap_or(order[0]);
        match group.role {
            Role::Position
                if tracks.len() == 1 && tracks[0].position.is_none() && !is_anothers(&group) =>
            {
                tracks[0].position = Some(group)
            }
            Role::Vector(kind) => tracks[owner].vectors.push((kind, group)),
            _ => tracks[owner].vectors.push((VectorKind::Point, group)),
        }
    }
    Ok(others)
}

/// The groups with the kinds that the user gave them, and without those that are to be kept.
fn ruled(groups: Vec<Group>, head: &Head, rules: &[VectorRule]) -> Result<Vec<Group>> {
    let picks = |rule: &VectorRule, group: &Group| match rule.pattern.as_str() {
        "*" => !matches!(group.role, Role::Position | Role::Vector(_)),
        pattern => {
            let names = group.columns.iter().map(|&column| &head.names[column].text);
            names.chain([&group.label]).any(|name| select::matches(pattern, name))
        }
    };
    let is_idle =
        |rule: &&VectorRule| rule.pattern != "*" && !groups.iter().any(|group| picks(rule, group));
    if let Some(rule) = rules.iter().find(is_idle) {
        let labels = groups.iter().map(|group| &group.label);
        return Err(Error::new(UnknownWord::new("vector", &rule.pattern, labels)));
    }
    let apply =
        |group: Group| match rules.iter().rfind(|rule| picks(rule, &group)).map(|rule| rule.kind) {
            Some(None) => None,
            Some(Some(kind)) if group.columns.len() == 3 => {
                let role =
                    if kind == VectorKind::Point { Role::Position } else { Role::Vector(kind) };
                Some(Group { role, ..group })
            }
            _ => Some(group),
        };
    Ok(groups.into_iter().filter_map(apply).collect())
}

/// Takes whatever states a unit of length of its own out of the rescaling that positions in `length`
/// undergo. A vector keeps its unit, and places, which must share one, are added to `unknown`.
pub(super) fn keep_own_units(
    tracks: &mut [TrackColumns],
    length: Option<LengthUnit>,
    unknown: &mut Vec<Group>,
) {
    let unit = |group: &Group| leading_length(&group.unit).map(|(unit, _)| unit);
    let of_places = tracks.iter().find_map(|track| unit(track.position.as_ref()?)).or(length);
    let differs = |group: &Group, from| unit(group).is_some() && unit(group) != from;
    for track in tracks {
        unknown.extend(track.position.take_if(|group| differs(group, of_places)));
        for (kind, group) in &mut track.vectors {
            *kind = match *kind {
                VectorKind::WorldLength if differs(group, length) => VectorKind::WorldDirection,
                VectorKind::BodyLength if differs(group, length) => VectorKind::BodyDirection,
                kind => kind,
            };
        }
        let is_stray = |(kind, group): &mut (VectorKind, Group)| {
            *kind == VectorKind::Point && of_places.is_some() && differs(group, of_places)
        };
        unknown.extend(track.vectors.extract_if(.., is_stray).map(|(_, group)| group));
    }
}

/// What the vectors are whose covariance a group holds by rows, if that is known. ROS gives a
/// pose's along and about the world's axes, and a twist's along and about the object's.
pub(super) fn covaried(
    group: &Group,
    tracks: &[TrackColumns],
    names: &[Name],
) -> Option<Vec<VectorKind>> {
    use VectorKind::{BodyLength, BodyTurn, Point, WorldLength, WorldTurn};
    let name = &names[group.columns[0]];
    let stem = || name.words.iter().filter(|word| !COVARIANCE.contains(&word.as_str()));
    let vectors = tracks.iter().flat_map(|track| {
        track
            .position
            .iter()
            .map(|position| (Point, position))
            .chain(track.vectors.iter().map(|(kind, vector)| (*kind, vector)))
    });
    let mut namesakes = vectors.filter(|(_, vector)| stem().eq(&names[vector.columns[0]].words));
    match (group.role == Role::Covariance).then_some(group.columns.len())? {
        36 if name.has_any(&["twist"]) => Some(vec![BodyLength, BodyTurn]),
        36 if name.has_any(&["pose"]) => Some(vec![WorldLength, WorldTurn]),
        9 if name.has_any(&["orientation"]) => Some(vec![WorldTurn]),
        9 => namesakes.next().map(|(kind, _)| vec![kind]),
        _ => None,
    }
}
