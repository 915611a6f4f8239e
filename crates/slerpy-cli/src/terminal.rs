//! Results to stdout; assumptions, progress and errors to stderr.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use slerpy_io::{Error, Input, Place, Result};

/// A smaller file is done before a bar could be read.
const LONG_JOB_BYTES: u64 = 64 << 20;

/// Text from a file, with whatever a terminal would obey spelled out.
pub fn harmless(text: &str) -> String {
    let is_obeyed = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|letter| {
            if is_obeyed(letter) { letter.escape_default().to_string() } else { letter.to_string() }
        })
        .collect()
}

/// Prints results. A closed pipe is no error, and does not change the exit status.
pub fn print(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    let text: String = lines.into_iter().map(|line| harmless(line.as_ref()) + "\n").collect();
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).in_file("stdout"))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    // JSON leaves some characters unescaped that a terminal obeys.
    let escaped = |letter: char| {
        if letter != '\n' && harmless(letter.encode_utf8(&mut [0; 4])).len() != letter.len_utf8() {
            format!("\\u{:04x}", letter as u32)
        } else {
            letter.to_string()
        }
    };
    let text = format!("{value:#}");
    print(
        if text.is_ascii() && !text.contains('\x7f') {
            text
        } else {
            text.chars().map(escaped).collect()
        }
        .lines(),
    )
}

pub fn notes(lines: impl IntoIterator<Item = impl AsRef<str>>) {
    for line in lines {
        writeln!(io::stderr(), "{}", harmless(line.as_ref())).ok();
    }
}

pub fn error(error: &Error) {
    let (headline, remedy) = (harmless(&error.headline()), error.remedy().map(harmless));
    let mut group = Group::with_title(Level::ERROR.primary_title(&headline));
    if let Some(((text, marked), line)) = error.excerpt().zip(error.place().and_then(Place::line)) {
        group = group.element(
            Snippet::source(text)
                .line_start(line as usize)
                .annotation(AnnotationKind::Primary.span(marked)),
        );
    }
    let group = group.elements(remedy.as_deref().map(|remedy| Level::HELP.message(remedy)));
    writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group])).ok();
}

/// Opens a file, with a progress bar if it is long and a person is watching.
pub fn open(path: &Path) -> Result<Input> {
    let input = Input::open(path)?;
    let Some(size) =
        input.size().filter(|&size| size >= LONG_JOB_BYTES && io::stderr().is_terminal())
    else {
        return Ok(input);
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left")
        .map_err(Error::new)?;
    let bar = ProgressBar::new(size)
        .with_style(style)
        .with_message(harmless(input.name()))
        .with_finish(ProgressFinish::AndClear);
    Ok(input.observed(move |count| bar.inc(count as u64)))
}
