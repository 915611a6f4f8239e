//! The system's fonts, for the letters of a name that the embedded typeface lacks.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, Style};
use skrifa::{FontRef, MetadataProvider};

use super::Face;

/// An installed font that can draw a letter. The first call lists the system's fonts.
#[must_use]
pub fn installed_with(letter: char) -> Option<Face> {
    static FONTS: LazyLock<Mutex<Installed>> = LazyLock::new(|| {
        let mut all = Database::new();
        all.load_system_fonts();
        Mutex::new(Installed { all, loaded: Vec::new(), answers: HashMap::new() })
    });
    let mut fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    let face = fonts.answers.get(&letter).copied().unwrap_or_else(|| fonts.find(letter));
    fonts.answers.insert(letter, face);
    face
}

struct Installed {
    all: Database,
    /// Kept until the program ends, and tried first, so that a word stays in one font.
    loaded: Vec<Face>,
    answers: HashMap<char, Option<Face>>,
}

impl Installed {
    fn find(&mut self, letter: char) -> Option<Face> {
        let known = self.loaded.iter().find(|face| draws(face.file, face.index, letter));
        known.copied().or_else(|| self.load(letter))
    }

    fn load(&mut self, letter: char) -> Option<Face> {
        // macOS has one of this name with a placeholder for every letter.
        let is_real = |info: &&FaceInfo| !info.post_script_name.contains("LastResort");
        let mut infos: Vec<&FaceInfo> = self.all.faces().filter(is_real).collect();
        // The plainest first, and in the same order on every run.
        infos.sort_by_key(|&info| {
            let (name, weight) = (&info.post_script_name, info.weight.0.abs_diff(400));
            (info.style != Style::Normal, weight, info.monospaced, name.contains("Serif"), name)
        });
        let face = infos.into_iter().find_map(|info| {
            let keep = |file: &[u8], index| {
                draws(file, index, letter).then(|| Face {
                    name: info.post_script_name.clone().leak(),
                    file: file.to_vec().leak(),
                    index,
                })
            };
            self.all.with_face_data(info.id, keep).flatten()
        })?;
        self.loaded.push(face);
        Some(face)
    }
}

/// Whether a font has an outline for a letter. Some have only bitmaps.
fn draws(file: &[u8], index: u32, letter: char) -> bool {
    FontRef::from_index(file, index).is_ok_and(|font| {
        font.charmap().map(letter).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
    })
}
