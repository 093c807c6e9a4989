//! History and Super rules, and hexagonal ones.

use ghostline_core::{Budget, Input, Lattice, Placement, Point, Rect, Verdict, World};
use ghostline_life::{Life, Rule, Start};
use proptest::prelude::*;

use crate::twin::{after, cells, config, grids_and_engines, open, sown, step_by_nine};

const BASES: [(&str, &[usize]); 4] = [
    ("B3/S23", &[0, 1, 2, 3, 5, 6, 7, 8]),
    ("B2-a/S12", &[0, 1, 2, 3, 5, 6, 7, 8]),
    ("B2/S34H", &[0, 1, 3, 5, 7, 8]),
    ("B13/S012V", &[1, 3, 5, 7]),
];

/// Super's states, case by case. History's are the first seven.
fn next(plain: &Rule, neighbors: &[usize], nine: [u8; 9]) -> u8 {
    let around: Vec<u8> = neighbors.iter().map(|&place| nine[place]).collect();
    let lives =
        plain.next([0, 3, 6].map(|row| [0, 1, 2].map(|column| nine[row + column] % 2 == 1)));
    let mut parents: Vec<u8> = around.iter().copied().filter(|state| state % 2 == 1).collect();
    parents.sort_unstable();
    parents.dedup();
    let (is_walled, is_touched) =
        (around.contains(&6), !parents.is_empty() || around.contains(&14));
    match nine[4] {
        6 => 6,
        7 | 8 | 13.. if is_walled => 0,
        state if state % 2 == 1 && lives && !is_walled => state,
        3 | 5 => 4,
        state @ (1 | 7 | 9 | 11) => state + 1,
        state if state % 2 == 1 => 0,
        4 if lives => 3,
        8 if lives => 7,
        _ if lives => match parents[..] {
            [color @ 9..26] | [3, color @ 13..26] | [7, color @ (9 | 11)] => color,
            _ if parents.iter().all(|&it| it == 7 || it >= 13) => 13,
            _ => 1,
        },
        14 => 0,
        16 if is_touched => 14,
        18 if around.contains(&22) => 22,
        20 if around.contains(&18) => 18,
        22 if around.contains(&20) => 20,
        24 if is_touched || around.contains(&18) => 18,
        state => state,
    }
}

proptest! {
    #![proptest_config(config(6, 100))]

    #[test]
    fn marks_step_as_they_are_defined(
        (base, neighbors) in prop::sample::select(BASES.to_vec()),
        (suffix, highest) in prop::sample::select(vec![("History", 6_u8), ("Super", 6), ("Super", 25), ("Super", 25)]),
        mut states in prop::collection::vec(0..26_u8, 1..7),
        (grid, engine) in grids_and_engines(),
        steps in 1..20_u64,
        seed: u64,
    ) {
        states.iter_mut().for_each(|state| *state %= highest + 1);
        states.extend([0, 0, 0, 1]);
        let start = sown(&[("rule", &format!("{base}{suffix}{grid}")), ("engine", engine)], (12, 10), &states, seed);
        let plain = base.parse().unwrap();
        let expected = (0..steps).fold(cells(&start), |cells, _| step_by_nine(&start, &cells, |it| next(&plain, neighbors, it)));
        let end = after(steps, start);
        prop_assert_eq!(end.population(), expected.values().filter(|&state| state % 2 == 1).count() as u128);
        prop_assert_eq!(cells(&end), expected);
    }
}

#[test]
fn a_fate_is_that_of_the_live_cells_and_its_state_has_the_marks() {
    for rule in ["LifeHistory", "LifeSuper", "LifeHistory:T32,32"] {
        let pentomino = |rule: &str| {
            Life::plane().with_rle(&format!("x = 3, y = 3, rule = {rule}\nb2o$2o$bo!")).unwrap()
        };
        let plain =
            pentomino(&rule.replace("History", "").replace("Super", "")).fate(&Budget::default());
        let fate = pentomino(rule).fate(&Budget::default());
        assert_eq!(fate.summary(), plain.summary());
        assert_eq!(fate.state, after(fate.step.unwrap(), pentomino(rule)));
    }
}

#[test]
fn a_wall_stops_a_glider_and_is_no_object() {
    let walled = |cells: &str| {
        Life::plane()
            .with_rle(&format!("x = 0, y = 0, rule = LifeHistory\n{cells}$6$20F!"))
            .unwrap()
    };
    assert_eq!(walled(".A$2.A$3A").fate(&Budget::default()).verdict, Verdict::Extinct);
    let fate = walled("2A$2A").fate(&Budget::default());
    assert_eq!(
        (fate.verdict, fate.findings.get("census").unwrap().to_string().matches("count").count()),
        (Verdict::Steady, 1)
    );
}

#[test]
fn a_marked_pattern_is_copied_and_pasted_with_its_marks() {
    let original = Life::plane().with_rle("x = 4, y = 2, rule = LifeHistory\nABCD$.EF!").unwrap();
    let (area, mut block) =
        (Rect::new(0.0, 0.0, 4.0, 2.0), Life::plane().with_cells([(9, 9)]).unwrap());
    let text = original.copy(area).unwrap();
    let (first, _) = block.abilities().before_paste(&text).unwrap().unwrap();
    for input in [first.unwrap(), Input::Paste(text, Placement::default().at(area.center()))] {
        block.apply(&input).unwrap();
    }
    block
        .apply(&Input::Brush("eraser".into(), Point::new(9.5, 9.5), Point::new(9.5, 9.5)))
        .unwrap();
    assert_eq!(block, original);

    block
        .apply(&Input::Brush("pencil-4".into(), Point::new(0.5, 1.5), Point::new(0.5, 1.5)))
        .unwrap();
    assert_eq!(block.state(1, 0), 4);
    assert!(block.apply(&Input::Brush("pencil-7".into(), area.min, area.min)).is_err());
    block.apply(&Input::set("rule", "Life")).unwrap();
    assert!(block.live_cells().eq([(0, 0), (0, 2), (1, 1)]));
}

#[test]
fn hexagonal_letters_are_the_chemists_ortho_meta_and_para() {
    // Clockwise from the north-west, as rows and columns around the middle.
    const RING: [(usize, usize); 6] = [(0, 0), (0, 1), (1, 2), (2, 2), (2, 1), (1, 0)];
    let shapes = [
        ("2o", "12"),
        ("2m", "13"),
        ("2p", "14"),
        ("3o", "123"),
        ("3m", "124"),
        ("3p", "135"),
        ("4o", "1234"),
        ("4m", "1235"),
        ("4p", "1245"),
    ];
    for (letters, _) in shapes {
        let rule: Rule = format!("B{letters}/SH").parse().unwrap();
        assert_eq!(rule.to_string(), format!("B{letters}/SH"));
        for ((other, places), turn) in
            shapes.into_iter().flat_map(|shape| (0..6).map(move |turn| (shape, turn)))
        {
            let mut nine = [[false; 3]; 3];
            places
                .bytes()
                .map(|it| RING[(usize::from(it) + turn) % 6])
                .for_each(|(row, column)| nine[row][column] = true);
            assert_eq!(rule.next(nine), other == letters, "{letters} {other}");
        }
    }
    assert_eq!("b2omp/s2-op34h".parse::<Rule>().unwrap().to_string(), "B2/S2m34H");
}

#[test]
fn a_pattern_that_is_turned_or_mirrored_on_hexagons_runs_alike() {
    let start = open(Start::soup("12").unwrap(), &[("rule", "B2o3m/S2m34H")]);
    assert_eq!(start.stage().lattice, Lattice::Hexagonal);
    let text = start.copy(Rect::new(-6.0, -6.0, 12.0, 12.0)).unwrap();
    let populations =
        |life: &Life| life.future().take(12).map(|it| it.population()).collect::<Vec<_>>();
    let (mut placement, mut distinct) = (Lattice::Hexagonal.placement(), Vec::new());
    for turn in 0..12 {
        placement = if turn == 6 { placement.flipped() } else { placement.turned(1) };
        let mut turned = start.clone();
        turned.apply(&Input::action("clear")).unwrap();
        turned.apply(&Input::Paste(text.clone(), placement)).unwrap();
        assert_eq!(populations(&turned), populations(&start));
        assert!(!distinct.contains(&turned));
        distinct.push(turned);
    }
}
