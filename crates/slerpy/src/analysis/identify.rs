//! Working out the form of some numbers from the rotations that they are known to spell.

use std::collections::HashMap;

use super::Candidate;
use super::candidates::{mapped, named};
use crate::{
    AngleUnit, Clip, ClipError, Convention, Conversion, Encoding, EulerOrder, Gaps, Rotation, batch,
};

/// The most samples that are compared. More add time and no knowledge.
const MOST_SAMPLES: usize = 1000;

/// Candidates that give the same rotation for any numbers, so that no sample can tell them apart.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The plainest first.
    pub candidates: Vec<Candidate>,
    /// The root-mean-square angle between what they give and the known rotations, in radians.
    pub residual: f64,
}

/// What fits some unknown numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identification {
    /// Every reading within the tolerance, best first. If there is none, the few nearest.
    pub readings: Vec<Reading>,
    /// Whether those are within the tolerance.
    pub fits: bool,
    /// How many samples were compared.
    pub samples: usize,
    /// If several readings fit, a rotation for which each of them has different numbers.
    pub telling_rotation: Option<Rotation>,
}

/// Lists the forms, axis maps and inversions by which `numbers` spell the `known` rotations to
/// within `tolerance` radians. There are 3, 4 or 9 numbers for each rotation, and `convention` is
/// that in which the rotations were given.
///
/// Separate world and body maps are tried for real programs and importers, and all of them only
/// if nothing else fits.
///
/// ```
/// use slerpy::{Convention, Encoding, Form};
///
/// let unity = "unity".parse::<Form>()?.resolve()?.encoding;
/// let numbers = [10.0, 20.0, 30.0, -70.0, 115.0, 5.0];
/// let known = [unity.decode(&numbers[..3])?, unity.decode(&numbers[3..])?];
///
/// let found = slerpy::identify(&numbers, &known, Convention::new(Encoding::XYZW), 1e-6);
/// assert!(found.readings[0].candidates.iter().any(|candidate| candidate.from.to_string() == "unity"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn identify(
    numbers: &[f64],
    known: &[Rotation],
    convention: Convention,
    tolerance: f64,
) -> Identification {
    let width = numbers.len() / known.len().max(1);
    let stride = known.len().div_ceil(MOST_SAMPLES).max(1);
    let samples = Samples {
        numbers: numbers.chunks(width.max(1)).step_by(stride).flatten().copied().collect(),
        known: known.iter().step_by(stride).copied().collect(),
        width,
    };
    let mut scored = samples.score(named(convention).chain(mapped(convention, false)), tolerance);
    if !scored.iter().any(|(.., residual)| *residual <= tolerance) {
        scored.extend(
            samples
                .score(mapped(convention, true), tolerance)
                .into_iter()
                .filter(|(.., residual)| *residual <= tolerance),
        );
    }
    let fits = scored.iter().any(|(.., residual)| *residual <= tolerance);
    scored.retain(|(.., residual)| !fits || *residual <= tolerance);
    scored.sort_by_key(|(candidate, ..)| candidate.complexity());

    let (mut readings, mut conversions, mut seen) =
        (Vec::<Reading>::new(), Vec::new(), HashMap::new());
    for (candidate, conversion, residual) in scored {
        let index = *seen.entry(signature(&conversion)).or_insert(readings.len());
        match readings.get_mut(index) {
            Some(reading) => reading.candidates.push(candidate),
            None => {
                readings.push(Reading { candidates: vec![candidate], residual });
                conversions.push(conversion);
            }
        }
    }
    // Residuals that differ only by rounding leave the plainer reading first.
    readings.sort_by_key(|reading| (reading.residual / tolerance.max(1e-12) * 100.0) as u64);
    readings.truncate(if fits { usize::MAX } else { 3 });
    let telling_rotation = (fits && readings.len() > 1).then(|| telling_rotation(&conversions));
    Identification { readings, fits, samples: samples.known.len(), telling_rotation }
}

impl Clip {
    /// [`identify`] for two logs: this one's first track holds the unknown numbers, and the track
    /// `node` of `known` the rotations. They are paired row by row, or else by time.
    ///
    /// # Errors
    /// If they cannot be paired.
    pub fn identify(
        &self,
        known: &Self,
        node: usize,
        tolerance: f64,
    ) -> Result<Identification, ClipError> {
        let (Some((_, unknown)), Some(track)) = (self.tracks().next(), &known.nodes[node].rotation)
        else {
            return Err(crate::ClipFault::NoCommonTrack.into());
        };
        let is_row_by_row = unknown.curve.times.len() == track.curve.times.len();
        let times = if is_row_by_row { &track.curve.times } else { &unknown.curve.times };
        let aligned = known.aligned(node, self, times, Gaps::default())?;
        let is_usable = |&row: &usize| {
            aligned.known[row] && unknown.curve.key(row).iter().all(|number| number.is_finite())
        };
        let rows: Vec<usize> = (0..times.len()).filter(is_usable).collect();
        if let (true, Some(own), Some(other)) = (rows.is_empty(), self.span(), known.span()) {
            return Err(crate::ClipFault::NoOverlap(own, other).into());
        }
        let poses: Vec<Rotation> = rows.iter().map(|&row| aligned.poses[row]).collect();
        Ok(identify(
            &unknown.curve.select(&rows).numbers,
            &poses,
            known.convention(track),
            tolerance,
        ))
    }
}

struct Samples {
    numbers: Vec<f64>,
    known: Vec<Rotation>,
    width: usize,
}

impl Samples {
    /// The residual of each candidate that could matter: one that fits, or is among the nearest so far.
    fn score(
        &self,
        candidates: impl Iterator<Item = (Candidate, Convention)>,
        tolerance: f64,
    ) -> Vec<(Candidate, Conversion, f64)> {
        let mut decoded: Option<(Encoding, Vec<Rotation>)> = None;
        let (mut scored, mut nearest) = (Vec::new(), f64::INFINITY);
        let count = self.known.len();
        for (candidate, from) in candidates.filter(|(_, from)| from.encoding.width() == self.width)
        {
            let Ok(conversion) = Conversion::new(from, &candidate.target) else { continue };
            decoded.take_if(|(encoding, _)| *encoding != from.encoding);
            let (_, poses) = decoded.get_or_insert_with(|| {
                let mut poses = self.known.clone();
                from.encoding.decode_all(&self.numbers, &mut poses).ok();
                (from.encoding, poses)
            });
            // One sample in the middle rules most out.
            let bar = tolerance.max(2.0 * nearest);
            if conversion.rotation(poses[count / 2]).angle_to(self.known[count / 2])
                > bar * (count as f64).sqrt()
            {
                continue;
            }
            let mut angles = vec![0.0; count];
            batch::angle_between(&conversion.rotations(poses.clone()), &self.known, &mut angles);
            let residual =
                (angles.iter().map(|angle| angle * angle).sum::<f64>() / count as f64).sqrt();
            if residual <= bar {
                nearest = nearest.min(residual);
                scored.push((candidate, conversion, residual));
            }
        }
        scored
    }
}

/// What a conversion makes of two arbitrary lists of numbers, which tells it from any other.
fn signature(conversion: &Conversion) -> Vec<i64> {
    let arbitrary = [
        [0.31, -0.77, 1.23, 0.57, 0.93, 0.11, -0.41, 0.29, 0.83],
        [1.09, 0.43, -0.19, -0.67, 0.79, 0.37, 0.23, -0.53, 0.97],
    ];
    let read = |numbers: [f64; 9]| {
        conversion
            .from
            .encoding
            .decode(&numbers[..conversion.from.encoding.width()])
            .unwrap_or_default()
    };
    let entries = arbitrary
        .into_iter()
        .flat_map(|numbers| conversion.rotation(read(numbers)).to_matrix_rows())
        .flatten();
    entries.map(|entry| (entry * 1e7).round() as i64).collect()
}

/// Of a few rotations with no symmetry, the one that the most conversions spell differently.
fn telling_rotation(conversions: &[Conversion]) -> Rotation {
    let tries = [[20.0, 35.0, 50.0], [65.0, -25.0, 110.0], [-130.0, 40.0, 15.0]];
    let rotations = tries.map(|angles| {
        Rotation::from_euler(angles, EulerOrder::IntrinsicZyx, AngleUnit::Degrees)
            .unwrap_or_default()
    });
    let spellings = |rotation: &Rotation| {
        let spelled = |conversion: &Conversion| -> Vec<i64> {
            let axes = conversion.axes();
            let back = crate::SpaceChange::new(axes.world().inverse(), axes.body().inverse())
                .map_or(*rotation, |back| back.rotation(*rotation));
            let source = if conversion.invert { back.inverse() } else { back };
            conversion
                .from
                .encoding
                .encode(source.beside(Rotation::identity()))
                .iter()
                .map(|number| (number * 1e3).round() as i64)
                .collect()
        };
        conversions.iter().map(spelled).collect::<std::collections::HashSet<_>>().len()
    };
    rotations.into_iter().rev().max_by_key(spellings).unwrap_or_default()
}
