//! The keyboard and the gamepad.

use eframe::egui::Key;
use slerpy::Rotation;
use slerpy_draw::ComparePreset;
use slerpy_view::{Message, PadButton, PadEvent};

use crate::window::{RATE, Window, assert_poses, turn};

const AT_REST: &str = "compare?a=0,0,0&b=0,0,0";

/// What half a second does, and the keys and buttons that do it to A and to B.
const TURNS: [([f64; 3], [Key; 2], [PadButton; 2]); 6] = {
    use {Key::*, PadButton::*};
    [
        ([0.0, 45.0, 0.0], [D, L], [Right, Circle]),
        ([0.0, -45.0, 0.0], [A, J], [Left, Square]),
        ([45.0, 0.0, 0.0], [S, K], [Down, Cross]),
        ([-45.0, 0.0, 0.0], [W, I], [Up, Triangle]),
        ([0.0, 0.0, 45.0], [Q, U], [L1, R1]),
        ([0.0, 0.0, -45.0], [E, O], [L2, R2]),
    ]
};

fn only(end: usize, degrees: [f64; 3]) -> [Rotation; 2] {
    [0, 1].map(|at| if at == end { turn(degrees) } else { Rotation::identity() })
}

#[test]
fn start_plays_every_method_from_a_to_b_and_then_rests() {
    let mut window = Window::open("compare?preset=wrap");
    window.hold(&[Key::Enter], 1);
    window.ui.run_steps(3 * RATE / 2 - 1);
    // Half way, the mixed angles have come round to zero, and the others are at the wrap.
    let (ahead, behind) = (Rotation::identity(), turn([0.0, 180.0, 0.0]));
    assert_poses(&window.compare().poses(), &[ahead, behind, behind]);

    window.ui.run();
    assert_poses(&window.compare().poses(), &[turn([0.0, -170.0, 0.0]); 3]);
    assert_eq!(window.ui.run(), 1, "nothing changes, so no more frames are asked for");
}

#[test]
fn space_pauses_and_the_arrows_step() {
    let mut window = Window::open("compare?preset=one-axis&methods=axis");
    window.hold(&[Key::Enter], 1);
    window.ui.run_steps(RATE - 2);
    window.hold(&[Key::Space], 1);
    window.ui.run();
    assert_poses(&window.compare().poses(), &[turn([0.0, 30.0, 0.0])]);
    window.press(Key::ArrowRight);
    assert_poses(&window.compare().poses(), &[turn([0.0, 0.34 * 90.0, 0.0])]);
}

#[test]
fn select_goes_round_the_presets() {
    let mut window = Window::open("compare?preset=one-axis");
    for preset in ComparePreset::ALL.iter().cycle().skip(1).take(9) {
        window.press(Key::N);
        assert_eq!(window.compare().preset(), Some(preset));
    }
    assert_poses(&window.compare().ends(), &[170.0, -170.0].map(|yaw| turn([0.0, yaw, 0.0])));
}

#[test]
fn each_held_key_turns_its_own_cube_about_its_own_axis() {
    let mut window = Window::open("");
    for (degrees, keys, _) in TURNS {
        for (end, key) in keys.into_iter().enumerate() {
            window.send(Message::Link(AT_REST.to_owned()));
            window.hold(&[key], RATE / 2);
            assert_poses(&window.compare().ends(), &only(end, degrees));
        }
    }
}

#[test]
fn both_cubes_turn_at_once_and_through_the_pole() {
    let mut window = Window::open(AT_REST);
    window.hold(&[Key::S, Key::J], 3 * RATE / 2);
    assert_poses(&window.compare().ends(), &[turn([135.0, 0.0, 0.0]), turn([0.0, -135.0, 0.0])]);
}

#[test]
fn each_held_button_turns_its_own_cube_about_its_own_axis() {
    let mut window = Window::open("");
    for (degrees, _, buttons) in TURNS {
        for (end, button) in buttons.into_iter().enumerate() {
            window.send(Message::Link(AT_REST.to_owned()));
            window.send(Message::Pad(PadEvent::Pressed(button)));
            window.ui.run_steps(RATE / 2);
            // Pulling the plug lets go too.
            window.send(Message::Pad([PadEvent::Released(button), PadEvent::Disconnected][end]));
            window.ui.run();
            assert_poses(&window.compare().ends(), &only(end, degrees));
        }
    }
}

#[test]
fn the_gamepad_selects_and_starts() {
    let mut window = Window::open("compare?preset=general&p=0");
    for button in [PadButton::Select, PadButton::Start] {
        window.send(Message::Pad(PadEvent::Pressed(button)));
        window.send(Message::Pad(PadEvent::Released(button)));
        window.ui.run();
    }
    assert_poses(&window.compare().poses(), &[turn([0.0, -170.0, 0.0]); 3]);
}

#[test]
fn held_pitch_stops_at_lock_where_yaw_undoes_roll() {
    let mut window = Window::open("gimbal?angles=0,-2,0");
    window.hold(&[Key::W], 2 * RATE);
    assert_eq!(window.gimbal().angles(), [0.0, -90.0, 0.0]);

    window.hold(&[Key::D], RATE / 2);
    window.hold(&[Key::E], RATE / 2);
    let up = turn([-90.0, 0.0, 0.0]);
    let free = up * turn([0.0, 45.0, 0.0]) * turn([0.0, 0.0, -45.0]);
    assert_poses(&window.gimbal().poses(), &[up, free]);
}

#[test]
fn yaw_goes_on_while_pitch_is_held_at_lock() {
    let mut window = Window::open("gimbal?angles=0,-80,0");
    window.hold(&[Key::W, Key::D], RATE);
    let [yaw, pitch, _] = window.gimbal().angles();
    assert!((yaw - 90.0).abs() < 1e-4 && pitch == -90.0, "{yaw}, {pitch}");
    window.hold(&[Key::W], 1);
    assert!(window.gimbal().angles()[1] < -90.0, "a new press goes on");
}

#[test]
fn digits_change_the_scene_and_r_resets_it() {
    let mut window = Window::open("");
    for (index, key) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter().enumerate() {
        window.press(key);
        let opening = window.scene().link();
        assert_eq!(window.scene().index(), index);
        window.hold(&[Key::D], 2);
        assert_ne!(window.scene().link(), opening);
        window.press(Key::R);
        assert_eq!(window.scene().link(), opening);
    }
}
