//! The library that a page gives its studio.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use ghostline_catalog::library::{Library, Registered};
use ghostline_catalog::link::{self, LinkError};
use ghostline_catalog::{AnyWorld, Source, disk, examples, layers};
use ghostline_core::kind::{Example, Layer};
use ghostline_core::{Picture, Timeline, View, World, text, timeline, waiting};
use ghostline_files::{LibraryError, Opened, Reason, Shelves};
use ghostline_model::{Script, example_script};

use crate::documents::{as_written, write_document};
use crate::link::{Link, News, Question, Workers};
use crate::place::Place;
use crate::protocol::{Complaint, Destination, History, Opening, Query, Subject};
use crate::scripts::{self, Code};
use crate::stand_in::{StandIn, UNANSWERED};

/// The page reads no larger a file to see whether it is a model.
const LARGEST_MODEL: u64 = 4 << 20;
const LONGEST_SOURCE: usize = 1 << 20;

/// Opens every source but an example in a worker, where a large world then stays. A small one comes to the page,
/// and is treated as `Registered` treats it. A model goes to a sandbox.
///
/// Whatever needs the worker is a miss until that has answered, and must be asked again in each frame.
pub struct Remotely {
    workers: Arc<dyn Workers>,
    links: Mutex<Links>,
}

#[derive(Default)]
struct Links {
    all: Vec<Weak<Link>>,
    /// The source that is being opened. No world holds its link yet.
    opening: Option<(String, Arc<Link>)>,
    started: u32,
}

impl Links {
    fn add(&mut self, workers: Arc<dyn Workers>, script: Option<Script>) -> Arc<Link> {
        self.started += 1;
        let link = Arc::new(Link::new(self.started, workers, script));
        self.all.push(Arc::downgrade(&link));
        link
    }
}

impl Remotely {
    /// No worker is started until a source is opened.
    pub fn new(workers: Arc<dyn Workers>) -> Self {
        Self { workers, links: Mutex::default() }
    }

    /// Sends the frame's questions. An opening that the frame has not asked about is given up.
    pub fn end_frame(&self) {
        for link in self.living_links() {
            if !link.end_frame() {
                self.links().opening.take_if(|(_, opening)| Arc::ptr_eq(opening, &link));
            }
        }
    }

    /// Takes a worker's reply, or why it has stopped.
    pub fn hear(&self, number: u32, reply: Result<&[u8], &str>) -> News {
        self.link(number).map_or(News::None, |link| link.hear(reply))
    }

    /// Takes a worker's word of how far it has got.
    pub fn hear_progress(&self, number: u32, done: u64, total: u64) {
        self.link(number).iter().for_each(|link| link.set_progress(done, total));
    }

    /// Like `link::decode`, and it takes a model too.
    pub fn decode_link(&self, encoded: &str) -> Result<(Timeline<AnyWorld>, u64), LinkError> {
        let text = link::unpack(encoded)?;
        match scripts::read_document(&text, |script| self.sandbox_for(script)) {
            Some(timeline) => Ok(timeline.map(|it| (it.clone(), it.step()))?),
            None => Ok(ghostline_catalog::restore(&text)?),
        }
    }

    /// `None` if `source` is no model. This is never a miss, so the code can be shown while Python loads.
    fn open_model(&self, source: &Path) -> Option<Result<Opened<AnyWorld>, LibraryError>> {
        let begin =
            |script: Script| scripts::start_of(self.sandbox_for(script.clone()), &script).into();
        let name = source.to_string_lossy();
        let timeline = if let Some(script) = example_script(&name) {
            Ok(begin(script))
        } else {
            let is_document = source.extension().is_some_and(|it| it.eq_ignore_ascii_case("ghost"));
            let (file, mut bytes) = (
                disk::open(source).ok().filter(|_| is_document || scripts::is_source(source))?,
                Vec::new(),
            );
            file.take(LARGEST_MODEL).read_to_end(&mut bytes).ok()?;
            match text::decode(&bytes) {
                text if is_document => {
                    scripts::read_document(&text, |script| self.sandbox_for(script))?
                        .map_err(|error| Complaint::about(&name, error))
                }
                text if text.len() > LONGEST_SOURCE => {
                    Err(Complaint::about(&name, "a model's file is limited to 1 MiB in a browser"))
                }
                text => Ok(begin(Script::new(
                    source.file_name()?.display().to_string(),
                    text.into_owned(),
                ))),
            }
        };
        Some(timeline.map(|timeline| Opened { timeline, notices: Vec::new() }).map_err(Into::into))
    }

    fn sandbox_for(&self, script: Script) -> Arc<Link> {
        let link = self.links().add(self.workers.clone(), Some(script));
        self.workers.start_sandbox(link.number);
        link
    }

    fn open_in_worker(
        &self,
        source: &OsStr,
        is_draft: bool,
    ) -> Result<Opened<AnyWorld>, LibraryError> {
        let source = source.to_string_lossy().into_owned();
        let link = self.link_for_opening(&source);
        let (opened, is_final) = waiting::attempt(|| opened_by(link, &source, is_draft));
        self.links().opening.take_if(|_| is_final);
        opened
    }

    fn link_for_opening(&self, source: &str) -> Arc<Link> {
        let mut links = self.links();
        if let Some((_, link)) = links.opening.as_ref().filter(|(own, _)| own == source) {
            return link.clone();
        }
        let link = links.add(self.workers.clone(), None);
        self.workers.start(link.number, source);
        links.opening = Some((source.to_owned(), link.clone()));
        link
    }

    fn link(&self, number: u32) -> Option<Arc<Link>> {
        self.living_links().into_iter().find(|link| link.number == number)
    }

    fn living_links(&self) -> Vec<Arc<Link>> {
        let all = &mut self.links().all;
        all.retain(|link| link.strong_count() > 0);
        all.iter().filter_map(Weak::upgrade).collect()
    }

    fn links(&self) -> MutexGuard<'_, Links> {
        self.links.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Library<AnyWorld> for Remotely {
    fn examples(&self) -> Shelves {
        static SHELVES: LazyLock<Vec<(&str, Vec<Example>)>> = LazyLock::new(|| {
            // Models are registered last, and "Write a world" should be seen with little scrolling.
            let mut shelves = Registered.examples().to_vec();
            let models = shelves.pop_if(|(heading, _)| *heading == ghostline_model::SHELF);
            let place = shelves.len().min(1);
            shelves.splice(place..place, models);
            shelves
        });
        &SHELVES
    }

    /// A picture would need Python, which only a model that is opened may ask for.
    fn listing(&self, example: &Example) -> Option<String> {
        example_script(example.name).map(|script| script.source)
    }

    fn readable(&self) -> Vec<&'static str> {
        Registered.readable()
    }

    fn writable(&self, world: &AnyWorld) -> Vec<&'static str> {
        world
            .get::<StandIn>()
            .map_or_else(|| Registered.writable(world), |it| it.outline.writable.clone())
    }

    fn open(&self, source: &OsStr) -> Result<Opened<AnyWorld>, LibraryError> {
        let is_example = examples::all().any(|example| source.eq_ignore_ascii_case(example.name));
        let open_other = || {
            if is_example { Registered.open(source) } else { self.open_in_worker(source, false) }
        };
        self.open_model(source.as_ref()).unwrap_or_else(open_other)
    }

    fn open_draft(&self, path: &Path) -> Result<Opened<AnyWorld>, LibraryError> {
        self.open_model(path).unwrap_or_else(|| self.open_in_worker(path.as_os_str(), true))
    }

    fn progress(&self) -> (u64, u64) {
        self.living_links().last().map(|link| link.progress()).unwrap_or_default()
    }

    fn save(
        &self,
        timeline: &Timeline<AnyWorld>,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        // A sandbox is never asked for a file that the page can write itself.
        if let Some(code) = Code::of(timeline) {
            return save_model(&code, timeline, path);
        }
        let destination = Destination::File(path.display().to_string());
        save_in_worker(timeline, destination, path)
            .unwrap_or_else(|| Registered.save(timeline, path))
    }

    /// It cannot wait for the worker, since the page may be closing.
    fn save_draft(&self, timeline: &Timeline<AnyWorld>, path: &Path) -> Result<(), LibraryError> {
        let write = |out: &mut dyn std::io::Write| match Code::of(timeline) {
            Some(_) => write_document(&as_written(timeline)?, out),
            None => write_document(timeline, out),
        };
        disk::save(path, write)
            .map_err(|error| LibraryError { message: error.to_string(), reason: Reason::Io(error) })
    }

    fn layers(&self, world: &AnyWorld) -> &'static [Layer] {
        layers::of_kind(world.name())
    }

    fn draw_layer(&self, world: &AnyWorld, layer: &Layer, view: &View) -> Picture {
        match world.get::<StandIn>() {
            Some(stand_in) => stand_in.picture(Subject::Layer(layer.name.to_owned()), &[], view),
            None => Registered.draw_layer(world, layer, view),
        }
    }

    fn save_layer(
        &self,
        world: &AnyWorld,
        name: &str,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        let destination = Destination::Layer(name.to_owned(), path.display().to_string());
        save_in_worker(&world.clone().into(), destination, path)
            .unwrap_or_else(|| Registered.save_layer(world, name, path))
    }

    fn quick_save(
        &self,
        timeline: &Timeline<AnyWorld>,
        documents: &Path,
    ) -> Result<PathBuf, LibraryError> {
        if let Some(code) = Code::of(timeline) {
            let path = documents.join(code.script().file);
            return save_model(&code, timeline, &path).map(|_| path);
        }
        match save_in_worker(
            timeline,
            Destination::Folder(documents.display().to_string()),
            documents,
        ) {
            Some(chosen) => Ok(chosen?.concat().into()),
            None => Registered.quick_save(timeline, documents),
        }
    }
}

fn opened_by(
    link: Arc<Link>,
    source: &str,
    is_draft: bool,
) -> Result<Opened<AnyWorld>, LibraryError> {
    let (query, places) = (Query::Open(source.to_owned(), is_draft), &[&Place::START]);
    let opening: Option<Result<Opening, Complaint>> =
        link.ask(Question { query, places, topic: None });
    let reason = link.refusal(Place::START.root);
    let lost = || Complaint::about(source, reason.as_deref().unwrap_or(UNANSWERED));
    match opening.ok_or_else(lost)?? {
        Opening::Light(document, notices) => {
            let timeline = Source::new(source).format("ghost").read(document.as_bytes())?.timeline;
            Ok(Opened { timeline, notices })
        }
        Opening::Heavy(outline, History { first_step, inputs, step }, notices) => {
            let start = AnyWorld::new(StandIn {
                link,
                outline: outline.into(),
                start: Place::START,
                place: Place::START,
            });
            let mut timeline =
                timeline::restore((first_step, start), inputs, step, None).ok_or_else(lost)?;
            timeline.seek(step);
            timeline.present().get().into_iter().for_each(StandIn::ask_for_declarations);
            Ok(Opened { timeline, notices })
        }
    }
}

fn save_model(
    code: &Code,
    timeline: &Timeline<AnyWorld>,
    path: &Path,
) -> Result<Vec<String>, LibraryError> {
    let (name, script) = (path.to_string_lossy(), code.script());
    let (is_source, is_document) = (
        scripts::is_source(path),
        disk::without_gzip(path).extension().is_some_and(|it| it.eq_ignore_ascii_case("ghost")),
    );
    let saved = disk::save(path, |out| match (is_source, is_document) {
        (true, _) => out.write_all(script.source.as_bytes()),
        (_, true) => write_document(&as_written(timeline)?, out),
        _ => Err(std::io::Error::other("a model is saved as .ghost or .py")),
    });
    saved.map_err(|error| Complaint::about(&name, error))?;
    let is_as_written =
        timeline.step() == 0 && timeline.inputs().is_empty() && script.settings.is_empty();
    Ok(Vec::from_iter((is_source && !is_as_written).then(|| Script::LOSS.to_owned())))
}

/// `None` if the world is the page's own.
fn save_in_worker(
    timeline: &Timeline<AnyWorld>,
    destination: Destination,
    path: &Path,
) -> Option<Result<Vec<String>, LibraryError>> {
    let StandIn { link, place, .. } = timeline.present().get()?;
    let query = Query::Save(History::of(timeline), destination);
    let saved: Option<Result<_, Complaint>> =
        link.ask_once(Question { query, places: &[place], topic: None });
    Some(
        saved
            .unwrap_or_else(|| {
                Err(Complaint::about(
                    &path.to_string_lossy(),
                    link.refusal(place.root).as_deref().unwrap_or(UNANSWERED),
                ))
            })
            .map_err(Into::into),
    )
}
