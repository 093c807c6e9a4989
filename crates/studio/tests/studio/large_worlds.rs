//! Worlds that a worker holds, as large ones in a browser are. They must behave as the real ones do.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use egui::{Event, Key};
use ghostline_catalog::library::Library;
use ghostline_catalog::{AnyWorld, Source};
use ghostline_core::{Input, Progress, Rect, Theme, Timeline, World, waiting};
use ghostline_remote::{Remotely, Server, Workers, write_document};
use tempfile::TempDir;

use crate::desk::{CONTROL, Desk, after};

/// Workers that serve one request each whenever they are told to.
#[derive(Default)]
struct Crew {
    servers: Mutex<BTreeMap<u32, Server>>,
    requests: Mutex<VecDeque<(u32, Vec<u8>)>>,
    is_stalled: AtomicBool,
}

impl Workers for Crew {
    fn start(&self, number: u32, _: &str) {
        self.servers.lock().unwrap().insert(number, Server::new(Progress::new(), |json| json));
    }

    fn start_sandbox(&self, _: u32) {
        panic!("these tests have no Python");
    }

    fn send(&self, number: u32, request: Vec<u8>) {
        self.requests.lock().unwrap().push_back((number, request));
    }

    fn stop(&self, number: u32) {
        self.servers.lock().unwrap().remove(&number);
    }
}

#[derive(Clone)]
struct Page {
    crew: Arc<Crew>,
    library: Arc<Remotely>,
}

impl Page {
    fn new() -> Self {
        let crew = Arc::new(Crew::default());
        Self { library: Remotely::new(crew.clone()).into(), crew }
    }

    fn end_frame(&self) {
        self.library.end_frame();
        let next = self
            .crew
            .requests
            .lock()
            .unwrap()
            .pop_front_if(|_| !self.crew.is_stalled.load(Relaxed));
        let Some((number, request)) = next else { return };
        let reply = self
            .crew
            .servers
            .lock()
            .unwrap()
            .get_mut(&number)
            .map(|it| it.serve(&request).unwrap());
        self.library.hear(number, reply.as_deref().ok_or("the worker has stopped"));
    }

    fn eventually<Done>(&self, work: impl Fn() -> Done) -> Done {
        let mut tries = (0..100_000).map(|_| (waiting::if_final(&work), self.end_frame()).0);
        tries.find_map(|done| done).expect("the worker never answered")
    }

    fn open(&self, source: &str) -> Timeline<AnyWorld> {
        self.eventually(|| self.library.open(source.as_ref())).unwrap().timeline
    }

    fn desk(&self, source: &str) -> Desk {
        let (timeline, page) = (self.open(source), self.clone());
        assert!(matches!(timeline.present(), AnyWorld::Other(_)), "{source} is not large enough");
        let home = Rc::new(TempDir::new().unwrap());
        let mut desk =
            Desk::new(home, Some(self.library.clone()), |it| it.playing(timeline, source.as_ref()));
        desk.after_frame = Box::new(move || page.end_frame());
        desk.press(Key::P).press(Key::Home).settle();
        desk
    }
}

/// The real timeline, as a fate's worker gets it.
fn real(timeline: &Timeline<AnyWorld>) -> Timeline<AnyWorld> {
    let mut text = Vec::new();
    write_document(timeline, &mut text).unwrap();
    Source::new("real.ghost").read(&text[..]).unwrap().timeline
}

fn cells(desk: &mut Desk) -> Vec<(i64, i64)> {
    let AnyWorld::Life(life) = real(desk.settle().timeline()).present().clone() else {
        panic!("this is not Life")
    };
    life.live_cells().map(|(row, column)| (column - 1024, row - 1024)).collect()
}

/// An empty torus that is large enough to stay in the worker, seen from near its middle.
fn empty_torus(page: &Page) -> Desk {
    let mut desk = page.desk("rle:x = 0, y = 0, rule = B3/S23:T2048,2048\n!");
    desk.hover((0.0, 0.0)).send(Event::Zoom(60.0)).settle();
    desk
}

#[test]
fn a_stand_in_gives_the_answers_of_the_real_world() {
    for (source, tool) in [("soup:2048x2048", "pencil"), ("landscape:300x300", "dam")] {
        let page = Page::new();
        let mut both = [page.open(source), Source::new(source).open().unwrap().timeline];
        for timeline in &mut both {
            timeline.advance(40);
            timeline
                .apply(Input::Brush(tool.to_owned(), (3.0, 9.0).into(), (200.0, 150.0).into()))
                .unwrap();
            timeline.advance(9);
        }
        for step in [49, 3, 40, 60] {
            let [stand_in, world] =
                both.each_mut().map(|it| (it.seek(step), it.present().clone()).1);
            let view = world.stage().view(Rect::new(0.0, 0.0, 300.0, 200.0), 2.0, Theme::Light);
            let seen = |it: &AnyWorld| {
                let pictures = [
                    it.draw(&view),
                    it.ghosts().draw(it, &view),
                    it.abilities().pointed_at((9.0, 9.0).into(), &view),
                ];
                (
                    pictures,
                    it.summary(),
                    it.parameters(),
                    it.tools(),
                    it.stage(),
                    it.describe((50.0, 50.0).into()),
                )
            };
            assert!(page.eventually(|| seen(&stand_in)) == seen(&world), "{source} at {step}");
            assert_eq!(real(&both[0].fork(step)).present(), both[1].fork(step).present());
        }
    }
}

#[test]
fn a_small_world_comes_to_the_page_and_its_worker_ends() {
    let page = Page::new();
    assert_eq!(
        page.open("soup:40x30").present(),
        Source::new("soup:40x30").open().unwrap().timeline.present()
    );
    let missing = page.eventually(|| page.library.open("nowhere.rle".as_ref())).unwrap_err();
    assert!(missing.message.starts_with("nowhere.rle: "), "{missing}");
    // An opening that is no longer asked about is given up too.
    assert!(waiting::if_final(|| page.library.open("soup:50x50".as_ref())).is_none());
    (0..2).for_each(|_| page.library.end_frame());
    assert!(page.crew.servers.lock().unwrap().is_empty());
}

#[test]
fn a_save_has_the_present_and_a_draft_is_replayed() {
    let (page, folder) = (Page::new(), TempDir::new().unwrap());
    let [saved, draft] = ["saved.ghost", "draft.ghost"].map(|name| folder.path().join(name));
    let mut timeline = page.open("rle:x = 3, y = 3, rule = B3/S23:T2048,2048\nbo$2bo$3o!");
    let start = real(&timeline).present().clone();
    timeline.seek(1200);
    page.eventually(|| page.library.save(&timeline, &saved)).unwrap();
    assert_eq!(Source::new(&saved).open().unwrap().timeline.present(), &after(1200, start));

    page.library.save_draft(&timeline, &draft).unwrap();
    let resumed = page.eventually(|| page.library.open_draft(&draft)).unwrap().timeline;
    assert_eq!(page.eventually(|| resumed.report()), page.eventually(|| timeline.report()));
}

#[test]
fn it_is_drawn_on_played_and_looked_ahead_in() {
    let page = Page::new();
    let mut desk = empty_torus(&page);
    assert_eq!(cells(desk.drag((0.5, 0.5), (2.5, 0.5))), [(0, 0), (1, 0), (2, 0)]);
    assert_eq!(desk.ghosts().len() as u32, desk.world().ghosts().count);
    assert_eq!(cells(desk.press(Key::ArrowRight)), [(1, -1), (1, 0), (1, 1)]);
    desk.press(Key::P).until(|desk| desk.step() > 20).press(Key::P);
    assert_eq!(cells(desk.chord(CONTROL, Key::Z)), []);
}

#[test]
fn a_selection_waits_for_the_worker_and_loses_nothing() {
    let page = Page::new();
    let mut desk = empty_torus(&page);
    desk.drag((0.5, 0.5), (0.5, 2.5)).tap((1.5, 2.5)).click("Select").drag((2.5, 2.5), (0.5, 0.5));
    page.crew.is_stalled.store(true, Relaxed);
    desk.drag((1.5, 1.5), (4.5, 2.5)).frames(5);
    page.crew.is_stalled.store(false, Relaxed);
    assert_eq!(cells(&mut desk), [(3, 1), (3, 2), (3, 3), (4, 3)]);
    assert_eq!(cells(desk.click("Turn")), [(3, 1), (4, 1), (5, 1), (3, 2)]);
    assert_eq!(cells(desk.send(Event::Cut)), []);
    assert!(desk.clipboard.contains("3o$o!"), "{}", desk.clipboard);
}

#[test]
fn a_long_wait_can_be_cancelled_and_a_refusal_is_taken_back() {
    let page = Page::new();
    let mut desk = empty_torus(&page);
    page.crew.is_stalled.store(true, Relaxed);
    desk.drag((0.5, 0.5), (2.5, 0.5)).until(|desk| desk.says("Working")).click("Cancel");
    assert!(desk.timeline().inputs().is_empty() && desk.says("The edit was taken back"));
    desk.press(Key::ArrowRight).until(|desk| desk.says("Working")).click("Cancel");
    page.crew.is_stalled.store(false, Relaxed);
    assert_eq!(desk.settle().step(), 0);

    desk.enter("Rule", "B3/S239").settle();
    assert!(desk.says("9 is not a count") && desk.timeline().inputs().is_empty());
}

#[test]
fn a_worker_that_stops_leaves_a_message_and_the_draft() {
    let page = Page::new();
    let mut desk = empty_torus(&page);
    desk.drag((0.5, 0.5), (2.5, 0.5)).settle();
    page.crew.servers.lock().unwrap().clear();
    desk.press(Key::P).until(|desk| desk.says("the worker has stopped"));
    let draft = Source::new(desk.harness.state().draft().unwrap()).open().unwrap().timeline;
    assert_eq!(draft.inputs(), desk.timeline().inputs());
}
