//! A file, in memory.

use std::path::Path;
use std::sync::Arc;

use slerpy::{Clip, ClipError, ClipFault, ConvertOptions, ResampleOptions, SpaceChange};

use crate::format::{self, Loaded, Source};
use crate::{Error, Input, Layout, Output, Place, ReadOptions, Result, select, table};

/// A file's clips, and whatever else it needs to be written back unharmed.
#[derive(Clone, Debug)]
pub struct Document {
    /// The chosen clips. Their curves may be changed; their nodes must keep their places.
    /// A track that was not chosen has its node but no curves.
    pub clips: Vec<Clip>,
    /// What was assumed, left out or put right so far, for the user to see. Callers may drain it.
    pub notes: Vec<String>,
    pub(crate) name: String,
    pub(crate) source: Arc<Source>,
    /// For each of `clips`, its index among all the file's.
    pub(crate) clip_indices: Vec<usize>,
    /// The layout that the clips were last converted to fit, and their roots' change of space.
    pub(crate) fitted: Option<(Layout, SpaceChange)>,
    /// Whether the clips were resampled by holding each key, as what is outside them then must be.
    pub(crate) is_stepped: bool,
}

impl Document {
    /// Reads a file of any supported format, which is told by its content. `-` is standard input.
    ///
    /// # Errors
    /// If it cannot be read, or something that cannot be known is not in `options`.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Self::read(Input::open(path)?, options)
    }

    /// As [`open`](Self::open), from any input.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read(input: Input, options: &ReadOptions) -> Result<Self> {
        Self::load(input, options, true)
    }

    /// As [`read`](Self::read), but in less memory: if a table's numbers are all in the clip, their
    /// text is not kept, so they would be written back in their shortest spelling.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read_numbers(input: Input, options: &ReadOptions) -> Result<Self> {
        Self::load(input, options, false)
    }

    fn load(input: Input, options: &ReadOptions, keep_text: bool) -> Result<Self> {
        let name = input.name().to_owned();
        let loaded =
            format::read(input, options, keep_text).map_err(|error| error.in_file(&name))?;
        Self::new(&name, loaded, options)
    }

    pub(crate) fn new(name: &str, loaded: Loaded, options: &ReadOptions) -> Result<Self> {
        let Loaded { clips, source, notes } = loaded;
        let names: Vec<&str> = clips.iter().map(|clip| clip.name.as_str()).collect();
        let chosen =
            select::choose("clip", &options.clips, &names).map_err(|error| error.in_file(name))?;
        let (clip_indices, mut clips): (_, Vec<_>) =
            clips.into_iter().enumerate().filter(|(index, _)| chosen[*index]).unzip();
        select::keep_tracks(&mut clips, &options.tracks).map_err(|error| error.in_file(name))?;
        Ok(Self {
            clips,
            notes,
            name: name.to_owned(),
            source: Arc::new(source),
            clip_indices,
            fitted: None,
            is_stepped: false,
        })
    }

    /// A document of clips made in memory, ready to be saved in any layout.
    #[must_use]
    pub fn from_clips(name: &str, clips: Vec<Clip>) -> Self {
        let clip_indices = (0..clips.len()).collect();
        Self {
            clips,
            notes: Vec::new(),
            name: name.to_owned(),
            source: Arc::new(Source::None),
            clip_indices,
            fitted: None,
            is_stepped: false,
        }
    }

    /// The file's name, as it was given.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layout that it was read in, or last converted to fit.
    #[must_use]
    pub fn layout(&self) -> Layout {
        self.fitted.map_or_else(|| self.source.layout(), |(layout, _)| layout)
    }

    /// The layout in which to write it to `path` after converting it by `options`: the one that
    /// the extension names, or else its own, or CSV if that cannot hold the new form.
    #[must_use]
    pub fn layout_for(&self, path: Option<&Path>, options: &ConvertOptions) -> Layout {
        format::choose_layout(self, path, options)
    }

    /// As [`layout_for`](Self::layout_for), for resampling by `options`, which may add columns.
    #[must_use]
    pub fn layout_for_samples(&self, path: Option<&Path>, options: &ResampleOptions) -> Layout {
        let layout = self.layout_for(path, &options.convert);
        let is_named = path.and_then(Layout::of_path).is_some();
        // Only a table with a header has room for more columns.
        if options.angular_velocity && !is_named && layout != Layout::Euroc {
            Layout::Csv
        } else {
            layout
        }
    }

    /// Where a key of a rotation track was read from.
    #[must_use]
    pub fn place(&self, key: usize) -> Place {
        self.source.place(key)
    }

    /// An error from one of its clips, with the file, the place and a remedy.
    #[must_use]
    pub fn explain(&self, error: &ClipError) -> Error {
        let about_time = matches!(error.fault, ClipFault::NoTimes | ClipFault::UnknownTimeUnit);
        let explained =
            match self.table().and_then(table::Table::time_problem).filter(|_| about_time) {
                Some(problem) => problem.clone(),
                None => crate::describe::explain(&error.fault),
            };
        match error.key {
            Some((_, key)) => explained.at(self.place(key)),
            None => explained,
        }
        .in_file(&self.name)
    }

    /// Writes it, first converting it to fit `layout` if need be. Returns notes for the user.
    ///
    /// # Errors
    /// If the layout cannot hold it, or the output fails. A file is then left as it was.
    pub fn write(&self, layout: Layout, mut output: Output) -> Result<Vec<String>> {
        let notes = if layout == self.layout()
            && (self.fitted.is_some() || !matches!(*self.source, Source::None))
        {
            format::write(self, layout, &mut output)
        } else {
            let fitted = Self { notes: Vec::new(), ..self.clone() }
                .convert(&ConvertOptions::default(), layout)?;
            format::write(&fitted, layout, &mut output)
                .map(|notes| [fitted.notes.clone(), notes].concat())
        };
        let notes = notes.map_err(|error| error.in_file(&self.name))?;
        output.commit().map(|()| notes)
    }

    /// Writes it to a file, in the layout of [`layout_for`](Self::layout_for).
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = path.as_ref();
        self.write(self.layout_for(Some(path), &ConvertOptions::default()), Output::create(path)?)
    }

    /// The bytes of a file that stands alone.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn to_bytes(&self, layout: Layout) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(layout, Output::stream(&mut bytes))?;
        Ok(bytes)
    }

    pub(crate) fn table(&self) -> Option<&table::Table> {
        if let Source::Table(table) = &*self.source { Some(table) } else { None }
    }
}
