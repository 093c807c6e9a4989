//! What a command has to say, for people and for scripts.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use ghostline_catalog::streaming::Streamed;
use ghostline_core::text::capitalized;
use ghostline_core::{Fate, Measures, Timeline, Value, World};

/// The longest list that is shown in full to a person.
const LONGEST_LIST: usize = 20;
const INDENT: &str = "  ";

pub struct Report {
    pub text: String,
    pub json: Measures,
}

impl Report {
    pub fn plain(text: String) -> Self {
        Self { text, json: Measures::new() }
    }

    /// Describes the present of `timeline` under a `headline`.
    pub fn of_state(headline: &str, timeline: &Timeline<impl World>) -> Self {
        Self {
            text: Self::describe(headline, timeline.present(), &Measures::new()),
            json: timeline.report(),
        }
    }

    fn describe(headline: &str, world: &impl World, findings: &Measures) -> String {
        let sketch = world.sketch().map(|sketch| format!("\n{sketch}")).unwrap_or_default();
        format!("{headline}\n{}{sketch}", figures(world.summary().iter().chain(findings.iter())))
    }

    /// It says what [`of_fate`](Self::of_fate) would.
    pub fn of_streamed(found: &Streamed) -> Self {
        let (fate, state) = (found.fate(), Measures::new().with("world", found.name));
        let headline = fate_sentence(&capitalized(found.name), &fate);
        Self {
            text: format!("{headline}\n{}", figures(found.summary.iter())),
            json: state.with("step", fate.step).and(found.summary.clone()).and(fate.summary()),
        }
    }

    pub fn of_fate<W: World>(fate: &Fate<W>) -> Self {
        let headline = fate_sentence(&title(&fate.state), fate);
        Self { text: Self::describe(&headline, &fate.state, &fate.findings), json: fate.report() }
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        let text = self.in_form(as_json)?;
        unless_closed(io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()))
    }

    /// To standard error, for a command whose file goes to standard output.
    pub fn print_aside(self, as_json: bool) -> Result<()> {
        let _ = io::stderr().write_all(self.in_form(as_json)?.as_bytes());
        Ok(())
    }

    fn in_form(self, as_json: bool) -> Result<String> {
        Ok(if as_json { serde_json::to_string(&self.json)? + "\n" } else { self.text })
    }
}

/// A reader that closes the pipe has all that it wants, as with `| head`.
pub fn unless_closed(printed: io::Result<()>) -> Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output"),
    }
}

pub fn notice(text: impl Display) {
    // A notice that cannot be shown is no reason to stop.
    let _ = writeln!(io::stderr(), "note: {text}");
}

pub fn fate_sentence<State>(title: &str, fate: &Fate<State>) -> String {
    let how = if fate.step.is_none() { " (from a closed form)" } else { "" };
    let remark = fate.remark.as_ref().map(|remark| format!("; {remark}")).unwrap_or_default();
    format!("{title} {fate}{how}{remark}.")
}

/// The world's name, to begin a sentence with.
pub fn title(world: &impl World) -> String {
    capitalized(world.name())
}

/// A table with each name beside its value.
pub fn figures<'value>(entries: impl Iterator<Item = (&'static str, &'value Value)>) -> String {
    let rows = entries.flat_map(|(name, value)| {
        let names = [name].into_iter().chain(std::iter::repeat(""));
        names.zip(lines_of(value)).map(|(name, line)| [name.to_owned(), line])
    });
    table(rows.collect())
}

/// Indented rows, with their columns lined up.
pub fn table<Row: AsRef<[String]>>(rows: Vec<Row>) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.as_ref().get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let line = |row: &Row| {
        let cells = row.as_ref().iter().enumerate();
        let cells: String =
            cells.map(|(column, cell)| format!("{INDENT}{cell:0$}", width(column))).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// Several records make a table under their names. Anything else takes one line.
fn lines_of(value: &Value) -> Vec<String> {
    let Value::List(items) = value else { return vec![rounded(value)] };
    let records: Vec<&Measures> = (items.iter())
        .filter_map(|item| if let Value::Record(record) = item { Some(record) } else { None })
        .collect();
    match records[..] {
        [] => vec![rounded(value)],
        [_] => vec![rounded(&items[0])],
        [first, ..] => {
            let names = first.iter().map(|(name, _)| name.to_owned()).collect();
            let cells = |record: &&Measures| record.iter().map(|(_, it)| rounded(it)).collect();
            let rows = records.iter().take(LONGEST_LIST).map(cells);
            let table = table::<Vec<String>>([names].into_iter().chain(rows).collect());
            let more = records.len().checked_sub(LONGEST_LIST).filter(|&more| more > 0);
            let lines =
                table.lines().map(|line| line.strip_prefix(INDENT).unwrap_or(line).to_owned());
            lines.chain(more.map(|more| format!("and {more} more"))).collect()
        }
    }
}

/// People get three decimals. JSON has them all.
pub fn rounded(value: &Value) -> String {
    match value {
        Value::Number(number) => ((number * 1e3).round() / 1e3 + 0.0).to_string(),
        Value::Record(record) => {
            let entries: Vec<_> =
                record.iter().map(|(name, value)| format!("{name} {}", rounded(value))).collect();
            entries.join(", ")
        }
        _ => value.to_string(),
    }
}
