//! Counts what random soups settle into.

mod arena;
mod clusters;
mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ghostline_core::{Progress, threads};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::fate::names::{name_of, recoded};
use crate::settings::Settings;
use crate::{Life, Rule};
pub(crate) use clusters::LONGEST_PERIOD;
use search::Search;

const VERSION: u64 = 1;
/// Spreads the censuses' seeds over those of the soups, so that no two share a soup in practice.
const SEED_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;

/// The objects that some 16 x 16 soups settle into, by apgcode. It is the same for any number of
/// threads, and for any way of cutting the soups into parts and [merging](Self::merge) those.
///
/// ```
/// # use ghostline_core::Progress;
/// # use ghostline_life::{Census, Rule};
/// let census = Census::take(&Rule::CONWAY, 0, 0..100, &Progress::new())?;
/// assert_eq!(census.objects()[0].name, Some("block"));
/// # Ok::<(), ghostline_life::CensusError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Census {
    #[serde(deserialize_with = "known_version")]
    version: u64,
    rule: String,
    soups: u64,
    objects: BTreeMap<String, u64>,
    names: BTreeMap<String, String>,
    samples: BTreeMap<String, u64>,
    unsettled: BTreeSet<u64>,
    /// A seed, and the first of its soups and the one after the last. Sorted, and apart.
    parts: Vec<[u64; 3]>,
}

/// One kind of object in a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counted<'census> {
    /// Its apgcode.
    pub apgcode: &'census str,
    /// Its common name, if it has one.
    pub name: Option<&'census str>,
    /// How many there are.
    pub count: u64,
    /// The seed of a `soup:16x16` that leaves one.
    pub sample: u64,
}

/// Why a census could not be taken or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// Objects have no apgcodes in this rule.
    #[error("a census needs a life-like rule of two states with no B0, and {0} is not one")]
    Rule(String),
    /// The two are of these different rules.
    #[error("a census of {0} cannot be merged with one of {1}")]
    OtherRule(String, String),
    /// Both have this soup of this seed.
    #[error("soup {0} of seed {1} would be counted twice")]
    Overlap(u64, u64),
    /// It was cancelled.
    #[error("the census was cancelled")]
    Cancelled,
}

fn known_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(serde::de::Error::custom(format_args!(
            "the census has format version {other}, and this Ghostline reads {VERSION}"
        ))),
    }
}

impl Serialize for Census {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// Our first release knew only the square's symmetries, so a hexagonal census that it saved has
/// several codes for one object. They become one here, or a merge would keep them apart.
impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Self::deserialize(deserializer)?;
        let may_be_hexagonal = |rule: &Rule| rule.heeded_places().contains(&false);
        let Some(rule) = saved.rule.parse().ok().filter(may_be_hexagonal) else { return Ok(saved) };
        let (objects, names, samples) = Default::default();
        let mut census = Self { objects, names, samples, ..saved.clone() };
        for Counted { apgcode, count, sample, .. } in saved.objects() {
            census.count(recoded(apgcode, &rule).as_deref().unwrap_or(apgcode), count, sample);
        }
        Ok(census)
    }
}

impl Census {
    /// Runs the `soups` of a `seed`, on all of rayon's threads.
    pub fn take(
        rule: &Rule,
        seed: u64,
        soups: Range<u64>,
        progress: &Progress,
    ) -> Result<Self, CensusError> {
        if !rule.is_plain() || rule.fills_the_void() {
            return Err(CensusError::Rule(rule.to_string()));
        }
        let (next, total) = (AtomicU64::new(0), soups.end.saturating_sub(soups.start));
        let tally = |_| {
            let mut search =
                Search::new(Life::empty(Settings { rule: rule.clone(), ..Settings::default() }));
            let mut census = Self::empty(rule);
            let tickets = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for done in tickets.take_while(|&done| done < total && !progress.is_cancelled()) {
                progress.report(done, total);
                let soup = seed.wrapping_mul(SEED_SPACING).wrapping_add(soups.start + done);
                match search.ash(soup) {
                    Some(ash) => ash
                        .iter()
                        .flat_map(|it| &it.codes)
                        .for_each(|code| census.count(code, 1, soup)),
                    None => drop(census.unsettled.insert(soup)),
                }
            }
            census
        };
        let tallies: Vec<Self> =
            threads::in_pool(|| (0..threads::count()).into_par_iter().map(tally).collect());
        let mut census = Self { soups: total, ..Self::empty(rule) };
        census.parts.extend((total > 0).then_some([seed, soups.start, soups.end]));
        let census = tallies.into_iter().try_fold(census, Self::merge)?;
        if progress.is_cancelled() { Err(CensusError::Cancelled) } else { Ok(census) }
    }

    fn empty(rule: &Rule) -> Self {
        let (objects, names, samples, unsettled, parts) = Default::default();
        Self {
            version: VERSION,
            rule: rule.to_string(),
            soups: 0,
            objects,
            names,
            samples,
            unsettled,
            parts,
        }
    }

    fn count(&mut self, code: &str, count: u64, sample: u64) {
        if let (Some(total), Some(least)) = (self.objects.get_mut(code), self.samples.get_mut(code))
        {
            (*total, *least) = (total.saturating_add(count), sample.min(*least));
            return;
        }
        self.objects.insert(code.to_owned(), count);
        self.samples.insert(code.to_owned(), sample);
        self.names.extend(name_of(code).map(|name| (code.to_owned(), name.to_owned())));
    }

    /// The census of the soups of both.
    pub fn merge(mut self, other: Self) -> Result<Self, CensusError> {
        if self.rule != other.rule {
            return Err(CensusError::OtherRule(self.rule, other.rule));
        }
        self.parts.extend(&other.parts);
        self.parts.sort_unstable();
        if let Some([_, [seed, first, _]]) =
            self.parts.array_windows().find(|[a, b]| a[0] == b[0] && b[1] < a[2])
        {
            return Err(CensusError::Overlap(*first, *seed));
        }
        self.parts.dedup_by(|next, kept| {
            let joins = [kept[0], kept[2]] == next[..2];
            kept[2] = if joins { next[2] } else { kept[2] };
            joins
        });
        other.objects().into_iter().for_each(|it| self.count(it.apgcode, it.count, it.sample));
        self.soups = self.soups.saturating_add(other.soups);
        self.unsettled.extend(other.unsettled);
        Ok(self)
    }

    /// Says beforehand whether a census of these `soups` of a `seed` could be merged with this one.
    #[doc(hidden)]
    pub fn check_room(&self, seed: u64, soups: &Range<u64>) -> Result<(), CensusError> {
        let shared = self
            .parts
            .iter()
            .find(|it| it[0] == seed && it[1].max(soups.start) < it[2].min(soups.end));
        shared.map_or(Ok(()), |part| Err(CensusError::Overlap(part[1].max(soups.start), seed)))
    }

    /// The rule, as Golly writes it.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// How many soups were run, those that did not settle included.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// Every kind of object, the commonest first.
    pub fn objects(&self) -> Vec<Counted<'_>> {
        let mut objects: Vec<_> = (self.objects.iter())
            .map(|(apgcode, &count)| {
                let sample = self.samples.get(apgcode).copied().unwrap_or(u64::MAX);
                Counted { apgcode, name: name_of(apgcode), count, sample }
            })
            .collect();
        objects.sort_by_key(|object| std::cmp::Reverse(object.count));
        objects
    }

    /// The seeds of the soups that did not settle. Nothing of them is counted.
    pub fn unsettled(&self) -> impl ExactSizeIterator<Item = u64> {
        self.unsettled.iter().copied()
    }
}
