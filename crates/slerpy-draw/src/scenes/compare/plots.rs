//! The plots of speed and deviation under A and B.

use slerpy::Method;

use super::layout::Moment;
use super::trace::{Samples, Trace};
use crate::numbers::fixed;
use crate::plot::{Plot, Scale, X_LABELS};
use crate::{Drawing, Handle, Rect, Stroke, TextStyle, palette};

const LEGEND: TextStyle = TextStyle::CAPTION.sized(11.5);

/// How far a plot reaches above the highest value that it shows.
const HEADROOM: f64 = 1.1;

impl Moment<'_> {
    pub fn speed_plot(&self, drawing: &mut Drawing, cell: Rect) {
        // A lurch runs off the top, so that it does not flatten the other curves.
        let traces = || self.scene.traces.iter();
        let ceiling =
            3.0 * traces().map(|trace| trace.measures.travel.to_degrees()).fold(0.0, f64::max);
        let is_cut =
            traces().flat_map(|trace| &trace.speeds).any(|&(_, speed)| speed > HEADROOM * ceiling);
        let inside = drawing.titled_card(
            cell,
            "Angular speed",
            if is_cut { "peak cut off" } else { "per unit of p" },
        );
        let rect = self.plot(drawing, inside, ceiling, |trace| &trace.speeds);
        drawing.handles.push((Handle::Timeline(0), rect));
    }

    pub fn deviation_plot(&self, drawing: &mut Drawing, cell: Rect) {
        let inside = drawing.titled_card(cell, "Deviation", "from the axis path");
        let rect = self.plot(drawing, inside, 180.0, |trace| &trace.deviations);
        drawing.handles.push((Handle::Timeline(1), rect));
    }

    /// Returns the rectangle within its axes.
    fn plot(
        &self,
        drawing: &mut Drawing,
        mut rect: Rect,
        ceiling: f64,
        samples: fn(&Trace) -> &Samples,
    ) -> Rect {
        let traces = &self.scene.traces;
        self.legend(drawing, &mut rect);
        rect.cut_top(9.0);
        rect.cut_bottom(X_LABELS);
        let peak = traces.iter().flat_map(samples).map(|&(_, value)| value).fold(0.0, f64::max);
        let top = (HEADROOM * peak.min(ceiling)).max(1.0);
        rect.cut_left(TextStyle::CAPTION.width(&fixed(top, 0)).max(20.0) + 10.0);
        let plot = Plot { rect, x: 0.0..1.0, y: 0.0..top };
        plot.y_axis(drawing, Scale::Degrees);
        plot.progress_axis(drawing, self.p);

        for trace in traces {
            let (method, samples) = (trace.path.method(), samples(trace));
            if method == Method::Axis {
                drawing.dashed([0.0, 1.0].map(|p| plot.place(p, samples[0].1)), stroke(method));
            } else {
                plot.curve(drawing, samples.iter().copied(), stroke(method));
            }
        }
        for trace in traces {
            let (samples, Stroke { width, colour }) = (samples(trace), stroke(trace.path.method()));
            let (_, value) =
                samples[((self.p * samples.len() as f64) as usize).min(samples.len() - 1)];
            drawing.disc(plot.place(self.p, value), 1.4 + width, colour);
        }
        rect
    }

    /// Takes a line from the top of `rect`, if the names fit on one. The cubes' cards name the colours too.
    fn legend(&self, drawing: &mut Drawing, rect: &mut Rect) {
        let methods = self.scene.methods();
        let width = |method: &Method| 27.0 + LEGEND.width(method.name());
        if methods.iter().map(width).sum::<f32>() - 10.0 > rect.width() {
            return;
        }
        let mut line = rect.cut_top(18.0);
        for method in methods {
            let mut entry = line.cut_left(width(&method));
            let sample = entry.cut_left(17.0);
            let ends = [sample.at(0.0, 0.5), sample.at(0.8, 0.5)];
            if method == Method::Axis {
                drawing.dashed(ends, stroke(method));
            } else {
                drawing.line(ends, stroke(method));
            }
            drawing.label(entry, method.name(), LEGEND);
        }
    }
}

/// `euler` is wider and `axis`, which is level, is dashed, so that curves that coincide can be seen.
fn stroke(method: Method) -> Stroke {
    Stroke::new(if method == Method::Euler { 2.8 } else { 1.8 }, palette::method(method))
}
