//! Euler angles as three nested rings, beside an aircraft that needs none.

mod layout;
mod presets;

use slerpy::{AngleUnit::Degrees, Axis, Euler, EulerOrder, Rotation, UnknownWord};

pub use self::presets::GimbalPreset;
use super::{Adjustable, Problem, Scene, Viewpoint, figure, settings};
use crate::{Drawing, numbers};

/// Two aircraft under the same three controls: one through Euler angles, one about its own axes.
#[derive(Clone, Debug)]
pub struct GimbalScene {
    /// Intrinsic, about three different axes, so that its first is the outer ring's.
    order: EulerOrder,
    /// Yaw, pitch and roll in degrees.
    angles: [f64; 3],
    free: Rotation,
    /// The last preset chosen.
    chosen: usize,
    /// How much of that preset has been played, unless the controls have moved since.
    played: Option<f64>,
    /// Where the aircraft are seen from.
    pub viewpoint: Viewpoint,
}

impl Default for GimbalScene {
    fn default() -> Self {
        let (order, viewpoint) = (EulerOrder::YAW_PITCH_ROLL, Self::USUAL_VIEW);
        let mut scene = Self {
            order,
            angles: [0.0; 3],
            free: Rotation::identity(),
            chosen: 0,
            played: None,
            viewpoint,
        };
        scene.seek(1.0);
        scene
    }
}

impl GimbalScene {
    /// Each control's name and axis.
    pub const CONTROLS: [(&str, Axis); 3] =
        [("yaw", Axis::Y), ("pitch", Axis::X), ("roll", Axis::Z)];

    /// The largest angle that can be typed, in degrees.
    pub const LARGEST_ANGLE: f64 = 1e6;

    const USUAL_VIEW: Viewpoint = Viewpoint { azimuth: -24.0, elevation: 22.0 };

    /// The controls of the outer, middle and inner rings in an order.
    #[must_use]
    pub fn rings(order: EulerOrder) -> [usize; 3] {
        order.axes().map(|axis| [1, 0, 2][axis.index()])
    }

    /// The order of the rings, from the outside in.
    #[must_use]
    pub fn order(&self) -> EulerOrder {
        self.order
    }

    /// Yaw, pitch and roll in degrees.
    #[must_use]
    pub fn angles(&self) -> [f64; 3] {
        self.angles
    }

    /// The aircraft in the rings, and the free one.
    #[must_use]
    pub fn poses(&self) -> [Rotation; 2] {
        [self.pose_of(self.angles), self.free]
    }

    fn pose_of(&self, angles: [f64; 3]) -> Rotation {
        Rotation::from_euler(
            Self::rings(self.order).map(|control| angles[control]),
            self.order,
            Degrees,
        )
        .unwrap_or_default()
    }

    /// Moves yaw, pitch and roll by these degrees.
    pub fn turn(&mut self, degrees: [f64; 3]) {
        self.free *= self.pose_of(degrees);
        let sums = [0, 1, 2].map(|control| self.angles[control] + degrees[control]);
        let wrapped = Euler::new(sums, self.order, Degrees).unwrapped([0.0; 3]);
        self.angles = wrapped.angles.map(|angle| numbers::rounded(angle, 9));
        self.played = None;
    }

    /// As [`turn`](Self::turn), but the middle ring stops if it comes to lock, which a held key
    /// would otherwise pass between two frames. Returns its control if it stopped.
    pub(super) fn turn_until_lock(&mut self, mut degrees: [f64; 3]) -> Option<usize> {
        let middle = Self::rings(self.order)[1];
        let lock = [-90.0, 90.0]
            .map(|lock| lock - self.angles[middle])
            .into_iter()
            .find(|way| way * degrees[middle] > 0.0 && way.abs() <= degrees[middle].abs());
        degrees[middle] = lock.unwrap_or(degrees[middle]);
        self.turn(degrees);
        lock.map(|_| middle)
    }

    /// Puts the rings at these angles, and the free aircraft in the same attitude.
    pub fn place(&mut self, angles: [f64; 3]) {
        (self.angles, self.free, self.played) = (angles, self.pose_of(angles), None);
    }

    /// The preset on show, unless the controls have moved since.
    #[must_use]
    pub fn preset(&self) -> Option<&'static GimbalPreset> {
        self.played.map(|_| &GimbalPreset::ALL[self.chosen])
    }

    /// Shows the end of a preset, counted round and round [`GimbalPreset::ALL`].
    pub fn choose(&mut self, preset: usize) {
        self.chosen = preset % GimbalPreset::ALL.len();
        self.seek(1.0);
    }

    /// Goes on to the next preset.
    pub(super) fn select(&mut self) {
        self.choose(self.chosen + 1);
    }

    /// How much of the preset has been played, from 0 to 1.
    #[must_use]
    pub fn progress(&self) -> f64 {
        self.played.unwrap_or(0.0)
    }

    /// Plays the last preset chosen up to a fraction of the way.
    pub fn seek(&mut self, p: f64) {
        let (p, moves) = (p.clamp(0.0, 1.0), GimbalPreset::ALL[self.chosen].moves);
        self.place([0.0; 3]);
        for (index, by_ring) in moves.iter().enumerate() {
            let share = (p * moves.len() as f64 - index as f64).clamp(0.0, 1.0);
            // Easing marks where one move ends and the next begins.
            let eased = share * share * (3.0 - 2.0 * share);
            let mut degrees = [0.0; 3];
            for (control, angle) in Self::rings(self.order).into_iter().zip(by_ring) {
                degrees[control] = eased * angle;
            }
            self.turn(degrees);
        }
        self.played = Some(p);
    }
}

impl Adjustable for GimbalScene {
    fn keys(&self) -> &'static [&'static str] {
        &["order", "preset", "p", "angles", "free", "eye"]
    }

    fn get(&self, key: &str) -> Option<String> {
        match key {
            "order" => Some(self.order.to_string()),
            "preset" => self.preset().map(|preset| preset.name.to_owned()),
            "p" => self.played.map(|p| settings::list(&[p])),
            "angles" if self.played.is_none() => Some(settings::list(&self.angles)),
            "free" if self.played.is_none() => {
                Some(settings::list(&self.free.to_xyzw().map(|part| numbers::rounded(part, 12))))
            }
            "eye" => settings::viewpoint_text(self.viewpoint, Self::USUAL_VIEW),
            _ => None,
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        match key {
            "order" => {
                let order = UnknownWord::find("order", text, EulerOrder::ALL)?;
                if order.repeats_axis() {
                    return Err(
                        "yaw, pitch and roll need three different axes, as in `intrinsic-yxz`"
                            .into(),
                    );
                }
                self.order = if order.is_extrinsic() { order.reversed() } else { order };
                match self.played {
                    Some(p) => self.seek(p),
                    None => self.place(self.angles),
                }
            }
            "preset" => self.choose(settings::position(
                "preset",
                text,
                GimbalPreset::ALL.iter().map(|preset| preset.name),
            )?),
            "p" => self.seek(settings::number_between(text, 0.0, 1.0)?),
            "angles" => self.place(settings::numbers_within(text, Self::LARGEST_ANGLE)?),
            "free" => {
                (self.free, self.played) =
                    (Rotation::from_xyzw(settings::numbers_within(text, 1e6)?)?, None)
            }
            "eye" => self.viewpoint = text.parse()?,
            _ => return Err(settings::unknown(key)),
        }
        Ok(())
    }
}

impl Scene for GimbalScene {
    fn lay_out(&self, drawing: &mut Drawing) {
        layout::lay_out(self, drawing);
    }

    fn lay_out_moment(&self, drawing: &mut Drawing, progress: f64) {
        let mut moment = self.clone();
        if self.played.is_some() {
            moment.seek(progress);
        } else {
            moment.angles = self.angles.map(|angle| angle * progress);
            moment.free = Rotation::identity().slerp(self.free, progress);
        }
        moment.lay_out(drawing);
    }

    fn figures(&self) -> String {
        let [in_rings, free] = self.poses();
        [
            figure("yaw, pitch, roll", &self.angles),
            figure("margin", &[in_rings.gimbal_margin(self.order).to_degrees()]),
            figure("apart", &[in_rings.angle_to(free).to_degrees()]),
        ]
        .concat()
    }

    fn seconds(&self) -> f64 {
        1.5 * GimbalPreset::ALL[self.chosen].moves.len() as f64
    }

    fn narrow_height(&self) -> f32 {
        760.0
    }
}
