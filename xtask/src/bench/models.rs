//! Models in Python, and work that is handed to Dask, from an installed wheel.

use std::process::Command;

use anyhow::Result;

use super::heading;
use crate::tools::{self, output, workspace};

pub fn run() -> Result<()> {
    let python = tools::python_with(workspace().join("crates/python"))?;
    let script = workspace().join("xtask/peers/models.py");
    let rows = |part: &str| output(Command::new(&python).arg(&script).arg(part));
    heading("Microseconds a step", &["State", "Bare loop", "Ghostline", "Ratio"]);
    print!("{}", rows("runs")?);
    if tools::has("Xvfb") && tools::has("xdotool") {
        heading("Milliseconds from saving to new ghosts", &["Model", "Median", "Worst"]);
        print!("{}", rows("saves")?);
    }
    Ok(())
}

pub fn dask() -> Result<()> {
    tools::python_with(workspace().join("crates/python"))?;
    let mut script = Command::new(tools::python_with("dask[array,distributed]")?);
    print!("\nDask\n\n{}", output(script.arg(workspace().join("crates/python/bench.py")))?);
    Ok(())
}
