//! Errors that say where, what, and how to mend it.

use std::ops::Range;
use std::{fmt, io};

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of text, counted from 1.
    Line(u64),
    /// A frame of motion, counted from 0, and its line.
    #[expect(missing_docs, reason = "the names say it all")]
    Frame { frame: usize, line: u64 },
    /// A key of a curve, counted from 0.
    Key(usize),
    /// A JSON pointer, such as `/animations/0/samplers/2`.
    Pointer(String),
}

impl Place {
    /// The line, if the place has one.
    #[must_use]
    pub fn line(&self) -> Option<u64> {
        match *self {
            Self::Line(line) | Self::Frame { line, .. } => Some(line),
            Self::Key(_) | Self::Pointer(_) => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Line(line) => format!("line {line}"),
            Self::Frame { frame, line } => format!("frame {frame} (line {line})"),
            Self::Key(key) => format!("key {key}"),
            Self::Pointer(pointer) => pointer.clone(),
        })
    }
}

/// Why a file cannot be read, changed or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    cause: String,
    file: Option<String>,
    place: Option<Place>,
    remedy: Option<String>,
    excerpt: Option<(String, Range<usize>)>,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// An error with this cause, and as yet no place.
    #[must_use]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the place.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_remedy(mut self, remedy: impl fmt::Display) -> Self {
        self.0.remedy = Some(remedy.to_string());
        self
    }

    /// Shows the offending bytes of a line, with a little on each side.
    pub(crate) fn with_excerpt(mut self, line: &[u8], offending: Range<usize>) -> Self {
        let (start, end) = (
            offending.start.min(line.len()),
            offending.end.min(offending.start + 100).min(line.len()),
        );
        let parts = [
            &line[start.saturating_sub(100)..start],
            &line[start..end],
            &line[end..line.len().min(end + 100)],
        ];
        let [before, middle, after] =
            parts.map(|part| String::from_utf8_lossy(part).replace(char::is_control, " "));
        let marked = before.len()..before.len() + middle.len();
        self.0.excerpt = Some((before + &middle + &after, marked));
        self
    }

    /// What is wrong.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The file.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Where in it.
    #[must_use]
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// What to do about it.
    #[must_use]
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// Part of the line, and the range within that part which is at fault.
    #[must_use]
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|(text, marked)| (text.as_str(), marked.clone()))
    }

    /// The kind of failure, if it was the operating system's.
    #[must_use]
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// The file, the place and the cause, without the remedy.
    #[must_use]
    pub fn headline(&self) -> String {
        let place = self.place().map(Place::to_string);
        let location: Vec<&str> = self.file().into_iter().chain(place.as_deref()).collect();
        if location.is_empty() {
            self.cause().to_owned()
        } else {
            format!("{}: {}", location.join(", "), self.cause())
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.headline())?;
        self.remedy().map_or(Ok(()), |remedy| write!(formatter, "; {remedy}"))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let mut converted = Self::new(&error);
        converted.0.io_kind = Some(error.kind());
        converted
    }
}

impl From<slerpy::FormError> for Error {
    fn from(error: slerpy::FormError) -> Self {
        Self::new(error)
    }
}
