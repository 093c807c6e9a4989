//! The studio on a canvas, as the page's scripts see it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::{WebOptions, WebRunner};
use ghostline_catalog::{AnyWorld, disk};
use ghostline_core::{Point, waiting};
use ghostline_remote::News;
use ghostline_studio::{Folders, Studio};
use wasm_bindgen::prelude::*;

use crate::editing::{Editing, Run, code_on_show};
use crate::host::{self, KEPT, Page};
use crate::workers::LIBRARY;

struct Shown {
    studio: Studio<AnyWorld>,
    context: egui::Context,
    /// What the page last heard of: the open world's draft, and whether that has been written.
    place: Option<(String, bool)>,
    /// The draft that the page was last told to claim.
    claim: Option<PathBuf>,
    title: String,
    /// The archive in which a worker has just sent the files of a save.
    archive: Option<String>,
    editing: Editing,
}

impl Shown {
    fn draft(&self) -> Option<String> {
        self.studio.draft().map(|path| path.display().to_string())
    }

    /// Tells the page of all that has changed.
    fn tell_page(&mut self) {
        if self.claim.as_deref() != self.studio.claim() {
            self.claim = self.studio.claim().map(Path::to_owned);
            host::claim(self.claim.as_deref().and_then(Path::to_str));
        }
        match host::catch_up() {
            Ok(archive) => self.archive = archive.or(self.archive.take()),
            Err(error) => self.studio.tell_failure(error),
        }
        if let Some(archive) = self.archive.take_if(|_| !self.studio.is_saving()) {
            self.studio.tell_of_archive(&archive);
        }
        if self.title != self.studio.title() {
            self.studio.title().clone_into(&mut self.title);
            host::entitle(&self.title);
        }
        self.tell_place();
    }

    fn tell_place(&mut self) {
        let is_edited = self.studio.draft().is_some_and(disk::exists);
        let place = self.draft().map(|draft| (draft, is_edited));
        if self.place != place {
            self.place = place;
            host::arrive(self.draft(), self.studio.example(), is_edited);
        }
    }
}

impl eframe::App for Shown {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.editing.before_frame(&mut self.studio, ui.ctx());
        self.studio.show(ui);
        self.editing.after_frame(&self.studio);
        self.tell_page();
        LIBRARY.end_frame();
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

/// Gives the studio a file that was picked, dropped or kept. `changed` is in milliseconds from 1970.
#[wasm_bindgen(js_name = putFile)]
pub fn put_file(path: &str, bytes: &[u8], changed: f64) {
    disk::put(Path::new(path), bytes, Duration::from_millis(changed as u64));
}

/// Takes back a file that is no longer needed.
#[wasm_bindgen(js_name = forgetFile)]
pub fn forget_file(path: &str) {
    disk::forget(Path::new(path));
}

/// A studio that is running.
#[wasm_bindgen]
pub struct App(WebRunner);

#[wasm_bindgen]
impl App {
    /// One that `is_embedded` has only the canvas and the timeline, and keeps nothing.
    pub async fn start(
        canvas: web_sys::HtmlCanvasElement,
        is_embedded: bool,
        has_keyboard: bool,
    ) -> Result<App, JsValue> {
        crate::python::register();
        let folders =
            Folders { home: PathBuf::new(), documents: PathBuf::new(), data: KEPT.into() };
        let create = move |creation: &eframe::CreationContext<'_>| {
            let (studio, context) =
                (Studio::new(Some(LIBRARY.clone()), folders), creation.egui_ctx.clone());
            if !has_keyboard {
                Studio::<AnyWorld>::forget_keyboard(&context);
            }
            let studio = studio.hosted(Arc::new(Page), &context, is_embedded);
            let (place, claim, title, archive, editing) = Default::default();
            Ok(Box::new(Shown { studio, context, place, claim, title, archive, editing })
                as Box<dyn eframe::App>)
        };
        let runner = WebRunner::new();
        runner.start(canvas, WebOptions::default(), Box::new(create)).await?;
        Ok(Self(runner))
    }

    /// Opens a file that has been put, or an example.
    pub fn open(&self, source: &str) {
        self.change(|Shown { studio, context, .. }| studio.open(source.as_ref(), context));
    }

    /// Opens the unsaved work at `path`, and says whether it is there.
    pub fn resume(&self, path: &str) -> bool {
        self.change(|Shown { studio, context, .. }| studio.resume(Path::new(path), context))
            == Some(true)
    }

    /// Opens the scene of a link under a `name`, and gives the path that its draft will have.
    #[wasm_bindgen(js_name = openScene)]
    pub fn open_scene(&self, scene: &str, name: &str) -> Option<String> {
        self.change(|shown| {
            let decoded =
                LIBRARY.decode_link(scene).map_err(|error| shown.studio.tell_failure(error));
            let (timeline, step) = decoded.ok()?;
            shown.studio.open_at(timeline, step, name.as_ref());
            shown.draft()
        })?
    }

    /// Hands the page any edits that it has not stored, with no wait for a frame that may never come.
    #[wasm_bindgen(js_name = keepWork)]
    pub fn keep_work(&self) {
        self.change(|shown| {
            shown.studio.keep_work();
            shown.tell_page();
        });
    }

    /// Tells it which drafts the other tabs have open.
    #[wasm_bindgen(js_name = hearClaims)]
    pub fn hear_claims(&self, drafts: Vec<String>) {
        self.change(|shown| shown.studio.hear_claims(drafts.into_iter().map(Into::into).collect()));
    }

    /// Takes the reply of a world's worker.
    #[wasm_bindgen(js_name = hearWorld)]
    pub fn hear_world(&self, number: u32, reply: &[u8]) {
        match LIBRARY.hear(number, Ok(reply)) {
            News::None => None,
            News::Some => self.change_quietly(|_| ()),
            News::Enough => self.change(|_| ()),
        };
    }

    /// Takes the news that a world's worker has stopped, and why.
    #[wasm_bindgen(js_name = hearOfEnd)]
    pub fn hear_of_end(&self, number: u32, reason: &str) {
        self.change(|_| LIBRARY.hear(number, Err(reason)));
    }

    /// Takes the editor's text, which is kept from now on but not yet run.
    #[wasm_bindgen(js_name = rewriteCode)]
    pub fn rewrite_code(&self, source: String) {
        self.change_quietly(|Shown { studio, .. }| {
            code_on_show(studio)?.rewrite(source);
            studio.note_rewriting();
            Some(())
        });
    }

    /// Runs the latest text. One that `is_continued` is part of a drag. `fan` names a parameter that it declares.
    #[wasm_bindgen(js_name = runCode)]
    pub fn run_code(&self, is_continued: bool, fan: Option<String>) {
        self.change_quietly(|Shown { studio, context, editing, .. }| {
            editing.wish(Run { is_continued, fan });
            // Otherwise it must wait for the sandbox, whose reply brings a frame.
            if !is_continued || code_on_show(studio).is_some_and(|code| code.has_caught_up()) {
                context.request_repaint();
            }
        });
    }

    /// Downloads the open model's text.
    #[wasm_bindgen(js_name = saveCode)]
    pub fn save_code(&self) {
        self.change(|Shown { studio, context, .. }| studio.save_as("py", context));
    }

    /// Takes the word of a world's worker for how far it has got.
    #[wasm_bindgen(js_name = hearProgress)]
    pub fn hear_progress(&self, number: u32, done: f64, total: f64) {
        LIBRARY.hear_progress(number, done as u64, total as u64);
    }

    /// Takes the name of a file that a world's worker has saved.
    #[wasm_bindgen(js_name = hearOfDownload)]
    pub fn hear_of_download(&self, name: String) {
        self.change(|shown| shown.archive = name.ends_with(".zip").then_some(name));
    }

    /// Goes to the gallery.
    pub fn leave(&self) {
        self.change(|shown| shown.studio.leave());
    }

    /// Downloads the open world as a document.
    #[wasm_bindgen(js_name = saveDocument)]
    pub fn save_document(&self) {
        self.change(|Shown { studio, context, .. }| studio.save_as("ghost", context));
    }

    /// Shows a message until it is dismissed.
    #[wasm_bindgen(js_name = tellFailure)]
    pub fn tell_failure(&self, text: &str) {
        self.change(|shown| shown.studio.tell_failure(text));
    }

    /// Whether it has stopped for good.
    #[wasm_bindgen(js_name = hasCrashed)]
    pub fn has_crashed(&self) -> bool {
        self.0.has_panicked()
    }

    /// What is on show, as JSON. A canvas does not tell a script that. While a worker has yet to give the
    /// state's own figures, those are left out, and it counts as busy.
    pub fn report(&self) -> Option<String> {
        let Shown { studio, context, editing, .. } = &*self.0.app_mut::<Shown>()?;
        let (state, is_final) =
            waiting::attempt(|| studio.timeline().map(|timeline| timeline.report()));
        if !is_final {
            context.request_repaint();
        }
        let report = serde_json::json!({
            "state": state,
            "inputs": studio.timeline().map(|timeline| timeline.inputs().len()),
            "ghosts": studio.ghosts().count(),
            "fate": studio.fate().map(ToString::to_string),
            "notices": studio.notices().collect::<Vec<_>>(),
            "gallery": studio.draft().is_none(),
            "fans": studio.fanned().collect::<Vec<_>>(),
            "shown": studio.is_shown() && !editing.is_busy() && is_final,
            "texts": editing.accepted,
            "busy": studio.is_busy() || editing.is_busy() || !is_final,
        });
        Some(report.to_string())
    }

    /// How many texts of the open model have been shown with all their ghosts. It is quick enough for every frame.
    #[wasm_bindgen(js_name = textsShown)]
    pub fn texts_shown(&self) -> Option<u32> {
        Some(self.0.app_mut::<Shown>()?.editing.shown)
    }

    /// Where a point of the open world is on the canvas.
    #[wasm_bindgen(js_name = onScreen)]
    pub fn on_screen(&self, x: f64, y: f64) -> Option<Vec<f32>> {
        self.0.app_mut::<Shown>()?.studio.on_screen(Point::new(x, y)).map(|at| vec![at.x, at.y])
    }

    /// For a change that need not be seen at once.
    fn change_quietly<Done>(&self, change: impl FnOnce(&mut Shown) -> Done) -> Option<Done> {
        let mut shown = self.0.app_mut::<Shown>()?;
        shown.context.request_repaint_after(Duration::from_millis(120));
        Some(change(&mut shown))
    }

    fn change<Done>(&self, change: impl FnOnce(&mut Shown) -> Done) -> Option<Done> {
        let mut shown = self.0.app_mut::<Shown>()?;
        shown.context.request_repaint();
        Some(change(&mut shown))
    }
}
