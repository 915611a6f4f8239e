//! The controls beside each scene.

mod file;
mod scenes;

use eframe::egui::{Atom, Button, ComboBox, TextEdit, Ui};
use slerpy::Program;
use slerpy_draw::{Adjustable, AnyScene, palette, printable};

use crate::fields::{Fields, labelled};
use crate::theme::{self, colour};
use crate::viewer::Viewer;

impl Viewer {
    pub(crate) fn controls(&mut self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        let before = self.scene().map(AnyScene::link);
        match self.scenes.get_mut(self.tab) {
            Some(AnyScene::Compare(scene)) => scenes::compare(ui, &mut self.fields, scene),
            Some(AnyScene::Gimbal(scene)) => scenes::gimbal(ui, &mut self.fields, scene),
            Some(AnyScene::Camera(scene)) => scenes::camera(ui, &mut self.fields, scene),
            Some(AnyScene::Convert(scene)) => scenes::convert(ui, &mut self.fields, scene),
            None => self.file_controls(ui),
        }
        if self.scene().map(AnyScene::link) != before {
            self.is_playing &= !matches!(self.scene(), Some(AnyScene::Gimbal(_)));
            ui.ctx().request_repaint();
        }
    }
}

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(9.0);
    ui.label(
        theme::strong(title.to_uppercase(), 10.5)
            .extra_letter_spacing(0.8)
            .color(colour(palette::MUTED)),
    );
}

/// Rows of which one may be chosen. Returns the one that was clicked.
fn choices<'a>(ui: &mut Ui, rows: impl IntoIterator<Item = (&'a str, bool)>) -> Option<usize> {
    let add = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let clicks: Vec<bool> =
            rows.into_iter().map(|(title, is_chosen)| row(ui, title, is_chosen)).collect();
        clicks.iter().position(|&clicked| clicked)
    };
    ui.scope(add).inner
}

fn row(ui: &mut Ui, title: impl Into<eframe::egui::WidgetText>, is_chosen: bool) -> bool {
    let button = Button::selectable(is_chosen, (title.into(), Atom::grow())).truncate();
    ui.add(button.min_size([ui.available_width(), 0.0].into())).clicked()
}

/// A menu as wide as the panel. Returns the index of the entry that was picked.
fn menu(
    ui: &mut Ui,
    name: &str,
    current: &str,
    entries: impl IntoIterator<Item = String>,
) -> Option<usize> {
    let menu = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    pick(ui, menu.selected_text(printable(current)), name, current, entries)
}

fn pick(
    ui: &mut Ui,
    menu: ComboBox,
    name: &str,
    current: &str,
    entries: impl IntoIterator<Item = String>,
) -> Option<usize> {
    let list = |ui: &mut Ui| {
        ui.set_min_width(130.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let clicks: Vec<bool> = entries
            .into_iter()
            .map(|entry| ui.selectable_label(entry == current, printable(&entry)).clicked())
            .collect();
        clicks.iter().position(|&clicked| clicked)
    };
    let shown = menu.show_ui(ui, list);
    shown.response.accessible_name(name);
    shown.inner.flatten()
}

/// A setting that is a form: typed freely, or picked from the usual encodings and the programs.
fn form(ui: &mut Ui, fields: &mut Fields, name: &str, scene: &mut dyn Adjustable, key: &str) {
    const PLAIN: [&str; 7] =
        ["ypr", "intrinsic-zyx", "xyzw", "wxyz", "axis-angle", "rotvec:rad", "matrix-rows"];
    let programs = Program::ALL.iter().filter(|program| {
        program.space.is_some_and(|space| space.object().is_some() && space.handedness.is_some())
    });
    let forms: Vec<&str> = PLAIN.into_iter().chain(programs.map(|program| program.name)).collect();
    let value = scene.get(key).unwrap_or_default();
    labelled(ui, "Form", |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().icon_spacing = 0.0;
            let width = ui.available_width() - 30.0;
            let add = |ui: &mut Ui, edit: TextEdit<'_>| ui.add_sized([width, 26.0], edit);
            fields.edit(ui, (name, &value), add, |text| scene.set(key, text));
            let menu = ComboBox::from_id_salt(name).width(0.0).selected_text("");
            let entries = forms.iter().map(|&form| form.to_owned());
            if let Some(picked) = pick(ui, menu, &format!("{name} menu"), &value, entries)
                && let Err(problem) = scene.set(key, forms[picked])
            {
                fields.refuse((name, &value), forms[picked], &problem);
            }
        });
        fields.explain(ui, name);
    });
}
