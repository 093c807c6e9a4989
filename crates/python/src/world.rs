//! `World`. The doc comments are Python's docstrings.

use std::path::PathBuf;

use ghostline::{AnyWorld, Budget, ImageFormat, Input, Point, Recording, Timeline, World as _};
use ghostline_catalog::layers::{self, Array, array};
use ghostline_catalog::{remarks, too_late};
use ghostline_core::settings::as_inputs;
use ghostline_model::Model;
use numpy::{Element, IntoPyArray, PyArray2, PyArray3, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};

use crate::convert::{failure, file_error, name, record, record_error, refusal, settings, warn};
use crate::model::unwrapped;
use crate::record::{Curve, Options, Size};
use crate::{fate::Fate, hashing, interrupt::interruptibly, life, pickling, tables};

/// A world at one step. It never changes: `step` and `set` give new ones.
#[pyclass(frozen, eq, from_py_object, module = "ghostline")]
#[derive(Clone)]
pub struct World(pub Timeline<AnyWorld>);

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.0.present() == other.0.present()
    }
}

impl World {
    /// Python's worlds only go forward, so they have no use for keyframes.
    pub fn new(timeline: Timeline<AnyWorld>) -> Self {
        Self(timeline.with_memory(0))
    }

    pub fn present(&self) -> &AnyWorld {
        self.0.present()
    }

    fn after(&self, py: Python<'_>, mut inputs: Vec<Input>) -> PyResult<Self> {
        warn(py, Input::place(&mut inputs, self.present()))?;
        let mut timeline = self.0.clone();
        let applied = py.detach(|| inputs.into_iter().try_for_each(|input| timeline.apply(input)));
        applied.map_err(refusal)?;
        timeline.check().map(|()| Self(timeline)).map_err(failure)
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

    /// A copy of a model's state, as its own functions know it.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let missing = || tables::lacks(self.present(), "state", "a model in Python");
        let model = self.present().get::<Model>().ok_or_else(missing)?;
        unwrapped(model.state()).bind(py).call_method0("copied_value")
    }

    /// A row for each lake of a terrain or a puddle, ready for `pandas.DataFrame`.
    #[getter]
    fn lakes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let lakes = py.detach(|| tables::lakes(self.present()))?;
        lakes.iter().map(|lake| record(py, lake.iter())).collect()
    }

    /// A row with the area and the volume at each level, for the terrain's pond that `pond` names.
    #[getter]
    fn curve<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let rows = py.detach(|| tables::curve(self.present()))?;
        rows.iter().map(|row| record(py, row.iter())).collect()
    }

    /// The same terrain, with a `"difference"` layer and figures in its `report` that tell how its water
    /// differs from that of `other`.
    fn compared(&self, other: &Self) -> PyResult<Self> {
        let compared = layers::compared(self.present(), other.present()).map_err(refusal)?;
        Ok(Self::new(Timeline::starting_at(self.0.step(), compared)))
    }

    /// The heights of a puddle's walls, or the points along each wall in Pinhole.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        tables::walls(py, self.present())
    }

    /// The row and the column of each of Life's cells that is not dead.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let numbers = py.detach(|| life::cells(self.present()))?;
        let shape = [numbers.len() / 2, 2];
        numbers.into_pyarray(py).reshape(shape)
    }

    /// Life with these cells in a `state`, where 0 is dead. Each is a row and a column, as in `cells`.
    #[pyo3(signature = (cells, state = 1))]
    fn with_cells(&self, cells: &Bound<'_, PyAny>, state: u8) -> PyResult<Self> {
        self.after(cells.py(), life::strokes(self.present(), cells, state)?)
    }

    /// Life's pattern, `x` cells further to the right and `y` further down.
    fn shifted(&self, x: i64, y: i64) -> PyResult<Self> {
        life::changed(self, |life| life.shifted(x, y))
    }

    /// Life's pattern turned clockwise by a multiple of 90 degrees, or of 60 on hexagons. Its top left corner stays.
    #[pyo3(signature = (degrees = 90))]
    fn turned(&self, degrees: i64) -> PyResult<Self> {
        life::changed(self, |life| life.turned(degrees))
    }

    /// Life's pattern with left and right exchanged. Its top left corner stays.
    fn flipped(&self) -> PyResult<Self> {
        life::changed(self, |life| life.flipped())
    }

    /// Life with the cells of `other` added, under this world's rule and on its grid. `a | b` is the same.
    fn united(&self, other: &Self) -> PyResult<Self> {
        let other = life::life_in(other.present(), "pattern")?;
        life::changed(self, |life| life.united(other))
    }

    fn __or__(&self, other: &Self) -> PyResult<Self> {
        self.united(other)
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
    pub fn set(&self, py: Python<'_>, parameters: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let settings = settings(parameters)?;
        let changed = self.after(py, as_inputs(&settings, self.present()))?;
        let [before, after] = py.detach(|| [self, &changed].map(|world| remarks(world.present())));
        let news = after.into_iter().filter(|remark| !before.contains(remark));
        warn(py, too_late(&settings, self.present()).into_iter().chain(news)).map(|()| changed)
    }

    /// The world after one of its actions, such as `restart`.
    fn act(&self, py: Python<'_>, action: &str) -> PyResult<Self> {
        self.after(py, vec![Input::action(name(action))])
    }

    /// The world after a click at a point.
    fn click(&self, py: Python<'_>, x: f64, y: f64) -> PyResult<Self> {
        let at = Point::new(x, y);
        self.after(py, vec![Input::Press(at), Input::Release(at)])
    }

    /// The world after a drag with one of its tools, such as a terrain's `dam` or a model's `pointer`.
    ///
    /// On a map the two ends may be given in its own coordinates.
    fn drag(
        &self,
        py: Python<'_>,
        tool: &str,
        start: (f64, f64),
        end: (f64, f64),
    ) -> PyResult<Self> {
        let (start, end) = (start.into(), end.into());
        let dragged = self.after(py, vec![Input::Brush(name(tool), start, end)])?;
        warn(py, life::notice_of_stroke(self.present(), [start, end])).map(|()| dragged)
    }

    /// The next `count` worlds, `every` steps apart.
    #[pyo3(signature = (count, every = 1))]
    fn future(&self, py: Python<'_>, count: u64, every: u64) -> PyResult<Vec<Self>> {
        Ok(self.sample(py, (count, every), |timeline| Self(timeline.clone()))?.split_off(1))
    }

    /// When the world settles or repeats, if its transient and period are within `max_steps`.
    ///
    /// That is a million if it is left out, or 10,000 for a model in Python.
    #[pyo3(signature = (max_steps = None))]
    fn fate(&self, py: Python<'_>, max_steps: Option<u64>) -> PyResult<Fate> {
        let mut timeline = self.0.clone();
        let found = interruptibly(py, |progress| {
            timeline.seek_fate(&Budget::or_usual(max_steps, self.present()).watched(progress))
        })?;
        timeline.check().map_err(failure)?;
        let report = record(py, py.detach(|| found.report()).iter())?.unbind();
        Ok(Fate { words: found.to_string(), report, state: Self(timeline) })
    }

    /// The cells as rows and columns: Life's states or an oscillator's `"periods"`, the `"surface"`, `"depth"` or `"ground"` of
    /// water, or any raster among a terrain's layers, such as `"catchments"` or `"accumulation"`.
    #[pyo3(signature = (name = None))]
    fn grid<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        match py.detach(|| array(self.present(), name)).map_err(refusal)? {
            Array::States(columns, cells) => in_rows(py, columns, cells),
            Array::Heights(columns, cells) => in_rows(py, columns, cells),
            Array::Labels(columns, cells) => in_rows(py, columns, cells),
        }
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
    /// The keywords are the options of `ghostline record`. `future` adds the ghosts, and so does any of
    /// `ghosts`, `ghost_every` and `curve`, which is `"only"` or `"both"`. `size` is in pixels: the
    /// longer side, or a width and a height. `theme` is `"dark"`, `"light"` or `"classic"`. `view` is the x, y,
    /// width and height of what to show, and `grid` adds lines between the cells.
    #[pyo3(signature = (
        path, *, steps = None, every = None, max_steps = None, speed = None, size = None,
        cell_size = None, theme = "dark", caption = false, future = false, ghosts = None,
        ghost_every = None, curve = None, view = None, grid = false
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn record(
        &self,
        py: Python<'_>,
        path: PathBuf,
        steps: Option<u64>,
        every: Option<u64>,
        max_steps: Option<u64>,
        speed: Option<f64>,
        size: Option<Size>,
        cell_size: Option<f64>,
        theme: &str,
        caption: bool,
        future: bool,
        ghosts: Option<u32>,
        ghost_every: Option<u32>,
        curve: Option<Curve>,
        view: Option<[f64; 4]>,
        grid: bool,
    ) -> PyResult<()> {
        let options = Options {
            steps,
            every,
            max_steps,
            speed,
            size,
            cell_size,
            theme,
            caption,
            future,
            ghosts,
            ghost_every,
            curve,
            view,
            grid,
        };
        let options = options.recording(self.present())?;
        let recorded = interruptibly(py, |progress| {
            ghostline::record(self.0.clone(), &path, &options.watched(progress))
        })?;
        warn(py, recorded.map_err(|error| record_error(&path.display(), error))?.notice())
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

    /// A Jupyter widget that plays it, with a scrubber over `steps` steps, ghosts and sliders.
    ///
    /// It needs `pip install "ghostline[jupyter]"`. With that, a world shows itself so unasked.
    #[pyo3(signature = (steps = None))]
    fn widget<'py>(this: &Bound<'py, Self>, steps: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("ghostline._notebook")?.call_method1("widget", (this, steps))
    }

    fn _ipython_display_(this: &Bound<'_, Self>) -> PyResult<()> {
        this.py().import("ghostline._notebook")?.call_method1("show", (this,)).map(drop)
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let (mut png, options) = (Vec::new(), Recording::new().steps(0));
        interruptibly(py, |_| options.write(self.0.clone(), ImageFormat::Png, &mut png))?
            .map_err(refusal)?;
        Ok(png)
    }

    fn __hash__(&self, py: Python<'_>) -> u64 {
        py.detach(|| hashing::of(self.present()))
    }

    fn __repr__(&self) -> String {
        format!("<ghostline.World: {} at step {}>", self.present().name(), self.0.step())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        pickling::reduce(py, &self.0)
    }
}

fn in_rows(py: Python<'_>, columns: usize, cells: Vec<impl Element>) -> PyResult<Bound<'_, PyAny>> {
    let shape = [cells.len().checked_div(columns).unwrap_or(0), columns];
    Ok(cells.into_pyarray(py).reshape(shape)?.into_any())
}
