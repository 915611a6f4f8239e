//! Three lines: the form to convert from, the form to convert to, and a route.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use slerpy::{Conversion, Form, Method, Rotation, Route, Target};

/// Parses `text`. What is accepted must print as words that mean the same.
fn parse<T: FromStr<Err: Display> + Display + Debug>(text: &str) -> Option<T> {
    let parsed: T = text.parse().map_err(|error: T::Err| error.to_string()).ok()?;
    let printed = parsed.to_string();
    assert!(printed.parse::<T>().is_ok(), "{parsed:?} prints as `{printed}`, which is refused");
    Some(parsed)
}

slerpy_fuzz::mutator!(0, slerpy_fuzz::mutate::text, include_str!("../words/forms"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let [from, to, route] = [(); 3].map(|()| lines.next().unwrap_or_default());
    parse::<Method>(route);
    let route = parse::<Route>(route);
    let (Some(from), Some(form)) = (parse::<Form>(from), parse::<Form>(to)) else { return };
    let Ok(from) = from.resolve().map_err(|error| error.to_string()) else { return };
    let pose = Rotation::from_xyzw([0.1, -0.5, 0.3, 0.8]).unwrap();
    for camera in [false, true] {
        let target = Target { form, camera, route, invert: camera };
        let Ok(conversion) = Conversion::new(from, &target).map_err(|error| error.to_string())
        else {
            continue;
        };
        conversion.with_lengths().ok();
        // This is what a header says, so it must read back.
        let header = parse::<Form>(&conversion.to.to_string()).expect("the result has a name");
        assert_eq!(header.resolve().unwrap().encoding, conversion.to.encoding);

        let numbers = conversion.value(&from.encoding.encode(pose)).unwrap();
        let converted = conversion.to.encoding.decode(&numbers).unwrap();
        assert!(converted.angle_to(conversion.rotation(pose)) < 1e-12);
    }
});
