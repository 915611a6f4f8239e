//! Accessors: typed arrays within buffer views.

use std::collections::HashMap;

use super::buffers::Buffer;
use super::json::{At, items};
use super::meshopt;
use super::views::View;
use crate::Result;
use crate::skeleton::require_memory;

/// How many numbers any file may decode to, and how many more for each of its bytes. Accessors can
/// be shared, compressed or implied, so a small file could otherwise ask for any amount of memory.
const NUMBERS_ALLOWED: (u64, u64) = (8_000_000, 8);

/// The type of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Component {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
}

impl Component {
    pub fn read(at: &At) -> Result<Self> {
        let code = at.whole()?;
        let all = [Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32];
        all.into_iter()
            .find(|&component| component as u64 == code)
            .ok_or_else(|| at.expected("a component type, such as 5126"))
    }

    pub fn size(self) -> u64 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The integer that stands for 1 when normalised.
    pub fn full_scale(self) -> f64 {
        match self {
            Self::I8 => 127.0,
            Self::U8 => 255.0,
            Self::I16 => 32767.0,
            Self::U16 => 65535.0,
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    /// Appends every number in `bytes`.
    #[inline]
    pub fn decode(self, bytes: &[u8], out: &mut Vec<f64>) {
        match self {
            Self::I8 => out.extend(bytes.iter().map(|byte| f64::from(byte.cast_signed()))),
            Self::U8 => out.extend(bytes.iter().copied().map(f64::from)),
            Self::I16 => out.extend(
                bytes.as_chunks().0.iter().map(|&bytes| f64::from(i16::from_le_bytes(bytes))),
            ),
            Self::U16 => out.extend(
                bytes.as_chunks().0.iter().map(|&bytes| f64::from(u16::from_le_bytes(bytes))),
            ),
            Self::U32 => out.extend(
                bytes.as_chunks().0.iter().map(|&bytes| f64::from(u32::from_le_bytes(bytes))),
            ),
            Self::F32 => out.extend(
                bytes.as_chunks().0.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes))),
            ),
        }
    }
}

/// The name of the type with `width` components.
pub(super) fn type_name(width: usize) -> &'static str {
    ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1]
}

/// Reads the accessors of one file.
pub(super) struct Reader<'a> {
    pub root: At<'a>,
    buffers: &'a [Option<Buffer>],
    views: &'a [View],
    decoded: HashMap<usize, Vec<u8>>,
    limit: u64,
    spent: u64,
}

impl<'a> Reader<'a> {
    pub fn new(root: At<'a>, buffers: &'a [Option<Buffer>], views: &'a [View]) -> Self {
        // Several buffers may be one file.
        let sizes: HashMap<_, _> = buffers
            .iter()
            .flatten()
            .map(|buffer| (buffer.bytes.as_ptr(), buffer.bytes.len() as u64))
            .collect();
        let limit = NUMBERS_ALLOWED.0 + NUMBERS_ALLOWED.1 * sizes.values().sum::<u64>();
        Self { root, buffers, views, decoded: HashMap::new(), limit, spent: 0 }
    }

    /// The numbers of an accessor whose elements must have `width` components, end to end.
    pub fn numbers(&mut self, index: usize, width: usize) -> Result<Vec<f64>> {
        let accessor = self.root.get("accessors").item(index);
        self.refuse_unknown_extensions(&accessor)?;
        if accessor.get("type").text()? != type_name(width) {
            return Err(accessor
                .get("type")
                .expected(&format!("{} for this part of an animation", type_name(width))));
        }
        let (component, count) =
            (Component::read(&accessor.get("componentType"))?, accessor.get("count").whole()?);
        if count == 0 {
            return Err(accessor.get("count").expected("at least 1"));
        }
        let mut numbers = match accessor.get("bufferView").present() {
            Some(_) => self.elements(&accessor, component, count, width)?,
            None => {
                self.spend(count * width as u64, &accessor)?;
                vec![0.0; count as usize * width]
            }
        };
        if let Some(sparse) = accessor.get("sparse").present() {
            let (changed, indices) = (sparse.get("count").whole()?, sparse.get("indices"));
            let places = self.elements(
                &indices,
                Component::read(&indices.get("componentType"))?,
                changed,
                1,
            )?;
            let values = self.elements(&sparse.get("values"), component, changed, width)?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                if !(0.0..count as f64).contains(&place) {
                    return Err(indices.error(format!(
                        "the index {place} is not among the accessor's {count} elements"
                    )));
                }
                numbers[place as usize * width..][..width].copy_from_slice(value);
            }
        }
        if accessor.value["normalized"] == true && component != Component::F32 {
            // The most negative integer also stands for -1.
            numbers
                .iter_mut()
                .for_each(|number| *number = (*number / component.full_scale()).max(-1.0));
        }
        match numbers.iter().position(|number| !number.is_finite()) {
            Some(at) => Err(accessor.error(format!(
                "element {} holds {}, which is not a finite number",
                at / width,
                numbers[at]
            ))),
            None => Ok(numbers),
        }
    }

    /// Reads from the `bufferView` and `byteOffset` of `holder`.
    fn elements(
        &mut self,
        holder: &At,
        component: Component,
        count: u64,
        width: usize,
    ) -> Result<Vec<f64>> {
        let index = holder.get("bufferView").index_into(&self.root.get("bufferViews"))?;
        let (view, size) = (&self.views[index], component.size() * width as u64);
        let (start, stride) =
            (holder.get("byteOffset").whole_or_zero()?, view.stride.unwrap_or(size));
        let end = (count.saturating_sub(1) * stride).saturating_add(start + size.min(count * size));
        let available = view.span.bytes.end - view.span.bytes.start;
        if stride < size {
            return Err(holder.error(format!(
                "its elements have {size} bytes, but its view's stride is {stride}"
            )));
        }
        if end > available {
            return Err(holder.error(format!(
                "{count} elements would end at byte {end} of view {index}, which has {available}"
            )));
        }
        self.spend(count * width as u64, holder)?;
        let bytes = &self.view_bytes(index)?[start as usize..end as usize];
        let mut numbers = Vec::with_capacity(count as usize * width);
        if stride == size {
            component.decode(bytes, &mut numbers);
        } else {
            bytes
                .chunks(stride as usize)
                .for_each(|element| component.decode(&element[..size as usize], &mut numbers));
        }
        Ok(numbers)
    }

    fn view_bytes(&mut self, index: usize) -> Result<&[u8]> {
        let (view, at) = (&self.views[index], self.root.get("bufferViews").item(index));
        self.refuse_unknown_extensions(&at)?;
        let span = view.packed.as_ref().map_or(&view.span, |(_, packed)| packed);
        let buffer = self.buffers[span.buffer]
            .as_ref()
            .ok_or_else(|| at.error(format!("buffer {} has no data", span.buffer)))?;
        let Some((extension, _)) = view.packed else { return Ok(span.of(buffer.bytes())) };
        if !self.decoded.contains_key(&index) {
            let length = view.span.bytes.end - view.span.bytes.start;
            self.spend(length / 8, &at)?;
            self.decoded.insert(
                index,
                meshopt::decode(
                    &at.get("extensions").get(extension),
                    span.of(buffer.bytes()),
                    length,
                )?,
            );
        }
        Ok(&self.decoded[&index])
    }

    /// Counts `numbers` against the file's allowance.
    fn spend(&mut self, numbers: u64, at: &At) -> Result<()> {
        /// The system is asked for room once in this many numbers, and not for every small curve.
        const BATCH: u64 = 1 << 22;

        let starts_batch = self.spent % BATCH + numbers >= BATCH;
        self.spent += numbers;
        if self.spent > self.limit {
            return Err(at.error(format!(
                "the animations expand to more than {} numbers, which is the limit for a file \
                 of this size",
                self.limit
            )));
        }
        // Twice their size, since times and splines are copied from what is decoded.
        let bytes = if starts_batch { 16 * (numbers + BATCH) } else { 0 };
        require_memory(bytes.try_into().unwrap_or(usize::MAX), "its keys")
            .map_err(|error| at.locate(error))
    }

    /// An extension that the file requires may give the bytes another meaning.
    fn refuse_unknown_extensions(&self, at: &At) -> Result<()> {
        let mut names =
            at.value["extensions"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        let required = items(&self.root.value["extensionsRequired"]);
        match names.find(|name| {
            !meshopt::EXTENSIONS.contains(name) && required.iter().any(|required| required == name)
        }) {
            Some(name) => Err(at.error(format!(
                "this animation data needs the extension {name}, which is not supported"
            ))),
            None => Ok(()),
        }
    }
}
