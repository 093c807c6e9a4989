//! Every file of Golly's pattern collection is either run rightly or refused by name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ghostline::{Opened, Source, Value, World};

use zip::ZipArchive;

use super::golly::{Algorithm, Golly};

const GENERATIONS: u64 = 300;
/// Larger patterns go back to bgolly only as macrocells.
const LISTABLE: f64 = 200_000.0;

pub fn run(golly: &mut Golly, folder: &Path) -> Result<()> {
    let (mut matched, mut refused, mut faults) = (0, BTreeMap::<_, usize>::new(), Vec::new());
    for file in files(folder)? {
        let outcome = match Source::new(&file).open() {
            Ok(opened) => runs_alike(golly, &file, opened).map(|()| matched += 1),
            Err(error) => excuse(&error.to_string()).map(|it| *refused.entry(it).or_default() += 1),
        };
        faults.extend(outcome.err().map(|error| format!("{}: {error:#}", file.display())));
    }
    ensure!(
        faults.is_empty(),
        "{} files of the collection went wrong:\n{}",
        faults.len(),
        faults.join("\n")
    );
    let all = matched + refused.values().sum::<usize>();
    ensure!(
        10 * matched > 9 * all,
        "only {matched} of the {all} files in {} open",
        folder.display()
    );
    println!(
        "{matched} files of Golly's collection match after {GENERATIONS} generations, and bgolly reads ours"
    );
    println!("The rest are refused by name: {refused:?}");
    Ok(())
}

fn runs_alike(golly: &mut Golly, file: &Path, Opened { mut timeline, .. }: Opened) -> Result<()> {
    let file = &if file.extension().is_some_and(|it| it == "zip") {
        unzipped(golly, file)?
    } else {
        file.to_owned()
    };
    let algorithm = Algorithm::for_rule_of(&timeline)?;
    let population = timeline.present().measures().get("population").and_then(Value::as_number);
    let is_large = population.is_some_and(|it| it > LISTABLE);
    // bgolly takes seconds for the largest bug.
    timeline.advance(if is_large && algorithm == Algorithm::LargerThanLife {
        GENERATIONS / 10
    } else {
        GENERATIONS
    });
    let population = timeline.present().measures().get("population").and_then(Value::as_number);
    let formats: &[&str] = match algorithm {
        Algorithm::LargerThanLife => &["rle"],
        _ if population.is_some_and(|it| it > LISTABLE) => &["mc"],
        Algorithm::Generations | Algorithm::RuleLoader => &["mc", "rle"],
        _ => &["mc", "rle.gz", "lif", "life"],
    };
    golly.agrees(file, algorithm, &timeline, formats)
}

/// bgolly reads no archive. This puts the rules where it looks for them, and gives the outermost pattern.
fn unzipped(golly: &Golly, file: &Path) -> Result<PathBuf> {
    let (mut archive, mut patterns) = (ZipArchive::new(File::open(file)?)?, Vec::new());
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
        let path = member.enclosed_name().context("a member's name leads outside")?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if member.is_file() && !name.starts_with('.') {
            io::copy(&mut member, &mut File::create(golly.path(&name))?)?;
            let is_pattern = path.extension().is_none_or(|it| it == "rle" || it == "mc");
            patterns.extend(is_pattern.then(|| (path.components().count(), golly.path(&name))));
        }
    }
    Ok(patterns.into_iter().min_by_key(|&(depth, _)| depth).context("no pattern")?.1)
}

/// What `message` names as the reason for a refusal.
fn excuse(message: &str) -> Result<&'static str> {
    let reasons =
        ["JvN29 is not", "Nobili32 is not", "Hutton32 is not", "script", "branches in its tree"];
    let reason = reasons.into_iter().find(|reason| message.contains(reason));
    Ok(reason.context(message.to_owned())?.trim_end_matches(" is not"))
}

pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        all.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    all.sort();
    Ok(all)
}
