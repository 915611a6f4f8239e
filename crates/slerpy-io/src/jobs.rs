//! Changing a document, whatever its format.

use std::path::Path;

use slerpy::{
    Clip, ConvertOptions, Converted, Encoding, Keying, RepairOptions, Repairs, ResampleOptions,
    Rotation, SpaceChange, Time,
};

use crate::describe::{counted, describe_resampling, describe_tracks, explain_unusable};
use crate::format::{self, Fit};
use crate::{Document, Error, Input, Layout, Output, ReadOptions, Result, table};

/// The times at which to resample.
#[derive(Clone, Debug, PartialEq)]
pub enum Timing {
    /// So many a second, from the first key.
    Rate(f64),
    /// These, on the file's own clock.
    At(Vec<Time>),
}

impl Document {
    /// Converts every clip, to be written in `layout`, which supplies what `options` leaves open.
    ///
    /// # Errors
    /// If the conversion needs an unknown fact, or the layout cannot hold the result.
    pub fn convert(self, options: &ConvertOptions, layout: Layout) -> Result<Self> {
        self.rewrite(
            None,
            &ResampleOptions { convert: *options, ..ResampleOptions::default() },
            layout,
        )
    }

    /// Samples every clip at other times and converts it, to be written in `layout`.
    ///
    /// # Errors
    /// As [`convert`](Self::convert), or if the file has no usable times.
    pub fn resample(
        self,
        timing: Timing,
        options: &ResampleOptions,
        layout: Layout,
    ) -> Result<Self> {
        let is_stepped = options.method == Some(slerpy::Method::Step);
        Self { is_stepped, ..self }.rewrite(Some(timing), options, layout)
    }

    fn rewrite(
        mut self,
        mut timing: Option<Timing>,
        options: &ResampleOptions,
        layout: Layout,
    ) -> Result<Self> {
        let mut change = SpaceChange::NONE;
        for index in 0..self.clips.len() {
            let fit = format::fit(&self, &self.clips[index], options, layout);
            let Fit { options: convert, rate, times, notes } =
                fit.map_err(|error| error.in_file(&self.name))?;
            self.notes.extend(notes);
            let mut own =
                if index + 1 == self.clips.len() { timing.take() } else { timing.clone() };
            if own.is_none()
                && let Some(rate) = rate.map_err(|error| error.in_file(&self.name))?
            {
                let shown = crate::skeleton::frames_a_second(rate);
                self.notes.push(format!(
                    "sampled at {shown}; `slerpy resample --rate HZ` chooses another"
                ));
                own = Some(Timing::Rate(rate));
            }
            let clip = std::mem::take(&mut self.clips[index]);
            // Where either side keys each curve on its own, only the total of all tracks compares.
            let per_track = [Some(clip.keying), convert.keying].contains(&Some(Keying::PerCurve));
            let keys = key_count(&clip, per_track);
            // Resampling passes over such a key, and counts it.
            let unusable = if own.is_none() { first_unusable(&clip) } else { None };
            let result = match own {
                None => clip.convert(&convert),
                Some(timing) => match timing {
                    Timing::Rate(rate) => times(&clip, rate),
                    Timing::At(times) => Ok(times),
                }
                .and_then(|times| clip.resample(times, &ResampleOptions { convert, ..*options }))
                .map(|resampled| {
                    self.notes.extend(describe_resampling(&resampled.report));
                    resampled.converted
                }),
            };
            let converted = result.map_err(|error| self.explain(&error))?;
            if let Some((node, key, error)) = unusable
                && converted.clip.nodes[node].rotation.as_ref().is_some_and(|track| {
                    converted.rekeyed_to.is_some() || track.curve.key(key)[0].is_nan()
                })
            {
                return Err(error.at(self.place(key)).in_file(&self.name));
            }
            self.note_conversion(&converted, [keys, key_count(&converted.clip, per_track)]);
            change = converted.conversions.first().map_or(change, |(_, change)| *change);
            self.clips[index] = converted.clip;
        }
        let earlier =
            self.fitted.map(|(_, earlier)| earlier).filter(|_| change == SpaceChange::NONE);
        Ok(Self { fitted: Some((layout, earlier.unwrap_or(change))), ..self })
    }

    fn note_conversion(&mut self, converted: &Converted, [before, after]: [usize; 2]) {
        for line in describe_tracks(&converted.clip, |node| &converted.conversions[node]) {
            if !self.notes.contains(&line) {
                self.notes.push(line);
            }
        }
        if let Some(tolerance) = converted.rekeyed_to {
            let before = counted(before, "key");
            let degrees = (tolerance.to_degrees() * 1e9).round() / 1e9;
            self.notes.push(format!(
                "{before} became {after}, to stay within {degrees}° of the source between keys"
            ));
        }
    }

    /// Repairs every clip. Returns what was done to each node of each.
    ///
    /// # Errors
    /// If filling gaps would add too many keys.
    pub fn repair(&mut self, options: &RepairOptions) -> Result<Vec<Vec<Repairs>>> {
        let clips = 0..self.clips.len();
        let repair =
            |index: usize| self.clips[index].repair(options).map_err(|error| self.explain(&error));
        clips.map(repair).collect()
    }

    /// The stamps of another file, which may be a log or a bare list of times.
    ///
    /// If that file does not tell its unit and `unit` is `None`, it is taken to be this one's.
    ///
    /// # Errors
    /// If it cannot be read, or has no times.
    pub fn read_stamps(
        &mut self,
        input: Input,
        unit: Option<slerpy::TimeUnit>,
    ) -> Result<Vec<Time>> {
        let own =
            self.table().and_then(table::Table::time_unit).unwrap_or(slerpy::TimeUnit::Seconds);
        let (times, notes) = read_times(input, unit, Some(own))?;
        self.notes.extend(notes);
        Ok(times)
    }
}

/// The times in a file of any format, or in a bare list, and notes on what was assumed.
///
/// Their unit is `unit`, or else the one that the file tells, or else `fallback`.
///
/// # Errors
/// If it cannot be read, or has no times.
pub fn read_times(
    input: Input,
    unit: Option<slerpy::TimeUnit>,
    fallback: Option<slerpy::TimeUnit>,
) -> Result<(Vec<Time>, Vec<String>)> {
    let name = input.name().to_owned();
    if format::is_table(&input) {
        return table::read_times(input, unit, fallback).map_err(|error| error.in_file(&name));
    }
    let document = Document::read(input, &ReadOptions::default())?;
    let mut times: Vec<Time> = document
        .clips
        .iter()
        .flat_map(Clip::curves)
        .flat_map(|curve| curve.times.iter().copied())
        .collect();
    times.sort();
    times.dedup();
    Ok((times, Vec::new()))
}

/// The node and key of the first matrix or axis that is no rotation, whose numbers a conversion
/// could only lose.
fn first_unusable(clip: &Clip) -> Option<(usize, usize, Error)> {
    let can_fail = |encoding| matches!(encoding, Encoding::Matrix(_) | Encoding::AxisAngle(_));
    clip.tracks().filter(|(_, track)| can_fail(track.encoding)).find_map(|(node, track)| {
        let mut poses = vec![Rotation::identity(); track.curve.times.len()];
        track.encoding.decode_all(&track.curve.numbers, &mut poses).err()?;
        let name = format!("`{}`", clip.nodes[node].name);
        (0..poses.len()).filter(|&key| poses[key].to_xyzw()[0].is_nan()).find_map(|key| {
            Some((node, key, explain_unusable(&name, track.encoding, track.curve.key(key))?))
        })
    })
}

fn key_count(clip: &Clip, per_track: bool) -> usize {
    clip.shared_times().filter(|_| !per_track).map_or_else(
        || clip.tracks().map(|(_, track)| track.curve.times.len()).sum(),
        |times| times.len(),
    )
}

/// Converts a file to `path`, which may be `-`, and returns notes for the user.
///
/// A table streams through in constant memory and on every core, unless keys must be chosen afresh
/// or the best order found. With no `layout`, it is that of [`Document::layout_for`].
///
/// # Errors
/// As [`Document::open`], [`Document::convert`] and [`Document::write`].
pub fn convert_file(
    input: Input,
    read: &ReadOptions,
    options: &ConvertOptions,
    layout: Option<Layout>,
    path: &Path,
) -> Result<Vec<String>> {
    let name = input.name().to_owned();
    let is_local = options.tolerance.is_none()
        && !options.best_order
        && layout.or(Layout::of_path(path)).is_none_or(Layout::is_table);
    let document = if format::is_table(&input) && is_local {
        match table::stream(input, read, options, layout, path)
            .map_err(|error| error.in_file(&name))?
        {
            table::Streamed::Done(notes) => return Ok(notes),
            table::Streamed::Needed(loaded) => Document::new(&name, *loaded, read)?,
        }
    } else {
        Document::read(input, read)?
    };
    let layout = layout.unwrap_or_else(|| document.layout_for(Some(path), options));
    let converted = document.convert(options, layout)?;
    let written = converted.write(layout, Output::create(path)?)?;
    Ok([converted.notes, written].concat())
}
