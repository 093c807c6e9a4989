//! Which puzzles have been solved, and the way from one to the next.

use std::path::{Path, PathBuf};

use egui::{Align2, Area, Frame, Label, RichText, vec2};
use ghostline_catalog::{disk, library::Shelves};
use ghostline_core::{Input, Verdict, World};

use crate::command::Command;
use crate::files::FileError;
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
        let puzzles = shelves.iter().flat_map(|&(_, examples)| examples).filter(|it| it.is_puzzle);
        let mut from_here = puzzles.skip_while(|puzzle| !puzzle.name.eq_ignore_ascii_case(name));
        let puzzle = from_here.next()?;
        let inputs = bench.session.timeline().inputs();
        let is_fair = !inputs.iter().any(|(_, input)| matches!(input, Input::Set(..)));
        let will_win =
            bench.prospect.fate.found.as_ref().is_some_and(|it| it.verdict == Verdict::Goal);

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
                ("This future wins.", "Let it roll", Command::PlayPause)
            }
            _ => return None,
        };
        let area = Area::new(egui::Id::unique("puzzle")).pivot(Align2::RIGHT_TOP).fade_in(false);
        let shown = area
            .fixed_pos(bench.canvas.camera.screen.right_top() + vec2(-10.0, 10.0))
            .show(context, |ui| {
                Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                    ui.add(Label::new(RichText::new(words).size(15.5).strong()).extend());
                    widgets::primary(ui, button).clicked()
                })
            });
        shown.inner.inner.then_some(command)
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
            notices.fail(FileError::Io(self.path.clone(), error));
        }
    }
}
