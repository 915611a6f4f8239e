//! Mutations that leave most of a file's structure whole, so that most inputs get past the parser.

use std::ops::Range;

use fastrand::Rng;
use serde_json::Value;

/// Ordinary numbers, the angles of flips and locks, and the edges of types.
const NUMBERS: &str = "0 1 2 3 4 8 12 16 -1 -0.0 0.5 0.6 0.8 -0.8 0.7071 1.001 90 -90 89.9999 179 \
    -179 180 360 720 1e-9 1e-40 1e-320 1e9 4294967295 9223372036.854775807 3e38 1e308";

/// Declares a target's mutator. The first `$job_bytes` of an input change only among themselves.
#[macro_export]
macro_rules! mutator {
    ($job_bytes:expr, $edit:path, $words:expr) => {
        libfuzzer_sys::fuzz_mutator!(|room: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate::input(room, [$job_bytes, size, most], seed, |file, rng| {
                $edit(file, $words, rng)
            })
        });
    };
}

/// Changes the job, or some bytes as libFuzzer would, or else lets `edit` change the file.
pub fn input(
    room: &mut [u8],
    [job_bytes, size, most]: [usize; 3],
    seed: u32,
    edit: impl Fn(&[u8], &mut Rng) -> Option<Vec<u8>>,
) -> usize {
    if size.min(most) <= job_bytes {
        return libfuzzer_sys::fuzzer_mutate(room, size, most);
    }
    let (mut rng, (job, file)) = (Rng::with_seed(seed.into()), room.split_at_mut(job_bytes));
    let (length, most) = (size - job_bytes, most - job_bytes);
    let edited = match rng.u8(..16) {
        0..3 if job_bytes > 0 => {
            job[rng.usize(..job_bytes)] = rng.u8(..);
            return size;
        }
        3 => None,
        _ => edit(&file[..length], &mut rng).filter(|edited| edited.len() <= most),
    };
    let Some(edited) = edited else {
        return job_bytes + libfuzzer_sys::fuzzer_mutate(file, length, most);
    };
    file[..edited.len()].copy_from_slice(&edited);
    job_bytes + edited.len()
}

fn any_of<'a>(words: &'a str, rng: &mut Rng) -> Option<&'a str> {
    rng.choice(words.split_ascii_whitespace().collect::<Vec<_>>())
}

/// Where each run of bytes that pass `is_inside` is.
fn runs(text: &[u8], is_inside: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let place = |run: &[u8]| {
        end += run.len();
        is_inside(run[0]).then_some(end - run.len()..end)
    };
    text.chunk_by(|&a, &b| is_inside(a) == is_inside(b)).filter_map(place).collect()
}

/// Replaces a number with a number or a word with a word, or moves, repeats or drops some lines.
pub fn text(text: &[u8], words: &str, rng: &mut Rng) -> Option<Vec<u8>> {
    let replace =
        |old: Range<usize>, new: &[u8]| [&text[..old.start], new, &text[old.end..]].concat();
    if rng.u8(..4) == 0 {
        let mut edges = vec![0];
        edges.extend(runs(text, |byte| byte == b'\n').iter().map(|run| run.end));
        let mut lines = |most: usize| {
            let first = rng.usize(..edges.len());
            edges[first]..edges[(first + rng.usize(..=most)).min(edges.len() - 1)]
        };
        return Some(replace(lines(1), &text[lines(4)]));
    }
    let is_number = |word: &Range<usize>| !text[word.start].is_ascii_alphabetic();
    let all = runs(text, |byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    let old = rng.choice(&all)?;
    let new = match rng.u8(..8) {
        0 => any_of(words, rng)?.as_bytes(),
        1..5 => any_of(if is_number(old) { NUMBERS } else { words }, rng)?.as_bytes(),
        _ => {
            let alike: Vec<_> =
                all.iter().filter(|word| is_number(word) == is_number(old)).collect();
            &text[rng.choice(alike)?.clone()]
        }
    };
    Some(replace(old.clone(), new))
}

/// For JSON, a zero byte and a buffer: changes one value of the tree, or one float of the buffer.
/// Each of `members` is an object of one member, which may be added anywhere.
pub fn tree(file: &[u8], members: &str, rng: &mut Rng) -> Option<Vec<u8>> {
    let (text, buffer) = file.split_at(file.iter().position(|&byte| byte == 0)?);
    if rng.u8(..4) == 0 {
        let at = text.len() + 1 + 4 * rng.choice(0..(buffer.len() - 1) / 4)?;
        let number: f32 = any_of(NUMBERS, rng)?.parse().ok()?;
        return Some([&file[..at], &number.to_le_bytes(), &file[at + 4..]].concat());
    }
    let (mut json, mut pointers) = (serde_json::from_slice::<Value>(text).ok()?, Vec::new());
    list_pointers(&json, String::new(), &mut pointers);
    let pointer = rng.choice(&pointers)?;
    // Values under the same name, or at the same index, are mostly of the same kind.
    let name = &pointer[pointer.rfind('/')?..];
    let alike: Vec<_> = pointers.iter().filter(|other| other.ends_with(name)).collect();
    let other = json.pointer(rng.choice(alike)?)?.clone();
    match (json.pointer_mut(pointer)?, rng.u8(..4)) {
        (value, 0) => *value = other,
        (Value::Array(items), 1) => _ = items.remove(rng.choice(0..items.len())?),
        (Value::Array(items), _) => items.push(rng.choice(&*items)?.clone()),
        (Value::Object(own), 1) => _ = own.remove(&rng.choice(own.keys())?.clone()),
        (Value::Object(own), _) => {
            let offered = other.as_object().filter(|_| rng.bool()).cloned();
            let offered = offered.or_else(|| serde_json::from_str(any_of(members, rng)?).ok())?;
            own.extend(rng.choice(offered));
        }
        (value @ Value::Number(_), 1) => {
            *value = value.as_i64()?.saturating_add(rng.i64(-4..=4)).into()
        }
        (value, _) => *value = any_of(NUMBERS, rng)?.parse().ok()?,
    }
    Some([json.to_string().as_bytes(), buffer].concat())
}

fn list_pointers(value: &Value, pointer: String, out: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_pointers(item, format!("{pointer}/{index}"), out);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        list_pointers(member, format!("{pointer}/{key}"), out);
    }
    out.push(pointer);
}
