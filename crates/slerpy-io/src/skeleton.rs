//! What BVH and glTF have in common: a hierarchy of named nodes, and its limits.

use std::collections::HashSet;

use slerpy::{Clip, Form, SpaceChange};

use crate::describe::listed;
use crate::{Document, Error, Result, format_number};

const MOST_NODES: usize = 100_000;
const MOST_DEPTH: usize = 10_000;

/// The longest name of a BVH joint, in bytes.
pub(crate) const MOST_NAME: usize = 512;

/// Refuses a hierarchy of `count` nodes, or one `depth` levels deep, if that is past the limits.
pub(crate) fn check_limits(count: usize, depth: usize) -> Result<()> {
    if count > MOST_NODES {
        return Err(Error::new(format!(
            "there are more than {MOST_NODES} nodes, which is the limit"
        )));
    }
    if depth > MOST_DEPTH {
        let cause =
            format!("the hierarchy is more than {MOST_DEPTH} levels deep, which is the limit");
        return Err(Error::new(cause));
    }
    Ok(())
}

/// Refuses to start on `what` if the system would not give the `bytes` that it needs.
pub(crate) fn require_memory(bytes: usize, what: &str) -> Result<()> {
    if slerpy::has_memory_for(bytes) {
        return Ok(());
    }
    Err(Error::new(format!("there is not enough memory for {what}: {} MiB more", bytes >> 20)))
}

/// Hands out names that differ from one another, so that each can be chosen and matched.
#[derive(Default)]
pub(crate) struct Names(HashSet<String>);

impl Names {
    /// `name`, or `kind` if that is empty, with `index` after it where need be.
    pub fn unique(&mut self, name: &str, kind: &str, index: usize) -> String {
        let mut name = if name.is_empty() { format!("{kind}_{index}") } else { name.to_owned() };
        while !self.0.insert(name.clone()) {
            name = format!("{name}_{index}");
        }
        name
    }
}

/// Whether the document's axes or length unit are no longer those that it was `read_in`.
pub(crate) fn has_changed_space(document: &Document, read_in: &Form) -> bool {
    document.fitted.is_some_and(|(_, change)| change != SpaceChange::NONE)
        || document.clips.iter().any(|clip| clip.space.space().length != read_in.space().length)
}

/// A note on the vectors of a clip for which an animation has no place.
pub(crate) fn note_on_vectors(clip: &Clip) -> Option<String> {
    let vectors = clip.nodes.iter().flat_map(|node| &node.vectors);
    let names: Vec<&str> = vectors.map(|vector| vector.name.as_str()).collect();
    (!names.is_empty()).then(|| {
        format!("an animation holds only poses, so these are left out: {}", listed(&names))
    })
}

/// A rate in words, to as many decimals as tell 23.976 from 24.
pub(crate) fn frames_a_second(rate: f64) -> String {
    format!("{} frames a second", format_number((rate * 1e3).round() / 1e3))
}
