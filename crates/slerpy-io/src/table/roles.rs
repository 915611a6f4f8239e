//! What a group of columns is, by general rules on their names.

use slerpy::{AngleUnit, Form, LengthUnit, VectorKind};

use super::names::{Name, Part, QUATERNION_WORDS};

/// What a group of columns is, as far as their names say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Our own header, which names the form.
    Declared {
        form: Form,
        marks: Marks,
    },
    /// Named x, y, z and w.
    Quaternion,
    /// Four numbered components, in an order that the names do not give.
    NumberedQuaternion,
    /// Nine entries numbered by row and column.
    Matrix,
    /// Angles about x, y and z, in an order that the names do not give.
    AxisAngles,
    /// Roll, pitch and yaw.
    Attitude,
    /// Three angles whose names give neither axes nor order.
    ListedAngles,
    Rotvec,
    Position,
    Vector(VectorKind),
    /// Some other numbers along the axes.
    Unknown,
    /// The numbered entries of a covariance.
    Covariance,
}

/// What our own header says after the form.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks {
    /// The angles are authored keys.
    pub keys: bool,
    /// The poses are in the axes of another object.
    pub relative: bool,
}

impl Marks {
    /// The form in an annotation, and the marks after it.
    pub fn split(annotation: &str) -> (&str, Self) {
        let strip =
            |text, mark| str::strip_suffix(text, mark).map_or((text, false), |rest| (rest, true));
        let (rest, relative) = strip(annotation, ":relative");
        let (form, keys) = strip(rest, ":keys");
        (form, Self { keys, relative })
    }

    pub fn spelled(self) -> String {
        let mark = |is_set, mark| if is_set { mark } else { "" };
        [mark(self.keys, ":keys"), mark(self.relative, ":relative")].concat()
    }
}

const RATE: &[&str] =
    &["gyr", "gyro", "gyroscope", "omega", "angular", "ang", "rate", "speed", "angvel"];
const ACCELERATION: &[&str] = &["acc", "accel", "acceleration", "accelerometer", "gravity"];
const VELOCITY: &[&str] = &["vel", "velocity", "linear"];
const POSITION: &[&str] =
    &["pos", "position", "trans", "translation", "translate", "loc", "location"];
const FIELD: &[&str] = &["mag", "magnetometer", "magnetic"];
const ANGLES: &[&str] =
    &["euler", "rot", "rotation", "rotate", "angle", "angles", "orientation", "ori", "attitude"];
const ROTVEC: &[&str] = &["rotvec", "rvec", "rodrigues"];
const MATRIX: &[&str] = &["m", "r", "mat", "matrix", "dcm", "element", "rot", "rotation"];
const STATISTIC: &[&str] = &[
    "std",
    "stddev",
    "sigma",
    "cov",
    "covariance",
    "var",
    "variance",
    "err",
    "error",
    "accuracy",
    "delta",
    "inc",
];
const VECTOR_WORDS: [&[&str]; 5] = [RATE, ACCELERATION, VELOCITY, POSITION, FIELD];
pub(super) const COVARIANCE: &[&str] = &["cov", "covariance"];
const WORLD: &[&str] = &["world", "global", "earth", "ned", "enu", "free", "odometry"];
const BODY: &[&str] = &["body", "sensor", "twist", "device"];

impl Role {
    pub fn is_rotation(self) -> bool {
        !matches!(self, Self::Position | Self::Vector(_) | Self::Unknown | Self::Covariance)
    }
}

pub(super) fn angle_unit(annotation: &str) -> Option<AngleUnit> {
    match annotation {
        // The last is a degree sign that was saved in a legacy code page.
        "deg" | "degree" | "degrees" | "°" | "º" | "\u{fffd}" => Some(AngleUnit::Degrees),
        "rad" | "radian" | "radians" => Some(AngleUnit::Radians),
        _ => None,
    }
}

/// Whether a lone column holds an angle that may wrap round, such as a heading.
pub(super) fn is_angle(name: &Name) -> bool {
    let is_named = name.part == Some(Part::Attitude(2))
        || name.has_any(&["course", "bearing", "hdg", "lon", "lng", "longitude"]);
    let is_derived =
        [RATE, VELOCITY, ACCELERATION, STATISTIC].iter().any(|words| name.has_any(words));
    !is_derived
        && (angle_unit(&name.annotation).is_some() || (is_named && name.annotation.is_empty()))
}

/// Whether a column's name says that it holds codes or counts, which have nothing between them.
pub(super) fn is_code(name: &Name) -> bool {
    name.has_any(&[
        "valid", "flag", "flags", "status", "state", "mode", "type", "id", "index", "label",
    ])
}

/// The length at the start of a unit such as `m/s`, and the rest.
pub(super) fn leading_length(annotation: &str) -> Option<(LengthUnit, &str)> {
    let (word, rest) = annotation.split_at(
        annotation.find(|letter: char| !letter.is_alphabetic()).unwrap_or(annotation.len()),
    );
    Some((LengthUnit::named(word)?, rest))
}

pub(super) fn role(parts: &[Part], name: &Name) -> Option<Role> {
    use Part::{Attitude, Greek, Letter, Number};
    let counts_from = |first: usize| {
        parts
            .iter()
            .zip(first..)
            .all(|(part, count)| *part == Number(count, 1 + usize::from(count > 9)))
    };
    let is_counted = counts_from(0) || counts_from(1);
    // `position[0]` is an array's first part, where `position1` may be the first joint's.
    let is_array = counts_from(0) && name.text.contains("[0]");
    let is_grid = |first: usize| {
        parts
            .iter()
            .enumerate()
            .all(|(at, part)| *part == Number(11 * first + at / 3 * 10 + at % 3, 2))
    };
    let is_measure = name.initial.is_some() || !name.has_any(STATISTIC);
    let last_is = |words: &[&str]| {
        is_measure && name.words.last().is_some_and(|last| words.contains(&last.as_str()))
    };
    Some(match parts {
        [Letter(0), Letter(1), Letter(2), Letter(3)] if is_measure => Role::Quaternion,
        [Letter(0), Letter(1), Letter(2), ..] => {
            if is_measure {
                triple(name)
            } else {
                Role::Unknown
            }
        }
        [Attitude(0), Attitude(1), Attitude(2)] if !is_measure => Role::Unknown,
        [Attitude(0), Attitude(1), Attitude(2)] if name.has_any(RATE) || name.has_any(VELOCITY) => {
            Role::Vector(VectorKind::BodyTurn)
        }
        [Attitude(0), Attitude(1), Attitude(2)] => {
            if name.has_any(ACCELERATION) {
                Role::Unknown
            } else {
                Role::Attitude
            }
        }
        [Greek(0), Greek(1), Greek(2)] if is_measure && !name.has_any(RATE) => Role::ListedAngles,
        [_, _, _] if is_counted && last_is(&["euler", "angle", "e"]) => Role::ListedAngles,
        [_, _, _] if is_counted => match triple(name) {
            role @ (Role::Position | Role::Vector(_)) if is_array && is_measure => role,
            _ if is_array || VECTOR_WORDS.iter().any(|words| name.has_any(words)) => Role::Unknown,
            _ => return None,
        },
        [_, _, _, _] if is_counted && last_is(QUATERNION_WORDS) => Role::NumberedQuaternion,
        [_, _, _, _] if is_array && is_measure && name.has_any(&["q", "quat"]) => {
            Role::NumberedQuaternion
        }
        [Letter(0), Letter(1)] if matches!(triple(name), Role::Position | Role::Vector(_)) => {
            Role::Unknown
        }
        [Number(..), _, _, ..] if name.has_any(COVARIANCE) => Role::Covariance,
        _ if parts.len() == 9 && (is_grid(0) || is_grid(1)) && last_is(MATRIX) => Role::Matrix,
        _ => return None,
    })
}

/// What an x, y and z measure: by a letter joined to them, else by a word, else by a lone letter.
fn triple(name: &Name) -> Role {
    let unit = name.annotation.as_str();
    // The frame is named last, as in `device_velocity_x_world` and `odom/twist/linear/x`.
    let frame = name
        .words
        .iter()
        .rev()
        .map(String::as_str)
        .find(|word| WORLD.contains(word) || BODY.contains(word));
    let in_world = |default: bool| frame.map_or(default, |word| WORLD.contains(&word));
    let rate =
        Role::Vector(if in_world(false) { VectorKind::WorldTurn } else { VectorKind::BodyTurn });
    let direction = |world| {
        Role::Vector(if in_world(world) {
            VectorKind::WorldDirection
        } else {
            VectorKind::BodyDirection
        })
    };
    // A length is rescaled with the space, which an acceleration in g must not be.
    let length = |world| match unit {
        _ if !unit.is_empty() && leading_length(unit).is_none() => direction(world),
        _ => Role::Vector(if in_world(world) {
            VectorKind::WorldLength
        } else {
            VectorKind::BodyLength
        }),
    };
    let by_letter = |letter: &str| match letter {
        "t" | "p" => Some(Role::Position),
        "v" => Some(length(true)),
        "a" => Some(length(false)),
        "w" | "g" => Some(rate),
        "m" => Some(direction(false)),
        "r" | "e" if leading_length(unit).is_none() => Some(Role::AxisAngles),
        _ => None,
    };
    let by_word = |word: &str| {
        let roles = [
            (RATE, rate),
            (ACCELERATION, length(false)),
            (
                VELOCITY,
                if name.has_any(RATE) || name.has_any(ANGLES) { rate } else { length(true) },
            ),
            (FIELD, direction(false)),
            (POSITION, Role::Position),
            (ROTVEC, Role::Rotvec),
            (ANGLES, Role::AxisAngles),
            (&["scale"], Role::Vector(VectorKind::Scale)),
        ];
        roles.into_iter().find_map(|(words, role)| words.contains(&word).then_some(role))
    };
    let is_rate_unit = unit == "dps"
        || unit.split_once(['/', ' ']).is_some_and(|(angle, _)| angle_unit(angle).is_some());
    let by_unit = match leading_length(unit) {
        Some((_, "")) => Some(Role::Position),
        _ if name.words.is_empty() && matches!(unit, "" | "-") => Some(Role::Position),
        _ => angle_unit(unit).map(|_| Role::AxisAngles),
    };
    let mut words = name.words.iter().map(String::as_str);
    (is_rate_unit.then_some(rate))
        .or_else(|| name.initial.as_deref().and_then(by_letter))
        .or_else(|| words.clone().rev().find_map(by_word))
        .or_else(|| words.find_map(by_letter))
        .or(by_unit)
        .unwrap_or(Role::Unknown)
}

/// The words that say whose something is, without those that say what it is.
pub(super) fn owner(words: &[String]) -> Vec<String> {
    let kinds = [QUATERNION_WORDS, POSITION, ANGLES, ROTVEC, MATRIX, &["t", "p", "e"]];
    words
        .iter()
        .filter(|word| !kinds.iter().any(|kind| kind.contains(&word.as_str())))
        .cloned()
        .collect()
}
