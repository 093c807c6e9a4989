//! Checks the files that a command is to write, before it does any work.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ghostline_catalog::{Source, disk};
use same_file::Handle;

use crate::arguments;

/// The files that a command reads, and those that it has claimed to write.
#[derive(Default)]
pub struct Outputs {
    source: Option<Handle>,
    /// The files that are read with the source. There may be more tiles than can be open at once.
    others: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

/// Whether `path` is the `-` that stands for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What tells a file from all others, however it is named. Opening a pipe could wait for ever, and
/// there is nothing in one to lose.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_one_file(one: &Path, other: &Path) -> bool {
    let [one_name, other_name] = [one, other].map(|path| disk::resolved(path).into_os_string());
    // These systems usually ignore letter case, and a file that is not there yet cannot be asked.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    one_name == other_name
        || (ignores_case && one_name.eq_ignore_ascii_case(other_name))
        || handle(one).is_some_and(|it| Some(it) == handle(other))
}

impl Outputs {
    /// For a command that reads `source`, which it has made from `arguments`.
    pub fn beside(arguments: &arguments::Source, source: &Source) -> Self {
        let mut files = source.files().into_iter();
        let source = if arguments.is_piped() {
            Handle::stdin().ok()
        } else {
            files.next().and_then(|it| handle(&it))
        };
        // A setting may name a file too, such as a raster of runoff.
        let named = arguments.settings.iter().map(|(_, value)| PathBuf::from(value));
        Self { source, others: files.chain(named).collect(), claimed: Vec::new() }
    }

    /// Notes that a further `source` is read.
    pub fn spare(&mut self, source: &Source) {
        self.others.extend(source.files());
    }

    /// Claims `path` for a state of the world, which may take the place of `source` in its own format.
    pub fn claim_for_state(&mut self, path: &Path, source: &Source) -> Result<()> {
        if source.has_format_of(path) && handle(path) == self.source {
            self.source = None;
        }
        self.claim(path)
    }

    /// Claims `path` for something other than the world itself, such as a picture or a table.
    pub fn claim(&mut self, path: &Path) -> Result<()> {
        self.check(path)?;
        self.claimed.push(path.to_owned());
        Ok(())
    }

    /// Says whether `path` could be claimed.
    pub fn check(&self, path: &Path) -> Result<()> {
        let is_input = |own: Handle| {
            Some(&own) == self.source.as_ref()
                || self.others.iter().any(|it| handle(it).as_ref() == Some(&own))
        };
        ensure!(
            !handle(path).is_some_and(is_input),
            "{}: this would replace the source with another kind of data; choose another name",
            path.display()
        );
        self.check_companion(path)
    }

    /// Checks a file that is written along with an output, such as a `.prj`. Outputs may share one.
    pub fn check_companion(&self, path: &Path) -> Result<()> {
        let name = path.display();
        if let Some(other) = self.claimed.iter().find(|other| is_one_file(path, other)) {
            bail!(
                "{name}: two outputs cannot go to one file, and {} is the same file",
                other.display()
            );
        }
        disk::check_writable(path).with_context(|| name.to_string())
    }
}
