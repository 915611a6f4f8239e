//! What the columns of a joint hold.

use std::fmt;

use slerpy::{Axis, EulerOrder};

/// The order of the format's first files, which every reader takes.
pub(super) const CLASSIC_ORDER: EulerOrder = EulerOrder::IntrinsicZxy;

/// A part of a joint's transform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Position,
    Rotation,
    Scale,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Position, Self::Rotation, Self::Scale];

    fn word(self) -> &'static str {
        ["position", "rotation", "scale"][self as usize]
    }

    /// The value where there is no channel. A position channel replaces the offset.
    pub fn at_rest(self, offset: [f64; 3]) -> [f64; 3] {
        [offset, [0.0; 3], [1.0; 3]][self as usize]
    }
}

/// One column, such as `Zrotation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Channel {
    pub part: Part,
    pub axis: Axis,
}

impl Channel {
    pub fn named(word: &[u8]) -> Option<Self> {
        let (&letter, rest) = word.split_first()?;
        let part =
            Part::ALL.into_iter().find(|part| rest.eq_ignore_ascii_case(part.word().as_bytes()))?;
        Some(Self { part, axis: Axis::from_letter(letter.to_ascii_lowercase().into())? })
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.axis.name().to_uppercase(), self.part.word())
    }
}

/// The axes of the channels of one part, as listed.
pub(super) fn axes(channels: &[Channel], part: Part) -> Vec<Axis> {
    channels.iter().filter(|channel| channel.part == part).map(|channel| channel.axis).collect()
}

/// The order of the rotation channels, which are intrinsic, followed by any axes that they lack.
pub(super) fn order(channels: &[Channel]) -> Option<EulerOrder> {
    let listed = axes(channels, Part::Rotation);
    let missing = Axis::ALL.into_iter().filter(|axis| listed.len() < 3 && !listed.contains(axis));
    EulerOrder::intrinsic(
        listed.iter().copied().chain(missing).collect::<Vec<_>>().try_into().ok()?,
    )
}

/// The order in which to list the channels of angles in `order`: its intrinsic twin, or itself.
pub(super) fn listing(order: EulerOrder) -> EulerOrder {
    if order.is_extrinsic() { order.reversed() } else { order }
}

/// Which of the three numbers of its part the channel at `index` holds.
pub(super) fn slot(channels: &[Channel], index: usize) -> usize {
    match channels[index].part {
        Part::Rotation => {
            channels[..index].iter().filter(|earlier| earlier.part == Part::Rotation).count()
        }
        _ => channels[index].axis.index(),
    }
}

/// Whether they make one transform: an Euler order, and no position or scale given twice.
pub(super) fn are_consistent(channels: &[Channel]) -> bool {
    let is_repeat =
        |at: usize| channels[at].part != Part::Rotation && channels[..at].contains(&channels[at]);
    order(channels).is_some() && !(0..channels.len()).any(is_repeat)
}

/// The `CHANNELS` statement.
pub(super) fn statement(channels: &[Channel]) -> String {
    let names: String = channels.iter().map(|channel| format!(" {channel}")).collect();
    format!("CHANNELS {}{names}", channels.len())
}
