//! Random rule tables in every neighbourhood and symmetry, which bgolly reads for itself.

use std::fs;

use anyhow::{Context, Result};
use ghostline::Source;

use super::golly::{Algorithm, Golly};

const GENERATIONS: u64 = 20;
/// Each with its number of cells, and its symmetries.
const NEIGHBORHOODS: [(&str, usize, &str); 4] = [
    ("vonNeumann", 5, "none permute rotate4 rotate4reflect reflect_horizontal"),
    ("Moore", 9, "none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"),
    ("hexagonal", 7, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", 3, "none permute reflect"),
];
/// Their order by name is not that of their lines, and their states are not sorted, since both decide what wins.
const VARIABLES: &str = "var z={3,1}\nvar B={2,0,1}\nvar a={z,2}\n";

pub fn run(golly: &mut Golly) -> Result<usize> {
    let mut state = 1_u64;
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    let mut count = 0;
    for (neighborhood, cells, symmetries) in NEIGHBORHOODS {
        for symmetry in symmetries.split(' ') {
            let mut table = format!(
                "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n{VARIABLES}"
            );
            table.extend((0..cells).map(|place| format!("var any{place}={{0,a}}\n")));
            table += &format!("{}0\n", "0,".repeat(cells));
            for _ in 0..12 {
                let word = |place| {
                    ["0", "1", "2", "3", "z", "B", "a"]
                        .get(below(14))
                        .map_or(format!("any{place}"), |it| it.to_string())
                };
                let inputs: Vec<String> = (0..cells).map(word).collect();
                table += &format!("{},{}\n", inputs.join(","), inputs[below(cells)]);
            }
            let soup: String = (1..=900)
                .map(|cell| {
                    [".", "A", "B", "C"][below(4)].to_owned()
                        + if cell % 30 == 0 { "$\n" } else { "" }
                })
                .collect();
            let start = golly.path("random.rle");
            fs::write(golly.path("Random.rule"), table)?;
            fs::write(&start, format!("x = 30, y = 30, rule = Random\n{soup}!\n"))?;
            let mut ours = Source::new(&start).open()?.timeline;
            ours.advance(GENERATIONS);
            golly
                .agrees(&start, Algorithm::RuleLoader, &ours, &["mc", "rle"])
                .context(format!("{neighborhood} {symmetry}"))?;
            count += 1;
        }
    }
    Ok(count)
}
