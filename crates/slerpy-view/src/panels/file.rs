//! The controls of a file, and the page that asks for one.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Button, Frame, Label, ScrollArea, TextFormat, Ui, UiBuilder};
use slerpy::{Finding, Form};
use slerpy_draw::font::Weight;
use slerpy_draw::{ClipScene, palette};
use slerpy_io::ReadOptions;

use super::{menu, row, section};
use crate::bars::primary;
use crate::command::Command;
use crate::fields::labelled;
use crate::file::OpenFile;
use crate::theme::{self, colour};
use crate::viewer::Viewer;

impl Viewer {
    pub(super) fn file_controls(&mut self, ui: &mut Ui) {
        let Some(open) = &mut self.file.open else { return };
        let outcome = choose_clip(ui, open);
        choose_track(ui, &mut open.scene);
        self.is_playing &= !list_findings(ui, &mut open.scene);
        if let Err(error) = outcome.and(choose_repairs(ui, open)) {
            self.notice = Some(Err(error.to_string()));
        }
        let notes = open.document.notes.join("\n");
        self.button(ui, Button::new("Save the repaired file…"), Command::SaveRepaired);
        if self.file.origin.is_some() || !notes.is_empty() {
            section(ui, "How it was read");
            self.read_options(ui);
            ui.label(theme::caption(&notes));
        }
    }

    /// What the file's numbers mean, for one that does not say. A change reads it again.
    fn read_options(&mut self, ui: &mut Ui) {
        if self.file.origin.is_none() {
            return;
        }
        let options = &mut self.file.options;
        let before = (options.from, options.columns.clone(), options.keys);
        labelled(ui, "Form", |ui| {
            self.fields.line(ui, ("file form", &before.0.to_string()), |text| {
                text.parse().map(|form| options.from = form).map_err(Into::into)
            });
        });
        if self.file.open.as_ref().is_none_or(|open| open.document.layout().is_table()) {
            labelled(ui, "Columns", |ui| {
                self.fields.line(ui, ("file columns", &before.1.concat().join(", ")), |text| {
                    let names: Vec<String> = text
                        .split(',')
                        .map(str::trim)
                        .filter(|name| !name.is_empty())
                        .map(str::to_owned)
                        .collect();
                    options.columns = if names.is_empty() { Vec::new() } else { vec![names] };
                    Ok(())
                });
            });
            labelled(ui, "Angles", |ui| {
                let kinds = [
                    (None, "as they look"),
                    (Some(false), "are samples"),
                    (Some(true), "are authored keys"),
                ];
                let current =
                    kinds.iter().find(|kind| kind.0 == options.keys).map_or("", |kind| kind.1);
                if let Some(picked) =
                    menu(ui, "file angles", current, kinds.map(|kind| kind.1.to_owned()))
                {
                    options.keys = kinds[picked].0;
                }
            });
        }
        if before != (options.from, options.columns.clone(), options.keys) {
            self.file.read();
        }
    }

    /// In place of the picture, while no file is open.
    pub(crate) fn invitation(&mut self, ui: &mut Ui) {
        let room = ui.max_rect();
        let column = room
            .shrink2([(0.5 * (room.width() - 520.0)).max(12.0), 0.0].into())
            .with_min_y(room.top() + (0.4 * (room.height() - 320.0)).max(12.0));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(column));
        let card = Frame::NONE.fill(colour(palette::CARD)).corner_radius(12).inner_margin(28);
        ScrollArea::vertical().show(ui, |ui| card.show(ui, |ui| self.ask_for_a_file(ui)));
    }

    fn ask_for_a_file(&mut self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 10.0;
        if let Some(error) = &self.file.error {
            ui.label(theme::strong("This file cannot be shown", 20.0));
            ui.add(
                Label::new(theme::prose(&error.headline()).color(colour(palette::FAULT)))
                    .selectable(true),
            );
            let remedy = error.remedy().unwrap_or_default();
            if !remedy.is_empty() {
                ui.add(Label::new(theme::prose(remedy)).selectable(true));
            }
            // Only where they could help, or could be the cause.
            let ReadOptions { from, columns, keys, .. } = &self.file.options;
            let are_set = *from != Form::default() || !columns.is_empty() || keys.is_some();
            if are_set || ["--from", "--columns", "--keys"].iter().any(|flag| remedy.contains(flag))
            {
                ui.label(theme::caption("These stand for --from, --columns and --keys."));
                self.read_options(ui);
            }
        } else {
            ui.label(theme::strong("Drop a file here", 20.0));
            ui.label(
                "A pose log, a BVH or a glTF file is checked for flips, gimbal lock and jumps, and \
                 shown moving beside its curves. You can then repair it.",
            );
            ui.label(theme::caption("It is read on this device. Nothing is uploaded."));
        }
        self.button(ui, primary("Choose a file…").min_size([0.0, 32.0].into()), Command::Open);
    }
}

fn choose_clip(ui: &mut Ui, open: &mut OpenFile) -> slerpy_io::Result<()> {
    let clips = &open.document.clips;
    if clips.len() < 2 {
        return Ok(());
    }
    section(ui, "Clip");
    let title = |clip: usize| format!("{}. {}", clip + 1, clips[clip].name);
    menu(ui, "clip", &title(open.clip), (0..clips.len()).map(title))
        .map_or(Ok(()), |clip| open.choose_clip(clip))
}

fn choose_track(ui: &mut Ui, scene: &mut ClipScene) {
    let tracks: Vec<usize> = scene.clip().tracks().map(|(node, _)| node).collect();
    if tracks.len() > 1 {
        section(ui, "Track");
        let names = tracks.iter().map(|&node| scene.track_title(node));
        if let Some(picked) = menu(ui, "track", &scene.track_title(scene.track()), names) {
            scene.choose_track(tracks[picked]);
        }
    }
}

/// Returns whether one was clicked.
fn list_findings(ui: &mut Ui, scene: &mut ClipScene) -> bool {
    let count = scene.findings().len();
    section(ui, &slerpy_io::counted(count, "finding"));
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.spacing().interact_size.y;
        let mut list = ScrollArea::vertical()
            .id_salt("findings")
            .max_height(6.5 * (height + 1.0))
            .min_scrolled_height(0.0);
        // The list follows a choice that is made elsewhere.
        let (id, chosen) = (ui.scope_id().with("chosen"), scene.finding());
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), chosen)) != chosen
            && let Some(chosen) = chosen
        {
            list = list.vertical_scroll_offset(chosen.saturating_sub(3) as f32 * (height + 1.0));
        }
        list.show_rows(ui, height, count, |ui, rows| {
            for index in rows {
                if row(ui, describe(scene, &scene.findings()[index]), chosen == Some(index)) {
                    clicked = Some(index);
                    ui.data_mut(|data| data.insert_temp(id, clicked));
                }
            }
        });
    });
    clicked.map(|index| scene.choose_finding(index)).is_some()
}

fn describe(scene: &ClipScene, finding: &Finding) -> LayoutJob {
    let ink = if finding.kind.is_fault() { palette::FAULT } else { palette::WARNING };
    let place = format!(" {} · {}", scene.when(finding.time), scene.track_title(finding.node));
    let mut text = LayoutJob::default();
    text.append(
        &finding.kind.to_string(),
        0.0,
        TextFormat::simple(theme::font(12.0, Weight::Bold), colour(ink)),
    );
    text.append(
        &place,
        3.0,
        TextFormat::simple(theme::font(12.0, Weight::Regular), colour(palette::TEXT)),
    );
    text
}

fn choose_repairs(ui: &mut Ui, open: &mut OpenFile) -> slerpy_io::Result<()> {
    section(ui, "Repair");
    ui.label(theme::caption(
        "A plain repair removes flips and moves no pose. The extras below change the motion.",
    ));
    let (before, was_shown) = (open.repair, open.scene.shows_repair());
    let mut is_shown = was_shown;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.checkbox(&mut is_shown, "Show before and after");
        ui.checkbox(&mut open.repair.fill_gaps, "Also fill gaps");
        ui.checkbox(&mut open.repair.remove_spikes, "Also remove spikes");
        ui.checkbox(&mut open.repair.fix_times, "Also sort by time");
    });
    let has_changed = open.repair != before;
    if has_changed || is_shown != was_shown {
        open.show_repair(has_changed || is_shown)
    } else {
        Ok(())
    }
}
