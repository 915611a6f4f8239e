//! Which clip, track and moment of a file are shown first.

use std::collections::BTreeSet;

use slerpy::{CheckOptions, Clip, Finding, Player};

use super::ClipScene;
use crate::{Problem, Viewpoint};

/// How a file is to be shown. It opens at its first fault, or else at its first piece of advice,
/// or else at the track that moves most.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// The names of the tracks that it may open at. Empty means all. The others still move.
    pub tracks: BTreeSet<String>,
    /// Where the figure is seen from, if not from the usual side.
    pub eye: Option<Viewpoint>,
}

impl Opening {
    /// Which of a file's clips to show.
    #[must_use]
    pub fn clip(&self, clips: &[Clip]) -> usize {
        let wanted: Vec<usize> =
            (0..clips.len()).filter(|&clip| !self.nodes(&clips[clip]).is_empty()).collect();
        let has_fault = |&&clip: &&usize| {
            let nodes = self.nodes(&clips[clip]);
            let is_fault = |found: &Finding| found.kind.is_fault() && nodes.contains(&found.node);
            let report = clips[clip].check(&CheckOptions::default());
            report.is_ok_and(|report| report.findings.iter().any(is_fault))
        };
        let faulty = if wanted.len() > 1 { wanted.iter().find(has_fault) } else { None };
        faulty.or(wanted.first()).copied().unwrap_or(0)
    }

    /// Checks a clip of the file with this name, and shows it.
    ///
    /// # Errors
    /// If it has no rotation track.
    pub fn scene(&self, name: &str, clip: Clip) -> Result<ClipScene, Problem> {
        let nodes = self.nodes(&clip);
        let mut scene = ClipScene::unopened(name, clip)?;
        scene.viewpoint = self.eye.unwrap_or(scene.viewpoint);
        let findings = scene.findings();
        let wanted = (0..findings.len()).filter(|&at| nodes.contains(&findings[at].node));
        match wanted.min_by_key(|&at| !findings[at].kind.is_fault()) {
            Some(finding) => {
                scene.choose_track(findings[finding].node);
                scene.choose_finding(finding);
            }
            None => scene.choose_track(liveliest(scene.clip(), &nodes).unwrap_or(scene.node)),
        }
        Ok(scene)
    }

    fn nodes(&self, clip: &Clip) -> BTreeSet<usize> {
        let is_wanted =
            |&node: &usize| self.tracks.is_empty() || self.tracks.contains(&clip.nodes[node].name);
        clip.tracks().map(|(node, _)| node).filter(is_wanted).collect()
    }
}

/// The one of these nodes that turns furthest from its first pose.
fn liveliest(clip: &Clip, nodes: &BTreeSet<usize>) -> Option<usize> {
    if nodes.len() == 1 {
        return nodes.first().copied();
    }
    let reach = |&node: &usize| {
        let player = Player::new(clip.nodes[node].rotation.as_ref()?)?;
        let poses = player.key_poses();
        let some = poses.iter().step_by(poses.len().div_ceil(200));
        Some((node, some.map(|pose| pose.angle_to(poses[0])).fold(0.0, f64::max)))
    };
    nodes.iter().filter_map(reach).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
}
