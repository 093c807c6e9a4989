//! Reads what GDAL writes, and has GDAL read what we write.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use ghostline::terrain::Terrain;
use ghostline::{AnyWorld, Cause, Source, Timeline, terrain::TerrainError};
use rayon::prelude::*;
use serde_json::Value;

use crate::tools::{self, output};

const UTM: &str = "-a_srs EPSG:32633 -a_ullr 500000 5200000 503010 5197370";
const TYPES: [&str; 9] = [
    "Byte -scale 200 400 1 255 -a_nodata 0",
    "UInt16 -a_nodata 0",
    "Int16",
    "UInt32 -a_nodata 0",
    "Int32",
    "Int64",
    "UInt64 -a_nodata 0",
    "Float32",
    "Float64",
];
const CODECS: [&str; 7] = [
    "COMPRESS=NONE",
    "COMPRESS=LZW",
    "COMPRESS=LZW -co PREDICTOR=2",
    "COMPRESS=DEFLATE -co PREDICTOR=2",
    "COMPRESS=DEFLATE -co PREDICTOR=3",
    "COMPRESS=ZSTD",
    "COMPRESS=PACKBITS",
];
const LAYOUTS: [&str; 3] = [
    "",
    "-co TILED=YES -co BLOCKXSIZE=64 -co BLOCKYSIZE=32 -co SPARSE_OK=YES -co BIGTIFF=YES",
    "-co TILED=YES -co BLOCKXSIZE=128 -co BLOCKYSIZE=128 -co ENDIANNESS=BIG",
];
/// Each after its extension.
const ODDITIES: [(&str, &str); 23] = [
    ("tif", "-co PHOTOMETRIC=MINISWHITE"),
    ("tif", "-co COMPRESS=LERC"),
    ("tif", "-ot Float32 -a_nodata nan -co COMPRESS=LERC -co MAX_Z_ERROR=0.01 -co TILED=YES"),
    ("tif", "-ot Int16 -co COMPRESS=LERC_DEFLATE -co BLOCKYSIZE=50"),
    ("tif", "-ot Float32 -of COG -co COMPRESS=LERC_ZSTD -co MAX_Z_ERROR=0.001"),
    ("tif", "-ot UInt16 -a_nodata 0 -co NBITS=12"),
    ("tif", "-ot UInt16 -a_nodata 0 -co NBITS=9 -co COMPRESS=LZW -co TILED=YES"),
    ("tif", "-co BLOCKYSIZE=1000 -co COMPRESS=LZW"),
    ("tif", "-co SPARSE_OK=YES -co BLOCKYSIZE=4"),
    ("tif", "-of COG -co BLOCKSIZE=128"),
    ("tif", "-mo AREA_OR_POINT=Point"),
    ("tif", "-a_srs EPSG:4326 -a_ullr 10 47 10.301 46.737"),
    ("tif", "-a_srs EPSG:2263 -a_scale 0.1 -a_offset 5"),
    ("tif", "-a_srs +proj=laea+lat_0=40+lon_0=9+ellps=GRS80"),
    ("tif", "-a_ullr 0 0 301 263"),
    ("tif", "-a_nodata nan"),
    ("tif", "-a_nodata -3.4028229999999999e+038"),
    ("asc", "-ot Int16"),
    ("asc", "-co SIGNIFICANT_DIGITS=17"),
    ("asc", "-ot Int16 -a_ullr 500000 5200000 503010 5190000"),
    ("asc", "-ot Int16 -a_srs EPSG:4326 -a_ullr 10 47 10.301 46.737"),
    ("png", "-ot UInt16 -a_nodata 0"),
    (
        "hgt",
        "-ot Int16 -a_nodata none -outsize 1201 1201 -a_srs EPSG:4326 -a_ullr 5.99958333333333 46.00041666666667 7.00041666666667 44.99958333333333",
    ),
];
/// What is refused, after the word that names it.
const REFUSED: [(&str, &str); 4] = [
    ("LZMA", "-co COMPRESS=LZMA"),
    ("JPEG", "-ot Byte -a_nodata 0 -co COMPRESS=JPEG"),
    ("2 bands", "-b 1 -b 1"),
    ("16-bit floating-point", "-co NBITS=16"),
];

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let original = original(scratch.path())?;
    let mut variants: Vec<_> =
        ODDITIES.map(|(extension, options)| (extension, options.to_owned())).into();
    for (number_type, codec) in TYPES.iter().flat_map(|it| CODECS.map(|codec| (it, codec))) {
        if number_type.starts_with("Float") || !codec.ends_with('3') {
            variants.extend(
                LAYOUTS.map(|layout| ("tif", format!("-ot {number_type} -co {codec} {layout}"))),
            );
        }
    }
    variants.par_iter().enumerate().try_for_each(|(index, (extension, options))| {
        let folder = scratch.path().join(index.to_string());
        fs::create_dir(&folder)?;
        let file = translate(&original, options, folder.join("N45E006").with_extension(extension))?;
        // Writing depends on neither codec nor layout.
        let is_written = index < ODDITIES.len() || options.ends_with("NONE ");
        check(&file, is_written).with_context(|| format!("gdal_translate {options}"))
    })?;
    for (word, options) in REFUSED {
        match Source::new(translate(&original, options, scratch.path().join("odd.tif"))?).open() {
            Err(error)
                if matches!(error.cause(), Cause::Terrain(TerrainError::Unsupported(..))) =>
            {
                ensure!(error.to_string().contains(word), "{options}: {error}");
            }
            other => bail!("{options} should be refused: {:?}", other.map(drop)),
        }
    }
    let masked = translate(
        &original,
        "-a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES",
        scratch.path().join("masked.tif"),
    )?;
    let kept = Source::new(masked).set("nodata-value", "none").open()?.timeline;
    ensure!(
        heights(&kept)?.iter().all(|height| height.is_nan() || *height > 0.0),
        "a mask is ignored"
    );

    let real =
        tools::reference("terrain/dems").map(fs::read_dir).transpose()?.into_iter().flatten();
    for entry in real {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "tif") {
            let copy = scratch.path().join(path.file_name().context("no name")?);
            fs::write(&copy, fs::read(&path)?)?;
            check(&copy, true).with_context(|| path.display().to_string())?;
        }
    }
    println!(
        "{} rasters by GDAL read cell for cell, and {} are refused by name",
        variants.len(),
        REFUSED.len()
    );
    Ok(())
}

/// Hills, with a corner of no data that is large enough to leave out whole tiles and strips.
pub fn original(folder: &Path) -> Result<PathBuf> {
    let mut text =
        "ncols 301\nnrows 263\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -32768\n"
            .to_owned();
    for (cell, height) in Terrain::landscape(301, 263, 1)?.surface().into_iter().enumerate() {
        let is_missing = cell / 301 < 9 || (cell % 301 < 140 && cell / 301 < 70);
        text += &format!("{:?}\n", if is_missing { -32768.0 } else { height });
    }
    fs::write(folder.join("original.asc"), text)?;
    translate(&folder.join("original.asc"), UTM, folder.join("original.tif"))
}

pub fn translate(from: &Path, options: &str, to: PathBuf) -> Result<PathBuf> {
    let options = options
        .split_whitespace()
        .map(|word| if word.starts_with('+') { word.replace('+', " +") } else { word.to_owned() });
    output(Command::new("gdal_translate").arg("-q").args(options).arg(from).arg(&to))?;
    Ok(to)
}

pub fn heights(timeline: &Timeline<AnyWorld>) -> Result<Vec<f64>> {
    Ok(Terrain::try_from(timeline.present().clone()).ok().context("no terrain")?.surface())
}

pub fn info(file: &Path) -> Result<Value> {
    Ok(serde_json::from_str(&output(
        Command::new("gdalinfo").args(["-json", "-proj4"]).arg(file),
    )?)?)
}

/// GDAL's heights must be `ours`, but for its rounding of text and of a scaling.
pub fn same_cells(file: &Path, ours: &[f64]) -> Result<()> {
    let raw = translate(file, "-of ENVI -ot Float64 -unscale", file.with_extension("raw"))?;
    let header = fs::read_to_string(raw.with_extension("hdr"))?;
    let nodata =
        header.lines().find_map(|line| line.strip_prefix("data ignore value = ")?.parse().ok());
    let bytes = fs::read(raw)?;
    let theirs = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes);
    ensure!(theirs.len() == ours.len(), "the sizes differ");
    let is_text = file.extension().is_some_and(|it| it == "asc");
    for (cell, (theirs, &ours)) in theirs.zip(ours).enumerate() {
        // A float's extremes are never heights, whatever the file declares.
        let is_missing = theirs.is_nan()
            || theirs.abs() >= 1e38
            || nodata.is_some_and(|it: f64| it as f32 == theirs as f32);
        let is_same = (theirs - ours).abs() <= f64::EPSILON * 4.0 * ours.abs()
            || (is_text && theirs as f32 == ours as f32);
        ensure!(
            if is_missing { ours.is_nan() } else { is_same },
            "cell {cell} is {ours}, and not {theirs}"
        );
    }
    Ok(())
}

fn check(file: &Path, is_written: bool) -> Result<()> {
    let timeline = Source::new(file).open()?.timeline;
    let ours = heights(&timeline)?;
    same_cells(file, &ours)?;
    if !is_written {
        return Ok(());
    }
    let before = info(file)?;
    // `units` checks the maps that Esri ASCII has to flip.
    let is_upright = before["geoTransform"][5].as_f64().is_some_and(|height| height < 0.0);
    for extension in ["tif", "asc"].into_iter().filter(|&it| it == "tif" || is_upright) {
        let written = file.with_file_name("written").with_extension(extension);
        ghostline::save(&timeline, &written)?;
        same_cells(&written, &ours).context(extension)?;
        same_place(&before, &info(&written)?, extension == "tif").context(extension)?;
    }
    Ok(())
}

fn same_place(before: &Value, after: &Value, is_tiff: bool) -> Result<()> {
    for index in 0..6 {
        let [one, other] =
            [before, after].map(|it| it["geoTransform"][index].as_f64().unwrap_or(f64::NAN));
        ensure!((one - other).abs() <= 1e-12 * one.abs(), "it has moved: {one} is now {other}");
    }
    let mut kept = vec!["/size"];
    if is_tiff || before["driverShortName"] == "AAIGrid" {
        kept.push("/coordinateSystem/proj4");
    }
    if is_tiff && before["driverShortName"] == "GTiff" {
        kept.extend([
            "/coordinateSystem/wkt",
            "/bands/0/type",
            "/bands/0/scale",
            "/bands/0/offset",
        ]);
    }
    for key in kept {
        let [one, other] = [before, after].map(|it| it.pointer(key));
        ensure!(one == other, "{key} was {one:?}, and is now {other:?}");
    }
    let [one, other] =
        [before, after].map(|it| it["bands"][0]["noDataValue"].as_f64().map(|it| it as f32));
    // What is clear in a PNG becomes NaN, and Esri ASCII has the value scaled as the heights are.
    let is_scaled = !is_tiff && before["bands"][0]["scale"].is_number();
    ensure!(
        one == other || before["driverShortName"] == "PNG" || is_scaled,
        "no data was {one:?}, and is now {other:?}"
    );
    Ok(())
}
