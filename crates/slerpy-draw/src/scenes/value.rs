//! A rotation as it was typed.

use glam::DVec3;
use slerpy::{AngleUnit, Continuity, Convention, Encoding, Rotation};

use super::Problem;
use crate::numbers;
use crate::stage::Frame;

/// Numbers, which may hold whole turns or an unnormalised axis, and the pose that they spell.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Value {
    pub numbers: Vec<f64>,
    pub rotation: Rotation,
}

impl Value {
    pub fn new(numbers: Vec<f64>, encoding: &Encoding) -> Result<Self, Problem> {
        Ok(Self { rotation: encoding.decode(&numbers)?, numbers })
    }

    pub fn parse(text: &str, encoding: &Encoding) -> Result<Self, Problem> {
        Self::new(encoding.parse(text)?, encoding)
    }

    /// Turns by a rotation vector of the default space, in degrees. Euler angles run on without a jump.
    pub fn turn(&mut self, degrees: DVec3, convention: &Convention) {
        let encoding = &convention.encoding;
        let rotation = Frame::of(&convention.space).turn(degrees) * self.rotation;
        let turned = following(&self.numbers, rotation, encoding);
        let is_coarse = encoding.width() == 3 && encoding.unit() != Some(AngleUnit::Radians);
        let tidy = turned
            .into_iter()
            .map(|number| numbers::rounded(number, if is_coarse { 2 } else { 4 }));
        if let Ok(value) = Self::new(tidy.collect(), encoding) {
            *self = value;
        }
    }
}

/// The numbers for a rotation that follow on from `before` without a jump.
pub(super) fn following(before: &[f64], rotation: Rotation, encoding: &Encoding) -> Vec<f64> {
    let mut pair = [before, &encoding.encode(rotation)].concat();
    Continuity::new(*encoding).extend(&mut pair);
    pair.split_off(before.len())
}
