//! Slerpy's interactive viewer, for the desktop and the browser.
//!
//! It holds only input and widgets. Every picture is a [`slerpy_draw::Drawing`], and whatever
//! differs between platforms is behind [`Host`].

mod bars;
mod command;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod fields;
mod file;
mod gamepad;
mod host;
mod keyboard;
mod layout;
mod paint;
mod panels;
mod picture;
mod save;
mod tab;
mod theme;
mod viewer;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, run};
pub use file::Origin;
pub use gamepad::{PadButton, PadEvent};
pub use host::{Destination, Host, Message, Remote};
pub use viewer::Viewer;
