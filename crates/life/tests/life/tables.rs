//! Rule tables and trees, against a plain reading of their lines.

use ghostline_core::{Budget, Verdict, World};
use ghostline_life::{Life, PatternFormat, Rule, Start};
use proptest::prelude::*;

use crate::twin::{after, cells, config, grids_and_engines, open, sown, step_by_nine};

/// Each with its neighbours' places among the nine, and its symmetries.
const NEIGHBORHOODS: [(&str, &[usize], &[&str]); 4] = [
    ("vonNeumann", &[1, 5, 7, 3], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    (
        "Moore",
        &[1, 2, 5, 8, 7, 6, 3, 0],
        &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    ),
    ("hexagonal", &[1, 5, 8, 7, 3, 0], &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", &[3, 5], &["reflect"]),
];

#[derive(Clone, Debug)]
struct Table {
    /// The three states that it uses. The last is its highest.
    states: [u8; 3],
    neighborhood: usize,
    symmetry: &'static str,
    /// In each word, 0 to 2 are those states, 3 and 4 are the variables `a` and `b`, and the rest is anything.
    lines: Vec<Vec<usize>>,
}

fn tables() -> impl Strategy<Value = Table> {
    let line = prop::collection::vec(0..12_usize, 10);
    let parts = (
        prop::sample::select(vec![2_u8, 7, 40, 255]),
        0..4_usize,
        0..14_usize,
        prop::collection::vec(line, 1..7),
    );
    parts.prop_map(|(highest, neighborhood, symmetry, mut lines)| {
        let (_, places, symmetries) = NEIGHBORHOODS[neighborhood];
        let symmetries = [&["none", "permute"], symmetries].concat();
        for line in &mut lines {
            line.truncate(places.len() + 2);
            let output = line.pop().unwrap() % 5;
            line.push(if output < 3 || line.contains(&output) { output } else { 1 });
        }
        // Empty space must stay empty.
        lines.insert(0, vec![0; places.len() + 2]);
        Table {
            states: [0, 1, highest],
            neighborhood,
            symmetry: symmetries[symmetry % symmetries.len()],
            lines,
        }
    })
}

impl Table {
    fn variables(&self) -> [[u8; 2]; 2] {
        [[self.states[2], 1], [0, self.states[2]]]
    }

    fn text(&self) -> String {
        let ([[a0, a1], [b0, b1]], highest) = (self.variables(), self.states[2]);
        let mut text = format!(
            "@RULE Random\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\nvar b={{{b0},{b1}}}\nvar a={{{a0},{a1}}}\n",
            u16::from(highest) + 1,
            NEIGHBORHOODS[self.neighborhood].0,
            self.symmetry
        );
        text.extend((0..9).map(|place| format!("var any{place}={{a,b}}\n")));
        for line in &self.lines {
            let words = line.iter().enumerate().map(|(place, &word)| match word {
                0..3 => self.states[word].to_string(),
                3 | 4 => ["a", "b"][word - 3].to_owned(),
                _ => format!("any{place}"),
            });
            text += &(words.collect::<Vec<_>>().join(",") + "\n");
        }
        text
    }

    /// The first line that matches wins. Within one, `a` runs through its states before `b` changes.
    fn next(&self, nine: [u8; 9]) -> u8 {
        let ring: Vec<u8> =
            NEIGHBORHOODS[self.neighborhood].1.iter().map(|&place| nine[place]).collect();
        for (line, case) in self.lines.iter().flat_map(|line| (0..4).map(move |case| (line, case)))
        {
            let is_bound = |word| line.iter().filter(|&&it| it == word).count() > 1;
            let allowed = |word: usize| match word {
                0..3 => vec![self.states[word]],
                3 | 4 if is_bound(word) => vec![self.variables()[word - 3][case >> (word - 3) & 1]],
                3 | 4 => self.variables()[word - 3].to_vec(),
                _ => self.states.to_vec(),
            };
            if allowed(line[0]).contains(&nine[4]) {
                let sets: Vec<_> = line[1..=ring.len()].iter().map(|&word| allowed(word)).collect();
                if self.matches(&sets, &ring) {
                    return allowed(line[ring.len() + 1])[0];
                }
            }
        }
        nine[4]
    }

    fn matches(&self, sets: &[Vec<u8>], ring: &[u8]) -> bool {
        if ["permute", "reflect"].contains(&self.symmetry) {
            return matches_in_some_order(sets, ring);
        }
        let (count, turns) = (
            ring.len(),
            self.symmetry.chars().find_map(|it| it.to_digit(10)).unwrap_or(1) as usize,
        );
        let fits = |at: &dyn Fn(usize) -> usize| {
            (0..count).all(|it| sets[it].contains(&ring[at(it) % count]))
        };
        (0..turns).map(|turn| turn * count / turns).any(|first| {
            fits(&|it| first + it)
                || (self.symmetry.contains("reflect") && fits(&|it| first + count - it))
        })
    }
}

/// Hall's theorem: no choice of states may have more cells than there are sets for them.
fn matches_in_some_order(sets: &[Vec<u8>], ring: &[u8]) -> bool {
    let mut present = ring.to_vec();
    present.sort_unstable();
    present.dedup();
    (1..1 << present.len()).all(|choice| {
        let is_chosen = |state: &u8| {
            present.iter().position(|it| it == state).is_some_and(|it| choice >> it & 1 == 1)
        };
        ring.iter().filter(|it| is_chosen(it)).count()
            <= sets.iter().filter(|set| set.iter().any(is_chosen)).count()
    })
}

proptest! {
    #![proptest_config(config(16, 100))]

    #[test]
    fn a_table_steps_as_its_lines_say(table in tables(), (grid, engine) in grids_and_engines(), steps in 1..20_u64, seed: u64) {
        let rule = format!("Random{grid}\n{}", table.text());
        let start = sown(&[("rule", &rule), ("engine", engine)], (12, 10), &table.states, seed);
        let known = std::cell::RefCell::new(std::collections::HashMap::new());
        let next = |nine| *known.borrow_mut().entry(nine).or_insert_with(|| table.next(nine));
        let expected = (0..steps).fold(cells(&start), |cells, _| step_by_nine(&start, &cells, next));
        let end = after(steps, start);
        prop_assert_eq!(cells(&end), expected);
        prop_assert_eq!(serde_json::from_str::<Life>(&serde_json::to_string(&end)?)?, end);
    }
}

#[test]
fn wireworld_is_as_it_is_defined() {
    let start = sown(&[("rule", "wireworld:T40,40")], (40, 40), &[0, 1, 2, 3, 3, 3], 1);
    let next = |nine: [u8; 9]| match (nine[4], nine.iter().filter(|&&it| it == 1).count()) {
        (3, 1 | 2) => 1,
        (state, _) => [0, 2, 3, 3][usize::from(state)],
    };
    let expected = (0..5).fold(cells(&start), |cells, _| step_by_nine(&start, &cells, next));
    assert_eq!(cells(&after(5, start)), expected);
}

#[test]
fn langtons_ant_walks_as_one_that_is_followed_by_hand_and_builds_its_highway() {
    let (mut painted, mut at, mut heading) = (std::collections::BTreeSet::new(), (0, 0), (-1, 0));
    for _ in 0..12_000 {
        heading = if painted.insert(at) {
            (heading.1, -heading.0)
        } else {
            painted.take(&at).map(|_| (-heading.1, heading.0)).unwrap()
        };
        at = (at.0 + heading.0, at.1 + heading.1);
    }
    let start = Life::plane().with_rle("x = 1, y = 1, rule = Langtons-Ant\nB!").unwrap();
    let reached = cells(&after(12_000, start.clone()));
    assert!(
        reached.iter().filter(|(_, state)| !(2..6).contains(*state)).map(|it| it.0).eq(&painted)
    );
    let fate = start.fate(&Budget::default());
    assert_eq!((fate.verdict, fate.period), (Verdict::Grows, Some(104)));
}

#[test]
fn a_tree_asks_for_north_west_east_south_and_then_the_cell() {
    // Each cell takes the state of its western neighbour.
    let tree = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";
    let life = open(
        Start::read(PatternFormat::Rle, &format!("x = 2, y = 2, rule = Drift\no$2o!\n\n{tree}"))
            .unwrap(),
        &[],
    );
    assert_eq!(life.fate(&Budget::default()).shift, Some((1, 0)));
}

#[test]
fn a_small_memory_changes_no_result() {
    let start = |memory| {
        sown(
            &[("rule", "WireWorld"), ("engine", "hashlife"), ("memory", memory)],
            (60, 60),
            &[0, 0, 1, 3, 3],
            3,
        )
    };
    assert_eq!(cells(&after(500, start("64K"))), cells(&after(500, start("1G"))));
}

#[test]
fn a_broken_rule_names_its_line_and_what_was_expected() {
    let table = |lines: &str| {
        format!("@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{lines}")
    };
    let tree = |lines: &str| {
        format!("@RULE A\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n{lines}")
    };
    let vast = |variables: &str| {
        let states = (0..256).map(|it| it.to_string()).collect::<Vec<_>>().join(",");
        let named: String =
            "abcdef".chars().map(|name| format!("var {name}={{{states}}}\n")).collect();
        format!(
            "@RULE A\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8\n{named}{variables}"
        )
    };
    for (text, message) in [
        (table("0,1,0,0,0"), "line 6, column 1: found `0,1,0,0,0`; expected a transition of 6"),
        (
            table("0,1,0,0,3,1"),
            "line 6, column 9: found `3`; expected a variable that has been defined, or a state from 0 to 2",
        ),
        (
            table("var a={0,1}\n1,0,0,0,0,a"),
            "line 7, column 11: found `a`; expected a state, or a variable that is among",
        ),
        (table("var a={}"), "line 6, column 5: found `a={}`; expected a variable such as"),
        (table("000001"), "empty space comes alive"),
        (
            table("").replace("none", "rotate8"),
            "line 5, column 12: found `rotate8`; expected none, permute, rotate4",
        ),
        (table("").replace("n_states:3", "n_states:300"), "line 3, column 10: found `300`"),
        (
            table("1,0,0,0,0,0").replace("symmetries:none", ""),
            "line 6, column 1: found `1,0,0,0,0,0`; expected n_states:",
        ),
        (tree("1 0 1\n3 0 0"), "line 7, column 3: found `0`; expected an earlier node of depth 2"),
        (tree("1 0 2"), "line 6, column 5: found `2`; expected a state from 0 to 1"),
        (tree("1 0 1"), "expected as many nodes as num_nodes says"),
        (tree("1 0 1\n2 0 0"), "expected the root as the last node"),
        (
            vast("1,a,b,c,a,b,c,0,0,1"),
            "line 12, column 1: the rule is past the limit of 524288 transitions",
        ),
        (vast("1,a,b,c,d,a,b,e,f,2"), "past the limit"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
