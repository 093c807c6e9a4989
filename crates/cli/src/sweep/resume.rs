//! A file of rows that grows as they come, and is taken up again where it ends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use ghostline_catalog::disk;
use ghostline_core::text::counted;
use ghostline_core::{Measures, Progress, Row};

use super::{Layout, Plan, count_failure};
use crate::{progress, report::notice};

const LONGEST_LINE: u64 = 64 << 20;

/// The start of a file that this sweep would write too.
#[derive(Default)]
struct Kept {
    bytes: u64,
    rows: u64,
    failures: u64,
}

/// Returns how many rows failed. Any other file at `path` stays until all the rows are there.
pub fn write(plan: &Plan<'_>, layout: &Layout, path: &Path) -> Result<u64> {
    let (file, start) = open(plan, layout, path)?;
    if start.is_some() || file.metadata()?.len() == 0 {
        return extend(plan, layout, path, file, start);
    }
    let beside = path.with_added_extension("partial");
    let (file, start) = open(plan, layout, &beside)?;
    let failures = extend(plan, layout, &beside, file, start)?;
    disk::save(path, |out| io::copy(&mut File::open(&beside)?, out))?;
    Ok(disk::remove(&beside).map(|()| failures)?)
}

fn open(plan: &Plan<'_>, layout: &Layout, path: &Path) -> Result<(File, Option<Kept>)> {
    ensure!(path.is_file() || !path.exists(), "this is there already, and is not an ordinary file");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let start = kept(plan, layout, BufReader::new(&file))?;
    Ok((file, start))
}

fn extend(
    plan: &Plan<'_>,
    layout: &Layout,
    path: &Path,
    mut file: File,
    start: Option<Kept>,
) -> Result<u64> {
    let Kept { bytes, rows, mut failures } = start.unwrap_or_default();
    if rows > 0 {
        notice(format_args!(
            "going on after the {} in {}; delete it to start anew",
            counted(rows, "row"),
            path.display()
        ));
    }
    file.set_len(bytes)?;
    file.seek(SeekFrom::End(0))?;
    if bytes == 0 {
        file.write_all(layout.header().as_bytes())?;
    }
    progress::shown("Sweeping", |progress| {
        plan.stream(rows..plan.sweep.rows().end, progress, |row| {
            count_failure(&row, &mut failures);
            file.write_all(layout.line(&row).as_bytes())
        })
    })?;
    file.sync_all()?;
    Ok(failures)
}

/// `None` unless `file` is an unfinished one of this sweep. A finished one is replaced, as any
/// other output would be.
fn kept(plan: &Plan<'_>, layout: &Layout, mut file: impl BufRead) -> io::Result<Option<Kept>> {
    // A line that was cut off counts for nothing.
    let mut whole_line = || {
        let mut line = Vec::new();
        file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        Ok::<_, io::Error>(String::from_utf8(line).ok().filter(|line| line.ends_with('\n')))
    };
    let header = layout.header();
    if !header.is_empty() && whole_line()?.as_ref() != Some(&header) {
        return Ok(None);
    }
    let mut kept = Kept { bytes: header.len() as u64, ..Kept::default() };
    // The file does not say what else was set, so some rows are worked out again: answers from the
    // first to the last, which other settings would change, and an unknown, which a larger budget might.
    let (mut samples, mut latest) = (BTreeMap::new(), [None, None]);
    while let Some(line) = whole_line()? {
        let bare = layout.line(&Row::new(plan.sweep.settings(kept.rows), &Measures::new()));
        let start = bare.trim_end_matches(['\n', ',', '}']).to_owned() + ",";
        if !line.starts_with(&start) || kept.rows + 1 == plan.sweep.rows().end {
            return Ok(None);
        }
        kept.bytes += line.len() as u64;
        if line[start.len()..].starts_with(',') || line[start.len()..].starts_with("\"error\"") {
            kept.failures += 1;
        } else {
            let is_unknown = line.contains("unknown");
            let answers = kept.rows - kept.failures + 1;
            samples.extend(answers.is_power_of_two().then(|| (kept.rows, line.clone())));
            latest[usize::from(is_unknown)] = Some((kept.rows, line));
        }
        kept.rows += 1;
    }
    samples.extend(latest.into_iter().flatten());
    let mut agrees = !samples.is_empty();
    for (index, line) in samples {
        plan.stream(index..index + 1, &Progress::new(), |row| {
            agrees &= layout.line(&row) == line;
            Ok(())
        })?;
    }
    Ok(agrees.then_some(kept))
}
