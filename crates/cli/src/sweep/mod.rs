//! `sweep`.

mod bookmark;
mod layout;
mod resume;

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ghostline_catalog::AnyWorld;
use ghostline_catalog::{Source, Template, disk};
use ghostline_core::text::{self, counted, excerpt};
use ghostline_core::{
    Axis, Budget, Fate, Measures, Progress, Row, Sweep, Theme, Timeline, Verdict, World, threads,
};
use ghostline_render::Chart;
use ghostline_render::Recording;
use xxhash_rust::xxh3::Xxh3;

use crate::report::{Report, notice};
use crate::{arguments, open, outputs::Outputs, progress, record};
use layout::Layout;

/// A sweep, and what its rows start from.
struct Plan<'arguments> {
    sweep: Sweep,
    source: Source,
    template: Template,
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
    let Some(path) = &arguments.output else {
        let plan = Plan::new(source, arguments)?;
        return plan
            .print(if as_json { Layout::Json } else { Layout::for_people(&plan) })
            .map(|()| None);
    };
    let extension = disk::without_gzip(path).extension().unwrap_or_default().to_ascii_lowercase();
    let form = match extension.to_str() {
        Some("csv") => Form::Csv,
        Some("jsonl" | "ndjson") => Form::JsonLines,
        Some("png" | "svg") => Form::Chart,
        _ => bail!("{}: a sweep can be saved as .csv, .jsonl, .png or .svg", path.display()),
    };
    ensure!(arguments.plot.is_none() || form == Form::Chart, "--plot is for a .png or .svg");
    let mut outputs = Outputs::beside(&arguments.source, &source);
    [path, &resume::partial(path)].into_iter().try_for_each(|path| outputs.claim(path))?;

    let plan = Plan::new(source, arguments)?;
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

impl<'arguments> Plan<'arguments> {
    fn new(source: Source, arguments: &'arguments arguments::Sweep) -> Result<Self> {
        let template = Template::new(source.clone())?;
        let axis = |(name, typed): &(String, String)| {
            Axis::parse(name, typed, template.base.timeline.present())
                .with_context(|| format!("--vary {}", excerpt(name)))
        };
        let sweep = Sweep::new(arguments.axes.iter().map(axis).collect::<Result<Vec<_>>>()?)?;
        template.check(sweep.axes())?;
        template.notices(&sweep.settings(0)).iter().for_each(notice);
        let mut sweep = sweep.threads(template.useful_threads(threads::count()));
        if let Some(steps) = arguments.steps {
            sweep = sweep.steps(steps);
        }
        Ok(Self { sweep, source, template, arguments })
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
        for axis in self.sweep.axes() {
            writeln!(hasher, "{:?}", (axis.name(), axis.values()))?;
        }
        if ghostline_catalog::own_kind().is_some() {
            // The rules of a user's own world change with each build, and our version says nothing of them.
            let program = std::env::current_exe()?.metadata()?;
            writeln!(hasher, "{:?}", (program.len(), program.modified()?))?;
        }
        self.source.write_identity(&mut hasher)?;
        Ok(hasher.digest128())
    }

    fn open(&self, settings: &[(String, String)]) -> Result<Timeline<AnyWorld>, String> {
        let timeline = self.template.open(settings)?;
        open::with_inputs(timeline, &self.arguments.source.inputs, &Progress::new())
            .map_err(|error| format!("{error:#}"))
    }

    fn stream(
        &self,
        rows: Range<u64>,
        progress: &Progress,
        take: impl FnMut(Row) -> io::Result<()>,
    ) -> io::Result<()> {
        let sweep = self.sweep.clone().budget(self.budget().watched(progress));
        sweep.stream(rows, |settings| self.open(settings), take)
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

    /// The numbers that a person is most likely to want.
    fn main_keys(&self) -> Vec<&'static str> {
        let of_fate: &[_] =
            if self.arguments.steps.is_some() { &[] } else { &["period", "transient"] };
        let measures = self.template.base.timeline.present().measures();
        of_fate.iter().copied().chain(measures.iter().map(|(name, _)| name)).collect()
    }

    fn print(&self, layout: Layout) -> Result<()> {
        let mut out = io::stdout();
        let printed = out.write_all(layout.header().as_bytes()).and_then(|()| {
            self.stream(self.sweep.rows(), &Progress::new(), |row| {
                out.write_all(layout.line(&row).as_bytes())
            })
        });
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
