//! The table of programs. To support another, add a row here and its test vectors.
//!
//! An Euler order is written intrinsic or extrinsic so that its third turn is the one that the
//! program sets to zero at gimbal lock.

use super::Evidence::{Documented, Run, SecondHand};
use super::Handedness::{Left, Right};
use super::MatrixLayout::{Cols, Rows};
use super::QuaternionOrder::{Wxyz, Xyzw};
use super::{
    AngleRange, Encoding, EulerLayout, Evidence, Facing, Handedness, LengthUnit, OrderNames,
    Program, Space,
};
use crate::AngleUnit::{self, Degrees, Fixed4096, Radians};
use crate::EulerOrder::{self, ExtrinsicXyz, IntrinsicXyz, IntrinsicYxz, IntrinsicZyx};
use crate::SignedAxis as A;

const LOOKS_DOWN_MINUS_Z: Option<Facing> = Some(Facing { forward: A::NEG_Z, up: A::Y });
const OPTICAL: Option<Facing> = Some(Facing { forward: A::Z, up: A::NEG_Y });
const M: Option<LengthUnit> = Some(LengthUnit::METRE);
const CM: Option<LengthUnit> = Some(LengthUnit::CENTIMETRE);
const MM: Option<LengthUnit> = Some(LengthUnit::MILLIMETRE);

const fn world(handedness: Handedness, up: A, forward: A) -> Space {
    Space::new(handedness, Facing { forward, up })
}

const fn camera_only(camera: Option<Facing>) -> Option<Space> {
    Some(Space { handedness: Some(Right), camera, ..Space::UNKNOWN })
}

/// A robot's axes are those of its cell and its tool, which the controller does not fix.
const fn robot(length: Option<LengthUnit>) -> Option<Space> {
    Some(Space { length, ..Space::UNKNOWN })
}

const GLTF_SPACE: Space =
    Space { camera: LOOKS_DOWN_MINUS_Z, length: M, ..world(Right, A::Y, A::Z) };

const fn listed(
    order: EulerOrder,
    unit: AngleUnit,
    turns: [usize; 3],
    names: [&'static str; 3],
) -> EulerLayout {
    EulerLayout { turns, names, ..EulerLayout::plain(order, unit) }
}

const fn xyz(order: EulerOrder, unit: AngleUnit, range: AngleRange) -> EulerLayout {
    EulerLayout { range, ..EulerLayout::by_axis(order, unit) }
}

const ROLL_PITCH_YAW: EulerLayout =
    listed(IntrinsicZyx, Radians, [2, 1, 0], ["roll", "pitch", "yaw"]);

const fn program(name: &'static str, title: &'static str, native: Encoding) -> Program {
    Program {
        name,
        title,
        space: None,
        native,
        euler: if let Encoding::Euler(layout) = native { Some(layout) } else { None },
        order_names: None,
        quaternion: if let Encoding::Quaternion(order) = native { Some(order) } else { None },
        matrix: if let Encoding::Matrix(layout) = native { Some(layout) } else { None },
        space_evidence: Evidence::None,
        numbers_evidence: Run,
        world_to_camera: false,
        note: "",
    }
}

const fn with_euler(name: &'static str, title: &'static str, layout: EulerLayout) -> Program {
    program(name, title, Encoding::Euler(layout))
}

const fn unreal(name: &'static str, title: &'static str, layout: EulerLayout) -> Program {
    Program {
        space: Some(Space {
            camera: Some(Facing { forward: A::X, up: A::Z }),
            length: CM,
            ..world(Left, A::Z, A::X)
        }),
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        space_evidence: Documented,
        numbers_evidence: Documented,
        note: "Character meshes usually face +Y: add `forward=+y`.",
        ..with_euler(name, title, layout)
    }
}

pub(super) const PROGRAMS: &[Program] = &[
    Program {
        space: Some(Space { camera: Some(Facing::DEFAULT), length: M, ..world(Left, A::Y, A::Z) }),
        order_names: Some(OrderNames::Extrinsic),
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        space_evidence: Documented,
        numbers_evidence: Documented,
        note: "`cameraToWorldMatrix` looks down -Z, unlike a camera's transform.",
        ..with_euler("unity", "Unity", xyz(IntrinsicYxz, Degrees, AngleRange::Positive))
    },
    unreal(
        "unreal",
        "Unreal Engine (FRotator)",
        EulerLayout {
            negated: [true, false, true],
            ..listed(IntrinsicZyx, Degrees, [1, 0, 2], ["pitch", "yaw", "roll"])
        },
    ),
    Program {
        numbers_evidence: SecondHand,
        ..unreal(
            "unreal-editor",
            "Unreal Engine (editor and Python)",
            EulerLayout { negated: [true, true, false], unit: Degrees, ..ROLL_PITCH_YAW },
        )
    },
    Program {
        space: Some(GLTF_SPACE),
        order_names: Some(OrderNames::Intrinsic),
        quaternion: Some(Xyzw),
        matrix: Some(Rows),
        space_evidence: Documented,
        note: "Models face +Z, but `Vector3.FORWARD` is -Z. The `rotation` property is in radians.",
        ..with_euler("godot", "Godot", xyz(IntrinsicYxz, Degrees, AngleRange::PureMiddle))
    },
    Program {
        space: Some(Space {
            camera: LOOKS_DOWN_MINUS_Z,
            length: M,
            ..world(Right, A::Z, A::NEG_Y)
        }),
        order_names: Some(OrderNames::Extrinsic),
        quaternion: Some(Wxyz),
        matrix: Some(Rows),
        space_evidence: Run,
        note: "That models face -Y is second-hand. Python's angles are in radians.",
        ..with_euler("blender", "Blender", xyz(ExtrinsicXyz, Degrees, AngleRange::Smallest))
    },
    Program {
        space: Some(Space { length: CM, ..world(Right, A::Y, A::Z) }),
        order_names: Some(OrderNames::Extrinsic),
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        space_evidence: SecondHand,
        numbers_evidence: SecondHand,
        note: "`rotateAxis` and pivots can add to a node's three angles. Its returned range is not verified.",
        ..with_euler("maya", "Maya", EulerLayout::by_axis(ExtrinsicXyz, Degrees))
    },
    Program {
        space: Some(Space { length: Some(LengthUnit::INCH), ..world(Right, A::Z, A::NEG_Y) }),
        order_names: Some(OrderNames::Extrinsic),
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        space_evidence: SecondHand,
        numbers_evidence: Documented,
        note: "Quaternions of the C++ API turn the opposite way: invert them. Its returned range is not verified.",
        ..with_euler("3dsmax", "3ds Max", EulerLayout::by_axis(ExtrinsicXyz, Degrees))
    },
    Program {
        space: Some(GLTF_SPACE),
        order_names: Some(OrderNames::Intrinsic),
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        space_evidence: Run,
        note: "The metre is its maintainers' stated convention.",
        ..with_euler("threejs", "three.js", EulerLayout::by_axis(IntrinsicXyz, Radians))
    },
    Program {
        space: Some(GLTF_SPACE),
        matrix: Some(Cols),
        space_evidence: Documented,
        numbers_evidence: Documented,
        ..program("gltf", "glTF 2.0", Encoding::XYZW)
    },
    Program {
        space: Some(Space { camera: LOOKS_DOWN_MINUS_Z, ..world(Right, A::Y, A::NEG_Z) }),
        order_names: Some(OrderNames::IntrinsicAsNamed),
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        space_evidence: Documented,
        note: "Its glTF loader does not turn models to face -Z: see the route `bevy-gltf`.",
        ..with_euler("bevy", "Bevy (glam)", EulerLayout::plain(IntrinsicYxz, Radians))
    },
    Program {
        space: Some(Space { forward: None, length: CM, ..GLTF_SPACE }),
        order_names: Some(OrderNames::Extrinsic),
        quaternion: Some(Wxyz),
        matrix: Some(Cols),
        space_evidence: Run,
        note: "A stage can set its own up axis and unit. Quaternion arrays are xyzw in memory.",
        ..with_euler("usd", "USD", EulerLayout::by_axis(IntrinsicZyx, Degrees))
    },
    Program {
        quaternion: Some(Xyzw),
        matrix: Some(Cols),
        ..with_euler(
            "directx",
            "DirectXMath",
            listed(IntrinsicYxz, Radians, [1, 0, 2], ["pitch", "yaw", "roll"]),
        )
    },
    Program {
        space: Some(Space {
            north: Some(A::Y),
            camera: OPTICAL,
            length: M,
            ..world(Right, A::Z, A::X)
        }),
        quaternion: Some(Xyzw),
        matrix: Some(Rows),
        space_evidence: Documented,
        note: "The world is east, north, up. Cameras are the `_optical` frames.",
        ..with_euler("ros", "ROS (tf2, KDL)", ROLL_PITCH_YAW)
    },
    Program {
        space: Some(Space { north: Some(A::X), length: M, ..world(Right, A::NEG_Z, A::X) }),
        quaternion: Some(Wxyz),
        space_evidence: Documented,
        note: "The world is north, east, down.",
        ..with_euler("px4", "PX4, MAVLink, aerospace", ROLL_PITCH_YAW)
    },
    Program {
        space: camera_only(OPTICAL),
        matrix: Some(Rows),
        space_evidence: Run,
        ..program("opencv", "OpenCV", Encoding::Rotvec(Radians))
    },
    Program {
        space: camera_only(OPTICAL),
        space_evidence: Run,
        world_to_camera: true,
        note: "Its files store world-to-camera poses: invert them to place the camera.",
        ..program("colmap", "COLMAP", Encoding::WXYZ)
    },
    Program {
        space: camera_only(LOOKS_DOWN_MINUS_Z),
        space_evidence: SecondHand,
        numbers_evidence: SecondHand,
        ..program("opengl", "OpenGL camera", Encoding::Matrix(Cols))
    },
    Program {
        space: Some(Space { up: Some(A::Z), camera: LOOKS_DOWN_MINUS_Z, ..Space::UNKNOWN }),
        quaternion: Some(Wxyz),
        matrix: Some(Rows),
        space_evidence: Run,
        note: "Its `xyz` is intrinsic and its `XYZ` extrinsic, the opposite of SciPy.",
        ..with_euler("mujoco", "MuJoCo", EulerLayout::by_axis(IntrinsicXyz, Degrees))
    },
    Program {
        quaternion: Some(Xyzw),
        matrix: Some(Rows),
        note: "This is its `\"xyz\"`. Its `\"XYZ\"` is `intrinsic-xyz`.",
        ..with_euler("scipy", "SciPy", EulerLayout::by_axis(ExtrinsicXyz, Radians))
    },
    Program {
        order_names: Some(OrderNames::IntrinsicAsNamed),
        quaternion: Some(Wxyz),
        matrix: Some(Cols),
        note: "This is `eulerAngles(2, 1, 0)` and the four-scalar constructor. `coeffs()` is xyzw.",
        ..with_euler(
            "eigen",
            "Eigen",
            EulerLayout {
                range: AngleRange::FirstPositive,
                ..EulerLayout::plain(IntrinsicZyx, Radians)
            },
        )
    },
    Program {
        space: robot(MM),
        numbers_evidence: SecondHand,
        ..with_euler("kuka", "KUKA", listed(IntrinsicZyx, Degrees, [0, 1, 2], ["A", "B", "C"]))
    },
    Program {
        space: robot(MM),
        numbers_evidence: SecondHand,
        ..with_euler("fanuc", "FANUC", listed(ExtrinsicXyz, Degrees, [0, 1, 2], ["W", "P", "R"]))
    },
    Program {
        space: robot(MM),
        quaternion: Some(Wxyz),
        numbers_evidence: SecondHand,
        ..with_euler("abb", "ABB", EulerLayout::by_axis(ExtrinsicXyz, Degrees))
    },
    Program {
        space: robot(M),
        numbers_evidence: SecondHand,
        note: "Metres in URScript, but millimetres in other tools.",
        ..program("ur", "Universal Robots", Encoding::Rotvec(Radians))
    },
    Program {
        space: Some(Space { camera: OPTICAL, ..world(Right, A::NEG_Y, A::Z) }),
        space_evidence: SecondHand,
        numbers_evidence: SecondHand,
        note: "+X is right, +Y is down and +Z is into the screen.",
        ..with_euler(
            "psx",
            "PlayStation geometry library",
            EulerLayout::by_axis(IntrinsicXyz, Fixed4096),
        )
    },
];

pub(super) const ALIASES: &[(&str, &str)] = &[
    ("three", "threejs"),
    ("three.js", "threejs"),
    ("3ds-max", "3dsmax"),
    ("directxmath", "directx"),
    ("glb", "gltf"),
    ("ros2", "ros"),
    ("tf2", "ros"),
    ("kdl", "ros"),
    ("enu", "ros"),
    ("ned", "px4"),
    ("mavlink", "px4"),
    ("aerospace", "px4"),
];
