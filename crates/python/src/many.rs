//! Sweeps and censuses, in parts that can go to other processes.

use std::convert::Infallible;

use ghostline::life::{Census, Rule};
use ghostline::{Axis, Budget, Progress};
use ghostline_catalog::{Template, is_interpreted};
use ghostline_core::solve::{Solver, Span};
use ghostline_core::threads;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::convert::{file_error, name, record, refusal, settings, typed, warn};
use crate::interrupt::interruptibly;
use crate::{opening::source, world::World};

const MOST_THREADS: u16 = 1024;

/// A world; a source that is read anew for each row, as JSON; the axes; the steps; and the budget.
type Plan = (World, Option<String>, Vec<(String, Vec<String>)>, Option<u64>, u64);

/// A sweep that needs no files, and can be pickled.
#[pyclass(frozen, module = "ghostline._native")]
pub struct Sweep {
    plan: Plan,
    template: Template,
    sweep: ghostline::Sweep,
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(plan: Plan) -> PyResult<Self> {
        let (world, source, axes, steps, _) = &plan;
        let source = source.as_deref().map(serde_json::from_str).transpose().map_err(refusal)?;
        let template = Template { source, ..Template::of(world.0.clone()) };
        let mut sweep =
            ghostline::Sweep::new(axes.iter().map(|(name, values)| Axis::new(name, values)))
                .map_err(refusal)?;
        template.check(sweep.axes()).map_err(refusal)?;
        if let Some(steps) = *steps {
            sweep = sweep.steps(steps);
        }
        Ok(Self { sweep, template, plan })
    }

    #[staticmethod]
    fn of(
        start: &Bound<'_, PyAny>,
        vary: &Bound<'_, PyDict>,
        steps: Option<u64>,
        max_steps: Option<u64>,
        sample: Option<usize>,
        parameters: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let template = match start.extract::<World>() {
            // Only the start of a model can be pickled, so its timeline must keep that.
            Ok(world) if is_interpreted(world.present()) => {
                Template::of(world.set(start.py(), Some(parameters))?.0)
            }
            Ok(world) => Template::of(
                Template::of(world.0).open(&settings(Some(parameters))?).map_err(refusal)?,
            ),
            Err(_) => {
                Template::new(source(start.extract()?, Some(parameters))?).map_err(file_error)?
            }
        };
        let axis = |(keyword, values): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            let name = name(&keyword.to_string());
            let values = if values.is_instance_of::<PyString>() {
                let axis = Axis::parse_sampled(
                    &name,
                    &values.to_string(),
                    template.base.timeline.present(),
                    sample,
                );
                axis.map_err(refusal)?.values().to_vec()
            } else {
                values.try_iter()?.map(|value| typed(&value?)).collect::<PyResult<_>>()?
            };
            Ok((name, values))
        };
        let axes = vary.iter().map(axis).collect::<PyResult<_>>()?;
        let source =
            template.source.as_ref().map(serde_json::to_string).transpose().map_err(refusal)?;
        let max_steps = Budget::or_usual(max_steps, template.base.timeline.present()).steps;
        let own =
            Self::new((World(template.base.timeline.clone()), source, axes, steps, max_steps))?;
        warn(start.py(), template.notices(&own.sweep.settings(0))).map(|()| own)
    }

    fn __len__(&self) -> usize {
        self.sweep.rows().end as usize
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        start: u64,
        stop: u64,
        threads: Option<usize>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let mut rows = Vec::new();
        let Ok(()) = interruptibly(py, |progress| {
            let sweep = self.ready(threads, progress);
            sweep.stream(
                start..stop.min(sweep.rows().end),
                |it| self.template.open(it),
                |row| {
                    rows.push(row);
                    Ok::<_, Infallible>(())
                },
            )
        })?;
        rows.iter().map(|row| record(py, row.iter())).collect()
    }

    /// Searches a range of each of its parameters. If it finds nothing, it says what it tried in a warning.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        ranges: Vec<String>,
        goal: &str,
        samples: Option<usize>,
        threads: Option<usize>,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let world = self.template.base.timeline.present();
        let span = |(axis, typed): (&Axis, &String)| Span::parse(axis.name(), typed, world);
        let spans = self.sweep.axes().iter().zip(&ranges).map(span).collect::<Result<_, _>>();
        let solver =
            spans.and_then(|spans| Solver::new(spans, goal.parse()?, samples)).map_err(refusal)?;
        let solution = interruptibly(py, |progress| {
            solver.solve(&self.ready(threads, progress), |it| self.template.open(it))
        })?
        .map_err(refusal)?;
        match &solution.found {
            Some((_, row)) => record(py, row.iter()).map(Some),
            None => warn(py, [solution.to_string()]).map(|()| None),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.get_type::<Self>(), (self.plan.clone(),)).into_bound_py_any(py)
    }
}

impl Sweep {
    fn ready(&self, threads: Option<usize>, progress: &Progress) -> ghostline::Sweep {
        let threads = self.template.useful_threads(threads.unwrap_or_else(threads::count));
        self.sweep.clone().budget(Budget::steps(self.plan.4).watched(progress)).threads(threads)
    }
}

/// Use this many threads from now on, or with `None` one for each core. No result depends on it.
#[pyfunction]
pub fn set_threads(count: Option<u16>) -> PyResult<()> {
    if count.is_some_and(|count| !(1..=MOST_THREADS).contains(&count)) {
        return Err(refusal(format!("expected from 1 to {MOST_THREADS} threads, or None")));
    }
    threads::set_count(count.map_or(0, usize::from));
    Ok(())
}

/// The census of some soups, as JSON.
#[pyfunction]
pub fn census(
    py: Python<'_>,
    rule: &str,
    symmetry: Option<&str>,
    seed: u64,
    start: u64,
    stop: u64,
    threads: Option<usize>,
) -> PyResult<String> {
    let rule: Rule = rule.parse().map_err(refusal)?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or_else(threads::count))
        .build()
        .map_err(refusal)?;
    let symmetry = symmetry.map(str::parse).transpose().map_err(refusal)?;
    let mut census = Census::new(&rule, symmetry).map_err(refusal)?;
    interruptibly(py, |progress| pool.install(|| census.add(seed, start..stop, progress)))?
        .map_err(refusal)?;
    serde_json::to_string(&census).map_err(refusal)
}

/// One census of several, all as JSON.
#[pyfunction]
pub fn merge_censuses(first: &str, others: Vec<String>) -> PyResult<String> {
    let read = |json: &str| serde_json::from_str::<Census>(json).map_err(refusal);
    let merged = others
        .iter()
        .try_fold(read(first)?, |all, other| all.merge(read(other)?).map_err(refusal))?;
    serde_json::to_string(&merged).map_err(refusal)
}
