//! Every file of Golly's pattern collection is either run rightly or refused by name.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ghostline::{Opened, Source, Value, World};

use super::golly::{Algorithm, Golly};

const GENERATIONS: u64 = 300;
/// Larger patterns go back to bgolly only as macrocells.
const LISTABLE: f64 = 200_000.0;

pub fn run(golly: &mut Golly, folder: &Path) -> Result<()> {
    let (mut matched, mut refused, mut faults) = (0, BTreeMap::<_, usize>::new(), Vec::new());
    for file in files(folder)? {
        let outcome = match Source::new(&file).open() {
            Ok(opened) => runs_alike(golly, &file, opened).map(|()| matched += 1),
            Err(error) => excuse(golly, &file, &error.to_string())
                .map(|it| *refused.entry(it).or_default() += 1),
        };
        faults.extend(outcome.err().map(|error| format!("{}: {error:#}", file.display())));
    }
    ensure!(
        faults.is_empty(),
        "{} files of the collection went wrong:\n{}",
        faults.len(),
        faults.join("\n")
    );
    ensure!(matched > 0, "{} has no patterns", folder.display());
    println!(
        "{matched} files of Golly's collection match after {GENERATIONS} generations, and bgolly reads ours"
    );
    println!("The rest are refused by name: {refused:?}");
    Ok(())
}

fn runs_alike(
    golly: &mut Golly,
    file: &Path,
    Opened { mut timeline, notices, .. }: Opened,
) -> Result<()> {
    let has_history = notices.iter().any(|notice| notice.contains("LifeHistory"));
    let algorithm =
        if has_history { Algorithm::History } else { Algorithm::for_rule_of(&timeline)? };
    timeline.advance(GENERATIONS);
    let population = timeline.present().measures().get("population").and_then(Value::as_number);
    let formats: &[&str] = match algorithm {
        _ if population.is_some_and(|it| it > LISTABLE) => &["mc"],
        Algorithm::Generations => &["mc", "rle"],
        _ => &["mc", "rle.gz", "lif", "life"],
    };
    golly.agrees(file, algorithm, &timeline, formats)
}

/// What `message` says is unsupported. A rule is no excuse if bgolly runs it as a life-like one.
fn excuse(golly: &mut Golly, file: &Path, message: &str) -> Result<&'static str> {
    let kinds = ["rule tables", "Larger than Life", "MCell", "zip archive", "script"];
    let kind = kinds
        .into_iter()
        .position(|kind| message.contains(kind) && message.contains("not supported"));
    let Some(kind) = kind else { anyhow::bail!("{message}") };
    let is_life_like = |algorithm| golly.cells(file, algorithm, 0).is_ok();
    ensure!(
        kind >= 2 || ![Algorithm::HashLife, Algorithm::Generations].into_iter().any(is_life_like),
        "{message}"
    );
    Ok(kinds[kind])
}

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        all.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    all.sort();
    Ok(all)
}
