//! `open` and `World`. The doc comments are Python's docstrings.

use std::path::PathBuf;

use ghostline::{
    AnyWorld, Budget, ImageFormat, ImageSize, Input, Recording, Source, Theme, Timeline,
    World as _, document,
};
use ghostline_catalog::arrays::{Array, array};
use ghostline_core::settings::as_inputs;
use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};

use crate::convert::{failure, file_error, name, record, record_error, refusal, settings, warn};
use crate::{fate::Fate, interrupt::interruptibly};

/// A world at one step. It never changes: `step` and `set` give new ones.
#[pyclass(frozen, eq, from_py_object, module = "ghostline")]
#[derive(Clone)]
pub struct World(pub Timeline<AnyWorld>);

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.0.present() == other.0.present()
    }
}

pub fn source(name: PathBuf, parameters: Option<&Bound<'_, PyDict>>) -> PyResult<Source> {
    let settings = settings(parameters)?.into_iter();
    Ok(settings.fold(Source::new(name), |source, (name, value)| source.set(name, value)))
}

/// Open a file, an example's name, or anything else that the command line takes as a source.
///
/// Keywords set parameters, as in `open("soup:64x64", torus=64, seed=7)`. `format` stands in for
/// the extension. What had to be assumed about a file comes as a warning.
#[pyfunction]
#[pyo3(signature = (source, *, format = None, **parameters))]
pub fn open(
    py: Python<'_>,
    source: PathBuf,
    format: Option<String>,
    parameters: Option<&Bound<'_, PyDict>>,
) -> PyResult<World> {
    let mut source = self::source(source, parameters)?;
    if let Some(format) = format {
        source = source.format(format);
    }
    let opened = py.detach(|| source.open_with_remedies()).map_err(file_error)?;
    warn(py, opened.notices)?;
    Ok(World(opened.timeline.with_memory(0)))
}

/// Read a world that was pickled.
#[pyfunction]
pub fn restore(py: Python<'_>, document: &[u8]) -> PyResult<World> {
    let opened = py.detach(|| Source::new("pickle.ghost").read(document)).map_err(file_error)?;
    Ok(World(opened.timeline.with_memory(0)))
}

impl World {
    fn present(&self) -> &AnyWorld {
        self.0.present()
    }

    fn after(&self, py: Python<'_>, inputs: Vec<Input>) -> PyResult<Self> {
        let mut timeline = self.0.clone();
        let applied = py.detach(|| inputs.into_iter().try_for_each(|input| timeline.apply(input)));
        applied.map(|()| Self(timeline)).map_err(refusal)
    }

    /// What `take` makes of the present, and of `count` more states that are `every` steps apart.
    fn sample<Taken: Send>(
        &self,
        py: Python<'_>,
        (count, every): (u64, u64),
        take: impl Fn(&Timeline<AnyWorld>) -> Taken + Sync,
    ) -> PyResult<Vec<Taken>> {
        let span = count
            .checked_mul(every)
            .filter(|_| every > 0)
            .and_then(|span| self.0.step().checked_add(span));
        span.ok_or_else(|| refusal("`every` must be at least 1, and the last step below 2^64"))?;
        interruptibly(py, |progress| {
            let mut timeline = self.0.clone();
            let samples = (0..=count).take_while(|_| !progress.is_cancelled()).map(|index| {
                timeline.seek_watched(self.0.step() + index * every, progress);
                timeline.check().map(|()| take(&timeline))
            });
            samples.collect::<Result<_, _>>()
        })?
        .map_err(failure)
    }
}

#[pymethods]
impl World {
    /// What `ghostline run --json` prints: `world`, `step`, and the world's own keys.
    #[getter]
    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        record(py, py.detach(|| self.0.report()).iter())
    }

    /// The value of each parameter.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        record(
            py,
            self.present().parameters().iter().map(|(parameter, value)| (parameter.name, value)),
        )
    }

    /// The world `steps` steps later.
    #[pyo3(signature = (steps = 1))]
    fn step(&self, py: Python<'_>, steps: u64) -> PyResult<Self> {
        let later =
            self.sample(py, (steps.min(1), steps.max(1)), |timeline| Self(timeline.clone()))?.pop();
        Ok(later.unwrap_or_else(|| self.clone()))
    }

    /// The world with these parameters from now on.
    #[pyo3(signature = (**parameters))]
    fn set(&self, py: Python<'_>, parameters: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        self.after(py, as_inputs(&settings(parameters)?, self.present()))
    }

    /// The world after one of its actions, such as `restart`.
    fn act(&self, py: Python<'_>, action: &str) -> PyResult<Self> {
        self.after(py, vec![Input::action(name(action))])
    }

    /// The world after a drag with one of its tools, such as a terrain's `dam`.
    fn drag(
        &self,
        py: Python<'_>,
        tool: &str,
        start: (f64, f64),
        end: (f64, f64),
    ) -> PyResult<Self> {
        self.after(py, vec![Input::Brush(name(tool), start.into(), end.into())])
    }

    /// The next `count` worlds, `every` steps apart.
    #[pyo3(signature = (count, every = 1))]
    fn future(&self, py: Python<'_>, count: u64, every: u64) -> PyResult<Vec<Self>> {
        Ok(self.sample(py, (count, every), |timeline| Self(timeline.clone()))?.split_off(1))
    }

    /// When the world settles or repeats, if its transient and period are within `max_steps`.
    #[pyo3(signature = (max_steps = 1_000_000))]
    fn fate(&self, py: Python<'_>, max_steps: u64) -> PyResult<Fate> {
        let mut timeline = self.0.clone();
        let found = interruptibly(py, |progress| {
            timeline.seek_fate(&Budget::steps(max_steps).watched(progress))
        })?;
        timeline.check().map_err(failure)?;
        let report = record(py, py.detach(|| found.report()).iter())?.unbind();
        Ok(Fate { words: found.to_string(), report, state: Self(timeline) })
    }

    /// The cells as rows and columns: Life's states, or the `"surface"` or `"depth"` of water.
    #[pyo3(signature = (name = None))]
    fn grid<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let shape =
            |columns: usize, cells: usize| [cells.checked_div(columns).unwrap_or(0), columns];
        Ok(match py.detach(|| array(self.present(), name)).map_err(refusal)? {
            Array::States(columns, cells) => {
                let shape = shape(columns, cells.len());
                cells.into_pyarray(py).reshape(shape)?.into_any()
            }
            Array::Heights(columns, cells) => {
                let shape = shape(columns, cells.len());
                cells.into_pyarray(py).reshape(shape)?.into_any()
            }
        })
    }

    /// Where the moving things are, now and `every` steps up to `steps`: an array of moment, thing,
    /// and x or y.
    #[pyo3(signature = (steps, every = 1))]
    fn trajectory<'py>(
        &self,
        py: Python<'py>,
        steps: u64,
        every: u64,
    ) -> PyResult<Bound<'py, PyArray3<f64>>> {
        let moments =
            self.sample(py, (steps / every.max(1), every), |it| it.present().positions())?;
        let shape = [moments.len(), self.present().positions().len(), 2];
        let numbers: Vec<f64> = moments.iter().flatten().flat_map(|at| [at.x, at.y]).collect();
        numbers.into_pyarray(py).reshape(shape)
    }

    /// A row with the step and the measures, now and `every` steps up to `steps`.
    #[pyo3(signature = (steps, every = 1))]
    fn trace<'py>(
        &self,
        py: Python<'py>,
        steps: u64,
        every: u64,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let row = |it: &Timeline<AnyWorld>| {
            ghostline::Measures::new().with("step", it.step()).and(it.present().measures())
        };
        self.sample(py, (steps / every.max(1), every), row)?
            .iter()
            .map(|row| record(py, row.iter()))
            .collect()
    }

    /// Make a `.gif`, `.apng`, `.png`, `.svg` or `.html`, up to the fate unless `steps` is given.
    ///
    /// `future` adds the ghosts, `size` is the longer side in pixels, and `theme` is `"dark"`,
    /// `"light"` or `"classic"`.
    #[pyo3(signature = (path, *, steps = None, every = None, future = false, size = None, theme = "dark"))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn record(
        &self,
        py: Python<'_>,
        path: PathBuf,
        steps: Option<u64>,
        every: Option<u64>,
        future: bool,
        size: Option<u32>,
        theme: &str,
    ) -> PyResult<()> {
        let theme = Theme::named(theme)
            .ok_or_else(|| refusal("expected the theme dark, light or classic"))?;
        let mut options =
            Recording::new().theme(theme).size(size.map(ImageSize::LongerSide).unwrap_or_default());
        if let Some(steps) = steps {
            options = options.steps(steps);
        }
        if let Some(every) = every {
            options = options.every(every);
        }
        if future {
            options = options.future(self.present().ghosts());
        }
        let recorded = interruptibly(py, |progress| {
            ghostline::record(self.0.clone(), &path, &options.watched(progress))
        })?;
        recorded.map(drop).map_err(|error| record_error(&path.display(), error))
    }

    /// Save the world, or a `layer` such as a terrain's `"lakes"`, in the format of the extension.
    #[pyo3(signature = (path, layer = None))]
    fn save(&self, py: Python<'_>, path: PathBuf, layer: Option<&str>) -> PyResult<()> {
        let saved = py.detach(|| match layer {
            Some(layer) => ghostline::save_layer(self.present(), layer, &path),
            None => ghostline::save(&self.0, &path),
        });
        warn(py, saved.map_err(file_error)?.notices)
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let (mut png, options) = (Vec::new(), Recording::new().steps(0));
        interruptibly(py, |_| options.write(self.0.clone(), ImageFormat::Png, &mut png))?
            .map_err(refusal)?;
        Ok(png)
    }

    fn __repr__(&self) -> String {
        format!("<ghostline.World: {} at step {}>", self.present().name(), self.0.step())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        let mut text = Vec::new();
        py.detach(|| document::write(&self.0, &mut text)).map_err(refusal)?;
        Ok((py.import("ghostline._native")?.getattr("restore")?, (text,)))
    }
}
