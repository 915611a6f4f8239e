//! Two rotations, and each method's way from one to the other.

mod layout;
mod plots;
mod presets;
mod trace;

use glam::DVec3;
use slerpy::{Encoding, Method, Rotation};

pub use self::presets::ComparePreset;
use self::trace::Trace;
use super::settings::{self, Spelling};
use super::value::Value;
use super::{Adjustable, Problem, Scene, Viewpoint, figure};
use crate::Drawing;
use crate::stage::Frame;

/// Five cubes: A on the left, B on the right, and one between them for each method.
#[derive(Clone, Debug)]
pub struct CompareScene {
    spelling: Spelling,
    ends: [Value; 2],
    /// One for each method shown, and never empty.
    traces: Vec<Trace>,
    /// The last preset chosen, from which Select goes on.
    chosen: usize,
    p: f64,
    /// Whether `matrix` shows its mixed matrix before that is made a rotation again.
    pub shows_distortion: bool,
    /// Where the cubes are seen from.
    pub viewpoint: Viewpoint,
}

impl Default for CompareScene {
    fn default() -> Self {
        let (spelling, ends) = Self::read(&ComparePreset::ALL[1]);
        let viewpoint = Viewpoint::default();
        let mut scene = Self {
            spelling,
            ends,
            traces: Vec::new(),
            chosen: 1,
            p: 0.5,
            shows_distortion: false,
            viewpoint,
        };
        scene.trace(&Method::PAIRWISE[..3]);
        scene
    }
}

impl CompareScene {
    fn read(preset: &ComparePreset) -> (Spelling, [Value; 2]) {
        let spelling = Spelling::parse(preset.form).expect("presets are valid");
        let read = |numbers: &[f64]| {
            Value::new(numbers.to_vec(), &spelling.convention.encoding).expect("presets are valid")
        };
        (spelling, preset.ends.map(read))
    }

    /// The preset that A and B now match, if any.
    #[must_use]
    pub fn preset(&self) -> Option<&'static ComparePreset> {
        let numbers = self.ends.each_ref().map(|end| end.numbers.as_slice());
        ComparePreset::ALL
            .iter()
            .find(|preset| preset.ends == numbers && preset.form.parse() == Ok(self.spelling.form))
    }

    /// Takes A and B from a preset, counted round and round [`ComparePreset::ALL`].
    pub fn choose(&mut self, preset: usize) {
        self.chosen = preset % ComparePreset::ALL.len();
        (self.spelling, self.ends) = Self::read(&ComparePreset::ALL[self.chosen]);
        self.trace(&self.methods());
    }

    /// Goes on to the next preset.
    pub(super) fn select(&mut self) {
        let current = ComparePreset::ALL.iter().position(|preset| Some(preset) == self.preset());
        self.choose(current.unwrap_or(self.chosen) + 1);
    }

    /// A and B.
    #[must_use]
    pub fn ends(&self) -> [Rotation; 2] {
        self.ends.each_ref().map(|end| end.rotation)
    }

    /// What the numbers of A and B are, such as `yaw, pitch, roll in degrees`.
    fn slots(&self) -> String {
        let encoding = &self.spelling.convention.encoding;
        let described = encoding.to_string();
        match encoding {
            Encoding::AxisAngle(unit) => format!("axis x, y, z, angle in {}", unit.word()),
            _ => described.split(", as ").next().unwrap_or(&described).to_owned(),
        }
    }

    /// The methods shown, from the top down.
    #[must_use]
    pub fn methods(&self) -> Vec<Method> {
        self.traces.iter().map(|trace| trace.path.method()).collect()
    }

    /// Shows or hides a method. The last one stays.
    pub fn toggle(&mut self, method: Method) {
        let shown = self.methods();
        let methods: Vec<Method> = Method::PAIRWISE
            .into_iter()
            .filter(|other| shown.contains(other) != (*other == method))
            .collect();
        if !methods.is_empty() {
            self.trace(&methods);
        }
    }

    /// Each method's pose at the present p.
    #[must_use]
    pub fn poses(&self) -> Vec<Rotation> {
        self.traces.iter().map(|trace| trace.path.at(self.p)).collect()
    }

    /// How far the cubes are from A to B, from 0 to 1.
    #[must_use]
    pub fn progress(&self) -> f64 {
        self.p
    }

    /// Moves the cubes to a fraction of the way.
    pub fn seek(&mut self, p: f64) {
        self.p = p.clamp(0.0, 1.0);
    }

    /// Replaces A and B by their inverses.
    ///
    /// # Errors
    /// If an inverse is no rotation, which only overflow can cause.
    pub fn invert(&mut self) -> Result<(), Problem> {
        let convention = self.spelling.convention;
        let (ends, encoding) = match convention.encoding.as_euler() {
            // The same turns backward, so that `euler` follows the inverse of its own path.
            Some(layout) => {
                let read = |end: &Value| layout.read([0, 1, 2].map(|at| end.numbers[at]));
                let [a, b] = self.ends.each_ref().map(|end| read(end).inverse());
                ([a.angles.to_vec(), b.angles.to_vec()], Encoding::euler(a.order, a.unit))
            }
            None => (
                self.ends().map(|end| convention.encoding.encode(end.inverse())),
                convention.encoding,
            ),
        };
        let [a, b] = ends.map(|numbers| Value::new(numbers, &encoding));
        let convention = convention.with_encoding(encoding);
        (self.ends, self.spelling) = ([a?, b?], Spelling { form: convention.form(), convention });
        self.trace(&self.methods());
        Ok(())
    }

    /// Turns A (0) or B (1) by a rotation vector of the default space, in degrees.
    pub(super) fn turn(&mut self, end: usize, degrees: DVec3) {
        self.ends[end].turn(degrees, &self.spelling.convention);
        self.trace(&self.methods());
    }

    /// Restates A and B in another form.
    fn respell(&mut self, spelling: Spelling) -> Result<(), Problem> {
        let encoding = &spelling.convention.encoding;
        let restate = |end: &Value| {
            match self.spelling.restate(end, &spelling) {
            // A preset belongs to no program, so it serves in any axes.
            Err(_) if self.preset().is_some() => Value::new(encoding.encode(end.rotation), encoding),
            Err(_) => Err(format!(
                "A and B cannot be restated, since the axes of `{}` and `{}` cannot be matched; choose a preset first, to start afresh",
                self.spelling.form, spelling.form
            ).into()),
            restated => restated,
        }
        };
        let [a, b] = self.ends.each_ref().map(restate);
        (self.ends, self.spelling) = ([a?, b?], spelling);
        Ok(())
    }

    fn frame(&self) -> Frame {
        Frame::of(&self.spelling.convention.space)
    }

    fn trace(&mut self, methods: &[Method]) {
        let [a, b] = &self.ends;
        let path = self
            .spelling
            .convention
            .path(Method::Axis, &a.numbers, &b.numbers)
            .expect("a value is always a rotation");
        self.traces = methods.iter().map(|&method| Trace::new(path.with_method(method))).collect();
    }
}

impl Adjustable for CompareScene {
    fn keys(&self) -> &'static [&'static str] {
        &["preset", "from", "a", "b", "methods", "p", "distortion", "eye"]
    }

    fn get(&self, key: &str) -> Option<String> {
        match key {
            "from" => Some(self.spelling.form.to_string()),
            "a" | "b" => Some(settings::list(&self.ends[usize::from(key == "b")].numbers)),
            "methods" => {
                Some(self.methods().iter().map(Method::to_string).collect::<Vec<_>>().join(", "))
            }
            "p" => Some(settings::list(&[self.p])),
            "distortion" => self.shows_distortion.then(|| true.to_string()),
            "eye" => settings::viewpoint_text(self.viewpoint, Viewpoint::default()),
            _ => None,
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        let mut methods = self.methods();
        match key {
            "preset" => {
                let names = ComparePreset::ALL.iter().map(|preset| preset.name);
                self.choose(settings::position("preset", text, names)?);
            }
            "from" => self.respell(Spelling::parse(text)?)?,
            "a" | "b" => {
                self.ends[usize::from(key == "b")] =
                    Value::parse(text, &self.spelling.convention.encoding)?
            }
            "methods" => {
                methods.clear();
                for name in text.split(',') {
                    let method: Method = name.parse()?;
                    if !Method::PAIRWISE.contains(&method) {
                        return Err(format!("`{method}` is for tracks, and has nothing to show between two rotations").into());
                    }
                    if !methods.contains(&method) {
                        methods.push(method);
                    }
                }
            }
            "p" => self.p = settings::number_between(text, 0.0, 1.0)?,
            "distortion" => self.shows_distortion = text.trim().parse()?,
            "eye" => self.viewpoint = text.parse()?,
            _ => return Err(settings::unknown(key)),
        }
        if matches!(key, "from" | "a" | "b" | "methods") {
            self.trace(&methods);
        }
        Ok(())
    }
}

impl Scene for CompareScene {
    fn lay_out(&self, drawing: &mut Drawing) {
        self.lay_out_moment(drawing, self.p);
    }

    fn lay_out_moment(&self, drawing: &mut Drawing, p: f64) {
        layout::Moment { scene: self, p }.lay_out(drawing);
    }

    fn figures(&self) -> String {
        let mut lines = vec![
            figure("A", &self.ends[0].numbers),
            figure("B", &self.ends[1].numbers),
            figure("p", &[self.p]),
        ];
        for Trace { path, measures, .. } in &self.traces {
            let method = path.method();
            lines.extend([
                figure(&format!("{method} travel"), &[measures.travel.to_degrees()]),
                figure(&format!("{method} deviation"), &[measures.deviation.to_degrees()]),
                figure(&format!("{method} peak speed"), &[measures.speed_ratio]),
                figure(
                    &format!("{method} pose"),
                    &self.spelling.convention.encoding.encode(path.at(self.p)),
                ),
            ]);
        }
        lines.concat()
    }

    fn seconds(&self) -> f64 {
        3.0
    }

    fn wide_height(&self) -> f32 {
        if self.traces.len() > 3 { 540.0 } else { 480.0 }
    }

    fn narrow_height(&self) -> f32 {
        384.0 + 124.0 * self.traces.len() as f32
    }
}
