//! Drawings as SVG.

use std::fmt::{self, Display, Formatter};

use super::typeset::Typesetter;
use crate::font::Weight;
use crate::{Colour, Drawing, Point, Shape, Stroke, palette};

pub(super) struct Svg<'a>(pub &'a Drawing);

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Drawing { size, zoom, title, shapes, .. } = self.0;
        let ([width, height], [page_width, page_height]) =
            ((*size * *zoom).round().to_array(), size.to_array().map(Length));
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {page_width} {page_height}\" role=\"img\" fill=\"none\" stroke-linejoin=\"round\" \
             font-family=\"Inter, 'Helvetica Neue', 'Segoe UI', Arial, sans-serif\">"
        )?;
        writeln!(out, "<title>{}</title>", Escaped(title))?;
        writeln!(out, r#"<rect width="100%" height="100%"{}/>"#, Ink("fill", palette::BACKGROUND))?;
        let mut typesetter = Typesetter::default();
        shapes.iter().try_for_each(|shape| write_shape(out, shape, &mut typesetter))?;
        writeln!(out, "</svg>")
    }
}

fn write_shape(out: &mut Formatter<'_>, shape: &Shape, typesetter: &mut Typesetter) -> fmt::Result {
    match shape {
        Shape::Polygon { points, fill, edge } => {
            writeln!(out, "<polygon{}{}{}/>", Points(points), Ink("fill", *fill), Pen(*edge))
        }
        Shape::Line { points, stroke } => {
            writeln!(out, "<polyline{}{}/>", Points(points), Pen(*stroke))
        }
        Shape::Box { rect, radius, fill } => {
            let [x, y, width, height, radius] =
                [rect.min.x, rect.min.y, rect.width(), rect.height(), *radius].map(Length);
            let fill = Ink("fill", *fill);
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"{fill}/>"#
            )
        }
        Shape::Text { anchor, text, style } => {
            let weight = if style.weight == Weight::Bold { r#" font-weight="600""# } else { "" };
            let measured = typesetter.width(text, *style);
            let left = anchor.x - style.align.share() * measured.unwrap_or(style.width(text));
            let [x, y, size] = [left, anchor.y, style.size].map(Length);
            // The stated length keeps the layout where a reader lacks the typeface.
            let length = measured.map(Length).map_or_else(String::new, |width| {
                format!(r#" textLength="{width}" lengthAdjust="spacingAndGlyphs""#)
            });
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}"{weight}{length}{}>{}</text>"#,
                Ink("fill", style.colour),
                Escaped(text)
            )
        }
    }
}

struct Length(f32);

impl Display for Length {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(out)
    }
}

struct Points<'a>(&'a [Point]);

impl Display for Points<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(" points=\"")?;
        for (index, point) in self.0.iter().enumerate() {
            write!(
                out,
                "{}{},{}",
                if index == 0 { "" } else { " " },
                Length(point.x),
                Length(point.y)
            )?;
        }
        out.write_str("\"")
    }
}

/// A colour, as the attributes for `fill` or `stroke`.
struct Ink(&'static str, Colour);

impl Display for Ink {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self(role, Colour([red, green, blue, opacity])) = *self;
        write!(out, r##" {role}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if opacity < 255 {
            write!(out, r#" {role}-opacity="{}""#, Length(f32::from(opacity) / 255.0))?;
        }
        Ok(())
    }
}

struct Pen(Stroke);

impl Display for Pen {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, r#"{} stroke-width="{}""#, Ink("stroke", self.0.colour), Length(self.0.width))
    }
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
    }
}
