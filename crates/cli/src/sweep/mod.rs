//! `sweep`.

mod bookmark;
mod layers;
mod layout;
mod resume;
mod solve;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ghostline_catalog::AnyWorld;
use ghostline_catalog::{Source, Template, disk};
use ghostline_core::text::{self, counted, excerpt};
use ghostline_core::{
    Axis, Budget, Fate, Measures, Progress, Row, Sweep, Theme, Timeline, Value, Verdict, World,
    threads,
};
use ghostline_render::Chart;
use ghostline_render::Recording;
use xxhash_rust::xxh3::Xxh3;

use crate::outputs::{Outputs, is_standard_output};
use crate::report::{Report, notice};
use crate::{arguments, open, place::Parts, progress, record};
use layout::Layout;
pub use solve::solve;

/// Of a longer list of values, the rest are taken to be no files.
const MOST_NAMED_FILES: usize = 1000;

/// A sweep, and what its rows start from.
struct Plan<'arguments> {
    sweep: Sweep,
    source: Source,
    template: Template,
    parts: Parts,
    arguments: &'arguments arguments::Sweep,
}

/// What a sweep can be saved as.
#[derive(PartialEq)]
enum Form {
    Csv,
    JsonLines,
    Chart,
}

pub fn sweep(arguments: &arguments::Sweep, as_json: bool) -> Result<Option<Report>> {
    let source = open::source(&arguments.source)?.rereadable()?;
    let mut outputs = Outputs::beside(&arguments.source, &source);
    let Some(path) = arguments.output.as_ref().filter(|path| !is_standard_output(path)) else {
        let plan = Plan::new(source, arguments, &outputs)?;
        let layout = match arguments.output {
            _ if as_json => Layout::Json,
            Some(_) => Layout::csv(&plan),
            None => Layout::for_people(&plan),
        };
        return plan.print(layout).map(|()| None);
    };
    let extension = disk::without_gzip(path).extension().unwrap_or_default().to_ascii_lowercase();
    let form = match extension.to_str() {
        Some("csv") => Form::Csv,
        Some("jsonl" | "ndjson") => Form::JsonLines,
        Some("png" | "svg") => Form::Chart,
        _ => bail!("{}: a sweep can be saved as .csv, .jsonl, .png or .svg", path.display()),
    };
    ensure!(arguments.plot.is_none() || form == Form::Chart, "--plot is for a .png or .svg");
    [path, &resume::partial(path)].into_iter().try_for_each(|path| outputs.claim(path))?;

    let plan = Plan::new(source, arguments, &outputs)?;
    let failures = match form {
        Form::Csv => resume::write(&plan, &Layout::csv(&plan), path),
        Form::JsonLines => resume::write(&plan, &Layout::Json, path),
        Form::Chart => plan.draw(path),
    };
    let (failures, rows) =
        (failures.with_context(|| path.display().to_string())?, plan.sweep.rows().end);
    let failed = if failures > 0 { format!(", of which {failures} failed") } else { String::new() };
    Ok(Some(Report {
        text: format!("Wrote {}: {}{failed}.\n", path.display(), counted(rows, "row")),
        json: Measures::new()
            .with("file", path.display().to_string())
            .with("rows", rows)
            .with("failed", failures),
    }))
}

/// The first reason is told at once, since a slip may make every row fail.
fn count_failure(row: &Row, failures: &mut u64) {
    if let Some(error) = row.error() {
        if *failures == 0 {
            notice(format_args!("a row has failed: {error}"));
        }
        *failures += 1;
    }
}

/// Those of a row's `settings` that are not for the pose of one of the `parts`.
fn of_the_world(settings: &[(String, String)], parts: &Parts) -> Vec<(String, String)> {
    settings.iter().filter(|(name, _)| parts.target(name).is_none()).cloned().collect()
}

impl<'arguments> Plan<'arguments> {
    fn new(
        source: Source,
        arguments: &'arguments arguments::Sweep,
        outputs: &Outputs,
    ) -> Result<Self> {
        Self::of(source.clone(), Template::new(source)?, arguments, outputs)
    }

    fn of(
        source: Source,
        template: Template,
        arguments: &'arguments arguments::Sweep,
        outputs: &Outputs,
    ) -> Result<Self> {
        let world = template.base.timeline.present();
        let (parts, sample) = (
            Parts::open(&arguments.source.places, &arguments.source.rules, world)?,
            arguments.sample.map(|it| it as usize),
        );
        let has_own_range = |(name, typed): &(String, String)| {
            typed.contains("..")
                && world.abilities().values_in(&name.to_lowercase(), &[], None).is_some()
        };
        ensure!(
            sample.is_none() || arguments.axes.iter().any(has_own_range),
            "--sample is for a range of rules, as in --vary rule=B3/S23..B38/S238"
        );
        let axis = |(name, typed): &(String, String)| {
            Axis::parse_sampled(name, typed, world, sample)
                .with_context(|| format!("--vary {}", excerpt(name)))
        };
        let sweep = Sweep::new(arguments.axes.iter().map(axis).collect::<Result<Vec<_>>>()?)?;
        template.check(&Vec::from_iter(
            sweep.axes().iter().filter(|axis| parts.target(axis.name()).is_none()).cloned(),
        ))?;
        layers::check(&arguments.layers, &sweep, world, outputs)?;
        template.notices(&of_the_world(&sweep.settings(0), &parts)).iter().for_each(notice);
        let mut sweep = sweep.threads(template.useful_threads(threads::count()));
        if let Some(steps) = arguments.steps {
            sweep = sweep.steps(steps);
        }
        Ok(Self { sweep, source, template, parts, arguments })
    }

    fn budget(&self) -> Budget {
        Budget::or_usual(self.arguments.max_steps, self.template.base.timeline.present())
    }

    /// A number that changes with anything that could change a line in this `layout`.
    fn fingerprint(&self, layout: &Layout) -> io::Result<u128> {
        let arguments::Sweep { steps, source, .. } = self.arguments;
        let max_steps = self.budget().steps;
        let inputs: Vec<_> = source.inputs.iter().map(|timed| &timed.typed).collect();
        let mut hasher = Xxh3::new();
        writeln!(
            hasher,
            "{:?}",
            (env!("CARGO_PKG_VERSION"), layout.header(), steps, max_steps, inputs)
        )?;
        writeln!(hasher, "{:?}", self.arguments.layers)?;
        // A setting may name a file, such as a raster of runoff.
        let varied =
            self.sweep.axes().iter().flat_map(|axis| axis.values().iter().take(MOST_NAMED_FILES));
        for value in source.settings.iter().map(|(_, value)| value).chain(varied) {
            disk::open_ordinary(value.as_ref())
                .map_or(Ok(0), |mut file| io::copy(&mut file, &mut hasher))?;
        }
        for axis in self.sweep.axes() {
            writeln!(hasher, "{:?}", (axis.name(), axis.values()))?;
        }
        if ghostline_catalog::own_kind().is_some() {
            // The rules of a user's own world change with each build, and our version says nothing of them.
            let program = std::env::current_exe()?.metadata()?;
            writeln!(hasher, "{:?}", (program.len(), program.modified()?))?;
        }
        self.source.write_identity(&mut hasher)?;
        self.parts.write_identity(&mut hasher)?;
        Ok(hasher.digest128())
    }

    fn open(&self, settings: &[(String, String)]) -> Result<Timeline<AnyWorld>, String> {
        let mut timeline = self.template.open(&of_the_world(settings, &self.parts))?;
        (self.parts.add_to(&mut timeline, settings))
            .and_then(|()| {
                open::with_inputs(timeline, &self.arguments.source.inputs, &Progress::new(), drop)
            })
            .map_err(|error| format!("{error:#}"))
    }

    /// Whether its rows say how the placed patterns meet. An input might come between them.
    fn has_meetings(&self) -> bool {
        !self.parts.is_empty() && self.arguments.source.inputs.is_empty()
    }

    fn with_meeting(&self, row: Row, index: u64) -> Row {
        if !self.has_meetings() || row.error().is_some() {
            return row;
        }
        // Once its fate has come round, nothing new can happen.
        let [step, period] = ["step", "period"]
            .map(|key| row.get(key).and_then(Value::as_integer::<u64>).unwrap_or(0));
        let settings = self.sweep.settings(index);
        let host = self.template.open(&of_the_world(&settings, &self.parts)).ok();
        let meeting = host.and_then(|host| {
            self.parts.meeting(host.present(), &settings, step.saturating_add(period)).ok()
        });
        row.and(&meeting.unwrap_or_default())
    }

    fn stream(
        &self,
        rows: Range<u64>,
        progress: &Progress,
        mut take: impl FnMut(Row) -> io::Result<()>,
    ) -> io::Result<()> {
        let sweep = self.sweep.clone().budget(self.budget().watched(progress));
        let mut indices = rows.clone();
        sweep.stream_states(
            rows,
            |settings| self.open(settings),
            &|row, state| layers::save(&self.arguments.layers, &self.sweep.settings(row), state),
            |row| take(self.with_meeting(row, indices.next().unwrap_or(0))),
        )
    }

    /// Rows with the right keys, at no cost. A setting can add keys, so both ends are tried.
    fn sample_rows(&self) -> Vec<Row> {
        let ends =
            [0, self.sweep.rows().end - 1].map(|row| self.open(&self.sweep.settings(row)).ok());
        let row = |timeline: &Timeline<AnyWorld>| {
            let report = match self.arguments.steps {
                Some(_) => timeline.report(),
                None => Fate::at(0, Verdict::Unknown, timeline.present().clone()).report(),
            };
            Row::new(self.sweep.settings(0), &report)
        };
        ends.iter().flatten().chain([&self.template.base.timeline]).map(row).collect()
    }

    /// The keys that tell one outcome of a placing from another.
    fn keys_of_placing(&self) -> Vec<&'static str> {
        let of_meeting = ["meets", "collision"].into_iter().filter(|_| self.has_meetings());
        of_meeting
            .chain((!self.parts.is_empty() && self.arguments.steps.is_none()).then_some("census"))
            .collect()
    }

    /// The numbers that a person is most likely to want.
    fn main_keys(&self) -> Vec<&'static str> {
        let of_fate: &[_] =
            if self.arguments.steps.is_some() { &[] } else { &["period", "transient"] };
        let measures = self.template.base.timeline.present().measures();
        of_fate.iter().copied().chain(measures.iter().map(|(name, _)| name)).collect()
    }

    fn print(&self, layout: Layout) -> Result<()> {
        let (mut out, mut meetings, mut collisions) = (io::stdout(), 0, HashSet::new());
        let mut printed = out.write_all(layout.header().as_bytes()).and_then(|()| {
            self.stream(self.sweep.rows(), &Progress::new(), |row| {
                if let Some(Value::Text(shape)) = row.get("collision") {
                    meetings += 1;
                    collisions.insert(shape.clone());
                }
                out.write_all(layout.line(&row).as_bytes())
            })
        });
        if meetings > 0 && matches!(layout, Layout::Table(..)) {
            let (rows, collisions) =
                (counted(meetings, "row"), counted(collisions.len() as u64, "distinct collision"));
            printed = printed.and_then(|()| {
                writeln!(out, "The patterns meet in {rows}, which are {collisions}.")
            });
        }
        crate::report::unless_closed(printed)
    }

    /// Returns how many rows failed.
    fn draw(&self, path: &Path) -> Result<u64> {
        Chart::check(&self.sweep)?;
        if let Some(key) = &self.arguments.plot {
            let ends = self.sample_rows();
            let keys = text::listed(&self.main_keys(), "and");
            ensure!(
                ends.iter().any(|row| row.get(key).is_some()),
                "no row has `{}`; they have {keys}",
                excerpt(key)
            );
        }
        let (mut rows, mut failures) = (Vec::new(), 0);
        progress::shown("Sweeping", |progress| {
            self.stream(self.sweep.rows(), progress, |row| {
                count_failure(&row, &mut failures);
                rows.push(row);
                Ok(())
            })
        })?;
        let source = Path::new(&self.arguments.source.source).file_name().unwrap_or_default();
        let after = self.arguments.steps.map(|steps| format!(" after {}", counted(steps, "step")));
        let title = excerpt(&source.to_string_lossy()) + &after.unwrap_or_default();
        let chart = Chart::new(
            &title,
            &self.sweep,
            &rows,
            self.arguments.plot.as_deref(),
            &self.main_keys(),
        )?;
        record::save(chart, path, &Recording::new().steps(0).theme(Theme::Light))?;
        Ok(failures)
    }
}
