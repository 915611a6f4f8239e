//! The words that name a convention.

use std::fmt;
use std::str::FromStr;

use super::{
    Facing, FormError, Handedness, LengthUnit, MatrixLayout, Program, QuaternionOrder, Space,
};
use crate::{AngleUnit, Axis, EulerOrder, SignedAxis, UnknownWord};

/// Words joined by colons, in any order and letter case, that say what numbers mean: a program,
/// an encoding, a unit, and any facts about the space.
///
/// A form may leave things open that a file's columns or the other side of a conversion supply.
/// The default form says nothing.
///
/// ```
/// use slerpy::Form;
///
/// let form: Form = "DEG:ros:euler".parse()?;
/// assert_eq!(form.to_string(), "ros:euler:deg");
/// assert_eq!(form.resolve()?.encoding.names(), ["roll", "pitch", "yaw"]);
/// # Ok::<(), slerpy::FormError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Form {
    pub(super) program: Option<&'static Program>,
    pub(super) spelling: Option<Spelling>,
    pub(super) unit: Option<AngleUnit>,
    /// Facts stated outright, which override the program's.
    pub(super) stated: Space,
}

/// The word for an encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    Order(EulerOrder),
    Quaternion(QuaternionOrder),
    Matrix(MatrixLayout),
    Rotvec,
    AxisAngle,
    Ypr,
    OwnEuler,
    OwnOrder([Axis; 3]),
    OwnQuaternion,
    OwnMatrix,
}

impl Spelling {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        let simple = [
            Self::Quaternion(QuaternionOrder::Xyzw),
            Self::Quaternion(QuaternionOrder::Wxyz),
            Self::Matrix(MatrixLayout::Rows),
            Self::Matrix(MatrixLayout::Cols),
            Self::Rotvec,
            Self::AxisAngle,
            Self::OwnEuler,
            Self::Ypr,
            Self::OwnQuaternion,
            Self::OwnMatrix,
        ];
        let own_orders =
            EulerOrder::ALL.into_iter().take(12).map(|order| Self::OwnOrder(order.axes()));
        simple.into_iter().chain(EulerOrder::ALL.map(Self::Order)).chain(own_orders)
    }

    fn named(word: &str) -> Option<Self> {
        let word = match word {
            "quaternion" => "quat",
            "rotation-vector" => "rotvec",
            "yaw-pitch-roll" => "ypr",
            "matrix-columns" => "matrix-cols",
            _ => word,
        };
        // Bare letters such as `xyz` mean whatever the program means by them.
        Self::all().find(|spelling| {
            let name = spelling.to_string();
            name == word || name.strip_prefix("euler-") == Some(word)
        })
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Order(order) => return order.fmt(formatter),
            Self::OwnOrder([first, second, third]) => {
                return write!(formatter, "euler-{first}{second}{third}");
            }
            Self::Quaternion(QuaternionOrder::Xyzw) => "xyzw",
            Self::Quaternion(QuaternionOrder::Wxyz) => "wxyz",
            Self::Matrix(MatrixLayout::Rows) => "matrix-rows",
            Self::Matrix(MatrixLayout::Cols) => "matrix-cols",
            Self::Rotvec => "rotvec",
            Self::AxisAngle => "axis-angle",
            Self::Ypr => "ypr",
            Self::OwnEuler => "euler",
            Self::OwnQuaternion => "quat",
            Self::OwnMatrix => "matrix",
        })
    }
}

impl Form {
    /// Yaw, pitch and roll in degrees.
    pub const YPR: Self =
        Self { program: None, spelling: Some(Spelling::Ypr), unit: None, stated: Space::UNKNOWN };

    /// The same, or if it names neither a program nor an encoding, [`YPR`](Self::YPR) in its space.
    #[must_use]
    pub fn or_ypr(self) -> Self {
        if self.program.is_some() { self } else { self.or(Self::YPR) }
    }

    /// The program, if one is named.
    #[must_use]
    pub fn program(&self) -> Option<&'static Program> {
        self.program
    }

    /// The unit of angle, if a word names it.
    #[must_use]
    pub fn unit(&self) -> Option<AngleUnit> {
        self.unit
    }

    /// What it says of the space, by its program and outright.
    #[must_use]
    pub fn space(&self) -> Space {
        self.stated.or(&self.program_space())
    }

    /// The unit of length, if a word names it.
    #[must_use]
    pub fn length(&self) -> Option<LengthUnit> {
        self.stated.length
    }

    /// The same without its encoding and unit of angle.
    #[must_use]
    pub fn space_only(self) -> Self {
        Self { spelling: None, unit: None, ..self }
    }

    /// Whether a word names the encoding.
    #[must_use]
    pub fn names_encoding(&self) -> bool {
        self.spelling.is_some()
    }

    /// Whether it says what the axes mean, by a program or outright.
    #[must_use]
    pub fn names_space(&self) -> bool {
        self.program.is_some_and(|program| program.space.is_some())
            || self.stated.axes() != Space::UNKNOWN
    }

    /// Checks that its poses place an object in the world, as most work on them assumes.
    ///
    /// # Errors
    /// If its program's poses take the world to the camera.
    pub fn require_own_poses(&self) -> Result<(), FormError> {
        let reversed = self.program.filter(|program| program.world_to_camera);
        reversed.map_or(Ok(()), |program| Err(FormError::WorldToCamera(program)))
    }

    /// The same, with Euler angles in `order` as its encoding.
    #[must_use]
    pub fn with_order(self, order: EulerOrder) -> Self {
        Self { spelling: Some(Spelling::Order(order)), ..self }
    }

    /// The same, with this unit of angle.
    #[must_use]
    pub fn with_unit(self, unit: AngleUnit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// The same, with this unit of length.
    #[must_use]
    pub fn with_length(self, length: LengthUnit) -> Self {
        Self { stated: Space { length: Some(length), ..self.stated }, ..self }
    }

    /// What this says, and what `base` says where this is silent.
    #[must_use]
    pub fn or(self, base: Self) -> Self {
        let base_space = if self.program.is_some() {
            Space { length: base.stated.length, ..Space::UNKNOWN }
        } else {
            base.stated
        };
        Self {
            program: self.program.or(base.program),
            spelling: self.spelling.or(base.spelling),
            unit: self.unit.or(base.unit),
            stated: self.stated.or(&base_space),
        }
    }

    fn add_word(&mut self, word: &str) -> Result<(), FormError> {
        let bad = |expected| FormError::BadWord { word: word.to_owned(), expected };
        let axis =
            |text| SignedAxis::parse(text).ok_or_else(|| bad("give an axis, such as `+z` or `-y`"));
        let stated = &mut self.stated;
        match word.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("up", value)) => set(&mut stated.up, axis(value)?),
            Some(("forward", value)) => set(&mut stated.forward, axis(value)?),
            Some(("north", value)) => set(&mut stated.north, axis(value)?),
            Some(("camera", value)) => {
                let facing = value.split_at_checked(
                    value.find(char::is_alphabetic).map_or(0, |letter| letter + 1),
                );
                let facing = facing.and_then(|(forward, up)| {
                    Facing::new(SignedAxis::parse(forward)?, SignedAxis::parse(up)?)
                });
                stated.camera =
                    Some(facing.ok_or_else(|| {
                        bad("give its forward and then its up, as in `camera=-z+y`")
                    })?);
                Ok(())
            }
            Some(("length", value)) => {
                let length = LengthUnit::named(value)
                    .or_else(|| LengthUnit::from_metres(value.parse().ok()?));
                set(
                    &mut stated.length,
                    length.ok_or_else(|| bad("give the unit in metres, as in `length=0.01`"))?,
                )
            }
            _ => self.add_plain_word(word),
        }
    }

    fn add_plain_word(&mut self, word: &str) -> Result<(), FormError> {
        match word {
            "deg" | "degree" | "degrees" => set(&mut self.unit, AngleUnit::Degrees),
            "rad" | "radian" | "radians" => set(&mut self.unit, AngleUnit::Radians),
            "fixed4096" => set(&mut self.unit, AngleUnit::Fixed4096),
            "right-handed" | "rh" => set(&mut self.stated.handedness, Handedness::Right),
            "left-handed" | "lh" => set(&mut self.stated.handedness, Handedness::Left),
            "y-up" => set(&mut self.stated.up, SignedAxis::Y),
            "z-up" => set(&mut self.stated.up, SignedAxis::Z),
            _ => match (Program::named(word), Spelling::named(word), LengthUnit::named(word)) {
                (Some(program), ..) => set(&mut self.program, program),
                (_, Some(spelling), _) => set(&mut self.spelling, spelling),
                (.., Some(length)) => set(&mut self.stated.length, length),
                _ => Err(UnknownWord::new("program, encoding or unit", word, vocabulary()).into()),
            },
        }
    }
}

fn vocabulary() -> impl Iterator<Item = String> {
    let others = [
        "deg",
        "rad",
        "right-handed",
        "left-handed",
        "up=+z",
        "forward=+x",
        "north=+y",
        "camera=-z+y",
    ];
    let programs = Program::ALL.iter().map(Program::to_string);
    programs
        .chain(Spelling::all().map(|spelling| spelling.to_string()))
        .chain(others.map(str::to_owned))
}

fn set<T: PartialEq + fmt::Display>(slot: &mut Option<T>, value: T) -> Result<(), FormError> {
    match slot {
        Some(first) if *first != value => {
            Err(FormError::Conflict { first: first.to_string(), second: value.to_string() })
        }
        _ => {
            *slot = Some(value);
            Ok(())
        }
    }
}

impl FromStr for Form {
    type Err = FormError;

    fn from_str(text: &str) -> Result<Self, FormError> {
        let mut form = Self::default();
        for word in text
            .to_lowercase()
            .replace('_', "-")
            .split(':')
            .map(str::trim)
            .filter(|word| !word.is_empty())
        {
            form.add_word(word)?;
        }
        let Space { up, forward, north, .. } = form.space();
        if [forward, north]
            .into_iter()
            .flatten()
            .any(|level| up.is_some_and(|up| up.axis == level.axis))
        {
            let expected =
                "up must lie along another axis than forward and north; state them together";
            return Err(FormError::BadWord { word: text.to_owned(), expected });
        }
        Ok(form)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = (self.program.map(Program::to_string).into_iter())
            .chain(self.stated.axis_words())
            .chain(self.spelling.map(|spelling| spelling.to_string()))
            .chain(self.unit.map(|unit| unit.word().to_owned()))
            .chain(self.stated.length.map(|length| length.to_string()))
            .collect();
        formatter.pad(&words.join(":"))
    }
}
