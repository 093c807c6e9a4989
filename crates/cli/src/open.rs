//! From the options that every command shares to a timeline.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ghostline_catalog::{AnyWorld, Opened, Source};
use ghostline_core::{Input, Notice, Progress, Timeline};

use crate::{arguments, place::Parts, progress, report::notice, values::TimedInputs};

pub fn open(arguments: &arguments::Source) -> Result<Timeline<AnyWorld>> {
    played(start(&source(arguments)?)?, arguments)
}

/// The world of `source`, before any input.
pub fn start(source: &Source) -> Result<Timeline<AnyWorld>> {
    let Opened { timeline, notices, .. } = source.open()?;
    notices.iter().for_each(notice);
    Ok(timeline)
}

/// The `timeline` with the patterns and the inputs of `arguments`. That takes long if an input lies far ahead.
pub fn played(
    mut timeline: Timeline<AnyWorld>,
    arguments: &arguments::Source,
) -> Result<Timeline<AnyWorld>> {
    Parts::open(&arguments.places, &arguments.rules, timeline.present())?
        .add_to(&mut timeline, &[])?;
    progress::shown("Playing", |progress| {
        with_inputs(timeline, &arguments.inputs, progress, notice)
    })
}

/// Each input is tried at its own step, so that one that cannot work is an error and not a silence.
/// `tell` hears of any guess about what its places mean.
pub fn with_inputs(
    timeline: Timeline<AnyWorld>,
    inputs: &[TimedInputs],
    progress: &Progress,
    tell: fn(Notice),
) -> Result<Timeline<AnyWorld>> {
    // Commands only go forward, so keyframes would be memory spent for nothing.
    let mut timeline = timeline.with_memory(0);
    let first = timeline.step();
    let mut inputs: Vec<_> = inputs.iter().collect();
    inputs.sort_by_key(|timed| timed.delay);
    for timed in inputs {
        timeline.seek_watched(first.saturating_add(timed.delay), progress);
        timeline.check()?;
        let mut inputs = timed.inputs.clone();
        if let Some(guess) = Input::place(&mut inputs, timeline.present()) {
            tell(guess);
        }
        let applied = inputs.into_iter().try_for_each(|input| timeline.apply(input));
        applied.with_context(|| format!("--input {}", timed.typed))?;
    }
    timeline.seek_watched(first, progress);
    timeline.check()?;
    Ok(timeline)
}

/// What was `typed`, unless that names a rule's file. Then it is that rule's whole text.
fn rule_or_its_file(typed: &str) -> Result<String> {
    let path = Path::new(typed);
    let name = path.file_stem().unwrap_or_default().display();
    let heading = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("rule") => String::new(),
        Some("table") => format!("@RULE {name}\n@TABLE\n"),
        Some("tree") => format!("@RULE {name}\n@TREE\n"),
        _ => return Ok(typed.to_owned()),
    };
    Ok(heading + &ghostline_catalog::read_text(path)?)
}

pub fn source(arguments: &arguments::Source) -> Result<Source> {
    let is_piped = arguments.is_piped();
    let name = if is_piped { "standard input".as_ref() } else { &*arguments.source };
    let mut source = Source::new(name);
    if let Some(format) = &arguments.format {
        source = source.format(format);
    }
    if arguments.trust {
        source = source.trusted();
    }
    for folder in &arguments.rules {
        ensure!(folder.is_dir(), "--rules {}: there is no such folder", folder.display());
        source = source.look_in(folder);
    }
    if is_piped {
        source = source.nameless_contents(io::stdin().lock())?;
    }
    let rule = arguments.rule.as_deref().map(rule_or_its_file).transpose()?;
    // The rule comes first, so that `--set torus` wins over its suffix.
    let arguments::Source { seed, memory, compress, .. } = arguments;
    for (name, value) in
        [("rule", &rule), ("seed", seed), ("memory", memory), ("compress", compress)]
    {
        if let Some(value) = value {
            source = source.set(name, value);
        }
    }
    Ok(arguments.settings.iter().fold(source, |source, (name, value)| source.set(name, value)))
}
