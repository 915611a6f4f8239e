//! Text fields whose value changes only when what was typed is good.

use std::collections::HashMap;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Id, Key, Response, Stroke, StrokeKind, TextEdit, Ui};
use slerpy_draw::{Adjustable, Problem, palette};

use crate::theme::{self, colour};

/// What has been typed and not yet accepted, by field.
#[derive(Default)]
pub(crate) struct Fields(HashMap<Id, Draft>);

struct Draft {
    text: String,
    /// The value that it was typed over. When that changes some other way, the draft is stale.
    over: String,
    problem: Option<String>,
}

impl Fields {
    pub fn id(name: &str) -> Id {
        Id::unique(("field", name))
    }

    /// Whether a field is being typed in, or holds text that was refused.
    pub fn is_active(&self, ui: &Ui, name: &str) -> bool {
        self.0.contains_key(&Self::id(name)) || ui.memory(|memory| memory.has_focus(Self::id(name)))
    }

    pub fn problem(&self, name: &str) -> Option<&str> {
        self.0.get(&Self::id(name))?.problem.as_deref()
    }

    /// A field that offers its text to `accept` on Enter or on leaving it. Escape discards the text.
    pub fn edit(
        &mut self,
        ui: &mut Ui,
        (name, value): (&str, &str),
        add: impl FnOnce(&mut Ui, TextEdit<'_>) -> Response,
        accept: impl FnOnce(&str) -> Result<(), Problem>,
    ) -> Response {
        let id = Self::id(name);
        let fresh = || Draft { text: value.to_owned(), over: value.to_owned(), problem: None };
        let mut draft =
            self.0.remove(&id).filter(|draft| draft.over == value).unwrap_or_else(fresh);
        let response =
            add(ui, TextEdit::singleline(&mut draft.text).id(id).char_limit(1000).margin([7, 4]))
                .accessible_name(name);

        if response.gained_focus()
            && let Some(mut state) = TextEdit::load_state(ui.ctx(), id)
        {
            // All of it is selected, ready to be copied or pasted over.
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(draft.text.chars().count()),
            )));
            state.store(ui.ctx(), id);
        }
        if response.lost_focus() && draft.text != value {
            ui.ctx().request_repaint();
            let is_abandoned = ui.input(|input| input.key_pressed(Key::Escape));
            match if is_abandoned { Ok(()) } else { accept(&draft.text) } {
                Ok(()) => return response,
                Err(problem) => draft.problem = Some(problem.to_string()),
            }
        }
        if draft.text != value {
            if draft.problem.is_some() {
                ui.painter().rect_stroke(
                    response.rect,
                    6.0,
                    Stroke::new(1.5, colour(palette::FAULT)),
                    StrokeKind::Inside,
                );
            }
            self.0.insert(id, draft);
        }
        response
    }

    /// Leaves `text` in a field, marked as refused.
    pub fn refuse(&mut self, (name, value): (&str, &str), text: &str, problem: &Problem) {
        let (text, over) = (text.to_owned(), value.to_owned());
        self.0.insert(Self::id(name), Draft { text, over, problem: Some(problem.to_string()) });
    }

    /// A field as wide as the panel, with any problem under it.
    pub fn line(
        &mut self,
        ui: &mut Ui,
        (name, value): (&str, &str),
        accept: impl FnOnce(&str) -> Result<(), Problem>,
    ) {
        let add = |ui: &mut Ui, edit: TextEdit<'_>| {
            ui.add(edit.desired_width(f32::INFINITY).hint_text("not given"))
        };
        self.edit(ui, (name, value), add, accept);
        self.explain(ui, name);
    }

    /// Says why a field's text was refused, if it was.
    pub fn explain(&self, ui: &mut Ui, name: &str) {
        if let Some(problem) = self.problem(name) {
            ui.label(theme::problem(problem));
        }
    }

    /// A scene's setting, after its label.
    pub fn setting(
        &mut self,
        ui: &mut Ui,
        (label, name): (&str, &str),
        scene: &mut dyn Adjustable,
        key: &str,
    ) {
        let value = scene.get(key).unwrap_or_default();
        labelled(ui, label, |ui| self.line(ui, (name, &value), |text| scene.set(key, text)));
    }
}

/// A label, and widgets in a column beside it.
pub(crate) fn labelled(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui)) {
    use eframe::egui::{Align, Layout, vec2};

    let size = vec2(54.0, 24.0);
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(theme::caption(label));
        });
        ui.vertical(add);
    });
}
