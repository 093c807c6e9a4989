//! `run` and `fate`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ghostline_catalog::{AnyWorld, Source, streaming};
use ghostline_catalog::{
    disk,
    layers::{self, save_layer},
    save::{check_destination, names_another_format, save, write_plainly},
};
use ghostline_core::{Budget, Progress, Timeline, Verdict, World};
use ghostline_render::ImageFormat;

use crate::compare::Scenario;
use crate::outputs::{Outputs, is_standard_output};
use crate::report::{Report, notice, title, unless_closed};
use crate::{arguments, open, progress};

pub fn run(arguments: &arguments::Run) -> Result<Report> {
    // Scripts give a trace all sorts of names, so only one that would mislead is refused.
    if let Some(path) = arguments
        .trace
        .as_deref()
        .filter(|path| names_another_format(path) || ImageFormat::of(path).is_some())
    {
        bail!("{}: a trace is a table; expected .csv", path.display());
    }
    let command = Command::new(&arguments.source, &arguments.outputs, arguments.trace.as_ref())?;
    command.carry_out(&Other::AtTheSameStep, |timeline| {
        let last = timeline
            .step()
            .checked_add(arguments.steps)
            .context("the last step is past the limit of 2^64 - 1")?;
        progress::shown("Stepping", |progress| match &arguments.trace {
            Some(path) => {
                trace(timeline, last, path, progress).with_context(|| path.display().to_string())
            }
            None => {
                timeline.seek_watched(last, progress);
                Ok(())
            }
        })?;
        timeline.check()?;
        let world = timeline.present();
        Ok(Report::of_state(&format!("{} at step {last}:", title(world)), timeline))
    })
}

pub fn fate(arguments: &arguments::Fate) -> Result<Report> {
    let command = Command::new(&arguments.source, &arguments.outputs, None)?;
    if let Some(report) = command.streamed_fate()? {
        return Ok(report);
    }
    command.carry_out(&Other::AtItsFate(arguments.max_steps), |timeline| {
        let budget = Budget::or_usual(arguments.max_steps, timeline.present());
        let fate =
            progress::shown("Searching", |progress| timeline.seek_fate(&budget.watched(progress)));
        timeline.check()?;
        if fate.verdict == Verdict::Unknown {
            notice("a larger --max-steps looks further");
        }
        Ok(Report::of_fate(&fate))
    })
}

/// Where the scenario of `--compare` is looked at.
enum Other {
    /// Unless it is past that.
    AtTheSameStep,
    AtItsFate(Option<u64>),
}

/// A source, and the files that have been claimed for its results.
struct Command<'arguments> {
    arguments: &'arguments arguments::Source,
    source: Source,
    scenario: Option<Scenario>,
    is_piped_on: bool,
    output: Option<&'arguments Path>,
    layers: &'arguments [(String, PathBuf)],
    outputs: Outputs,
}

impl<'arguments> Command<'arguments> {
    fn new(
        arguments: &'arguments arguments::Source,
        arguments::Outputs { output, layers, compare }: &'arguments arguments::Outputs,
        trace: Option<&PathBuf>,
    ) -> Result<Self> {
        let source = open::source(arguments)?;
        let source = if compare.is_some() { source.rereadable()? } else { source };
        let scenario = compare.as_ref().map(|typed| Scenario::new(typed, &source, arguments));
        let is_piped_on = output.as_deref().is_some_and(is_standard_output);
        let (output, mut outputs) =
            (output.as_deref().filter(|_| !is_piped_on), Outputs::beside(arguments, &source));
        if let Some(scenario) = &scenario {
            outputs.spare(&scenario.source);
        }
        if let Some(path) = output {
            outputs.claim_for_state(path, &source)?;
        }
        trace
            .into_iter()
            .chain(layers.iter().map(|(_, path)| path))
            .try_for_each(|path| outputs.claim(path))?;
        Ok(Self { arguments, source, scenario, is_piped_on, output, layers, outputs })
    }

    /// The fate of a world that is too large to be opened, if this is one and nothing else is asked of it.
    fn streamed_fate(&self) -> Result<Option<Report>> {
        let arguments::Source { inputs, places, .. } = self.arguments;
        if self.is_piped_on || self.scenario.is_some() || !inputs.is_empty() || !places.is_empty() {
            return Ok(None);
        }
        let layers = self.layers.iter().map(|(name, path)| (Some(&**name), &**path));
        let files = Vec::from_iter(self.output.map(|path| (None, path)).into_iter().chain(layers));
        let found =
            progress::shown("Working", |progress| streaming::fate(&self.source, &files, progress))?;
        Ok(found.map(|found| {
            found.notices.iter().for_each(notice);
            let mut report = Report::of_streamed(&found);
            files
                .iter()
                .for_each(|(_, path)| report.text += &format!("Saved {}.\n", path.display()));
            report
        }))
    }

    /// Opens the source, does `work`, and saves the result. A wrong output is refused before the work.
    fn carry_out(
        self,
        other: &Other,
        work: impl FnOnce(&mut Timeline<AnyWorld>) -> Result<Report>,
    ) -> Result<Report> {
        let Self { arguments, source, scenario, is_piped_on, output, layers, outputs } = self;
        // Which formats will do depends on the world.
        let timeline = open::start(&source)?;
        drop(source);
        let world = timeline.present();
        let checks = output.iter().map(|path| check_destination(world, path));
        for companion in checks
            .chain(layers.iter().map(|(name, path)| layers::check_destination(world, name, path)))
        {
            if let Some(path) = companion? {
                outputs.check_companion(&path)?;
            }
        }
        drop(outputs);
        let mut timeline = open::played(timeline, arguments)?;
        let mut report = work(&mut timeline)?;

        let mut compared = None;
        if let Some(scenario) = scenario {
            let mut theirs = scenario.open(arguments)?;
            match *other {
                Other::AtTheSameStep => theirs.seek(theirs.step().max(timeline.step())),
                Other::AtItsFate(most) => {
                    drop(theirs.seek_fate(&Budget::or_usual(most, theirs.present())))
                }
            }
            compared = Some(scenario.compare(timeline.present(), theirs.present(), &mut report)?);
        }
        let state = compared.as_ref().unwrap_or(timeline.present());
        layers.iter().try_for_each(|(name, path)| layers::check_state(state, name, path))?;
        if let Some(path) = output {
            save(&timeline, path)?.notices.iter().for_each(notice);
            report.text += &format!("Saved {}.\n", path.display());
        }
        if is_piped_on {
            let mut out = BufWriter::new(io::stdout().lock());
            unless_closed(write_plainly(&timeline, &mut out).and_then(|()| out.flush()))?;
        }
        for (name, path) in layers {
            save_layer(state, name, path)?.notices.iter().for_each(notice);
            report.text += &format!("Saved {}.\n", path.display());
        }
        Ok(report)
    }
}

/// Writes a row for the present and for each step up to `last`.
fn trace(
    timeline: &mut Timeline<AnyWorld>,
    last: u64,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    disk::save(path, |out| {
        let mut table = csv::Writer::from_writer(out);
        let columns = timeline.present().measures();
        table.write_record(["step"].into_iter().chain(columns.iter().map(|(name, _)| name)))?;
        let first = timeline.step();
        for step in first..=last {
            progress.report(step - first, last - first);
            timeline.seek(step);
            timeline.check()?;
            table.write_field(step.to_string())?;
            let measures = timeline.present().measures();
            let field = |name| measures.get(name).map(ToString::to_string).unwrap_or_default();
            table.write_record(columns.iter().map(|(name, _)| field(name)))?;
        }
        Ok(table.flush()?)
    })
}
