//! The part of the window in which the world is seen and touched.

mod camera;
mod cells;
mod ghost_drag;
mod hand;
mod hit;
mod layer;
mod overlays;
mod pointer;
mod scene;
mod selection;
mod shapes;

use std::time::Duration;

use egui::{
    Align2, Area, CursorIcon, Frame, Label, Order, PointerButton, Pos2, Response, Role, Sense, Ui,
    WidgetInfo,
};
use ghostline_core::{Input, Point, Theme, World, waiting};

use crate::controls::finger;
use crate::futures::Variant;
use crate::notices::Notices;
use crate::time::{Allowance, DragStart, Lookahead, Session, Steering};
pub use camera::{Camera, Mode};
pub use hand::Hand;
use hand::Outcome;
use hit::{Hit, PLAIN_TO_SEE, Probe};
pub use layer::Layer;
pub use overlays::Overlays;
use pointer::{Pointer, Touch};
pub use scene::Scene;

/// How long to look for the ghost under a pointer that hovers, and under one that clicks.
const GLANCE: Duration = Duration::from_micros(500);
const SEARCH: Duration = Duration::from_millis(200);
/// Scrolling by this many points zooms by a factor of two.
const DOUBLING_SCROLL: f32 = 160.0;

pub struct Canvas {
    pub camera: Camera,
    pub hand: Hand,
    pointer: Pointer,
    /// Where the pointer is in the picture, if it is on the canvas.
    aim: Option<Point>,
    /// Where a pan by the `look` tool has got to.
    held: Pos2,
    /// The part of the future that the touch began on, if that can be dragged.
    drag_start: Option<DragStart>,
    /// A finger cannot hover, so the place that it has last tapped is described instead.
    tapped: Option<Point>,
    /// The end of a touch that is waiting for a worker's answer, and what has come of it so far.
    unfinished: Option<(Point, Outcome)>,
}

/// What a click can go to.
enum Destination {
    /// The input of a fan's variant.
    Variant(Input),
    Step(u64),
}

/// What a touch on the canvas works with.
pub struct Subject<'bench, W> {
    pub session: &'bench mut Session<W>,
    pub lookahead: &'bench Lookahead<W>,
    pub steering: &'bench mut Option<Steering<W>>,
    pub notices: &'bench mut Notices,
}

impl Canvas {
    pub fn new(world: &impl World) -> Self {
        Self {
            camera: Camera::new(world.stage()),
            hand: Hand::new(world),
            pointer: Pointer::default(),
            aim: None,
            held: Pos2::ZERO,
            drag_start: None,
            tapped: None,
            unfinished: None,
        }
    }

    pub fn id() -> egui::Id {
        egui::Id::unique("canvas")
    }

    pub fn is_touched(&self) -> bool {
        self.pointer.is_down()
    }

    /// Whether the end of a touch is waiting for a worker.
    pub fn awaits_answer(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Whether it has no room to spare beside the world.
    pub fn is_narrow(&self) -> bool {
        self.camera.screen.width() < 440.0
    }

    /// Whether it tells of a place that was tapped.
    pub fn has_a_note(&self) -> bool {
        self.tapped.is_some()
    }

    pub fn crosshair(&self) -> Option<Pos2> {
        self.pointer.crosshair
    }

    /// Takes all the room that `ui` has left, and acts on what is done there.
    pub fn interact<W: World + Send + 'static>(&mut self, ui: &Ui, mut subject: Subject<'_, W>) {
        let response = ui.interact(self.camera.screen, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        if let Some(fingers) = ui.input(|input| input.multi_touch()) {
            // The first finger had begun a stroke, which was not meant.
            self.pointer.abandon();
            self.hand.abandon(subject.session);
            self.let_the_future_go(&mut subject);
            if self.camera.screen.contains(fingers.start_pos) {
                self.camera.pan(fingers.translation_delta);
                self.camera.zoom(fingers.zoom_delta.into(), fingers.center_pos);
            }
            return;
        }
        self.steer(&response);
        if let Some((at, outcome)) = self.unfinished.take() {
            self.finish(at, outcome, finger::has_keyboard(ui.ctx()), &mut subject);
        }
        let stride = if self.camera.scale() >= 4.0 { self.camera.scale() as f32 } else { 10.0 };
        for event in self.pointer.events(&response) {
            if let Some(touch) = self.pointer.touch(&event, &response, stride)
                && !self.drags_the_future(touch, &mut subject)
            {
                self.touch(touch, finger::has_keyboard(ui.ctx()), &mut subject);
            }
        }
        let aim = self.pointer.aim(&response).map(|aim| self.camera.in_world(aim));
        self.tapped.take_if(|_| aim.is_some() && !ui.input(|input| input.has_touch_screen()));
        self.aim = self.tapped.or(aim);
        if let Some(at) = aim.filter(|_| response.secondary_clicked()) {
            self.finish(at, Outcome::Click, true, &mut subject);
        }
        let preview =
            self.hand.preview(aim.map(|aim| self.hand.lattice.input_at(aim)), subject.session);
        subject.session.preview(preview);
        if let Some(at) = aim.filter(|_| response.hovered()) {
            self.hint(at, &response, &subject);
        } else if let Some((at, words)) =
            self.tapped.and_then(|at| Some((at, subject.session.present().describe(at)?)))
        {
            self.note(ui, at, &words);
        }
    }

    /// Shows `words` at the edge of the canvas that is further from a place.
    fn note(&self, ui: &Ui, at: Point, words: &str) {
        let is_high = self.camera.on_screen(at).y < self.camera.screen.center().y;
        let pivot = if is_high { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
        let area = Area::new(Self::id().with("note"))
            .order(Order::Tooltip)
            .interactable(false)
            .pivot(pivot);
        area.fixed_pos(pivot.pos_in_rect(&self.camera.screen.shrink(6.0))).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| ui.add(Label::new(words).extend()));
        });
    }

    fn steer(&mut self, response: &Response) {
        if [PointerButton::Secondary, PointerButton::Middle]
            .into_iter()
            .any(|it| response.dragged_by(it))
        {
            self.camera.pan(response.drag_delta());
        }
        if let Some(pivot) = response.hover_pos() {
            let (scroll, pinch) =
                response.ctx.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let factor = pinch * (scroll.y / DOUBLING_SCROLL).exp2();
            if factor != 1.0 {
                self.camera.zoom(factor.into(), pivot);
            }
            if scroll.x != 0.0 {
                self.camera.pan(egui::vec2(scroll.x, 0.0));
            }
        }
    }

    fn touch<W: World + Send + 'static>(
        &mut self,
        touch: Touch,
        can_hover: bool,
        subject: &mut Subject<'_, W>,
    ) {
        let (Touch::Down(on_screen) | Touch::Move(on_screen) | Touch::Up(on_screen)) = touch;
        let (seen, is_drag) = (self.camera.in_world(on_screen), self.pointer.is_drag());
        let at = self.hand.lattice.input_at(seen);
        match touch {
            Touch::Down(_) => {
                (self.held, self.tapped, self.unfinished) = (on_screen, None, None);
                self.hand.down(at, subject.session, subject.notices);
            }
            Touch::Move(_) if self.hand.is_looking() && is_drag => {
                self.camera.pan(on_screen - std::mem::replace(&mut self.held, on_screen));
            }
            Touch::Move(_) => self.hand.moved(at, is_drag, subject.session, subject.notices),
            Touch::Up(_) => {
                let outcome = self.hand.up(at, is_drag, subject.session, subject.notices);
                self.finish(seen, outcome, can_hover, subject);
            }
        }
    }

    /// Acts on a touch that has ended at a place in the picture, or leaves that to a later frame.
    fn finish<W: World + Send + 'static>(
        &mut self,
        seen: Point,
        mut outcome: Outcome,
        can_hover: bool,
        subject: &mut Subject<'_, W>,
    ) {
        let at = self.hand.lattice.input_at(seen);
        if outcome == Outcome::Awaited {
            outcome = self.hand.up(at, self.pointer.is_drag(), subject.session, subject.notices);
        }
        let least_opacity = match outcome {
            Outcome::Nothing => return,
            Outcome::Awaited => return self.unfinished = Some((seen, outcome)),
            Outcome::Click => 0.0,
            Outcome::ContestedClick => PLAIN_TO_SEE,
        };
        let found = waiting::if_final(|| {
            let is_told = !can_hover && subject.session.present().describe(seen).is_some();
            (is_told, self.destination_at(seen, least_opacity, subject))
        });
        match found {
            None => self.unfinished = Some((seen, outcome)),
            Some((true, _)) => self.tapped = Some(seen),
            Some((_, Some(Destination::Step(step)))) => subject.session.seek(step),
            Some((_, Some(Destination::Variant(input)))) => {
                subject.session.edit(vec![input], subject.notices);
            }
            Some((_, None)) if outcome == Outcome::ContestedClick => {
                subject.session.edit(self.hand.click(at), subject.notices);
            }
            Some((_, None)) => {}
        }
    }

    fn destination_at<W: World + Send + 'static>(
        &self,
        at: Point,
        least_opacity: f64,
        subject: &Subject<'_, W>,
    ) -> Option<Destination> {
        match self.variant_at(at, subject.lookahead) {
            Some(variant) => Some(Destination::Variant(variant.input.clone())),
            None => self.step_at(at, least_opacity, SEARCH, subject).map(Destination::Step),
        }
    }

    fn variant_at<'bench, W: World>(
        &self,
        at: Point,
        lookahead: &'bench Lookahead<W>,
    ) -> Option<&'bench Variant<W>> {
        Probe::new(at, self.camera.lens(Theme::Dark).view, 0.0).variant(&lookahead.fans)
    }

    fn step_at<W: World + Send + 'static>(
        &self,
        at: Point,
        least_opacity: f64,
        time: Duration,
        subject: &Subject<'_, W>,
    ) -> Option<u64> {
        // What the world can describe is part of the present, and no ghost.
        if subject.session.present().describe(at).is_some() {
            return None;
        }
        let forecast =
            subject.lookahead.forecast().filter(|_| subject.session.preview_base().is_none())?;
        let probe = Probe::new(at, self.camera.lens(Theme::Dark).view, least_opacity);
        match probe.find(subject.session.present(), forecast, Allowance::from_now(time))? {
            Hit::Ghost(step) => Some(step),
            Hit::Outlook => subject.lookahead.fate_step(),
        }
    }

    /// Tells what is there, or shows by the cursor what a click would do.
    fn hint<W: World + Send + 'static>(
        &self,
        at: Point,
        response: &Response,
        subject: &Subject<'_, W>,
    ) {
        let (is_looking, is_down) = (self.hand.is_looking(), self.is_touched());
        if let Some(words) = subject.session.present().describe(at).filter(|_| !is_down) {
            response.ctx.set_cursor_icon(if is_looking {
                CursorIcon::Grab
            } else {
                CursorIcon::Crosshair
            });
            response.clone().on_hover_text_at_pointer(words);
            return;
        }
        let jumps = !is_down && (is_looking || self.hand.tool().only_drags);
        let or_drag = if ghost_drag::can_steer(subject) { ", or drag it" } else { "" };
        if let Some(variant) = jumps.then(|| self.variant_at(at, subject.lookahead)).flatten() {
            response.ctx.set_cursor_icon(CursorIcon::PointingHand);
            response
                .clone()
                .on_hover_text_at_pointer(format!("Click to take {}{or_drag}", variant.value));
            return;
        }
        let least_opacity = if is_looking { 0.0 } else { PLAIN_TO_SEE };
        let step = jumps.then(|| self.step_at(at, least_opacity, GLANCE, subject)).flatten();
        let selection = self.hand.selection.as_ref();
        let cell = self.hand.lattice.input_at(at);
        let is_selected = selection.is_some_and(|it| it.holds(cell, subject.session.present()));
        response.ctx.set_cursor_icon(match step {
            Some(_) => CursorIcon::PointingHand,
            None if is_looking && is_down => CursorIcon::Grabbing,
            None if is_looking => CursorIcon::Grab,
            None if is_selected => CursorIcon::Move,
            None => CursorIcon::Crosshair,
        });
        if let Some(step) = step {
            response
                .clone()
                .on_hover_text_at_pointer(format!("Click to go to step {step}{or_drag}"));
        }
    }
}
