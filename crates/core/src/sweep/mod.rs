//! Many futures of one world, each under other settings.

mod axis;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, mpsc};
use std::thread;

use serde::{Serialize, Serializer};

use crate::{Budget, Measures, Progress, Timeline, Value, World, settings, text};
pub use axis::{Axis, SweepError};

const MOST_ROWS: u64 = 1 << 32;
/// How many rows may be finished behind a slow one. It bounds the memory of a sweep.
const MOST_WAITING: usize = 4096;

type Keep<'keep, W> = &'keep (dyn Fn(u64, &W) -> Result<(), String> + Sync);

/// One row for each combination of some parameters' values. The last parameter changes fastest.
///
/// ```
/// # use ghostline_core::*;
/// # #[derive(Clone, PartialEq)]
/// # struct Clock { hour: u64, hours: u64 }
/// # impl World for Clock {
/// #     fn step(&mut self) { self.hour = (self.hour + 1) % self.hours }
/// #     fn draw(&self, _: &View) -> Picture { Picture::blank() }
/// #     fn parameters(&self) -> Vec<(Parameter, Value)> {
/// #         vec![(Parameter::integer("hours", 1, 24, "12", "Hours on the dial"), self.hours.into())]
/// #     }
/// #     fn set(&mut self, _: &str, value: &Value) -> Result<(), InputError> {
/// #         self.hours = value.as_integer().unwrap();
/// #         Ok(())
/// #     }
/// # }
/// let rows = Sweep::new([Axis::new("hours", [12, 24, 25])])?.of(&Clock { hour: 0, hours: 12 });
/// assert_eq!(rows[1].get("period"), Some(&Value::Integer(24)));
/// assert!(rows[2].error().is_some());
/// # Ok::<(), SweepError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    axes: Vec<Axis>,
    steps: Option<u64>,
    budget: Budget,
    threads: usize,
}

/// What came of one combination: its values, and then what `fate` or `run` would report.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(Vec<(String, Value)>);

impl Sweep {
    /// A sweep of fates, on all cores.
    pub fn new(axes: impl IntoIterator<Item = Axis>) -> Result<Self, SweepError> {
        let axes: Vec<Axis> = axes.into_iter().collect();
        let mut rows = 1_u64;
        for (index, Axis { name, values }) in axes.iter().enumerate() {
            if axes[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(SweepError::Repeated(text::excerpt(name)));
            } else if values.is_empty() {
                return Err(SweepError::NoValues(text::excerpt(name)));
            }
            rows = rows
                .checked_mul(values.len() as u64)
                .filter(|&rows| rows <= MOST_ROWS)
                .ok_or(SweepError::TooLarge)?;
        }
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self { axes, steps: None, budget: Budget::default(), threads })
    }

    /// Makes each row the state after `steps`, instead of a fate.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Looks this far for each fate. Its progress counts rows, and cancelling it ends the sweep.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Uses this many threads. The rows are the same for any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// What is varied.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The numbers of all the rows.
    pub fn rows(&self) -> Range<u64> {
        0..self.axes.iter().map(|axis| axis.values.len() as u64).product()
    }

    /// The names and values of a row.
    pub fn settings(&self, mut row: u64) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        for Axis { name, values } in self.axes.iter().rev() {
            settings
                .insert(0, (name.clone(), values[(row % values.len() as u64) as usize].clone()));
            row /= values.len() as u64;
        }
        settings
    }

    /// All the rows of `world`, with each combination applied to it as it is.
    pub fn of<W: World + Sync>(&self, world: &W) -> Vec<Row> {
        let open = |settings: &[(String, String)]| {
            let mut world = world.clone();
            let mut inputs = settings::as_inputs(settings, &world).into_iter();
            inputs.try_for_each(|input| world.apply(&input)).map(|()| Timeline::new(world))
        };
        let mut rows = Vec::new();
        let Ok(()) = self.stream(self.rows(), open, |row| {
            rows.push(row);
            Ok::<_, std::convert::Infallible>(())
        });
        rows
    }

    /// A row for each of these settings, in place of those of the axes. There are fewer if it is cancelled.
    pub(crate) fn of_each<W: World, Refusal: Display>(
        &self,
        settings: &[Vec<(String, String)>],
        open: &(impl Fn(&[(String, String)]) -> Result<Timeline<W>, Refusal> + Sync),
    ) -> Result<Vec<Row>, SweepError> {
        let numbers = Self::new([Axis::new("", 0..settings.len())])?;
        let (numbered, mut rows) = (Self { axes: numbers.axes, ..self.clone() }, Vec::new());
        let open = |number: &[(String, String)]| open(&settings[number[0].1.parse().unwrap_or(0)]);
        let Ok(()) = numbered.stream(numbered.rows(), open, |Row(entries)| {
            let Row(mut own) = Row::new(settings[rows.len()].clone(), &Measures::new());
            let is_new = |(key, _): &(String, Value)| own.iter().all(|(name, _)| name != key);
            let report = Vec::from_iter(entries.into_iter().skip(1).filter(is_new));
            own.extend(report);
            rows.push(Row(own));
            Ok::<_, std::convert::Infallible>(())
        });
        Ok(rows)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.budget.progress.is_cancelled()
    }

    /// Works out `rows` from what `open` makes of their settings, and gives them to `take` in order
    /// as they come. An error of `open` or a world's failure becomes a row, and an error of `take`
    /// ends the sweep.
    pub fn stream<W: World, Refusal: Display, Stop>(
        &self,
        rows: Range<u64>,
        open: impl Fn(&[(String, String)]) -> Result<Timeline<W>, Refusal> + Sync,
        take: impl FnMut(Row) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.stream_states(rows, open, &|_, _| Ok(()), take)
    }

    /// Like [`stream`](Self::stream), but `keep` is first given each row's number and the state that it
    /// describes, on the thread that found that. Its error becomes the row.
    #[doc(hidden)]
    pub fn stream_states<W: World, Refusal: Display, Stop>(
        &self,
        rows: Range<u64>,
        open: impl Fn(&[(String, String)]) -> Result<Timeline<W>, Refusal> + Sync,
        keep: Keep<'_, W>,
        mut take: impl FnMut(Row) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (watched, work) = (&self.budget.progress, self.budget.progress.part());
        let ((tickets, waiting), (finish, finished)) = (mpsc::channel(), mpsc::channel());
        let waiting = Mutex::new(waiting);
        let ticket = || waiting.lock().ok()?.recv().ok();
        thread::scope(|scope| {
            for finish in vec![finish; self.threads] {
                let (open, work) = (&open, &work);
                scope.spawn(move || {
                    while let Some(index) = ticket() {
                        // Every ticket gets an answer, or the wait for it would never end.
                        let row = (!work.is_cancelled()).then(|| {
                            catch_unwind(AssertUnwindSafe(|| self.row(index, open, keep, work)))
                        });
                        // With nobody listening, the tickets end too.
                        let _ = finish.send((index, row));
                    }
                });
            }
            let (tickets, mut unissued, mut early) = (tickets, rows.clone(), BTreeMap::new());
            let mut issue =
                |count| unissued.by_ref().take(count).try_for_each(|it| tickets.send(it));
            let _ = issue(MOST_WAITING);
            let mut outcome = Ok(());
            for index in rows.clone() {
                watched.report(index - rows.start, rows.end - rows.start);
                while !early.contains_key(&index) && !work.is_cancelled() {
                    early.extend(finished.recv());
                }
                // A row that was cancelled says `unknown`, and must not be taken for a result.
                match early.remove(&index).flatten().filter(|_| !work.is_cancelled()) {
                    Some(Ok(row)) => outcome = take(row),
                    Some(Err(panic)) => {
                        work.cancel();
                        resume_unwind(panic);
                    }
                    None => break,
                }
                if outcome.is_err() || issue(1).is_err() {
                    break;
                }
            }
            work.cancel();
            outcome
        })
    }

    fn row<W: World, Refusal: Display>(
        &self,
        index: u64,
        open: impl Fn(&[(String, String)]) -> Result<Timeline<W>, Refusal>,
        keep: Keep<'_, W>,
        work: &Progress,
    ) -> Row {
        let settings = self.settings(index);
        let outcome = open(&settings).map_err(|error| error.to_string()).and_then(|timeline| {
            let mut timeline = timeline.with_memory(0);
            let report = match self.steps {
                Some(steps) => {
                    timeline.seek_watched(timeline.step().saturating_add(steps), work);
                    timeline.report()
                }
                None => timeline.seek_fate(&self.budget.clone().watched(work)).report(),
            };
            timeline.check().map_err(|failure| failure.to_string())?;
            if !work.is_cancelled() {
                keep(index, timeline.present())?;
            }
            Ok(report)
        });
        // The lines after the first quote a file.
        let error = |error: String| Measures::new().with("error", error.lines().next());
        Row::new(settings, &outcome.unwrap_or_else(error))
    }
}

impl Row {
    /// A setting hides any key of the `report` that has its name.
    #[doc(hidden)]
    pub fn new(settings: Vec<(String, String)>, report: &Measures) -> Self {
        let mut entries: Vec<_> =
            settings.into_iter().map(|(name, typed)| (name, Value::guess(&typed))).collect();
        for (name, value) in report.iter() {
            if entries.iter().all(|(own, _)| own != name) {
                entries.push((name.to_owned(), value.clone()));
            }
        }
        Self(entries)
    }

    /// The same row with `more` keys at its end.
    #[doc(hidden)]
    pub fn and(mut self, more: &Measures) -> Self {
        self.0.extend(more.iter().map(|(name, value)| (name.to_owned(), value.clone())));
        self
    }

    /// Each key and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// The value of `key`. Failing that, its value in the first record of a list, such as a ball's `x`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.with_nested().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    /// All that [`get`](Self::get) knows.
    pub(crate) fn keys(&self) -> Vec<&str> {
        self.with_nested().map(|(name, _)| name).collect()
    }

    fn with_nested(&self) -> impl Iterator<Item = (&str, &Value)> {
        let records = self.iter().filter_map(|(_, value)| match value {
            Value::List(items) if let Value::Record(first) = items.first()? => Some(first),
            _ => None,
        });
        let nested = records.flat_map(Measures::iter).map(|(name, value)| (name as &str, value));
        self.iter().chain(nested)
    }

    /// Why the combination failed, if it did.
    pub fn error(&self) -> Option<&str> {
        if let Value::Text(error) = self.get("error")? { Some(error) } else { None }
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
