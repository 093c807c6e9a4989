//! Pinhole against full trajectories of the original game.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ghostline::{AnyWorld, Budget, Source, Timeline, Value, Verdict, World};

pub fn trajectories_match(folder: &Path) -> Result<usize> {
    let mut compared = 0;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".csv"))
        else {
            continue;
        };
        let (level, normal) = name.split_once(".normal-").unwrap_or((name, "1.1"));
        let timeline = Source::new(folder.join(level).with_extension("pinhole"))
            .set("normal", normal)
            .open()?
            .timeline;
        trajectory_matches(timeline, &fs::read_to_string(&path)?).context(name.to_owned())?;
        compared += 1;
    }
    ensure!(compared > 0, "{} has no trajectories", folder.display());
    Ok(compared)
}

pub fn faults_are_gone(folder: &Path) -> Result<usize> {
    let fate = |name: &str| {
        let source =
            Source::new(folder.join(name).with_extension("pinhole")).set("physics", "rolling");
        Ok::<_, anyhow::Error>(source.open()?.timeline.present().fate(&Budget::default()))
    };
    let steady = ["bounce", "flat1", "order-live", "order-saved", "tunnel", "yoyo"]
        .map(|it| (it, Verdict::Steady));
    let others =
        [("goal", Verdict::Goal), ("roll5", Verdict::Escapes), ("roll30", Verdict::Escapes)];
    for (name, verdict) in steady.into_iter().chain(others) {
        ensure!(fate(name)?.verdict == verdict, "{name} {}", fate(name)?);
    }
    ensure!(
        fate("order-live")?.state.summary() == fate("order-saved")?.state.summary(),
        "the walls' order matters"
    );
    Ok(steady.len() + others.len())
}

fn trajectory_matches(mut timeline: Timeline<AnyWorld>, table: &str) -> Result<()> {
    for row in table.lines().skip(1) {
        let theirs = row.split(',').skip(1).map(|number| number.parse().map(f32::to_bits));
        let measures = timeline.present().measures();
        let ours = measures
            .iter()
            .filter_map(|(_, value)| Value::as_number(value))
            .map(|it| (it as f32).to_bits());
        ensure!(ours.eq(theirs.collect::<Result<Vec<_>, _>>()?), "differs from {row}");
        timeline.advance(1);
    }
    Ok(())
}
