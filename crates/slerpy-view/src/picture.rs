//! The drawing in the window, and what a pointer does to it.

use eframe::egui::{
    self, Align2, Button, Color32, CursorIcon, Frame, Response, Sense, Ui, Vec2, vec2,
};
use slerpy_draw::font::Weight;
use slerpy_draw::{AnyScene, ConvertScene, Handle, Point, numbers, palette};

use crate::fields::Fields;
use crate::paint::{Placement, paint};
use crate::tab::Tab;
use crate::theme::{self, colour};
use crate::viewer::Viewer;

/// Degrees of turn for each point dragged.
const DRAG_RATE: f32 = 0.5;

impl Viewer {
    pub(crate) fn picture(&mut self, ui: &mut Ui, size: Vec2) {
        let Some(mut drawing) =
            self.tab().scene().map(|scene| scene.draw(Point::new(size.x, size.y)))
        else {
            return;
        };
        self.picture_size = size;
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::accesskit::Role::Image, true, &drawing.title)
        });
        let (place, handles) = (
            Placement { origin: rect.min, zoom: drawing.zoom },
            std::mem::take(&mut drawing.handles),
        );
        paint(&ui.painter_at(rect), drawing, place);

        for (index, (handle, area)) in handles.into_iter().enumerate() {
            let area = place.rect(area);
            match (handle, self.scenes.get_mut(self.tab)) {
                (Handle::Field(field), Some(AnyScene::Convert(scene))) => {
                    number_field(ui, &mut self.fields, scene, field, area, place.zoom)
                }
                _ => self.handle(ui, handle, index, area),
            }
        }
    }

    fn handle(&mut self, ui: &Ui, handle: Handle, index: usize, area: egui::Rect) {
        // None takes the keyboard's focus, which would cost Enter and Space their meaning.
        let (sense, cursor, name) = match handle {
            Handle::Object(object) => (Sense::DRAG, CursorIcon::Grab, format!("object {object}")),
            Handle::Timeline(plot) => (
                Sense::CLICK | Sense::DRAG,
                CursorIcon::ResizeHorizontal,
                format!("timeline {plot}"),
            ),
            Handle::Finding(finding) => {
                (Sense::CLICK, CursorIcon::PointingHand, format!("finding {finding}"))
            }
            Handle::Joint(node) => {
                (Sense::CLICK, CursorIcon::PointingHand, format!("joint {node}"))
            }
            Handle::Orbit | Handle::Field(_) => {
                (Sense::DRAG, CursorIcon::Move, format!("view {index}"))
            }
        };
        let id = egui::Id::unique((&name, if let Handle::Finding(_) = handle { index } else { 0 }));
        let response = ui.interact(area, id, sense).on_hover_cursor(cursor);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
        let drag = Point::new(response.drag_delta().x, response.drag_delta().y) * DRAG_RATE;
        let across = |position: egui::Pos2| f64::from((position.x - area.left()) / area.width());
        let pointed = response.interact_pointer_pos().map(across);

        match (handle, &mut self.tab()) {
            (Handle::Object(object), Tab::Scene(scene)) if drag != Point::ZERO => {
                scene.drag(object, drag)
            }
            (Handle::Orbit, tab) if drag != Point::ZERO => {
                tab.viewpoint().into_iter().for_each(|viewpoint| viewpoint.orbit(drag))
            }
            (Handle::Timeline(_), Tab::File(Some(clip))) => {
                let hovered = response.hover_pos().map(across);
                let (factor, slide) = if hovered.is_some() { wheel(ui) } else { (1.0, 0.0) };
                if (factor, slide) != (1.0, 0.0) {
                    clip.zoom(factor, hovered);
                    clip.pan(slide / f64::from(area.width()));
                } else if let Some(across) = pointed {
                    clip.point_at(across);
                } else {
                    return;
                }
            }
            (Handle::Timeline(_), tab) if pointed.is_some() => {
                tab.seek(numbers::rounded(pointed.unwrap_or(0.0), 3))
            }
            (Handle::Finding(finding), Tab::File(Some(clip))) if response.clicked() => {
                clip.choose_finding(finding)
            }
            (Handle::Joint(node), Tab::File(Some(clip))) if response.clicked() => {
                clip.choose_track(node)
            }
            (Handle::Joint(node), Tab::File(Some(clip))) => {
                response.on_hover_text(clip.track_title(node));
                return;
            }
            _ => return,
        }
        self.is_playing &= !matches!(handle, Handle::Finding(_))
            && (pointed.is_none() || !matches!(handle, Handle::Timeline(_)));
        ui.ctx().request_repaint();
    }
}

/// How much the wheel or a pinch magnifies, and how many points it slides sideways.
fn wheel(ui: &Ui) -> (f64, f64) {
    ui.input_mut(|input| {
        let scroll = std::mem::take(&mut input.smooth_scroll_delta);
        (f64::from(input.zoom_delta() * (scroll.y / 150.0).exp()), f64::from(-scroll.x))
    })
}

/// A field over one of the drawing's rows of numbers. It cannot be seen until it is typed in.
fn number_field(
    ui: &mut Ui,
    fields: &mut Fields,
    scene: &mut ConvertScene,
    field: usize,
    area: egui::Rect,
    zoom: f32,
) {
    let (name, value) = (scene.field_name(field), numbers::exact_list(scene.field(field), ", "));
    let is_active = fields.is_active(ui, &name);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area));
    if is_active {
        ui.painter().rect_filled(area, 6.0, colour(palette::BACKGROUND));
    } else if ui.rect_contains_pointer(area) {
        ui.painter().rect_stroke(
            area,
            6.0,
            (1.0, colour(palette::MUTED)),
            egui::StrokeKind::Inside,
        );
    }
    let add = |ui: &mut Ui, edit: egui::TextEdit<'_>| -> Response {
        let ink = if is_active { colour(palette::TEXT) } else { Color32::TRANSPARENT };
        let edit = edit
            .font(theme::font(12.5 * zoom, Weight::Regular))
            .text_color(ink)
            .align(Align2::LEFT_CENTER);
        ui.put(area, if is_active { edit } else { edit.frame(Frame::NONE) })
    };
    let response = fields.edit(&mut ui, (&name, &value), add, |text| scene.type_in(field, text));

    if let Some(problem) = fields.problem(&name) {
        let note = theme::problem(problem);
        let place = egui::Area::new(Fields::id(&name).with("problem"))
            .interactable(false)
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(area.right_bottom());
        place.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.add_sized([area.width() - 14.0, 0.0], egui::Label::new(note).wrap())
            })
        });
    }
    // A finger has no hover and no Ctrl+C, so the button is there whenever the row is touched.
    let button =
        egui::Rect::from_center_size(area.left_center() - vec2(28.0, 0.0), vec2(48.0, 26.0));
    if (response.has_focus() || ui.rect_contains_pointer(button.union(area)))
        && ui
            .put(
                button,
                Button::new(egui::RichText::new("Copy").size(11.0))
                    .wrap_mode(egui::TextWrapMode::Extend),
            )
            .clicked()
    {
        ui.ctx().copy_text(value);
    }
}
