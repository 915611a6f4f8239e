//! The scenes show the right numbers, on pages of every size. Expected values are SciPy's.

use slerpy_draw::{
    Adjustable, AnyScene, CameraScene, ComparePreset, Drawing, GimbalPreset, Point, Shape,
};

use crate::support::{PAGE, assert_close, figure, scene, words};

#[test]
fn presets_show_each_methods_travel_and_deviation() {
    for (preset, euler, matrix, axis) in [
        ("one-axis", [90.0, 0.0], [90.0, 4.075], 90.0),
        ("general", [108.173, 25.229], [95.091, 7.244], 93.841),
        ("wrap", [340.0, 180.0], [20.0, 0.039], 20.0),
        ("lock", [78.541, 25.524], [50.0, 0.635], 50.0),
        ("near-half", [179.0, 0.0], [179.0, 76.651], 179.0),
    ] {
        let scene = scene(&format!("compare?preset={preset}"));
        let drawing = scene.as_scene().draw(PAGE);
        for (method, expected) in [("euler", euler), ("matrix", matrix), ("axis", [axis, 0.0])] {
            for (measure, expected) in ["travel", "deviation"].into_iter().zip(expected) {
                let found = figure(scene.as_scene(), &format!("{method} {measure}"));
                assert_close(&found, &[expected], 1e-3);
                let text = format!("{expected:.1}°");
                assert!(words(&drawing).contains(&text.as_str()), "{preset}: {text}");
            }
        }
    }
}

#[test]
fn a_new_form_restates_the_same_ends() {
    let mut scene = scene("compare?a=0,0,0&b=30,40,50");
    scene.set("from", "xyzw").unwrap();
    assert_close(&figure(scene.as_scene(), "B"), &[0.402198, 0.080805, 0.303372, 0.860042], 1e-6);
}

#[test]
fn a_cameras_axes_are_drawn_as_it_has_them() {
    let drawing = scene("compare?from=opencv&a=0,0,0&b=0,1,0").as_scene().draw(PAGE);
    assert!(words(&drawing).iter().any(|text| text.contains("−Y\u{a0}up, +Z\u{a0}forward")));
}

#[test]
fn a_target_that_names_no_space_stays_in_the_sources() {
    let scene = scene("convert?from=unity&value=0,60,0&to=wxyz");
    assert_close(&figure(scene.as_scene(), "right xyzw"), &[0.0, 0.5, 0.0, 0.75f64.sqrt()], 1e-12);
}

#[test]
fn angles_add_on_one_axis_and_not_on_two() {
    assert_close(&figure(scene("gimbal?preset=add-one").as_scene(), "apart"), &[0.0], 1e-9);
    assert_close(&figure(scene("gimbal?preset=add-two").as_scene(), "apart"), &[7.74389], 1e-5);
}

#[test]
fn at_lock_the_picture_names_the_one_motion_that_is_left() {
    for order in ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"] {
        let AnyScene::Gimbal(mut gimbal) =
            scene(&format!("gimbal?order=intrinsic-{order}&preset=lock"))
        else {
            unreachable!()
        };
        assert_close(&figure(&gimbal, "margin"), &[0.0], 1e-9);
        let drawing = slerpy_draw::Scene::draw(&gimbal, PAGE);
        let verdict = words(&drawing).into_iter().find(|text| text.starts_with("Locked")).unwrap();

        // A move that keeps the named sum or difference leaves the aircraft where it was.
        let [outer, _, inner] = slerpy_draw::GimbalScene::rings(gimbal.order());
        let mut degrees = [0.0; 3];
        (degrees[outer], degrees[inner]) = (25.0, if verdict.contains('+') { -25.0 } else { 25.0 });
        let before = gimbal.poses();
        gimbal.turn(degrees);
        assert!(gimbal.poses()[0].angle_to(before[0]) < 1e-9, "{order}: {verdict}");
        assert!(gimbal.poses()[1].angle_to(before[1]) > 0.5);
    }
}

#[test]
fn the_camera_sees_the_reference_scene_alike_in_every_space() {
    let corner = figure(scene("camera").as_scene(), "corner in view space");
    assert_close(&corner, &[22.414387, 68.301270, -548.296291], 1e-6);

    // The outline of the cube in the camera's two pictures does not depend on the axes' names.
    let outline = |drawing: Drawing| {
        let corners = drawing.shapes.iter().filter_map(|shape| match shape {
            Shape::Polygon { points, fill, edge } if edge.colour != *fill => Some(points),
            _ => None,
        });
        let seen = corners.flatten().filter(|point| point.x < 0.6 * PAGE.x);
        seen.map(|point| point.as_dvec2()).sum::<glam::DVec2>().to_array()
    };
    let usual = outline(scene("camera").as_scene().draw(PAGE));
    assert!(usual[0] > 0.0);
    for (space, _) in CameraScene::SPACES {
        let found = outline(scene(&format!("camera?space={space}")).as_scene().draw(PAGE));
        assert_close(&found, &usual, 0.01);
    }
}

#[test]
fn any_row_of_convert_can_be_typed_in() {
    let AnyScene::Convert(reference) = scene("convert?value=30,40,50&to=ros") else {
        unreachable!()
    };
    assert_close(&figure(&reference, "left xyzw"), &[0.402198, 0.080805, 0.303372, 0.860042], 1e-6);
    // Forward, left and up are z, x and y on the left, and x, y and z in ROS.
    assert_close(
        &figure(&reference, "right xyzw"),
        &[0.303372, 0.402198, 0.080805, 0.860042],
        1e-6,
    );

    for field in 0..18 {
        let mut typed = reference.clone();
        typed.set("value", "0,0,0").unwrap();
        typed.type_in(field, &format!("{:?}", reference.field(field))).unwrap();
        assert!(typed.rotation(0).angle_to(reference.rotation(0)) < 1e-12, "{field}");
    }
}

#[test]
fn a_refused_setting_changes_nothing() {
    for mut scene in AnyScene::all() {
        for key in scene.keys() {
            for text in ["", "banana", "1,2,3,4,5", "nan,0,0", "1e999"] {
                let before = scene.link();
                if scene.set(key, text).is_err() {
                    assert_eq!(scene.link(), before, "{key}={text}");
                } else {
                    assert!(text.is_empty() && ["from", "to"].contains(key), "{key}={text}");
                }
            }
        }
    }
}

fn every_preset() -> impl Iterator<Item = String> {
    let compare = ComparePreset::ALL.iter().map(|preset| format!("compare?preset={}", preset.name));
    let gimbal = GimbalPreset::ALL.iter().map(|preset| format!("gimbal?preset={}", preset.name));
    let others = ["compare?methods=euler,matrix,axis,euler-short,polar,nlerp", "camera", "convert"];
    compare.chain(gimbal).chain(others.map(str::to_owned))
}

#[test]
fn text_is_whole_and_apart_from_phone_to_large_screen() {
    let mut faults = Vec::new();
    for link in every_preset() {
        let scene = scene(&link);
        let phone = [360.0, scene.as_scene().least_height(360.0)];
        for size in [phone, [700.0, 480.0], [1000.0, 660.0], [1200.0, 720.0], [2560.0, 1440.0]] {
            let drawing = scene.as_scene().draw(size.into());
            let mut placed: Vec<(&str, Point, Point)> = Vec::new();
            for shape in &drawing.shapes {
                let Shape::Text { anchor, text, style } = shape else { continue };
                let extent = Point::new(style.width(text), 0.7 * style.size);
                let min = *anchor - extent * Point::new(style.align.share(), 1.0);
                let max = min + extent;
                if text.ends_with('…') || min.min_element() < 0.0 || max.cmpgt(drawing.size).any()
                {
                    faults.push(format!("{link} at {size:?}: `{text}` is cut"));
                }
                for (other, other_min, other_max) in &placed {
                    if min.cmplt(*other_max).all() && other_min.cmplt(max).all() {
                        faults.push(format!("{link} at {size:?}: `{text}` is over `{other}`"));
                    }
                }
                placed.push((text, min, max));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn extreme_numbers_and_pages_draw_only_finite_shapes() {
    let extremes = [
        "compare?a=0,0,0&b=0,0,0",
        "compare?a=0,0,0&b=1e300,-1e300,5",
        "compare?preset=half&distortion=true&eye=0,90",
        "gimbal?angles=1e6,90,-1e6&eye=0,0",
        "camera?scale=0,0,0",
        "camera?scale=-1e6,1e6,1e-300&fov=170",
        "camera?camera-position=0,0,0&fov=1",
        "convert?value=1e300,0,0",
    ];
    for link in every_preset().chain(extremes.map(str::to_owned)) {
        for size in [[0.0, 0.0], [64.0, 8192.0], [8192.0, 64.0], [1200.0, 720.0]] {
            for shape in scene(&link).as_scene().draw(size.into()).shapes {
                let points = match shape {
                    Shape::Polygon { points, .. } | Shape::Line { points, .. } => points,
                    Shape::Box { rect, .. } => vec![rect.min, rect.max],
                    Shape::Text { anchor, .. } => vec![anchor],
                };
                assert!(points.iter().all(|point| point.is_finite()), "{link} at {size:?}");
            }
        }
    }
}
