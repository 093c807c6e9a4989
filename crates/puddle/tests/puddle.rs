//! Both flows against references, the closed form, and a twin that keeps a whole grid.

use ghostline_core::{Budget, Fate, Input, Verdict, World};
use ghostline_puddle::{Puddle, format::heights};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const EXAMPLE: [u64; 9] = [2, 5, 1, 2, 3, 4, 7, 7, 6];

fn with(mut puddle: Puddle, settings: &[(&str, &str)]) -> Puddle {
    settings.iter().for_each(|(name, value)| puddle.apply(&Input::set(*name, value)).unwrap());
    puddle
}

fn rows(puddle: &Puddle) -> String {
    puddle.sketch().unwrap().trim_end().replace('\n', "/")
}

fn exact_water(heights: &[u64]) -> u128 {
    let tallest = |walls: &[u64]| *walls.iter().max().unwrap();
    (0..heights.len())
        .map(|x| u128::from(tallest(&heights[..=x]).min(tallest(&heights[x..])) - heights[x]))
        .sum()
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Air,
    Solid(char),
    Drop { heading: isize, bumped: bool, moved: bool },
}

/// The settling rule, word for word, on a grid whose first row is the lowest.
fn naive_step(grid: &mut [Vec<Cell>]) {
    for y in 0..grid.len() {
        for x in 0..grid[y].len() {
            let Cell::Drop { heading, bumped, moved: false } = grid[y][x] else { continue };
            let ahead = x.wrapping_add_signed(heading);
            let moved = Cell::Drop { heading, bumped, moved: true };
            match (
                if y == 0 { Cell::Solid('#') } else { grid[y - 1][x] },
                grid[y].get(ahead).copied(),
            ) {
                (Cell::Air, _) => {
                    (grid[y][x], grid[y - 1][x]) =
                        (Cell::Air, Cell::Drop { heading, bumped: false, moved: true })
                }
                (Cell::Drop { .. }, _) => {}
                (_, None) => grid[y][x] = Cell::Air,
                (_, Some(Cell::Air)) => (grid[y][x], grid[y][ahead]) = (Cell::Air, moved),
                (_, Some(Cell::Drop { heading: other, bumped, moved: false }))
                    if other != heading =>
                {
                    (grid[y][x], grid[y][ahead]) =
                        (Cell::Drop { heading: other, bumped, moved: true }, moved);
                }
                (_, Some(Cell::Drop { .. })) => {}
                (_, Some(Cell::Solid(_))) if bumped => grid[y][x] = Cell::Solid('~'),
                (_, Some(Cell::Solid(_))) => {
                    grid[y][x] = Cell::Drop { heading: -heading, bumped: true, moved: false }
                }
            }
        }
    }
    for cell in grid.iter_mut().flatten() {
        if let Cell::Drop { moved, .. } = cell {
            *moved = false;
        }
    }
}

#[test]
fn the_example_holds_ten_after_43_steps() {
    let fate = Puddle::new(EXAMPLE).unwrap().fate(&Budget::default());
    assert_eq!(
        rows(&fate.state),
        "........./......##./......###/.#~~~~###/.#~~~####/.#~~#####/##~######/#########"
    );
    assert_eq!(
        (fate.verdict, fate.state.water(), fate.transient()),
        (Verdict::Steady, 10, Some(43))
    );
}

#[test]
fn a_huge_landscape_has_a_closed_form_and_can_still_be_stepped() {
    let tall = 10_u64.pow(18);
    let mut puddle = Puddle::new([&[tall][..], &[0; 100], &[tall]].concat()).unwrap();
    let fate = puddle.fate(&Budget::default());
    assert_eq!(
        (fate.verdict, fate.transient(), fate.state.water()),
        (Verdict::Steady, None, 10_u128.pow(20))
    );
    puddle.advance(5);
    assert_eq!(puddle.water(), 101);
    assert!(
        puddle.write_picture(std::io::sink()).is_err()
            && puddle.apply(&Input::set("flow", "classic")).is_err()
    );
}

#[test]
fn the_classic_flow_matches_the_original_program() {
    let cases = include_str!("data/classic-steps.txt");
    assert_eq!(cases.lines().count(), 31);
    for case in cases.lines() {
        let [before, after_1, after_5] = case.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let start = Puddle::from_picture(&before.replace('/', "\n")).unwrap();
        let future: Vec<_> =
            with(start, &[("flow", "classic"), ("rain", "off")]).future().take(5).collect();
        assert_eq!([rows(&future[0]), rows(&future[4])], [after_1, after_5]);
    }
}

#[test]
fn classic_rain_keeps_its_faults_and_says_so() {
    for seed in ["0", "1", "2", "3"] {
        for (heights, water, remark) in
            [(&EXAMPLE[..], 10, false), (&[1, 0, 1], 0, true), (&[2, 1, 1, 1], 2, true)]
        {
            let fate = with(Puddle::new(heights).unwrap(), &[("flow", "classic"), ("seed", seed)])
                .fate(&Budget::default());
            assert_eq!((fate.state.water(), fate.remark.is_some()), (water, remark), "{heights:?}");
        }
    }
}

#[test]
fn random_drips_follow_the_seed() {
    let dripped = |seed| {
        let mut puddle = with(Puddle::new([0; 60]).unwrap(), &[("seed", seed)]);
        (0..5).for_each(|_| puddle.drip_anywhere());
        assert!(puddle.water() > 3);
        rows(&puddle)
    };
    assert!(dripped("1") == dripped("1") && dripped("1") != dripped("2"));
}

#[test]
fn heights_are_read_as_people_write_them() {
    for text in [
        "2,5,10",
        "2 5  10\n",
        "[2, 5, 10]",
        "2;5;10;;\r\n;;;\r\n",
        "2\t5\t10",
        "\"2,5,10\"",
        "[ 2  5 10]",
        "| 2 | 5 | 10 |",
        "2,0;5,0;10,00",
        "\"2\",\"5\",\"10\"",
        "Wall heights 2024\r\rheight\r2\r\r5.0\r1e1\r",
        "# walls\n2,\n5,\n10,\n",
        "a,b,c\n2,5,10",
        "[\n 2,\n 5,\n 10\n]",
        "2 5\t10",
        "2\t\t5  10\t",
        "height,remark\n2,left bank; steep\n5,\n10,\"dam, 1998\"",
        "Survey 2024\nHeight;What is there\n2;\n5;a dip 3 m wide\n10",
        "height\tnotes\n2\t1998\n5\tnew\n10\t",
        "height remark\n2 left bank\n5\n10",
        "wall,height,comment\n1,2,low\n2,5,\n3,10,high",
        "id,name,colour,height\n1,north,red,2\n2,mid,red,5\n3,south,blue,10",
        ",height,remark\n0,2,a\n1,5,\n2,10,b",
        "\"\",\"height\",\"remark\"\n\"10\",2,\"a\"\n\"20\",5,\"\"\n\"30\",10,\"b\"",
        "height remark\n2 built 2019\n5\n10 2020 too",
        "cm\twhy\n2\tlow\n5 middling\n10\thigh, 2019",
        "My walls\n2024 survey\n2\n5\n10",
    ] {
        assert_eq!(heights::read(text).unwrap().0.heights(), [2, 5, 10], "{text:?}");
    }
}

#[test]
fn bad_files_are_refused_with_their_place() {
    for (text, start) in [
        ("2\n-5", "line 2, column 1: the height -5 is negative"),
        ("2, 5.5", "line 1, column 4: the height 5.5 is fractional"),
        ("2,,5", "line 1, column 3: a height is missing"),
        ("height,remark\n2,low\n,gone\n5,", "line 3, column 1: a height is missing"),
        ("wall,height\n1,five\n2,six", "line 2, column 3: found `five`"),
        ("height,remark\nunknown,not measured\n5,", "line 2, column 1: found `unknown`"),
        ("height,remark\n1,200,tall\n5,low", "line 2, column 1: `1,200` is ambiguous"),
        ("x,5,1", "line 1, column 1: found `x`"),
        ("nan\n5", "line 1, column 1: found `nan`"),
        ("1,2\n3,4", "line 2, column 1: there are several rows and several columns"),
        ("5;1.000", "line 1, column 3: `1.000` is ambiguous"),
        ("1,000, 20", "line 1, column 3: `000` is ambiguous"),
        ("\"1,200\",\"300\"", "line 1, column 2: `1,200` is ambiguous"),
        ("7;1\u{a0}200", "line 1, column 3: `1\u{a0}200` is ambiguous"),
        ("\"5,5\",1", "line 1, column 2: the height 5,5 is fractional"),
        ("5\n#N/A\n5", "line 2, column 1: found `#N/A`"),
        ("1e30", "line 1, column 1: the height 1e30 is past the limit"),
        ("\n", "there are no walls"),
    ] {
        let message = heights::read(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{text:?}: {message}");
    }
    for (text, start) in [
        ("#.\n.#", "line 2, column 1: this cell"),
        ("..\n#", "line 2, column 1: this row"),
        (".é", "line 1, column 2: found `é`"),
    ] {
        assert!(Puddle::from_picture(text).unwrap_err().to_string().starts_with(start), "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 600, ..ProptestConfig::default() })]

    #[test]
    fn rain_ends_in_the_closed_form_cell_for_cell(
        heights in prop::collection::vec(0..12_u64, 1..30),
        drips in prop::collection::vec(0..4_u64, 0..20),
        without_sky: bool,
    ) {
        let mut puddle = Puddle::new(heights.clone()).unwrap();
        if let (true, Some((_, lower))) = (without_sky, rows(&puddle).split_once('/')) {
            puddle = Puddle::from_picture(&lower.replace('/', "\n")).unwrap();
        }
        for wait in drips {
            puddle.drip_anywhere();
            puddle.advance(wait);
        }
        let (simulated, closed) = (Fate::search(&puddle, &Budget::default()), puddle.fate(&Budget::steps(0)));
        prop_assert_eq!((simulated.verdict, closed.transient()), (Verdict::Steady, None));
        prop_assert_eq!((closed.state.water(), puddle.capacity()), (exact_water(&heights), exact_water(&heights)));
        prop_assert_eq!(simulated.state, closed.state);
    }

    #[test]
    fn drops_move_as_on_a_whole_grid(
        heights in prop::collection::vec(0..6_u64, 1..12),
        drips in prop::collection::vec(prop::collection::vec(0..12_usize, 0..6), 1..60),
    ) {
        let mut puddle = with(Puddle::new(heights.clone()).unwrap(), &[("rain", "off")]);
        let top = *heights.iter().max().unwrap();
        let row = |y| heights.iter().map(|&height| if y < height { Cell::Solid('#') } else { Cell::Air }).collect();
        let mut grid: Vec<Vec<Cell>> = (0..=top).map(row).collect();
        for columns in drips {
            for column in columns.into_iter().map(|column| column % heights.len()) {
                puddle.drip(column).unwrap();
                if grid[top as usize][column] == Cell::Air {
                    grid[top as usize][column] = Cell::Drop { heading: -1, bumped: false, moved: false };
                }
            }
            puddle.step();
            naive_step(&mut grid);
            let symbol = |cell: &Cell| match cell { Cell::Air => '.', Cell::Solid(symbol) => *symbol, Cell::Drop { .. } => '~' };
            let expected: Vec<String> = grid.iter().rev().map(|row| row.iter().map(symbol).collect()).collect();
            prop_assert_eq!(rows(&puddle), expected.join("/"));
        }
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in r#"([0-9]{1,21}|[-,;.e#~^x"é\[ \t\n\r])*"#) {
        for puddle in [heights::read(&text).map(|read| read.0), Puddle::from_picture(&text)].into_iter().flatten() {
            prop_assert_eq!(puddle.capacity(), exact_water(puddle.heights()));
        }
    }
}

#[test]
fn a_dragged_wall_changes_the_fate_and_lets_held_water_go() {
    let drag =
        |from: (f64, f64), to: (f64, f64)| Input::Brush("walls".into(), from.into(), to.into());
    let mut puddle = Puddle::new(EXAMPLE).unwrap().fate(&Budget::default()).state;
    puddle.apply(&drag((1.5, 5.0), (1.5, 3.2))).unwrap();
    assert_eq!((puddle.heights(), puddle.water()), (&[2, 3, 1, 2, 3, 4, 7, 7, 6][..], 10));
    assert_eq!(puddle.fate(&Budget::default()).state.water(), 3);

    puddle.apply(&drag((-3.0, 12.0), (0.5, 12.0))).unwrap();
    assert_eq!(puddle.heights()[..2], [12, 3]);
    assert_eq!(puddle.fate(&Budget::default()).state.water(), exact_water(puddle.heights()));
}
