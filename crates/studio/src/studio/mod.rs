mod hosted;

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Ui, ViewportCommand};
use ghostline_core::{Fate, Point, Theme, Timeline, World};
use ghostline_files::{Library, disk};

use crate::canvas::Canvas;
use crate::command::{self, Command};
use crate::controls::{style, widgets};
use crate::files::{Files, Folders, OpenDocument, Origin, Solved, drafts::DraftError, is_document};
use crate::notices::{Notices, Tone};
use crate::panels::{self, Gallery, Pick, TopBar};
use crate::puzzles::Puzzles;
use crate::reloader::Reloader;
use crate::time::USUAL_GRACE;
use crate::workbench::Workbench;
use crate::worker;

/// The whole app, for worlds of one type. It starts on its gallery.
pub struct Studio<W> {
    bench: Option<Workbench<W>>,
    /// While there is one, it hides the workbench.
    gallery: Option<Gallery<W>>,
    files: Files<W>,
    /// There is one while the open world's file is code.
    reloader: Option<Reloader<W>>,
    puzzles: Puzzles,
    notices: Notices,
    theme: Theme,
    shows_help: bool,
    is_embedded: bool,
    grace: Duration,
    /// What the window was last given.
    shown_theme: Option<Theme>,
    shown_title: String,
}

/// A frame allocates and frees some megabytes. The GNU allocator would give those back to the system each
/// time, and faulting them in again would be a third of the frame. It keeps twice as much as the largest block
/// that it has seen freed, so it is shown one. That is never touched, and so takes no memory.
fn keep_freed_memory() {
    if cfg!(target_env = "gnu") {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    }
}

impl<W: World + Send + 'static> Studio<W> {
    /// With no `library` there is no gallery, and worlds cannot be opened or saved.
    pub fn new(library: Option<Arc<dyn Library<W>>>, folders: Folders) -> Self {
        keep_freed_memory();
        let theme =
            disk::text(&folders.data.join("theme")).ok().and_then(|name| Theme::named(&name));
        Self {
            bench: None,
            gallery: None,
            reloader: None,
            puzzles: Puzzles::new(Solved::read(&folders.data)),
            files: Files::new(library, folders),
            notices: Notices::default(),
            theme: theme.unwrap_or_default(),
            shows_help: false,
            is_embedded: false,
            grace: USUAL_GRACE,
            shown_theme: None,
            shown_title: String::new(),
        }
    }

    /// Has a frame wait this long for a step that overruns its share of the frame. A test waits long, so
    /// that what it sees does not depend on how busy the machine is.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Self {
        Self { grace, ..self }
    }

    /// Starts on `timeline`, which came from `source`, and plays it.
    #[must_use]
    pub fn playing(mut self, timeline: Timeline<W>, source: &OsStr) -> Self {
        self.begin(timeline, Origin::Source(source.to_owned())).player.playing = true;
        if self.files.library.is_some() && !self.files.drafts.list().is_empty() {
            self.notices.tell("Unsaved work from before is in the gallery.");
        }
        self
    }

    /// Starts by asking whether to run the code in the document at `source`.
    #[must_use]
    pub fn asking_to_trust(mut self, source: &OsStr) -> Self {
        self.files.untrusted = Some(source.to_owned());
        self
    }

    /// What the window or the tab should be called.
    pub fn title(&self) -> &str {
        &self.shown_title
    }

    /// Opens a file or an example.
    pub fn open(&mut self, source: &OsStr, context: &egui::Context) {
        self.files.open(Origin::Source(source.to_owned()), context);
    }

    /// Opens `timeline`, which came from `source`, and moves it to `step` as time allows.
    pub fn open_at(&mut self, timeline: Timeline<W>, step: u64, source: &OsStr) {
        self.begin(timeline, Origin::Source(source.to_owned())).session.seek(step);
    }

    /// Opens the unsaved work at `path`, and says whether it is there.
    pub fn resume(&mut self, path: &Path, context: &egui::Context) -> bool {
        if self.files.document.as_ref().is_some_and(|document| document.draft() == path) {
            self.gallery = None;
            return true;
        }
        let draft = self.files.drafts.find(path);
        draft.map(|draft| self.files.open(Origin::Draft(draft), context)).is_some()
    }

    /// Pauses the open world, and shows the gallery if there is one.
    pub fn leave(&mut self) {
        if let (Some(bench), Some(library)) = (&mut self.bench, &self.files.library)
            && !self.is_embedded
        {
            bench.player.playing = false;
            self.gallery =
                Some(Gallery::new(Some(library), &self.puzzles.solved, &self.files.folders.data));
        }
    }

    /// Where the world that is on show has its unsaved work, or will have it.
    pub fn draft(&self) -> Option<&Path> {
        self.document_on_show().map(OpenDocument::draft)
    }

    /// The source of the world that is on show, unless that was a file.
    pub fn example(&self) -> Option<&str> {
        self.document_on_show()?.example.as_deref()
    }

    /// Shows a message until it is dismissed.
    pub fn tell_failure(&mut self, text: impl Display) {
        self.notices.fail(text);
    }

    /// The messages that are on show.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.0.iter().map(|notice| &*notice.text)
    }

    /// The fate that is on show.
    pub fn fate(&self) -> Option<&Fate<()>> {
        self.bench.as_ref()?.lookahead.fate.found.as_ref()
    }

    /// The open world's timeline.
    pub fn timeline(&self) -> Option<&Timeline<W>> {
        self.bench.as_ref().map(|bench| bench.session.timeline())
    }

    /// The ghosts that are on show, each after its step, nearest first.
    pub fn ghosts(&self) -> impl Iterator<Item = (u64, &W)> {
        let forecast = self.bench.as_ref().and_then(|bench| bench.lookahead.forecast());
        forecast
            .into_iter()
            .flat_map(|it| it.states().map(|(ghost, state)| (it.now() + ghost.ahead, state)))
    }

    /// Where a point of the open world is in the window.
    pub fn on_screen(&self, point: Point) -> Option<egui::Pos2> {
        self.bench.as_ref().map(|bench| bench.canvas.camera.on_screen(point))
    }

    /// Whether any work is still going on, apart from playing.
    pub fn is_busy(&self) -> bool {
        let shown = self.bench.as_ref().filter(|_| self.gallery.is_none());
        shown.is_some_and(Workbench::is_busy)
            || self.reloader.as_ref().is_some_and(Reloader::is_replaying)
            || self.gallery.as_ref().is_some_and(Gallery::is_busy)
            || self.files.is_busy(self.bench.as_ref().map(|it| &it.session))
    }

    /// Runs one frame in `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.read_input(&context);
        self.update_theme_and_title(&context);
        self.follow_code(&context);
        let mut commands = Vec::new();
        let session = self.bench.as_ref().map(|bench| &bench.session);
        let has_library = self.files.library.is_some();
        let top_bar = TopBar {
            document: self.files.document.as_ref().zip(session),
            has_library,
            can_share: worker::host::<W>(&context).is_some(),
            in_gallery: self.gallery.is_some() || session.is_none(),
            theme: self.theme,
        };
        if !self.is_embedded {
            top_bar.show(ui, &mut commands);
        }
        let mut free = ui.available_rect_before_wrap();
        match self.bench.as_mut().filter(|_| self.gallery.is_none()) {
            Some(bench) => {
                bench.show(ui, self.theme, has_library, &mut commands, &mut self.notices);
                free = bench.canvas.camera.screen;
                if let (Some(document), Some(library)) = (&self.files.document, &self.files.library)
                {
                    let puzzle = (document.name.as_str(), &**library);
                    let (is_solved, next) =
                        self.puzzles.watch(puzzle, bench, &context, &mut self.notices);
                    commands.extend(next);
                    if is_solved {
                        self.files.retire(&bench.session, &mut self.notices);
                    }
                }
            }
            None => self.show_gallery(ui),
        }
        if self.shows_help {
            let actions = self.bench.as_ref().map(|bench| bench.session.present().actions());
            self.shows_help = panels::key_table(&context, &actions.unwrap_or_default());
        }
        let session = self.bench.as_ref().map(|bench| &bench.session);
        if let Some((opened, origin)) = self.files.update(&context, session, &mut self.notices) {
            self.notices.0.retain(|notice| notice.tone != Tone::Failure);
            for notice in &opened.notices {
                let spell =
                    |name: &str, value: &str| format!("set {} to {value}", widgets::spoken(name));
                self.notices.tell(notice.spelled(spell));
            }
            self.begin(opened.timeline, origin);
        }
        let replay = self.reloader.as_ref().and_then(Reloader::slow_progress);
        let shown = self.bench.as_ref().filter(|_| self.gallery.is_none());
        let position = self.files.library.as_ref().map(|it| it.progress()).unwrap_or_default();
        let delay = shown.and_then(|bench| bench.delay.progress(position));
        let tasks = (self.files.progress())
            .chain(replay.map(|progress| ("Replaying", progress)))
            .chain(delay.map(|progress| ("Working", progress)));
        panels::messages(&context, free, &mut self.notices, tasks);
        for command in commands {
            self.obey(command, &context);
            context.request_repaint();
        }
    }

    /// Keeps unsaved work, and stops what is under way.
    pub fn close(&mut self) {
        if let Some(bench) = self.bench.take() {
            self.files.end(&bench.session, &mut self.notices);
        }
        self.files.abandon();
    }

    fn document_on_show(&self) -> Option<&OpenDocument> {
        self.files.document.as_ref().filter(|_| self.gallery.is_none())
    }

    fn begin(&mut self, timeline: Timeline<W>, origin: Origin) -> &mut Workbench<W> {
        if let Some(bench) = &self.bench {
            self.files.end(&bench.session, &mut self.notices);
        }
        let path = Path::new(origin.source());
        self.reloader = (self.files.library.clone())
            .filter(|library| {
                library.is_code(timeline.start()) && path.is_file() && !is_document(path)
            })
            .map(|library| Reloader::new(path.to_owned(), timeline.start(), library));
        self.files.begin(origin);
        self.puzzles.begin();
        self.gallery = None;
        let bench =
            self.bench.insert(Workbench::new(timeline, self.files.library.clone(), self.grace));
        bench.is_bare = self.is_embedded;
        bench
    }

    /// Takes up any edit of the open world's code, and says how to end a step that does not end.
    fn follow_code(&mut self, context: &egui::Context) {
        let Some((bench, library)) = self.bench.as_mut().zip(self.files.library.as_ref()) else {
            return;
        };
        if bench.seems_stuck() && library.is_code(bench.session.present()) {
            self.notices.warn("A step is taking long. Esc interrupts it.");
        }
        if let Some(reloader) = &mut self.reloader
            && let Some(outcome) = reloader.update(&bench.session, context)
        {
            self.notices.0.retain(|notice| notice.tone == Tone::News);
            match outcome {
                Ok(timeline) => bench.reload(timeline, false),
                Err(problem) => self.notices.fail(problem),
            }
        }
    }

    fn show_gallery(&mut self, ui: &mut Ui) {
        let library = self.files.library.as_ref();
        let gallery = self.gallery.get_or_insert_with(|| {
            Gallery::new(library, &self.puzzles.solved, &self.files.folders.data)
        });
        if library.is_some() {
            gallery.unsaved.refresh(&self.files.drafts, ui.input(|input| input.time));
        }
        if let Some(pick) =
            gallery.show(ui, self.theme, self.files.document.as_ref().map(OpenDocument::draft))
        {
            self.take(pick, ui.ctx());
        }
    }

    /// Does what was picked in the gallery.
    fn take(&mut self, pick: Pick, context: &egui::Context) {
        let drafts = &self.files.drafts;
        let outcome = match pick {
            Pick::Example(name) => return self.open(name.as_ref(), context),
            Pick::File(path) => return self.open(path.as_ref(), context),
            Pick::Resume(shown) => drafts.recover(&shown).map(|draft| {
                self.resume(&draft.path, context);
            }),
            Pick::Discard(draft) => drafts.discard(&draft),
            Pick::Restore(discarded) => drafts.restore(&discarded).map(drop),
            Pick::Delete(discarded) => drafts.delete(&discarded),
        };
        match outcome {
            Ok(()) => {}
            Err(error @ (DraftError::OpenElsewhere(_) | DraftError::Gone(_))) => {
                self.notices.warn(error)
            }
            Err(error) => self.notices.fail(error),
        }
        if let Some(gallery) = &mut self.gallery {
            gallery.unsaved.outdate();
        }
        context.request_repaint();
    }

    fn read_input(&mut self, context: &egui::Context) {
        let (events, dropped) = context.input(|input| {
            (input.events.clone(), input.raw.dropped_files.last().map(|it| it.path().to_owned()))
        });
        if let Some(path) = dropped {
            self.files.open(Origin::Source(path.into()), context);
        }
        if self.files.has_dialog() || self.shows_help || context.text_edit_focused() {
            return;
        }
        let has_focus = context.memory(|memory| memory.focused().is_some());
        for event in events {
            let bench = self.bench.as_mut().filter(|_| self.gallery.is_none());
            let actions =
                bench.as_ref().map(|bench| bench.session.present().actions()).unwrap_or_default();
            if let Some(command) = command::of(&event, &actions, has_focus) {
                self.obey(command, context);
            } else if let (Event::Paste(text), Some(bench)) = (event, bench) {
                bench.canvas.hand.paste(text, bench.session.present(), &mut self.notices);
                let pointer = context.input(|input| input.pointer.hover_pos());
                // With no pointer to carry it, the pattern needs the crosshair.
                if bench.canvas.hand.floating.is_some()
                    && pointer.is_none_or(|at| !bench.canvas.camera.screen.contains(at))
                {
                    context.memory_mut(|memory| memory.request_focus(Canvas::id()));
                }
            }
        }
    }

    fn obey(&mut self, command: Command, context: &egui::Context) {
        let is_open = self.bench.is_some();
        match (command, self.bench.as_mut().filter(|_| self.gallery.is_none())) {
            (Command::Theme, _) => {
                self.theme = style::next_theme(self.theme);
                let (folder, name) = (&self.files.folders.data, self.theme.name());
                // A theme that is forgotten is not worth a message.
                let _ = disk::make_folder(folder).and_then(|()| {
                    disk::save(&folder.join("theme"), |out| out.write_all(name.as_bytes()))
                });
            }
            (Command::Example(name), _) => self.files.open(Origin::Source(name.into()), context),
            (Command::Help, _) => self.shows_help = true,
            (Command::Open, _) => match worker::host::<W>(context) {
                Some(host) => host.choose_file(),
                None => self.files.ask_to_open(),
            },
            (Command::Gallery | Command::Cancel, None) if is_open => self.gallery = None,
            (Command::Undo, None) => {
                let latest = self.gallery.as_ref().and_then(|it| it.unsaved.just_discarded());
                if let Some(discarded) = latest.cloned() {
                    self.take(Pick::Restore(discarded), context);
                }
            }
            (_, None) => {}
            (Command::Gallery, Some(_)) => self.leave(),
            (Command::Share, Some(bench)) => {
                if let Some((host, document)) =
                    worker::host(context).zip(self.files.document.as_ref())
                {
                    bench.player.playing = false;
                    host.share(bench.session.timeline(), &document.name);
                }
            }
            (Command::Save, Some(bench)) => self.files.save(&bench.session, context),
            (Command::SaveAs, Some(bench)) => self.files.ask_to_save(&bench.session),
            (Command::QuickSave, Some(bench)) => self.files.save_to(None, &bench.session, context),
            (Command::Export, Some(bench)) => self.files.ask_to_export(bench.export(self.theme)),
            (_, Some(bench)) => bench.obey(command, context, &mut self.notices),
        }
        if command == Command::Cancel {
            self.notices.0.clear();
            if let Some(library) = &self.files.library {
                library.interrupt();
            }
        }
    }

    fn update_theme_and_title(&mut self, context: &egui::Context) {
        if self.shown_theme.replace(self.theme) != Some(self.theme) {
            style::apply(context, self.theme);
            context.request_repaint();
        }
        let title = self
            .document_on_show()
            .map_or("Ghostline".to_owned(), |document| format!("{} - Ghostline", document.name));
        if self.shown_title != title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shown_title = title;
        }
    }
}
