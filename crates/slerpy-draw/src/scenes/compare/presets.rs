//! Pairs of rotations that each teach one thing.

/// A pair of rotations, with what to look for.
#[derive(Debug, PartialEq)]
pub struct ComparePreset {
    /// Its name in flags and links.
    pub name: &'static str,
    /// Its name on the screen.
    pub title: &'static str,
    /// What it shows, in one line.
    pub(super) lesson: &'static str,
    pub(super) form: &'static str,
    pub(super) ends: [&'static [f64]; 2],
}

impl ComparePreset {
    /// In the order in which Select steps through them.
    pub const ALL: &[Self] = &[
        Self {
            name: "one-axis",
            title: "One axis",
            lesson: "When only one angle changes, all three take the same path. Only the pace of matrix differs.",
            form: "ypr",
            ends: [&[0.0, 0.0, 0.0], &[90.0, 0.0, 0.0]],
        },
        Self {
            name: "general",
            title: "A general turn",
            lesson: "The same ends, three different paths. Only axis takes the shortest, and at a steady speed.",
            form: "ypr",
            ends: [&[0.0, 0.0, 0.0], &[90.0, 60.0, 90.0]],
        },
        Self {
            name: "wrap",
            title: "The wrap at ±180°",
            lesson: "Yaw 170° and yaw −170° are 20° apart, but mixing the numbers goes 340° the long way round.",
            form: "ypr",
            ends: [&[170.0, 0.0, 0.0], &[-170.0, 0.0, 0.0]],
        },
        Self {
            name: "lock",
            title: "Through gimbal lock",
            lesson: "The short way passes over the pole, where yaw and roll jump by 180°. Mixing the angles swings round it.",
            form: "ypr",
            ends: [&[0.0, 60.0, 0.0], &[180.0, 70.0, 180.0]],
        },
        Self {
            name: "near-half",
            title: "Nearly a half turn",
            lesson: "The mixed matrix all but collapses half way, so matrix waits, lurches, and waits again.",
            form: "ypr",
            ends: [&[0.0, 0.0, 0.0], &[179.0, 0.0, 0.0]],
        },
        Self {
            name: "half",
            title: "Exactly a half turn",
            lesson: "Either way round is as short, so axis picks one. The mixed matrix collapses to a line, and matrix jumps.",
            form: "ypr",
            ends: [&[0.0, 0.0, 0.0], &[180.0, 0.0, 0.0]],
        },
        Self {
            name: "any-axis",
            title: "About any axis",
            lesson: "Every rotation is one turn about one axis. On that path each corner draws an arc of a circle.",
            form: "axis-angle",
            ends: [&[-1.0, 2.0, 2.0, 0.0], &[-1.0, 2.0, 2.0, 140.0]],
        },
    ];
}
