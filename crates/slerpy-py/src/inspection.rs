//! What a document holds and what is wrong with it, as plain Python values. Angles are in degrees.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;
use slerpy::{
    CheckOptions, Clip, ClipPlayer, Clock, Conversion, Curve, Keying, Remedy, Rotation, Target,
    Time,
};

use crate::document::{Document, run_long};
use crate::elementwise::fill;
use crate::errors::value_error;
use crate::forms::{Wanted, table, target};
use crate::pose::Matrix;
use crate::rotation::PyRotation;
use crate::rows::Rows;
use crate::times::{gaps, stamps};
use crate::{angles, headroom, threads};

/// The keywords of a named tuple.
macro_rules! fields {
    ($py:expr, $($name:ident: $value:expr),* $(,)?) => {{
        let fields = PyDict::new($py);
        $(fields.set_item(stringify!($name), $value)?;)*
        fields
    }};
}

/// The bytes of a finding as a dictionary and then as a named tuple.
const PER_FINDING: usize = 2048;

type Fields<'py> = Bound<'py, PyDict>;

fn seconds(py: Python<'_>, clip: &Clip, curve: &Curve) -> PyResult<Option<Rows<f64>>> {
    let seconds = || Rows::from_slice(py, &curve.times)?.each(py, Time::seconds);
    (clip.clock == Clock::Seconds).then(seconds).transpose()
}

/// The call that applies a remedy, if one does.
fn call_for(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Repair => "repair()".into(),
        Remedy::FillGaps => "repair(fill_gaps=True)".into(),
        Remedy::RemoveSpikes => "repair(remove_spikes=True)".into(),
        Remedy::FixTimes => "repair(fix_times=True)".into(),
        Remedy::Reorder(order) => format!("convert('{order}')"),
        Remedy::AtSource => return None,
    })
}

#[pymethods]
impl Document {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn layout(&self) -> String {
        self.0.layout().to_string()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn lacks_time_unit(&self) -> bool {
        self.0.clips.iter().any(|clip| clip.clock == Clock::UnknownUnit)
    }

    /// Each track's clip and node, by index and by name.
    fn places(&self) -> Vec<((usize, usize), &str, &str)> {
        let clips = self.0.clips.iter().enumerate();
        clips
            .flat_map(|(index, clip)| {
                clip.tracks()
                    .map(move |(node, _)| ((index, node), &*clip.name, &*clip.nodes[node].name))
            })
            .collect()
    }

    fn fields<'py>(&self, py: Python<'py>, place: (usize, usize)) -> PyResult<Fields<'py>> {
        let (clip, track) = self.track(place)?;
        let (node, curve, width) = (&clip.nodes[place.1], &track.curve, track.encoding.width());
        let rotation = fill(py, &[curve.times.len()], 2, &|range, out: &mut [Rotation]| {
            // Keys that are no rotation stay NaN.
            _ = track
                .encoding
                .decode_all(&curve.numbers[range.start * width..range.end * width], out);
            Ok(())
        })?;
        let vectors = PyDict::new(py);
        for vector in &node.vectors {
            vectors.set_item(&vector.name, table(py, &vector.curve.numbers, 3)?)?;
        }
        let position = node.position.as_ref();
        Ok(fields!(py,
            name: &node.name,
            clip: &clip.name,
            parent: node.parent.map(|parent| &clip.nodes[parent].name),
            form: clip.convention(track).form().to_string(),
            columns: pyo3::types::PyTuple::new(py, track.encoding.names())?,
            values: table(py, &curve.numbers, width)?,
            rotation: PyRotation(rotation),
            times: seconds(py, clip, curve)?,
            stamps: (clip.clock == Clock::Seconds).then(|| Rows::from_slice(py, &curve.times)).transpose()?,
            positions: position.map(|curve| table(py, &curve.numbers, 3)).transpose()?,
            position_times: position.map(|curve| seconds(py, clip, curve)).transpose()?,
            vectors: vectors,
        ))
    }

    fn check<'py>(
        &self,
        py: Python<'py>,
        wanted: Wanted,
        margin: f64,
        max_gap: Option<f64>,
    ) -> PyResult<Vec<Fields<'py>>> {
        if !(0.0..=90.0).contains(&margin) {
            return Err(value_error("`margin` must be from 0 to 90 degrees"));
        }
        let options = CheckOptions {
            margin: margin.to_radians(),
            target: target(wanted)?,
            gaps: gaps(max_gap)?,
        };
        let mut findings = Vec::new();
        for clip in &self.0.clips {
            let report =
                self.run(py, || clip.check(&options).map_err(|error| self.0.explain(&error)))?;
            headroom::require(report.findings.len(), PER_FINDING)?;
            for finding in report.findings {
                findings.push(fields!(py,
                    kind: finding.kind.to_string(),
                    is_fault: finding.kind.is_fault(),
                    clip: &clip.name,
                    track: &clip.nodes[finding.node].name,
                    row: finding.key,
                    rows: finding.count,
                    time: finding.time.seconds(),
                    detail: finding.detail,
                    remedy: call_for(finding.remedy),
                    margin: finding.pass.map(|pass| pass.margin.to_degrees()),
                    entry: finding.pass.map(|pass| pass.entry.seconds()),
                    exit: finding.pass.map(|pass| pass.exit.seconds()),
                ));
            }
        }
        Ok(findings)
    }

    fn rank_orders(&self, py: Python<'_>, place: (usize, usize)) -> PyResult<Vec<(String, f64)>> {
        let (clip, track) = self.track(place)?;
        let ranking = self.run(py, || {
            Ok(track
                .rank_orders(&Conversion::for_file(clip.convention(track), &Target::default())?))
        })?;
        let ranking = ranking.ok_or_else(|| value_error("the track holds no rotations"))?;
        Ok(ranking
            .iter()
            .map(|entry| (angles::seq(entry.order), entry.margin.to_degrees()))
            .collect())
    }

    /// Each pair of tracks, and the names that only either side has.
    fn difference<'py>(
        &self,
        py: Python<'py>,
        other: &Self,
        wanted: Wanted,
        max_gap: Option<f64>,
    ) -> PyResult<(Vec<Fields<'py>>, [Vec<String>; 2])> {
        let (how, gaps) = (target(wanted)?, gaps(max_gap)?);
        self.require_headroom().and(other.require_headroom())?;
        let found = run_long(py, || self.0.difference(&other.0, how, gaps))?;
        let fields = |(clip, track): (usize, slerpy::TrackDifference)| {
            Ok(fields!(py,
                clip: &self.0.clips[clip].name,
                track: track.name,
                largest: track.largest.to_degrees(),
                mean: track.mean.to_degrees(),
                rms: track.rms.to_degrees(),
                worst_time: track.worst_time.seconds(),
                compared: track.compared,
                skipped: track.skipped,
            ))
        };
        Ok((found.tracks.into_iter().map(fields).collect::<PyResult<_>>()?, found.unpaired))
    }

    /// Every node's name, and its matrices with the shape (times, nodes, 4, 4).
    fn world_matrices(
        &self,
        clip: usize,
        times: &Bound<'_, PyAny>,
    ) -> PyResult<(Vec<&str>, Rows<Matrix>)> {
        const RUN: usize = 128;
        let clip = self.0.clips.get(clip).ok_or_else(|| value_error("there is no such clip"))?;
        // Only an animation says where everything is at every time.
        if clip.keying == Keying::Rows {
            return Err(value_error(
                "a log has no hierarchy; `resample(at=times)` gives its poses",
            ));
        }
        self.require_headroom()?;
        let (py, times, nodes) = (times.py(), stamps(times)?, clip.nodes.len());
        let matrices = Rows::new(py, &[times.len(), nodes], |out: &mut [Matrix]| {
            threads::shared(py, threads::LONG, || {
                let player = ClipPlayer::new(clip);
                let runs = out.par_chunks_mut(RUN * nodes.max(1)).zip(times.par_chunks(RUN));
                runs.for_each(|(out, times)| {
                    let matrices = player.world_matrices_at(times);
                    out.iter_mut().zip(matrices).for_each(|(out, matrix)| *out = matrix.to_rows());
                });
            })
        })?;
        Ok((clip.nodes.iter().map(|node| &*node.name).collect(), matrices))
    }
}
