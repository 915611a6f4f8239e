//! How a table separates its cells and spells its numbers.

use super::records::{RecordKind, Records, content};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dialect {
    pub separator: Separator,
    pub line_end: u8,
    pub crlf: bool,
    /// The decimal mark, if any number in the first rows shows it.
    pub mark: Option<u8>,
}

/// How many lines are looked at to settle a dialect and find the header.
pub(super) const SAMPLE_LINES: usize = 400;

/// What a cell holds, as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Number(f64),
    Missing,
    /// Such as `1.234` among decimal commas.
    Ambiguous,
    Infinite,
    Text,
}

impl Dialect {
    pub const CSV: Self =
        Self { separator: Separator::Byte(b','), line_end: b'\n', crlf: false, mark: Some(b'.') };
    pub const TABS: Self = Self { separator: Separator::Byte(b'\t'), ..Self::CSV };
    pub const SPACES: Self = Self { separator: Separator::Spaces, ..Self::CSV };

    /// The dialect in which the start of a file has the most numbers.
    pub fn of(text: &[u8]) -> Self {
        let line_end = if text.contains(&b'\n') || !text.contains(&b'\r') { b'\n' } else { b'\r' };
        let crlf = memchr::memchr(b'\n', text).is_some_and(|at| text[..at].ends_with(b"\r"));
        let with = |separator| Self { separator, line_end, crlf, mark: None };
        let numbers = |dialect: Self| {
            let (mut count, mut is_split) = (0, false);
            dialect.sample(text, |records| {
                let here = records
                    .all_cells()
                    .filter(|cell| matches!(dialect.cell(cell), Cell::Number(_)))
                    .count();
                count += here;
                is_split |= here > 0 && records.cells.len() > 1;
            });
            if is_split { count } else { 0 }
        };
        let explicit = b"|\t;,"
            .map(|byte| with(Separator::Byte(byte)))
            .map(|dialect| (numbers(dialect), dialect));
        // Spaces also split notes and dates, so they must find clearly more numbers to win.
        let (spaces, best) =
            (with(Separator::Spaces), explicit.into_iter().max_by_key(|(count, _)| *count));
        let dialect = match best {
            Some((count, dialect)) if count > 0 && 3 * count >= 2 * numbers(spaces) => dialect,
            _ if numbers(spaces) > 0 => spaces,
            // A single column, whose title or dates may hold spaces.
            _ => with(Separator::Byte(b',')),
        };
        Self { mark: dialect.decimal_mark(text), ..dialect }
    }

    fn sample(self, text: &[u8], mut visit: impl FnMut(&Records)) {
        let (mut records, mut start, mut seen) = (Records::new(text, self), 0, 0);
        while let Some(record) = records.read(start).filter(|_| seen < SAMPLE_LINES) {
            start = record.next;
            if record.kind == RecordKind::Cells {
                visit(&records);
                seen += 1;
            }
        }
    }

    /// The mark that more numbers show beyond doubt. `1,234` alone shows neither.
    fn decimal_mark(self, text: &[u8]) -> Option<u8> {
        let (mut points, mut commas) = (0, 0);
        self.sample(text, |records| {
            for cell in records
                .all_cells()
                .filter(|cell| matches!(self.cell(cell), Cell::Number(_)))
                .map(content)
            {
                let last = cell
                    .iter()
                    .rfind(|byte| matches!(byte, b'.' | b','))
                    .filter(|&&mark| !is_grouped(&cell, mark));
                points += usize::from(last == Some(&b'.'));
                commas += usize::from(last == Some(&b','));
            }
        });
        (points + commas > 0).then_some(if commas > points { b',' } else { b'.' })
    }

    pub fn separator_byte(self) -> u8 {
        match self.separator {
            Separator::Byte(byte) => byte,
            Separator::Spaces => b' ',
        }
    }

    pub fn newline(self) -> &'static [u8] {
        match (self.crlf, self.line_end) {
            (true, _) => b"\r\n",
            (_, b'\r') => b"\r",
            _ => b"\n",
        }
    }

    #[inline(always)]
    pub fn cell(self, cell: &[u8]) -> Cell {
        if self.mark != Some(b',')
            && let Ok(number) = fast_float2::parse::<f64, _>(cell)
            && number.is_finite()
        {
            return Cell::Number(number);
        }
        self.unusual_cell(cell)
    }

    #[inline(never)]
    fn unusual_cell(self, cell: &[u8]) -> Cell {
        let cell = content(cell);
        let missing: [&[u8]; 9] =
            [b"", b"nan", b"-nan", b"na", b"n/a", b"#n/a", b"null", b"none", b"-"];
        if missing.iter().any(|word| word.eq_ignore_ascii_case(&cell)) {
            return Cell::Missing;
        }
        match self.plain_number(&cell).map(fast_float2::parse::<f64, _>) {
            Some(Ok(number)) if number.is_finite() => Cell::Number(number),
            Some(Ok(number)) => {
                if number.is_nan() {
                    Cell::Missing
                } else {
                    Cell::Infinite
                }
            }
            Some(Err(_)) => Cell::Text,
            None => Cell::Ambiguous,
        }
    }

    /// A number with a decimal point, a plain minus and no digit groups. `None` if its one mark
    /// could be either a decimal mark or a thousands separator.
    pub fn plain_number(self, cell: &[u8]) -> Option<Vec<u8>> {
        let mut text = cell.to_vec();
        if !cell.is_ascii() {
            text = String::from_utf8_lossy(cell)
                .replace('−', "-")
                .replace(['\u{a0}', '\u{202f}', '’'], " ")
                .trim()
                .into();
        }
        let count = |mark: u8| text.iter().filter(|&&byte| byte == mark).count();
        let last = text.iter().copied().rfind(|byte| matches!(byte, b'.' | b','));
        let decimal = match last {
            Some(last) if count(last) > 1 => None,
            Some(last) if is_grouped(&text, last) && self.mark.is_some_and(|mark| mark != last) => {
                return None;
            }
            last => last,
        };
        let point = text.iter().position(|&byte| Some(byte) == decimal).unwrap_or(text.len());
        if let Some(&separator) = text[..point].iter().find(|byte| b"., '".contains(byte))
            && is_grouped(&text[..point], separator)
        {
            let fraction = text.split_off(point);
            text.retain(|&byte| byte != separator);
            text.extend(fraction);
        }
        // `1,` is a number and a separator, and must not pass for one with a decimal comma.
        if decimal == Some(b',') && !text.ends_with(b",") {
            text.iter_mut().filter(|byte| **byte == b',').for_each(|byte| *byte = b'.');
        }
        Some(text)
    }
}

/// Whether `text` is a whole number with `separator` between its thousands.
fn is_grouped(text: &[u8], separator: u8) -> bool {
    let mut groups = text.strip_prefix(b"-").unwrap_or(text).split(|&byte| byte == separator);
    let is_digits = |group: &[u8]| group.iter().all(u8::is_ascii_digit);
    let leads = groups.next().is_some_and(|first| {
        (1..=3).contains(&first.len()) && first[0] != b'0' && is_digits(first)
    });
    leads && text.contains(&separator) && groups.all(|group| group.len() == 3 && is_digits(group))
}
