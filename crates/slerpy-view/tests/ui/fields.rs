//! Typing, pasting and copying numbers.

use eframe::egui::{Event, Key};
use slerpy::Rotation;
use slerpy_draw::AnyScene;

use crate::window::{Window, assert_poses, turn};

#[test]
fn a_and_b_are_typed_in_any_form() {
    let mut window = Window::open("");
    window.type_in("B", "-120 0 0");
    window.type_in("form", "wxyz");
    window.type_in("A", "(0.5, 0.5, 0.5, 0.5)");
    let third = 120.0 / 3f64.sqrt();
    assert_poses(&window.compare().ends(), &[turn([third; 3]), turn([0.0, -120.0, 0.0])]);
    assert_eq!(window.compare().progress(), 0.5, "Enter in a field is not Start");
}

#[test]
fn a_bad_number_is_marked_and_changes_nothing() {
    for (link, field, text, problem) in [
        ("compare", "A", "1, 2, three", "three"),
        ("compare", "form", "xyz", "intrinsic-xyz"),
        ("gimbal", "pitch", "9o", "9o"),
        ("camera", "field of view", "500", "from 1 to 170"),
        ("convert", "right xyzw", "0, 0, 0, 0", "zero"),
    ] {
        let mut window = Window::open(link);
        let before = window.scene().link();
        window.type_in(field, text);
        assert!(window.says(problem), "{link}: {text}");
        assert_eq!(window.scene().link(), before);

        window.field(field).click();
        window.press(Key::Escape);
        assert_ne!(window.field(field).value().unwrap(), text, "Escape discards it");
    }
}

#[test]
fn typed_ends_are_not_relabelled_as_another_programs() {
    let mut window = Window::open("compare?from=opencv&a=0,0,0&b=0,1,0");
    let before = window.scene().link();
    window.click("form menu");
    window.click("xyzw");
    assert!(window.says("cannot be matched"));
    assert_eq!(window.scene().link(), before);
}

#[test]
fn letters_typed_in_a_field_turn_nothing() {
    let mut window = Window::open("");
    let before = window.scene().link();
    window.field("form").click();
    window.ui.run();
    window.hold(&[Key::W, Key::N, Key::Num2], 3);
    assert_eq!(window.scene().link(), before);
}

#[test]
fn a_row_of_convert_is_pasted_into_and_copied_from() {
    let mut window = Window::open("convert?to=ros");
    window.field("right rotvec:rad").click();
    window.ui.run();
    window.ui.event(Event::Paste("[0, 0, 1]".to_owned()));
    window.press(Key::Enter);
    // Up is z in ROS, and y on the left.
    let AnyScene::Convert(scene) = window.scene() else { unreachable!() };
    assert_poses(&[scene.rotation(0)], &[turn([0.0, 1f64.to_degrees(), 0.0])]);

    window.field("left xyzw").click();
    window.ui.run();
    let copied = slerpy::parse_numbers(&window.copied_by(Event::Copy).unwrap()).unwrap();
    let expected = Rotation::from_xyzw([0.0, 0.5f64.sin(), 0.0, 0.5f64.cos()]).unwrap();
    assert!(Rotation::from_xyzw(copied.try_into().unwrap()).unwrap().angle_to(expected) < 1e-15);
}

#[test]
fn a_malformed_link_opens_the_usual_scene_with_a_message() {
    let window = Window::open("gimbal?angles=1,2");
    assert_eq!(window.scene().link(), AnyScene::default().link());
    assert!(window.says("expected 3 numbers"));
}
