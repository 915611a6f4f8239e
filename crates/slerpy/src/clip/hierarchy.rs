//! Posing a whole hierarchy.

use super::{Clip, Player, VectorPlayer};
use crate::{Matrix4, Rotation, Time, Transform};

/// A whole clip, ready to be posed at any time.
#[derive(Clone, Debug)]
pub struct ClipPlayer {
    nodes: Vec<NodePlayer>,
}

#[derive(Clone, Debug)]
struct NodePlayer {
    parent: Option<usize>,
    rest: Transform,
    rotation: Option<Player>,
    position: Option<VectorPlayer>,
    scale: Option<VectorPlayer>,
}

impl ClipPlayer {
    /// Prepares every curve.
    #[must_use]
    pub fn new(clip: &Clip) -> Self {
        let nodes = clip.nodes.iter().map(|node| NodePlayer {
            parent: node.parent,
            rest: node.rest,
            rotation: node.rotation.as_ref().and_then(Player::new),
            position: node.position.clone().and_then(VectorPlayer::new),
            scale: node.scale.clone().and_then(VectorPlayer::new),
        });
        Self { nodes: nodes.collect() }
    }

    /// Each node's model matrix in the world.
    #[must_use]
    pub fn world_matrices(&self, time: Time) -> Vec<Matrix4> {
        let local = |node: &NodePlayer| {
            node.matrix(|player| player.value(time), |player| player.pose(time))
        };
        let mut pose: Vec<Matrix4> = self.nodes.iter().map(local).collect();
        self.put_in_parents(&mut pose);
        pose
    }

    /// The [`world_matrices`](Self::world_matrices) at each of many times, listed end to end.
    #[must_use]
    pub fn world_matrices_at(&self, times: &[Time]) -> Vec<Matrix4> {
        let count = self.nodes.len();
        let mut poses = vec![Matrix4::identity(); times.len() * count];
        for (index, node) in self.nodes.iter().enumerate() {
            let rotations = node.rotation.as_ref().map_or(Vec::new(), |player| player.poses(times));
            for (at, (pose, &time)) in poses.chunks_mut(count).zip(times).enumerate() {
                pose[index] = node.matrix(|player| player.value(time), |_| rotations[at]);
            }
        }
        poses.chunks_mut(count.max(1)).for_each(|pose| self.put_in_parents(pose));
        poses
    }

    fn put_in_parents(&self, pose: &mut [Matrix4]) {
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent.filter(|&parent| parent < index) {
                pose[index] = pose[parent] * pose[index];
            }
        }
    }
}

impl NodePlayer {
    /// Its place in its parent, at rest where it has no curve.
    fn matrix(
        &self,
        vector: impl Fn(&VectorPlayer) -> [f64; 3],
        rotation: impl Fn(&Player) -> Rotation,
    ) -> Matrix4 {
        let local = Transform {
            translation: self.position.as_ref().map_or(self.rest.translation, &vector),
            rotation: self.rotation.as_ref().map_or(self.rest.rotation, rotation),
            scale: self.scale.as_ref().map_or(self.rest.scale, &vector),
        };
        local.to_matrix()
    }
}
