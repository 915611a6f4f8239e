//! Text as kerned glyphs, by the same shaper as the window's.

use std::collections::HashMap;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

use crate::font::{self, Face};
use crate::{Point, TextStyle};

/// What has been read from each font, by its name.
#[derive(Default)]
pub(super) struct Typesetter {
    fonts: HashMap<&'static str, Option<harfrust::Font>>,
    /// In font units, with y up.
    outlines: HashMap<(&'static str, u32), Option<Path>>,
}

/// Glyphs in order from the left, and their width on the page.
#[derive(Default)]
struct Line {
    glyphs: Vec<Glyph>,
    width: f32,
}

struct Glyph {
    face: Face,
    id: u32,
    /// From its font's units to the page, with the origin at the start of the baseline.
    placement: Transform,
}

impl Typesetter {
    /// Adds text in one font to the right of a line.
    fn extend(&mut self, line: &mut Line, text: &str, face: Face, size: f32) {
        let load = || harfrust::Font::new(face.file, face.index);
        let Some(font) = self.fonts.entry(face.name).or_insert_with(load) else { return };
        let unit = size / f32::from(font.units_per_em());
        let (shaper, mut buffer) = (harfrust::ShaperFont::new(font), harfrust::Buffer::new());
        buffer.push_str(text);
        buffer.guess_segment_properties();
        if harfrust::shape(&shaper, &mut buffer, harfrust::ShapeOptions::new()).is_err() {
            return;
        }
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let [x, y, advance] = [position.x_offset, position.y_offset, position.x_advance]
                .map(|length| length as f32 * unit);
            let placement = Transform::from_row(unit, 0.0, 0.0, -unit, line.width + x, -y);
            line.glyphs.push(Glyph { face, id: info.glyph_id, placement });
            line.width += advance;
        }
    }

    /// `None` if the embedded typeface lacks one of the letters.
    pub fn width(&mut self, text: &str, style: TextStyle) -> Option<f32> {
        let mut line = Line::default();
        self.extend(&mut line, text, style.weight.face(), style.size);
        line.glyphs.iter().all(|glyph| glyph.id != 0).then_some(line.width)
    }

    /// The outline of a line of text, on the page.
    pub fn outline(&mut self, anchor: Point, text: &str, style: TextStyle) -> Option<Path> {
        let mut line = Line::default();
        for (face, run) in runs(text, style.weight.face()) {
            self.extend(&mut line, &run, face, style.size);
        }
        let (left, mut path) = (anchor.x - style.align.share() * line.width, PathBuilder::new());
        for Glyph { face, id, placement } in line.glyphs {
            let outline = self.outlines.entry((face.name, id)).or_insert_with(|| trace(face, id));
            let to_page = placement.post_translate(left, anchor.y);
            if let Some(placed) = outline.clone().and_then(|outline| outline.transform(to_page)) {
                path.push_path(&placed);
            }
        }
        path.finish()
    }
}

/// The stretches of `text` that are each in one font: `usual`, or an installed one where it must be.
fn runs(text: &str, usual: Face) -> Vec<(Face, String)> {
    let mut runs: Vec<(Face, String)> = Vec::new();
    for letter in text.chars() {
        // Spaces, combining accents and joiners are shaped with the letter before them.
        let follows = matches!(letter, ' ' | '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}');
        let face = match runs.last() {
            Some(&(face, _)) if follows => face,
            _ if font::is_embedded(letter) => usual,
            _ => font::installed_with(letter).unwrap_or(usual),
        };
        match runs.last_mut() {
            Some((last, run)) if last.name == face.name => run.push(letter),
            _ => runs.push((face, letter.into())),
        }
    }
    runs
}

fn trace(face: Face, id: u32) -> Option<Path> {
    let font = FontRef::from_index(face.file, face.index).ok()?;
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    let mut pen = Pen(PathBuilder::new());
    font.outline_glyphs().get(GlyphId::new(id))?.draw(settings, &mut pen).ok()?;
    pen.0.finish()
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
