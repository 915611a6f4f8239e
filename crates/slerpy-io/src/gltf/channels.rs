//! The channels of an animation, and the curves that their samplers hold.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use slerpy::{Curve, Encoding, Node, Playback, RotationCurve, Time};

use super::accessor::Reader;
use super::json::At;
use super::keyframes;
use crate::{Error, Result};

/// The part of a node that a channel drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Path {
    Translation,
    Rotation,
    Scale,
}

impl Path {
    pub const ALL: [Self; 3] = [Self::Translation, Self::Rotation, Self::Scale];

    pub fn word(self) -> &'static str {
        ["translation", "rotation", "scale"][self as usize]
    }

    pub fn width(self) -> usize {
        if self == Self::Rotation { 4 } else { 3 }
    }

    pub fn curve(self, node: &Node) -> Option<&Curve> {
        match self {
            Self::Translation => node.position.as_ref(),
            Self::Rotation => node.rotation.as_ref().map(|track| &track.curve),
            Self::Scale => node.scale.as_ref(),
        }
    }

    /// An error in this part of `node`.
    pub fn error(self, node: &Node, fault: &str) -> Error {
        Error::new(format!("the {} of `{}` {fault}", self.word(), node.name))
    }

    /// Refuses numbers of this part of `node` that a player could not hold.
    pub fn require_f32(self, node: &Node, numbers: &[f64]) -> Result<()> {
        let fits = numbers.iter().all(|&number| (number as f32).is_finite());
        if fits { Ok(()) } else { Err(self.error(node, "is too large for glTF's 32-bit numbers")) }
    }

    pub fn set_curve(self, node: &mut Node, curve: Curve) {
        match self {
            Self::Translation => node.position = Some(curve),
            Self::Rotation => {
                node.rotation = Some(RotationCurve { encoding: Encoding::XYZW, curve })
            }
            Self::Scale => node.scale = Some(curve),
        }
    }
}

/// A channel that moves a node.
#[derive(Clone, Copy)]
pub(super) struct Channel {
    /// Its index in the animation.
    pub index: usize,
    pub node: usize,
    pub path: Path,
    pub sampler: usize,
    /// The accessors of its sampler.
    pub input: usize,
    pub output: usize,
    pub playback: Playback,
}

pub(super) fn interpolation_name(playback: Playback) -> &'static str {
    match playback {
        Playback::Step => "STEP",
        Playback::Cubic => "CUBICSPLINE",
        Playback::Samples | Playback::Keys => "LINEAR",
    }
}

/// The channels that move nodes. Those of morph weights and extensions are no part of a clip.
pub(super) fn of_animation(animation: &At, root: &At) -> Result<Vec<Channel>> {
    let (samplers, accessors) = (animation.get("samplers"), root.get("accessors"));
    samplers.objects()?;
    let (mut channels, mut driven) = (Vec::new(), HashSet::new());
    for (index, channel) in animation.get("channels").objects()?.into_iter().enumerate() {
        let Some((node, path)) = part_driven(&channel, &root.get("nodes"))? else { continue };
        if !driven.insert((node, path)) {
            let word = path.word();
            return Err(channel
                .error(format!("an earlier channel already drives the {word} of node {node}")));
        }
        let sampler = channel.get("sampler").index_into(&samplers)?;
        let at = samplers.item(sampler);
        let playback = match at.get("interpolation").present() {
            None => Playback::Samples,
            Some(name) => [Playback::Samples, Playback::Step, Playback::Cubic]
                .into_iter()
                .find(|&playback| name.value == interpolation_name(playback))
                .ok_or_else(|| name.expected("LINEAR, STEP or CUBICSPLINE"))?,
        };
        let (input, output) =
            (at.get("input").index_into(&accessors)?, at.get("output").index_into(&accessors)?);
        channels.push(Channel { index, node, path, sampler, input, output, playback });
    }
    Ok(channels)
}

/// The node that a channel moves and the part of it, by its target or by `KHR_animation_pointer`.
fn part_driven(channel: &At, nodes: &At) -> Result<Option<(usize, Path)>> {
    let named = |word: &str| Path::ALL.into_iter().find(|path| path.word() == word);
    let target = channel.get("target");
    let (path, extensions) = (target.get("path"), target.get("extensions"));
    let word = path.text()?;
    if word == "pointer" {
        let pointer = extensions.get("KHR_animation_pointer").get("pointer");
        let parts = pointer.text()?.strip_prefix("/nodes/").and_then(|rest| rest.split_once('/'));
        let driven = parts.and_then(|(node, word)| node.parse::<usize>().ok().zip(named(word)));
        return match driven {
            Some((node, _)) if nodes.value[node].is_null() => {
                Err(pointer.error(format!("there is no node {node}")))
            }
            _ => Ok(driven),
        };
    }
    let is_extended = !extensions.value.is_null() || !channel.value["extensions"].is_null();
    match (named(word), target.get("node").present()) {
        (Some(path), Some(node)) => Ok(Some((node.index_into(nodes)?, path))),
        // Passing over a misspelt path would drop its motion.
        (None, _) if word != "weights" && !is_extended => {
            Err(path.expected("translation, rotation, scale or weights"))
        }
        _ => Ok(None),
    }
}

/// Reads curves, sharing the times that their samplers share.
pub(super) struct Curves<'a> {
    reader: Reader<'a>,
    times: HashMap<usize, Arc<[Time]>>,
}

impl<'a> Curves<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        Self { reader, times: HashMap::new() }
    }

    pub fn read(&mut self, channel: &Channel) -> Result<Curve> {
        let Channel { input, output, playback, path, .. } = *channel;
        let times = self.times(input)?;
        let (mut numbers, mut tangents) = (self.reader.numbers(output, path.width())?, Vec::new());
        let per_key = if playback == Playback::Cubic { 3 } else { 1 };
        if numbers.len() != times.len() * per_key * path.width() {
            let (found, keys, name) =
                (numbers.len() / path.width(), times.len(), interpolation_name(playback));
            let cause = format!(
                "this has {found} elements, but the {keys} {name} keys of accessor {input} need {}",
                keys * per_key
            );
            return Err(self.reader.root.get("accessors").item(output).error(cause));
        }
        if playback == Playback::Cubic {
            // Each key is its incoming tangent, its value and its outgoing tangent.
            for (at, element) in std::mem::take(&mut numbers).chunks(path.width()).enumerate() {
                if at % 3 == 1 { &mut numbers } else { &mut tangents }.extend_from_slice(element);
            }
        }
        Ok(Curve { times, numbers, tangents, playback })
    }

    fn times(&mut self, accessor: usize) -> Result<Arc<[Time]>> {
        if !self.times.contains_key(&accessor) {
            let seconds = self.reader.numbers(accessor, 1)?;
            let time = |(key, &seconds): (usize, &f64)| {
                let at = || self.reader.root.get("accessors").item(accessor);
                keyframes::time_meant(seconds as f32).map_err(|error| {
                    at().error(format!("the time of key {key} is {seconds:e} s: {error}"))
                })
            };
            let times = seconds.iter().enumerate().map(time).collect::<Result<_>>()?;
            self.times.insert(accessor, times);
        }
        Ok(Arc::clone(&self.times[&accessor]))
    }
}
