//! Putting a document's clips into the JSON of its source, or into a new file.

use std::collections::HashMap;

use serde_json::json;
use slerpy::{Clip, Curve, Time};

use super::accessor::Reader;
use super::channels::{self, Channel, Curves};
use super::encode::{Encoded, Encoder, Target, targets};
use super::json::{At, index, items, push};
use super::storage::{Storage, User};
use super::{Draft, Gltf, nodes};
use crate::{Document, Error, Result, skeleton};

/// A log that starts later than this is moved to zero, where players start and an f32 is finest.
const LATEST_START: Time = Time::from_nanos(1_000_000_000);

pub(super) fn draft<'a>(document: &Document, source: Option<&'a Gltf>) -> Result<Draft<'a>> {
    let draft = match source {
        Some(gltf) => {
            let buffers =
                gltf.buffers.iter().map(|buffer| Some(buffer.as_ref()?.bytes().into())).collect();
            Draft { json: gltf.json.clone(), buffers, notes: Vec::new() }
        }
        None => {
            let generator = concat!("Slerpy ", env!("CARGO_PKG_VERSION"));
            let asset = json!({"version": "2.0", "generator": generator});
            Draft { json: json!({"asset": asset}), buffers: Vec::new(), notes: Vec::new() }
        }
    };
    let mut editor =
        Editor { document, draft, storage: Storage::default(), encoder: Encoder::new(document) };
    match source {
        Some(gltf) => editor.update(gltf)?,
        None => editor.build()?,
    }
    let Editor { mut draft, storage, encoder, .. } = editor;
    storage.store(&mut draft, source)?;
    draft.notes.extend(document.clips.iter().filter_map(skeleton::note_on_vectors));
    draft.notes.extend(encoder.notes());
    Ok(draft)
}

struct Editor<'a, 'b> {
    document: &'b Document,
    draft: Draft<'a>,
    storage: Storage,
    encoder: Encoder<'b>,
}

impl Editor<'_, '_> {
    /// Makes the nodes and animations of a new file.
    fn build(&mut self) -> Result<()> {
        let (mut roots, mut first) = (Vec::new(), 0);
        for (at, clip) in self.document.clips.iter().enumerate() {
            // Clips of one skeleton share its nodes.
            if at == 0 || !has_same_nodes(clip, &self.document.clips[at - 1]) {
                first = items(&self.draft.json["nodes"]).len();
                for (index, node) in clip.nodes.iter().enumerate() {
                    let mut object =
                        if node.name.is_empty() { json!({}) } else { json!({"name": node.name}) };
                    nodes::write_rest(&mut object, node)?;
                    push(&mut self.draft.json["nodes"], object);
                    match node.parent {
                        Some(parent) => {
                            _ = push(
                                &mut self.draft.json["nodes"][first + parent]["children"],
                                (first + index).into(),
                            )
                        }
                        None => roots.push(first + index),
                    }
                }
            }
            let start = clip.span().map_or(Time::ZERO, |[start, _]| start);
            let origin =
                if (Time::ZERO..=LATEST_START).contains(&start) { Time::ZERO } else { start };
            let animation = items(&self.draft.json["animations"]).len();
            for target in targets(self.document, at, animation, origin) {
                self.add_channel(target, first + target.node)?;
            }
            if origin != Time::ZERO && items(&self.draft.json["animations"]).len() > animation {
                self.draft.json["animations"][animation]["extras"] =
                    json!({"start_seconds": origin.to_string()});
                self.draft
                    .notes
                    .push(format!("the animation starts at time 0, which stands for {origin} s"));
            }
        }
        if !roots.is_empty() {
            (self.draft.json["scene"], self.draft.json["scenes"]) =
                (0.into(), json!([{"nodes": roots}]));
        }
        Ok(())
    }

    /// Changes whatever differs from the source.
    fn update(&mut self, gltf: &Gltf) -> Result<()> {
        let has_changed_space = skeleton::has_changed_space(self.document, &gltf.space);
        if has_changed_space {
            gltf.check_change_of_space(self.document)?;
        }
        let root = At::root(&gltf.json);
        let mut originals = Curves::new(Reader::new(root.clone(), &gltf.buffers, &gltf.views));
        for (at, (clip, &animation)) in
            self.document.clips.iter().zip(&self.document.clip_indices).enumerate()
        {
            let members = &gltf.animations[animation].members;
            if clip.nodes.len() != members.len() {
                return Err(Error::new("the clip no longer has the file's nodes"));
            }
            for (node, &index) in clip
                .nodes
                .iter()
                .zip(members)
                .filter(|(node, index)| node.rest != gltf.nodes.all[**index].rest)
            {
                nodes::write_rest(&mut self.draft.json["nodes"][index], node)?;
            }
            let own = root.get("animations").item(animation);
            let mut channels: HashMap<_, _> = channels::of_animation(&own, &root)?
                .into_iter()
                .map(|channel| ((channel.node, channel.path), channel))
                .collect();
            let mut users: HashMap<usize, usize> = HashMap::new();
            items(&own.value["channels"])
                .iter()
                .filter_map(|channel| index(&channel["sampler"]))
                .for_each(|sampler| *users.entry(sampler).or_default() += 1);
            for target in targets(self.document, at, animation, Time::ZERO) {
                let node = members[target.node];
                match channels.remove(&(node, target.path)) {
                    Some(channel) => {
                        let original = originals.read(&channel)?;
                        self.change_channel(
                            target,
                            &channel,
                            &original,
                            users.entry(channel.sampler).or_default(),
                        )?;
                    }
                    None => {
                        // An animated node may not have a matrix.
                        if !gltf.json["nodes"][node]["matrix"].is_null() {
                            nodes::write_rest(
                                &mut self.draft.json["nodes"][node],
                                &clip.nodes[target.node],
                            )?;
                        }
                        self.add_channel(target, node)?;
                    }
                }
            }
            if has_changed_space && !channels.is_empty() {
                let cause = "a glTF file has one space, which cannot change for some tracks alone";
                return Err(Error::new(cause).with_remedy("leave out --track"));
            }
        }
        Ok(())
    }

    fn add_channel(&mut self, target: Target, node: usize) -> Result<()> {
        let Some(encoded) = self.encoder.encode(target, None)? else { return Ok(()) };
        if items(&self.draft.json["animations"]).len() == target.animation {
            let stem = std::path::Path::new(self.document.name())
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let own = &self.document.clips[target.clip].name;
            push(
                &mut self.draft.json["animations"],
                json!({"name": if own.is_empty() { &*stem } else { own }}),
            );
        }
        let animation = &mut self.draft.json["animations"][target.animation];
        let sampler = push(&mut animation["samplers"], json!({"input": null, "output": null}));
        push(
            &mut animation["channels"],
            json!({"sampler": sampler, "target": {"node": node, "path": target.path.word()}}),
        );
        self.fill_sampler(target.animation, sampler, encoded, None);
        Ok(())
    }

    /// `users` counts the channels that still have this one's sampler.
    fn change_channel(
        &mut self,
        target: Target,
        channel: &Channel,
        original: &Curve,
        users: &mut usize,
    ) -> Result<()> {
        if target.curve == original {
            return Ok(());
        }
        let before = (original, &self.draft.json["accessors"][channel.output]);
        let encoded = self.encoder.encode(target, Some(before))?;
        let encoded =
            encoded.ok_or_else(|| self.encoder.error(target, "has no key with a value"))?;
        let (animation, mut sampler) =
            (&mut self.draft.json["animations"][target.animation], channel.sampler);
        if *users > 1 {
            *users -= 1;
            let copy = animation["samplers"][sampler].clone();
            sampler = push(&mut animation["samplers"], copy);
            animation["channels"][channel.index]["sampler"] = sampler.into();
        }
        self.fill_sampler(target.animation, sampler, encoded, Some(channel));
        Ok(())
    }

    fn fill_sampler(
        &mut self,
        animation: usize,
        sampler: usize,
        encoded: Encoded,
        before: Option<&Channel>,
    ) {
        if before.is_none_or(|before| before.playback != encoded.playback) {
            self.draft.json["animations"][animation]["samplers"][sampler]["interpolation"] =
                channels::interpolation_name(encoded.playback).into();
        }
        let fields = [
            ("input", encoded.times, before.map(|before| before.input)),
            ("output", Some(encoded.values), before.map(|before| before.output)),
        ];
        for (field, data, accessor) in fields {
            if let Some(data) = data {
                self.storage.request(User { animation, sampler, field }, accessor, data);
            }
        }
    }
}

fn has_same_nodes(clip: &Clip, other: &Clip) -> bool {
    clip.nodes.len() == other.nodes.len()
        && clip
            .nodes
            .iter()
            .zip(&other.nodes)
            .all(|(a, b)| (&a.name, a.parent, a.rest) == (&b.name, b.parent, b.rest))
}
