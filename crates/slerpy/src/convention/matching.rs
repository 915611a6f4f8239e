//! Working out the axis maps between two spaces.

use super::{AxisMap, Convention, Facing, FormError, Importer, Program, Route, SpaceChange};

impl SpaceChange {
    /// The axis maps between two spaces, by `route` or else by the rule of [`Conversion`](super::Conversion).
    pub(super) fn between(
        from: &Convention,
        to: &Convention,
        camera: bool,
        route: Option<Route>,
    ) -> Result<Self, FormError> {
        // OpenCV's poses are cameras' even when a world has been stated for them.
        let is_camera = |side: &Convention| {
            side.program.and_then(|program| program.space).unwrap_or(side.space).is_camera_only()
        };
        let camera = camera || is_camera(from) || is_camera(to);
        let cameras =
            || matching(from, to, |side| side.space.camera.ok_or(("camera axes", "camera=-z+y")));
        let objects =
            || matching(from, to, |side| side.space.object().ok_or(missing_object_fact(side)));
        let (world, body) = match route {
            Some(Route::Importer(importer)) => {
                let (world, body) = oriented(importer, from, to)?;
                (world, if camera { cameras()? } else { body })
            }
            Some(Route::Maps { world, body: Some(body) }) => (world, body),
            Some(Route::Maps { world, body: None }) => {
                (world, if camera && to.names_space() { cameras()? } else { world })
            }
            None => {
                let world = match [from, to].map(|side| side.space.is_camera_only()) {
                    [true, true] => AxisMap::IDENTITY,
                    [true, false] => return Err(FormError::NoWorld(from.space_name())),
                    [false, true] => return Err(FormError::NoWorld(to.space_name())),
                    _ if from.space.north.is_some() && to.space.north.is_some() => {
                        matching(from, to, |side| {
                            let compass = side
                                .space
                                .north
                                .zip(side.space.up)
                                .and_then(|(north, up)| Facing::new(north, up));
                            compass.ok_or(missing_object_fact(side))
                        })?
                    }
                    _ => objects()?,
                };
                (world, if camera { cameras()? } else { objects()? })
            }
        };
        match from.space.handedness.zip(to.space.handedness) {
            Some((before, after)) if (before != after) != world.is_mirror() => {
                Err(FormError::Mirrored(
                    "the axis map does not agree with the handedness of the two spaces",
                ))
            }
            _ => Self::new(world, body),
        }
    }
}

/// A fact that a space lacks, and words that would state it.
type Missing = (&'static str, &'static str);

fn missing_object_fact(side: &Convention) -> Missing {
    match side.space.up {
        None => ("up and forward axes", "up=+z:forward=+x"),
        Some(up) if up.axis == crate::Axis::Z => ("forward axis", "forward=+x"),
        Some(_) => ("forward axis", "forward=+z"),
    }
}

/// The map that takes one side's right, up and forward to the other's.
fn matching(
    from: &Convention,
    to: &Convention,
    facing: impl Fn(&Convention) -> Result<Facing, Missing>,
) -> Result<AxisMap, FormError> {
    let frame = |side: &Convention| {
        let frame = match (facing(side), side.space.handedness) {
            (Ok(facing), Some(handedness)) => Ok(facing.to_right_up_forward(handedness)),
            (Err(_), None) if side.space.axes() == super::Space::UNKNOWN => {
                let owner = format!("`{}`", side.space_name());
                let remedy = "state them, as in `right-handed:up=+z:forward=+x`, or give the route `x,y,z` if \
                              both sides use the same axes";
                return Err(FormError::Undefined {
                    owner,
                    fact: "axes",
                    remedy: remedy.to_owned(),
                });
            }
            (Err(missing), _) => Err(missing),
            (_, None) => Err(("handedness", "right-handed")),
        };
        frame.map_err(|(fact, words)| FormError::undefined(side, fact, words))
    };
    Ok(frame(from)?.then(frame(to)?.inverse()))
}

/// An importer's maps, inverted if the conversion runs against it.
fn oriented(
    importer: &'static Importer,
    from: &Convention,
    to: &Convention,
) -> Result<(AxisMap, AxisMap), FormError> {
    let [source, target] =
        importer.programs.map(|name| Program::named(name).and_then(|program| program.space));
    let sides = [from, to].map(|side| Some(side.space.axes()));
    let [source, target] = [source, target].map(|space| space.map(|space| space.axes()));
    if sides == [source, target] {
        Ok((importer.world, importer.body))
    } else if sides == [target, source] {
        Ok((importer.world.inverse(), importer.body.inverse()))
    } else {
        Err(FormError::WrongRoute { route: importer.name, programs: importer.programs })
    }
}
