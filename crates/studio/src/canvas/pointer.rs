//! Turns the mouse, or a crosshair that the keyboard moves, into touches.

use egui::{Event, EventFilter, Key, PointerButton, Pos2, Response, Vec2};

/// A press that moves by fewer points is a click.
const CLICK_SLACK: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Down(Pos2),
    Move(Pos2),
    Up(Pos2),
}

#[derive(Default)]
pub struct Pointer {
    /// Where the touch began that is going on, and whether it has become a drag.
    press: Option<(Pos2, bool)>,
    was_drag: bool,
    /// There is one while the canvas has the keyboard's focus.
    pub crosshair: Option<Pos2>,
}

impl Pointer {
    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }

    pub fn abandon(&mut self) {
        self.press = None;
    }

    /// Whether the latest touch has gone further than a click would.
    pub fn is_drag(&self) -> bool {
        self.press.map_or(self.was_drag, |(_, is_drag)| is_drag)
    }

    /// Where the user is pointing, if that is on the canvas.
    pub fn aim(&self, canvas: &Response) -> Option<Pos2> {
        self.crosshair.or(canvas.hover_pos())
    }

    /// The events of this frame that [`touch`](Self::touch) should see. They are read one by one,
    /// since a quick stroke begins and ends within a frame.
    pub fn events(&mut self, canvas: &Response) -> Vec<Event> {
        if canvas.has_focus() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            canvas.ctx.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, arrows));
            self.crosshair.get_or_insert(canvas.rect.center());
        } else if self.crosshair.is_some() && self.is_down() {
            return vec![Event::Key {
                key: Key::Enter,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Default::default(),
            }];
        } else {
            self.crosshair = None;
        }
        let mut events = canvas.ctx.input(|input| input.events.clone());
        events.retain(|event| !matches!(event, Event::MouseMoved(_)));
        // Of several moves in a row, the last will do.
        events.dedup_by(|next, kept| match (next, kept) {
            (Event::PointerMoved(next), Event::PointerMoved(kept)) => {
                *kept = *next;
                true
            }
            _ => false,
        });
        events
    }

    /// An arrow key moves the crosshair by `stride` points.
    pub fn touch(&mut self, event: &Event, canvas: &Response, stride: f32) -> Option<Touch> {
        match (event, self.crosshair) {
            (
                &Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                },
                _,
            ) => {
                let layer = canvas.ctx.layer_id_at(pos).unwrap_or(canvas.layer_id);
                let is_clear = layer == canvas.layer_id && !egui::Popup::is_any_open(&canvas.ctx);
                (canvas.rect.contains(pos) && is_clear && !self.is_down()).then(|| {
                    canvas.surrender_focus();
                    self.crosshair = None;
                    self.down(pos)
                })
            }
            (&Event::PointerButton { pos, button: PointerButton::Primary, .. }, None) => {
                self.up(pos)
            }
            (&Event::PointerMoved(pos), None) => self.moved(pos),
            (&Event::Key { key: Key::Enter, pressed: true, repeat: false, .. }, Some(at)) => {
                self.up(at).or_else(|| Some(self.down(at)))
            }
            (&Event::Key { key, pressed: true, modifiers, .. }, Some(at)) => {
                let direction = match key {
                    Key::ArrowLeft => Vec2::LEFT,
                    Key::ArrowRight => Vec2::RIGHT,
                    Key::ArrowUp => Vec2::UP,
                    Key::ArrowDown => Vec2::DOWN,
                    _ => return None,
                };
                let to = canvas
                    .rect
                    .clamp(at + direction * stride * if modifiers.shift { 8.0 } else { 1.0 });
                self.crosshair = Some(to);
                self.moved(to)
            }
            _ => None,
        }
    }

    fn down(&mut self, at: Pos2) -> Touch {
        self.press = Some((at, false));
        Touch::Down(at)
    }

    fn moved(&mut self, to: Pos2) -> Option<Touch> {
        let (origin, is_drag) = self.press.as_mut()?;
        *is_drag |= origin.distance(to) > CLICK_SLACK;
        Some(Touch::Move(to))
    }

    fn up(&mut self, at: Pos2) -> Option<Touch> {
        self.moved(at)?;
        self.was_drag = self.press.take()?.1;
        Some(Touch::Up(at))
    }
}
