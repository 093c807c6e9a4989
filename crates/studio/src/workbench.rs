//! One open world, with all that is on show of it.

use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Ui};
use ghostline_core::{Action, Failure, Ghosts, Theme, Timeline, Verdict, World, waiting};
use ghostline_files::Library;

use crate::canvas::{Canvas, Mode, Overlays, Scene, Subject};
use crate::command::{Command, SelectionCommand};
use crate::controls::{finger, style, widgets};
use crate::futures::Fan;
use crate::notices::Notices;
use crate::panels::{self, Plot, RulesVisibility, Shown};
use crate::time::{Delay, Lookahead, Player, SelectionFate, Session, Share, Steering};
use crate::worker::{Export, Lap};

/// What moving the present may take of a frame while playing, and on the way to a step that was asked for.
const PLAYING: Duration = Duration::from_millis(4);
const SEEKING: Duration = Duration::from_millis(12);
/// What the search behind a dragged ghost may take of a frame.
const STEERING: Duration = Duration::from_millis(8);
const STUCK_AFTER: Duration = Duration::from_secs(3);
const KEY_HELP_SECONDS: f64 = 10.0;

pub struct Workbench<W> {
    pub session: Session<W>,
    pub lookahead: Lookahead<W>,
    pub player: Player,
    pub canvas: Canvas,
    pub plot: Plot,
    pub overlays: Overlays<W>,
    /// Whether it shows only the canvas and the timeline.
    pub is_bare: bool,
    pub delay: Delay,
    /// What is to be done to the selection, once a worker has answered.
    handling: Option<SelectionCommand>,
    /// The ghosts and the speed that the world's code asks for, and whether that code may have changed since.
    declared: (Ghosts, f64),
    is_new_code: bool,
    rules: RulesVisibility,
    steering: Option<Steering<W>>,
    /// How long a frame waits for a step that overruns its share.
    grace: Duration,
    scene: Scene,
    /// When it first showed, on the window's clock.
    since: Option<f64>,
}

impl<W: World + Send + 'static> Workbench<W> {
    pub fn new(
        timeline: Timeline<W>,
        library: Option<Arc<dyn Library<W>>>,
        grace: Duration,
    ) -> Self {
        let session = Session::new(timeline);
        Self {
            lookahead: Lookahead::new(&session),
            player: Player::paused(&session.present().stage()),
            canvas: Canvas::new(session.present()),
            plot: Plot::default(),
            overlays: Overlays::new(library, session.present()),
            scene: Scene::default(),
            is_bare: false,
            rules: RulesVisibility::of(session.present().abilities().game()),
            delay: Delay::default(),
            handling: None,
            declared: declared_by(session.present()),
            is_new_code: true,
            steering: None,
            grace,
            since: None,
            session,
        }
    }

    /// Carries out `command`, if it is about the open world.
    pub fn obey(&mut self, command: Command, context: &egui::Context, notices: &mut Notices) {
        let Self { session, lookahead, player, canvas, .. } = self;
        let camera = &mut canvas.camera;
        match command {
            Command::PlayPause => {
                if player.playing {
                    session.seek(session.timeline().step());
                }
                player.playing = !player.playing;
            }
            Command::Hyperspeed => {
                player.toggle_hyper();
                // A long jump that is under way is given up.
                session.seek(session.timeline().step());
            }
            Command::Step(steps) => {
                player.playing = false;
                session.seek(session.target().saturating_add_signed(steps));
            }
            Command::Seek(step) => session.seek(step),
            Command::ToStart => session.seek(0),
            Command::ToFate => match lookahead.fate_step() {
                Some(step) => session.seek(step),
                None => notices.warn("The step at which the fate begins is not known."),
            },
            Command::Hasten(factor) => player.hasten(factor),
            Command::Future => lookahead.shows_ghosts = !lookahead.shows_ghosts,
            Command::Pin => lookahead.toggle_pin(session),
            Command::Undo | Command::Redo => {
                (canvas.hand.selection, self.steering) = (None, None);
                if command == Command::Undo { session.undo() } else { session.redo() }
            }
            Command::Zoom(factor) => camera.zoom(factor, camera.screen.center()),
            Command::Pan(across, down) => camera.pan(egui::vec2(across, down)),
            Command::Fit => {
                camera.mode = Mode::Fit;
                self.scene.forget_extent();
            }
            Command::Follow if camera.mode == Mode::Follow => camera.mode = Mode::Free,
            Command::Follow if session.present().focus().is_some() => camera.mode = Mode::Follow,
            Command::Tool(tool) => canvas.hand.choose(tool),
            Command::Act(action) => {
                session.edit(canvas.hand.inputs_of(action, session.present()), notices);
            }
            Command::Selection(handling) => {
                let revision = session.revision();
                let (text, is_final) =
                    waiting::attempt(|| canvas.hand.handle(handling, session, notices));
                self.handling = (!is_final && session.revision() == revision).then_some(handling);
                if let Some(text) = text {
                    context.copy_text(text);
                }
            }
            Command::Crosshair => context.memory_mut(|memory| memory.request_focus(Canvas::id())),
            Command::Cancel => canvas.hand.let_go(),
            _ => {}
        }
        if !canvas.is_touched() && self.steering.is_none() {
            session.end_edit();
        }
    }

    /// What is on show, as the first suggestion for an export.
    pub fn export(&self, theme: Theme) -> Export {
        let Self { session, lookahead, player, canvas, .. } = self;
        let now = session.timeline().step();
        let to_fate = lookahead.fate_step().filter(|&step| step > now);
        let fate = lookahead.fate.found.as_ref().filter(|_| !lookahead.fate.is_busy());
        let repeating = fate.filter(|it| matches!(it.verdict, Verdict::Cycle | Verdict::Moves));
        let lap = repeating.and_then(|fate| {
            Some(Lap { from: fate.transient()?, period: fate.period?, moves: fate.shift.is_some() })
        });
        // Until it has begun to repeat, the way there is what a recording would show.
        let lap_end = lap.filter(|lap| lap.from <= now).map(|lap| now.saturating_add(lap.period));
        let fanned = |fan: &Fan<W>| (fan.axis.name().to_owned(), fan.axis.values().to_vec());
        Export {
            is_range: None,
            first: now,
            last: lap_end.or(to_fate).unwrap_or(*lookahead.span().end()),
            lap,
            fans: (lookahead.fans.all().iter().map(fanned).collect(), lookahead.reach),
            // A former future is that of other code, which cannot be run again.
            pinned: lookahead
                .pinned
                .as_ref()
                .filter(|it| !it.is_former)
                .map(|it| it.recipe.clone()),
            side: 800,
            with_future: lookahead.shows_ghosts,
            now,
            area: (canvas.camera.mode != Mode::Fit).then(|| canvas.camera.area()),
            ghosts: lookahead.ghosts(),
            speed: (player.speed != canvas.camera.stage.speed).then_some(player.speed),
            theme,
        }
    }

    /// Whether some step has been going on for so long that it may never end.
    pub fn seems_stuck(&self) -> bool {
        self.session.busy_for().max(self.lookahead.busy_for()) > STUCK_AFTER
    }

    /// Takes the timeline that the world's edited code gives. If that `is_continued` from the edit before, the
    /// former future stays the one from before both.
    pub fn reload(&mut self, timeline: Timeline<W>, is_continued: bool) {
        if !is_continued {
            self.lookahead.before_reload(&self.session);
        }
        self.session.replace(timeline);
        (self.is_new_code, self.delay) = (true, Delay::default());
        self.follow_declarations();
    }

    /// What the user has chosen stays, unless new code declares something else than the old did.
    fn follow_declarations(&mut self) {
        let declare = || declared_by(self.session.present());
        let Some(now @ (ghosts, speed)) =
            self.is_new_code.then(|| waiting::if_final(declare)).flatten()
        else {
            return;
        };
        let (former_ghosts, former_speed) = std::mem::replace(&mut self.declared, now);
        self.is_new_code = false;
        if ghosts != former_ghosts {
            self.lookahead.look_as_far_as(ghosts);
        }
        if speed != former_speed {
            self.player.speed = speed;
        }
    }

    /// Whether a later frame will show more, with no more input.
    pub fn is_busy(&self) -> bool {
        self.wants_frames()
            || self.lookahead.is_searching().contains(&true)
            || !self.delay.is_shown()
            || self.session.awaits_answer()
            || self.lookahead.awaits_answer()
            || self.handling.is_some()
            || self.canvas.awaits_answer()
    }

    fn wants_frames(&self) -> bool {
        (self.session.is_seeking() && !self.session.awaits_answer())
            || self.lookahead.wants_frames()
            || self.steering.as_ref().is_some_and(Steering::is_busy)
    }

    /// Fills `ui`, and adds what its buttons ask for to `commands`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        theme: Theme,
        can_save: bool,
        commands: &mut Vec<Command>,
        notices: &mut Notices,
    ) {
        let (seconds, is_held) = ui.input(|input| (input.time, input.pointer.any_down()));
        self.follow_declarations();
        self.session.confirm(notices);
        if let Some(handling) = self.handling.take() {
            self.obey(Command::Selection(handling), ui.ctx(), notices);
        }
        if self.delay.take_cancellation() {
            self.give_up(ui.ctx(), notices);
        }
        if let Err(failure) = self.move_present(seconds) {
            self.player.playing = false;
            notices.fail(format_args!("Stopped at {failure}"));
        }
        self.canvas.hand.refresh(self.session.present(), self.canvas.camera.stage.lattice);
        let mut is_final =
            waiting::attempt(|| self.lookahead.measure(&self.session, self.canvas.is_touched())).1;
        let before = self.on_panels();
        panels::timeline(ui, &mut self.shown(), commands);
        if !self.is_bare {
            panels::side(ui, &mut self.shown(), commands, notices);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let Self {
                session, lookahead, player, canvas, scene, overlays, grace, steering, ..
            } = self;
            // In a low window it is in the side panel.
            if let Some(game) =
                session.present().abilities().game().filter(|_| self.is_bare || !style::is_low(ui))
            {
                ui.painter().rect_filled(ui.max_rect(), 0.0, ui.visuals().panel_fill);
                panels::banner(ui, &game, session.present().ending());
            }
            canvas.camera.screen = ui.available_rect_before_wrap();
            let revision = session.revision();
            canvas.interact(ui, Subject { session, lookahead, steering, notices });
            steering.take_if(|it| {
                !it.update(session, Share { length: STEERING, grace: *grace }, notices)
            });
            if session.revision() != revision {
                offer_restart(session, lookahead, finger::has_keyboard(ui.ctx()), notices);
                // A fit that took in each stroke would move the canvas away under the next.
                if canvas.camera.stage.is_open && canvas.camera.mode == Mode::Fit {
                    canvas.camera.mode = Mode::Free;
                }
            }
            let is_held = is_held || canvas.is_touched() || steering.is_some();
            if !is_held {
                session.end_edit();
            }
            lookahead.is_resting = player.playing && player.is_hyper();
            lookahead.update(session, player.playing, is_held, *grace, ui.ctx());
            let selected = canvas.hand.selection.as_ref().map(|selection| selection.area);
            SelectionFate::update(
                &mut lookahead.selection_fate,
                selected,
                session,
                player.playing || is_held,
                ui.ctx(),
            );
            // A camera that moved under a drag would feed that back into the drag.
            if !canvas.is_touched() && scene.move_camera(&mut canvas.camera, session, lookahead) {
                ui.ctx().request_repaint();
            }
            let painter = ui.painter_at(canvas.camera.screen);
            let paint = || scene.paint(&painter, canvas, session, (lookahead, overlays), theme);
            is_final &= waiting::attempt(paint).1;
            if let Some(steering) = steering.as_ref() {
                canvas.paint_steering(&painter, steering);
            }
        });
        self.delay.update(&self.session, is_final, ui.ctx());

        let help_left = *self.since.get_or_insert(seconds) + KEY_HELP_SECONDS - seconds;
        if !self.is_bare && !self.canvas.has_a_note() && (help_left > 0.0 || !self.player.playing) {
            panels::key_strip(ui.ctx(), &self.shown(), can_save);
        }
        // The panels were drawn before the canvas was touched.
        if self.on_panels() != before || self.wants_frames() {
            ui.ctx().request_repaint();
        } else if self.player.playing && self.delay.is_shown() && !self.session.awaits_answer() {
            ui.ctx().request_repaint_after_secs(self.player.seconds_to_next_step() as f32);
        }
    }

    /// Stops the move or takes back the edit that a worker is busy with.
    fn give_up(&mut self, context: &egui::Context, notices: &mut Notices) {
        self.player.playing = false;
        if self.delay.is_for_an_edit(&self.session) && !self.session.is_seeking() {
            self.obey(Command::Undo, context, notices);
            notices.tell("The edit was taken back. Redo makes it again.");
        } else {
            self.session.seek(self.delay.shown_step().unwrap_or(0));
        }
    }

    /// A world that cannot keep up plays more slowly, and owes nothing for it.
    fn move_present(&mut self, seconds: f64) -> Result<(), Failure> {
        let Self { session, player, grace, .. } = self;
        let share = |length| Share { length, grace: *grace };
        player.top_speed = self.canvas.camera.stage.top_speed;
        player.hasten(1.0);
        let is_held = self.canvas.hand.is_carrying()
            || self.plot.is_scrubbing
            || self.canvas.holds_the_future();
        if session.is_seeking() || is_held || self.steering.is_some() {
            // The frames that a worker's answer takes are part of the move, and so are paid for.
            if !session.awaits_answer() {
                player.wait(seconds);
            }
            return session.catch_up(share(SEEKING));
        }
        // A state that was left before its picture had come would never be seen.
        if player.playing && !self.delay.is_shown() {
            return Ok(());
        }
        session.seek(player.step_due(session.target(), seconds));
        session.catch_up(share(PLAYING))?;
        // A jump or a slow step that was given up for the next one would never be finished.
        if !session.is_waiting() && !session.present().stage().jumps() {
            session.seek(session.timeline().step());
        }
        Ok(())
    }

    fn shown(&mut self) -> Shown<'_, W> {
        let Self { session, lookahead, player, canvas, plot, overlays, rules, is_bare, .. } = self;
        Shown { session, lookahead, player, canvas, plot, overlays, rules, is_bare: *is_bare }
    }

    fn on_panels(&self) -> impl PartialEq + use<W> {
        let lookahead = &self.lookahead;
        (
            (self.session.revision(), self.canvas.is_touched()),
            lookahead.samples().len(),
            lookahead.span(),
            lookahead.is_searching(),
            lookahead.fate.found.clone(),
        )
    }
}

fn declared_by(world: &impl World) -> (Ghosts, f64) {
    (world.ghosts(), world.stage().speed)
}

/// Drawing in a world that has met its fate seldom changes anything, which would puzzle a newcomer.
fn offer_restart<W: World + Send + 'static>(
    session: &Session<W>,
    lookahead: &Lookahead<W>,
    has_keyboard: bool,
    notices: &mut Notices,
) {
    let is_over = lookahead.fate_step().is_some_and(|step| step < session.timeline().step());
    let restart = session.present().actions().into_iter().find(|action| action.starts_over);
    if let Some(Action { key, label, .. }) = restart.filter(|_| is_over) {
        match key.filter(|_| has_keyboard) {
            Some(key) => notices
                .tell(format_args!("This run is over. Press {} to restart.", key.to_uppercase())),
            None => notices.tell(format_args!(
                "This run is over. {} begins it again.",
                widgets::spoken(label)
            )),
        }
    }
}
