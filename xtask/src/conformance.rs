//! Checks against peers and reference material that are not part of the project.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ghostline::life::Rule;
use ghostline::{AnyWorld, Source, Timeline, Value, World};

use crate::tools::{self, output};

pub fn run() -> Result<()> {
    if tools::has("bgolly") {
        let scratch = tempfile::tempdir()?;
        let compared = soups_match_golly(scratch.path())?;
        println!("{compared} tori match bgolly cell for cell, in the same place");
    }
    if let Some(folder) = tools::reference("pinhole/classic") {
        println!("{} Pinhole trajectories match in every frame", trajectories_match(&folder)?);
    }
    Ok(())
}

/// Golly reads our files and steps them. Its macrocell output keeps positions, which its RLE does not.
fn soups_match_golly(scratch: &Path) -> Result<usize> {
    const GENERATIONS: u64 = 60;
    let lopsided = Rule::from_fn(|cells| cells[0][0] ^ (cells[1][2] & cells[2][1])).to_string();
    let mut compared = 0;
    for rule in ["B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B1357/S1357", &lopsided] {
        for (width, height) in [(1, 1), (2, 3), (7, 5), (50, 50), (64, 33), (65, 64), (131, 70)] {
            let (rule, soup) =
                (format!("{rule}:T{width},{height}"), format!("soup:{width}x{height}"));
            let mut ours =
                Source::new(soup).set("rule", &rule).set("seed", compared).open()?.timeline;
            ghostline::save(&ours, scratch.join("start.rle"))?;
            ours.advance(GENERATIONS);
            let theirs = golly(&scratch.join("start.rle"), &rule, GENERATIONS, scratch)?;
            ghostline::save(&ours, scratch.join("end.rle"))?;
            ensure!(
                theirs == golly(&scratch.join("end.rle"), &rule, 0, scratch)?,
                "{rule} differs from bgolly"
            );
            compared += 1;
        }
    }
    // A file that states no position must land where Golly puts it, and stay there once we write it.
    let rule = "B3/S23:T21,16";
    for (name, text) in
        [("a.rle", "x = 5, y = 4\n$2bo$3bo$b3o!"), ("b.cells", "!Glider\n...\n..O\n...O\n.OOO\n")]
    {
        let original = scratch.join(name);
        fs::write(&original, text.replace("y = 4", &format!("y = 4, rule = {rule}")))?;
        let ours = Source::new(&original).set("rule", rule).open()?.timeline;
        for copy in ["copy.rle", &format!("copy-{name}")].map(|copy| scratch.join(copy)) {
            ghostline::save(&ours, &copy)?;
            ensure!(
                golly(&copy, rule, 0, scratch)? == golly(&original, rule, 0, scratch)?,
                "{name} has moved"
            );
        }
        compared += 1;
    }
    Ok(compared)
}

/// The live cells that bgolly reaches from `file`.
fn golly(file: &Path, rule: &str, generations: u64, scratch: &Path) -> Result<Cells> {
    let result = scratch.join("golly.mc");
    let mut golly = Command::new("bgolly");
    golly
        .args(["-a", "HashLife", "-r", rule, "-m", &generations.to_string(), "-o"])
        .arg(&result)
        .arg(file);
    output(&mut golly)?;
    let text = fs::read_to_string(&result)?;
    fs::remove_file(result)?;
    macrocell(&text)
}

type Cells = BTreeSet<(i64, i64)>;

/// The same cells can be written as different trees, so only the cells can be compared.
fn macrocell(text: &str) -> Result<Cells> {
    // Node 0 is empty, and the root comes last.
    let mut nodes = vec![Cells::new()];
    let mut half = 4;
    for line in text.lines().filter(|line| !line.starts_with(['#', '['])) {
        let mut cells = Cells::new();
        if let Ok(numbers) = line.split(' ').map(str::parse).collect::<Result<Vec<usize>, _>>() {
            half = 1 << (numbers[0] - 1);
            for (quadrant, &child) in (0..).zip(&numbers[1..]) {
                let (left, top) = (quadrant % 2 * half, quadrant / 2 * half);
                cells.extend(nodes[child].iter().map(|(x, y)| (left + x, top + y)));
            }
        } else {
            half = 4;
            for (y, row) in (0..).zip(line.split('$')) {
                cells.extend(row.match_indices('*').map(|(x, _)| (x as i64, y)));
            }
        }
        nodes.push(cells);
    }
    let root = nodes.pop().context("there is no root")?;
    Ok(root.into_iter().map(|(x, y)| (x - half, y - half + 1)).collect())
}

fn trajectories_match(folder: &Path) -> Result<usize> {
    let mut compared = 0;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".csv"))
        else {
            continue;
        };
        let (level, normal) = name.split_once(".normal-").unwrap_or((name, "1.1"));
        let timeline = Source::new(folder.join(level).with_extension("pinhole"))
            .set("normal", normal)
            .open()?
            .timeline;
        trajectory_matches(timeline, &fs::read_to_string(&path)?).context(name.to_owned())?;
        compared += 1;
    }
    ensure!(compared > 0, "{} has no trajectories", folder.display());
    Ok(compared)
}

fn trajectory_matches(mut timeline: Timeline<AnyWorld>, table: &str) -> Result<()> {
    for row in table.lines().skip(1) {
        let theirs = row.split(',').skip(1).map(|number| number.parse().map(f32::to_bits));
        let measures = timeline.present().measures();
        let ours = measures
            .iter()
            .filter_map(|(_, value)| Value::as_number(value))
            .map(|it| (it as f32).to_bits());
        ensure!(ours.eq(theirs.collect::<Result<Vec<_>, _>>()?), "differs from {row}");
        timeline.advance(1);
    }
    Ok(())
}
