//! From a document's curves to the content of samplers.

use serde_json::Value;
use slerpy::{ClipError, ClipFault, Curve, Encoding, Node, Playback, Time};

use super::accessor::Component;
use super::channels::Path;
use super::json::At;
use super::keyframes::{self, Data, Keyframes};
use crate::describe::counted;
use crate::{Document, Error, Result};

/// One curve of the document, and where it goes.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub clip: usize,
    pub node: usize,
    pub path: Path,
    pub curve: &'a Curve,
    pub animation: usize,
    /// The time that becomes zero.
    origin: Time,
}

/// Every curve of a clip.
pub(super) fn targets(
    document: &Document,
    clip: usize,
    animation: usize,
    origin: Time,
) -> impl Iterator<Item = Target<'_>> {
    document.clips[clip].nodes.iter().enumerate().flat_map(move |(node, own)| {
        Path::ALL.into_iter().filter_map(move |path| {
            Some(Target { clip, node, path, curve: path.curve(own)?, animation, origin })
        })
    })
}

/// A sampler's content. It has no times if those of the file stay.
pub(super) struct Encoded {
    pub times: Option<Data>,
    pub values: Data,
    pub playback: Playback,
}

pub(super) struct Encoder<'a> {
    document: &'a Document,
    /// The most keys of any one curve that were left out, for each reason.
    missing: usize,
    repeated: usize,
}

impl<'a> Encoder<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, missing: 0, repeated: 0 }
    }

    /// What has been left out.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let reasons = [
            (self.missing, "having no value"),
            (self.repeated, "having the next one's time, as far as glTF's 32-bit times can tell"),
        ];
        let note = |(count, reason)| format!("{} left out for {reason}", counted(count, "key"));
        reasons.into_iter().filter(|(count, _)| *count > 0).map(note)
    }

    fn node(&self, target: Target) -> &Node {
        &self.document.clips[target.clip].nodes[target.node]
    }

    pub fn error(&self, target: Target, fault: &str) -> Error {
        target.path.error(self.node(target), fault)
    }

    /// `before` is the curve that it replaces, and the accessor of that curve's values. The result
    /// is `None` if no key has a value.
    pub fn encode(
        &mut self,
        target: Target,
        before: Option<(&Curve, &Value)>,
    ) -> Result<Option<Encoded>> {
        let Target { curve, path, .. } = target;
        let is_xyzw =
            |node: &Node| node.rotation.iter().all(|track| track.encoding == Encoding::XYZW);
        if !is_xyzw(self.node(target))
            || curve.numbers.len() != curve.times.len() * path.width()
            || (curve.playback == Playback::Cubic
                && curve.tangents.len() != 2 * curve.numbers.len())
        {
            return Err(self.error(target, "is not in glTF's form"));
        }
        let keeps_times = before.is_some_and(|(original, _)| original.times == curve.times)
            && !curve.numbers.iter().any(|number| number.is_nan());
        let (keys, times) = if keeps_times {
            ((0..curve.times.len()).collect(), None)
        } else {
            let Keyframes { keys, seconds, .. } = self.keyframes(target)?;
            (keys, Some(Data::floats(&seconds, 1)))
        };
        let playback = match curve.playback {
            _ if keys.is_empty() => return Ok(None),
            // A spline needs two keys.
            Playback::Cubic if keys.len() > 1 => Playback::Cubic,
            Playback::Step => Playback::Step,
            _ => Playback::Samples,
        };

        let mut numbers = keyframes::elements(curve, &keys, playback);
        if before.is_none() && path == Path::Rotation && playback != Playback::Cubic {
            keyframes::normalise(&mut numbers);
        }
        path.require_f32(self.node(target), &numbers)?;
        let quantised = before.filter(|(_, accessor)| accessor["normalized"] == true).and_then(
            |(_, accessor)| {
                let component = Component::read(&At::root(&accessor["componentType"])).ok()?;
                Data::normalised(&numbers, path.width(), component)
            },
        );
        let values = quantised.unwrap_or_else(|| Data::floats(&numbers, path.width()));
        Ok(Some(Encoded { times, values, playback }))
    }

    fn keyframes(&mut self, target: Target) -> Result<Keyframes> {
        let times = &target.curve.times;
        let keyframes = Keyframes::new(target.curve, target.origin).map_err(|[key, before]| {
            let fault = ClipFault::Backward { from: times[before], to: times[key] };
            self.document.explain(&ClipError { fault, key: Some((target.node, key)) })
        })?;
        if let Some(start) = keyframes.seconds.first().filter(|&&start| start < 0.0) {
            return Err(Error::new(format!(
                "glTF has no times before zero, and a key is at {} s",
                *start as f32
            )));
        }
        (self.missing, self.repeated) =
            (self.missing.max(keyframes.missing), self.repeated.max(keyframes.repeated));
        Ok(keyframes)
    }
}
