//! From the contents of a source to a timeline, with the user's settings applied.

use ghostline_core::kind::{Fit, Folders, Loaded, Request, Settings, Untyped};
use ghostline_core::{Input, Notice, Parameter, Timeline, World, settings};

use crate::formats::Candidate;
use crate::registry::{self, Entry};
use crate::{AnyWorld, Cause, document, sidecars};

pub type Opened = ghostline_files::Opened<AnyWorld>;

const READ_WHOLE: &str = "the file was read whole; the memory limits only the `fate` command, on a larger file with no inputs";
/// Scripts may give these to any world, so one with no use for them passes over them.
pub const IDLE_SETTINGS: [&str; 3] = ["seed", "memory", "compress"];

/// Reads `text` in the first of the formats that takes it. If none does, the fault is the one that the
/// last to try has found, since the later ones are choosier about what they try.
pub fn read_text(
    candidates: &[Candidate],
    text: &str,
    request: &Request<'_>,
) -> Result<Opened, Cause> {
    let mut fault = None;
    for &(entry, format) in candidates {
        let fit = if candidates.len() > 1 { (format.fit)(text) } else { Fit::Surely };
        let Some(read) = format.read_text.as_ref().filter(|_| fit != Fit::No) else { continue };
        match read(text, request) {
            Ok(loaded) => return begin(entry, loaded, request.settings),
            Err(error) if fit == Fit::Surely => return Err(Cause::of_reader(error)),
            Err(error) => fault = Some(error),
        }
    }
    Err(Cause::of_reader(fault.unwrap_or_else(|| "no kind of world takes this text".into())))
}

/// Starts a timeline with what a reader of `entry`'s kind has given.
pub fn begin(
    entry: &Entry,
    loaded: Loaded<Box<Untyped>>,
    settings: &Settings,
) -> Result<Opened, Cause> {
    let Loaded { world, step, mut notices } = loaded;
    let kind = entry.kind.name;
    let mut world =
        (entry.wrap)(world).filter(|world| world.name() == kind).ok_or(Cause::Misnamed(kind))?;
    notices.retain(|notice| !notice.is_overruled_by(settings));
    if !entry.kind.applies_settings {
        for input in inputs(settings, &world, &mut notices) {
            world.apply(&input)?;
        }
        notices.extend(without_effect(settings, &world));
    }
    notices.extend(remarks(&world));
    Ok(Opened { timeline: Timeline::starting_at(step, world), notices })
}

/// A document has a past, so new settings become inputs at its present step.
pub fn resume(
    text: &str,
    settings: &Settings,
    folders: &Folders,
    is_trusted: bool,
) -> Result<Opened, Cause> {
    let name = document::world_name(text)?;
    let mut timeline = match registry::named(&name) {
        None if name == registry::PYTHON_KIND => return Err(Cause::NeedsPython),
        Some(entry) if entry.kind.interpreter.is_some() => {
            if !is_trusted {
                return Err(Cause::Untrusted);
            }
            let (mut timeline, step) = (entry.restore)(&entry.kind, text, folders)?;
            timeline.seek(step);
            timeline
        }
        _ => document::replayed(restore_named(&name, text, folders)?)?,
    };
    let mut notices = Vec::new();
    for input in inputs(settings, timeline.present(), &mut notices) {
        timeline.apply(input)?;
    }
    if !settings.is_empty() {
        notices.extend(
            too_late(settings, timeline.present()).into_iter().chain(remarks(timeline.present())),
        );
    }
    Ok(Opened { timeline, notices })
}

/// Reads a document of any kind of world that has been registered, unless that would run code.
pub fn restore(text: &str) -> registry::Restored {
    restore_named(&document::world_name(text)?, text, &sidecars::folders(Vec::new()))
}

fn restore_named(name: &str, text: &str, folders: &Folders) -> registry::Restored {
    let entry = registry::named(name).filter(|entry| entry.kind.interpreter.is_none());
    let entry = entry.ok_or_else(|| document::other_world(name))?;
    (entry.restore)(&entry.kind, text, folders)
}

/// What to say of `settings` that could only have shaped `world` before it was made.
pub fn too_late(settings: &Settings, world: &AnyWorld) -> Option<Notice> {
    (registry::kind_of(world)?.too_late)(settings)
}

/// What the user should know about `world`, as it has been set.
pub fn remarks(world: &AnyWorld) -> Vec<Notice> {
    registry::kind_of(world).map(|kind| (kind.remarks)(world.untyped())).unwrap_or_default()
}

/// A notice for each of the `settings` whose parameter is idle in `world`.
fn without_effect(settings: &Settings, world: &AnyWorld) -> impl Iterator<Item = Notice> {
    settings.iter().filter_map(|(name, _)| {
        let parameter =
            Parameter::find(world.parameters().into_iter().map(|it| it.0), name).ok()?;
        Some(format!("`{}` has no effect, as {}", parameter.name, parameter.idle_because?).into())
    })
}

pub fn inputs(settings: &Settings, world: &AnyWorld, notices: &mut Vec<Notice>) -> Vec<Input> {
    let lacks = |name: &str| world.parameters().iter().all(|(parameter, _)| parameter.name != name);
    let (idle, used): (Vec<_>, Vec<_>) =
        settings.iter().partition(|(name, _)| IDLE_SETTINGS.contains(&&**name) && lacks(name));
    let can_stream = registry::kind_of(world).is_some_and(|kind| kind.stream.is_some());
    notices.extend(idle.iter().map(|(name, _)| match &**name {
        "memory" if can_stream => READ_WHOLE.to_owned().into(),
        _ => format!("the {name} has no effect in this world").into(),
    }));
    settings::as_inputs(used, world)
}
