//! From one convention to another.

use bytemuck::cast_slice;

use super::form::Spelling;
use super::{
    Convention, Encoding, Form, FormError, Program, Route, Space, SpaceChange, ValueError,
};
use crate::{BatchError, Euler, Rotation, batch};

/// What to convert to. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// The form wanted. What it leaves open stays as in the source.
    pub form: Form,
    /// Whether the objects are cameras, whose own axes follow other rules.
    pub camera: bool,
    /// Axis maps to use in place of the rule.
    pub route: Option<Route>,
    /// Whether the source is inverted first, as world-to-camera poses must be.
    pub invert: bool,
}

impl From<Form> for Target {
    fn from(form: Form) -> Self {
        Self { form, ..Self::default() }
    }
}

/// A conversion with every question settled.
///
/// If both sides name a space the axes are converted; if only the source does, the result stays in
/// it; if only the target does, that is an error. Between spaces, objects' forward and up are
/// matched, or cameras'. The worlds' up is matched, and their north if both have one, or else their
/// forward. Like the real bridges, this is not transitive: `px4` to `ros` keeps north, and going
/// through `unity`, which has none, does not.
///
/// ```
/// use slerpy::{Conversion, Form};
///
/// let (unity, unreal): (Form, Form) = ("unity".parse()?, "unreal".parse()?);
/// let conversion = Conversion::new(unity.resolve()?, &unreal.into())?;
/// assert_eq!(conversion.value(&[10.0, 20.0, 30.0])?, [-10.0, 20.0, -30.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Conversion {
    /// The source.
    pub from: Convention,
    /// The result.
    pub to: Convention,
    /// Whether the source is inverted first.
    pub invert: bool,
    axes: SpaceChange,
}

impl Conversion {
    /// A conversion for typed values. With no space on either side, `ypr` is the default space's.
    ///
    /// # Errors
    /// If a fact that it needs is unknown or ambiguous.
    pub fn new(from: Convention, target: &Target) -> Result<Self, FormError> {
        let Target { form, camera, route, invert } = *target;
        let named = form.with_encoding(from.encoding);
        let (mut to, axes) = if form.names_space() || route.is_some() {
            if !from.names_space() && route.is_none() {
                let encoding =
                    Form { program: None, stated: Space::UNKNOWN, ..from.form() }.to_string();
                return Err(FormError::NoSourceSpace { target: named.space_name(), encoding });
            }
            let is_same = route.is_none()
                && named.program == from.program
                && named.space.axes() == from.space.axes();
            (
                named,
                if is_same {
                    SpaceChange::NONE
                } else {
                    SpaceChange::between(&from, &named, camera, route)?
                },
            )
        } else {
            let space = form.stated.or(&from.space);
            (
                Convention { space, program: form.program.or(from.program), ..from },
                SpaceChange::NONE,
            )
        };
        // Both maps spelled out leave nothing to be taken for a camera's axes by mistake.
        if !axes.keeps_axes() && !matches!(route, Some(Route::Maps { body: Some(_), .. })) {
            if !invert {
                from.space_form().require_own_poses()?;
            }
            if let Some(program) = to.program.filter(|program| program.world_to_camera) {
                return Err(FormError::ToWorldToCamera(program));
            }
        }
        if invert
            && form.program.is_none()
            && to.program.is_some_and(|program| program.world_to_camera)
        {
            // The same camera axes, in a program whose poses are the camera's own.
            to.program = Program::named("opencv");
        }
        to.space.length = to.space.length.or(from.space.length);
        // Another space's or program's slots and signs mean nothing in the new one.
        let kept = match from.encoding {
            Encoding::Euler(layout)
                if to.program != from.program || to.space.axes() != from.space.axes() =>
            {
                Encoding::euler(layout.order, layout.unit)
            }
            encoding => encoding,
        };
        to.encoding = form.encoding_in(&to, Some(kept))?;
        Ok(Self { from, to, invert, axes })
    }

    /// A conversion for a file, for which no space is assumed.
    ///
    /// # Errors
    /// As [`new`](Self::new), and for `ypr` with no space.
    pub fn for_file(from: Convention, target: &Target) -> Result<Self, FormError> {
        let conversion = Self::new(from, target)?;
        if target.form.spelling == Some(Spelling::Ypr) && !conversion.to.names_space() {
            return Err(FormError::YprWithoutSpace);
        }
        Ok(conversion)
    }

    /// Inverts, and respells within the same space.
    pub(crate) fn inverting(from: Convention, encoding: Encoding) -> Self {
        Self { from, to: from.with_encoding(encoding), invert: true, axes: SpaceChange::NONE }
    }

    /// The change of axes, which is all that rotations need.
    #[must_use]
    pub fn axes(&self) -> SpaceChange {
        self.axes
    }

    /// The change of axes and of length unit. A target with no unit keeps the source's.
    ///
    /// # Errors
    /// If only the target has a length unit.
    pub fn with_lengths(&self) -> Result<SpaceChange, FormError> {
        match (self.from.space.length, self.to.space.length) {
            (Some(from), Some(to)) => Ok(self.axes.with_scale(from.per(to))),
            (_, None) => Ok(self.axes),
            (None, Some(_)) => {
                Err(FormError::undefined(&self.from, "length unit for positions", "m"))
            }
        }
    }

    /// The same conversion for a child, whose parent's axes are an object's and not the world's.
    pub(crate) fn for_child(&self) -> Self {
        Self { axes: self.axes.for_child(), ..self.clone() }
    }

    /// Whether rotations keep their numbers.
    #[must_use]
    pub fn keeps_rotations(&self) -> bool {
        !self.invert && self.axes.keeps_axes() && self.from.encoding == self.to.encoding
    }

    /// Carries one rotation.
    #[must_use]
    pub fn rotation(&self, rotation: Rotation) -> Rotation {
        self.axes.rotation(if self.invert { rotation.inverse() } else { rotation })
    }

    /// Carries many rotations.
    #[must_use]
    pub fn rotations(&self, mut rotations: Vec<Rotation>) -> Vec<Rotation> {
        let mut spare = Vec::new();
        let mut replace = |work: &dyn Fn(&[Rotation], &mut [Rotation])| {
            spare.resize(rotations.len(), Rotation::identity());
            work(&rotations, &mut spare);
            std::mem::swap(&mut rotations, &mut spare);
        };
        if self.invert {
            replace(&batch::inverse);
        }
        if !self.axes.keeps_axes() {
            replace(&|rotations, out| self.axes.rotations(rotations, out));
        }
        rotations
    }

    /// The same three turns in the target's order and unit, if the conversion only relabels them.
    /// This is exact, and keeps whole turns.
    #[must_use]
    pub fn relabelled(&self, numbers: [f64; 3]) -> Option<Euler> {
        let (from, to) = (self.from.encoding.as_euler()?, self.to.encoding.as_euler()?);
        let euler = if self.invert { from.read(numbers).inverse() } else { from.read(numbers) };
        let map = Some(self.axes.world()).filter(|&world| world == self.axes.body())?;
        map.euler(euler).in_unit(to.unit).relisted(to.order)
    }

    /// Whether it only relabels Euler angles, so that [`relabelled`](Self::relabelled) has them.
    pub(crate) fn only_relabels(&self) -> bool {
        self.relabelled([0.0; 3]).is_some()
    }

    /// Converts one value, giving angles in the range that the target program returns.
    ///
    /// # Errors
    /// If the count of numbers is wrong, or they make no rotation.
    pub fn value(&self, numbers: &[f64]) -> Result<Vec<f64>, ValueError> {
        self.from.encoding.decode(numbers)?;
        self.values(numbers).map_err(|error| error.cause.into())
    }

    /// Converts many values listed end to end, each on its own.
    ///
    /// # Errors
    /// Names the first that is no rotation.
    ///
    /// # Panics
    /// If the count of numbers is not a multiple of the source's width.
    pub fn values(&self, numbers: &[f64]) -> Result<Vec<f64>, BatchError> {
        let mut rotations = vec![Rotation::identity(); numbers.len() / self.from.encoding.width()];
        self.from.encoding.decode_all(numbers, &mut rotations)?;
        let rotations = self.rotations(rotations);
        let mut out = vec![0.0; rotations.len() * self.to.encoding.width()];
        self.to.encoding.encode_all(&rotations, &mut out);
        if let Some(layout) = self.to.encoding.as_euler().filter(|_| self.only_relabels()) {
            // Relabelling gives 10 where the way through a quaternion gives 9.999999999999998. Far
            // outside one turn it would be the less exact of the two.
            let is_modest = |euler: &Euler| {
                euler.angles.iter().all(|angle| angle.abs() <= 2.0 * euler.unit.turn())
            };
            for (out, &source) in out.chunks_exact_mut(3).zip(cast_slice(numbers)) {
                if let Some(euler) = self.relabelled(source).filter(is_modest) {
                    out.copy_from_slice(&layout.returned(euler.principal().angles));
                }
            }
        }
        Ok(out)
    }
}
