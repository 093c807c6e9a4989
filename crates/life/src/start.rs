//! From a pattern and some settings to a world: decides where on the grid the pattern goes.

use std::ops::Range;

use ghostline_core::Notice;

use crate::area::{Area, Coordinate, Run};
use crate::b0::Reading;
use crate::cells::{Cells, MOST_TILES, new_tree};
use crate::format::{self, Body, Pattern, States, mcell, pairs};
use crate::grid::Grid;
use crate::plane::{Outline, tile};
use crate::rule::table::Shelf;
use crate::settings::{RULE, Settings};
use crate::{Life, LifeError, PatternFormat, Rule, Size};

/// The most runs of a pattern that is held loose.
const MOST_LOOSE_RUNS: usize = 1 << 22;

/// A pattern that has been read but has no grid yet.
#[derive(Clone, Debug)]
pub struct Start<'text>(Kind<'text>);

#[derive(Clone, Debug)]
enum Kind<'text> {
    Cells(Vec<(i64, i64)>),
    Soup(Size),
    File(Box<Pattern<'text>>),
}

/// A pattern on its grid.
#[derive(Clone, Debug)]
pub struct Opened {
    /// The world.
    pub life: Life,
    /// The generation that the pattern says it is.
    pub step: u64,
    /// What the user should know about how it was understood.
    pub notices: Vec<Notice>,
}

/// A pattern on no grid, from the top left corner of the box that it claims.
pub(crate) struct Loose {
    pub runs: Vec<Run>,
    pub bounds: Area,
    pub size: (Coordinate, Coordinate),
    pub cells: u128,
}

impl<'text> Start<'text> {
    /// (row, column) pairs, as in `1,1;1,2;2,1`.
    pub fn cells(text: &str) -> Result<Self, LifeError> {
        Ok(Self(Kind::Cells(pairs::read(text)?)))
    }

    /// A soup of a size such as `16x16`.
    pub fn soup(size: &str) -> Result<Self, LifeError> {
        Ok(Self(Kind::Soup(size.parse()?)))
    }

    /// A pattern in `format`, unless its text shows another.
    pub fn read(format: PatternFormat, text: &'text str) -> Result<Self, LifeError> {
        Ok(Self(Kind::File(format::read(format, text)?.into())))
    }

    /// A pattern that came with no name, as from the clipboard.
    pub(crate) fn guess(text: &'text str) -> Result<Self, LifeError> {
        Self::read(PatternFormat::guess(text), text)
    }

    /// Makes the world. The `typed` names and values override what the pattern says.
    pub fn open(self, typed: &[(String, String)]) -> Result<Opened, LifeError> {
        self.open_with(Settings::default(), typed, &[])
    }

    pub(crate) fn loose(self, rule: &Rule) -> Result<Loose, LifeError> {
        let Kind::File(mut pattern) = self.0 else { return Err(LifeError::TooLarge) };
        let claimed = pattern.header.size;
        // Saved logs of inputs hold such pastes, and must replay. A new one is refused before it is made.
        pattern.header.drops_boundary = true;
        (pattern.header.position, pattern.header.background) = (Some((0, 0)), Some(false));
        let cells = place(*pattern, Settings { rule: rule.clone(), ..Settings::default() }, None)?
            .life
            .cells;
        let mut runs = Vec::new();
        cells.try_runs(&Area::EVERYWHERE, &mut |run| {
            runs.push(run);
            if runs.len() > MOST_LOOSE_RUNS {
                std::ops::ControlFlow::Break(())
            } else {
                std::ops::ControlFlow::Continue(())
            }
        });
        if runs.len() > MOST_LOOSE_RUNS {
            return Err(LifeError::TooLarge);
        }
        let bounds = cells.bounds().unwrap_or_default();
        let frame = claimed.map_or(bounds.clone(), |(width, height)| {
            Area::new(0, 0, width, height).union(bounds.clone())
        });
        let (across, down) = (-frame.x.start, -frame.y.start);
        runs.iter_mut().for_each(|run| *run = run.moved(across, down));
        Ok(Loose {
            runs,
            bounds: bounds.moved(across, down),
            size: (frame.width(), frame.height()),
            cells: cells.saturating_count(),
        })
    }

    /// The `archive` has the names and texts of the rules' files that have come with the pattern.
    pub(crate) fn open_with(
        mut self,
        mut settings: Settings,
        typed: &[(String, String)],
        archive: &[(String, String)],
    ) -> Result<Opened, LifeError> {
        let mut brought = Shelf { archive, ..Shelf::default() };
        if let Kind::File(pattern) = &mut self.0 {
            let Pattern { header, whole, .. } = &mut **pattern;
            brought.text = whole;
            let found = header.find_table(settings.shelf(brought));
            // A table that another rule is to replace is not missed.
            if !typed.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case(RULE.name)) {
                found?;
            }
            settings.grid = header.grid().unwrap_or(settings.grid);
            if let Some(spelled) = &header.rule {
                settings.set_rule(spelled.rule.clone());
            }
        }
        settings.b0.0 = None;
        typed.iter().try_for_each(|(name, value)| settings.set_typed(name, value, brought))?;
        let reading = settings.b0.0.take();
        settings.check(false)?;
        let fresh = |life| Opened { life, step: 0, notices: Vec::new() };
        match self.0 {
            Kind::Cells(cells) => Life::empty(settings).with_cells(cells).map(fresh),
            Kind::Soup(size) => {
                let mut life = Life::empty(settings);
                life.check_room(&size.area())?;
                life.sow(&size.area())?;
                Ok(fresh(life))
            }
            Kind::File(pattern) => place(*pattern, settings, reading),
        }
    }
}

/// The reading that was `asked` for counts only where a file of a B0 rule leaves a choice.
fn place(
    pattern: Pattern<'_>,
    settings: Settings,
    asked: Option<Reading>,
) -> Result<Opened, LifeError> {
    let (header, mut life) = (&pattern.header, Life::empty(settings));
    let (grid, rule) = (life.settings.grid, life.rule().clone());
    let (mut is_cut_short, mut notices) = (false, Vec::new());
    let is_wrapped = match &pattern.body {
        Body::Outline(outline, highest) => {
            let states = States::new(&rule, header);
            let outline = match (0..=*highest).find(|&state| states.of(state.into()) != Ok(state)) {
                Some(_) => &restated(outline, *highest, states)?,
                None => outline,
            };
            let tree = Cells::Tree(new_tree(outline, &life.settings, false));
            let is_wrapped = life.check_room(&tree.bounds().unwrap_or_default())?;
            if grid == Grid::PLANE {
                life.cells = tree;
            } else {
                let tiles = Cells::Tiles(tree.to_tiles(MOST_TILES).ok_or(LifeError::TooLarge)?);
                life.cells.paint(&mut |paint| {
                    tiles.runs(&Area::EVERYWHERE, paint);
                    Ok(())
                })?;
            }
            is_wrapped
        }
        Body::Text(text) => {
            let mut bounds: Option<Area> = None;
            notices = text.runs(header, &rule, |run| {
                let (bounds, own) = (bounds.get_or_insert_with(|| run.area()), run.area());
                if !bounds.covers(&own) {
                    *bounds = bounds.clone().union(own);
                }
            })?;
            let bounds = bounds.unwrap_or_default();
            is_cut_short =
                !text.is_closed() && header.size.is_some_and(|(_, height)| bounds.y.end < height);
            let (x, y) = header.position.unwrap_or_else(|| match header.board {
                Some(board) => {
                    mcell::corner(&bounds, if grid.is_finite() { &grid } else { &board })
                }
                None => corner(&bounds, header.size, &grid),
            });
            let is_wrapped = life.check_room(&bounds.moved(x, y))?;
            life.cells.paint(&mut |paint| {
                text.runs(header, &rule, |run| paint(run.moved(x, y)))?;
                Ok(())
            })?;
            is_wrapped
        }
    };
    let usual = Reading::usual(header, &life.settings);
    life.settings.b0.0 = usual.map(|usual| asked.unwrap_or(usual));
    life.set_background(header.background.unwrap_or(life.settings.b0.0 == Some(Reading::Golly)))?;
    life.notes = header.notes.clone().into();
    let doubts = [
        (
            is_cut_short,
            "the file may be cut off: it has no closing `!`, and fewer rows than it states",
        ),
        (header.has_sequel, "another pattern follows the first `!`, and is left out"),
        (is_wrapped, "the pattern lies over an edge of the torus, and comes round the other side"),
        (
            States::new(&rule, header).drops_marks(),
            "this rule has no place for the pattern's marks, so its odd states are alive and the others dead",
        ),
    ];
    notices.extend(doubts.into_iter().filter_map(|(holds, notice)| holds.then_some(notice)));
    let mut notices: Vec<Notice> = notices.into_iter().map(Notice::from).collect();
    notices.extend(usual.filter(|_| asked.is_none()).map(Reading::notice));
    Ok(Opened { life, step: header.generation, notices })
}

/// `outline` with each of its states up to the `highest` as the rule has it.
fn restated(outline: &Outline, highest: u8, states: States) -> Result<Outline, LifeError> {
    let holds = |state| {
        outline
            .squares
            .chunks(outline.layers)
            .any(|it| !tile::is_empty(&[tile::cells_in(it, state)]))
    };
    let mut changes = Vec::new();
    for written in (1..=highest).rev().filter(|&state| holds(state)) {
        changes.push((
            written,
            states.of(written.into()).map_err(|_| LifeError::HigherState(written))?,
        ));
    }
    Ok(outline.mapped(tile::layers_for(states.count), &|old, new| {
        for &(written, state) in &changes {
            (0..)
                .zip(tile::cells_in(old, written))
                .for_each(|(row, cells)| tile::paint(new, row, cells, state));
        }
    }))
}

/// On a bounded grid Golly centres a pattern by the size that it claims, and starts one that claims
/// none at the origin. Where that would push it off the grid, it is centred by its cells.
fn corner(
    bounds: &Area,
    claimed: Option<(Coordinate, Coordinate)>,
    grid: &Grid,
) -> (Coordinate, Coordinate) {
    let area = grid.area();
    let (x, y) = match claimed.filter(|_| *grid != Grid::PLANE) {
        Some((width @ 1.., height @ 1..)) => {
            (-(width.min(area.width()) / 2), -(height.min(area.height()) / 2))
        }
        Some(_) => grid.corner(),
        None => (0, 0),
    };
    if area.covers(&bounds.moved(x, y)) {
        return (x, y);
    }
    let centered = |own: &Range<Coordinate>, room: Coordinate| match own.end {
        end if own.start >= 0 && end <= room => -(end / 2),
        end => -own.start - (end - own.start) / 2,
    };
    (centered(&bounds.x, area.width()), centered(&bounds.y, area.height()))
}
