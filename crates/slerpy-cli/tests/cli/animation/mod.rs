//! BVH and glTF, judged by readers that share no code with the product's.

mod between;
mod bvh;
mod gltf;
mod limits;
mod model;
mod nothing_lost;
mod real_files;
mod take;
mod timing;

use glam::DQuat;

/// The angle between two rotations, in degrees.
fn degrees_between(a: DQuat, b: DQuat) -> f64 {
    let turn = a.inverse() * b;
    2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees()
}

/// The quaternion of a turn about z.
fn about_z(degrees: f64) -> [f64; 4] {
    DQuat::from_rotation_z(degrees.to_radians()).to_array()
}
