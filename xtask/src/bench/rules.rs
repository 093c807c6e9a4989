//! Rule tables, Larger than Life and History beside bgolly, as whole commands on one thread.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::plane::compare;
use super::{best_seconds, heading};
use crate::tools::{self, output};

const MACHINES: [(&str, u32); 5] = [
    ("WireWorld/primes.mc", 18),
    ("Self-Rep/Devore/Devore-rep.rle", 22),
    ("Self-Rep/Codd/Goucher-replicator.mc.gz", 19),
    ("Loops/Evoloop.rle", 13),
    ("Loops/Langtons-Loops.rle", 17),
];
const GASES: [(&str, u32); 6] = [
    ("Other-Rules/HPP-demo.rle", 8),
    ("Margolus/HPP_large.rle", 8),
    ("Margolus/CrittersCircle.rle", 9),
    ("Margolus/TripATron.rle", 12),
    ("Margolus/TMGas_largeWithHole.rle", 10),
    ("Margolus/DLA.rle", 11),
];
const BUGS: [(&str, u32); 5] = [
    ("Larger-than-Life/BugCollection.rle", 14),
    ("Larger-than-Life/GunCollection.rle", 11),
    ("Larger-than-Life/R100-alien-bug.rle", 12),
    ("Larger-than-Life/R100-NN-bug.rle", 8),
    ("Larger-than-Life/R500-alien-bug.rle", 6),
];

pub fn run(program: &Path) -> Result<()> {
    let is_possible = tools::has("bgolly") && tools::has(tools::TIME);
    let Some(patterns) = tools::golly_patterns().filter(|_| is_possible) else { return Ok(()) };
    compare(program, &patterns, "Machines", "RuleLoader", &MACHINES)?;
    compare(program, &patterns, "Gases", "RuleLoader", &GASES)?;
    compare(program, &patterns, "Bugs", "Larger than Life", &BUGS)?;

    let seconds =
        |line: &str| best_seconds(3, || output(Command::new(program).args(line.split(' '))));
    heading(
        "A soup of 2048 x 2048 under a vote, nanoseconds a cell",
        &["Range", "Box", "Diamond", "Circle"],
    );
    for range in [5, 100] {
        print!("| {range} |");
        for (letter, cells) in [('M', 4.0), ('N', 2.0), ('C', std::f64::consts::PI)] {
            // A cell sides with the minority, so the soup never comes to rest and no step is spared.
            let half = (cells * f64::from(range * range) / 2.0) as u32;
            let rule = format!("R{range},C2,S1-{half},B1-{half},N{letter}:T2048,2048");
            // The steps must outweigh the noise in making the soup, and a wide circle's are slow.
            let count = if letter == 'C' && range > 5 { 8 } else { 128 };
            let [short, long] = [0, count]
                .map(|steps| seconds(&format!("run soup:2048 --rule {rule} --steps {steps}")));
            print!(" {:.2} |", (long? - short?) * 1e9 / f64::from(count << 22));
        }
        println!();
    }

    heading("Marks, milliseconds", &["Run", "Life", "LifeHistory", "LifeSuper"]);
    for run in
        ["soup:1024 --steps 2000", "soup:1024 --steps 2000 --set torus=1024", "acorn --steps 2^20"]
    {
        print!("| `{run}` |");
        for rule in ["Life", "LifeHistory", "LifeSuper"] {
            print!(" {:.0} |", 1e3 * seconds(&format!("run {run} --threads 1 --rule {rule}"))?);
        }
        println!();
    }
    Ok(())
}
