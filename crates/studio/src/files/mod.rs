//! Opening, saving and exporting, each on a thread of its own.

mod choices;
mod claims;
mod dialog;
pub mod drafts;
mod folders;
mod keeper;
mod open_document;
pub mod recent;
mod solved;
mod trust;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ghostline_core::{Progress, World};
use ghostline_files::{Library, Opened, Reason, disk};

use crate::worker::{self, Export, Outcome};
use crate::{job::Job, notices::Notices, time::Session};
use choices::Saving;
use dialog::{Answer, Dialog, Purpose};
use drafts::{DraftError, Drafts};
pub use folders::Folders;
pub use open_document::{OpenDocument, Origin, is_document};
pub use solved::Solved;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Library(#[from] ghostline_files::LibraryError),
    #[error(transparent)]
    Draft(#[from] DraftError),
    /// As a worker has put it.
    #[error("{0}")]
    Worker(String),
}

pub struct Files<W> {
    /// With none, a world can only be exported.
    pub library: Option<Arc<dyn Library<W>>>,
    pub folders: Folders,
    pub drafts: Drafts,
    pub document: Option<OpenDocument>,
    /// A document that holds code, of which the user is being asked whether to run it.
    pub untrusted: Option<OsString>,
    dialog: Option<Dialog>,
    tasks: Vec<Task<W>>,
}

struct Task<W> {
    kind: Work,
    job: Job<Result<Done<W>, FileError>>,
    /// It shows again if the task fails.
    dialog: Option<Dialog>,
}

enum Done<W> {
    Opened(Box<Opened<W>>, Origin),
    Saved { path: PathBuf, revision: u64, loss: Option<String>, is_quick: bool },
    Exported(String),
    Untrusted(OsString),
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Opening,
    Saving,
    Exporting,
}

impl Work {
    fn title(self) -> &'static str {
        match self {
            Self::Opening => "Opening",
            Self::Saving => "Saving",
            Self::Exporting => "Exporting",
        }
    }
}

impl<W: World + Send + 'static> Files<W> {
    pub fn new(library: Option<Arc<dyn Library<W>>>, folders: Folders) -> Self {
        let drafts = Drafts::new(&folders.data);
        if library.is_some() {
            drafts.delete_expired();
        }
        Self {
            library,
            folders,
            drafts,
            document: None,
            untrusted: None,
            dialog: None,
            tasks: Vec::new(),
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some() || self.untrusted.is_some()
    }

    pub fn is_busy(&self, session: Option<&Session<W>>) -> bool {
        let document = self.document.as_ref().zip(session).filter(|_| self.library.is_some());
        !self.tasks.is_empty()
            || document.is_some_and(|(document, session)| document.keeper.is_behind(session))
    }

    pub fn is_saving(&self) -> bool {
        self.tasks.iter().any(|task| task.kind == Work::Saving)
    }

    /// What is under way that can be cancelled.
    pub fn progress(&self) -> impl Iterator<Item = (&'static str, &Progress)> {
        let running = self
            .tasks
            .iter()
            .filter(|task| task.kind != Work::Saving && !task.job.progress.is_cancelled());
        running.map(|task| (task.kind.title(), &task.job.progress))
    }

    pub fn begin(&mut self, origin: Origin) {
        if let Origin::Source(source) = &origin
            && disk::exists(source.as_ref())
        {
            recent::add(&self.folders.data, source.as_ref());
        }
        self.document = Some(OpenDocument::new(origin, &mut self.drafts));
    }

    /// Lets go of a puzzle that has been solved, so that it is no unsaved work.
    pub fn retire(&mut self, session: &Session<W>, notices: &mut Notices) {
        if let Some(document) =
            self.document.as_mut().filter(|it| it.path.is_none() && it.is_unsaved(session))
        {
            document.mark_saved(session, &self.drafts, notices);
            document.keeper.clear(session, &self.drafts, notices);
        }
    }

    /// Writes the draft at once, if it lacks any of the session's edits.
    pub fn keep(&mut self, session: &Session<W>, notices: &mut Notices) {
        if let Some((OpenDocument { keeper, .. }, library)) =
            self.document.as_mut().zip(self.library.as_ref())
            && (keeper.is_behind(session) || keeper.has_lost_its_draft())
        {
            keeper.flush(session, &**library, &mut self.drafts, notices);
        }
    }

    /// Finishes the saves of a session that is closing, and keeps what is still unsaved.
    pub fn end(&mut self, session: &Session<W>, notices: &mut Notices) {
        for mut task in
            self.tasks.extract_if(.., |task| task.kind == Work::Saving).collect::<Vec<_>>()
        {
            match task.job.wait() {
                Some(outcome) => drop(self.conclude(outcome, None, Some(session), notices)),
                // A browser cannot wait. The file will still arrive, but is no longer the open world's.
                None => self.tasks.push(Task { kind: Work::Exporting, ..task }),
            }
        }
        if let Some((mut document, library)) = self.document.take().zip(self.library.as_ref()) {
            if document.is_as_opened(session) {
                document.keeper.withdraw(session, &self.drafts, notices);
            } else if document.is_unsaved(session) || document.keeper.is_behind(session) {
                document.keeper.flush(session, &**library, &mut self.drafts, notices);
            }
        }
        self.drafts.claims.hold(None);
    }

    /// Stops the exports, so that they leave nothing half written.
    pub fn abandon(&mut self) {
        for mut task in self.tasks.drain(..).filter(|task| task.kind == Work::Exporting) {
            task.job.progress.cancel();
            task.job.wait();
        }
    }

    pub fn ask_to_open(&mut self) {
        self.dialog = self
            .library
            .as_ref()
            .map(|it| Dialog::new(Purpose::Open, Path::new(""), it.readable()));
    }

    pub fn ask_to_save(&mut self, session: &Session<W>) {
        let (path, world) = (self.suggestion("ghost"), session.present());
        self.dialog = self.library.as_ref().map(|library| {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            let (formats, layers) = (library.writable(world), library.layers(world));
            let saving = Saving { name, formats: formats.clone(), layers, layer: None };
            Dialog::new(Purpose::Save(saving), &path, formats)
        });
    }

    pub fn ask_to_export(&mut self, export: Export) {
        self.dialog = Some(Dialog::new(
            Purpose::Export(export),
            &self.suggestion("gif"),
            Export::EXTENSIONS.into(),
        ));
    }

    /// The latest request wins.
    pub fn open(&mut self, origin: Origin, context: &egui::Context) {
        self.open_as(origin, false, context);
    }

    fn open_as(&mut self, origin: Origin, is_trusted: bool, context: &egui::Context) {
        let Some(library) = self.library.clone() else { return };
        self.tasks.retain(|task| task.kind != Work::Opening);
        self.start(Work::Opening, context, move || {
            let opened = match &origin {
                Origin::Draft(draft) => library.open_draft(&draft.path),
                Origin::Source(source) if is_trusted => library.open_trusted(source),
                Origin::Source(source) => library.open(source),
            };
            match opened {
                Ok(opened) => Ok(Done::Opened(opened.into(), origin.clone())),
                Err(error) if matches!(error.reason, Reason::Untrusted) => {
                    Ok(Done::Untrusted(origin.source().to_owned()))
                }
                Err(error) => Err(origin.failure(error)),
            }
        });
    }

    /// Saves to the session's own file, or asks for one.
    pub fn save(&mut self, session: &Session<W>, context: &egui::Context) {
        match self.document.as_ref().and_then(|document| document.path.clone()) {
            Some(path) => self.save_to(Some(path), session, context),
            None => self.ask_to_save(session),
        }
    }

    /// With no `path` it saves under the next free name.
    pub fn save_to(
        &mut self,
        path: Option<PathBuf>,
        session: &Session<W>,
        context: &egui::Context,
    ) {
        let Some(library) = self.library.clone() else { return };
        let (timeline, revision, documents) =
            (session.snapshot(), session.revision(), self.folders.documents.clone());
        self.start(Work::Saving, context, move || {
            Ok(match path.clone() {
                Some(path) => Done::Saved {
                    loss: library.save(&timeline, &path)?.pop(),
                    path,
                    revision,
                    is_quick: false,
                },
                None => Done::Saved {
                    path: library.quick_save(&timeline, &documents)?,
                    revision,
                    loss: None,
                    is_quick: true,
                },
            })
        });
    }

    fn save_layer(
        &mut self,
        name: &'static str,
        path: PathBuf,
        session: &Session<W>,
        context: &egui::Context,
    ) {
        let (Some(library), world) = (self.library.clone(), session.present().clone()) else {
            return;
        };
        self.start(Work::Saving, context, move || {
            let remark =
                library.save_layer(&world, name, &path)?.pop().map(|it| format!(", but {it}"));
            Ok(Done::Exported(format!("Saved {}{}", path.display(), remark.unwrap_or_default())))
        });
    }

    /// Shows the dialog, sees to the tasks and the draft, and gives a world that has been opened.
    pub fn update(
        &mut self,
        context: &egui::Context,
        session: Option<&Session<W>>,
        notices: &mut Notices,
    ) -> Option<(Opened<W>, Origin)> {
        self.show_dialog(context, session);
        if let Some(source) = self.untrusted.take() {
            match trust::ask(context, source.as_ref()) {
                None => self.untrusted = Some(source),
                Some(true) => self.open_as(Origin::Source(source), true, context),
                Some(false) => {}
            }
        }
        if let (Some(document), Some(library), Some(session)) =
            (&mut self.document, &self.library, session)
        {
            document.keeper.update(session, library, &mut self.drafts, context, notices);
        }
        self.watch_retried_tasks(notices);
        let (index, outcome) = self
            .tasks
            .iter_mut()
            .enumerate()
            .find_map(|(index, task)| Some((index, task.job.poll()?)))?;
        let mut task = self.tasks.remove(index);
        context.request_repaint();
        if task.job.progress.is_cancelled() && !matches!(outcome, Ok(Done::Exported(_))) {
            notices.tell(format_args!("{} was cancelled.", task.kind.title()));
            return None;
        }
        let session = session.filter(|_| task.kind == Work::Saving);
        self.conclude(outcome, task.dialog.take(), session, notices)
    }

    /// Only the library knows how far those have got, and it gives up what is no longer asked for.
    fn watch_retried_tasks(&mut self, notices: &mut Notices) {
        let (done, total) = self.library.as_ref().map(|it| it.progress()).unwrap_or_default();
        self.tasks.retain(|Task { kind, job, .. }| {
            if job.is_retried() {
                job.progress.report(done, total);
                if job.progress.is_cancelled() {
                    notices.tell(format_args!("{} was cancelled.", kind.title()));
                    return false;
                }
            }
            true
        });
    }

    fn conclude(
        &mut self,
        outcome: Result<Done<W>, FileError>,
        dialog: Option<Dialog>,
        session: Option<&Session<W>>,
        notices: &mut Notices,
    ) -> Option<(Opened<W>, Origin)> {
        match (outcome, dialog) {
            (Ok(Done::Opened(opened, origin)), _) => return Some((*opened, origin)),
            (Ok(Done::Untrusted(source)), _) => self.untrusted = Some(source),
            (Ok(Done::Exported(news)), _) => notices.tell(news),
            (Ok(Done::Saved { path, revision, loss, is_quick }), _) => {
                let (timeline, is_document) =
                    (session?.timeline(), open_document::is_document(&path));
                let has_later_edits =
                    timeline.inputs().last().is_some_and(|it| it.0 > timeline.step());
                let later_edits = "it lacks the edits that come after this step";
                let loss =
                    loss.or((has_later_edits && !is_document).then(|| later_edits.to_owned()));
                let loss_note =
                    loss.as_ref().map(|loss| format!(", but {loss}")).unwrap_or_default();
                notices.tell(format_args!("Saved {}{loss_note}", path.display()));
                let (document, session) = self.document.as_mut().zip(session)?;
                recent::add(&self.folders.data, &path);
                if !is_quick {
                    document.move_to(path);
                }
                if loss.is_none() && revision == session.revision() {
                    document.mark_saved(session, &self.drafts, notices);
                }
            }
            (Err(error), Some(mut dialog)) if self.dialog.is_none() => {
                dialog.problem = Some(error.to_string());
                self.dialog = Some(dialog);
            }
            (Err(error), _) => notices.fail(error),
        }
        None
    }

    fn show_dialog(&mut self, context: &egui::Context, session: Option<&Session<W>>) {
        let Some(mut dialog) = self.dialog.take() else { return };
        match (dialog.show(context, &self.folders), dialog.purpose.clone(), session) {
            (Answer::Pending, ..) => return self.dialog = Some(dialog),
            (Answer::Path(path), Purpose::Open, _) => {
                self.open(Origin::Source(path.into()), context)
            }
            (Answer::Path(path), Purpose::Save(Saving { layer, .. }), Some(session)) => match layer
            {
                Some(layer) => self.save_layer(layer.name, path, session, context),
                None => self.save_to(Some(path), session, context),
            },
            (Answer::Path(path), Purpose::Export(export), Some(session)) => {
                let timeline = session.snapshot().with_memory(0);
                let conclude = |outcome| match outcome {
                    Outcome::News(news) => Ok(Done::Exported(news)),
                    other => Err(FileError::Worker(other.into_fate().remark.unwrap_or_default())),
                };
                let job = worker::start(
                    context,
                    worker::Work::Export(export.into(), path),
                    timeline,
                    conclude,
                );
                self.tasks.push(Task { kind: Work::Exporting, job, dialog: None });
            }
            _ => return,
        }
        if let Some(task) = self.tasks.last_mut() {
            task.dialog = Some(dialog);
        }
    }

    fn start(
        &mut self,
        kind: Work,
        context: &egui::Context,
        work: impl Fn() -> Result<Done<W>, FileError> + Send + 'static,
    ) {
        self.tasks.push(Task { kind, job: Job::retried(context, work), dialog: None });
    }

    pub fn suggestion(&self, extension: &str) -> PathBuf {
        let name = self.document.as_ref().map_or("world", |document| &document.name);
        let folder = self
            .document
            .as_ref()
            .and_then(|document| document.folder.as_ref())
            .unwrap_or(&self.folders.documents);
        folder.join(format!("{}.{extension}", folders::file_name(name)))
    }
}
