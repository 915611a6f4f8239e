//! The skeleton or the moving bodies of a clip.

use std::sync::LazyLock;

use glam::{DAffine3, DMat3, DVec3};
use slerpy::{ClipPlayer, Keying, SignedAxis, Time};

use super::ClipScene;
use super::version::Checked;
use crate::plot::Scale;
use crate::stage::{Frame, Solid, Stage, Wire, affine, bounds, models, scaled};
use crate::{Drawing, Handle, Point, Rect, palette};

/// More nodes than this are drawn as lines, to keep a frame quick.
const MOST_SOLIDS: usize = 160;

/// How far back a trail is bright, in seconds.
const TRAIL: f64 = 1.5;

static BONES: LazyLock<[Solid; 2]> =
    LazyLock::new(|| [palette::METAL, palette::ACCENT].map(models::bone));

/// What is worked out once about how to show a clip.
#[derive(Debug)]
pub(super) struct Figure {
    pub frame: Frame,
    /// Whether the file says which way is up and forward.
    is_oriented: bool,
    /// The nodes that are animated, or below one that is.
    shown: Vec<usize>,
    /// Pairs of those, as parent and child.
    bones: Vec<(usize, usize)>,
    /// The rest of them, which are drawn as objects.
    bodies: Vec<usize>,
    /// Every node's position at evenly spaced times.
    samples: Vec<Vec<DVec3>>,
    /// What the view must hold: the whole motion, or a skeleton's reach from its root.
    outline: Vec<DVec3>,
    /// The middle of that, and how far it reaches from there.
    centre: DVec3,
    radius: f64,
    ground: f64,
    travels: bool,
}

fn placements(player: &ClipPlayer, time: Time) -> Vec<DAffine3> {
    player.world_matrices(time).iter().map(affine).collect()
}

/// Of many points, those that reach furthest toward each face, edge and corner of a cube.
fn extremes(points: impl Iterator<Item = DVec3> + Clone) -> Vec<DVec3> {
    let ways =
        (0..27).map(|way| DVec3::from([1, 3, 9].map(|place| f64::from(way / place % 3 - 1))));
    let furthest = |way: DVec3| points.clone().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
    ways.filter_map(furthest).collect()
}

impl Figure {
    pub fn new(whole: &Checked, [start, end]: [Time; 2]) -> Self {
        let nodes = &whole.clip.nodes;
        let mut is_shown = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            // In a file of frames every node is a joint, even one that has no channels.
            let is_joint = whole.clip.keying == Keying::Frames;
            is_shown[index] = is_joint
                || node.curves().next().is_some()
                || node.parent.is_some_and(|parent| is_shown[parent]);
        }
        let shown: Vec<usize> = (0..nodes.len()).filter(|&node| is_shown[node]).collect();

        let count = (100_000 / nodes.len()).clamp(2, 1200);
        let positions = |step: usize| -> Vec<DVec3> {
            let world =
                placements(&whole.player, start.toward(end, step as f64 / (count - 1) as f64));
            world.iter().map(|placement| placement.translation).collect()
        };
        let samples: Vec<_> = (0..count).map(positions).collect();
        let mut bones: Vec<_> = shown
            .iter()
            .filter_map(|&node| {
                Some((nodes[node].parent.filter(|&parent| is_shown[parent])?, node))
            })
            .collect();
        if bones.iter().all(|&(parent, child)| samples[0][parent] == samples[0][child]) {
            bones.clear();
        }
        let bodies = if bones.is_empty() {
            shown.iter().copied().filter(|&node| nodes[node].curves().next().is_some()).collect()
        } else {
            Vec::new()
        };

        let mut space = whole.clip.space.with_encoding(slerpy::Encoding::XYZW).space;
        let is_oriented = space.object().is_some();
        // Unless the file says, logs are seen with Z up and animations with Y, as most are made.
        let usual = if whole.clip.keying == Keying::Rows { SignedAxis::Z } else { SignedAxis::Y };
        space.up = space.up.or((!space.is_camera_only()).then_some(usual));
        let frame = Frame::of(&space);

        let up = frame.placement().matrix3.y_axis;
        let root = bones.first().map(|&(root, _)| root);
        let from = |origin: Option<usize>| {
            let shown = &shown;
            samples.iter().flat_map(move |sample| {
                let origin = origin.map_or(DVec3::ZERO, |node| sample[node]);
                shown.iter().map(move |&node| sample[node] - origin)
            })
        };
        let ground = from(None).map(|point| point.dot(up)).fold(f64::INFINITY, f64::min);
        let outline = extremes(from(root));
        let [low, high] = bounds(outline.iter().copied());
        let centre = low.midpoint(high);
        let radius = outline.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        let travels = radius > 1e-9 * centre.length() && radius.is_normal();
        Self {
            frame,
            is_oriented,
            shown,
            bones,
            bodies,
            samples,
            outline,
            centre,
            radius: if travels { radius } else { 1.0 },
            ground,
            travels,
        }
    }

    pub fn draw(&self, scene: &ClipScene, drawing: &mut Drawing, cell: Rect) {
        let note = if self.is_oriented {
            self.frame.describe()
        } else {
            format!("seen with {} up", self.frame.up_name())
        };
        let rect = drawing.titled_card(cell, &scene.when(scene.now()), &note);
        drawing.handles.push((Handle::Orbit, rect.inset(0.15 * rect.width(), 0.1 * rect.height())));
        let world = placements(&scene.latest().whole.player, scene.now());
        let before =
            scene.repaired.as_ref().map(|_| placements(&scene.original.whole.player, scene.now()));

        let root = self.bones.first().map_or(DVec3::ZERO, |&(root, _)| world[root].translation);
        let centre = self.centre + root;
        let mut stage = if self.travels {
            // Room is left for a body, or for a joint's axes.
            let margin = self.radius * if self.bones.is_empty() { 0.17 } else { 0.04 };
            let padded =
                |&point: &DVec3| models::cube_corners().map(|way| root + point + way * margin);
            let in_view: Vec<DVec3> = self.outline.iter().flat_map(padded).collect();
            scene.viewpoint.stage_around(rect, self.frame, &in_view)
        } else {
            scene.viewpoint.stage(rect, self.frame, centre, 1.2)
        };
        let floor = if self.travels { self.frame.at_height(centre, self.ground) } else { centre };
        stage.floor(self.frame, floor, self.radius, Scale::Plain.step(self.radius, 8.0));
        if self.bones.is_empty() {
            self.draw_bodies(scene, &mut stage, &world, before.as_deref());
        } else {
            self.draw_skeleton(scene, &mut stage, &world, before.as_deref());
        }
        for &node in self
            .shown
            .iter()
            .take(MOST_SOLIDS)
            .filter(|&&node| scene.clip().nodes[node].rotation.is_some())
        {
            let handle = |place| (Handle::Joint(node), Rect::around(place, Point::splat(14.0)));
            drawing.handles.extend(stage.place(world[node].translation).map(handle));
        }
        stage.finish(drawing);
    }

    /// The chosen node's positions from the start up to the pose on show.
    fn trail(&self, scene: &ClipScene, now: DVec3) -> Vec<DVec3> {
        let passed = (scene.progress() * (self.samples.len() - 1) as f64) as usize;
        self.samples.iter().take(passed + 1).map(|sample| sample[scene.node]).chain([now]).collect()
    }

    fn draw_skeleton(
        &self,
        scene: &ClipScene,
        stage: &mut Stage,
        world: &[DAffine3],
        before: Option<&[DAffine3]>,
    ) {
        for &(parent, child) in &self.bones {
            let ends = [parent, child].map(|node| world[node].translation);
            let (along, length) = (ends[1] - ends[0]).normalize_and_length();
            if self.bones.len() > MOST_SOLIDS {
                stage.wire(
                    ends,
                    Wire::new(
                        1.5,
                        if parent == scene.node { palette::ACCENT } else { palette::METAL },
                    ),
                );
            } else if length > 0.0 {
                // The bone rolls with its joint.
                let DMat3 { x_axis, y_axis, .. } = world[parent].matrix3;
                let [first, second] =
                    [x_axis, y_axis].map(|axis| along.cross(axis.normalize_or_zero()));
                let side = if first.length() > 0.5 { first } else { second }.normalize_or_zero()
                    * (0.13 * length).min(0.036 * self.radius);
                let placement =
                    DAffine3::from_cols(side, along.cross(side), along * length, ends[0]);
                stage.solid(&BONES[usize::from(parent == scene.node)], placement);
            }
            if let Some(was) =
                before.map(|before| [parent, child].map(|node| before[node].translation))
                && was[1].distance(ends[1]) > 1e-3 * self.radius
            {
                stage.wire(was, Wire::new(1.5, palette::FAULT).prominent());
            }
        }
        let joint = world[scene.node];
        let trail = self.trail(scene, joint.translation);
        let recent = ((TRAIL / (scene.span.end - scene.span.start) * self.samples.len() as f64)
            as usize)
            .clamp(2, 200);
        stage.wire(
            trail[trail.len().saturating_sub(recent)..].iter().copied(),
            Wire::new(1.5, palette::ACCENT.faded(0.7)),
        );
        stage.axes(unscaled(joint), 0.2 * self.radius, false);
    }

    fn draw_bodies(
        &self,
        scene: &ClipScene,
        stage: &mut Stage,
        world: &[DAffine3],
        before: Option<&[DAffine3]>,
    ) {
        let size = self.radius * if self.travels { 0.2 } else { 0.85 };
        // Bodies that all stay in one place would be drawn through one another.
        for &node in self
            .bodies
            .iter()
            .take(MOST_SOLIDS / 10)
            .filter(|&&node| self.travels && node != scene.node)
            .chain([&scene.node])
        {
            if self.is_oriented {
                stage.solid(
                    &models::AIRCRAFT,
                    unscaled(world[node]) * self.frame.placement() * scaled(size),
                );
            } else {
                stage.solid(&models::CUBE, unscaled(world[node]) * scaled(0.45 * size));
            }
        }
        let body = unscaled(world[scene.node]);
        if let Some(was) = before
            .map(|before| unscaled(before[scene.node]))
            .filter(|was| !was.abs_diff_eq(body, 1e-3))
        {
            for edge in models::cube_edges() {
                stage.wire(
                    edge.map(|corner| was.transform_point3(corner * 0.5 * size)),
                    Wire::new(1.2, palette::FAULT),
                );
            }
        }
        if self.travels {
            stage.wire(
                self.samples.iter().map(|sample| sample[scene.node]),
                Wire::new(1.0, palette::MUTED.faded(0.6)),
            );
            stage.wire(self.trail(scene, body.translation), Wire::new(1.6, palette::ACCENT));
        } else if let Some(player) = scene
            .latest()
            .track
            .player
            .as_ref()
            .filter(|_| scene.clip().nodes[scene.node].parent.is_none())
        {
            // With nowhere to go, it leaves the trail of its nose.
            let nose = self.frame.placement().transform_vector3(DVec3::Z * 1.05 * size);
            let length = if scene.unit().is_empty() {
                0.1 * (scene.span.end - scene.span.start)
            } else {
                TRAIL
            };
            let times: Vec<Time> = (0..=90)
                .map(|step| scene.stamp(scene.time - length * f64::from(step) / 90.0))
                .collect();
            let places = player
                .poses(&times)
                .into_iter()
                .map(|pose| body.translation + DVec3::from(pose.rotate(nose.into())));
            stage.wire(places, Wire::new(1.8, palette::ACCENT).prominent());
        }
        stage.axes(body, 1.25 * size, true);
    }
}

fn unscaled(placement: DAffine3) -> DAffine3 {
    let [x, y, z] = DVec3::AXES.map(|axis| placement.transform_vector3(axis).normalize_or(axis));
    DAffine3::from_cols(x, y, z, placement.translation)
}
