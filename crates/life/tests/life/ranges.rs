//! Larger than Life, against counting every cell of every neighbourhood.

use std::collections::BTreeMap;

use ghostline_core::{Budget, Input, Verdict, World};
use ghostline_life::{Life, Rule, Start};
use proptest::prelude::*;

use crate::twin::{Cells, after, cells, config, open, sown};

/// What the cell so far to the right and down adds to a count. The middle is left out.
fn weight(letter: char, range: i64, (x, y): (i64, i64)) -> i64 {
    let distance = ((x * x + y * y) as f64).sqrt();
    i64::from(match letter {
        'M' => true,
        'N' => x.abs() + y.abs() <= range,
        'C' => distance < range as f64 + 0.5,
        '2' => distance <= range as f64,
        'B' => (x ^ y) & 1 == 1,
        '*' => x * y * (x - y) * (x + y) == 0,
        'H' => x - y <= range && y - x <= range,
        _ => (x * 7 + y * y * 3 + y).rem_euclid(5) < 3,
    })
}

fn places(range: i64) -> impl Iterator<Item = (i64, i64)> {
    (-range..=range)
        .flat_map(move |y| (-range..=range).map(move |x| (x, y)))
        .filter(|&it| it != (0, 0))
}

struct Twin {
    neighbors: Vec<(i64, i64)>,
    /// Whether it wraps around, and its width and height, of which 0 has no end.
    grid: (bool, i64, i64),
    states: u8,
    birth: Vec<[usize; 2]>,
    survival: Vec<[usize; 2]>,
}

impl Twin {
    fn step(&self, cells: &Cells) -> Cells {
        let (wraps, width, height) = self.grid;
        let on_grid = |at: i64, side: i64| match side {
            0 => Some(at),
            _ if wraps => Some(at.rem_euclid(side)),
            _ => (0..side).contains(&at).then_some(at),
        };
        let mut counts: BTreeMap<_, usize> = cells.keys().map(|&place| (place, 0)).collect();
        for (&(row, column), _) in cells.iter().filter(|it| *it.1 == 1) {
            let seeing = self
                .neighbors
                .iter()
                .filter_map(|(x, y)| on_grid(row - y, height).zip(on_grid(column - x, width)));
            seeing.for_each(|place| *counts.entry(place).or_default() += 1);
        }
        let holds = |list: &[[usize; 2]], count| {
            list.iter().any(|&[least, most]| (least..=most).contains(&count))
        };
        let next = |(place, count)| match cells.get(&place) {
            None => (place, u8::from(holds(&self.birth, count))),
            Some(1) if holds(&self.survival, count) => (place, 1),
            Some(state) => (place, (state + 1) % self.states),
        };
        counts.into_iter().map(next).filter(|it| it.1 != 0).collect()
    }
}

proptest! {
    #![proptest_config(config(5, 60))]

    #[test]
    fn running_sums_count_as_the_naive_twin_does(
        letter in "[MNC2B*H@]",
        range in 1..7_i64,
        grid in prop::sample::select(vec![(false, 0, 0), (true, 20, 14), (true, 75, 160), (true, 0, 33), (false, 45, 17), (false, 21, 0)]),
        states in prop_oneof![Just(2_u8), 3..7_u8],
        shares in prop::array::uniform4(0..50_usize),
        engine in "auto|hashlife",
        seed: u64,
    ) {
        let letter = letter.chars().next().unwrap();
        let neighbors: Vec<_> = places(range).filter(|&it| weight(letter, range, it) == 1).collect();
        let [a, b, c, d] = shares.map(|share| share * neighbors.len() / 100);
        let (birth, survival) = (vec![[a + 1, a + 1 + b / 2], [neighbors.len(); 2]], vec![[0, 0], [c, c + d]]);
        let list = |list: &[[usize; 2]]| list.iter().map(|[least, most]| format!("{least}-{most}")).collect::<Vec<_>>().join(",");
        let bits: Vec<_> = places(range).map(|it| weight(letter, range, it)).collect();
        let digits = bits.chunks(4).map(|it| format!("{:x}", it.iter().fold(0, |all, bit| 2 * all + bit)));
        let custom: String = digits.filter(|_| letter == '@').collect();
        let rule = format!(
            "R{range},C{states},S{},B{},N{letter}{custom}:{}{},{}",
            list(&survival), list(&birth), if grid.0 { 'T' } else { 'P' }, grid.1, grid.2
        );
        let start = sown(&[("rule", &rule), ("engine", &engine)], (20, 14), &[0, 0, 1, 1, states - 1], seed);
        let twin = Twin { neighbors, grid, states, birth, survival };
        prop_assert_eq!(cells(&after(3, start.clone())), (0..3).fold(cells(&start), |cells, _| twin.step(&cells)));
    }
}

#[test]
fn counts_past_sixteen_bits_are_exact() {
    // All of a full torus has the same count, in which a cell on the rim is seen from both sides.
    for (count, survivors) in [(261 * 261, 260 * 260), (261 * 261 - 65_536, 0)] {
        let rule = format!("R130,C0,M1,S{count}..{count},B1..1,NM:T260,260");
        let full = open(Start::soup("260").unwrap(), &[("rule", &rule), ("density", "1")]);
        assert_eq!(after(1, full).population(), survivors);
    }
}

#[test]
fn a_wide_soup_at_range_one_is_conways_life() {
    let soup = |rule| after(5, open(Start::soup("2200x300").unwrap(), &[("rule", rule)]));
    let expected = soup("Life").grid();
    assert!(soup("1,3,3,3,4").grid() == expected);
    assert!(soup("R1,C2,S2-3,B3,NW111101111").grid() == expected);
}

#[test]
fn every_spelling_gives_gollys() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (typed, spelled) in [
        ("Bosco", bosco),
        ("5,34,45,34,58", bosco),
        ("r5b34t45s34t58", bosco),
        ("r5, c2, m1, s34..58, b34..45", bosco),
        ("g4r5b34t45s34t58", "R5,C4,M1,S34..58,B34..45,NM"),
        ("R3,C0,S0,7-12,27,B8,N2", "R3,C2,S0,7-12,27,B8,N2"),
        ("R2,C3,S,B4-4,NM", "R2,C3,S,B4"),
    ] {
        assert_eq!(typed.parse::<Rule>().unwrap().to_string(), spelled);
    }
    for (typed, message) in [
        ("R501,C2,S1,B1", "a range from 1 to 500"),
        ("R2,C2,S1,B26", "none above 25"),
        ("R2,C2,S1,B0-3", "no birth at a count of 0"),
        ("R2,C2,S1,B3,NL", "triangular"),
        ("R2,C2,S9-1,B3", "in place of `9-1`"),
        ("R2,C2,S1,B3,N@12", "6 hexadecimal digits"),
        ("R2,C2,S1", "both `S` and `B`"),
    ] {
        assert!(typed.parse::<Rule>().unwrap_err().to_string().contains(message), "{typed}");
    }
    for grid in ["T9,30", "K30*,30", "T30+1,30", "S30"] {
        let error =
            Life::plane().apply(&Input::set("rule", format!("{bosco}:{grid}"))).unwrap_err();
        assert!(error.to_string().contains("twice its range"), "{grid}");
    }
}

#[test]
fn two_bugs_that_fly_apart_have_settled() {
    let bug = open(Start::soup("18").unwrap(), &[("rule", "Bosco"), ("seed", "28")])
        .fate(&Budget::default());
    assert_eq!((bug.verdict, bug.period, bug.shift), (Verdict::Moves, Some(42), Some((-23, -23))));
    let turned = bug.state.live_cells().map(|(row, column)| (60 - row, 60 - column));
    let fate = bug.state.clone().with_cells(turned).unwrap().fate(&Budget::default());
    assert_eq!((fate.verdict, fate.step), (Verdict::Settles, Some(0)));
}
