//! The rows of a sweep as a picture: a plot for one parameter, and a heat map for two.

mod scale;

use ghostline_core::{
    Axis, Color, Picture, Raster, Rect, Row, Shape, Stage, Sweep, Value, View, World, text,
};

use scale::{Scale, brief};

/// In pixels, like everything here.
const PAGE: Rect = Rect::new(0.0, 0.0, 900.0, 560.0);
const FRAME: Rect = Rect::new(100.0, 70.0, 660.0, 420.0);
const LETTERS: f64 = 13.0;
/// More points than this are drawn as a line alone, if they make one.
const MOST_DOTS: usize = 300;
const MOST_ROWS: u64 = 1 << 20;

/// Each fate has one colour in every chart. The last is for a row that failed.
const FATES: [(&str, Color); 10] = [
    ("goal", Color::hex(0x1fa866)),
    ("steady", Color::hex(0x2f7fe0)),
    ("cycle", Color::hex(0x9a55e0)),
    ("moves", Color::hex(0x17b3c9)),
    ("settles", Color::hex(0xd9b21a)),
    ("grows", Color::hex(0xe0559a)),
    ("escapes", Color::hex(0xee8830)),
    ("extinct", Color::hex(0x565d70)),
    ("unknown", Color::hex(0xaab0bd)),
    ("error", Color::hex(0xd8352a)),
];

/// A world in which nothing happens, so that it is recorded like any other.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    title: String,
    axes: Vec<Axis>,
    key: String,
    /// For each row, its number and its place in [`FATES`].
    points: Vec<(Option<f64>, Option<usize>)>,
}

/// Why a chart could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChartError {
    /// There is too much to show.
    #[error(
        "a picture shows one or two parameters and up to {MOST_ROWS} rows; .csv and .jsonl hold more"
    )]
    TooMuch,
    /// No row has a number under the first key, only under the others.
    #[error("no row has a number for `{}`; they have {}", .0, text::listed(.1, "and"))]
    NoNumbers(String, Vec<String>),
}

impl Chart {
    /// Says beforehand whether the rows of `sweep` can be shown.
    pub fn check(sweep: &Sweep) -> Result<(), ChartError> {
        let fits = (1..=2).contains(&sweep.axes().len()) && sweep.rows().end <= MOST_ROWS;
        if fits { Ok(()) } else { Err(ChartError::TooMuch) }
    }

    /// Shows `key`, or else the first of `candidates` that every row has and that varies.
    pub fn new(
        title: &str,
        sweep: &Sweep,
        rows: &[Row],
        key: Option<&str>,
        candidates: &[&str],
    ) -> Result<Self, ChartError> {
        Self::check(sweep)?;
        let number = |row: &Row, key: &str| row.get(key)?.as_number().filter(|it| it.is_finite());
        let fate = |row: &Row| {
            let name = row
                .error()
                .map_or(row.get("fate").map(Value::to_string), |_| Some("error".to_owned()))?;
            FATES.iter().position(|it| it.0 == name)
        };
        let sound = || rows.iter().filter(|row| row.error().is_none());
        let varies = |key: &str| {
            sound().zip(sound().skip(1)).any(|(one, other)| one.get(key) != other.get(key))
        };
        let usable = || {
            candidates.iter().copied().filter(|key| sound().any(|row| number(row, key).is_some()))
        };
        let is_whole = |key: &str| {
            10 * sound().filter(|row| number(row, key).is_some()).count() >= 7 * sound().count()
        };
        let key = (key.or((sweep.axes().len() == 2 && varies("fate")).then_some("fate")))
            .or(usable().find(|key| varies(key) && is_whole(key)))
            .or(usable().next())
            .unwrap_or("fate");
        let points: Vec<_> = rows.iter().map(|row| (number(row, key), fate(row))).collect();
        if key != "fate" && points.iter().all(|point| point.0.is_none()) {
            return Err(ChartError::NoNumbers(
                text::excerpt(key),
                usable().map(str::to_owned).collect(),
            ));
        }
        let title = format!("{title}: {key}");
        Ok(Self { title, axes: sweep.axes().to_vec(), key: key.to_owned(), points })
    }

    fn plot(&self, view: &View) -> Picture {
        let across = Scale::of_values(&self.axes[0], FRAME.min.x + 14.0, FRAME.max.x - 14.0);
        let up = Scale::of_numbers(
            self.points.iter().filter_map(|it| it.0),
            FRAME.max.y - 14.0,
            FRAME.min.y + 14.0,
        );
        let faint = view.palette.background.mix(view.palette.ink, 0.1);
        let ticks = if self.key == "fate" { Vec::new() } else { up.ticks(8) };
        let mut parts: Vec<_> = ticks
            .iter()
            .map(|&(y, _)| Shape::line([(FRAME.min.x, y), (FRAME.max.x, y)]).stroke(faint, 1.0))
            .collect();

        // A row with no number sits on the axis, so that its fate still shows.
        let places: Vec<_> = (self.points.iter().enumerate())
            .map(|(row, &(number, fate))| {
                (across.place_of_value(row), number.map(|it| up.place(it)), fate)
            })
            .collect();
        for piece in places.chunk_by(|one, other| {
            across.is_ordered() && one.1.is_some() == other.1.is_some() && one.2 == other.2
        }) {
            let color = piece[0].2.map_or(view.palette.accent, |fate| FATES[fate].1);
            parts.push(
                Shape::line(piece.iter().filter_map(|&(x, y, _)| Some((x, y?))))
                    .stroke(color.faded(0.6), 1.5),
            );
            let is_dotted = places.len() <= MOST_DOTS || piece.len() < 3 || piece[0].1.is_none();
            let radius = if places.len() <= MOST_DOTS { 3.5 } else { 1.5 };
            let dots = piece
                .iter()
                .filter(|_| is_dotted)
                .map(|&(x, y, _)| Shape::circle((x, y.unwrap_or(FRAME.max.y)), radius));
            parts.extend(dots.map(|dot| dot.fill(color)));
        }
        parts.extend([self.frame(&across, &self.key, &ticks, view), self.fates(view)]);
        parts.into_iter().collect()
    }

    fn heat_map(&self, view: &View) -> Picture {
        let across = Scale::of_cells(&self.axes[0], FRAME.min.x, FRAME.max.x);
        let up = Scale::of_cells(&self.axes[1], FRAME.max.y, FRAME.min.y);
        let bar = Rect::new(FRAME.max.x + 20.0, FRAME.min.y, 16.0, FRAME.height());
        let shades =
            Scale::of_numbers(self.points.iter().filter_map(|it| it.0), bar.max.y, bar.min.y);
        let (columns, rows) = (self.axes[0].values().len(), self.axes[1].values().len());
        let cells = Raster::from_fn(FRAME, columns, rows, |column, row| {
            match self.points.get(column * rows + rows - 1 - row) {
                Some(&(Some(number), _)) => {
                    Color::ramp((bar.max.y - shades.place(number)) / bar.height())
                }
                Some(&(_, Some(fate))) if self.key == "fate" => FATES[fate].1,
                _ => Color::CLEAR,
            }
        });
        let labels = shades
            .ticks(6)
            .into_iter()
            .map(|(y, words)| label(&words, bar.max.x + 8.0, y + 4.0, 0.0, view));
        let key = match &*self.key {
            "fate" => self.fates(view),
            _ => Picture::from(Raster::from_fn(bar, 1, 64, |_, row| {
                Color::ramp(1.0 - row as f64 / 63.0)
            }))
            .under(labels.collect()),
        };
        Picture::from(cells)
            .under(self.frame(&across, self.axes[1].name(), &up.ticks(12), view))
            .under(key)
    }

    fn frame(
        &self,
        across: &Scale,
        upright: &str,
        ticks: &[(f64, String)],
        view: &View,
    ) -> Picture {
        let (Rect { min, max }, ink) = (FRAME, view.palette.ink);
        let mut parts = vec![
            Shape::line([(min.x, min.y), (min.x, max.y), (max.x, max.y)])
                .stroke(ink.faded(0.5), 1.0),
            Picture::text(&self.title, (min.x, 30.0), 17.0, ink),
            label(
                upright,
                (min.x - 8.0).max(10.0 + 0.6 * LETTERS * upright.len() as f64),
                min.y - 12.0,
                1.0,
                view,
            ),
            label(self.axes[0].name(), FRAME.center().x, max.y + 50.0, 0.5, view),
        ];
        let widest = across.ticks(12).iter().map(|it| it.1.chars().count()).max().unwrap_or(1);
        for (x, words) in
            across
                .ticks((FRAME.width() / (0.6 * LETTERS * (widest + 3) as f64)).clamp(1.0, 12.0)
                    as usize)
        {
            parts.push(Shape::line([(x, max.y), (x, max.y + 5.0)]).stroke(ink.faded(0.5), 1.0));
            parts.push(label(&words, x, max.y + 22.0, 0.5, view));
        }
        parts.extend(ticks.iter().map(|(y, words)| label(words, min.x - 8.0, y + 4.0, 1.0, view)));
        parts.into_iter().collect()
    }

    fn fates(&self, view: &View) -> Picture {
        let seen = (0..FATES.len()).filter(|&fate| self.points.iter().any(|it| it.1 == Some(fate)));
        let entry = |(line, fate): (usize, usize)| {
            let (x, y) = (FRAME.max.x + 28.0, FRAME.min.y + 14.0 + 22.0 * line as f64);
            Shape::circle((x, y), 5.0).fill(FATES[fate].1).under(label(
                FATES[fate].0,
                x + 12.0,
                y + 4.0,
                0.0,
                view,
            ))
        };
        seen.enumerate().map(entry).collect()
    }
}

/// `anchor` is the share of its width that lies left of `x`.
fn label(words: &str, x: f64, y: f64, anchor: f64, view: &View) -> Picture {
    let words = words.parse().map_or_else(|_| text::excerpt(words), |number| brief(words, number));
    let start = x - anchor * 0.6 * LETTERS * words.chars().count() as f64;
    Picture::text(words, (start.max(2.0), y), LETTERS, view.palette.ink.faded(0.8))
}

impl World for Chart {
    fn step(&mut self) {}

    fn stage(&self) -> Stage {
        Stage::new(PAGE).scale(1.0)
    }

    fn draw(&self, view: &View) -> Picture {
        if self.axes.len() == 1 { self.plot(view) } else { self.heat_map(view) }
    }
}
