//! The chosen track's curves, with the findings above them.

use slerpy::{Finding, Stamp};

use super::ClipScene;
use super::curves::Chart;
use super::version::{Marks, Version};
use crate::numbers::fixed;
use crate::plot::{Plot, Scale, X_LABELS};
use crate::{Colour, Drawing, Handle, Point, Rect, Stroke, TextStyle, palette};

/// The room for the labels of the upright axes.
const AXIS_WIDTH: f32 = 44.0;

/// Markers closer than this would overlap, so only the first is drawn.
const MARKER: f32 = 9.0;

pub(super) fn draw(scene: &ClipScene, drawing: &mut Drawing, mut area: Rect) {
    let explanation = drawing.card(area.cut_bottom(if drawing.is_narrow() { 84.0 } else { 76.0 }));
    explain(scene, drawing, explanation);

    let note = if scene.repaired.is_some() { "repaired, over the original in grey" } else { "" };
    let mut inside = drawing.titled_card(area, &scene.track_title(scene.node), note);
    let mut lane = inside.cut_top(20.0);
    lane.cut_left(AXIS_WIDTH);
    inside.cut_bottom(X_LABELS);

    let charts = &scene.latest().track.charts;
    if charts.is_empty() {
        drawing.label(inside, "This track has no rotations.", TextStyle::CAPTION.centred());
    }
    let lane = Plot { rect: lane, x: scene.window.clone(), y: 0.0..1.0 };
    let own = marked(scene, &lane, &scene.original.track.marks);
    for (index, chart) in charts.iter().enumerate() {
        let is_last = index + 1 == charts.len();
        let rect = inside.cut_top(inside.height() * if is_last { 1.0 } else { 0.56 });
        let before = scene.repaired.as_ref().and(scene.original.track.charts.get(index));
        let plot = draw_chart(scene, drawing, rect, (chart, before), &own);
        drawing.handles.push((Handle::Timeline(index), plot.rect));
        if is_last {
            plot.x_axis(drawing, scene.unit());
        }
    }
    drawing.rule([lane.rect.at(0.0, 0.5), lane.rect.at(1.0, 0.5)]);
    for index in marked(scene, &lane, &scene.original.whole.marks) {
        if scene.findings()[index].node != scene.node {
            marker(scene, drawing, &lane, index);
        }
    }
    let chosen = scene.finding.filter(|&index| {
        (lane.x.start..=lane.x.end).contains(&seconds(scene, &scene.findings()[index]))
    });
    for &index in own.iter().filter(|&&index| Some(index) != chosen).chain(&chosen) {
        marker(scene, drawing, &lane, index);
    }
}

fn seconds(scene: &ClipScene, finding: &Finding) -> f64 {
    finding.time.seconds_since(scene.origin)
}

fn colour(finding: &Finding) -> Colour {
    if finding.kind.is_fault() { palette::FAULT } else { palette::WARNING }
}

/// The findings in view that have room for a marker, with the faults last so that they lie on top.
fn marked(scene: &ClipScene, lane: &Plot, marks: &Marks) -> Vec<usize> {
    let time = |index: usize| seconds(scene, &scene.findings()[index]);
    let room = (lane.x.end - lane.x.start) * f64::from(MARKER / lane.rect.width().max(1.0));
    let mut kept = Vec::new();
    for mut rest in [&marks.advice[..], &marks.faults] {
        let mut from = lane.x.start;
        while let [next, later @ ..] = &rest[rest.partition_point(|&index| time(index) < from)..]
            && time(*next) <= lane.x.end
        {
            kept.push(*next);
            (from, rest) = (time(*next) + room, later);
        }
    }
    kept
}

/// A fault is a triangle and advice a diamond. Those of other tracks are dim.
fn marker(scene: &ClipScene, drawing: &mut Drawing, lane: &Plot, index: usize) {
    let finding = &scene.findings()[index];
    let centre = lane.place(seconds(scene, finding), 0.5);
    let is_own = finding.node == scene.node;
    if scene.finding == Some(index) {
        drawing.disc(centre, 9.5, palette::TEXT);
        drawing.disc(centre, 8.3, palette::CARD);
    }
    symbol(drawing, centre, finding, if is_own { 1.0 } else { 0.45 });
    drawing
        .handles
        .push((Handle::Finding(index), Rect::around(centre, Point::new(MARKER + 3.0, 22.0))));
}

fn symbol(drawing: &mut Drawing, centre: Point, finding: &Finding, strength: f32) {
    let corners: &[[f32; 2]] = if finding.kind.is_fault() {
        &[[-4.5, -3.2], [4.5, -3.2], [0.0, 5.0]]
    } else {
        &[[0.0, -4.8], [4.0, 0.0], [0.0, 4.8], [-4.0, 0.0]]
    };
    let points: Vec<Point> = corners.iter().map(|&corner| centre + Point::from(corner)).collect();
    drawing.polygon(points, palette::CARD.mixed(colour(finding), strength));
}

fn draw_chart(
    scene: &ClipScene,
    drawing: &mut Drawing,
    mut rect: Rect,
    (chart, before): (&Chart, Option<&Chart>),
    findings: &[usize],
) -> Plot {
    rect.cut_top(4.0);
    caption(scene, drawing, &mut rect, chart);
    rect.cut_top(6.0);
    rect.cut_left(AXIS_WIDTH);

    let outlines = |chart: &Chart| -> Vec<_> {
        chart
            .lines
            .iter()
            .map(|(.., series)| series.outline(&scene.window, 2 * rect.width() as usize))
            .collect()
    };
    let (now, was) = (outlines(chart), before.map(outlines).unwrap_or_default());
    let values = now.iter().chain(&was).flatten().map(|&(_, value)| value);
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let pad = (0.06 * (high - low)).max(if chart.scale == Scale::Degrees { 0.05 } else { 1e-3 });
    // A lone curve is the margin, which is read against zero.
    let y = if chart.lines.len() == 1 { 0.0..92.0 } else { low - pad..high + pad };
    let plot = Plot { rect, x: scene.window.clone(), y };

    plot.y_axis(drawing, chart.scale);
    for finding in findings.iter().map(|&index| &scene.findings()[index]) {
        plot.marker(drawing, seconds(scene, finding), Stroke::new(1.0, colour(finding).faded(0.3)));
    }
    for outline in was {
        plot.curve(drawing, outline, Stroke::new(1.2, palette::MUTED.faded(0.55)));
    }
    for (outline, (_, colour, _)) in now.into_iter().zip(&chart.lines) {
        plot.curve(drawing, outline, Stroke::new(1.5, *colour));
    }
    // Nothing is known in a dropout, so the line across it is veiled.
    let Version { whole, track } = scene.latest();
    let first = track.gaps.partition_point(|&gap| {
        seconds(scene, &whole.findings[gap]) + whole.findings[gap].size < plot.x.start
    });
    let gaps = track.gaps[first..]
        .iter()
        .map(|&gap| &whole.findings[gap])
        .take_while(|gap| seconds(scene, gap) < plot.x.end);
    for gap in gaps.filter(|gap| gap.size * f64::from(rect.width()) > plot.x.end - plot.x.start) {
        let start = seconds(scene, gap);
        let veil = Rect {
            min: plot.place(start, plot.y.end),
            max: plot.place(start + gap.size, plot.y.start),
        };
        drawing.fill(veil, 0.0, palette::CARD.mixed(palette::WARNING, 0.12).faded(0.85));
    }
    plot.marker(drawing, scene.time, Stroke::new(1.2, palette::TEXT));
    plot
}

/// The chart's name, and each curve's value at the pose on show, from the top of `rect`.
fn caption(scene: &ClipScene, drawing: &mut Drawing, rect: &mut Rect, chart: &Chart) {
    let (decimals, unit, widest) =
        if chart.scale == Scale::Degrees { (1, "°", "−000.0°") } else { (3, "", "−0.000") };
    let style = TextStyle::VALUE.sized(12.0);
    // The note names the convention, so it gets a line of its own before it would be left out.
    let own_line = (rect.width() < 500.0).then(|| rect.cut_top(17.0));
    let mut line = rect.cut_top(18.0);
    for ((name, colour, _), value) in chart.lines.iter().zip(scene.readings(chart)).rev() {
        let value = fixed(value, decimals) + unit;
        drawing.label(
            line.cut_right(style.width(widest).max(style.width(&value)) + 10.0),
            &value,
            style,
        );
        drawing.label(
            line.cut_right(style.width(name) + 4.0),
            name,
            TextStyle { weight: crate::font::Weight::Bold, ..style.coloured(*colour) },
        );
    }
    drawing.noted(own_line.unwrap_or(line), (chart.title, style), &chart.note);
}

fn explain(scene: &ClipScene, drawing: &mut Drawing, mut rect: Rect) {
    let Some(finding) = scene.finding.map(|index| &scene.findings()[index]) else {
        let text = if scene.findings().is_empty() {
            "The check found no faults, and has no advice."
        } else {
            "Above the curves, triangles mark faults and diamonds advice. Dim ones are in other tracks."
        };
        return drawing.paragraph(
            &mut rect.inset(0.0, 0.5 * (rect.height() - 36.0)),
            text,
            TextStyle::CAPTION.sized(12.5),
        );
    };
    let mut line = rect.cut_top(22.0);
    symbol(drawing, line.cut_left(18.0).at(0.25, 0.5), finding, 1.0);
    let style = TextStyle::HEADING.sized(13.5).coloured(colour(finding));
    drawing.noted(
        line,
        (&finding.kind.to_string(), style),
        &format!("at {}", scene.when(finding.time)),
    );
    drawing.paragraph(&mut rect, &finding.detail, TextStyle::VALUE.sized(12.5));
}
