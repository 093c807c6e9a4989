//! `solve`.

use anyhow::{Context, Result};
use ghostline_catalog::Template;
use ghostline_core::solve::{Solver, Span};
use ghostline_core::text::excerpt;
use ghostline_core::{Measures, Sweep};

use super::{Layout, Plan};
use crate::outputs::Outputs;
use crate::report::Report;
use crate::{arguments, open, progress};

pub fn solve(arguments: arguments::Solve, as_json: bool) -> Result<()> {
    let arguments::Solve { ranges, goal, samples, steps, max_steps, source } = arguments;
    let (goal, opened) = (goal.parse().context("--for")?, open::source(&source)?.rereadable()?);
    let (outputs, template) = (Outputs::beside(&source, &opened), Template::new(opened.clone())?);
    let span = |(name, typed): &(String, String)| {
        Span::parse(name, typed, template.base.timeline.present())
            .with_context(|| format!("--vary {}", excerpt(name)))
    };
    let spans = ranges.iter().map(span).collect::<Result<Vec<_>>>()?;

    // A sweep of the ends of the ranges checks their names, and knows how to open a row.
    let axes = spans.iter().map(|span| (span.name.clone(), span.ends().join(";"))).collect();
    let (sample, output, layers, plot) = Default::default();
    let ends = arguments::Sweep { axes, sample, steps, max_steps, output, layers, plot, source };
    let mut plan = Plan::of(opened, template, &ends, &outputs)?;
    let solver = Solver::new(spans, goal, samples.map(|it| it as usize))?;
    let solution = progress::shown("Solving", |progress| {
        let sweep = plan.sweep.clone().budget(plan.budget().watched(progress));
        solver.solve(&sweep, |settings| plan.open(settings))
    })?;

    let Some((axes, row)) = solution.found.clone() else {
        let json = (Measures::new().with("found", false))
            .with("tried", solution.tried)
            .with("remark", solution.to_string());
        return Report { text: format!("{solution}\n"), json }.print(as_json);
    };
    plan.sweep = Sweep::new(axes)?;
    let layout = if as_json { Layout::Json } else { Layout::for_people(&plan) };
    Report::plain(layout.header() + &layout.line(&plan.with_meeting(row, 0))).print(false)
}
