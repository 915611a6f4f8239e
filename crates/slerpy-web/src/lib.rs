//! Joins the viewer to a web page. The page's side is `site/page.js`.

#![cfg(target_arch = "wasm32")]

use std::sync::mpsc;

use slerpy_view::{Destination, Host, Message, Origin, Remote, Viewer};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn pickFile();
    fn download(name: &str, bytes: &[u8]);
    fn pageAddress() -> String;
    fn keepLink(fragment: &str);
}

struct Page;

impl Host for Page {
    fn pick_file(&mut self, _: &Remote) {
        pickFile();
    }

    fn destination(&mut self, name: &str) -> Option<Destination> {
        Some(Destination::Download(download, name.to_owned()))
    }

    fn page_address(&self) -> Option<String> {
        Some(pageAddress())
    }

    fn link_changed(&mut self, fragment: &str) {
        keepLink(fragment);
    }
}

/// The running viewer.
#[wasm_bindgen]
pub struct Running {
    runner: eframe::WebRunner,
    remote: Remote,
}

/// Starts the viewer on a canvas, at the scene of a URL's fragment.
///
/// # Errors
/// If WebGL cannot be started.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    fragment: String,
) -> Result<Running, JsValue> {
    let (runner, (sender, receiver)) = (eframe::WebRunner::new(), mpsc::channel());
    let create = move |creation: &eframe::CreationContext<'_>| {
        Viewer::prepare(&creation.egui_ctx);
        let viewer = Viewer::new(Page);
        let remote = viewer.remote(&creation.egui_ctx);
        remote.send(Message::Link(fragment));
        sender.send(remote).ok();
        Ok(Box::new(viewer) as _)
    };
    runner.start(canvas, eframe::WebOptions::default(), Box::new(create)).await?;
    Ok(Running { runner, remote: receiver.try_recv().map_err(|error| error.to_string())? })
}

#[wasm_bindgen]
impl Running {
    /// Shows the scene of a URL's fragment.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: String) {
        self.remote.send(Message::Link(fragment));
    }

    /// Shows a file, given among any that it refers to.
    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(&self, names: Vec<String>, contents: Vec<Uint8Array>) {
        let files = names.into_iter().zip(contents.iter().map(Uint8Array::to_vec));
        self.remote.send(Message::Open(Origin::Bytes(files.collect())));
    }

    /// Tells the user of something that went wrong in the page.
    pub fn report(&self, problem: String) {
        self.remote.send(Message::Finished(Err(problem)));
    }

    /// Whether it has stopped for good.
    #[wasm_bindgen(js_name = hasCrashed)]
    pub fn has_crashed(&self) -> bool {
        self.runner.has_panicked()
    }
}
