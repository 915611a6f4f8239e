//! Every pair of programs.

use slerpy::{
    AxisMap, Conversion, Facing, FormError, Handedness, Importer, Program, Rotation, Route,
    SignedAxis, Space, Target, Transform, VectorKind,
};

use crate::{assert_close, assorted, conversion, convert, form};

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|at| a[at] * b[at]).sum()
}

/// A direction as how far it points to the right, up and ahead, worked out without axis maps.
fn physical(direction: [f64; 3], ahead: SignedAxis, space: &Space) -> [f64; 3] {
    let (f, u): ([f64; 3], [f64; 3]) = (ahead.vector(), space.up.unwrap().vector());
    let sign = if space.handedness == Some(Handedness::Right) { 1.0 } else { -1.0 };
    let right = [f[1] * u[2] - f[2] * u[1], f[2] * u[0] - f[0] * u[2], f[0] * u[1] - f[1] * u[0]];
    [sign * dot(direction, right), dot(direction, u), dot(direction, f)]
}

/// Where the nose and the top point, in terms that both spaces share.
fn attitude(rotation: Rotation, own: Facing, space: &Space, other: &Space) -> Vec<f64> {
    let directions = [own.forward(), own.up()].map(|axis| rotation.rotate(axis.vector()));
    match space.north.filter(|_| other.north.is_some()).or(space.forward) {
        Some(ahead) => directions.map(|direction| physical(direction, ahead, space)).concat(),
        None => directions.concat(),
    }
}

#[test]
fn forward_and_up_land_where_they_should_or_a_fact_is_missing() {
    let mut converted = 0;
    for (from, to) in
        Program::ALL.iter().flat_map(|from| Program::ALL.iter().map(move |to| (from, to)))
    {
        for camera in [false, true] {
            let result = conversion(from.name, Target { camera, ..form(to.name).into() });
            let (source, target) = match (from.space, to.space) {
                (None, Some(_)) => {
                    assert!(matches!(result, Err(FormError::NoSourceSpace { .. })));
                    continue;
                }
                (Some(source), Some(target)) if from != to => (source, target),
                _ => {
                    assert!(result.unwrap().axes().keeps_axes());
                    continue;
                }
            };
            if matches!(result, Err(FormError::WorldToCamera(_) | FormError::ToWorldToCamera(_))) {
                assert!([from.name, to.name].contains(&"colmap"));
                continue;
            }
            let is_cameras = source.is_camera_only() && target.is_camera_only();
            let own =
                |space: &Space| if camera || is_cameras { space.camera } else { space.object() };
            let is_complete = |space: &Space| {
                own(space).is_some()
                    && space.handedness.is_some()
                    && (is_cameras || space.object().is_some())
            };
            let Ok(there) = result else {
                assert!(!is_complete(&source) || !is_complete(&target), "{from} to {to}");
                assert!(matches!(result, Err(FormError::Undefined { .. } | FormError::NoWorld(_))));
                continue;
            };
            assert!(is_complete(&source) && is_complete(&target), "{from} to {to} guessed");
            let back = conversion(to.name, Target { camera, ..form(from.name).into() }).unwrap();
            for rotation in assorted(12) {
                let numbers = there.value(&there.from.encoding.encode(rotation)).unwrap();
                let arrived = there.to.encoding.decode(&numbers).unwrap();
                let expected = attitude(rotation, own(&source).unwrap(), &source, &target);
                assert_close(
                    &attitude(arrived, own(&target).unwrap(), &target, &source),
                    &expected,
                    4e-15,
                );
                assert!(
                    back.rotation(there.rotation(rotation)).angle_to(rotation)
                        <= if there.axes().world() == there.axes().body() { 0.0 } else { 1e-15 }
                );
                assert!(
                    there
                        .from
                        .encoding
                        .decode(&back.value(&numbers).unwrap())
                        .unwrap()
                        .angle_to(rotation)
                        < 4e-15
                );
            }
            converted += 1;
        }
    }
    assert!(converted > 200, "only {converted} pairs convert");
}

#[test]
fn the_rule_gives_the_maps_of_real_bridges() {
    let maps = |conversion: Conversion| {
        format!("{}/{}", conversion.axes().world(), conversion.axes().body())
    };
    let by_rule =
        |from, to, camera| maps(conversion(from, Target { camera, ..form(to).into() }).unwrap());
    assert_eq!(by_rule("gltf", "unity", false), "-x,y,z/-x,y,z");
    assert_eq!(by_rule("gltf", "unity", true), "-x,y,z/x,y,-z");
    assert_eq!(by_rule("unity", "ros", false), "z,-x,y/z,-x,y");
    assert_eq!(by_rule("unity", "px4", false), "z,x,-y/z,x,-y");
    assert_eq!(by_rule("px4", "ros", false), "y,x,-z/x,-y,-z");
    assert_eq!(by_rule("blender", "gltf", true), "x,z,-y/x,y,z");
    assert_eq!(by_rule("opencv", "opengl", false), "x,y,z/x,-y,-z");
}

#[test]
fn going_through_a_space_with_no_north_differs_by_a_quarter_turn() {
    let direct = conversion("px4", form("ros")).unwrap();
    let steps =
        [("px4", "unity"), ("unity", "ros")].map(|(from, to)| conversion(from, form(to)).unwrap());
    for rotation in assorted(5) {
        let angle =
            direct.rotation(rotation).angle_to(steps[1].rotation(steps[0].rotation(rotation)));
        assert!((angle.to_degrees() - 90.0).abs() < 1e-12);
    }
}

#[test]
fn known_answers() {
    assert_eq!(convert(&[10.0, 20.0, 30.0], "unity", "unreal"), [-10.0, 20.0, -30.0]);
    assert_eq!(convert(&[10.0, 20.0, 30.0], "unreal", "unreal-editor"), [30.0, 10.0, 20.0]);
    assert_close(&convert(&[0.0; 3], "ros", "px4:deg"), &[0.0, 0.0, 90.0], 1e-13);
    assert_close(&convert(&[10.0, 20.0, 30.0], "px4:deg", "ros:deg"), &[10.0, -20.0, 60.0], 1e-13);
    assert_close(
        &convert(&[10.0, 20.0, 30.0], "intrinsic-zxy", "intrinsic-zyx"),
        &[21.1702, 28.0243, 22.7959],
        5e-5,
    );
    assert_eq!(convert(&[1024.0, 512.0, 0.0], "psx", "intrinsic-xyz"), [90.0, 45.0, 0.0]);
    assert_close(
        &convert(&[-40.0, 25.0, 70.0], "intrinsic-zyx", "eigen:deg"),
        &[140.0, 155.0, -110.0],
        1e-13,
    );
}

#[test]
fn routes_run_both_ways_and_only_between_their_programs() {
    for importer in Importer::ALL {
        let [from, to] = importer.programs;
        let by = |to| Target { route: Some(Route::Importer(importer)), ..form(to).into() };
        let (there, back) = (conversion(from, by(to)).unwrap(), conversion(to, by(from)).unwrap());
        assert_eq!((there.axes().world(), there.axes().body()), (importer.world, importer.body));
        assert!(
            assorted(3)
                .all(|rotation| back.rotation(there.rotation(rotation)).angle_to(rotation) < 1e-15)
        );
        assert!(matches!(conversion("psx", by(to)), Err(FormError::WrongRoute { .. })));
    }
    let by = |route: &str| Target { route: Some(route.parse().unwrap()), ..form("unity").into() };
    assert!(matches!(conversion("gltf", by("x,y,z")), Err(FormError::Mirrored(_))));
    assert!(matches!(conversion("gltf", by("-x,y,z/x,y,z")), Err(FormError::Mirrored(_))));
}

#[test]
fn a_change_of_space_is_the_matrix_product_that_defines_it() {
    let matrix = |rows: [[f64; 3]; 3]| glam::DMat3::from_cols_array_2d(&rows).transpose();
    let rotations: Vec<Rotation> = assorted(37).collect();
    for (world, body) in
        AxisMap::all().flat_map(|world| AxisMap::all().step_by(5).map(move |body| (world, body)))
    {
        let (w, b) = (matrix(world.to_matrix_rows()), matrix(body.to_matrix_rows()));
        let Ok(change) = slerpy::SpaceChange::new(world, body) else {
            assert!(w.determinant() != b.determinant());
            continue;
        };
        let mut batch = rotations.clone();
        change.rotations(&rotations, &mut batch);
        for (rotation, carried) in rotations.iter().zip(batch) {
            let expected = w * matrix(rotation.to_matrix_rows()) * b.transpose();
            assert!(matrix(carried.to_matrix_rows()).abs_diff_eq(expected, 2e-15));
            assert!(change.rotation(*rotation).angle_to(carried) < 1e-15);
        }
        // A point of the object lands where the world's map puts it, whatever the body's map is.
        let transform = Transform {
            translation: [1.0, 2.0, 3.0],
            rotation: rotations[0],
            scale: [2.0, 3.0, 0.5],
        };
        let (change, point) = (change.with_scale(100.0), [0.3, -0.7, 1.1]);
        let moved = change
            .transform(transform)
            .transform_point(change.vector(VectorKind::BodyLength, point));
        assert_close(
            &moved,
            &change.vector(VectorKind::WorldLength, transform.transform_point(point)),
            1e-12,
        );
    }
}

#[test]
fn lengths_follow_the_units() {
    let position = |from, to| {
        Ok::<_, FormError>(
            conversion(from, form(to))?
                .with_lengths()?
                .vector(VectorKind::WorldLength, [1.0, 2.0, 35.0]),
        )
    };
    assert_eq!(position("blender", "gltf"), Ok([1.0, 35.0, -2.0]));
    assert_eq!(position("unity", "unreal"), Ok([3500.0, 100.0, 200.0]));
    assert_eq!(position("unreal", "unity"), Ok([0.02, 0.35, 0.01]));
    assert!(matches!(position("bevy", "unity"), Err(FormError::Undefined { .. })));
    assert_eq!(position("bevy:cm", "unity"), Ok([0.01, 0.02, -0.35]));
}
