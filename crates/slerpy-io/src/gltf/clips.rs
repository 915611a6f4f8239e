//! A clip for each animation.

use std::collections::HashSet;

use slerpy::{Clip, Form, Keying};

use super::accessor::Reader;
use super::channels::{self, Channel, Curves};
use super::json::items;
use super::nodes::Nodes;
use crate::Result;
use crate::skeleton::Names;

/// The most nodes of all clips together. Each clip has every node if that stays within half of
/// this, and otherwise only those that it moves and their ancestors.
const MOST_NODES_IN_CLIPS: usize = 400_000;

/// Every clip has a copy of a node's name, so each run of this many bytes counts as one more node.
const NAME_PER_NODE: usize = 256;

/// How a clip stands to the animation that it came from.
#[derive(Debug)]
pub(super) struct Animation {
    /// The file's index of each of the clip's nodes.
    pub members: Vec<usize>,
    /// How many channels move no node, and so are no part of the clip.
    pub others: usize,
}

/// A file with no animation gives one clip, in which nothing moves.
pub(super) fn read(reader: Reader, nodes: &Nodes, space: Form) -> Result<Vec<(Clip, Animation)>> {
    let (root, mut curves) = (reader.root.clone(), Curves::new(reader));
    let at_rest = |name: String, members: Vec<usize>, others: usize| {
        let nodes = nodes.select(&members);
        let clip = Clip { name, space, keying: Keying::PerCurve, nodes, ..Clip::default() };
        (clip, Animation { members, others })
    };
    let objects = root.get("animations").objects()?;
    if objects.is_empty() {
        return Ok(vec![at_rest(String::new(), nodes.parents_first.clone(), 0)]);
    }

    let weight = |indices: &[usize]| -> usize {
        indices.iter().map(|&index| 1 + nodes.all[index].name.len() / NAME_PER_NODE).sum()
    };
    let has_every_node =
        objects.len().saturating_mul(weight(&nodes.parents_first)) <= MOST_NODES_IN_CLIPS / 2;
    let mut ranks = vec![0; nodes.all.len()];
    nodes.parents_first.iter().enumerate().for_each(|(rank, &index)| ranks[index] = rank);
    let (mut clips, mut names, mut total) = (Vec::new(), Names::default(), 0);
    for (index, at) in objects.iter().enumerate() {
        let channels = channels::of_animation(at, &root)?;
        let members = if has_every_node {
            nodes.parents_first.clone()
        } else {
            moved_and_above(&channels, nodes, &ranks)
        };
        total += weight(&members).max(1);
        if total > MOST_NODES_IN_CLIPS {
            return Err(at.error(format!(
                "the clips together have more than {MOST_NODES_IN_CLIPS} nodes, which is the limit"
            )));
        }
        let name = names.unique(at.value["name"].as_str().unwrap_or_default(), "animation", index);
        let others = items(&at.value["channels"]).len() - channels.len();
        let (mut clip, animation) = at_rest(name, members, others);
        for channel in &channels {
            let rank = ranks[channel.node];
            let place = animation.members.partition_point(|&member| ranks[member] < rank);
            channel.path.set_curve(&mut clip.nodes[place], curves.read(channel)?);
        }
        clips.push((clip, animation));
    }
    Ok(clips)
}

/// The nodes that `channels` move and their ancestors, by their `ranks` in depth-first order.
fn moved_and_above(channels: &[Channel], nodes: &Nodes, ranks: &[usize]) -> Vec<usize> {
    let mut found = HashSet::new();
    for channel in channels {
        let mut next = Some(channel.node);
        while let Some(index) = next.filter(|&index| found.insert(index)) {
            next = nodes.all[index].parent;
        }
    }
    let mut found: Vec<usize> = found.into_iter().collect();
    found.sort_unstable_by_key(|&index| ranks[index]);
    found
}
