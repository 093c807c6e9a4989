//! A world as a map of its cells, which the tests of the many-state rules step by the rule's definition.

use std::collections::{BTreeMap, BTreeSet};

use ghostline_core::World;
use ghostline_life::{Life, Start};
use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// By row and column.
pub type Cells = BTreeMap<(i64, i64), u8>;

pub fn open(start: Start<'_>, settings: &[(&str, &str)]) -> Life {
    let settings: Vec<_> =
        settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    start.open(&settings).unwrap().life
}

pub fn after(steps: u64, mut life: Life) -> Life {
    life.advance(steps);
    life
}

/// Random cells in the top left corner, which take their states from `states`.
pub fn sown(
    settings: &[(&str, &str)],
    (width, height): (i64, i64),
    states: &[u8],
    seed: u64,
) -> Life {
    let (mut life, mut random) =
        (open(Start::cells("").unwrap(), settings), ChaCha8Rng::seed_from_u64(seed));
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        life.set_state(row, column, states[random.next_u32() as usize % states.len()]).unwrap();
    }
    life
}

/// With the marks, which `live_cells` leaves out.
pub fn cells(life: &Life) -> Cells {
    let Some([x, y, width, height]) = life.bounds().map(|it| it.map(|it| it as i64)) else {
        return Cells::new();
    };
    let corner = life.point_of(0, 0);
    let (left, top) = (x - corner.x.floor() as i64, y - corner.y.floor() as i64);
    let places =
        (top..top + height).flat_map(|row| (left..left + width).map(move |column| (row, column)));
    places
        .map(|(row, column)| ((row, column), life.state(row, column)))
        .filter(|it| it.1 != 0)
        .collect()
}

/// One step of a rule that is given the nine cells in reading order, on the grid of `like`.
pub fn step_by_nine(like: &Life, cells: &Cells, next: impl Fn([u8; 9]) -> u8) -> Cells {
    let around = |(row, column)| {
        let [a, b, c, d, e, f, g, h] = like.neighbors(row, column);
        [a, b, c, d, (row, column), e, f, g, h]
    };
    let places: BTreeSet<_> = cells.keys().flat_map(|&place| around(place)).collect();
    let on_the_grid =
        places.into_iter().filter(|&(row, column)| like.holds(like.point_of(row, column)));
    let next_of = |place| next(around(place).map(|it| cells.get(&it).copied().unwrap_or(0)));
    on_the_grid.map(|place| (place, next_of(place))).filter(|it| it.1 != 0).collect()
}

/// Each is at least 12 by 10. The plane comes with each of its engines.
pub fn grids_and_engines() -> impl Strategy<Value = (&'static str, &'static str)> {
    let bounded = [
        ":T12,10",
        ":T33,40",
        ":T0,32",
        ":T13+5,11",
        ":P14,35",
        ":P0,10",
        ":K12*,13",
        ":C15,10",
        ":S12",
    ];
    prop_oneof![
        Just(("", "tiles")),
        Just(("", "hashlife")),
        (prop::sample::select(bounded.to_vec()), Just("auto"))
    ]
}

pub fn config(seed: u64, cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(seed),
        cases,
        ..ProptestConfig::default()
    }
}
