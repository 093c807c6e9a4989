//! Has GDAL read every layer, and pysheds and pyflwdir check the routing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ghostline::{AnyWorld, Source, Timeline};

use super::gdal::{self, translate};
use crate::tools::{self, output, workspace};

const RASTERS: [&str; 11] = [
    "surface",
    "depth",
    "ground",
    "labels",
    "catchments",
    "direction",
    "accumulation",
    "upstream-area",
    "streams",
    "watershed",
    "drained",
];
/// Each with the field that holds its raster's value, and that raster. A line is not drawn cell for cell.
const VECTORS: [(&str, Option<(&str, &str)>); 5] = [
    ("lakes", Some(("lake", "labels"))),
    ("catchments", Some(("id", "catchments"))),
    ("watershed", Some(("1", "watershed"))),
    ("streams", None),
    ("overflows", None),
];
const PLACES: [&str; 3] = [
    "",
    "-a_srs EPSG:4326 -a_ullr 10 47 10.301 46.737",
    "-a_srs EPSG:2263 -a_ullr 990000 200000 993010 202630",
];

pub fn in_gdal() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let original = gdal::original(scratch.path())?;
    for place in PLACES {
        let map = translate(&original, place, scratch.path().join("map.tif"))?;
        layers_lie_on(&map).with_context(|| format!("gdal_translate {place}"))?;
    }
    mosaic_is_one_map(&original)?;
    println!(
        "GDAL finds {} layers in their place on {} maps",
        RASTERS.len() + VECTORS.len(),
        PLACES.len()
    );
    Ok(())
}

fn save(timeline: &Timeline<AnyWorld>, layer: &str, file: PathBuf) -> Result<PathBuf> {
    ghostline::save_layer(timeline.present(), layer, &file)?;
    Ok(file)
}

fn cells(file: &Path) -> Result<Vec<f64>> {
    gdal::heights(&Source::new(file).open()?.timeline)
}

fn layers_lie_on(map: &Path) -> Result<()> {
    let source = Source::new(map).set("coordinates", "cells").set("outlet", "200,150");
    let mut storm = source.set("rain", "50mm").open()?.timeline;
    storm.advance(1);
    let (place, named) = (gdal::info(map)?, |name: String| map.with_file_name(name));
    for layer in RASTERS {
        let file = save(&storm, layer, named(format!("{layer}.tif")))?;
        gdal::same_cells(&file, &cells(&file)?).context(layer)?;
        let own = gdal::info(&file)?;
        ensure!(
            ["geoTransform", "coordinateSystem"].iter().all(|key| own[key] == place[key]),
            "{layer} has moved"
        );
    }
    for (layer, raster) in VECTORS {
        let file = save(&storm, layer, named(format!("{layer}.geojson")))?;
        let system = |file| output(Command::new("gdalsrsinfo").args(["-o", "proj4"]).arg(file));
        ensure!(system(file.as_path())? == system(map)?, "{layer} is in another coordinate system");
        let query = format!("SELECT MIN(ST_IsValid(geometry)) AS valid FROM {layer}");
        let answer = output(
            Command::new("ogrinfo").args(["-dialect", "sqlite", "-sql", &query]).arg(&file),
        )?;
        ensure!(answer.contains("valid (Integer) = 1"), "{layer} is empty or has an invalid shape");

        let (field, twin) = raster.unwrap_or(("1", "streams"));
        let twin = named(format!("{twin}.tif"));
        let burnt = translate(
            &twin,
            "-ot Int32 -scale 0 1 0 0 -a_nodata none",
            named("burnt.tif".to_owned()),
        )?;
        let how = [if field == "1" { "-burn" } else { "-a" }, field];
        output(Command::new("gdal_rasterize").arg("-q").args(how).arg(&file).arg(&burnt))?;
        let pairs: Vec<_> =
            cells(&burnt)?.into_iter().zip(cells(&twin)?).filter(|(_, it)| !it.is_nan()).collect();
        let lies_right = match layer {
            "streams" => pairs.iter().all(|&(burnt, order)| order == 0.0 || burnt == 1.0),
            "overflows" => pairs.iter().any(|&(burnt, _)| burnt == 1.0),
            _ => pairs.iter().all(|(burnt, own)| burnt == own),
        };
        ensure!(lies_right, "{layer}.geojson does not lie on its raster");
    }
    Ok(())
}

/// Three tiles that overlap and leave a corner out.
fn mosaic_is_one_map(original: &Path) -> Result<()> {
    let (folder, mosaic) =
        (original.with_file_name("tiles"), original.with_file_name("mosaic.vrt"));
    fs::create_dir(&folder)?;
    let mut build = Command::new("gdalbuildvrt");
    build.arg("-q").arg(&mosaic);
    for (index, window) in ["0 0 160 130", "150 0 151 130", "0 130 200 133"].iter().enumerate() {
        build.arg(translate(
            original,
            &format!("-srcwin {window}"),
            folder.join(format!("{index}.tif")),
        )?);
    }
    output(&mut build)?;
    [&mosaic, &folder].into_iter().try_for_each(|ours| gdal::same_cells(&mosaic, &cells(ours)?))
}

/// Gives the number of cells at which there was only one right direction.
pub fn routing_matches(maps: &[Source]) -> Result<usize> {
    let scratch = tempfile::tempdir()?;
    tools::python_with("pysheds==0.5")?;
    let mut check = Command::new(tools::python_with("pyflwdir==0.6.0")?);
    // On such small maps, compiling would take longer than it saves.
    check
        .env("NUMBA_DISABLE_JIT", "1")
        .arg(workspace().join("xtask/peers/routing.py"))
        .arg("check");
    for (index, map) in maps.iter().enumerate() {
        let (mut full, folder) = (
            map.clone().set("rain", "1e9").open()?.timeline,
            scratch.path().join(index.to_string()),
        );
        full.advance(1);
        fs::create_dir(&folder)?;
        for layer in ["surface", "direction", "accumulation", "streams"] {
            save(&full, layer, folder.join(format!("{layer}.npy")))?;
        }
        check.arg(folder);
    }
    output(&mut check)?.lines().map(|count| Ok(count.parse::<usize>()?)).sum()
}
