//! The kernel on every instruction set that this CPU has, against a naive twin.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Kernel;
use super::kernel::{Around, REACH, TALLEST};
use super::tile::{self, BLANK, SIDE};
use crate::Rule;
use crate::torus::tests::{all_vectors, rules};

/// Each generation leaves out the cells at the edge, whose neighbours are unknown.
fn naive_step(cells: &[Vec<u8>], rule: &Rule) -> Vec<Vec<u8>> {
    let next = |rows: &[Vec<u8>], column: usize| {
        let lives =
            rule.next([0, 1, 2].map(|down| [0, 1, 2].map(|right| rows[down][column + right] == 1)));
        match rows[1][column + 1] {
            0 | 1 if lives => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % rule.states) as u8,
        }
    };
    cells
        .windows(3)
        .map(|rows| (0..rows[0].len() - 2).map(|column| next(rows, column)).collect())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 120, ..ProptestConfig::default() })]

    #[test]
    fn every_path_steps_like_the_naive_twin(
        rule in rules(),
        states in prop_oneof![Just(2), 2..10_u16, Just(256)],
        generations in 0..=REACH,
        seed: u64,
    ) {
        let rule = Rule { states: if rule.fills_the_void() { 2 } else { states }, ..rule };
        let (mut random, layers) = (ChaCha8Rng::seed_from_u64(seed), tile::layers_for(rule.states));
        let mut state = |_| (random.next_u32() % if random.next_u32() % 4 == 0 { rule.states.into() } else { 2 }) as u8;
        let cells: Vec<Vec<u8>> = (0..2 * SIDE).map(|_| (0..2 * SIDE).map(&mut state).collect()).collect();
        let mut tiles = [(); 4].map(|()| vec![BLANK; layers]);
        for (row, column) in (0..2 * SIDE).flat_map(|row| (0..2 * SIDE).map(move |column| (row, column))) {
            tile::paint(&mut tiles[row / SIDE * 2 + column / SIDE], row % SIDE, 1 << (column % SIDE), cells[row][column]);
        }
        let end = (0..generations).fold(cells, |cells, _| naive_step(&cells, &rule));
        let inset = (REACH - generations) as usize;
        for vectors in all_vectors() {
            let mut middle = vec![BLANK; layers];
            let around = tiles.each_ref().map(Vec::as_slice);
            Kernel { rule: rule.clone(), vectors }.step(Around::Four(&around), generations, false, &mut middle);
            let is_inverted = u8::from(rule.background_after(false, generations.into()));
            for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
                prop_assert_eq!(tile::state_at(&middle, row, column) ^ is_inverted, end[row + inset][column + inset], "{:?}", vectors);
            }
        }
    }

    #[test]
    fn a_strip_is_its_tiles_stepped_one_by_one(
        rule in rules(),
        (height, generations) in (2..=TALLEST, 0..=REACH),
        (background, seed) in any::<(bool, u64)>(),
    ) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let squares: Vec<_> = (0..3 * (height + 2)).map(|_| [BLANK.map(|_| random.next_u32())]).collect();
        let tiles: Vec<_> = squares.iter().map(|tile| &tile[..]).collect();
        for vectors in all_vectors() {
            let (kernel, mut together) = (Kernel { rule: rule.clone(), vectors }, vec![BLANK; height]);
            kernel.step(Around::Threes(&tiles), generations, background, &mut together);
            for (index, tile) in together.into_iter().enumerate() {
                let mut alone = [BLANK];
                kernel.step(Around::Threes(&tiles[3 * index..][..9]), generations, background, &mut alone);
                prop_assert_eq!([tile], alone, "{:?}", vectors);
            }
        }
    }
}
