//! `record` and `demo`.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ghostline_catalog::{AnyWorld, Source};
use ghostline_catalog::{examples::DEMO, recording};
use ghostline_core::text::counted;
use ghostline_core::{Budget, Fate, GhostStyle, Ghosts, Measures, Timeline, Value, World};
use ghostline_render::{ImageFormat, ImageSize, RecordError, Recorded, Recording};

use crate::arguments::{self, Curve};
use crate::outputs::{Outputs, is_standard_output};
use crate::report::{Report, fate_sentence, notice, title};
use crate::{open, progress};

pub fn record(arguments: &arguments::Record) -> Result<Report> {
    let (source, path) = (open::source(&arguments.source)?, &arguments.output);
    if is_standard_output(path) {
        ensure!(
            !io::stdout().is_terminal(),
            "-o - writes a GIF, which a terminal cannot show; pipe it on, or name a file"
        );
    } else {
        ImageFormat::of(path)
            .ok_or(RecordError::UnknownFormat)
            .with_context(|| path.display().to_string())?;
        Outputs::beside(&arguments.source, &source).claim(path)?;
    }
    let timeline = open::played(open::start(&source)?, &arguments.source)?;
    if let Some(world_file) =
        timeline.present().stage().georeference.and(ImageFormat::world_file_of(path))
    {
        Outputs::beside(&arguments.source, &source).claim(&world_file)?;
    }
    let (name, title) = (timeline.present().name(), title(timeline.present()));
    let options = options(arguments, timeline.present())?;
    let recorded = write(timeline, path, options)?;
    if let Some(text) = recorded.notice() {
        notice(text);
    }

    let fate =
        recorded.fate.as_ref().map(|fate| fate_sentence(&title, fate) + "\n").unwrap_or_default();
    let Report { text, json } = describe(&recorded, path);
    let json = Measures::new().with("world", name).with("step", recorded.last_step).and(json);
    let json = json.and(recorded.fate.as_ref().map(Fate::summary).unwrap_or_default());
    Ok(Report { text: fate + &text, json })
}

pub fn demo(arguments: &arguments::Demo) -> Result<Report> {
    let program = ghostline_catalog::program_name();
    let folder = &arguments.output;
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let (mut text, mut worlds) = (String::new(), Vec::new());
    let paths = DEMO.map(|name| folder.join(name).with_extension("gif"));
    paths.iter().try_for_each(|path| Outputs::default().claim(path))?;
    for (name, path) in DEMO.into_iter().zip(paths) {
        let timeline = Source::new(name).open()?.timeline;
        let fate = Report::of_fate(&timeline.present().fate(&Budget::default()));
        let options = Recording::new().future(timeline.present().ghosts()).caption(true);
        let recording = describe(&write(timeline, &path, options)?, &path);
        text += &format!("$ {program} fate {name}\n{}{}\n", fate.text, recording.text);
        worlds.push(Measures::new().with("example", name).and(fate.json).and(recording.json));
    }
    text += &format!("`{program} examples` lists more worlds to try.\n");
    Ok(Report { text, json: Measures::new().with("examples", Value::from_iter(worlds)) })
}

fn options(arguments: &arguments::Record, world: &impl World) -> Result<Recording> {
    let size = arguments.cell_size.map(ImageSize::Cell).or(arguments.size).unwrap_or_default();
    let mut options = Recording::new()
        .theme(arguments.theme)
        .size(size)
        .caption(arguments.caption)
        .grid(arguments.grid);
    if let Some(view) = arguments.view {
        options = options.view(view, world);
    }
    if let Some(steps) = arguments.steps {
        options = options.steps(steps);
    }
    if let Some(every) = arguments.every {
        options = options.every(every);
    }
    if let Some(most) = arguments.max_steps {
        options = options.max_steps(most);
    }
    if let Some(speed) = arguments.speed {
        options = options.speed(speed);
    }
    if let Some(ghosts) = ghosts(&arguments.future, world)? {
        options = options.future(ghosts);
    }
    Ok(options)
}

fn ghosts(arguments: &arguments::Future, world: &impl World) -> Result<Option<Ghosts>> {
    let &arguments::Future { future, ghosts: count, ghost_every, curve } = arguments;
    ensure!(
        curve.is_none() || !world.positions().is_empty(),
        "--curve: this world has no paths to draw; use --future"
    );
    let mut ghosts = world.ghosts();
    ghosts.count = count.unwrap_or(ghosts.count);
    ghosts.every = ghost_every.unwrap_or(ghosts.every);
    ghosts.style = match curve {
        None => ghosts.style,
        Some(Curve::Only) => GhostStyle::Curve,
        Some(Curve::Both) => GhostStyle::Both,
    };
    Ok((future || count.is_some() || ghost_every.is_some() || curve.is_some()).then_some(ghosts))
}

fn write(timeline: Timeline<AnyWorld>, path: &Path, options: Recording) -> Result<Recorded> {
    progress::shown("Recording", |progress| save(timeline, path, &options.watched(progress)))
        .with_context(|| path.display().to_string())
}

pub fn save<W: World>(
    world: impl Into<Timeline<W>>,
    path: &Path,
    options: &Recording,
) -> Result<Recorded, RecordError> {
    if is_standard_output(path) {
        let mut out = BufWriter::new(io::stdout());
        let recorded = options.write(world, ImageFormat::Gif, &mut out)?;
        return Ok(out.flush().map(|()| recorded)?);
    }
    recording::save(world, path, options)
}

fn describe(recorded: &Recorded, path: &Path) -> Report {
    let (&Recorded { width, height, frames, last_step, .. }, file) =
        (recorded, path.display().to_string());
    let moment = match (frames, last_step) {
        (_, None) => "the final state".to_owned(),
        (1, Some(step)) => format!("step {step}"),
        (_, Some(step)) => format!("{} up to step {step}", counted(frames, "frame")),
    };
    Report {
        text: format!("Wrote {file}: {moment}, {width} x {height} pixels.\n"),
        json: Measures::new()
            .with("file", file)
            .with("frames", frames)
            .with("width", width)
            .with("height", height),
    }
}
