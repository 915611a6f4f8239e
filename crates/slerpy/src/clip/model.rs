//! The one model that every file becomes.

use std::sync::Arc;

use super::{ClipError, Curve, RotationCurve};
use crate::{Convention, Conversion, Form, Time, Transform, VectorKind};

/// Named objects that move, and their hierarchy: a pose log, a skeleton or an animation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// Its name, which may be empty.
    pub name: String,
    /// What is known of its space and length unit. Any encoding in it is ignored.
    pub space: Form,
    /// What its times mean.
    pub clock: Clock,
    /// How its curves' times are tied together.
    pub keying: Keying,
    /// The objects. A parent comes before its children.
    pub nodes: Vec<Node>,
}

/// What a clip's times mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// Real times.
    #[default]
    Seconds,
    /// Stamps whose unit is not known, so that only their order and ratios mean anything.
    UnknownUnit,
    /// The file has no times, and each key is given its row number in seconds.
    Rows,
}

/// How the curves of a clip are timed, which its kind of file decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keying {
    /// One column of times for all curves, as in a log. Nothing is known outside it or in a dropout.
    #[default]
    Rows,
    /// Evenly spaced frames for all curves, so that single keys cannot be added or dropped.
    Frames,
    /// Each curve has its own keys and playback, and holds its first and last values, as in glTF.
    PerCurve,
}

/// One object: a joint, a sensor, a camera.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Its name, which is also its rotation track's.
    pub name: String,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// Whether its pose is given in the axes of another object, though that is not its `parent`.
    pub is_relative: bool,
    /// Its place in its parent, for whichever parts have no curve.
    pub rest: Transform,
    /// Its rotation track.
    pub rotation: Option<RotationCurve>,
    /// Its position in its parent.
    pub position: Option<Curve>,
    /// Its scale.
    pub scale: Option<Curve>,
    /// Other vectors that must turn with the axes, such as velocities.
    pub vectors: Vec<NamedVector>,
}

/// A vector that is recorded beside a pose.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedVector {
    /// What the file calls it.
    pub name: String,
    /// How it follows a change of space.
    pub kind: VectorKind,
    /// Its values.
    pub curve: Curve,
}

impl Node {
    /// Every curve that it has.
    pub fn curves(&self) -> impl Iterator<Item = &Curve> {
        self.rotation.iter().map(|rotation| &rotation.curve).chain(self.vector_curves())
    }

    /// Every curve that it has.
    pub fn curves_mut(&mut self) -> impl Iterator<Item = &mut Curve> {
        let vectors = self.vectors.iter_mut().map(|vector| &mut vector.curve);
        let rotation = self.rotation.iter_mut().map(|rotation| &mut rotation.curve);
        rotation.chain(&mut self.position).chain(&mut self.scale).chain(vectors)
    }

    /// `conversion` as it applies to this node, whose pose may be in an object's axes and not the world's.
    pub(crate) fn adapt(&self, conversion: Conversion) -> Conversion {
        if self.parent.is_some() || self.is_relative { conversion.for_child() } else { conversion }
    }

    pub(crate) fn vector_curves(&self) -> impl Iterator<Item = &Curve> {
        self.position
            .iter()
            .chain(&self.scale)
            .chain(self.vectors.iter().map(|vector| &vector.curve))
    }

    /// Each curve of vectors, with what it measures.
    pub(crate) fn vectors_mut(&mut self) -> impl Iterator<Item = (VectorKind, &mut Curve)> {
        (self.position.iter_mut().map(|curve| (VectorKind::Point, curve)))
            .chain(self.scale.iter_mut().map(|curve| (VectorKind::Scale, curve)))
            .chain(self.vectors.iter_mut().map(|vector| (vector.kind, &mut vector.curve)))
    }
}

impl Clip {
    /// A log of one object's rotation.
    #[must_use]
    pub fn from_track(name: &str, rotation: RotationCurve) -> Self {
        let node = Node { name: name.to_owned(), rotation: Some(rotation), ..Node::default() };
        Self { nodes: vec![node], ..Self::default() }
    }

    /// Each rotation track, with its node's index.
    pub fn tracks(&self) -> impl Iterator<Item = (usize, &RotationCurve)> {
        self.nodes
            .iter()
            .enumerate()
            .filter_map(|(index, node)| Some((index, node.rotation.as_ref()?)))
    }

    /// Every curve of every node.
    pub fn curves(&self) -> impl Iterator<Item = &Curve> {
        self.nodes.iter().flat_map(Node::curves)
    }

    /// The form of one of its tracks.
    #[must_use]
    pub fn convention(&self, track: &RotationCurve) -> Convention {
        self.space.with_encoding(track.encoding)
    }

    pub(crate) fn require_own_poses(&self) -> Result<(), ClipError> {
        Ok(self.space.require_own_poses()?)
    }

    /// The earliest and latest times of any key.
    #[must_use]
    pub fn span(&self) -> Option<[Time; 2]> {
        let times = || self.timelines().flat_map(|times| times.iter().copied());
        Some([times().min()?, times().max()?])
    }

    /// The time for which it is played: its [`span`](Self::span), but from zero if each curve has
    /// its own keys and they start later.
    #[must_use]
    pub fn played_span(&self) -> Option<[Time; 2]> {
        let [first, last] = self.span()?;
        Some([if self.keying == Keying::PerCurve { first.min(Time::ZERO) } else { first }, last])
    }

    /// The times that all curves share, if they do.
    #[must_use]
    pub fn shared_times(&self) -> Option<&Arc<[Time]>> {
        let mut timelines = self.timelines();
        let first = timelines.next()?;
        timelines.all(|times| times == first).then_some(first)
    }

    /// The curves' times, passing over repeats of one shared list.
    pub(crate) fn timelines(&self) -> impl Iterator<Item = &Arc<[Time]>> {
        let mut last = None;
        let is_new =
            move |times: &&Arc<[Time]>| last.replace(times.as_ptr()) != Some(times.as_ptr());
        self.curves().map(|curve| &curve.times).filter(is_new)
    }
}
