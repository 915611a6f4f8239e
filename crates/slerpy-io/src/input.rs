//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result};

/// How much is read ahead to tell one format from another.
const PEEK: u64 = 4096;

/// A file, standard input, or bytes in memory, with a name for messages.
pub struct Input {
    name: String,
    path: Option<PathBuf>,
    size: Option<u64>,
    start: Vec<u8>,
    rest: Box<dyn Read + Send>,
}

impl Input {
    /// Opens a file. `-` is standard input.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (name, is_stdin) = (path.display().to_string(), path == Path::new("-"));
        let open = || -> io::Result<Self> {
            let file = (!is_stdin).then(|| File::open(path)).transpose()?;
            let size = file
                .as_ref()
                .and_then(|file| file.metadata().ok())
                .filter(|data| data.is_file())
                .map(|data| data.len());
            let mut rest: Box<dyn Read + Send> =
                file.map_or_else(|| Box::new(io::stdin()) as _, |file| Box::new(file) as _);
            let mut start = Vec::new();
            rest.by_ref().take(PEEK).read_to_end(&mut start)?;
            let name = if is_stdin { "stdin".to_owned() } else { name.clone() };
            Ok(Self { name, path: (!is_stdin).then(|| path.to_owned()), size, start, rest })
        };
        open().map_err(|error| Error::from(error).in_file(&name))
    }

    /// Bytes in memory, with no folder around them.
    #[must_use]
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            name: name.to_owned(),
            path: None,
            size: Some(bytes.len() as u64),
            start: bytes,
            rest: Box::new(io::empty()),
        }
    }

    /// Calls `observe` with the count of bytes each time that some are read, to show progress.
    #[must_use]
    pub fn observed(self, observe: impl FnMut(usize) + Send + 'static) -> Self {
        struct Observed<F>(Box<dyn Read + Send>, F);
        impl<F: FnMut(usize)> Read for Observed<F> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0.read(buffer).inspect(|&count| self.1(count))
            }
        }
        Self { rest: Box::new(Observed(self.rest, observe)), ..self }
    }

    /// Its name in messages.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its path, if it is a file.
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its length in bytes, if that is known ahead.
    #[must_use]
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Its first few thousand bytes.
    pub(crate) fn peek(&self) -> &[u8] {
        &self.start[..self.start.len().min(PEEK as usize)]
    }

    /// Its bytes, as they are.
    pub fn into_bytes(self) -> impl Read + Send {
        Cursor::new(self.start).chain(self.rest)
    }

    /// Its text as UTF-8, without a byte-order mark. Bytes of other encodings pass through.
    pub(crate) fn into_text(self) -> impl Read + Send {
        text_of(self.into_bytes())
    }
}

pub(crate) fn text_of<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Everything that is left, in room for the `size` that is expected.
pub(crate) fn read_all(size: Option<u64>, mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size.unwrap_or(0) as usize).map_err(io::Error::from)?;
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}
