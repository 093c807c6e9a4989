//! The studio in a window of the desktop.

#[cfg(target_os = "linux")]
mod libraries;

use std::env;

use ghostline_core::{World, text::listed};

use crate::Studio;
use crate::controls::icons;

/// Why no window opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no screen to open it on, as over a plain remote login.
    #[error("there is no display to open a window on; `record` makes pictures without one")]
    NoDisplay,
    /// These libraries of the system could not be loaded.
    #[error(
        "a window needs {}, which could not be loaded; `record` makes pictures without one",
        listed(.0, "and")
    )]
    MissingLibraries(Vec<String>),
    /// The window system or the graphics driver gave this reason.
    #[error("no window could be opened, but `record` makes pictures without one: {0}")]
    Refused(String),
}

/// Whether there seems to be a screen.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos")) || has_wayland() || is_set("DISPLAY")
}

fn has_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Shows `studio` until its window is closed. It must be called from the main thread.
pub fn run<W: World + Send + 'static>(studio: Studio<W>) -> Result<(), WindowError> {
    if !has_display() {
        return Err(WindowError::NoDisplay);
    }
    #[cfg(target_os = "linux")]
    if let missing @ [_, ..] = &libraries::missing(has_wayland())[..] {
        return Err(WindowError::MissingLibraries(missing.to_vec()));
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ghostline")
        .with_icon(icons::of_window())
        .with_inner_size([1200.0, 760.0])
        .with_min_inner_size([720.0, 480.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Ghostline", options, Box::new(|_| Ok(Box::new(studio))))
        .map_err(|error| WindowError::Refused(error.to_string()))
}

impl<W: World + Send + 'static> eframe::App for Studio<W> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close();
    }
}
