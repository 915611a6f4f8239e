//! glTF 2.0, as JSON or as GLB.
//!
//! Only the nodes and their animation are understood. Everything else is carried through as it is,
//! and no index is ever renumbered that an extension unknown to us could hold.

mod accessor;
mod among;
mod beside;
mod buffers;
mod channels;
mod clips;
mod edit;
mod encode;
mod fit;
mod glb;
mod json;
mod keyframes;
mod meshopt;
mod nodes;
mod pack;
mod read;
mod references;
mod storage;
mod text;
mod uri;
mod views;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::Value;
use slerpy::Form;

pub(crate) use fit::{fit, holds};
pub(crate) use read::{read, recognises};

use crate::{Document, Layout, Output, Result};

/// A file as it was read.
#[derive(Debug)]
pub(crate) struct Gltf {
    text: String,
    json: Value,
    /// The chunks that follow the JSON and the buffer, if it is a GLB.
    later_chunks: Option<Vec<u8>>,
    /// Each buffer, unless it only stands in for compressed data.
    buffers: Vec<Option<buffers::Buffer>>,
    views: Vec<views::View>,
    nodes: nodes::Nodes,
    /// One for each clip.
    animations: Vec<clips::Animation>,
    /// The folder that its URIs start from, if it has one.
    folder: Option<PathBuf>,
    allow_outside_files: bool,
    /// The space that it was said to be in.
    space: Form,
}

/// A file on its way out. Buffers are borrowed for as long as they are unchanged.
struct Draft<'a> {
    json: Value,
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    notes: Vec<String>,
}

impl Gltf {
    pub fn layout(&self) -> Layout {
        if self.later_chunks.is_some() { Layout::Glb } else { Layout::Gltf }
    }
}

/// The space of every glTF file.
static OWN_SPACE: LazyLock<Form> = LazyLock::new(|| "gltf".parse().unwrap_or_default());

pub(crate) fn write(
    document: &Document,
    source: Option<&Gltf>,
    layout: Layout,
    output: &mut Output,
) -> Result<Vec<String>> {
    let draft = edit::draft(document, source)?;
    pack::write(draft, source, layout, output)
}
