//! One soup to its end by the ordinary search for a fate, for the rules that the arena cannot run.

use ghostline_core::{Budget, Value, Verdict, World};

use super::arena::STRIDE;
use super::codes::Codes;
use super::growing;
use super::search::{MOST_CELLS, MOST_PASSES, Outcome};
use crate::{Life, fate};

/// The passes before the first look. Each later one comes when the soup is half as old again.
const FIRST_LOOK: usize = 8;

/// Leaves the soup's objects in `found`.
pub fn outcome(soup: &Life, codes: &mut Codes, found: &mut Vec<u32>) -> Outcome {
    let (mut state, mut populations, mut next_look) = (soup.clone(), Vec::new(), FIRST_LOOK);
    while populations.len() < MOST_PASSES
        && populations.last().is_none_or(|&it| it <= MOST_CELLS as u128)
    {
        state.advance(STRIDE as u64);
        populations.push(state.cells.saturating_count());
        if populations.len() < next_look {
            continue;
        }
        next_look += next_look / 2;
        // With no steps to spend, it looks only at what the state does from now on.
        let fate = fate::search(&state, &Budget::steps(0));
        let by = (populations.len() * STRIDE) as u64 + fate.step.unwrap_or(0);
        match (fate.verdict, fate.findings.get("census")) {
            (Verdict::Grows, _) => return Outcome::Unsettled(Some(growing::of_fate(&fate))),
            (Verdict::Extinct, _) => return Outcome::Settled { by },
            (_, Some(Value::List(entries))) => {
                let Some(objects) = entries.iter().map(code_and_count).collect::<Option<Vec<_>>>()
                else {
                    break;
                };
                objects.into_iter().for_each(|(code, count)| {
                    found.extend(std::iter::repeat_n(codes.number(code), count))
                });
                return Outcome::Settled { by };
            }
            _ => {}
        }
    }
    Outcome::Unsettled(growing::kind(soup, &populations))
}

fn code_and_count(entry: &Value) -> Option<(&str, usize)> {
    let Value::Record(entry) = entry else { return None };
    let Value::Text(code) = entry.get("apgcode")? else { return None };
    Some((code, entry.get("count")?.as_integer()?))
}
