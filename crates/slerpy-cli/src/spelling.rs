//! Numbers and flags, as they are shown to people and shells.

use slerpy::Target;

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "+-_.,:/=".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}

/// The flags that have a value or are set, each after a space, as a shell needs them.
pub fn spelled_flags<'a>(
    valued: impl IntoIterator<Item = (&'a str, Option<String>)>,
    switches: impl IntoIterator<Item = (&'a str, bool)>,
) -> String {
    let valued =
        valued.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", quoted(&value?))));
    valued
        .chain(
            switches.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| format!(" {flag}")),
        )
        .collect()
}

/// The flags of `convert` for what a target asks beyond its form.
pub fn target_flags(Target { route, invert, camera, .. }: &Target) -> String {
    spelled_flags(
        [("--route", route.map(|route| route.to_string()))],
        [("--invert", *invert), ("--camera", *camera)],
    )
}

/// A number to six decimals, without needless zeros.
pub fn rounded(number: f64) -> String {
    let text = format!("{:.6}", if number.abs() < 5e-7 { 0.0 } else { number });
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn rounded_list(numbers: &[f64]) -> String {
    numbers.iter().map(|&number| rounded(number)).collect::<Vec<_>>().join(", ")
}
