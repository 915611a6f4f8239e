//! The two aircraft and their tables in `convert`.

use glam::{DAffine3, DVec3};
use slerpy::Encoding;

use super::{ConvertScene, Field, ROWS};
use crate::stage::{Frame, models, turned};
use crate::{Drawing, Handle, Point, Rect, TextStyle, palette};

const ROW_HEIGHT: f32 = 34.0;
const MATRIX_HEIGHT: f32 = 52.0;

pub(super) fn lay_out(scene: &ConvertScene, drawing: &mut Drawing) {
    let mut page = drawing.heading(
        "One attitude, many numbers",
        "The same aircraft in two sets of axes. Every row below them spells the same rotation.",
    );
    let table_height = (ROWS - 2) as f32 * ROW_HEIGHT + 2.0 * MATRIX_HEIGHT;
    if drawing.is_narrow() {
        let tables = page.cut_bottom(2.0 * (table_height + 44.0)).parts::<2>(false);
        for (side, (cell, below)) in page.parts::<2>(true).into_iter().zip(tables).enumerate() {
            let mut inside = drawing.card(cell);
            drawing.label(inside.cut_top(22.0), title(scene, side), TextStyle::HEADING.sized(12.0));
            aircraft(scene, drawing, inside, side);
            let mut inside =
                drawing.titled_card(below, title(scene, side), &frame(scene, side).describe());
            table(scene, drawing, inside.cut_bottom(table_height), side);
        }
    } else {
        for (side, cell) in page.parts::<2>(true).into_iter().enumerate() {
            let mut inside = drawing.titled_card(cell, title(scene, side), "");
            table(scene, drawing, inside.cut_bottom(table_height), side);
            let mut facts = inside;
            for fact in frame(scene, side).describe().split(", ") {
                drawing.label(facts.cut_top(17.0), fact, TextStyle::CAPTION);
            }
            inside.cut_left(0.12 * inside.width());
            aircraft(scene, drawing, inside, side);
        }
    }
}

fn frame(scene: &ConvertScene, side: usize) -> Frame {
    Frame::of(&scene.fields[side * ROWS].convention.space)
}

fn title(scene: &ConvertScene, side: usize) -> &'static str {
    let is_stated = scene.sides[..=side].iter().any(|spelling| spelling.form.names_space());
    let unnamed = if is_stated { "Stated axes" } else { "Default space" };
    let program = scene.fields[side * ROWS].convention.program;
    program.filter(|program| program.space.is_some()).map_or(unnamed, |program| program.title)
}

fn table(scene: &ConvertScene, drawing: &mut Drawing, mut rect: Rect, side: usize) {
    for index in side * ROWS..(side + 1) * ROWS {
        let height = if index % ROWS < ROWS - 2 { ROW_HEIGHT } else { MATRIX_HEIGHT };
        row(drawing, rect.cut_top(height), &scene.fields[index], index, scene.typed == index);
    }
}

fn aircraft(scene: &ConvertScene, drawing: &mut Drawing, rect: Rect, side: usize) {
    let frame = frame(scene, side);
    drawing.handles.push((
        Handle::Object(side),
        Rect::around(rect.centre(), Point::splat(rect.size().min_element())),
    ));
    let mut stage = scene.viewpoint.stage(rect, frame, DVec3::ZERO, 1.22);
    stage.solid(&models::AIRCRAFT, turned(scene.rotation(side)) * frame.placement());
    stage.floor(frame, DVec3::ZERO, 1.1, 0.25);
    stage.axes(DAffine3::IDENTITY, 1.08, true);
    stage.finish(drawing);
}

fn row(drawing: &mut Drawing, mut rect: Rect, field: &Field, index: usize, is_source: bool) {
    drawing.rule([rect.at(0.0, 0.0), rect.at(1.0, 0.0)]);
    let encoding = field.convention.encoding;
    let mut words = rect.cut_left((0.42 * rect.width()).clamp(112.0, 250.0));
    words = words.inset(0.0, 0.5 * (words.height() - 29.0));
    let name = TextStyle::HEADING.sized(12.0).coloured(if is_source {
        palette::ACCENT
    } else {
        palette::TEXT
    });
    drawing.label(words.cut_top(15.0), &field.name, name);
    let caption = TextStyle::CAPTION.sized(10.5);
    let choices = meanings(&encoding);
    let fitting = choices.iter().find(|meaning| caption.width(meaning) <= words.width());
    drawing.label(words, fitting.unwrap_or(&choices[1]), caption);

    let numbers = rect.inset(0.0, 3.0);
    drawing.handles.push((Handle::Field(index), numbers));
    let size = if numbers.width() < 230.0 { 11.5 } else { 12.5 };
    let (mut cells, style) = (numbers.inset(4.0, 0.0), TextStyle::VALUE.sized(size));
    match (encoding, field.numbers.as_slice()) {
        // The angle's width is kept from costing the axis its decimals.
        (Encoding::AxisAngle(_), [axis @ .., angle]) => {
            drawing.numbers(cells.cut_right(0.25 * cells.width()), 1, &[*angle], style);
            drawing.numbers(cells, 3, axis, style);
        }
        (Encoding::Matrix(_), entries) => drawing.numbers(cells, 3, entries, style),
        (_, all) => drawing.numbers(cells, all.len(), all, style),
    }
}

/// What the numbers are, at length and in brief.
fn meanings(encoding: &Encoding) -> [String; 2] {
    let slots = encoding.names().join(", ");
    match encoding {
        Encoding::Euler(layout) => [
            format!("{slots} in {}: {}", layout.unit.word(), layout.product()),
            format!("{slots} in {}", layout.unit.word()),
        ],
        Encoding::Matrix(layout) => {
            let lines = if *layout == slerpy::MatrixLayout::Rows {
                "row by row"
            } else {
                "column by column"
            };
            [format!("{lines}, for column vectors"), lines.to_owned()]
        }
        Encoding::Quaternion(_) => [format!("quaternion {slots}"), slots],
        Encoding::Rotvec(_) => {
            ["the axis x, y, z times the angle".to_owned(), "axis times angle".to_owned()]
        }
        Encoding::AxisAngle(_) => ["the axis x, y, z, then the angle".to_owned(), slots],
    }
}
