//! The viewer's URL fragment. A scene that it opens can be drawn, and has a link that opens.
#![no_main]

use slerpy_draw::{AnyScene, Point};

slerpy_fuzz::mutator!(0, slerpy_fuzz::mutate::text, include_str!("../words/forms"));

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let Ok(scene) = AnyScene::from_link(fragment).map_err(|error| error.to_string()) else {
        return;
    };
    let link = scene.link();
    if link.len() <= AnyScene::LONGEST_LINK {
        AnyScene::from_link(&link).unwrap_or_else(|error| panic!("`{link}` is refused: {error}"));
    }
    // Drawing takes far longer than parsing, so only some are drawn.
    if fragment.len().is_multiple_of(4) {
        assert!(!scene.as_scene().figures().is_empty());
        scene.as_scene().draw(Point::new(1200.0, 720.0));
    }
});
