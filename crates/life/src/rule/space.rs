//! Lists and ranges of rules, as a sweep takes them.

use ghostline_core::{Axis, InputError, SweepError, table::rejoin_pairs, text::excerpt};

use super::{Counts, Form, Rule, parse_with_grid, range};

/// The rules of a list that has been cut at every comma, even at the one in `B3/S23:T50,40`.
pub fn listed(pieces: &[&str]) -> Result<Vec<String>, SweepError> {
    // A rule may begin with a digit too, as `23/3` does, but a grid's height has no slash.
    let is_height = |piece: &str| {
        let start = piece.split_once("..").map_or(piece, |(least, _)| least);
        start.starts_with(|it: char| it.is_ascii_digit()) && !start.contains('/')
    };
    let mut rules = Vec::new();
    let pieces = rejoin_ranges(pieces);
    for item in rejoin_pairs(&Vec::from_iter(pieces.iter().map(String::as_str)), is_height) {
        match item.split_once("..").filter(|_| !is_of_range(&item)) {
            Some((least, greatest)) => rules.extend(between(least, greatest)?),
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

/// Every B/S rule that has all the counts of `least` and none that `greatest` lacks, on their grid.
fn between(least: &str, greatest: &str) -> Result<Vec<String>, InputError> {
    let [least, greatest] = [least, greatest].map(|typed| {
        let spelled = parse_with_grid(typed.trim(), Default::default())
            .map_err(|(_, error)| InputError::refused(error))?;
        let (Form::Counts(Counts { birth, survival }), true) =
            (spelled.rule.form.clone(), spelled.rule.has_circuit())
        else {
            return Err(InputError::refused(format!(
                "a range needs B/S rules, and `{}` is not one",
                excerpt(typed)
            )));
        };
        Ok((u32::from(birth) << 9 | u32::from(survival), spelled))
    });
    let ((required, least), (allowed, greatest)) = (least?, greatest?);
    if required & !allowed != 0 || least.rule.states != greatest.rule.states {
        let reason = format!(
            "{} must have every count of {}, and as many states",
            greatest.rule, least.rule
        );
        return Err(InputError::refused(reason));
    }
    let suffix = greatest.grid.or(least.grid).map(|grid| format!(":{grid}")).unwrap_or_default();
    let spell = |counts: u32| {
        let form =
            Form::Counts(Counts { birth: (counts >> 9) as u16, survival: counts as u16 & 0x1ff });
        format!("{}{suffix}", Rule { form, ..least.rule.clone() })
    };
    Ok((required..=allowed)
        .filter(|it| it & required == required && it & !allowed == 0)
        .map(spell)
        .collect())
}
