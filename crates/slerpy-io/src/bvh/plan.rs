//! Choosing the channels that hold a node's motion.

use std::borrow::Cow;

use slerpy::{AngleUnit::Degrees, Axis, Encoding, EulerOrder, Node, RotationCurve};

use super::channels::{self, CLASSIC_ORDER, Channel, Part};
use super::words::SAME;
use crate::{Error, Result};

/// A joint as it will be written.
pub(super) struct Plan<'a> {
    pub offset: [f64; 3],
    pub channels: Vec<Channel>,
    /// For each part, three numbers a frame, or three for all frames, or none if the file's stay.
    pub values: [Cow<'a, [f64]>; 3],
}

impl<'a> Plan<'a> {
    /// Keeps the channels `before`, turned to the node's order, and adds any that its motion needs.
    pub fn new(node: &'a Node, offset: [f64; 3], before: &[Channel]) -> Result<Self> {
        let own_order = channels::order(before).unwrap_or(CLASSIC_ORDER);
        let (order, angles) = match &node.rotation {
            Some(track) => intrinsic_degrees(track)?,
            None => (own_order, node.rest.rotation.to_euler(own_order, Degrees).to_vec().into()),
        };
        let vectors = |curve: &'a Option<slerpy::Curve>, rest: [f64; 3]| {
            curve.as_ref().map_or(rest.to_vec().into(), |curve| Cow::from(&curve.numbers))
        };
        let values = [
            vectors(&node.position, node.rest.translation),
            angles,
            vectors(&node.scale, node.rest.scale),
        ];
        let mut plan = Self { offset, channels: before.to_vec(), values };
        for part in Part::ALL {
            let axes = plan.axes_needed(part, order);
            plan.set_axes(part, &axes);
        }
        Ok(plan)
    }

    /// The channels of a joint that was not chosen, whose numbers are copied from the file.
    pub fn untouched(offset: [f64; 3], channels: &[Channel]) -> Self {
        Self { offset, channels: channels.to_vec(), values: Default::default() }
    }

    fn axes_needed(&self, part: Part, order: EulerOrder) -> Vec<Axis> {
        let (listed, rest) = (channels::axes(&self.channels, part), part.at_rest(self.offset));
        let is_at_rest = |slot: usize| {
            self.values[part as usize]
                .iter()
                .skip(slot)
                .step_by(3)
                .all(|value| (value - rest[slot]).abs() < SAME)
        };
        if part == Part::Rotation {
            let is_enough = (listed.is_empty() || order.axes().starts_with(&listed))
                && (listed.len()..3).all(is_at_rest);
            return if is_enough { listed } else { order.axes().to_vec() };
        }
        let missing = Axis::ALL.into_iter().filter(|axis| !listed.contains(axis));
        let is_enough = missing.clone().all(|axis| is_at_rest(axis.index()));
        listed.iter().copied().chain(missing.filter(|_| !is_enough)).collect()
    }

    /// Gives the channels of `part` these axes, where they stand, and puts any more after them.
    fn set_axes(&mut self, part: Part, axes: &[Axis]) {
        let mut wanted = axes.iter().map(|&axis| Channel { part, axis });
        let mut end = if part == Part::Position { 0 } else { self.channels.len() };
        for (at, channel) in
            self.channels.iter_mut().enumerate().filter(|(_, channel)| channel.part == part)
        {
            (*channel, end) = (wanted.next().unwrap_or(*channel), at + 1);
        }
        self.channels.splice(end..end, wanted);
    }
}

/// A track's angles as BVH lists them, whatever a program's slots, signs and unit made of them.
fn intrinsic_degrees(track: &RotationCurve) -> Result<(EulerOrder, Cow<'_, [f64]>)> {
    let layout = track
        .encoding
        .as_euler()
        .ok_or_else(|| Error::new(format!("BVH cannot hold {}", track.encoding)))?;
    let order = channels::listing(layout.order);
    if track.encoding == Encoding::euler(order, Degrees) {
        return Ok((order, Cow::from(&track.curve.numbers)));
    }
    let triples = track.curve.numbers.as_chunks().0.iter();
    let relisted =
        triples.filter_map(|&listed| layout.read(listed).in_unit(Degrees).relisted(order));
    Ok((order, relisted.flat_map(|euler| euler.angles).collect()))
}
