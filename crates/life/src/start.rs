//! From a pattern and some settings to a world: decides where on the torus the pattern goes.

use std::ops::Range;

use crate::format::{Header, Read, Run, pairs, plaintext, rle};
use crate::{Life, LifeError, Size, bit_row, settings::Settings};

/// A pattern that has been read but has no torus yet.
#[derive(Clone, Debug)]
pub struct Start<'text>(Kind<'text>);

#[derive(Clone, Debug)]
enum Kind<'text> {
    Cells(Vec<(i64, i64)>),
    Soup(Size),
    File(File<'text>),
}

/// The cells stay as text, and are read once to measure them and once to place them. So even a huge
/// pattern takes no memory beside its text and its torus.
#[derive(Clone, Debug)]
struct File<'text> {
    header: Header,
    text: &'text str,
    cells: &'text str,
    read_runs: ReadRuns,
}

type ReadRuns = fn(&str, &str, &mut dyn FnMut(Run)) -> Read<()>;

/// The columns and rows from the first live cell to the last.
type Extent = [Range<i64>; 2];

/// A pattern on its torus.
#[derive(Clone, Debug)]
pub struct Opened {
    /// The world.
    pub life: Life,
    /// The generation that the pattern says it is.
    pub step: u64,
    /// Whether part of the pattern lay past an edge of the torus, and came round the other side.
    pub wrapped: bool,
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

    /// An RLE file.
    pub fn rle(text: &'text str) -> Result<Self, LifeError> {
        let (header, cells) = rle::read_header(text)?;
        Ok(Self(Kind::File(File { header, text, cells, read_runs: rle::read_runs })))
    }

    /// A plaintext file.
    pub fn plaintext(text: &'text str) -> Result<Self, LifeError> {
        let (header, cells) = plaintext::read_header(text)?;
        Ok(Self(Kind::File(File { header, text, cells, read_runs: plaintext::read_runs })))
    }

    /// Makes the world. The `typed` names and values override what the pattern says.
    pub fn open(self, typed: &[(String, String)]) -> Result<Opened, LifeError> {
        self.open_with(Settings::default(), typed)
    }

    /// Gives `visit` the x and y of each live cell of a file, and the width and height of its box.
    /// The cells must fit `torus`, lying on their side if `turned`.
    pub(crate) fn for_each_cell(
        &self,
        torus: Size,
        turned: bool,
        mut visit: impl FnMut((i64, i64), (i64, i64)),
    ) -> Result<(), LifeError> {
        let Kind::File(file) = &self.0 else { return Ok(()) };
        let [columns, rows] = file.extent()?;
        let [across, down] = [&columns, &rows].map(|span| (span.end - span.start) as u64);
        let (width, height) = if turned { (down, across) } else { (across, down) };
        if width > torus.width as u64 || height > torus.height as u64 {
            return Err(LifeError::DoesNotFit { width, height, torus });
        }
        let (width, height) = file.header.size.unwrap_or_default();
        let size = (width.max(columns.end), height.max(rows.end));
        Ok(file
            .runs(&mut |run| (run.x..run.x + run.length).for_each(|x| visit((x, run.y), size)))?)
    }

    pub(crate) fn open_with(
        self,
        mut settings: Settings,
        typed: &[(String, String)],
    ) -> Result<Opened, LifeError> {
        if let Kind::File(File { header, .. }) = &self.0 {
            settings.rule = header.rule.clone().unwrap_or(settings.rule);
            settings.torus = header.torus.or(settings.torus);
        }
        typed.iter().try_for_each(|(name, value)| settings.set_typed(name, value))?;
        let fresh = |life| Opened { life, step: 0, wrapped: false };
        match self.0 {
            Kind::Cells(cells) => {
                let reach = cells.iter().map(|&(row, column)| row.max(column)).max().unwrap_or(0);
                let torus = settings.torus.ok_or(no_torus(reach.max(0) as u64))?;
                Life::empty(settings, torus).with_cells(cells).map(fresh)
            }
            Kind::Soup(size) => {
                let mut life = room_for(size.width as u64, size.height as u64, settings)?;
                life.sow(size);
                Ok(fresh(life))
            }
            Kind::File(file) => file.place(settings),
        }
    }
}

impl File<'_> {
    fn place(&self, settings: Settings) -> Result<Opened, LifeError> {
        let extent = self.extent()?;
        let [width, height] = extent.clone().map(|span| (span.end - span.start) as u64);
        let mut life = room_for(width, height, settings)?;
        let torus = life.cells.size();
        let (left, top) = torus.corner();
        let (x, y) = self.position(&extent, torus);
        let mut painter = Painter::new(&mut life);
        self.runs(&mut |run| painter.paint(y - top + run.y, x - left + run.x, run.length))?;
        let wrapped = painter.finish();
        Ok(Opened { life, step: self.header.generation, wrapped })
    }

    fn runs(&self, visit: &mut dyn FnMut(Run)) -> Read<()> {
        (self.read_runs)(self.text, self.cells, &mut |run| {
            if run.length > 0 {
                visit(run);
            }
        })
    }

    fn extent(&self) -> Read<Extent> {
        let mut extent: Option<Extent> = None;
        self.runs(&mut |Run { x, y, length }| {
            let [columns, rows] = extent.get_or_insert([x..x, y..y]);
            *columns = columns.start.min(x)..columns.end.max(x + length);
            rows.end = y + 1;
        })?;
        Ok(extent.unwrap_or_default())
    }

    /// Golly centres a pattern by the size that it claims, and starts one that claims none at the
    /// origin. Where that would push it off the torus, it is centred too.
    fn position(&self, [columns, rows]: &Extent, torus: Size) -> (i64, i64) {
        let (left, top) = torus.corner();
        let (width, height) = (torus.width as i64, torus.height as i64);
        let centered =
            |(across, down): (i64, i64)| (-(across.min(width) / 2), -(down.min(height) / 2));
        match (self.header.position, self.header.size) {
            (Some(position), _) => position,
            (None, Some(size @ (1.., 1..))) => centered(size),
            (None, Some(_)) => (left, top),
            (None, None) if columns.end <= left + width && rows.end <= top + height => (0, 0),
            (None, None) => centered((columns.end, rows.end)),
        }
    }
}

/// An empty world that can hold a pattern of `width` by `height`.
fn room_for(width: u64, height: u64, settings: Settings) -> Result<Life, LifeError> {
    let torus = settings.torus.ok_or(no_torus(width.max(height)))?;
    if width > torus.width as u64 || height > torus.height as u64 {
        return Err(LifeError::DoesNotFit { width, height, torus });
    }
    Ok(Life::empty(settings, torus))
}

fn no_torus(pattern_side: u64) -> LifeError {
    LifeError::NoTorus(pattern_side.next_power_of_two().max(64))
}

/// The same cells on a torus of another size, in the same place relative to its middle.
pub(crate) fn moved(life: &Life, settings: Settings) -> Result<Life, LifeError> {
    let [rows, columns] = life.cells.extent().unwrap_or_default();
    let mut moved = room_for(columns.len() as u64, rows.len() as u64, settings)?;
    let ((old_left, old_top), (left, top)) =
        (life.cells.size().corner(), moved.cells.size().corner());
    let mut painter = Painter::new(&mut moved);
    let mut plain = life.cells.blank_row();
    for row in rows {
        life.cells.read_row(row, &mut plain);
        for run in bit_row::runs(&plain) {
            painter.paint(
                row as i64 + old_top - top,
                run.start as i64 + old_left - left,
                run.len() as i64,
            );
        }
    }
    painter.finish();
    Ok(moved)
}

/// Puts runs on an empty torus a whole row at a time, so they must come row by row.
struct Painter<'life> {
    life: &'life mut Life,
    row: Option<usize>,
    plain: Vec<u64>,
    wrapped: bool,
}

impl<'life> Painter<'life> {
    fn new(life: &'life mut Life) -> Self {
        Self { plain: life.cells.blank_row(), life, row: None, wrapped: false }
    }

    fn paint(&mut self, row: i64, column: i64, length: i64) {
        let (own_row, start) = self.life.wrap(row, column);
        if self.row != Some(own_row) {
            self.flush();
            self.row = Some(own_row);
        }
        let (end, width) = (start + length as usize, self.life.cells.size().width);
        bit_row::fill(&mut self.plain, start..end.min(width));
        bit_row::fill(&mut self.plain, 0..end.saturating_sub(width));
        self.wrapped |= end > width || (own_row as i64, start as i64) != (row, column);
    }

    fn flush(&mut self) {
        if let Some(row) = self.row {
            self.life.cells.write_row(row, &self.plain);
            self.plain.fill(0);
        }
    }

    /// Says whether anything came round an edge.
    fn finish(mut self) -> bool {
        self.flush();
        self.wrapped
    }
}
