//! JSON values that know their place in the file, for errors.

use std::fmt::Display;

use serde_json::Value;

use crate::{Error, Place, Result};

/// A value, or its absence, and its JSON pointer.
#[derive(Clone)]
pub(super) struct At<'a> {
    pub value: &'a Value,
    pub pointer: String,
}

impl<'a> At<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, pointer: String::new() }
    }

    pub fn get(&self, key: &str) -> Self {
        Self { value: &self.value[key], pointer: [&self.pointer, "/", key].concat() }
    }

    pub fn item(&self, index: usize) -> Self {
        Self { value: &self.value[index], pointer: format!("{}/{index}", self.pointer) }
    }

    /// Itself, if it is there.
    pub fn present(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    pub fn error(&self, cause: impl Display) -> Error {
        self.locate(Error::new(cause))
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(Place::Pointer(self.pointer.clone()))
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.value {
            Value::Null => self.error(format!("this is missing, and must be {what}")),
            Value::Array(_) | Value::Object(_) => self.error(format!("this must be {what}")),
            other => self.error(format!("this must be {what}, and is {:.60}", other.to_string())),
        }
    }

    /// The items of an array, of which there are none if it is absent.
    pub fn items(&self) -> Result<Vec<Self>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) => Ok((0..items.len()).map(|index| self.item(index)).collect()),
            _ => Err(self.expected("an array")),
        }
    }

    /// As [`items`](Self::items), all of which must be objects.
    pub fn objects(&self) -> Result<Vec<Self>> {
        let items = self.items()?;
        match items.iter().find(|item| !item.value.is_object()) {
            Some(item) => Err(item.expected("an object")),
            None => Ok(items),
        }
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("a string"))
    }

    /// A count or an offset. Each fits 32 bits, so sums and products of a few fit 64.
    pub fn whole(&self) -> Result<u64> {
        whole(self.value).ok_or_else(|| self.expected("a whole number from 0 to 4294967295"))
    }

    pub fn whole_or_zero(&self) -> Result<u64> {
        if self.value.is_null() { Ok(0) } else { self.whole() }
    }

    /// An index into `array`.
    pub fn index_into(&self, array: &Self) -> Result<usize> {
        let (index, length) = (self.whole()? as usize, items(array.value).len());
        if index < length {
            Ok(index)
        } else {
            Err(self
                .error(format!("this refers to {}/{index}, which does not exist", array.pointer)))
        }
    }

    /// `N` numbers that fit the f32 in which players hold them, or `default` if it is absent.
    pub fn numbers_or<const N: usize>(&self, default: [f64; N]) -> Result<[f64; N]> {
        if self.value.is_null() {
            return Ok(default);
        }
        let number = |item: &Value| item.as_f64().filter(|&number| (number as f32).is_finite());
        let numbers: Option<Vec<f64>> = items(self.value).iter().map(number).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.expected(&format!("{N} finite numbers")))
    }
}

/// The specification lets an integer be written as `1.0`.
pub(super) fn whole(value: &Value) -> Option<u64> {
    value
        .as_f64()
        .filter(|number| number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(number))
        .map(|number| number as u64)
}

pub(super) fn index(value: &Value) -> Option<usize> {
    whole(value).map(|index| index as usize)
}

/// The items of an array, or none of anything else.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Appends to an array, which is made if need be, and returns the item's index.
pub(super) fn push(array: &mut Value, item: Value) -> usize {
    match array {
        Value::Array(items) => items.push(item),
        _ => *array = Value::Array(vec![item]),
    }
    items(array).len() - 1
}

/// Sets a count or an offset, unless it has that value already or by default.
pub(super) fn set_whole(object: &mut Value, key: &str, number: u64) {
    let own = if object[key].is_null() { Some(0) } else { whole(&object[key]) };
    if own != Some(number) {
        object[key] = number.into();
    }
}

pub(super) fn remove(object: &mut Value, key: &str) {
    if let Value::Object(members) = object {
        members.shift_remove(key);
    }
}
