//! The path from one rotation to another.

use crate::formula::interpolate;
use crate::{AngleUnit, Euler, EulerOrder, Method, Real, Rotation, RotationError, batch};

/// The motion from A to B by one method, for a fraction `p` that runs from 0 to 1.
///
/// ```
/// use slerpy::{AngleUnit::Degrees, Euler, EulerOrder, Method, Path};
///
/// let yaw = |angle: f64| Euler::new([angle, 0.0, 0.0], EulerOrder::YAW_PITCH_ROLL, Degrees);
/// let travel = |method| {
///     let path = Path::from_euler(method, yaw(170.0), yaw(-170.0)).unwrap();
///     path.measure().travel.to_degrees().round()
/// };
/// assert_eq!((travel(Method::Euler), travel(Method::Axis)), (340.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path<T = f64> {
    pub(super) method: Method,
    pub(super) poses: [Rotation<T>; 2],
    pub(super) angles: [[T; 3]; 2],
    pub(super) order: EulerOrder,
    pub(super) unit: AngleUnit,
    /// Whether the angles were given, and not worked out from the poses.
    pub(super) is_typed: bool,
}

impl<T: Real> Path<T> {
    /// Between two poses. The Euler methods and the gimbal margin use their angles in `order`.
    #[must_use]
    pub fn new(method: Method, from: Rotation<T>, to: Rotation<T>, order: EulerOrder) -> Self {
        let unit = AngleUnit::Radians;
        let poses = [from, to];
        Self {
            method,
            poses,
            angles: poses.map(|pose| pose.to_euler(order, unit)),
            order,
            unit,
            is_typed: false,
        }
    }

    /// Between two triples as typed, so that [`Method::Euler`] keeps their whole turns.
    /// If their orders differ, `to` is restated in the order of `from`.
    ///
    /// # Errors
    /// If an angle is NaN or infinite.
    pub fn from_euler(method: Method, from: Euler<T>, to: Euler<T>) -> Result<Self, RotationError> {
        let Euler { angles, order, unit } = from;
        let poses = [from.rotation()?, to.rotation()?];
        let end =
            to.in_unit(unit).relisted(order).unwrap_or_else(|| Euler::of(poses[1], order, unit));
        Ok(Self { method, poses, angles: [angles, end.angles], order, unit, is_typed: true })
    }

    /// The same ends, joined by another method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The path between the inverses of the ends. Typed angles run backward, whole turns included.
    #[must_use]
    pub fn inverse(self) -> Self {
        if !self.is_typed {
            return Self::new(
                self.method,
                self.poses[0].inverse(),
                self.poses[1].inverse(),
                self.order,
            );
        }
        let [from, to] =
            self.angles.map(|angles| Euler::new(angles, self.order, self.unit).inverse());
        Self {
            poses: self.poses.map(Rotation::inverse),
            angles: [from.angles, to.angles],
            order: from.order,
            ..self
        }
    }

    /// How the ends are joined.
    #[must_use]
    pub fn method(&self) -> Method {
        self.method
    }

    /// A and B.
    #[must_use]
    pub fn ends(&self) -> [Rotation<T>; 2] {
        self.poses
    }

    /// The order of the Euler methods and of the gimbal margin.
    #[must_use]
    pub fn order(&self) -> EulerOrder {
        self.order
    }

    /// The pose at `p`. Outside 0..1 the motion continues.
    #[must_use]
    pub fn at(&self, p: T) -> Rotation<T> {
        if !self.method.mixes_angles() {
            return mix_pose(self.method, self.poses, p);
        }
        let ([from, to], short) = (self.angles, self.method == Method::EulerShort);
        Rotation::from_unit(interpolate::euler(from, to, p, self.order, self.unit, short))
    }

    /// The poses at many values of `p`, on SIMD lanes.
    ///
    /// # Panics
    /// If the lengths differ.
    pub fn sample_into(&self, p: &[T], out: &mut [Rotation<T>]) {
        assert_eq!(p.len(), out.len(), "there must be one output for each p");
        if self.method.mixes_angles() {
            let (from, to) = self.angles.split_at(1);
            mix_angles(self.method, from, to, p, (self.order, self.unit), out);
        } else {
            let (from, to) = self.poses.split_at(1);
            mix_poses(self.method, from, to, p, out);
        }
    }

    /// The poses at `count` evenly spaced values of `p`, from 0 to 1.
    #[must_use]
    pub fn sample_evenly(&self, count: usize) -> Vec<Rotation<T>> {
        let last = count.max(2) as f64 - 1.0;
        let p: Vec<T> = (0..count).map(|index| T::from_f64(index as f64 / last)).collect();
        let mut poses = vec![Rotation::identity(); count];
        self.sample_into(&p, &mut poses);
        poses
    }

    /// The curve that a point of the object traces, at `count` evenly spaced values of `p`.
    #[must_use]
    pub fn locus(&self, point: [T; 3], count: usize) -> Vec<[T; 3]> {
        let mut locus = vec![point; count];
        batch::rotate(&self.sample_evenly(count), &[point], &mut locus);
        locus
    }

    /// The columns of the mixed matrix at `p`, before anything makes it a rotation again.
    #[must_use]
    pub fn mixed_matrix_cols(&self, p: T) -> [[T; 3]; 3] {
        let [from, to] =
            self.poses.map(|pose| crate::formula::matrix::Columns::from_quat(pose.quat()));
        bytemuck::cast(from.mix(to, p).to_cols())
    }

    /// The fixed axis of [`Method::Axis`] in the parent's coordinates, and the angle in radians.
    #[must_use]
    pub fn axis_and_angle(&self) -> ([T; 3], T) {
        let [from, to] = self.poses;
        let turn = Rotation::from_unit(from.quat().turn_to(to.quat()));
        let (axis, angle) = turn.to_axis_angle(AngleUnit::Radians);
        (from.rotate(axis), angle)
    }
}

/// Interpolates pairs by any method, as [`Path::new`] would join each. `order` is for the Euler ones.
pub fn interpolate<T: Real>(
    method: Method,
    from: &[Rotation<T>],
    to: &[Rotation<T>],
    p: &[T],
    order: EulerOrder,
    out: &mut [Rotation<T>],
) {
    const RUN: usize = 256;
    fn part<V>(values: &[V], start: usize, count: usize) -> &[V] {
        if values.len() == 1 { values } else { &values[start..][..count] }
    }
    let fits = |len: usize| len == 1 || len == out.len();
    assert!([from.len(), to.len(), p.len()].into_iter().all(fits), "an input cannot fill `out`");
    if !method.mixes_angles() {
        return mix_poses(method, from, to, p, out);
    }
    let (unit, mut angles) = (AngleUnit::Radians, [[[T::default(); 3]; RUN]; 2]);
    for (start, out) in (0..).step_by(RUN).zip(out.chunks_mut(RUN)) {
        let count = out.len();
        for (poses, angles) in [from, to].into_iter().zip(&mut angles) {
            batch::to_euler(part(poses, start, count), order, unit, &mut angles[..count]);
        }
        let (from, to) = (&angles[0][..count], &angles[1][..count]);
        mix_angles(method, from, to, part(p, start, count), (order, unit), out);
    }
}

fn step<T: Real, K>(from: K, to: K, p: T) -> K {
    if p.to_f64() < 1.0 { from } else { to }
}

/// One pose by a method that needs only the poses.
pub(super) fn mix_pose<T: Real>(method: Method, [from, to]: [Rotation<T>; 2], p: T) -> Rotation<T> {
    let (a, b) = (from.quat(), to.quat());
    Rotation::from_unit(match method {
        Method::Matrix => interpolate::matrix(a, b, p),
        Method::Polar => interpolate::polar(a, b, p),
        Method::Nlerp => interpolate::nlerp(a, b, p),
        Method::Step => step(a, b, p),
        _ => interpolate::slerp(a, b, p),
    })
}

/// A batch by such a method.
pub(super) fn mix_poses<T: Real>(
    method: Method,
    from: &[Rotation<T>],
    to: &[Rotation<T>],
    p: &[T],
    out: &mut [Rotation<T>],
) {
    match method {
        Method::Matrix => batch::mix_matrix(from, to, p, out),
        Method::Polar => batch::mix_polar(from, to, p, out),
        Method::Nlerp => batch::nlerp(from, to, p, out),
        Method::Step => {
            for (((out, &p), from), to) in
                out.iter_mut().zip(p.iter().cycle()).zip(from.iter().cycle()).zip(to.iter().cycle())
            {
                *out = *step(from, to, p);
            }
        }
        _ => batch::slerp(from, to, p, out),
    }
}

/// A batch by one of the two Euler methods.
pub(super) fn mix_angles<T: Real>(
    method: Method,
    from: &[[T; 3]],
    to: &[[T; 3]],
    p: &[T],
    (order, unit): (EulerOrder, AngleUnit),
    out: &mut [Rotation<T>],
) {
    let mix = if method == Method::EulerShort { batch::mix_euler_short } else { batch::mix_euler };
    mix(from, to, p, order, unit, out);
}
