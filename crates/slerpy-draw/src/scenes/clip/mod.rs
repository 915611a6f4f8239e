//! A file's motion beside its curves, with what a check finds in them.

mod curves;
mod figure;
mod opening;
mod series;
mod timeline;
mod version;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use slerpy::{Clip, ClipError, Clock, EulerOrder, Finding, RepairOptions, Stamp, Time};

use self::curves::Chart;
use self::figure::Figure;
pub use self::opening::Opening;
use self::version::{Marks, Version};
use super::{Problem, Scene, Viewpoint};
use crate::{Drawing, font, numbers, printable};

/// A skeleton or a moving body, linked to one track's curves on a timeline.
///
/// Times here are seconds on the file's clock, or from its start if that clock is far from zero.
#[derive(Clone, Debug)]
pub struct ClipScene {
    name: String,
    original: Version,
    repaired: Option<Version>,
    figure: Arc<Figure>,
    origin: Time,
    span: Range<f64>,
    /// The part of the span that the timeline shows.
    window: Range<f64>,
    time: f64,
    node: usize,
    finding: Option<usize>,
    /// Where the figure is seen from.
    pub viewpoint: Viewpoint,
}

impl ClipScene {
    const USUAL_VIEW: Viewpoint = Viewpoint { azimuth: 48.0, elevation: 22.0 };

    /// Checks a clip, and shows it with the default [`Opening`].
    ///
    /// # Errors
    /// If it has no rotation track.
    pub fn new(name: &str, clip: Clip) -> Result<Self, Problem> {
        Opening::default().scene(name, clip)
    }

    /// With no curves until a track is chosen.
    fn unopened(name: &str, clip: Clip) -> Result<Self, Problem> {
        let first_track = clip.tracks().next().map(|(node, _)| node);
        let (node, [start, end]) =
            first_track.zip(clip.span()).ok_or("it has no rotations to show")?;
        let origin = if start.seconds().abs() < 1e5 { Time::ZERO } else { start };
        let time = start.seconds_since(origin);
        let span = time..end.seconds_since(origin).max(time + 1e-6);
        let original = Version::new(clip)?;
        Ok(Self {
            name: Path::new(name).file_name().unwrap_or(name.as_ref()).display().to_string(),
            figure: Arc::new(Figure::new(&original.whole, [start, end])),
            original,
            repaired: None,
            origin,
            window: span.clone(),
            span,
            time,
            node,
            finding: None,
            viewpoint: Self::USUAL_VIEW,
        })
    }

    /// Lays a repair of the clip over the original, or takes it away.
    ///
    /// # Errors
    /// If it cannot be repaired so, in which case the original is shown alone.
    pub fn show_repair(&mut self, options: Option<&RepairOptions>) -> Result<(), ClipError> {
        self.repaired = None;
        if let Some(options) = options {
            let mut clip = self.clip().clone();
            clip.repair(options)?;
            let mut repaired = Version::new(clip)?;
            repaired.choose(self.node, self.order(), self.origin);
            self.repaired = Some(repaired);
        }
        Ok(())
    }

    /// Whether a repair lies over the original.
    #[must_use]
    pub fn shows_repair(&self) -> bool {
        self.repaired.is_some()
    }

    /// The original clip.
    #[must_use]
    pub fn clip(&self) -> &Clip {
        &self.original.whole.clip
    }

    /// The node whose curves are shown.
    #[must_use]
    pub fn track(&self) -> usize {
        self.node
    }

    /// Shows the curves of a node.
    pub fn choose_track(&mut self, node: usize) {
        (self.node, self.finding) = (node.min(self.clip().nodes.len() - 1), None);
        let order = self.order();
        for version in self.repaired.iter_mut().chain([&mut self.original]) {
            version.choose(self.node, order, self.origin);
        }
    }

    /// The order in which angles are worked out for a track that has none.
    fn order(&self) -> EulerOrder {
        self.original.whole.steady_order(self.node, self.figure.frame.facing.yaw_pitch_roll_order())
    }

    /// A node's name, fit to show. Where some system might draw it as boxes, a number before it
    /// tells it from the others.
    #[must_use]
    pub fn track_title(&self, node: usize) -> String {
        let nodes = &self.clip().nodes;
        match printable(&nodes[node].name) {
            name if name.is_empty() => "Rotation".to_owned(),
            name if nodes.len() == 1 || name.chars().all(font::is_embedded) => name,
            name => format!("{}. {name}", node + 1),
        }
    }

    /// What was found in the original, in order of time.
    #[must_use]
    pub fn findings(&self) -> &[Finding] {
        &self.original.whole.findings
    }

    /// The finding that is explained under the curves.
    #[must_use]
    pub fn finding(&self) -> Option<usize> {
        self.finding
    }

    /// Goes to the track and the time of one of the [`findings`](Self::findings), counted round and round.
    pub fn choose_finding(&mut self, finding: usize) {
        let Some(index) = finding.checked_rem(self.findings().len()) else { return };
        let Finding { node, time, .. } = self.findings()[index];
        if node != self.node {
            self.choose_track(node);
        }
        self.finding = Some(index);
        self.go_to(time.seconds_since(self.origin));
    }

    /// Goes on to the next finding.
    pub fn select(&mut self) {
        self.choose_finding(self.finding.map_or(0, |finding| finding + 1));
    }

    /// A time as the timeline states it, with its unit.
    #[must_use]
    pub fn when(&self, time: Time) -> String {
        let since = time.seconds_since(self.origin);
        match self.clip().clock {
            Clock::Rows => format!("row {since:.0}"),
            _ => numbers::short(since, 3) + self.unit(),
        }
    }

    fn unit(&self) -> &'static str {
        if self.clip().clock == Clock::Seconds { " s" } else { "" }
    }

    /// The time of the pose on show.
    #[must_use]
    pub fn now(&self) -> Time {
        self.stamp(self.time)
    }

    fn stamp(&self, seconds: f64) -> Time {
        Time::from_nanos(self.origin.nanos().saturating_add((seconds * 1e9).round() as i64))
    }

    /// Shows the pose at a time on the file's own clock.
    ///
    /// # Errors
    /// If that is outside the clip.
    pub fn go_to_stamp(&mut self, time: Time) -> Result<(), Problem> {
        match self.clip().span() {
            Some([start, end]) if time < start || time > end => {
                Err(format!("{time} is outside its times, which run from {start} to {end}").into())
            }
            _ => {
                self.go_to(time.seconds_since(self.origin));
                Ok(())
            }
        }
    }

    /// Shows the pose at a time, and brings that time into view.
    fn go_to(&mut self, seconds: f64) {
        self.time = seconds.clamp(self.span.start, self.span.end);
        if !(self.window.start..=self.window.end).contains(&self.time) {
            let width = self.window.end - self.window.start;
            self.show(self.time - 0.25 * width, width);
        }
    }

    /// How far through the clip the pose is, from 0 to 1.
    #[must_use]
    pub fn progress(&self) -> f64 {
        (self.time - self.span.start) / (self.span.end - self.span.start)
    }

    /// Shows the pose at a fraction of the way through the clip.
    pub fn seek(&mut self, progress: f64) {
        self.go_to(self.span.start + progress * (self.span.end - self.span.start));
    }

    /// Shows the pose at a fraction of the way across the timeline.
    pub fn point_at(&mut self, across: f64) {
        self.go_to(
            self.window.start + across.clamp(0.0, 1.0) * (self.window.end - self.window.start),
        );
    }

    /// Moves the pose by a fraction of the timeline's width.
    pub fn step(&mut self, share: f64) {
        self.go_to(self.time + share * (self.window.end - self.window.start));
    }

    /// Magnifies the timeline about a fraction of the way across it, or else about the pose.
    pub fn zoom(&mut self, factor: f64, across: Option<f64>) {
        let (width, whole) = (self.window.end - self.window.start, self.span.end - self.span.start);
        let across = across.unwrap_or((self.time - self.window.start) / width).clamp(0.0, 1.0);
        let narrowed = (width / factor).clamp(1e-6 * whole, whole);
        self.show(self.window.start + across * (width - narrowed), narrowed);
    }

    /// Shows the whole timeline, and the figure from the usual side.
    pub fn reset_view(&mut self) {
        (self.window, self.viewpoint) = (self.span.clone(), Self::USUAL_VIEW);
    }

    /// Slides the timeline by a fraction of its width.
    pub fn pan(&mut self, share: f64) {
        let width = self.window.end - self.window.start;
        self.show(self.window.start + share * width, width);
    }

    fn show(&mut self, start: f64, width: f64) {
        let start = start.min(self.span.end - width).max(self.span.start);
        self.window = start..start + width;
    }

    /// The version that is shown in full colour.
    fn latest(&self) -> &Version {
        self.repaired.as_ref().unwrap_or(&self.original)
    }

    /// The value of each of a chart's curves, for the pose on show.
    fn readings(&self, chart: &Chart) -> Vec<f64> {
        let player = self.latest().track.player.as_ref();
        player.map_or_else(Vec::new, |player| chart.readings(self.time, player.pose(self.now())))
    }

    fn summary(&self) -> String {
        let count = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let verdict = |version: &Version| {
            let Marks { faults, advice } = &version.whole.marks;
            let advised = format!("{} of advice", count(advice.len(), "piece"));
            match (faults.len(), advice.len()) {
                (0, 0) => "nothing to report".to_owned(),
                (0, _) => format!("no faults, and {advised}"),
                (faults, 0) => count(faults, "fault"),
                (faults, _) => format!("{} and {advised}", count(faults, "fault")),
            }
        };
        let length = numbers::short(self.span.end - self.span.start, 2);
        let extent = match self.clip().clock {
            Clock::Seconds => format!("over {length} s"),
            Clock::UnknownUnit => "with times in an unknown unit".to_owned(),
            Clock::Rows => "with no times, by row".to_owned(),
        };
        let after =
            self.repaired.as_ref().map(|repaired| format!(" After repair: {}.", verdict(repaired)));
        format!(
            "{} {extent}: {}.{}",
            count(self.clip().tracks().count(), "track"),
            verdict(&self.original),
            after.unwrap_or_default()
        )
    }
}

impl Scene for ClipScene {
    fn lay_out(&self, drawing: &mut Drawing) {
        let clip = &self.clip().name;
        let title = if clip.is_empty() || self.name.starts_with(clip) {
            self.name.clone()
        } else {
            format!("{} · {clip}", self.name)
        };
        let mut page = drawing.heading(&title, &self.summary());
        let cell = if drawing.is_narrow() {
            page.cut_top(0.38 * page.height())
        } else {
            page.cut_left(0.4 * page.width())
        };
        self.figure.draw(self, drawing, cell);
        timeline::draw(self, drawing, page);
    }

    fn lay_out_moment(&self, drawing: &mut Drawing, progress: f64) {
        let mut moment = self.clone();
        moment.seek(progress);
        moment.lay_out(drawing);
    }

    fn figures(&self) -> String {
        let values = self.latest().track.charts.iter().flat_map(|chart| {
            let named = chart.lines.iter().zip(self.readings(chart));
            named.map(|((name, ..), value)| {
                super::figure(&format!("{} {name}", chart.title), &[value])
            })
        });
        let findings = self.findings().iter().map(|finding| {
            let track = printable(&self.clip().nodes[finding.node].name);
            format!("{} in {track}\t{}\n", finding.kind, finding.time)
        });
        [format!("time\t{}\n", self.now())].into_iter().chain(values).chain(findings).collect()
    }

    fn seconds(&self) -> f64 {
        if self.clip().clock == Clock::Seconds {
            (self.span.end - self.span.start).max(0.1)
        } else {
            10.0
        }
    }

    fn narrow_height(&self) -> f32 {
        800.0
    }
}
