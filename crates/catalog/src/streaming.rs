//! The fate of a world that is larger than memory, worked out straight from its files into others.

use std::path::Path;

use ghostline_core::kind::{Request, Sink, Wanted};
use ghostline_core::{Fate, Measures, Notice, Progress};

use crate::registry::{self, Entry};
use crate::{Cause, Error, Source, disk, formats, sidecars};

/// What has been found.
pub struct Streamed {
    /// The name of the world.
    pub name: &'static str,
    /// That of the state, which is steady.
    pub summary: Measures,
    /// What the user should know about how the source was understood.
    pub notices: Vec<Notice>,
}

impl Streamed {
    /// It has no state.
    pub fn fate(&self) -> Fate<()> {
        Fate::steady(())
    }
}

/// Saves each of the `outputs`, which is a layer or with none the state. Does nothing and gives `None` if the
/// source should be opened as usual.
pub fn fate(
    source: &Source,
    outputs: &[(Option<&str>, &Path)],
    progress: &Progress,
) -> Result<Option<Streamed>, Error> {
    // Gzip cannot go back to write a file's head.
    let Some(path) = source.own_path().filter(|_| !outputs.iter().any(|it| disk::is_gzip(it.1)))
    else {
        return Ok(None);
    };
    let refusal = |cause: Cause| Error::new(path.display(), cause);
    let extensions = Vec::from_iter(outputs.iter().map(|(_, path)| formats::extension_of(path)));
    let wanted =
        outputs.iter().zip(&extensions).map(|(&(layer, _), extension)| Wanted { layer, extension });
    let wanted: Vec<_> = wanted.collect();
    for Entry { kind, .. } in registry::entries() {
        let Some(stream) = kind.stream else { continue };
        let planned =
            source.with_request(&|_| None, |request: &Request<'_>| stream(path, request, &wanted));
        let Some(work) = planned.map_err(Cause::of_reader).map_err(refusal)? else { continue };
        let paths = Vec::from_iter(outputs.iter().map(|&(_, path)| path));
        let (summary, mut notices) = disk::save_all(&paths, |files| {
            let mut sinks = Vec::from_iter(files.iter_mut().map(|file| file as &mut dyn Sink));
            work(&mut sinks, progress).map_err(Cause::of_reader)
        })
        .map_err(refusal)?;
        for (path, extension) in paths.iter().zip(&extensions) {
            let format = kind.formats.iter().find(|it| it.extensions.contains(&&**extension));
            let removed = sidecars::remove_derived(path, format.map_or(&[], |it| it.derived));
            removed.map_err(|error| Error::new(path.display(), error))?;
        }
        notices.retain(|notice| !notice.is_overruled_by(source.settings()));
        return Ok(Some(Streamed { name: kind.name, summary, notices }));
    }
    Ok(None)
}
