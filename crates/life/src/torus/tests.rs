//! Every path that this CPU can run, against a naive twin.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;

type Cells = Vec<Vec<bool>>;

pub fn all_vectors() -> Vec<Vectors> {
    let mut all = Vec::from([512, 256, 128].map(Vectors::within));
    all.extend([Level::new(), Level::baseline(), Level::fallback()].map(Vectors::of));
    all
}

fn naive_step(cells: &Cells, rule: &Rule) -> Cells {
    let (height, width) = (cells.len(), cells[0].len());
    let next = |row: usize, column: usize| {
        rule.next([0, 1, 2].map(|down| {
            [0, 1, 2].map(|right| {
                cells[(row + height + down - 1) % height][(column + width + right - 1) % width]
            })
        }))
    };
    (0..height).map(|row| (0..width).map(|column| next(row, column)).collect()).collect()
}

fn torus_of(cells: &Cells, vectors: Vectors) -> Torus {
    let mut torus =
        Torus::for_vectors(Size::new(cells[0].len() as u64, cells.len() as u64).unwrap(), vectors);
    for (row, cells) in cells.iter().enumerate() {
        for (column, &alive) in cells.iter().enumerate() {
            torus.set(row, column, alive);
        }
    }
    torus
}

/// One row in `sparseness` has cells, so that there are gaps to skip.
fn random_cells(width: usize, height: usize, sparseness: u32, seed: u64) -> Cells {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let row = |_| {
        let filled = random.next_u32() % sparseness == 0;
        (0..width).map(|_| filled && random.next_u32() % 2 == 0).collect()
    };
    (0..height).map(row).collect()
}

pub fn rules() -> impl Strategy<Value = Rule> {
    let counts = || prop::collection::vec(0..=8_u8, 0..9);
    prop_oneof![
        Just(Rule::CONWAY),
        (counts(), counts())
            .prop_map(|(birth, survival)| Rule::from_counts(&birth, &survival).unwrap()),
        any::<u64>().prop_map(|seed| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            Rule::from_fn(|_| random.next_u32() % 2 == 0)
        }),
        (0..3_usize, 0..3_usize)
            .prop_map(|(row, column)| Rule::from_fn(|cells| cells[row][column])),
    ]
}

fn sizes() -> impl Strategy<Value = (usize, usize)> {
    let near_a_word = (1..4_usize, 0..3_usize).prop_map(|(words, past)| 64 * words - 1 + past);
    prop_oneof![
        (1..10_usize, 1..10_usize),
        (1..300_usize, 1..40_usize),
        (near_a_word, 1..40_usize),
        (1..20_usize, 100..700_usize),
        (4000..4300_usize, 1..4_usize),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn every_path_steps_like_the_naive_twin(
        (width, height) in sizes(),
        rule in rules(),
        (sparseness, seed) in (prop_oneof![Just(1), 2..200_u32], any::<u64>()),
        generations in 1..14_u64,
        (depth, tiers_per_thread, least_gap) in (1..9_usize, 1..30_usize, 0..6_usize),
    ) {
        let start = random_cells(width, height, sparseness, seed);
        let end = (0..generations).fold(start.clone(), |cells, _| naive_step(&cells, &rule));
        let threads = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        for vectors in all_vectors() {
            let (mut usual, mut odd) = (torus_of(&start, vectors), torus_of(&start, vectors));
            usual.advance(&rule, generations);
            threads.install(|| odd.advance_tuned(&rule, generations, Tuning { depth, tiers_per_thread, least_gap }));
            let expected = torus_of(&end, vectors);
            prop_assert!(usual == expected && odd == expected, "{vectors:?}");
        }
    }

    #[test]
    fn rows_counts_and_extents_agree_with_single_cells(
        (width, height) in sizes(),
        (sparseness, seed) in (1..9_u32, any::<u64>()),
    ) {
        let cells = random_cells(width, height, sparseness, seed);
        let places = || (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let live: Vec<_> = places().filter(|&(row, column)| cells[row][column]).collect();
        let span = |along: Vec<usize>| Some(*along.iter().min()?..along.iter().max()? + 1);
        let (rows, columns) = live.iter().copied().unzip();
        let extent = span(rows).zip(span(columns)).map(<[_; 2]>::from);
        for vectors in all_vectors() {
            let torus = torus_of(&cells, vectors);
            prop_assert!(places().all(|(row, column)| torus.get(row, column) == cells[row][column]));
            prop_assert_eq!(torus.population(), live.len() as u64);
            prop_assert_eq!(&torus.extent(), &extent);

            let (mut copy, mut plain, mut read) = (Torus::for_vectors(torus.size(), vectors), torus.blank_row(), Vec::new());
            for row in 0..height {
                torus.read_row(row, &mut plain);
                read.extend(bit_row::runs(&plain).flatten().map(|column| (row, column)));
                copy.write_row(row, &plain);
            }
            prop_assert!(read == live && copy == torus);
        }
    }
}
