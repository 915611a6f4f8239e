//! Making a BVH skeleton of a clip that came from another kind of file.
//!
//! Readers expect one root, three rotation channels on every joint, an end site on every leaf, and
//! no scale.

use slerpy::{Axis, Clip, Curve, Node};

use super::channels::{self, CLASSIC_ORDER, Channel, Part};
use super::hierarchy::END_SUFFIX;
use super::motion;
use super::plan::Plan;
use super::words::{SAME, write_decimal};
use crate::describe::listed;
use crate::skeleton::{MOST_NAME, Names, require_memory};
use crate::{Error, Result};

/// How far the three parts of a scale may differ, as exporters' rounding leaves them.
const UNIFORM: f64 = 1e-4;

/// The moving trees of a clip, under one root, depth first.
pub(super) struct Rig {
    nodes: Vec<Node>,
    pub notes: Vec<String>,
}

impl Rig {
    /// All curves of `clip` must have the same times, of which there are `frames`.
    pub fn new(clip: &Clip, frames: usize) -> Result<Self> {
        let mut children = vec![Vec::new(); clip.nodes.len()];
        let mut moves: Vec<bool> =
            clip.nodes.iter().map(|node| node.curves().next().is_some()).collect();
        let mut roots = Vec::new();
        for (index, node) in clip.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                moves[parent] |= moves[index];
            }
            node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
        }
        let mut rig = Self { nodes: Vec::new(), notes: Vec::new() };
        if roots.iter().any(|&root| moves[root]) {
            let still: Vec<&str> = roots
                .extract_if(.., |root| !moves[*root])
                .map(|root| clip.nodes[root].name.as_str())
                .collect();
            rig.notes.extend(
                (!still.is_empty())
                    .then(|| format!("these never move, and are left out: {}", listed(&still))),
            );
        }
        let top = (roots.len() != 1).then_some(0);
        if top.is_some() {
            rig.nodes.push(Node::default());
            rig.notes.push("BVH has one root, so one is added".to_owned());
        }
        let numbers: usize = clip.curves().map(|curve| curve.numbers.len()).sum();
        require_memory(numbers * size_of::<f64>(), "the frames")?;
        let mut open: Vec<_> = roots.into_iter().map(|root| (root, top)).collect();
        while let Some((index, parent)) = open.pop() {
            open.extend(children[index].iter().map(|&child| (child, Some(rig.nodes.len()))));
            rig.nodes.push(Node { parent, ..clip.nodes[index].clone() });
        }
        // Before a changing scale gives every joint below it a position in every frame.
        motion::check_size(frames, 3 * rig.nodes.len())?;
        if rig.nodes.iter().any(|node| node.scale.is_some()) {
            let triples = 2 * frames * rig.nodes.len();
            require_memory(triples.saturating_mul(size_of::<[f64; 3]>()), "the frames")?;
        }
        rig.bake_scales()?;
        rig.make_names_fit();
        Ok(rig)
    }

    /// Moves each uniform scale into the positions of the nodes below it, which leaves every joint
    /// where it was.
    fn bake_scales(&mut self) -> Result<()> {
        // For each node, the factor on its children's positions: one for all frames, or one each.
        let mut factors: Vec<Option<Curve>> = Vec::with_capacity(self.nodes.len());
        let mut is_stretched = Vec::with_capacity(self.nodes.len());
        let mut scaled = Vec::new();
        for index in 0..self.nodes.len() {
            let parent = self.nodes[index].parent;
            if let Some(parent) = parent.filter(|&parent| is_stretched[parent]) {
                let cause = format!(
                    "`{}` is scaled unevenly, and BVH cannot hold the shear of the joints below it",
                    self.nodes[parent].name
                );
                return Err(Error::new(cause)
                    .with_remedy("apply the scale in the program that made it, or write glTF"));
            }
            let node = &mut self.nodes[index];
            let mut scale = node.scale.take().unwrap_or_else(|| constant(node.rest.scale));
            node.rest.scale = [1.0; 3];
            let is_uneven =
                |[x, y, z]: &[f64; 3]| (x - y).abs().max((x - z).abs()) > UNIFORM * x.abs();
            is_stretched.push(scale.numbers.as_chunks().0.iter().any(is_uneven));
            if scale.numbers.iter().any(|factor| (factor - 1.0).abs() > UNIFORM) {
                scaled.push(node.name.clone());
            }
            if let Some(above) = parent.and_then(|parent| factors[parent].as_ref()) {
                let rest = constant(node.rest.translation);
                node.position = Some(product(node.position.as_ref().unwrap_or(&rest), above));
                node.rest.translation = [0, 1, 2].map(|at| rest.numbers[at] * above.numbers[at]);
                scale = product(&scale, above);
            }
            factors.push(
                Some(scale).filter(|scale| scale.numbers.iter().any(|&factor| factor != 1.0)),
            );
        }
        if !scaled.is_empty() {
            self.notes.push(format!(
                "BVH has no scale, so it shows only in the offsets below these: {}",
                listed(&scaled)
            ));
        }
        Ok(())
    }

    fn make_names_fit(&mut self) {
        let mut names = Names::default();
        // The unnamed go last, so that they take no name that another has.
        let (unnamed, named): (Vec<_>, Vec<_>) =
            self.nodes.iter_mut().enumerate().partition(|(_, node)| node.name.is_empty());
        for (index, node) in named.into_iter().chain(unnamed) {
            let safe = node
                .name
                .trim()
                .replace(|letter: char| letter.is_control() || "{}".contains(letter), "_");
            let safe = if safe.is_empty() && index == 0 {
                "root"
            } else {
                &safe[..safe.floor_char_boundary(MOST_NAME / 2)]
            };
            node.name = names.unique(safe, "joint", index);
        }
    }

    /// The `HIERARCHY` section, and the plans of its joints.
    pub fn hierarchy(&self) -> Result<(Vec<u8>, Vec<Plan<'_>>)> {
        let usual = self.nodes.iter().find_map(|node| node.rotation.as_ref()?.encoding.as_euler());
        let usual = usual.map_or(CLASSIC_ORDER, |layout| channels::listing(layout.order));
        let positions = Axis::ALL.map(|axis| Channel { part: Part::Position, axis });
        let rotations = usual.axes().map(|axis| Channel { part: Part::Rotation, axis });

        let mut text = Indented { out: b"HIERARCHY\n".to_vec(), open: Vec::new() };
        let mut plans = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            text.close_to(node.parent);
            let is_leaf = self.nodes.get(index + 1).is_none_or(|next| next.parent != Some(index));
            let plan = match node.parent {
                // Some readers add position channels to the offset, so only zero suits all.
                None => Plan::new(node, [0.0; 3], &[positions, rotations].concat())?,
                Some(_) => Plan::new(node, offset(node), &rotations)?,
            };
            if is_leaf && self.is_end_site(node) && plan.channels.len() == 3 {
                text.open("End Site", index, plan.offset);
                continue;
            }
            text.open(
                &format!("{} {}", if node.parent.is_some() { "JOINT" } else { "ROOT" }, node.name),
                index,
                plan.offset,
            );
            text.line(channels::statement(&plan.channels).as_bytes());
            if is_leaf {
                text.open("End Site", usize::MAX, [0.0; 3]);
            }
            plans.push(plan);
        }
        text.close_to(None);
        Ok((text.out, plans))
    }

    fn is_end_site(&self, node: &Node) -> bool {
        let parent = node.parent.map(|parent| self.nodes[parent].name.as_str());
        node.rotation.is_none() && parent.is_some() && node.name.strip_suffix(END_SUFFIX) == parent
    }
}

/// The node's one position if it never moves from there, and otherwise its place at rest.
fn offset(node: &Node) -> [f64; 3] {
    let positions =
        node.position.as_ref().map_or(&[][..], |curve| curve.numbers.as_chunks::<3>().0);
    let stays = |first: &&[f64; 3]| {
        positions.iter().all(|position| (0..3).all(|at| (position[at] - first[at]).abs() < SAME))
    };
    *positions.first().filter(stays).unwrap_or(&node.rest.translation)
}

fn constant(value: [f64; 3]) -> Curve {
    Curve::samples([slerpy::Time::ZERO], value.to_vec())
}

/// Number by number, of curves that are constant or have the same times.
fn product(first: &Curve, second: &Curve) -> Curve {
    let (long, short) =
        if first.numbers.len() < second.numbers.len() { (second, first) } else { (first, second) };
    let numbers = long.numbers.iter().zip(short.numbers.iter().cycle()).map(|(a, b)| a * b);
    Curve::samples(long.times.clone(), numbers.collect())
}

/// Text with a tab for each open brace.
struct Indented {
    out: Vec<u8>,
    open: Vec<usize>,
}

impl Indented {
    fn line(&mut self, text: &[u8]) {
        // Capped, or a long chain's tabs would grow with the square of its length.
        self.out.extend(std::iter::repeat_n(b'\t', self.open.len().min(64)));
        self.out.extend_from_slice(text);
        self.out.push(b'\n');
    }

    fn open(&mut self, title: &str, node: usize, offset: [f64; 3]) {
        self.line(title.as_bytes());
        self.line(b"{");
        self.open.push(node);
        let mut statement = b"OFFSET".to_vec();
        for number in offset {
            statement.push(b' ');
            write_decimal(number, &mut statement);
        }
        self.line(&statement);
    }

    fn close_to(&mut self, node: Option<usize>) {
        while self.open.pop_if(|last| Some(*last) != node).is_some() {
            self.line(b"}");
        }
    }
}
