//! Where bytes go.

mod atomic;
mod nameless;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic::{AtomicFile, Finished, cannot_write};

use crate::{Result, format};

/// How many companions wait open, and so with no name that a kill could leave behind. The rest are
/// closed, because a model may have more images than a program may have open files.
const MOST_OPEN: usize = 16;

/// The destination of a document: a file and any that go with it, or a stream.
///
/// Files take their places only when it is committed. Dropping it leaves what was there.
pub struct Output<'a> {
    path: Option<PathBuf>,
    main: Main<'a>,
    /// The files that go with the main one, in either state.
    open: Vec<AtomicFile>,
    finished: Vec<Finished>,
}

enum Main<'a> {
    File(AtomicFile),
    Stream(Box<dyn Write + Send + 'a>),
}

impl<'a> Output<'a> {
    /// A file. `-` is standard output.
    ///
    /// # Errors
    /// If the folder cannot be written, the file there is read-only, or the name promises a format
    /// that is not written, such as FBX.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::stream(io::stdout()));
        }
        format::refuse_foreign(path).map_err(|error| error.in_file(&path.display().to_string()))?;
        Ok(Self::new(Some(path.to_owned()), Main::File(AtomicFile::create(path)?)))
    }

    fn new(path: Option<PathBuf>, main: Main<'a>) -> Self {
        Self { path, main, open: Vec::new(), finished: Vec::new() }
    }

    /// Any writer. Nothing can be put beside it.
    pub fn stream(writer: impl Write + Send + 'a) -> Self {
        Self::new(None, Main::Stream(Box::new(writer)))
    }

    /// Its path, if it is a file.
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Appends to it.
    ///
    /// # Errors
    /// If the disk is full or the stream is closed.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.main {
            Main::File(file) => file.write_all(bytes),
            Main::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
        };
        written.map_err(|error| cannot_write(self.path().unwrap_or(Path::new("stdout")), error))
    }

    /// Stages a file that the main one refers to.
    pub(crate) fn add_companion(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes).map_err(|error| cannot_write(path, error))?;
        if self.open.len() < MOST_OPEN {
            self.open.push(file);
        } else {
            self.finished.push(file.finish()?);
        }
        Ok(())
    }

    /// Puts the companions in place, and then the main file, so that it never refers to one that
    /// is not there.
    ///
    /// # Errors
    /// If the operating system refuses.
    pub fn commit(mut self) -> Result<()> {
        let main = if let Main::File(file) = self.main { Some(file) } else { None };
        for file in self.open.into_iter().chain(main) {
            self.finished.push(file.finish()?);
        }
        self.finished.into_iter().try_for_each(Finished::commit)
    }
}
