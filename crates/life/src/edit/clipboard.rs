//! Copying and pasting.

use std::ops::ControlFlow;

use ghostline_core::{Input, Placement, Rect};

use super::pieces::{self, Piece};
use crate::area::{Area, Coordinate, Run, cell_at};
use crate::format::{self, Body, Pattern, rle};
use crate::rule::table::Shelf;
use crate::settings::{RULE, Settings};
use crate::{Life, LifeError, PatternFormat, Start, cells::Cells, grid::Grid};

/// The most cells that go through the clipboard.
const LARGEST_CLIP: u128 = 1 << 24;
/// The most runs of cells side by side that do. It is as many as [`Start::loose`] takes, so that
/// whatever has been cut can be pasted.
const MOST_CLIP_RUNS: usize = 1 << 22;

/// Why cells could not be copied or pasted.
#[derive(Debug, thiserror::Error)]
pub enum ClipError {
    #[error(
        "it is past the clipboard's limit of {LARGEST_CLIP} cells, in at most {MOST_CLIP_RUNS} runs along the rows"
    )]
    TooLarge,
    #[error(transparent)]
    Life(LifeError),
}

impl From<LifeError> for ClipError {
    fn from(error: LifeError) -> Self {
        if error == LifeError::TooLarge { Self::TooLarge } else { Self::Life(error) }
    }
}

impl Life {
    /// The rectangles of the grid that are seen in `area`, which may reach over joined edges.
    pub(crate) fn parts_seen_in(&self, area: Rect) -> Vec<Rect> {
        let pieces = pieces::of(&Area::of(area), &self.settings.grid);
        pieces.iter().map(|piece| piece.on_grid.rect()).collect()
    }

    /// Like [`clip`](Self::clip), but it follows joined edges as a paste does, and refuses what a
    /// paste would refuse as too large.
    pub(crate) fn clip_across_edges(&self, area: Rect) -> Result<String, ClipError> {
        let cells = Area::of(area);
        if !self.settings.grid.area().covers(&cells) {
            return self.excerpt(&cells)?.clip(area).ok_or(ClipError::TooLarge);
        }
        self.pieces_to_clip(&cells)?;
        self.clip(area).ok_or(ClipError::TooLarge)
    }

    /// What is seen in `area`, which may reach over joined edges, alone on the unbounded plane.
    pub(crate) fn excerpt(&self, area: &Area) -> Result<Self, ClipError> {
        let pieces = self.pieces_to_clip(area)?;
        let mut excerpt = Self::empty(Settings { grid: Grid::PLANE, ..self.settings.clone() });
        excerpt.background = self.background;
        excerpt.cells.paint(&mut |paint| {
            for piece in &pieces {
                self.cells.runs(&piece.on_grid, |run| {
                    let seen = piece.seen(run);
                    let (x, length) = (seen.x.start, seen.width());
                    seen.y.for_each(|y| paint(Run { x, y, length, state: run.state }));
                });
            }
            Ok(())
        })?;
        Ok(excerpt)
    }

    fn pieces_to_clip(&self, area: &Area) -> Result<Vec<Piece>, ClipError> {
        let pieces = pieces::of(area, &self.settings.grid);
        let fit = !self.is_plainly_too_large(area) && self.fit_the_clipboard(&pieces);
        if fit { Ok(pieces) } else { Err(ClipError::TooLarge) }
    }

    /// `area` as RLE whose header has the size of the whole area, so that a paste keeps its margins.
    pub(crate) fn clip(&self, area: Rect) -> Option<String> {
        let area = Area::of(area);
        if self.is_plainly_too_large(&area) {
            return None;
        }
        let header =
            format!("x = {}, y = {}, rule = {}\n", area.width(), area.height(), self.rule());
        let mut text = header.into_bytes();
        rle::write_cells(self, &area, &mut text).ok()?;
        String::from_utf8(text).ok()
    }

    /// A tree may hold more cells than could ever be listed, so its nodes are counted first.
    fn is_plainly_too_large(&self, area: &Area) -> bool {
        let Cells::Tree(tree) = &self.cells else { return false };
        let mut count = 0_u128;
        let level = area.width().max(area.height()).max(1 << 13).ilog2() as u8 - 8;
        tree.for_each_count(level, area, &mut |_, cells| count = count.saturating_add(cells));
        count > LARGEST_CLIP
    }

    /// It counts no further than the limits.
    fn fit_the_clipboard(&self, pieces: &[Piece]) -> bool {
        let (mut cells, mut runs, mut fit) = (0, 0, true);
        for piece in pieces {
            self.cells.try_runs(&piece.on_grid, &mut |run| {
                (cells, runs) = (cells + run.length as u128, runs + 1);
                fit = cells <= LARGEST_CLIP && runs <= MOST_CLIP_RUNS;
                if fit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        fit
    }

    /// If the pattern in `text` names another rule or grid: the input that gives it to this world, where that
    /// does no harm, and in any case what the user should know.
    ///
    /// It refuses a boundary that the world would have no state for. [`paste`](Self::paste) takes that for dead cells.
    pub(crate) fn rule_for_paste(
        &self,
        text: &str,
    ) -> Result<Option<(Option<Input>, String)>, LifeError> {
        let Pattern { mut header, body, whole } = format::read(PatternFormat::guess(text), text)?;
        let is_empty = !self.background && self.cells.is_empty();
        let found =
            header.find_table(self.settings.shelf(Shelf { text: whole, ..Shelf::default() }));
        let (Some(named), own) = (header.rule.as_ref().filter(|_| found.is_ok()), self.rule())
        else {
            return Ok(found.map(|()| None)?);
        };
        let (grid, is_alike) = (header.grid(), named.rule.unmarked() == own.unmarked());
        let rule = if is_alike && named.rule.states < own.states { own } else { &named.rule };
        let wanted = Settings {
            rule: rule.clone(),
            grid: grid.unwrap_or(self.settings.grid),
            ..self.settings.clone()
        };
        if wanted == self.settings {
            return Ok(None);
        }
        let [theirs, ours] = [&wanted, &self.settings].map(|settings| match grid {
            Some(_) => settings.full_rule(),
            None => settings.rule.to_string(),
        });
        if is_empty && wanted.check(false).is_ok() {
            // With no suffix the rule would leave the grid as it is, so even the plane is spelled out.
            let spelled = grid.map_or(theirs.clone(), |grid| format!("{rule}:{grid}"));
            let remark = format!("The pattern brings its rule, {theirs}, to this empty world.");
            return Ok(Some((Some(Input::set(RULE.name, wanted.with_table(&spelled))), remark)));
        } else if is_alike && rule != own && !self.background {
            let remark = format!("The rule becomes {rule}, so that the pattern keeps its marks.");
            return Ok(Some((Some(Input::set(RULE.name, rule)), remark)));
        } else if let (Body::Text(cells), Some(_)) = (body, named.marks) {
            cells.runs(&header, own, &mut |_| ())?;
        }
        Ok(Some((
            None,
            format!("The pattern was made for the rule {theirs}, but this world keeps {ours}."),
        )))
    }

    /// Adds the cells of a pattern in any format. Its rule does not come with it: saved logs of
    /// inputs rely on that, so [`rule_for_paste`](Self::rule_for_paste) gives an input of its own.
    pub(crate) fn paste(&mut self, text: &str, placement: Placement) -> Result<(), ClipError> {
        let pattern = Start::guess(text)?.loose(self.rule())?;
        if pattern.cells > LARGEST_CLIP {
            return Err(ClipError::TooLarge);
        }
        let turned = |Area { x, y }: Area| {
            let corners = [x.start, x.end - 1]
                .map(|x| [y.start, y.end - 1].map(|y| placement.image_of((x, y))));
            let cells = corners.as_flattened().iter().map(|&(x, y)| Area::new(x, y, 1, 1));
            cells.reduce(Area::union).filter(|_| !x.is_empty() && !y.is_empty()).unwrap_or_default()
        };
        let frame = turned(Area::new(0, 0, pattern.size.0, pattern.size.1));
        let first = |center: f64, side: Coordinate| cell_at(center - side as f64 / 2.0 + 0.5);
        let across = first(placement.center.x, frame.width()) - frame.x.start;
        let down = first(placement.center.y, frame.height()) - frame.y.start;

        let (grid, bounds) = (self.settings.grid, turned(pattern.bounds));
        if let Err(error @ LifeError::DoesNotFit { .. }) = self.check_room(&bounds) {
            return Err(error.into());
        }
        let mut pasted = self.cells.clone();
        pasted.paint(&mut |paint| {
            for run in &pattern.runs {
                let places = run.columns().map(|x| placement.image_of((x, run.y)));
                let on_grid = places.filter_map(|(x, y)| grid.source((x + across, y + down)));
                on_grid.for_each(|(x, y)| paint(Run::cell(x, y, run.state)));
            }
            Ok(())
        })?;
        self.cells = pasted;
        Ok(())
    }
}
