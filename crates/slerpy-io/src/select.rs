//! Choosing clips and tracks by name or pattern.

use slerpy::{Clip, UnknownWord};
use wildmatch::WildMatch;

use crate::describe::listed;
use crate::{Document, Error, Result};

impl Document {
    /// The names of the tracks that any pattern picks. With no patterns, all.
    ///
    /// # Errors
    /// If a pattern picks none.
    pub fn track_names(&self, patterns: &[String]) -> Result<Vec<&str>> {
        let nodes =
            self.clips.iter().flat_map(|clip| clip.tracks().map(|(node, _)| &clip.nodes[node]));
        let names: Vec<&str> = nodes.map(|node| node.name.as_str()).collect();
        let chosen =
            choose("track", patterns, &names).map_err(|error| error.in_file(&self.name))?;
        Ok(names
            .into_iter()
            .zip(chosen)
            .filter_map(|(name, chosen)| chosen.then_some(name))
            .collect())
    }

    /// The clip and node of the one track that `pattern` picks, or of the only track.
    ///
    /// # Errors
    /// Unless there is exactly one.
    pub fn find_track(&self, pattern: Option<&str>) -> Result<(usize, usize)> {
        let of_clip = |(index, clip): (usize, &Clip)| {
            clip.tracks().map(|(node, _)| (index, node)).collect::<Vec<_>>()
        };
        let tracks: Vec<_> = self.clips.iter().enumerate().flat_map(of_clip).collect();
        let name = |&(clip, node): &(usize, usize)| self.clips[clip].nodes[node].name.as_str();
        let chosen: Vec<_> = tracks
            .iter()
            .filter(|track| pattern.is_none_or(|pattern| matches(pattern, name(track))))
            .collect();
        match chosen[..] {
            [only] => Ok(*only),
            [] => Err(Error::new(UnknownWord::new(
                "track",
                pattern.unwrap_or_default(),
                tracks.iter().map(name),
            ))),
            _ => {
                let names: Vec<&str> = chosen.into_iter().map(name).collect();
                Err(Error::new(format!(
                    "one track is needed, and there are several: {}",
                    listed(&names)
                )))
            }
        }
        .map_err(|error| error.in_file(&self.name))
    }
}

pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    pattern == name || WildMatch::new_case_insensitive(pattern).matches(name)
}

/// Whether any pattern picks `name`. With no patterns, every name is picked.
pub(crate) fn is_chosen(patterns: &[String], name: &str) -> bool {
    patterns.is_empty() || patterns.iter().any(|pattern| matches(pattern, name))
}

/// Which of `names` are chosen. A pattern that picks none is an error.
pub(crate) fn choose(kind: &'static str, patterns: &[String], names: &[&str]) -> Result<Vec<bool>> {
    match patterns.iter().find(|pattern| !names.iter().any(|name| matches(pattern, name))) {
        Some(unmatched) => Err(Error::new(UnknownWord::new(kind, unmatched, names))),
        None => Ok(names.iter().map(|name| is_chosen(patterns, name)).collect()),
    }
}

/// Takes every curve from the nodes that no pattern picks. The nodes stay, to keep the hierarchy.
pub(crate) fn keep_tracks(clips: &mut [Clip], patterns: &[String]) -> Result<()> {
    let names: Vec<&str> =
        clips.iter().flat_map(|clip| &clip.nodes).map(|node| node.name.as_str()).collect();
    let chosen = choose("track", patterns, &names)?;
    for (node, _) in
        clips.iter_mut().flat_map(|clip| &mut clip.nodes).zip(chosen).filter(|(_, chosen)| !chosen)
    {
        (node.rotation, node.position, node.scale, node.vectors) = (None, None, None, Vec::new());
    }
    Ok(())
}
