//! Picture files, read back by other libraries.

use std::path::Path;

use slerpy_draw::{ClipScene, ExportError, Format, PictureSize, Scene};

use crate::support::{PAGE, decode, differing, export, log, scene, words};

/// The title, and then each piece of text.
fn text_of_svg(scene: &dyn Scene) -> Vec<String> {
    let svg = String::from_utf8(export(scene, Format::Svg, [1200, 720])).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut texts = Vec::new();
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        match element.tag_name().name() {
            "title" | "text" => texts.push(element.text().unwrap_or_default().to_owned()),
            name => assert!(["svg", "rect", "polygon", "polyline"].contains(&name), "{name}"),
        }
    }
    texts
}

#[test]
fn an_svg_has_the_drawings_text() {
    let scene = scene("compare?preset=wrap");
    assert_eq!(text_of_svg(scene.as_scene())[1..], words(&scene.as_scene().draw(PAGE)));
}

#[test]
fn names_from_a_file_stay_text() {
    let name = "<b>&amp;\"']]><script>é腕";
    let mut clip = log(&format!("{name}\u{0}\u{1b}\u{ffff}"), [(0.0, 0.0), (1.0, 10.0)]);
    clip.name = format!("\u{8}{name}");
    let texts = text_of_svg(&ClipScene::new("<i>&.csv", clip).unwrap());
    assert_eq!(texts[0], format!("<i>&.csv ·  {name}"));
    assert!(texts.contains(&format!("{name}   ")), "{texts:?}");
}

#[test]
fn letters_that_the_typeface_lacks_come_from_the_systems_fonts() {
    if !Path::new("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").exists() {
        return eprintln!("skipped: DejaVu Sans, which has Hebrew, is not installed");
    }
    let [left, right] = ["יד שמאל", "יד ימין"].map(|name| {
        let scene = ClipScene::new("log.csv", log(name, [(0.0, 0.0), (1.0, 10.0)])).unwrap();
        decode(&export(&scene, Format::Png, [800, 480])).1
    });
    // As boxes, the two would be alike.
    assert!(differing(&left, &right, 64) > 20);
}

const SMALL: [u32; 2] = [400, 240];

/// What is on the screen after each frame.
fn play_gif(scene: &dyn Scene) -> Vec<Vec<u8>> {
    let file = export(scene, Format::Gif, SMALL);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file.as_slice()).unwrap();
    let (mut screen, mut pictures) = (vec![0; 4 * 400 * 240], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, line) in frame.buffer.chunks(4 * usize::from(frame.width)).enumerate() {
            let start = 4 * (400 * (usize::from(frame.top) + row) + usize::from(frame.left));
            for (old, new) in screen[start..].chunks_mut(4).zip(line.chunks(4)) {
                if new[3] > 0 {
                    old.copy_from_slice(new);
                }
            }
        }
        pictures.push(screen.clone());
    }
    pictures
}

#[test]
fn a_gif_plays_a_file_in_real_time() {
    let mut scene =
        ClipScene::new("log.csv", log("body", [(0.0, 0.0), (0.3, 50.0), (0.6, 500.0)])).unwrap();
    let pictures = play_gif(&scene);
    assert_eq!(pictures.len(), 16);
    for (frame, picture) in pictures.iter().enumerate() {
        scene.seek(frame as f64 / 15.0);
        let (_, still) = decode(&export(&scene, Format::Png, SMALL));
        assert_eq!(differing(picture, &still, 56), 0, "frame {frame}");
    }
}

#[test]
fn a_gif_plays_from_a_to_b() {
    let (pictures, size) = (play_gif(scene("compare").as_scene()), SMALL);
    let still =
        |p| decode(&export(scene(&format!("compare?p={p}")).as_scene(), Format::Png, size)).1;
    assert_eq!(pictures.len(), 76);
    for (frame, p) in [(0, 0.0), (30, 0.4), (75, 1.0)] {
        // A GIF has only 256 colours.
        assert_eq!(differing(&pictures[frame], &still(p), 56), 0, "frame {frame}");
    }
    assert!(differing(&pictures[0], &pictures[75], 56) > 1000);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let scene = scene("gimbal");
    assert_eq!(decode(&export(scene.as_scene(), Format::Png, [8192, 64])).0, [8192, 64]);
    for (format, width, height) in [
        (Format::Png, 8193, 100),
        (Format::Svg, 100, u32::MAX),
        (Format::Gif, 2049, 100),
        (Format::Png, 0, 0),
        (Format::Gif, 100, 63),
    ] {
        let outcome = slerpy_draw::export(scene.as_scene(), format, PictureSize { width, height });
        assert!(matches!(outcome, Err(ExportError::Size { .. })), "{width}x{height}");
    }
}
