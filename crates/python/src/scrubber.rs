//! What the Jupyter widget shows: any step of a stretch of a world's future.

use ghostline::{
    AnyWorld, ImageFormat, Measures, Parameter, ParameterKind, Recording, Timeline, Value,
    World as _,
};
use ghostline_core::timeline::DEFAULT_MEMORY;
use pyo3::{prelude::*, types::PyDict};

use crate::convert::{failure, record, record_error};
use crate::{interrupt::interruptibly, world::World};

/// The camera takes in the world at this many moments of the stretch.
const FRAMED_MOMENTS: u64 = 24;

/// Unlike a `World` it keeps keyframes, so going back is quick.
#[pyclass(module = "ghostline._native")]
pub struct Scrubber {
    timeline: Timeline<AnyWorld>,
    first_step: u64,
    still: Recording,
}

#[pymethods]
impl Scrubber {
    /// Over the next `steps` steps of `world`, with one camera for all of them.
    #[new]
    fn new(py: Python<'_>, world: World, steps: u64) -> PyResult<Self> {
        let (first_step, still) = (world.0.step(), Recording::new().steps(0));
        let moments = (0..=FRAMED_MOMENTS)
            .map(|moment| first_step.saturating_add(steps.saturating_mul(moment) / FRAMED_MOMENTS));
        let area = interruptibly(py, |progress| {
            still
                .clone()
                .future(world.present().ghosts())
                .watched(progress)
                .area_at(&world.0, moments)
        })?;
        // A world that fails on the way says so at that step, and until then is framed as it comes.
        let still = if let Ok(area) = area { still.area(area) } else { still };
        Ok(Self { timeline: world.0.with_memory(DEFAULT_MEMORY), first_step, still })
    }

    /// The picture as a PNG, and the measures, `ahead` steps into the stretch.
    fn frame<'py>(
        &mut self,
        py: Python<'py>,
        ahead: u64,
        with_ghosts: bool,
    ) -> PyResult<(Vec<u8>, Bound<'py, PyDict>)> {
        let Self { timeline, first_step, still } = self;
        interruptibly(py, |it| timeline.seek_watched(first_step.saturating_add(ahead), it))?;
        timeline.check().map_err(failure)?;
        let (mut png, world) = (Vec::new(), timeline.present());
        let options =
            if with_ghosts { still.clone().future(world.ghosts()) } else { still.clone() };
        let measures = interruptibly(py, |progress| {
            let fork = timeline.fork(timeline.step());
            options
                .watched(progress)
                .write(fork, ImageFormat::Png, &mut png)
                .map(|_| world.measures())
        })?;
        let measures = measures.map_err(|error| record_error(&"the picture", error))?;
        Ok((png, record(py, measures.iter())?))
    }

    /// The world at the latest frame.
    #[getter]
    fn world(&self) -> World {
        World::new(self.timeline.clone())
    }

    /// How many steps a second it is meant to be played at.
    #[staticmethod]
    fn speed_of(world: World) -> f64 {
        world.present().stage().speed
    }

    /// Each parameter's `name`, `help` and `value`, with the `choices` or the `range` of its control.
    #[getter]
    fn controls<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let parameters = self.timeline.present().parameters().into_iter();
        parameters.map(|(parameter, value)| record(py, control(parameter, value).iter())).collect()
    }
}

fn control(parameter: Parameter, value: Value) -> Measures {
    /// A wider range makes a slider too coarse to be of use.
    const WIDEST_SLIDER: f64 = 1e4;
    let control = Measures::new().with("name", parameter.name).with("help", parameter.help);
    let control = control.with("value", value.to_string());
    let (bounds, is_whole) = match parameter.kind {
        ParameterKind::Number(min, max) => ((min, max), false),
        ParameterKind::Integer(min, max) => ((min as f64, max as f64), true),
        ParameterKind::Choice(choices) => {
            return control.with("choices", Value::from_iter(choices.iter().copied()));
        }
        _ => return control,
    };
    match parameter.usual.or(Some(bounds).filter(|(min, max)| max - min <= WIDEST_SLIDER)) {
        Some((min, max)) => {
            control.with("range", Value::from_iter([min, max])).with("whole", is_whole)
        }
        None => control,
    }
}
