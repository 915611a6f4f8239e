//! What a preset records about a program.

use std::fmt;

use super::{Encoding, EulerLayout, MatrixLayout, QuaternionOrder, Space, presets};
use crate::AngleUnit;

/// One program's conventions. What it does not define, or could not be verified, is `None`.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Program {
    /// Its word in a form.
    pub name: &'static str,
    /// Its usual name.
    pub title: &'static str,
    /// What its axes mean. `None` for a library that gives them no meaning.
    pub space: Option<Space>,
    /// What its name alone stands for.
    pub native: Encoding,
    /// Its Euler angles, in their default order.
    pub euler: Option<EulerLayout>,
    /// How it names other Euler orders, if it has a choice that letter case does not decide.
    pub order_names: Option<OrderNames>,
    /// Its quaternion's order.
    pub quaternion: Option<QuaternionOrder>,
    /// Its flat matrix layout.
    pub matrix: Option<MatrixLayout>,
    /// Whether its poses take the world to the camera, and so are the inverse of the camera's own.
    pub world_to_camera: bool,
    /// How well the facts about its axes are verified.
    pub space_evidence: Evidence,
    /// How well the facts about its numbers are verified.
    pub numbers_evidence: Evidence,
    /// Traps and limits.
    pub note: &'static str,
}

/// What a program means by an order's name, such as `YXZ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderNames {
    /// Turns about the moving axes, with the numbers always listed as x, y, z.
    Intrinsic,
    /// Turns about the fixed axes, with the numbers always listed as x, y, z.
    Extrinsic,
    /// Turns about the moving axes, with the numbers listed as named.
    IntrinsicAsNamed,
}

/// Where a fact comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Observed in the program itself.
    Run,
    /// The maker's documentation or source.
    Documented,
    /// Another vendor, users' reports, or files that the program saved.
    SecondHand,
    /// Not defined, or not verified.
    None,
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["run", "documented", "second-hand", "-"][*self as usize])
    }
}

impl Program {
    /// Every preset.
    pub const ALL: &[Self] = presets::PROGRAMS;

    /// The preset with this name or a common spelling of it, in any letter case.
    #[must_use]
    pub fn named(word: &str) -> Option<&'static Self> {
        let word = word.to_lowercase();
        let name = presets::ALIASES
            .iter()
            .find(|(alias, _)| *alias == word)
            .map_or(&*word, |(_, name)| name);
        Self::ALL.iter().find(|program| program.name == name)
    }

    /// The unit of its angles, if it has any.
    #[must_use]
    pub fn unit(&self) -> Option<AngleUnit> {
        self.native.unit()
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}
