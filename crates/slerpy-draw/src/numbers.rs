//! Numbers as text.

/// With this many decimals and a true minus sign, which `parse_numbers` reads back.
#[must_use]
pub fn fixed(number: f64, decimals: usize) -> String {
    let size = number.abs();
    let digits = if size < 1e12 { format!("{size:.decimals$}") } else { format!("{size:.3e}") };
    let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    if number < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

/// With at most this many decimals.
#[must_use]
pub fn short(number: f64, decimals: usize) -> String {
    let text = fixed(number, decimals);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// Each with at most this many decimals, between commas.
pub(crate) fn short_list(numbers: &[f64], decimals: usize) -> String {
    numbers.iter().map(|&number| short(number, decimals)).collect::<Vec<_>>().join(", ")
}

/// At full precision and in ASCII, for fields, links and the clipboard.
#[must_use]
pub fn exact_list(numbers: &[f64], separator: &str) -> String {
    // `Debug` switches to an exponent where `Display` would print hundreds of zeros.
    let exact = |number: &f64| format!("{:?}", number + 0.0).trim_end_matches(".0").to_owned();
    numbers.iter().map(exact).collect::<Vec<_>>().join(separator)
}

/// Radians, as degrees with their sign.
pub(crate) fn degrees(radians: f64, decimals: usize) -> String {
    fixed(radians.to_degrees(), decimals) + "°"
}

/// The nearest number with this many decimals, so that dragging leaves numbers fit to read.
#[must_use]
pub fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    Some((number * scale).round() / scale).filter(|near| near.is_finite()).unwrap_or(number)
}
