//! Opening and saving a model, which the page does by itself. Neither runs any code, and neither is ever a miss, so
//! the text can be shown while Python loads.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ghostline_catalog::document::{self, DocumentError};
use ghostline_catalog::{AnyWorld, PYTHON_EXTENSION, PYTHON_KIND, disk};
use ghostline_core::{Timeline, text};
use ghostline_files::{LibraryError, Opened};
use ghostline_model::{Script, example_script};

use crate::documents::write_as_written;
use crate::link::Link;
use crate::protocol::Complaint;
use crate::scripts::{Code, start_of};
use crate::stand_in::StandIn;

const DOCUMENT_EXTENSION: &str = ".ghost";
/// The page reads no more of a file to see whether it is a model.
const LARGEST_DOCUMENT: u64 = 4 << 20;

/// `None` if `source` is no model. Otherwise it asks for a `sandbox`.
pub fn open(
    source: &Path,
    sandbox: impl FnOnce(Script) -> Arc<Link>,
) -> Option<Result<Opened<AnyWorld>, LibraryError>> {
    let name = source.to_string_lossy();
    let opened = |timeline| Opened { timeline, notices: Vec::new() };
    let script = match example_script(&name) {
        Some(script) => script,
        None if has_extension(source, DOCUMENT_EXTENSION) => {
            let timeline = read_document(&text_of(source)?, sandbox)?;
            return Some(
                timeline.map(opened).map_err(|error| Complaint::about(&name, error).into()),
            );
        }
        None if has_extension(source, PYTHON_EXTENSION) => {
            Script::new(source.file_name()?.display().to_string(), text_of(source)?)
        }
        None => return None,
    };
    Some(Ok(opened(start_of(sandbox(script.clone()), &script).into())))
}

/// The timeline in a document at its own step, or `None` if that is no model's.
pub fn read_document(
    text: &str,
    sandbox: impl FnOnce(Script) -> Arc<Link>,
) -> Option<Result<Timeline<AnyWorld>, DocumentError>> {
    document::world_name(text).ok().filter(|name| name == PYTHON_KIND)?;
    let link = sandbox(Script::default());
    let wrap = |script: Script| start_of(link.clone(), &script);
    Some(document::read_as(text, &wrap).map(|(mut timeline, step)| {
        let start = timeline.start().get::<StandIn>();
        if let Some(script) = start.and_then(|it| serde_json::from_str(&it.outline.start).ok()) {
            link.set_script(script);
        }
        timeline.seek(step);
        timeline
    }))
}

/// Tells what the format could not keep.
pub fn save(
    code: &Code,
    timeline: &Timeline<AnyWorld>,
    path: &Path,
) -> Result<Vec<String>, LibraryError> {
    let (script, unpacked) = (code.script(), disk::without_gzip(path));
    let is_source = has_extension(&unpacked, PYTHON_EXTENSION);
    let saved = disk::save(path, |out| match is_source {
        true => out.write_all(script.source.as_bytes()),
        false if has_extension(&unpacked, DOCUMENT_EXTENSION) => write_as_written(timeline, out),
        false => Err(io::Error::other("a model is saved as .ghost or .py")),
    });
    saved.map_err(|error| Complaint::about(&path.to_string_lossy(), error))?;
    let is_untouched =
        timeline.step() == 0 && timeline.inputs().is_empty() && script.settings.is_empty();
    Ok(Vec::from_iter((is_source && !is_untouched).then(|| Script::LOSS.to_owned())))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&extension[1..]))
}

fn text_of(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    disk::open(path).ok()?.take(LARGEST_DOCUMENT).read_to_end(&mut bytes).ok()?;
    Some(text::decode(&bytes).into_owned())
}
