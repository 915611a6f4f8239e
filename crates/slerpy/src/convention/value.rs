//! Numbers as people type and paste them.

use thiserror::Error;

use super::{Convention, Encoding};
use crate::{EulerOrder, Facing, Method, Path, RotationError};

/// Why typed text is not a rotation.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ValueError {
    #[error("`{0}` is not a finite number; give plain numbers, with commas or spaces between them")]
    NotANumber(String),
    #[error(
        "the comma in `{0}` could be a decimal mark or a separator; write decimals with a point"
    )]
    DecimalComma(String),
    #[error("expected {} numbers ({}) but found {found}", names.len(), names.join(", "))]
    Count { found: usize, names: Vec<&'static str> },
    #[error("the labels {} do not name the form's numbers, which are {}", labels.join(", "), names.join(", "))]
    Labels { labels: Vec<String>, names: Vec<&'static str> },
    #[error(transparent)]
    Rotation(#[from] RotationError),
}

/// Reads numbers separated by commas, semicolons or spaces, with any brackets around them.
///
/// A constructor's name and the `f` of a float literal are passed over, so code can be pasted.
///
/// ```
/// assert_eq!(slerpy::parse_numbers("Vector3(-10f, 2.5e1, .5)")?, [-10.0, 25.0, 0.5]);
/// # Ok::<(), slerpy::ValueError>(())
/// ```
///
/// # Errors
/// If anything else is there, or a comma could be a decimal mark.
pub fn parse_numbers(text: &str) -> Result<Vec<f64>, ValueError> {
    let text = text.trim().replace('−', "-").replace("np.float64", "").replace("np.float32", "");
    let is_name = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains([',', '=']);
    let text =
        text.split_once('(').filter(|(name, _)| is_name(name)).map_or(&*text, |(_, rest)| rest);

    let is_break = |letter: char| letter.is_whitespace() || "()[]{}<>;".contains(letter);
    let groups: Vec<&str> = text.split(is_break).filter(|group| !group.is_empty()).collect();
    // Spaces or semicolons do the separating, yet a group such as `1,5` has a comma inside.
    let commas_separate =
        groups.iter().any(|group| group.ends_with(',') || group.matches(',').count() > 1);
    if let Some(group) = groups.iter().find(|group| {
        groups.len() > 1 && !commas_separate && group.trim_start_matches(',').contains(',')
    }) {
        return Err(ValueError::DecimalComma((*group).to_owned()));
    }
    let words = groups.iter().flat_map(|group| group.split(',')).filter(|word| !word.is_empty());
    words
        .map(|word| {
            let number = word.strip_suffix(['f', 'F']).unwrap_or(word).parse().ok();
            number
                .filter(|number: &f64| number.is_finite())
                .ok_or_else(|| ValueError::NotANumber(word.to_owned()))
        })
        .collect()
}

impl Encoding {
    /// As [`parse_numbers`], but numbers that have labels, as debuggers and editors print them, are
    /// put in this encoding's order. The start of a name will do.
    ///
    /// ```
    /// let unreal = "unreal".parse::<slerpy::Form>()?.resolve()?.encoding;
    /// assert_eq!(unreal.parse("(Roll=30,Pitch=10,Yaw=20)")?, [10.0, 20.0, 30.0]);
    /// assert_eq!(slerpy::Encoding::WXYZ.parse("{x: 0, y: 0.6, z: 0, w: 0.8}")?, [0.8, 0.0, 0.6, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`parse_numbers`], or unless the labels name each of its numbers once.
    pub fn parse(&self, text: &str) -> Result<Vec<f64>, ValueError> {
        let text = text.replace("::", "_").replace(['"', '\''], " ");
        let Some((leading, last)) = text.rsplit_once(['=', ':']) else {
            return parse_numbers(&text);
        };
        // Each piece ends with a label, and all but the first start with the last label's number.
        let (mut values, labels): (Vec<&str>, Vec<String>) = leading
            .split(['=', ':'])
            .map(|piece| {
                let piece = piece.trim_end();
                let value = piece
                    .trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
                (value, piece[value.len()..].trim_matches('_').to_lowercase())
            })
            .unzip();
        values.push(last);
        let names = self.names();
        let mismatch = || ValueError::Labels {
            labels: labels.iter().take(12).cloned().collect(),
            names: names.to_vec(),
        };
        if labels.len() != names.len()
            || parse_numbers(values[0]).is_ok_and(|stray| !stray.is_empty())
        {
            return Err(mismatch());
        }
        let mut numbers = vec![f64::NAN; names.len()];
        for (label, value) in labels.iter().zip(&values[1..]) {
            let label = if matches!(self, Self::Quaternion(_)) {
                label.trim_start_matches('q')
            } else {
                label
            };
            let mut slots =
                (0..names.len()).filter(|&slot| names[slot].to_lowercase().starts_with(label));
            match (slots.next(), slots.next(), &parse_numbers(value)?[..]) {
                (Some(slot), None, &[number]) if numbers[slot].is_nan() => numbers[slot] = number,
                _ => return Err(mismatch()),
            }
        }
        Ok(numbers)
    }
}

impl Convention {
    /// The order in which its rotations are thought of as angles: its own, or else that of yaw,
    /// pitch and roll in its space, or else in the default space.
    fn natural_order(&self) -> EulerOrder {
        let facing = self.space.object().or(self.space.camera).unwrap_or(Facing::DEFAULT);
        self.encoding.as_euler().map_or(facing.yaw_pitch_roll_order(), |layout| layout.order)
    }

    /// The path between two typed values. Euler angles are mixed as typed, whole turns included.
    ///
    /// # Errors
    /// If a count of numbers is wrong, or they make no rotation.
    pub fn path(&self, method: Method, from: &[f64], to: &[f64]) -> Result<Path, ValueError> {
        let (start, end) = (self.encoding.decode(from)?, self.encoding.decode(to)?);
        match (self.encoding.as_euler(), from.try_into(), to.try_into()) {
            (Some(layout), Ok(from), Ok(to)) => {
                Ok(Path::from_euler(method, layout.read(from), layout.read(to))?)
            }
            _ => Ok(Path::new(method, start, end, self.natural_order())),
        }
    }
}
