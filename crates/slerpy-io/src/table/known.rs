//! Named layouts: what their formats fix that their headers do not say.

use slerpy::{Encoding, TimeUnit};

use super::names::Name;
use crate::Layout;

#[derive(Debug, PartialEq)]
pub(super) struct Known {
    pub title: &'static str,
    /// The layout in which it is written back.
    pub layout: Layout,
    /// Its first columns. A file with no header is read as the layout that has exactly its width.
    pub columns: &'static [&'static str],
    /// Whether those are the first columns, in order, or may stand anywhere.
    pub ordered: bool,
    pub may_lack_header: bool,
    pub time_unit: Option<TimeUnit>,
    /// The words of a form for what it fixes of the space.
    pub space: &'static str,
    /// The order of a quaternion whose components are only numbered.
    pub numbered: Option<Encoding>,

    /// Whether other lines, which end in a number, lie between its rows, which end in a name.
    pub has_other_lines: bool,
}

const PLAIN: Known = Known {
    title: "",
    layout: Layout::Csv,
    columns: &[],
    ordered: true,
    may_lack_header: false,
    time_unit: None,
    space: "",
    numbered: None,

    has_other_lines: false,
};

pub(super) const TUM: Known = Known {
    title: "TUM",
    layout: Layout::Tum,
    columns: &["timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw"],
    may_lack_header: true,
    time_unit: Some(TimeUnit::Seconds),
    space: "m",
    ..PLAIN
};

pub(super) const KITTI: Known = Known {
    title: "KITTI",
    layout: Layout::Kitti,
    columns: &["m00", "m01", "m02", "tx", "m10", "m11", "m12", "ty", "m20", "m21", "m22", "tz"],
    may_lack_header: true,
    space: "m",
    ..PLAIN
};

pub(super) const EUROC: Known = Known {
    title: "EuRoC",
    layout: Layout::Euroc,
    columns: &[
        "timestamp",
        "p_RS_R_x [m]",
        "p_RS_R_y [m]",
        "p_RS_R_z [m]",
        "q_RS_w []",
        "q_RS_x []",
        "q_RS_y []",
        "q_RS_z []",
    ],
    time_unit: Some(TimeUnit::Nanoseconds),
    ..PLAIN
};

pub(super) const ALL: &[Known] = &[
    TUM,
    KITTI,
    EUROC,
    Known {
        title: "PX4",
        columns: &["timestamp", "q[0]", "q[1]", "q[2]", "q[3]"],
        ordered: false,
        time_unit: Some(TimeUnit::Microseconds),
        space: "px4",
        numbered: Some(Encoding::WXYZ),
        ..PLAIN
    },
    Known {
        title: "COLMAP",
        columns: &["IMAGE_ID", "QW", "QX", "QY", "QZ", "TX", "TY", "TZ", "CAMERA_ID", "NAME"],
        space: "colmap",

        has_other_lines: true,
        ..PLAIN
    },
];

impl Known {
    /// Whether a header has this layout's columns, in any letter case and with any units.
    pub fn fits(&self, names: &[Name]) -> bool {
        let bare = |text: &str| text.split(" [").next().unwrap_or(text).trim().to_lowercase();
        let has = |(at, wanted): (usize, &&str)| match self.ordered {
            true => names.get(at).is_some_and(|name| bare(&name.text) == bare(wanted)),
            false => names.iter().any(|name| bare(&name.text) == bare(wanted)),
        };
        self.columns.iter().enumerate().all(has)
            && (!self.may_lack_header || names.len() == self.columns.len())
    }
}
