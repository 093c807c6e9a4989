//! From the options that every command shares to a timeline.

use std::io;

use anyhow::{Context, Result};
use ghostline::{AnyWorld, Opened, Source, Timeline};

use crate::{arguments, progress, report::notice};

pub fn open(arguments: &arguments::Source) -> Result<Timeline<AnyWorld>> {
    let Opened { timeline, notices, .. } = read(arguments)?;
    notices.iter().for_each(notice);
    // Commands only go forward, so keyframes would be memory spent for nothing.
    let mut timeline = timeline.with_memory(0);

    // Each input is tried at its own step, so that one that cannot work is an error and not a silence.
    let first = timeline.step();
    let mut inputs: Vec<_> = arguments.inputs.iter().collect();
    inputs.sort_by_key(|timed| timed.delay);
    for timed in inputs {
        progress::shown("Playing", |progress| {
            timeline.seek_watched(first.saturating_add(timed.delay), progress)
        });
        let applied = timed.inputs.iter().try_for_each(|input| timeline.apply(input.clone()));
        applied.with_context(|| format!("--input {}", timed.typed))?;
    }
    progress::shown("Rewinding", |progress| timeline.seek_watched(first, progress));
    Ok(timeline)
}

fn read(arguments: &arguments::Source) -> Result<Opened> {
    let from_input = arguments.source == "-";
    let mut source =
        Source::new(if from_input { "standard input".as_ref() } else { &*arguments.source });
    if let Some(format) = &arguments.format {
        source = source.format(format);
    }
    // The rule comes first, so that `--set torus` wins over its suffix.
    for (name, value) in
        [("rule", &arguments.rule), ("seed", &arguments.seed), ("memory", &arguments.memory)]
    {
        source = value.iter().fold(source, |source, value| source.set(name, value));
    }
    source =
        arguments.settings.iter().fold(source, |source, (name, value)| source.set(name, value));
    Ok(if from_input { source.read(io::stdin().lock())? } else { source.open()? })
}
