//! From a glTF or GLB file to clips.

use serde_json::Value;
use slerpy::Encoding;

use super::accessor::Reader;
use super::json::At;
use super::nodes::Nodes;
use super::{Gltf, OWN_SPACE, buffers, clips, glb, uri, views};
use crate::format::{Loaded, Source};
use crate::input::read_all;
use crate::skeleton::require_memory;
use crate::{Error, Input, Place, ReadOptions, Result};

/// Whether a file that starts like this is GLB, or else JSON.
pub(crate) fn recognises(start: &[u8]) -> bool {
    let is_binary = start
        .strip_prefix(glb::MAGIC)
        .is_some_and(|rest| rest.get(1..4).is_none_or(|version| version == [0; 3]));
    let inside = start.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    is_binary || inside.is_some_and(|inside| matches!(inside.first(), None | Some(b'"' | b'}')))
}

pub(crate) fn read(input: Input, options: &ReadOptions) -> Result<Loaded> {
    if options.rate.is_some() || options.times.is_some() {
        return Err(Error::new("glTF's curves have their own times, and cannot be given others")
            .with_remedy("leave out --input-rate and --times; `slerpy resample` makes new keys"));
    }
    let (folder, size) = (input.path().and_then(uri::folder_of), input.size());
    let (text, binary, later_chunks) = if input.peek().starts_with(glb::MAGIC) {
        let chunks = glb::read(input.into_bytes(), size)?;
        (chunks.json, chunks.binary, Some(chunks.later))
    } else {
        (read_all(size, input.into_text())?, None, None)
    };
    let (text, json) = parse(text)?;
    let root = At::root(&json);
    check_version(&root)?;
    for list in ["accessors", "images"] {
        root.get(list).objects()?;
    }
    let allow_outside_files = options.allow_outside_files;
    let buffers = buffers::load(&root, binary, folder.as_deref(), allow_outside_files)?;
    let (views, nodes) = (views::read(&root)?, Nodes::read(&root)?);
    let space = options.from.or(*OWN_SPACE).resolve_around(Encoding::XYZW)?.space_form();
    let (clips, animations) =
        clips::read(Reader::new(root, &buffers, &views), &nodes, space)?.into_iter().unzip();

    let posed_in_part = |error| format!("{error}; the node is posed by its position alone");
    let notes = nodes.odd_matrix.iter().map(posed_in_part).collect();
    let gltf = Gltf {
        text,
        json,
        later_chunks,
        buffers,
        views,
        nodes,
        animations,
        folder,
        allow_outside_files,
        space,
    };
    Ok(Loaded { clips, source: Source::Gltf(Box::new(gltf)), notes })
}

fn parse(bytes: Vec<u8>) -> Result<(String, Value)> {
    /// About what a value takes once parsed, with its key and its copy in the output.
    const BYTES_PER_VALUE: usize = 256;

    let values = memchr::memchr3_iter(b',', b'[', b'{', &bytes).count();
    require_memory(values.saturating_mul(BYTES_PER_VALUE), "its JSON")?;
    match serde_json::from_slice(&bytes) {
        Ok(json) => Ok((String::from_utf8(bytes).map_err(Error::new)?, json)),
        Err(error) => {
            let line = bytes
                .split(|&byte| byte == b'\n')
                .nth(error.line().saturating_sub(1))
                .unwrap_or_default();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let column = error.column().min(line.len());
            Err(Error::new(format!("the JSON is not valid at column {column}: {cause}"))
                .at(Place::Line(error.line() as u64))
                .with_excerpt(line, column.saturating_sub(1)..column))
        }
    }
}

fn check_version(root: &At) -> Result<()> {
    let asset = &root.value["asset"];
    let spelled =
        |version: &Value| version.as_str().map_or_else(|| version.to_string(), str::to_owned);
    match (&asset["version"], &asset["minVersion"]) {
        // Version 1 needs no `asset`, and keeps its lists as objects.
        (Value::Null, _) if root.value["nodes"].is_object() => Err(glb::unsupported_version("1")),
        (Value::Null, _) => Err(Error::new("this is JSON, but not glTF: it has no /asset/version")),
        (version, _) if spelled(version).split('.').next() != Some("2") => {
            Err(glb::unsupported_version(&spelled(version)))
        }
        (_, least) if !least.is_null() && spelled(least) != "2.0" => Err(Error::new(format!(
            "this needs a reader of glTF {}, and only glTF 2.0 is supported",
            spelled(least)
        ))),
        _ => Ok(()),
    }
}
