//! From the words of a form to a complete convention.

use std::fmt;

use super::form::Spelling;
use super::{
    Encoding, EulerLayout, Facing, Form, FormError, MatrixLayout, OrderNames, Program, Space,
};
use crate::{AngleUnit, Axis, EulerOrder};

/// An encoding, and what is known of the space in which its numbers are given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convention {
    /// How the numbers spell a rotation.
    pub encoding: Encoding,
    /// What the axes mean.
    pub space: Space,
    /// The program that the space or the encoding comes from.
    pub program: Option<&'static Program>,
}

impl Convention {
    /// An encoding in axes of which nothing is known.
    #[must_use]
    pub const fn new(encoding: Encoding) -> Self {
        Self { encoding, space: Space::UNKNOWN, program: None }
    }

    /// The same space, with another encoding.
    #[must_use]
    pub const fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Whether anything says what the axes mean.
    #[must_use]
    pub fn names_space(&self) -> bool {
        self.space_form().names_space()
    }

    /// The words for the space alone. They are empty if nothing is known of it.
    pub(crate) fn space_name(&self) -> String {
        self.space_form().to_string()
    }

    /// The form of the space alone.
    #[must_use]
    pub fn space_form(&self) -> Form {
        let mut form = Form { program: self.program, ..Form::default() };
        let (Space { handedness, up, forward, north, camera, length }, own) =
            (self.space, form.program_space());
        form.stated = Space {
            handedness: handedness.filter(|_| handedness != own.handedness),
            up: up.filter(|_| up != own.up),
            forward: forward.filter(|_| forward != own.forward),
            north: north.filter(|_| north != own.north),
            camera: camera.filter(|_| camera != own.camera),
            length: length.filter(|_| length != own.length),
        };
        form
    }

    /// A form that leaves nothing open, and resolves to this.
    #[must_use]
    pub fn form(&self) -> Form {
        let base = Form { unit: self.encoding.unit(), ..self.space_form() };
        let mut forms = Spelling::all().map(|spelling| Form { spelling: Some(spelling), ..base });
        forms
            .find(|form| form.resolve().is_ok_and(|resolved| resolved.encoding == self.encoding))
            .unwrap_or(base)
    }

    /// The encoding that `spelling` stands for, in the words of `program` and in this space.
    pub(super) fn spell(
        &self,
        spelling: Spelling,
        program: Option<&Program>,
        unit: Option<AngleUnit>,
    ) -> Result<Encoding, FormError> {
        let stated_unit = unit.or(program.and_then(Program::unit));
        let unit = stated_unit.unwrap_or(AngleUnit::Degrees);
        let ambiguous = |first: &str, second: &str| FormError::Ambiguous {
            word: program.map_or(spelling.to_string(), |program| format!("{program}:{spelling}")),
            readings: [first.to_owned(), second.to_owned()],
        };
        let either_kind = |axes: [Axis; 3]| {
            let letters = axes.map(Axis::name).concat();
            ambiguous(&format!("intrinsic-{letters}"), &format!("extrinsic-{letters}"))
        };
        Ok(match spelling {
            Spelling::Order(order) => Encoding::euler(order, unit),
            Spelling::Quaternion(order) => Encoding::Quaternion(order),
            Spelling::Matrix(layout) => Encoding::Matrix(layout),
            Spelling::AxisAngle => Encoding::AxisAngle(unit),
            Spelling::Rotvec => Encoding::Rotvec(
                stated_unit
                    .or(program.map(|_| AngleUnit::Radians))
                    .ok_or_else(|| ambiguous("rotvec:rad", "rotvec:deg"))?,
            ),
            Spelling::Ypr => Encoding::Euler(self.yaw_pitch_roll(unit)?),
            Spelling::OwnEuler => {
                let layout = program
                    .and_then(|program| program.euler)
                    .ok_or_else(|| either_kind(Axis::ALL))?;
                Encoding::Euler(EulerLayout { unit, ..layout })
            }
            Spelling::OwnOrder(axes) => Encoding::Euler(
                program
                    .and_then(|program| own_order(program, axes, unit))
                    .ok_or_else(|| either_kind(axes))?,
            ),
            Spelling::OwnQuaternion => Encoding::Quaternion(
                program
                    .and_then(|program| program.quaternion)
                    .ok_or_else(|| ambiguous("xyzw", "wxyz"))?,
            ),
            Spelling::OwnMatrix => Encoding::Matrix(
                program
                    .map_or(Some(MatrixLayout::Rows), |program| program.matrix)
                    .ok_or_else(|| ambiguous("matrix-rows", "matrix-cols"))?,
            ),
        })
    }

    /// About the axes that carry up, the side and forward, signed as the program signs them.
    fn yaw_pitch_roll(&self, unit: AngleUnit) -> Result<EulerLayout, FormError> {
        let facing = match self.space.object() {
            Some(facing) => facing,
            None if !self.names_space() => Facing::DEFAULT,
            None => {
                (self.space.camera.filter(|_| self.space.is_camera_only())).ok_or_else(|| {
                    FormError::undefined(
                        self,
                        "up and forward for yaw, pitch and roll",
                        "up=+z:forward=+x",
                    )
                })?
            }
        };
        let order = facing.yaw_pitch_roll_order();
        let own = self.program.and_then(|program| program.euler);
        let negated = order.axes().map(|axis| {
            own.is_some_and(|own| {
                (0..3).any(|slot| own.negated[slot] && own.order.axes()[own.turns[slot]] == axis)
            })
        });
        Ok(EulerLayout {
            negated,
            names: ["yaw", "pitch", "roll"],
            ..EulerLayout::plain(order, unit)
        })
    }
}

/// What a program means by the name of an order.
fn own_order(program: &Program, axes: [Axis; 3], unit: AngleUnit) -> Option<EulerLayout> {
    let (names, default) = (program.order_names?, program.euler?);
    let order = EulerOrder::with_axes(axes, names == OrderNames::Extrinsic)?;
    let layout = match names {
        _ if order == default.order => default,
        OrderNames::IntrinsicAsNamed => EulerLayout::plain(order, unit),
        _ if order.repeats_axis() => return None,
        _ if order == default.order.reversed() => default,
        _ => EulerLayout::by_axis(order, unit),
    };
    Some(EulerLayout { unit, range: default.range, ..layout })
}

impl fmt::Display for Convention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form().fmt(formatter)
    }
}

impl Form {
    pub(super) fn program_space(&self) -> Space {
        self.program.and_then(|program| program.space).unwrap_or_default()
    }

    /// This form's space, with an encoding that comes from elsewhere.
    #[must_use]
    pub fn with_encoding(&self, encoding: Encoding) -> Convention {
        Convention { encoding, space: self.space(), program: self.program }
    }

    /// The encoding that this form names within `space`, or else `fallback` in this form's unit.
    pub(super) fn encoding_in(
        &self,
        space: &Convention,
        fallback: Option<Encoding>,
    ) -> Result<Encoding, FormError> {
        match (self.spelling, self.program.map(|program| program.native).or(fallback)) {
            (Some(spelling), _) => space.spell(spelling, self.program, self.unit),
            (None, Some(encoding)) => {
                Ok(self.unit.map_or(encoding, |unit| encoding.with_unit(unit)))
            }
            (None, None) => Err(FormError::NoEncoding(self.to_string())),
        }
    }

    /// The convention of a typed value. With no space, `ypr` is that of the default space.
    ///
    /// # Errors
    /// If the form names no encoding, or an ambiguous one.
    pub fn resolve(&self) -> Result<Convention, FormError> {
        let space = self.with_encoding(Encoding::XYZW);
        Ok(space.with_encoding(self.encoding_in(&space, None)?))
    }

    /// The convention of a file's numbers, for which no space is assumed.
    ///
    /// # Errors
    /// As [`resolve`](Self::resolve), and for `ypr` with no space.
    pub fn resolve_for_file(&self) -> Result<Convention, FormError> {
        if self.spelling == Some(Spelling::Ypr) && !self.names_space() {
            return Err(FormError::YprWithoutSpace);
        }
        self.resolve()
    }

    /// The convention of a file that fixes its own encoding, so that a program gives only the space.
    ///
    /// # Errors
    /// If a word of the form names another encoding.
    pub fn resolve_around(&self, encoding: Encoding) -> Result<Convention, FormError> {
        let stated = Self { unit: self.unit.or(encoding.unit()), ..*self };
        let agrees = match self.spelling {
            Some(_) => stated.resolve_for_file()?.encoding == encoding,
            None => stated.unit.is_none_or(|unit| encoding.with_unit(unit) == encoding),
        };
        if !agrees {
            return Err(FormError::NotInFile {
                form: self.to_string(),
                found: encoding.to_string(),
            });
        }
        Ok(self.with_encoding(encoding))
    }
}
