//! What a URI in a file may refer to.

use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Error, Result};

/// All but the characters that RFC 3986 leaves unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) enum Uri<'a> {
    /// What follows `data:`.
    Data(&'a str),
    Remote,
    File(PathBuf),
}

impl<'a> Uri<'a> {
    pub fn parse(uri: &'a str) -> Self {
        // One letter is a Windows drive.
        let is_scheme = |word: &str| {
            word.len() > 1
                && word
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter))
        };
        let path = match uri.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("data") => return Self::Data(rest),
            Some((scheme, rest))
                if scheme.eq_ignore_ascii_case("file") && rest.starts_with("///") =>
            {
                &rest[2..]
            }
            Some(_) => return Self::Remote,
            None => uri,
        };
        // Exporters on Windows leave backslashes, which browsers read as slashes.
        let path = percent_decode_str(path).decode_utf8_lossy().replace('\\', "/");
        if path.starts_with("//") { Self::Remote } else { Self::File(path.into()) }
    }
}

/// The bytes of a data URI, from what follows `data:`.
pub(super) fn decode(data: &str) -> Result<Vec<u8>> {
    let encoded = data.split_once(',').filter(|(kind, _)| kind.ends_with(";base64"));
    let (_, encoded) = encoded.ok_or_else(|| Error::new("the data URI is not in base64"))?;
    STANDARD_PAD_INDIFFERENT
        .decode(encoded)
        .map_err(|error| Error::new(format!("the data URI is not valid base64: {error}")))
}

pub(super) fn embed(media_type: &str, bytes: &[u8]) -> String {
    let mut uri = format!("data:{media_type};base64,");
    STANDARD.encode_string(bytes, &mut uri);
    uri
}

/// The URI of a relative path.
pub(super) fn of_path(path: &Path) -> String {
    let parts =
        path.iter().map(|part| utf8_percent_encode(&part.to_string_lossy(), ESCAPED).to_string());
    parts.collect::<Vec<_>>().join("/")
}

/// Whether a path only ever goes down from the folder that it starts in.
pub(super) fn descends(path: &Path) -> bool {
    let has_drive = path.to_string_lossy().as_bytes().get(1) == Some(&b':');
    !has_drive
        && path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The real path of a file that a glTF in `folder` refers to.
///
/// A file from elsewhere must not be able to copy whatever the user can read into the output, so by
/// default neither its path nor a link on that path may lead out of the folder.
pub(super) fn locate(path: &Path, folder: Option<&Path>, allow_outside: bool) -> Result<PathBuf> {
    let shown = path.display();
    let Some(folder) = folder else {
        return Err(Error::new(format!(
            "`{shown}` is a separate file, and this one was given without its folder"
        ))
        .with_remedy("open it by its path, or use a .glb"));
    };
    let outside = || {
        Error::new(format!("`{shown}` is absolute or outside the file's folder"))
            .with_remedy("if you trust the file, give --allow-outside-files")
    };
    if !allow_outside && !descends(path) {
        return Err(outside());
    }
    let real = folder.join(path).canonicalize().map_err(|error| unreadable(path, &error))?;
    if !allow_outside && !real.starts_with(folder) {
        return Err(outside());
    }
    if real.is_file() {
        Ok(real)
    } else {
        Err(Error::new(format!("`{shown}` is not a regular file")))
    }
}

/// The bytes of the file that `path` was found to lead to.
pub(super) fn read(path: &Path, real: &Path) -> Result<Vec<u8>> {
    std::fs::read(real).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    Error::new(format!("`{}` cannot be read: {error}", path.display()))
}

/// The real path of the folder that holds `file`.
pub(super) fn folder_of(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent()?.canonicalize().ok()
}
