//! `--compare`: the other scenario, and what is said of the difference.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};
use ghostline_catalog::{AnyWorld, Source, layers};
use ghostline_core::{Input, Measures, Timeline, Value, World, timeline};

use crate::report::{Report, figures, notice};
use crate::{arguments, open, values};

pub struct Scenario {
    typed: String,
    pub source: Source,
    /// Whether it is the command's own source with another setting, and so gets the inputs too.
    is_variant: bool,
}

impl Scenario {
    /// `own` is the source that has been made of the `arguments`.
    pub fn new(typed: &OsStr, own: &Source, arguments: &arguments::Source) -> Self {
        let text = typed.to_string_lossy().into_owned();
        let setting = values::setting(&text).ok().filter(|_| !Path::new(typed).exists());
        let other = Source::new(typed);
        let source = match &setting {
            Some((name, value)) => own.clone().set(name, value),
            // A document has its own settings.
            None if other.has_format_of("a.ghost".as_ref()) => other,
            None => arguments.settings.iter().fold(other, |it, (name, value)| it.set(name, value)),
        };
        Self { typed: text, source, is_variant: setting.is_some() }
    }

    pub fn open(&self, arguments: &arguments::Source) -> Result<Timeline<AnyWorld>> {
        let opened = self.source.open().map_err(anyhow::Error::from).and_then(|opened| {
            if self.is_variant {
                return open::played(set_from_the_start(opened.timeline)?, arguments);
            }
            opened.notices.iter().for_each(|text| notice(format_args!("{}: {text}", self.typed)));
            Ok(opened.timeline)
        });
        opened.with_context(|| self.option())
    }

    fn option(&self) -> String {
        format!("--compare {}", self.typed)
    }

    /// Gives `world` with its layer of the difference, and adds the figures of that to the `report`.
    pub fn compare(
        &self,
        world: &AnyWorld,
        other: &AnyWorld,
        report: &mut Report,
    ) -> Result<AnyWorld> {
        let compared = layers::compared(world, other).with_context(|| self.option())?;
        if world == other {
            notice(
                "the two scenarios are the same; --compare NAME=VALUE compares with another setting",
            );
        }
        let (ours, theirs) = (world.parameters(), other.parameters());
        let differences = ours.iter().zip(&theirs).filter(|(own, other)| own.1 != other.1);
        let differences =
            Vec::from_iter(differences.map(|(_, (it, value))| format!("{}={value}", it.name)));
        if !self.is_variant && !differences.is_empty() {
            notice(format_args!(
                "{} has other settings too: {}",
                self.typed,
                differences.join(", ")
            ));
        }
        let (own, all) = (world.summary(), compared.summary());
        let changes = Vec::from_iter(all.iter().filter(|(name, _)| own.get(name).is_none()));
        report.text +=
            &format!("Compared with {}:\n{}", self.typed, figures(changes.iter().copied()));
        let add = |json: Measures, (name, value): (_, &Value)| json.with(name, value.clone());
        report.json = changes.into_iter().fold(std::mem::take(&mut report.json), add);
        Ok(compared)
    }
}

/// The variant's setting is the latest input of its timeline. In a document that would be too late for all that
/// has happened, so it is put first, in place of every other value of that parameter.
fn set_from_the_start(late: Timeline<AnyWorld>) -> Result<Timeline<AnyWorld>> {
    let Some((_, setting @ Input::Set(name, _))) = late.inputs().last() else { return Ok(late) };
    let is_replaced = |input: &Input| matches!(input, Input::Set(other, _) if other == name);
    let others = late.inputs().iter().filter(|(_, input)| !is_replaced(input)).cloned();
    let mut start = late.start().clone();
    start.apply(setting)?;
    let early = timeline::restore((late.first_step(), start), others.collect(), late.step(), None);
    let mut early = early.context("its inputs are out of order")?;
    early.seek(late.step());
    Ok(early)
}
