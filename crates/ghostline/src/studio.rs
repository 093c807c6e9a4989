//! A world of your own in the studio.

use std::any::type_name;
use std::sync::Arc;

use ghostline_catalog::library::{Documents, Library};
use ghostline_studio::{Folders, Studio, WindowError};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Timeline, World};

/// Opens a world, or a timeline, in the studio, and returns when its window is closed. Call it from
/// the main thread.
///
/// The world can be played, edited and exported. To be saved too, it needs [`play_with_documents`].
///
/// ```no_run
/// ghostline::play(ghostline::Source::new("dozen").open()?.timeline)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play<W: World + Send + 'static>(world: impl Into<Timeline<W>>) -> Result<(), WindowError> {
    open(world.into(), None)
}

/// Like [`play`], for a world that serde can write and read. The studio then opens and saves `.ghost`
/// documents, and keeps unsaved work.
///
/// ```no_run
/// ghostline::play_with_documents(ghostline::puddle::Puddle::new(vec![2, 0, 3])?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play_with_documents<W>(world: impl Into<Timeline<W>>) -> Result<(), WindowError>
where
    W: World + Serialize + DeserializeOwned + Send + 'static,
{
    open(world.into(), Some(Arc::new(Documents)))
}

fn open<W: World + Send + 'static>(
    timeline: Timeline<W>,
    library: Option<Arc<dyn Library<W>>>,
) -> Result<(), WindowError> {
    let (studio, name) =
        (Studio::new(library, Folders::of_user(type_name::<W>())), timeline.present().name());
    ghostline_studio::run(studio.playing(timeline, name.as_ref()))
}
