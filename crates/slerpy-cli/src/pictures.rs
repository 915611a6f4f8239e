//! The flags that say what to show, and where a picture goes.

use std::path::{Path, PathBuf};

use clap::Args;
use slerpy::{Convention, Method};
use slerpy_draw::{AnyScene, Format, Opening, PictureSize, Scene, SettingError};
use slerpy_io::{Document, Error, Output, Result};

use crate::flags::{InputFlags, TargetFlags};

/// A picture file.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Picture")]
pub struct PictureFlags {
    /// The picture to write: .png, .svg, or .gif for the motion
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    /// Its width and height in pixels, each from 64 to 8192, or to 2048 for a GIF [default: 1200x720]
    #[arg(long, value_name = "WxH", requires = "output")]
    size: Option<PictureSize>,
}

impl PictureFlags {
    /// Writes the picture, if one was asked for. A name or a size that cannot work is refused
    /// before `scene` is called, since that may read a long file.
    pub fn save(&self, scene: impl FnOnce() -> Result<Box<dyn Scene>>) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let size = self.size.unwrap_or_default();
        let format = Format::of_path(path).map_err(Error::new)?;
        format.allows(size).map_err(Error::new)?;
        let mut output = Output::create(path)?;
        output.write(&slerpy_draw::export(&*scene()?, format, size).map_err(Error::new)?)?;
        output.commit()
    }

    /// Writes the `compare` scene, if a picture was asked for.
    pub fn compare(
        &self,
        convention: &Convention,
        [a, b]: [&str; 2],
        invert: bool,
        methods: &[Method],
    ) -> Result<()> {
        let mut settings =
            vec![("from", convention.to_string()), ("a", a.to_owned()), ("b", b.to_owned())];
        if !methods.is_empty() {
            settings.push((
                "methods",
                methods.iter().map(|method| method.name()).collect::<Vec<_>>().join(","),
            ));
        }
        self.save(|| Ok(scene("compare", &settings, invert)?.into_scene()))
    }
}

/// A scene or a file, with the flags for either.
#[derive(Args, Clone, Debug)]
#[command(
    mut_arg("angles", |angles| angles.conflicts_with_all(["preset", "p"])),
    mut_arg("track", |track| track.help("Show the curves of a track with this name or pattern. The others still move")),
)]
pub struct Subject {
    /// compare, gimbal, camera or convert, or a file of rotations
    #[arg(value_name = "SCENE|FILE", default_value = "compare", help_heading = None::<&str>)]
    name: PathBuf,
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    input: InputFlags,
}

/// What a [`Subject`] turns out to be.
#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub enum Shown {
    Scene(AnyScene),
    File(Document, Opening),
}

macro_rules! scene_flags {
    ($($(#[$doc:meta])* $field:ident $key:literal $value:literal $($short:literal)?,)*) => {
        /// Each is the scene's setting of the same name.
        #[derive(Args, Clone, Debug)]
        #[command(next_help_heading = "Scenes")]
        struct SceneFlags {
            $($(#[$doc])* #[arg(long = $key, value_name = $value $(, short = $short)?)] $field: Option<String>,)*
            /// compare: show the mixed matrix before it is made a rotation again
            #[arg(long)]
            distortion: bool,
        }

        impl SceneFlags {
            fn settings(&self) -> Vec<(&'static str, String)> {
                let given = [$(($key, self.$field.clone()),)* ("distortion", self.distortion.then(|| true.to_string()))];
                given.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
            }
        }
    };
}

scene_flags! {
    /// compare: one-axis, general, wrap, lock, near-half, half or any-axis. gimbal: rings, lock, add-one or add-two
    preset "preset" "NAME",
    /// compare: the start, as yaw, pitch and roll in degrees unless --from says otherwise
    a "a" "VALUE" 'a',
    /// compare: the end
    b "b" "VALUE" 'b',
    /// compare: the methods, from euler, matrix, axis, euler-short, polar and nlerp
    methods "methods" "LIST",
    /// compare and gimbal: how far through the motion, from 0 to 1
    p "p" "P" 'p',
    /// gimbal and convert: an Euler order, such as intrinsic-zyx
    order "order" "ORDER",
    /// gimbal and camera: the object's yaw, pitch and roll in degrees
    angles "angles" "Y,P,R",
    /// camera: rh-y-up, lh-y-up, rh-z-up or lh-z-up
    space "space" "SPACE",
    /// camera: the cube's position
    position "position" "X,Y,Z",
    /// camera: the cube's scale
    scale "scale" "X,Y,Z",
    /// camera: the camera's position
    camera_position "camera-position" "X,Y,Z",
    /// camera: the camera's yaw, pitch and roll in degrees
    camera_angles "camera-angles" "Y,P,R",
    /// camera: the field of view from top to bottom, in degrees
    fov "fov" "DEGREES",
    /// convert: the rotation, in the form of --from
    value "value" "VALUE",
    /// convert: the program on the right
    to "to" "FORM",
    /// Where it is seen from, in degrees round it and above it
    eye "eye" "AZIMUTH,ELEVATION",
}

impl Subject {
    /// A scene's name means the scene even if a file has it, which `./name` then reaches.
    pub fn resolve(&self, read: Reader) -> Result<Shown> {
        let name = self.name.to_string_lossy();
        let is_scene = AnyScene::NAMES.iter().any(|scene| scene.eq_ignore_ascii_case(&name));
        if let Some(flag) = self.flag_for_files().filter(|_| is_scene) {
            return Err(Error::new(format!("{flag} is for a file, and `{name}` is a scene")));
        }
        // A plain word that is no file is likely a scene misspelt.
        if is_scene || (name.chars().all(char::is_alphabetic) && !self.name.exists()) {
            let mut settings = self.scene.settings();
            settings.extend(self.input.from.map(|form| ("from", form.to_string())));
            return scene(&name, &settings, self.input.invert).map(Shown::Scene);
        }
        match self.scene.settings().iter().find(|(key, _)| *key != "eye") {
            Some((key, _)) => {
                Err(Error::new(format!("--{key} is for a scene, and `{name}` is a file")))
            }
            None => self.file(read),
        }
    }

    /// One of the flags given that only a file can use.
    fn flag_for_files(&self) -> Option<String> {
        let InputFlags { track, clip, vector, .. } = &self.input;
        let lists = [("--track", track.len()), ("--clip", clip.len()), ("--vector", vector.len())];
        let listed = lists.into_iter().find(|&(_, count)| count > 0).map(|(flag, _)| flag);
        let others = InputFlags { from: None, ..self.input.clone() }.repeated();
        others.split_whitespace().next().or(listed).map(str::to_owned)
    }

    fn file(&self, read: Reader) -> Result<Shown> {
        let eye = self.scene.eye.as_deref().map(str::parse).transpose();
        let eye = eye.map_err(|problem| Error::new(format!("--eye: {problem}")))?;
        // Every track is read, since a joint's place depends on all those above it.
        let mut document =
            read(&InputFlags { track: Vec::new(), ..self.input.clone() }, &self.name)?;
        if self.input.invert {
            let layout = document.layout();
            document = document.convert(&TargetFlags::default().options(&self.input), layout)?;
        }
        let tracks =
            document.track_names(&self.input.track)?.into_iter().map(str::to_owned).collect();
        Ok(Shown::File(document, Opening { tracks, eye }))
    }
}

type Reader = fn(&InputFlags, &Path) -> Result<Document>;

fn scene(name: &str, settings: &[(&str, String)], invert: bool) -> Result<AnyScene> {
    let mut scene = AnyScene::new(name, settings).map_err(|error| match error {
        SettingError::Value { key, problem } => Error::new(format!("--{key}: {problem}")),
        SettingError::Unknown { scene, key, .. } => {
            Error::new(format!("--{key} does not apply to the scene `{scene}`"))
        }
        error => Error::new(error).with_remedy("no file has that name either"),
    })?;
    match &mut scene {
        AnyScene::Compare(compare) if invert => compare.invert().map_err(Error::new)?,
        _ if invert => {
            return Err(Error::new(format!("--invert does not apply to the scene `{name}`")));
        }
        _ => {}
    }
    Ok(scene)
}
