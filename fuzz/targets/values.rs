//! A typed value, in every encoding that has so many numbers, and as a time.
#![no_main]

use std::sync::LazyLock;

use slerpy::{Conversion, Form, Target, Time, TimeUnit};

static CONVERSIONS: LazyLock<Vec<Conversion>> = LazyLock::new(|| {
    let pairs = [
        ("unity", "unreal"),
        ("intrinsic-zyx:rad", "intrinsic-yxy"),
        ("rotvec:rad", "axis-angle"),
        ("psx", "matrix"),
        ("xyzw", "rotvec:deg"),
        ("axis-angle", "wxyz"),
        ("blender:matrix-rows", "blender"),
    ];
    let form = |words: &str| words.parse::<Form>().unwrap();
    let convert = |(from, to)| Conversion::new(form(from).resolve()?, &Target::from(form(to)));
    pairs.into_iter().map(convert).collect::<Result<_, _>>().unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for unit in TimeUnit::ALL {
        if let Ok(time) = Time::parse(text.as_bytes(), unit) {
            assert_eq!(time.to_string().parse(), Ok(time));
        }
    }
    for conversion in CONVERSIONS.iter() {
        let Ok(numbers) = conversion.from.encoding.parse(text).map_err(|error| error.to_string())
        else {
            continue;
        };
        if let Ok(result) = conversion.value(&numbers).map_err(|error| error.to_string()) {
            let pose = conversion.to.encoding.decode(&result).expect("a result is a rotation");
            let square: f64 = pose.to_xyzw().iter().map(|part| part * part).sum();
            assert!((square - 1.0).abs() < 1e-12);
        }
    }
});
