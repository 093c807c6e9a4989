//! The studio's own work for a frame, with no window: everything up to the triangles.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput};
use ghostline::{AnyWorld, Point, Source, Timeline, Transform, pinhole::Pinhole};
use ghostline_studio::{Folders, Studio};

use super::heading;

const FRAMES: usize = 600;

pub fn run(scratch: &Path) -> Result<()> {
    heading(
        "The studio at 1920 x 1080, milliseconds",
        &["Work", "Median", "99th percentile", "Slowest"],
    );
    report("A frame of dragging a wall among 1,000, with 100 ghosts", dragging(scratch)?);
    report("A frame of a 2048 x 2048 soup, a step each frame, with 16 ghosts", running(scratch)?);
    report("A seek in 100,000 steps of a 256 x 256 soup", seeking()?);
    Ok(())
}

fn report(work: &str, mut seconds: Vec<f64>) {
    seconds.sort_by(f64::total_cmp);
    let at = |percent: usize| seconds[(seconds.len() - 1) * percent / 100] * 1e3;
    println!("| {work} | {:.2} | {:.2} | {:.2} |", at(50), at(99), at(100));
}

struct Screen {
    context: egui::Context,
    studio: Studio<AnyWorld>,
    /// The studio's clock, which goes on by `frame_seconds` whatever a frame takes.
    time: f64,
    frame_seconds: f64,
}

impl Screen {
    fn playing(timeline: Timeline<AnyWorld>, frame_seconds: f64, scratch: &Path) -> Self {
        let [home, documents, data] = [(); 3].map(|()| scratch.to_owned());
        let studio = Studio::new(None, Folders { home, documents, data });
        let studio = studio.playing(timeline, "benchmark".as_ref());
        let mut screen = Self { context: Default::default(), studio, time: 0.0, frame_seconds };
        for _ in 0..20 {
            screen.frame(Vec::new());
        }
        screen
    }

    /// Gives the seconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.time += self.frame_seconds;
        let screen_rect = Some(egui::Rect::from_min_max(Pos2::ZERO, Pos2::new(1920.0, 1080.0)));
        let input = RawInput { screen_rect, time: Some(self.time), events, ..Default::default() };
        let start = Instant::now();
        let mut output = self.context.run_ui(input, |ui| self.studio.show(ui));
        std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
        output.textures_delta.clear();
        start.elapsed().as_secs_f64()
    }
}

fn dragging(scratch: &Path) -> Result<Vec<f64>> {
    let mut game = Pinhole::try_from(Source::new("pinhole").open()?.timeline.present().clone())
        .ok()
        .context("the example is no level")?;
    // A sunflower of short walls, all on the screen.
    for index in (0..1000).map(f64::from) {
        let at = Transform::rotate(2.4 * index).apply(Point::new(7.0 * index.sqrt(), 0.0));
        game.add_wall((1.4 * at.x, 0.8 * at.y - 50.0), (1.4 * at.x + 9.0, 0.8 * at.y - 47.0))?;
    }
    let mut screen = Screen::playing(Timeline::new(game.into()), 1.0 / 60.0, scratch);
    let pos = screen.studio.on_screen(Point::new(-80.0, 190.0)).context("no canvas")?;
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let pause =
        Event::Key { key: Key::P, physical_key: None, pressed: true, repeat: false, modifiers };
    screen.frame(vec![pause, Event::PointerMoved(pos)]);
    screen.frame(vec![Event::PointerButton { pos, button, pressed: true, modifiers }]);
    let (mut seconds, mut complete) = (Vec::new(), 0);
    for frame in 0..FRAMES {
        let to = pos + egui::vec2(400.0, 20.0 + frame as f32 / 4.0);
        seconds.push(screen.frame(vec![Event::PointerMoved(to)]));
        complete += usize::from(screen.studio.ghosts().count() == 100);
    }
    let inputs = screen.studio.timeline().map_or(0, |timeline| timeline.inputs().len());
    ensure!(inputs >= FRAMES, "the drag did not reach the world");
    ensure!(complete >= FRAMES * 95 / 100, "only {complete} frames had all their ghosts");
    Ok(seconds)
}

fn running(scratch: &Path) -> Result<Vec<f64>> {
    let soup = Source::new("soup:2048x2048").set("torus", 2048).open()?.timeline;
    let frame_seconds = 1.0 / ghostline::World::stage(soup.present()).speed;
    let mut screen = Screen::playing(soup, frame_seconds, scratch);
    let seconds = (0..FRAMES).map(|_| screen.frame(Vec::new())).collect();
    let step = screen.studio.timeline().map_or(0, Timeline::step);
    ensure!(step >= FRAMES as u64, "the soup reached only step {step}");
    ensure!(screen.studio.ghosts().count() == 16, "the ghosts fell behind");
    Ok(seconds)
}

/// A new soup is sown now and then, so that the session never settles.
fn seeking() -> Result<Vec<f64>> {
    const STEPS: u64 = 100_000;
    let mut session = Source::new("soup:256x256").set("torus", 256).open()?.timeline;
    for _ in 0..100 {
        session.apply(ghostline::Input::action("soup"))?;
        session.advance(STEPS / 100);
    }
    let seek = |turn: u64| {
        let start = Instant::now();
        session.seek(turn * 61_813 % STEPS);
        start.elapsed().as_secs_f64()
    };
    Ok((0..FRAMES as u64).map(seek).collect())
}
