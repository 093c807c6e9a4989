//! Noticing that a puzzle has been solved, and the way from one to the next.

use egui::{Align, Align2, Area, Frame, Layout, Order, RichText, TextWrapMode};
use ghostline_core::{Verdict, World, kind::Example};
use ghostline_files::Library;

use crate::canvas::Canvas;
use crate::command::Command;
use crate::controls::widgets;
use crate::files::Solved;
use crate::notices::Notices;
use crate::workbench::Workbench;

/// Watches the open world for a win.
pub struct Puzzles {
    pub solved: Solved,
    /// The revision of the open world that was last looked at, and the puzzle whose level it has.
    known: Option<(u64, Option<&'static str>)>,
}

impl Puzzles {
    pub fn new(solved: Solved) -> Self {
        Self { solved, known: None }
    }

    /// Must be called when another world is opened.
    pub fn begin(&mut self) {
        self.known = None;
    }

    /// Watches the world called `name` for a win, and offers what to do next. Also says whether it is a puzzle that
    /// stands solved.
    pub fn watch<W: World + Send + 'static>(
        &mut self,
        (name, library): (&str, &dyn Library<W>),
        bench: &Workbench<W>,
        context: &egui::Context,
        notices: &mut Notices,
    ) -> (bool, Option<Command>) {
        let world = bench.session.present();
        let named = puzzles(library).find(|puzzle| puzzle.name.eq_ignore_ascii_case(name));
        if named.is_none() && world.abilities().game().is_none_or(|game| !game.is_puzzle) {
            return (false, None);
        }
        let is_won = world.ending() == Some(Verdict::Goal);
        let solved = is_won.then(|| self.puzzle_of(bench, library)).flatten();
        let will_win =
            bench.lookahead.fate.found.as_ref().is_some_and(|it| it.verdict == Verdict::Goal);
        let (words, button, command) = match (solved, named) {
            (Some(name), _) => {
                self.solved.add(name, notices);
                match puzzles(library).skip_while(|puzzle| puzzle.name != name).nth(1) {
                    Some(next) => ("Solved!", "Next puzzle", Command::Example(next.name)),
                    None => ("Solved! That was the last one.", "To the gallery", Command::Gallery),
                }
            }
            (None, Some(puzzle)) if is_won => {
                ("Won, but under other rules.", "Start over", Command::Example(puzzle.name))
            }
            _ if will_win && !is_won && !bench.player.playing && !bench.canvas.is_touched() => {
                ("This future wins.", "Watch it", Command::PlayPause)
            }
            _ => return (false, None),
        };
        (solved.is_some(), offer(context, &bench.canvas, words, button).then_some(command))
    }

    /// The puzzle whose level the present has, whatever its file is called and whatever has been undone on the way.
    fn puzzle_of<W: World>(
        &mut self,
        bench: &Workbench<W>,
        library: &dyn Library<W>,
    ) -> Option<&'static str> {
        let revision = bench.session.revision();
        self.known.take_if(|(known, _)| *known != revision);
        let find = || {
            let level = bench.session.present().abilities().level()?;
            let has_it = |puzzle: &&Example| {
                let ours = library.open(puzzle.name.as_ref()).ok();
                ours.and_then(|it| it.timeline.present().abilities().level()).as_ref()
                    == Some(&level)
            };
            Some(puzzles(library).find(has_it)?.name)
        };
        self.known.get_or_insert_with(|| (revision, find())).1
    }
}

fn puzzles<W>(library: &dyn Library<W>) -> impl Iterator<Item = &'static Example> + use<W> {
    library.examples().iter().flat_map(|(_, examples)| examples).filter(|it| it.is_puzzle)
}

/// Shows `words` and a `button` over the `canvas`, and says whether that was clicked.
fn offer(context: &egui::Context, canvas: &Canvas, words: &str, button: &str) -> bool {
    // A level fills a narrow canvas.
    let (pivot, inset, layout) = if canvas.is_narrow() {
        (Align2::CENTER_BOTTOM, 2.0, Layout::left_to_right(Align::Center))
    } else {
        (Align2::RIGHT_TOP, 10.0, Layout::top_down(Align::Min))
    };
    let area = Area::new(egui::Id::unique("puzzle")).order(Order::Foreground).fade_in(false);
    let area = area.pivot(pivot).fixed_pos(pivot.pos_in_rect(&canvas.camera.screen.shrink(inset)));
    let shown = area.show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
            ui.allocate_ui_with_layout(ui.spacing().interact_size, layout, |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
                ui.label(RichText::new(words).size(15.5).strong());
                widgets::primary(ui, button).clicked()
            })
        })
    });
    shown.inner.inner.inner
}
