//! `cycles`, and what it shares with `census`, the other command that is Life's own.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ghostline_catalog::disk;
use ghostline_core::text::{counted, excerpt};
use ghostline_life::{self as life, Cycle, Rule, Size};
use serde::{Serialize, Serializer};

use crate::outputs::{Outputs, is_standard_output};
use crate::report::{Report, table, unless_closed};
use crate::{arguments, progress};

/// How many unsettled soups, and how many kinds of cycle, are shown to a person.
pub const LONGEST_LIST: usize = 20;

/// What `cycles --json` prints.
#[derive(Serialize)]
struct CyclesReport<'cycles> {
    rule: String,
    width: u64,
    height: u64,
    states: u64,
    cycles: Cycles<'cycles>,
}

/// There may be as many cycles as states, so each becomes a row only as it is written.
#[derive(Clone, Copy)]
struct Cycles<'cycles> {
    all: &'cycles [Cycle],
    width: u64,
}

#[derive(Serialize)]
struct CycleRow {
    period: u32,
    basin: u32,
    population: u32,
    /// As a `cells:` source takes them.
    cells: String,
}

impl Cycles<'_> {
    fn row(self, cycle: &Cycle) -> CycleRow {
        let cells = cycle.sparsest_cells(self.width).map(|(row, column)| format!("{row},{column}"));
        let (&Cycle { period, basin, sparsest, .. }, cells) =
            (cycle, Vec::from_iter(cells).join(";"));
        CycleRow { period, basin, population: sparsest.count_ones(), cells }
    }

    fn write_table(self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        self.all.iter().try_for_each(|cycle| table.serialize(self.row(cycle)))?;
        table.flush()
    }
}

impl Serialize for Cycles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.all.iter().map(|cycle| self.row(cycle)))
    }
}

pub fn rule(typed: &str) -> Result<Rule> {
    ensure!(
        !typed.contains(':'),
        "--rule {}: this command takes a rule with no grid",
        excerpt(typed)
    );
    typed.parse().with_context(|| format!("--rule {}", excerpt(typed)))
}

pub fn check_destination(path: Option<&Path>, extension: &str) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let name = path.display();
    ensure!(
        disk::without_gzip(path).extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)),
        "{name}: this can be saved as .{extension}"
    );
    Outputs::default().claim(path)
}

/// Saves to `path` if there is one, and says so.
pub fn save(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<String> {
    let Some(path) = path else { return Ok(String::new()) };
    disk::save(path, |out| write(out)).with_context(|| path.display().to_string())?;
    Ok(format!("Saved {}.\n", path.display()))
}

pub fn cycles(arguments: &arguments::Cycles, as_json: bool) -> Result<()> {
    let file = arguments.output.as_deref().filter(|path| !is_standard_output(path));
    check_destination(file, "csv")?;
    let rule = rule(&arguments.rule)?;
    let Ok(size) = arguments.torus.parse::<Size>() else {
        bail!("found `{}`; expected a torus such as 5 or 6x4", excerpt(&arguments.torus));
    };
    let (width, height) = size.sides();
    let cycles =
        progress::shown("Following", |progress| life::cycles(&rule, width, height, progress))?;
    let listed = Cycles { all: &cycles, width };
    if file.is_none() && arguments.output.is_some() && !as_json {
        return unless_closed(listed.write_table(&mut io::stdout().lock()));
    }
    let saved = save(file, |out| listed.write_table(out))?;
    let states = 1_u64 << (width * height);
    if as_json {
        let report = CyclesReport { rule: rule.to_string(), width, height, states, cycles: listed };
        let mut out = BufWriter::new(io::stdout().lock());
        let printed = serde_json::to_writer(&mut out, &report).map_err(io::Error::from);
        return unless_closed(printed.and_then(|()| writeln!(out)).and_then(|()| out.flush()));
    }

    let kind = |it: &Cycle| (it.basin, it.period, it.sparsest.count_ones());
    let mut kinds = cycles.chunk_by(|one, other| kind(one) == kind(other));
    let rows = kinds.by_ref().take(LONGEST_LIST).map(|alike| {
        let (basin, period, population) = kind(&alike[0]);
        let [count, period, basin, population] =
            [alike.len() as u32, period, basin, population].map(|it| it.to_string());
        [count, period, basin, population, format!("cells:{}", listed.row(&alike[0]).cells)]
    });
    let names =
        ["cycles", "period", "basin of each", "population", "one of them"].map(str::to_owned);
    let rows = table([names].into_iter().chain(rows).collect());
    let more = match kinds.map(<[_]>::len).sum::<usize>() {
        0 => String::new(),
        more => format!(
            "  and {} with smaller basins; -o FILE.csv lists them all\n",
            counted(more as u64, "cycle")
        ),
    };
    let found = counted(cycles.len() as u64, "cycle");
    Report::plain(format!("The {states} states of a {width} x {height} torus under {rule} end in {found}:\n{rows}{more}{saved}")).print(false)
}
