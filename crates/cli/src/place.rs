//! `--place`, which adds other patterns to one of Life's.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use ghostline_catalog::{AnyWorld, Source};
use ghostline_core::text::{self, excerpt};
use ghostline_core::{Input, Measures, Timeline, World};
use ghostline_life::Life;

use crate::report::notice;

const FORM: &str = "SOURCE@X,Y, and then any of ,flip ,turn=DEGREES and ,phase=STEPS";
/// What a pose has, and a sweep can vary.
const NAMES: [&str; 5] = ["x", "y", "flip", "turn", "phase"];
/// A meeting is looked for no further ahead than this.
const LATEST_MEETING: u64 = 10_000;

/// What one `--place` says.
#[derive(Clone)]
pub struct Place {
    typed: String,
    source: String,
    pose: Pose,
}

/// A pattern is flipped, turned, put with its top left corner at x and y, and then run for `phase` steps by itself.
#[derive(Clone, Copy, Default)]
struct Pose {
    x: i64,
    y: i64,
    is_flipped: bool,
    degrees: i64,
    phase: u64,
}

/// The patterns of all the `--place` options.
pub struct Parts(Vec<(Place, Source, Life)>);

pub fn parse(typed: &str) -> Result<Place> {
    let (source, pose) = typed.rsplit_once('@').ok_or_else(|| anyhow!("expected {FORM}"))?;
    let mut place =
        Place { typed: typed.to_owned(), source: source.to_owned(), pose: Pose::default() };
    let [x, y, more @ ..] = &Vec::from_iter(pose.split(','))[..] else { bail!("expected {FORM}") };
    let more = more.iter().map(|setting| setting.split_once('=').unwrap_or((setting, "")));
    [("x", *x), ("y", y)]
        .into_iter()
        .chain(more)
        .try_for_each(|(name, value)| place.pose.set(name, value))?;
    Ok(place)
}

impl Pose {
    fn set(&mut self, name: &str, typed: &str) -> Result<()> {
        let (name, typed) = (name.trim().to_lowercase(), typed.trim().to_lowercase());
        let wrong = |expected: &str| {
            anyhow!("`{name}` cannot be `{}`; expected {expected}", excerpt(&typed))
        };
        let whole = || {
            text::integer(&typed)
                .and_then(|it| i64::try_from(it).ok())
                .ok_or_else(|| wrong("a whole number below 2^63"))
        };
        match (&*name, &*typed) {
            ("x", _) => self.x = whole()?,
            ("y", _) => self.y = whole()?,
            ("turn", _) => self.degrees = whole()?,
            ("phase", _) => {
                self.phase = whole()?.try_into().map_err(|_| wrong("0 or more steps"))?
            }
            ("flip", "" | "1" | "yes" | "true") => self.is_flipped = true,
            ("flip", "0" | "no" | "false") => self.is_flipped = false,
            ("flip", _) => return Err(wrong("yes or no")),
            _ => bail!("found `{}`; expected {FORM}", excerpt(&name)),
        }
        Ok(())
    }

    fn applied_to(self, pattern: &Life, host: &Life) -> Result<Life> {
        let part = host.as_part(pattern)?;
        let part = if self.is_flipped { part.flipped()? } else { part };
        let mut part = part.turned(self.degrees)?.shifted(self.x, self.y)?;
        part.advance(self.phase);
        part.failure().map_or(Ok(part), |failure| Err(failure.into()))
    }
}

fn life_in(world: &AnyWorld) -> Result<&Life> {
    world.get().with_context(|| {
        format!("only Life's patterns can be put together, and this is {}", world.name())
    })
}

impl Parts {
    /// Reads each under the rule of the `host`, whatever its own may be. The `folders` may have that rule's table.
    pub fn open(places: &[Place], folders: &[PathBuf], host: &AnyWorld) -> Result<Self> {
        let open = |place: &Place| {
            let mut source = folders.iter().fold(Source::new(&place.source), Source::look_in);
            let host = life_in(host)?;
            if let Input::Set(name, rule) =
                host.abilities().self_contained(Input::set("rule", host.rule()))
            {
                source = source.set(name, rule).set("torus", "none");
            }
            let opened = source.open()?;
            opened.notices.iter().for_each(notice);
            anyhow::Ok((place.clone(), source, life_in(opened.timeline.present())?.clone()))
        };
        let parts = places.iter().map(|place| open(place).with_context(|| place.option()));
        parts.collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// If a sweep's `name` is for a pose: which part's, and what it sets there. `x` is for the last, and `x1` for the first.
    pub fn target<'name>(&self, name: &'name str) -> Option<(usize, &'name str)> {
        let bare = name.trim_end_matches(|it: char| it.is_ascii_digit());
        let number = if bare == name { self.0.len() } else { name[bare.len()..].parse().ok()? };
        (NAMES.contains(&bare) && (1..=self.0.len()).contains(&number)).then(|| (number - 1, bare))
    }

    /// Adds them to the present of `timeline`, in the poses that a sweep's `settings` make of their own.
    pub fn add_to(
        &self,
        timeline: &mut Timeline<AnyWorld>,
        settings: &[(String, String)],
    ) -> Result<()> {
        for (part, (place, ..)) in self.posed(timeline.present(), settings)?.iter().zip(&self.0) {
            let input =
                life_in(timeline.present())?.input_adding(part).with_context(|| place.option())?;
            timeline.apply(input).with_context(|| place.option())?;
        }
        Ok(())
    }

    /// The step at which they and the `host` meet, if that is `within` so many, and the shape that they then have.
    pub fn meeting(
        &self,
        host: &AnyWorld,
        settings: &[(String, String)],
        within: u64,
    ) -> Result<Measures> {
        let meeting =
            life_in(host)?.meeting(&self.posed(host, settings)?, within.min(LATEST_MEETING));
        let (step, shape) = meeting.unzip();
        Ok(Measures::new().with("meets", step).with("collision", shape.flatten()))
    }

    /// Writes all that decides them, for a fingerprint.
    pub fn write_identity(&self, out: &mut impl Write) -> io::Result<()> {
        self.0.iter().try_for_each(|(place, source, _)| {
            writeln!(out, "{}", place.typed).and_then(|()| source.write_identity(out))
        })
    }

    fn posed(&self, host: &AnyWorld, settings: &[(String, String)]) -> Result<Vec<Life>> {
        let mut poses: Vec<_> = self.0.iter().map(|(place, ..)| place.pose).collect();
        for (name, value) in settings {
            self.target(name).map_or(Ok(()), |(index, name)| poses[index].set(name, value))?;
        }
        let parts = self.0.iter().zip(poses);
        parts
            .map(|((place, _, pattern), pose)| {
                pose.applied_to(pattern, life_in(host)?).with_context(|| place.option())
            })
            .collect()
    }
}

impl Place {
    fn option(&self) -> String {
        format!("--place {}", excerpt(&self.typed))
    }
}
