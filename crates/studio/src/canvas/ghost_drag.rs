//! Dragging a ghost. While a parameter is fanned, a touch that begins on a ghost or a curve drags that.

use egui::{Align2, FontId, Painter, Shape, Stroke, vec2};
use ghostline_core::{Point, World};

use super::{Canvas, Outcome, SEARCH, Subject, pointer::Touch};
use crate::time::{DragStart, Part, Steering};

pub fn can_steer<W: World>(subject: &Subject<'_, W>) -> bool {
    !subject.lookahead.fans.all().is_empty() && !subject.session.present().positions().is_empty()
}

impl Canvas {
    /// Says whether the `touch` is for the future, and not for the tool in hand.
    pub(super) fn drags_the_future<W: World + Send + 'static>(
        &mut self,
        touch: Touch,
        subject: &mut Subject<'_, W>,
    ) -> bool {
        let (Touch::Down(on_screen) | Touch::Move(on_screen) | Touch::Up(on_screen)) = touch;
        let at = self.camera.in_world(on_screen);
        if let Touch::Down(_) = touch {
            *subject.steering = None;
            subject.session.end_edit();
            self.drag_start = can_steer(subject).then(|| self.drag_start_at(at, subject)).flatten();
        }
        let Some(drag_start) = &self.drag_start else { return false };
        if self.pointer.is_drag() {
            let (present, pixel) = (subject.session.present(), self.camera.scale().recip());
            let spans = subject.lookahead.fans.spans(present);
            let begin = || Steering::new(present, spans, drag_start.clone(), pixel);
            subject.steering.get_or_insert_with(begin).target = at;
        }
        if let Touch::Up(_) = touch {
            if subject.steering.is_none() {
                self.finish(at, Outcome::Click, true, subject);
            }
            self.let_the_future_go(subject);
        }
        true
    }

    /// Whether a touch has hold of a ghost. Time must stand still for that.
    pub fn holds_the_future(&self) -> bool {
        self.drag_start.is_some()
    }

    pub(super) fn let_the_future_go<W>(&mut self, subject: &mut Subject<'_, W>) {
        self.drag_start = None;
        if let Some(steering) = subject.steering.as_mut() {
            steering.is_released = true;
        }
    }

    fn drag_start_at<W: World + Send + 'static>(
        &self,
        at: Point,
        subject: &Subject<'_, W>,
    ) -> Option<DragStart> {
        let now = subject.session.timeline().step();
        let ghost =
            self.step_at(at, 0.0, SEARCH, subject).map(|it| Part::Ghost(it.saturating_sub(now)));
        let curve = || {
            let variant = self.variant_at(at, subject.lookahead)?;
            Some(Part::Curve(variant.input.clone(), subject.lookahead.reach))
        };
        Some(DragStart { at, part: ghost.or_else(curve)? })
    }

    /// Marks the ghost that is held, and the gap that no value closes.
    pub fn paint_steering<W>(&self, painter: &Painter, steering: &Steering<W>) {
        let Some((reached, misses)) = steering.reached else { return };
        let [from, to] = [reached, steering.target].map(|it| self.camera.on_screen(it));
        let visuals = &painter.ctx().global_style().visuals;
        let color = if misses { visuals.warn_fg_color } else { visuals.strong_text_color() };
        painter.circle_filled(from, 4.5, color);
        if misses {
            // A line with an end far away would have no end of dashes.
            let ends = [from, to].map(|it| self.camera.screen.expand(2000.0).clamp(it));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, color), 5.0, 4.0));
            let font = FontId::proportional(13.5);
            painter.text(to - vec2(0.0, 24.0), Align2::CENTER_BOTTOM, "Out of reach", font, color);
        }
    }
}
