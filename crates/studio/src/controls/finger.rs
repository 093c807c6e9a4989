//! What differs on a touch screen.

use egui::{Context, Event, Id, Response, Ui, style::ScrollAnimation, vec2};

/// A finger has shown which way it goes once it has moved by this many points.
const DECIDED: f32 = 8.0;

/// What a press on a slider or a number is for. A swipe that begins there must scroll the panel, and change nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Press {
    /// It is a mouse's, a tap, or a finger's along the slider.
    #[default]
    Edits,
    Undecided,
    Scrolls,
}

impl Press {
    /// That of the latest press.
    pub fn now(ui: &Ui) -> Self {
        let id = Id::unique("press");
        let before = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        // A browser tells of a press before it tells that this is a finger's.
        let is_touch_screen = !has_keyboard(ui.ctx());
        let now = ui.input(|input| {
            let pointer = &input.pointer;
            let is_touch = is_touch_screen
                || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
            let moved =
                pointer.press_origin().zip(pointer.latest_pos()).map(|(from, to)| to - from);
            match (before, moved.filter(|moved| moved.length() >= DECIDED)) {
                _ if pointer.any_click() => Self::Edits,
                (_, None) if pointer.any_pressed() && is_touch => Self::Undecided,
                _ if pointer.any_pressed() && !is_touch => Self::Edits,
                (own, Some(moved)) if own == Self::Undecided || pointer.any_pressed() => {
                    if moved.x.abs() > moved.y.abs() { Self::Edits } else { Self::Scrolls }
                }
                _ if !pointer.any_down() && !pointer.any_released() => Self::Edits,
                _ => before,
            }
        });
        ui.data_mut(|data| data.insert_temp(id, now));
        now
    }

    /// Passes a swipe that a `control` has caught on to the panel around it.
    pub fn pass_on(self, ui: &Ui, control: &Response) {
        if self == Self::Scrolls && control.dragged() {
            ui.scroll_with_delta_animation(
                vec2(0.0, control.drag_delta().y),
                ScrollAnimation::none(),
            );
        }
    }
}

/// Notes that the device has no keyboard, which egui could only guess after a first touch.
pub fn forget_keyboard(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::unique("no keyboard"), ()));
}

/// Whether a hint may name a key.
pub fn has_keyboard(context: &Context) -> bool {
    !context.input(|input| input.has_touch_screen())
        && context.data(|data| data.get_temp::<()>(Id::unique("no keyboard")).is_none())
}
