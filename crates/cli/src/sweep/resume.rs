//! A file of rows that grows as they come, and is taken up again where it ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ghostline_catalog::disk;
use ghostline_core::text::counted;
use ghostline_core::{Measures, Row};
use same_file::Handle;

use super::bookmark::Bookmark;
use super::{Layout, Plan, count_failure};
use crate::{progress, report::notice};

const LONGEST_LINE: u64 = 64 << 20;

/// The start of a file that this sweep has written before.
#[derive(Default)]
struct Kept {
    bytes: u64,
    rows: u64,
    failures: u64,
}

/// A sweep as it goes into a file.
struct Writer<'plan> {
    plan: &'plan Plan<'plan>,
    layout: &'plan Layout,
    fingerprint: u128,
}

/// Where the rows go while `path` holds something else, or is to be compressed.
pub fn partial(path: &Path) -> PathBuf {
    disk::resolved(path).with_added_extension("partial")
}

/// Returns how many rows failed. Any other file at `path` stays until all the rows are there.
pub fn write(plan: &Plan<'_>, layout: &Layout, path: &Path) -> Result<u64> {
    let mut bookmark = Bookmark::lock(&disk::resolved(path))?;
    let writer = Writer { plan, layout, fingerprint: plan.fingerprint(layout)? };
    let kept = writer.kept(path, &bookmark)?;
    if (kept.is_some() || is_free(path)) && !disk::is_gzip(path) {
        let failures = writer.extend(path, &mut bookmark, kept)?;
        return Ok(bookmark.clear().map(|()| failures)?);
    }

    let partial = partial(path);
    let mut partial_bookmark = Bookmark::lock(&partial)?;
    let kept = writer.kept(&partial, &partial_bookmark)?;
    ensure!(
        is_free(&partial) || partial_bookmark.is_set()?,
        "{} is in the way, and nothing says which sweep it is from; move or delete it",
        partial.display()
    );
    if kept.is_none() && (bookmark.is_set()? || partial_bookmark.is_set()?) {
        notice(format_args!(
            "starting anew, as the source, the options or the rows have changed since {} was begun",
            path.display()
        ));
    }
    let failures = writer.extend(&partial, &mut partial_bookmark, kept)?;
    disk::save(path, |out| io::copy(&mut File::open(&partial)?, out))?;
    bookmark.clear()?;
    partial_bookmark.clear()?;
    Ok(disk::remove(&partial).map(|()| failures)?)
}

/// Whether there is nothing at `path` that could be lost.
fn is_free(path: &Path) -> bool {
    path.metadata().map_or(true, |it| it.len() == 0)
}

impl Writer<'_> {
    /// Writes the rows that come after those `kept`, and returns how many of them all failed.
    fn extend(&self, path: &Path, bookmark: &mut Bookmark, kept: Option<Kept>) -> Result<u64> {
        let Kept { bytes, rows, mut failures } = kept.unwrap_or_default();
        if rows > 0 {
            notice(format_args!(
                "going on after the {} in {}; delete it to start anew",
                counted(rows, "row"),
                path.display()
            ));
        }
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(bytes)?;
        file.seek(SeekFrom::End(0))?;
        if bytes == 0 {
            // Only now that any other sweep's rows are gone may the bookmark claim the file.
            bookmark.set(self.fingerprint)?;
            file.write_all(self.layout.header().as_bytes())?;
        }
        progress::shown("Sweeping", |progress| {
            self.plan.stream(rows..self.plan.sweep.rows().end, progress, |row| {
                count_failure(&row, &mut failures);
                file.write_all(self.layout.line(&row).as_bytes())
            })
        })?;
        file.sync_all()?;
        // Any other command replaces a file whole, and knows nothing of the lock.
        let is_in_place = Handle::from_path(path).ok() == Some(Handle::from_file(file)?);
        ensure!(
            is_in_place,
            "another program has replaced or removed this file while the sweep was writing it"
        );
        Ok(failures)
    }

    /// `None` unless the file at `path` is an unfinished one of this very sweep.
    fn kept(&self, path: &Path, bookmark: &Bookmark) -> io::Result<Option<Kept>> {
        if !bookmark.is_of(self.fingerprint)? || !path.is_file() {
            return Ok(None);
        }
        let mut file = BufReader::new(File::open(path)?);
        // A line that was cut off counts for nothing.
        let mut whole_line = || {
            let mut line = Vec::new();
            file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            Ok::<_, io::Error>(String::from_utf8(line).ok().filter(|line| line.ends_with('\n')))
        };
        // The file may have been sorted or replaced since, so each row must still be in its place.
        let (header, sweep) = (self.layout.header(), &self.plan.sweep);
        if !header.is_empty() && whole_line()?.as_ref() != Some(&header) {
            return Ok(None);
        }
        let mut kept = Kept { bytes: header.len() as u64, ..Kept::default() };
        while let Some(line) = whole_line()? {
            let bare = self.layout.line(&Row::new(sweep.settings(kept.rows), &Measures::new()));
            let start = bare.trim_end_matches(['\n', ',', '}']).to_owned() + ",";
            let Some(rest) = line.strip_prefix(&start).filter(|_| kept.rows < sweep.rows().end)
            else {
                return Ok(None);
            };
            kept.failures += u64::from(rest.starts_with(',') || rest.starts_with("\"error\""));
            kept.bytes += line.len() as u64;
            kept.rows += 1;
        }
        Ok(Some(kept))
    }
}
