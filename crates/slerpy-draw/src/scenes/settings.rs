//! A scene's state as named pieces of text, shared by flags, links and the window's fields.

use slerpy::{Convention, Conversion, Form, Space, UnknownWord, parse_numbers};
use thiserror::Error;

use super::value::Value;
use crate::{Viewpoint, numbers};

/// Why some text cannot be a setting's value.
pub type Problem = Box<dyn std::error::Error + Send + Sync>;

/// Why a scene cannot be set up.
#[derive(Debug, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SettingError {
    #[error(transparent)]
    Scene(#[from] UnknownWord),
    #[error("`{scene}` has no setting `{key}`; it has {}", keys.join(", "))]
    Unknown { scene: &'static str, key: String, keys: &'static [&'static str] },
    #[error("`{0}` is given twice")]
    Repeated(&'static str),
    #[error("`{key}`: {problem}")]
    Value { key: &'static str, problem: Problem },
    #[error("it is longer than {0} bytes")]
    TooLong(usize),
}

/// A scene whose whole state can be read and written as text.
pub trait Adjustable {
    /// Its settings, in the order in which they must be applied.
    fn keys(&self) -> &'static [&'static str];

    /// A setting's value. `None` if the others imply it.
    fn get(&self, key: &str) -> Option<String>;

    /// Changes a setting.
    ///
    /// # Errors
    /// If the text is unusable, in which case nothing changes.
    fn set(&mut self, key: &str, text: &str) -> Result<(), Problem>;
}

/// Exactly `N` numbers, each within `limit` of zero.
///
/// # Errors
/// If the text is anything else.
pub fn numbers_within<const N: usize>(text: &str, limit: f64) -> Result<[f64; N], Problem> {
    let found = parse_numbers(text)?;
    let numbers: [f64; N] = found.as_slice().try_into().map_err(|_| {
        format!("expected {N} number{} but found {}", if N == 1 { "" } else { "s" }, found.len())
    })?;
    if numbers.iter().any(|number| number.abs() > limit) {
        return Err(format!("keep each number between -{limit} and {limit}").into());
    }
    Ok(numbers)
}

pub(super) fn number_between(text: &str, least: f64, most: f64) -> Result<f64, Problem> {
    let [number] = numbers_within(text, f64::MAX)?;
    if (least..=most).contains(&number) {
        Ok(number)
    } else {
        Err(format!("give a number from {least} to {most}").into())
    }
}

/// `None` if it is the usual one.
pub(super) fn viewpoint_text(viewpoint: Viewpoint, usual: Viewpoint) -> Option<String> {
    (viewpoint != usual).then(|| list(&[viewpoint.azimuth, viewpoint.elevation]))
}

/// Which of `names` is meant.
pub(super) fn position(
    kind: &'static str,
    text: &str,
    names: impl Iterator<Item = &'static str> + Clone,
) -> Result<usize, UnknownWord> {
    let found = UnknownWord::find(kind, text, names.clone())?;
    Ok(names.take_while(|&name| name != found).count())
}

pub(super) fn list(values: &[f64]) -> String {
    numbers::exact_list(values, ", ")
}

pub(super) fn unknown(key: &str) -> Problem {
    format!("there is no setting `{key}`").into()
}

/// A form as typed, with what it resolves to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spelling {
    pub form: Form,
    pub convention: Convention,
}

impl Spelling {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let form: Form = text.parse()?;
        let form = form.or_ypr();
        Ok(Self { form, convention: form.resolve()? })
    }

    /// The same attitude in another form, if the axes of the two can be matched.
    pub fn restate(&self, value: &Value, other: &Self) -> Result<Value, Problem> {
        let encoding = &other.convention.encoding;
        if self.convention == other.convention {
            return Ok(value.clone());
        }
        let target = in_stated_space(other.convention).form().into();
        let conversion = Conversion::new(in_stated_space(self.convention), &target)?;
        let restated = if conversion.to.encoding == *encoding {
            conversion.value(&value.numbers)?
        } else {
            encoding.encode(conversion.rotation(value.rotation))
        };
        Value::new(
            restated.into_iter().map(|number| numbers::rounded(number, 12)).collect(),
            encoding,
        )
    }
}

/// A scene draws numbers that name no space in the default one, and says so.
pub(super) fn in_stated_space(convention: Convention) -> Convention {
    let default = Space { camera: None, ..Space::DEFAULT };
    if convention.names_space() { convention } else { Convention { space: default, ..convention } }
}
