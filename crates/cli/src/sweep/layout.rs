//! A row as one line of text.

use ghostline_core::text::printable;
use ghostline_core::{Row, Value};

use super::Plan;
use crate::report::rounded;

/// Rows are shown as they come, so the columns cannot be fitted to them.
const LEAST_WIDTH: usize = 10;

pub enum Layout {
    Json,
    Csv(Vec<String>),
    /// Each key with its width, and how many of the first are varied.
    Table(Vec<(String, usize)>, usize),
}

impl Layout {
    /// The columns must be known before the rows are.
    pub fn csv(plan: &Plan<'_>) -> Self {
        let mut keys = Vec::new();
        for (key, _) in plan.sample_rows().iter().flat_map(Row::iter) {
            if !keys.iter().any(|own| own == key) {
                keys.push(key.to_owned());
            }
        }
        keys.extend(plan.keys_of_placing().into_iter().chain(["error"]).map(str::to_owned));
        Self::Csv(keys)
    }

    pub fn for_people(plan: &Plan<'_>) -> Self {
        let varied = plan.sweep.axes().iter().map(|axis| {
            (axis.name(), axis.values().iter().map(String::len).max().unwrap_or(0).min(90))
        });
        let first = if plan.arguments.steps.is_some() { "step" } else { "fate" };
        let others = [first]
            .into_iter()
            .chain(plan.main_keys())
            .chain(plan.keys_of_placing())
            .map(|key| (key, LEAST_WIDTH));
        let others =
            others.filter(|(key, _)| plan.sweep.axes().iter().all(|axis| axis.name() != *key));
        Self::Table(
            varied
                .chain(others)
                .map(|(key, width)| (key.to_owned(), width.max(key.len())))
                .collect(),
            plan.sweep.axes().len(),
        )
    }

    pub fn header(&self) -> String {
        match self {
            Self::Json => String::new(),
            Self::Csv(keys) => csv_line(keys.iter().map(|key| csv_text(key))),
            Self::Table(columns, _) => table_line(columns.iter().cloned()),
        }
    }

    pub fn line(&self, row: &Row) -> String {
        match self {
            Self::Json => json(row) + "\n",
            Self::Csv(keys) => csv_line(keys.iter().map(|key| match row.get(key) {
                None | Some(Value::Null) => String::new(),
                Some(Value::Text(text)) => csv_text(text),
                Some(value) => json(value),
            })),
            Self::Table(columns, varied) => {
                let is_varied = |key: &str| columns[..*varied].iter().any(|(own, _)| own == key);
                let cell = |(key, width): &(String, usize)| match row.get(key) {
                    // A value that was rounded might have another future.
                    Some(Value::Number(exact)) if is_varied(key) => {
                        Some((exact.to_string(), *width))
                    }
                    Some(Value::Null) => Some(("-".to_owned(), *width)),
                    Some(&Value::Number(small))
                        if small.abs() < 1.0 && small.to_string().len() <= *width =>
                    {
                        Some((small.to_string(), *width))
                    }
                    Some(Value::List(entries)) => Some((in_brief(entries), *width)),
                    value => Some((rounded(value?), *width)),
                };
                table_line(
                    columns
                        .iter()
                        .map_while(cell)
                        .chain(row.error().map(|it| (format!("error: {it}"), 0))),
                )
            }
        }
    }
}

/// Such as `2 block, 1 glider`. A record says first what matters most.
fn in_brief(entries: &[Value]) -> String {
    let words = |entry: &Value| match entry {
        Value::Record(record) => {
            Vec::from_iter(record.iter().take(2).map(|(_, value)| rounded(value))).join(" ")
        }
        _ => rounded(entry),
    };
    Vec::from_iter(entries.iter().map(words)).join(", ")
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A spreadsheet would take text that begins with one of these for a formula.
fn csv_text(text: &str) -> String {
    let mark = text.starts_with(['=', '+', '-', '@']).then_some('\'');
    mark.into_iter().chain(text.chars().map(printable)).collect()
}

fn csv_line(fields: impl Iterator<Item = String>) -> String {
    let mut line = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = line.write_record(fields);
    String::from_utf8(line.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn table_line(cells: impl Iterator<Item = (String, usize)>) -> String {
    let line: String = cells.map(|(cell, width)| format!("{cell:width$}  ")).collect();
    line.trim_end().chars().map(printable).chain(['\n']).collect()
}
