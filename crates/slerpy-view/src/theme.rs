//! The widgets' look, taken from the pictures' palette and typeface.

use std::sync::Arc;

use eframe::egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use eframe::egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke, Style,
    TextStyle, Theme, vec2,
};
use slerpy_draw::font::{Face, Weight};
use slerpy_draw::{Colour, palette, printable};

pub(crate) fn colour(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

pub(crate) fn font(size: f32, weight: Weight) -> FontId {
    // Nothing is set in a fixed width, so that family carries the second weight.
    FontId::new(
        size,
        if weight == Weight::Bold { FontFamily::Monospace } else { FontFamily::Proportional },
    )
}

pub(crate) fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(font(size, Weight::Bold))
}

pub(crate) fn caption(text: &str) -> RichText {
    prose(text).size(12.0).color(colour(palette::MUTED))
}

/// A message that was written for a terminal, with quotation marks in place of its backticks.
pub(crate) fn prose(message: &str) -> RichText {
    let mut marks = ['“', '”'].into_iter().cycle();
    let mut quoted = |letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter };
    let lines = message.lines().map(|line| printable(line).chars().map(&mut quoted).collect());
    RichText::new(lines.collect::<Vec<String>>().join("\n"))
}

/// Why something was refused.
pub(crate) fn problem(message: &str) -> RichText {
    prose(message).size(12.0).color(colour(palette::FAULT))
}

pub(crate) fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for weight in [Weight::Regular, Weight::Bold] {
        let Face { name, file, .. } = weight.face();
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(file)));
        fonts.families.insert(font(1.0, weight).family, vec![name.to_owned()]);
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.all_styles_mut(restyle);
}

fn restyle(style: &mut Style) {
    for (kind, size) in
        [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 11.0)]
    {
        style.text_styles.insert(kind, font(size, Weight::Regular));
    }
    style.drag_value_text_style = TextStyle::Body;
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(6.0, 6.0), vec2(10.0, 4.0), vec2(28.0, 26.0));
    (spacing.slider_rail_height, spacing.icon_width, spacing.combo_height) = (4.0, 16.0, 360.0);
    spacing.scroll = ScrollStyle {
        foreground_color: true,
        dormant_handle_opacity: 0.3,
        active_handle_opacity: 0.45,
        interact_handle_opacity: 0.7,
        dormant_background_opacity: 0.0,
        ..ScrollStyle::thin()
    };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) =
        (colour(palette::BACKGROUND), colour(palette::CARD));
    visuals.extreme_bg_color = colour(palette::BACKGROUND);
    visuals.window_stroke = Stroke::new(1.0, colour(palette::RULE));
    visuals.selection.bg_fill = colour(palette::CARD.mixed(palette::ACCENT, 0.36));
    visuals.selection.stroke = Stroke::new(1.0, colour(palette::TEXT));
    (visuals.slider_trailing_fill, visuals.handle_shape) =
        (true, HandleShape::Rect { aspect_ratio: 0.55 });
    let widget = |lift: f32, edge: Colour| {
        let fill = colour(palette::RULE.mixed(palette::MUTED, lift));
        WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: Stroke::new(1.0, colour(edge)),
            corner_radius: 6.into(),
            fg_stroke: Stroke::new(1.4, colour(palette::TEXT)),
            expansion: 0.0,
        }
    };
    let widgets = &mut visuals.widgets;
    (widgets.noninteractive, widgets.inactive) =
        (widget(0.0, palette::RULE), widget(0.0, palette::RULE));
    (widgets.hovered, widgets.open) =
        (widget(0.15, palette::RULE.mixed(palette::MUTED, 0.4)), widget(0.15, palette::RULE));
    widgets.active = widget(0.25, palette::ACCENT);
}
