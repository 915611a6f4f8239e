//! Looking up words that people type.

use std::fmt;

/// A word that is not one of those allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord {
    /// What it should have been, such as "method".
    pub kind: &'static str,
    /// What was typed.
    pub word: String,
    /// The allowed word that it most resembles, if any does.
    pub suggestion: Option<String>,
    choices: Vec<String>,
}

impl UnknownWord {
    /// Compares `word` with the allowed `choices` to find what may have been meant.
    #[must_use]
    pub fn new<S: ToString>(
        kind: &'static str,
        word: &str,
        choices: impl IntoIterator<Item = S>,
    ) -> Self {
        let choices: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
        let word: String = word.chars().take(80).collect();
        let lower = word.to_lowercase();
        let likeness = |choice: &&String| strsim::jaro_winkler(&lower, &choice.to_lowercase());
        let closest = choices.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let suggestion = closest.filter(|choice| likeness(choice) > 0.8).cloned();
        Self { kind, word, suggestion, choices }
    }

    /// The choice whose name is `word`, in any letter case and with `_` for `-`.
    ///
    /// # Errors
    /// If there is none.
    pub fn find<T: fmt::Display>(
        kind: &'static str,
        word: &str,
        choices: impl IntoIterator<Item = T, IntoIter: Clone>,
    ) -> Result<T, Self> {
        let (choices, wanted) = (choices.into_iter(), word.trim().replace('_', "-"));
        let found = choices.clone().find(|choice| choice.to_string().eq_ignore_ascii_case(&wanted));
        found.ok_or_else(|| Self::new(kind, word, choices))
    }
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "unknown {} `{}`", self.kind, self.word)?;
        match &self.suggestion {
            Some(suggestion) => write!(formatter, "; did you mean `{suggestion}`?"),
            None if self.choices.len() <= 30
                && self.choices.iter().any(|choice| !choice.is_empty()) =>
            {
                write!(formatter, "; choose from {}", self.choices.join(", "))
            }
            None => Ok(()),
        }
    }
}

impl std::error::Error for UnknownWord {}
