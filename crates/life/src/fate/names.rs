//! What objects are called.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use ghostline_core::{Measures, Value};
use num_integer::Integer;

use super::ash::Ash;
use super::identify::Portrait;
use super::orbit::{Orbit, Shift};
use super::symmetry::{Turn, turns};
use super::walker::Walker;
use crate::area::{Area, Run};
use crate::format::apgcode::shape;
use crate::{Life, PatternFormat, Rule, grid::Grid};

/// The code of anything wider or higher would be of no use to anyone.
const LARGEST_CODED: i128 = 1 << 10;
/// Longer codes stay out of a report.
const LONGEST_SHOWN: usize = 1000;

const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bipond"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
];

pub fn name_of(code: &str) -> Option<&'static str> {
    NAMES.iter().find(|(own, _)| *own == code).map(|&(_, name)| name)
}

/// Under B0 only the phases count that lie on the background of the even generations.
pub fn apgcode(orbit: &Orbit, rule: &Rule) -> Option<String> {
    let has_background = |phase: &usize| {
        rule.background_after(orbit.background, *phase as u64) == rule.background_after(false, 2)
    };
    let phases = (0..orbit.phases.len()).filter(has_background).map(|phase| &*orbit.phases[phase]);
    let shape = least_shape(phases, rule)?;
    Some(match (orbit.shift, orbit.period()) {
        ((0, 0), 1) => {
            format!("xs{}_{shape}", orbit.phases[0].iter().map(|run| run.length).sum::<i128>())
        }
        ((0, 0), period) => format!("xp{period}_{shape}"),
        (_, period) => format!("xq{period}_{shape}"),
    })
}

/// The shortest and then the first of the shapes of these `phases`, in every way that the rule allows them to be turned.
pub fn least_shape<'runs>(
    phases: impl IntoIterator<Item = &'runs [Run]>,
    rule: &Rule,
) -> Option<String> {
    let (ways, mut shapes) = (turns(rule), Vec::new());
    for phase in phases {
        let bounds = Area::around(phase.iter().copied());
        let has_marks = rule.marks().is_some() && phase.iter().any(|run| run.state > 1);
        (rule.has_circuit() && !has_marks && bounds.width().max(bounds.height()) <= LARGEST_CODED)
            .then_some(())?;
        let turned = |way: Turn| -> Vec<_> {
            let cells = phase
                .iter()
                .flat_map(|run| run.columns().map(move |x| (way.of((x, run.y)), run.state)));
            cells.map(|((x, y), state)| Run::cell(x, y, state)).collect()
        };
        shapes.extend(ways.iter().map(|&way| shape(&turned(way), rule.states)));
    }
    shapes.into_iter().min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}

/// Its apgcode if it has one, and its common name or else a description.
pub fn code_and_name(orbit: &Orbit, rule: &Rule) -> (Option<String>, String) {
    let code = apgcode(orbit, rule);
    let name =
        code.as_deref().and_then(name_of).map_or_else(|| description(orbit, rule), str::to_owned);
    (code, name)
}

/// The code that the object of another `code` has under `rule`, if it repeats as soon as a census asks.
pub fn recoded(code: &str, rule: &Rule) -> Option<String> {
    let life = Life::plane().with_rule(rule.clone()).ok()?;
    let life = life.with_pattern(PatternFormat::Apgcode, code).ok()?;
    apgcode(&Orbit::of(&life, crate::census::LONGEST_PERIOD)?, rule)
}

/// Such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`. It is the same for a ship however
/// it is turned, so on the hexagonal grid all six ways to a neighbour are orthogonal.
pub fn speed(period: u64, (across, down): Shift, rule: &Rule) -> String {
    let images = turns(rule).into_iter().map(|turn| turn.of((across.into(), down.into())));
    let lengths = images.map(|(x, y)| [x, y].map(|it| it.unsigned_abs() as u64));
    let [across, down] = lengths.min_by_key(|&[x, y]| (x + y, x.max(y))).unwrap_or_default();
    let common = period.gcd(&across).gcd(&down);
    let [far, near, period] = [across.max(down), across.min(down), period].map(|it| it / common);
    let (cells, direction) = match (far, near) {
        (_, 0) => (far.to_string(), "orthogonal"),
        _ if far == near => (far.to_string(), "diagonal"),
        _ => (format!("({far},{near})"), "oblique"),
    };
    let divisor = if period == 1 { String::new() } else { format!("/{period}") };
    format!("{}c{divisor} {direction}", if cells == "1" { "" } else { &cells })
}

/// The apgcode, the figures and the census of a pattern that repeats as a whole, as far as they can be had.
pub fn of_whole(life: &Life, period: u64, shift: Shift, walker: &Walker<'_>) -> Measures {
    let orbit = (life.settings.grid == Grid::PLANE).then(|| Orbit::of(life, period)).flatten();
    let code =
        orbit.and_then(|orbit| apgcode(&orbit, life.rule())).filter(|it| it.len() <= LONGEST_SHOWN);
    let ash = Ash::find(life, period, period, shift, walker);
    let named = code.map(|code| Measures::new().with("apgcode", code)).unwrap_or_default();
    let portrait = (life.settings.grid == Grid::PLANE)
        .then(|| Portrait::of(life, period, shift, || !walker.is_cancelled()));
    named
        .and(portrait.flatten().map(|it| it.findings()).unwrap_or_default())
        .and(ash.as_ref().map(of_ash).unwrap_or_default())
}

pub fn of_ash(ash: &Ash) -> Measures {
    Measures::new().with("census", Value::from_iter(entries(ash).map(|(entry, _)| entry)))
}

/// Its census says which periods the common one is made of.
pub fn of_collection(ash: &Ash) -> Measures {
    Measures::new().with(
        "census",
        Value::from_iter(entries(ash).map(|(entry, period)| entry.with("period", period))),
    )
}

/// One for each kind of object, with its period. The commonest come first.
fn entries(ash: &Ash) -> impl Iterator<Item = (Measures, u64)> {
    let mut shapes: HashMap<_, (&Orbit, u64)> = HashMap::default();
    // A wall that stands alone is no object.
    let is_alive = |run: &Run| ash.state.rule().counts(run.state);
    for object in ash.objects.iter().filter(|object| object.orbit.phases[0].iter().any(is_alive)) {
        shapes.entry(Rc::as_ptr(&object.orbit)).or_insert((&object.orbit, 0)).1 += 1;
    }
    let mut counts: BTreeMap<_, u64> = BTreeMap::new();
    for (orbit, count) in shapes.into_values() {
        *counts.entry((code_and_name(orbit, ash.state.rule()), orbit.period())).or_default() +=
            count;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(((code, name), period), count)| {
        (Measures::new().with("count", count).with("name", name).with("apgcode", code), period)
    })
}

fn description(orbit: &Orbit, rule: &Rule) -> String {
    match (orbit.shift, orbit.period()) {
        ((0, 0), 1) => "still life".to_owned(),
        ((0, 0), period) => format!("period {period} oscillator"),
        (shift, period) => format!("{} spaceship", speed(period, shift, rule)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_object_has_the_code_that_it_is_listed_under() {
        for (code, name) in NAMES {
            let life = Life::plane().with_pattern(PatternFormat::Apgcode, code).unwrap();
            assert_eq!(life.apgcode().as_deref(), Some(*code), "{name}");
        }
    }

    #[test]
    fn speeds_are_in_lowest_terms() {
        let speeds = [(4, (1, -1)), (4, (-2, 0)), (5, (0, 2)), (6, (1, 2)), (1, (1, 0))];
        assert_eq!(
            speeds.map(|(period, shift)| speed(period, shift, &Rule::CONWAY)),
            [
                "c/4 diagonal",
                "c/2 orthogonal",
                "2c/5 orthogonal",
                "(2,1)c/6 oblique",
                "c orthogonal"
            ]
        );
    }
}
