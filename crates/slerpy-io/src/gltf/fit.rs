//! What glTF demands of a clip, and what a glTF file cannot do without.

use slerpy::{Clip, ClipError, ConvertOptions, Encoding, Keying, Time};

use super::json::items;
use super::{Gltf, OWN_SPACE, keyframes};
use crate::describe::{counted, listed};
use crate::format::Fit;
use crate::{Document, Error, Layout, Result};

/// Why glTF cannot hold what `options` asks for, if it cannot.
fn refusal(options: &ConvertOptions) -> Option<&'static str> {
    let form = options.target.form.or(*OWN_SPACE);
    let [asked, own] = [form, *OWN_SPACE].map(|form| form.space());
    if (asked.handedness, asked.object(), asked.length.or(own.length))
        != (own.handedness, own.object(), own.length)
    {
        return Some(
            "glTF is always right-handed, +Y up, +Z forward and in metres, so its space cannot be changed",
        );
    }
    let names_another = form.names_encoding()
        && !form.resolve().is_ok_and(|named| named.encoding == Encoding::XYZW);
    (options.best_order || names_another).then_some("glTF holds rotations only as xyzw quaternions")
}

pub(crate) fn holds(options: &ConvertOptions) -> bool {
    refusal(options).is_none()
}

pub(crate) fn fit(clip: &Clip, mut options: ConvertOptions) -> Result<Fit> {
    if let Some(cause) = refusal(&options) {
        return Err(Error::new(cause).with_remedy("leave out --to, or write CSV or BVH"));
    }
    let dropouts = if clip.keying == Keying::Rows { clip.dropouts(options.gaps) } else { 0 };
    if dropouts > 0 {
        let cause = format!(
            "the log has {}, across which a player of glTF would invent motion",
            counted(dropouts, "dropout")
        );
        return Err(Error::new(cause).with_remedy(
            "to bridge gaps, give --max-gap SECONDS, or use `slerpy repair --fill-gaps`",
        ));
    }
    (options.target.form, options.keying) = (*OWN_SPACE, Some(Keying::PerCurve));
    Ok(Fit { times: keys_at_rate, ..Fit::new(options) })
}

/// An animation lasts until its last key, so that stays, or a loop would change its length.
fn keys_at_rate(clip: &Clip, rate: f64) -> std::result::Result<Vec<Time>, ClipError> {
    let mut times = clip.times_at_rate(rate)?;
    if let Some([_, last]) = clip.span().filter(|_| clip.keying == Keying::PerCurve) {
        // Sampled at the very times that will be stored.
        times
            .iter_mut()
            .for_each(|time| *time = keyframes::time_meant(time.seconds() as f32).unwrap_or(*time));
        times.retain(|time| (last.seconds() - time.seconds()) * rate > 1e-3);
        times.push(last);
    }
    Ok(times)
}

impl Gltf {
    /// Checks that the clips can be written as `layout`. Returns a note on the channels that go
    /// with the meshes and materials which they drive, where `layout` has none.
    pub fn leave_for(&self, layout: Layout, document: &Document) -> Result<Option<String>> {
        match layout {
            Layout::Gltf if self.later_chunks.as_ref().is_some_and(|later| !later.is_empty()) => {
                let cause = "the file has chunks of an extension, which only a GLB can hold";
                return Err(Error::new(cause).with_remedy("write a .glb"));
            }
            Layout::Gltf | Layout::Glb => return Ok(None),
            Layout::Bvh => self.require_rest_poses()?,
            _ => {}
        }
        let others = document.clip_indices.iter().map(|&clip| self.animations[clip].others).sum();
        let moves = document.clips.iter().any(|clip| clip.curves().next().is_some());
        // A skeleton with no animation at all makes a BVH of its pose at rest.
        if !moves && (others > 0 || layout.is_table()) {
            let cause = format!("no node moves, so {} would hold no motion", layout.title());
            return Err(Error::new(cause).with_remedy("only glTF holds meshes and morph weights"));
        }
        Ok((others > 0).then(|| {
            format!(
                "{} has no meshes or materials, and leaves out {} of their weights or properties",
                layout.title(),
                counted(others, "channel")
            )
        }))
    }

    /// Fails unless every node's place at rest is fully known.
    fn require_rest_poses(&self) -> Result<()> {
        self.nodes.odd_matrix.clone().map_or(Ok(()), Err)
    }

    /// Refuses a change of space unless everything in the file would follow it.
    pub(super) fn check_change_of_space(&self, document: &Document) -> Result<()> {
        let mut fixed: Vec<&str> = ["meshes", "skins", "cameras"]
            .into_iter()
            .filter(|list| !items(&self.json[list]).is_empty())
            .collect();
        fixed.extend(items(&self.json["extensionsUsed"]).iter().filter_map(|name| name.as_str()));
        if !fixed.is_empty() {
            let cause = format!(
                "the space of a glTF file cannot be changed, because these would not follow: {}",
                listed(&fixed)
            );
            return Err(Error::new(cause)
                .with_remedy("export it again in the right space, or write CSV or BVH"));
        }
        if document.clips.len() < self.animations.len()
            || self
                .animations
                .iter()
                .any(|animation| animation.members.len() < self.nodes.all.len())
        {
            return Err(Error::new(
                "a glTF file has one space, which cannot change for some clips alone",
            )
            .with_remedy("leave out --clip"));
        }
        self.require_rest_poses()
    }
}
