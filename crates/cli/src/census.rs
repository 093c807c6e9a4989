//! `census`.

use std::convert::Infallible;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ghostline_catalog::read_text;
use ghostline_core::text::counted;
use ghostline_core::{Progress, threads};
use ghostline_life::{Census, Lifespan};

use crate::life::{LONGEST_LIST, check_destination, rule, save};
use crate::outputs::is_standard_output;
use crate::report::{Report, notice, table};
use crate::{arguments, progress, signals};

const BETWEEN_SAVES: Duration = Duration::from_secs(20);

pub fn census(arguments: &arguments::Census, as_json: bool) -> Result<()> {
    let &arguments::Census { soups, first, seed, symmetry, .. } = arguments;
    let as_json = as_json || arguments.output.as_deref().is_some_and(is_standard_output);
    let file = arguments.output.as_deref().filter(|path| !is_standard_output(path));
    check_destination(file, "json")?;
    let read = |path: &Path| {
        serde_json::from_str::<Census>(&read_text(path)?)
            .with_context(|| path.display().to_string())
    };
    let earlier = arguments.merge.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let rule =
        rule(arguments.rule.as_deref().or(earlier.first().map(Census::rule)).unwrap_or("B3/S23"))?;
    let empty = Census::new(&rule, symmetry.or(earlier.first().and_then(Census::symmetry)))?;
    let mut census = earlier.into_iter().try_fold(empty, Census::merge)?;
    let last = first
        .checked_add(soups.unwrap_or(0))
        .context("the last soup is past the limit of 2^64 - 1")?;
    census.check_room(seed, &(first..last)).context("give --first or another --seed")?;

    let reached = progress::shown("Counting", |progress| {
        count(&mut census, seed, first..last, file, progress)
    })?;
    let saved = save_census(&census, file)?;
    if reached < last {
        let merge = file.map(|file| format!(" --merge {}", file.display())).unwrap_or_default();
        notice(format_args!(
            "interrupted after {}; to go on, give --first {reached} --soups {}{merge}",
            counted(reached - first, "soup"),
            last - reached
        ));
    }
    Report::plain(if as_json {
        serde_json::to_string(&census)? + "\n"
    } else {
        describe(&census) + &saved
    })
    .print(false)
}

/// Adds the `soups` to `census`, which is saved in `file` from time to time. Gives the soup at which it has stopped.
fn count(
    census: &mut Census,
    seed: u64,
    soups: Range<u64>,
    file: Option<&Path>,
    progress: &Progress,
) -> Result<u64> {
    signals::put_off_the_first();
    let mut next = soups.start;
    loop {
        let began = Instant::now();
        let look = |stretch: &Progress| {
            progress.report(next - soups.start + stretch.position().0, soups.end - soups.start);
            if signals::has_been_put_off() || (file.is_some() && began.elapsed() > BETWEEN_SAVES) {
                stretch.cancel();
            }
            Ok::<_, Infallible>(())
        };
        let Ok(done) = threads::watched(|stretch| census.add(seed, next..soups.end, stretch), look);
        next += done?;
        if next == soups.end || signals::has_been_put_off() {
            return Ok(next);
        }
        save_census(census, file)?;
    }
}

fn save_census(census: &Census, file: Option<&Path>) -> Result<String> {
    save(file, |out| writeln!(out, "{}", serde_json::to_string(census)?))
}

fn describe(census: &Census) -> String {
    let (objects, unsettled) = (census.objects(), census.unsettled().len());
    let total = objects.iter().fold(0, |total: u64, it| total.saturating_add(it.count));
    let each = total as f64 / census.soups().saturating_sub(unsettled as u64).max(1) as f64;
    let rows = objects.iter().map(|it| {
        let name = it.name.into_iter().chain(it.is_rare.then_some("(rare)"));
        [
            it.count.to_string(),
            Vec::from_iter(name).join(" "),
            it.sample.to_string(),
            it.apgcode.to_owned(),
        ]
    });
    let rows = [["count", "name", "seed", "apgcode"].map(str::to_owned)].into_iter().chain(rows);
    let (soups, rule) = (counted(census.soups(), "soup"), census.rule());
    let symmetry = census.symmetry().map(|symmetry| format!(" in {symmetry}")).unwrap_or_default();
    let mut text = format!(
        "{soups} of {rule}{symmetry} left {}, {each:.2} a soup:\n",
        counted(total, "object")
    );
    text += &table(rows.collect());
    text += &lifespans("The longest lived", census.longest());
    text += &lifespans("The longest to die out", census.diehards());
    if unsettled > 0 {
        text += &format!(
            "{} did not settle; {}.\n",
            counted(unsettled as u64, "soup"),
            seeds(census.unsettled())
        );
        let rows = census
            .growing()
            .map(|(kind, own)| [own.len().to_string(), kind.to_owned(), seeds(own)]);
        text += &table(rows.collect());
    }
    let soup = census
        .symmetry()
        .map_or("soup:16x16 --seed SEED".to_owned(), |it| format!("catagolue:{it}/SEED"));
    text + &format!("To see one: {} fate {soup} --rule {rule}\n", ghostline_catalog::program_name())
}

fn lifespans(heading: &str, soups: &[Lifespan]) -> String {
    let rows =
        soups.iter().map(|soup| [counted(soup.steps, "step"), format!("seed {}", soup.seed)]);
    if soups.is_empty() { String::new() } else { format!("{heading}:\n{}", table(rows.collect())) }
}

fn seeds(seeds: impl ExactSizeIterator<Item = u64>) -> String {
    let more = if seeds.len() > LONGEST_LIST { ", …" } else { "" };
    format!(
        "seed {}{more}",
        Vec::from_iter(seeds.take(LONGEST_LIST).map(|seed| seed.to_string())).join(", ")
    )
}
