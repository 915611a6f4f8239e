//! The hierarchy of nodes, and their places at rest.

use serde_json::{Value, json};
use slerpy::{Matrix4, Node, Rotation, Transform};

use super::channels::Path;
use super::json::{At, remove};
use crate::skeleton::{self, Names};
use crate::{Error, Result};

#[derive(Debug)]
pub(super) struct Nodes {
    /// In the file's order, with no curves. Parents are indices in this list too.
    pub all: Vec<Node>,
    /// Their indices, depth first.
    pub parents_first: Vec<usize>,
    /// Why some node's matrix could not be taken apart, so that only its position is known.
    pub odd_matrix: Option<Error>,
}

impl Nodes {
    pub fn read(root: &At) -> Result<Self> {
        let list = root.get("nodes");
        let objects = list.objects()?;
        skeleton::check_limits(objects.len(), 0).map_err(|error| list.locate(error))?;
        let mut nodes = Self {
            all: Vec::with_capacity(objects.len()),
            parents_first: Vec::new(),
            odd_matrix: None,
        };
        let mut names = Names::default();
        for (index, at) in objects.iter().enumerate() {
            let name = names.unique(at.value["name"].as_str().unwrap_or_default(), "node", index);
            let rest = nodes.read_rest(at)?;
            nodes.all.push(Node { name, rest, ..Node::default() });
        }

        let mut children = vec![Vec::new(); objects.len()];
        for (parent, at) in objects.iter().enumerate() {
            for child in at.get("children").items()? {
                let index = child.index_into(&list)?;
                if let Some(other) = nodes.all[index].parent.replace(parent) {
                    return Err(child.error(format!(
                        "node {index} can have only one parent, and is a child of node {other}"
                    )));
                }
                children[parent].push(index);
            }
        }
        let roots = (0..objects.len()).rev().filter(|&index| nodes.all[index].parent.is_none());
        let mut open: Vec<(usize, usize)> = roots.map(|root| (root, 1)).collect();
        let mut reached = vec![false; objects.len()];
        while let Some((index, depth)) = open.pop() {
            skeleton::check_limits(0, depth).map_err(|error| objects[index].locate(error))?;
            reached[index] = true;
            nodes.parents_first.push(index);
            open.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
        }
        if let Some(stray) = reached.iter().position(|reached| !reached) {
            // No root is above it, so going up for long enough ends within a cycle.
            let within =
                (0..objects.len()).fold(stray, |index, _| nodes.all[index].parent.unwrap_or(index));
            return Err(objects[within].error(format!(
                "the nodes form a cycle: `{}` is its own ancestor",
                nodes.all[within].name
            )));
        }
        Ok(nodes)
    }

    fn read_rest(&mut self, node: &At) -> Result<Transform> {
        if let Some(at) = node.get("matrix").present() {
            let numbers = at.numbers_or([0.0; 16])?;
            let cols: [[f64; 4]; 4] =
                std::array::from_fn(|col| std::array::from_fn(|row| numbers[4 * col + row]));
            return Ok(Transform::from_matrix(&Matrix4::from_cols(cols)).unwrap_or_else(|error| {
                self.odd_matrix.get_or_insert_with(|| {
                    at.error(format!("this is not a translation, a rotation and a scale: {error}"))
                });
                Transform::rigid([cols[3][0], cols[3][1], cols[3][2]], Rotation::identity())
            }));
        }
        let rotation = node.get("rotation");
        Ok(Transform {
            translation: node.get("translation").numbers_or([0.0; 3])?,
            rotation: Rotation::from_xyzw(rotation.numbers_or([0.0, 0.0, 0.0, 1.0])?)
                .map_err(|error| rotation.error(error))?,
            scale: node.get("scale").numbers_or([1.0; 3])?,
        })
    }

    /// The nodes with these indices, which must be parents first and include their ancestors.
    pub fn select(&self, indices: &[usize]) -> Vec<Node> {
        let places: std::collections::HashMap<usize, usize> =
            indices.iter().copied().zip(0..).collect();
        let node = |&index: &usize| Node {
            parent: self.all[index].parent.map(|parent| places[&parent]),
            ..self.all[index].clone()
        };
        indices.iter().map(node).collect()
    }
}

/// Gives a node its place at rest, leaving out the parts that have their default values.
pub(super) fn write_rest(object: &mut Value, node: &Node) -> Result<()> {
    let Transform { translation, rotation, scale } = node.rest;
    let parts: [(Path, &[f64], &[f64]); 3] = [
        (Path::Translation, &translation, &[0.0; 3]),
        (Path::Rotation, &rotation.to_xyzw(), &[0.0, 0.0, 0.0, 1.0]),
        (Path::Scale, &scale, &[1.0; 3]),
    ];
    remove(object, "matrix");
    for (path, numbers, default) in parts {
        path.require_f32(node, numbers)?;
        let key = path.word();
        if numbers == default {
            remove(object, key);
        } else {
            object[key] = json!(numbers.iter().map(|number| number + 0.0).collect::<Vec<_>>());
        }
    }
    Ok(())
}
