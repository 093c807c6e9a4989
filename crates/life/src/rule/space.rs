//! Lists and ranges of rules, as a sweep takes them.

use foldhash::HashSet;
use ghostline_core::{Axis, InputError, SweepError, table::rejoin_pairs, text::excerpt};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::transitions::{TransitionSet, notations};
use super::{parse_with_grid, range};

/// The rules of a list that has been cut at every comma, even at the one in `B3/S23:T50,40`. A range
/// that has more rules than a `sample` gives only so many of them.
pub fn listed(pieces: &[&str], sample: Option<usize>) -> Result<Vec<String>, SweepError> {
    // A rule may begin with a digit too, as `23/3` does, but a grid's height has no slash.
    let is_height = |piece: &str| {
        let start = piece.split_once("..").map_or(piece, |(least, _)| least);
        start.starts_with(|it: char| it.is_ascii_digit()) && !start.contains('/')
    };
    let mut rules = Vec::new();
    let pieces = rejoin_ranges(pieces);
    for item in rejoin_pairs(&Vec::from_iter(pieces.iter().map(String::as_str)), is_height) {
        match item.split_once("..").filter(|_| !is_of_range(&item)) {
            Some((least, greatest)) => rules.extend(between(least, greatest, sample)?),
            None => rules.push(item),
        }
        if rules.len() > Axis::MOST_VALUES {
            return Err(SweepError::TooLarge);
        }
    }
    Ok(rules)
}

/// A Larger than Life rule has commas of its own, and dots that make no range of rules.
fn rejoin_ranges(pieces: &[&str]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for &piece in pieces {
        match joined.last_mut().filter(|it| is_of_range(it) && range::continues(piece)) {
            Some(rule) => *rule = format!("{rule},{piece}"),
            None => joined.push(piece.to_owned()),
        }
    }
    joined
}

fn is_of_range(rule: &str) -> bool {
    rule.split(',').next().is_some_and(range::is_begun_by)
}

/// Every rule that has all the transitions of `least` and none that `greatest` lacks, on their grid. They
/// are those of the plainest notation that can spell both, so two rules with no letters have only such between them.
pub fn between(
    least: &str,
    greatest: &str,
    sample: Option<usize>,
) -> Result<Vec<String>, InputError> {
    let ends = format!("`{}` and `{}`", excerpt(least), excerpt(greatest));
    let [least, greatest] = [least, greatest].map(|typed| {
        parse_with_grid(typed.trim(), Default::default())
            .map_err(|(_, error)| InputError::refused(error))
    });
    let (least, greatest) = (least?, greatest?);
    let shared = notations()
        .find_map(|it| Some((it, it.of_rule(&least.rule)?, it.of_rule(&greatest.rule)?)));
    let Some((notation, required, allowed)) =
        shared.filter(|_| least.rule.has_circuit() && greatest.rule.has_circuit())
    else {
        return Err(InputError::refused(format!(
            "a range needs B/S rules that are isotropic on one grid, and {ends} are not"
        )));
    };
    if required & !allowed != 0 || least.rule.states != greatest.rule.states {
        let reason = format!(
            "{} must have every count and letter of {}, and as many states",
            greatest.rule, least.rule
        );
        return Err(InputError::refused(reason));
    }
    let free = allowed & !required;
    let count = 1_u128 << free.count_ones();
    let choices = match sample.filter(|&sample| (sample as u128) < count) {
        Some(sample) => drawn_from(free, sample),
        None if count <= Axis::MOST_VALUES as u128 => subsets(free).collect(),
        None => {
            return Err(InputError::refused(format!(
                "the 2^{} rules between {ends} are past the limit of {}; a sample of them can be taken with --sample, or sample= in Python",
                free.count_ones(),
                Axis::MOST_VALUES
            )));
        }
    };
    let marks = least.rule.marks().map_or("", |marks| marks.suffix());
    let grid = greatest.grid.or(least.grid).map(|grid| format!(":{grid}")).unwrap_or_default();
    let states = least.rule.unmarked().states;
    Ok(choices
        .into_iter()
        .map(|chosen| notation.spelling(required | chosen, states) + marks + &grid)
        .collect())
}

/// In ascending order.
fn subsets(all: TransitionSet) -> impl Iterator<Item = TransitionSet> {
    std::iter::successors(Some(0), move |&subset: &TransitionSet| {
        (subset != all).then(|| subset.wrapping_sub(all) & all)
    })
}

/// So many different subsets at random. They are the same every time, and a larger sample begins with a smaller one.
fn drawn_from(all: TransitionSet, sample: usize) -> Vec<TransitionSet> {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(0), HashSet::default());
    let draws = std::iter::repeat_with(|| {
        (u128::from(random.next_u64()) << 64 | u128::from(random.next_u64())) & all
    });
    draws.filter(|&subset| seen.insert(subset)).take(sample).collect()
}
