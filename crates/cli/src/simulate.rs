//! `run` and `fate`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ghostline_catalog::AnyWorld;
use ghostline_catalog::{
    disk,
    layers::{self, save_layer},
    save::{check_destination, names_another_format, save, write_plainly},
};
use ghostline_core::{Budget, Progress, Timeline, Verdict, World};
use ghostline_render::ImageFormat;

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
    then_save(&arguments.source, &arguments.outputs, arguments.trace.as_ref(), |timeline| {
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
    then_save(&arguments.source, &arguments.outputs, None, |timeline| {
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

/// Opens the source, does `work`, and saves the result. A wrong output is refused before the work.
fn then_save(
    arguments: &arguments::Source,
    arguments::Outputs { output, layers }: &arguments::Outputs,
    trace: Option<&PathBuf>,
    work: impl FnOnce(&mut Timeline<AnyWorld>) -> Result<Report>,
) -> Result<Report> {
    let source = open::source(arguments)?;
    let is_piped_on = output.as_deref().is_some_and(is_standard_output);
    let (output, mut outputs) =
        (output.as_ref().filter(|_| !is_piped_on), Outputs::beside(arguments, &source));
    if let Some(path) = output {
        outputs.claim_for_state(path, &source)?;
    }
    trace
        .into_iter()
        .chain(layers.iter().map(|(_, path)| path))
        .try_for_each(|path| outputs.claim(path))?;

    // Which formats will do depends on the world.
    let timeline = open::start(&source)?;
    drop(source);
    let world = timeline.present();
    let checks = output.iter().map(|path| check_destination(world, path));
    for companion in
        checks.chain(layers.iter().map(|(name, path)| layers::check_destination(world, name, path)))
    {
        if let Some(path) = companion? {
            outputs.check_companion(&path)?;
        }
    }
    drop(outputs);
    let mut timeline = open::played(timeline, arguments)?;
    let mut report = work(&mut timeline)?;
    if let Some(path) = output {
        save(&timeline, path)?.notices.iter().for_each(notice);
        report.text += &format!("Saved {}.\n", path.display());
    }
    if is_piped_on {
        let mut out = BufWriter::new(io::stdout().lock());
        unless_closed(write_plainly(&timeline, &mut out).and_then(|()| out.flush()))?;
    }
    for (name, path) in layers {
        save_layer(timeline.present(), name, path)?.notices.iter().for_each(notice);
        report.text += &format!("Saved {}.\n", path.display());
    }
    Ok(report)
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
