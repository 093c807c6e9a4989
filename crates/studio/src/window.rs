//! The studio in a window of the desktop.

use std::env;

use ghostline_core::World;

use crate::{Studio, panels::icons};

/// Why no window opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no screen to open it on, as over a plain remote login.
    #[error("there is no display to open a window on; `record` makes pictures without one")]
    NoDisplay,
    /// The window system or the graphics driver gave this reason.
    #[error("no window could be opened, but `record` makes pictures without one: {0}")]
    Refused(String),
}

/// Whether there seems to be a screen.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Shows `studio` until its window is closed. It must be called from the main thread.
pub fn run<W: World + Send + 'static>(studio: Studio<W>) -> Result<(), WindowError> {
    if !has_display() {
        return Err(WindowError::NoDisplay);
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
