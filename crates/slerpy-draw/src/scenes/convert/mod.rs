//! One attitude in two programs' axes, in every form.

mod layout;

use glam::DVec3;
use slerpy::{
    AngleUnit, Convention, Conversion, Encoding, EulerOrder, Form, MatrixLayout, Rotation,
    UnknownWord,
};

use super::settings::{self, Spelling, in_stated_space};
use super::value::Value;
use super::{Adjustable, Problem, Scene, Viewpoint, figure};
use crate::Drawing;

/// How many forms each side lists.
const ROWS: usize = 9;

/// An aircraft in two sets of axes, each above its numbers in every form.
#[derive(Clone, Debug)]
pub struct ConvertScene {
    /// The left and the right.
    sides: [Spelling; 2],
    /// The field that was last typed in, whose numbers are kept exactly.
    typed: usize,
    value: Value,
    /// Of the row of plain Euler angles.
    order: EulerOrder,
    /// Every row of the left and then of the right.
    fields: Vec<Field>,
    /// Where the aircraft are seen from.
    pub viewpoint: Viewpoint,
}

#[derive(Clone, Debug)]
struct Field {
    name: String,
    convention: Convention,
    numbers: Vec<f64>,
}

impl Default for ConvertScene {
    fn default() -> Self {
        let open = || -> Result<Self, Problem> {
            let sides = [Spelling::parse("ypr")?, Spelling::parse("unreal")?];
            let value = Value::parse("30, 40, 50", &sides[0].convention.encoding)?;
            let (order, viewpoint) = (EulerOrder::IntrinsicZyx, Self::USUAL_VIEW);
            Self { sides, typed: 0, value, order, fields: Vec::new(), viewpoint }.filled()
        };
        open().expect("the opening scene is valid")
    }
}

impl ConvertScene {
    const USUAL_VIEW: Viewpoint = Viewpoint { azimuth: -32.0, elevation: 22.0 };

    /// The names and conventions of one side's rows.
    fn rows(&self, side: usize) -> Result<[(String, Convention); ROWS], Problem> {
        let Spelling { form, convention } = self.sides[side];
        let convention = if side == 0 || form.names_space() {
            in_stated_space(convention)
        } else {
            // A target that names no space stays in the source's.
            Conversion::new(in_stated_space(self.sides[0].convention), &form.into())?.to
        };
        if convention.space.object().is_none() || convention.space.handedness.is_none() {
            return Err(format!("`{form}` does not say which way is up and forward; add that, as in `{form}:rh:up=+z:forward=+x`").into());
        }
        let ypr =
            Form::YPR.with_unit(AngleUnit::Degrees).or(convention.space_form()).resolve()?.encoding;
        let second = if ypr == convention.encoding {
            ("ypr:rad", ypr.with_unit(AngleUnit::Radians))
        } else {
            ("ypr:deg", ypr)
        };
        let own = if form.names_space() && form.program().is_none() {
            Convention::new(convention.encoding).to_string()
        } else {
            form.to_string()
        };
        let rows = [
            (own.as_str(), convention.encoding),
            second,
            (&format!("{}:deg", self.order), Encoding::euler(self.order, AngleUnit::Degrees)),
            ("xyzw", Encoding::XYZW),
            ("wxyz", Encoding::WXYZ),
            ("axis-angle:deg", Encoding::AxisAngle(AngleUnit::Degrees)),
            ("rotvec:rad", Encoding::Rotvec(AngleUnit::Radians)),
            ("matrix-rows", Encoding::Matrix(MatrixLayout::Rows)),
            ("matrix-cols", Encoding::Matrix(MatrixLayout::Cols)),
        ];
        Ok(rows.map(|(name, encoding)| (name.to_owned(), convention.with_encoding(encoding))))
    }

    /// With every field worked out from the one that was typed.
    fn filled(mut self) -> Result<Self, Problem> {
        let rows = [self.rows(0)?, self.rows(1)?].concat();
        let source = rows[self.typed].1;
        self.fields.clear();
        for (index, (name, convention)) in rows.into_iter().enumerate() {
            let mut conversion = Conversion::new(source, &convention.space_form().into())?;
            conversion.to.encoding = convention.encoding;
            let numbers = if index == self.typed {
                self.value.numbers.clone()
            } else {
                conversion.value(&self.value.numbers)?
            };
            self.fields.push(Field { name, convention, numbers });
        }
        Ok(self)
    }

    /// The name of a [`Handle::Field`](crate::Handle::Field), such as `left xyzw`.
    #[must_use]
    pub fn field_name(&self, field: usize) -> String {
        format!("{} {}", ["left", "right"][field / ROWS], self.fields[field].name)
    }

    /// The numbers in a field, at full precision.
    #[must_use]
    pub fn field(&self, field: usize) -> &[f64] {
        &self.fields[field].numbers
    }

    /// Takes the rotation from numbers typed in a field.
    ///
    /// # Errors
    /// If they are no rotation, in which case nothing changes.
    pub fn type_in(&mut self, field: usize, text: &str) -> Result<(), Problem> {
        let value = Value::parse(text, &self.fields[field].convention.encoding)?;
        *self = Self { typed: field, value, ..self.clone() }.filled()?;
        Ok(())
    }

    /// The rotation in the left (0) or right (1) axes.
    #[must_use]
    pub fn rotation(&self, side: usize) -> Rotation {
        self.value_of(side * ROWS).rotation
    }

    fn value_of(&self, field: usize) -> Value {
        let Field { convention, numbers, .. } = &self.fields[field];
        Value {
            rotation: convention.encoding.decode(numbers).unwrap_or_default(),
            numbers: numbers.clone(),
        }
    }

    /// Turns the aircraft by a rotation vector of the default space, in degrees.
    pub(super) fn turn(&mut self, side: usize, degrees: DVec3) {
        let (typed, mut value) = (side * ROWS, self.value_of(side * ROWS));
        value.turn(degrees, &self.fields[typed].convention);
        if let Ok(turned) = (Self { typed, value, ..self.clone() }).filled() {
            *self = turned;
        }
    }
}

impl Adjustable for ConvertScene {
    fn keys(&self) -> &'static [&'static str] {
        &["from", "to", "order", "field", "value", "eye"]
    }

    fn get(&self, key: &str) -> Option<String> {
        match key {
            "from" | "to" => Some(self.sides[usize::from(key == "to")].form.to_string()),
            "order" => Some(self.order.to_string()),
            "field" => (self.typed != 0).then(|| self.typed.to_string()),
            "value" => Some(settings::list(&self.value.numbers)),
            "eye" => settings::viewpoint_text(self.viewpoint, Self::USUAL_VIEW),
            _ => None,
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        let mut next = self.clone();
        match key {
            "from" | "to" | "order" => {
                if self.typed != 0 {
                    (next.typed, next.value) = (0, self.value_of(0));
                }
                if key == "order" {
                    next.order = UnknownWord::find("order", text, EulerOrder::ALL)?;
                } else {
                    next.sides[usize::from(key == "to")] = Spelling::parse(text)?;
                    // Its own complaint about a form is clearer than a conversion's.
                    next.rows(0)?;
                    next.value = self.sides[0].restate(&next.value, &next.sides[0])?;
                }
            }
            "field" => {
                let field = text.trim().parse().ok().filter(|&field| field < 2 * ROWS);
                next.typed =
                    field.ok_or_else(|| format!("give a row from 0 to {}", 2 * ROWS - 1))?;
                next.value = self.value_of(next.typed);
            }
            "value" => return self.type_in(self.typed, text),
            "eye" => next.viewpoint = text.parse()?,
            _ => return Err(settings::unknown(key)),
        }
        *self = next.filled()?;
        Ok(())
    }
}

impl Scene for ConvertScene {
    fn lay_out(&self, drawing: &mut Drawing) {
        layout::lay_out(self, drawing);
    }

    /// The aircraft turns from rest to its attitude.
    fn lay_out_moment(&self, drawing: &mut Drawing, progress: f64) {
        let rotation = Rotation::identity().slerp(self.rotation(0), progress);
        let value = Value { numbers: self.sides[0].convention.encoding.encode(rotation), rotation };
        let moment = Self { typed: 0, value, ..self.clone() }.filled().ok();
        moment.as_ref().filter(|_| progress < 1.0).unwrap_or(self).lay_out(drawing);
    }

    fn figures(&self) -> String {
        (0..self.fields.len())
            .map(|field| figure(&self.field_name(field), self.field(field)))
            .collect()
    }

    fn seconds(&self) -> f64 {
        2.0
    }

    fn narrow_height(&self) -> f32 {
        1060.0
    }

    fn wide_height(&self) -> f32 {
        640.0
    }
}
