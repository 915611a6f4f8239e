//! What a BVH file leaves unsaid, its length unit and its up axis, and what its skeleton suggests.

use slerpy::{Clip, ClipPlayer, Curve, Node, RotationCurve, Target};

use crate::{Error, Result};

/// Asks for whichever of the two `target` needs and was not given, naming the likely answer.
pub(crate) fn require_space(clip: &Clip, target: &Target) -> Result<()> {
    let lacks_axes =
        target.form.names_space() && !clip.space.names_space() && target.route.is_none();
    let lacks_unit = target.form.space().length.is_some() && clip.space.space().length.is_none();
    let lacking = match (lacks_axes, lacks_unit) {
        (true, true) => "which way is up or what its length unit is",
        (true, false) => "which way is up",
        (false, true) => "what its length unit is",
        (false, false) => return Ok(()),
    };
    let (unit, reason) = match clip.space.length() {
        Some(given) => (given.to_string(), String::new()),
        None => likely_unit(clip),
    };
    let [y_up, z_up] = ["maya", "blender"].map(|program| format!("--from {program}:{unit}"));
    let flags = if !lacks_axes {
        format!("--from {}", format!("{}:{unit}", clip.space).trim_start_matches(':'))
    } else if seems_z_up(clip) {
        format!("{z_up} if Z is up, as the figure suggests, or {y_up} if Y is")
    } else {
        format!("{y_up} if Y is up, as is usual, or {z_up} if Z is")
    };
    Err(Error::new(format!("BVH does not say {lacking}, and the output needs to know"))
        .with_remedy(format!("give {flags}{reason}")))
}

/// The word for the unit that would make the skeleton a person's size, and a clause that says so.
fn likely_unit(clip: &Clip) -> (String, String) {
    /// From an adult's fingertip to the toe, along the bones, in metres.
    const HUMAN_REACH: f64 = 2.3;
    /// The last is that of the CMU motion capture database: inches over 0.45.
    const LIKELY: [(f64, &str); 6] = [
        (1.0, "m"),
        (0.1, "length=0.1"),
        (0.01, "cm"),
        (0.001, "mm"),
        (0.0254, "inch"),
        (0.056_444, "length=0.056444"),
    ];

    let reach = longest_chain(clip);
    let unit = HUMAN_REACH / reach;
    if !unit.is_normal() {
        return ("UNIT".to_owned(), "; UNIT is m, cm, mm, inch or length=METRES".to_owned());
    }
    let misfit = |metres: f64| (metres / unit).ln().abs();
    let (metres, word) = LIKELY
        .into_iter()
        .fold(LIKELY[0], |best, next| if misfit(next.0) < misfit(best.0) { next } else { best });
    let word = if misfit(metres) < 0.4 { word.to_owned() } else { format!("length={unit:.1e}") };
    (word, format!("; that unit suits a person whose longest chain of bones measures {reach:.1}"))
}

/// The length of the longest path along the bones, which does not depend on the pose.
fn longest_chain(clip: &Clip) -> f64 {
    let (mut below, mut longest) = (vec![0.0_f64; clip.nodes.len()], 0.0_f64);
    for (index, node) in clip.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            let [x, y, z] = node.rest.translation;
            let branch = below[index] + x.hypot(y).hypot(z);
            longest = longest.max(below[parent] + branch);
            below[parent] = below[parent].max(branch);
        }
    }
    longest
}

/// Whether a figure starts tall along Z, and on the floor of that axis. A swimmer or an animal is
/// long along Z too, but has no such floor.
fn seems_z_up(clip: &Clip) -> bool {
    /// How far from a floor the lowest joint may be, as a part of the figure's height.
    const NEAR: f64 = 0.15;

    let Some([start, _]) = clip.span() else { return false };
    let first_frame = clip.nodes.iter().map(|node| {
        let first = |curve: &Curve| curve.select(&[0]);
        let rotation = node
            .rotation
            .as_ref()
            .map(|track| RotationCurve { curve: first(&track.curve), ..*track });
        Node {
            parent: node.parent,
            rest: node.rest,
            rotation,
            position: node.position.as_ref().map(first),
            ..Node::default()
        }
    });
    let posed = ClipPlayer::new(&Clip { nodes: first_frame.collect(), ..Clip::default() })
        .world_matrices(start);
    let [(y_low, y_high), (z_low, z_high)] = [1, 2].map(|axis| {
        let places = || posed.iter().map(|matrix| matrix.transform_point([0.0; 3])[axis]);
        (places().fold(f64::INFINITY, f64::min), places().fold(f64::NEG_INFINITY, f64::max))
    });
    let height = z_high - z_low;
    height > 1.5 * (y_high - y_low) && z_low.abs() < NEAR * height
}
