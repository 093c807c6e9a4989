//! The library that a page gives its studio.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use ghostline_catalog::library::{Library, Registered};
use ghostline_catalog::link::{self, LinkError};
use ghostline_catalog::{AnyWorld, disk, examples, layers};
use ghostline_core::kind::{Example, Layer};
use ghostline_core::{Picture, Timeline, View, World, waiting};
use ghostline_files::{LibraryError, Opened, Reason, Shelves};
use ghostline_model::{Script, example_script};

use crate::documents::write_as_written;
use crate::link::{Link, News, Workers};
use crate::protocol::{Destination, Subject};
use crate::scripts::Code;
use crate::stand_in::StandIn;
use crate::{model_files, worker_files};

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
        if let Some(link) = self.link(number) {
            link.set_progress(done, total);
        }
    }

    /// Like `link::decode`, and it takes a model too.
    pub fn decode_link(&self, encoded: &str) -> Result<(Timeline<AnyWorld>, u64), LinkError> {
        let text = link::unpack(encoded)?;
        match model_files::read_document(&text, |script| self.sandbox_for(script)) {
            Some(timeline) => Ok(timeline.map(|it| (it.clone(), it.step()))?),
            None => Ok(ghostline_catalog::restore(&text)?),
        }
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
        let (opened, is_final) = waiting::attempt(|| worker_files::open(link, &source, is_draft));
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
        let source = example_script(example.name)?.source;
        // A card has room for a few lines, and those of the step say most about a model.
        Some(source[source.find("def step").unwrap_or(0)..].to_owned())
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
        model_files::open(source.as_ref(), |script| self.sandbox_for(script))
            .unwrap_or_else(open_other)
    }

    fn open_draft(&self, path: &Path) -> Result<Opened<AnyWorld>, LibraryError> {
        model_files::open(path, |script| self.sandbox_for(script))
            .unwrap_or_else(|| self.open_in_worker(path.as_os_str(), true))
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
            return model_files::save(&code, timeline, path);
        }
        let destination = Destination::File(path.display().to_string());
        worker_files::save(timeline, destination, path)
            .unwrap_or_else(|| Registered.save(timeline, path))
    }

    /// It cannot wait for the worker, since the page may be closing.
    fn save_draft(&self, timeline: &Timeline<AnyWorld>, path: &Path) -> Result<(), LibraryError> {
        disk::save(path, |out| write_as_written(timeline, out))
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
        worker_files::save(&world.clone().into(), destination, path)
            .unwrap_or_else(|| Registered.save_layer(world, name, path))
    }

    fn quick_save(
        &self,
        timeline: &Timeline<AnyWorld>,
        documents: &Path,
    ) -> Result<PathBuf, LibraryError> {
        if let Some(code) = Code::of(timeline) {
            let path = documents.join("model.ghost");
            return model_files::save(&code, timeline, &path).map(|_| path);
        }
        match worker_files::save(
            timeline,
            Destination::Folder(documents.display().to_string()),
            documents,
        ) {
            Some(chosen) => Ok(chosen?.concat().into()),
            None => Registered.quick_save(timeline, documents),
        }
    }
}
