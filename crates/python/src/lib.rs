//! The native part of the Python package. It converts between the two languages, and decides nothing.

mod convert;
mod fate;
mod fill;
mod hashing;
mod interrupt;
mod life;
mod many;
mod model;
mod opening;
mod pickling;
mod record;
mod scrubber;
mod tables;
mod world;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::fate::{Fate, restore_fate};
    #[pymodule_export]
    use crate::fill::{fill, fill_in_passes, fill_tile, finish_tile};
    #[pymodule_export]
    use crate::life::{cycles, life_of_cells};
    #[pymodule_export]
    use crate::many::{Sweep, census, merge_censuses, set_threads};
    #[pymodule_export]
    use crate::opening::{begin_model, examples, open, read};
    #[pymodule_export]
    use crate::pickling::{restore, restore_model};
    #[pymodule_export]
    use crate::{scrubber::Scrubber, world::World};

    #[pymodule_init]
    fn register_models(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        ghostline_catalog::register_built_in(crate::model::kind()).map_err(crate::convert::refusal)
    }

    /// Whether this process has had a window.
    #[pyfunction]
    fn has_had_window() -> bool {
        ghostline_model::is_live()
    }

    /// Run the command line, and give its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| ghostline_cli::main(words))
    }

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python names it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
