//! `.ghost` documents: a timeline as versioned JSON, for any world that serde can write.

use std::borrow::Cow;
use std::io::{self, Write};

use ghostline_core::text::{Located, excerpt, locate_json};
use ghostline_core::{Input, Timeline, World, timeline};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{contents::LARGEST_FILE, registry};

const FORMAT: &str = "ghostline";
/// Each world's own form tells the versions apart, by the keys that version 1 lacks.
const VERSION: u64 = 2;
const LONGEST_REPLAY: u64 = 1000;

/// Why a document could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DocumentError {
    /// The text is not JSON of a document's shape.
    #[error(transparent)]
    Format(#[from] Located<String>),
    /// The JSON is of some other kind.
    #[error(
        "this is not a Ghostline document: expected \"format\": \"{FORMAT}\" and a \"version\" from 1"
    )]
    Foreign,
    /// The document has this later format version.
    #[error(
        "the document has format version {0} and needs a newer Ghostline; this one reads up to {VERSION}"
    )]
    Newer(u64),
    /// The document holds a world of this name, which is not one that was expected.
    #[error("the document holds a world called `{0}`, which this program does not know")]
    OtherWorld(String),
    /// The steps contradict each other.
    #[error(
        "the steps are out of order: inputs must be sorted, and nothing may come before the start"
    )]
    OutOfOrder,
    /// The present has been left out, and is too far from the start.
    #[error(
        "the document has no present, and its step is past the limit of {LONGEST_REPLAY} from its start"
    )]
    NoPresent,
}

/// What can be read before the version and the world are known.
#[derive(Deserialize)]
struct Label {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u64,
    #[serde(default)]
    world: String,
}

#[derive(Serialize, Deserialize)]
struct Document<'timeline, State> {
    format: Cow<'timeline, str>,
    version: u64,
    world: Cow<'timeline, str>,
    step: u64,
    first_step: u64,
    start: State,
    inputs: Cow<'timeline, [(u64, Input)]>,
    /// The state at `step`, so that opening never has to replay a long run.
    present: Option<State>,
}

/// Refuses a document that could not be opened again.
struct Limited<Out> {
    out: Out,
    room: u64,
}

impl<Out: Write> Write for Limited<Out> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let refusal = || {
            let reason = format!("a document is limited to {} MiB", LARGEST_FILE >> 20);
            io::Error::new(io::ErrorKind::FileTooLarge, reason)
        };
        self.room = self.room.checked_sub(bytes.len() as u64).ok_or_else(refusal)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes `timeline` as a `.ghost` document.
pub fn write<W: World + Serialize>(timeline: &Timeline<W>, out: impl Write) -> io::Result<()> {
    write_parts(timeline, true, out)
}

/// Without its present, a document is smaller but must be replayed.
pub fn write_parts<W: World + Serialize>(
    timeline: &Timeline<W>,
    with_present: bool,
    out: impl Write,
) -> io::Result<()> {
    let untouched = timeline.step() == timeline.first_step() && timeline.inputs().is_empty();
    let document = Document {
        format: FORMAT.into(),
        version: VERSION,
        world: timeline.start().name().into(),
        step: timeline.step(),
        first_step: timeline.first_step(),
        start: timeline.start(),
        inputs: timeline.inputs().into(),
        present: (with_present && !untouched).then(|| timeline.present()),
    };
    let mut out = Limited { out, room: LARGEST_FILE };
    serde_json::to_writer(&mut out, &document)?;
    writeln!(out)
}

/// Reads a `.ghost` document that holds a `W`. A `Source` opens one of any registered kind.
pub fn read<W: World + DeserializeOwned>(text: &str) -> Result<Timeline<W>, DocumentError> {
    let name = world_name(text)?;
    let timeline = replayed(read_as::<W, W>(text, &|world| world)?)?;
    if timeline.start().name() == name { Ok(timeline) } else { Err(other_world(&name)) }
}

/// Nobody can cancel the opening of a file, so it must not take long.
pub(crate) fn replayed<W: World>(
    (mut timeline, step): (Timeline<W>, u64),
) -> Result<Timeline<W>, DocumentError> {
    if step - timeline.step() > LONGEST_REPLAY {
        return Err(DocumentError::NoPresent);
    }
    timeline.seek(step);
    Ok(timeline)
}

pub(crate) fn other_world(name: &str) -> DocumentError {
    DocumentError::OtherWorld(excerpt(name))
}

/// The kind of world that a document holds.
pub fn world_name(text: &str) -> Result<String, DocumentError> {
    let label: Label = serde_json::from_str(text).map_err(|error| locate_json(text, &error))?;
    match (label.format.as_str(), label.version) {
        (FORMAT, 1..=VERSION) => Ok(label.world),
        (FORMAT, newer @ 1..) => Err(DocumentError::Newer(newer)),
        _ => Err(DocumentError::Foreign),
    }
}

/// Also gives the document's step. If it has no present, the timeline has yet to be moved there.
pub fn read_as<State: DeserializeOwned, W: World>(
    text: &str,
    wrap: &dyn Fn(State) -> W,
) -> Result<(Timeline<W>, u64), DocumentError> {
    let Document::<State> { version, world, step, first_step, start, mut inputs, present, .. } =
        serde_json::from_str(text).map_err(|error| locate_json(text, &error))?;
    if let Some(entry) = registry::named(&world) {
        inputs.to_mut().iter_mut().for_each(|(_, input)| (entry.kind.upgrade)(version, input));
    }
    // At the first step it could only repeat the start, or contradict it.
    let present = present.filter(|_| step > first_step).map(wrap);
    timeline::restore((first_step, wrap(start)), inputs.into_owned(), step, present)
        .map(|timeline| (timeline, step))
        .ok_or(DocumentError::OutOfOrder)
}
