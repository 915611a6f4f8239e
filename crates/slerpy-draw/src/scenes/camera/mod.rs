//! One object and one camera, with the matrices between them.

mod layout;

use slerpy::{
    AngleUnit::Degrees, Camera, Encoding, Euler, Facing, Handedness, Rotation, SignedAxis,
    Transform,
};

use super::{Adjustable, Problem, Scene, Viewpoint, figure, settings};
use crate::stage::Frame;
use crate::{Drawing, Point, numbers};

/// A cube seen by a camera, orthographically and in perspective, and both seen from outside.
#[derive(Clone, Debug)]
pub struct CameraScene {
    /// One of [`Self::SPACES`].
    space: usize,
    object: Pose,
    scale: [f64; 3],
    camera: Pose,
    /// From the top of the picture to the bottom, in degrees.
    field_of_view: f64,
    /// Where the view from outside is taken.
    pub viewpoint: Viewpoint,
}

#[derive(Clone, Copy, Debug)]
struct Pose {
    position: [f64; 3],
    /// Yaw, pitch and roll in degrees.
    angles: [f64; 3],
}

impl Default for CameraScene {
    fn default() -> Self {
        Self {
            space: 0,
            object: Pose { position: [0.0; 3], angles: [45.0, -60.0, 0.0] },
            scale: [1.0; 3],
            camera: Pose { position: [0.0, 0.0, 500.0], angles: [180.0, 0.0, 0.0] },
            field_of_view: 25.0,
            viewpoint: Self::USUAL_VIEW,
        }
    }
}

impl CameraScene {
    /// Each space's name in flags and links, and on the screen. Y up faces +Z, and Z up faces +X.
    pub const SPACES: [(&str, &str); 4] = [
        ("rh-y-up", "Right-handed, Y up"),
        ("lh-y-up", "Left-handed, Y up"),
        ("rh-z-up", "Right-handed, Z up"),
        ("lh-z-up", "Left-handed, Z up"),
    ];

    const USUAL_VIEW: Viewpoint = Viewpoint { azimuth: 24.0, elevation: 34.0 };

    /// The largest size of any number.
    const LIMIT: f64 = 1e6;

    fn frame(&self) -> Frame {
        let z_up = Facing::new(SignedAxis::X, SignedAxis::Z).filter(|_| self.space >= 2);
        Frame {
            handedness: [Handedness::Right, Handedness::Left][self.space % 2],
            facing: z_up.unwrap_or(Facing::DEFAULT),
        }
    }

    fn euler(&self, pose: Pose) -> Euler {
        Euler::new(pose.angles, self.frame().facing.yaw_pitch_roll_order(), Degrees)
    }

    fn rotation(&self, pose: Pose) -> Rotation {
        self.euler(pose).rotation().unwrap_or_default()
    }

    /// Where the cube is. Unscaled, its side is 100.
    fn model(&self) -> Transform {
        Transform {
            translation: self.object.position,
            rotation: self.rotation(self.object),
            scale: self.scale,
        }
    }

    fn camera(&self) -> Camera {
        let Frame { handedness, facing } = self.frame();
        Camera {
            position: self.camera.position,
            rotation: self.rotation(self.camera),
            facing,
            handedness,
        }
    }

    /// Restates the same scene in one of [`SPACES`](Self::SPACES), counted round and round.
    pub fn choose(&mut self, space: usize) {
        let before = self.clone();
        self.space = space % Self::SPACES.len();
        let map = before.frame().map_to(self.frame());
        [self.object, self.camera] = [before.object, before.camera].map(|pose| Pose {
            position: map.apply(pose.position),
            angles: map.euler(before.euler(pose)).angles,
        });
        self.scale = map.for_sizes().apply(self.scale);
    }

    /// Goes on to the next space.
    pub(super) fn select(&mut self) {
        self.choose(self.space + 1);
    }

    /// Adds degrees to the yaw, pitch and roll of the cube (0) or the camera (1).
    pub(super) fn turn(&mut self, which: usize, degrees: [f64; 3]) {
        let pose = if which == 0 { &mut self.object } else { &mut self.camera };
        pose.angles =
            [0, 1, 2].map(|at| numbers::rounded((pose.angles[at] + degrees[at]) % 360.0, 2));
    }

    /// Turns the cube as a pointer does that drags it in the camera's picture by these degrees.
    pub(super) fn drag(&mut self, degrees: Point) {
        let (frame, camera) = (self.frame(), self.camera().rotation);
        // The camera looks at the cube from behind its own axes, so its left is the picture's left.
        let own = frame.turn(glam::DVec3::new((-degrees.y).into(), degrees.x.into(), 0.0));
        let turned = camera * own * camera.inverse() * self.model().rotation;
        let encoding = Encoding::euler(frame.facing.yaw_pitch_roll_order(), Degrees);
        let angles = super::value::following(&self.object.angles, turned, &encoding);
        self.object.angles = [0, 1, 2].map(|at| numbers::rounded(angles[at] % 360.0, 2));
    }

    fn triple(&mut self, key: &str) -> Option<&mut [f64; 3]> {
        match key {
            "position" => Some(&mut self.object.position),
            "angles" => Some(&mut self.object.angles),
            "scale" => Some(&mut self.scale),
            "camera-position" => Some(&mut self.camera.position),
            "camera-angles" => Some(&mut self.camera.angles),
            _ => None,
        }
    }
}

impl Adjustable for CameraScene {
    fn keys(&self) -> &'static [&'static str] {
        &["space", "position", "angles", "scale", "camera-position", "camera-angles", "fov", "eye"]
    }

    fn get(&self, key: &str) -> Option<String> {
        match key {
            "space" => Some(Self::SPACES[self.space].0.to_owned()),
            "fov" => Some(settings::list(&[self.field_of_view])),
            "eye" => settings::viewpoint_text(self.viewpoint, Self::USUAL_VIEW),
            _ => self.clone().triple(key).map(|triple| settings::list(triple)),
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        match key {
            "space" => self.choose(settings::position(
                "space",
                text,
                Self::SPACES.iter().map(|space| space.0),
            )?),
            "fov" => self.field_of_view = settings::number_between(text, 1.0, 170.0)?,
            "eye" => self.viewpoint = text.parse()?,
            _ => {
                *self.triple(key).ok_or_else(|| settings::unknown(key))? =
                    settings::numbers_within(text, Self::LIMIT)?
            }
        }
        Ok(())
    }
}

impl Scene for CameraScene {
    fn lay_out(&self, drawing: &mut Drawing) {
        layout::lay_out(self, drawing);
    }

    /// The cube makes one turn of yaw.
    fn lay_out_moment(&self, drawing: &mut Drawing, progress: f64) {
        let mut moment = self.clone();
        moment.turn(0, [360.0 * progress, 0.0, 0.0]);
        moment.lay_out(drawing);
    }

    fn figures(&self) -> String {
        let (model, view) = (self.model().to_matrix(), self.camera().view_matrix());
        let corner = model.transform_point(layout::CORNER);
        [
            figure("model matrix by rows", model.to_rows().as_flattened()),
            figure("view matrix by rows", view.to_rows().as_flattened()),
            figure("corner in the world", &corner),
            figure("corner in view space", &view.transform_point(corner)),
        ]
        .concat()
    }

    fn seconds(&self) -> f64 {
        5.0
    }

    fn is_cyclic(&self) -> bool {
        true
    }

    fn narrow_height(&self) -> f32 {
        900.0
    }
}
