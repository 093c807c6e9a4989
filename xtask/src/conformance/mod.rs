//! Checks against peers and reference material that are not part of the project.

mod collection;
mod gdal;
mod golly;
mod identify;
mod layers;
mod pinhole;
mod soups;
mod tables;
mod terrain;
mod units;

use anyhow::{Result, bail, ensure};
use ghostline::Source;

use crate::tools;

pub fn run(arguments: &[&str]) -> Result<()> {
    let (flags, worlds): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|&&it| it == "--allow-skips");
    let may_skip = !flags.is_empty();
    for &world in
        if worlds.is_empty() { &["life", "identify", "pinhole", "terrain"] } else { &worlds[..] }
    {
        match world {
            "life" => check_life()?,
            "identify" => check_identify()?,
            "pinhole" => check_pinhole()?,
            "terrain" => check_terrain()?,
            other => bail!("there is no check called {other}"),
        }
    }
    // A check that is left out has not passed, and nobody reads the output of a run that is green.
    ensure!(
        may_skip || !tools::has_skipped(),
        "some checks lack their peer or their data; --allow-skips passes without them"
    );
    Ok(())
}

fn check_life() -> Result<()> {
    if tools::has("bgolly") {
        let mut golly = golly::Golly::new()?;
        println!(
            "{} rules and grids match bgolly cell for cell, in the same place",
            soups::run(&mut golly)?
        );
        println!("{} random tables, one for each symmetry, match too", tables::run(&mut golly)?);
        if let Some(folder) = tools::golly_patterns() {
            collection::run(&mut golly, &folder)?;
        }
    }
    Ok(())
}

fn check_identify() -> Result<()> {
    if let Some(folder) = tools::golly_patterns() {
        let [ash, files] = identify::run(&folder)?;
        println!(
            "The figures of {ash} soups' ash and of {files} of Golly's oscillators and ships match a naive twin"
        );
    }
    Ok(())
}

fn check_pinhole() -> Result<()> {
    if let Some(folder) = tools::reference("pinhole/classic") {
        println!(
            "{} Pinhole trajectories match in every frame",
            pinhole::trajectories_match(&folder)?
        );
    }
    if let Some(folder) = tools::reference("pinhole/faults") {
        println!(
            "{} levels that trip the classic physics end well when rolling",
            pinhole::faults_are_gone(&folder)?
        );
    }
    Ok(())
}

fn check_terrain() -> Result<()> {
    if let Some(folder) = tools::reference("terrain/dems") {
        println!("{} elevation models match their reference fills", terrain::fills_match(&folder)?);
        let maps = [Source::new("landscape:150x100"), Source::new(folder.join("lidar_1m_f32.tif"))];
        println!(
            "{} directions match pysheds, and every count and stream order matches pyflwdir",
            layers::routing_matches(&maps)?
        );
    }
    if tools::has("gdal_translate") {
        gdal::run()?;
        units::run()?;
        layers::in_gdal()?;
    }
    Ok(())
}
