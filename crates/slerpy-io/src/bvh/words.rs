//! The words and numbers of a BVH file.

use std::ops::Range;

use crate::skeleton::MOST_NAME;
use crate::{Error, Place, Result};

/// Control characters count, since old programs end files with NUL or Ctrl-Z.
#[inline]
pub(super) fn is_space(byte: u8) -> bool {
    byte <= b' '
}

/// Turns each no-break space, as in text copied from a web page, into a plain one.
pub(super) fn with_plain_spaces(text: Vec<u8>) -> Vec<u8> {
    if text.is_ascii() {
        return text;
    }
    let (mut plain, mut copied) = (Vec::with_capacity(text.len()), 0);
    for at in memchr::memmem::find_iter(&text, "\u{a0}") {
        plain.extend(text[copied..at].iter().chain(b" "));
        copied = at + '\u{a0}'.len_utf8();
    }
    plain.extend_from_slice(&text[copied..]);
    plain
}

pub(super) fn is_comment(text: &[u8]) -> bool {
    text.starts_with(b"#") || text.starts_with(b"//")
}

/// The first position from `at` on that is no space.
#[inline]
pub(super) fn skip_spaces(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(|&byte| is_space(byte)) {
        at += 1;
    }
    at
}

pub(super) fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length)
}

/// How many lines end within `text`, by LF, CRLF or CR.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', text).filter(ends_line).count() as u64
}

/// The finite number that starts at `at`, and its end, if a space or the end of `text` follows it.
#[inline]
pub(super) fn number_at(text: &[u8], at: usize) -> Option<(f64, usize)> {
    let (number, length) = fast_float2::parse_partial::<f64, _>(&text[at..]).ok()?;
    let is_whole_word = text.get(at + length).is_none_or(|&byte| is_space(byte));
    (is_whole_word && number.is_finite()).then_some((number, at + length))
}

/// An error that shows `word` in its line.
pub(super) fn error_at(text: &[u8], word: Range<usize>, cause: impl std::fmt::Display) -> Error {
    let start = memchr::memrchr2(b'\n', b'\r', &text[..word.start]).map_or(0, |end| end + 1);
    let line = &text[start..line_end(text, word.start)];
    let error = Error::new(cause).at(Place::Line(1 + count_lines(&text[..start])));
    if line.is_empty() {
        error
    } else {
        error.with_excerpt(line, word.start - start..word.end - start)
    }
}

/// An error for `word`, which is not what was `expected`.
pub(super) fn unexpected(text: &[u8], word: Range<usize>, expected: &str) -> Error {
    let found = String::from_utf8_lossy(&text[word.start..word.end.min(word.start + 40)]);
    if found.is_empty() {
        return error_at(text, word, format!("the file ends where {expected} should be"));
    }
    let error = error_at(text, word, format!("expected {expected}, but found `{found}`"));
    if found.contains(',') && found.replace(',', ".").parse::<f64>().is_ok() {
        return error
            .with_remedy("BVH writes decimals with a point, and only spaces between numbers");
    }
    error
}

/// Reads the header word by word. Braces and colons are words even with no space around them.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl Words<'_> {
    /// The next word, which is empty at the end of the text.
    pub fn next(&mut self) -> Range<usize> {
        let mut start = skip_spaces(self.text, self.at);
        while is_comment(&self.text[start..]) {
            start = skip_spaces(self.text, line_end(self.text, start));
        }
        let rest = &self.text[start..];
        let length = rest.iter().position(|&byte| is_space(byte) || b"{}:".contains(&byte));
        self.at = start + length.map_or(rest.len(), |length| length.max(1));
        start..self.at
    }

    /// Moves past the next word if it is `keyword`, in any letter case.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = self.text[ahead.next()].eq_ignore_ascii_case(keyword.as_bytes());
        if found {
            *self = ahead;
        }
        found
    }

    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        if self.accept(keyword) { Ok(()) } else { Err(self.unexpected(&format!("`{keyword}`"))) }
    }

    /// An error for the next word.
    pub fn unexpected(&mut self, expected: &str) -> Error {
        unexpected(self.text, self.next(), expected)
    }

    /// The next word as a number, and where it is.
    pub fn number(&mut self) -> Result<(f64, Range<usize>)> {
        let word = self.next();
        match number_at(&self.text[..word.end], word.start) {
            Some((number, _)) => Ok((number, word)),
            None => Err(unexpected(self.text, word, "a finite number")),
        }
    }

    /// Reads a name and the brace after it. A name may hold spaces, colons and even braces.
    pub fn name_and_brace(&mut self) -> Result<String> {
        let start = self.at;
        loop {
            let mut ahead = *self;
            if ahead.accept("{") && ["OFFSET", "CHANNELS"].iter().any(|word| { ahead }.accept(word))
            {
                let name = String::from_utf8_lossy(self.text[start..self.at].trim_ascii());
                *self = ahead;
                return Ok(name.into_owned());
            }
            let word = skip_spaces(self.text, self.at);
            if word == self.text.len() || count_lines(&self.text[self.at..word]) > 0 {
                self.expect("{")?;
                return Err(self.unexpected("`OFFSET`"));
            }
            // A word at a time, except that within a name nothing starts a comment.
            self.at = word + 1;
            while self.text.get(self.at).is_some_and(|&byte| !is_space(byte) && byte != b'{') {
                self.at += 1;
            }
            if self.at - start > MOST_NAME {
                let cause =
                    format!("the name is longer than {MOST_NAME} bytes, which is the limit");
                return Err(error_at(self.text, word..self.at, cause));
            }
        }
    }
}

/// Numbers are written to nine decimals, so those closer than this are the same.
pub(super) const SAME: f64 = 0.5e-9;

/// Appends a number to nine decimals, with no needless zeros and, as old readers need, no exponent.
#[inline]
pub(super) fn write_decimal(number: f64, out: &mut Vec<u8>) {
    const BILLION: u64 = 1_000_000_000;

    // From here on an f64 has hardly more decimals than that.
    if number.abs() >= 1e6 {
        return out.extend(number.to_string().bytes());
    }
    let (billionths, mut digits) = ((number.abs() * 1e9 + 0.5) as u64, itoa::Buffer::new());
    if number < 0.0 && billionths > 0 {
        out.push(b'-');
    }
    out.extend_from_slice(digits.format((billionths / BILLION) as u32).as_bytes());
    // A leading 1 keeps the zeros that follow the point.
    let fraction = digits.format((BILLION + billionths % BILLION) as u32).as_bytes();
    if let Some(last) = fraction[1..].iter().rposition(|&digit| digit != b'0') {
        out.push(b'.');
        out.extend_from_slice(&fraction[1..][..=last]);
    }
}
