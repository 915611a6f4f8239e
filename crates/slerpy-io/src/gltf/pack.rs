//! Laying a draft out as one file that stands alone, or as one with others beside it.

use std::borrow::Cow;
use std::collections::HashMap;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::beside::Beside;
use super::json::{index, items, push, remove, set_whole, whole};
use super::references::Opaque;
use super::uri::{self, Uri};
use super::{Draft, Gltf, glb, meshopt, text};
use crate::skeleton::require_memory;
use crate::{Error, Layout, Output, Result};

pub(super) fn write(
    draft: Draft,
    source: Option<&Gltf>,
    layout: Layout,
    output: &mut Output,
) -> Result<Vec<String>> {
    // The buffers may all be one file, which joining or embedding them would copy for each.
    let later: usize = draft.buffers.iter().flatten().skip(1).map(|bytes| bytes.len()).sum();
    require_memory(later.saturating_mul(3), "its buffers")?;
    let opaque = Opaque::find(&draft.json);
    let later_chunks = source.and_then(|gltf| gltf.later_chunks.as_deref()).unwrap_or_default();
    let mut packer = Packer { draft, source, beside: output.path().and_then(Beside::new), output };
    let has_chunk = layout == Layout::Glb && packer.gather_buffers(&opaque);
    // A GLB that kept its images apart meant to.
    let embeds_images = packer.beside.is_none()
        || (layout == Layout::Glb && source.is_some_and(|gltf| gltf.layout() != layout));
    packer.place_images(embeds_images, has_chunk)?;
    for pointer in &opaque.uris {
        packer.copy_file(pointer)?;
    }
    for buffer in usize::from(has_chunk)..packer.draft.buffers.len() {
        packer.place_buffer(buffer, layout)?;
    }

    let Packer { draft: Draft { mut json, buffers, notes }, output, .. } = packer;
    let chunk = buffers.first().and_then(Option::as_deref).filter(|_| has_chunk);
    if let Some(chunk) = chunk {
        remove(&mut json["buffers"][0], "uri");
        set_whole(&mut json["buffers"][0], "byteLength", chunk.len() as u64);
    }
    let text = match source {
        Some(gltf) => text::rewrite(&gltf.text, &gltf.json, &json),
        None if layout == Layout::Glb => json.to_string(),
        None => format!("{json:#}\n"),
    };
    if layout == Layout::Glb {
        glb::write(text.as_bytes(), chunk, later_chunks, output)?;
    } else {
        output.write(text.as_bytes())?;
    }
    Ok(notes)
}

struct Packer<'a, 'b, 'c> {
    draft: Draft<'a>,
    source: Option<&'a Gltf>,
    /// Where other files can go, unless the output must stand alone.
    beside: Option<Beside>,
    output: &'b mut Output<'c>,
}

impl Packer<'_, '_, '_> {
    /// Joins the buffers that have data into buffer 0. Returns whether that can be a GLB's chunk.
    fn gather_buffers(&mut self, opaque: &Opaque) -> bool {
        let Draft { json, buffers, .. } = &mut self.draft;
        let real: Vec<usize> =
            (0..buffers.len()).filter(|&buffer| buffers[buffer].is_some()).collect();
        let says_more = |&buffer: &usize| {
            ["extras", "extensions"].iter().any(|key| !json["buffers"][buffer][key].is_null())
        };
        if real.is_empty() || real == [0] || opaque.uses_buffers || real[1..].iter().any(says_more)
        {
            return real.first() == Some(&0);
        }
        let (mut joined, mut objects, mut places) =
            (Vec::new(), vec![json["buffers"][real[0]].clone()], Vec::new());
        for (bytes, object) in buffers.iter().zip(items(&json["buffers"])) {
            joined.resize(joined.len().next_multiple_of(4), 0);
            places.push(if bytes.is_some() { (0, joined.len()) } else { (objects.len(), 0) });
            match bytes {
                Some(bytes) => joined.extend_from_slice(bytes),
                None => objects.push(object.clone()),
            }
        }
        let relocate = |span: &mut Value| {
            if let Some(&(buffer, start)) =
                index(&span["buffer"]).and_then(|buffer| places.get(buffer))
            {
                set_whole(
                    span,
                    "byteOffset",
                    whole(&span["byteOffset"]).unwrap_or(0) + start as u64,
                );
                set_whole(span, "buffer", buffer as u64);
            }
        };
        for view in json.get_mut("bufferViews").and_then(Value::as_array_mut).into_iter().flatten()
        {
            relocate(view);
            for name in meshopt::EXTENSIONS {
                view.get_mut("extensions")
                    .and_then(|extensions| extensions.get_mut(name))
                    .into_iter()
                    .for_each(relocate);
            }
        }
        *buffers = vec![None; objects.len()];
        (buffers[0], json["buffers"]) = (Some(joined.into()), objects.into());
        true
    }

    fn place_buffer(&mut self, buffer: usize, layout: Layout) -> Result<()> {
        let Some(bytes) = &self.draft.buffers[buffer] else { return Ok(()) };
        let (object, is_changed) =
            (&mut self.draft.json["buffers"][buffer], matches!(bytes, Cow::Owned(_)));
        let before = object["uri"].as_str().map(Uri::parse);
        // New files are written whole. Only data that was apart, or binary, goes beside them.
        let beside =
            self.beside.as_mut().filter(|_| layout == Layout::Gltf && self.source.is_some());
        let uri = match (before, beside) {
            (Some(Uri::Data(_)), _) if !is_changed => return Ok(()),
            (Some(Uri::Data(_)), _) | (_, None) => uri::embed("application/octet-stream", bytes),
            (Some(Uri::File(path)), Some(beside)) if !is_changed => {
                let whole_file = self
                    .source
                    .and_then(|gltf| gltf.buffers[buffer].as_ref())
                    .map_or(&**bytes, |buffer| &buffer.bytes);
                match beside.copy(&path, whole_file, self.output)? {
                    Some(uri) => uri,
                    None => return Ok(()),
                }
            }
            (_, Some(beside)) => {
                let name = beside.add_buffer(bytes, self.output)?;
                self.draft
                    .notes
                    .push(format!("buffer {buffer} is in {}, beside the output", name.display()));
                uri::of_path(&name)
            }
        };
        object["uri"] = uri.into();
        Ok(())
    }

    fn place_images(&mut self, embeds: bool, has_chunk: bool) -> Result<()> {
        // Several images may be one file.
        let mut views: HashMap<PathBuf, (usize, &str)> = HashMap::new();
        for image in 0..items(&self.draft.json["images"]).len() {
            let pointer = format!("/images/{image}/uri");
            if !embeds {
                self.copy_file(&pointer)?;
                continue;
            }
            let Some((path, real)) = self.find_file(&pointer) else { continue };
            if !views.contains_key(&real) {
                let Some(bytes) = self.load(&pointer, &path, &real) else { continue };
                let Some(kind) = media_type(&bytes) else {
                    self.report(
                        &pointer,
                        &Error::new(format!(
                            "`{}` is no kind of image that glTF knows",
                            path.display()
                        )),
                    );
                    continue;
                };
                let Some(chunk) =
                    self.draft.buffers.first_mut().and_then(Option::as_mut).filter(|_| has_chunk)
                else {
                    self.draft.json["images"][image]["uri"] = uri::embed(kind, &bytes).into();
                    continue;
                };
                let start = chunk.len().next_multiple_of(4);
                chunk.to_mut().resize(start, 0);
                chunk.to_mut().extend_from_slice(&bytes);
                let view = push(
                    &mut self.draft.json["bufferViews"],
                    json!({"buffer": 0, "byteOffset": start, "byteLength": bytes.len()}),
                );
                views.insert(real.clone(), (view, kind));
            }
            let (object, (view, kind)) = (&mut self.draft.json["images"][image], views[&real]);
            remove(object, "uri");
            (object["bufferView"], object["mimeType"]) = (view.into(), kind.into());
        }
        Ok(())
    }

    /// Makes sure that the file which the URI at `pointer` names is beside the output too.
    fn copy_file(&mut self, pointer: &str) -> Result<()> {
        let Some((path, real)) = self.find_file(pointer) else { return Ok(()) };
        if self.beside.as_ref().is_some_and(|beside| beside.finds(&path, &real)) {
            return Ok(());
        }
        let Some(bytes) = self.load(pointer, &path, &real) else { return Ok(()) };
        let uri = match &mut self.beside {
            Some(beside) => beside.copy(&path, &bytes, self.output)?,
            None => {
                Some(uri::embed(media_type(&bytes).unwrap_or("application/octet-stream"), &bytes))
            }
        };
        if let Some((uri, slot)) = uri.zip(self.draft.json.pointer_mut(pointer)) {
            *slot = uri.into();
        }
        Ok(())
    }

    /// The path as given and the real path, if the URI at `pointer` names a file that may be read.
    fn find_file(&mut self, pointer: &str) -> Option<(PathBuf, PathBuf)> {
        let (gltf, uri) = (self.source?, self.draft.json.pointer(pointer)?.as_str()?);
        let Uri::File(path) = Uri::parse(uri) else { return None };
        let real = uri::locate(&path, gltf.folder.as_deref(), gltf.allow_outside_files);
        Some((path, real.map_err(|error| self.report(pointer, &error)).ok()?))
    }

    fn load(&mut self, pointer: &str, path: &Path, real: &Path) -> Option<Vec<u8>> {
        uri::read(path, real).map_err(|error| self.report(pointer, &error)).ok()
    }

    /// A missing image spoils no animation, so it is not fatal.
    fn report(&mut self, pointer: &str, error: &Error) {
        self.draft.notes.push(format!("{pointer} is kept, but its file is not copied: {error}"));
    }
}

/// The type of an image, by its signature.
fn media_type(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(usize, &[u8], &str); 5] = [
        (0, b"\x89PNG", "image/png"),
        (0, b"\xff\xd8\xff", "image/jpeg"),
        (8, b"WEBP", "image/webp"),
        (0, b"\xabKTX 20", "image/ktx2"),
        (4, b"ftypavif", "image/avif"),
    ];
    signatures
        .into_iter()
        .find_map(|(at, signature, kind)| bytes.get(at..)?.starts_with(signature).then_some(kind))
}
