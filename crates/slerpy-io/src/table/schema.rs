//! What each column of a table is.

use std::sync::Arc;

use slerpy::{Clock, Form, Playback, Time, VectorKind};

use super::clock::{self, TimeColumn};
use super::dialect::{Dialect, Separator};
use super::groups::{self, Group};
use super::head::Head;
use super::known::{self, Known};
use super::names::{Name, find_column, label};
use super::roles::{Role, leading_length};
use super::subject::Subject;
use super::tracks::{TrackColumns, find_tracks};
use super::unnamed::assumed_names;
use super::vectors::{attach_vectors, covaried, keep_own_units};
use crate::{Error, Layout, ReadOptions, Result, select};

/// The comment in which a layout with a fixed header names its form.
pub(super) const FORM_COMMENT: &str = "# slerpy form: ";

#[derive(Debug)]
pub(super) struct Schema {
    pub dialect: Dialect,
    /// One for each column. Those that the file does not name are made up.
    pub names: Vec<Name>,
    pub known: Option<&'static Known>,
    pub layout: Layout,
    pub space: Form,
    pub playback: Playback,
    pub times: Times,
    /// Why the times cannot be used, for the jobs that need them.
    pub time_problem: Option<Error>,
    pub tracks: Vec<TrackColumns>,
    /// The column that says whose each row is.
    pub subject: Option<Subject>,
    /// Each with what its vectors measure.
    pub covariances: Vec<(Vec<VectorKind>, Group)>,
    /// Vectors of unknown meaning, and rotations of unknown form, which cannot change space.
    pub unknown: Vec<Group>,
    /// How many titles and comments stand above the header.
    pub remarks: usize,
    pub notes: Vec<String>,
}

/// Where the times come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Times {
    Column(TimeColumn),
    /// A rate, with a column that counts samples if there is one.
    Rate(f64, Option<usize>),
    Given(Arc<[Time]>),
    None,
}

impl Schema {
    pub fn new(mut head: Head, options: &ReadOptions) -> Result<Self> {
        let mut notes = Vec::new();
        let declared: Option<Form> = head
            .remarks
            .iter()
            .find_map(|remark| remark.strip_prefix(FORM_COMMENT)?.trim().parse().ok());
        let is_headless = head.names.is_empty();
        if is_headless && options.columns.is_empty() {
            head.names = assumed_names(&head, options, &mut notes)?;
        }
        head.names.extend((head.names.len()..head.width).map(|_| Name::default()));
        let known = known::ALL.iter().find(|known| known.fits(&head.names));

        let (mut tracks, mut groups) = find_tracks(&head, options, known, &mut notes)?;
        for track in tracks.iter_mut().filter(|_| is_headless) {
            // The unit in names that were made up from --from was not stated by the file.
            track.has_default_unit = options.from.unit().is_none();
        }
        let own = groups.iter().find_map(|group| {
            if let Role::Declared { form, marks } = group.role {
                Some((form, marks.keys))
            } else {
                None
            }
        });
        let is_free = free_columns(&tracks, head.names.len());
        groups.retain(|group| group.columns.iter().all(|&column| is_free[column]));
        groups.extend(groups::unnamed(&head.names, &is_free).into_iter().filter(|_| is_headless));
        let mut unknown = attach_vectors(&mut tracks, groups, &head, options)?;

        let is_free = free_columns(&tracks, head.names.len());
        let (times, time_problem) = match times(&head, options, known, &is_free, &mut notes) {
            Ok(times) => (times.clone(), time_problem(&head, &times)),
            Err(error) if options.time_column.is_some() || options.time_unit.is_some() => {
                return Err(error);
            }
            Err(error) => (Times::None, Some(error)),
        };

        let of_layout: Form = known.map_or("", |known| known.space).parse()?;
        let declared =
            own.map(|(form, _)| form).or(declared).filter(|_| options.columns.is_empty());
        let space = space(options.from, declared.unwrap_or_default(), of_layout, &tracks, &head)?;
        keep_own_units(&mut tracks, space.space().length, &mut unknown);
        let mut covariances = Vec::new();
        unknown.retain(|group| {
            let kinds = covaried(group, &tracks, &head.names);
            kinds.map(|kinds| covariances.push((kinds, group.clone()))).is_none()
        });
        let mut curves = 0;
        for track in &mut tracks {
            track.first_curve = curves;
            curves += track.curves().count();
        }
        let subject = subject(&head, &mut tracks, &is_free, &times, options)?;
        notes.extend(subject.as_ref().and_then(Subject::note));
        let is_euler = tracks.iter().any(|track| track.rotation.encoding.as_euler().is_some());
        let is_keys = options.keys.or(own.map(|(_, keys)| keys)) == Some(true);
        if is_keys && !is_euler {
            return Err(Error::new("--keys declares Euler curves, and this file has none"));
        }
        // TUM's names in a plain CSV header do not make it a TUM file.
        let is_own_style =
            is_headless || head.is_commented || head.dialect.separator == Separator::Spaces;
        let layout = known
            .filter(|_| is_own_style && options.columns.is_empty())
            .map_or(Layout::Csv, |known| known.layout);
        let playback = if is_keys { Playback::Keys } else { Playback::Samples };
        let Head { dialect, names, remarks, .. } = head;
        let remarks = remarks.iter().filter(|remark| !remark.starts_with(FORM_COMMENT)).count();
        Ok(Self {
            dialect,
            names,
            known,
            layout,
            space,
            playback,
            times,
            time_problem,
            tracks,
            subject,
            covariances,
            unknown,
            remarks,
            notes,
        })
    }

    pub fn clock(&self) -> Clock {
        match &self.times {
            Times::None => Clock::Rows,
            Times::Column(column) if !column.is_certain => Clock::UnknownUnit,
            _ => Clock::Seconds,
        }
    }

    pub fn time_column(&self) -> Option<&TimeColumn> {
        if let Times::Column(column) = &self.times { Some(column) } else { None }
    }

    /// The columns that are neither the time nor part of any curve.
    pub fn other_columns(&self) -> Vec<usize> {
        let mut is_other = free_columns(&self.tracks, self.names.len());
        let time =
            self.time_column().into_iter().flat_map(|time| [Some(time.column), time.nanoseconds]);
        time.flatten().for_each(|column| is_other[column] = false);
        (0..is_other.len()).filter(|&column| is_other[column]).collect()
    }

    /// What to call a column in a message.
    pub fn label(&self, column: usize) -> String {
        label(&self.names, column)
    }
}

/// Whether each column is outside every curve.
fn free_columns(tracks: &[TrackColumns], width: usize) -> Vec<bool> {
    let mut is_free = vec![true; width];
    tracks
        .iter()
        .flat_map(TrackColumns::curves)
        .flatten()
        .for_each(|&column| is_free[column] = false);
    is_free
}

/// Whose rows are read. A table's only track takes the name of the object that was chosen.
fn subject(
    head: &Head,
    tracks: &mut [TrackColumns],
    is_free: &[bool],
    times: &Times,
    options: &ReadOptions,
) -> Result<Option<Subject>> {
    let wanted = match (&options.tracks[..], &tracks[..]) {
        ([all], _) if all == "*" => return Ok(None),
        ([pattern], [only]) if !select::matches(pattern, &only.name) => Some(pattern.as_str()),
        _ => None,
    };
    let time = if let Times::Column(time) = times { Some(time.column) } else { None };
    let position = tracks[0].position.iter().flat_map(|group| &group.columns);
    let pose: Vec<usize> = tracks[0].rotation.columns.iter().chain(position).copied().collect();
    let subject = Subject::find(head, is_free, &pose, time, wanted)?;
    let subject = subject.map(|subject| Subject { can_be_chosen: tracks.len() == 1, ..subject });
    if let Some(chosen) = subject.as_ref().filter(|subject| subject.is_chosen) {
        tracks[0].name.clone_from(&chosen.name);
    }
    Ok(subject)
}

fn times(
    head: &Head,
    options: &ReadOptions,
    known: Option<&Known>,
    is_free: &[bool],
    notes: &mut Vec<String>,
) -> Result<Times> {
    if let Some(times) = &options.times {
        return Ok(Times::Given(Arc::clone(times)));
    }
    if let Some(rate) = options.rate {
        return Ok(Times::Rate(rate, None));
    }
    let named = options
        .time_column
        .as_deref()
        .map(|wanted| find_column(&head.names, wanted))
        .transpose()?;
    let of_layout = known
        .and_then(|known| known.time_unit.and(find_column(&head.names, known.columns[0]).ok()));
    if let Some(column) = named
        .or(of_layout)
        .or_else(|| super::time_names::find_column(head, |column| is_free[column]))
    {
        let time = TimeColumn::new(head, column, known.and_then(|known| known.time_unit), options)?;
        if let (Some(unit), None, None) =
            (time.unit(), options.time_unit, known.and_then(|known| known.time_unit))
        {
            notes.push(format!("times are read from `{}`, in {unit}", label(&head.names, column)));
        }
        return Ok(Times::Column(time));
    }
    let Some(rate) = clock::stated_rate(&head.remarks) else { return Ok(Times::None) };
    let counter = (0..head.names.len())
        .find(|&column| is_free[column] && head.names[column].has_any(&["counter"]));
    let by = counter.map_or(String::new(), |column| {
        format!(" and the column `{}`", label(&head.names, column))
    });
    notes.push(format!("times come from the rate of {rate} Hz stated above the header{by}"));
    Ok(Times::Rate(rate, counter))
}

fn time_problem(head: &Head, times: &Times) -> Option<Error> {
    let Times::Column(time @ TimeColumn { is_certain: false, .. }) = times else { return None };
    let example = head.column(time.column).nth(1).unwrap_or_default();
    let cause = format!(
        "the column `{}` does not say its unit, and a stamp such as {example} fits several",
        label(&head.names, time.column)
    );
    Some(Error::new(cause).with_remedy("give --time-unit s, ms, us or ns"))
}

/// The space: the user's words, then our own header's, then the positions' unit, then the layout's.
fn space(
    from: Form,
    declared: Form,
    of_layout: Form,
    tracks: &[TrackColumns],
    head: &Head,
) -> Result<Form> {
    if declared.names_space()
        && from
            .program()
            .is_some_and(|program| program.space.is_some() && Some(program) != declared.program())
    {
        let error = Error::new(format!("its header says `{declared}`, but --from says `{from}`"));
        return Err(error.with_remedy(
            "leave --from out, or overrule the header by naming the columns with --columns",
        ));
    }
    if from.program().is_some_and(|program| !program.world_to_camera) {
        // Naming another program would not turn the layout's poses round.
        of_layout.require_own_poses().map_err(|_| {
            Error::new(format!("its poses are world-to-camera, so `{from}` cannot describe them"))
                .with_remedy(format!(
                    "name `{of_layout}` in --from, with any up and forward, and give --invert"
                ))
        })?;
    }
    let stated = from.space_only().or(declared.space_only());
    let in_header = tracks
        .iter()
        .find_map(|track| leading_length(&track.position.as_ref()?.unit))
        .map(|(length, _)| length);
    let in_remarks = || {
        let words: Vec<String> =
            head.remarks.iter().flat_map(|remark| super::names::split_words(remark)).collect();
        words
            .windows(3)
            .find(|words| words[0] == "length" && words[1].starts_with("unit"))
            .and_then(|words| slerpy::LengthUnit::named(&words[2]))
    };
    Ok(match stated.length().or(in_header).or_else(in_remarks) {
        Some(length) => stated.or(of_layout).with_length(length),
        None if stated.space().length.is_some() => stated,
        None => stated.or(of_layout),
    })
}
