//! What the viewer needs from the desktop or the page around it.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use eframe::egui::Context;
use slerpy_io::{Output, Result};

use crate::{Origin, PadEvent};

/// The platform's ways to open and save files, and to keep a link.
pub trait Host {
    /// Lets the user pick a file, which is sent as [`Message::Open`], now or later.
    fn pick_file(&mut self, remote: &Remote);

    /// Where a file with this suggested name is to go. `None` if the user backs out.
    fn destination(&mut self, name: &str) -> Option<Destination>;

    /// Does slow work, off the window's thread where there are threads.
    fn spawn(&mut self, work: Box<dyn FnOnce() + Send>) {
        work();
    }

    /// The address to which a link's fragment is added, if this is a web page.
    fn page_address(&self) -> Option<String> {
        None
    }

    /// Hears of the fragment that now reproduces the scene on show.
    fn link_changed(&mut self, _fragment: &str) {}
}

/// Where saved bytes go.
pub enum Destination {
    /// A file, which is replaced whole or not at all.
    File(PathBuf),
    /// A function that hands a name and bytes to the browser, and that name.
    Download(fn(&str, &[u8]), String),
}

impl Destination {
    /// Writes a file that stands alone.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::File(path) => {
                let mut output = Output::create(path)?;
                output.write(bytes)?;
                output.commit()?;
            }
            Self::Download(download, name) => download(name, bytes),
        }
        Ok(())
    }

    pub(crate) fn name(&self) -> PathBuf {
        match self {
            Self::File(path) => path.clone(),
            Self::Download(_, name) => name.into(),
        }
    }

    /// What to tell the user afterwards.
    pub(crate) fn done(&self) -> String {
        format!("Saved {}", self.name().display())
    }
}

/// Something that happens outside the window's own input.
#[derive(Debug)]
pub enum Message {
    /// A file to show.
    Open(Origin),
    /// A URL's fragment to show.
    Link(String),
    /// A gamepad's doing.
    Pad(PadEvent),
    /// How some slow work ended.
    Finished(std::result::Result<String, String>),
}

/// Sends messages to a viewer from anywhere, and wakes it.
#[derive(Clone, Debug)]
pub struct Remote {
    pub(crate) sender: Sender<Message>,
    pub(crate) context: Context,
}

impl Remote {
    /// Returns whether the viewer is still there.
    pub fn send(&self, message: Message) -> bool {
        let is_open = self.sender.send(message).is_ok();
        self.context.request_repaint();
        is_open
    }
}
