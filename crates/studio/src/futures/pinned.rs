//! How a pinned future is drawn, and what it is made from.

use ghostline_core::{Color, Forecast, Ghosts, Input, Picture, Theme, View, World};

/// What it takes to work a pinned future out again from the timeline's start: the inputs, the step and the ghosts.
pub type PinnedRecipe = (Vec<(u64, Input)>, u64, Ghosts);

/// The colour of a pinned future.
pub fn amber(is_dark: bool) -> Color {
    Color::hex(if is_dark { 0xffb454 } else { 0xd97706 })
}

pub fn draw_pinned<W: World>(present: &W, forecast: &Forecast<W>, view: &View) -> Picture {
    let (mut view, amber) = (*view, amber(view.palette.background.rgba()[1] < 128));
    // A classic look may have colours of its own, which pay no heed to the palette.
    view.theme = if view.theme == Theme::Classic { Theme::Dark } else { view.theme };
    (view.palette.soon, view.palette.late, view.palette.highlight) = (amber, amber, amber);
    forecast.draw(present, &view)
}
