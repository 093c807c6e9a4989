//! Units, projections, scalings, masks and sidecars, against what GDAL and PROJ make of the same files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ghostline::{Budget, Opened, Source, Value, World};
use rayon::prelude::*;

use super::gdal::{heights, info, same_cells, translate};
use crate::tools::output;

/// One pit, in column 1 and row 1, that is 100 deep.
const PIT: &str = "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n\
                   900 900 900 900\n900 800 900 900\n901 902 903 904\n";
const EARTH: &str = "EPSG:4978";
const MARS: &str = "+proj=geocent +R=3396190";
const US_FOOT: f64 = 1200.0 / 3937.0;

/// A system, the top left corner and the cell size of a map in it, and the metres in a unit of its heights.
#[rustfmt::skip]
const SYSTEMS: [(&str, [f64; 3], f64); 34] = [
    ("EPSG:32633", [500_000.0, 5_200_000.0, 10.0], 1.0),
    ("EPSG:25833", [1_300_000.0, 7_000_000.0, 10.0], 1.0),
    ("EPSG:26915+6360", [500_000.0, 4_000_000.0, 10.0], US_FOOT),
    ("EPSG:26915+8228", [500_000.0, 4_000_000.0, 10.0], 0.3048),
    ("EPSG:2263+5703", [1_000_000.0, 200_000.0, 10.0], 1.0),
    ("EPSG:2263", [1_000_000.0, 200_000.0, 10.0], US_FOOT),
    ("EPSG:2992", [800_000.0, 1_000_000.0, 3.0], 0.3048),
    ("EPSG:2314+5773", [300_000.0, 300_000.0, 10.0], 1.0),
    ("EPSG:27700", [400_000.0, 300_000.0, 2.0], 1.0),
    ("EPSG:2056", [2_600_000.0, 1_200_000.0, 2.0], 1.0),
    ("EPSG:3375", [400_000.0, 350_000.0, 10.0], 1.0),
    ("+proj=omerc +lat_0=40 +lonc=0 +alpha=30 +ellps=WGS84", [2_000_000.0, -1_000_000.0, 10.0], 1.0),
    ("EPSG:28992", [155_000.0, 463_000.0, 0.5], 1.0),
    ("EPSG:5070", [1_000_000.0, 2_000_000.0, 30.0], 1.0),
    ("EPSG:3035", [4_000_000.0, 3_000_000.0, 25.0], 1.0),
    ("EPSG:3857", [1_113_195.0, 8_399_778.0, 10.0], 1.0),
    ("EPSG:3857", [0.0, -4_000_000.0, 5000.0], 1.0),
    ("EPSG:3395", [0.0, 8_399_778.0, 10.0], 1.0),
    ("EPSG:3994", [6_000_000.0, -5_000_000.0, 250.0], 1.0),
    ("EPSG:3002", [3_900_000.0, 300_000.0, 30.0], 1.0),
    ("+proj=merc +lat_ts=50 +y_0=1000 +ellps=WGS84 +units=us-ft", [0.0, 20_000_000.0, 30.0], US_FOOT),
    ("EPSG:4087", [0.0, 6_000_000.0, 100.0], 1.0),
    ("EPSG:3413", [0.0, -900_000.0, 8.0], 1.0),
    ("EPSG:3413", [0.0, -2_190_000.0, 8.0], 1.0),
    ("EPSG:3031", [100_000.0, 0.0, 8.0], 1.0),
    ("EPSG:3034", [4_000_000.0, 2_800_000.0, 25.0], 1.0),
    ("EPSG:3978", [0.0, 2_000_000.0, 30.0], 1.0),
    ("ESRI:54030", [0.0, 6_000_000.0, 1000.0], 1.0),
    ("ESRI:54009", [0.0, 6_000_000.0, 1000.0], 1.0),
    ("EPSG:4326", [10.0, 47.0, 0.001], 1.0),
    ("EPSG:4269+6360", [-100.0, 40.0, 0.001], US_FOOT),
    ("EPSG:4807", [1.0, 52.0, 0.001], 1.0),
    ("+proj=longlat +R=3396190", [137.0, -5.0, 0.001], 1.0),
    ("+proj=eqc +lat_ts=20 +R=3396190", [0.0, 2_000_000.0, 1.0], 1.0),
];

/// The ways in which a file carries its system: an extension, GDAL's options, and the style of a `.prj`
/// that is put in the place of GDAL's own.
const CARRIERS: [(&str, &str, Option<&str>); 6] = [
    ("tif", "", None),
    ("tif", "-co GEOTIFF_VERSION=1.1", None),
    ("tif", "-co GEOTIFF_KEYS_FLAVOR=ESRI_PE", None),
    ("png", "-ot UInt16", None),
    ("asc", "", Some("wkt_esri")),
    ("asc", "", Some("wkt2")),
];

/// Files whose heights are not their stored numbers, or lack cells, or have their place beside them.
const BANDS: [(&str, &str); 11] = [
    ("tif", "-ot Int16 -a_scale 0.1 -a_offset 200 -a_nodata 904"),
    ("tif", "-ot UInt16 -a_scale 0.3048 -a_offset -12.5"),
    ("tif", "-ot Float32 -a_scale -2"),
    ("tif", "-ot Int16 -a_scale 0.01 -a_offset 7 -a_srs EPSG:26915+5703"),
    ("tif", "-ot Int16 -a_scale 0.5 -a_nodata 901 -co PROFILE=BASELINE"),
    ("tif", "-co PROFILE=BASELINE -co TFW=YES --config GDAL_PAM_ENABLED NO"),
    ("tif", "-ot Byte -scale 800 904 0 255 -mask 1 --config GDAL_TIFF_INTERNAL_MASK NO"),
    ("tif", "-ot Byte -scale 800 904 0 255 -mask 1 --config GDAL_TIFF_INTERNAL_MASK YES"),
    ("tif", "-a_ullr 500040 4000000 500000 4000030"),
    ("asc", "-a_scale 0.1 -a_offset 5"),
    ("png", "-ot UInt16 -a_scale 0.1 -co WORLDFILE=YES"),
];

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let pit = scratch.path().join("pit.asc");
    fs::write(&pit, PIT)?;
    let fresh = |extension: &str| {
        Ok::<_, anyhow::Error>(
            tempfile::tempdir_in(&scratch)?.keep().join("map").with_extension(extension),
        )
    };

    SYSTEMS.par_iter().try_for_each(|&(system, corner, height_unit)| {
        let truth = ground_area(system, corner)?;
        CARRIERS.iter().try_for_each(|&(extension, options, style)| {
            let file = in_system(&pit, system, corner, options, fresh(extension)?)?;
            if let Some(style) = style {
                fs::write(
                    file.with_extension("prj"),
                    output(Command::new("gdalsrsinfo").args(["-o", style, system]))?,
                )?;
                fs::remove_file(file.with_added_extension("aux.xml")).ok();
            }
            check_units(&file, truth, height_unit)
                .with_context(|| format!("{system} in .{extension} {options} {style:?}"))
        })
    })?;
    BANDS.par_iter().try_for_each(|(extension, options)| {
        let place =
            if options.contains("-a_ullr") { "" } else { "-a_ullr 500000 4000030 500040 4000000" };
        let file = translate(&pit, &format!("{place} {options}"), fresh(extension)?)?;
        check_band(&file).with_context(|| format!("gdal_translate {options}"))
    })?;
    check_old_projection(&fresh("asc")?)?;
    check_replacing(&pit, &fresh("tif")?)?;
    println!(
        "{} files in {} coordinate systems have PROJ's areas or a notice, and {} with scalings, masks and sidecars have GDAL's heights",
        SYSTEMS.len() * CARRIERS.len(),
        SYSTEMS.len(),
        BANDS.len()
    );
    Ok(())
}

fn in_system(
    pit: &Path,
    system: &str,
    [x, y, side]: [f64; 3],
    options: &str,
    file: PathBuf,
) -> Result<PathBuf> {
    let corners = [x, y, x + 4.0 * side, y - 3.0 * side].map(|it| it.to_string());
    let mut command = Command::new("gdal_translate");
    command
        .args(["-q", "-a_srs", system, "-a_ullr"])
        .args(corners)
        .args(options.split_whitespace());
    output(command.arg(pit).arg(&file)).map(|_| file)
}

/// The area of the pit's cell, from where PROJ puts its corners in space.
fn ground_area(system: &str, [x, y, side]: [f64; 3]) -> Result<f64> {
    let corners = [(1.0, 1.0), (2.0, 2.0), (2.0, 1.0), (1.0, 2.0)];
    let points: String = corners
        .iter()
        .map(|(across, down)| format!("{} {} 0\n", x + across * side, y - down * side))
        .collect();
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, points)?;
    // A vertical system would send PROJ looking for a model of the geoid.
    let flat = if system.starts_with("EPSG") {
        system.split('+').next().unwrap_or(system)
    } else {
        system
    };
    let space = if system.contains("+R=") { MARS } else { EARTH };
    let placed = output(
        Command::new("gdaltransform")
            .args(["-s_srs", flat, "-t_srs", space])
            .stdin(input.reopen()?),
    )?;
    let numbers: Vec<f64> = placed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    ensure!(numbers.len() == 12, "gdaltransform gave {placed}");
    let [one, other] =
        [0, 6].map(|start| [0, 1, 2].map(|axis| numbers[start + 3 + axis] - numbers[start + axis]));
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| one[a] * other[b] - one[b] * other[a]);
    Ok(cross.iter().map(|it| it * it).sum::<f64>().sqrt() / 2.0)
}

/// The pit's area and depth in metres, and what was remarked on opening it.
fn measured(file: &Path) -> Result<([f64; 2], String)> {
    let Opened { timeline, notices, .. } = Source::new(file).open()?;
    let summary = timeline.present().fate(&Budget::default()).state.summary();
    let figure = |key| {
        summary
            .get(key)
            .and_then(Value::as_number)
            .with_context(|| format!("no {key}: {notices:?}"))
    };
    Ok(([figure("area_m2")?, figure("max_depth_m")?], notices.join("\n")))
}

fn check_units(file: &Path, truth: f64, height_unit: f64) -> Result<()> {
    let ([area, depth], notices) = measured(file)?;
    ensure!((depth / (100.0 * height_unit) - 1.0).abs() < 1e-9, "the depth is {depth} m");
    let is_in_angles = info(file)?["geoTransform"][1].as_f64() < Some(0.01);
    let error = 100.0 * (area / truth - 1.0);
    let stated = notices
        .split_once("and by ")
        .and_then(|(_, rest)| rest.split('%').next()?.parse::<f64>().ok());
    let is_right = match stated {
        // Distortion is measured on a sphere.
        Some(stated) => (stated - error).abs() < 0.5 + 0.01 * error.abs() && error.abs() > 0.8,
        None if notices.contains("may distort") => error.abs() > 1.0,
        None if notices.contains("undid") || is_in_angles => error.abs() < 0.01,
        None => error.abs() <= 1.0,
    };
    ensure!(is_right, "the area is {area} m², and {truth} on the ground: {notices}");

    let written = file.with_file_name("written.tif");
    ghostline::save(&Source::new(file).open()?.timeline, &written)?;
    ensure!(
        measured(&written)?.0 == [area, depth],
        "the GeoTIFF that is written has other figures"
    );
    Ok(())
}

/// GDAL's true heights, in a file with no scaling and with NaN where its mask hides a cell.
fn as_gdal_reads(file: &Path) -> Result<PathBuf> {
    let unscaled =
        translate(file, "-unscale -ot Float64", file.with_added_extension("unscaled.tif"))?;
    let mut warp = Command::new("gdalwarp");
    let plain = file.with_added_extension("plain.tif");
    output(warp.args(["-q", "-dstnodata", "nan"]).arg(unscaled).arg(&plain)).map(|_| plain)
}

fn check_band(file: &Path) -> Result<()> {
    let timeline = Source::new(file).open()?.timeline;
    // GDAL's warp, like Esri ASCII, puts north at the top and west on the left.
    let upright = file.with_file_name("upright.asc");
    ghostline::save(&timeline, &upright)?;
    let ours = heights(&Source::new(&upright).open()?.timeline)?;
    let written = file.with_file_name("written.tif");
    ghostline::save(&timeline, &written)?;
    for other in [file, &written] {
        let theirs = as_gdal_reads(other)?;
        same_cells(&theirs, &ours).with_context(|| other.display().to_string())?;
        ensure!(
            info(&theirs)?["geoTransform"] == info(&upright)?["geoTransform"],
            "{} has moved",
            other.display()
        );
    }
    Ok(())
}

/// A `.prj` in Esri's older keywords must come out of a GeoTIFF as the system and the place that GDAL
/// reads in it.
fn check_old_projection(file: &Path) -> Result<()> {
    for (keywords, code) in [
        ("Projection UTM\nZone 15\nDatum NAD83\nZunits FEET\nUnits METERS\nParameters\n", 26915),
        (
            "Projection UTM\nZone 33\nDatum WGS84\nUnits METERS\nYshift 10000000\nParameters\n",
            32733,
        ),
        ("Projection GEOGRAPHIC\nDatum NAD27\nZunits NO\nUnits DS\nParameters\n", 4267),
    ] {
        fs::write(file, PIT.replace("yllcorner 0", "yllcorner 144000"))?;
        fs::write(file.with_extension("prj"), keywords)?;
        let written = file.with_extension("tif");
        ghostline::save(&Source::new(file).open()?.timeline, &written)?;
        let [theirs, ours] = [info(file)?, info(&written)?];
        let wkt = ours["coordinateSystem"]["wkt"].as_str().unwrap_or_default();
        ensure!(wkt.ends_with(&format!("ID[\"EPSG\",{code}]]")), "{keywords} became {wkt}");
        let [one, other] =
            [&theirs, &ours].map(|it| it["geoTransform"][3].as_f64().unwrap_or(f64::NAN));
        ensure!((one - other).abs() < 1e-9, "{keywords}: the top was {one}, and is now {other}");
        ensure!(
            keywords.contains("FEET") == (ours["bands"][0]["unit"] == "US survey foot"),
            "{keywords}: the band's unit"
        );
    }
    Ok(())
}

/// What GDAL has derived from a raster must not outlive it.
fn check_replacing(pit: &Path, file: &Path) -> Result<()> {
    translate(pit, "-mask 1 --config GDAL_TIFF_INTERNAL_MASK NO", file.to_owned())?;
    output(Command::new("gdaladdo").args(["-q", "-ro"]).arg(file).arg("2"))?;
    output(Command::new("gdalinfo").arg("-stats").arg(file))?;
    let files = || Ok::<_, anyhow::Error>(info(file)?["files"].as_array().map_or(0, Vec::len));
    ensure!(files()? >= 4, "GDAL has made no sidecars");
    ghostline::save(&Source::new(pit).open()?.timeline, file)?;
    ensure!(files()? == 1, "GDAL still finds sidecars");
    Ok(())
}
