//! A file in memory, given together with the files that it refers to.

use std::path::Path;

use serde_json::Value;

use super::uri::{self, Uri};
use crate::input::{read_all, text_of};
use crate::{Error, Input, Layout, Result};

impl Input {
    /// As [`from_bytes`](Self::from_bytes), where there is no folder but some of its files are at
    /// hand, with their names. A `.gltf` has its buffers embedded from among them.
    ///
    /// # Errors
    /// If it needs one that is not there.
    pub fn from_bytes_among(name: &str, bytes: &[u8], files: &[(String, Vec<u8>)]) -> Result<Self> {
        let is_gltf = Layout::of_path(Path::new(name)) == Some(Layout::Gltf);
        let embedded = if is_gltf { with_buffers(bytes, files) } else { Ok(None) };
        let embedded = embedded.map_err(|error| error.in_file(name))?;
        Ok(Self::from_bytes(name, embedded.unwrap_or_else(|| bytes.to_vec())))
    }
}

/// `None` if there are none to embed. Whatever else is wrong is left for the reader to explain.
fn with_buffers(gltf: &[u8], files: &[(String, Vec<u8>)]) -> Result<Option<Vec<u8>>> {
    let Ok(mut json) = serde_json::from_slice::<Value>(&read_all(None, text_of(gltf))?) else {
        return Ok(None);
    };
    let buffers = json.get_mut("buffers").and_then(Value::as_array_mut).into_iter().flatten();
    let mut unused: Vec<_> = files.iter().collect();
    for uri in buffers.filter_map(|buffer| buffer.get_mut("uri")) {
        let Some(Uri::File(path)) = uri.as_str().map(Uri::parse) else { continue };
        let (name, path) = (path.file_name().unwrap_or_default(), path.to_string_lossy());
        // Each serves once, since two folders may hold different files of one name.
        let found = unused.iter().position(|file| name == file.0.as_str()).ok_or_else(|| {
            Error::new(format!("its numbers are in `{path:.200}`, which was not given with it"))
                .with_remedy("choose or drop them together")
        })?;
        *uri = uri::embed("application/octet-stream", &unused.remove(found).1).into();
    }
    Ok((unused.len() < files.len()).then(|| format!("{json:#}\n").into_bytes()))
}
