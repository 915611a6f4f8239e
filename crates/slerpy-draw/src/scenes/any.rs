//! The scenes by name, and as links.

use glam::DVec3;

use super::{
    Adjustable, CameraScene, CompareScene, ConvertScene, GimbalScene, Scene, SettingError,
    Viewpoint,
};
use crate::Point;

/// One of the scenes that need no file.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum AnyScene {
    Compare(CompareScene),
    Gimbal(GimbalScene),
    Camera(CameraScene),
    Convert(ConvertScene),
}

macro_rules! each {
    ($any:expr, $scene:ident => $value:expr) => {
        match $any {
            Self::Compare($scene) => $value,
            Self::Gimbal($scene) => $value,
            Self::Camera($scene) => $value,
            Self::Convert($scene) => $value,
        }
    };
}

impl Default for AnyScene {
    fn default() -> Self {
        Self::Compare(CompareScene::default())
    }
}

impl AnyScene {
    /// Every scene's name.
    pub const NAMES: [&str; 4] = ["compare", "gimbal", "camera", "convert"];

    /// The longest link that is read, in bytes.
    pub const LONGEST_LINK: usize = 4096;

    /// Every scene as it opens, in the order of [`NAMES`](Self::NAMES).
    #[must_use]
    pub fn all() -> [Self; 4] {
        [0, 1, 2, 3].map(Self::numbered)
    }

    fn numbered(index: usize) -> Self {
        match index {
            0 => Self::default(),
            1 => Self::Gimbal(GimbalScene::default()),
            2 => Self::Camera(CameraScene::default()),
            _ => Self::Convert(ConvertScene::default()),
        }
    }

    /// Its place among [`NAMES`](Self::NAMES).
    #[must_use]
    pub fn index(&self) -> usize {
        match self {
            Self::Compare(_) => 0,
            Self::Gimbal(_) => 1,
            Self::Camera(_) => 2,
            Self::Convert(_) => 3,
        }
    }

    /// A scene by name, with any of its [settings](Adjustable::keys) in any order.
    ///
    /// # Errors
    /// If a name, a key or a value is unusable.
    pub fn new(
        name: &str,
        settings: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Self, SettingError> {
        let index = super::settings::position("scene", name, Self::NAMES.into_iter())?;
        let (name, mut scene) = (Self::NAMES[index], Self::numbered(index));
        let keys = scene.keys();
        if let Some((key, _)) = settings.iter().find(|(key, _)| !keys.contains(&key.as_ref())) {
            return Err(SettingError::Unknown {
                scene: name,
                key: key.as_ref().chars().take(40).collect(),
                keys,
            });
        }
        for &key in keys {
            let mut values = settings.iter().filter(|(given, _)| given.as_ref() == key);
            if let Some((_, value)) = values.next() {
                scene
                    .set(key, value.as_ref())
                    .map_err(|problem| SettingError::Value { key, problem })?;
            }
            if values.next().is_some() {
                return Err(SettingError::Repeated(key));
            }
        }
        Ok(scene)
    }

    /// Reads a URL's fragment, such as `#compare?a=0,0,0&b=90,60,90`. An empty one is `compare`.
    ///
    /// # Errors
    /// If it is malformed, or longer than [`LONGEST_LINK`](Self::LONGEST_LINK).
    pub fn from_link(fragment: &str) -> Result<Self, SettingError> {
        if fragment.len() > Self::LONGEST_LINK {
            return Err(SettingError::TooLong(Self::LONGEST_LINK));
        }
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let (name, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let settings: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
        Self::new(if name.is_empty() { Self::NAMES[0] } else { name }, &settings)
    }

    /// The fragment, without its `#`, that [`from_link`](Self::from_link) reads as this scene.
    #[must_use]
    pub fn link(&self) -> String {
        let settings =
            self.keys().iter().filter_map(|&key| Some((key, self.get(key)?.replace(", ", ","))));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(settings).finish();
        // Both are allowed in a fragment, and leave it readable.
        format!("{}?{}", Self::NAMES[self.index()], query.replace("%2C", ",").replace("%3A", ":"))
    }

    /// The scene itself.
    #[must_use]
    pub fn as_scene(&self) -> &dyn Scene {
        each!(self, scene => scene)
    }

    /// The scene itself, to keep.
    #[must_use]
    pub fn into_scene(self) -> Box<dyn Scene> {
        each!(self, scene => Box::new(scene))
    }

    /// Goes on to its next preset or space, if it has any.
    pub fn select(&mut self) {
        match self {
            Self::Compare(scene) => scene.select(),
            Self::Gimbal(scene) => scene.select(),
            Self::Camera(scene) => scene.select(),
            Self::Convert(_) => {}
        }
    }

    /// Turns its first or second object by these degrees of yaw, pitch and roll. Returns which
    /// of the three came to a stop, if one did.
    pub fn turn(&mut self, object: usize, degrees: [f64; 3]) -> Option<usize> {
        let [yaw, pitch, roll] = degrees;
        let about_fixed_axes = DVec3::new(pitch, yaw, roll);
        match self {
            Self::Compare(scene) => scene.turn(object, about_fixed_axes),
            Self::Gimbal(scene) => return scene.turn_until_lock(degrees),
            Self::Camera(scene) => scene.turn(object, degrees),
            Self::Convert(scene) => scene.turn(object, about_fixed_axes),
        }
        None
    }

    /// Turns an object as a pointer does that drags it by these degrees, right and down.
    pub fn drag(&mut self, object: usize, degrees: Point) {
        match self {
            Self::Compare(scene) => scene.turn(object, scene.viewpoint.dragged(degrees)),
            Self::Gimbal(_) => {}
            Self::Camera(scene) => scene.drag(degrees),
            Self::Convert(scene) => scene.turn(object, scene.viewpoint.dragged(degrees)),
        }
    }

    /// Where it is seen from.
    pub fn viewpoint_mut(&mut self) -> &mut Viewpoint {
        each!(self, scene => &mut scene.viewpoint)
    }
}

impl Adjustable for AnyScene {
    fn keys(&self) -> &'static [&'static str] {
        each!(self, scene => scene.keys())
    }

    fn get(&self, key: &str) -> Option<String> {
        each!(self, scene => scene.get(key))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), super::Problem> {
        each!(self, scene => scene.set(key, text))
    }
}
