//! Which puzzles have been solved, and the way from one to the next.

use std::path::{Path, PathBuf};

use egui::{Align, Align2, Area, Frame, Layout, Order, RichText, TextWrapMode};
use ghostline_core::{Input, Verdict, World};
use ghostline_files::{Shelves, disk};

use crate::canvas::Canvas;
use crate::command::Command;
use crate::files::drafts::io_reason;
use crate::{notices::Notices, panels::widgets, workbench::Workbench};

/// A file with a puzzle's name on each line.
pub struct Solved {
    path: PathBuf,
    names: String,
}

impl Solved {
    pub fn read(folder: &Path) -> Self {
        let path = folder.join("solved");
        Self { names: disk::text(&path).unwrap_or_default(), path }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.lines().any(|line| line == name)
    }

    /// Watches the world called `name`, if it is one of the puzzles, and offers what to do next.
    pub fn watch<W: World + Send + 'static>(
        &mut self,
        (name, shelves): (&str, Shelves),
        bench: &Workbench<W>,
        context: &egui::Context,
        notices: &mut Notices,
    ) -> Option<Command> {
        let puzzles = shelves.iter().flat_map(|(_, examples)| examples).filter(|it| it.is_puzzle);
        let mut from_here = puzzles.skip_while(|puzzle| !puzzle.name.eq_ignore_ascii_case(name));
        let puzzle = from_here.next()?;
        let inputs = bench.session.timeline().inputs();
        let is_fair = !inputs.iter().any(|(_, input)| matches!(input, Input::Set(..)));
        let will_win =
            bench.lookahead.fate.found.as_ref().is_some_and(|it| it.verdict == Verdict::Goal);

        let (words, button, command) = match bench.session.present().ending() {
            Some(Verdict::Goal) if !is_fair => {
                ("Won, but under other rules.", "Start over", Command::Example(puzzle.name))
            }
            Some(Verdict::Goal) => {
                self.add(puzzle.name, notices);
                match from_here.next() {
                    Some(next) => ("Solved!", "Next puzzle", Command::Example(next.name)),
                    None => ("Solved! That was the last one.", "To the gallery", Command::Gallery),
                }
            }
            _ if will_win && !bench.player.playing && !bench.canvas.is_touched() => {
                ("This future wins.", "Watch it", Command::PlayPause)
            }
            _ => return None,
        };
        offer(context, &bench.canvas, words, button).then_some(command)
    }

    /// It reads the file again first, since another window may have added to it.
    fn add(&mut self, name: &str, notices: &mut Notices) {
        if self.has(name) {
            return;
        }
        self.names = format!("{}{name}\n", disk::text(&self.path).unwrap_or_default());
        let folder = self.path.parent().map_or(Ok(()), disk::make_folder);
        if let Err(error) =
            folder.and_then(|()| disk::save(&self.path, |out| out.write_all(self.names.as_bytes())))
        {
            notices.fail(format_args!("Solved puzzles are not being kept: {}", io_reason(&error)));
        }
    }
}

/// Shows `words` and a `button` over the `canvas`, and says whether that was clicked.
fn offer(context: &egui::Context, canvas: &Canvas, words: &str, button: &str) -> bool {
    // A level fills a narrow canvas, and has its ink in the corner.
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
