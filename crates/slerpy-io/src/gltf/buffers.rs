//! Buffers: files, data URIs and the chunk of a GLB.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::json::At;
use super::uri::{self, Uri};
use crate::{Error, Result};

/// The bytes of a buffer. A file or a chunk may be longer than the buffer that it holds.
#[derive(Clone, Debug)]
pub(super) struct Buffer {
    pub bytes: Arc<Vec<u8>>,
    length: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// Each buffer, unless it has no data of its own. `binary` is the chunk, which only the first can be.
pub(super) fn load(
    root: &At,
    mut binary: Option<Vec<u8>>,
    folder: Option<&Path>,
    allow_outside: bool,
) -> Result<Vec<Option<Buffer>>> {
    let mut files: HashMap<PathBuf, Arc<Vec<u8>>> = HashMap::new();
    let mut load = |uri: &str| match Uri::parse(uri) {
        Uri::Data(data) => uri::decode(data).map(Arc::new),
        Uri::Remote => Err(Error::new(format!(
            "`{uri:.200}` is remote, and no flag makes Slerpy use a network"
        ))
        .with_remedy("download it into the file's folder, and replace this URI with its name")),
        Uri::File(path) => {
            let real = uri::locate(&path, folder, allow_outside)?;
            if !files.contains_key(&real) {
                files.insert(real.clone(), Arc::new(uri::read(&path, &real)?));
            }
            Ok(Arc::clone(&files[&real]))
        }
    };
    let (mut buffers, mut total) = (Vec::new(), 0);
    for at in root.get("buffers").objects()? {
        let (length, chunk) = (at.get("byteLength").whole()?, binary.take());
        let bytes = match at.get("uri").present() {
            Some(uri) => Some(load(uri.text()?).map_err(|error| uri.locate(error))?),
            None => chunk.map(Arc::new),
        };
        // A later one may stand in for compressed data without saying so.
        if bytes.is_none() && buffers.is_empty() && at.value["extensions"].is_null() {
            return Err(at.error("the buffer has no `uri`, and the file has no chunk for it"));
        }
        if let Some(found) = bytes.as_ref().map(|bytes| bytes.len() as u64) {
            total += length;
            if found < length {
                return Err(at.error(format!(
                    "the buffer is cut short: it should have {length} bytes, and has {found}"
                )));
            }
            if total > u32::MAX.into() {
                return Err(
                    at.error("the buffers together have more than 4 GiB, which is the limit")
                );
            }
        }
        buffers.push(bytes.map(|bytes| Buffer { bytes, length: length as usize }));
    }
    Ok(buffers)
}
