//! Routing beside topotoolbox and pyflwdir, and what an edit costs.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use ghostline::{Input, Point, Source, Theme, World};
use ghostline_terrain::Terrain;
use ghostline_terrain::format::MapFormat;
use ghostline_terrain::layers::{self, Layer};

use super::heading;
use super::terrain::with_peak_memory;
use crate::tools::{self, output, workspace};

fn open(file: &Path) -> Result<Terrain> {
    Terrain::try_from(Source::new(file).open()?.timeline.present().clone())
        .ok()
        .context("no terrain")
}

/// The least seconds that a layer of a map takes with nothing worked out before, and the most bytes for each cell.
fn fresh(file: &Path, layer: Layer) -> Result<(f64, f64)> {
    let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
    for _ in 0..3 {
        let (terrain, start) = (open(file)?, Instant::now());
        let (written, bytes) =
            with_peak_memory(|| layers::write(&terrain, layer, MapFormat::Npy, io::sink()))?;
        least = least.min(start.elapsed().as_secs_f64());
        most = most.max(bytes / (terrain.size().0 * terrain.size().1) as f64);
        written?;
    }
    Ok((least, most))
}

pub fn whole_map(file: &Path, fill_seconds: f64) -> Result<()> {
    heading("Routing 4096², on one thread", &["Work", "Seconds", "Compared"]);
    let (ours, bytes) = fresh(file, Layer::Accumulation)?;
    println!(
        "| Fill, direction and accumulation | {ours:.2} | {bytes:.1} bytes a cell beyond the map's 4 |"
    );
    for peer in ["topotoolbox", "pyflwdir"] {
        let mut script = Command::new(tools::python_with("pyflwdir==0.6.0")?);
        script.arg(workspace().join("xtask/peers/routing.py")).arg(peer).arg(file);
        let theirs: f64 = output(script.env("OMP_NUM_THREADS", "1"))?.trim().parse()?;
        println!("| The same in `{peer}` | {theirs:.2} | {:.1} times ours |", theirs / ours);
    }
    let (drained, _) = fresh(file, Layer::Drained)?;
    println!("| `drained` | {drained:.2} | {:.1} times the fill |", drained / fill_seconds);
    Ok(())
}

/// Each move of the drag is followed by what the studio then asks for: the water, and the way of a drop.
pub fn drag(name: &str, source: &Path) -> Result<()> {
    let mut terrain = open(source)?;
    terrain.advance(5);
    let stage = terrain.stage();
    let area = stage.area.context("no area")?;
    let view = stage.view(area, 800.0 / area.width(), Theme::Dark);
    let mut seconds = Vec::new();
    for (x, y) in [(500.0, 300.0), (1000.0, 1000.0), (1600.0, 1500.0)] {
        for step in 0..10 {
            let at = Point::new(x + 7.0 * f64::from(step), y + 20.0 * f64::from(step));
            let (start, before) = (Instant::now(), terrain.clone());
            terrain.apply(&if step == 0 { Input::Press(at) } else { Input::Drag(at) })?;
            drop(std::hint::black_box((
                terrain.draw(&view),
                terrain.abilities().pointed_at(at, &view),
                before,
            )));
            seconds.extend((step > 0).then(|| start.elapsed().as_secs_f64()));
        }
        terrain.apply(&Input::Release(Point::new(x + 63.0, y + 180.0)))?;
    }
    seconds.sort_by(f64::total_cmp);
    let [median, slowest] = [seconds.len() / 2, seconds.len() - 1].map(|it| 1e3 * seconds[it]);
    println!(
        "| {name}: a move of a dragged dam, drawn with a drop's way, all threads | {median:.0}, and at most {slowest:.0} |"
    );
    Ok(())
}
