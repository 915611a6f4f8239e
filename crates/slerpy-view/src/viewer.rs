//! The viewer's state, and how time, messages and commands change it.

use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::{Context, Ui, Vec2};
use slerpy_draw::{AnyScene, ClipScene, Opening};
use slerpy_io::{Document, Error};

use crate::command::{Command, Turns};
use crate::fields::Fields;
use crate::file::{FileTab, OpenFile};
use crate::gamepad::Pad;
use crate::keyboard::{self, Keyboard};
use crate::tab::Tab;
use crate::{Host, Message, Remote, theme};

/// The tab after the scenes'.
pub(crate) const FILE_TAB: usize = AnyScene::NAMES.len();

/// How fast a held key turns things, in degrees a second.
const TURN_RATE: f64 = 90.0;

/// The four scenes and a file, with their controls.
pub struct Viewer {
    pub(crate) host: Box<dyn Host>,
    pub(crate) scenes: [AnyScene; 4],
    pub(crate) file: FileTab,
    pub(crate) tab: usize,
    pub(crate) is_playing: bool,
    /// A multiple of the usual speed of play.
    pub(crate) speed: f64,
    pub(crate) fields: Fields,
    /// The outcome of the last thing done, until it is dismissed.
    pub(crate) notice: Option<Result<String, String>>,
    /// Asked for by widgets, and carried out when the frame has been laid out.
    pub(crate) commands: Vec<Command>,
    pub(crate) picture_size: Vec2,
    /// Whether the controls are open, in a window too small to keep them so.
    pub(crate) shows_controls: bool,
    keyboard: Keyboard,
    pub(crate) pad: Pad,
    /// The turns that have come to a stop, and wait for their keys to be let go.
    stopped: Turns,
    link: String,
    channel: (Sender<Message>, Receiver<Message>),
}

impl Viewer {
    /// Opens at `compare`.
    pub fn new(host: impl Host + 'static) -> Self {
        let scenes = AnyScene::all();
        Self {
            host: Box::new(host),
            link: scenes[0].link(),
            scenes,
            file: FileTab::default(),
            tab: 0,
            is_playing: false,
            speed: 1.0,
            fields: Fields::default(),
            notice: None,
            commands: Vec::new(),
            picture_size: Vec2::ZERO,
            shows_controls: false,
            keyboard: Keyboard::default(),
            pad: Pad::default(),
            stopped: Turns::default(),
            channel: mpsc::channel(),
        }
    }

    /// Gives a context the viewer's fonts and colours. Call it before the first frame.
    pub fn prepare(context: &Context) {
        theme::install(context);
    }

    /// A way to reach it once it is running in `context`.
    #[must_use]
    pub fn remote(&self, context: &Context) -> Remote {
        Remote { sender: self.channel.0.clone(), context: context.clone() }
    }

    /// Shows a scene, in place of the one with its name.
    pub fn show_scene(&mut self, scene: AnyScene) {
        self.show_tab(scene.index());
        self.scenes[self.tab] = scene;
    }

    /// Shows a file that has been read.
    ///
    /// # Errors
    /// If it has no rotations.
    pub fn show_document(&mut self, document: Document, opening: &Opening) -> Result<(), Error> {
        self.file = FileTab { open: Some(OpenFile::new(document, opening)?), ..FileTab::default() };
        self.show_tab(FILE_TAB);
        Ok(())
    }

    /// The scene on show, unless the file is.
    #[must_use]
    pub fn scene(&self) -> Option<&AnyScene> {
        self.scenes.get(self.tab)
    }

    /// The file that is open, if any.
    #[must_use]
    pub fn clip(&self) -> Option<&ClipScene> {
        self.file.open.as_ref().map(|open| &open.scene)
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.receive(&context);
        self.commands.extend(keyboard::commands(&context));
        let turns = self.keyboard.turns(&context).plus(self.pad.turns());
        // After a long frame, or a rest, things move on by no more than a short one.
        let seconds = f64::from(context.input(|input| input.stable_dt).min(0.1));
        self.advance(&context, seconds, turns);
        self.lay_out(ui);
        for command in std::mem::take(&mut self.commands) {
            self.run(&context, command);
            context.request_repaint();
        }
        if let Some(link) = self
            .scene()
            .filter(|_| !self.is_playing)
            .map(AnyScene::link)
            .filter(|link| *link != self.link)
        {
            self.host.link_changed(&link);
            self.link = link;
        }
    }

    pub(crate) fn tab(&mut self) -> Tab<'_> {
        self.scenes
            .get_mut(self.tab)
            .map_or(Tab::File(self.file.open.as_mut().map(|open| &mut open.scene)), Tab::Scene)
    }

    fn show_tab(&mut self, tab: usize) {
        (self.tab, self.is_playing, self.fields, self.notice) =
            (tab, false, Fields::default(), None);
    }

    fn receive(&mut self, context: &Context) {
        // In a browser the page reads dropped files, since that takes a promise.
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = context.input(|input| {
            let paths = input.raw.dropped_files.iter().map(|file| file.path());
            paths.min_by_key(|path| crate::file::is_companion(path)).map(ToOwned::to_owned)
        }) {
            self.remote(context).send(Message::Open(crate::Origin::Path(path)));
        }
        while let Ok(message) = self.channel.1.try_recv() {
            match message {
                Message::Open(origin) => {
                    self.file = FileTab { origin: Some(origin), ..FileTab::default() };
                    self.file.read();
                    self.show_tab(FILE_TAB);
                }
                Message::Link(fragment) => {
                    let scene = AnyScene::from_link(&fragment);
                    let notice = scene.as_ref().err().map(|error| {
                        Err(format!(
                            "This link cannot be read, so here is the usual scene: {error}"
                        ))
                    });
                    self.show_scene(scene.unwrap_or_default());
                    (self.link, self.notice) = (self.scenes[self.tab].link(), notice);
                }
                Message::Pad(event) => self.commands.extend(self.pad.handle(event)),
                Message::Finished(outcome) => self.notice = Some(outcome),
            }
            context.request_repaint();
        }
    }

    fn advance(&mut self, context: &Context, seconds: f64, turns: Turns) {
        for (object, mut ways) in turns.0.into_iter().enumerate() {
            let stopped = &mut self.stopped.0[object];
            for (way, stopped) in ways.iter_mut().zip(&mut *stopped) {
                if way == stopped { *way = 0.0 } else { *stopped = 0.0 }
            }
            if let Some(scene) = self.scenes.get_mut(self.tab).filter(|_| ways != [0.0; 3]) {
                if let Some(control) = scene.turn(object, ways.map(|way| way * TURN_RATE * seconds))
                {
                    stopped[control] = ways[control];
                }
                self.is_playing &= !matches!(self.scene(), Some(AnyScene::Gimbal(_)));
                context.request_repaint();
            }
        }
        if self.is_playing {
            let played = seconds * self.speed;
            let mut tab = self.tab();
            let progress = tab
                .progress()
                .zip(tab.scene())
                .map_or(1.0, |(progress, scene)| progress + played / scene.seconds());
            tab.seek(progress);
            self.is_playing = progress < 1.0;
            context.request_repaint();
        }
    }

    fn run(&mut self, context: &Context, command: Command) {
        let progress = self.tab().progress();
        match command {
            Command::Pause if progress.is_some_and(|progress| progress < 1.0) => {
                self.is_playing ^= true
            }
            Command::Start | Command::Pause => {
                self.tab().seek(0.0);
                self.is_playing = progress.is_some();
            }
            Command::Select => {
                self.tab().select();
                self.is_playing = false;
            }
            Command::Step(step) => {
                self.tab().step(step);
                self.is_playing = false;
            }
            Command::Reset => {
                self.tab().reset();
                self.show_tab(self.tab);
            }
            Command::ToggleDistortion => {
                if let Tab::Scene(AnyScene::Compare(scene)) = self.tab() {
                    scene.shows_distortion ^= true;
                }
            }
            Command::ToggleControls => self.shows_controls ^= true,
            Command::Zoom(factor) => {
                if let Tab::File(Some(clip)) = self.tab() {
                    clip.zoom(factor, None);
                }
            }
            Command::ShowTab(tab) => self.show_tab(tab),
            Command::Open => {
                let remote = self.remote(context);
                self.host.pick_file(&remote);
            }
            Command::SavePicture(format) => self.save_picture(context, format),
            Command::SaveRepaired => self.save_repaired(),
            Command::CopyFigures => {
                let figures = self.tab().scene().map(|scene| scene.figures());
                self.copy(
                    context,
                    figures,
                    "Copied every number in the picture, at full precision.",
                );
            }
            Command::CopyLink => {
                let link = self
                    .host
                    .page_address()
                    .zip(self.scene())
                    .map(|(page, scene)| format!("{page}#{}", scene.link()));
                self.copy(context, link, "Copied a link to this scene.");
            }
        }
    }

    fn copy(&mut self, context: &Context, text: Option<String>, notice: &str) {
        if let Some(text) = text {
            context.copy_text(text);
            self.notice = Some(Ok(notice.to_owned()));
        }
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
