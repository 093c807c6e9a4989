//! Counts what random soups settle into.

mod arena;
mod by_fate;
mod clusters;
mod codes;
mod escape;
mod growing;
mod records;
mod search;
mod series;
mod tally;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ghostline_core::{Progress, threads};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::fate::names::{name_of, recoded};
use crate::{Rule, Symmetry};
pub(crate) use clusters::LONGEST_PERIOD;
pub use records::Lifespan;
use series::Series;

/// A census with a symmetry has the second format version, so that a reader of the first cannot take its soups for our own.
const VERSIONS: [u64; 2] = [1, 2];
/// A kind is rare if it makes up no more than one in so many objects, or has turned up only once.
const RARITY: u64 = 100_000;
/// Spreads the censuses' seeds over those of the soups, so that no two share a soup in practice.
const SEED_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;

/// The objects that some random soups settle into, by apgcode. It is the same for any number of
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetry: Option<Symmetry>,
    soups: u64,
    objects: BTreeMap<String, u64>,
    names: BTreeMap<String, String>,
    samples: BTreeMap<String, u64>,
    unsettled: BTreeSet<u64>,
    /// A seed, and the first of its soups and the one after the last. Sorted, and apart.
    parts: Vec<[u64; 3]>,
    #[serde(default)]
    longest: Vec<Lifespan>,
    #[serde(default)]
    diehards: Vec<Lifespan>,
    /// The seeds of unsettled soups, by the way in which they grow.
    #[serde(default)]
    growing: BTreeMap<String, BTreeSet<u64>>,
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
    /// The seed of a soup that leaves one.
    pub sample: u64,
    /// Whether there are no more than one and its images, or it makes up no more than one in 100,000 objects.
    pub is_rare: bool,
}

/// Why a census could not be taken or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// Objects have no apgcodes in this rule.
    #[error("a census needs a life-like or a Generations rule, and {0} is neither")]
    Rule(String),
    /// The two are of these different rules or symmetries.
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
        version if VERSIONS.contains(&version) => Ok(version),
        other => Err(serde::de::Error::custom(format_args!(
            "the census has format version {other}, and this Ghostline reads 1 and 2"
        ))),
    }
}

impl Serialize for Census {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Marked<'census> {
            #[serde(flatten, with = "Census")]
            census: &'census Census,
            rare: Vec<&'census str>,
        }
        let rare = self.objects().into_iter().filter(|it| it.is_rare).map(|it| it.apgcode);
        Marked { census: self, rare: rare.collect() }.serialize(serializer)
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
    /// Runs the `soups` of a `seed`, on all of rayon's threads. Each is a `soup:16x16`.
    pub fn take(
        rule: &Rule,
        seed: u64,
        soups: Range<u64>,
        progress: &Progress,
    ) -> Result<Self, CensusError> {
        let mut census = Self::new(rule, None)?;
        census.add(seed, soups, progress)?;
        if progress.is_cancelled() { Err(CensusError::Cancelled) } else { Ok(census) }
    }

    /// One of no soups yet. With a `symmetry` it is for Catagolue's soups, whose seeds are then numbers.
    pub fn new(rule: &Rule, symmetry: Option<Symmetry>) -> Result<Self, CensusError> {
        if !rule.has_circuit() || rule.marks().is_some() {
            return Err(CensusError::Rule(rule.to_string()));
        }
        Ok(Self::empty(rule.to_string(), symmetry))
    }

    /// Runs more `soups` of a `seed`, on all of rayon's threads, and says how many. If `progress` is cancelled,
    /// those are the first few.
    pub fn add(
        &mut self,
        seed: u64,
        soups: Range<u64>,
        progress: &Progress,
    ) -> Result<u64, CensusError> {
        self.check_room(seed, &soups)?;
        let series = Series::new(
            self.rule.parse().map_err(|_| CensusError::Rule(self.rule.clone()))?,
            self.symmetry,
        );
        let (next, total) = (AtomicU64::new(0), soups.end.saturating_sub(soups.start));
        let tally = |_| {
            // A ticket that has been drawn is always worked off, so no soup is left out before the last.
            let tickets = std::iter::from_fn(|| {
                (!progress.is_cancelled()).then(|| next.fetch_add(1, Relaxed))
            });
            let tickets = tickets
                .take_while(|&done| done < total)
                .inspect(|&done| progress.report(done, total));
            tally::of(
                &series,
                tickets
                    .map(|done| seed.wrapping_mul(SEED_SPACING).wrapping_add(soups.start + done)),
                self,
            )
        };
        let tallies: Vec<Self> =
            threads::in_pool(|| (0..threads::count()).into_par_iter().map(tally).collect());
        let mut added = tallies.into_iter().try_fold(self.emptied(), Self::merge)?;
        let done = added.soups;
        added.parts.extend((done > 0).then_some([seed, soups.start, soups.start + done]));
        *self = self.clone().merge(added)?;
        Ok(done)
    }

    fn empty(rule: String, symmetry: Option<Symmetry>) -> Self {
        let (objects, names, samples, unsettled, parts, longest, diehards, growing) =
            Default::default();
        let version = VERSIONS[usize::from(symmetry.is_some())];
        Self {
            version,
            rule,
            symmetry,
            soups: 0,
            objects,
            names,
            samples,
            unsettled,
            parts,
            longest,
            diehards,
            growing,
        }
    }

    fn emptied(&self) -> Self {
        Self::empty(self.rule.clone(), self.symmetry)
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
        if (&self.rule, self.symmetry) != (&other.rule, other.symmetry) {
            let name = |census: Self| {
                census.rule + &census.symmetry.map(|it| format!(" in {it}")).unwrap_or_default()
            };
            return Err(CensusError::OtherRule(name(self), name(other)));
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
        records::merge(&mut self.longest, other.longest);
        records::merge(&mut self.diehards, other.diehards);
        other
            .growing
            .into_iter()
            .for_each(|(kind, seeds)| self.growing.entry(kind).or_default().extend(seeds));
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

    /// That of its soups, if they are Catagolue's.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// How many soups were run, those that did not settle included.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// Every kind of object, the commonest first.
    pub fn objects(&self) -> Vec<Counted<'_>> {
        let total = self.objects.values().fold(0, |total: u64, &count| total.saturating_add(count));
        let mut objects: Vec<_> = (self.objects.iter())
            .map(|(apgcode, &count)| {
                let sample = self.samples.get(apgcode).copied().unwrap_or(u64::MAX);
                Counted {
                    apgcode,
                    name: name_of(apgcode),
                    count,
                    sample,
                    is_rare: count
                        <= (total / RARITY).max(self.symmetry.map_or(1, Symmetry::images)),
                }
            })
            .collect();
        objects.sort_by_key(|object| std::cmp::Reverse(object.count));
        objects
    }

    /// The seeds of the soups that did not settle. Nothing of them is counted.
    pub fn unsettled(&self) -> impl ExactSizeIterator<Item = u64> {
        self.unsettled.iter().copied()
    }

    /// The ways in which those soups grow, such as `replicator`, each with its seeds.
    pub fn growing(&self) -> impl Iterator<Item = (&str, impl ExactSizeIterator<Item = u64>)> {
        self.growing.iter().map(|(kind, seeds)| (&**kind, seeds.iter().copied()))
    }

    /// The five soups that took longest to settle.
    pub fn longest(&self) -> &[Lifespan] {
        &self.longest
    }

    /// Of the soups that left nothing, the five that took longest.
    pub fn diehards(&self) -> &[Lifespan] {
        &self.diehards
    }
}
