//! The one place that knows which formats there are.

use std::io::Read;
use std::path::Path;

use slerpy::{Clip, ClipError, ConvertOptions, ResampleOptions, Time};

use crate::{Document, Error, Input, Layout, Output, Place, ReadOptions, Result};
use crate::{bvh, gltf, input, table};

/// What a file needs, beyond its clips, to be written back unharmed.
#[derive(Debug)]
pub(crate) enum Source {
    /// The clips were made in memory.
    None,
    Table(Box<table::Table>),
    Bvh(Box<bvh::Bvh>),
    Gltf(Box<gltf::Gltf>),
}

/// What a reader returns.
pub(crate) struct Loaded {
    pub clips: Vec<Clip>,
    pub source: Source,
    /// What was assumed or put right.
    pub notes: Vec<String>,
}

/// How a clip must be converted to fit a layout.
pub(crate) struct Fit {
    pub options: ConvertOptions,
    /// The rate at which it must be sampled, if the caller names no times of its own.
    pub rate: Result<Option<f64>>,
    /// The times that a rate stands for.
    pub times: fn(&Clip, f64) -> std::result::Result<Vec<Time>, ClipError>,
    /// What was assumed.
    pub notes: Vec<String>,
}

impl Fit {
    pub fn new(options: ConvertOptions) -> Self {
        Self { options, rate: Ok(None), times: Clip::times_at_rate, notes: Vec::new() }
    }
}

/// The kind of animation file that the content is, if it is one.
fn recognise(input: &Input) -> Option<Layout> {
    let mut start = Vec::new();
    input::text_of(input.peek()).read_to_end(&mut start).ok()?;
    (bvh::recognises(&start).then_some(Layout::Bvh))
        .or(gltf::recognises(&start).then_some(Layout::Gltf))
}

/// The kind of animation file that the name promises, if it promises one.
fn promised(input: &Input) -> Option<Layout> {
    Layout::of_path(Path::new(input.name())).filter(|layout| !layout.is_table())
}

/// Whether name and content agree that it is a table, which can be converted as a stream.
pub(crate) fn is_table(input: &Input) -> bool {
    recognise(input).or(promised(input)).is_none()
}

/// Reads by content, whatever the name says. `keep_text` is false if only the numbers are wanted.
pub(crate) fn read(input: Input, options: &ReadOptions, keep_text: bool) -> Result<Loaded> {
    match (recognise(&input), promised(&input)) {
        (Some(Layout::Bvh), _) => bvh::read(input, options),
        (Some(_), _) => gltf::read(input, options),
        (None, None) => table::read(input, options, keep_text),
        (None, Some(Layout::Bvh)) if bvh::may_follow(input.peek()) => bvh::read(input, options),
        (None, Some(layout)) => {
            // Far more often this is a failed download than a table with the wrong name.
            let start: String = String::from_utf8_lossy(input.peek()).chars().take(48).collect();
            let error =
                Error::new(format!("this is not {}: it starts with {start:?}", layout.title()));
            if start.starts_with("version https://git-lfs") {
                return Err(error.with_remedy("it is Git LFS's stand-in; run `git lfs pull`"));
            }
            table::read(input, options, keep_text).map_err(|as_table| {
                error.with_remedy(format!("nor can it be read as a table: {}", as_table.cause()))
            })
        }
    }
}

/// Refuses a name that promises a well-known format which is not one of ours.
pub(crate) fn refuse_foreign(path: &Path) -> Result<()> {
    const FOREIGN: [&str; 12] = [
        "abc", "blend", "c3d", "dae", "fbx", "npy", "parquet", "usd", "usda", "usdc", "usdz",
        "xlsx",
    ];
    let extension = path.extension().unwrap_or_default();
    match FOREIGN.into_iter().find(|foreign| extension.eq_ignore_ascii_case(foreign)) {
        Some(foreign) => Err(Error::new(format!("Slerpy does not write .{foreign} files"))
            .with_remedy("name a .bvh, .gltf, .glb or .csv file")),
        None => Ok(()),
    }
}

impl Source {
    pub fn layout(&self) -> Layout {
        match self {
            Self::None => Layout::Csv,
            Self::Table(table) => table.layout(),
            Self::Bvh(_) => Layout::Bvh,
            Self::Gltf(gltf) => gltf.layout(),
        }
    }

    /// Where a key of a rotation track was read from.
    pub fn place(&self, key: usize) -> Place {
        match self {
            Self::None | Self::Gltf(_) => Place::Key(key),
            Self::Table(table) => Place::Line(table.line(key)),
            Self::Bvh(bvh) => bvh.place(key),
        }
    }
}

/// The layout that `path` names, or else the document's own if it holds the new form, or else CSV.
pub(crate) fn choose_layout(
    document: &Document,
    path: Option<&Path>,
    options: &ConvertOptions,
) -> Layout {
    // Under a name like the source's, such as `.vrm`, nobody expects a table in place of a model.
    let may_change = path
        .filter(|&path| path != Path::new("-"))
        .is_none_or(|path| path.extension() != Path::new(document.name()).extension());
    let own = match document.layout() {
        Layout::Bvh if may_change && !bvh::holds(options) => Layout::Csv,
        Layout::Gltf | Layout::Glb if may_change && !gltf::holds(options) => Layout::Csv,
        own => own,
    };
    table::choose_layout(own, document.clips.first(), path, options)
}

/// Completes `options` with what `layout` demands of `clip`, or refuses what it cannot hold.
pub(crate) fn fit(
    document: &Document,
    clip: &Clip,
    options: &ResampleOptions,
    layout: Layout,
) -> Result<Fit> {
    let ResampleOptions { convert, angular_velocity, .. } = *options;
    if angular_velocity && !layout.is_table() {
        let cause = format!("{} has no place for angular velocity", layout.title());
        return Err(Error::new(cause).with_remedy("write CSV"));
    }
    let mut fit = match layout {
        Layout::Bvh => bvh::fit(document, clip, convert)?,
        Layout::Gltf | Layout::Glb => gltf::fit(clip, convert)?,
        _ => Fit::new(table::fit(document.table(), clip, convert, layout)?),
    };
    match &*document.source {
        Source::Table(table) if !layout.is_table() => {
            fit.notes.extend(table::leave_for_animation(table, &convert)?)
        }
        Source::Bvh(_) => bvh::require_space(clip, &fit.options.target)?,
        _ => {}
    }
    Ok(fit)
}

/// Writes clips that fit `layout`. Returns notes on what was left out or assumed.
pub(crate) fn write(
    document: &Document,
    layout: Layout,
    output: &mut Output,
) -> Result<Vec<String>> {
    let (bvh, gltf) = match &*document.source {
        Source::Bvh(bvh) => (Some(&**bvh), None),
        Source::Gltf(gltf) => (None, Some(&**gltf)),
        Source::None | Source::Table(_) => (None, None),
    };
    let left_out = gltf.map_or(Ok(None), |gltf| gltf.leave_for(layout, document))?;
    let mut notes = match layout {
        Layout::Bvh => bvh::write(document, bvh, output),
        Layout::Gltf | Layout::Glb => gltf::write(document, gltf, layout, output),
        _ => table::write(document, layout, output),
    }?;
    notes.extend(left_out);
    Ok(notes)
}
