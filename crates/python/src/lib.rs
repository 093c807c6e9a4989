//! The native part of the Python package. It converts between the two languages, and decides nothing.

mod convert;
mod fate;
mod fill;
mod interrupt;
mod many;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::fate::{Fate, restore_fate};
    #[pymodule_export]
    use crate::fill::{fill, fill_tile, finish_tile, solve_rims};
    #[pymodule_export]
    use crate::many::{Sweep, census, merge_censuses};
    #[pymodule_export]
    use crate::world::{World, open, restore};

    /// Run the command line, and give its exit status.
    #[pyo3::pyfunction]
    fn main(py: pyo3::Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| ghostline_cli::main(words))
    }

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python names it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
