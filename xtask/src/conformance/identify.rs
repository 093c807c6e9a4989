//! The figures of oscillators and spaceships, against sets of cells and the definitions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ghostline::life::{Life, Neighborhood, Rule};
use ghostline::{Budget, Fate, Source, Value, Verdict, World};

use super::collection::files;

/// The twin is slow, so it takes no more cells than this in all the phases of a pattern.
const MOST_CELLS: u128 = 10_000;
/// In cells.
const LARGEST_FILE: u128 = 8000;
const SOUPS: u64 = 240;

type Cells = BTreeSet<(i64, i64)>;

/// Says how many patterns were checked: of the ash of small soups, and of the `collection`.
pub fn run(collection: &Path) -> Result<[usize; 2]> {
    let rules = ["B3/S23", "B36/S125", "B2-a/S12", "B3678/S34678"].into_iter().cycle();
    let soups = (0..SOUPS)
        .zip(rules)
        .map(|(seed, rule)| Source::new("soup:7").set("seed", seed).set("rule", rule));
    let mut codes = BTreeSet::new();
    for file in
        [files(&collection.join("Life/Oscillators"))?, files(&collection.join("Life/Spaceships"))?]
            .concat()
    {
        codes.extend(fate_of(&Source::new(file)).iter().flat_map(codes_in));
    }
    Ok([check_all(soups)?, check_all(codes.into_iter().map(Source::new))?])
}

/// `None` for a script, or a pattern that is large or has marks.
fn fate_of(source: &Source) -> Option<Fate<Life>> {
    let opened = source.open().ok()?;
    let life = opened.timeline.present().get::<Life>()?;
    (life.population() < LARGEST_FILE && life.rule().states() == 2)
        .then(|| life.fate(&Budget::steps(700)))
}

/// Most files have many objects side by side.
fn codes_in(fate: &Fate<Life>) -> Vec<String> {
    let Some(Value::List(entries)) = fate.findings.get("census") else { return Vec::new() };
    let code = |entry: &Value| {
        if let Value::Record(entry) = entry { entry.get("apgcode").cloned() } else { None }
    };
    entries
        .iter()
        .filter_map(code)
        .filter(|code| *code != Value::Null)
        .map(|code| code.to_string())
        .collect()
}

fn check_all(sources: impl Iterator<Item = Source>) -> Result<usize> {
    let mut checked = 0;
    for source in sources {
        let Some(fate) = fate_of(&source) else { continue };
        let size = fate.state.population() * u128::from(fate.period.unwrap_or(u64::MAX));
        if matches!(fate.verdict, Verdict::Cycle | Verdict::Moves) && size <= MOST_CELLS {
            check(&fate).with_context(|| format!("{source:?}"))?;
            checked += 1;
        }
    }
    ensure!(checked >= 10, "only {checked} patterns repeat");
    Ok(checked)
}

fn check(fate: &Fate<Life>) -> Result<()> {
    let period = fate.period.context("no period")? as usize;
    let phases: Vec<_> = phases_of(&fate.state).take(period + 1).collect();
    let changes: usize =
        phases.array_windows().map(|[one, next]| one.symmetric_difference(next).count()).sum();
    let is_image = |phase: &usize| {
        (0..8).any(|way| at_origin(&phases[*phase], way) == at_origin(&phases[0], 0))
    };
    let mut expected: Vec<(_, Value)> = vec![
        ("mod", (1..=period).find(is_image).into()),
        ("heat", (changes as f64 / period as f64).into()),
        ("min_population", phases.iter().map(Cells::len).min().into()),
        ("max_population", phases.iter().map(Cells::len).max().into()),
    ];
    if fate.verdict == Verdict::Cycle {
        let repeats = |cell, every: usize| {
            (0..period)
                .all(|it| phases[it].contains(cell) == phases[(it + every) % period].contains(cell))
        };
        let envelope: BTreeSet<_> = phases.iter().flatten().collect();
        let periods: Vec<_> =
            envelope.iter().map(|cell| (1..=period).find(|&it| repeats(cell, it))).collect();
        let [stator, strict] =
            [1, period].map(|own| periods.iter().filter(|&&it| it == Some(own)).count());
        let (all, rotor) = (periods.len() as f64, periods.len() - stator);
        expected.extend([
            ("rotor", rotor.into()),
            ("stator", stator.into()),
            ("volatility", (rotor as f64 / all).into()),
            ("strict_volatility", (strict as f64 / all).into()),
        ]);
    }
    for (key, value) in expected {
        ensure!(fate.findings.get(key) == Some(&value), "{key} should be {value}");
    }
    check_range(fate, &phases)
}

/// It runs the same in `min_rule` and `max_rule`, and otherwise with any one transition less than the first or more than the second.
fn check_range(fate: &Fate<Life>, phases: &[Cells]) -> Result<()> {
    let runs_alike = |rule: Rule| {
        anyhow::Ok(
            phases_of(&fate.state.clone().with_rule(rule)?)
                .zip(phases)
                .all(|(own, its)| own == *its),
        )
    };
    let all: Vec<Neighborhood> = (0..512)
        .map(|bits| std::array::from_fn(|y| std::array::from_fn(|x| bits >> (3 * y + x) & 1 == 1)))
        .collect();
    let transition_of: BTreeMap<_, _> =
        all.iter().map(|&cells| (cells, least_image(cells))).collect();
    for (key, outcome_at_the_edge) in [("min_rule", true), ("max_rule", false)] {
        let end: Rule = fate.findings.get(key).context(key)?.to_string().parse()?;
        ensure!(runs_alike(end.clone())?, "it runs otherwise in {end}");
        for &transition in all
            .iter()
            .filter(|&&it| transition_of[&it] == it && end.next(it) == outcome_at_the_edge)
        {
            let outside =
                Rule::from_fn(|cells| end.next(cells) != (transition_of[&cells] == transition));
            ensure!(
                !runs_alike(outside.clone())?,
                "it runs the same in {outside}, which is outside {key}"
            );
        }
    }
    Ok(())
}

fn phases_of(life: &Life) -> impl Iterator<Item = Cells> + use<> {
    std::iter::once(life.clone()).chain(life.future()).map(|state| state.live_cells().collect())
}

fn turned((y, x): (i64, i64), way: u8) -> (i64, i64) {
    let [y, x] = [(y, 1), (x, 2)].map(|(it, bit)| if way & bit == 0 { it } else { -it });
    if way & 4 == 0 { (y, x) } else { (x, y) }
}

fn at_origin(cells: &Cells, way: u8) -> Cells {
    let image: Cells = cells.iter().map(|&cell| turned(cell, way)).collect();
    let (top, left) = image.first().copied().unwrap_or_default();
    image.iter().map(|(y, x)| (y - top, x - left)).collect()
}

fn least_image(cells: Neighborhood) -> Neighborhood {
    let image = |way| {
        std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let (y, x) = turned((row as i64 - 1, column as i64 - 1), way);
                cells[(y + 1) as usize][(x + 1) as usize]
            })
        })
    };
    (0..8).map(image).min().unwrap_or(cells)
}
