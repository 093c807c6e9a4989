use std::io::{self, Write};

use ghostline_core::{InputError, text::Located};

use crate::format::{self, FormatError};
use crate::settings::{DENSITY, Settings};
use crate::{Rule, Size, SizeError, Start, bit_row, soup::Soup, torus::Torus};

/// A life-like automaton on a torus. Rows and columns count from the top left, and wrap around.
///
/// ```
/// # use ghostline_core::{Budget, World};
/// # use ghostline_life::Life;
/// let glider = Life::torus(8, 8)?.with_cells([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)])?;
/// assert_eq!(glider.fate(&Budget::default()).period, Some(32));
/// # Ok::<(), ghostline_life::LifeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Life {
    /// Its `torus` is always the size of `cells`.
    pub(crate) settings: Settings,
    pub(crate) cells: Torus,
}

/// Why a [`Life`] could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LifeError {
    /// The torus or the soup has an impossible size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A pattern's text is wrong.
    #[error(transparent)]
    Format(#[from] Located<FormatError>),
    /// A parameter has a bad value.
    #[error(transparent)]
    Setting(#[from] InputError),
    /// Nothing says how large the torus is.
    #[error(
        "Life needs a torus, as the unbounded plane is not supported; \
         set `torus={0}` or end the rule with `:T{0},{0}`"
    )]
    NoTorus(u64),
    /// The pattern would overlap itself.
    #[error("the pattern is {width}x{height} cells and does not fit a {torus} torus")]
    DoesNotFit {
        /// The pattern's width.
        width: u64,
        /// The pattern's height.
        height: u64,
        /// The size of the torus.
        torus: Size,
    },
    /// A starting cell, as (row, column), is not on the torus.
    #[error("the cell at row {0}, column {1} is outside the {2} torus; both count from 0")]
    Outside(i64, i64, Size),
}

impl Life {
    /// An empty torus with Conway's rule.
    pub fn torus(width: u64, height: u64) -> Result<Self, LifeError> {
        Ok(Self::empty(Settings::default(), Size::new(width, height)?))
    }

    pub(crate) fn empty(settings: Settings, size: Size) -> Self {
        Self { settings: Settings { torus: Some(size), ..settings }, cells: Torus::new(size) }
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.settings.rule = rule;
        self
    }

    /// Brings these (row, column) pairs to life.
    pub fn with_cells(
        mut self,
        cells: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self, LifeError> {
        for (row, column) in cells {
            let (wrapped_row, wrapped_column) = self.wrap(row, column);
            if (wrapped_row as i64, wrapped_column as i64) != (row, column) {
                return Err(LifeError::Outside(row, column, self.cells.size()));
            }
            self.set_cell(row, column, true);
        }
        Ok(self)
    }

    /// Replaces all cells with a random soup, in which a share `density` of them are alive.
    pub fn with_soup(mut self, density: f64, seed: u64) -> Result<Self, LifeError> {
        self.settings.set_typed(DENSITY.name, &density.to_string())?;
        self.settings.seed = seed;
        self.sow(self.cells.size());
        Ok(self)
    }

    /// Replaces all cells with an RLE pattern, placed as Golly places it. The pattern's own rule and
    /// torus, if it names them, take over.
    pub fn with_rle(self, text: &str) -> Result<Self, LifeError> {
        Ok(Start::rle(text)?.open_with(self.settings, &[])?.life)
    }

    /// Like [`with_rle`](Self::with_rle), for a plaintext (`.cells`) pattern.
    pub fn with_plaintext(self, text: &str) -> Result<Self, LifeError> {
        Ok(Start::plaintext(text)?.open_with(self.settings, &[])?.life)
    }

    /// Writes extended RLE that says it is generation `step`.
    pub fn write_rle(&self, step: u64, out: impl Write) -> io::Result<()> {
        format::rle::write(self, step, out)
    }

    /// Writes plaintext (`.cells`) that says it is generation `step`.
    pub fn write_plaintext(&self, step: u64, out: impl Write) -> io::Result<()> {
        format::plaintext::write(self, step, out)
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.settings.rule
    }

    /// Whether a cell is alive.
    pub fn cell(&self, row: i64, column: i64) -> bool {
        let (row, column) = self.wrap(row, column);
        self.cells.get(row, column)
    }

    /// Makes a cell alive or dead.
    pub fn set_cell(&mut self, row: i64, column: i64, alive: bool) {
        let (row, column) = self.wrap(row, column);
        self.cells.set(row, column, alive);
    }

    /// A cell's eight neighbours as (row, column), in reading order. On a torus less than three
    /// wide or high, some are the same cell, which then counts more than once.
    pub fn neighbors(&self, row: i64, column: i64) -> [(i64, i64); 8] {
        let (row, column) = self.wrap(row, column);
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)].map(
            |(down, right)| {
                let (row, column) = self.wrap(row as i64 + down, column as i64 + right);
                (row as i64, column as i64)
            },
        )
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.cells.population()
    }

    /// The live cells as (row, column), in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let mut plain = self.cells.blank_row();
        (0..self.cells.size().height).flat_map(move |row| {
            self.cells.read_row(row, &mut plain);
            let columns: Vec<usize> = bit_row::runs(&plain).flatten().collect();
            columns.into_iter().map(move |column| (row as i64, column as i64))
        })
    }

    /// The rule with its grid suffix, as Golly writes it.
    pub(crate) fn full_rule(&self) -> String {
        let Size { width, height } = self.cells.size();
        format!("{}:T{width},{height}", self.settings.rule)
    }

    /// The x, y, width and height of the live cells, in Golly's coordinates, whose origin is the
    /// middle of the torus.
    pub fn bounds(&self) -> Option<[i64; 4]> {
        let [rows, columns] = self.cells.extent()?;
        let (left, top) = self.cells.size().corner();
        Some([
            left + columns.start as i64,
            top + rows.start as i64,
            columns.len() as i64,
            rows.len() as i64,
        ])
    }

    /// Replaces the middle rows with a soup of `size`, which must fit.
    pub(crate) fn sow(&mut self, size: Size) {
        let torus = self.cells.size();
        let (left, top) = (torus.width / 2 - size.width / 2, torus.height / 2 - size.height / 2);
        let mut soup = Soup::new(self.settings.density, self.settings.seed);
        let mut plain = self.cells.blank_row();
        for row in top..top + size.height {
            soup.next_row(&mut plain, left, size.width);
            self.cells.write_row(row, &plain);
        }
    }

    pub(crate) fn wrap(&self, row: i64, column: i64) -> (usize, usize) {
        let Size { width, height } = self.cells.size();
        (row.rem_euclid(height as i64) as usize, column.rem_euclid(width as i64) as usize)
    }
}
