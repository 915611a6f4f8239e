//! From a group of columns to an encoding, without guessing.

use slerpy::{AngleUnit, Axis, Encoding, EulerLayout, Form, MatrixLayout};

use super::groups::Group;
use super::known::Known;
use super::names::Name;
use super::roles::{Role, angle_unit};
use crate::describe::listed;
use crate::{Error, Result};

/// One rotation's columns, in the order of its encoding.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RotationColumns {
    pub encoding: Encoding,
    pub columns: Vec<usize>,
}

/// The encoding that `from` gives to numbers with this unit in their header, if it names one.
pub(super) fn stated_encoding(
    from: &Form,
    header_unit: Option<AngleUnit>,
) -> Result<Option<Encoding>> {
    if !from.names_encoding() && from.program().is_none() {
        return Ok(None);
    }
    match (from.unit(), header_unit) {
        (Some(stated), Some(found)) if stated != found => {
            Err(Error::new(format!("the header says {found}, but `{from}` says {stated}"))
                .with_remedy("leave the unit out of --from"))
        }
        (_, unit) => {
            Ok(Some(unit.map_or(*from, |unit| from.with_unit(unit)).resolve_for_file()?.encoding))
        }
    }
}

/// What the names and `from` together say. The error tells what is still needed.
pub(super) fn resolve(
    group: &Group,
    names: &[Name],
    from: &Form,
    known: Option<&Known>,
) -> Result<RotationColumns> {
    let unit = angle_unit(&group.unit);
    let stated = stated_encoding(from, unit)?;
    let mut in_file = group.columns.clone();
    in_file.sort_unstable();
    let labels = listed(&in_file.iter().map(|&column| &names[column].text).collect::<Vec<_>>());
    let with =
        |encoding, columns: &[usize]| Ok(RotationColumns { encoding, columns: columns.to_vec() });
    let ask = |what: &str, remedy: &str| {
        Err(Error::new(format!("the columns {labels} do not say {what}")).with_remedy(remedy))
    };
    let by_letters =
        |layout: &EulerLayout| slot_axes(layout).map(|axis| group.columns[axis.index()]);

    match (group.role, stated) {
        (Role::Declared { form, .. }, _) => with(form.resolve()?.encoding, &group.columns),
        (Role::Quaternion, _) => match group.columns[..] {
            [x, y, z, w] if w < x => with(Encoding::WXYZ, &[w, x, y, z]),
            _ => with(Encoding::XYZW, &group.columns),
        },
        (Role::NumberedQuaternion, Some(stated @ Encoding::Quaternion(_))) => {
            with(stated, &group.columns)
        }
        (Role::NumberedQuaternion, _) => {
            let of_program =
                from.program().and_then(|program| program.quaternion).map(Encoding::Quaternion);
            match known.and_then(|known| known.numbered).or(of_program) {
                Some(encoding) => with(encoding, &group.columns),
                None => ask(
                    "whether the scalar is first or last",
                    "give --from wxyz or --from xyzw; `slerpy identify` can tell which",
                ),
            }
        }
        (Role::Matrix, Some(stated @ Encoding::Matrix(_))) if from.names_encoding() => {
            with(stated, &in_file)
        }
        (Role::Matrix, _) => with(Encoding::Matrix(MatrixLayout::Rows), &group.columns),
        (Role::Rotvec | Role::AxisAngles, Some(stated @ Encoding::Rotvec(_))) => {
            with(stated, &group.columns)
        }
        (Role::Rotvec, _) => match unit.or(from.unit()) {
            Some(unit) => with(Encoding::Rotvec(unit), &group.columns),
            None => ask("their unit", "give --from rotvec:rad or --from rotvec:deg"),
        },
        (Role::ListedAngles, Some(stated)) if stated.width() == 3 => with(stated, &in_file),
        (_, Some(stated @ Encoding::Euler(layout))) if layout.order.repeats_axis() => {
            with(stated, &in_file)
        }
        (Role::AxisAngles, Some(stated @ Encoding::Euler(layout))) => {
            with(stated, &by_letters(&layout))
        }
        (Role::Attitude, Some(stated @ Encoding::Euler(layout))) => {
            with(stated, &attitude_columns(group, names, from, &layout))
        }
        _ => ask(
            if unit.is_some() {
                "in which order the turns apply"
            } else {
                "in which order the turns apply, nor their unit"
            },
            "give --from with a program or an order, as in --from ros:deg or --from intrinsic-zyx; `slerpy identify` can tell which",
        ),
    }
}

/// The axis of each number that a layout lists.
fn slot_axes(layout: &EulerLayout) -> [Axis; 3] {
    layout.write([1.0, 2.0, 3.0]).map(|turn| layout.order.axes()[turn.abs() as usize - 1])
}

/// Which of the columns roll, pitch and yaw fills each slot.
fn attitude_columns(
    group: &Group,
    names: &[Name],
    from: &Form,
    layout: &EulerLayout,
) -> [usize; 3] {
    let intrinsic =
        if layout.order.is_extrinsic() { layout.order.reversed() } else { layout.order };
    let lettered: Option<Vec<Axis>> =
        group.columns.iter().map(|&column| Axis::ALL.get(names[column].axis?).copied()).collect();
    // The axes of yaw, pitch and roll: by the names, the space, aerospace custom, or the order.
    let axes = match (lettered.as_deref(), from.space().object()) {
        (Some(&[roll, pitch, yaw]), _) if roll != pitch && pitch != yaw && yaw != roll => {
            [yaw, pitch, roll]
        }
        (_, Some(facing)) => facing.yaw_pitch_roll_order().axes(),
        _ if intrinsic.axes()[1] == Axis::Y => [Axis::Z, Axis::Y, Axis::X],
        _ => intrinsic.axes(),
    };
    slot_axes(layout)
        .map(|axis| group.columns[2 - axes.iter().position(|other| *other == axis).unwrap_or(0)])
}
