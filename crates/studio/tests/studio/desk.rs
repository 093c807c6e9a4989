//! A studio with no window, and a home folder of its own.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use ghostline_catalog::library::{Library, Registered};
use ghostline_catalog::{AnyWorld, Source};
use ghostline_core::{Point, Timeline, World};
use ghostline_studio::{Folders, Studio};
use tempfile::TempDir;

pub const FRAME_SECONDS: f32 = 1.0 / 50.0;
pub const CONTROL: Modifiers = Modifiers::COMMAND;
/// Only a studio that hangs gets this far.
const MOST_FRAMES: usize = 50_000;

pub struct Desk<W: 'static = AnyWorld> {
    pub harness: Harness<'static, Studio<W>>,
    pub home: Rc<TempDir>,
    /// What was last put on the clipboard.
    pub clipboard: String,
    pub after_frame: Box<dyn Fn()>,
}

impl Desk {
    pub fn gallery() -> Self {
        Self::gallery_at(Rc::new(TempDir::new().unwrap()))
    }

    pub fn gallery_at(home: Rc<TempDir>) -> Self {
        Self::new(home, Some(Arc::new(Registered)), |studio| studio)
    }

    /// Paused at its start, with all its future worked out.
    pub fn open(source: &str) -> Self {
        Self::with(source, &[])
    }

    pub fn with(source: &str, settings: &[(&str, &str)]) -> Self {
        let set = |source: Source, &(name, value)| source.set(name, value);
        let timeline = settings.iter().fold(Source::new(source), set).open().unwrap().timeline;
        Self::paused(timeline, source, Some(Arc::new(Registered)))
    }
}

impl<W: World + Send> Desk<W> {
    pub fn paused(timeline: Timeline<W>, name: &str, library: Option<Arc<dyn Library<W>>>) -> Self {
        let home = Rc::new(TempDir::new().unwrap());
        let mut desk = Self::new(home, library, |studio| studio.playing(timeline, name.as_ref()));
        desk.press(Key::P).press(Key::Home).settle();
        desk
    }

    pub fn new(
        home: Rc<TempDir>,
        library: Option<Arc<dyn Library<W>>>,
        begin: impl FnOnce(Studio<W>) -> Studio<W>,
    ) -> Self {
        let [documents, data] = ["Documents", "data"].map(|name| home.path().join(name));
        std::fs::create_dir_all(&documents).unwrap();
        let folders = Folders { home: home.path().to_owned(), documents, data };
        let studio = Studio::new(library, folders).with_grace(Duration::from_secs(600));
        let harness = Harness::builder()
            .with_size([1000.0, 700.0])
            .with_step_dt(FRAME_SECONDS)
            .build_ui_state(|ui, studio| studio.show(ui), begin(studio));
        Self { harness, home, clipboard: String::new(), after_frame: Box::new(|| {}) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn timeline(&self) -> &Timeline<W> {
        self.harness.state().timeline().unwrap()
    }

    pub fn world(&self) -> W {
        self.timeline().present().clone()
    }

    pub fn step(&self) -> u64 {
        self.timeline().step()
    }

    pub fn ghosts(&self) -> Vec<(u64, W)> {
        self.harness.state().ghosts().map(|(step, state)| (step, state.clone())).collect()
    }

    pub fn on_screen(&self, at: (f64, f64)) -> Pos2 {
        self.harness.state().on_screen(Point::from(at)).unwrap()
    }

    pub fn parameter(&self, name: &str) -> String {
        let all = self.world().parameters();
        all.iter().find(|(parameter, _)| parameter.name == name).unwrap().1.to_string()
    }

    /// The control of this name, and not a label beside it.
    pub fn control<'desk>(&'desk self, name: &'desk str) -> Node<'desk> {
        let is_control = |node: &Node<'_>| node.accesskit_node().role() != Role::Label;
        self.harness.get_all_by_label(name).rfind(is_control).unwrap()
    }

    pub fn says(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    /// Everything that the last frame painted.
    pub fn painting(&self) -> Vec<egui::Shape> {
        self.harness.output().shapes.iter().map(|clipped| clipped.shape.clone()).collect()
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.harness.step();
            self.read_clipboard();
            (self.after_frame)();
        }
        self
    }

    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let done = (0..MOST_FRAMES).any(|_| {
            std::thread::sleep(Duration::from_micros(300));
            is_done(self.frames(1))
        });
        assert!(done, "the studio never got there");
        self
    }

    pub fn settle(&mut self) -> &mut Self {
        self.frames(2).until(|desk| !desk.harness.state().is_busy()).frames(2)
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.frames(2)
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(2)
    }

    pub fn click(&mut self, name: &str) -> &mut Self {
        self.frames(2).control(name).click();
        self.frames(3)
    }

    pub fn slide(&mut self, name: &str, value: f64) -> &mut Self {
        self.control(name).set_value_accesskit(value);
        self.frames(2)
    }

    /// Replaces the text of a field, and presses Enter.
    pub fn enter(&mut self, name: &str, text: &str) -> &mut Self {
        self.fill(name, text).press(Key::Enter)
    }

    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.frames(2).control(name).focus();
        self.frames(2).chord(CONTROL, Key::A).send(Event::Text(text.to_owned()))
    }

    pub fn hover(&mut self, at: (f64, f64)) -> &mut Self {
        self.send(Event::PointerMoved(self.on_screen(at)))
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        let modifiers = Modifiers::NONE;
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed, modifiers })
    }

    /// A drag that has not ended.
    pub fn hold(&mut self, from: (f64, f64), to: (f64, f64)) -> &mut Self {
        self.button(self.on_screen(from), PointerButton::Primary, true).hover(to)
    }

    pub fn release(&mut self, at: (f64, f64)) -> &mut Self {
        self.button(self.on_screen(at), PointerButton::Primary, false)
    }

    pub fn drag(&mut self, from: (f64, f64), to: (f64, f64)) -> &mut Self {
        self.hold(from, to).release(to)
    }

    pub fn tap(&mut self, at: (f64, f64)) -> &mut Self {
        self.drag(at, at)
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle()
    }

    fn read_clipboard(&mut self) {
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }
}

/// `world`, that many steps later.
pub fn after<W: World>(steps: u64, mut world: W) -> W {
    world.advance(steps);
    world
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
